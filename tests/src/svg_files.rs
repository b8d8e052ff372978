//! SVG files as programs save them, and pictures held to resvg's.

use std::io::Write;

use palpable::svg::Import;
use palpable::{Image, Size};
use resvg::{tiny_skia, usvg};

use crate::support::pickers::{Picker, camera, difference};
use crate::svg_games::{listing, svg};

const BODY: &str = "<rect id=\"a\" x=\"10\" width=\"40\" height=\"40\">\n<title>Côte d'Azur</title></rect>\n";

/// What a player would notice about a board.
fn facts(bytes: &[u8]) -> (String, Size, [bool; 4]) {
    let board = Import::default().read(bytes).unwrap();
    let listing = listing(&board);
    let size = board.bounds().size().round();
    let scene = board.into_scene().unwrap();
    (listing, size, [9.9, 10.1, 49.9, 50.1].map(|x| scene.hit((x, 20.0)).is_some()))
}

#[test]
fn a_file_gives_the_same_board_however_it_was_saved() {
    let clean = svg(BODY);
    let declared = |encoding: &str| format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n{clean}");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", declared("UTF-16")).encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let mut compressed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    compressed.write_all(&utf16(u16::to_le_bytes)).unwrap();
    let entities = "<!DOCTYPE svg [<!ENTITY ns_svg \"http://www.w3.org/2000/svg\"><!ENTITY place \"Côte\">]>";
    let sized = |sizes: &str| Vec::from(clean.replace("viewBox", &format!("{sizes} viewBox")));
    let variants = [
        format!("\u{FEFF}{}", declared("UTF-8")).into(),
        format!("\r\n {}", declared("utf-8").replace('\n', "\r\n")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        declared("ISO-8859-1").chars().map(|c| u8::try_from(c).unwrap()).collect(),
        (entities.to_owned()
            + &clean.replace("http://www.w3.org/2000/svg", "&ns_svg;").replace("Côte", "&place;"))
            .into(),
        clean.replace("xmlns=\"http://www.w3.org/2000/svg\"", "").into(),
        compressed.finish().unwrap(),
        sized("width=\"52.916667mm\" height=\"26.458333mm\""),
        sized("width=\"100%\" height=\"100%\""),
        sized("width=\"50%\" height=\"80%\""),
    ];
    assert_eq!(
        facts(clean.as_bytes()),
        ("a=Côte d'Azur".into(), Size::new(200.0, 100.0), [false, true, true, false])
    );
    for (at, variant) in variants.iter().enumerate() {
        assert_eq!(facts(variant), facts(clean.as_bytes()), "variant {at}");
    }
}

#[test]
fn a_file_that_cannot_be_a_board_says_why() {
    let deep = svg(&("<g>".repeat(200) + &"</g>".repeat(200)));
    let files: [(&[u8], &str); 8] = [
        (b"", "not well-formed XML"),
        (b"<svg><g></svg>", "not well-formed XML"),
        (b"\x89PNG\r\n\x1A\n", "is not an SVG file"),
        (b"%PDF-1.7", "is not an SVG file"),
        (b"<html/>", "its root element is <html>"),
        (b"<svg width='0' height='0'/>", "no usable size"),
        (b"<svg><title>C\xF4te</title></svg>", "not valid UTF-8"),
        (deep.as_bytes(), "levels of nesting"),
    ];
    for (bytes, cause) in files {
        let error = Import::default().read(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn linked_images_are_read_only_from_the_boards_own_folder() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("board");
    std::fs::create_dir(&folder).unwrap();
    let red = Image::from_rgba(1, 1, vec![255, 0, 0, 255]).unwrap().to_png();
    for path in [folder.join("my art.png"), root.path().join("secret.png")].iter() {
        std::fs::write(path, &red).unwrap();
    }
    let absolute = root.path().join("secret.png").display().to_string();
    for (href, shown) in [("my%20art.png", true), ("../secret.png", false), (&absolute, false)] {
        std::fs::write(
            folder.join("board.svg"),
            svg(&format!(r#"<image href="{href}" width="9" height="9"/>"#)),
        )
        .unwrap();
        let scene = Import::default().open(folder.join("board.svg")).unwrap().into_scene().unwrap();
        assert_eq!(
            Picker::new("vello-cpu").draw(&scene, camera(9.0, 9.0)).pixel(4, 4) == [255, 0, 0, 255],
            shown,
            "{href}"
        );
    }
}

/// resvg's picture of a file at its natural size, over white.
pub(crate) fn resvg_picture(bytes: &[u8]) -> Image {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_system_fonts();
        for file in palpable_scene::fallback_font_files() {
            fonts.load_font_data(file.to_vec());
        }
        fonts.set_sans_serif_family(palpable_scene::FALLBACK_FONT);
        fonts.set_serif_family(palpable_scene::FALLBACK_FONT);
        fonts
    });
    let tree = usvg::Tree::from_data(
        bytes,
        &usvg::Options { font_size: 16.0, ..Default::default() },
        &usvg::Resolvers { font: &fonts, ..Default::default() },
    )
    .unwrap();
    let mut pixmap =
        tiny_skia::Pixmap::new(tree.size().to_int_size().width(), tree.size().to_int_size().height())
            .unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    Image::from_rgba(pixmap.width(), pixmap.height(), pixmap.take()).unwrap()
}

fn difference_from_resvg(bytes: &[u8]) -> (f64, f64) {
    let expected = resvg_picture(bytes);
    let scene = Import::default().read(bytes).unwrap().into_scene().unwrap();
    difference(
        &Picker::new("vello-cpu").draw(&scene, camera(expected.width().into(), expected.height().into())),
        &expected,
    )
}

#[test]
fn each_kind_of_art_looks_like_resvgs_picture_of_it() {
    let dot =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
    let definitions = r#"<linearGradient id="l" spreadMethod="reflect" x2=".4"><stop stop-color="teal"/><stop offset="1" stop-color="gold" stop-opacity=".3"/></linearGradient>
        <radialGradient id="r" fx=".3"><stop stop-color="white"/><stop offset="1" stop-color="navy"/></radialGradient>
        <pattern id="p" x="3" width="20" height="20" patternUnits="userSpaceOnUse" patternTransform="rotate(20)"><circle cx="9" cy="9" r="7" fill="crimson"/></pattern>
        <mask id="m"><rect width="200" height="100" fill="url(#r)"/></mask><filter id="f"><feGaussianBlur stdDeviation="3"/><feOffset dx="6"/></filter>
        <marker id="k" markerWidth="5" markerHeight="5"><rect width="5" height="5" fill="green"/></marker>"#;
    let paints = [
        "fill='url(#l)'",
        "fill='url(#r)'",
        "fill='url(#p)' fill-opacity='.7'",
        "mask='url(#m)'",
        "filter='url(#f)' opacity='.8'",
        "fill='red' stroke='blue' stroke-width='9' paint-order='stroke'",
    ];
    let shapes = paints.map(|paint| {
        format!(
            "<g transform='rotate(4) scale(1.1)'><rect x='20' y='9' width='140' height='60' {paint}/></g>"
        )
    });
    let others = [
        "<text x='9' y='70' font-size='60' font-family='DejaVu Sans'>Map</text>".to_owned(),
        format!("<image x='9' y='9' width='150' height='70' href='data:image/png;base64,{dot}'/>"),
        "<path d='M20 20L120 50' stroke='black' stroke-width='8' marker-end='url(#k)'/>".into(),
        "<rect width='99' height='99' fill='gold'/><circle cx='99' cy='50' r='45' fill='teal' style='mix-blend-mode:multiply'/>".into(),
    ];
    let blank = resvg_picture(svg("").as_bytes());
    for art in shapes.iter().chain(&others) {
        let file = svg(&format!("<defs>{definitions}</defs>{art}"));
        let (mean, far) = difference_from_resvg(file.as_bytes());
        assert!(mean < 2.0 && far < 0.01, "{art}: {mean} and {far}");
        assert!(
            difference(&resvg_picture(file.as_bytes()), &blank).0 > 8.0,
            "{art} shows too little to tell"
        );
    }
}

#[test]
#[ignore = "needs a folder of boards in PALPABLE_BOARDS"]
fn other_peoples_boards_look_like_resvgs_pictures_of_them() {
    let files = std::fs::read_dir(std::env::var("PALPABLE_BOARDS").unwrap())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let boards: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "svg")).collect();
    assert!(!boards.is_empty());
    let is_unlike = |path: &&std::path::PathBuf| {
        let (mean, far) = difference_from_resvg(&std::fs::read(path).unwrap());
        println!("{}: mean {mean:.2}, far {:.3}%", path.display(), far * 100.0);
        // resvg draws hairlines its own way, and a small, detailed plan is little else.
        mean >= 2.5 || far >= 0.005
    };
    let unlike: Vec<_> = boards.iter().filter(is_unlike).collect();
    assert!(unlike.is_empty(), "{unlike:?}");
}
