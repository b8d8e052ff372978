//! A view's panel, dialogs and Menu button.

use std::rc::Rc;

use palpable_controls::{Block, Ui};
use palpable_scene::kurbo::Insets;
use palpable_scene::{Key, Rect, Size};

use super::directive::Directive;
use super::surroundings::Reliance;
use crate::View;

impl<K: Key> View<K> {
    /// Makes controls for this viewport, theme and text size.
    pub fn ui(&self) -> Ui {
        let around = self.rely_on(Reliance::Everything);
        let ui = self.ui.get_or_init(|| {
            let ui = Ui::new(
                around.fonts.clone(),
                around.viewport,
                Rc::clone(&around.theme),
                around.settings.text_scale,
            );
            ui.for_game(around.phrases.clone(), Rc::clone(&around.actions))
        });
        ui.clone()
    }

    /// Shows the board's `area` as large as it can be, with a panel beside or under it.
    ///
    /// `status` and the Menu button stay in view at the top of the panel. The rest of it scrolls if it must. It gives
    /// the logical pixels to a scene unit until the player zooms, by which to keep the board's own text readable.
    pub fn board_with_panel(
        &mut self,
        area: Rect,
        status: &str,
        content: impl FnOnce(&Ui) -> Block<K>,
    ) -> f64 {
        let (panel, margins) = self.ui().panel(&self.surroundings.title, Some(status), area.size(), content);
        self.screen(|view| view.add(panel));
        let gap = ((self.viewport().size.min_side() - 320.0) / 25.0).clamp(4.0, 16.0).round();
        let margins = margins + Insets::uniform(gap);
        self.fit(area, margins);
        let room = self.viewport().size.to_rect() - margins;
        (room.width() / area.width()).min(room.height() / area.height())
    }

    /// Adds a [panel](Ui::panel) under a title, and gives the margins to [fit](Self::fit) a square board in.
    pub fn panel(&mut self, title: &str, content: impl FnOnce(&Ui) -> Block<K>) -> Insets {
        let (panel, margins) = self.ui().panel(title, None, Size::new(1.0, 1.0), content);
        self.screen(|view| view.add(panel));
        margins
    }

    /// Adds a [dialog](Ui::dialog) over everything that has been added so far.
    pub fn dialog(&mut self, title: &str, content: impl FnOnce(&Ui) -> Block<K>) {
        let dialog = self.ui().dialog(title, content);
        self.directives.push(Directive::Dialog(Box::new(dialog)));
    }

    /// Adds a Menu button in a corner that is clear of the game, unless the screen has one.
    ///
    /// The toolkit does this for every game. To place it elsewhere, put [`Ui::menu_button`] on the screen.
    pub fn ensure_menu_button(&mut self) {
        let corner = self.rely_on(Reliance::Everything).corner;
        let button = self.ui().floating_menu_button(corner.width()).at(corner.origin());
        self.directives.push(Directive::MenuButton(Box::new(button)));
    }
}
