//! The `palpable` command, run as a user runs it.

#![cfg(test)]

#[path = "command/outputs.rs"]
mod outputs;
#[path = "command/recordings.rs"]
mod recordings;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use palpable::Image;
use serde_json::{Value, json};

const BOARD: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60"><title>Two states</title>
    <path id="TX" d="M0 0H70L50 60H0Z" fill="red"><title>Texas</title></path>
    <path id="LA" d="M70 0H110V60H50Z" fill="blue"><title>Louisiana</title></path></svg>"#;

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("map.svg", BOARD),
        ("broken.svg", "<svg><g></svg>"),
        ("bare.svg", "<svg viewBox='0 0 9 9'><rect width='5' height='5'/></svg>"),
        ("points", "10 10\n"),
    ];
    for (name, text) in files.iter() {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_palpable"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_RUNTIME_DIR", folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments never reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    Outcome {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &str, input: &str) -> Outcome {
    finish(&mut command(folder().path(), arguments), input)
}

fn answers(outcome: &Outcome) -> Vec<Value> {
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn made_up_labels_are_told_of_and_can_be_mended_in_a_written_table() {
    let folder = folder();
    let seats = "<svg viewBox='0 0 99 50'><circle cx='25' cy='25' r='20' data-n='7'/><circle cx='75' cy='25' r='20'/></svg>";
    std::fs::write(folder.path().join("seats.svg"), seats).unwrap();
    let run = |arguments: &str| finish(&mut command(folder.path(), arguments), "");
    assert_eq!(run("objects seats.svg --label-from data-n").out, "@1\t7\n@2\tplace 2\n");
    let audit = run("check seats.svg --audit");
    assert!(
        audit.out.contains("unlabelled/made-up") && audit.out.contains("no name for 2 of its 2"),
        "{}",
        audit.out
    );

    assert!(run("objects seats.svg --write-labels seats.csv").err.contains("made up"));
    let path = folder.path().join("seats.csv");
    let edited =
        std::fs::read_to_string(&path).unwrap().replace("place 1", "Aisle").replace("place 2", "Window");
    std::fs::write(&path, &edited).unwrap();
    assert_eq!(run("objects seats.svg --labels seats.csv").out, "@1\tAisle\n@2\tWindow\n");
    assert_eq!(run("check seats.svg --audit --labels seats.csv").status, Some(0));
    assert_eq!(run("objects seats.svg --write-labels seats.csv").status, Some(2));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), edited);
}

#[test]
fn objects_lists_keys_and_labels() {
    assert_eq!(run("objects map.svg", "").out, "TX\tTexas\nLA\tLouisiana\n");
    assert_eq!(run("objects map.svg --objects #LA", "").out, "LA\tLouisiana\n");
    assert_eq!(run("objects map.svg --suggest", "").out, "path\t2\tTexas; Louisiana\n");
}

fn hit_and_render(presenter: &str) {
    let points = "\u{FEFF}62 10\r\n\n62\t50\n115, 5\nNaN 1\n-3 4";
    assert_eq!(run(&format!("hit map.svg --presenter {presenter}"), points).out, "TX\nLA\n-\n-\n-\n");
    let folder = folder();
    assert_eq!(
        finish(
            &mut command(folder.path(), &format!("render map.svg -o map.png --presenter {presenter}")),
            ""
        )
        .status,
        Some(0)
    );
    let picture = Image::from_png(&std::fs::read(folder.path().join("map.png")).unwrap()).unwrap();
    assert_eq!(
        (picture.width(), [10, 90, 115].map(|x| picture.pixel(x, 30))),
        (120, [[255, 0, 0, 255], [0, 0, 255, 255], [255; 4]])
    );
}

#[test]
fn hit_and_render_answer_on_the_cpu() {
    assert_eq!(run("hit map.svg", "62 10\n62 50\n115 5\n").out, "TX\nLA\n-\n");
    hit_and_render("vello-cpu");
}

#[test]
#[ignore = "needs a GPU adapter"]
fn hit_and_render_answer_on_the_gpu() {
    hit_and_render("vello");
    hit_and_render("egui");
}

#[test]
fn a_board_rendered_as_svg_is_a_board_with_the_same_objects() {
    let folder = folder();
    finish(&mut command(folder.path(), "render map.svg -o copy.svg"), "");
    assert_eq!(finish(&mut command(folder.path(), "objects copy.svg"), "").out, "TX\tTexas\nLA\tLouisiana\n");
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let folder = folder();
    for (arguments, line, answer) in [
        ("hit map.svg", "62 10", "TX"),
        ("play map.svg --json", "# A recording's header could follow", "vello"),
        ("play map.svg --headless --json", "click 62 50", "Louisiana, selected"),
    ] {
        let mut child = command(folder.path(), arguments).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        writeln!(input, "{line}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(answer));
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn headless_play_answers_each_line_with_one_of_json() {
    let outcome = run(
        "play map.svg --presenter vello-cpu --headless --json",
        "key Right\nkey Enter\nkey Right\nbogus\nkey Escape\n",
    );
    let state = |focus, selected: &[&str], said: &[&str]| json!({"presenter": "vello-cpu", "focus": focus, "selected": selected, "said": said});
    let mut refused = state("LA", &["TX"], &[]);
    refused["error"] = "\"bogus\" is not a command; try help".into();
    let expected = [
        state("TX", &[], &["Two states", "Texas"]),
        state("TX", &["TX"], &["Texas, selected"]),
        state("LA", &["TX"], &["Louisiana"]),
        refused,
        state("LA", &[], &["Nothing selected"]),
    ];
    assert_eq!((answers(&outcome), outcome.status), (expected.into(), Some(0)));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_island_says_so_and_plays_in_the_terminal() {
    let outcome = run("", "key Tab\nactivate Kingsmead\n");
    assert!(outcome.err.starts_with("There is no display"), "{}", outcome.err);
    assert_eq!(outcome.out, "The Isle of Tarn\nGull Point\nKingsmead, selected\n");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_gpu_adapter_play_falls_back_and_hit_does_not() {
    let folder = folder();
    let without_gpu = |arguments, input| {
        finish(
            command(folder.path(), arguments)
                .env("VK_ICD_FILENAMES", "none.json")
                .env("WGPU_BACKEND", "vulkan"),
            input,
        )
    };
    let played = answers(&without_gpu(
        "play map.svg --json",
        "activate TX\npresenter vello\npresenter egui\nscreenshot after.png\n",
    ));
    for (answer, name) in played[1..].iter().zip(["vello", "egui"]) {
        let told = format!("{name} failed: no GPU adapter was found. Drawing with vello-cpu.");
        assert_eq!(
            answer,
            &json!({"presenter": "vello-cpu", "focus": "TX", "selected": ["TX"], "said": [told]})
        );
    }
    assert_eq!(
        Image::from_png(&std::fs::read(folder.path().join("after.png")).unwrap()).unwrap().pixel(90, 30),
        [0, 0, 255, 255]
    );
    let hit = without_gpu("hit map.svg --presenter vello", "10 10\n");
    assert_eq!(
        (hit.status, hit.out.as_str(), hit.err.as_str()),
        (Some(1), "", "palpable: vello cannot start: no GPU adapter was found\n")
    );
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause_and_status_2() {
    let cases = [
        ("objects absent.svg", "", "absent.svg: cannot be read"),
        ("play broken.svg --headless", "", "broken.svg: is not well-formed XML"),
        ("hit bare.svg", "", "bare.svg: has no objects"),
        ("render map.svg -o a.png --objects circle", "", "nothing drawn matches \"circle\""),
        ("hit map.svg", "1 2\n1 two\n", "line 2: \"1 two\" is not a point"),
        ("hit map.svg", "1,5 2,5\n", "line 1"),
        (
            "hit map.svg --presenter ink",
            "",
            "no presenter called \"ink\"; choose from reference, vello-cpu, vello, egui",
        ),
        ("play --presenter ink", "", "no presenter called \"ink\""),
        ("render map.svg -o map.gif", "", "must end in .png or .svg"),
        ("render map.svg -o ./map.svg", "", "is the board itself"),
        ("objects map.svg --objects [", "", "not a selector"),
        ("objects map.svg --labels absent.csv", "", "absent.csv: cannot be read"),
        ("check map.svg --report map.svg", "", "is the board itself"),
        ("check map.svg --junit absent/a.xml", "", "there is no folder absent"),
        ("check map.svg --waive tiny TX map", "", "no rule called \"tiny\""),
        ("bench map.svg --points map.svg", "", "line 1"),
    ];
    for (arguments, input, cause) in cases {
        let outcome = run(arguments, input);
        assert_eq!(
            (outcome.status, outcome.err.lines().count()),
            (Some(2), 1),
            "{arguments}: {}",
            outcome.err
        );
        assert!(outcome.err.contains(cause), "{arguments}: {}", outcome.err);
    }
}

#[test]
fn check_reports_findings_in_every_format_and_exits_with_1() {
    let folder = folder();
    let pale = BOARD.replace("red", "#fafafa").replace("Louisiana", "&lt;b&gt;");
    std::fs::write(folder.path().join("pale.svg"), pale).unwrap();
    let check =
        |more: &str| finish(&mut command(folder.path(), &format!("check --presenter vello-cpu {more}")), "");
    let outcome = check("pale.svg --json --report a.html --junit a.xml");
    let report = &answers(&outcome)[0];
    assert_eq!(
        (outcome.status, &*outcome.err, report["requirements"].as_array().unwrap().len()),
        (Some(1), "", 12)
    );
    assert_eq!([&report["findings"][0]["rule"], &report["findings"][0]["key"]], ["low-contrast", "TX"]);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("a.html").contains("&lt;b&gt;") && !read("a.html").contains("<b>"));
    assert!(read("a.xml").contains("<failure message=\"TX: "));
    assert_eq!(check("pale.svg --waive low-contrast TX snow").status, Some(0));
    assert_eq!(check("map.svg").status, Some(0));
}

#[test]
fn the_audit_runs_alone_at_given_sizes_and_a_group_can_be_waived() {
    let folder = folder();
    let audit =
        |more: &str| finish(&mut command(folder.path(), &format!("check map.svg --audit {more}")), "");
    assert!(audit("").out.ends_with("Passed: 0 findings, 0 waived\n"));
    let report = &answers(&audit("--size 20x10 --json"))[0];
    assert_eq!(report["requirements"].as_array().unwrap().len(), 0);
    assert!(report["groups"].as_array().unwrap().iter().any(|group| group["id"] == "small-target/board"));
    assert!(audit("--size 20x10 --waive-group small-target/board essential").out.contains(": essential"));
    assert_eq!(audit("--size 0x10").status, Some(2));
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_island_passes_the_check_on_every_presenter() {
    let outcome = run("check", "");
    assert!(
        outcome.out.ends_with(
            "0 findings, 0 waived; 37 requirements passed, 0 failed, 0 not run, 4 not applicable\n"
        ),
        "{}",
        outcome.out
    );
}

#[test]
fn every_command_has_completions_and_help_with_examples() {
    let completions = run("completions bash", "").out;
    for name in ["play", "objects", "hit", "render", "check", "bench", "new", "completions"] {
        assert!(completions.contains(&format!("palpable,{name})")), "{name}");
        assert!(
            run(&format!("{name} --help"), "")
                .out
                .split_once("Examples:")
                .unwrap()
                .1
                .contains(&format!("palpable {name}"))
        );
    }
}

#[test]
fn bench_prints_its_three_figures() {
    let figures = &answers(&run("bench map.svg --points points", ""))[0];
    assert!(
        ["build_ms", "ns_per_query", "move_ns"].iter().all(|name| figures[name].as_f64().unwrap() > 0.0),
        "{figures}"
    );
}

#[test]
fn a_boards_words_stay_text_in_every_output() {
    let folder = folder();
    let words = "&lt;script&gt;]]&gt;&amp;&quot;&#9;&#10;&#x9B;2J&#x7F;";
    let board = format!(
        "<svg viewBox='0 0 60 60'><title>{words}</title><rect id='{words}' aria-label='{words}' width='5' height='5' fill='#eee'/><rect x='9' width='5' height='5'/></svg>"
    );
    std::fs::write(folder.path().join("odd.svg"), board).unwrap();
    let check = "check odd.svg --presenter vello-cpu --steps 1";
    let commands = [
        "objects odd.svg",
        "objects odd.svg --suggest",
        "hit odd.svg",
        "play odd.svg --headless",
        "play odd.svg --json",
        check,
    ];
    for arguments in commands
        .map(String::from)
        .into_iter()
        .chain([format!("{check} --json --report r.html --junit r.xml")])
    {
        let input = if arguments.starts_with("hit") { "1 1\n" } else { "key Tab\ntree\n" };
        let Outcome { out, err, .. } = finish(&mut command(folder.path(), &arguments), input);
        assert!(out.contains("<script>]]>&"), "{arguments}: {out}{err}");
        assert!(!(out.clone() + &err).contains(['\u{9B}', '\u{7F}']), "{arguments}: {out:?}");
        assert!(arguments != "objects odd.svg" || out.matches(['\t', '\n']).count() == 2, "{out:?}");
    }
    finish(&mut command(folder.path(), "render odd.svg -o r.svg"), "");
    for file in ["r.html", "r.xml", "r.svg"] {
        let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains("script") && !text.contains("<script") && !text.contains("]]>"), "{file}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = folder();
    for (arguments, status) in [
        ("objects map.svg", 0),
        ("hit map.svg", 0),
        ("play map.svg", 0),
        ("completions bash", 0),
        ("objects absent.svg", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(folder.path(), arguments);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let input = if arguments.starts_with("hit") { "1 1\n" } else { "nonsense\nkey Tab\n" };
        assert_eq!(finish(&mut command, input).status, Some(status), "{arguments}");
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let folder = folder();
    let old = Image::from_rgba(1, 1, vec![9; 4]).unwrap().to_png();
    std::fs::write(folder.path().join("old.png"), &old).unwrap();
    // A limit on the size of files fails a write part way, as a full disk does.
    let limited = |arguments: &str, input: &str| {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}"),
            env!("CARGO_BIN_EXE_palpable"),
        ]);
        finish(
            shell.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
            input,
        )
    };
    let outcome = limited("render map.svg --scale 9 -o old.png", "");
    assert!(
        outcome.status == Some(2) && outcome.err.contains("old.png: cannot be written"),
        "{}",
        outcome.err
    );
    assert_eq!(std::fs::read(folder.path().join("old.png")).unwrap(), old);
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);

    let outcome = limited("play map.svg --json --record run", &"move 10.125 20.125\n".repeat(100));
    assert!(outcome.out.lines().count() == 100 && outcome.err.contains("stops here"), "{}", outcome.err);
    assert!(std::fs::read_to_string(folder.path().join("run")).unwrap().ends_with("20.125 left\n"));
}
