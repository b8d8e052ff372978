//! Each rule of the audit finds what breaks it, and passes what only comes near.

use palpable::conformance::{Report, Rule, Subject};
use palpable::vello::VelloCpu;
use palpable::{
    Color, Context, Event, Game, Launch, Marker, Object, Rect, Shape, SizeException, Text, View, css,
};

use crate::support::puppet::{Name, Puppet, puppet};
use crate::support::{INK, square};

fn launch() -> Launch {
    Launch::new("Audit").size(300.0, 200.0).offer(VelloCpu::offer())
}

fn subject(view: impl Fn(&mut View<Name>) + Clone + 'static) -> Subject<Puppet> {
    Subject::new(launch(), move || puppet(view.clone()))
}

fn found(report: &Report) -> Vec<String> {
    assert!(report.errors.is_empty(), "{report}");
    report.findings.iter().map(|finding| format!("{} {}", finding.rule, finding.key)).collect()
}

fn audit(objects: impl Into<Vec<Object<Name>>>) -> Vec<String> {
    let objects = objects.into();
    found(&subject(move |view| view.extend(objects.clone())).audit())
}

#[test]
fn labels_that_say_nothing_or_the_same_thing_are_found() {
    let labels = [
        ("a", "path2924"),
        ("b", "Rectangle 12"),
        ("c", "?!"),
        ("d", "g7"),
        ("e", "Main  Road"),
        ("f", "main road"),
        ("g", "♞"),
    ];
    let objects = labels
        .into_iter()
        .zip(0..)
        .map(|((key, label), at)| square(key, 40.0 * f64::from(at) + 5.0, 10.0, 30.0).label(label));
    let face_down = ["h", "i"]
        .into_iter()
        .zip([10.0, 60.0])
        .map(|(key, x)| square(key, x, 90.0, 30.0).label("Card").concealed(true));
    assert_eq!(
        audit(objects.chain(face_down).collect::<Vec<_>>()),
        ["unlabelled a", "unlabelled b", "unlabelled c", "duplicate-label e", "duplicate-label f"]
    );
}

#[test]
fn an_object_is_covered_only_when_no_point_hits_it() {
    let objects = [
        square("under", 20.0, 20.0, 30.0),
        square("peeking", 40.0, 10.0, 80.0),
        square("over", 10.0, 10.0, 80.0).fill(css::BLACK),
    ];
    assert_eq!(audit(objects), ["covered under"]);
}

#[test]
fn a_small_target_is_excused_by_room_around_it() {
    let strip = Object::new("strip", "Strip", Rect::new(10.0, 150.0, 200.0, 160.0)).fill(INK);
    let objects = [
        square("alone", 10.0, 10.0, 8.0),
        square("left", 60.0, 10.0, 10.0),
        square("right", 83.0, 10.0, 10.0),
        square("spaced", 150.0, 10.0, 10.0),
        square("apart", 174.0, 10.0, 10.0),
        square("exact", 10.0, 60.0, 24.0),
        square("short", 34.0, 60.0, 23.0),
        square("big", 80.0, 110.0, 40.0),
        strip,
    ];
    assert_eq!(
        audit(objects),
        ["small-target left", "small-target right", "small-target short", "small-target strip"]
    );
}

#[test]
fn contrast_is_measured_along_outlines_and_in_text() {
    let gray = |level| Color::from_rgb8(level, level, level);
    let words =
        |text, level, size, y| Object::decoration(Text::new(text, size)).fill(gray(level)).at((10.0, y));
    let objects = [
        square("faint", 10.0, 10.0, 40.0).fill(gray(152)),
        square("enough", 60.0, 10.0, 40.0).fill(gray(146)),
        square("outlined", 110.0, 10.0, 40.0).fill(gray(250)).stroke(0.5, css::BLACK),
        square("iconic", 160.0, 10.0, 40.0)
            .fill(gray(250))
            .child(Object::part(Shape::circle(8.0)).at((180.0, 30.0)).fill(INK)),
        square("off", 210.0, 10.0, 40.0).fill(gray(250)).disabled(true),
        words("pale", 120, 14.0, 70.0),
        words("dark", 117, 14.0, 100.0),
        words("large", 140, 26.0, 130.0),
    ];
    assert_eq!(audit(objects), ["low-contrast faint", "low-contrast pale"]);
}

#[test]
fn what_no_key_leads_to_is_unreachable() {
    let report = subject(|view| {
        view.graph("Roads", |roads| {
            roads.extend([
                square("a", 10.0, 10.0, 40.0),
                square("b", 90.0, 10.0, 40.0),
                square("isle", 170.0, 10.0, 40.0),
            ])
        });
        view.links([("a", "b")]);
    });
    assert_eq!(found(&report.audit()), ["unreachable isle"]);
}

/// Shows its choice by painting it another colour, and perhaps with a dot.
struct Painted(Option<u8>, Color, bool);

impl Game for Painted {
    type Key = u8;
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        if let Event::Activate { key, .. } = event {
            self.0 = Some(key);
        }
    }

    fn view(&self, view: &mut View<u8>) {
        let chosen = self.0.is_some();
        let plain = Color::from_rgb8(0, 120, 0);
        let dot = Object::part(Shape::circle(5.0)).fill(css::WHITE).visible(chosen && self.2);
        view.add(
            Object::new(0, "Lamp", Shape::circle(30.0))
                .at((50.0, 50.0))
                .fill(if chosen { self.1 } else { plain })
                .child(dot),
        );
    }
}

#[test]
fn a_mark_that_differs_by_hue_alone_is_found() {
    let audit = |color, dot| found(&Subject::new(launch(), move || Painted(None, color, dot)).audit());
    assert_eq!(audit(Color::from_rgb8(200, 0, 0), false), ["colour-only 0"]);
    assert!(audit(Color::from_rgb8(200, 0, 0), true).is_empty());
    assert!(audit(css::BLACK, false).is_empty());
}

#[test]
fn a_waiver_excuses_one_object_from_one_rule_and_only_with_a_reason() {
    let subject =
        || subject(|view| view.extend([square("a", 10.0, 10.0, 10.0), square("b", 20.0, 10.0, 10.0)]));
    let report = subject()
        .waive(Rule::SmallTarget, "a", "It is on a map")
        .waive(Rule::SmallTarget, "b", " ")
        .waive(Rule::Covered, "b", "No")
        .audit();
    assert_eq!(found(&report), ["small-target b"]);
    assert_eq!(
        (&*report.waived[0].finding.key, &*report.waived[0].reason, report.notes.len()),
        ("a", "It is on a map", 2)
    );
    subject()
        .waive(Rule::SmallTarget, "a", "Map")
        .waive(Rule::SmallTarget, "b", "Map")
        .audit()
        .assert_passed();
}

#[test]
fn labels_stay_text_in_every_report() {
    const LABEL: &str = "<script>\"a\" & 'b'</script>]]>\u{1B}[31m\u{FFFF}";
    let report = subject(|view| {
        view.extend([
            square("<k>", 10.0, 10.0, 30.0).label(LABEL),
            square("b", 60.0, 10.0, 30.0).label(LABEL),
        ])
    })
    .audit();
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!((&json["findings"][0]["label"], &json["findings"][0]["key"]), (&LABEL.into(), &"<k>".into()));
    let junit = report.to_junit();
    let document = resvg::usvg::roxmltree::Document::parse(&junit).unwrap();
    assert!(
        document
            .descendants()
            .any(|node| node.has_tag_name("failure") && node.text().unwrap().contains("<k>: 2 objects"))
    );
    assert!([report.to_html(), junit, report.to_string()].iter().all(|text| !text.contains('\u{1B}')));
    assert!(!report.to_html().contains("<script") && report.to_html().contains("&lt;script&gt;"));
}

#[test]
fn every_control_and_panel_passes_the_audit_in_each_theme() {
    use palpable::interact::ColorScheme;

    let controls = || {
        crate::support::puppet::puppet(|view| {
            view.background(view.theme().backdrop);
            view.board_with_panel(palpable::Rect::new(0.0, 0.0, 1.0, 1.0), "Status", |ui| {
                ui.column([
                    ui.tabs("Pages", [("one", "One"), ("two", "Two")], &"one"),
                    ui.heading("Heading").icon(palpable::Icon::FLAG),
                    ui.row([
                        ui.button("a", "Plain"),
                        ui.default_button("b", "Go"),
                        ui.icon_button("c", palpable::Icon::UNDO, "Back"),
                    ]),
                    ui.radios("Level", [("easy", "Easy"), ("hard", "Hard")], &"easy"),
                    ui.choices("Land", 90.0, [("chad", "Chad"), ("peru", "Peru")], Some(&"chad")),
                    ui.toggle("on", "On", true),
                    ui.slider("volume", "Volume", 3.0, 0.0..=9.0, 1.0),
                    ui.field("name", "Name", "Ann"),
                    ui.note("Note"),
                ])
            });
        })
    };
    for (theme, high_contrast) in
        [(ColorScheme::Light, false), (ColorScheme::Dark, false), (ColorScheme::Dark, true)]
    {
        let settings = palpable::Settings { theme, high_contrast, ..Default::default() };
        let launch = palpable::Launch { settings, ..palpable::Launch::new("Controls") };
        let mut subject = palpable::subject(launch, controls);
        for page in ["menu", "settings", "keys", "help", "find", "summary"] {
            subject = subject.state(page, format!("do {page}"));
        }
        let findings = subject.audit().findings;
        assert!(findings.is_empty(), "{theme:?}, {high_contrast}: {findings:#?}");
    }
}

#[test]
fn a_games_own_mark_must_be_seen() {
    let findings = |marker: Marker| {
        let view = move |view: &mut View<Name>| {
            view.add(
                square("a", 20.0, 20.0, 80.0)
                    .child(Object::part(Rect::new(40.0, 40.0, 80.0, 80.0)).fill(INK)),
            );
            view.targets_with(marker.clone(), ["a"]);
        };
        found(&subject(view).audit())
    };
    let spot = |color| Marker::picture(Object::<()>::part(Shape::circle(9.0)).fill(color).at((60.0, 60.0)));
    for clear in [Marker::dot(INK), Marker::ring(css::GRAY).under(), spot(css::WHITE)] {
        assert_eq!(findings(clear), [""; 0]);
    }
    for hidden in [spot(INK), spot(css::WHITE.with_alpha(0.1)), spot(css::WHITE).under()] {
        assert_eq!(findings(hidden), ["low-contrast a"]);
    }
}

#[test]
fn a_small_target_is_excepted_only_while_its_reason_holds() {
    let count = |exception: SizeException, is_locked: bool| {
        let view = move |view: &mut View<Name>| {
            let crowd = [square("a", 20.0, 20.0, 10.0), square("b", 32.0, 20.0, 10.0)];
            view.add(Object::group().may_be_small(exception.clone()).children(crowd));
            if is_locked {
                view.lock_camera();
            }
        };
        found(&subject(view).audit()).iter().filter(|finding| finding.starts_with("small-target")).count()
    };
    assert_eq!([false, true].map(|is_locked| count(SizeException::Essential, is_locked)), [0, 2]);
    assert_eq!(
        ["find", "nonesuch"].map(|action| count(SizeException::Equivalent(action.into()), true)),
        [0, 2]
    );
}

#[test]
fn what_is_painted_over_or_stays_under_a_panel_is_covered() {
    let lid = |x, color| Object::decoration(Rect::new(x, 0.0, x + 50.0, 60.0)).fill(color).passing();
    let groups = |is_locked: bool| {
        let view = move |view: &mut View<Name>| {
            view.extend([square("hidden", 10.0, 10.0, 30.0), lid(0.0, css::NAVY)]);
            view.extend([square("veiled", 70.0, 10.0, 30.0), lid(60.0, css::WHITE.with_alpha(0.1))]);
            view.extend([square("peeking", 145.0, 10.0, 30.0), lid(120.0, css::NAVY)]);
            view.add(square("under", 10.0, 110.0, 30.0));
            let panel = Object::decoration(Rect::new(0.0, 100.0, 60.0, 160.0)).fill(css::BLACK).blocking();
            view.screen(|view| view.add(panel));
            if is_locked {
                view.lock_camera();
            }
        };
        let findings = subject(view).audit().findings.into_iter().filter(|found| found.rule == Rule::Covered);
        findings.map(|found| format!("{} {}", found.group, found.key)).collect::<Vec<_>>()
    };
    assert_eq!(groups(true), ["covered/painted-over hidden", "covered/under-a-panel under"]);
}

#[test]
fn translucent_text_and_the_text_of_a_drawing_are_measured() {
    let words = |text, y| Object::decoration(Text::new(text, 14.0)).at((10.0, y));
    let objects = [
        square("a", 200.0, 10.0, 40.0),
        words("ghost", 20.0).fill(css::BLACK.with_alpha(0.3)),
        words("solid enough", 50.0).fill(css::BLACK.with_alpha(0.8)),
        Object::group().opacity(0.3).child(words("faded", 80.0).fill(css::BLACK)),
    ];
    assert_eq!(audit(objects), ["low-contrast ghost", "low-contrast faded"]);

    let findings = |ink: &str| {
        let drawing = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><g id="hall"><title>Hall</title>
            <rect x="10" y="10" width="150" height="80" fill="#222"/><text x="20" y="50" fill="{ink}">Way out</text></g></svg>"##
        );
        let board = palpable::svg::Import::default().read(drawing.as_bytes()).unwrap();
        Subject::new(launch(), move || palpable::Table::new(board.clone())).audit().findings
    };
    assert!(findings("#333")[0].message.starts_with("the text \"Way out\" has a contrast of 1.2:1"));
    assert_eq!(findings("#eee"), []);
}

#[test]
fn like_shapes_in_colours_that_a_colour_blind_player_confuses_are_found() {
    let pair = |first, second, side| {
        audit([square("a", 10.0, 10.0, 40.0).fill(first), square("b", 70.0, 10.0, side).fill(second)])
    };
    let red = Color::from_rgb8(190, 40, 30);
    let green = Color::from_rgb8(70, 125, 20);
    assert_eq!(pair(red, green, 40.0), ["colour-only a", "colour-only b"]);
    assert_eq!(pair(red, green, 30.0), [""; 0]);
    assert_eq!(pair(red, css::NAVY, 40.0), [""; 0]);
}

#[test]
fn findings_are_grouped_and_ranked_and_one_waiver_covers_a_group() {
    let crowd =
        |view: &mut View<Name>| {
            let names = "a b c d e f g h i j k l m n o p q r s t".split(' ').zip(0..);
            view.extend(names.map(|(key, at)| {
                square(key, 12.0 * f64::from(at), 10.0, if key == "q" { 4.0 } else { 10.0 })
            }));
            view.add(square("path7", 10.0, 100.0, 40.0));
        };
    let report = subject(crowd).audit();
    let groups: Vec<_> = report.groups.iter().map(|group| (group.id, group.count)).collect();
    assert_eq!(groups, [("unlabelled/label", 1), ("small-target/board", 20)]);
    let text = report.to_string();
    assert!(report.findings.len() == 21 && text.lines().count() < 20, "{text}");
    assert!(
        text.split_once("small-target/board").unwrap().1.lines().nth(2).unwrap().starts_with("  - q:"),
        "{text}"
    );

    let report =
        subject(crowd).waive_group("small-target/board", "It is a map").waive_group("no/such", "Why").audit();
    assert_eq!(
        (found(&report), report.waived.len(), report.notes.len()),
        (vec!["unlabelled path7".into()], 20, 1)
    );
}

#[test]
fn it_looks_at_each_size_that_it_is_given() {
    let fitted = |view: &mut View<Name>| {
        view.fit(Rect::new(0.0, 0.0, 300.0, 200.0), 0.0);
        view.extend([square("a", 10.0, 10.0, 30.0), square("b", 40.0, 10.0, 30.0).fill(css::BLACK)]);
    };
    assert_eq!(found(&subject(fitted).audit()), [""; 0]);
    let report = subject(fitted).size(600.0, 400.0).size(150.0, 100.0).audit();
    assert_eq!(found(&report), ["small-target a", "small-target b"]);
    assert_eq!(report.findings[0].state, "start, at 150 x 100");
}
