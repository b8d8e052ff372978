//! Paints as egui textures, kept while frames go on using them.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureFilter, TextureHandle, TextureId, TextureOptions, TextureWrapMode};
use palpable_scene::peniko::{Extend, GradientKind, ImageAlphaType, ImageBrush, ImageQuality};
use palpable_scene::{Affine, Color, Gradient, Image, Paint, Rect};
use rustc_hash::FxHashMap;

/// The most pixels along a side of a radial or sweep gradient's texture.
const GRADIENT_SIDE: f64 = 384.0;

pub(crate) struct Textures {
    context: egui::Context,
    /// Each with the paint whose address names it, and whether this frame has used it.
    kept: FxHashMap<Source, (TextureHandle, Paint, bool)>,
    kept_at_sweep: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    White,
    Image(u64, TextureOptions),
    Ramp(usize),
    /// A gradient as it lies in one box of the picture.
    Field(usize, [u64; 6]),
}

/// How to colour a mesh.
pub(crate) struct Skin {
    pub(crate) texture: TextureId,
    pub(crate) tint: Color,
    pub(crate) device_to_uv: Affine,
}

impl Textures {
    pub(crate) fn new(context: egui::Context) -> Self {
        Self { context, kept: FxHashMap::default(), kept_at_sweep: 0 }
    }

    /// Frees what has not been used since the last call.
    pub(crate) fn sweep(&mut self) {
        self.kept.retain(|_, (_, _, used)| std::mem::take(used));
        self.kept_at_sweep = self.kept.len();
    }

    /// Whether so many have been made since the last sweep that it is time for another.
    pub(crate) fn is_hoarding(&self) -> bool {
        self.kept.len() > 2 * self.kept_at_sweep + 64
    }

    /// The skin for a paint over the box that `bounds` gives, unless the paint has collapsed.
    pub(crate) fn skin(
        &mut self,
        paint: &Paint,
        to_device: Affine,
        bounds: impl FnOnce() -> Rect,
    ) -> Option<Skin> {
        let skin = match paint {
            Paint::Solid(color) => {
                let texture = self.get(Source::White, paint, TextureOptions::NEAREST, || {
                    Some(ColorImage::filled([1, 1], Color32::WHITE))
                })?;
                Skin { texture, tint: *color, device_to_uv: Affine::scale(0.0) }
            }
            Paint::Image(placed) => self.image(paint, &placed.0, to_device * placed.1)?,
            Paint::Gradient(placed) => {
                self.gradient(paint, placed, (to_device * placed.1).inverse(), bounds)?
            }
        };
        skin.device_to_uv.is_finite().then_some(skin)
    }

    fn image(
        &mut self,
        paint: &Paint,
        ImageBrush { image, sampler }: &ImageBrush,
        to_device: Affine,
    ) -> Option<Skin> {
        let filter =
            if sampler.quality == ImageQuality::Low { TextureFilter::Nearest } else { TextureFilter::Linear };
        let options = options(filter, sampler.x_extend);
        let size = [image.width as usize, image.height as usize];
        let texture = self.get(Source::Image(image.data.id(), options), paint, options, || {
            Some(match image.alpha_type {
                ImageAlphaType::Alpha => ColorImage::from_rgba_unmultiplied(size, image.data.data()),
                ImageAlphaType::AlphaPremultiplied => {
                    ColorImage::from_rgba_premultiplied(size, image.data.data())
                }
            })
        })?;
        let device_to_uv = to_device.pre_scale_non_uniform(image.width.into(), image.height.into()).inverse();
        Some(Skin { texture, tint: Color::WHITE.with_alpha(sampler.alpha), device_to_uv })
    }

    #[expect(clippy::cast_possible_truncation, reason = "sizes are clamped")]
    fn gradient(
        &mut self,
        paint: &Paint,
        placed: &Arc<(Gradient, Affine)>,
        from_device: Affine,
        bounds: impl FnOnce() -> Rect,
    ) -> Option<Skin> {
        let gradient = &placed.0;
        let address = Arc::as_ptr(placed).addr();
        if let GradientKind::Linear(line) = gradient.kind {
            let along = (line.end - line.start) / (line.end - line.start).hypot2();
            let to_ramp = Affine::new([along.x, 0.0, along.y, 0.0, -along.dot(line.start.to_vec2()), 0.5]);
            let options = options(TextureFilter::Linear, gradient.extend);
            let texture =
                self.get(Source::Ramp(address), paint, options, || Some(convert(&Image::ramp(gradient))))?;
            return Some(Skin { texture, tint: Color::WHITE, device_to_uv: to_ramp * from_device });
        }
        let bounds = bounds().expand();
        let size = [bounds.width(), bounds.height()].map(|side| side.clamp(1.0, GRADIENT_SIDE));
        let from_uv = Affine::scale_non_uniform(bounds.width(), bounds.height())
            .then_translate(bounds.origin().to_vec2());
        let from_pixels = (from_device * from_uv).pre_scale_non_uniform(size[0].recip(), size[1].recip());
        let source = Source::Field(address, (from_device * from_uv).as_coeffs().map(f64::to_bits));
        let draw =
            || Some(convert(&Image::of_gradient(gradient, from_pixels, size.map(|side| side as u32)).ok()?));
        Some(Skin {
            texture: self.get(source, paint, TextureOptions::LINEAR, draw)?,
            tint: Color::WHITE,
            device_to_uv: from_uv.inverse(),
        })
    }

    fn get(
        &mut self,
        source: Source,
        paint: &Paint,
        options: TextureOptions,
        draw: impl FnOnce() -> Option<ColorImage>,
    ) -> Option<TextureId> {
        if let Some((handle, _, used)) = self.kept.get_mut(&source) {
            *used = true;
            return Some(handle.id());
        }
        let manager = self.context.tex_manager();
        let id = manager.write().alloc("palpable".into(), draw()?.into(), options);
        self.kept.insert(source, (TextureHandle::new(manager, id), paint.clone(), true));
        Some(id)
    }
}

fn convert(image: &Image) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image.rgba())
}

fn options(filter: TextureFilter, extend: Extend) -> TextureOptions {
    let wrap_mode = match extend {
        Extend::Pad => TextureWrapMode::ClampToEdge,
        Extend::Repeat => TextureWrapMode::Repeat,
        Extend::Reflect => TextureWrapMode::MirroredRepeat,
    };
    TextureOptions { magnification: filter, minification: filter, wrap_mode, mipmap_mode: None }
}
