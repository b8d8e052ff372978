//! The match in hand and the last few before it, each in a slot of its own.

use palpable_rules::{Match, MatchError, Record, TurnBased};
use palpable_runtime::{Context, Game, Migration, Slot};
use serde::{Deserialize, Serialize};

use crate::Opening;
use crate::opening::Request;

/// The version of what the toolkit puts in a save. The slot's own version is the game's.
const FORMAT: u32 = 1;
const EARLIER_GAMES: usize = 5;

#[derive(Debug, Default)]
pub(crate) struct Saves {
    pub(crate) migrations: &'static [Migration],
    lineage: Lineage,
}

/// How a match stands to the earlier ones. They are numbered in the order that they were put aside.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Lineage {
    /// Its own number, if it has ever been put aside.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    number: Option<u64>,
    /// That of the match whose place it took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    replaced: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Saved<M> {
    format: u32,
    /// What the run that saved it had asked for.
    #[serde(default, skip_serializing_if = "Request::is_empty")]
    request: Request,
    #[serde(flatten)]
    lineage: Lineage,
    #[serde(flatten)]
    record: Record<M>,
}

/// A match that has been put aside.
pub(crate) struct Earlier<T: TurnBased> {
    pub(crate) game: Match<T>,
    lineage: Lineage,
    slot: usize,
}

impl Saves {
    /// The saved match, if there is one that the rules allow. If they do not, it is kept and the player is told.
    pub(crate) fn load<T: TurnBased, G: Game>(
        &mut self,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Option<(Match<T>, Request)> {
        let (game, lineage, request) = self.read(opening.save_name.clone(), opening, context)?;
        self.lineage = lineage;
        Some((game, request))
    }

    pub(crate) fn save<T: TurnBased, G: Game>(
        &self,
        game: &Match<T>,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) {
        let saved = Saved {
            format: FORMAT,
            request: opening.request(),
            lineage: self.lineage,
            record: game.record(),
        };
        self.slot(opening.save_name.clone()).save(&saved, context);
    }

    /// The earlier matches, the latest first.
    pub(crate) fn earlier<T: TurnBased, G: Game>(
        &self,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Vec<Earlier<T>> {
        let mut earlier = self.all_earlier(opening, context);
        earlier.retain(|one| one.lineage.number != self.lineage.number);
        earlier
    }

    /// Whether the match in hand took the place of one that was worth keeping.
    pub(crate) fn has_replaced(&self) -> bool {
        self.lineage.replaced.is_some()
    }

    pub(crate) fn replaced<T: TurnBased, G: Game>(
        &self,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Option<Earlier<T>> {
        self.earlier(opening, context).into_iter().find(|one| one.lineage.number == self.lineage.replaced)
    }

    /// Keeps a match that a new one is about to replace, and says whether it was worth keeping.
    pub(crate) fn put_aside<T: TurnBased, G: Game>(
        &mut self,
        game: &Match<T>,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> bool {
        let kept = self.keep(game, None, opening, context);
        self.lineage = Lineage { number: None, replaced: kept.or(self.lineage.replaced) };
        kept.is_some()
    }

    /// Keeps a match that an earlier one is about to replace, and gives that.
    pub(crate) fn swap<T: TurnBased, G: Game>(
        &mut self,
        game: &Match<T>,
        earlier: Earlier<T>,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Match<T> {
        self.keep(game, Some(earlier.slot), opening, context);
        self.lineage = earlier.lineage;
        earlier.game
    }

    /// Gives the number that it is kept under. One in which nobody has chosen a move is not kept.
    fn keep<T: TurnBased, G: Game>(
        &self,
        game: &Match<T>,
        spared: Option<usize>,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Option<u64> {
        if game.last_choice().is_none() && !game.can_redo() {
            return None;
        }
        let earlier = self.all_earlier(opening, context);
        let own = earlier.iter().find(|one| one.lineage.number == self.lineage.number).map(|one| one.slot);
        let free = (1..=EARLIER_GAMES).find(|&slot| earlier.iter().all(|one| one.slot != slot));
        let oldest = earlier.iter().map(|one| one.slot).rfind(|&slot| Some(slot) != spared);
        let number =
            earlier.first().and_then(|latest| latest.lineage.number).unwrap_or_default().saturating_add(1);
        let saved = Saved {
            format: FORMAT,
            request: opening.request(),
            lineage: Lineage { number: Some(number), ..self.lineage },
            record: game.record(),
        };
        if self.slot(earlier_name(opening, own.or(free).or(oldest)?)).save(&saved, context) {
            return Some(number);
        }
        // Then the new match must not be written over it.
        self.slot::<T::Move>(opening.save_name.clone()).put_aside(context);
        None
    }

    fn all_earlier<T: TurnBased, G: Game>(
        &self,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Vec<Earlier<T>> {
        let mut earlier = Vec::new();
        for slot in 1..=EARLIER_GAMES {
            if let Some((game, mut lineage, _)) = self.read(earlier_name(opening, slot), opening, context) {
                lineage.number.get_or_insert_default();
                earlier.push(Earlier { game, lineage, slot });
            }
        }
        earlier.sort_by_key(|one| std::cmp::Reverse(one.lineage.number));
        earlier
    }

    fn read<T: TurnBased, G: Game>(
        &self,
        name: String,
        opening: &Opening<T>,
        context: &mut Context<G>,
    ) -> Option<(Match<T>, Lineage, Request)> {
        let phrases = context.phrases().clone();
        self.slot(name).load_as(context, |saved: Saved<T::Move>| {
            if saved.format > FORMAT {
                return Err(phrases.text("storage.newer"));
            }
            match Match::resume(opening.rules.clone(), saved.record) {
                Ok(game) => Ok((game, saved.lineage, saved.request)),
                Err(MatchError::Illegal(number)) => Err(phrases.fill("match.refused", [("number", number)])),
                Err(_) => Err(phrases.text("match.unfit")),
            }
        })
    }

    fn slot<M: Serialize + serde::de::DeserializeOwned>(&self, name: String) -> Slot<Saved<M>> {
        Slot::named(name).migrations(self.migrations)
    }
}

fn earlier_name<T>(opening: &Opening<T>, slot: usize) -> String {
    format!("{}-earlier-{slot}", opening.save_name)
}
