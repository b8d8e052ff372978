//! That the keyboard alone can do everything, and shows where it is.

use palpable_interact::{Command, Request};
use palpable_runtime::{Game, Launch};
use palpable_scene::Id;
use rustc_hash::FxHashSet;

use super::{Trial, during};
use crate::checked::unmeasured;
use crate::picture::{contrast, luminance, pixels};
use crate::player::{Player, is_activated, reachable};
use crate::{Checked, Driver, ensure, spread};

/// Up to this many objects are all walked to. Of more, a sample is, and the audit tries them all.
const MOST_WALKED: usize = 600;
const WALKED_SAMPLE: usize = 24;

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn keyboard(&self) -> Checked {
        let mut known = FxHashSet::default();
        let mut walked = 0;
        let mut presses = 0;
        let mut most_stops = 0;
        let mut faintest = usize::MAX;
        for (at, state) in self.tour.states.iter().enumerate() {
            let presenter = self.presenter_for(at);
            let mut player =
                self.start_as(Launch { presenter: Some(presenter.clone()), ..self.full_size() }, at).await?;
            let objects: Vec<(Id, bool)> =
                reachable(&player.host()).map(|object| (object.id(), is_activated(object))).collect();
            let fresh: Vec<_> = objects.into_iter().filter(|&object| known.insert(object)).collect();
            let most = if fresh.len() <= MOST_WALKED { MOST_WALKED } else { WALKED_SAMPLE };
            let goals = spread(fresh, most);
            walked += goals.len();
            let checked = async {
                presses += walk_and_activate(&mut player, &goals).await?;
                bring_focus_in(&mut player).await?;
                most_stops = most_stops.max(tab_round(&mut player, Command::NextStop).await?);
                tab_round(&mut player, Command::PreviousStop).await?;
                faintest = faintest.min(self.focus_shows(&mut player).await?);
                player.must_be_on(&presenter)
            };
            checked.await.map_err(during(format!("in state {:?}", state.name)))?;
        }
        ensure(walked > 0, || unmeasured("there is no object to walk to"))?;
        self.escape_cancels().await?;
        Ok(format!(
            "{presses} presses reached {walked} of {} objects in {} states; Tab stops: {most_stops}; focus changes {faintest} pixels by 3:1 or more",
            known.len(),
            self.tour.states.len()
        ))
    }

    async fn focus_shows(&self, player: &mut Player<G, D>) -> Checked<usize> {
        // A large board is drawn coarsely, where a ring would be thinner than a pixel. No player sees it so.
        let viewport = player.host().camera().viewport();
        if viewport.scale_factor < 1.0 {
            let [width, height] = viewport.pixels();
            player.play(&format!("resize {width} {height} 1")).await?;
            player.command(Command::NextStop).await?;
            bring_focus_in(player).await?;
        }
        player.reach("").await?;
        let focused = player.screenshot().await?;
        player.host().blur();
        let blurred = player.screenshot().await?;
        let stands_out =
            |(a, b): &([u8; 4], [u8; 4])| a != b && contrast(luminance(*a), luminance(*b)) >= 3.0;
        let changed = pixels(&focused).zip(pixels(&blurred)).filter(stands_out).count();
        ensure(changed >= 8, || "focus is not visibly drawn".into()).map(|()| changed)
    }

    async fn escape_cancels(&self) -> Checked<()> {
        let start = self.snapshot(&mut crate::tour::unpresented(self.subject).await?);
        let mut player = self.start(self.tour.richest).await?;
        let escape = player.key_for(Command::Cancel)?;
        let before = self.snapshot(&mut player);
        let asked = player.rehearse(&escape).await?;
        ensure(asked.iter().any(|request| matches!(request, Request::Cancel(_))), || {
            format!("`{escape}` does not cancel")
        })?;
        let is_modal = reachable(&player.host()).count() < before.objects.len();
        player.reach(&escape).await?;
        let now = self.snapshot(&mut player);
        let is_kept =
            !before.selected.is_empty() && now.selected == before.selected && now.selected != start.selected;
        ensure(is_modal || !is_kept, || format!("after `{escape}`, {:?} is still selected", now.selected))?;
        ensure(is_modal || now.focus == before.focus, || {
            format!("`{escape}` moved focus from {:?} to {:?}", before.focus, now.focus)
        })
    }
}

/// Walks to each object, presses Enter on those that it should activate, and counts the presses.
async fn walk_and_activate<G: Game, D: Driver<G>>(
    player: &mut Player<G, D>,
    goals: &[(Id, bool)],
) -> Checked<usize> {
    let enter = player.key_for(Command::Activate)?;
    let mut presses = 0;
    for &(id, is_activated) in goals {
        presses += player.walk_to(id).await?;
        let asked = player.rehearse(&enter).await?;
        let did = asked.iter().any(|request| matches!(request, Request::Activate(on, _) if *on == id));
        ensure(did || !is_activated, || format!("`{enter}` does not activate {}", player.name(id)))?;
    }
    Ok(presses)
}

/// Nothing has focus at the start or, in a page, after the last stop.
async fn bring_focus_in<G: Game, D: Driver<G>>(player: &mut Player<G, D>) -> Checked<()> {
    if player.focus().is_none() { player.command(Command::NextStop).await } else { Ok(()) }
}

/// Presses Tab until focus is back where it was, and counts the stops.
async fn tab_round<G: Game, D: Driver<G>>(player: &mut Player<G, D>, command: Command) -> Checked<usize> {
    let start = player.focus();
    let mut seen = FxHashSet::default();
    while seen.insert(player.focus()) {
        player.command(command).await?;
    }
    match player.focus() {
        Some(id) if Some(id) != start => Err(format!("focus is trapped at {}", player.name(id))),
        _ => Ok(seen.len()),
    }
}
