//! That the keyboard alone can do everything, and shows where it is.

use palpable_interact::{Command, Request};
use palpable_runtime::Game;
use palpable_scene::Id;
use rustc_hash::FxHashSet;

use super::Trial;
use crate::picture::{contrast, luminance, pixels};
use crate::player::{Player, is_activated, reachable};
use crate::{Checked, Driver, ensure, spread};

/// Up to this many objects are all walked to; of more, a sample of the second number. The audit tries them all.
const WALKED: (usize, usize) = (600, 24);

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn keyboard(&self) -> Checked {
        let mut player = self.start_as(self.full_size(), 0).await?;
        let all: Vec<(Id, bool)> =
            reachable(&player.host()).map(|object| (object.id(), is_activated(object))).collect();
        let walked = spread(&all, if all.len() <= WALKED.0 { WALKED.0 } else { WALKED.1 });
        let enter = player.key_for(Command::Activate)?;
        let mut presses = 0;
        for &&(id, is_activated) in &walked {
            presses += player.walk_to(id).await?;
            let asked = player.rehearse(&enter).await?;
            let name = player.name(id);
            let did = asked.iter().any(|request| matches!(request, Request::Activate(on, _) if *on == id));
            ensure(did || !is_activated, || format!("`{enter}` does not activate {name}"))?;
        }
        let stops = tab_round(&mut player, Command::NextStop).await?;
        tab_round(&mut player, Command::PreviousStop).await?;
        let ring = self.focus_shows(&mut player).await?;
        self.escape_cancels().await?;
        Ok(format!(
            "{presses} presses reached {} of {} objects; Tab stops: {stops}; focus changes {ring} pixels by 3:1 or more",
            walked.len(),
            all.len()
        ))
    }

    async fn focus_shows(&self, player: &mut Player<G, D>) -> Checked<usize> {
        player.reach("").await?;
        let focused = player.screenshot().await?;
        player.host().blur();
        let blurred = player.screenshot().await?;
        player.must_be_on(self.presenter)?;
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

/// Presses Tab until focus is back where it was, and counts the stops.
async fn tab_round<G: Game, D: Driver<G>>(player: &mut Player<G, D>, command: Command) -> Checked<usize> {
    let start = player.focus();
    let mut seen = FxHashSet::default();
    while seen.insert(player.focus()) && seen.len() <= WALKED.0 {
        player.command(command).await?;
    }
    let stuck = player.focus().filter(|&id| Some(id) != start && seen.len() <= WALKED.0);
    stuck.map_or(Ok(seen.len()), |id| Err(format!("focus is trapped at {}", player.name(id))))
}
