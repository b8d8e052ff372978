//! Buttons, and the buttons of actions.

use palpable_interact::{ActionInfo, Command};
use palpable_scene::{Align, Color, Figure, Object, Role, Size};

use crate::{Alignment, Block, Icon, Ui};

impl Ui {
    /// A button that sends `Event::Activate` with its key.
    pub fn button<K>(&self, key: K, label: &str) -> Block<K> {
        self.usual_button(Object::compound(key, label), label)
    }

    /// The button of a dialog or a panel that stands out, and that Enter presses from its fields and steppers.
    pub fn default_button<K>(&self, key: K, label: &str) -> Block<K> {
        self.accented_button(Object::compound(key, label), label)
    }

    /// A button that shows only an icon. Its label is spoken, and shown as a tooltip.
    pub fn icon_button<K>(&self, key: K, icon: Icon, label: &str) -> Block<K> {
        self.square_button(Object::compound(key, label), icon, label)
    }

    /// A line of a menu: a button with no face, and with a silent `note`, such as its key, at the right.
    pub fn item<K>(&self, key: K, label: &str, note: &str) -> Block<K> {
        let object = Object::compound(key, label).fill(Color::TRANSPARENT).role(Role::Button);
        let words = self.words(self.type_set(label, 1.0), self.theme.text).grow();
        let note = self.words(self.type_set(note, 0.9), self.theme.muted);
        let plate =
            self.plate(object, self.theme.radius).holding([words, note]).gap(1.5 * self.theme.spacing);
        let plate = plate.padded(self.theme.spacing, 5.0).at_least(0.0, self.control_height() - 4.0);
        Block { ink: Some((self.theme.muted, self.em)), ..plate.rigid() }
    }

    /// The button of an action, by its id or label. It is disabled, and says why, while the action is unavailable.
    ///
    /// The toolkit's own actions have buttons too, such as `cancel`, `help` and `zoom-in`.
    pub fn action<K>(&self, name: &str) -> Block<K> {
        let (object, action) = self.action_object(name);
        with_icon(self.usual_button(object, &action.label), &action)
    }

    /// An [action's button](Self::action) that is the [default](Self::default_button).
    pub fn default_action<K>(&self, name: &str) -> Block<K> {
        let (object, action) = self.action_object(name);
        with_icon(self.accented_button(object, &action.label), &action)
    }

    /// An [action's button](Self::action) that shows only an icon.
    pub fn icon_action<K>(&self, name: &str, icon: Icon) -> Block<K> {
        let (object, action) = self.action_object(name);
        self.square_button(object, icon, &action.label)
    }

    /// The Menu button. A view that has one on the screen is not given another.
    pub fn menu_button<K>(&self) -> Block<K> {
        self.icon_action(Command::Menu.id(), Icon::MENU)
    }

    /// The Menu button as it stands over a game's own picture, in a square of this side.
    pub fn floating_menu_button<K>(&self, side: f64) -> Block<K> {
        let theme = &self.theme;
        let mut button = self.menu_button().fixed(Size::new(side, side));
        button.children = vec![Block::of_icon(Icon::MENU, 0.42 * side, theme.text)];
        button.map(|object| object.fill(theme.surface).stroke(theme.line_width, theme.border))
    }

    fn action_object<K>(&self, name: &str) -> (Object<K>, ActionInfo) {
        let action = ActionInfo::find(name, &self.actions, &self.phrases).unwrap_or_else(|| {
            self.unknown_actions.borrow_mut().push(name.into());
            ActionInfo::new(format!("{name}?"))
        });
        let object = Object::keyless(&action.label, Figure::None).action(&action.id);
        match &action.unavailable {
            Some(reason) => (object.disabled(true).description(reason), action),
            None => (object, action),
        }
    }

    fn usual_button<K>(&self, object: Object<K>, label: &str) -> Block<K> {
        let object = object.fill(self.theme.control).stroke(self.theme.line_width, self.theme.divider);
        self.faced(object.role(Role::Button), label, self.theme.text)
    }

    fn accented_button<K>(&self, object: Object<K>, label: &str) -> Block<K> {
        let object = object.fill(self.theme.accent).semantics(|semantics| semantics.is_default = true);
        self.faced(object.role(Role::Button), label, self.theme.on_accent)
    }

    /// A plate with a label in its middle.
    pub(crate) fn faced<K>(&self, object: Object<K>, label: &str, color: Color) -> Block<K> {
        let words = self.words(self.type_set(label, 1.0).align(Align::Center), color);
        let side = self.control_height();
        let plate = self.plate(object, self.theme.radius).holding([words]).justify(Alignment::Center);
        let plate = plate.padded(1.5 * self.theme.spacing, 0.5 * self.theme.spacing).at_least(side, side);
        Block { ink: Some((color, self.em)), ..plate.gap(0.75 * self.theme.spacing) }
    }

    fn square_button<K>(&self, object: Object<K>, icon: Icon, label: &str) -> Block<K> {
        let object = object.fill(Color::TRANSPARENT).role(Role::Button);
        let object = object.semantics(|semantics| semantics.tooltip = label.into());
        let side = self.icon_button_side();
        let icon = Block::of_icon(icon, (1.1 * self.em).clamp(16.0, 24.0), self.theme.text);
        let plate = self.plate(object, self.theme.radius).holding([icon]);
        plate.justify(Alignment::Center).fixed(Size::new(side, side))
    }
}

fn with_icon<K>(button: Block<K>, action: &ActionInfo) -> Block<K> {
    match action.icon {
        Some(path) => button.icon(Icon(path)),
        None => button,
    }
}
