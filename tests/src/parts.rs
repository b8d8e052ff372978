//! The parts, as a player meets them.

use std::collections::BTreeSet;

use palpable::conformance::Harness;
use palpable::parts::{Face, HexBoard, OutlineError, SquareBoard};
use palpable::vello::VelloCpu;
use palpable::{Context, Event, Game, Host, Input, Launch, Manual, View};

#[path = "../../crates/palpable/examples/parts/table.rs"]
mod table;

/// Each key with its opposite.
const KEYS: [[&str; 2]; 4] = [["Left", "Right"], ["Up", "Down"], ["7", "3"], ["9", "1"]];

#[derive(Clone)]
enum Board {
    Squares(SquareBoard),
    Faces(HexBoard),
    Places(HexBoard),
}

impl Game for Board {
    type Key = String;
    type Message = ();

    fn update(&mut self, _: Event<Self>, context: &mut Context<Self>) {
        context.keep_view();
    }

    fn view(&self, view: &mut View<String>) {
        match self {
            Self::Squares(board) => board.show(view, "Board", |cell| board.name(cell), |_, square| square),
            Self::Faces(board) => board.show_faces(view, "Board", |face| format!("{face:?}"), |_, hex| hex),
            Self::Places(board) => {
                board.show(view, "Board", |place| format!("{place:?}"), |_, object| object)
            }
        }
    }
}

/// Presses every key from every object, and gives how many objects the arrows alone reach from the first, of how many.
fn walk(board: Board) -> (usize, usize) {
    let mut host =
        Host::new(Launch { menu_button: false, ..Launch::new("Board") }, board, Manual::default()).unwrap();
    let labels: BTreeSet<String> =
        host.scene().tree().objects().map(|object| object.label().into()).collect();
    assert_eq!(labels.len(), host.scene().tree().objects().count());
    let mut reached = vec![host.scene().tree().objects().next().unwrap().id()];
    let mut press = |from, key: &str| {
        host.input(Input::Assist(palpable_interact::Assist::Focus, from));
        host.input(Input::key(key.parse::<palpable::Chord>().unwrap()));
        host.interaction().focus().unwrap()
    };
    let mut at = 0;
    while let Some(&from) = reached.get(at) {
        for [key, back] in KEYS.into_iter().flat_map(|[one, other]| [[one, other], [other, one]]) {
            let to = press(from, key);
            assert!(to == from || press(to, back) == from, "{key} is not undone by {back}");
            if key.len() > 1 && !reached.contains(&to) {
                reached.push(to);
            }
        }
        at += 1;
    }
    (reached.len(), labels.len())
}

/// An outline that is all in one piece, grown at random by these steps.
fn outline(random: &mut fastrand::Rng, steps: &[(i32, i32)]) -> String {
    let mut cells = vec![(8, 4)];
    for _ in 0..random.usize(..25) {
        let (x, y) = cells[random.usize(..cells.len())];
        let (across, down) = steps[random.usize(..steps.len())];
        if (0..17).contains(&(x + across)) && (0..9).contains(&(y + down)) {
            cells.push((x + across, y + down));
        }
    }
    let line = |y| (0..17).map(|x| if cells.contains(&(x, y)) { '#' } else { '.' }).collect::<String>();
    (0..9).map(line).collect::<Vec<_>>().join("\r\n")
}

#[test]
fn on_boards_of_any_outline_each_key_is_undone_by_its_opposite_and_arrows_reach_every_place() {
    for seed in 0..25 {
        let mut random = fastrand::Rng::with_seed(seed);
        let squares = outline(&mut random, &[(1, 0), (-1, 0), (0, 1), (0, -1)]);
        let hexes = outline(&mut random, &[(2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]);
        let board = HexBoard::from_outline(&hexes, 30.0).unwrap();
        for corner in board.corners() {
            for (_, next) in board.ways_from(corner) {
                assert!((board.center(corner).distance(board.center(next)) - 30.0).abs() < 1e-9);
            }
        }
        let squares = Board::Squares(SquareBoard::from_outline(&squares, 30.0).unwrap());
        for board in [squares, Board::Places(board.clone())] {
            let (reached, count) = walk(board);
            assert_eq!(reached, count, "seed {seed}");
        }
        // A hex has six neighbours, so in a narrow outline some need a diagonal key.
        assert!(walk(Board::Faces(board)).0 > 0);
    }
    assert_eq!(walk(Board::Faces(HexBoard::hexagon(4, 30.0))), (37, 37));
}

#[test]
fn a_player_steps_from_a_hex_to_its_corners_and_along_their_edges_and_hears_each_way() {
    let launch = Launch::new("Board").offer(VelloCpu::offer());
    let mut game = Harness::new(launch, Board::Places(HexBoard::hexagon(3, 40.0)));
    game.walk_to(&format!("{:?}", palpable::parts::Place::Face(Face(9))));
    game.said();
    let mut hear = |key| {
        game.press(key);
        game.said().join(" / ")
    };
    assert_eq!(hear("w"), "C3. Board. 3 of 5 in its row. 5 rows of 3, 4, 5, 4 and 3");
    assert_eq!(hear("r"), "C1; C2; C3; C4; C5");
    assert_eq!(hear("g"), "C3 north corner / north");
    assert_eq!(hear("g"), "B3 south corner / northeast");
    assert_eq!(hear("Left"), "B3 southwest side / northwest");
    assert_eq!(hear("Left"), "C3 north corner / northwest");
    assert!(
        hear("b").starts_with("north: B2 east side; northeast: B3; southeast: B3 southwest side; south: C3;")
    );
    assert_eq!(hear("Down"), "C3 / south");
    assert_eq!(hear("End"), "C5");
}

#[test]
fn a_board_in_several_pieces_can_be_crossed() {
    let board = HexBoard::from_outline("# #     #\n #     # #", 30.0).unwrap();
    for board in [Board::Faces(board.clone()), Board::Places(board)] {
        let mut game = Harness::new(Launch::new("Board").offer(VelloCpu::offer()), board);
        let keys: Vec<String> = game
            .host()
            .scene()
            .tree()
            .objects()
            .filter_map(|object| game.host().scene().key(object.id()).cloned())
            .collect();
        for key in keys.iter().rev().step_by(2) {
            game.walk_to(key);
            assert_eq!(game.focus(), Some(key));
        }
    }
}

#[test]
fn an_outline_that_makes_no_board_says_why() {
    assert_eq!(HexBoard::from_outline("\n # #\n# # #\n# #", 9.0), Err(OutlineError::Misfit(3)));
    assert_eq!(
        SquareBoard::from_outline("##\n#\t#", 9.0),
        Err(OutlineError::Character { row: 2, found: '\t' })
    );
    assert_eq!(SquareBoard::from_outline(" . ", 9.0), Err(OutlineError::Empty));
}

#[test]
fn every_part_has_words_and_passes_the_audit_in_each_theme() {
    use palpable::interact::ColorScheme::{Dark, Light};

    for (theme, high_contrast) in [(Light, false), (Dark, false), (Dark, true)] {
        let mut launch = table::launch().offer(VelloCpu::offer());
        launch.settings.theme = theme;
        launch.settings.high_contrast = high_contrast;
        palpable::conformance::Subject::new(launch, table::Table::default)
            .random(0, 0)
            .check()
            .assert_passed();
    }
    let game = Harness::new(table::launch().offer(VelloCpu::offer()), table::Table::default());
    let labels: Vec<&str> = game.host().scene().tree().objects().map(|object| object.label()).collect();
    for label in [
        "Stock, 24 cards",
        "Discards, Queen of hearts, 3 cards",
        "Spare, empty",
        "Die 3, showing 12",
        "Gold, 7",
        "3, North, South",
        "North, to move, 3 points, red circles",
        "South, Round 2, 9",
    ] {
        assert!(labels.contains(&label), "{label}");
    }
}
