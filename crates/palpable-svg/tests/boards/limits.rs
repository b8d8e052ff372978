//! Boards that are too much, each refused by the limit that it passes.

use std::io::Write;

use palpable_scene::Image;
use palpable_svg::{Import, ImportError, Limit};

use crate::objects::svg;

/// Ten of `part` in each of `levels` definitions, where `part` names the one before.
fn tenfold(
    levels: u32,
    first: &str,
    level: impl Fn(u32, String) -> String,
    part: impl Fn(u32) -> String,
) -> String {
    (1..=levels).fold(first.to_owned(), |all, at| all + &level(at, part(at - 1).repeat(10)))
}

fn copies(levels: u32, first: &str) -> String {
    tenfold(
        levels,
        first,
        |at, parts| format!("<g id='n{at}'>{parts}</g>"),
        |at| format!("<use href='#n{at}'/>"),
    )
}

fn bombs() -> Vec<(Limit, Vec<u8>)> {
    let zigzag = format!("M0 0{}", "l1 1l1 -1".repeat(5000));
    let mut zeros = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    for _ in 0..130 {
        zeros.write_all(&vec![b' '; 1 << 20]).unwrap();
    }
    let entities = tenfold(
        9,
        "<!ENTITY e0 'ha'>",
        |at, parts| format!("<!ENTITY e{at} '{parts}'>"),
        |at| format!("&e{at};"),
    );
    let patterns = tenfold(
        9,
        "",
        |at, parts| {
            format!(
                "<pattern id='p{at}' width='1' height='1' patternUnits='userSpaceOnUse'>{parts}</pattern>"
            )
        },
        |at| format!("<rect width='1' height='1' fill='url(#p{at})'/>"),
    );
    let mut vast = Image::from_rgba(1, 1, vec![0; 4]).unwrap().to_png();
    vast[16..24].copy_from_slice(&[30_000_u32.to_be_bytes(); 2].concat());
    let embed = |kind: &str, bytes: &[u8]| {
        format!(
            "<image width='9' height='9' href='data:image/{kind},{}'/>",
            bytes.iter().map(|byte| format!("%{byte:02X}")).collect::<String>()
        )
    };
    let bodies = [
        (Limit::Elements, "<g/>".repeat(1_000_001)),
        (Limit::Elements, copies(9, "<g id='n0'/>")),
        (Limit::Elements, embed("svg+xml", svg(&copies(9, "<g id='n0'/>")).as_bytes())),
        (Limit::Elements, patterns + "<rect width='9' height='9' fill='url(#p9)'/>"),
        (
            Limit::Attributes,
            format!("<g {}/>", (0..100_000).map(|at| format!("a{at}='>' ")).collect::<String>()),
        ),
        (Limit::Nesting, "<g>".repeat(100_000) + &"</g>".repeat(100_000)),
        (Limit::Nesting, (0..10_000).map(|at| format!("<use id='n{at}' href='#n{}'/>", at + 1)).collect()),
        (Limit::Segments, copies(3, &format!("<path id='n0' d='{zigzag}'/>"))),
        (
            Limit::Segments,
            format!(
                "<marker id='m'><path d='{zigzag}'/></marker><g style='marker-mid:url(#m)'><path d='{zigzag}'/></g>"
            ),
        ),
        (Limit::Segments, format!("<text>{}</text>", "a".repeat(300_000))),
        (Limit::Dashes, "<path d='M0 0H1e9' stroke='red' stroke-dasharray='1'/>".into()),
        (
            Limit::Styles,
            format!("<style>{}</style>{}", "[x]{fill:red}".repeat(20_000), "<g/>".repeat(20_000)),
        ),
        (Limit::Styles, format!("<style>x ~ g{{fill:red}}</style>{}", "<g/>".repeat(20_000))),
        (Limit::Styles, format!("<style>g{}{{fill:red}}</style>", "{&amp;&amp;&amp;".repeat(30))),
        (
            Limit::Styles,
            format!(
                "<style>svg{{--a:{}}}g{{font-family:var(--a)}}</style>{}",
                "a".repeat(4000),
                "<g/>".repeat(60_000)
            ),
        ),
        (Limit::Pixels, embed("png", &vast)),
        (
            Limit::Pixels,
            format!(
                "<filter id='f'>{}</filter><rect width='200' height='100' filter='url(#f)'/>",
                "<feOffset/>".repeat(9000)
            ),
        ),
    ];
    let files = [
        (Limit::Bytes, zeros.finish().unwrap()),
        (Limit::Bytes, format!("<!DOCTYPE svg [{entities}]>{}", svg("<title>&e9;</title>")).into()),
        (
            Limit::Bytes,
            format!("<!DOCTYPE svg [<!ENTITY e '{}'>]>{}", "a".repeat(50_000), svg(&"&e;".repeat(50_000)))
                .into(),
        ),
    ];
    bodies.into_iter().map(|(limit, body)| (limit, svg(&body).into())).chain(files).collect()
}

#[test]
fn each_is_refused_by_name() {
    for (at, (limit, file)) in bombs().into_iter().enumerate() {
        // They can be kept, to time the command on.
        if let Ok(folder) = std::env::var("PALPABLE_KEEP") {
            std::fs::write(format!("{folder}/{at}.svg"), &file).unwrap();
        }
        let outcome = Import::default().read(&file).map(drop);
        assert!(
            matches!(outcome, Err(ImportError::Over(named)) if named == limit),
            "{at}: {outcome:?}, not {limit:?}"
        );
    }
}

#[test]
fn what_only_looks_like_too_much_is_read() {
    let tags = "<g>".repeat(200);
    let long = format!("M0 0H9V9{}Z", " ".repeat(600));
    let body = format!(
        "<!-- it's {tags} --><style><![CDATA[ /* {tags} */ ]]></style><?x {tags}?>{}",
        "<g/><g a='>'></g>".repeat(200)
    );
    let file = svg(&(body
        + "<defs>"
        + &copies(4, &format!("<path id='n0' d='{long}'/>"))
        + "</defs><use id='fen' href='#n0'/>"));
    assert_eq!(Import::default().read(file.as_bytes()).unwrap().objects().len(), 1);
}

#[test]
fn many_rules_on_many_elements_are_read_and_so_are_many_copies_of_one_image() {
    let rules: String = (0..20_000).map(|at| format!(".c{at}{{display:none}}")).collect();
    let shapes: String =
        (0..20_000).map(|at| format!("<rect class='c{at}' width='9' height='9'/>")).collect();
    let file = svg(&format!("<style>{rules}</style>{shapes}<rect id='shown' width='9' height='9'/>"));
    assert_eq!(Import::default().objects("#shown").read(file.as_bytes()).unwrap().objects().len(), 1);

    let png = Image::from_rgba(512, 512, vec![255; 512 * 512 * 4]).unwrap().to_png();
    let png: String = png.iter().map(|byte| format!("%{byte:02X}")).collect();
    let tile =
        |at: u32| format!("<use name='Tile {at}' href='#tile' x='{}' y='{}'/>", at % 40 * 5, at / 40 * 5);
    let tiles: String = (0..800).map(tile).collect();
    let file = svg(&format!(
        "<defs><image id='tile' width='5' height='5' href='data:image/png,{png}'/></defs>{tiles}"
    ));
    assert_eq!(Import::default().read(file.as_bytes()).unwrap().objects().len(), 800);
}

#[test]
fn variables_that_double_and_redouble_are_invalid() {
    let doubled: String = (1..30).map(|at| format!("--v{at}: var(--v{0}) var(--v{0});", at - 1)).collect();
    let file = svg(&format!(
        "<rect id='a' width='9' height='9' style='--v0: none; {doubled} display: var(--v29)'/>"
    ));
    assert_eq!(Import::default().read(file.as_bytes()).unwrap().objects().len(), 1);
}
