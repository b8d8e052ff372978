//! `vello-cpu` under other names, with a log of its calls and faults to order.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use palpable::runtime::{Alarm, Failure, Offer, Pending, Presenter};
use palpable::scene::{Frame, Id};
use palpable::vello::VelloCpu;
use palpable::{Image, Point};

#[derive(Clone, Default)]
pub(crate) struct Fakes(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    log: Vec<String>,
    /// Calls, as the log writes them, with what each is to do: `fail`, `panic` or `wait`.
    faults: Vec<(&'static str, &'static str)>,
    alarms: Vec<Alarm>,
}

struct Fake {
    name: &'static str,
    fakes: Fakes,
    real: VelloCpu,
}

impl Fakes {
    pub(crate) fn offer(&self, name: &'static str) -> Offer {
        let fakes = self.clone();
        Offer::pending(name, move |mount| {
            let fakes = fakes.clone();
            async move {
                fakes.0.borrow_mut().alarms.push(mount.alarm.clone());
                fakes.call("mount", name)?;
                fakes.wait("mount", name).await;
                Ok(Fake { name, fakes, real: VelloCpu::mount(&mount)? })
            }
        })
    }

    pub(crate) fn set_faults(&self, faults: &[(&'static str, &'static str)]) {
        self.0.borrow_mut().faults = faults.into();
    }

    /// The calls since it was last asked, with commas between.
    pub(crate) fn take_log(&self) -> String {
        std::mem::take(&mut self.0.borrow_mut().log).join(", ")
    }

    /// Raises the alarm of the mount with this number, counted from 0.
    pub(crate) fn raise(&self, mount: usize, cause: &str) {
        self.0.borrow().alarms[mount].raise(Failure::new(cause));
    }

    fn has(&self, call: &str, name: &str, fault: &str) -> bool {
        self.0.borrow().faults.contains(&(&format!("{call} {name}"), fault))
    }

    fn call(&self, call: &str, name: &str) -> Result<(), Failure> {
        self.0.borrow_mut().log.push(format!("{call} {name}"));
        assert!(!self.has(call, name, "panic"), "boom");
        if self.has(call, name, "fail") { Err(Failure::new(format_args!("cannot {call}"))) } else { Ok(()) }
    }

    async fn wait(&self, call: &str, name: &str) {
        std::future::poll_fn(|_| if self.has(call, name, "wait") { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }
}

impl Presenter for Fake {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        self.fakes.call("present", self.name)?;
        self.real.present(frame)
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        let fakes = self.fakes.clone();
        let name = self.name;
        let picks = self.real.pick(frame, points);
        Box::pin(async move {
            fakes.call("pick", name)?;
            fakes.wait("pick", name).await;
            picks.await
        })
    }

    fn pixels(&mut self) -> Pending<Image> {
        self.real.pixels()
    }

    fn dispose(self: Box<Self>) -> Result<(), Failure> {
        self.fakes.call("dispose", self.name)
    }
}
