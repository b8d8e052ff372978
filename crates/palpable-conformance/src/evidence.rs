//! What is kept along the way, for the report to show.

use std::collections::BTreeMap;

use palpable_runtime::{Game, Host};
use palpable_scene::{Frame, Id, Image, Point, Size};
use palpable_script::outline as tree_lines;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::games::Moment;
use crate::picture::Renderer;
use crate::{Checked, Finding, MoveEffort};

/// The most arrows that are drawn, lines of a walk that are kept, and objects whose tree is written out.
const MOST_ARROWS: usize = 6000;
const MOST_SPOKEN: usize = 40;
const MOST_IN_TREE: usize = 2000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub(crate) findings: Vec<Finding>,
    pub(crate) exhibits: Vec<Exhibit>,
    /// One state as each presenter drew it.
    pub(crate) pictures: BTreeMap<String, Image>,
    pub(crate) disputes: Vec<Dispute>,
    pub(crate) efforts: Vec<MoveEffort>,
    /// The opening of a game, by keyboard.
    pub(crate) moments: Vec<Moment>,
    known: FxHashSet<(&'static str, String)>,
}

/// One state.
#[derive(Clone, Debug)]
pub(crate) struct Exhibit {
    pub(crate) name: String,
    pub(crate) size: Size,
    pub(crate) picture: Image,
    /// What was said on the way to it.
    pub(crate) said: Vec<String>,
    /// What is said as focus visits its first objects.
    pub(crate) walk: Vec<String>,
    pub(crate) tree: Vec<String>,
    pub(crate) arrows: Vec<(Point, Point)>,
    places: FxHashMap<Id, Option<Point>>,
}

/// The points at which a presenter picked wrongly.
#[derive(Clone, Debug)]
pub(crate) struct Dispute {
    pub(crate) presenter: String,
    pub(crate) size: Size,
    pub(crate) picture: Image,
    pub(crate) points: Vec<Point>,
}

impl Evidence {
    /// Keeps a finding, unless its object already has one with that cause.
    pub(crate) fn add(&mut self, finding: Finding) {
        if self.known.insert((finding.group, finding.key.clone())) {
            self.findings.push(finding);
        }
    }
}

impl Exhibit {
    pub(crate) fn new<G: Game>(name: &str, host: &Host<G>, picture: Image, said: Vec<String>) -> Self {
        let is_small = host.scene().tree().objects().nth(MOST_IN_TREE).is_none();
        let tree = if is_small { tree_lines(&host.mirror_snapshot()) } else { Vec::new() };
        Self {
            name: name.into(),
            size: host.camera().viewport().size,
            picture,
            said,
            walk: Default::default(),
            tree,
            arrows: Default::default(),
            places: Default::default(),
        }
    }

    pub(crate) fn wants_speech(&self) -> bool {
        self.walk.len() < MOST_SPOKEN
    }

    pub(crate) fn add_arrow<G: Game>(&mut self, host: &Host<G>, from: Id, to: Id) {
        let camera = host.camera();
        let mut place = |id| {
            let middle = || {
                host.scene().tree().node(id).map(|node| camera.layer_to_window(node.layer()) * node.center())
            };
            *self.places.entry(id).or_insert_with(middle)
        };
        if self.arrows.len() < MOST_ARROWS
            && let Some((from, to)) = place(from).zip(place(to))
            && camera.viewport().contains(from)
        {
            self.arrows.push((from, to));
        }
    }
}

impl Dispute {
    pub(crate) fn new(presenter: &str, frame: Frame<'_>, points: Vec<Point>) -> Checked<Self> {
        Ok(Self {
            presenter: presenter.into(),
            size: frame.camera.viewport().size,
            picture: Renderer::new().draw(frame)?,
            points,
        })
    }
}
