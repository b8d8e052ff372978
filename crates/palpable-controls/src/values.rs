//! Controls that hold a value: toggles, steppers, sliders and text fields.

use std::ops::RangeInclusive;

use palpable_scene::{Align, Baseline, Color, Object, Role, Shape, Size};
use taffy::style_helpers::{length, percent};

use crate::block::Form;
use crate::layout::narrow;
use crate::{Block, Icon, Ui};

impl Ui {
    /// A switch that is on or off. Flip it when it is activated.
    pub fn toggle<K>(&self, key: K, label: &str, on: bool) -> Block<K> {
        let object = Object::compound(key, label).fill(Color::TRANSPARENT).role(Role::Toggle(on));
        let words = self.words(self.type_set(label, 1.0), self.theme.text).grow();
        self.plate(object, self.theme.radius)
            .holding([words, self.switch(on)])
            .at_least(0.0, self.control_height())
    }

    /// A value to step: the arrows, or a click on either half, send `Event::Adjust`.
    ///
    /// Give it a [range](Object::range), so that screen readers know its limits and a player can type a number.
    pub fn stepper<K>(&self, key: K, label: &str, value: &str) -> Block<K> {
        let theme = &self.theme;
        let object = Object::compound(key, label).role(Role::Stepper(value.into()));
        let object = object.fill(theme.control).stroke(theme.line_width, theme.divider);
        let sign = |icon| Block::of_icon(icon, self.em, theme.accent);
        let words = self.words(self.type_set(value, 1.0).align(Align::Center), theme.text).grow();
        let plate = self.plate(object, theme.radius).holding([sign(Icon::MINUS), words, sign(Icon::PLUS)]);
        let width = (9.5 * self.em).min(self.width);
        self.beside_label(
            label,
            plate.padded(1.5 * theme.spacing, 2.0).at_least(width, self.control_height()),
        )
    }

    /// A number to set by dragging, in steps of `step`. It sends `Event::Adjust` with how many steps it has moved.
    pub fn slider<K>(
        &self,
        key: K,
        label: &str,
        value: f64,
        limits: RangeInclusive<f64>,
        step: f64,
    ) -> Block<K> {
        let theme = &self.theme;
        let height = self.control_height();
        let share = (value - limits.start()) / (limits.end() - limits.start());
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        // A sum of steps such as 0.1 has a tail that nobody wants read out.
        let text = ((value * 1e6).round() / 1e6).to_string();
        let object = Object::compound(key, label).fill(Color::TRANSPARENT).role(Role::Stepper(text.clone()));
        let object =
            object.range_in_steps(value, limits, step).semantics(|semantics| semantics.is_slider = true);
        let bar = |color, share| {
            let bar = self.plate(Object::group().fill(color).z(-1), 2.0).height(4.0);
            bar.styled(|style| style.flex_grow = narrow(share))
        };
        let knob = Object::part(Shape::circle(0.25 * height)).fill(theme.accent);
        let track = [bar(theme.accent, share), Block::new(knob, Size::ZERO), bar(theme.border, 1.0 - share)];
        let track =
            self.plate(object, theme.radius).holding(track).gap(0.0).padded(height / 2.0, 0.0).height(height);
        let names = [
            self.caption(self.type_set(label, 1.0), theme.text).grow(),
            self.caption(self.type_set(&text, 1.0), theme.muted),
        ];
        let slider = self.column([self.line(names), track.rigid()]).gap(0.0);
        Block { main: Some(1), ..slider.at_least((12.0 * self.em).min(self.width), 0.0).rigid() }
    }

    /// One line of text to edit, under its label. Keep the text of each `Event::Edit` in the game's state.
    pub fn field<K>(&self, key: K, label: &str, text: &str) -> Block<K> {
        let theme = &self.theme;
        let words = self.type_set(text, 1.0).baseline(Baseline::Middle);
        // Room for the caret after the last letter.
        let end = Object::part(Shape::rect(1.2 * self.em, 0.1)).fill(Color::TRANSPARENT);
        let end = end.at((self.fonts.measure(&words).x1, 0.0));
        let object = Object::compound(key, label).role(Role::Field { text: text.into(), size: self.em });
        let object = object.fill(theme.field).stroke(theme.line_width.max(1.5), theme.border);
        let object = object.children([Object::part(words).fill(theme.text), end]);
        let form = Form::Field { radius: theme.radius, indent: 1.5 * theme.spacing, ground: theme.surface };
        let field =
            self.block(object, form).at_least((12.0 * self.em).min(self.width), self.control_height());
        let field = self.column([self.caption(self.type_set(label, 0.9), theme.muted), field]);
        Block { main: Some(1), ..field.gap(0.5 * theme.spacing) }
    }

    /// A control at the right of its silent label, or under it where there is no room.
    pub(crate) fn beside_label<K>(&self, label: &str, control: Block<K>) -> Block<K> {
        let least = self.fonts.measure(&self.type_set(label, 1.0)).width().min(7.0 * self.em);
        let label = self.caption(self.type_set(label, 1.0), self.theme.text).grow();
        let label = label.styled(|style| style.flex_basis = length(narrow(least.ceil())));
        let control = control.styled(|style| style.max_size.width = percent(1.0));
        Block { main: Some(1), ..self.row([label, control]) }
    }

    /// A knob on a track. When it is on, the knob is larger and at the other end, so colour is not all that tells.
    fn switch<K>(&self, on: bool) -> Block<K> {
        let theme = &self.theme;
        let height = (1.5 * self.em).clamp(24.0, 34.0).round();
        let width = (1.75 * height).round();
        let radius = height / 2.0;
        let track = Object::part(Shape::rounded_rect(width, height, radius));
        let switch = if on {
            let knob = Object::part(Shape::circle(0.75 * radius)).fill(theme.on_accent);
            track.fill(theme.accent).child(knob.at((width - radius, radius)))
        } else {
            let knob = Object::part(Shape::circle(0.55 * radius)).fill(theme.border);
            track
                .fill(theme.control)
                .stroke(theme.line_width.max(1.5), theme.border)
                .child(knob.at((radius, radius)))
        };
        Block::new(switch, (width, height))
    }
}
