//! An egui app as a game's platform and presenter.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::time::Duration;

use egui::{Color32, Context, Mesh, Rect, Shape};
use palpable_runtime::{Approximation, Failure, Offer, Pending, Platform, Presenter, Storage, ready};
use palpable_scene::{Frame, Id, Image, Point};

use crate::Egui;
use crate::mesher::Mesher;

#[derive(Clone)]
pub(super) struct Guest(Rc<Shared>);

struct Shared {
    context: Context,
    storage: Box<dyn Fn() -> Box<dyn Storage>>,
    /// The app's time when the game was first shown, and the time since.
    start: Cell<Option<f64>>,
    now: Cell<Duration>,
    picture: RefCell<Picture>,
}

/// The latest frame, in device pixels from the game's top left.
#[derive(Default)]
struct Picture {
    background: Color32,
    meshes: Vec<Mesh>,
    /// The meshes as last placed in the app: where, at what scale, and the result.
    placed: Option<(Rect, f32, Vec<Shape>)>,
}

struct Panel {
    guest: Guest,
    mesher: Mesher,
}

struct Repaint(Context);

impl Guest {
    pub(super) fn new(context: &Context, storage: impl Storage + Clone + 'static) -> Self {
        let (start, now, picture) = Default::default();
        Self(Rc::new(Shared {
            context: context.clone(),
            storage: Box::new(move || Box::new(storage.clone())),
            start,
            now,
            picture,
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

    /// The latest frame as it lies in `rect`. Its meshes are shared until it or the place changes.
    pub(super) fn shapes(&self, rect: Rect, pixels_per_point: f32) -> Vec<Shape> {
        let Picture { background, meshes, placed } = &mut *self.0.picture.borrow_mut();
        placed.take_if(|(known, scale, _)| (*known, *scale) != (rect, pixels_per_point));
        let place = |mesh: &Mesh| {
            let mut mesh = mesh.clone();
            mesh.vertices
                .iter_mut()
                .for_each(|vertex| vertex.pos = rect.min + vertex.pos.to_vec2() / pixels_per_point);
            Shape::mesh(mesh)
        };
        let shapes = || {
            [Shape::rect_filled(rect, 0.0, *background)].into_iter().chain(meshes.iter().map(place)).collect()
        };
        placed.get_or_insert_with(|| (rect, pixels_per_point, shapes())).2.clone()
    }
}

impl Platform for Guest {
    fn now(&self) -> Duration {
        self.0.now.get()
    }

    fn waker(&self) -> Waker {
        Arc::new(Repaint(self.0.context.clone())).into()
    }

    fn seed(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn storage(&self) -> Box<dyn Storage> {
        (self.0.storage)()
    }
}

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl Presenter for Panel {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let [red, green, blue, _] = frame.background().to_rgba8().to_u8_array();
        let picture = Picture {
            background: Color32::from_rgb(red, green, blue),
            meshes: self.mesher.meshes(frame)?,
            placed: None,
        };
        self.guest.0.picture.replace(picture);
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
