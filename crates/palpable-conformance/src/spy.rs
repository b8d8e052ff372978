//! Stands between a host and its presenters, and keeps what passes.

use std::cell::RefCell;
use std::rc::Rc;

use palpable_present::{Alarm, Approximation, Failure, Offer, Pending, Presenter};
use palpable_scene::{Camera, Frame, Id, Image, Mark, Point};

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub(crate) mounts: Vec<MountRecord>,
    /// The most mounts that were ever alive at once.
    pub(crate) most_alive: usize,
    pub(crate) picks: usize,
    /// The camera and marks of the latest frame.
    pub(crate) given: Option<(Camera, Vec<Mark>)>,
}

#[derive(Debug)]
pub(crate) struct MountRecord {
    pub(crate) name: String,
    pub(crate) alarm: Alarm,
    pub(crate) is_alive: bool,
    pub(crate) disposals: usize,
}

struct Spy {
    inner: Box<dyn Presenter>,
    life: Life,
}

/// Counts a mount as alive from its beginning until it is dropped, however that comes about.
struct Life {
    log: Rc<RefCell<Log>>,
    mount: usize,
}

impl Log {
    pub(crate) fn alive(&self) -> usize {
        self.mounts.iter().filter(|mount| mount.is_alive).count()
    }
}

pub(crate) fn watch(offer: Offer, log: &Rc<RefCell<Log>>) -> Offer {
    let shared = Rc::clone(log);
    offer.wrap(move |offer, mount| {
        let mut log = shared.borrow_mut();
        let life = Life { log: Rc::clone(&shared), mount: log.mounts.len() };
        let name = offer.name().into();
        let alarm = mount.alarm.clone();
        log.mounts.push(MountRecord { name, alarm, is_alive: true, disposals: 0 });
        log.most_alive = log.most_alive.max(log.alive());
        drop(log);
        let mounting = offer.mount(mount);
        async move { Ok(Spy { inner: mounting.await?, life }) }
    })
}

impl Drop for Life {
    fn drop(&mut self) {
        self.log.borrow_mut().mounts[self.mount].is_alive = false;
    }
}

impl Presenter for Spy {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        self.life.log.borrow_mut().given = Some((frame.camera, frame.marks.into()));
        self.inner.present(frame)
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        self.life.log.borrow_mut().picks += 1;
        self.inner.pick(frame, points)
    }

    fn pixels(&mut self) -> Pending<Image> {
        self.inner.pixels()
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.inner.approximations()
    }

    fn dispose(self: Box<Self>) -> Result<(), Failure> {
        self.life.log.borrow_mut().mounts[self.life.mount].disposals += 1;
        self.inner.dispose()
    }
}
