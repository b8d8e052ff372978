//! The `palpable` command.

mod bench;
mod board;
mod check;
mod failure;
mod hit;
mod new;
mod objects;
mod play;
mod points;
mod presenter;
mod render;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use palpable_files::{complain, defer_interruptions};

use self::failure::Failure;

const EXAMPLES: &str = "Examples:
  palpable                                    play the built-in island
  palpable play map.svg                       play your own board
  palpable objects map.svg --suggest          find a selector for its objects
  palpable check map.svg --report map.html    find what would keep someone from playing it
  palpable new my-game                        start a game of your own";

/// Play, query, draw and check SVG boards, by pointer, keyboard and screen reader.
#[derive(Debug, Parser)]
#[command(name = "palpable", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a board: activating selects, and Escape clears
    #[command(
        after_help = "Examples:\n  palpable play map.svg --objects .country\n  echo activate Texas | palpable play map.svg --json"
    )]
    Play(play::Play),
    /// List a board's objects: key, tab, label
    #[command(after_help = "Examples:\n  palpable objects map.svg\n  palpable objects map.svg --suggest")]
    Objects(objects::Objects),
    /// Read `x y` lines, and print the key of the object at each, or `-`
    #[command(
        after_help = "Examples:\n  echo 120 80 | palpable hit map.svg\n  palpable hit map.svg --presenter egui < points.txt"
    )]
    Hit(hit::Hit),
    /// Draw a board as PNG or SVG
    #[command(after_help = "Examples:\n  palpable render map.svg -o map.png --scale 2")]
    Render(render::Render),
    /// Check that a board is playable on every presenter, and audit it for accessibility
    #[command(
        after_help = "Examples:\n  palpable check map.svg --report map.html\n  palpable check map.svg --json --waive small-target RI 'True to the map'"
    )]
    Check(check::Check),
    /// Time the hit test on a board, and print one line of JSON
    #[command(after_help = "Examples:\n  palpable bench map.svg --points points.txt")]
    Bench(bench::Bench),
    /// Write a small game with a conformance test
    #[command(after_help = "Examples:\n  palpable new my-game\n  palpable new my-game --path ~/src/palpable")]
    New(new::New),
    /// Print a shell's completions for this command
    #[command(
        after_help = "Examples:\n  source <(palpable completions bash)\n  palpable completions fish | source"
    )]
    Completions {
        /// The shell
        shell: Shell,
    },
}

fn completions(shell: Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "palpable", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    palpable::log_to_stderr();
    defer_interruptions();
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(command) => command.run(),
        Command::Objects(command) => command.run(),
        Command::Hit(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Completions { shell } => completions(shell),
    };
    match outcome {
        Ok(()) | Err(Failure { status: 0, .. }) => ExitCode::SUCCESS,
        Err(Failure { status, message }) => {
            if !message.is_empty() {
                complain(&format!("palpable: {message}"));
            }
            status.into()
        }
    }
}
