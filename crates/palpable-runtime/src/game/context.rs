//! What a game can ask of its host.

mod media;

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use palpable_interact::{InputState, Phrases, Place, Settings, Survey};
use palpable_scene::Camera;

use super::order::{Handle, Order};
use super::sender::Mail;
use crate::saves::Saves;
use crate::{Game, Sender, Storage, StorageError};

const SOONEST: Duration = Duration::from_millis(1);

/// A game's hold on the world outside its state: speech, focus, time, sound and saves.
///
/// A game that reads the system's clock or starts its own timers cannot be tested or replayed. One that asks its
/// context can, since a test's context has simulated time and saves in memory.
///
/// Speech, focus and sound are queued, and carried out once the next view has been made. So they may name an object
/// that this very update brings into being.
///
/// ```
/// # use std::time::Duration;
/// # use palpable_runtime::*;
/// # use palpable_shell::Manual;
/// struct Sandglass;
/// struct TimeIsUp;
///
/// impl Game for Sandglass {
///     type Key = ();
///     type Message = TimeIsUp;
///
///     fn ready(&mut self, context: &mut Context<Self>) {
///         context.announce("You have one minute.");
///         context.after(Duration::from_secs(60), TimeIsUp);
///     }
///
///     fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
///         if let Event::Message(TimeIsUp) = event {
///             context.announce("Time is up.");
///         }
///     }
/// #   fn view(&self, _: &mut View<()>) {}
/// }
///
/// let mut host = Host::new(Launch::new("Sandglass"), Sandglass, Manual::default())?;
/// assert_eq!(host.take_speech(), ["You have one minute."]);
/// # Ok::<(), LaunchError>(())
/// ```
pub struct Context<G: Game> {
    pub(crate) shared: Shared,
    pub(crate) focus: Option<G::Key>,
    /// By when each is due, then by when it was set.
    pub(crate) timers: BTreeMap<Timer, Mail<G>>,
    /// Timers that a component has cancelled, which the game around it holds.
    cancelled: Option<Vec<Timer>>,
    pub(crate) orders: Vec<Order<G>>,
    pub(crate) sender: Sender<G>,
    pub(crate) has_step_hook: bool,
}

/// What is the same for a game and for each of its components.
pub(crate) struct Shared {
    pub(crate) now: Duration,
    /// The time that the tick in hand is catching up to.
    pub(crate) tick_time: Duration,
    pub(crate) camera: Camera,
    pub(crate) input: InputState,
    pub(crate) presenters: Vec<String>,
    pub(crate) phrases: Phrases,
    pub(crate) settings: Rc<Settings>,
    pub(crate) jobs: VecDeque<Job>,
    pub(crate) is_view_kept: bool,
    pub(crate) stepping: bool,
    pub(crate) quitting: bool,
    pub(crate) seed: u64,
    pub(crate) saves: Saves,
    timers_set: u64,
    voices_given: u64,
}

impl Shared {
    pub(crate) fn new(camera: Camera, seed: u64, storage: Box<dyn Storage>, settings: Rc<Settings>) -> Self {
        Self {
            now: Duration::ZERO,
            tick_time: Duration::ZERO,
            camera,
            input: InputState::default(),
            presenters: Vec::new(),
            phrases: Phrases::default(),
            settings,
            jobs: VecDeque::new(),
            is_view_kept: false,
            stepping: true,
            quitting: false,
            seed,
            saves: Saves::new(storage),
            timers_set: 0,
            voices_given: 0,
        }
    }
}

/// Slow work that waits for the loop's own thread.
pub(crate) struct Job {
    /// Unknown until the game has been viewed, however long that takes.
    pub(crate) due: Option<Duration>,
    pub(crate) work: Box<dyn FnOnce()>,
}

/// A message on its way, which can be [cancelled](Context::cancel).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timer {
    pub(crate) due: Duration,
    number: u64,
}

impl<G: Game> Context<G> {
    pub(crate) fn new(shared: Shared, sender: Sender<G>) -> Self {
        Self {
            shared,
            focus: None,
            timers: BTreeMap::new(),
            cancelled: None,
            orders: Vec::new(),
            sender,
            has_step_hook: true,
        }
    }

    /// Runs `work` with a context of a component's types, and takes on all that it has asked for.
    pub(crate) fn lend<C: Game>(
        &mut self,
        focus: Option<C::Key>,
        wrap_key: impl Fn(C::Key) -> Handle<G::Key>,
        wrap_mail: impl Fn(Mail<C>) -> Mail<G> + Clone + Send + Sync + 'static,
        work: impl FnOnce(&mut Context<C>),
    ) {
        let stand_in =
            Shared::new(self.camera(), 0, Box::new(BTreeMap::new()), Rc::clone(&self.shared.settings));
        let mut lent = Context::new(
            std::mem::replace(&mut self.shared, stand_in),
            self.sender.for_component(wrap_mail.clone()),
        );
        lent.focus = focus;
        lent.cancelled = Some(Vec::new());
        work(&mut lent);
        self.shared = lent.shared;
        self.timers.extend(lent.timers.into_iter().map(|(timer, mail)| (timer, wrap_mail(mail))));
        for timer in lent.cancelled.unwrap_or_default() {
            self.cancel(timer);
        }
        self.orders.extend(lent.orders.into_iter().map(|order| order.map(&wrap_key, wrap_mail.clone())));
    }

    /// Has the screen reader say this, after what is already waiting. Focus stays where it is.
    pub fn announce(&mut self, text: impl Into<String>) {
        self.orders.push(Order::Announce { text: text.into(), urgent: false });
    }

    /// Announces this, interrupting the screen reader where the platform has live regions.
    pub fn announce_urgently(&mut self, text: impl Into<String>) {
        self.orders.push(Order::Announce { text: text.into(), urgent: true });
    }

    /// Says something that the player has asked. Unlike an announcement, it is not kept in the log.
    pub fn answer(&mut self, text: impl Into<String>) {
        self.orders.push(Order::Answer(text.into()));
    }

    /// [Answers](Self::answer), and shows the answer whether or not the player has asked for captions.
    pub fn answer_and_show(&mut self, text: impl Into<String>) {
        self.orders.push(Order::ShownAnswer(text.into()));
    }

    /// Sounds the refusal cue, and says and shows why.
    pub fn refuse(&mut self, reason: impl Into<String>) {
        self.orders.push(Order::Refuse(reason.into()));
    }

    /// Forgets all that has been announced and everywhere that focus has been, as when players swap seats.
    pub fn clear_history(&mut self) {
        self.orders.push(Order::ClearHistory);
    }

    /// Replaces the announcements that the player can step back through, oldest first. None of them is said.
    pub fn set_history(&mut self, lines: Vec<String>) {
        self.orders.push(Order::SetHistory(lines));
    }

    /// The toolkit's phrases, in the player's language.
    pub fn phrases(&self) -> &Phrases {
        &self.shared.phrases
    }

    /// The player's keys and options.
    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// Changes the player's settings, and stores them for every game. Settings that are out of range are refused.
    pub fn change_settings(&mut self, settings: Settings) {
        self.orders.push(Order::Settings(Box::new(settings)));
    }

    /// Runs an action, the game's or the toolkit's, by its id or label. If it cannot be done, the player is told why.
    pub fn run(&mut self, action: impl Into<String>) {
        self.orders.push(Order::Run(action.into()));
    }

    /// Sends the game a message made from a [`Survey`] of the next view. It costs as much as there are objects.
    pub fn survey(&mut self, message: impl FnOnce(Survey) -> G::Message + 'static) {
        self.orders.push(Order::Survey(Box::new(|survey| Mail::Message(message(survey)))));
    }

    /// Takes the player to a place from a survey, as if they had gone there. The camera zooms in if it is tiny.
    pub fn go_to(&mut self, place: &Place) {
        self.orders.push(Order::GoTo(place.id));
    }

    /// Moves focus to an object of the next view, and brings it into view.
    pub fn focus(&mut self, key: G::Key) {
        self.orders.push(Order::Focus(Handle::Key(key)));
    }

    /// As [`Self::focus`], for an object that may well be gone. Focus then stays where it is.
    pub fn try_focus(&mut self, key: G::Key) {
        self.orders.push(Order::TryFocus(Handle::Key(key)));
    }

    /// The object that has focus, or that had it last if it is now on the button of an action.
    pub fn focused(&self) -> Option<&G::Key> {
        self.focus.as_ref()
    }

    /// Pans, or scrolls the list that it is in, if need be, to show an object of the next view.
    pub fn reveal(&mut self, key: G::Key) {
        self.orders.push(Order::Reveal(Handle::Key(key)));
    }

    /// The time since the game began. Headless, it is simulated.
    pub fn now(&self) -> Duration {
        self.shared.now
    }

    /// Sends the game a message once `delay` has passed, and at least a millisecond.
    pub fn after(&mut self, delay: Duration, message: G::Message) -> Timer {
        self.mail_after(delay, Mail::Message(message))
    }

    pub(crate) fn mail_after(&mut self, delay: Duration, mail: Mail<G>) -> Timer {
        // With no delay at all, a timer that sets itself again would keep time from passing.
        self.set_timer(self.shared.now.saturating_add(delay.max(SOONEST)), mail)
    }

    /// Sends the game a message as soon as the loop has had its turn, for slow work that is done in slices.
    ///
    /// Timers catch up when they are late, so work that set them would shut out input and frames. This never does.
    pub fn at_next_tick(&mut self, message: G::Message) -> Timer {
        self.set_timer(self.shared.now.max(self.shared.tick_time) + SOONEST, Mail::Message(message))
    }

    fn set_timer(&mut self, due: Duration, mail: Mail<G>) -> Timer {
        self.shared.timers_set += 1;
        let timer = Timer { due, number: self.shared.timers_set };
        self.timers.insert(timer, mail);
        timer
    }

    /// Stops a timer, unless it has already gone off.
    pub fn cancel(&mut self, timer: Timer) {
        self.timers.remove(&timer);
        if let Some(cancelled) = &mut self.cancelled {
            cancelled.push(timer);
        }
    }

    /// A way for other threads to reach the game.
    pub fn sender(&self) -> Sender<G> {
        self.sender.clone()
    }

    /// Does slow work, such as an opponent's thinking, on another thread, and sends the game its result.
    ///
    /// A page has no threads, so there the work is done on the loop's own, once this move has been drawn.
    pub fn spawn(&mut self, work: impl FnOnce() -> G::Message + Send + 'static) {
        let sender = self.sender();
        let task = move || _ = sender.send(work());
        if cfg!(target_family = "wasm") {
            self.shared.jobs.push_back(Job { due: None, work: Box::new(task) });
        } else {
            std::thread::spawn(task);
        }
    }

    /// A number to seed the game's randomness with. It is the same all through a run, and in its replay.
    pub fn seed(&self) -> u64 {
        self.shared.seed
    }

    /// Stores text under a name of letters, digits, `-` and `_`. For a whole game, use a [`Slot`](crate::Slot).
    ///
    /// It is stored whole or not at all. A text that this run has not [loaded](Self::load) is first kept under
    /// another name.
    ///
    /// # Errors
    ///
    /// If the name is not allowed, or the text could not be stored. The player is told of the second.
    pub fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        self.shared.saves.save(name, text)
    }

    /// The text last saved under a name, if there is any.
    ///
    /// # Errors
    ///
    /// If the name is not allowed, or what is there cannot be read. That is kept when the game next saves.
    pub fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        self.shared.saves.load(name)
    }

    /// Which keys and buttons are held, and where the pointer is.
    pub fn input(&self) -> &InputState {
        &self.shared.input
    }

    /// The camera, to take window points to the scene.
    pub fn camera(&self) -> Camera {
        self.shared.camera
    }

    /// The names of the presenters on offer.
    pub fn presenters(&self) -> &[String] {
        &self.shared.presenters
    }

    /// Switches to another presenter. One that is not on offer is refused, and nothing changes.
    pub fn switch_presenter(&mut self, name: impl Into<String>) {
        self.orders.push(Order::Presenter(name.into()));
    }

    /// Stops or restarts steps and routines. While they are stopped, an idle game is not woken.
    pub fn set_stepping(&mut self, stepping: bool) {
        self.shared.stepping = stepping;
    }

    /// Says that this call changed nothing that shows, so the view need not be made again.
    pub fn keep_view(&mut self) {
        self.shared.is_view_kept = true;
    }

    /// Ends the game, by way of [`Game::closing`].
    pub fn quit(&mut self) {
        self.shared.quitting = true;
    }
}

impl<G: Game> fmt::Debug for Context<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("now", &self.shared.now)
            .field("seed", &self.shared.seed)
            .finish_non_exhaustive()
    }
}
