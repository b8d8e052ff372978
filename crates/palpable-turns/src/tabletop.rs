//! A match as a game that can be played.

mod actions;
mod events;
mod flow;
mod inspecting;
mod look;
mod telling;

use std::fmt;
use std::time::Duration;

use palpable_rules::{Knowledge, Match, Meaning, Notation, Player, Seat, TurnBased};
use palpable_runtime::{
    Action, Context, Event, Game, GameOption, Inspector, Launch, Migration, Start, TypedMoves, View,
};
use palpable_words::{Audience, Phrases, Words};

use crate::choosing::{Choosing, Mover};
use crate::clock::Clock;
use crate::computer::Computer;
use crate::hints::Hints;
use crate::narrator::Narrator;
use crate::picture::{KeyOf, MoveOf};
use crate::playback::Playback;
use crate::saves::{Earlier, Saves};
use crate::seating::Seating;
use crate::setup_form::SetupForm;
use crate::standard::Standard;
use crate::{CloseUp, Opening, Picture, TableKey, Viewpoint};

/// Rules and a picture, as a whole [`Game`].
///
/// Every board game needs undo, a save, an opponent, a status line and some way to enter a move, and each way of
/// playing needs those to work for it. A tabletop has them all. It leads the player through the choices that the
/// rules offer, tells the news, saves after every move, and keeps each seat's secrets.
///
/// ```
/// # use palpable_rules::*;
/// # use palpable_runtime::*;
/// # use palpable_scene::*;
/// # use palpable_turns::*;
/// /// Whoever takes the coin wins.
/// #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Coin {
///     taker: Option<Seat>,
/// }
///
/// impl TurnBased for Coin {
///     type Key = ();
///     type Move = ();
///     type Seen = Self;
///
///     fn turn(&self) -> Turn {
///         self.taker.map_or(Seat(0).into(), |taker| Outcome::won_by(taker).into())
///     }
///
///     fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
///         offer.object(()).play(());
///     }
///
///     fn play(&mut self, seat: Seat, _: &(), _: &mut Effects<()>) {
///         self.taker = Some(seat);
///     }
///
///     fn name(&self, _: &()) -> Words {
///         "Coin".into()
///     }
/// }
///
/// struct Cloth;
///
/// impl Picture for Cloth {
///     type Rules = Coin;
///
///     fn area(&self) -> Rect {
///         Rect::new(-50.0, -50.0, 50.0, 50.0)
///     }
///
///     fn view(&self, _: &Viewpoint<Coin>, view: &mut View<()>) {
///         view.add(Object::new((), "Coin", Shape::circle(40.0)).fill(Color::BLACK));
///     }
///
///     fn goal(&self) -> Words {
///         "Take the coin.".into()
///     }
/// }
///
/// // In a program: palpable::run(Launch::new("Coin"), game)
/// let game = Tabletop::new(Coin::default(), Cloth).players([Player::Human, Player::BOT]);
/// assert_eq!(game.read("coin")[0].text, "Coin");
/// ```
pub struct Tabletop<P: Picture> {
    picture: P,
    opening: Opening<P::Rules>,
    preferences: Preferences,
    current: Match<P::Rules>,
    seating: Seating<KeyOf<P>>,
    choosing: Choosing<P::Rules>,
    computer: Computer<MoveOf<P>>,
    playback: Playback<KeyOf<P>>,
    hints: Hints,
    clock: Clock,
    saves: Saves,
    shown: Shown<P::Rules>,
    dialog: Option<Dialog<P::Rules>>,
    /// What is in the field for typed moves, once that shows.
    typed: Option<String>,
}

/// How the author wants it to behave.
#[derive(Default)]
struct Preferences {
    marks_first_choices: bool,
    focus_follows_news: bool,
    seconds: Option<u32>,
}

/// What has been worked out for the person at the screen.
struct Shown<T: TurnBased> {
    phrases: Phrases,
    audience: Audience,
    seen: T::Seen,
    /// An earlier position that they are looking back at, and how many moves lead to it.
    review: Option<(usize, T::Seen)>,
    why_not_undo: Option<Words>,
    /// The last that they were told to do.
    prompt: Option<Words>,
    /// Whether any move of this game has started with an option, and so with a button.
    has_had_options: bool,
}

enum Dialog<T: TurnBased> {
    /// Moves to choose among, under the phrase with this id.
    Moves(&'static str, Vec<Meaning<T::Key, T::Move>>),
    Setup(SetupForm),
    Earlier(Vec<Earlier<T>>),
    Rules,
    CloseUp(Box<CloseUp>),
}

/// What a tabletop's actions and timers send it.
#[derive(Debug)]
pub struct TableMessage<M>(Message<M>);

#[derive(Debug)]
enum Message<M> {
    Standard(Standard),
    /// The picture's own action with this id.
    Own(String),
    Move(M),
    Option(Words),
    Think,
    Second,
    NextSound,
}

impl<P: Picture> Tabletop<P> {
    /// A game of these rules, for as few people as can play it.
    ///
    /// # Panics
    ///
    /// If the rules refuse to [start](TurnBased::start) with their own default options.
    pub fn new(rules: P::Rules, picture: P) -> Self {
        let opening = Opening::new(rules);
        let game = Match::new(opening.rules.clone(), opening.setup(0)).expect("the rules can start");
        let seating = Seating::new(&game);
        let shown = Shown {
            phrases: Phrases::default(),
            audience: Audience::default(),
            seen: Knowledge::of(game.state(), seating.seat),
            review: None,
            why_not_undo: None,
            prompt: None,
            has_had_options: false,
        };
        Self {
            picture,
            opening,
            preferences: Preferences::default(),
            current: game,
            seating,
            choosing: Choosing::idle(),
            computer: Computer::new(),
            playback: Playback::new(),
            hints: Hints::default(),
            clock: Clock::default(),
            saves: Saves::default(),
            shown,
            dialog: None,
            typed: None,
        }
    }

    /// Sets who plays each seat, until the player chooses otherwise.
    #[must_use]
    pub fn players(mut self, players: impl IntoIterator<Item = Player>) -> Self {
        self.opening.usual_players = players.into_iter().collect();
        self
    }

    /// Asks for a value of one of the game's options, as the command line would.
    #[must_use]
    pub fn option(mut self, id: &str, value: u32) -> Self {
        self.opening.options.insert(id.into(), value);
        self
    }

    /// Sets the least time between any move and a bot's. It is half a second, which suits short news.
    #[must_use]
    pub fn pace(mut self, pace: Duration) -> Self {
        self.computer.pace = pace;
        self
    }

    /// Gives a person this long for each move, until they choose otherwise. Then the computer moves for them.
    #[must_use]
    pub fn seconds_for_a_move(mut self, seconds: u32) -> Self {
        self.preferences.seconds = Some(seconds);
        self
    }

    /// Shows the field for typed moves from the start, and not only once it has been asked for.
    #[must_use]
    pub fn with_field(mut self) -> Self {
        self.typed = Some(String::new());
        self
    }

    /// Marks the objects that a move can start with, as the later ones always are.
    #[must_use]
    pub fn marking_first_choices(mut self) -> Self {
        self.preferences.marks_first_choices = true;
        self
    }

    /// Takes focus to the object that the news of a player's own move is about.
    #[must_use]
    pub fn focus_following_news(mut self) -> Self {
        self.preferences.focus_follows_news = true;
        self
    }

    /// Gives the steps that bring older saves up to date, as for a [`Slot`](palpable_runtime::Slot).
    #[must_use]
    pub fn migrations(mut self, migrations: &'static [Migration]) -> Self {
        self.saves.migrations = migrations;
        self
    }

    /// The match in hand.
    pub fn current_match(&self) -> &Match<P::Rules> {
        &self.current
    }

    /// Its state, secrets included.
    pub fn state(&self) -> &P::Rules {
        self.current.state()
    }

    /// The picture.
    pub fn picture(&self) -> &P {
        &self.picture
    }

    /// The seat in view, if it can make a move now.
    pub fn mover(&self) -> Option<Seat> {
        let seat = self.seating.seat?;
        (self.current.state().turn().seats().contains(&seat) && !self.computer.is_moving_for(seat))
            .then_some(seat)
    }

    /// Whether the computer is about to make a move.
    pub fn is_thinking(&self) -> bool {
        self.computer.is_busy()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.current.state().turn().outcome().is_some()
    }

    /// All that typed text could mean now.
    pub fn read(&self, text: &str) -> Vec<Meaning<KeyOf<P>, MoveOf<P>>> {
        self.notation().map(|notation| notation.read(text)).unwrap_or_default()
    }

    /// The typed form of a move, if it is legal now.
    pub fn write(&self, chosen: MoveOf<P>) -> Option<String> {
        Some(self.notation()?.describe(&chosen.into())?.text)
    }

    /// Words as the player would hear them.
    pub fn say(&self, words: &Words) -> String {
        self.shown.phrases.format_for(words, &self.shown.audience)
    }

    fn notation(&self) -> Option<Notation<'_, P::Rules>> {
        Some(Notation::new(self.current.state(), self.mover()?, &self.shown.phrases, &self.shown.audience))
    }

    fn narrator(&self) -> Narrator<'_, P> {
        Narrator { picture: &self.picture, game: &self.current, at: self.shown.viewpoint(self.seating.seat) }
    }

    /// Lends the move in hand its position, if the seat in view can move.
    fn choose<R>(&mut self, work: impl FnOnce(&mut Choosing<P::Rules>, &Mover<P::Rules>) -> R) -> Option<R> {
        let mover = Mover { seat: self.mover()?, state: self.current.state() };
        Some(work(&mut self.choosing, &mover))
    }
}

impl<T: TurnBased> Shown<T> {
    /// The present position.
    fn viewpoint(&self, seat: Option<Seat>) -> Viewpoint<'_, T> {
        Viewpoint {
            seen: &self.seen,
            seat,
            chosen: &[],
            zoom: 1.0,
            phrases: &self.phrases,
            audience: &self.audience,
        }
    }
}

impl<P: Picture> Game for Tabletop<P> {
    type Key = TableKey<KeyOf<P>>;
    type Message = TableMessage<MoveOf<P>>;

    fn options(&self, launch: &Launch) -> Vec<GameOption> {
        Opening::<P::Rules>::declared(&launch.languages.first().cloned().unwrap_or_default())
    }

    fn launch(&mut self, arguments: &[String], launch: &mut Launch) -> Start {
        let phrases = launch.languages.first().cloned().unwrap_or_default();
        let taken = self.opening.take(arguments, &phrases);
        let launched = taken.and_then(|rest| self.picture.launch(&rest, &mut self.opening));
        let tried = || {
            Match::new(self.opening.rules.clone(), self.opening.setup(0)).map_err(|error| error.to_string())
        };
        match launched.and_then(|()| tried()) {
            Ok(_) => Start::Play,
            Err(reason) => Start::Refuse(reason),
        }
    }

    fn ready(&mut self, context: &mut Context<Self>) {
        self.shown.phrases = context.phrases().clone();
        self.open(context);
        self.give_hint(context);
        self.run_clock(context);
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        self.follow_event(event, context);
        self.give_hint(context);
        self.run_clock(context);
    }

    fn view(&self, view: &mut View<Self::Key>) {
        self.show(view);
    }

    fn actions(&self) -> Vec<Action<Self::Message>> {
        self.list_actions().into_iter().map(|action| action.map(TableMessage)).collect()
    }

    fn save_changed(&mut self, name: &str, context: &mut Context<Self>) {
        if name == self.opening.save_name
            && let Some((game, _)) = self.saves.load(&self.opening, context)
        {
            self.set_match(game, context);
            self.run_clock(context);
        }
    }

    fn settings_changed(&mut self, context: &mut Context<Self>) {
        if self.shown.phrases != *context.phrases() {
            self.shown.phrases = context.phrases().clone();
            self.shown.audience = self.seating.audience(&self.current, &self.shown.phrases);
            context.set_history(self.narrator().history());
            // Its moves are written in the old language.
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Moves(..)));
        }
    }

    fn covered(&mut self, is_covered: bool, context: &mut Context<Self>) {
        self.clock.is_covered = is_covered;
        self.run_clock(context);
        context.keep_view();
    }

    fn typed_moves(&self) -> Option<TypedMoves> {
        let notation = self.notation().filter(|_| self.shown.review.is_none());
        let listed = notation.map(|notation| notation.list()).unwrap_or_default();
        Some(TypedMoves {
            moves: listed.into_iter().map(|meaning| meaning.text).collect(),
            over: self.current.state().turn().outcome().map(|outcome| self.say(&outcome.words())),
        })
    }

    fn inspector(&self) -> Option<&dyn Inspector<Self>> {
        Some(self)
    }

    fn play_typed(&mut self, text: &str, context: &mut Context<Self>) -> Result<(), String> {
        let played = self.play_text(text, context);
        self.give_hint(context);
        self.run_clock(context);
        played
    }
}

impl<P: Picture> fmt::Debug for Tabletop<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabletop").field("game", &self.current).finish_non_exhaustive()
    }
}
