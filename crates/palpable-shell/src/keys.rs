//! The page of keys, and giving an action a new one.

use palpable_controls::{Block, Ui};
use palpable_interact::{ActionInfo, Bindings, Chord, Command, KeyName, Keymap, Phrases, Settings, Survey};
use palpable_runtime::{Context, View};

use crate::panels::{Key, Panels};

/// An action or a command that is being given a new key.
pub(crate) struct Rebinding {
    id: String,
    clash: Option<Clash>,
}

/// A key that was pressed, and the id of what has it now.
struct Clash {
    chord: Chord,
    owner: String,
    /// Whether the player would be lost without it.
    is_needed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Answer {
    Keep,
    Again,
    Take,
    NoKey,
}

pub(crate) fn in_words(chords: &[Chord], phrases: &Phrases) -> String {
    let keys = chords
        .iter()
        .map(|&chord| chord.in_words(phrases))
        .reduce(|a, b| phrases.fill("or", [("first", &a), ("second", &b)]));
    keys.unwrap_or_else(|| phrases.text("no-key"))
}

pub(crate) fn page(survey: &Survey, view: &View<Key>, ui: &Ui) -> Block<Key> {
    let phrases = view.phrases();
    let phrase = |id: &str| phrases.text(id);
    let bindings = Bindings::new(view.settings(), &survey.actions);
    let line = |id: &str, label: &str| {
        let keys = in_words(&bindings.keys(id), phrases);
        ui.item(Key::Binding(id.into()), label, &keys)
            .map(|line| line.label(phrases.fill("entry", [("name", label), ("value", &keys)])))
    };
    let mut lines = Vec::new();
    if !survey.actions.is_empty() {
        lines.push(ui.heading(&phrase("keys.game")));
        lines.extend(survey.actions.iter().map(|action| line(&action.id, &action.label)));
    }
    lines.push(ui.heading(&phrase("keys.all")));
    lines.extend(Command::all().map(|command| line(command.id(), &phrase(command.id()))));
    let list = ui.list(&phrase("keys"), f64::INFINITY, lines).gap(0.0);
    ui.column([list, ui.button(Key::ResetKeys, &phrase("reset-keys"))])
}

pub(crate) fn reset(context: &mut Context<Panels>) {
    let mut settings = Settings { keymap: Keymap::default(), ..context.settings().clone() };
    settings.game_keys.clear();
    context.change_settings(settings);
    context.answer(context.phrases().text("keys-reset"));
}

fn label_of(id: &str, survey: &Survey, phrases: &Phrases) -> String {
    ActionInfo::find(id, &survey.actions, phrases).map_or_else(|| id.into(), |action| action.label)
}

/// Whether a keyboard could no longer find its way, or put that right, without a key for this.
fn is_needed(id: &str) -> bool {
    Command::with_id(id)
        .is_some_and(|command| Command::ESSENTIAL.contains(&command) || command == Command::Cancel)
}

impl Rebinding {
    pub(crate) fn begin(id: String) -> Self {
        Self { id, clash: None }
    }

    pub(crate) fn awaits_key(&self) -> bool {
        self.clash.is_none()
    }

    /// Takes the key that was awaited. What is left is a clash for the player to settle.
    pub(crate) fn take_key(
        self,
        chord: Chord,
        survey: &Survey,
        context: &mut Context<Panels>,
    ) -> Option<Self> {
        if chord == KeyName::Escape.into() {
            return None;
        }
        if chord == KeyName::Delete.into() && !is_needed(&self.id) {
            return self.answer(Answer::NoKey, survey, context);
        }
        let bindings = Bindings::new(context.settings(), &survey.actions);
        let command =
            bindings.keymap.bound(chord).or(bindings.keymap.command(chord).filter(|_| chord.is_pad()));
        match bindings.action(chord).or(command.map(Command::id)) {
            // It has that key already, and a second press of Enter must not cost it its others.
            Some(owner) if owner == self.id => None,
            Some(owner) => {
                let is_a_way_in = chord.is_pad() || matches!(chord.key(), KeyName::Enter | KeyName::Space);
                let is_needed = is_needed(owner) && (is_a_way_in || bindings.keys(owner) == [chord]);
                Some(Self { clash: Some(Clash { chord, owner: owner.into(), is_needed }), ..self })
            }
            None => {
                self.bind(&[chord], survey, context);
                None
            }
        }
    }

    pub(crate) fn answer(
        self,
        answer: Answer,
        survey: &Survey,
        context: &mut Context<Panels>,
    ) -> Option<Self> {
        match (answer, &self.clash) {
            (Answer::Again, _) => return Some(Self::begin(self.id)),
            (Answer::Take, Some(clash)) => self.bind(&[clash.chord], survey, context),
            (Answer::NoKey, _) => self.bind(&[], survey, context),
            _ => {}
        }
        None
    }

    /// A gamepad's button is added to the keys, and a key takes the place of the others.
    fn bind(&self, chords: &[Chord], survey: &Survey, context: &mut Context<Panels>) {
        let mut settings = context.settings().clone();
        let bindings = Bindings::new(&settings, &survey.actions);
        let mut keys = bindings.keys(&self.id);
        keys.retain(|key| chords.iter().any(|chord| chord.is_pad() != key.is_pad()));
        keys.extend(chords);
        for owner in chords.iter().filter_map(|&chord| bindings.action(chord)) {
            let left = bindings.keys(owner).into_iter().filter(|key| !chords.contains(key));
            settings.game_keys.insert(owner.into(), left.collect());
        }
        match Command::with_id(&self.id) {
            Some(command) => settings.keymap.bind(command, &keys),
            None => _ = settings.game_keys.insert(self.id.clone(), keys),
        }
        context.change_settings(settings);
    }

    pub(crate) fn view(&self, survey: &Survey, view: &mut View<Key>) {
        let phrases = view.phrases().clone();
        let ui = view.ui();
        let button = |answer, id| ui.button(Key::Answer(answer), &phrases.text(id));
        let mut blocks = Vec::new();
        let title = match &self.clash {
            None => {
                view.capture_keys();
                blocks.push(ui.text(&phrases.text("press-key")));
                blocks.push(button(Answer::Keep, "key-keep"));
                phrases.fill("rebind", [("action", &label_of(&self.id, survey, &phrases))])
            }
            Some(clash) => {
                blocks.push(ui.default_button(Key::Answer(Answer::Keep), &phrases.text("key-keep")));
                blocks.push(button(Answer::Again, "key-again"));
                if !clash.is_needed {
                    blocks.push(button(Answer::Take, "key-take"));
                }
                let id = if clash.is_needed { "key-needed" } else { "key-clash" };
                phrases.fill(
                    id,
                    [
                        ("key", clash.chord.in_words(&phrases)),
                        ("action", label_of(&clash.owner, survey, &phrases)),
                    ],
                )
            }
        };
        if !is_needed(&self.id) {
            blocks.push(button(Answer::NoKey, "key-none"));
        }
        let dialog = ui.dialog_with(&title, [], |ui| ui.column(blocks).width(20.0 * ui.em()));
        view.screen(|view| view.add(dialog.key(Key::Dialog(title))));
    }
}
