//! How to play by each kind of input, as the keys really are.

use palpable_controls::{Block, Ui};
use palpable_interact::{Bindings, Command, Source, Survey};
use palpable_runtime::View;

use crate::keys::in_words;
use crate::panels::Key;

pub(crate) fn page(survey: &Survey, view: &View<Key>, ui: &Ui) -> Block<Key> {
    let phrases = view.phrases();
    let phrase = |id: &str| phrases.text(id);
    let bindings = Bindings::new(view.settings(), &survey.actions);
    let section = |title, lines: Vec<Block<Key>>| {
        if lines.is_empty() { lines } else { [vec![ui.heading(&phrase(title))], lines].concat() }
    };
    let key_line = |id: &str, label: &str| {
        let keys = bindings.keys(id);
        (!keys.is_empty()).then(|| ui.entry(label, &in_words(&keys, phrases)))
    };
    let own = survey.actions.iter().filter_map(|action| key_line(&action.id, &action.label));
    let toolkits = Command::all().filter_map(|command| key_line(command.id(), &phrase(command.id())));
    let keys = [section("keys.game", own.collect()), section("keys.all", toolkits.collect())].concat();

    let mut ways = vec![
        ("help.tap", "help.tap-how"),
        ("help.move", "help.move-how"),
        ("secondary", "help.secondary-how"),
    ];
    if survey.can_move_camera {
        ways.push(("view", "help.view-how"));
    }
    let pointer = ways.into_iter().map(|(what, how)| ui.entry(&phrase(what), &phrase(how)));
    let pointer = section("help.pointer", pointer.collect());

    let buttons =
        bindings.keymap.gamepad().into_iter().filter(|(button, _)| bindings.action(*button).is_none());
    let buttons = buttons.map(|(button, command)| ui.entry(&phrase(command.id()), &button.in_words(phrases)));
    let gamepad = if survey.has_gamepad { section("help.gamepad", buttons.collect()) } else { Vec::new() };

    // What the player has in their hands comes first.
    let sections = match survey.source {
        Some(Source::Touch | Source::Mouse) => [pointer, keys, gamepad],
        Some(Source::Gamepad) => [gamepad, keys, pointer],
        _ => [keys, pointer, gamepad],
    };
    ui.list(&phrase("keys"), f64::INFINITY, sections.concat()).width(26.0 * ui.em())
}
