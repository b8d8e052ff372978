//! What every control is made from.

use std::cell::RefCell;
use std::rc::Rc;

use palpable_interact::{ActionInfo, Phrases};
use palpable_scene::{Color, Fonts, LINE_HEIGHT, Object, Size, Text, Viewport};
use taffy::AlignItems;

use crate::block::Form;
use crate::{Block, Theme};

/// The least height of a control, which suits a finger.
const FINGER: f64 = 44.0;

/// Makes controls for one view, in its theme and at the player's text size. Sizes are in logical pixels.
///
/// A button that is only a picture cannot be reached by keys or read aloud. These controls are scene objects, so
/// they are hit, focused and spoken like any other. One that takes a key sends the game events with that key. The
/// rest, such as [text](Self::text) and an [action's button](Self::action), need none.
///
/// ```
/// # use palpable_controls::{Theme, Ui};
/// # use palpable_scene::{Fonts, Viewport};
/// // A game is given one by `view.board_with_panel(..)`, `view.dialog(..)` or `view.ui()`.
/// let ui = Ui::new(Fonts::default(), Viewport::new(400.0, 300.0), Theme::light(), 1.0);
/// let pass = ui.button("pass", "Pass");
/// let one_high = pass.size().height;
/// let controls = ui.column([ui.text("Score: 3"), pass]);
/// assert!(controls.size().height > one_high);
/// ```
#[derive(Clone, Debug)]
pub struct Ui {
    pub(crate) fonts: Fonts,
    pub(crate) viewport: Size,
    /// The size of text.
    pub(crate) em: f64,
    /// The most that a block may span.
    pub(crate) width: f64,
    pub(crate) theme: Rc<Theme>,
    pub(crate) phrases: Phrases,
    pub(crate) actions: Rc<[ActionInfo]>,
    /// The names that buttons have been asked for, but that no action has.
    pub(crate) unknown_actions: Rc<RefCell<Vec<String>>>,
}

impl Ui {
    /// Controls that may span the whole viewport.
    pub fn new(fonts: Fonts, viewport: Viewport, theme: impl Into<Rc<Theme>>, text_scale: f64) -> Self {
        let theme = theme.into();
        Self {
            fonts,
            viewport: viewport.size,
            em: theme.text_size * text_scale,
            width: viewport.size.width,
            theme,
            phrases: Phrases::default(),
            actions: Rc::default(),
            unknown_actions: Rc::default(),
        }
    }

    /// The same, knowing the player's language and a game's actions.
    #[must_use]
    pub fn for_game(self, phrases: Phrases, actions: Rc<[ActionInfo]>) -> Self {
        Self { phrases, actions, ..self }
    }

    /// The same, for a narrower place. Text wraps and rows break to fit.
    #[must_use]
    pub fn within(&self, width: f64) -> Self {
        Self { width: width.min(self.width).max(4.0 * self.em), ..self.clone() }
    }

    /// The theme in use.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// The size of text, to measure a game's own blocks by.
    pub fn em(&self) -> f64 {
        self.em
    }

    /// The most that a block may span here.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The names that it or its copies were [asked for](Self::action), but that no action has.
    pub fn unknown_actions(&self) -> Vec<String> {
        self.unknown_actions.borrow().clone()
    }

    pub(crate) fn line_height(&self) -> f64 {
        (f64::from(LINE_HEIGHT) * self.em).ceil()
    }

    pub(crate) fn control_height(&self) -> f64 {
        (self.line_height() + 2.0 * self.theme.spacing).max(FINGER)
    }

    /// Large text must not leave a title with no room beside its buttons.
    pub(crate) fn icon_button_side(&self) -> f64 {
        self.control_height().min(48.0)
    }

    /// The room inside the edge of a panel or a dialog.
    pub(crate) fn padding(&self) -> f64 {
        let is_cramped = self.viewport.min_side() < 30.0 * self.em;
        self.theme.spacing * if is_cramped { 1.5 } else { 2.0 }
    }

    pub(crate) fn block<K>(&self, object: Object<K>, form: Form) -> Block<K> {
        Block { room: self.width, ..Block::of(object, form) }
    }

    /// A box that holds its contents side by side, with their middles level.
    pub(crate) fn plate<K>(&self, object: Object<K>, radius: f64) -> Block<K> {
        let plate = self.block(object, Form::Plate { radius, ground: self.theme.surface });
        plate.gap(self.theme.spacing).styled(|style| style.align_items = AlignItems::CENTER)
    }

    /// Text in the theme's font, at a multiple of its size.
    pub(crate) fn type_set(&self, text: &str, scale: f64) -> Text {
        let text = Text::new(text, scale * self.em);
        match &self.theme.font {
            Some(family) => text.font(family),
            None => text,
        }
    }

    /// Text that is a part of the control around it.
    pub(crate) fn words<K>(&self, text: Text, color: Color) -> Block<K> {
        self.block(Object::group().fill(color), Form::Text(text, self.fonts.clone()))
    }
}
