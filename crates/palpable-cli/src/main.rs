//! The `palpable` command.

mod bench;
mod board;
mod check;
mod failure;
mod hit;
mod objects;
mod output;
mod play;
mod points;
mod presenter;
mod render;
mod table;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use palpable::headless::printable;

use self::failure::Failure;

const EXAMPLES: &str = "Examples:
  palpable                                    play the built-in island
  palpable play map.svg                       play your own board
  palpable objects map.svg --suggest          find a selector for its objects
  echo 120 80 | palpable hit map.svg          ask what is at a point
  palpable render map.svg -o map.png          draw it
  palpable check map.svg --report map.html    find what would keep someone from playing it";

/// Play, query and draw SVG boards, by pointer, keyboard and screen reader.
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
    Play(play::Play),
    /// List a board's objects: key, tab, label
    Objects(objects::Objects),
    /// Read `x y` lines, and print the key of the object at each, or `-`
    Hit(hit::Hit),
    /// Draw a board as PNG or SVG
    Render(render::Render),
    /// Check that a board is playable on every presenter, and audit it for accessibility
    Check(check::Check),
    /// Time the hit test on a board, and print one line of JSON
    Bench(bench::Bench),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    // A check makes presenters fail on purpose, and reports for itself.
    if !matches!(cli.command, Some(Command::Check(_))) {
        palpable::log_to_stderr();
    }
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(command) => command.run(),
        Command::Objects(command) => command.run(),
        Command::Hit(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Bench(command) => command.run(),
    };
    match outcome {
        Ok(()) | Err(Failure { status: 0, .. }) => ExitCode::SUCCESS,
        Err(Failure { status, message }) => {
            if !message.is_empty() {
                eprintln!("palpable: {}", printable(&message));
            }
            status.into()
        }
    }
}
