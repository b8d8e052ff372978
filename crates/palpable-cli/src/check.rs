//! `palpable check`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use palpable::conformance::{Rule, Subject};
use palpable::{Headless, Launch, Size, Table};
use palpable_files::{Output, OutputKind};

use crate::board::BoardOptions;
use crate::failure::Failure;
use crate::presenter::offer;

const HTML_REPORT: OutputKind = OutputKind {
    name: "a report that Palpable wrote",
    recognises: |head| head.starts_with("<!DOCTYPE html>") && head.contains(": Palpable check</title>"),
};

const JUNIT_REPORT: OutputKind = OutputKind {
    name: "a JUnit report",
    recognises: |head| {
        let root = head.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
        root.is_some_and(|tag| tag.starts_with("testsuite"))
    },
};

/// A board larger than this many pixels a side keeps its size, but its pictures are drawn coarser.
const LARGEST_PICTURE: f64 = 1200.0;
const LARGEST_WINDOW: u16 = 8192;

#[derive(Debug, Args)]
pub(crate) struct Check {
    /// An SVG file [default: the built-in island]
    board: Option<PathBuf>,
    /// Run only the audit, which is quick and needs no presenter
    #[arg(long, conflicts_with_all = ["presenter", "allow_missing", "steps"])]
    audit: bool,
    /// Audit it in a window of this size, such as 390x720; repeat it for more [default: the board's own]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Vec<Size>,
    /// Check only this presenter; repeat it for more
    #[arg(long, value_name = "P")]
    presenter: Vec<String>,
    /// Pass even if this presenter cannot start, as on a machine with no GPU; repeat it for more
    #[arg(long, value_name = "P")]
    allow_missing: Vec<String>,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write it as a web page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also write it as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    junit: Option<PathBuf>,
    /// Excuse one object from one rule; repeat it for more
    #[arg(long, num_args = 3, value_names = ["RULE", "KEY", "REASON"])]
    waive: Vec<String>,
    /// Excuse a whole group of findings, such as small-target/board; repeat it for more
    #[arg(long, num_args = 2, value_names = ["GROUP", "REASON"])]
    waive_group: Vec<String>,
    /// The seed of sampled points and of the random player
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
    /// How many steps the random player takes on each presenter
    #[arg(long, value_name = "COUNT", default_value_t = 150)]
    steps: usize,
    #[command(flatten)]
    options: BoardOptions,
}

impl Check {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.presenter.iter().chain(&self.allow_missing).try_for_each(|name| offer(name, &[]).map(drop))?;
        let inputs = self.options.inputs(self.board.as_deref());
        let output = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| Output::new(path, kind, &inputs)).transpose()
        };
        let html = output(&self.report, HTML_REPORT)?;
        let junit = output(&self.junit, JUNIT_REPORT)?;
        if let (Some(html), Some(junit)) = (&html, &junit)
            && html.clashes_with(junit)
        {
            return Err(Failure::in_file(
                html.path(),
                "is named for both reports; give each a file of its own",
            ));
        }
        // The report has the board's notes, and presenters are made to fail on purpose.
        log::set_max_level(log::LevelFilter::Off);
        let board = self.options.open_or_island(self.board.as_deref())?;
        let notes = board.notes().to_vec();
        let size = board.bounds().size();
        let bar = ProgressBar::no_length();
        let launch = Launch {
            headless: Some(Headless::default()),
            scale_factor: (LARGEST_PICTURE / size.max_side()).min(1.0),
            ..self
                .options
                .launch(self.board.as_deref(), &board)
                .size(size.width.max(1.0), size.height.max(1.0))
        };
        bar.set_style(
            ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("the template is sound"),
        );
        let shown = bar.clone();
        let subject = Subject::new(launch, move || Table::new(board.clone())).on_progress(move |progress| {
            shown.set_length(progress.total as u64);
            shown.set_position(progress.done as u64);
            shown.set_message(progress.doing.to_owned());
        });
        let subject = self.apply_options(subject)?;
        let mut report = if self.audit { subject.audit() } else { subject.check() };
        report.notes.extend(notes);
        bar.finish_and_clear();
        let written = [
            html.map(|output| output.write(report.to_html().as_bytes())),
            junit.map(|output| output.write(report.to_junit().as_bytes())),
        ];
        let printed =
            writeln!(std::io::stdout(), "{}", if self.json { report.to_json() } else { report.to_string() });
        written.into_iter().flatten().try_for_each(|outcome| outcome)?;
        if report.passed { Ok(printed?) } else { Err(Failure::cannot("")) }
    }

    fn apply_options(&self, mut subject: Subject<Table>) -> Result<Subject<Table>, Failure> {
        let must_explain = |what: &str, reason: &str| match reason.trim() {
            "" => Err(Failure::input(format_args!("the waiver for {what:?} needs a reason"))),
            _ => Ok(()),
        };
        for [rule, key, reason] in self.waive.as_chunks().0 {
            must_explain(key, reason)?;
            subject = subject.waive(rule.parse::<Rule>().map_err(Failure::input)?, key, reason);
        }
        for [group, reason] in self.waive_group.as_chunks().0 {
            must_explain(group, reason)?;
            subject = subject.waive_group(group, reason);
        }
        for size in &self.size {
            subject = subject.size(size.width, size.height);
        }
        for name in &self.presenter {
            subject = subject.presenter(name);
        }
        Ok(subject.allow_missing(&self.allow_missing).random(self.seed, self.steps))
    }
}

fn parse_size(text: &str) -> Result<Size, String> {
    let side =
        |text: &str| text.trim().parse::<u16>().ok().filter(|side| (1..=LARGEST_WINDOW).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) =
        sides.ok_or(format!("write it like 390x720, with sides of 1 to {LARGEST_WINDOW}"))?;
    Ok(Size::new(width.into(), height.into()))
}
