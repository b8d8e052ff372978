//! What a script is told of concealed and hovered objects.

use palpable::headless::Session;
use palpable::{Layout, Object};

use crate::support::puppet::{Name, launch, puppet};
use crate::support::square;

fn cells(layout: Layout) -> Object<Name> {
    let keys = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
    Object::zone("Board", layout).children(
        (0..).zip(keys).map(|(at, key)| square(key, f64::from(at % 3 * 20), f64::from(at / 3 * 20), 20.0)),
    )
}

#[test]
fn a_concealed_key_is_in_no_headless_answer_and_names_nothing() {
    let game = puppet(|view| {
        view.add(Object::new("ace", "Face down", palpable::Shape::circle(9.0)).concealed(true))
    });
    let script = "key Tab\nkey Enter\ntree\nkey /\ntype down\ntree\nkey Escape";
    let (mut session, answers) = Session::replay(launch(), game, script).unwrap();
    assert_eq!(answers[1].selected, ["Face down"]);
    assert!(!format!("{answers:?}").replace("Face", "").contains("ace"), "{answers:?}");
    assert!(session.answer("focus ace").error.is_some());
}

#[test]
fn what_is_under_the_pointer_is_spoken_on_request() {
    let settings = palpable::Settings { speak_hover: true, ..Default::default() };
    let game = puppet(|view| view.add(cells(Layout::List)));
    let (_, answers) = Session::replay(
        palpable::Launch { settings, ..launch() },
        game,
        "move 19.9 5\nmove 19.95 5\nmove 20.1 5",
    )
    .unwrap();
    assert_eq!(answers.iter().map(|answer| answer.said.concat()).collect::<Vec<_>>(), ["a1", "", "b1"]);
}
