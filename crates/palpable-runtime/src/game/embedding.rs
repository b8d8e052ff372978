//! One game as a part of another.

use std::fmt;
use std::sync::Arc;

use crate::game::action::actions_of;
use crate::game::order::Handle;
use crate::game::sender::Mail;
use crate::{Action, Context, Event, Game, View};

type State<P, C> = Arc<dyn Fn(&mut P) -> &mut C + Send + Sync>;
type Wrap<A, B> = Arc<dyn Fn(A) -> B + Send + Sync>;
type Unwrap<A, B> = Arc<dyn Fn(&A) -> Option<B> + Send + Sync>;

/// How a component `C`, which is a [`Game`] with its own keys and messages, sits in a game `P`.
///
/// A clock or a score sheet should be written once and dropped into any game. The game keeps the component in its
/// state, and wraps the component's keys and messages in its own. The component's timers, speech, focus, saves and
/// threads then work as if it were alone. Its optional hooks, such as `ready`, run when the game [calls](Self::call) them.
///
/// ```
/// # use palpable_runtime::*;
/// # use palpable_interact::{Input, KeyName};
/// # use palpable_shell::Manual;
/// /// A component.
/// struct Tally(u32);
///
/// impl Game for Tally {
///     type Key = ();
///     type Message = ();
///
///     fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
///         if let Event::Activate { .. } = event {
///             self.0 += 1;
///         }
///     }
///
///     fn view(&self, view: &mut View<()>) {
///         view.add(view.ui().button((), &format!("Count {}", self.0)).at((8.0, 8.0)));
///     }
/// }
///
/// struct Quiz {
///     tally: Tally,
/// }
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// enum Key {
///     Tally(()),
///     Answer(u8),
/// }
/// enum Message {
///     Tally(()),
/// }
///
/// fn tally() -> Embedding<Quiz, Tally> {
///     let own_key = |key: &Key| if let Key::Tally(key) = *key { Some(key) } else { None };
///     Embedding::new("tally", |quiz: &mut Quiz| &mut quiz.tally, Key::Tally, own_key, Message::Tally)
/// }
///
/// impl Game for Quiz {
///     type Key = Key;
///     type Message = Message;
///
///     fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
///         match event {
///             Event::Message(Message::Tally(message)) => tally().send(self, message, context),
///             _ => tally().update(self, &event, context),
///         }
///     }
///
///     fn view(&self, view: &mut View<Key>) {
///         tally().view(&self.tally, view);
///     }
/// }
///
/// let mut host = Host::new(Launch::new("Quiz"), Quiz { tally: Tally(0) }, Manual::default())?;
/// host.input(Input::key(KeyName::Tab));
/// host.input(Input::key(KeyName::Enter));
/// assert_eq!(host.game().tally.0, 1);
/// # Ok::<(), LaunchError>(())
/// ```
pub struct Embedding<P: Game, C: Game> {
    name: String,
    state: State<P, C>,
    key: Wrap<C::Key, P::Key>,
    own_key: Unwrap<P::Key, C::Key>,
    message: Wrap<C::Message, P::Message>,
}

impl<P: Game, C: Game> Embedding<P, C> {
    /// `state` finds the component in the game. `key` and `message` wrap its own, and `own_key` undoes `key`.
    ///
    /// `name` sets its memos apart from those of the game and of other components.
    pub fn new(
        name: impl Into<String>,
        state: impl Fn(&mut P) -> &mut C + Send + Sync + 'static,
        key: impl Fn(C::Key) -> P::Key + Send + Sync + 'static,
        own_key: impl Fn(&P::Key) -> Option<C::Key> + Send + Sync + 'static,
        message: impl Fn(C::Message) -> P::Message + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            state: Arc::new(state),
            key: Arc::new(key),
            own_key: Arc::new(own_key),
            message: Arc::new(message),
        }
    }

    /// Adds the component's view to the game's.
    pub fn view(&self, component: &C, view: &mut View<P::Key>) {
        view.embed(&self.name, &*self.key, |view| component.view(view));
    }

    /// Passes on an event that is about one of the component's objects, or about none, as a cancel is.
    pub fn update(&self, game: &mut P, event: &Event<P>, context: &mut Context<P>) {
        if let Some(event) = event.translate(&*self.own_key) {
            self.call(game, context, |component, context| component.update(event, context));
        }
    }

    /// Gives the component a message of its own, which the game has unwrapped.
    pub fn send(&self, game: &mut P, message: C::Message, context: &mut Context<P>) {
        self.call(game, context, |component, context| component.update(Event::Message(message), context));
    }

    /// The component's actions, for the game to list among its own.
    pub fn actions(&self, component: &C) -> Vec<Action<P::Message>> {
        actions_of(component).into_iter().map(|action| action.map(&*self.message)).collect()
    }

    /// Runs any other method of the component, such as [`Game::ready`], with a context of its own types.
    ///
    /// Whether the game's view is [kept](Context::keep_view) is left to the game.
    pub fn call(&self, game: &mut P, context: &mut Context<P>, method: impl FnOnce(&mut C, &mut Context<C>)) {
        let was_kept = context.shared.is_view_kept;
        self.lend(game, context, method);
        context.shared.is_view_kept = was_kept;
    }

    pub(crate) fn lend(
        &self,
        game: &mut P,
        context: &mut Context<P>,
        method: impl FnOnce(&mut C, &mut Context<C>),
    ) {
        let state = Arc::clone(&self.state);
        let message = Arc::clone(&self.message);
        let wrap_mail = move |mail| match mail {
            Mail::Message(own) => Mail::Message(message(own)),
            Mail::Call(call) => {
                let state = Arc::clone(&state);
                Mail::Call(Box::new(move |game| call(state(game))))
            }
            Mail::Overlay(mail) => Mail::Overlay(mail),
        };
        let focus = context.focused().and_then(&*self.own_key);
        let wrap_key = |key| Handle::Key((self.key)(key));
        context.lend(focus, wrap_key, wrap_mail, |context| method((self.state)(game), context));
    }
}

impl<P: Game, C: Game> fmt::Debug for Embedding<P, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Embedding").field("name", &self.name).finish_non_exhaustive()
    }
}
