//! Dialogs.

use palpable_interact::Command;
use palpable_scene::{Layout, Object, Rect, Shadow};
use taffy::FlexDirection;
use taffy::style_helpers::length;

use crate::layout::{arrange, narrow};
use crate::{Block, Icon, Ui};

/// The least and the most width of a dialog's content, in ems.
const NARROWEST: f64 = 16.0;
const WIDEST: f64 = 32.0;

impl Ui {
    /// A modal panel in the middle of the window, for the screen layer. It scrolls under its title if it must.
    ///
    /// `content` is given a [`Ui`] of the dialog's width. Each control is a Tab stop. Its close button and Escape
    /// send `Event::Cancel`. It has a Menu button too, since it shuts out the game's.
    pub fn dialog<K>(&self, title: &str, content: impl FnOnce(&Self) -> Block<K>) -> Object<K> {
        self.dialog_with(title, [self.menu_button()], content)
    }

    /// A [dialog](Self::dialog) with these buttons beside its close button, in place of the Menu button.
    pub fn dialog_with<K>(
        &self,
        title: &str,
        buttons: impl IntoIterator<Item = Block<K>>,
        content: impl FnOnce(&Self) -> Block<K>,
    ) -> Object<K> {
        let theme = &self.theme;
        let padding = self.padding();
        let room = self.viewport.to_rect().inflate(-theme.spacing - padding, -theme.spacing - padding);
        let inner = self.within((WIDEST * self.em).min(room.width()));
        let close = self.icon_action(Command::Cancel.id(), Icon::CLOSE);
        let close = close.map(|close| close.label(self.phrases.text("close")));
        let close = close.map(|close| close.semantics(|semantics| semantics.tooltip.clear()));
        let header = inner.line([inner.caption(inner.title(title, 1.15), theme.text).grow()]);
        let header = header.holding(buttons).holding([close]).gap(0.0).rigid();
        let header = header.styled(|style| {
            style.margin.top = length(narrow(-padding / 2.0));
            style.margin.right = length(narrow(-padding / 2.0));
        });
        // The header comes last in focus order, so that focus starts on the first of the dialog's own controls.
        let whole = inner.column([inner.body(content(&inner)), header]).styled(|style| {
            style.flex_direction = FlexDirection::ColumnReverse;
            style.min_size.width = length(narrow((NARROWEST * self.em).min(inner.width)));
            style.max_size.height = length(narrow(room.height().max(0.0)));
        });
        let (objects, size) = arrange(whole);
        let frame = Rect::from_center_size(room.center(), size).round();
        let plate = Object::part(frame.inflate(padding, padding).to_rounded_rect(1.6 * theme.radius));
        let plate = plate.fill(theme.surface).stroke(theme.line_width, theme.divider);
        let zone = Object::zone(title, Layout::Form).modal().children(objects).at(frame.origin());
        let scrim = Object::decoration(self.viewport.to_rect()).fill(theme.scrim).blocking();
        scrim.child(plate.shadow(Shadow::new((0.0, 6.0), 10.0))).child(zone)
    }
}
