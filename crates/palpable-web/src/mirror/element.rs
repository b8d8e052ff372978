//! One of AccessKit's nodes as an element. Its words go only into attributes and text nodes, never into markup.

use palpable_interact::accesskit::{Action, Affine, Live, Node, Role, Toggled};
use web_sys::HtmlElement;

use crate::dom;

/// An object's element is a square this wide, stretched over it, since layout would round a box in scene units.
pub(super) const SIDE: f64 = 100.0;

pub(super) fn tag(node: &Node) -> &'static str {
    match node.role() {
        Role::Button | Role::CheckBox | Role::RadioButton | Role::Tab => "button",
        Role::TextInput => "input",
        // Firefox reports a `role="dialog"` as a new window, at which Orca 43 can stop passing on the arrows.
        Role::Dialog => "dialog",
        _ => "div",
    }
}

pub(super) fn is_object(node: &Node) -> bool {
    node.supports_action(Action::Focus)
}

/// What holds all of a game's elements. Some readers pass keys on within a toolbar, but not within an application.
pub(super) fn create_contents() -> HtmlElement {
    let contents = dom::html("div", "position:absolute;left:0;top:0;pointer-events:none");
    dom::set(&contents, "role", Some("toolbar"));
    contents
}

pub(super) fn create(node: &Node) -> HtmlElement {
    let mut style = String::from(if node.role() == Role::Dialog { "all:unset;display:block;" } else { "" });
    style += "position:absolute;left:0;top:0;transform-origin:0 0;";
    // A reader finds what is under a finger by the browser's own hit test, which skips what takes no pointer events.
    style += if is_object(node) { "pointer-events:auto;" } else { "pointer-events:none;" };
    if !matches!(
        node.role(),
        Role::GenericContainer | Role::Group | Role::RadioGroup | Role::TabList | Role::Dialog
    ) {
        // A smaller font would make a phone zoom in on a field.
        style += &format!(
            "width:{SIDE}px;height:{SIDE}px;overflow:hidden;white-space:nowrap;font-size:16px;opacity:0;"
        );
    }
    let is_field = tag(node) == "input";
    if is_field {
        style += "user-select:text;-webkit-user-select:text";
    }
    let element = dom::html(tag(node), &style);
    dom::set(&element, "type", (tag(node) == "button").then_some("button"));
    for help in ["autocomplete", "autocapitalize", "autocorrect"] {
        dom::set(&element, help, is_field.then_some("off"));
    }
    element
}

/// Writes what differs from the `old` node that the element stood for.
pub(super) fn describe(element: &HtmlElement, node: &Node, old: Option<&Node>) {
    let before = old.map(attributes);
    for (at, (name, value)) in attributes(node).into_iter().enumerate() {
        if before.as_ref().and_then(|before| before[at].1.as_ref()) != value.as_ref() {
            dom::set(element, name, value.as_deref());
        }
    }
    if old.and_then(text) != text(node) {
        dom::set_text(element, text(node).unwrap_or_default());
    }
    if let Some(placement) = placement(node).filter(|&now| old.and_then(placement) != Some(now)) {
        let [a, b, c, d, e, f] = placement.as_coeffs();
        _ = element.style().set_property("transform", &format!("matrix({a},{b},{c},{d},{e},{f})"));
    }
}

fn attributes(node: &Node) -> [(&'static str, Option<String>); 16] {
    let role = match node.role() {
        // This has a screen reader pass the arrows and letters on.
        Role::Window => Some("application"),
        Role::Group => Some("group"),
        Role::CheckBox => Some("checkbox"),
        Role::RadioGroup => Some("radiogroup"),
        Role::RadioButton => Some("radio"),
        Role::TabList => Some("tablist"),
        Role::Tab => Some("tab"),
        Role::Heading => Some("heading"),
        // A phone's reader can step a slider but not a spin button, and some say the zone around the latter twice.
        Role::SpinButton => Some("slider"),
        Role::Status => Some("status"),
        Role::Label | Role::ListItem if text(node).is_none() => Some("note"),
        _ => None,
    };
    // A change of the status is already spoken, by focus or by an announcement.
    let live = match node.live() {
        Some(Live::Assertive) => Some("assertive"),
        Some(_) => Some("polite"),
        None => (node.role() == Role::Status).then_some("off"),
    };
    let state = node.toggled().map(|toggled| if toggled == Toggled::True { "true" } else { "false" });
    let words = |words: Option<&str>| words.map(String::from);
    let number = |number: Option<f64>| number.map(|number| number.to_string());
    [
        ("role", words(role)),
        // It is modal only within the game, and `showModal` would hide the rest of the page too.
        ("open", words((node.role() == Role::Dialog).then_some(""))),
        ("lang", words(node.language())),
        ("aria-label", words(node.label().filter(|_| text(node).is_none()))),
        ("aria-roledescription", words(node.role_description())),
        ("aria-description", words(node.description())),
        ("aria-pressed", words(state.filter(|_| node.role() == Role::Button))),
        ("aria-checked", words(state.filter(|_| matches!(node.role(), Role::CheckBox | Role::RadioButton)))),
        ("aria-selected", node.is_selected().map(|is_selected| is_selected.to_string())),
        ("aria-level", node.level().map(|level| level.to_string())),
        ("aria-disabled", words(node.is_disabled().then_some("true"))),
        ("aria-live", words(live)),
        ("aria-valuemin", number(node.min_numeric_value())),
        ("aria-valuemax", number(node.max_numeric_value())),
        ("aria-valuenow", number(node.numeric_value())),
        ("aria-valuetext", words(node.value().filter(|_| node.role() == Role::SpinButton))),
    ]
}

/// A readout has a name instead, since some readers say all the text in a dialog in place of its title.
fn text(node: &Node) -> Option<&str> {
    let is_message = matches!(node.role(), Role::Label | Role::Status) && !is_object(node);
    let has_text = is_message || node.role() == Role::Heading;
    node.value().or(node.label()).filter(|_| has_text)
}

/// Where an object or a layer is. A zone's box is that of what it holds, and the window's is the page's to choose.
fn placement(node: &Node) -> Option<Affine> {
    match node.bounds() {
        Some(area) if is_object(node) => {
            Some(Affine::new([area.width() / SIDE, 0.0, 0.0, area.height() / SIDE, area.x0, area.y0]))
        }
        Some(_) => None,
        None => node.transform().copied(),
    }
}
