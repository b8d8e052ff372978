//! The keys of each game's own actions, in a table such as `[games.Chess]`.

use palpable_interact::{Chord, Settings};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike};

use super::{SettingsError, is_named, line_of, read_chords, set};

pub(super) const TABLE: &str = "games";

/// Reads one game's keys, and lists its lines that cannot be used. Other games' are left to them.
pub(super) fn read(games: &Item, game: &str, text: &str, settings: &mut Settings) -> Vec<SettingsError> {
    let mut problems = Vec::new();
    let Some(games) = games.as_table_like() else { return problems };
    for (title, item) in games.iter().filter(|(title, _)| is_named(title, game)) {
        let Some(keys) = item.as_table_like() else {
            let problem = format!("{title} must be a table of actions and their keys");
            problems.push(SettingsError { line: line_of(games, title, text), problem });
            continue;
        };
        for (id, item) in keys.iter() {
            match read_chords(id, item) {
                Ok(chords) => _ = settings.game_keys.insert(id.into(), chords),
                Err(problem) => problems.push(SettingsError { line: line_of(keys, id, text), problem }),
            }
        }
    }
    problems
}

pub(super) fn write(
    document: &mut DocumentMut,
    game: &str,
    before: &Settings,
    after: &Settings,
) -> Result<(), SettingsError> {
    let keys = inner_table(document.as_table_mut(), TABLE).and_then(|games| inner_table(games, game));
    let problem = || format!("this game cannot change the keys of {game} as they are written");
    let keys = keys.ok_or_else(|| SettingsError { line: 1, problem: problem() })?;
    for id in before.game_keys.keys().filter(|id| !after.game_keys.contains_key(*id)) {
        keys.remove(id);
    }
    for (id, chords) in
        after.game_keys.iter().filter(|(id, chords)| before.game_keys.get(*id) != Some(chords))
    {
        set(keys, id, chords.iter().map(Chord::to_string).collect::<Array>().into());
    }
    Ok(())
}

/// The table that is called `id`, made if there is nothing of that name.
fn inner_table<'a>(outer: &'a mut dyn TableLike, id: &str) -> Option<&'a mut dyn TableLike> {
    let name = outer.iter().map(|(name, _)| name).find(|name| is_named(name, id)).unwrap_or(id).to_owned();
    if !outer.contains_key(&name) {
        let mut table = Table::new();
        table.set_implicit(true);
        outer.insert(&name, Item::Table(table));
    }
    outer.get_mut(&name)?.as_table_like_mut()
}
