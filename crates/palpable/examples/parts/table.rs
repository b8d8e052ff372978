//! The table. Choosing anything on it throws the dice.

use palpable::parts::{
    Card, Cell, Counter, Dice, Face, Hand, HexBoard, Livery, Pile, PlayerPanel, Runner, ScoreSheet,
    SquareBoard, Suit, Track,
};
use palpable::{Context, Event, Game, Launch, Object, Rect, Shape, View};

const NAMES: [&str; 3] = ["North", "East", "South"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Card(Card),
    Pile(u8),
    Die(u8),
    Counter(u8),
    Space(u32),
    Runner(usize),
    Player(usize),
    Square(Cell),
    Hex(Face),
}

#[derive(Default)]
pub(crate) struct Table {
    throws: u32,
}

pub(crate) fn launch() -> Launch {
    Launch::new("Parts").size(1180.0, 720.0)
}

impl Game for Table {
    type Key = Key;
    type Message = ();

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if let Event::Activate { .. } = event {
            self.throws += 1;
            context.announce("The dice are thrown.");
        }
    }

    fn view(&self, view: &mut View<Key>) {
        view.background(view.theme().backdrop);
        let sheet = ScoreSheet::new("Scores", ["Round 1", "Round 2"]);
        let sheet = sheet.row(NAMES[0], [3, 0]).row(NAMES[1], [5, 2]).row(NAMES[2], [3, 9]);
        view.board_with_panel(Rect::new(0.0, 0.0, 880.0, 690.0), "Parts", |ui| sheet.block(ui));
        show_cards(view);
        self.show_numbers(view);
        show_boards(view);
    }
}

impl Table {
    fn show_numbers(&self, view: &mut View<Key>) {
        let dice = [(Key::Die(0), 1 + (self.throws + 2) % 6), (Key::Die(1), 6), (Key::Die(2), 12)];
        view.add(
            Dice::within(Rect::new(0.0, 200.0, 200.0, 260.0)).throw(self.throws).choosable().zone(view, dice),
        );
        let purse = [Counter::new(Key::Counter(0), "Gold", 7), Counter::new(Key::Counter(1), "Gems", 0)];
        view.add(Counter::zone(view, "Purse", Rect::new(220.0, 200.0, 400.0, 260.0), purse));

        let spaces = [3 + self.throws % 8, 5, 3];
        let panel = |at: usize| {
            let panel = PlayerPanel::new(Key::Player(at), NAMES[at], Livery::of(at));
            panel.fact(format!("{} points", spaces[at])).to_move(at == 0)
        };
        view.add(PlayerPanel::zone(view, Rect::new(420.0, 200.0, 770.0, 260.0), [0, 1, 2].map(panel)));
        let runner = |at: usize| Runner {
            key: Key::Runner(at),
            name: NAMES[at].into(),
            livery: Livery::of(at),
            space: spaces[at],
        };
        let track = Track::new(Rect::new(0.0, 280.0, 770.0, 370.0), 0..=10);
        view.add(track.zone(view, "Points", Key::Space, &[0, 1, 2].map(runner)));
    }
}

fn show_cards(view: &mut View<Key>) {
    let phrases = view.phrases().clone();
    let card = |rank, suit| {
        let card = Card::new(rank, suit);
        card.face().labelled(Key::Card(card), phrases.format(&card.name()))
    };
    let queen = Card::new(12, Suit::Hearts);
    let piles = [
        Pile::new(Key::Pile(0), "Stock", 24),
        Pile::new(Key::Pile(1), "Discards", 3).face_up(phrases.format(&queen.name()), queen.face()),
        Pile::new(Key::Pile(2), "Spare", 0),
    ];
    view.add(Pile::zone(view, "Piles", Rect::new(0.0, 0.0, 350.0, 160.0), piles));
    let fan = Hand::within(Rect::new(380.0, 14.0, 750.0, 180.0)).fanned().raising([2]);
    view.add(fan.zone("Fan", (1..=5).map(|rank| card(rank, Suit::Clubs))));
    let stack = Hand::within(Rect::new(780.0, 10.0, 880.0, 370.0)).stacked();
    view.add(stack.zone("Stack", (8..=13).rev().map(|rank| card(rank, Suit::Diamonds))));
}

fn show_boards(view: &mut View<Key>) {
    let cross =
        SquareBoard::from_outline(".####.\n######\n##..##\n######\n.####.", 56.0).expect("it is an outline");
    view.within(Object::group().at((20.0, 400.0)), |view| {
        cross.show(view, "Squares", Key::Square, |cell, square| {
            if cell.row != 1 {
                return square;
            }
            let livery = Livery::of(cell.column);
            square
                .label(format!("{}, piece {}", cross.name(cell), cell.column + 1))
                .child(livery.piece(Shape::circle(20.0)))
        });
    });
    let hexes = HexBoard::from_outline(" # # # # #\n# # # # # #\n # # . # #\n  # # # #", 40.0)
        .expect("it is an outline");
    view.within(Object::group().at((640.0, 540.0)), |view| {
        hexes.show_faces(view, "Hexes", Key::Hex, |face, hex| {
            let held = face.0.checked_sub(5).filter(|&player| player < Livery::COUNT);
            hex.children(held.map(|player| Livery::of(player).patterned(hexes.hex(), 18.0).scale(0.9)))
        });
    });
}
