//! A small file in the manner of each program, read with no options.

use std::path::Path;

use palpable_svg::{BoardObject, Import};

/// Each file's labels, with the labels of any neighbours after `>`. A star marks one that is made up.
const FILES: [(&str, &[&str]); 10] = [
    ("inkscape", &["Kitchen", "Great hall", "Winter garden"]),
    ("illustrator", &["King's Wood", "Low Fen", "Saltings", "9 Elms"]),
    ("figma", &["St. Anne's", "Saint-Lô", "*place 3"]),
    ("affinity", &["Café Terrace", "Lobby", "Room #2"]),
    (
        "drawio",
        &[
            "Wine cellar and store > Back stairs",
            "Back stairs > Wine cellar and store > Attic",
            "Attic > Back stairs",
        ],
    ),
    ("graphviz", &["Harbour > Old mill > Keep", "Old mill > Harbour", "Keep > Harbour"]),
    ("mermaid", &["Start > Roll a die", "Roll a die > Start > Move", "Move > Roll a die"]),
    ("d3", &["Fox > Hare", "Hare > Fox > Owl", "Owl > Hare"]),
    ("mapshaper", &["Long Ashby", "Ashby Parva", "Thorpe"]),
    ("qgis", &["*row 1, place 1", "*row 1, place 2", "*row 2, place 1", "*row 2, place 2"]),
];

#[test]
fn each_programs_file_plays_unedited() {
    for (program, expected) in FILES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/files/{program}.svg"));
        let board = Import::default().open(path).unwrap();
        let heard = |object: &BoardObject| {
            let mut words = format!("{}{}", if object.is_label_made_up { "*" } else { "" }, object.label);
            for key in &object.neighbours {
                words += &format!(" > {}", board.object(key).unwrap().label);
            }
            words
        };
        assert_eq!(board.objects().iter().map(heard).collect::<Vec<_>>(), expected, "{program}");
        let has_made_up = expected.iter().any(|label| label.starts_with('*'));
        assert_eq!(board.notes().len(), usize::from(has_made_up), "{program}: {:?}", board.notes());
        assert!(board.notes().iter().all(|note| note.contains("made up")), "{program}");
    }
}
