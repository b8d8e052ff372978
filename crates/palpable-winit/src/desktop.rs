//! The event loop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Wake;
use std::time::{Duration, Instant};

use accesskit_winit::Adapter;
use palpable_files::Interruptible;
use palpable_interact::accesskit::{ActivationHandler, TreeUpdate};
use palpable_interact::{Input, Mirror};
use palpable_native::{Native, Recorder, ScreenReaders, SystemPreferences};
use palpable_present::{Status, Target};
use palpable_runtime::{Game, Host, Launch, Platform, RunError};
use palpable_scene::{Rect, Size, Viewport};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Window, WindowId};

use crate::clipboard::Clipboard;
use crate::input::Translator;
use crate::window::Lent;

/// How long the game's opening words are kept for a screen reader that has yet to connect.
const GRACE: Duration = Duration::from_secs(3);

/// A connection to the display. A program can make only one.
#[derive(Debug)]
pub struct Desktop(EventLoop<Signal>);

#[derive(Debug)]
enum Signal {
    Wake,
    Reader(accesskit_winit::WindowEvent),
}

struct Proxy(Mutex<EventLoopProxy<Signal>>);

/// Hears, on the adapter's own thread, that a screen reader has started.
struct Greeter {
    proxy: EventLoopProxy<Signal>,
    awaits_tree: Arc<AtomicBool>,
}

struct App<G: Game> {
    host: Host<G>,
    platform: Native,
    recorder: Recorder,
    translator: Translator,
    clipboard: Clipboard,
    #[cfg(feature = "gamepad")]
    gamepads: crate::gamepads::Gamepads,
    proxy: EventLoopProxy<Signal>,
    window: Option<(Adapter, Arc<Lent>)>,
    has_reader: bool,
    /// It is not asked until the system says that a screen reader may be there.
    readers: Option<ScreenReaders>,
    preferences: SystemPreferences,
    /// Whether the adapter has started again, perhaps unknown to the loop, and would panic on a mere difference.
    awaits_tree: Arc<AtomicBool>,
    #[cfg(feature = "voice")]
    talker: crate::talker::Talker,
    /// Where the input method was last told the caret is.
    caret: Option<Rect>,
    title: String,
    failure: Option<RunError>,
    stop: Interruptible,
}

impl Desktop {
    /// Connects to the display, unless there is none.
    pub fn connect() -> Option<Self> {
        EventLoop::with_user_event()
            .build()
            .inspect_err(|error| log::debug!("no display: {error}"))
            .ok()
            .map(Self)
    }

    /// Plays a game in a window until that is closed or the game quits.
    pub fn run<G: Game>(self, mut launch: Launch, game: G) -> Result<(), RunError> {
        let platform = Native::new(&launch.title, Arc::new(Proxy(self.0.create_proxy().into())).into());
        #[cfg(feature = "sound")]
        let platform = platform.with_speaker(|| Some(Box::new(crate::speaker::Loudspeaker::default())));
        #[cfg(feature = "voice")]
        let platform = platform.with_voice();
        let preferences = SystemPreferences::watch(&mut launch.settings, platform.waker());
        let recorder = Recorder::start(&mut launch, &platform)?;
        let title = launch.title.clone();
        let host = Host::new(launch, game, platform.clone())?;
        let translator = Translator::default();
        let proxy = self.0.create_proxy();
        let stop = Interruptible::new(platform.waker());
        let mut app = App {
            host,
            clipboard: Clipboard::default(),
            #[cfg(feature = "gamepad")]
            gamepads: crate::gamepads::Gamepads::watch(platform.waker()),
            platform,
            recorder,
            translator,
            proxy,
            window: None,
            has_reader: false,
            readers: None,
            preferences,
            awaits_tree: Arc::default(),
            #[cfg(feature = "voice")]
            talker: Default::default(),
            caret: None,
            title,
            failure: None,
            stop,
        };
        let ended = if app.host.is_closed() { Ok(()) } else { self.0.run_app(&mut app) };
        app.host.close();
        app.recorder.write(&mut app.host);
        app.failure
            .map_or(ended.map_err(|error| RunError::Start(format!("the display was lost: {error}"))), Err)
    }
}

impl<G: Game> App<G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), RunError> {
        let launch = self.host.launch();
        // AccessKit must be attached before the window first shows.
        let attributes = Window::default_attributes()
            .with_title(&launch.title)
            .with_inner_size(LogicalSize::new(launch.size.width, launch.size.height))
            .with_visible(false);
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| RunError::Start(format!("cannot open a window: {error}")))?;
        let greeter = Greeter { proxy: self.proxy.clone(), awaits_tree: Arc::clone(&self.awaits_tree) };
        let adapter = Adapter::with_mixed_handlers(event_loop, &window, greeter, self.proxy.clone());
        window.set_visible(true);
        // Windows gives focus to a window that is made fullscreen, and the adapter must see that happen.
        window.set_fullscreen(launch.fullscreen.then_some(Fullscreen::Borderless(None)));
        self.window = Some((adapter, Arc::new(Lent(window))));
        Ok(())
    }

    fn follow_size(&mut self) {
        let Some((_, window)) = &self.window else { return };
        let size = window.0.inner_size();
        let scale_factor = window.0.scale_factor();
        self.host.resize(Viewport {
            size: Size::new(size.width.into(), size.height.into()) / scale_factor,
            scale_factor,
        });
    }

    fn update_reader(&mut self) {
        #[cfg(feature = "voice")]
        if self.host.settings().self_voice {
            let lines = self.host.take_speech();
            self.talker.speak(lines, chosen_language(&self.host));
        }
        let profile = self.readers.as_ref().filter(|_| self.has_reader).map(ScreenReaders::profile);
        if profile != self.host.mirror().map(Mirror::profile) {
            self.host.set_mirror(profile);
        }
        while let Some((adapter, _)) = &mut self.window
            && (self.has_reader || self.platform.now() > GRACE)
            && let Some(update) = self.host.mirror_update()
        {
            adapter.update_if_active(|| {
                match (self.awaits_tree.swap(false, Ordering::SeqCst), self.host.mirror()) {
                    (true, Some(mirror)) if update.tree.is_none() => mirror.whole(),
                    _ => update,
                }
            });
        }
    }

    fn greet_reader(&mut self) {
        self.has_reader = true;
        self.readers.get_or_insert_with(|| ScreenReaders::watch(self.platform.waker()));
        self.host.set_mirror(None);
        self.update_reader();
        // A reader that saw the window gain focus before it had a tree would leave out its name.
        if let Some((adapter, window)) = self.window.as_mut().filter(|(_, window)| window.0.has_focus()) {
            for focused in [false, true] {
                adapter.process_event(&window.0, &WindowEvent::Focused(focused));
            }
        }
    }

    fn take_input(&mut self, input: Input) {
        #[cfg(feature = "voice")]
        self.talker.note(&input);
        let is_paste = Clipboard::is_asked_for(&input) && self.host.caret().is_some();
        self.host.input(input);
        if is_paste && let Some(text) = self.clipboard.paste() {
            self.host.input(Input::Text(text));
        }
        if let Some(text) = self.host.take_copied() {
            self.clipboard.copy(text);
        }
        // Written at once, so that a panic at the next input leaves a script that leads up to it.
        self.recorder.write(&mut self.host);
    }

    /// Says when to look again. Every program hears a gamepad, so only the window that has the keyboard heeds it.
    #[cfg(feature = "gamepad")]
    fn take_gamepads(&mut self) -> Option<Duration> {
        let has_focus = self.window.as_ref().is_some_and(|(_, window)| window.0.has_focus());
        let inputs = self.gamepads.poll(self.platform.now());
        for input in inputs.into_iter().filter(|_| has_focus) {
            self.take_input(input);
        }
        self.gamepads.next_wake()
    }

    fn update_input_method(&mut self) {
        let caret = self.host.caret();
        let Some((_, window)) = self.window.as_ref().filter(|_| caret != self.caret) else { return };
        if std::mem::replace(&mut self.caret, caret).is_some() != caret.is_some() {
            window.0.set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret {
            window.0.set_ime_cursor_area(
                LogicalPosition::new(caret.x0, caret.y0),
                LogicalSize::new(1.0, caret.height()),
            );
        }
    }

    /// When nothing can be drawn, the title is the only place left to say so.
    fn update_title(&mut self) {
        let title = match (self.host.status(), &self.host.launch().title) {
            (Status::Failed(reasons), title) => {
                format!("{title}: nothing can be drawn ({})", reasons.join("; "))
            }
            (_, title) => title.clone(),
        };
        if let Some((_, window)) = self.window.as_ref().filter(|_| title != self.title) {
            window.0.set_title(&title);
            self.title = title;
        }
    }
}

/// The tag of the language that the player has chosen, unless that is the game's first.
#[cfg(feature = "voice")]
fn chosen_language<G: Game>(host: &Host<G>) -> Option<&str> {
    let phrases = &host.interaction().phrases;
    phrases.language_tag().filter(|_| phrases.language() != host.launch().languages[0].language())
}

impl<G: Game> ApplicationHandler<Signal> for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.failure = self.open(event_loop).err();
        }
        self.follow_size();
        match &self.window {
            Some((_, window)) => self.host.resume(Target::Window(window.clone())),
            None => event_loop.exit(),
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.host.suspend();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((adapter, window)) = &mut self.window else { return };
        adapter.process_event(&window.0, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.host.close(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.follow_size(),
            WindowEvent::Focused(true) => _ = self.host.follow_storage(),
            WindowEvent::Occluded(false) => window.0.request_redraw(),
            WindowEvent::RedrawRequested => {
                // A slow frame must not hold up speech.
                self.update_reader();
                self.host.present();
            }
            _ => {
                let by_place = |chord, code: &str| self.host.chord_for(chord, code);
                for input in self.translator.translate(&event, window.0.scale_factor(), &by_place) {
                    self.take_input(input);
                }
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Wake => {}
            Signal::Reader(accesskit_winit::WindowEvent::InitialTreeRequested) => self.greet_reader(),
            Signal::Reader(accesskit_winit::WindowEvent::ActionRequested(request)) => {
                for input in Input::from_request(&request, self.host.scene().tree()) {
                    self.host.input(input);
                }
            }
            Signal::Reader(accesskit_winit::WindowEvent::AccessibilityDeactivated) => {
                self.has_reader = false;
                self.host.set_mirror(None);
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.stop.is_interrupted() {
            self.host.close();
        }
        if let Some(defaults) = self.preferences.take_change() {
            self.host.set_default_settings(defaults);
        }
        #[cfg(feature = "gamepad")]
        let repeat = self.take_gamepads();
        #[cfg(not(feature = "gamepad"))]
        let repeat = None;
        self.host.tick();
        self.update_reader();
        self.update_title();
        self.update_input_method();
        self.recorder.write(&mut self.host);
        if self.host.is_closed() {
            return event_loop.exit();
        }
        if let Some((_, window)) = self.window.as_ref().filter(|_| self.host.needs_frame()) {
            window.0.request_redraw();
        }
        let wake = [self.host.next_wake(), repeat]
            .into_iter()
            .flatten()
            .min()
            .and_then(|time| Instant::now().checked_add(self.platform.until(time)));
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The presenter's surface must go before the display that it is on.
        self.host.close();
        self.window = None;
    }
}

impl From<accesskit_winit::Event> for Signal {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Reader(event.window_event)
    }
}

impl ActivationHandler for Greeter {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.awaits_tree.store(true, Ordering::SeqCst);
        _ = self.proxy.send_event(Signal::Reader(accesskit_winit::WindowEvent::InitialTreeRequested));
        None
    }
}

impl Wake for Proxy {
    fn wake(self: Arc<Self>) {
        _ = self.0.lock().unwrap_or_else(PoisonError::into_inner).send_event(Signal::Wake);
    }
}
