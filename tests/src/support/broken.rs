//! Presenters and games that are wrong on purpose, each in one way.

use std::cell::Cell;
use std::rc::Rc;

use palpable::kurbo::{BezPath, Shape as _};
use palpable::runtime::{Approximation, Failure, Offer, Pending, Presenter, ready};
use palpable::scene::{BlendMode, Canvas, Frame, Id, Layer, Mark, Probe};
use palpable::vello::VelloCpu;
use palpable::{
    Affine, Context, Event, Fill, Game, Image, KeyCommand, KeyName, Launch, Object, Paint, Point, Selection,
    Shape, Vec2, View, Viewport, css,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    None,
    HalfPixelOff,
    DrawnHalfPixelOff,
    BoxesForShapes,
    WrongOrder,
    IgnoredClip,
    IgnoredScaleFactor,
    StaleFrame,
    NoMarks,
    Leak,
    FailedDispose,
    DiesOnResize,
    BlankAfterThreeMounts,
    PicksNothing,
    HidesBehindAnApproximation,
}

struct Flawed {
    flaw: Flaw,
    drawing: VelloCpu,
    picking: VelloCpu,
    first: Option<Viewport>,
}

/// A presenter called `flawed`.
pub(crate) fn flawed(flaw: Flaw) -> Offer {
    let mounts = Rc::new(Cell::new(0));
    Offer::new("flawed", move |mount| {
        if flaw == Flaw::Leak {
            std::mem::forget(mount.alarm.clone());
        }
        mounts.set(mounts.get() + 1);
        let shift = |flaws: &[Flaw]| Vec2::splat(if flaws.contains(&flaw) { 0.5 } else { 0.0 });
        Ok(Flawed {
            flaw: if flaw == Flaw::BlankAfterThreeMounts && mounts.get() <= 3 { Flaw::None } else { flaw },
            drawing: VelloCpu::mount(&mount)?.shifted(shift(&[Flaw::HalfPixelOff, Flaw::DrawnHalfPixelOff])),
            picking: VelloCpu::mount(&mount)?.shifted(shift(&[Flaw::HalfPixelOff])),
            first: None,
        })
    })
}

impl Presenter for Flawed {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let (mut frame, viewport, empty) = (*frame, frame.camera.viewport(), palpable::Scene::<u8>::new());
        let first = self.first.replace(self.first.unwrap_or(viewport));
        let corner = Mark { layer: Layer::Screen, region: Shape::rect(30.0, 30.0).into(), color: css::RED };
        let blot = [frame.marks, &[corner]].concat();
        match self.flaw {
            Flaw::StaleFrame if first == Some(viewport) => return Ok(()),
            Flaw::DiesOnResize if first.is_some_and(|first| first != viewport) => {
                return Err(Failure::new("resized"));
            }
            Flaw::IgnoredScaleFactor => frame.camera.zoom_about(Point::ZERO, viewport.scale_factor.recip()),
            Flaw::NoMarks => frame.marks = &[],
            Flaw::BlankAfterThreeMounts => frame = Frame::new(empty.tree(), frame.camera),
            Flaw::HidesBehindAnApproximation => {
                frame.marks = &blot;
                frame.damage = None;
            }
            _ => {}
        }
        self.drawing.present(&frame)
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        let covers = |probe: &Probe<'_>, heeds_clips| {
            let mut pixel = Pixel { heeds_clips, clips: Vec::new(), is_covered: false };
            probe.draw([0, 0], &mut pixel);
            pixel.is_covered
        };
        let pick = |&point: &Point| {
            let mut probes = frame.probes(Vec2::ZERO, point).into_iter();
            match self.flaw {
                Flaw::BoxesForShapes => probes.next(),
                Flaw::WrongOrder => probes.rfind(|probe| covers(probe, true)),
                Flaw::IgnoredClip => probes.find(|probe| covers(probe, false)),
                _ => None,
            }?
            .object()
        };
        match self.flaw {
            Flaw::BoxesForShapes | Flaw::WrongOrder | Flaw::IgnoredClip | Flaw::PicksNothing => {
                ready(Ok(points.iter().map(pick).collect()))
            }
            _ => self.picking.pick(frame, points),
        }
    }

    fn pixels(&mut self) -> Pending<Image> {
        self.drawing.pixels()
    }

    fn approximations(&self) -> Vec<Approximation> {
        if self.flaw == Flaw::HidesBehindAnApproximation {
            vec![Approximation::BlendMode]
        } else {
            Vec::new()
        }
    }

    fn dispose(self: Box<Self>) -> Result<(), Failure> {
        if self.flaw == Flaw::FailedDispose { Err(Failure::new("a texture is in use")) } else { Ok(()) }
    }
}

struct Pixel {
    heeds_clips: bool,
    clips: Vec<bool>,
    is_covered: bool,
}

fn covers_pixel(outline: &BezPath, rule: Fill) -> bool {
    outline.winding(Point::new(0.5, 0.5)) & if rule == Fill::EvenOdd { 1 } else { -1 } != 0
}

impl Canvas for Pixel {
    fn fill(&mut self, outline: &BezPath, rule: Fill, _: &Paint, _: Affine) {
        self.is_covered |= covers_pixel(outline, rule) && !self.clips.contains(&false);
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.clips.push(!self.heeds_clips || covers_pixel(outline, rule));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, _: f32, _: BlendMode) {}
    fn pop_layer(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Vice {
    None,
    NeverChanges,
    TakesF2,
    LosesSelection,
    SelectsOnEmptySpace,
    SelectsOnHover,
    TrapsFocus,
    IgnoresEscape,
    RestlessLabel,
    PanicsOnSecondary,
    NeverSelects,
    TrapsFocusAfterADialog,
}

/// Overlapping shapes, a ring and a clip, on which activating selects.
pub(crate) struct Shapes {
    vice: Vice,
    selection: Selection<&'static str>,
    views: Cell<u32>,
    is_dark: bool,
    first_presenter: std::cell::OnceCell<String>,
}

impl Shapes {
    pub(crate) fn new(vice: Vice) -> Self {
        Self {
            vice,
            selection: Selection::default(),
            views: Cell::new(0),
            is_dark: false,
            first_presenter: Default::default(),
        }
    }

    /// With `vello-cpu` as the fallback, and this presenter.
    pub(crate) fn launch(presenter: Offer) -> Launch {
        Launch::new("Shapes").size(240.0, 160.0).offer(VelloCpu::offer()).offer(presenter)
    }
}

impl Game for Shapes {
    type Key = &'static str;
    type Message = ();

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match (self.vice, &event) {
            (Vice::NeverChanges, _) | (Vice::IgnoresEscape, Event::Cancel { .. }) => {}
            (Vice::SelectsOnEmptySpace, Event::PressEmpty { .. }) => self.selection.set(Some("ring")),
            (Vice::SelectsOnHover, Event::Hover(Some(key))) => self.selection.set(Some(key)),
            (Vice::TrapsFocus, Event::Focus(key)) if *key != "slab" => context.focus("slab"),
            (Vice::TrapsFocusAfterADialog, Event::Activate { key: "begin", .. }) => {
                self.vice = Vice::TrapsFocus
            }
            (Vice::NeverSelects, Event::Activate { .. }) => self.is_dark = !self.is_dark,
            (Vice::PanicsOnSecondary, Event::Secondary { .. }) => {
                std::panic::resume_unwind(Box::new("no menu"))
            }
            _ => self.selection.apply(&event),
        }
    }

    fn view(&self, view: &mut View<Self::Key>) {
        self.views.set(self.views.get() + u32::from(self.vice == Vice::RestlessLabel));
        let wedge = Shape::polygon([(0.0, 0.0), (70.0, 10.0), (20.0, 60.0)]);
        view.free("Shapes", |zone| {
            zone.add(
                Object::new("slab", format!("Slab {}", self.views.get()), Shape::rect(110.0, 70.0))
                    .at((10.0, 10.0))
                    .fill(css::NAVY),
            );
            zone.add(
                Object::new("ring", "Ring", Shape::circle(26.0))
                    .at((135.0, 100.0))
                    .stroke(14.0, css::DARK_ORANGE.map_lightness(|l| l - 0.15)),
            );
            zone.add(
                Object::new("wedge", "Wedge", Shape::rect(80.0, 70.0))
                    .at((160.0, 20.0))
                    .clip(wedge)
                    .fill(css::DARK_GREEN),
            );
            zone.add(Object::new("disc", "Disc", Shape::circle(24.0)).at((50.0, 125.0)).fill(css::PURPLE));
        });
        if self.is_dark {
            view.background(css::LIGHT_GRAY);
        }
        if self.vice == Vice::TrapsFocusAfterADialog {
            view.dialog("Welcome", |ui| ui.button("begin", "Begin"));
        }
        let has_switched = self.first_presenter.get_or_init(|| view.presenter().into()) != view.presenter();
        view.select(self.selection.get().filter(|_| !(self.vice == Vice::LosesSelection && has_switched)));
    }

    fn commands(&self) -> Vec<KeyCommand<()>> {
        Vec::from_iter((self.vice == Vice::TakesF2).then(|| KeyCommand::new(KeyName::F(2), "nothing", ())))
    }
}
