//! The retained tree, without its keys: what presenters, focus and the mirror read.

mod changes;
mod edit;
mod figure;
mod motion;
mod order;
mod query;
mod read;
mod scroll;
mod settle;

use std::time::Duration;

use kurbo::Affine;
use peniko::Color;
use rustc_hash::FxHashMap;

pub use self::changes::Changes;
pub(crate) use self::figure::Look;
pub use self::motion::Pace;
pub(crate) use self::motion::{Gait, Pose, SLIVER};
pub use self::read::NodeRef;
use crate::draw::mipmaps::Mipmaps;
use crate::hit::area::Areas;
use crate::hit::grid::Grid;
use crate::hit::index::{Index, Items};
use crate::node::Node;
use crate::{Amendment, Fonts, Layer};

/// No node.
pub(crate) const NONE: u32 = u32::MAX;
/// The target of a hit on artwork that stops the pointer.
pub(crate) const BLOCKED: u32 = u32::MAX - 1;

/// A node of a [`Tree`]. It stays the same while the node is there, and is not given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id {
    pub(crate) index: u32,
    generation: u32,
}

/// A [`Scene`](crate::Scene) with its keys interned as [`Id`]s.
#[derive(Debug)]
pub struct Tree {
    /// The first two are the roots of the layers.
    pub(crate) slots: Vec<Slot>,
    /// By slot, and apart from them so that comparing paint order reads little memory.
    pub(crate) ranks: Vec<order::Rank>,
    free: Vec<u32>,
    /// By layer.
    pub(crate) hits: [Index; 2],
    /// By layer: the boxes of nodes whose paint is not just their hit area.
    pub(crate) art: [Grid; 2],
    areas: Areas,
    shadows: crate::shadow::Shadows,
    staged: settle::Staged,
    log: changes::Log,
    amendments: FxHashMap<u32, Amendment>,
    glides: FxHashMap<u32, motion::Glide>,
    scrolls: FxHashMap<u32, kurbo::Vec2>,
    now: Duration,
    pace: Pace,
    background: Color,
    pub(crate) fonts: Fonts,
    pub(crate) mipmaps: Mipmaps,
}

#[derive(Debug, Default)]
pub(crate) struct Slot {
    pub(crate) node: Node,
    /// In the order they were added, which is focus order.
    pub(crate) children: Vec<u32>,
    pub(crate) placed: Placed,
    /// Its items in the layer's hit index.
    items: Items,
    resolved: Option<Box<figure::Resolved>>,
    generation: u32,
    alive: bool,
    /// What must be worked out again, and what the log already holds.
    flags: u8,
}

/// What a node inherits, combined with its own say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placed {
    pub(crate) to_layer: Affine,
    /// The object that a hit on this node goes to, [`BLOCKED`], or [`NONE`] to let it through.
    pub(crate) target: u32,
    /// The nearest node with an effect, this one included.
    pub(crate) effect: u32,
    /// The nearest zone or root, this one included.
    zone: u32,
    pub(crate) layer: Layer,
    shown: bool,
    /// Whether it or a node around it is scaled to nothing, which rounding could hide in the product.
    collapsed: bool,
}

impl Default for Placed {
    fn default() -> Self {
        Self {
            to_layer: Affine::IDENTITY,
            target: NONE,
            effect: NONE,
            zone: NONE,
            layer: Layer::Board,
            shown: false,
            collapsed: false,
        }
    }
}

impl Id {
    /// The id as a number. Its top eight bits are zero.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The id that gave these bits.
    #[expect(clippy::cast_possible_truncation, reason = "each half is taken apart")]
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl Layer {
    /// The node that holds the layer's objects.
    pub fn root(self) -> Id {
        Id { index: self as u32, generation: 0 }
    }
}

impl Tree {
    pub(crate) fn new() -> Self {
        let root = |layer: Layer| Slot {
            placed: Placed { zone: layer as u32, layer, shown: true, ..Placed::default() },
            alive: true,
            ..Slot::default()
        };
        Self {
            slots: Layer::ALL.map(root).into(),
            ranks: Layer::ALL
                .map(|layer| order::Rank { sequence: layer as u32, ..order::Rank::DETACHED })
                .into(),
            free: Vec::new(),
            hits: Default::default(),
            art: Default::default(),
            areas: Areas::default(),
            shadows: Default::default(),
            staged: settle::Staged::default(),
            log: changes::Log::default(),
            amendments: FxHashMap::default(),
            glides: FxHashMap::default(),
            scrolls: FxHashMap::default(),
            now: Duration::ZERO,
            pace: Pace::default(),
            background: Color::WHITE,
            fonts: Fonts::default(),
            mipmaps: Mipmaps::default(),
        }
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The bytes that the indexes take, apart from the nodes and their shapes' own tests.
    pub fn index_bytes(&self) -> usize {
        self.hits.iter().map(Index::bytes).chain(self.art.iter().map(Grid::bytes)).sum()
    }

    /// The fonts that text is shaped with.
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    #[inline]
    pub(crate) fn slot(&self, index: u32) -> &Slot {
        &self.slots[index as usize]
    }

    #[inline]
    fn slot_mut(&mut self, index: u32) -> &mut Slot {
        &mut self.slots[index as usize]
    }

    pub(crate) fn id(&self, index: u32) -> Id {
        Id { index, generation: self.slot(index).generation }
    }

    /// The object that a hit with this target belongs to.
    pub(crate) fn target_id(&self, target: u32) -> Option<Id> {
        (target < BLOCKED).then(|| self.id(target))
    }

    fn amendment(&self, index: u32) -> Option<&Amendment> {
        if self.amendments.is_empty() { None } else { self.amendments.get(&index) }
    }
}
