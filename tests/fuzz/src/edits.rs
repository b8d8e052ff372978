//! Edits of a scene with any numbers at all: no panic, and a refused edit changes nothing.

use arbitrary::{Result, Unstructured};
use palpable::kurbo::BezPath;
use palpable::scene::Amendment;
use palpable::{
    Affine, Camera, Cap, Color, Fill, Join, Object, Point, Rect, Scene, Shadow, Shape, Stroke, Text, Viewport,
};

use crate::parsers::{FONTS, exercise};

struct Bytes<'a>(Unstructured<'a>);

impl Bytes<'_> {
    fn number(&mut self) -> Result<f64> {
        const AWKWARD: [f64; 10] =
            [f64::NAN, f64::INFINITY, f64::MAX, -1e300, 1e150, 1e15, 1e6, 1e-9, 1e-150, 5e-324];
        Ok(match self.0.arbitrary::<u8>()? {
            at @ 246.. => AWKWARD[usize::from(at - 246)],
            245 => self.0.arbitrary()?,
            small => f64::from(small % 123) / 2.0 - if small < 123 { 0.0 } else { 40.0 },
        })
    }

    fn point(&mut self) -> Result<Point> {
        Ok(Point::new(self.number()?, self.number()?))
    }

    fn key(&mut self) -> Result<u8> {
        self.0.int_in_range(0..=11)
    }

    fn shape(&mut self) -> Result<Shape> {
        Ok(match self.0.int_in_range(0..=3)? {
            0 => Shape::rounded_rect(self.number()?, self.number()?, self.number()?),
            1 => Shape::ellipse(self.number()?, self.number()?),
            _ => {
                let mut path = BezPath::new();
                path.move_to(self.point()?);
                for _ in 0..self.0.int_in_range(0..=20)? {
                    match self.0.int_in_range(0..=4)? {
                        0 => path.curve_to(self.point()?, self.point()?, self.point()?),
                        1 => path.close_path(),
                        2 => path.move_to(self.point()?),
                        _ => path.line_to(self.point()?),
                    }
                }
                path.into()
            }
        })
    }

    fn change(&mut self, object: Object<u8>) -> Result<Object<u8>> {
        Ok(match self.0.int_in_range(0..=9)? {
            0 => object.fill(Color::BLACK).fill_rule(*self.0.choose(&[Fill::NonZero, Fill::EvenOdd])?),
            1 | 2 => {
                let stroke = Stroke::new(self.number()?).miter_limit(self.number()?);
                let stroke = stroke
                    .cap(*self.0.choose(&[Cap::Butt, Cap::Round, Cap::Square])?)
                    .join(*self.0.choose(&[Join::Miter, Join::Round, Join::Bevel])?);
                object.stroke(
                    if self.0.ratio(1, 4)? {
                        stroke.dashes([self.number()?, self.number()?], self.number()?)
                    } else {
                        stroke
                    },
                    Color::BLACK,
                )
            }
            3 => object.transform(Affine::new([
                self.number()?,
                self.number()?,
                self.number()?,
                self.number()?,
                self.number()?,
                self.number()?,
            ])),
            4 => object.clip(self.shape()?),
            5 => object.hit_area(self.shape()?),
            6 => object.z(self.0.int_in_range(-1..=1)?).visible(self.0.ratio(3, 4)?).opacity(0.5),
            7 => object.shadow(Shadow::new((2.0, 2.0), self.number()?)),
            _ => object.at(self.point()?),
        })
    }

    fn object(&mut self, depth: u8) -> Result<Object<u8>> {
        let key = self.key()?;
        let mut object = match self.0.int_in_range(0..=7)? {
            0 => Object::new(key, "Text", Text::new("Ag", self.number()?)),
            1 => Object::decoration(self.shape()?).blocking(),
            2 => Object::part(self.shape()?),
            _ => Object::new(key, "Shape", self.shape()?).fill(Color::BLACK),
        };
        for _ in 0..self.0.int_in_range(0..=3)? {
            object = if depth > 0 && self.0.ratio(1, 3)? {
                object.child(self.object(depth - 1)?)
            } else {
                self.change(object)?
            };
        }
        Ok(object)
    }

    fn edit(&mut self, scene: &mut Scene<u8>) -> Result<()> {
        let state = |scene: &Scene<u8>| {
            (
                scene.tree().objects().map(|object| object.id()).collect::<Vec<_>>(),
                scene.hit((9.0, 9.0)).copied(),
            )
        };
        let key = self.key()?;
        let before = state(scene);
        let outcome = match self.0.int_in_range(0..=7)? {
            0 | 1 => scene.add(self.object(2)?),
            2 => scene.add_to(&key, self.object(1)?),
            3 => Ok(_ = scene.remove(&key)),
            4 => scene.edit(&key, |object| self.change(object.clone()).unwrap_or(object)),
            5 => scene.amend(&key, Amendment::default().translate(self.point()?.to_vec2()).clone()),
            6 => scene.reconcile(vec![self.object(2)?, self.object(2)?], vec![self.object(0)?]),
            _ => scene.translate(&key, self.point()?.to_vec2()),
        };
        assert!(outcome.is_ok() || state(scene) == before);
        scene.hit_rect(Rect::from_points(self.point()?, (20.0, 20.0)));
        Ok(())
    }
}

pub(crate) fn edits(data: &[u8]) {
    let mut bytes = Bytes(Unstructured::new(data));
    let mut scene = Scene::with_fonts(FONTS.clone());
    while !bytes.0.is_empty() && bytes.edit(&mut scene).is_ok() {}
    exercise(&scene, Camera::new(Viewport::new(32.0, 32.0)));
}
