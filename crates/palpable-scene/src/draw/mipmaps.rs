//! Smaller copies of images that are drawn small, since presenters sample only the pixels nearest a point.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use kurbo::Affine;
use peniko::{Blob, ImageAlphaType, ImageBrush, ImageData, ImageQuality, WeakBlob};
use rgb::FromSlice;
use rustc_hash::FxHashMap;

use crate::Paint;

type Placed = (ImageBrush, Affine);

/// Each copy is kept for as long as its original lives. Level 1 is half the size, level 2 a quarter, and so on.
#[derive(Debug, Default)]
pub(crate) struct Mipmaps(Mutex<Copies>);

#[derive(Debug, Default)]
struct Copies {
    /// By the id of the original's pixels.
    images: FxHashMap<(u64, u32), (WeakBlob<u8>, ImageData)>,
    /// By the original's address, because presenters know a paint by its own.
    paints: FxHashMap<(usize, u32), (Weak<Placed>, Paint)>,
    /// How many paints were left by the last sweep.
    swept_to: usize,
}

impl Mipmaps {
    /// The paint to draw with instead, if this is an image with at least two pixels to each of the device's.
    #[expect(clippy::cast_possible_truncation, reason = "the level is positive and clamped")]
    pub(crate) fn reduce(&self, paint: &Paint, to_device: Affine) -> Option<Paint> {
        let Paint::Image(placed) = paint else { return None };
        let shrinkage = (to_device * placed.1).spectral_norm().recip();
        if placed.0.sampler.quality == ImageQuality::Low || !(2.0..f64::INFINITY).contains(&shrinkage) {
            return None;
        }
        let level = (shrinkage.log2() + 0.4).min(13.0) as u32;
        let mut copies = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (Arc::as_ptr(placed).addr(), level);
        if let Some((_, reduced)) = copies.paints.get(&key) {
            return Some(reduced.clone());
        }
        let reduced = copies.make(placed, level)?;
        copies.paints.insert(key, (Arc::downgrade(placed), reduced.clone()));
        Some(reduced)
    }
}

impl Copies {
    fn make(&mut self, (brush, transform): &Placed, level: u32) -> Option<Paint> {
        let original = &brush.image;
        let key = (original.data.id(), level);
        let is_new = !self.images.contains_key(&key);
        if self.paints.len() > 2 * self.swept_to {
            self.paints.retain(|_, (paint, _)| paint.strong_count() > 0);
            self.images.retain(|_, (pixels, _)| pixels.upgrade().is_some());
            self.swept_to = self.paints.len();
        }
        if is_new {
            self.images.insert(key, (original.data.downgrade(), shrink(original, level)?));
        }
        let image = self.images[&key].1.clone();
        let across = f64::from(original.width) / f64::from(image.width);
        let down = f64::from(original.height) / f64::from(image.height);
        let brush = ImageBrush { image, sampler: brush.sampler };
        Some(Paint::Image(Arc::new((brush, transform.pre_scale_non_uniform(across, down)))))
    }
}

fn shrink(original: &ImageData, level: u32) -> Option<ImageData> {
    let [width, height] = [original.width, original.height].map(|side| side.div_ceil(1 << level));
    let [from_width, from_height, to_width, to_height] =
        [original.width, original.height, width, height].map(|side| side as usize);
    let mut pixels = vec![0; 4 * to_width * to_height];
    let from = original.data.data().as_rgba();
    let filter = resize::Type::Triangle;
    // Colour under clear pixels must not seep out.
    let resized = if original.alpha_type == ImageAlphaType::Alpha {
        let resizer =
            resize::new(from_width, from_height, to_width, to_height, resize::Pixel::RGBA8P, filter);
        resizer.and_then(|mut resizer| resizer.resize(from, pixels.as_rgba_mut()))
    } else {
        let resizer = resize::new(from_width, from_height, to_width, to_height, resize::Pixel::RGBA8, filter);
        resizer.and_then(|mut resizer| resizer.resize(from, pixels.as_rgba_mut()))
    };
    resized.ok()?;
    Some(ImageData { data: Blob::from(pixels), width, height, ..*original })
}
