//! Which elements become objects, what they are called, and where they are hit.

use palpable_svg::{Board, Hits, Import, Labels};

pub(crate) fn svg(body: &str) -> String {
    let namespaces =
        r#"xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#;
    format!(r#"<svg {namespaces} viewBox="0 0 200 100">{body}</svg>"#)
}

/// Squares of side 10 in a row from `first`, each with these attributes.
pub(crate) fn squares(first: usize, attributes: &[&str]) -> String {
    (first..)
        .zip(attributes)
        .map(|(at, attributes)| format!(r#"<rect x="{}" width="10" height="10" {attributes}/>"#, at * 10))
        .collect()
}

pub(crate) fn ids(first: usize, ids: &str) -> String {
    let attributes: Vec<String> = ids.split(' ').map(|id| format!(r#"id="{id}""#)).collect();
    squares(first, &attributes.iter().map(String::as_str).collect::<Vec<_>>())
}

pub(crate) fn listing(board: &Board) -> String {
    board
        .objects()
        .iter()
        .map(|object| {
            if object.key == object.label {
                object.key.clone()
            } else {
                format!("{}={}", object.key, object.label)
            }
        })
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
pub(crate) fn assert_lists(import: &Import, body: &str, expected: &str) {
    assert_eq!(listing(&import.read(svg(body).as_bytes()).unwrap()), expected);
}

/// The keys at points along the line y = 5.
fn hits(import: &Import, body: &str, xs: &[f64]) -> String {
    let scene = import.read(svg(body).as_bytes()).unwrap().into_scene().unwrap();
    xs.iter().map(|&x| scene.hit((x, 5.0)).map_or("-", String::as_str)).collect::<Vec<_>>().join(" ")
}

#[test]
fn chosen_ids_are_objects_and_automatic_ones_are_not() {
    let artwork = format!("<g fill='red'>{}</g>", ids(5, "path2924 XMLID_12_ Vector_3 rect12-5 svg_4"));
    assert_lists(
        &Import::default(),
        &(ids(0, "TX g7 01001 st hex0101") + &artwork),
        "TX g7 01001 st hex0101",
    );
}

#[test]
fn many_names_displace_a_few_ids_but_a_few_names_do_not_displace_many_ids() {
    let named =
        squares(0, &[r#"id="fr" name="France""#, r#"id="es" name="Spain""#, r#"id="Chad" name="Chad""#]);
    let compass = r#"<circle id="compass" cx="99" cy="50" r="9"/>"#;
    assert_lists(&Import::default(), &(named + compass), "fr=France es=Spain Chad");
    let one_named = squares(0, &[r#"id="ak" name="Alaska""#, r##"id="hi" inkscape:label="#hi""##]);
    assert_lists(&Import::default(), &format!("{one_named}{}", ids(2, "tx ca")), "ak=Alaska hi tx ca");
}

#[test]
fn a_group_with_a_chosen_id_is_one_object_unless_it_is_a_layer_or_a_wrapper() {
    let states = format!(r#"{}<g id="MI">{}</g>"#, ids(0, "OH IN IL WI MN"), ids(5, "upper lower"));
    for wrapper in [
        r#"id="states""#,
        r#"id="Layer_1""#,
        r#"id="art" inkscape:groupmode="layer" inkscape:label="Map""#,
        r#"aria-label="The Midwest""#,
    ] {
        assert_lists(&Import::default(), &format!("<g {wrapper}>{states}</g>"), "OH IN IL WI MN MI");
    }
    let continents = format!(
        r#"<g id="north">{}</g><g id="south">{}</g><g id="east">{}</g><g id="west">{}</g>"#,
        ids(0, "n1 n2"),
        ids(2, "s1 s2"),
        ids(4, "e1 e2"),
        ids(6, "w1 w2")
    );
    assert_lists(&Import::default(), &continents, "n1 n2 s1 s2 e1 e2 w1 w2");
    let card = |name: &str, x: u32| {
        format!(
            r#"<g id="{name}"><rect id="face{x}" x="{x}" width="20" height="30"/><circle id="pip{x}" cx="{}" cy="9" r="3"/></g>"#,
            x + 9
        )
    };
    assert_lists(&Import::default(), &(card("ace", 0) + &card("two", 30)), "ace two");
}

#[test]
fn definitions_copies_empty_groups_and_scenery_are_not_objects() {
    let body = format!(
        r##"<defs><circle id="pawn" r="3"/></defs><rect id="sea" width="200" height="100"/><g id="nothing"/>{}<use id="white" href="#pawn"/><text id="caption" y="50">Hi</text>"##,
        ids(0, "a b c")
    );
    assert_lists(&Import::default(), &body, "a b c white");
    assert_lists(&Import::default().objects("[id]"), &body, "sea a b c white caption");
}

#[test]
fn a_label_is_the_first_of_the_places_that_hold_one() {
    let body = r#"<rect id="a" width="9" height="9" aria-label="Aria" name="Name"><title>Title</title></rect>
        <rect id="b" width="9" height="9" name="Name"><title> Two
            lines </title><desc>More</desc></rect>
        <rect id="c" width="9" height="9" name="Name" data-name="Data"/>
        <rect id="d" width="9" height="9" data-name="Data" inkscape:label="Ink"/>
        <rect id="e" width="9" height="9" inkscape:label="Ink"/>
        <rect id="New_x20_York_1_" width="9" height="9"/><rect id="_x31_0_downing-street" width="9" height="9"/>
        <rect id="C&#195;&#180;te" width="9" height="9"/>"#;
    let board = Import::default().objects("rect").read(svg(body).as_bytes()).unwrap();
    let labels: Vec<&str> = board.objects().iter().map(|object| object.label.as_str()).collect();
    assert_eq!(labels, ["Aria", "Two lines", "Name", "Data", "Ink", "New York", "10 downing street", "Côte"]);
    assert_eq!(board.objects()[1].description, "More");
}

#[test]
fn selectors_are_css_and_a_bad_one_is_named() {
    let body = format!(
        r#"<g id="set">{}<g>{}</g></g>"#,
        squares(0, &[r#"id="a" class="x y""#, r#"id="b" data-k="1,2""#]),
        ids(2, "c")
    );
    for (selector, expected) in [
        ("#set > rect", "a b"),
        ("#set rect", "a b c"),
        (".y, [data-k='1,2']", "a b"),
        ("g > g > *", "c"),
        ("rect[data-k]", "b"),
        ("rect:not(.x, [data-k^='1'])", "c"),
        ("g:has(> g) > rect:nth-child(2)", "b"),
        ("[data-k='{a}'], #a ~ rect", "b"),
    ] {
        assert_lists(&Import::default().objects(selector), &body, expected);
    }
    for selector in ["", "rect >", "a,,b", "rect:nonsense", "rect { }"] {
        assert!(
            Import::default()
                .objects(selector)
                .read(svg(&body).as_bytes())
                .unwrap_err()
                .to_string()
                .contains("not a selector"),
            "{selector}"
        );
    }
}

#[test]
fn browser_rules_reach_into_copies_nested_viewports_and_broken_effects() {
    let import = Import { hits: Some(Hits::Browser), ..Import::default().objects("[id]") };
    let parts =
        squares(0, &[r#"class="deaf""#, r#"fill="none" pointer-events="all""#, r#"visibility="hidden""#, ""]);
    let copy = format!(
        r##"<style>.deaf {{ pointer-events: none }}</style><defs><g id="t">{parts}</g></defs><use id="copy" href="#t"/>"##
    );
    assert_eq!(hits(&import, &copy, &[5.0, 15.0, 25.0, 35.0]), "- copy - copy");

    let viewports = r#"<svg id="inner" x="10" width="20" height="20" viewBox="0 0 2 2"><rect width="9" height="9"/></svg>
        <svg id="open" x="50" width="5" height="5" overflow="visible"><rect width="20" height="20"/></svg>"#;
    assert_eq!(hits(&import, viewports, &[5.0, 25.0, 35.0, 65.0]), "- inner - open");

    let effects = squares(
        0,
        &[
            r#"id="a" filter="url(#absent)""#,
            r#"id="b" mask="url(#void)""#,
            r#"id="c" clip-path="url(#outer)""#,
        ],
    );
    let clips = r#"<mask id="void"/><clipPath id="left"><rect width="25" height="99"/></clipPath><clipPath id="outer" clip-path="url(#left)"><rect x="22" width="99" height="99"/></clipPath>"#;
    assert_eq!(hits(&import, &(effects + clips), &[5.0, 15.0, 21.0, 23.0, 27.0]), "a b - c -");
}

#[test]
fn a_file_that_relies_on_an_unsupported_hit_rule_says_which() {
    let import = Import { hits: Some(Hits::Browser), ..Import::default() };
    let features = [
        (r#"pointer-events="bounding-box""#, "bounding-box"),
        (r#"pointer-events="stroke""#, "stroke that is none"),
    ];
    for (attributes, name) in features {
        let board = import.read(svg(&squares(0, &[&format!(r#"id="a" {attributes}"#)])).as_bytes()).unwrap();
        assert!(board.notes().concat().contains(name), "{name}");
    }
}

#[test]
fn the_best_reading_is_the_layer_that_was_made_to_be_hit() {
    let row = |prefix: &str| {
        (0..8)
            .map(|at| format!(r#"<rect id="{prefix}{at}" x="{}" width="25" height="100"/>"#, at * 25))
            .collect::<String>()
    };
    let file =
        svg(&format!(r#"<g id="art">{}</g><g id="targets" opacity="0">{}</g>"#, row("paint"), row("room")));
    let best = &Import::default().suggest(file.as_bytes()).unwrap()[0];
    assert_eq!((best.selector.as_str(), best.count, best.labels[0].as_str()), ("#targets > *", 8, "room0"));
    assert_eq!(Import::default().read(file.as_bytes()).unwrap().objects()[0].key, "room0");
}

#[test]
fn a_labels_table_reads_alike_however_a_spreadsheet_saved_it() {
    let file = svg(&ids(0, "007 tx"));
    let utf16 = |text: &str| {
        "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let tables = [
        Vec::from("007,\"Côte, west\",Wet,tx\ntx,Texas\n"),
        Vec::from("\u{FEFF}key;label;description;neighbours\r\n7;Côte, west;Wet;TX\r\n;;;\r\ntx;Texas;;\r\n"),
        Vec::from(
            "sep=,\nMy map\n\nName,ID,Notes,Borders,Description\n\"Côte, west\",007,,tx,Wet\n Texas ,tx,big,,\n",
        ),
        utf16("007\tCôte, west\tWet\ttx\r\ntx\tTexas"),
    ];
    for table in tables {
        let board = Import { labels: Some(Labels::read(&table).unwrap()), ..Import::default() }
            .read(file.as_bytes())
            .unwrap();
        let first = &board.objects()[0];
        assert_eq!(
            (
                listing(&board).as_str(),
                first.description.as_str(),
                &first.neighbours[..],
                board.notes().len()
            ),
            ("007=Côte, west tx=Texas", "Wet", &["tx".to_owned()][..], 0)
        );
    }
}

#[test]
fn a_labels_table_names_what_is_wrong_with_it() {
    let read = |table: &[u8]| {
        Import { labels: Some(Labels::read(table)?), ..Import::default() }.read(svg(&ids(0, "tx")).as_bytes())
    };
    assert!(read(b"tx,Texas\nzz,Nowhere").unwrap().notes()[0].contains("\"zz\" (line 2)"));
    assert_eq!(
        read(b"key,description\ntx,Big").unwrap().objects()[0].label,
        "tx",
        "a description is no label"
    );
    let tables: [(&[u8], &str); 4] = [
        (b"zz,Nowhere", "\"zz\""),
        (b"tx,Texas\ntx,Tejas", "lines 1 and 2"),
        (b"tx,T\xE9jas", "save it as UTF-8"),
        (b"key,label\ntx,Texas, USA", "line 2 has over 2 columns"),
    ];
    for (table, cause) in tables {
        assert!(read(table).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn helper_specks_lettered_groups_and_titled_groups_are_judged_as_a_person_would() {
    let specks: String =
        (0..5).map(|at| format!(r#"<circle id="{at}" cx="{at}" cy="50" r=".5"/>"#)).collect();
    let named = squares(0, &[r#"id="fr" name="France""#, r#"id="es" name="Spain""#]);
    assert_lists(&Import::default(), &(named + &specks), "fr=France es=Spain");

    let groups: String =
        ["f1", "g1", "g20"].iter().map(|id| format!(r#"<g id="{id}">{}</g>"#, squares(0, &[""]))).collect();
    assert_lists(&Import::default(), &groups, "f1 g1");

    let country = |id: &str, at| {
        format!(
            r#"<g id="{id}"><title>Land {id}</title>{}</g>"#,
            ids(at, &format!("{id}_main {id}_isle {id}_rock"))
        )
    };
    assert_lists(&Import::default(), &(country("it", 0) + &country("gr", 3)), "it=Land it gr=Land gr");
}

#[test]
fn names_are_found_where_other_programs_put_them() {
    let body = r#"<text id="t" y="90">By text</text><rect id="a" aria-labelledby="t" width="9" height="9"/>
        <rect id="C-te" xmlns:serif="http://www.serif.com/" serif:id="Côte" width="9" height="9"/>
        <g id="g100"><rect width="9" height="9"/><text y="9">Kitchen</text></g>"#;
    assert_lists(&Import::default().objects("svg > rect, g"), body, "a=By text C-te=Côte g100=Kitchen");
}

#[test]
fn css_transforms_clipped_symbols_and_invalid_values_follow_the_specification() {
    let import = Import { hits: Some(Hits::Browser), ..Import::default().objects("[id]") };
    let body = format!(
        r##"{}<g pointer-events="none">{}</g><svg id="flat" width="0"><rect width="99" height="9"/></svg>
        <symbol id="s"><rect width="20" height="9"/></symbol><clipPath id="c"><rect width="10" height="9"/></clipPath>
        <use id="copy" href="#s" x="60" width="20" height="9" clip-path="url(#c)"/>"##,
        squares(0, &[r#"id="moved" style="fill:red;transform:translate(30px,0px);""#]),
        squares(1, &[r#"id="deaf" pointer-events="bogus""#])
    );
    assert_eq!(hits(&import, &body, &[5.0, 15.0, 35.0, 65.0, 75.0]), "- - moved copy -");
}
