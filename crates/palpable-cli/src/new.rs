//! `palpable new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use palpable_files::{printable, write_atomically};

use crate::failure::Failure;

const FILES: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../template/src/lib.rs")),
    ("src/en.ftl", include_str!("../template/src/en.ftl")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
    ("tests/play.rs", include_str!("../template/tests/play.rs")),
    (".gitignore", "/target\n"),
];

/// Names that Cargo refuses for a program, or that the game's library and dependency have.
const TAKEN: [&str; 7] = ["build", "deps", "examples", "game", "incremental", "palpable", "serde"];

#[derive(Debug, Args)]
pub(crate) struct New {
    /// A folder that is empty or not there yet; it names the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Depend on Palpable at this git URL
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Depend on this checkout of Palpable [default: the one that this command was built from]
    #[arg(long, value_name = "CHECKOUT")]
    path: Option<PathBuf>,
}

impl New {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let failed = |error: std::io::Error| {
            Failure::in_file(&self.folder, format_args!("cannot be written: {error}"))
        };
        let is_taken = |mut entries: std::fs::ReadDir| {
            entries.any(|entry| entry.is_ok_and(|entry| entry.file_name() != ".git"))
        };
        if self.folder.is_file() || self.folder.read_dir().is_ok_and(is_taken) {
            return Err(Failure::in_file(
                &self.folder,
                "is not empty, and nothing in it was changed; name a new folder",
            ));
        }
        let (source, checkout) = self.source()?;
        std::fs::create_dir_all(&self.folder).map_err(failed)?;
        let name = self
            .folder
            .canonicalize()
            .map_err(failed)?
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let (package, title) = names(&name);
        for (file, text) in FILES {
            let text = match file {
                "Cargo.toml" => text.replacen("SOURCE", &source, 1).replacen("PACKAGE", &package, 1),
                _ => text.replace("\"TITLE\"", &format!("{title:?}")),
            };
            let path = self.folder.join(file);
            path.parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| write_atomically(&path, text.as_bytes()))
                .map_err(failed)?;
        }
        // Cargo starts from the versions that Palpable is tested with, and drops what the game does not need.
        if let Some(lock) = checkout.and_then(|checkout| std::fs::read(checkout.join("Cargo.lock")).ok()) {
            write_atomically(&self.folder.join("Cargo.lock"), &lock).map_err(failed)?;
        }
        let folder = self.folder.display().to_string();
        Ok(writeln!(
            std::io::stdout(),
            "Made {}. In {}:\n  cargo run     plays it\n  cargo test    checks that everyone can",
            printable(&title),
            printable(&folder)
        )?)
    }

    /// The dependency's fields, and the checkout that it is in if that is here.
    fn source(&self) -> Result<(String, Option<PathBuf>), Failure> {
        let quoted = |text: &str| toml_edit::Value::from(text).to_string();
        if let Some(url) = &self.git {
            return Ok((format!("git = {}", quoted(url)), None));
        }
        let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let given = self.path.as_deref().unwrap_or(&own);
        let found = [given.into(), given.join("../..")]
            .into_iter()
            .find(|checkout| checkout.join("crates/palpable/Cargo.toml").is_file());
        match (found.and_then(|checkout| checkout.canonicalize().ok()), &self.path) {
            (Some(checkout), _) => Ok((
                format!("path = {}", quoted(&checkout.join("crates/palpable").to_string_lossy())),
                Some(checkout),
            )),
            (None, Some(path)) => {
                Err(Failure::in_file(path, "is not a checkout of Palpable: it has no crates/palpable"))
            }
            (None, None) => Err(Failure::input(
                "the checkout that this command was built from is not here; give --git URL or --path CHECKOUT",
            )),
        }
    }
}

/// A package name that Cargo takes, and a title for the window.
fn names(folder: &str) -> (String, String) {
    let words = |is_kept: fn(char) -> bool| {
        folder.split(move |c| !is_kept(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>()
    };
    let package = words(|c| c.is_ascii_alphanumeric()).join("-").to_lowercase();
    let is_usable = package.starts_with(|c: char| c.is_ascii_alphabetic())
        && !TAKEN.contains(&&*package)
        && !package.starts_with("palpable-");
    let title = words(|c| !c.is_whitespace() && !"-_".contains(c)).join(" ");
    let title: String =
        title.chars().take(1).flat_map(char::to_uppercase).chain(title.chars().skip(1)).collect();
    let package = if is_usable {
        package
    } else {
        format!("my-{}", if package.is_empty() { "game" } else { &package })
    };
    (package, if title.is_empty() { "New game".into() } else { title })
}
