//! Whatever a player can do, other than choose an object.

use palpable_controls::Icon;
use palpable_interact::{ActionInfo, Chord, Command};

use crate::Game;

/// Something that a player can do, declared once for every way of playing.
///
/// A restart that is only a key cannot be reached on a phone, and one that is only a button is missing from help. An
/// action has a line in the menu and in help, a key that the player can change, and the script line `do`. Switches,
/// gamepads and screen readers reach it through the menu, and `ui.action(..)` makes its button. It waits while a
/// dialog is open, and says why when it is unavailable.
///
/// ```
/// # use palpable_runtime::*;
/// # use palpable_interact::Input;
/// # use palpable_shell::Manual;
/// struct Dice {
///     rolls_left: u8,
/// }
/// struct Roll;
///
/// impl Game for Dice {
///     type Key = ();
///     type Message = Roll;
///
///     fn actions(&self) -> Vec<Action<Roll>> {
///         let why_not = (self.rolls_left == 0).then_some("You have no rolls left");
///         vec![Action::new(Roll, "Roll the dice").key("R").unless(why_not)]
///     }
///
///     fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
///         if let Event::Message(Roll) = event {
///             self.rolls_left -= 1;
///         }
///     }
/// #   fn view(&self, _: &mut View<()>) {}
/// }
///
/// let mut host = Host::new(Launch::new("Dice"), Dice { rolls_left: 1 }, Manual::default())?;
/// host.input(Input::key('r'));
/// host.input(Input::key('r'));
/// assert_eq!(host.take_speech(), ["You have no rolls left"]);
/// # Ok::<(), LaunchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Action<M> {
    pub(crate) info: ActionInfo,
    pub(crate) message: M,
    /// What the author got wrong in declaring it.
    pub(crate) mistakes: Vec<String>,
}

impl<M> Action<M> {
    /// An action that sends the game `message`. Its id is its label in lower case with hyphens, such as `end-turn`.
    pub fn new(message: M, label: impl Into<String>) -> Self {
        Self { info: ActionInfo::new(label), message, mistakes: Vec::new() }
    }

    /// Sets its id, which a label that changes or is translated needs. Use `undo`, `redo` and `new` for those.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.info.id = id.into();
        self
    }

    /// Adds a key, such as `E` or `Ctrl+Z`. If it is the toolkit's, that command is given another.
    ///
    /// Text that names no key is [a mistake](crate::Host::mistakes).
    pub fn key(mut self, key: impl ToString) -> Self {
        match key.to_string().parse() {
            Ok(chord) => self.info.keys.push(chord),
            Err(error) => self.mistakes.push(format!("the action {:?}: {error}", self.info.label)),
        }
        self
    }

    /// Sets the icon of its button and its line in the menu.
    pub fn icon(mut self, icon: Icon) -> Self {
        self.info.icon = Some(icon.0);
        self
    }

    /// Makes it unavailable if there is a reason, which the player is then told.
    pub fn unless(mut self, reason: Option<impl Into<String>>) -> Self {
        self.info.unavailable = self.info.unavailable.or(reason.map(Into::into));
        self
    }

    /// Has a held key do it again and again.
    pub fn repeating(mut self) -> Self {
        self.info.repeats = true;
        self
    }

    /// Lets it be done while the game has a dialog open. One whose button is in the dialog always can be.
    pub fn in_dialogs(mut self) -> Self {
        self.info.works_in_dialogs = true;
        self
    }

    /// Says that it only tells the player something. The menu then lists it with the reading commands.
    pub fn question(mut self) -> Self {
        self.info.is_question = true;
        self
    }

    /// Its id, label, keys and the rest.
    pub fn info(&self) -> &ActionInfo {
        &self.info
    }

    /// What it sends.
    pub fn message(&self) -> &M {
        &self.message
    }

    /// The same action with another kind of message.
    pub fn map<N>(self, map: impl FnOnce(M) -> N) -> Action<N> {
        Action { info: self.info, message: map(self.message), mistakes: self.mistakes }
    }
}

/// An [`Action`] that has one key and is always available.
#[derive(Clone, Debug)]
pub struct KeyCommand<M>(Action<M>);

impl<M> KeyCommand<M> {
    /// Pressing `chord` sends `message`. The menu and help call it `label`.
    pub fn new(chord: impl Into<Chord>, label: impl Into<String>, message: M) -> Self {
        let mut action = Action::new(message, label);
        action.info.keys.push(chord.into());
        Self(action)
    }
}

/// A game's actions, however they were declared.
pub(crate) fn actions_of<G: Game>(game: &G) -> Vec<Action<G::Message>> {
    let mut actions = game.actions();
    actions.extend(game.commands().into_iter().map(|command| command.0));
    actions
}

/// Changes each id that the toolkit or an earlier action has, so that every action can be told apart.
pub(crate) fn make_distinct<M>(actions: &mut [Action<M>], built_in: &[ActionInfo]) {
    for at in 0..actions.len() {
        let (earlier, rest) = actions.split_at_mut(at);
        let id = &mut rest[0].info.id;
        if Command::with_id(id).is_some() || built_in.iter().any(|action| action.id == *id) {
            *id = format!("game-{id}");
        }
        let stem = id.clone();
        let mut count = 1;
        while earlier.iter().any(|action| action.info.id == *id) {
            count += 1;
            *id = format!("{stem}-{count}");
        }
    }
}
