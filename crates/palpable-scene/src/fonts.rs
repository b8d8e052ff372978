//! Shapes text into outlines.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kurbo::{Affine, BezPath, Point, Rect, Shape as _};
use parley::fontique::{Collection, CollectionOptions, SourceCache};
use parley::{
    FontContext, FontFamily, FontFamilyName, FontWeight, GlyphRun, Layout, LayoutContext, LineHeight,
    OverflowWrap, PositionedLayoutItem, StyleProperty,
};
use peniko::Blob;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::recent::Recent;
use crate::{Align, Baseline, Shape, Text};

/// The family for whatever characters the others lack, and for a board's text.
pub const FALLBACK_FONT: &str = "DejaVu Sans";
/// The families that are always there, in the order that they are tried.
pub const DEFAULT_FONTS: [&str; 2] = ["Noto Sans", FALLBACK_FONT];
/// How many ems apart lines are in the default font. Any other font has its own spacing.
pub const LINE_HEIGHT: f32 = 1.25;

/// Text is laid out at this size and scaled, so that tiny and huge text keep their precision.
const EM: f32 = 64.0;

/// The fonts that a scene shapes its text with. Clones share them.
///
/// Nothing is loaded until the first text is shaped. Installed fonts are looked at only when text needs a
/// family or character that the others lack, and only if a platform has compiled in access to them.
#[derive(Clone, Default)]
pub struct Fonts(Arc<Mutex<Option<Shaper>>>);

/// Bytes that hold no font.
#[derive(Debug, thiserror::Error)]
#[error("these bytes are not a TrueType or OpenType font")]
pub struct FontError;

struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    has_system_fonts: bool,
    /// The families that text has asked for in vain.
    missing: Vec<String>,
    /// Views measure the same labels again and again, and boards repeat the same few words.
    measured: Recent<Text, Rect>,
    shaped: Recent<Text, Shaped>,
}

/// Text as geometry.
#[derive(Clone, Debug)]
pub(crate) struct Shaped {
    pub(crate) glyphs: Shape,
    pub(crate) line_boxes: Shape,
}

impl Fonts {
    /// Adds the fonts in a TrueType or OpenType file, and returns the first one's family name.
    pub fn add(&self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<String, FontError> {
        let mut shaper = self.lock();
        let shaper = shaper.get_or_insert_with(Shaper::new);
        shaper.measured = Default::default();
        shaper.shaped = Default::default();
        shaper.missing.clear();
        let collection = &mut shaper.fonts.collection;
        let families = collection.register_fonts(Blob::new(Arc::new(file)), None);
        families.first().and_then(|(id, _)| collection.family_name(*id)).map(String::from).ok_or(FontError)
    }

    /// The box around the text's lines, relative to its position.
    pub fn measure(&self, text: &Text) -> Rect {
        let mut shaper = self.lock();
        let shaper = shaper.get_or_insert_with(Shaper::new);
        shaper.measured.get(text).unwrap_or_else(|| {
            let bounds = placed_lines(&shaper.lay_out(text), text)
                .map(|(_, _, bounds)| bounds)
                .reduce(|a, b| a.union(b));
            shaper.measured.keep(text.clone(), bounds.unwrap_or_default())
        })
    }

    /// The families that text has asked for but that are neither added nor installed. The default stands in.
    pub fn missing_families(&self) -> Vec<String> {
        self.lock().as_ref().map(|shaper| shaper.missing.clone()).unwrap_or_default()
    }

    /// The text's letters as a path, relative to its position.
    pub fn outline(&self, text: &Text) -> BezPath {
        self.shape(text).glyphs.to_path()
    }

    /// Lends parley's contexts, for an editor that must lay text out as it is drawn.
    pub fn with_contexts(&self, work: impl FnOnce(&mut FontContext, &mut LayoutContext<()>)) {
        let mut shaper = self.lock();
        let Shaper { fonts, layouts, .. } = shaper.get_or_insert_with(Shaper::new);
        work(fonts, layouts);
    }

    pub(crate) fn shape(&self, text: &Text) -> Shaped {
        let mut shaper = self.lock();
        let shaper = shaper.get_or_insert_with(Shaper::new);
        if let Some(shaped) = shaper.shaped.get(text) {
            return shaped;
        }
        let layout = shaper.lay_out(text);
        let mut glyphs = BezPath::new();
        let mut line_boxes = BezPath::new();
        for (line, transform, bounds) in placed_lines(&layout, text) {
            if !bounds.is_zero_area() {
                line_boxes.extend(bounds.path_elements(0.0));
            }
            for item in line.items() {
                if let PositionedLayoutItem::GlyphRun(run) = item {
                    outline(&run, transform, &mut glyphs);
                }
            }
        }
        shaper.shaped.keep(text.clone(), Shaped { glyphs: glyphs.into(), line_boxes: line_boxes.into() })
    }

    fn lock(&self) -> MutexGuard<'_, Option<Shaper>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").finish_non_exhaustive()
    }
}

/// The regular and bold files of [`FALLBACK_FONT`]. A page has the bold one only with the `bold-font` feature.
pub fn fallback_font_files() -> Vec<&'static [u8]> {
    vec![
        dejavu::sans::regular(),
        #[cfg(any(feature = "bold-font", not(target_family = "wasm")))]
        dejavu::sans::bold(),
    ]
}

fn embedded_files() -> Vec<&'static [u8]> {
    vec![
        notosans::REGULAR_TTF,
        #[cfg(any(feature = "bold-font", not(target_family = "wasm")))]
        notosans::BOLD_TTF,
        dejavu::sans::regular(),
        #[cfg(not(target_family = "wasm"))]
        dejavu::sans::bold(),
    ]
}

impl Shaper {
    fn new() -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for file in embedded_files() {
            collection.register_fonts(Blob::new(Arc::new(file)), None);
        }
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        Self {
            fonts,
            layouts: LayoutContext::new(),
            has_system_fonts: false,
            missing: Vec::new(),
            measured: Recent::default(),
            shaped: Recent::default(),
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "parley measures in f32")]
    fn lay_out(&mut self, text: &Text) -> Layout<()> {
        let families: Vec<_> =
            text.family.as_deref().into_iter().chain(DEFAULT_FONTS).map(FontFamilyName::named).collect();
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, &text.text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(Cow::Borrowed(&families))));
        builder.push_default(StyleProperty::FontSize(EM));
        if text.family.is_none() {
            builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(LINE_HEIGHT)));
        }
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        builder.push_default(StyleProperty::FontWeight(if text.bold {
            FontWeight::BOLD
        } else {
            FontWeight::NORMAL
        }));
        let mut layout = builder.build(&text.text);
        layout.break_all_lines(
            text.wrap.filter(|_| text.size > 0.0).map(|width| (width / text.size) as f32 * EM),
        );

        if !self.has_system_fonts && self.lacks(text, &layout) {
            self.has_system_fonts = true;
            self.fonts.collection.load_system_fonts();
            self.layouts = LayoutContext::new();
            return self.lay_out(text);
        }
        if let Some(family) = &text.family
            && self.fonts.collection.family_id(family).is_none()
            && !self.missing.contains(family)
        {
            self.missing.push(family.clone());
        }
        layout
    }

    fn lacks(&mut self, text: &Text, layout: &Layout<()>) -> bool {
        let has_blank_glyph = |item| match item {
            PositionedLayoutItem::GlyphRun(run) => run.glyphs().any(|glyph| glyph.id == 0),
            PositionedLayoutItem::InlineBox(_) => false,
        };
        text.family.as_ref().is_some_and(|family| self.fonts.collection.family_id(family).is_none())
            || layout.lines().any(|line| line.items().any(has_blank_glyph))
    }
}

/// Each line, with the transform from layout units to the object's and its box in the object's.
fn placed_lines<'a>(
    layout: &'a Layout<()>,
    text: &'a Text,
) -> impl Iterator<Item = (parley::Line<'a, ()>, Affine, Rect)> {
    let top = match text.baseline {
        Baseline::Top => 0.0,
        Baseline::Middle => layout.height() / 2.0,
        Baseline::Alphabetic => layout.first_baseline().unwrap_or_default(),
        Baseline::Bottom => layout.height(),
    };
    layout.lines().map(move |line| {
        let metrics = line.metrics();
        let width = metrics.advance - metrics.hanging_advance;
        // Trailing spaces hang outside the line, on the left of right-to-left text.
        let left = metrics.offset + if layout.is_rtl() { metrics.hanging_advance } else { 0.0 };
        let x = match text.align {
            Align::Left => left,
            Align::Center => left + width / 2.0,
            Align::Right => left + width,
        };
        let transform =
            Affine::translate((f64::from(-x), f64::from(-top))).then_scale(text.size / f64::from(EM));
        let [x0, y0, x1, y1] =
            [left, metrics.block_min_coord, left + width, metrics.block_max_coord].map(f64::from);
        (line, transform, transform.transform_rect_bbox(Rect::new(x0, y0, x1, y1)))
    })
}

fn outline(run: &GlyphRun<'_, ()>, transform: Affine, path: &mut BezPath) {
    if !run.run().synthesis().embolden() {
        return trace(run, transform, path);
    }
    // The font has no bold of its own, so its letters are thickened.
    let mut thin = BezPath::new();
    let by = f64::from(EM) / 48.0;
    trace(run, Affine::IDENTITY, &mut thin);
    path.extend(
        transform * kurbo::expand_path(thin, kurbo::Diagonal2::new(by, by), kurbo::Join::Miter, 4.0, 0.05),
    );
}

fn trace(run: &GlyphRun<'_, ()>, transform: Affine, path: &mut BezPath) {
    let font = run.run().font();
    let Ok(font) = FontRef::from_index(font.data.data(), font.index) else { return };
    let outlines = font.outline_glyphs();
    let axes: Vec<_> =
        run.run().normalized_coords().iter().map(|c| NormalizedCoord::from_bits(c.to_bits())).collect();
    for glyph in run.positioned_glyphs() {
        let transform =
            transform * Affine::translate((f64::from(glyph.x), f64::from(glyph.y))) * Affine::FLIP_Y;
        if let Some(outline) = outlines.get(GlyphId::new(glyph.id)) {
            let settings = DrawSettings::unhinted(Size::new(EM), &axes[..]);
            if let Err(error) = outline.draw(settings, &mut Pen { path, transform }) {
                log::warn!("glyph {} of a font cannot be drawn: {error}", glyph.id);
            }
        }
    }
}

struct Pen<'a> {
    path: &'a mut BezPath,
    transform: Affine,
}

impl Pen<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.transform * Point::new(x.into(), y.into())
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x0, y0), self.at(x, y));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x0, y0), self.at(x1, y1), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
