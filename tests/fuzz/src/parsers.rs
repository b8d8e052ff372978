//! Text from outside: no panic, and what is accepted comes back the same once written out.

use std::sync::LazyLock;

use palpable::headless::{Line, Session};
use palpable::runtime::{Mount, Presenter};
use palpable::scene::Frame;
use palpable::svg::{Board, Import, Labels, export};
use palpable::vello::VelloCpu;
use palpable::{Camera, Chord, Fonts, Key, Launch, Scene, Settings, Table, Viewport};
use palpable_files::printable;
use palpable_runtime::{read_settings, write_settings};

const SMALL: &[u8] = br#"<svg viewBox="0 0 90 60"><g id="north" class="land high"><path id="a1" name="Fen" d="M0 0H40V30H0Z"/>
    <circle id="007" name="Tor, high" cx="60" cy="15" r="12"/></g><g><rect class="sea" name="Sea" y="35" width="90" height="20"/></g></svg>"#;

/// Shared, since shaping the same words afresh would take most of the time.
pub(crate) static FONTS: LazyLock<Fonts> = LazyLock::new(Fonts::default);
static BOARD: LazyLock<Board> = LazyLock::new(|| Import::default().read(SMALL).expect("it is sound"));

/// Queries, draws and picks.
pub(crate) fn exercise<K: Key>(scene: &Scene<K>, camera: Camera) {
    let points = [(3.0, 3.0), (16.0, 16.0), (27.5, 9.0)].map(Into::into);
    let mut presenter = VelloCpu::mount(&Mount::offscreen(camera.viewport())).expect("it needs nothing");
    let frame = Frame::new(scene.tree(), camera);
    presenter.present(&frame).expect("the picture is small");
    drop(presenter.pick(&frame, &points));
    for point in points {
        let hit = scene.tree().hit(&camera, point);
        assert!(hit.is_none_or(|id| scene.tree().hit_all(&camera, point).first() == Some(&id)));
        scene.tree().hit_near(&camera, point, 4.0);
    }
    for object in scene.tree().objects().take(3) {
        scene.tree().silhouette(object.id(), &camera, 4.0);
        scene.tree().point_on(object.id());
    }
}

pub(crate) fn board(data: &[u8]) {
    let Ok(board) = Import::default().read(data) else { return };
    Import::default().suggest(data).map(drop).unwrap_or_default();
    let mut camera = Camera::new(Viewport::new(32.0, 32.0));
    camera.fit(board.bounds());
    let title = board.title().to_owned();
    let Ok(scene) = board.into_scene() else { return };
    exercise(&scene, camera);
    let again = Import::default().read(export(&scene, &camera, &title).as_bytes());
    std::assert_matches!(again, Ok(_) | Err(palpable::svg::ImportError::Over(_)));
}

/// A selector on the first line, and a labels table after it.
pub(crate) fn names(data: &[u8]) {
    let (selector, table) =
        data.split_at(data.iter().position(|&byte| byte == b'\n').map_or(data.len(), |at| at + 1));
    let by_selector = Import::default().objects(String::from_utf8_lossy(selector)).read(SMALL);
    let by_table = Labels::read(table)
        .and_then(|labels| Import { labels: Some(labels), ..Import::default() }.read(SMALL));
    for board in [by_selector, by_table].into_iter().flatten() {
        assert!(
            board
                .objects()
                .iter()
                .all(|object| object.neighbours.iter().all(|key| board.object(key).is_some()))
        );
        board.into_scene().expect("no selector or table makes a sound board unplayable");
    }
}

pub(crate) fn script(data: &[u8]) {
    // A screenshot would write a file, and a long wait only takes long.
    let is_fair = |line: &&str| match line.parse() {
        Ok(Line::Screenshot(_)) => false,
        Ok(Line::Wait(time)) => time.as_secs() < 100,
        _ => true,
    };
    let text = String::from_utf8_lossy(data);
    let script: String = text.lines().filter(is_fair).flat_map(|line| [line, "\n"]).collect();
    if let Ok((_, answers)) = Session::replay(
        Launch { fonts: FONTS.clone(), ..Launch::new("Fuzz").size(90.0, 60.0) },
        Table::new(BOARD.clone()),
        &script,
    ) {
        assert!(
            answers
                .iter()
                .flat_map(|answer| &answer.said)
                .all(|line| !printable(line).contains(char::is_control))
        );
    }
}

/// A settings file, each line of which is also tried as a key's name.
pub(crate) fn settings(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let defaults = Settings::default();
    for chord in text.lines().flat_map(str::parse::<Chord>) {
        assert_eq!(chord.to_string().parse(), Ok(chord));
    }
    let (before, _) = read_settings(&text, "Test", &defaults);
    let mut after = Settings { text_scale: 1.75, captions: !before.captions, ..before.clone() };
    after.keymap.bind(palpable::interact::Command::Help, &['h'.into()]);
    let Ok(written) = write_settings(&text, "Test", &before, &after) else { return };
    let (again, _) = read_settings(&written, "Test", &defaults);
    assert!(
        palpable::interact::Command::all()
            .all(|command| again.keymap.chords(command) == after.keymap.chords(command))
    );
    assert_eq!(Settings { keymap: after.keymap.clone(), ..again }, after);
}
