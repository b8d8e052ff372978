//! Makes a web page of a game that was built for `wasm32-unknown-unknown`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use maud::{DOCTYPE, html};
use palpable_files::{Output, OutputKind};
use wasm_bindgen_cli_support::Bindgen;

const MODULE: OutputKind =
    OutputKind { name: "a WebAssembly module", recognises: |head| head.starts_with("\0asm") };

/// wasm-bindgen writes this function near the top.
const LOADER: OutputKind =
    OutputKind { name: "a game's loader", recognises: |head| head.contains("function __wbg_get_imports(") };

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
        let index = self.folder.join("index.html");
        let unwritable = || format!("{} cannot be written", self.folder.display());
        game.emit(&self.folder).with_context(unwritable)?;
        if !index.exists() {
            std::fs::write(index, self.markup()).with_context(unwritable)?;
        }
        Ok(())
    }

    /// Refuses to replace what is not an earlier build. A folder that is not there yet has nothing to lose.
    fn check_folder(&self) -> anyhow::Result<()> {
        if self.folder.is_dir() {
            let inputs = BTreeMap::from([("the game".to_owned(), self.game.clone())]);
            Output::new(self.folder.join("game_bg.wasm"), MODULE, &inputs)?;
            Output::new(self.folder.join("game.js"), LOADER, &inputs)?;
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
