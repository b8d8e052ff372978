//! A scene cut down to its hit areas, painted as they are hit: to shrink a disagreement, and to see edges.

use std::fmt::Write;

use palpable_present::Presenter;
use palpable_scene::{
    Affine, Camera, Color, Fill, Frame, Layer, NodeRef, Object, Point, Rect, Region, Scene, Shape,
};

use super::disagreements;
use crate::Checked;
use crate::checked::minimise;

/// Corners of the colour cube, so that each is as far as can be from the others and from the grey ground.
pub(super) const COLORS: [[u8; 3]; 9] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 0],
    [255, 0, 255],
    [0, 255, 255],
    [0, 0, 0],
    [255, 255, 255],
    [128, 128, 128],
];
pub(super) const GROUND: usize = 8;

/// One node's hit area.
#[derive(Clone)]
pub(super) struct Piece {
    label: String,
    /// Its place in [`COLORS`].
    pub(super) color: usize,
    layer: Layer,
    region: Region,
    transform: Affine,
    /// Outermost first, each with its transform to the layer.
    clips: Vec<(Shape, Fill, Affine)>,
}

/// The hit areas that come near a box of the window, bottom first.
pub(super) fn pieces(frame: &Frame<'_>, near: Rect) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut stack: Vec<NodeRef<'_>> =
        Layer::ALL.into_iter().rev().map(|layer| frame.tree.root(layer)).collect();
    while let Some(node) = stack.pop() {
        stack.extend(node.children_by_paint_order().into_iter().rev().filter(|child| child.is_shown()));
        let to_window = frame.camera.layer_to_window(node.layer()) * node.to_layer();
        let Some(region) =
            node.hit_area().filter(|region| to_window.transform_rect_bbox(region.bounds()).overlaps(near))
        else {
            continue;
        };
        let clip =
            |above: NodeRef<'_>| above.clip().map(|(shape, rule)| (shape.clone(), rule, above.to_layer()));
        let mut clips: Vec<_> = node.lineage().filter_map(clip).collect();
        clips.reverse();
        let owner = node.target().and_then(|id| frame.tree.node(id));
        if to_window.inverse().is_finite() {
            pieces.push(Piece {
                label: owner.map_or("artwork that blocks", NodeRef::label).into(),
                color: owner.map_or(0, |owner| (owner.id().to_bits() % 1009 * 5 % 8) as usize),
                layer: node.layer(),
                region,
                transform: node.to_layer(),
                clips,
            });
        }
    }
    pieces
}

/// A scene in which each piece is an object, known by its place.
pub(super) fn scene(pieces: &[Piece]) -> Checked<Scene<usize>> {
    let color = |[red, green, blue]: [u8; 3]| Color::from_rgb8(red, green, blue);
    let mut scene = Scene::new();
    let mut layers = [Vec::new(), Vec::new()];
    for (key, piece) in pieces.iter().enumerate() {
        let Region { shape, fill, stroke } = &piece.region;
        let paint = color(COLORS[piece.color]);
        let object = Object::new(key, &piece.label, shape).transform(piece.transform);
        let object = fill.iter().fold(object, |object, &rule| object.fill(paint).fill_rule(rule));
        let object = stroke.iter().fold(object, |object, stroke| object.stroke(stroke.clone(), paint));
        let clipped = |inner, (shape, rule, to_layer): &(Shape, Fill, Affine)| {
            Object::group().clip_by_rule(*to_layer * shape.to_path(), *rule).child(inner)
        };
        layers[piece.layer as usize].push(piece.clips.iter().rev().fold(object, clipped));
    }
    let [board, screen] = layers;
    scene.reconcile(board, screen).map_err(|error| error.to_string())?;
    scene.set_background(color(COLORS[GROUND]));
    Ok(scene)
}

/// Takes away objects, clips and strokes while a disagreement lasts, and writes what is left as a test.
pub(crate) async fn shrink(
    presenter: &mut dyn Presenter,
    name: &str,
    frame: &Frame<'_>,
    point: Point,
) -> Checked {
    let mut disagrees = async |pieces: &[Piece]| -> Checked<bool> {
        let scene = scene(pieces)?;
        Ok(!disagreements(presenter, &Frame::new(scene.tree(), frame.camera), &[point]).await?.is_empty())
    };
    let mut kept = pieces(frame, frame.camera.viewport().size.to_rect());
    if !disagrees(&kept).await? {
        return Ok("It does not happen with the hit areas alone, so it cannot be shrunk.".into());
    }
    kept = minimise(kept, usize::MAX, &mut disagrees).await?;
    let simplifications: [fn(&mut Piece); 2] =
        [|piece| piece.clips.clear(), |piece| piece.region.stroke = None];
    for (at, simplify) in (0..kept.len()).flat_map(|at| simplifications.map(|simplify| (at, simplify))) {
        let mut simpler = kept.clone();
        simplify(&mut simpler[at]);
        if disagrees(&simpler).await? {
            kept = simpler;
        }
    }
    Ok(format!(
        "Shrunk to {} of its objects, as a test:\n\n{}",
        kept.len(),
        test(&kept, name, frame.camera, point)
    ))
}

fn test(pieces: &[Piece], presenter: &str, camera: Camera, point: Point) -> String {
    let mut text = "use palpable::*;\n\n#[test]\nfn the_presenter_agrees_with_the_reference() {\n".to_owned();
    text += "    let path = |data| kurbo::BezPath::from_svg(data).expect(\"path data\");\n    let mut scene = Scene::new();\n";
    for (key, Piece { label, layer, region, transform, clips, .. }) in pieces.iter().enumerate() {
        _ = write!(
            text,
            "    let object = Object::new({key}, {label:?}, path({:?}))",
            region.shape.to_path().to_svg()
        );
        _ = write!(text, "\n        .transform(Affine::new({:?}))", transform.as_coeffs());
        if let Some(rule) = region.fill {
            _ = write!(text, "\n        .fill(Color::BLACK)\n        .fill_rule(Fill::{rule:?})");
        }
        if let Some(stroke) = &region.stroke {
            let dashes = stroke
                .dash_pattern()
                .map(|(lengths, offset)| format!(".dashes({lengths:?}, {offset:?})"))
                .unwrap_or_default();
            let style = format!(
                ".cap(Cap::{:?}).join(Join::{:?}).miter_limit({:?})",
                stroke.cap, stroke.join, stroke.miter_limit
            );
            _ = write!(
                text,
                "\n        .stroke(Stroke::new({:?}){style}{dashes}, Color::BLACK)",
                stroke.width
            );
        }
        text += ";\n";
        for (shape, rule, to_layer) in clips.iter().rev() {
            let clip = (*to_layer * shape.to_path()).to_svg();
            _ = writeln!(
                text,
                "    let object = Object::group().clip_by_rule(path({clip:?}), Fill::{rule:?}).child(object);"
            );
        }
        _ = writeln!(
            text,
            "    scene.{}(object).expect(\"a sound object\");",
            if *layer == Layer::Board { "add" } else { "add_to_screen" }
        );
    }
    let viewport = camera.viewport();
    let origin = camera.scene_to_window().translation();
    let size = format!("Size::new({:?}, {:?})", viewport.size.width, viewport.size.height);
    _ = writeln!(
        text,
        "    let mut camera = Camera::new(Viewport {{ size: {size}, scale_factor: {:?} }});",
        viewport.scale_factor
    );
    _ = writeln!(
        text,
        "    camera.zoom_about(Point::ZERO, {:?});\n    camera.pan(Vec2::new({:?}, {:?}));",
        camera.zoom(),
        origin.x,
        origin.y
    );
    _ = writeln!(
        text,
        "    conformance::assert_agrees(&presenters(), {presenter:?}, &scene, camera, ({:?}, {:?}));\n}}",
        point.x, point.y
    );
    text
}
