//! What draws a scene, and what it is lent to do so.

use std::any::Any;
use std::fmt::{self, Display};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::task::Waker;

use palpable_scene::{Frame, Id, Image, Point, Viewport};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::Attempt;

/// An answer that may take time, because a browser cannot block. [`ready`] makes one that does not.
pub type Pending<T> = Pin<Box<dyn Future<Output = Result<T, Failure>>>>;

/// An answer that is already there.
pub fn ready<T: 'static>(result: Result<T, Failure>) -> Pending<T> {
    Box::pin(std::future::ready(result))
}

/// Why a presenter cannot go on, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(String);

impl Failure {
    /// A failure with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The failure that a caught panic stands for.
    pub fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let text = formatted.or(payload.downcast_ref::<&str>().copied());
        Self::new(format_args!("it panicked: {}", text.unwrap_or("no message")))
    }
}

/// Draws frames, and says by its own means what is under a point. It owns only its drawing resources.
///
/// An error or a panic from any method ends it, and the fallback takes over.
pub trait Presenter {
    /// Draws a frame at its camera's viewport, which is never empty.
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure>;

    /// The object at each window point, found by drawing the frame's [probes](Frame::probes).
    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>>;

    /// The pixels of the latest frame.
    fn pixels(&mut self) -> Pending<Image>;

    /// What it has had to approximate in the latest frame.
    fn approximations(&self) -> Vec<Approximation> {
        Vec::new()
    }

    /// Frees everything. It is called exactly once.
    fn dispose(self: Box<Self>) -> Result<(), Failure> {
        Ok(())
    }
}

/// A feature that a presenter draws only roughly. Hits are never approximated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Approximation {
    /// A blend mode was drawn as normal.
    BlendMode,
    /// Opacity was applied to each shape of a group, so they show through one another.
    GroupOpacity,
}

impl Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BlendMode => "blend modes are drawn as normal",
            Self::GroupOpacity => "a group's opacity is applied to each of its shapes",
        })
    }
}

/// A presenter that a game can switch to: its name, and how to mount it.
#[derive(Clone)]
pub struct Offer {
    name: String,
    mount: Rc<dyn Fn(Mount) -> Pending<Box<dyn Presenter>>>,
    pub(crate) fixed_viewport: bool,
    pub(crate) preferred: fn() -> bool,
}

impl Offer {
    /// A presenter that mounts at once and resizes in place.
    pub fn new<P: Presenter + 'static>(
        name: impl Into<String>,
        mount: impl Fn(Mount) -> Result<P, Failure> + 'static,
    ) -> Self {
        Self::pending(name, move |lent| std::future::ready(mount(lent)))
    }

    /// A presenter whose mount may take time.
    pub fn pending<P, F>(name: impl Into<String>, mount: impl Fn(Mount) -> F + 'static) -> Self
    where
        P: Presenter + 'static,
        F: Future<Output = Result<P, Failure>> + 'static,
    {
        let mount = move |lent| -> Pending<Box<dyn Presenter>> {
            let mounting = mount(lent);
            Box::pin(async { Ok(Box::new(mounting.await?) as _) })
        };
        Self { name: name.into(), mount: Rc::new(mount), fixed_viewport: false, preferred: || false }
    }

    /// Declares that it cannot resize, and so is remounted whenever the viewport changes.
    #[must_use]
    pub fn fixed_viewport(self) -> Self {
        Self { fixed_viewport: true, ..self }
    }

    /// Makes it the one to start on, where `suits` holds and the launch names none.
    #[must_use]
    pub fn preferred_if(self, suits: fn() -> bool) -> Self {
        Self { preferred: suits, ..self }
    }

    /// The same offer, mounted by `mount`, which is given this one to mount in turn.
    #[must_use]
    pub fn wrap<P, F>(self, mount: impl Fn(&Self, Mount) -> F + 'static) -> Self
    where
        P: Presenter + 'static,
        F: Future<Output = Result<P, Failure>> + 'static,
    {
        let inner = self.clone();
        let outer = Self::pending(&self.name, move |lent| mount(&inner, lent));
        Self { mount: outer.mount, ..self }
    }

    /// Whether it is remounted whenever the viewport changes.
    pub fn is_fixed_viewport(&self) -> bool {
        self.fixed_viewport
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Mounts it. A host does this itself; a tool that only draws or picks may too.
    pub fn mount(&self, mount: Mount) -> Pending<Box<dyn Presenter>> {
        (self.mount)(mount)
    }
}

impl fmt::Debug for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Offer").field(&self.name).finish()
    }
}

/// What a presenter is lent when it mounts.
#[derive(Clone, Debug)]
pub struct Mount {
    /// Where to draw.
    pub target: Target,
    /// The viewport of the first frame.
    pub viewport: Viewport,
    /// Where to report a failure that comes between calls.
    pub alarm: Alarm,
}

impl Mount {
    /// For drawing and picking with no host.
    pub fn offscreen(viewport: Viewport) -> Self {
        Self { target: Target::Offscreen, viewport, alarm: Alarm(None) }
    }
}

/// Where a presenter draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Target {
    /// Nowhere: frames are only read back.
    Offscreen,
    /// The platform's window.
    Window(Arc<dyn Window>),
}

/// A platform's window: a handle for a GPU surface, or a sink for pixels.
pub trait Window: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync {
    /// A way to show pixels from memory, until it is dropped.
    fn pixel_sink(self: Arc<Self>) -> Result<Box<dyn PixelSink>, Failure>;

    /// In a browser, which has no window handles: the `web_sys::Element` to put a drawing in, and fill.
    fn container(&self) -> Option<&dyn Any> {
        None
    }

    /// Takes away whatever the last presenter's libraries left in it. It is called before each mount.
    fn clear(&self) {}

    /// Says that a GPU is about to show a frame, so that the platform can pace the next.
    fn before_present(&self) {}

    /// Asks for the frame again, because it could not be shown.
    fn request_frame(&self) {}
}

/// Shows pixels from memory.
pub trait PixelSink {
    /// Shows rows of red, green, blue and alpha bytes, of this width and height.
    fn show(&mut self, size: [u32; 2], rgba: &[u8]) -> Result<(), Failure>;
}

/// Reports a late failure, such as a lost device, from any thread. One from a disposed mount is ignored.
#[derive(Clone, Debug)]
pub struct Alarm(Option<Arc<Wire>>);

/// A late failure, and the mount that it is of.
pub(crate) type Report = (Attempt, Failure);

/// What joins one mount's alarms to their stage.
#[derive(Debug)]
struct Wire {
    attempt: Attempt,
    reports: mpsc::Sender<Report>,
    waker: Waker,
}

impl Alarm {
    pub(crate) fn new(attempt: Attempt, reports: mpsc::Sender<Report>, waker: Waker) -> Self {
        Self(Some(Arc::new(Wire { attempt, reports, waker })))
    }

    /// How many other copies of this alarm there are. After a dispose, each is a part of the mount that lives on.
    pub fn copies(&self) -> usize {
        self.0.as_ref().map_or(0, |wire| Arc::strong_count(wire) - 1)
    }

    /// Tells the host that this mount has failed.
    pub fn raise(&self, failure: Failure) {
        let Some(wire) = &self.0 else { return };
        // The stage may be gone.
        _ = wire.reports.send((wire.attempt, failure));
        wire.waker.wake_by_ref();
    }
}
