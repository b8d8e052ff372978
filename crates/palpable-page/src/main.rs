//! Makes a web page of a game that was built for `wasm32-unknown-unknown`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::Parser;
use maud::{DOCTYPE, html};
use wasm_bindgen_cli_support::Bindgen;

/// Writes `index.html`, `game.js` and `game_bg.wasm`, for any static web server.
#[derive(Debug, Parser)]
#[command(name = "palpable-page", version)]
struct Page {
    /// The game, built for wasm32-unknown-unknown
    #[arg(value_name = "GAME.wasm")]
    game: PathBuf,
    /// The folder to write to. An index.html that is there already is kept
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The page's title [default: the file's name]
    #[arg(long)]
    title: Option<String>,
}

impl Page {
    fn write(&self) -> anyhow::Result<()> {
        self.check_folder()?;
        let mut bindgen = Bindgen::new();
        bindgen
            .input_path(&self.game)
            .out_name("game")
            .web(true)?
            .omit_default_module_path(false)
            .typescript(false)
            .remove_name_section(true);
        let mut game = bindgen
            .generate_output()
            .with_context(|| format!("{} is not a game built for the web", self.game.display()))?;
        let (index, unwritable) =
            (self.folder.join("index.html"), || format!("{} cannot be written", self.folder.display()));
        game.emit(&self.folder).with_context(unwritable)?;
        if !index.exists() {
            std::fs::write(index, self.markup()).with_context(unwritable)?;
        }
        Ok(())
    }

    /// As with every output of Palpable's, a file is replaced only by one of its own kind, and never if it is read.
    fn check_folder(&self) -> anyhow::Result<()> {
        let is_module = |bytes: &[u8]| bytes.starts_with(b"\0asm");
        let is_loader = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("__wbg_init");
        self.check_output(&self.folder.join("game_bg.wasm"), "a WebAssembly module", is_module)?;
        self.check_output(&self.folder.join("game.js"), "a game's loader", is_loader)
    }

    fn check_output(&self, path: &Path, kind: &str, is_of_kind: fn(&[u8]) -> bool) -> anyhow::Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let bytes = std::fs::read(path).with_context(|| format!("{} cannot be read", path.display()))?;
        // Comparing the contents sees through every kind of link.
        if std::fs::read(&self.game).is_ok_and(|game| game == bytes) {
            bail!("{} is the game itself, which would be lost; write to another folder", path.display());
        }
        if !bytes.is_empty() && !is_of_kind(&bytes) {
            bail!(
                "{} is not {kind}, and would be lost; write to another folder, or delete it first",
                path.display()
            );
        }
        Ok(())
    }

    fn markup(&self) -> String {
        let title = self
            .title
            .clone()
            .unwrap_or_else(|| self.game.file_stem().unwrap_or_default().to_string_lossy().into());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="color-scheme" content="light dark";
                    link rel="icon" href="data:,";
                    title { (title) }
                    style { (maud::PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main {
                        h1 { (title) }
                        div data-palpable autofocus { p { "Loading the game, which needs JavaScript…" } }
                    }
                    script type="module" { (maud::PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        page.into_string() + "\n"
    }
}

fn main() -> ExitCode {
    Page::parse().write().map_or_else(
        |error| {
            _ = writeln!(std::io::stderr(), "palpable-page: {error:#}");
            2.into()
        },
        |()| ExitCode::SUCCESS,
    )
}
