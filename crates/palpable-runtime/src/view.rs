//! Where a game describes its scene.

use std::any::Any;
use std::cell::Cell;
use std::fmt;

use palpable_controls::{Block, Ui};
use palpable_scene::kurbo::Insets;
use palpable_scene::{Amendment, Census, Color, Fonts, Key, Layout, Object, Rect, Text, Viewport};
use rustc_hash::FxHashMap;

/// The description of one state of a game: its objects, what is selected, and how the camera behaves.
///
/// A game that updates its picture, its focus order and its labels by hand soon has them disagree. So it describes
/// everything afresh, and the toolkit finds what has changed by each object's key.
///
/// Objects go in zones. A zone is one Tab stop, and its kind says what the arrows do: a [`grid`](Self::grid) moves
/// by rows and columns, a [`list`](Self::list) to the next object.
///
/// ```
/// # use palpable_runtime::*;
/// # use palpable_scene::{Color, Object, Rect, Shape};
/// struct Squares {
///     chosen: Option<u8>,
/// }
///
/// impl Game for Squares {
/// #   type Key = u8;
/// #   type Message = ();
/// #   fn update(&mut self, _: Event<Self>, _: &mut Context<Self>) {}
///     fn view(&self, view: &mut View<u8>) {
///         view.grid("Board", 2, |grid| {
///             for key in 0..4 {
///                 let corner = (f64::from(key % 2) * 10.0, f64::from(key / 2) * 10.0);
///                 let square = Object::new(key, format!("Square {key}"), Shape::rect(9.0, 9.0));
///                 grid.add(square.at(corner).fill(Color::BLACK));
///             }
///         });
///         view.select(&self.chosen);
///         view.fit(Rect::new(0.0, 0.0, 19.0, 19.0), 16.0);
///     }
/// }
///
/// let host = Host::new(Launch::new("Squares"), Squares { chosen: Some(3) }, Manual::default())?;
/// assert_eq!(host.scene().hit((15.0, 5.0)), Some(&1));
/// assert_eq!(host.selected(), [&3]);
/// # Ok::<(), LaunchError>(())
/// ```
///
/// No method here fails. A view with a fault, such as a key used twice, is refused whole: the last good one stays,
/// and the cause is logged and kept in [`Host::view_error`](crate::Host::view_error).
pub struct View<K> {
    pub(crate) objects: Vec<Object<K>>,
    pub(crate) directives: Vec<Directive<K>>,
    pub(crate) memos: FxHashMap<String, Memo<K>>,
    /// The memos that this view has made afresh.
    pub(crate) remade: Vec<String>,
    /// What the memos that were skipped hold.
    pub(crate) skipped: Census,
    surroundings: Surroundings,
    read_surroundings: Cell<bool>,
    fonts: Fonts,
}

/// What a view can depend on besides the game's state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Surroundings {
    pub(crate) viewport: Viewport,
    pub(crate) text_scale: f64,
    pub(crate) high_contrast: bool,
    pub(crate) presenter: String,
}

/// Anything said apart from the objects in place. A memo repeats its directives when it is skipped.
#[derive(Clone)]
pub(crate) enum Directive<K> {
    Screen(Vec<Object<K>>),
    Select(Vec<K>),
    Targets(Vec<K>),
    Links(Vec<(K, K)>),
    Carries(K, K),
    Amend(K, Amendment),
    Background(Color),
    Fit(Rect, Insets),
    LockCamera,
    BoundCamera(Rect),
}

pub(crate) struct Memo<K> {
    inputs: Box<dyn Any>,
    /// The surroundings that it was made in, if it looked at them.
    surroundings: Option<Surroundings>,
    directives: Vec<Directive<K>>,
    census: Census,
}

impl<K: Key> View<K> {
    pub(crate) fn new(surroundings: Surroundings, fonts: Fonts, memos: FxHashMap<String, Memo<K>>) -> Self {
        Self {
            objects: Vec::new(),
            directives: Vec::new(),
            memos,
            remade: Vec::new(),
            skipped: Census::default(),
            surroundings,
            read_surroundings: Cell::new(false),
            fonts,
        }
    }

    /// Adds an object over the earlier ones, and after them in focus order.
    pub fn add(&mut self, object: Object<K>) {
        self.objects.push(object);
    }

    /// Adds objects, in order.
    pub fn extend(&mut self, objects: impl IntoIterator<Item = Object<K>>) {
        self.objects.extend(objects);
    }

    /// Adds `parent`, with whatever `describe` adds as its last children.
    pub fn within(&mut self, parent: Object<K>, describe: impl FnOnce(&mut Self)) {
        let children = self.collect(describe);
        self.add(parent.children(children));
    }

    /// Adds a zone whose arrows go to the next and previous object, wrapping.
    pub fn list(&mut self, label: impl Into<String>, describe: impl FnOnce(&mut Self)) {
        self.within(Object::zone(label, Layout::List), describe);
    }

    /// Adds a zone whose objects are rows of `columns`, in the order they are added.
    pub fn grid(&mut self, label: impl Into<String>, columns: usize, describe: impl FnOnce(&mut Self)) {
        self.within(Object::zone(label, Layout::Grid { columns }), describe);
    }

    /// Adds a zone of hexes in rows of `columns`, with odd rows set half a place in.
    pub fn hex(&mut self, label: impl Into<String>, columns: usize, describe: impl FnOnce(&mut Self)) {
        self.within(Object::zone(label, Layout::Hex { columns }), describe);
    }

    /// Adds a zone whose arrows follow [links](Self::links).
    pub fn graph(&mut self, label: impl Into<String>, describe: impl FnOnce(&mut Self)) {
        self.within(Object::zone(label, Layout::Graph), describe);
    }

    /// Joins pairs of objects both ways, as neighbours.
    pub fn links(&mut self, pairs: impl IntoIterator<Item = (K, K)>) {
        self.directives.push(Directive::Links(pairs.into_iter().collect()));
    }

    /// Adds a zone whose arrows go by where its objects lie.
    pub fn free(&mut self, label: impl Into<String>, describe: impl FnOnce(&mut Self)) {
        self.within(Object::zone(label, Layout::Free), describe);
    }

    /// Adds a zone whose objects are a Tab stop each.
    pub fn form(&mut self, label: impl Into<String>, describe: impl FnOnce(&mut Self)) {
        self.within(Object::zone(label, Layout::Form), describe);
    }

    /// Adds objects over the board that the camera does not move, in logical pixels.
    pub fn screen(&mut self, describe: impl FnOnce(&mut Self)) {
        let objects = self.collect(describe);
        self.directives.push(Directive::Screen(objects));
    }

    /// Adds a [panel](Ui::panel) of controls beside the board, and gives the margins to [fit](Self::fit) the board in.
    pub fn panel(&mut self, title: &str, content: impl FnOnce(&Ui) -> Block<K>) -> Insets {
        let (panel, margins) = self.ui().panel(title, content);
        self.screen(|view| view.add(panel));
        margins
    }

    /// Adds a [dialog](Ui::dialog) over everything that has been added so far.
    pub fn dialog(&mut self, title: &str, content: impl FnOnce(&Ui) -> Block<K>) {
        let dialog = self.ui().dialog(title, content);
        self.screen(|view| view.add(dialog));
    }

    /// Adds a group that is described again only when `inputs` differ from last time.
    ///
    /// `inputs` must hold everything in the game that `describe` reads. The viewport, text scale and presenter
    /// are looked after. `name` must be unique in the view.
    pub fn memo<I: PartialEq + 'static>(
        &mut self,
        name: impl Into<String>,
        inputs: I,
        describe: impl FnOnce(&mut Self),
    ) {
        let name = name.into();
        if let Some(memo) = self.memos.get(&name)
            && memo.inputs.downcast_ref() == Some(&inputs)
            && memo.surroundings.as_ref().is_none_or(|then| *then == self.surroundings)
        {
            self.directives.extend(memo.directives.iter().cloned());
            self.skipped = self.skipped + memo.census;
            self.read_surroundings.set(self.read_surroundings.get() || memo.surroundings.is_some());
            return self.add(Object::kept(name));
        }
        let first_directive = self.directives.len();
        let outer_read = self.read_surroundings.replace(false);
        let outer_skipped = std::mem::take(&mut self.skipped);
        let objects = self.collect(describe);
        let memo = Memo {
            inputs: Box::new(inputs),
            surroundings: self.read_surroundings.get().then(|| self.surroundings.clone()),
            directives: self.directives[first_directive..].to_vec(),
            census: Census::of(&objects) + self.skipped,
        };
        self.skipped = self.skipped + outer_skipped;
        self.read_surroundings.set(self.read_surroundings.get() || outer_read);
        self.memos.insert(name.clone(), memo);
        self.remade.push(name.clone());
        self.add(Object::named(name).children(objects));
    }

    /// Shows these objects as selected, and has a screen reader say so.
    pub fn select<'a>(&mut self, keys: impl IntoIterator<Item = &'a K>) {
        self.directives.push(Directive::Select(keys.into_iter().cloned().collect()));
    }

    /// Marks these objects as where a move may go.
    pub fn targets(&mut self, keys: impl IntoIterator<Item = K>) {
        self.directives.push(Directive::Targets(keys.into_iter().collect()));
    }

    /// Lets the pointer drag `place`, carrying the keyed decoration `piece`.
    ///
    /// It is for a place in a memo or a board, which cannot be given a [movable](Object::movable) part.
    pub fn carries(&mut self, place: K, piece: K) {
        self.directives.push(Directive::Carries(place, piece));
    }

    /// Shows one object differently for this view, at no cost for the memo or board that it is in.
    pub fn amend(&mut self, key: K) -> &mut Amendment {
        self.directives.push(Directive::Amend(key, Amendment::default()));
        match self.directives.last_mut() {
            Some(Directive::Amend(_, amendment)) => amendment,
            _ => unreachable!("an amendment was just added"),
        }
    }

    /// Sets the colour behind everything. The default is white.
    pub fn background(&mut self, color: Color) {
        self.directives.push(Directive::Background(color));
    }

    /// Shows all of `area`, with `margins` logical pixels around it, until the player moves the camera.
    ///
    /// Without this, scene units start as logical pixels.
    pub fn fit(&mut self, area: Rect, margins: impl Into<Insets>) {
        self.directives.push(Directive::Fit(area, margins.into()));
    }

    /// Keeps the player from panning or zooming.
    pub fn lock_camera(&mut self) {
        self.directives.push(Directive::LockCamera);
    }

    /// Keeps the middle of the view within `area`.
    pub fn bound_camera(&mut self, area: Rect) {
        self.directives.push(Directive::BoundCamera(area));
    }

    /// The size of the window.
    pub fn viewport(&self) -> Viewport {
        self.surroundings().viewport
    }

    /// What the player wants text sizes multiplied by.
    pub fn text_scale(&self) -> f64 {
        self.surroundings().text_scale
    }

    /// Whether the player wants the starkest colours.
    pub fn high_contrast(&self) -> bool {
        self.surroundings().high_contrast
    }

    /// Makes controls for this viewport, text scale and contrast.
    pub fn ui(&self) -> Ui {
        Ui::new(self.fonts.clone(), self.viewport(), self.text_scale(), self.high_contrast())
    }

    /// The name of the presenter that will draw this view.
    pub fn presenter(&self) -> &str {
        &self.surroundings().presenter
    }

    /// The box around some text's lines, relative to its position.
    pub fn measure(&self, text: &Text) -> Rect {
        self.fonts.measure(text)
    }

    fn surroundings(&self) -> &Surroundings {
        self.read_surroundings.set(true);
        &self.surroundings
    }

    fn collect(&mut self, describe: impl FnOnce(&mut Self)) -> Vec<Object<K>> {
        let outer = std::mem::take(&mut self.objects);
        describe(self);
        std::mem::replace(&mut self.objects, outer)
    }
}

impl<K: Key> fmt::Debug for View<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("objects", &self.objects).finish_non_exhaustive()
    }
}
