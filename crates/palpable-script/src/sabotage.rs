//! Makes presenters fail from outside, to show what the game and the player then get.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use palpable_present::{Alarm, Approximation, Failure, Offer, Pending, Presenter, Status, ready};
use palpable_runtime::{Game, Host, Launch};
use palpable_scene::{Frame, Id, Image, Point};

const CAUSE: &str = "a test made it fail";

/// A failure that a `fail` line brings about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    /// The next mount fails. Each of these spoils one more.
    Mount,
    /// A frame is drawn now, and fails.
    Frame,
    /// A frame is drawn now, and panics.
    Panic,
    /// The mounted presenter raises its [`Alarm`], as for a lost device.
    Late,
}

/// Stands between a host and its presenters, and makes them fail on request. The host does not know of it.
#[derive(Debug)]
pub struct Saboteur(Rc<RefCell<Plan>>);

#[derive(Debug, Default)]
struct Plan {
    doomed_mounts: usize,
    doomed_frame: Option<Sabotage>,
    /// The alarm of each mount, for as long as that lives.
    alarms: Vec<Weak<Alarm>>,
}

struct Victim {
    inner: Box<dyn Presenter>,
    plan: Rc<RefCell<Plan>>,
    _alarm: Rc<Alarm>,
}

impl Saboteur {
    /// Wraps each presenter that the launch offers. Call it before the game starts.
    pub fn new(launch: &mut Launch) -> Self {
        let plan = Rc::default();
        for offer in &mut launch.presenters {
            *offer = wrapped(offer.clone(), Rc::clone(&plan));
        }
        Self(plan)
    }

    /// Brings about a failure in the host that was started from its launch.
    pub fn strike<G: Game>(&self, sabotage: Sabotage, host: &mut Host<G>) {
        match sabotage {
            Sabotage::Mount => self.0.borrow_mut().doomed_mounts += 1,
            Sabotage::Frame | Sabotage::Panic => {
                if matches!(host.status(), Status::Showing(_)) {
                    self.0.borrow_mut().doomed_frame = Some(sabotage);
                    host.present();
                }
            }
            Sabotage::Late => {
                for alarm in self.0.borrow().alarms.iter().filter_map(Weak::upgrade) {
                    alarm.raise(Failure::new(CAUSE));
                }
            }
        }
        host.tick();
    }
}

fn wrapped(offer: Offer, plan: Rc<RefCell<Plan>>) -> Offer {
    offer.wrap(move |offer, mount| {
        let alarm = Rc::new(mount.alarm.clone());
        let is_doomed = plan.borrow_mut().note_mount(&alarm);
        let mounting = if is_doomed { ready(Err(Failure::new(CAUSE))) } else { offer.mount(mount) };
        let plan = Rc::clone(&plan);
        async move { Ok(Victim { inner: mounting.await?, plan, _alarm: alarm }) }
    })
}

impl Plan {
    /// Keeps a new mount's alarm, and says whether that mount is to fail.
    fn note_mount(&mut self, alarm: &Rc<Alarm>) -> bool {
        self.alarms.retain(|old| old.strong_count() > 0);
        self.alarms.push(Rc::downgrade(alarm));
        let is_doomed = self.doomed_mounts > 0;
        self.doomed_mounts = self.doomed_mounts.saturating_sub(1);
        is_doomed
    }
}

impl Presenter for Victim {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let doom = self.plan.borrow_mut().doomed_frame.take();
        match doom {
            None => self.inner.present(frame),
            // Unlike `panic!`, this prints nothing.
            Some(Sabotage::Panic) => std::panic::resume_unwind(Box::new(CAUSE)),
            Some(_) => Err(Failure::new(CAUSE)),
        }
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        self.inner.pick(frame, points)
    }

    fn pixels(&mut self) -> Pending<Image> {
        self.inner.pixels()
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.inner.approximations()
    }

    fn dispose(self: Box<Self>) -> Result<(), Failure> {
        self.inner.dispose()
    }
}
