//! The arguments that every game takes.

use std::ffi::OsString;

use palpable_runtime::{Launch, UnknownPresenter};

/// What is left once the toolkit has taken its own arguments.
pub(crate) enum Rest {
    Play(Vec<String>),
    Help,
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn help(launch: &Launch) -> String {
    format!(
        "{}

Options:
  --presenter NAME  start on {}
  --headless        play by lines of text, without a window; type help for the commands
  --json            headless, and answer each line with one line of JSON
  --real-time       headless, with time passing by itself
  --real-saves      let a piped script use your saves and settings, not its own in memory
  --record FILE     write the run as a script; replay it with --headless < FILE
  --seed NUMBER     fix the game's random seed
  --help            show this",
        launch.title,
        launch.presenter_names().join(", ")
    )
}

/// Applies the toolkit's arguments to the launch, and leaves the others as they were written.
pub(crate) fn apply(launch: &mut Launch, arguments: impl Iterator<Item = OsString>) -> Result<Rest, String> {
    let mut arguments = arguments
        .map(|argument| argument.into_string().map_err(|bad| format!("the argument {bad:?} is not Unicode")));
    let mut rest = Vec::new();
    while let Some(argument) = arguments.next().transpose()? {
        let (name, attached) =
            argument.split_once('=').map_or((&*argument, None), |(name, value)| (name, Some(value)));
        let mut value = || {
            attached
                .map(|value| Ok(value.into()))
                .or_else(|| arguments.next())
                .unwrap_or_else(|| Err(format!("{name} needs a value")))
        };
        match name {
            "--presenter" => match (value()?, launch.presenter_names()) {
                (name, offered) if !offered.contains(&name) => {
                    return Err(UnknownPresenter { name, offered }.to_string());
                }
                (name, _) => launch.presenter = Some(name),
            },
            "--record" => launch.record = Some(value()?.into()),
            "--seed" => {
                launch.seed = Some(value()?.parse().map_err(|_| "--seed needs a whole number, zero or more")?)
            }
            "--headless" => _ = launch.headless.get_or_insert_default(),
            "--json" => launch.headless.get_or_insert_default().json = true,
            "--real-time" => launch.headless.get_or_insert_default().real_time = true,
            "--real-saves" => launch.real_saves = true,
            "--help" | "-h" => return Ok(Rest::Help),
            "--" => {
                return Ok(Rest::Play(rest.into_iter().map(Ok).chain(arguments).collect::<Result<_, _>>()?));
            }
            _ => rest.push(argument),
        }
    }
    Ok(Rest::Play(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_saves_is_the_toolkits_argument_and_not_the_games() {
        let mut launch = Launch::new("Cards");
        let rest = apply(&mut launch, ["--deal", "7", "--real-saves"].into_iter().map(Into::into));
        assert!(matches!(rest, Ok(Rest::Play(own)) if own == ["--deal", "7"]));
        assert!(launch.real_saves);
    }
}
