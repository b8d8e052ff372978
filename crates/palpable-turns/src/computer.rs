//! The moves that nobody at the screen chooses.

use std::task::Poll;
use std::time::Duration;

use palpable_rules::{Bot, Choice, Level, Match, Player, Seat, TurnBased};
use palpable_runtime::{Context, Game, Timer};

/// The pause before a move that the rules make by themselves.
const AUTOMATIC_PACE: Duration = Duration::from_millis(150);

/// Thinks between frames, and keeps to a pace at which each move can be seen and heard.
pub(crate) struct Computer<M> {
    /// The least time from one move to a bot's.
    pub(crate) pace: Duration,
    /// Whether the player wants no pauses until it is a person's turn.
    pub(crate) is_hurried: bool,
    task: Option<Task<M>>,
}

struct Task<M> {
    seat: Seat,
    bot: Box<dyn Bot<M>>,
    is_automatic: bool,
    ready_at: Duration,
    timer: Timer,
}

/// A move that is ready to be made.
pub(crate) struct Decision<M> {
    pub(crate) seat: Seat,
    /// There is none if the rules have offered none.
    pub(crate) choice: Option<Choice<M>>,
    pub(crate) is_automatic: bool,
}

impl<M: 'static> Computer<M> {
    pub(crate) fn new() -> Self {
        Self { pace: Duration::from_millis(500), is_hurried: false, task: None }
    }

    /// Starts on the next move that is not a person's, if there is one. `wake` is sent when it is time to think.
    pub(crate) fn start<T: TurnBased<Move = M>, G: Game>(
        &mut self,
        game: &Match<T>,
        wake: G::Message,
        context: &mut Context<G>,
    ) {
        self.stop(context);
        for &seat in game.state().turn().seats() {
            if let Some(chosen) = game.state().automatic(seat) {
                let ready_at = context.now() + AUTOMATIC_PACE;
                let bot = Box::new(Some(Choice::from(chosen)));
                self.task =
                    Some(Task { seat, bot, is_automatic: true, ready_at, timer: context.at_next_tick(wake) });
                return;
            }
            if let Some(Player::Bot(level)) = game.setup().seats.get(seat.0).map(|occupant| occupant.player) {
                let ready_at = context.now() + self.pace;
                let bot = game.bot(seat, level);
                self.task = Some(Task {
                    seat,
                    bot,
                    is_automatic: false,
                    ready_at,
                    timer: context.at_next_tick(wake),
                });
                return;
            }
        }
        self.is_hurried = false;
    }

    /// Holds back the move in hand until a time.
    pub(crate) fn wait_until(&mut self, time: Duration) {
        if let Some(task) = &mut self.task {
            task.ready_at = task.ready_at.max(time);
        }
    }

    /// Makes each move as soon as it has been chosen, until it is a person's turn.
    pub(crate) fn hurry<G: Game>(&mut self, wake: G::Message, context: &mut Context<G>) {
        if let Some(task) = &mut self.task {
            self.is_hurried = true;
            context.cancel(task.timer);
            task.timer = context.at_next_tick(wake);
        }
    }

    /// Starts on a move for a person whose time is up.
    pub(crate) fn stand_in<T: TurnBased<Move = M>, G: Game>(
        &mut self,
        game: &Match<T>,
        seat: Seat,
        wake: G::Message,
        context: &mut Context<G>,
    ) {
        self.stop(context);
        let bot = game.bot(seat, Level::Easy);
        let timer = context.at_next_tick(wake);
        self.task = Some(Task { seat, bot, is_automatic: true, ready_at: context.now(), timer });
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Whether it is about to move for this seat.
    pub(crate) fn is_moving_for(&self, seat: Seat) -> bool {
        self.task.as_ref().is_some_and(|task| task.seat == seat)
    }

    pub(crate) fn stop<G: Game>(&mut self, context: &mut Context<G>) {
        if let Some(task) = self.task.take() {
            context.cancel(task.timer);
        }
    }

    /// Thinks for a moment, and gives the move if it is time for it.
    pub(crate) fn think<G: Game>(
        &mut self,
        wake: G::Message,
        context: &mut Context<G>,
    ) -> Option<Decision<M>> {
        let mut task = self.task.take()?;
        match task.bot.think() {
            Poll::Pending => task.timer = context.at_next_tick(wake),
            Poll::Ready(choice) if context.now() < task.ready_at && !self.is_hurried => {
                task.bot = Box::new(choice);
                task.timer = context.after(task.ready_at - context.now(), wake);
            }
            Poll::Ready(choice) => {
                return Some(Decision { seat: task.seat, choice, is_automatic: task.is_automatic });
            }
        }
        self.task = Some(task);
        None
    }
}
