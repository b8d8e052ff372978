//! Which files a command may replace.

use std::fs::{self, File};

use palpable::Image;

use super::{BOARD, command, finish, folder};

const CHECK: &str = "check map.svg --presenter vello-cpu --steps 1";

#[test]
fn no_option_replaces_an_input_or_a_file_of_another_kind() {
    let folder = folder();
    let pixel = Image::from_rgba(1, 1, vec![9; 4]).unwrap().to_png();
    let linking = BOARD.replace("</svg>", "<image href='tile.png' width='5' height='5'/></svg>");
    let files: [(&str, &[u8]); 9] = [
        ("map.svg", BOARD.as_bytes()),
        ("drawing.svg", BOARD.as_bytes()),
        ("linking.svg", linking.as_bytes()),
        ("tile.png", &pixel),
        ("names.csv", b"TX,Tejas"),
        ("script", b"key Tab"),
        ("notes.png", b"not a picture"),
        ("index.html", b"<!DOCTYPE html><title>My site</title>"),
        ("pom.xml", b"<?xml version='1.0'?><project><testsuites/></project>"),
    ];
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let cases = [
        ("play --headless --record map.svg", "map.svg: is not a recording"),
        ("play --headless --record script", "script: is not a recording"),
        ("play map.svg --record ./map.svg", "is the board itself"),
        ("play map.svg --labels names.csv --record names.csv", "is the labels table itself"),
        ("check --report map.svg", "is not a report that Palpable wrote"),
        ("check map.svg --report index.html", "is not a report that Palpable wrote"),
        ("check map.svg --junit pom.xml", "is not a JUnit report"),
        ("check map.svg --report both --junit ./both", "is named for both reports"),
        ("check map.svg --report .", "it is a folder"),
        ("render map.svg -o drawing.svg", "is not an SVG file that Palpable exported"),
        ("render map.svg -o notes.png", "is not a PNG picture"),
        ("render linking.svg -o tile.png", "is the board's image 1 itself"),
        // The board is not even read.
        ("play broken.svg --record script", "is not a recording"),
        ("render broken.svg -o notes.png", "is not a PNG picture"),
        ("check broken.svg --junit pom.xml", "is not a JUnit report"),
    ];
    for (arguments, cause) in cases {
        let outcome = finish(&mut command(folder.path(), arguments), "");
        assert_eq!(outcome.status, Some(2), "{arguments}: {}", outcome.err);
        assert!(outcome.err.contains(cause), "{arguments}: {}", outcome.err);
    }
    let script = "screenshot notes.png\nscreenshot tile.png\n";
    let refusals = finish(&mut command(folder.path(), "play linking.svg --headless"), script).err;
    assert!(refusals.contains("is not a PNG picture") && refusals.contains("image 1 itself"), "{refusals}");
    for (name, bytes) in files {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes, "{name}");
    }
}

#[test]
fn every_output_replaces_an_empty_file_and_then_its_own_last_one() {
    let folder = folder();
    let cases = [
        ("play map.svg --headless --record run".into(), "run"),
        ("play map.svg --headless".into(), "shot.png"),
        ("render map.svg -o copy.png".into(), "copy.png"),
        ("render map.svg -o copy.svg".into(), "copy.svg"),
        (format!("{CHECK} --report report.html"), "report.html"),
        (format!("{CHECK} --junit report.xml"), "report.xml"),
    ];
    for (arguments, name) in cases {
        let path = folder.path().join(name);
        fs::write(&path, "").unwrap();
        for _ in 0..2 {
            let outcome = finish(&mut command(folder.path(), &arguments), "screenshot shot.png\n");
            assert_eq!((outcome.status, &*outcome.err), (Some(0), ""), "{arguments}");
            let written = fs::read(&path).unwrap();
            assert!(!written.is_empty() && !written.ends_with(b"stale"), "{arguments}");
            fs::write(&path, [&written[..], b"stale"].concat()).unwrap();
        }
    }
}

#[test]
fn a_recording_is_not_replaced_by_its_own_replay() {
    let folder = folder();
    let arguments = "play map.svg --headless --record run";
    finish(&mut command(folder.path(), arguments), "key Tab\n");
    let path = folder.path().join("run");
    let recording = fs::read(&path).unwrap();
    let output = command(folder.path(), arguments).stdin(File::open(&path).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("is the standard input itself"));
    assert_eq!(fs::read(&path).unwrap(), recording);
}

#[test]
#[cfg(unix)]
fn an_input_is_known_through_a_link() {
    let folder = folder();
    finish(&mut command(folder.path(), "render map.svg -o copy.svg"), "");
    std::os::unix::fs::symlink("copy.svg", folder.path().join("soft.svg")).unwrap();
    fs::hard_link(folder.path().join("copy.svg"), folder.path().join("hard.svg")).unwrap();
    for files in ["copy.svg -o soft.svg", "soft.svg -o copy.svg", "copy.svg -o hard.svg"] {
        let outcome = finish(&mut command(folder.path(), &format!("render {files}")), "");
        assert!(outcome.err.contains("is the board itself"), "{files}: {}", outcome.err);
    }
}

#[test]
fn an_export_that_could_not_be_read_again_is_not_written() {
    let folder = folder();
    // An export adds a group for the page, which takes this board past the limit of nesting.
    let levels = 148;
    let groups = "<g opacity='0.99'>".repeat(levels);
    let shape = "<path id='deep' d='M0 0H9V9Z' stroke='red' paint-order='stroke' opacity='0.5'/>";
    let copy = format!("<svg viewBox='0 0 9 9'>{groups}{shape}{}</svg>", "</g>".repeat(levels));
    fs::write(folder.path().join("deep.svg"), copy).unwrap();
    let outcome = finish(&mut command(folder.path(), "render deep.svg -o copy.svg"), "");
    assert!(outcome.err.contains("copy.svg: is not written"), "{}", outcome.err);
    assert!(!folder.path().join("copy.svg").exists());
}
