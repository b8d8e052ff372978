//! usvg's paints as the scene's. What the scene cannot express is rasterised by resvg.

use palpable_scene::peniko::{Extend, InterpolationAlphaSpace};
use palpable_scene::{Affine, BlendMode, Color, Gradient, Image, MAX_IMAGE_SIDE, Mix, Paint, Point, Rect};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;
use usvg::{BaseGradient, ImageKind, Node, Pattern, SpreadMethod};

use crate::ImportError;
use crate::geometry::{affine, rect};
use crate::limits::{Limit, MAX_ELEMENTS, MAX_RASTER_PIXELS};

/// Rasterised art is made sharp for a page shown about this many pixels across.
const SHARP_AT: f64 = 2400.0;

pub(crate) struct Painter {
    page: Rect,
    /// Raster pixels to a pixel of the page.
    density: f64,
    pixels: u64,
    /// How many nodes resvg has been given, with each pattern and mask counted wherever it is used.
    nodes: u32,
    /// By the address of a gradient or pattern and the bits of an opacity.
    known: FxHashMap<(usize, u32), Paint>,
    /// By the address of an image file's bytes and the bits of a density.
    pictures: FxHashMap<(usize, u64), Paint>,
}

impl Painter {
    pub(crate) fn new(page: Rect) -> Self {
        let wanted = SHARP_AT / page.size().max_side();
        Self {
            page,
            density: if wanted < 1.0 { wanted.max(0.25) } else { wanted.floor().min(4.0) },
            pixels: 0,
            nodes: 0,
            known: FxHashMap::default(),
            pictures: FxHashMap::default(),
        }
    }

    pub(crate) fn paint(
        &mut self,
        paint: &usvg::Paint,
        opacity: f32,
        to_page: Affine,
    ) -> Result<Paint, ImportError> {
        let address = match paint {
            usvg::Paint::Color(color) => {
                return Ok(Color::from_rgb8(color.red, color.green, color.blue).with_alpha(opacity).into());
            }
            usvg::Paint::LinearGradient(shared) => std::sync::Arc::as_ptr(shared).addr(),
            usvg::Paint::RadialGradient(shared) => std::sync::Arc::as_ptr(shared).addr(),
            usvg::Paint::Pattern(shared) => std::sync::Arc::as_ptr(shared).addr(),
        };
        if let Some(known) = self.known.get(&(address, opacity.to_bits())) {
            return Ok(known.clone());
        }
        let point = |x: f32, y: f32| Point::new(x.into(), y.into());
        let converted = match paint {
            usvg::Paint::LinearGradient(g) => {
                gradient(Gradient::new_linear(point(g.x1(), g.y1()), point(g.x2(), g.y2())), g, opacity)
            }
            usvg::Paint::RadialGradient(g) => gradient(
                Gradient::new_two_point_radial(
                    point(g.fx(), g.fy()),
                    g.fr().get(),
                    point(g.cx(), g.cy()),
                    g.r().get(),
                ),
                g,
                opacity,
            ),
            usvg::Paint::Pattern(pattern) => self.pattern(pattern, opacity, to_page)?,
            usvg::Paint::Color(_) => unreachable!("a colour has no address"),
        };
        self.known.insert((address, opacity.to_bits()), converted.clone());
        Ok(converted)
    }

    /// A masked or filtered node as a picture in page coordinates, unless none of it is on the page.
    pub(crate) fn effects(
        &mut self,
        node: &Node,
        parent_to_page: Affine,
    ) -> Result<Option<(Rect, Paint)>, ImportError> {
        let Node::Group(group) = node else { return Ok(None) };
        let bounds = group.layer_bounding_box().map(|bounds| {
            (parent_to_page * affine(group.transform())).transform_rect_bbox(rect(bounds.to_rect()))
        });
        let Some(area) =
            bounds.map(|bounds| bounds.intersect(self.page).expand()).filter(|area| !area.is_zero_area())
        else {
            return Ok(None);
        };
        let density = if self.pixels > MAX_RASTER_PIXELS / 4 { self.density.min(1.0) } else { self.density };
        let (image, from_pixels) =
            self.rasterise(std::slice::from_ref(node), parent_to_page, area, density, 1.0)?;
        Ok(Some((area, Paint::image(&image, Extend::Pad, from_pixels))))
    }

    /// An image element's picture, in its own coordinates.
    pub(crate) fn image(
        &mut self,
        node: &Node,
        image: &usvg::Image,
        to_page: Affine,
    ) -> Result<(Rect, Paint), ImportError> {
        let area = Rect::new(0.0, 0.0, image.size().width().into(), image.size().height().into());
        let shown = self.density * to_page.determinant().abs().sqrt();
        let (ImageKind::PNG(file) | ImageKind::JPEG(file) | ImageKind::GIF(file) | ImageKind::WEBP(file)) =
            image.kind()
        else {
            return Ok((area, self.picture(node, area, shown)?));
        };
        // A photograph far finer than it is shown would only shimmer. Steps of a quarter octave let copies share.
        let density = ((shown.log2() * 4.0).ceil() / 4.0).exp2().min(1.0);
        let key = (std::sync::Arc::as_ptr(file).addr(), density.to_bits());
        if !self.pictures.contains_key(&key) {
            let picture = self.picture(node, area, density)?;
            self.pictures.insert(key, picture);
        }
        Ok((area, self.pictures[&key].clone()))
    }

    fn picture(&mut self, node: &Node, area: Rect, density: f64) -> Result<Paint, ImportError> {
        let (picture, from_pixels) =
            self.rasterise(std::slice::from_ref(node), Affine::IDENTITY, area, density, 1.0)?;
        Ok(Paint::image(&picture, Extend::Pad, from_pixels))
    }

    fn pattern(&mut self, pattern: &Pattern, opacity: f32, to_page: Affine) -> Result<Paint, ImportError> {
        let tile = rect(pattern.rect().to_rect());
        let transform = affine(pattern.transform());
        let density = self.density * (to_page * transform).determinant().abs().sqrt();
        let (image, from_pixels) = self.rasterise(
            pattern.root().children(),
            Affine::IDENTITY,
            tile.size().to_rect(),
            density,
            opacity,
        )?;
        Ok(Paint::image(
            &image,
            Extend::Repeat,
            transform * from_pixels.then_translate(tile.origin().to_vec2()),
        ))
    }

    /// Counts the work of drawing a node in a picture of `canvas` pixels, before it is done.
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    fn charge(&mut self, node: &Node, canvas: u64) -> Result<(), Limit> {
        self.nodes += 1;
        let mut charged = Ok(());
        let mut charge_all = |painter: &mut Self, group: &usvg::Group| {
            charged = charged
                .and_then(|()| group.children().iter().try_for_each(|child| painter.charge(child, canvas)))
        };
        match node {
            Node::Image(image) => {
                self.pixels =
                    self.pixels.saturating_add((image.size().width() * image.size().height()) as u64)
            }
            Node::Group(group) => {
                let passes: u64 = group.filters().iter().map(|filter| filter.nodes().len() as u64).sum();
                // A filter's step is taken to cost a sixteenth of what drawing and keeping a pixel does.
                self.pixels = self.pixels.saturating_add(passes.saturating_mul(canvas) / 16);
                charge_all(self, group);
            }
            _ => {}
        }
        node.subroots(|root| charge_all(self, root));
        charged
            .and(Limit::Elements.unless(self.nodes <= MAX_ELEMENTS))
            .and(Limit::Pixels.unless(self.pixels <= MAX_RASTER_PIXELS))
    }

    /// Draws `area` of the transformed nodes, and gives the transform from the pixels back to that area.
    #[expect(clippy::cast_possible_truncation, reason = "sizes are clamped, and resvg works in f32")]
    fn rasterise(
        &mut self,
        nodes: &[Node],
        transform: Affine,
        area: Rect,
        density: f64,
        opacity: f32,
    ) -> Result<(Image, Affine), ImportError> {
        let density = density.min(f64::from(MAX_IMAGE_SIDE / 2) / area.size().max_side());
        let [width, height] =
            [area.width(), area.height()].map(|side| ((side * density).round() as u32).max(1));
        self.pixels += u64::from(width * height);
        nodes.iter().try_for_each(|node| self.charge(node, u64::from(width * height)))?;
        let mut pixmap =
            Pixmap::new(width, height).filter(|_| self.pixels <= MAX_RASTER_PIXELS).ok_or(Limit::Pixels)?;
        let from_pixels =
            Affine::scale_non_uniform(area.width() / f64::from(width), area.height() / f64::from(height))
                .then_translate(area.origin().to_vec2());
        let [a, b, c, d, e, f] = (from_pixels.inverse() * transform).as_coeffs().map(|n| n as f32);
        for (node, bounds) in nodes.iter().filter_map(|node| Some((node, node.abs_layer_bounding_box()?))) {
            // resvg moves a lone node to the corner of its box.
            let to_pixels = usvg::Transform::from_row(a, b, c, d, e, f).pre_translate(bounds.x(), bounds.y());
            resvg::render_node(node, to_pixels, &mut pixmap.as_mut());
        }
        let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
        let rgba = straight
            .flat_map(|p| [p.red(), p.green(), p.blue(), (f32::from(p.alpha()) * opacity).round() as u8])
            .collect();
        Ok((Image::from_rgba(width, height, rgba).map_err(|_| Limit::Pixels)?, from_pixels))
    }
}

/// The same paint, for a shape that has been given this transform.
pub(crate) fn transformed(paint: Paint, transform: Affine) -> Paint {
    match paint {
        Paint::Solid(_) => paint,
        Paint::Gradient(placed) => Paint::gradient(placed.0.clone(), transform * placed.1),
        Paint::Image(placed) => Paint::Image((placed.0.clone(), transform * placed.1).into()),
    }
}

fn gradient(placed: Gradient, base: &BaseGradient, opacity: f32) -> Paint {
    let stop = |stop: &usvg::Stop| {
        let usvg::Color { red, green, blue } = stop.color();
        (stop.offset().get(), Color::from_rgb8(red, green, blue).with_alpha(stop.opacity().get() * opacity))
    };
    let extend = match base.spread_method() {
        SpreadMethod::Pad => Extend::Pad,
        SpreadMethod::Reflect => Extend::Reflect,
        SpreadMethod::Repeat => Extend::Repeat,
    };
    let stops: Vec<_> = base.stops().iter().map(stop).collect();
    let gradient = placed
        .with_stops(&stops[..])
        .with_extend(extend)
        .with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied);
    Paint::gradient(gradient, affine(base.transform()))
}

/// Each blend mode as usvg and as the scene have it.
const MIXES: [(usvg::BlendMode, Mix); 15] = [
    (usvg::BlendMode::Multiply, Mix::Multiply),
    (usvg::BlendMode::Screen, Mix::Screen),
    (usvg::BlendMode::Overlay, Mix::Overlay),
    (usvg::BlendMode::Darken, Mix::Darken),
    (usvg::BlendMode::Lighten, Mix::Lighten),
    (usvg::BlendMode::ColorDodge, Mix::ColorDodge),
    (usvg::BlendMode::ColorBurn, Mix::ColorBurn),
    (usvg::BlendMode::HardLight, Mix::HardLight),
    (usvg::BlendMode::SoftLight, Mix::SoftLight),
    (usvg::BlendMode::Difference, Mix::Difference),
    (usvg::BlendMode::Exclusion, Mix::Exclusion),
    (usvg::BlendMode::Hue, Mix::Hue),
    (usvg::BlendMode::Saturation, Mix::Saturation),
    (usvg::BlendMode::Color, Mix::Color),
    (usvg::BlendMode::Luminosity, Mix::Luminosity),
];

pub(crate) fn blend(mode: usvg::BlendMode) -> Option<BlendMode> {
    let plus =
        (mode == usvg::BlendMode::PlusLighter).then(|| palpable_scene::peniko::Compose::PlusLighter.into());
    MIXES.iter().find(|(known, _)| *known == mode).map(|(_, mix)| (*mix).into()).or(plus)
}
