//! The loop of one game in a page. The browser calls in, and after each call everything is brought up to date.

mod gamepads;
mod keyboard;
mod listeners;
mod pointer;

use std::cell::{RefCell, RefMut};
use std::fmt;
use std::rc::{Rc, Weak};
use std::time::Duration;

use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use palpable_interact::accesskit::{Role, TreeUpdate};
use palpable_interact::{Channel, Gamepad, KeyName, ReaderProfile};
use palpable_present::{Status, Target};
use palpable_runtime::{Game, Host, Launch, LaunchError, Platform};
use palpable_scene::Viewport;
use wasm_bindgen::closure::Closure;
use web_sys::Element;

use self::listeners::Listeners;
use crate::browser::Browser;
use crate::mirror::HtmlMirror;
use crate::reading::ReadingView;
use crate::surface::Surface;
use crate::{dom, sound, stop};

/// A page cannot tell which screen reader is there. A browser passes on a move of focus at once but a live region
/// late, and some readers hold that back again, so news needs a long start on the change that goes with it.
const ANY_READER: ReaderProfile = ReaderProfile {
    channel: Channel::LiveRegion(Role::Label),
    focus_interrupts: false,
    remembers_names: false,
    pause: Duration::from_millis(300),
    describes_places: true,
    reads_labels_on_entering: false,
    reads_spin_buttons: true,
    reads_zones_after_removal: true,
    group_role: Role::Group,
    hits_by_boxes: false,
};

/// A game in a page. Dropping it ends the game, and takes away its every element, listener and GPU context.
#[must_use = "dropping it ends the game"]
pub struct Mounted<G: Game>(Rc<RefCell<EventLoop<G>>>);

type Observer = Box<dyn FnMut(&TreeUpdate)>;

struct EventLoop<G: Game> {
    this: Weak<RefCell<Self>>,
    listeners: Listeners,
    timer: Option<Timeout>,
    frame: Option<AnimationFrame>,
    host: Host<G>,
    browser: Browser,
    surface: Surface,
    mirror: HtmlMirror,
    reading: ReadingView,
    observer: Option<Observer>,
    /// The viewport that the host was last given.
    viewport: Option<Viewport>,
    /// Each key that is down, by its place on the keyboard, with the name that it went down under.
    held: Vec<(String, KeyName)>,
    /// Set while the browser is to take Tab on to whatever follows the game.
    leaving: Option<Timeout>,
    /// When a press that the game took by its position last ended, by the events' own clock.
    released_at: Option<f64>,
    /// Whether the player has acted since the game last spoke by itself, and so is done with that speech.
    interrupts: bool,
    gamepad: Gamepad,
    /// The next look at the gamepads, while any is connected.
    poll: Option<Timeout>,
    /// Whether a button or a finger is down on the game.
    is_pressed: bool,
    /// Whether the left button went down with Control, which on a Mac is the secondary click.
    is_left_secondary: bool,
}

impl<G: Game> Mounted<G> {
    /// Starts a game in `parent`, which it fills. If that has no height of its own, the launch's size gives one.
    ///
    /// It takes the keyboard at once only if `parent` has the `autofocus` attribute.
    pub fn new(parent: &Element, launch: Launch, game: G) -> Result<Self, LaunchError> {
        launch.check()?;
        let browser = Browser::new(&launch.title);
        let surface = Surface::new(parent, launch.size);
        let reading = ReadingView::after(&surface.root);
        stop::watch(&surface.root, reading.element(), launch.languages[0].text("stopped"));
        let defaults = launch.settings.clone();
        let launch = Launch { settings: listeners::preferred(&defaults), record: None, ..launch };
        let mut host = Host::new(launch, game, browser.clone())?;
        host.let_tab_leave();
        host.resize(surface.viewport());
        speak_by_itself(&mut host, &mut false);
        host.set_mirror(Some(ANY_READER));
        let mut mirror = HtmlMirror::new(surface.root.clone());
        // The opening words follow in a later update, when there is a live region to speak them.
        if let Some(whole) = host.mirror_update() {
            mirror.apply(whole, host.scene().tree(), host.interaction(), |_| {});
        }
        let mounted = Self(Rc::new_cyclic(|this| {
            RefCell::new(EventLoop {
                this: this.clone(),
                listeners: Listeners::new(this, &surface.root, &defaults),
                timer: None,
                frame: None,
                host,
                browser,
                surface,
                mirror,
                reading,
                observer: None,
                viewport: None,
                held: Vec::new(),
                leaving: None,
                released_at: None,
                interrupts: false,
                gamepad: Gamepad::default(),
                poll: None,
                is_pressed: false,
                is_left_secondary: false,
            })
        }));
        mounted.0.borrow_mut().begin(parent.has_attribute("autofocus"));
        Ok(mounted)
    }

    /// The game's host. The page catches up soon with whatever is done to it. Hold it across no `await`.
    pub fn host(&self) -> RefMut<'_, Host<G>> {
        let event_loop = self.0.borrow_mut();
        event_loop.browser.waker().wake();
        RefMut::map(event_loop, |event_loop| &mut event_loop.host)
    }

    /// Has the page catch up at once, with no pause for a screen reader.
    pub fn settle(&self) {
        let mut event_loop = self.0.borrow_mut();
        event_loop.settle();
        while event_loop.host.mirror().is_some_and(|mirror| mirror.next_wake().is_some()) {
            event_loop.host.interrupt_reader();
            event_loop.settle();
        }
    }

    /// What presenters draw on.
    pub fn target(&self) -> Target {
        self.0.borrow().surface.target()
    }

    /// Has `observer` shown each update of the mirror before the page's elements are.
    pub fn observe_mirror(&self, observer: impl FnMut(&TreeUpdate) + 'static) {
        self.0.borrow_mut().observer = Some(Box::new(observer));
    }

    /// Leaves the game running, until the page's script calls `disposeGame()` on the element that it is in.
    pub fn detach(self) {
        let Some(parent) = self.0.borrow().surface.root.parent_element() else { return };
        let owner = parent.clone();
        let dispose = Closure::once_into_js(move || {
            _ = js_sys::Reflect::delete_property(&owner, &"disposeGame".into());
            drop(self);
        });
        _ = js_sys::Reflect::set(&parent, &"disposeGame".into(), &dispose);
    }
}

/// Has the browser say what is waiting, if the player has asked for that in place of a screen reader.
fn speak_by_itself<G: Game>(host: &mut Host<G>, interrupts: &mut bool) {
    if host.settings().self_voice && sound::has_voice() {
        let lines = host.take_speech();
        let interrupts = !lines.is_empty() && std::mem::take(interrupts);
        sound::speak(&lines, host.interaction().phrases.language_tag(), interrupts);
    }
}

/// Makes a callback of `work`. What the browser reports while the game is at work is the game's own doing, and is dropped.
fn enter<G: Game>(event_loop: &Weak<RefCell<EventLoop<G>>>, work: impl FnOnce(&mut EventLoop<G>)) {
    if let Some(event_loop) = event_loop.upgrade()
        && let Ok(mut event_loop) = event_loop.try_borrow_mut()
    {
        work(&mut event_loop);
        event_loop.settle();
    }
}

impl<G: Game> EventLoop<G> {
    fn begin(&mut self, takes_focus: bool) {
        self.follow_size();
        self.host.resume(self.surface.target());
        self.mirror.set_stops(self.host.interaction().tab_stops(self.host.scene().tree()));
        if takes_focus {
            self.mirror.take_focus(false);
        }
        self.poll_gamepads();
        let this = self.this.clone();
        let browser = self.browser.clone();
        wasm_bindgen_futures::spawn_local(async move {
            while this.strong_count() > 0 {
                // A task of its own each time, so that a game that wakes itself cannot shut out the page.
                TimeoutFuture::new(0).await;
                enter(&this, |_| {});
                browser.woken().await;
            }
        });
    }

    fn follow_size(&mut self) {
        let viewport = self.surface.viewport();
        self.listeners.watch_density(&self.this, dom::window().device_pixel_ratio());
        if self.viewport.replace(viewport) != Some(viewport) {
            self.surface.fit(viewport);
            self.host.resize(viewport);
        }
    }

    fn settle(&mut self) {
        self.follow_size();
        self.host.tick();
        self.update_reader();
        self.reading.update(&self.host);
        self.surface.claim_touches();
        let phrases = &self.host.interaction().phrases;
        self.surface.set_notice(&match self.host.status() {
            Status::Failed(reasons) => phrases.fill("nothing-drawn", [("cause", &reasons.join(". "))]),
            _ if self.host.is_closed() => phrases.text("ended"),
            _ => String::new(),
        });
        if self.frame.is_none() && self.host.needs_frame() {
            let this = self.this.clone();
            self.frame = Some(request_animation_frame(move |_| enter(&this, Self::draw)));
        }
        self.timer = self.host.next_wake().map(|due| {
            // A browser takes a longer delay for none at all.
            let wait = due.saturating_sub(self.browser.now()).as_micros().div_ceil(1000).min(1 << 30);
            let this = self.this.clone();
            Timeout::new(wait.try_into().unwrap_or_default(), move || enter(&this, |_| {}))
        });
    }

    fn draw(&mut self) {
        self.frame = None;
        self.host.tick();
        if self.host.needs_frame() {
            self.host.present();
        }
    }

    fn update_reader(&mut self) {
        speak_by_itself(&mut self.host, &mut self.interrupts);
        let follows = self.surface.has_focus() && self.leaving.is_none();
        let by_key = !self.held.is_empty();
        let mut is_changed = false;
        let follow = |mirror: &HtmlMirror| {
            if follows {
                mirror.take_focus(by_key);
            }
        };
        while let Some(update) = self.host.mirror_update() {
            if let Some(observer) = &mut self.observer {
                observer(&update);
            }
            self.mirror.apply(update, self.host.scene().tree(), self.host.interaction(), follow);
            is_changed = true;
        }
        if self.leaving.is_some() {
            return self.mirror.withdraw();
        }
        if is_changed || self.mirror.is_withdrawn() {
            self.mirror.set_stops(self.host.interaction().tab_stops(self.host.scene().tree()));
        }
        follow(&self.mirror);
        self.mirror.correct_field();
    }
}

impl<G: Game> Drop for EventLoop<G> {
    fn drop(&mut self) {
        self.host.close();
        stop::forget(&self.surface.root);
        self.browser.waker().wake();
    }
}

impl<G: Game> fmt::Debug for Mounted<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mounted").finish_non_exhaustive()
    }
}
