//! Holds a game's tree, speech and picture to those that were kept in files.

use std::fs;
use std::path::{Path, PathBuf};

use palpable_runtime::Game;
use palpable_scene::Image;
use similar::TextDiff;

use super::{Harness, or_panic};
use crate::picture::pixels;
use crate::{Checked, ensure};

/// The environment variable that has snapshots written instead of compared.
const UPDATE: &str = "PALPABLE_UPDATE";
/// Processors round differently, so a channel may be off by this much.
const ROUNDING: u8 = 2;
const CHANGED: [u8; 4] = [255, 0, 200, 255];

impl<G: Game> Harness<G> {
    /// Holds the tree and what has been [said](Self::said) to `PATH.txt`, and the picture to `PATH.png`.
    ///
    /// A missing file fails. With `PALPABLE_UPDATE=1` in the environment, both are written instead. A picture that
    /// differs is left as `PATH.new.png`, with its changes marked in `PATH.diff.png`.
    #[track_caller]
    pub fn assert_snapshot(&mut self, path: impl AsRef<Path>) {
        let picture = self.screenshot();
        let text = format!("# Tree\n{}\n\n# Speech\n{}\n", self.tree(), self.said().join("\n"));
        let snapshot = Snapshot(path.as_ref());
        if std::env::var_os(UPDATE).is_some_and(|value| value == "1") {
            or_panic(snapshot.write("txt", text.as_bytes()));
            or_panic(snapshot.write("png", &picture.to_png()));
        }
        let outcomes = [snapshot.compare_text(&text), snapshot.compare_picture(&picture)];
        let problems: Vec<String> = outcomes.into_iter().filter_map(Result::err).collect();
        assert!(
            problems.is_empty(),
            "{}\nIf this is right, run the test with {UPDATE}=1.",
            problems.join("\n")
        );
    }
}

/// The path of its files, without their endings.
struct Snapshot<'a>(&'a Path);

impl Snapshot<'_> {
    fn file(&self, ending: &str) -> PathBuf {
        self.0.with_added_extension(ending)
    }

    fn read(&self, ending: &str) -> Checked<Vec<u8>> {
        let file = self.file(ending);
        fs::read(&file).map_err(|error| format!("the snapshot {} cannot be read: {error}", file.display()))
    }

    fn write(&self, ending: &str, bytes: &[u8]) -> Checked<()> {
        let file = self.file(ending);
        let written =
            fs::create_dir_all(file.parent().unwrap_or(self.0)).and_then(|()| fs::write(&file, bytes));
        written.map_err(|error| format!("{} cannot be written: {error}", file.display()))
    }

    fn compare_text(&self, text: &str) -> Checked<()> {
        // Git may have changed the line endings.
        let kept = String::from_utf8_lossy(&self.read("txt")?).replace("\r\n", "\n");
        ensure(kept == text, || {
            let difference = TextDiff::from_lines(kept.as_str(), text);
            difference.unified_diff().header(&self.file("txt").to_string_lossy(), "now").to_string()
        })
    }

    fn compare_picture(&self, picture: &Image) -> Checked<()> {
        let name = self.file("png");
        let name = name.display();
        let kept = Image::from_png(&self.read("png")?).map_err(|error| format!("{name}: {error}"))?;
        let (width, height) = (picture.width(), picture.height());
        if (kept.width(), kept.height()) != (width, height) {
            self.write("new.png", &picture.to_png())?;
            return Err(format!(
                "{name} is {} x {}, and the picture {width} x {height}",
                kept.width(),
                kept.height()
            ));
        }
        let mut changed = 0;
        let mut marked = Vec::new();
        for (old, new) in pixels(&kept).zip(pixels(picture)) {
            if old.iter().zip(new).any(|(old, new)| old.abs_diff(new) > ROUNDING) {
                changed += 1;
                marked.extend(CHANGED);
            } else {
                marked.extend(new.map(|channel| 192 + channel / 4));
            }
        }
        if changed == 0 {
            // They are there only if an earlier run has failed.
            _ = fs::remove_file(self.file("new.png"));
            _ = fs::remove_file(self.file("diff.png"));
            return Ok(());
        }
        let marked = Image::from_rgba(width, height, marked).map_err(|error| error.to_string())?;
        self.write("new.png", &picture.to_png())?;
        self.write("diff.png", &marked.to_png())?;
        Err(format!("{changed} pixels differ from {name}; {} marks them", self.file("diff.png").display()))
    }
}
