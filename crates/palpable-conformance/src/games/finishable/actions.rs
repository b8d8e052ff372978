//! Reaching every action by one way: its button, or its line in the menu.

use palpable_interact::Request;
use palpable_runtime::Game;
use palpable_scene::Id;
use palpable_script::find;

use crate::checked::during;
use crate::player::button_of;
use crate::position::Headless;
use crate::rehearsal::Rehearsal;
use crate::{Checked, Way, ensure};

/// How often a player with one switch asks for more time, in a game with a clock.
const EXTENSIONS: usize = 100;

/// Chooses each of these actions, with the game kept from acting on them.
pub(super) async fn reach<G: Game>(player: &mut Headless<G>, way: Way, ids: &[String]) -> Checked<()> {
    // Scanning all of them takes far longer than one move may.
    if way == Way::Switch && player.inspector().is_some() && player.host().action("more-time").is_some() {
        player.play(&"do more-time\n".repeat(EXTENSIONS)).await?;
    }
    let mut in_menu = Vec::new();
    let mut in_reading_menu = Vec::new();
    for id in ids {
        let action = player.host().action(id).ok_or_else(|| format!("there is no action {id:?}"))?;
        let button = button_of(&player.host(), id);
        match button {
            Some(button) => choose(player, way, button).await.map_err(during(format!("reaching {id:?}")))?,
            None if action.is_question => in_reading_menu.push(action.label),
            None => in_menu.push(action.label),
        }
    }
    let phrases = player.host().interaction().phrases.clone();
    let Some(first) = in_menu.first().or(in_reading_menu.first()) else { return Ok(()) };
    player.open_menu(way).await.map_err(during(format!("reaching {first:?}")))?;
    choose_lines(player, way, &in_menu).await?;
    if !in_reading_menu.is_empty() {
        player.choose_labelled(way, &phrases.text("read")).await?;
        choose_lines(player, way, &in_reading_menu).await?;
    }
    Ok(())
}

async fn choose_lines<G: Game>(player: &mut Headless<G>, way: Way, labels: &[String]) -> Checked<()> {
    for label in labels {
        let line = find(player.host().scene(), label, false)?;
        choose(player, way, line).await.map_err(during(format!("reaching {label:?} in the menu")))?;
    }
    Ok(())
}

async fn choose<G: Game>(player: &mut Headless<G>, way: Way, id: Id) -> Checked<()> {
    let action = player.host().scene().tree().node(id).map(|node| node.semantics().action.clone());
    let rehearsal = Rehearsal::begin(&mut player.host());
    let chosen = player.choose(way, id).await;
    let asked = rehearsal.end(&mut player.host());
    chosen?;
    let is_wanted = |request: &Request| match request {
        Request::Activate(on, _) => *on == id,
        Request::Action(name) => Some(name) == action.as_ref(),
        _ => false,
    };
    ensure(asked.iter().any(is_wanted), || format!("the game was asked {asked:?}"))
}
