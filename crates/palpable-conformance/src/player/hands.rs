//! Playing by pointer, by screen reader and by one switch.

use palpable_interact::accesskit::Action;
use palpable_interact::{Command, Input, Pointer};
use palpable_runtime::{Game, Host};
use palpable_scene::{Frame, Id, Layer, Point, Vec2};

use super::{Player, name_of};
use crate::agreement::grid_over;
use crate::{Checked, Driver, ensure};

/// More choices than any scan offers on the way to one object.
const LONGEST_SCAN: usize = 2000;

/// A window point that is on an object, unless all of it is covered. It may be out of view.
pub(crate) fn aim<G: Game>(host: &Host<G>, id: Id) -> Option<Point> {
    let tree = host.scene().tree();
    Some(host.camera().layer_to_window(tree.object(id)?.layer()) * tree.point_on(id)?)
}

/// The middle of as much of the window as no panel covers.
pub(super) fn open_middle<G: Game>(host: &Host<G>) -> Point {
    let frame = Frame::new(host.scene().tree(), host.camera());
    let window = frame.camera.viewport().size.to_rect();
    let is_open = |point: &Point| {
        let top = frame.coats_at(Layer::Screen, *point).next().and_then(|coat| frame.tree.node(coat.node));
        top.is_none_or(|node| node.layer() == Layer::Board)
    };
    let open: Vec<Point> = grid_over(window).filter(is_open).collect();
    let sum = open.iter().fold(Vec2::ZERO, |sum, point| sum + point.to_vec2());
    if open.is_empty() { window.center() } else { (sum / open.len() as f64).to_point() }
}

impl<G: Game, D: Driver<G>> Player<G, D> {
    /// A point at which the real hit test finds an object, after panning or scrolling to it if need be.
    pub(crate) async fn point_on(&mut self, id: Id) -> Checked<Point> {
        self.reach("").await?;
        let seen = |host: &Host<G>| host.point_on(id);
        if let Some(point) = seen(&self.host()) {
            return Ok(point);
        }
        let line = {
            let host = self.host();
            let on_board = host.scene().tree().node(id).is_some_and(|node| node.layer() == Layer::Board);
            match aim(&host, id).filter(|_| on_board).map(|at| open_middle(&host) - at) {
                Some(by) => format!("pan {} {}", by.x, by.y),
                None => format!("reveal {}", serde_json::Value::from(name_of(&host, id))),
            }
        };
        self.play(&line).await?;
        let host = self.host();
        seen(&host).ok_or_else(|| {
            let tree = host.scene().tree();
            let camera = host.camera();
            let middle = tree.node(id).map(|node| camera.layer_to_window(node.layer()) * node.center());
            let over = middle
                .and_then(|at| tree.hit(&camera, at))
                .map(|over| format!(" by {}", name_of(&host, over)));
            format!(
                "{} cannot be clicked: it is covered{}",
                name_of(&host, id),
                over.unwrap_or_else(|| " or out of view".into())
            )
        })
    }

    /// Plays pointer lines, such as `move` and `down`, on an object.
    pub(crate) async fn point(&mut self, id: Id, lines: &[&str]) -> Checked<()> {
        let at @ Point { x, y } = self.point_on(id).await?;
        self.pause_before_tap(Pointer::Primary, at).await?;
        self.play(&lines.iter().map(|line| format!("{line} {x} {y}\n")).collect::<String>()).await
    }

    /// Waits until a tap would not be taken for the second half of a double one.
    pub(crate) async fn pause_before_tap(&mut self, pointer: Pointer, at: Point) -> Checked<()> {
        let wait = self.host().double_tap_wait(pointer, at);
        if wait.is_zero() { Ok(()) } else { self.play(&format!("tick {}", wait.as_secs_f64() + 0.01)).await }
    }

    /// Presses on an object and moves far enough to be dragging it.
    pub(crate) async fn grab(&mut self, id: Id) -> Checked<()> {
        let Point { x, y } = self.point_on(id).await?;
        self.play(&format!("move {x} {y}\ndown {x} {y}\nmove {} {}", x + 6.0, y + 6.0)).await?;
        let name = self.name(id);
        ensure(self.host().interaction().carried().is_some(), || {
            format!("{name} cannot be dragged: it is not movable")
        })
    }

    /// Acts as a screen reader, by way of the tree that one is given.
    pub(crate) async fn assist(&mut self, id: Id, action: Action) -> Checked<()> {
        let request = self.reader.as_ref().ok_or("no screen reader is attached")?.request(id, action)?;
        let inputs = Input::from_request(&request, self.host().scene().tree());
        for input in inputs {
            self.host().input(input);
        }
        self.listen();
        Ok(())
    }

    /// Waits for the scan to come round, and presses the one switch, until an object is activated.
    pub(crate) async fn scan_to(&mut self, id: Id) -> Checked<()> {
        let settings = self.settings();
        ensure(settings.switches == 1, || "scanning needs settings.switches = 1 in the launch".into())?;
        for _ in 0..LONGEST_SCAN {
            let offered = {
                let host = self.host();
                let tree = host.scene().tree();
                let is_menu = tree.node(id).is_some_and(|node| node.semantics().action == Command::Menu.id());
                let scanned =
                    host.interaction().scanned().map(|objects| (objects.contains(&id), objects.len()));
                if is_menu && host.interaction().is_offering_menu() { Some((true, 1)) } else { scanned }
            };
            match offered {
                Some((true, 1)) => return self.play("key Space").await,
                Some((true, _)) | None => self.play("key Space").await?,
                Some((false, _)) => self.play(&format!("tick {}", settings.scan_seconds)).await?,
            }
        }
        Err(format!("the scan never offers {}", self.name(id)))
    }
}
