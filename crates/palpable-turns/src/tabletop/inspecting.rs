//! What a tabletop tells a test.

use palpable_rules::{Chance, Choice, Knowledge, Level, Match, Meaning, Next, Seat, Step, TurnBased};
use palpable_runtime::{Context, Gesture, Inspector, Redeal, Route, Standing};

use super::Tabletop;
use crate::choosing::Choosing;
use crate::picture::{KeyOf, MoveOf};
use crate::seating::HandOver;
use crate::standard::Standard;
use crate::{Control, Picture, TableKey};

type Key<P> = TableKey<KeyOf<P>>;
type SeenOf<P> = <<P as Picture>::Rules as TurnBased>::Seen;

impl<P: Picture> Inspector<Self> for Tabletop<P> {
    fn standing(&self) -> Standing {
        Standing {
            moves: self.current.played().len(),
            seats: self.current.setup().seats.len(),
            in_view: self.seating.seat.map(|seat| seat.0),
            is_waiting: self.is_thinking(),
            is_over: self.is_over(),
            has_secrets: SeenOf::<P>::HAS_SECRETS,
        }
    }

    fn formality(&self) -> Option<Gesture<Key<P>>> {
        Some(match self.seating.hand_over? {
            HandOver::Due(_) => Gesture::Action(Standard::HandOver.id().into()),
            HandOver::Waiting(_) => Gesture::Object(TableKey::Control(Control::Ready)),
        })
    }

    fn route(&self, text: &str) -> Result<Route<Key<P>>, String> {
        match &self.read(text)[..] {
            [meaning] => {
                self.route_of(meaning).ok_or_else(|| format!("{text:?} is only the start of a move"))
            }
            meanings => Err(format!("{text:?} is not one move, but {}", meanings.len())),
        }
    }

    fn samples(&self) -> Vec<Route<Key<P>>> {
        let mut routes: Vec<Route<Key<P>>> = Vec::new();
        // The last of a kind is the least likely to be where focus or a stepper starts.
        for meaning in self.notation().map(|notation| notation.list()).unwrap_or_default().iter().rev() {
            let kind = meaning.choice.as_ref().map(|choice| kind(choice, &meaning.steps));
            if routes.iter().all(|route| Some(&route.kind) != kind.as_ref()) {
                routes.extend(self.route_of(meaning));
            }
        }
        routes.reverse();
        routes
    }

    fn advice(&self) -> Option<Route<Key<P>>> {
        let choice = self.current.bot(self.mover()?, Level::Easy).decide()?;
        self.route_of(&self.notation()?.describe(&choice)?)
    }

    fn has_made(&self, route: &Route<Key<P>>) -> bool {
        let mut since = self.current.played().iter().skip(route.moves_before).map(|played| &played.play);
        let made = since.find(|play| play.seat.0 == route.seat);
        made.is_some_and(|play| format!("{:?}", play.choice.chosen) == route.chosen)
    }

    fn offers(&self, key: &Key<P>) -> bool {
        key.game().is_none_or(|key| self.choosing.offers(key))
    }

    fn likeness(&self) -> Box<dyn Fn(&Self) -> bool> {
        let moves = self.current.played().len();
        let known = self.all_that_is_known();
        Box::new(move |other| other.current.played().len() == moves && other.all_that_is_known() == known)
    }

    fn sorts_played(&self) -> Vec<String> {
        let mut sorts = Vec::new();
        for played in self.current.played() {
            let mut ids: Vec<&str> = played.news.iter().map(|news| news.words().id()).collect();
            ids.sort_unstable();
            ids.dedup();
            sorts.push(format!("{}: {}", variant(&played.play.choice), ids.join(", ")));
        }
        sorts
    }

    fn deal_again(&self, moves: usize, seat: usize, is_onlooker: bool, seed: u64) -> Redeal<Self> {
        let seat = Seat(seat);
        let truth = self.current.until(moves);
        let twin = truth.twin(seat, &mut Chance::new(seed));
        let viewer = (!is_onlooker).then_some(seat);
        Redeal {
            has_replayed: twin.has_replayed,
            fits: twin.fits,
            differs: twin.differs,
            is_telling: twin.is_telling,
            truth: Box::new(move |table, context| table.retell(truth, viewer, context)),
            twin: Box::new(move |table, context| table.retell(twin.game, viewer, context)),
        }
    }
}

impl<P: Picture> Tabletop<P> {
    fn route_of(&self, meaning: &Meaning<KeyOf<P>, MoveOf<P>>) -> Option<Route<Key<P>>> {
        let seat = self.mover()?;
        let choice = meaning.choice.as_ref()?;
        let done = || Gesture::Action(Standard::Done.id().into());
        let mut gestures = Vec::new();
        for step in &meaning.steps {
            match step {
                Step::Object(key) => gestures.push(Gesture::Object(key.clone().into())),
                Step::Option(label) => gestures.push(Gesture::Labelled(self.say(label))),
                Step::Number(number) => {
                    gestures.push(Gesture::Value(TableKey::Control(Control::Number), *number));
                    gestures.push(Gesture::Object(TableKey::Control(Control::Confirm)));
                }
                Step::Set(keys) => {
                    gestures.extend(keys.iter().map(|key| Gesture::Object(key.clone().into())));
                    gestures.push(done());
                }
            }
        }
        if meaning.steps.is_empty() || Next::after(self.state(), seat, &meaning.steps).goes_on() {
            gestures.push(done());
        }
        Some(Route {
            kind: kind(choice, &meaning.steps),
            text: meaning.text.clone(),
            gestures,
            has_destination: matches!(meaning.steps[..], [Step::Object(_), Step::Object(_), ..]),
            seat: seat.0,
            moves_before: self.current.played().len(),
            chosen: format!("{:?}", choice.chosen),
        })
    }

    fn all_that_is_known(&self) -> Vec<SeenOf<P>> {
        let seats = 0..self.current.setup().seats.len();
        seats.map(|seat| Knowledge::of(self.state(), Some(Seat(seat)))).collect()
    }

    /// Shows a match to a seat, even a bot's, and has nobody move.
    fn retell(&mut self, game: Match<P::Rules>, seat: Option<Seat>, context: &mut Context<Self>) {
        self.clear_entry();
        context.clear_history();
        self.current = game;
        self.seating.seat = seat;
        self.seating.hand_over = None;
        self.follow_seat(context);
        self.computer.stop(context);
        self.choosing = self.choose(|_, mover| Choosing::new(mover)).unwrap_or_else(Choosing::idle);
        if !self.current.played().is_empty() {
            self.report(1, context);
        }
    }
}

/// The name of a move's variant, if it has one.
fn variant<M: std::fmt::Debug>(choice: &Choice<M>) -> String {
    let written = format!("{:?}", choice.chosen);
    let name: String = written.chars().take_while(|character| character.is_alphanumeric()).collect();
    if name.starts_with(char::is_uppercase) { name } else { "Move".into() }
}

fn kind<K, M: std::fmt::Debug>(choice: &Choice<M>, steps: &[Step<K>]) -> String {
    let sort = |step: &Step<K>| match step {
        Step::Object(_) => "object",
        Step::Option(_) => "option",
        Step::Number(_) => "number",
        Step::Set(_) => "set",
    };
    let sorts: Vec<&str> = steps.iter().map(sort).collect();
    format!("{}: {}", variant(choice), sorts.join(", "))
}
