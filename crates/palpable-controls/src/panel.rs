//! The panel beside or under a board.

use palpable_scene::kurbo::Insets;
use palpable_scene::{Layout, Object, Rect, Size, Text};
use taffy::Position;
use taffy::style_helpers::length;

use crate::containers::make_elastic;
use crate::layout::{arrange, narrow};
use crate::{Block, Ui};

/// The least and the most width of a panel at the side, in ems.
const NARROWEST: f64 = 12.0;
const WIDEST: f64 = 18.5;
/// However large the text, a panel at the side leaves the board this share of the window's width.
const BOARDS_SHARE: f64 = 0.5;

impl Ui {
    /// A panel for the screen layer, with the margins that it takes from the window.
    ///
    /// It goes at the right or along the bottom, whichever lets a board of these proportions be larger. `status`
    /// and the Menu button stay at its top, and the rest scrolls if it must. `content` is given a [`Ui`] of its
    /// width. Each control is a Tab stop.
    pub fn panel<K>(
        &self,
        title: &str,
        status: Option<&str>,
        board: Size,
        content: impl FnOnce(&Self) -> Block<K>,
    ) -> (Object<K>, Insets) {
        let Size { width, height } = self.viewport;
        let padding = self.padding();
        let shape = board.width / board.height;
        let shape = if shape.is_normal() { shape } else { 1.0 };
        let widest = (WIDEST * self.em).min((1.0 - BOARDS_SHARE) * width);
        let narrowest = (NARROWEST * self.em).max(width / 4.0).min(widest);
        let side = (width - height * shape).clamp(narrowest, widest).round();
        // Room for the header and one row of controls.
        let header = self.within(width - 2.0 * padding).header::<K>(title, status).size().height;
        let shortest = header + self.control_height() + self.theme.spacing + 1.5 * padding;
        let mut bottom = (height - width / shape).max(shortest).min(height).round();
        let board_beside = (width - side).min(height * shape);
        let board_above = width.min((height - bottom) * shape);
        let is_beside = board_beside > board_above && side >= 8.0 * self.em;

        let inner = self.within(if is_beside { side } else { width } - 2.0 * padding);
        let header = inner.header(title, status);
        let mut content = content(&inner);
        let has_list = make_elastic(&mut content);
        // It lies over the header, but comes last in focus order.
        let menu = inner.menu_button().styled(|style| {
            style.position = Position::Absolute;
            style.inset.top = length(0.0);
            style.inset.right = length(narrow(-padding / 2.0));
        });
        let mut whole = inner.column([header, inner.body(content), menu]).width(inner.width);
        // A panel that holds next to nothing leaves the spare room around the board.
        let short = self.header_height() + self.control_height() + 2.0 * self.line_height() + 1.5 * padding;
        if !is_beside && !has_list && bottom > short && whole.size().height + 1.5 * padding <= short {
            bottom = short.round();
        }
        let room = if is_beside { height } else { bottom } - 1.5 * padding;
        whole.style.size.height = length(narrow(room.max(0.0)));
        let (objects, _) = arrange(whole);

        let (plate, edge, margins) = if is_beside {
            let plate = Rect::new(width - side, 0.0, width, height);
            (plate, plate.with_size((self.theme.line_width, height)), Insets::new(0.0, 0.0, side, 0.0))
        } else {
            let plate = Rect::new(0.0, height - bottom, width, height);
            (plate, plate.with_size((width, self.theme.line_width)), Insets::new(0.0, 0.0, 0.0, bottom))
        };
        let zone = Object::zone(title, Layout::Form).children(objects);
        let ground = Object::decoration(plate).fill(self.theme.surface).blocking();
        let ground = ground.child(Object::part(edge).fill(self.theme.divider));
        (ground.child(zone.at((plate.x0 + padding, plate.y0 + padding / 2.0))), margins)
    }

    fn header_height(&self) -> f64 {
        self.icon_button_side().max(self.line_height() + 4.0)
    }

    /// The status at the player's size or, if it would then take most of the window, as near to that as leaves room.
    fn fitted(&self, status: &str) -> Text {
        let room = Size::new(self.width - self.header_height(), 0.4 * self.viewport.height);
        let mut scale = 1.0;
        while scale * self.em > self.theme.text_size
            && self.fonts.measure(&self.title(status, scale).wrap(room.width)).height() > room.height
        {
            scale *= 0.9;
        }
        self.title(status, scale)
    }

    fn header<K>(&self, title: &str, status: Option<&str>) -> Block<K> {
        let words = match status {
            Some(status) => self.reading(status, self.fitted(status), self.theme.text),
            None => self.caption(self.title(title, 1.15), self.theme.text),
        };
        let header = self.line([words.grow()]).at_least(0.0, self.icon_button_side()).rigid();
        header.styled(|style| {
            style.margin.right = length(narrow(self.icon_button_side() - self.padding() / 2.0))
        })
    }
}
