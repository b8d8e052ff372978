//! Named frames of an image.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::{Affine, BezPath, Rect, Shape as _, Size};
use peniko::Extend;

use crate::{Anchor, Image, Paint, Shape};

/// An image cut into named frames.
///
/// ```
/// # use palpable_scene::{Atlas, Image, Object, Scene};
/// let sheet = Image::from_rgba(16, 8, vec![255; 16 * 8 * 4])?;
/// let atlas = Atlas::new(sheet).frame("pawn", [0, 0, 8, 8])?.frame("king", [8, 0, 8, 8])?;
/// let mut scene = Scene::new();
/// scene.add(Object::new(1, "King", atlas.sprite("king").size(40.0, 40.0)).at((100.0, 100.0)))?;
/// assert_eq!(scene.hit((85.0, 115.0)), Some(&1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Atlas {
    image: Image,
    frames: HashMap<String, Arc<AtlasFrame>>,
    reported: Mutex<HashSet<String>>,
}

/// A frame that is empty or reaches outside its atlas.
#[derive(Debug, thiserror::Error)]
#[error("frame {name:?} must have some pixels and lie inside the {width} x {height} image")]
pub struct FrameError {
    name: String,
    width: u32,
    height: u32,
}

#[derive(Debug)]
struct AtlasFrame {
    /// A copy, so that filtering never bleeds a neighbouring frame in.
    image: Image,
    opaque: OnceLock<BezPath>,
}

/// One frame of an [`Atlas`] to show as an object: centred, at its natural size and hit by its frame.
#[derive(Clone, Debug)]
pub struct Sprite {
    frame: Option<Arc<AtlasFrame>>,
    pub(crate) size: Size,
    anchor: Anchor,
    by_alpha: bool,
}

impl Atlas {
    /// An atlas with no frames yet.
    pub fn new(image: Image) -> Self {
        Self { image, frames: HashMap::new(), reported: Mutex::default() }
    }

    /// Names the pixels at `[x, y, width, height]`.
    pub fn frame(
        mut self,
        name: impl Into<String>,
        [x, y, width, height]: [u32; 4],
    ) -> Result<Self, FrameError> {
        let name = name.into();
        let sheet = &self.image;
        let inside = x.saturating_add(width) <= sheet.width() && y.saturating_add(height) <= sheet.height();
        let row = |y| (x..x + width).flat_map(move |x| sheet.pixel(x, y));
        let image = inside.then(|| Image::from_rgba(width, height, (y..y + height).flat_map(row).collect()));
        let Some(Ok(image)) = image else {
            return Err(FrameError { name, width: sheet.width(), height: sheet.height() });
        };
        self.frames.insert(name, Arc::new(AtlasFrame { image, opaque: OnceLock::new() }));
        Ok(self)
    }

    /// The frame called `name`. An unknown one draws and hits nothing, and is logged once.
    pub fn sprite(&self, name: &str) -> Sprite {
        let frame = self.frames.get(name).cloned();
        if frame.is_none() && self.reported.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into())
        {
            log::warn!("the atlas has no frame called {name:?}, so nothing is drawn for it");
        }
        let size = frame.as_ref().map_or(Size::ZERO, |frame| frame.size());
        Sprite { frame, size, anchor: Anchor::Center, by_alpha: false }
    }
}

impl Image {
    /// All of it as a sprite, to give it a size or to be hit by its alpha. An `&Image` is a figure as it is.
    pub fn sprite(&self) -> Sprite {
        let frame = AtlasFrame { image: self.clone(), opaque: OnceLock::new() };
        Sprite { size: frame.size(), frame: Some(Arc::new(frame)), anchor: Anchor::Center, by_alpha: false }
    }
}

impl AtlasFrame {
    fn size(&self) -> Size {
        Size::new(self.image.width().into(), self.image.height().into())
    }

    /// A rectangle for each run of pixels that are at least half opaque.
    fn opaque(&self) -> &BezPath {
        self.opaque.get_or_init(|| {
            let mut path = BezPath::new();
            let rows = self.image.rgba().as_chunks::<4>().0.chunks(self.image.width() as usize);
            for (row, y) in rows.zip(0_u32..) {
                let (mut x, y) = (0.0, f64::from(y));
                for run in row.chunk_by(|a, b| (a[3] >= 128) == (b[3] >= 128)) {
                    let end = x + run.len() as f64;
                    if run[0][3] >= 128 {
                        path.extend(Rect::new(x, y, end, y + 1.0).path_elements(0.0));
                    }
                    x = end;
                }
            }
            path
        })
    }
}

impl Sprite {
    /// Stretches the frame to this size.
    #[must_use]
    pub fn size(self, width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), ..self }
    }

    /// Chooses the point of the frame that lies at the object's position.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Is hit only on pixels that are at least half opaque.
    #[must_use]
    pub fn hit_by_alpha(self) -> Self {
        Self { by_alpha: true, ..self }
    }

    /// The frame's outline, its paint and its hit outline, unless the frame is unknown.
    pub(crate) fn resolve(&self) -> Option<(Shape, Paint, Shape)> {
        let frame = self.frame.as_ref()?;
        let outline = Shape::rect(self.size.width, self.size.height).anchor(self.anchor);
        let natural = frame.size();
        let from_pixels =
            Affine::scale_non_uniform(self.size.width / natural.width, self.size.height / natural.height)
                .then_translate(outline.bounds().origin().to_vec2());
        let by_alpha = self.by_alpha && !self.size.is_zero_area();
        let hit = if by_alpha { (from_pixels * frame.opaque()).into() } else { outline.clone() };
        Some((outline, Paint::image(&frame.image, Extend::Pad, from_pixels), hit))
    }

    /// A number that is equal for sprites that show the same pixels, unless the frame is unknown.
    pub(crate) fn image_id(&self) -> Option<u64> {
        self.frame.as_ref().map(|frame| frame.image.data().data.id())
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        let facts = |sprite: &Self| (sprite.image_id(), sprite.size, sprite.anchor, sprite.by_alpha);
        facts(self) == facts(other)
    }
}
