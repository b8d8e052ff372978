//! An egui app as a game's platform and presenter.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::time::Duration;

use egui::{Context, Mesh, Rect, Shape};
use palpable_present::{Approximation, Failure, Offer, Pending, Presenter, ready};
use palpable_runtime::{Overlay, Platform, Storage};
use palpable_scene::{Frame, Id, Image, Point};

use crate::Egui;
use crate::mesher::{Mesher, Patch};

/// The app draws every patch in every pass, so after this many the picture is made whole again.
const MOST_PATCHES: usize = 64;

#[derive(Clone)]
pub(super) struct Guest(Rc<Shared>);

struct Shared {
    context: Context,
    storage: Box<dyn Fn() -> Box<dyn Storage>>,
    settings: Box<dyn Fn() -> Box<dyn Storage>>,
    /// The app's time when the game was first shown, and the time since.
    start: Cell<Option<f64>>,
    now: Cell<Duration>,
    picture: RefCell<Picture>,
}

/// The latest frame: a whole picture, and patches over it.
#[derive(Default)]
struct Picture {
    patches: Vec<Patch>,
    /// Where in the app the patches were last placed, and at what scale.
    place: Option<(Rect, f32)>,
    placed: Vec<(Rect, Vec<Shape>)>,
}

struct Panel {
    guest: Guest,
    mesher: Mesher,
}

struct Repaint(Context);

impl Guest {
    pub(super) fn new(
        context: &Context,
        storage: impl Storage + Clone + 'static,
        settings: impl Storage + Clone + 'static,
    ) -> Self {
        Self(Rc::new(Shared {
            context: context.clone(),
            storage: Box::new(move || Box::new(storage.clone())),
            settings: Box::new(move || Box::new(settings.clone())),
            start: Default::default(),
            now: Default::default(),
            picture: Default::default(),
        }))
    }

    /// A number that no other live game has.
    pub(super) fn serial(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(super) fn offer(&self) -> Offer {
        let guest = self.clone();
        Offer::new(Egui::NAME, move |_| {
            Ok(Panel { guest: guest.clone(), mesher: Mesher::new(guest.0.context.clone()) })
        })
    }

    pub(super) fn follow_clock(&self) {
        let time = self.0.context.input(|input| input.time);
        let start = self.0.start.get().unwrap_or(time);
        self.0.start.set(Some(start));
        self.0.now.set(Duration::try_from_secs_f64(time - start).unwrap_or_default().max(self.now()));
    }

    /// The latest frame as it lies in `rect`, with each part's clip. Meshes are shared until they or the place change.
    pub(super) fn shapes(&self, rect: Rect, pixels_per_point: f32) -> Vec<(Rect, Vec<Shape>)> {
        let Picture { patches, place, placed } = &mut *self.0.picture.borrow_mut();
        if place.replace((rect, pixels_per_point)) != *place {
            placed.clear();
        }
        let to_app = |at: egui::Pos2| rect.min + at.to_vec2() / pixels_per_point;
        let shape = |mesh: &Mesh| {
            let mut mesh = mesh.clone();
            for vertex in mesh.vertices.iter_mut() {
                vertex.pos = to_app(vertex.pos);
            }
            Shape::mesh(mesh)
        };
        let clipped = |patch: &Patch| {
            (
                Rect::from_min_max(to_app(patch.area.min), to_app(patch.area.max)),
                patch.meshes.iter().map(shape).collect(),
            )
        };
        placed.extend(patches[placed.len()..].iter().map(clipped));
        placed.clone()
    }
}

impl Platform for Guest {
    fn now(&self) -> Duration {
        self.0.now.get()
    }

    fn waker(&self) -> Waker {
        Arc::new(Repaint(self.0.context.clone())).into()
    }

    fn overlay(&self) -> Overlay {
        palpable_shell::panels()
    }

    fn storage(&self) -> Box<dyn Storage> {
        (self.0.storage)()
    }

    fn settings(&self) -> Box<dyn Storage> {
        (self.0.settings)()
    }
}

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl Presenter for Panel {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let picture = &mut *self.guest.0.picture.borrow_mut();
        let patch = self.mesher.patch(frame, (1..MOST_PATCHES).contains(&picture.patches.len()))?;
        // A patch that the new one hides is not needed, as when one object changes again and again.
        let hidden = picture
            .patches
            .iter()
            .rev()
            .take_while(|old| patch.is_whole || patch.area.contains_rect(old.area))
            .count();
        picture.patches.truncate(picture.patches.len() - hidden);
        picture.placed.truncate(picture.patches.len());
        picture.patches.push(patch);
        Ok(())
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        ready(self.mesher.pick(frame, points))
    }

    fn pixels(&mut self) -> Pending<Image> {
        ready(Err(Failure::new("the app draws the pixels, so only it can read them back")))
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.mesher.approximations.iter().copied().collect()
    }
}
