//! The text of an export, with whatever is used twice written once.

use std::fmt::Write;
use std::hash::BuildHasher;

use palpable_markup::image;
use palpable_scene::kurbo::PathEl;
use palpable_scene::peniko::ImageData;
use palpable_scene::{Point, Shape};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::number;

/// How the id of each definition starts.
pub(super) const ID_PREFIX: &str = "palpable-";
/// Stands for a definition's own id until it has one. No label or key is ever part of a definition.
pub(super) const OWN_ID: &str = "{id}";
/// Path data shorter than this is repeated, since a `use` would be no shorter.
const WORTH_SHARING: usize = 40;
/// How many earlier outlines with the same box a new one is compared with.
const MOST_COMPARED: usize = 16;

/// Whether an outline is shared is known only at the end, so the text waits in pieces.
#[derive(Default)]
pub(super) struct Document {
    body: Vec<Piece>,
    definitions: Vec<Piece>,
    outlines: Vec<Outline>,
    /// By the bits of their boxes.
    outlines_by_box: FxHashMap<[u64; 4], Vec<OutlineId>>,
    /// The id of each gradient and pattern, by its markup.
    paints: FxHashMap<String, String>,
    /// The id of each clip, by its outline and attributes.
    clips: FxHashMap<(OutlineId, String), String>,
    /// The id of each image element, by the id of its pixels.
    images: FxHashMap<u64, String>,
    /// Pictures that were decoded apart may still be the same. By a hash of their pixels.
    pictures: FxHashMap<u64, (ImageData, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct OutlineId(usize);

struct Outline {
    shape: Shape,
    data: String,
    uses: usize,
}

enum Piece {
    Text(String),
    /// A `path` or a `use`, with these attributes.
    Path(OutlineId, String),
}

impl Document {
    pub(super) fn line(&mut self, markup: String) {
        self.body.push(Piece::Text(markup));
    }

    pub(super) fn path(&mut self, shape: &Shape, attributes: String) {
        let outline = self.outline(shape);
        self.outlines[outline.0].uses += 1;
        self.body.push(Piece::Path(outline, attributes));
    }

    /// The id of a clip of this shape.
    pub(super) fn clip(&mut self, shape: &Shape, attributes: String) -> String {
        let outline = self.outline(shape);
        let clip = (outline, attributes.clone());
        if let Some(id) = self.clips.get(&clip) {
            return id.clone();
        }
        let id = format!("{ID_PREFIX}c{}", self.clips.len());
        self.outlines[outline.0].uses += 1;
        self.definitions.extend([
            Piece::Text(format!(r#"<clipPath id="{id}">"#)),
            Piece::Path(outline, attributes),
            Piece::Text("</clipPath>".into()),
        ]);
        self.clips.insert(clip, id.clone());
        id
    }

    /// The id of a gradient or pattern, whose markup has [`OWN_ID`] in the place of one.
    pub(super) fn paint(&mut self, markup: String) -> String {
        if let Some(id) = self.paints.get(&markup) {
            return id.clone();
        }
        let id = format!("{ID_PREFIX}f{}", self.paints.len());
        self.definitions.push(Piece::Text(markup.replacen(OWN_ID, &id, 1)));
        self.paints.insert(markup, id.clone());
        id
    }

    /// The id of an `image` element with these pixels.
    pub(super) fn image(&mut self, pixels: &ImageData) -> String {
        if let Some(id) = self.images.get(&pixels.data.id()) {
            return id.clone();
        }
        let hash = FxBuildHasher.hash_one(pixels.data.data());
        let id = match self.pictures.get(&hash) {
            Some((known, id)) if known.width == pixels.width && known.data.data() == pixels.data.data() => {
                id.clone()
            }
            _ => {
                let id = format!("{ID_PREFIX}i{}", self.images.len());
                self.definitions.push(Piece::Text(image(&id, pixels)));
                self.pictures.insert(hash, (pixels.clone(), id.clone()));
                id
            }
        };
        self.images.insert(pixels.data.id(), id.clone());
        id
    }

    /// Adds the definitions and then the body to `out`.
    pub(super) fn write(&self, out: &mut String) {
        out.push_str("<defs>\n");
        for (index, outline) in self.outlines.iter().enumerate() {
            if outline.is_shared() {
                _ = writeln!(out, r#"<path id="{ID_PREFIX}p{index}" d="{}"/>"#, outline.data);
            }
        }
        self.write_pieces(&self.definitions, out);
        out.push_str("</defs>\n");
        self.write_pieces(&self.body, out);
    }

    fn write_pieces(&self, pieces: &[Piece], out: &mut String) {
        for piece in pieces {
            _ = match piece {
                Piece::Text(text) => writeln!(out, "{text}"),
                Piece::Path(OutlineId(index), attributes) if self.outlines[*index].is_shared() => {
                    writeln!(out, r##"<use{attributes} href="#{ID_PREFIX}p{index}"/>"##)
                }
                Piece::Path(OutlineId(index), attributes) => {
                    writeln!(out, r#"<path{attributes} d="{}"/>"#, self.outlines[*index].data)
                }
            };
        }
    }

    fn outline(&mut self, shape: &Shape) -> OutlineId {
        let bounds = shape.bounds();
        let bits = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(f64::to_bits);
        let alike = self.outlines_by_box.entry(bits).or_default();
        let mut latest = alike.iter().rev().take(MOST_COMPARED);
        if let Some(&known) = latest.find(|known| self.outlines[known.0].shape == *shape) {
            return known;
        }
        let id = OutlineId(self.outlines.len());
        alike.push(id);
        self.outlines.push(Outline { shape: shape.clone(), data: path_data(shape), uses: 0 });
        id
    }
}

impl Outline {
    fn is_shared(&self) -> bool {
        self.uses > 1 && self.data.len() >= WORTH_SHARING
    }
}

fn path_data(shape: &Shape) -> String {
    let mut data = String::new();
    let mut pen = None;
    for element in shape.to_path() {
        _ = match element {
            PathEl::MoveTo(to) => write!(data, "M{} {}", number(to.x), number(to.y)),
            PathEl::LineTo(to) => match pen {
                Some(Point { y, .. }) if y == to.y => write!(data, "H{}", number(to.x)),
                Some(Point { x, .. }) if x == to.x => write!(data, "V{}", number(to.y)),
                _ => write!(data, "L{} {}", number(to.x), number(to.y)),
            },
            PathEl::QuadTo(handle, to) => {
                let [a, b, x, y] = [handle.x, handle.y, to.x, to.y].map(number);
                write!(data, "Q{a} {b} {x} {y}")
            }
            PathEl::CurveTo(leaving, arriving, to) => {
                let [a, b, c, d, x, y] =
                    [leaving.x, leaving.y, arriving.x, arriving.y, to.x, to.y].map(number);
                write!(data, "C{a} {b} {c} {d} {x} {y}")
            }
            PathEl::ClosePath => write!(data, "Z"),
        };
        pen = element.end_point();
    }
    data
}
