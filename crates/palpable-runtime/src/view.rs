//! Where a game describes its scene.

mod controls;
pub(crate) mod directive;
pub(crate) mod marker;
pub(crate) mod memo;
pub(crate) mod surroundings;

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::rc::Rc;

use palpable_controls::Ui;
use palpable_interact::Heading;
use palpable_scene::kurbo::Insets;
use palpable_scene::{Amendment, Color, Key, Layout, Object, Rect, Text};

use self::directive::Directive;
use self::memo::Memos;
use self::surroundings::{Reliance, Surroundings};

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
/// # use palpable_shell::Manual;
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
/// and the cause is shown, logged and kept in [`Host::view_error`](crate::Host::view_error).
pub struct View<K> {
    pub(crate) objects: Vec<Object<K>>,
    pub(crate) directives: Vec<Directive<K>>,
    pub(crate) memos: Memos,
    surroundings: Rc<Surroundings>,
    /// How much of its surroundings it has looked at.
    reliance: Cell<Reliance>,
    /// It is made when it is first needed, and shared with the views of components.
    pub(crate) ui: Rc<OnceCell<Ui>>,
}

impl<K: Key> View<K> {
    pub(crate) fn new(surroundings: Rc<Surroundings>, memos: Memos) -> Self {
        Self {
            objects: Vec::new(),
            directives: Vec::new(),
            memos,
            surroundings,
            reliance: Cell::default(),
            ui: Rc::default(),
        }
    }

    /// Adds what a component describes, with each of its keys wrapped. `name` sets its memos apart.
    pub fn embed<L: Key>(&mut self, name: &str, wrap: impl Fn(L) -> K, describe: impl FnOnce(&mut View<L>)) {
        let inner = self.nested(name, describe);
        let wrap_object = |object: Object<L>| object.map_keys(&mut &wrap);
        self.objects.extend(inner.objects.into_iter().map(wrap_object));
        let wrap_key = |key| Some(wrap(key));
        self.directives.extend(
            inner.directives.into_iter().filter_map(|directive| directive.map(wrap_object, wrap_key)),
        );
    }

    /// A view of its own for a component, which shares this one's memos and surroundings.
    pub(crate) fn nested<L: Key>(&mut self, name: &str, describe: impl FnOnce(&mut View<L>)) -> View<L> {
        let mut inner = View::new(Rc::clone(&self.surroundings), std::mem::take(&mut self.memos));
        inner.ui = Rc::clone(&self.ui);
        inner.memos.scope.push(name.into());
        describe(&mut inner);
        inner.memos.scope.pop();
        self.memos = std::mem::take(&mut inner.memos);
        self.rely_on(inner.reliance.get());
        inner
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

    /// Says where the arrow or diagonal key of a heading leads from an object of a [graph](Self::graph).
    ///
    /// The opposite key leads back. An object that has any route has only those, and each step says which way it
    /// has really gone. Of two routes that want the same key, the first has it.
    pub fn routes(&mut self, routes: impl IntoIterator<Item = (K, Heading, K)>) {
        self.directives.push(Directive::Routes(routes.into_iter().collect()));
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

    /// Keeps the middle of the view, inside any [margins](Self::fit), within `area`.
    ///
    /// Without this, some of the board always stays in view.
    pub fn bound_camera(&mut self, area: Rect) {
        self.directives.push(Directive::BoundCamera(area));
    }

    /// Sends every key to [`Game::input`](crate::Game::input) alone, as when the player is choosing a key.
    pub fn capture_keys(&mut self) {
        self.directives.push(Directive::CaptureKeys);
    }

    /// The box around some text's lines, relative to its position.
    pub fn measure(&self, text: &Text) -> Rect {
        self.surroundings.fonts.measure(text)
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
