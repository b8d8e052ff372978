//! A player at one running game, on any driver. The harness and every requirement play through it.

mod hands;
mod keys;
mod stepping;
mod touch;
mod ways;

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::DerefMut;
use std::rc::Rc;

use palpable_interact::{ActionInfo, ReaderProfile, Request, Settings};
use palpable_present::{Approximation, Status};
use palpable_runtime::{Game, Host, Launch};
use palpable_scene::{Camera, Id, Image, Layer, NodeRef, Rect, Role};

pub(crate) use self::hands::aim;
pub(crate) use self::keys::{Stride, strides};
use crate::picture::{Blocks, Renderer};
use crate::reader::Reader;
use crate::rehearsal::Rehearsal;
use crate::spy::{Log, watch};
use crate::{Checked, Driver, ensure};

/// Something that never stops gliding is waited for this many tenths of a second.
const LONGEST_GLIDE: usize = 50;

pub(crate) struct Player<G, D> {
    pub(crate) driver: D,
    pub(crate) log: Rc<RefCell<Log>>,
    pub(crate) reader: Option<Reader>,
    /// What has been said and not yet taken.
    pub(crate) said: Vec<String>,
    /// Whether commands are given by a gamepad instead of the keyboard.
    holds_gamepad: bool,
    /// The keys, buttons and switches that have been pressed and not yet taken.
    pub(crate) pressed: Vec<String>,
    game: PhantomData<G>,
}

/// All that a switch of presenter must leave as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot {
    pub(crate) objects: Vec<String>,
    pub(crate) selected: Vec<String>,
    pub(crate) targets: Vec<String>,
    pub(crate) focus: Option<String>,
    camera: Camera,
}

/// Whether a press or Enter on an object asks the game to activate it.
pub(crate) fn is_activated(object: NodeRef<'_>) -> bool {
    let semantics = object.semantics();
    let is_pressed = !matches!(semantics.role, Some(Role::Readout | Role::Stepper(_) | Role::Field { .. }));
    is_pressed && !object.is_disabled() && semantics.action.is_empty()
}

/// What a script or a report calls an object.
pub(crate) fn name_of<G: Game>(host: &Host<G>, id: Id) -> String {
    host.scene().name_of(id).unwrap_or_else(|| "a removed object".into())
}

pub(crate) fn object_id<G: Game>(host: &Host<G>, key: &G::Key) -> Checked<Id> {
    let id = host.scene().id(key).filter(|&id| host.scene().tree().object(id).is_some());
    id.ok_or_else(|| format!("the view shows no object {key:?}"))
}

/// The button of an action, if one can be reached.
pub(crate) fn button_of<G: Game>(host: &Host<G>, action: &str) -> Option<Id> {
    let tree = host.scene().tree();
    let mut buttons = tree.objects().filter(|object| object.semantics().action == action).map(NodeRef::id);
    buttons.find(|&id| host.interaction().can_reach(tree, id))
}

/// The game's own actions that can be done now.
pub(crate) fn open_actions<G: Game>(host: &Host<G>) -> Vec<ActionInfo> {
    let mut actions = host.interaction().actions(host.scene().tree());
    actions.retain(|action| !action.is_built_in && action.zone.is_none() && action.unavailable.is_none());
    if host.interaction().modal().is_some() {
        actions.retain(|action| button_of(host, &action.id).is_some());
    }
    actions
}

/// The objects that no modal zone shuts out.
pub(crate) fn reachable<G: Game>(host: &Host<G>) -> impl Iterator<Item = NodeRef<'_>> {
    let tree = host.scene().tree();
    tree.objects().filter(move |object| host.interaction().can_reach(tree, object.id()))
}

/// The boxes, in pixels, of all that the presenter says that it draws only roughly.
fn approximated_areas<G: Game>(host: &mut Host<G>) -> Vec<Rect> {
    let approximations = host.approximations();
    if approximations.is_empty() {
        return Vec::new();
    }
    let is_rough = |node: &NodeRef<'_>| {
        (node.blend().is_some() && approximations.contains(&Approximation::BlendMode))
            || (node.opacity() < 1.0 && approximations.contains(&Approximation::GroupOpacity))
    };
    let camera = host.camera();
    let mut areas = Vec::new();
    for layer in Layer::ALL {
        let to_pixels = camera.layer_to_window(layer).then_scale(camera.viewport().scale_factor);
        let rough = host.scene().tree().root(layer).subtree().filter(is_rough);
        areas.extend(
            rough.filter_map(NodeRef::paint_bounds).map(|bounds| to_pixels.transform_rect_bbox(bounds)),
        );
    }
    areas
}

impl<G: Game, D: Driver<G>> Player<G, D> {
    pub(crate) async fn start(launch: Launch, game: G) -> Checked<Self> {
        Self::start_by(launch, async |launch| D::start(launch, game).await).await
    }

    pub(crate) async fn start_by(
        mut launch: Launch,
        start: impl AsyncFnOnce(Launch) -> Checked<D>,
    ) -> Checked<Self> {
        let log = Rc::default();
        launch.presenters = launch.presenters.into_iter().map(|offer| watch(offer, &log)).collect();
        let mut player = Self {
            driver: start(launch).await?,
            log,
            reader: None,
            said: Vec::new(),
            holds_gamepad: false,
            pressed: Vec::new(),
            game: PhantomData,
        };
        // A platform that always has a screen-reader adapter speaks only through that.
        if player.host().mirror().is_some() {
            player.attach_reader();
        }
        if let Some(mistake) = player.host().mistakes().first() {
            return Err(mistake.clone());
        }
        let refused = player.host().view_error().map(ToString::to_string);
        refused.map_or(Ok(player), |error| Err(format!("the first view was refused: {error}")))
    }

    pub(crate) fn host(&mut self) -> impl DerefMut<Target = Host<G>> {
        self.driver.host()
    }

    pub(crate) fn settings(&mut self) -> Settings {
        self.host().settings().clone()
    }

    pub(crate) fn name(&mut self, id: Id) -> String {
        name_of(&self.host(), id)
    }

    pub(crate) fn focus(&mut self) -> Option<Id> {
        self.host().interaction().focus()
    }

    /// Turns a screen reader on.
    pub(crate) fn attach_reader(&mut self) {
        self.listen();
        let mut host = self.driver.host();
        if host.mirror().is_none() {
            host.set_mirror(Some(ReaderProfile::default()));
            host.mirror_update();
        }
        self.reader = host.mirror().map(|mirror| Reader::new(mirror.whole()));
    }

    /// Takes in the mirror's updates and what is said, and counts the updates.
    pub(crate) fn listen(&mut self) -> usize {
        // What is taken here is not the mirror's to say. A platform with its own adapter has left none.
        self.said.extend(self.driver.host().take_speech());
        let updates = if self.host().mirror().is_some() { self.driver.mirror_updates() } else { Vec::new() };
        let told = self.reader.as_mut().map(|reader| reader.follow(updates)).unwrap_or_default();
        let unheard: Vec<String> = told.spoken.into_iter().filter(|text| !self.said.contains(text)).collect();
        self.said.extend(unheard);
        told.updates
    }

    /// Carries out the lines of a headless script.
    pub(crate) async fn play(&mut self, script: &str) -> Checked<()> {
        for line in script.lines() {
            self.driver.play(line).await.map_err(|problem| format!("`{}`: {problem}", line.trim()))?;
            self.pressed.extend(line.strip_prefix("key ").map(String::from));
            self.listen();
        }
        Ok(())
    }

    /// Plays a script, and waits for what it set gliding.
    pub(crate) async fn reach(&mut self, script: &str) -> Checked<()> {
        self.play(script).await?;
        for _ in 0..LONGEST_GLIDE {
            if !self.host().scene().tree().is_moving() || self.host().is_closed() {
                break;
            }
            self.play("tick 0.1").await?;
        }
        Ok(())
    }

    /// What the game would be asked if this were played.
    pub(crate) async fn rehearse(&mut self, script: &str) -> Checked<Vec<Request>> {
        let rehearsal = Rehearsal::begin(&mut self.host());
        let played = self.play(script).await;
        let requests = rehearsal.end(&mut self.host());
        played.map(|()| requests)
    }

    /// Draws until the picture is up to date.
    pub(crate) async fn draw(&mut self) -> Checked<()> {
        while self.host().needs_frame() {
            self.host().present();
            self.play("# a fallback may be mounting").await?;
        }
        Ok(())
    }

    pub(crate) async fn screenshot(&mut self) -> Checked<Image> {
        self.draw().await?;
        let pixels = self.host().screenshot();
        pixels.await.map_err(|failure| format!("no picture: {failure}"))
    }

    /// The picture as it should be.
    pub(crate) fn expected(&mut self) -> Checked<Image> {
        self.host().with_frame(|frame| Renderer::new().draw(frame))
    }

    pub(crate) fn must_be_on(&mut self, presenter: &str) -> Checked<()> {
        let host = self.host();
        ensure(*host.status() == Status::Showing(presenter.into()), || {
            let cause = host.failures().last().map(|cause| format!(" ({cause})")).unwrap_or_default();
            format!("{presenter} should be drawing, but the status is {:?}{cause}", host.status())
        })
    }

    /// Holds `presenter` to be showing the game as it is, and gives its picture with the expected one.
    pub(crate) async fn must_show(&mut self, presenter: &str) -> Checked<(Image, Blocks)> {
        self.draw().await?;
        // Both are of one moment: in real time, a caption could end while the pixels are on their way.
        let pixels = self.host().screenshot();
        let expected = Blocks::of(&self.expected()?);
        let rough = approximated_areas(&mut self.host());
        let picture = pixels.await.map_err(|failure| format!("no picture: {failure}"))?;
        self.must_be_on(presenter)?;
        Blocks::of(&picture).must_be_like(&expected, &rough)?;
        Ok((picture, expected))
    }

    pub(crate) fn snapshot(&mut self, presenters: &[String]) -> Snapshot {
        let host = self.driver.host();
        let mut presenters = presenters.to_vec();
        presenters.sort_by_key(|name| usize::MAX - name.len());
        let describe = |object: NodeRef<'_>| {
            // A label may rightly name the presenter.
            let label =
                presenters.iter().fold(object.label().to_owned(), |label, name| label.replace(name, "…"));
            format!(
                "{} {label:?}{}",
                name_of(&host, object.id()),
                if object.is_disabled() { " disabled" } else { "" }
            )
        };
        let names = |ids: &[Id]| ids.iter().map(|&id| name_of(&host, id)).collect();
        Snapshot {
            objects: host.scene().tree().objects().map(describe).collect(),
            selected: names(host.interaction().selected()),
            targets: names(host.interaction().targets()),
            focus: host.interaction().focus().map(|id| name_of(&host, id)),
            camera: host.camera(),
        }
    }
}

impl Snapshot {
    pub(crate) fn must_equal(&self, before: &Self) -> Checked<()> {
        let changed = |what, from: &dyn std::fmt::Debug, to: &dyn std::fmt::Debug| {
            format!("{what} went from {from:?} to {to:?}")
        };
        ensure(self.selected == before.selected, || {
            changed("the selection", &before.selected, &self.selected)
        })?;
        ensure(self.targets == before.targets, || changed("the targets", &before.targets, &self.targets))?;
        ensure(self.focus == before.focus, || changed("focus", &before.focus, &self.focus))?;
        ensure(self.camera == before.camera, || changed("the camera", &before.camera, &self.camera))?;
        let same = self.objects.iter().zip(&before.objects).take_while(|(a, b)| a == b).count();
        ensure(self.objects == before.objects, || {
            changed("an object", &before.objects.get(same), &self.objects.get(same))
        })
    }
}
