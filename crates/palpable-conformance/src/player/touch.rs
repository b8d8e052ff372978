//! Playing with nothing but one finger.

use palpable_interact::Pointer;
use palpable_runtime::{Game, Host};
use palpable_scene::{Id, NodeRef, Point, Rect, Vec2};

use super::Player;
use super::hands::open_middle;
use crate::agreement::window_bounds;
use crate::{Checked, Driver};

/// More swipes than any list needs.
const MOST_SWIPES: usize = 200;

/// The windows that an object is scrolled in, innermost first.
fn windows<G: Game>(host: &Host<G>, object: NodeRef<'_>) -> Vec<Rect> {
    let window = |node: NodeRef<'_>| {
        let to_window = host.camera().layer_to_window(node.layer()) * node.to_layer();
        Some(to_window.transform_rect_bbox(node.clip()?.0.bounds()))
    };
    object.lineage().skip(1).filter(|node| node.semantics().scrolling).filter_map(window).collect()
}

/// Where to start a swipe that brings an object nearer, and how far to go.
fn swipe_for<G: Game>(host: &Host<G>, id: Id) -> Option<(Point, Vec2)> {
    let object = host.scene().tree().object(id)?;
    let bounds = window_bounds(object, &host.camera())?;
    let windows = windows(host, object);
    let whole = host.camera().viewport().size.to_rect();
    // A finger can work only on the part of a list that the panel around it leaves in sight.
    let in_sight = |from: usize| windows[from..].iter().fold(whole, |seen, window| seen.intersect(*window));
    let area = (0..=windows.len()).map(in_sight).find(|area| area.height() > 16.0)?;
    let from = if windows.is_empty() { open_middle(host) } else { area.center() };
    let by = from - bounds.center();
    let by = if windows.is_empty() { by } else { Vec2::new(0.0, by.y) };
    Some((from, by * (by.length().clamp(40.0, 150.0) / by.length().max(1.0))))
}

impl<G: Game, D: Driver<G>> Player<G, D> {
    /// Taps an object, after swiping it into view if need be.
    pub(crate) async fn tap(&mut self, id: Id) -> Checked<()> {
        self.reach("").await?;
        for _ in 0..MOST_SWIPES {
            let seen = self.host().point_on(id);
            if let Some(at) = seen {
                self.pause_before_tap(Pointer::Touch(0), at).await?;
                return self.play(&format!("click {} {} touch", at.x, at.y)).await;
            }
            let Some((from, by)) = swipe_for(&self.host(), id) else { break };
            let Point { x, y } = from + by;
            self.play(&format!("down {} {} touch\nmove {x} {y} touch\nup {x} {y} touch", from.x, from.y))
                .await?;
        }
        Err(format!("no swipe brings {} into view", self.name(id)))
    }
}
