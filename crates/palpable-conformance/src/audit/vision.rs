//! Objects that differ only in colours which a colour-blind player sees as one.

use palpable_runtime::{Game, Host};
use palpable_scene::color::{LinearSrgb, Oklab, OpaqueColor};
use palpable_scene::{Color, NodeRef, Paint};
use rustc_hash::FxHashMap;

use crate::Finding;
use crate::cause::COLOUR_BLIND;
use crate::player::reachable;

/// Colours this far apart in Oklab are meant to differ, and colours this near cannot be told apart at a glance.
const DISTINCT: f32 = 0.15;
const CONFUSED: f32 = 0.06;
/// Among more sets of colours than this, colour is shading and not a code.
const MOST_PALETTES: usize = 32;

/// One kind of colour blindness.
pub(crate) struct Deficiency {
    pub(crate) name: &'static str,
    /// Takes linear sRGB to what is seen.
    pub(crate) matrix: [[f32; 3]; 3],
}

/// The matrices are those of Machado, Oliveira and Fernandes (2009), at full severity.
pub(crate) const DEFICIENCIES: [Deficiency; 3] = [
    Deficiency {
        name: "deuteranopia",
        matrix: [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.011820, 0.042940, 0.968881],
        ],
    },
    Deficiency {
        name: "protanopia",
        matrix: [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ],
    },
    Deficiency {
        name: "tritanopia",
        matrix: [
            [1.255528, -0.076749, -0.178779],
            [-0.078411, 0.930809, 0.147602],
            [0.004733, 0.691367, 0.303900],
        ],
    },
];

/// The colours of an object's parts, and the objects that have them.
struct Palette<'a> {
    colors: Vec<Color>,
    objects: Vec<NodeRef<'a>>,
}

impl Deficiency {
    fn see(&self, color: Color) -> Color {
        let [red, green, blue] = color.discard_alpha().convert::<LinearSrgb>().components;
        let seen = self.matrix.map(|row| (row[0] * red + row[1] * green + row[2] * blue).clamp(0.0, 1.0));
        OpaqueColor::<LinearSrgb>::new(seen).with_alpha(1.0).convert()
    }
}

pub(super) fn confused<G: Game>(host: &Host<G>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for palettes in palettes_by_shape(host).iter().filter(|palettes| palettes.len() <= MOST_PALETTES) {
        for palette in palettes {
            let confusion = palettes.iter().find_map(|other| Some((other, confusing(palette, other)?)));
            let Some((other, deficiency)) = confusion else { continue };
            let message = format!("with {} it looks like {:?}", deficiency.name, other.objects[0].label());
            let find = |&object| Finding::on(host, object, &COLOUR_BLIND, message.clone());
            findings.extend(palette.objects.iter().map(find));
        }
    }
    findings
}

fn confusing(one: &Palette<'_>, other: &Palette<'_>) -> Option<&'static Deficiency> {
    let difference = |see: &dyn Fn(Color) -> Color| {
        let oklab = |&color: &Color| see(color).discard_alpha().convert::<Oklab>();
        one.colors.iter().zip(&other.colors).map(|(a, b)| oklab(a).difference(oklab(b))).fold(0.0, f32::max)
    };
    if difference(&|color| color) < DISTINCT {
        return None;
    }
    DEFICIENCIES.iter().find(|deficiency| difference(&|color| deficiency.see(color)) < CONFUSED)
}

/// The palettes of each family of objects that have the same shapes and text.
fn palettes_by_shape<G: Game>(host: &Host<G>) -> Vec<Vec<Palette<'_>>> {
    let mut places = FxHashMap::default();
    let mut families: Vec<Vec<Palette<'_>>> = Vec::new();
    for object in reachable(host).filter(|object| !object.is_disabled()) {
        let Some((shapes, colors)) = shapes_and_colors(object) else { continue };
        let place = *places.entry(shapes).or_insert(families.len());
        if place == families.len() {
            families.push(Vec::new());
        }
        let family = &mut families[place];
        match family.iter().position(|palette| palette.colors == colors) {
            Some(known) => family[known].objects.push(object),
            None if family.len() <= MOST_PALETTES => family.push(Palette { colors, objects: vec![object] }),
            None => {}
        }
    }
    families
}

/// Each part's size, corners and text, and its colour. `None` if any is not of one colour.
fn shapes_and_colors(object: NodeRef<'_>) -> Option<(Vec<String>, Vec<Color>)> {
    let mut shapes = Vec::new();
    let mut colors = Vec::new();
    for part in object.subtree().filter(|part| part.is_shown()) {
        for (region, paint) in part.paints() {
            let Paint::Solid(color) = paint else { return None };
            let size = part.own_paint_bounds()?.size();
            let corners = region.shape.to_path().elements().len();
            let text = part.text().map_or("", |text| text.as_str());
            shapes.push(format!("{:.1} {:.1} {corners} {text}", size.width, size.height));
            colors.push(*color);
        }
    }
    Some((shapes, colors))
}
