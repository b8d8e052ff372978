//! Choosing one of several: radio groups, choice lists and tabs.
//!
//! Each is one Tab stop. The arrows move among its options, and activating one sends its key.

use palpable_scene::{Color, Layout, Object, Role, Shape};
use taffy::style_helpers::length;
use taffy::{FlexDirection, FlexWrap};

use crate::block::Form;
use crate::{Block, Icon, Ui};

impl Ui {
    /// A few options under a label, all in view, of which one is `chosen`. Activating one sends its key.
    pub fn radios<K: PartialEq, L: AsRef<str>>(
        &self,
        label: &str,
        options: impl IntoIterator<Item = (K, L)>,
        chosen: &K,
    ) -> Block<K> {
        let radios = options.into_iter().map(|(key, label)| {
            let is_chosen = key == *chosen;
            self.option(key, label.as_ref(), is_chosen, self.dot(is_chosen)).padded(6.0, 0.0)
        });
        let group = self.row(radios).styled(|style| style.gap.height = length(0.0));
        let group = group.styled(|style| style.gap.width = length(8.0));
        let group = Block { object: Object::zone(label, Layout::List), form: Form::Group, ..group };
        self.under_label(label, group)
    }

    /// Many options under a label, in a list that scrolls if it is over `height` tall. Typing goes to the one that
    /// starts so, and activating one sends its key.
    pub fn choices<K: PartialEq, L: AsRef<str>>(
        &self,
        label: &str,
        height: f64,
        options: impl IntoIterator<Item = (K, L)>,
        chosen: Option<&K>,
    ) -> Block<K> {
        let options = options.into_iter().map(|(key, label)| {
            let is_chosen = Some(&key) == chosen;
            let (tick, face) = if is_chosen {
                (self.theme.accent, self.theme.control)
            } else {
                (Color::TRANSPARENT, Color::TRANSPARENT)
            };
            let option =
                self.option(key, label.as_ref(), is_chosen, Block::of_icon(Icon::CHECK, self.em, tick));
            option.padded(self.theme.spacing, 0.0).map(|object| object.fill(face))
        });
        let list = self.list(label, height, options).gap(0.0);
        self.under_label(label, list.type_ahead())
    }

    /// A strip of tabs, of which one is `chosen`. Activating one sends its key; show its page after the strip.
    pub fn tabs<K: PartialEq, L: AsRef<str>>(
        &self,
        label: &str,
        tabs: impl IntoIterator<Item = (K, L)>,
        chosen: &K,
    ) -> Block<K> {
        let theme = &self.theme;
        let tabs = tabs.into_iter().map(|(key, label)| {
            let is_chosen = key == *chosen;
            let object =
                Object::compound(key, label.as_ref()).fill(Color::TRANSPARENT).role(Role::Tab(is_chosen));
            let (ink, line, width) =
                if is_chosen { (theme.accent, theme.accent, 3.0) } else { (theme.muted, theme.divider, 1.0) };
            let line = self.plate(Object::decoration(Shape::rect(0.0, 0.0)).fill(line), 0.0).height(width);
            let tab = self.faced(object, label.as_ref(), ink).styled(|style| style.flex_grow = 1.0);
            self.column([tab, line]).gap(0.0).grow()
        });
        let strip = self.block(Object::zone(label, Layout::List), Form::Group).holding(tabs).rigid();
        strip.styled(|style| {
            style.flex_direction = FlexDirection::Row;
            style.flex_wrap = FlexWrap::Wrap;
        })
    }

    fn option<K>(&self, key: K, label: &str, is_chosen: bool, mark: Block<K>) -> Block<K> {
        let object = Object::compound(key, label).fill(Color::TRANSPARENT).role(Role::Radio(is_chosen));
        let words = self.words(self.type_set(label, 1.0), self.theme.text);
        self.plate(object, self.theme.radius)
            .holding([mark, words])
            .at_least(0.0, self.control_height() - 4.0)
    }

    fn dot<K>(&self, is_chosen: bool) -> Block<K> {
        let radius = (0.6 * self.em).clamp(9.0, 14.0).round();
        let color = if is_chosen { self.theme.accent } else { self.theme.border };
        let ring = Object::part(Shape::circle(radius - 1.0)).stroke(2.0, color).at((radius, radius));
        let dot = Object::part(Shape::circle(0.5 * radius)).fill(color).visible(is_chosen);
        Block::new(ring.child(dot), (2.0 * radius, 2.0 * radius))
    }

    fn under_label<K>(&self, label: &str, control: Block<K>) -> Block<K> {
        let label = self.caption(self.type_set(label, 1.0), self.theme.text);
        Block { main: Some(1), ..self.column([label, control]).gap(2.0) }
    }
}
