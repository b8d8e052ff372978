//! That a press means what the reference says, wherever it is routed.

use fastrand::Rng;
use palpable_interact::{Command, Request};
use palpable_runtime::{Game, Host, Launch, Picking};
use palpable_scene::{Id, Point, Vec2};

use super::{Trial, during};
use crate::agreement::probe_points;
use crate::checked::unmeasured;
use crate::player::{Player, is_activated};
use crate::{Checked, Driver, ensure};

/// The most presses on objects, and on empty space, for each picking source.
const PRESSES_ON_OBJECTS: usize = 12;
const PRESSES_ON_NOTHING: usize = 3;
/// A mouse that moves less than this, in logical pixels, may only have slipped.
const LEAST_SLIDE: f64 = 8.0;

/// Points with the object that a press there activates, and points on no object.
struct Places {
    objects: Vec<(Point, Id)>,
    empty: Vec<Point>,
}

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn press(&self) -> Checked {
        let mut on_objects = 0;
        let mut on_nothing = 0;
        for picking in [Picking::Reference, Picking::Presenter] {
            let mut pressed_states = 0;
            for (at, state) in self.tour.states.iter().enumerate() {
                let presenter = self.presenter_for(pressed_states);
                let launch = Launch { picking, presenter: Some(presenter.clone()), ..self.launch() };
                let mut player = self.start_as(launch, at).await?;
                let places = places(&player.host(), &mut Rng::with_seed(self.subject.seed));
                if places.objects.is_empty() {
                    continue;
                }
                pressed_states += 1;
                on_objects += places.objects.len();
                on_nothing += places.empty.len();
                let pressed = self.press_around(&mut player, places).await;
                pressed.map_err(during(format!("picking by {picking:?} in state {:?}", state.name)))?;
                player.must_be_on(&presenter)?;
                let picks = player.log.borrow().picks;
                ensure((picks > 0) == (picking == Picking::Presenter), || {
                    format!("picking by {picking:?} asked the presenter {picks} times")
                })?;
                // The presenter's picks are held to the reference in every state by `agreement`.
                if picking == Picking::Presenter {
                    break;
                }
            }
        }
        ensure(on_objects > 0, || unmeasured("nothing in view can be pressed"))?;
        Ok(format!(
            "by two picking sources, {on_objects} presses activated the reference's object; {on_nothing} on empty space, and sliding off, did not"
        ))
    }

    async fn press_around(
        &self,
        player: &mut Player<G, D>,
        Places { objects, empty }: Places,
    ) -> Checked<()> {
        let (inside, id) = objects[0];
        let before = self.snapshot(player).selected;
        let click = |at: Point| format!("click {} {}", at.x, at.y);
        for (at, due) in
            objects.iter().map(|&(at, id)| (at, Some(id))).chain(empty.iter().map(|&at| (at, None)))
        {
            let asked = activated(player.rehearse(&click(at)).await?);
            let [asked, due] = [asked, due].map(|id| id.map_or("nothing".into(), |id| player.name(id)));
            ensure(asked == due, || format!("`{}` activated {asked}, not {due}", click(at)))?;
        }
        let elsewhere = objects.iter().filter(|(_, other)| *other != id).map(|(at, _)| at).chain(&empty);
        let outside = elsewhere.copied().find(|at| at.distance(inside) > LEAST_SLIDE);
        let Point { x, y } = outside.unwrap_or(Point::new(-10.0, -10.0));
        let slide = format!("down {} {}\nmove {x} {y}\nup {x} {y}", inside.x, inside.y);
        ensure(activated(player.rehearse(&slide).await?).is_none(), || {
            "sliding off an object activated it".into()
        })?;
        // On a large board, that was a pan.
        player.play("do reset-view").await?;
        ensure(self.snapshot(player).selected == before, || {
            "sliding off an object selected something".into()
        })?;

        // Now the game hears them.
        for script in empty.iter().map(|&at| click(at)) {
            player.reach(&script).await?;
            let now = self.snapshot(player).selected;
            ensure(now.iter().all(|key| before.contains(key)), || {
                format!("`{script}`, on empty space, selected {now:?}")
            })?;
        }
        // They may have cleared a selection.
        let before = self.snapshot(player).selected;
        let name = player.name(id);
        let is_movable = |host: &Host<G>| {
            host.scene().tree().node(id).and_then(|node| host.interaction().carried_for(node)).is_some()
        };
        if !is_movable(&player.host()) {
            player.reach(&format!("{slide}\ndo reset-view")).await?;
            ensure(self.snapshot(player).selected == before, || {
                format!("sliding off {name} changed the selection")
            })?;
        }
        self.selects(player, &objects, &before).await
    }

    /// Holds the first press that selects anything to have selected what it was on.
    async fn selects(
        &self,
        player: &mut Player<G, D>,
        objects: &[(Point, Id)],
        before: &[String],
    ) -> Checked<()> {
        for &(at, _) in objects {
            let under = {
                let host = player.host();
                host.scene().tree().hit(&host.camera(), at)
            };
            let name = under.map(|id| player.name(id));
            player.reach(&format!("click {} {}", at.x, at.y)).await?;
            let now = self.snapshot(player).selected;
            if now.iter().any(|key| !before.contains(key)) {
                return ensure(name.as_ref().is_some_and(|name| now.contains(name)), || {
                    format!("a press on {name:?} selected {now:?}")
                });
            }
            if player.host().is_closed() {
                return Ok(());
            }
            player.command(Command::Cancel).await?;
        }
        Ok(())
    }
}

fn activated(requests: Vec<Request>) -> Option<Id> {
    requests
        .into_iter()
        .find_map(|request| if let Request::Activate(id, _) = request { Some(id) } else { None })
}

/// Only points that are clear of every outline, where there is one right answer.
fn places<G: Game>(host: &Host<G>, random: &mut Rng) -> Places {
    let tree = host.scene().tree();
    let camera = host.camera();
    let mut objects = Vec::new();
    let mut empty = Vec::new();
    let mut points = probe_points(tree, &camera, random);
    random.shuffle(&mut points);
    for point in points {
        let hit = tree.hit(&camera, point);
        let is_clear = || {
            let offset = |step: u32| Vec2::from_angle(f64::from(step) * 2.4) * f64::from(step + 1) / 100.0;
            (0..32).all(|step| tree.hit(&camera, point + offset(step)) == hit)
        };
        match hit.and_then(|id| tree.object(id)) {
            None if empty.len() < PRESSES_ON_NOTHING && is_clear() => empty.push(point),
            Some(object)
                if objects.len() < PRESSES_ON_OBJECTS
                    && is_activated(object)
                    && host.interaction().can_reach(tree, object.id())
                    && is_clear() =>
            {
                objects.push((point, object.id()));
            }
            _ => {}
        }
    }
    Places { objects, empty }
}
