//! Klondike. `--deal NUMBER` picks the deal; otherwise the last game is resumed.

mod cards;
mod deal;
mod felt;
mod klondike;

use std::time::Duration;

use palpable::{Action, Context, Event, Game, Icon, Launch, Placing, Rules, Start, View};

use self::deal::{Deal, SAVE};
pub use self::klondike::{Card, Pile, Play, Table};

const TIPS: &str = "A long press or the right button sends a card home.";

/// What a player can point at. A card that is face down is only a part of its pile, and has no key that shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for what it shows")]
pub enum Key {
    Card(Card),
    /// An empty pile, or a column's cards that are face down.
    Pile(Pile),
    Stock,
}

/// What the game's actions and its timer send it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for what it asks")]
pub enum Message {
    Draw,
    /// Sends the focused card to its foundation.
    Home,
    Hint,
    Undo,
    New,
    /// Plays one more card of a game that can no longer be lost.
    Finish,
}

/// The whole state.
#[derive(Debug, Default)]
pub struct Solitaire {
    /// Where the cards lie.
    pub table: Table,
    deal: Option<Deal>,
    /// The deal that New put aside, for Undo to bring back.
    abandoned: Option<Deal>,
    placing: Placing<Key>,
    advice: String,
}

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch::new("Solitaire").size(1150.0, 800.0);
    Launch { layout: 1, ..launch.option("deal", "NUMBER", "play this deal") }
}

impl Table {
    /// What stands for a pile: its top card, or its place if it is empty.
    pub fn key_of(&self, pile: Pile) -> Key {
        self.top(pile).map_or(Key::Pile(pile), Key::Card)
    }
}

impl Rules<Key> for Table {
    fn targets(&self, from: &Key) -> Result<Vec<Key>, String> {
        let &Key::Card(card) = from else { return Err("There is no card here".into()) };
        Ok(self.destinations(card).into_iter().map(|pile| self.key_of(pile)).collect())
    }

    fn why_not(&self, _: &Key, to: &Key) -> Option<String> {
        Some(match to {
            Key::Pile(Pile::Column(_)) => "Only a king can fill an empty column".into(),
            _ => "Columns go down in alternate colours, and foundations go up in one suit".into(),
        })
    }
}

impl Solitaire {
    /// A game that starts on this deal, or goes on with it if it is the one that is saved.
    pub fn with_deal(number: u32) -> Self {
        Self { deal: Some(Deal::new(number)), ..Self::default() }
    }

    fn play(&mut self, play: Play, context: &mut Context<Self>) {
        let (Some(news), Some(deal)) = (self.table.play(play), &mut self.deal) else {
            return context.refuse(if play == Play::Draw {
                "There are no cards left to draw"
            } else {
                "It cannot go to its foundation yet"
            });
        };
        deal.plays.push(play);
        self.abandoned = None;
        if let Play::Move(card, _) = play {
            context.focus(Key::Card(card));
        }
        context.announce(if self.table.is_won() { format!("{news} You win!") } else { news });
        self.follow_deal(context);
        if self.is_decided() && !self.table.is_won() {
            context.announce("The rest is easy.");
            context.after(Duration::from_millis(400), Message::Finish);
        }
    }

    fn is_decided(&self) -> bool {
        self.table.stock.len() + self.table.waste.len() == 0
            && self.table.columns.iter().all(|(down, _)| down.is_empty())
    }

    /// Lays the table out from the deal.
    fn lay_out(&mut self) {
        self.table = self.deal.as_ref().and_then(Deal::table).unwrap_or_default();
        self.placing.release();
        self.advice.clear();
    }

    fn follow_deal(&mut self, context: &mut Context<Self>) {
        self.lay_out();
        if let Some(deal) = &self.deal {
            SAVE.save(deal, context);
        }
    }

    fn act(&mut self, message: Message, context: &mut Context<Self>) {
        match (message, &mut self.deal, context.focused().copied()) {
            (Message::Draw, ..) => self.play(Play::Draw, context),
            (Message::Home, _, Some(Key::Card(card))) => {
                self.play(Play::Move(card, Pile::Foundation(card.suit())), context)
            }
            (Message::Home, ..) => context.refuse("Go to a card first"),
            (Message::Hint, ..) => {
                self.advice = match self.table.hint() {
                    Some(Play::Move(card, pile)) => format!("Try the {card} to {pile}."),
                    Some(Play::Draw) => "Try drawing a card.".into(),
                    None => "No move helps.".into(),
                };
                context.announce(&self.advice);
            }
            (Message::Undo, Some(deal), _) => {
                deal.plays.pop();
                self.deal = self.abandoned.take().or(self.deal.take());
                context.announce("Taken back.");
                self.follow_deal(context);
            }
            (Message::Undo, None, _) => {}
            (Message::New, deal, _) => {
                let number = fastrand::Rng::with_seed(
                    context.seed() ^ deal.as_ref().map_or(0, |deal| u64::from(deal.number)),
                )
                .u32(1..1_000_000);
                self.abandoned = deal
                    .replace(Deal::new(number))
                    .filter(|old| !old.plays.is_empty())
                    .or(self.abandoned.take());
                context.announce(format!("Deal {number}."));
                self.follow_deal(context);
            }
            (Message::Finish, ..) => self.finish(context),
        }
    }

    fn finish(&mut self, context: &mut Context<Self>) {
        let (Some(play), Some(deal)) = (self.table.hint().filter(|_| self.is_decided()), &mut self.deal)
        else {
            return;
        };
        deal.plays.push(play);
        self.follow_deal(context);
        if self.table.is_won() {
            context.announce("You win!")
        } else {
            _ = context.after(Duration::from_millis(120), Message::Finish)
        }
    }
}

impl Game for Solitaire {
    type Key = Key;
    type Message = Message;

    fn launch(&mut self, arguments: &[String], _: &mut Launch) -> Start {
        match arguments {
            [] => {}
            [flag, number]
                if flag == "--deal"
                    && let Ok(number) = number.parse() =>
            {
                *self = Self::with_deal(number)
            }
            _ => return Start::Refuse("the only argument of its own is --deal NUMBER; try --help".into()),
        }
        Start::Play
    }

    fn ready(&mut self, context: &mut Context<Self>) {
        let saved = SAVE.load(context);
        let unfinished = saved.filter(|deal| deal.table().is_some_and(|table| !table.is_won()));
        let chosen = self.deal.as_ref().map(|deal| deal.number);
        if chosen.is_some() && chosen != unfinished.as_ref().map(|deal| deal.number) {
            self.abandoned = unfinished.filter(|deal| !deal.plays.is_empty());
            if self.abandoned.is_some() {
                SAVE.put_aside(context);
            }
        } else if let Some(deal) = unfinished {
            context.announce(format!("Deal {} is as you left it.", deal.number));
            self.deal = Some(deal);
        } else {
            self.deal = Some(Deal::new(fastrand::Rng::with_seed(context.seed()).u32(1..1_000_000)));
        }
        self.lay_out();
    }

    fn save_changed(&mut self, _: &str, context: &mut Context<Self>) {
        let Some(saved) = SAVE.load(context) else { return };
        // Another deal was being played here, so Undo can bring it back.
        let number = saved.number;
        self.abandoned = self.deal.replace(saved).filter(|old| old.number != number && !old.plays.is_empty());
        self.lay_out();
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Activate { key: Key::Stock, .. } => self.act(Message::Draw, context),
            Event::Message(message) => self.act(message, context),
            Event::Secondary { key: Key::Card(_), .. } => self.act(Message::Home, context),
            _ => {
                let Some((Key::Card(card), to)) = self.placing.apply(&event, &self.table, context) else {
                    return;
                };
                let pile =
                    self.table.destinations(card).into_iter().find(|&pile| self.table.key_of(pile) == to);
                if let Some(pile) = pile {
                    self.play(Play::Move(card, pile), context);
                }
            }
        }
    }

    fn view(&self, view: &mut View<Key>) {
        let Some(deal) = &self.deal else { return };
        felt::show(view, &self.table, deal.plays.last().copied());
        view.placing(&self.placing);
        let home: usize = self.table.foundations.iter().map(Vec::len).sum();
        let status = if home == 52 { "You win!".into() } else { format!("{home} of 52 cards are home") };
        view.board_with_panel(felt::AREA, &status, |ui| {
            ui.column([
                ui.row(["undo", "hint", "new"].map(|id| ui.action(id).grow())),
                ui.text(
                    format!("Deal {}, move {}. {}", deal.number, deal.plays.len() + 1, self.advice)
                        .trim_end(),
                ),
                ui.note(TIPS),
            ])
        });
    }

    fn actions(&self) -> Vec<Action<Message>> {
        let has_past =
            self.abandoned.is_some() || self.deal.as_ref().is_some_and(|deal| !deal.plays.is_empty());
        let undo = Action::new(Message::Undo, "Undo").key("U").icon(Icon::UNDO);
        vec![
            undo.unless((!has_past).then_some("There is nothing to take back")),
            Action::new(Message::Hint, "Hint").key("H").icon(Icon::HINT),
            Action::new(Message::Draw, "Draw from the stock").id("draw").key("S"),
            Action::new(Message::Home, "Send this card to its foundation").id("home").key("A"),
            Action::new(Message::New, "New deal").id("new").icon(Icon::RESTART),
        ]
    }
}
