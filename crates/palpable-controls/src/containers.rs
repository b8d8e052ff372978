//! Rows, columns, grids, groups, and what scrolls.

use palpable_scene::{Layout, Object};
use taffy::style_helpers::{evenly_sized_tracks, length, percent};
use taffy::{AlignItems, Display, FlexDirection, FlexWrap};

use crate::block::Form;
use crate::layout::{RING, narrow};
use crate::{Block, Ui};

/// How far a scrolling window reaches beyond the sides of what it holds, to leave room for its bar.
const GUTTER: f64 = 11.0;

impl Ui {
    /// Blocks side by side with their middles level, breaking onto new lines to fit.
    pub fn row<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.line(blocks).styled(|style| style.flex_wrap = FlexWrap::Wrap)
    }

    /// Blocks one under another, each as wide as the column.
    pub fn column<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.plain(blocks).styled(|style| style.flex_direction = FlexDirection::Column)
    }

    /// Blocks in rows of `columns`, all of one width.
    pub fn grid<K>(&self, columns: u16, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.plain(blocks).styled(|style| {
            style.display = Display::Grid;
            style.grid_template_columns = evenly_sized_tracks(columns.max(1));
        })
    }

    /// A column of controls that belong together, under a title that a screen reader says on entering it.
    pub fn group<K>(&self, title: &str, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        let caption = self.caption(self.title(title, 0.9), self.theme.accent);
        let column = self.column([caption]).holding(blocks).gap(0.5 * self.theme.spacing);
        Block { object: Object::zone(title, Layout::Form), form: Form::Group, ..column.rigid() }
    }

    /// A column that is one Tab stop. It scrolls if it is over `height` tall, or if its panel has less room.
    pub fn list<K>(&self, label: &str, height: f64, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        let list = self.scroll(blocks).gap(0.5 * self.theme.spacing);
        let list =
            list.styled(|style| style.max_size.height = length(narrow(height.clamp(2.0 * self.em, 1e6))));
        Block { object: Object::zone(label, Layout::List), ..list }
    }

    /// A column that scrolls when its panel or dialog has too little room, while what is around it stays.
    pub fn scroll<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        let column = self.column(blocks.into_iter().map(Block::rigid));
        let least = column.children.len().min(3) as f64 * (self.line_height() + 4.0);
        // Its bar must not lie on that of the panel around it.
        let column = column.styled(|style| style.padding.right = length(narrow(GUTTER)));
        Block { form: Form::Scroll { gutter: RING + 2.0 }, ..column.at_least(0.0, least) }
    }

    /// A thin line across a column.
    pub fn divider<K>(&self) -> Block<K> {
        self.plate(Object::group().passing().fill(self.theme.divider), 0.0).height(1.0).rigid()
    }

    /// Nothing, which grows to push apart what is on either side of it.
    pub fn spacer<K>(&self) -> Block<K> {
        self.plain([]).grow()
    }

    /// A row that does not break.
    pub(crate) fn line<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.plain(blocks).styled(|style| style.align_items = AlignItems::CENTER)
    }

    /// The part of a panel or a dialog under its header. What scrolls in it gives way before the whole does.
    pub(crate) fn body<K>(&self, mut content: Block<K>) -> Block<K> {
        make_elastic(&mut content);
        content.style.max_size.width = percent(1.0);
        let body = self.column([content]).at_least(0.0, 0.0).grow();
        Block { form: Form::Scroll { gutter: GUTTER }, ..body }
    }

    fn plain<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.block(Object::group(), Form::Plain).holding(blocks).gap(self.theme.spacing)
    }
}

/// Lets what scrolls in a block give way, and nothing else. Says whether anything does.
pub(crate) fn make_elastic<K>(block: &mut Block<K>) -> bool {
    if matches!(block.form, Form::Scroll { .. }) {
        return true;
    }
    let mut is_elastic = false;
    if block.style.flex_direction == FlexDirection::Column {
        for child in &mut block.children {
            is_elastic |= make_elastic(child);
        }
    }
    if is_elastic {
        block.style.min_size.height = length(0.0);
    } else {
        block.style.flex_shrink = 0.0;
    }
    is_elastic
}
