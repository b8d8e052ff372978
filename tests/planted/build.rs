//! Copies the sources of hearts and harbours, with a switch at each place where a fault can be planted.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A file of a demo, some of its text, and what takes the place of that.
struct Edit(&'static str, &'static str, &'static str);

const HEARTS: [Edit; 10] = [
    Edit("rules.rs", "    limit: u32,\n", "    limit: u32,\n    pub(crate) peek: usize,\n"),
    Edit(
        "rules.rs",
        "deck: hearts.deck.seen_by(seat),",
        "deck: hearts.deck.seen_by(seat), peek: fault::peek(seat, || hearts.holder_of_the_queen()),",
    ),
    Edit(
        "rules.rs",
        "    fn take(",
        "    fn holder_of_the_queen(&self) -> usize {
            self.hands.iter().position(|hand| hand.iter().any(|&tag| self.card(tag) == QUEEN)).unwrap_or(4)
        }
        fn take(",
    ),
    Edit(
        "rules.rs",
        r#"News::new(Words::new("passes").with("cards", self.names(tags))).only_for(seat)"#,
        r#"fault::kept_for(News::new(Words::new("passes").with("cards", self.names(tags))), &[seat])"#,
    ),
    Edit(
        "rules.rs",
        "self.sorted(seat).into_iter().map(Key::Card)",
        "self.sorted(seat).into_iter().skip(fault::withheld(|| self.holder_of_the_queen())).map(Key::Card)",
    ),
    Edit(
        "rules.rs",
        "            .map(Words::new)",
        "            .map(|id| fault::refusal(Words::new(id), self.holder_of_the_queen()))",
    ),
    Edit(
        "table.rs",
        "view.lock_camera();",
        "view.lock_camera();
        fault::draw(view, hearts.peek, Key::Card(Tag(100 + hearts.peek)));
        fault::draw_silently(view, hearts.hands[0].len(), HAND.center() - Vec2::new(0.0, 70.0));",
    ),
    Edit("table.rs", "at.text(\"players\")", "fault::zone(at.text(\"players\"), hearts.peek)"),
    Edit("table.rs", "named(at.text(name))", "named(fault::sound(at.text(name), at.seen.0.peek))"),
    Edit(
        "table.rs",
        "at.say(card.name()))\n",
        "at.say(card.name())).children(fault::badge(hearts.taken.iter().sum()))\n",
    ),
];

const HARBOURS: [Edit; 11] = [
    Edit(
        "rules.rs",
        "    pub(crate) cards: Vec<u32>,\n",
        "    pub(crate) cards: Vec<u32>,\n    pub(crate) peek: usize,\n",
    ),
    Edit(
        "rules.rs",
        "Self { game, cards:",
        "Self { game, peek: fault::peek(seat, || state.timber()), cards:",
    ),
    Edit(
        "rules.rs",
        "    /// A seat's cards.\n",
        "    pub(crate) fn timber(&self) -> usize {
            self.hands.iter().map(|hand| hand.of(Good::ALL[0]) as usize).sum()
        }\n",
    ),
    Edit(
        "turn.rs",
        "in_full().only_for(thief).only_for(victim)",
        "fault::kept_for(in_full(), &[thief, victim])",
    ),
    Edit(
        "offers.rs",
        "for edge in BOARD.edges() {",
        "for edge in BOARD.edges().filter(|edge| edge.0 % 2 >= fault::withheld(|| self.timber())) {",
    ),
    Edit(
        "offers.rs",
        "Objection::Rule(id) => Words::new(id)",
        "Objection::Rule(id) => fault::refusal(Words::new(id), self.timber())",
    ),
    Edit(
        "table.rs",
        "view.background(art::SEA);",
        "view.background(art::SEA);
        fault::draw(view, at.seen.peek, Key::Die(100 + at.seen.peek));",
    ),
    Edit("table.rs", "at.text(\"island\")", "fault::zone(at.text(\"island\"), at.seen.peek)"),
    Edit("table.rs", "(0.7).named(at.text(name))", "(0.7).named(fault::sound(at.text(name), at.seen.peek))"),
    Edit(
        "table.rs",
        "art::SAND);\n            return",
        "art::SAND).children(fault::badge(game.rolls));\n            return",
    ),
    Edit(
        "table.rs",
        "let mooring = ",
        "fault::draw_silently(view, game.turns, BOARD.center(palpable::parts::Face(0)));
        let mooring = ",
    ),
];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names it"));
    let mut modules = String::new();
    for (name, edits) in [("hearts", &HEARTS[..]), ("harbours", &HARBOURS)] {
        let demo = Path::new("../../demos").join(name);
        println!("cargo::rerun-if-changed={}", demo.display());
        copy(&demo.join("words"), &out.join(name).join("words"), |_, text| text)?;
        copy(&demo.join("src"), &out.join(name).join("src"), |file, text| plant(name, file, text, edits))?;
        let root = out.join(name).join("src/lib.rs");
        modules += &format!("#[path = {root:?}]\npub(crate) mod {name};\n");
    }
    fs::write(out.join("demos.rs"), modules)
}

fn copy(from: &Path, to: &Path, change: impl Fn(&str, String) -> String) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let text = fs::read_to_string(from.join(&name))?;
        fs::write(to.join(&name), change(&name.to_string_lossy(), text))?;
    }
    Ok(())
}

fn plant(demo: &str, file: &str, text: String, edits: &[Edit]) -> String {
    let mut text = text.replace("crate::", &format!("crate::demos::{demo}::"));
    for Edit(_, old, new) in edits.iter().filter(|edit| edit.0 == file) {
        assert_eq!(text.matches(old).count(), 1, "{demo}'s {file} should have {old:?} once");
        text = text.replace(old, &new.replace("fault::", "crate::fault::"));
    }
    text
}
