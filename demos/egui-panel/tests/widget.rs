//! The game among egui's own widgets.

#![cfg(test)]

use std::collections::BTreeMap;

use eframe::egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_panel::App;

type Ui = Harness<'static, Option<App>>;

fn start(pixels_per_point: f32) -> Ui {
    let show = |ui: &mut eframe::egui::Ui, app: &mut Option<App>| {
        app.get_or_insert_with(|| App::new(ui.ctx(), BTreeMap::new(), BTreeMap::new()).unwrap()).show(ui)
    };
    let mut harness = Harness::builder()
        .with_size((720.0, 560.0))
        .with_pixels_per_point(pixels_per_point)
        .build_ui_state(show, None);
    harness.run();
    harness
}

fn marks(harness: &Ui) -> String {
    harness
        .state()
        .as_ref()
        .unwrap()
        .game
        .host()
        .game()
        .state()
        .0
        .iter()
        .map(|mark| mark.unwrap_or('.'))
        .collect()
}

fn click(harness: &mut Ui, at: Pos2) {
    harness.drag_at(at);
    harness.drop_at(at);
    harness.run();
}

#[test]
fn the_board_keeps_the_arrows_and_escape_and_tab_leaves_it_either_way() {
    let mut harness = start(1.0);
    let plain = Modifiers::NONE;
    let shift = Modifiers::SHIFT;
    let steps = [
        (plain, Key::Tab, "Clear the board"),
        (plain, Key::Tab, "Advice"),
        (plain, Key::Tab, "a1, empty"),
        (plain, Key::ArrowLeft, "a1, empty"),
        (plain, Key::ArrowRight, "b1, empty"),
        (plain, Key::Escape, "b1, empty"),
        (plain, Key::Enter, "b1, X"),
        (plain, Key::Tab, "O to move"),
        (plain, Key::Tab, "Undo"),
        (plain, Key::Tab, "Redo"),
        (plain, Key::Tab, "New game"),
        (plain, Key::Tab, "Players and options"),
        (plain, Key::Tab, "X plays b1."),
        (plain, Key::Tab, "Menu"),
        (plain, Key::Tab, "Clear the board"),
        (plain, Key::Tab, "Advice"),
        (plain, Key::Tab, "b1, X"),
        (shift, Key::Tab, "Advice"),
    ];
    for (modifiers, key, label) in steps {
        harness.key_press_modifiers(modifiers, key);
        harness.run();
        assert!(
            harness.get_all_by_label(label).any(|node| node.is_focused()),
            "{key:?} did not lead to {label}"
        );
    }
    assert_eq!(marks(&harness), ".X.......");
}

#[test]
fn clicks_hit_the_exact_shape_at_any_scale_factor() {
    for pixels_per_point in [1.0, 1.5] {
        let mut harness = start(pixels_per_point);
        let square = harness.get_by_label("b2, empty").rect();
        click(&mut harness, square.min + vec2(2.0, 2.0));
        assert_eq!(marks(&harness), ".........", "the corner is rounded off");
        click(&mut harness, square.left_center() + vec2(2.0, 0.0));
        assert_eq!(marks(&harness), "....X....");
    }
}

#[test]
fn hits_follow_the_board_when_the_layout_moves_it() {
    let mut harness = start(1.0);
    let before = harness.get_by_label("b1, empty").rect();
    harness.get_by_label("Advice").click();
    harness.run();
    let place = harness.get_by_label("b1, empty").rect().center_bottom() - vec2(0.0, 6.0);
    assert!(!before.contains(place));
    click(&mut harness, place);
    assert_eq!(marks(&harness), ".X.......");
}

#[test]
fn a_screen_reader_plays_through_eguis_tree_and_the_app_runs_an_action() {
    let mut harness = start(1.0);
    harness.get_by_label("c3, empty").click_accesskit();
    harness.run();
    assert!(harness.get_by_label("c3, X").is_focused());
    harness.get_by_label("Clear the board").click();
    harness.run();
    assert_eq!(marks(&harness), ".........");
}

#[test]
fn a_screen_reader_finds_a_fields_caret_and_an_input_method_types_there() {
    let mut harness = start(1.0);
    for key in [Key::Tab, Key::Tab, Key::Tab, Key::Slash] {
        harness.key_press(key);
        harness.run();
    }
    harness.event(eframe::egui::Event::Ime(eframe::egui::ImeEvent::Commit("c3".into())));
    harness.run();
    let field = harness.get_by_label("Name or coordinate");
    let node = egui_kittest::kittest::NodeT::accesskit_node(&field);
    let caret = node.text_selection_focus().unwrap();
    assert_eq!((field.value().as_deref(), caret.to_global_usv_index()), (Some("c3"), 2));
    assert!(harness.output().platform_output.ime.is_some());
}

#[test]
fn a_field_cuts_to_the_apps_clipboard() {
    let mut harness = start(1.0);
    for key in [Key::Tab, Key::Tab, Key::Tab, Key::Slash] {
        harness.key_press(key);
        harness.run();
    }
    harness.event(eframe::egui::Event::Paste("c3".into()));
    harness.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    harness.run();
    harness.event(eframe::egui::Event::Cut);
    harness.step();
    assert_eq!(
        harness.output().platform_output.commands,
        [eframe::egui::OutputCommand::CopyText("3".into())]
    );
    harness.run();
    assert_eq!(harness.get_by_label("Name or coordinate").value().as_deref(), Some("c"));
}
