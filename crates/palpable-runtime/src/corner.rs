//! Finds a corner of the window for the Menu button that nothing of the game is in.

use palpable_scene::{Layer, NodeRef, Rect, Size, Tree};

/// A window with a shorter side than this has no room for the button, or for the menu.
pub(crate) const SMALLEST_WINDOW: f64 = 100.0;
/// The side of the button and the gap around it, in logical pixels: as it usually is, and where room is short.
const ROOMY_SIDE: f64 = 44.0;
const ROOMY_GAP: f64 = 6.0;
const COMPACT_SIDE: f64 = 28.0;
const COMPACT_GAP: f64 = 2.0;

/// Where the button is. It moves only when the game comes to lie under it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corner {
    /// Top right, top left, bottom right and bottom left, then the same for a compact button.
    place: usize,
    /// Whether the camera must make room, though the game has not asked for its board to be fitted.
    pub(crate) needs_room: bool,
    /// The window that it was chosen in.
    window: Option<Size>,
}

impl Corner {
    /// The button's box.
    pub(crate) fn button(self, window: Size) -> Rect {
        let (_, gap) = self.measures();
        self.area(window).inflate(-gap, -gap)
    }

    /// The button's box with the gap around it.
    pub(crate) fn area(self, window: Size) -> Rect {
        let (side, gap) = self.measures();
        let side = side + 2.0 * gap;
        let x = if self.place.is_multiple_of(2) { window.width - side } else { 0.0 };
        let y = if self.place % 4 < 2 { 0.0 } else { window.height - side };
        Rect::from_origin_size((x, y), (side, side))
    }

    fn measures(self) -> (f64, f64) {
        if self.place < 4 { (ROOMY_SIDE, ROOMY_GAP) } else { (COMPACT_SIDE, COMPACT_GAP) }
    }

    /// Where it should be over this scene. The camera makes room on a board that `is_fitted`, so that is not looked at.
    pub(crate) fn reconsider(
        self,
        tree: &Tree,
        window: Size,
        is_fitted: bool,
        overlay: Option<NodeRef<'_>>,
    ) -> Self {
        let is_new = self.window != Some(window);
        let layers =
            tree.root(Layer::Screen).children().filter(|node| Some(node.id()) != overlay.map(NodeRef::id));
        let mut paint: Vec<Rect> = layers
            .flat_map(NodeRef::subtree)
            .filter(|node| node.is_shown())
            .filter_map(NodeRef::own_paint_bounds)
            .collect();
        // What fills most of the window is a backdrop.
        paint.retain(|bounds| bounds.area() < 0.8 * window.area());
        let is_off_screen_layer =
            |corner: &Self| !paint.iter().any(|bounds| bounds.overlaps(corner.button(window)));
        let is_off_board =
            |corner: &Self| is_fitted || tree.in_rect(Layer::Board, corner.button(window)).is_empty();
        let kept = (!is_new).then_some(self);
        if let Some(kept) =
            kept.filter(|kept| is_off_screen_layer(kept) && (kept.needs_room || is_off_board(kept)))
        {
            return kept;
        }
        let places = || (0..8).map(|place| Self { place, needs_room: false, window: Some(window) });
        if let Some(free) = places().filter(is_off_screen_layer).find(is_off_board) {
            return free;
        }
        // The board must not jump in the middle of play, and one that is larger than the window is panned anyway.
        kept.unwrap_or_else(|| {
            let fits = tree
                .root(Layer::Board)
                .paint_bounds()
                .is_some_and(|board| window.to_rect().inflate(8.0, 8.0).contains_rect(board));
            let corner = places().find(is_off_screen_layer).unwrap_or_default();
            Self { needs_room: fits, window: Some(window), ..corner }
        })
    }
}
