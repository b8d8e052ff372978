//! The reference and the real presenters behind one interface.

use palpable::runtime::{Mount, Offer, Presenter};
use palpable::scene::Frame;
use palpable::{Camera, Image, Key, Point, Scene, Viewport};

pub(crate) struct Picker(Option<Box<dyn Presenter>>);

pub(crate) fn offer(name: &str) -> Offer {
    palpable::presenters().into_iter().find(|offer| offer.name() == name).unwrap()
}

impl Picker {
    /// `reference`, or a presenter's name.
    pub(crate) fn new(name: &str) -> Self {
        if name == "reference" { Self(None) } else { Self::mount(&offer(name)) }
    }

    pub(crate) fn mount(offer: &Offer) -> Self {
        Self(Some(pollster::block_on(offer.mount(Mount::offscreen(Viewport::new(1.0, 1.0)))).unwrap()))
    }

    pub(crate) fn pick<K: Key>(
        &mut self,
        scene: &Scene<K>,
        camera: Camera,
        points: &[Point],
    ) -> Vec<Option<K>> {
        let ids = match &mut self.0 {
            None => points.iter().map(|&point| scene.tree().hit(&camera, point)).collect(),
            Some(presenter) => {
                pollster::block_on(presenter.pick(&Frame::new(scene.tree(), camera), points)).unwrap()
            }
        };
        ids.into_iter().map(|id| scene.key(id?).cloned()).collect()
    }

    pub(crate) fn presenter(&mut self) -> &mut dyn Presenter {
        self.0.as_deref_mut().unwrap()
    }

    pub(crate) fn draw<K: Key>(&mut self, scene: &Scene<K>, camera: Camera) -> Image {
        self.presenter().present(&Frame::new(scene.tree(), camera)).unwrap();
        pollster::block_on(self.presenter().pixels()).unwrap()
    }
}

pub(crate) fn camera(width: f64, height: f64) -> Camera {
    Camera::new(Viewport::new(width, height))
}

/// The mean difference of a channel, and the share of pixels with a channel over 64 apart.
pub(crate) fn difference(a: &Image, b: &Image) -> (f64, f64) {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let gaps: Vec<u8> = a.rgba().iter().zip(b.rgba()).map(|(a, b)| a.abs_diff(*b)).collect();
    let pixels = gaps.len() as f64 / 4.0;
    let far = gaps.chunks(4).filter(|pixel| pixel.iter().any(|&gap| gap > 64)).count();
    (gaps.iter().copied().map(f64::from).sum::<f64>() / (3.0 * pixels), far as f64 / pixels)
}

/// Makes a test of `$check(name)` for each picker that is named.
macro_rules! on_pickers {
    ($check:ident: reference, presenters) => {
        $crate::support::pickers::on_pickers!($check, #[test] fn reference() { super::$check("reference"); });
    };
    ($check:ident $(, $more:item)?) => {
        mod $check {
            $($more)?

            #[test]
            fn vello_cpu() {
                super::$check("vello-cpu");
            }

            #[test]
            #[ignore = "needs a GPU adapter"]
            fn vello() {
                super::$check("vello");
            }

            #[test]
            #[ignore = "needs a GPU adapter"]
            fn egui() {
                super::$check("egui");
            }
        }
    };
}
pub(crate) use on_pickers;
