//! The game as a document, for a player who reads it instead of walking through it.

use palpable_scene::{Id, Layout, NodeRef, Role, Tree};

use crate::explore::kind_of;
use crate::{Interaction, short_label};

/// The most objects of one zone that are listed.
const MOST_LISTED: usize = 2000;

/// All that a player can reach, as text. It is made from zones, labels and kinds, so every game has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Any notices, the readouts, the selection and the possible moves.
    pub status: Vec<String>,
    /// Each zone that holds anything, outer ones first.
    pub zones: Vec<ZoneSummary>,
    /// A line for each kind of thing, such as "white rook: a1, h1".
    pub kinds: Vec<String>,
}

/// One zone of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZoneSummary {
    /// Its name.
    pub label: String,
    /// What is in it.
    pub contents: Contents,
    /// A line that counts what is left out of a very large zone.
    pub rest: Option<String>,
}

/// The objects of a zone, as the player sees them laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// One after another.
    List(Vec<String>),
    /// In rows and columns.
    Table {
        /// The header of each column.
        columns: Vec<String>,
        /// Each row's header, and its cells.
        rows: Vec<(String, Vec<String>)>,
    },
}

impl Summary {
    /// The game as it is now. It costs the same for any zone of over 2,000 objects.
    pub fn new(tree: &Tree, interaction: &Interaction) -> Self {
        let mut summary = Self { status: interaction.notices.clone(), ..Self::default() };
        let mut listed = Vec::new();
        for id in interaction.zones.open() {
            let Some((node, zone)) = tree.node(id).zip(interaction.zones.get(id)) else { continue };
            let objects = first_objects(tree, node, &zone.objects);
            if objects.is_empty() {
                continue;
            }
            if zone.layout != Layout::List {
                let readouts = objects.iter().filter(|object| object.semantics().role == Some(Role::Readout));
                summary.status.extend(readouts.map(|readout| readout.label().to_owned()));
            }
            let phrases = &interaction.phrases;
            let left_out = zone.objects.len() - objects.len();
            summary.zones.push(ZoneSummary {
                label: match node.layout() {
                    Some(_) => node.label().to_owned(),
                    None => phrases.text("summary.objects"),
                },
                contents: contents(&objects, zone.layout.columns(), interaction),
                rest: (left_out > 0).then(|| phrases.fill("and-more", [("count", left_out)])),
            });
            listed.extend(objects);
        }
        if interaction.has_selection() && interaction.zones.modals.is_empty() {
            summary.status.push(interaction.status(tree));
        }
        summary.status.extend(interaction.explorer(tree).named_targets());
        summary.kinds = kinds(&listed, interaction);
        summary
    }
}

/// As many of a zone's objects as are listed, in whole rows, from the player's side.
fn first_objects<'a>(tree: &'a Tree, zone: NodeRef<'a>, objects: &[Id]) -> Vec<NodeRef<'a>> {
    let columns = zone.layout().and_then(Layout::columns);
    let count = columns.map_or(MOST_LISTED, |columns| (MOST_LISTED / columns * columns).max(1));
    let nodes = objects.iter().filter_map(|&id| tree.node(id));
    if columns.is_some() && zone.semantics().turned {
        nodes.rev().take(count).collect()
    } else {
        nodes.take(count).collect()
    }
}

fn contents(objects: &[NodeRef<'_>], columns: Option<usize>, interaction: &Interaction) -> Contents {
    let text = |object: &NodeRef<'_>| interaction.line(*object);
    let Some(width) = columns.map(|columns| columns.min(objects.len())) else {
        return Contents::List(objects.iter().map(text).collect());
    };
    let columns: Vec<Vec<_>> =
        (0..width).map(|column| objects[column..].iter().step_by(width).copied().collect()).collect();
    let rows: Vec<Vec<_>> = objects.chunks(width).map(<[_]>::to_vec).collect();
    let cells = rows.iter().map(|row| row.iter().map(text).collect());
    Contents::Table { columns: headers(&columns), rows: headers(&rows).into_iter().zip(cells).collect() }
}

/// What names each row or column: the part of a coordinate that is its own, such as the e of e4, or else its number.
fn headers(lines: &[Vec<NodeRef<'_>>]) -> Vec<String> {
    let parts_of_first = lines.first().and_then(|line| line.first()).map_or(0, |first| parts(*first).len());
    for at in 0..parts_of_first {
        let names: Option<Vec<&str>> = lines.iter().map(|line| shared_part(line, at)).collect();
        let Some(names) = names else { continue };
        let is_distinct = names.iter().enumerate().all(|(line, name)| !names[..line].contains(name));
        if is_distinct {
            return names.into_iter().map(String::from).collect();
        }
    }
    (1..=lines.len()).map(|number| number.to_string()).collect()
}

/// The part at this place in every label of a line, if they all have the same.
fn shared_part<'a>(line: &[NodeRef<'a>], at: usize) -> Option<&'a str> {
    let part = *parts(*line.first()?).get(at)?;
    line.iter().all(|object| parts(*object).get(at) == Some(&part)).then_some(part)
}

/// The runs of letters and of digits before a label's first comma.
fn parts(object: NodeRef<'_>) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = short_label(object.label());
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_number = rest.starts_with(char::is_numeric);
        let end = rest.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != is_number);
        let (part, after) = rest.split_at(end.unwrap_or(rest.len()));
        parts.push(part);
        rest = after;
    }
    parts
}

/// The places of each kind, in the order that the kinds first come. An object that is only a name has no kind.
fn kinds(objects: &[NodeRef<'_>], interaction: &Interaction) -> Vec<String> {
    let mut order = Vec::new();
    let mut places: rustc_hash::FxHashMap<&str, Vec<&str>> = rustc_hash::FxHashMap::default();
    for &object in objects.iter().filter(|object| object.semantics().role.is_none()) {
        let kind = kind_of(object).trim();
        if kind != object.label().trim() {
            let places = places.entry(kind).or_default();
            if places.is_empty() {
                order.push(kind);
            }
            places.push(short_label(object.label()));
        }
    }
    let line = |kind: &str| {
        interaction.phrases.fill("summary.kind", [("kind", kind), ("places", &places[kind].join(", "))])
    };
    order.into_iter().map(line).collect()
}
