//! That what changes for the eye changes for the ear, and that what is urgent can be seen.

use palpable_interact::{Assist, Input, short_label};
use palpable_runtime::{Game, Gesture, Host};
use palpable_scene::{Id, Layer, NodeRef, Role};
use rustc_hash::{FxHashMap, FxHashSet};

use super::appearance::{Appearance, ObjectLook};
use super::repeating::{Step, how_to_repeat, replay, shrink};
use super::{Games, Judgement};
use crate::cause::{UNSAID_PICTURE, UNSAID_STATUS, UNSEEN};
use crate::evidence::Evidence;
use crate::player::object_id;
use crate::position::Headless;
use crate::{Checked, Finding};

/// What changes again in this many seconds is an animation or a clock, and not news. Few loops last just so long.
const RESTLESS_SECONDS: f64 = 1.13;

/// Follows a game step by step, with an eye on the picture and an ear on the speech.
#[derive(Default)]
pub(super) struct Listener {
    /// What was named in the last step, and so may have been picked out for a moment.
    last_named: FxHashSet<Id>,
    /// How many times the picture of an object has changed.
    pub(super) changes: usize,
    /// Whether it has let time pass after the last step, to see what changes by itself.
    pub(super) has_waited: bool,
    /// What each seat saw before it last moved and handed the game over, and what it heard of that move.
    away: FxHashMap<usize, (Appearance, Vec<String>)>,
}

/// One step as it was seen and heard.
struct Change<'a, G: Game> {
    host: &'a Host<G>,
    before: &'a Appearance,
    after: &'a Appearance,
    /// In lower case, with a space either side of each word.
    heard: String,
}

impl<G: Game> Games<'_, G> {
    pub(super) async fn nothing_unsaid(&self, evidence: &mut Evidence) -> Checked<Judgement> {
        let mut first = None;
        for playthrough in &self.playthroughs {
            for (finding, steps) in &playthrough.silences {
                evidence.add(finding.clone().in_state(&format!("after {} steps", steps.len())));
                if !self.subject.waivers.iter().any(|waiver| waiver.excuses(finding)) {
                    first.get_or_insert((playthrough.deal, finding, steps));
                }
            }
        }
        if let Some((deal, finding, steps)) = first {
            let shows_it = async |steps: &[Step<G::Key>]| {
                let found = self.listen_to(deal, steps).await?;
                Ok(found.iter().any(|found| (found.group, &found.key) == (finding.group, &finding.key)))
            };
            let steps = shrink(steps.clone(), shows_it).await?;
            let script = how_to_repeat(self.subject, deal, &steps).await?;
            return Err(format!("{:?}: {}.\n{script}", finding.label, finding.message));
        }
        let steps: usize = self.playthroughs.iter().map(|playthrough| playthrough.turns.len()).sum();
        let changes: usize = self.playthroughs.iter().map(|playthrough| playthrough.changes).sum();
        if changes == 0 {
            return Ok(Judgement::NotApplicable("no object's picture changed"));
        }
        Ok(Judgement::Held(format!(
            "{changes} changes of an object's picture in {steps} steps could all be heard"
        )))
    }

    async fn listen_to(&self, deal: u64, steps: &[Step<G::Key>]) -> Checked<Vec<Finding>> {
        let (mut player, _) = replay(self.subject, deal, &[]).await?;
        let mut listener = Listener::default();
        let mut findings = Vec::new();
        for step in steps {
            findings.extend(listener.follow(&mut player, step).await?);
            player.pass_formalities().await?;
        }
        Ok(findings)
    }
}

impl Listener {
    /// Takes a step, and finds what of it was only seen or only heard.
    pub(super) async fn follow<G: Game>(
        &mut self,
        player: &mut Headless<G>,
        step: &Step<G::Key>,
    ) -> Checked<Vec<Finding>> {
        self.has_waited = false;
        // What a move of focus says and shows is no part of the step.
        if let Step::Gesture(gesture @ Gesture::Object(key)) = step {
            player.wait_for(gesture).await?;
            let id = object_id(player.driver.peek(), key)?;
            player.host().input(Input::Assist(Assist::Focus, id));
            player.listen();
        }
        let mut before = Appearance::of(player.driver.peek());
        let seat = player.standing().and_then(|standing| standing.in_view);
        let news_before = player.host().news_log().clone();
        player.said.clear();
        step.take(player).await?;
        if player.host().is_closed() {
            return Ok(Vec::new());
        }
        // The next player compares it with the game as they left it.
        if let Some(seat) = seat.filter(|_| player.inspector().is_some_and(|game| game.formality().is_some()))
        {
            self.away.insert(seat, (before, std::mem::take(&mut player.said)));
            player.pass_formalities().await?;
            let next = player.standing().and_then(|standing| standing.in_view);
            let Some((left, heard)) = next.and_then(|next| self.away.remove(&next)) else {
                return Ok(Vec::new());
            };
            before = left;
            player.said.extend(heard);
        }
        let host = player.driver.peek();
        let after = Appearance::of(host);
        let change = Change { host, before: &before, after: &after, heard: spaced(&player.said.join(" ")) };
        let mut suspects = self.silent_objects(&change);
        suspects.extend(change.silent_artwork());
        suspects.extend(self.silent_comings_and_goings(&change));
        let mut findings = if *host.news_log() == news_before { Vec::new() } else { change.unseen() };
        if !suspects.is_empty() {
            self.has_waited = true;
            player.play(&format!("wait {RESTLESS_SECONDS}")).await?;
            let later = Appearance::of(player.driver.peek());
            suspects.retain(|(id, _)| !is_restless(*id, &after, &later));
        }
        findings.extend(suspects.into_iter().map(|(_, finding)| finding));
        Ok(findings)
    }

    fn silent_comings_and_goings<G: Game>(&mut self, change: &Change<'_, G>) -> Option<(Id, Finding)> {
        let Change { host, before, after, .. } = *change;
        let count = before.objects.len().abs_diff(after.objects.len());
        self.changes += count;
        let root = host.scene().tree().root(Layer::Board).id();
        let message = "objects came or went, and nothing was said".into();
        (count > 0 && change.is_silent()).then(|| (root, Finding::of("objects", &UNSAID_PICTURE, message)))
    }

    fn silent_objects<G: Game>(&mut self, change: &Change<'_, G>) -> Vec<(Id, Finding)> {
        let Change { host, before, after, .. } = *change;
        let drawn_on: FxHashSet<Id> =
            after.artwork_not_in(before).filter_map(|artwork| artwork.over).collect();
        let cleared: FxHashSet<Id> =
            before.artwork_not_in(after).filter_map(|artwork| artwork.over).collect();
        let is_told = |&id: &Id| {
            let words = |appearance: &Appearance| appearance.objects.get(&id).map(|look| look.words);
            words(before) != words(after)
                || host.scene().tree().node(id).is_some_and(|object| change.names(object))
        };
        // Whoever hears where a piece has gone knows that it has left its place.
        let has_told_arrival = drawn_on.iter().any(is_told);
        let rearranged = change.rearranged_zones();
        let last_named = std::mem::take(&mut self.last_named);
        let mut findings = Vec::new();
        for object in host.scene().tree().objects() {
            let id = object.id();
            let Some((old, new)) = before.objects.get(&id).zip(after.objects.get(&id)) else { continue };
            let is_repainted = old.parts != new.parts || drawn_on.contains(&id) || cleared.contains(&id);
            let has_moved = old.place != new.place && !rearranged.contains(&new.zone);
            // A button is drawn to suit its place in a panel, as an icon or with its label.
            let is_button = object.layer() == Layer::Screen && object.semantics().role == Some(Role::Button);
            if is_button || (!is_repainted && !has_moved) {
                continue;
            }
            self.changes += 1;
            let is_named = change.names(object);
            if is_named || old.words != new.words {
                self.last_named.insert(id);
            }
            let has_gained = new.parts.len() > old.parts.len() || drawn_on.contains(&id) || has_moved;
            let is_left = has_told_arrival && old.parts == new.parts;
            let is_fading = (last_named.contains(&id) || is_left) && !has_gained;
            let shows_focus = before.focus != after.focus && [before.focus, after.focus].contains(&Some(id));
            if old.words == new.words && !is_named && !is_fading && !shows_focus {
                let what = if is_repainted { "its picture changed" } else { "it moved" };
                let message = format!("{what}, but it has no new words and is not in the news");
                findings.push((id, Finding::on(host, object, &UNSAID_PICTURE, message)));
            } else if object.semantics().role == Some(Role::Readout)
                && change.is_silent()
                && old.words != new.words
            {
                let message = "it changed, and nothing was said".into();
                findings.push((id, Finding::on(host, object, &UNSAID_STATUS, message)));
            }
        }
        findings
    }
}

impl<G: Game> Change<'_, G> {
    fn is_silent(&self) -> bool {
        self.heard.trim().is_empty()
    }

    fn names(&self, object: NodeRef<'_>) -> bool {
        let name = spaced(short_label(object.label()));
        !name.trim().is_empty() && self.heard.contains(&name)
    }

    /// The zones that are laid out anew, since their objects have come, gone or mostly moved.
    fn rearranged_zones(&self) -> FxHashSet<Option<Id>> {
        let mut zones = FxHashSet::default();
        let mut moved = FxHashMap::<Option<Id>, (usize, usize)>::default();
        let twin = |id: &Id, look: &ObjectLook, other: &Appearance| {
            other.objects.get(id).filter(|twin| twin.zone == look.zone).map(|twin| twin.place)
        };
        for (id, old) in &self.before.objects {
            let (count, total) = moved.entry(old.zone).or_default();
            *total += 1;
            match twin(id, old, self.after) {
                Some(place) => *count += usize::from(place != old.place),
                None => _ = zones.insert(old.zone),
            }
        }
        let newcomers = self.after.objects.iter().filter(|(id, new)| twin(id, new, self.before).is_none());
        zones.extend(newcomers.map(|(_, new)| new.zone));
        zones.extend(
            moved
                .into_iter()
                .filter(|(_, (count, total))| *count > 1 && count * 2 > *total)
                .map(|(zone, _)| zone),
        );
        zones
    }

    /// New artwork that lies on no object: text whose words are nowhere to be heard, or any while nothing is said.
    fn silent_artwork(&self) -> Vec<(Id, Finding)> {
        let mut fresh: Vec<_> =
            self.after.artwork_not_in(self.before).filter(|artwork| artwork.over.is_none()).collect();
        if fresh.is_empty() {
            return Vec::new();
        }
        fresh.sort_by_key(|artwork| artwork.node.to_bits());
        let tree = self.host.scene().tree();
        let mut audible = vec![self.heard.clone()];
        for node in Layer::ALL.into_iter().flat_map(|layer| tree.root(layer).subtree()) {
            audible.extend(
                [node.label(), node.description()].into_iter().filter(|text| !text.is_empty()).map(spaced),
            );
        }
        let has_new_words = self
            .after
            .objects
            .iter()
            .any(|(id, new)| self.before.objects.get(id).is_none_or(|old| old.words != new.words));
        let mut findings = Vec::new();
        for artwork in fresh {
            let Some(node) = tree.node(artwork.node) else { continue };
            if let Some(text) = &artwork.text {
                let was_shown = self.before.artwork.values().any(|old| old.text == artwork.text);
                let words = spaced(text);
                let has_them =
                    |said: &String| words.split_whitespace().all(|word| said.contains(&format!(" {word} ")));
                if !was_shown && !audible.iter().any(has_them) {
                    let message = "this text appeared, but it is in no label and not in the news".into();
                    findings.push((node.id(), Finding::on(self.host, node, &UNSAID_STATUS, message)));
                }
            } else if self.is_silent() && !has_new_words {
                let found =
                    Finding::on(self.host, node, &UNSAID_PICTURE, "it changed, and nothing was said".into());
                findings
                    .push((node.id(), Finding { key: "artwork".into(), label: "Artwork".into(), ..found }));
            }
        }
        findings
    }

    /// Urgent news that is not on the screen, and that came with no change to it.
    fn unseen(&self) -> Vec<Finding> {
        let is_same = |(id, new): (&Id, &ObjectLook)| {
            self.before.objects.get(id).is_some_and(|old| old.parts == new.parts && old.place == new.place)
        };
        let is_still = self.before.objects.len() == self.after.objects.len()
            && self.after.objects.iter().all(is_same)
            && self
                .after
                .artwork_not_in(self.before)
                .chain(self.before.artwork_not_in(self.after))
                .next()
                .is_none();
        let tree = self.host.scene().tree();
        let is_shown = |news: &String| {
            let mut nodes = Layer::ALL.into_iter().flat_map(|layer| tree.root(layer).subtree());
            nodes.any(|node| {
                node.is_shown()
                    && node.text().is_some_and(|text| spaced(text.as_str()).contains(&spaced(news)))
            })
        };
        let urgent = self.host.news_log().urgent.iter().filter(|news| is_still && !is_shown(news));
        urgent
            .map(|news| {
                Finding::of(news, &UNSEEN, "it was said urgently, and nothing on the screen changed".into())
            })
            .collect()
    }
}

/// Whether an object, or a node of artwork, has changed again with nobody doing anything.
fn is_restless(id: Id, now: &Appearance, later: &Appearance) -> bool {
    let has_changed = now.objects.get(&id).is_some_and(|old| {
        later.objects.get(&id).is_none_or(|new| (&old.parts, old.place) != (&new.parts, new.place))
    });
    let mut artwork = now.artwork_not_in(later).chain(later.artwork_not_in(now));
    let has_other_objects = !now.objects.contains_key(&id) && now.objects.len() != later.objects.len();
    has_changed || has_other_objects || artwork.any(|artwork| artwork.node == id || artwork.over == Some(id))
}

fn spaced(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}
