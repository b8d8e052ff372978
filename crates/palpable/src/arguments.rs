//! The arguments that every game takes, and those that a game declares.

use std::ffi::{OsStr, OsString};

use lexopt::{Arg, Parser, ValueExt};
use palpable_runtime::{GameOption, Launch, UnknownPresenter};

/// What is left once the toolkit has taken its own arguments.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    Play(Vec<String>),
    Help,
}

/// The toolkit's options, and then the game's.
fn options(launch: &Launch) -> Vec<GameOption> {
    let toolkit = Launch::default()
        .option("presenter", "NAME", &format!("start on {}", launch.presenter_names().join(", ")))
        .flag("headless", "play by lines of text, without a window; type help for the commands")
        .flag("json", "headless, and answer each line with one line of JSON")
        .flag("real-time", "headless, with time passing by itself")
        .flag("real-saves", "let a piped script use your saves and settings, not its own in memory")
        .option("record", "FILE", "write the run as a script; replay it with --headless < FILE")
        .option("seed", "NUMBER", "fix the game's random seed")
        .flag("help", "show this");
    [toolkit.options, launch.options.clone()].concat()
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn help(launch: &Launch) -> String {
    let options = options(launch);
    let usage = |option: &GameOption| format!("--{} {}", option.name, option.value.as_deref().unwrap_or(""));
    let width = options.iter().map(|option| usage(option).chars().count()).max().unwrap_or(0);
    let mut help = format!("{}\n\nOptions:", launch.title);
    for option in &options {
        help += &format!("\n  {:width$}  {}", usage(option), option.help);
    }
    help
}

/// The arguments in an address's fragment. Anything else there, such as the name of a heading, is passed over.
#[cfg(target_family = "wasm")]
pub(crate) fn of_fragment(launch: &Launch, fragment: &str) -> Vec<OsString> {
    let mut arguments = Vec::new();
    for (name, value) in form_urlencoded::parse(fragment.as_bytes()) {
        let is_declared = launch.options.iter().any(|option| option.name == name);
        if !is_declared && name != "presenter" && name != "seed" {
            log::warn!("{name:?}, in the address, is not one of the game's options");
        } else if value.is_empty() {
            arguments.push(format!("--{name}").into());
        } else {
            arguments.push(format!("--{name}={value}").into());
        }
    }
    arguments
}

/// Applies the toolkit's arguments to the launch, and leaves the others for the game.
pub(crate) fn apply(launch: &mut Launch, arguments: impl Iterator<Item = OsString>) -> Result<Rest, String> {
    parse(launch, Parser::from_args(arguments)).map_err(|error| error.to_string())
}

fn parse(launch: &mut Launch, mut parser: Parser) -> Result<Rest, lexopt::Error> {
    let options = options(launch);
    let mut rest = Vec::new();
    loop {
        // A game may read arguments that it has not declared, so those stay as they were written.
        if let Some(mut raw) = parser.try_raw_args()
            && let Some(unknown) = raw.next_if(|argument| !is_known(argument, &options))
        {
            if unknown != "--" {
                rest.push(unknown.string()?);
                continue;
            }
            for argument in raw {
                rest.push(argument.string()?);
            }
        }
        let Some(argument) = parser.next()? else { return Ok(Rest::Play(rest)) };
        match argument {
            Arg::Long("presenter") => choose_presenter(launch, parser.value()?.string()?)?,
            Arg::Long("record") => launch.record = Some(parser.value()?.into()),
            Arg::Long("seed") => {
                let seed =
                    parser.value()?.parse().map_err(|_| "--seed needs a whole number, zero or more")?;
                launch.seed = Some(seed);
            }
            Arg::Long("headless") => _ = launch.headless.get_or_insert_default(),
            Arg::Long("json") => launch.headless.get_or_insert_default().json = true,
            Arg::Long("real-time") => launch.headless.get_or_insert_default().real_time = true,
            Arg::Long("real-saves") => launch.real_saves = true,
            Arg::Long("help") | Arg::Short('h') => return Ok(Rest::Help),
            Arg::Long(name) => {
                rest.push(format!("--{name}"));
                if options.iter().any(|option| option.name == name && option.value.is_some()) {
                    rest.push(parser.value()?.string()?);
                }
            }
            other => return Err(other.unexpected()),
        }
    }
}

fn is_known(argument: &OsStr, options: &[GameOption]) -> bool {
    let argument = argument.to_string_lossy();
    let Some(long) = argument.strip_prefix("--") else { return argument == "-h" };
    let name = long.split_once('=').map_or(long, |(name, _)| name);
    options.iter().any(|option| option.name == name)
}

fn choose_presenter(launch: &mut Launch, name: String) -> Result<(), String> {
    let offered = launch.presenter_names();
    if !offered.contains(&name) {
        return Err(UnknownPresenter { name, offered }.to_string());
    }
    launch.presenter = Some(name);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards() -> Launch {
        Launch::new("Cards").option("deal", "NUMBER", "play this deal").flag("easy", "draw one card")
    }

    fn left_for_the_game(launch: &mut Launch, line: &str) -> Result<String, String> {
        match apply(launch, line.split(' ').map(Into::into))? {
            Rest::Play(own) => Ok(own.join(" ")),
            Rest::Help => Ok("help".into()),
        }
    }

    #[test]
    fn the_toolkit_takes_its_own_arguments_from_among_the_games() {
        let mut launch = cards();
        assert_eq!(
            left_for_the_game(&mut launch, "--deal 7 --real-saves --seed=3 --easy").unwrap(),
            "--deal 7 --easy"
        );
        assert!(launch.real_saves);
        assert_eq!(launch.seed, Some(3));
    }

    #[test]
    fn a_declared_option_is_given_one_way_and_any_other_as_it_was_written() {
        for (line, left) in [
            ("--deal=7", "--deal 7"),
            ("--deal --json", "--deal --json"),
            ("--level=2 -xvf map.svg", "--level=2 -xvf map.svg"),
            ("a -- --seed 1 --", "a --seed 1 --"),
            ("a -h", "help"),
        ] {
            assert_eq!(left_for_the_game(&mut cards(), line).unwrap(), left);
        }
    }

    #[test]
    fn a_value_that_is_missing_or_unwanted_is_refused_by_its_options_name() {
        for (line, name) in
            [("--deal", "--deal"), ("--easy=no", "--easy"), ("--json=no a", "--json"), ("--seed x", "--seed")]
        {
            assert!(left_for_the_game(&mut cards(), line).unwrap_err().contains(name), "{line}");
        }
    }

    #[test]
    fn help_lists_the_games_options_in_line_with_the_toolkits() {
        assert!(help(&cards()).ends_with(
            "  --help            show this\n  --deal NUMBER     play this deal\n  --easy            draw one card"
        ));
    }
}
