//! What shapes are coloured with.

use std::sync::Arc;

use kurbo::Affine;
use peniko::{Color, Extend, Gradient, GradientKind, ImageBrush};

use crate::Image;

/// A colour, a gradient or an image. Colours and peniko gradients convert into one.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// A gradient, and the transform from its coordinates to the object's.
    Gradient(Arc<(Gradient, Affine)>),
    /// An image, and the transform from its pixels to the object's coordinates.
    Image(Arc<(ImageBrush, Affine)>),
}

impl Paint {
    /// A gradient whose coordinates `transform` takes to the object's.
    pub fn gradient(gradient: Gradient, transform: Affine) -> Self {
        Self::Gradient(Arc::new((gradient, transform)))
    }

    /// An image whose pixels `transform` takes to the object's coordinates.
    pub fn image(image: &Image, extend: Extend, transform: Affine) -> Self {
        Self::Image(Arc::new((ImageBrush::new(image.data().clone()).with_extend(extend), transform)))
    }

    pub(crate) fn is_finite(&self) -> bool {
        match self {
            Self::Solid(color) => color.components.iter().all(|c| c.is_finite()),
            Self::Image(image) => image.1.is_finite(),
            Self::Gradient(placed) => {
                let (gradient, transform) = &**placed;
                let position = match gradient.kind {
                    GradientKind::Linear(at) => at.start.is_finite() && at.end.is_finite(),
                    GradientKind::Radial(at) => {
                        at.start_center.is_finite()
                            && at.end_center.is_finite()
                            && (at.start_radius + at.end_radius).is_finite()
                    }
                    GradientKind::Sweep(at) => {
                        at.center.is_finite() && (at.start_angle + at.end_angle).is_finite()
                    }
                };
                position && transform.is_finite() && gradient.stops.iter().all(|stop| stop.offset.is_finite())
            }
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::gradient(gradient, Affine::IDENTITY)
    }
}
