//! Actions: their keys, buttons and reasons, and the Menu button.

use palpable_interact::{Command, Input, KeyName};
use palpable_runtime::{Action, Context, Event, Game, Host, KeyCommand, Launch, View};
use palpable_scene::{Color, Layout, Object, Rect, Shape, Text};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, puppet};
use crate::support::square;

#[derive(Default)]
struct Dice {
    done: Vec<&'static str>,
    is_tired: bool,
    is_asking: bool,
}

impl Game for Dice {
    type Key = Name;
    type Message = &'static str;

    fn actions(&self) -> Vec<Action<&'static str>> {
        vec![
            Action::new("roll", "Roll").key("R").unless(self.is_tired.then_some("You have rolled")),
            Action::new("ask", "Ask").key("A"),
            Action::new("run", "Run").key("Left").repeating(),
            Action::new("score", "Score").key("S").in_dialogs(),
        ]
    }

    fn commands(&self) -> Vec<KeyCommand<&'static str>> {
        vec![KeyCommand::new('h', "Help", "own help")]
    }

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        match event {
            Event::Message(message) => {
                self.is_tired |= message == "roll";
                self.is_asking |= message == "ask";
                self.done.push(message);
            }
            Event::Cancel { .. } => self.is_asking = false,
            _ => {}
        }
    }

    fn view(&self, view: &mut View<Name>) {
        view.list("Dice", |list| {
            list.extend([square("one", 0.0, 0.0, 40.0), square("two", 50.0, 0.0, 40.0)])
        });
        view.board_with_panel(Rect::new(0.0, 0.0, 90.0, 90.0), "Your go", |ui| ui.action("Roll"));
        if self.is_asking {
            view.dialog("Sure?", |ui| ui.row([ui.button("yes", "Yes"), ui.button("no", "No")]));
        }
    }
}

fn dice() -> Host<Dice> {
    Host::new(Launch::new("Dice"), Dice::default(), Manual::default()).unwrap()
}

fn keys_of<G: Game>(host: &Host<G>, command: Command) -> Vec<String> {
    let keys = host.interaction().bindings(host.scene().tree()).keymap.chords(command);
    keys.iter().map(ToString::to_string).collect()
}

#[test]
fn an_unavailable_action_says_why_by_its_key_its_button_and_its_name() {
    let mut host = dice();
    host.tap_labelled("Roll");
    host.take_speech();
    host.press("R");
    host.tap_labelled("Roll");
    host.input(Input::Action("roll".into()));
    assert_eq!(host.take_speech(), ["You have rolled"; 3]);
    assert_eq!(host.game().done, ["roll"]);
    assert_eq!(host.interaction().caption.as_deref(), Some("You have rolled"));
}

#[test]
fn a_dialog_holds_back_the_games_keys_and_gets_the_arrows_that_the_game_took() {
    let mut host = dice();
    host.press("A Right Left R S");
    assert_eq!(host.game().done, ["ask", "score"]);
    assert_eq!(host.focus(), Some(&"yes"));
    host.input(Input::Action("roll".into()));
    assert!(host.take_speech().contains(&"Close the dialog first".into()));
    host.press("F1 S Escape");
    assert_eq!(host.game().done, ["ask", "score"], "nothing acts under the toolkit's own panel");
    host.tap_labelled("Close");
    assert!(!host.game().is_asking);
}

#[test]
fn a_held_key_acts_once_unless_its_action_repeats() {
    let mut host = dice();
    for key in [KeyName::Character('s'), KeyName::Left] {
        for repeat in [false, true, true] {
            host.input(Input::KeyDown { chord: key.into(), repeat });
        }
    }
    assert_eq!(host.game().done, ["score", "run", "run", "run"]);
}

#[test]
fn a_command_whose_key_is_taken_gets_another_that_works_and_that_help_gives() {
    let mut host = dice();
    assert_eq!(keys_of(&host, Command::ReadRow), ["Shift+R"]);
    host.press("Tab");
    host.take_speech();
    host.press("Shift+R");
    assert_eq!(host.take_speech(), ["one; two"]);
    host.press("F1");
    let labels: Vec<&str> = host.scene().tree().objects().map(|object| object.label()).collect();
    for line in ["Roll: R", "Read this row: Shift+R", "Move left: Alt+Left", "Help: H", "Help: F1"] {
        assert!(labels.contains(&line), "{line} is not among {labels:?}");
    }
}

#[test]
fn keys_are_read_as_each_platform_and_layout_gives_them() {
    let mut host = dice();
    host.press("Tab Alt+Space Meta+Space");
    assert!(!host.wants_key("Alt+Space".parse().unwrap()));
    for typed in ["Alt+[", "Ctrl+Alt+[", "Meta+F"] {
        assert!(host.wants_key(typed.parse().unwrap()), "{typed}");
    }
    assert_eq!(host.chord_for('ц'.into(), "KeyW"), 'w'.into());
    assert_eq!(host.chord_for("Ctrl+а".parse().unwrap(), "KeyF"), "Ctrl+F".parse().unwrap());
    host.press("Ctrl+F");
    assert_eq!(host.chord_for('ц'.into(), "KeyW"), 'ц'.into(), "a field takes it as it is");
}

#[test]
fn each_mistake_of_an_authors_is_kept_and_shown() {
    let game = puppet(|view| {
        view.add(Object::zone("Hand", Layout::List).hotkey("Ctlr+H").child(square("a", 0.0, 0.0, 9.0)));
        view.add(Object::decoration(Text::new("Hello", 9.0).font("Nope")));
        view.add(view.ui().action("resign").at((0.0, 50.0)));
    });
    let host = Host::new(Launch::new("Test"), game, Manual::default()).unwrap();
    let mistakes = host.mistakes().join("\n");
    assert!(["Ctlr+H", "Nope", "resign"].iter().all(|name| mistakes.contains(name)), "{mistakes}");

    let twice = puppet(|view| view.extend([square("a", 0.0, 0.0, 9.0), square("a", 9.0, 0.0, 9.0)]));
    let host = Host::new(Launch::new("Test"), twice, Manual::default()).unwrap();
    let status = palpable_interact::Summary::new(host.scene().tree(), host.interaction()).status;
    assert!(status[0].contains("its key is used twice"), "{status:?}");
}

#[test]
fn the_menu_button_covers_no_board_whatever_the_window() {
    type Describe = fn(&mut View<Name>);
    let boards: [Describe; 3] = [
        |view| {
            view.add(square("board", 0.0, 0.0, 100.0));
            view.fit(Rect::new(0.0, 0.0, 100.0, 100.0), 0.0);
        },
        |view| view.add(Object::new("board", "board", view.viewport().size.to_rect()).fill(Color::BLACK)),
        |view| {
            let corner = (view.viewport().size.width - 40.0, 40.0);
            view.screen(|view| {
                view.add(Object::new("board", "board", Shape::circle(38.0)).fill(Color::BLACK).at(corner))
            });
        },
    ];
    for (at, describe) in boards.into_iter().enumerate() {
        for (width, height) in [(320.0, 320.0), (390.0, 720.0), (640.0, 320.0), (330.0, 300.0)] {
            let host =
                Host::new(Launch::new("Test").size(width, height), puppet(describe), Manual::default())
                    .unwrap();
            let [board, menu] = ["board", "Menu"].map(|label| host.box_of(label));
            assert_eq!(board.intersect(menu).area(), 0.0, "board {at} at {width} x {height}");
            assert!(host.camera().viewport().size.to_rect().contains_rect(menu) && menu.width() >= 24.0);
        }
    }
}

#[test]
fn a_game_that_places_the_menu_button_has_only_that_one() {
    let host = dice();
    assert_eq!(host.scene().tree().objects().filter(|object| object.label() == "Menu").count(), 1);
}
