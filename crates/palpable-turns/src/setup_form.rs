//! The new-game dialog: seats, names, the game's options and the clock.

use palpable_controls::{Block, Ui};
use palpable_rules::{Knowledge, Level, Match, Player, Seat, Setup, TurnBased, Variant};
use palpable_words::Phrases;

use crate::Setting;

/// The times for a move that are on offer, in seconds.
const CLOCKS: [Option<u32>; 7] = [None, Some(10), Some(30), Some(60), Some(120), Some(300), Some(600)];
const LONGEST_NAME: usize = 40;

/// A setup that the player is changing.
pub(crate) struct SetupForm {
    pub(crate) draft: Setup,
}

impl SetupForm {
    /// Whether it differs from a match's setup only in what can change in the middle of one.
    pub(crate) fn fits<T: TurnBased>(&self, game: &Match<T>) -> bool {
        let setup = game.setup();
        // Whoever took another seat would see its secrets.
        let has_secrets = T::Seen::HAS_SECRETS && setup.seats.len() > 1;
        let keeps_players =
            self.draft.seats.iter().zip(&setup.seats).all(|(new, old)| new.player == old.player);
        self.draft.seats.len() == setup.seats.len()
            && self.draft.options == setup.options
            && (keeps_players || !has_secrets)
    }

    pub(crate) fn choose(&mut self, setting: &Setting) {
        match *setting {
            Setting::Player(seat, player) => self.draft.seats[seat.0].player = player,
            Setting::Named(id, value) => _ = self.draft.options.insert(id.into(), value),
            _ => {}
        }
    }

    pub(crate) fn adjust<T: TurnBased>(&mut self, setting: &Setting, by: i32) {
        let stepped = |from: usize, least, most| from.saturating_add_signed(by as isize).clamp(least, most);
        match *setting {
            Setting::Seats => {
                let seats = stepped(self.draft.seats.len(), *T::SEATS.start(), *T::SEATS.end());
                self.draft.seats.resize(seats, Player::BOT.into());
            }
            Setting::Clock => self.draft.seconds = CLOCKS[stepped(self.clock(), 0, CLOCKS.len() - 1)],
            Setting::Number(id) => {
                let variant = T::variants().into_iter().find(|variant| variant.id == id);
                if let (Some(variant), Some(value)) = (variant, self.draft.options.get_mut(id)) {
                    *value =
                        value.saturating_add_signed(by).clamp(*variant.values.start(), *variant.values.end());
                }
            }
            _ => {}
        }
    }

    pub(crate) fn rename(&mut self, seat: Seat, name: &str) {
        self.draft.seats[seat.0].name = name.chars().take(LONGEST_NAME).collect();
    }

    /// `may_apply` offers to change the match in hand, besides starting a new one.
    pub(crate) fn view<T: TurnBased>(&self, may_apply: bool, phrases: &Phrases, ui: &Ui) -> Block<Setting> {
        let mut controls = Vec::new();
        let seats = self.draft.seats.len();
        if T::SEATS.start() != T::SEATS.end() {
            let stepper = ui.stepper(Setting::Seats, &phrases.text("setup.seats"), &seats.to_string());
            let limits = *T::SEATS.start() as f64..=*T::SEATS.end() as f64;
            controls.push(stepper.map(|stepper| stepper.range(seats as f64, limits)));
        }
        for seat in (0..seats).map(Seat) {
            controls.extend(self.seat::<T>(seat, phrases, ui));
        }
        for variant in T::variants().iter().filter(|variant| variant.default.is_some()) {
            controls.push(self.variant(variant, phrases, ui));
        }
        let time = match self.draft.seconds {
            Some(seconds) => phrases.fill("setup.seconds", [("count", seconds)]),
            None => phrases.text("setup.no-clock"),
        };
        controls.push(ui.stepper(Setting::Clock, &phrases.text("setup.clock"), &time));
        let mut buttons = vec![ui.default_button(Setting::Start, &phrases.text("setup.start")).grow()];
        if may_apply {
            buttons.push(ui.button(Setting::Apply, &phrases.text("setup.apply")).grow());
        }
        ui.column([ui.scroll(controls), ui.row(buttons)]).width(26.0 * ui.em())
    }

    fn seat<T: TurnBased>(&self, seat: Seat, phrases: &Phrases, ui: &Ui) -> Vec<Block<Setting>> {
        let occupant = &self.draft.seats[seat.0];
        let role = match T::role(seat) {
            Some(role) => phrases.format(&role),
            None => phrases.fill("seat.person", [("number", seat.0 + 1)]),
        };
        let is_offered =
            |player: &Player| *player != Player::Bot(Level::Random) || *player == occupant.player;
        let players = Player::ALL.into_iter().filter(is_offered);
        let players = players
            .map(|player| (Setting::Player(seat, player), phrases.text(&format!("setup.{}", player.id()))));
        let mut controls = vec![ui.radios(&role, players, &Setting::Player(seat, occupant.player))];
        if occupant.player == Player::Human && self.draft.seats.len() > 1 {
            controls.push(ui.field(
                Setting::Name(seat),
                &phrases.fill("setup.name", [("role", role)]),
                &occupant.name,
            ));
        }
        controls
    }

    fn variant(&self, variant: &Variant, phrases: &Phrases, ui: &Ui) -> Block<Setting> {
        let label = phrases.format(&variant.label);
        let value = self.draft.option(variant.id).unwrap_or_default();
        if variant.names.is_empty() {
            let limits = f64::from(*variant.values.start())..=f64::from(*variant.values.end());
            let stepper = ui.stepper(Setting::Number(variant.id), &label, &value.to_string());
            return stepper.map(|stepper| stepper.range(value.into(), limits));
        }
        let names = variant
            .names
            .iter()
            .zip(0..)
            .map(|(name, at)| (Setting::Named(variant.id, at), phrases.format(name)));
        ui.radios(&label, names, &Setting::Named(variant.id, value))
    }

    fn clock(&self) -> usize {
        CLOCKS.iter().rposition(|&seconds| seconds <= self.draft.seconds).unwrap_or_default()
    }
}
