//! How a run opens: what its arguments have asked for.

use std::collections::BTreeMap;

use palpable_rules::{Chance, Match, Player, Setup, TurnBased};
use palpable_runtime::GameOption;
use palpable_words::{Phrases, fold};
use serde::{Deserialize, Serialize};

/// What a run has been asked to start with. [`Picture::launch`](crate::Picture::launch) can change it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening<T> {
    /// The rules before any match has started, with whatever they are played on.
    pub rules: T,
    /// Who plays, if that has been asked for. A saved game with others is put aside.
    pub players: Option<Vec<Player>>,
    /// The game's options, where they have been given. A saved game with others is put aside.
    pub options: BTreeMap<String, u32>,
    pub(crate) save_name: String,
    pub(crate) usual_players: Vec<Player>,
}

impl<T: TurnBased> Opening<T> {
    pub(crate) fn new(rules: T) -> Self {
        let usual_players = vec![Player::Human; *T::SEATS.start()];
        Self { rules, players: None, options: BTreeMap::new(), save_name: "game".into(), usual_players }
    }

    /// Keeps a separate save for each different `board`, so that a game on one is not lost by opening another.
    ///
    /// # Panics
    ///
    /// If the board has no form in JSON.
    pub fn save_apart_for(&mut self, board: &impl Serialize) {
        let bytes = serde_json::to_vec(board).expect("a board can be written as JSON");
        // The standard library's hashes may change from one version to the next.
        let hash = bytes.into_iter().fold(0, |hash, byte| Chance::new(hash ^ u64::from(byte)).seed());
        self.save_name = format!("game-{hash:016x}");
    }

    /// The options that every turn-based game takes, and one for each of the game's variants.
    pub(crate) fn declared(phrases: &Phrases) -> Vec<GameOption> {
        let option =
            |name: &str, value: &str, help| GameOption { name: name.into(), value: Some(value.into()), help };
        let kinds = Player::ALL.map(Player::id).join(", ");
        let mut options =
            vec![option("seats", "LIST", format!("who plays each seat, such as human,bot; one of {kinds}"))];
        for variant in T::variants() {
            let names: Vec<String> = variant.names.iter().map(|name| fold(&phrases.format(name))).collect();
            let value = if names.is_empty() { "NUMBER".into() } else { names.join("|") };
            options.push(option(variant.id, &value, phrases.format(&variant.label).to_lowercase()));
        }
        options
    }

    /// Takes the arguments that it has [declared](Self::declared), and gives the rest.
    pub(crate) fn take(&mut self, arguments: &[String], phrases: &Phrases) -> Result<Vec<String>, String> {
        let variants = T::variants();
        let mut rest = Vec::new();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let name = argument.strip_prefix("--");
            let mut value = || arguments.next().ok_or_else(|| format!("{argument} needs a value"));
            if name == Some("seats") {
                let players: Result<_, String> = value()?.split(',').map(str::parse).collect();
                self.players = Some(players.map_err(|problem| format!("--seats: {problem}"))?);
            } else if let Some(variant) = variants.iter().find(|variant| name == Some(variant.id)) {
                let value = value()?;
                let mut names = variant.names.iter().zip(0..);
                let number = match names.find(|(name, _)| fold(&phrases.format(name)) == fold(value)) {
                    Some((_, number)) => Some(number),
                    None => value.parse().ok().filter(|_| variant.names.is_empty()),
                };
                let number = number.ok_or_else(|| format!("{argument} cannot be {value:?}; try --help"))?;
                self.options.insert(variant.id.into(), number);
            } else {
                rest.push(argument.clone());
            }
        }
        Ok(rest)
    }

    /// The setup of a first game.
    pub(crate) fn setup(&self, seed: u64) -> Setup {
        let players = self.players.as_ref().unwrap_or(&self.usual_players);
        Setup { options: self.options.clone(), ..Setup::new(seed, players.iter().copied()) }
    }

    /// What has been asked for, for a save to remember.
    pub(crate) fn request(&self) -> Request {
        Request { players: self.players.clone(), options: self.options.clone() }
    }

    /// Whether to go on with a saved game, which was last played in a run that had asked for `earlier`.
    ///
    /// A reload asks for the same again, though the player may have chosen otherwise since.
    pub(crate) fn goes_on_with(&self, saved: &Match<T>, earlier: &Request) -> bool {
        let setup = saved.setup();
        let is_given = |id: &str| self.options.get(id).is_none_or(|&value| setup.option(id) == Some(value));
        let variants = T::variants();
        let once = variants
            .iter()
            .filter(|variant| variant.default.is_none() && self.options.contains_key(variant.id));
        for variant in once {
            if !is_given(variant.id) || saved.state().turn().outcome().is_some() {
                return false;
            }
        }
        let seated = setup.seats.iter().map(|occupant| &occupant.player);
        let has_players = self.players.as_ref().is_none_or(|players| players.iter().eq(seated));
        *earlier == self.request() || (has_players && self.options.keys().all(|id| is_given(id)))
    }
}

/// The players and options that a run's arguments have asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Request {
    players: Option<Vec<Player>>,
    options: BTreeMap<String, u32>,
}

impl Request {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
