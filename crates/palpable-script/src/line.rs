//! Reads the lines of a script.

use std::str::FromStr;
use std::time::Duration;

use palpable_interact::{Assist, Chord, ChordError, Input, KeyName, Modifiers, Pointer};
use palpable_runtime::MAX_VIEWPORT_SIDE;
use palpable_scene::{Point, Size, Vec2};

use crate::Sabotage;

/// The longest wait that one line can ask for, in seconds.
const LONGEST_WAIT: f64 = 1e7;

/// Why a `replay` line is refused once the game has started.
pub const LATE_HEADER: &str =
    "a recording's replay line must come before every other command, and not with --real-time";

/// What `help` prints.
pub const HELP: &str = "\
key KEY             press and release: key Right, key Shift+Tab, key Enter; key F1, then tree, lists the keys
type TEXT           type each character
click X Y           click at a point in logical pixels; also down X Y, move X Y, up X Y
                    add right, middle, touchN or Shift+left to choose the button
zoom X Y FACTOR     turn the wheel about a point
focus NAME          a screen reader's action on a key, a label, or a label up to its first comma
activate NAME       likewise; also secondary, reveal, increment and decrement
do NAME             run an action by its id or label: do menu, do help, do settings, do new
where NAME          give a point at which the pointer hits an object
moves               list the legal moves of a turn-based game, as they are typed
play TEXT           make one of them
presenter NAME      switch presenter
fail HOW            make a presenter fail: at the next mount, or now in a frame, by a panic, or late
resize W H [SCALE]  change the viewport
wait SECONDS        let time pass
tree                show what a screen reader is given
screenshot FILE     write the presenter's picture as PNG
help                show this
quit                end the game";

pub(crate) const ASSISTS: [(Assist, &str); 6] = [
    (Assist::Focus, "focus"),
    (Assist::Activate, "activate"),
    (Assist::Secondary, "secondary"),
    (Assist::Reveal, "reveal"),
    (Assist::Increment, "increment"),
    (Assist::Decrement, "decrement"),
];

/// One line of a script, for a platform that carries scripts out in its own way.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the script's command of that name")]
pub enum Line {
    Inputs(Vec<Input>),
    Assist(Assist, String),
    Do(String),
    Where(String),
    Moves,
    Play(String),
    Presenter(String),
    Fail(Sabotage),
    Resize(Size, Option<f64>),
    /// Time that passes with a stop at everything that comes due.
    Wait(Duration),
    /// Time that passes in one jump, as between two wakings of a window's loop.
    Tick(Duration),
    Message(String),
    Unreplayable(String),
    Tree,
    Screenshot(String),
    Help,
    Quit,
}

impl FromStr for Line {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        parse(line)
    }
}

/// Whether a line is empty or a comment.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with('#')
}

fn parse(line: &str) -> Result<Line, String> {
    let line = line.trim();
    let (command, rest) =
        line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim()));
    let command = command.to_ascii_lowercase();
    let needs = |what: &str| {
        Some(rest.to_owned()).filter(|rest| !rest.is_empty()).ok_or_else(|| format!("{command} needs {what}"))
    };
    let chord = || needs("a key")?.parse::<Chord>().map_err(|error: ChordError| error.to_string());
    let one = |input| Line::Inputs(vec![input]);
    if let Some((action, _)) = ASSISTS.iter().find(|(_, name)| *name == command) {
        return Ok(Line::Assist(*action, needs("an object's key or label")?));
    }
    Ok(match command.as_str() {
        _ if is_blank(line) => Line::Inputs(Vec::new()),
        "key" => Line::Inputs(keystroke(chord()?)),
        "type" => Line::Inputs(needs("some text")?.chars().flat_map(typed).collect()),
        "keydown" | "keyrepeat" => one(Input::KeyDown { chord: chord()?, repeat: command == "keyrepeat" }),
        "keyup" => one(Input::KeyUp(chord()?.key())),
        "text" | "compose" | "settext" => {
            let text = serde_json::from_str(rest)
                .map_err(|_| format!("{command} needs a string in double quotes"))?;
            one(match command.as_str() {
                "text" => Input::Text(text),
                "compose" => Input::Compose(text),
                _ => Input::SetText(text),
            })
        }
        "caret" => match words(rest).map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(anchor), Ok(caret)] => one(Input::SetCaret([anchor, caret])),
            _ => return Err("caret needs FROM TO, in characters".into()),
        },
        "click" | "down" | "move" | "up" => Line::Inputs(pointer_inputs(&command, rest)?),
        "leave" => one(Input::PointerLeft),
        "interrupt" => one(Input::Interrupted),
        "zoom" | "pan" | "resize" | "wait" | "tick" => measured(&command, rest)?,
        "fail" => Line::Fail(match rest {
            "mount" => Sabotage::Mount,
            "frame" => Sabotage::Frame,
            "panic" => Sabotage::Panic,
            "late" => Sabotage::Late,
            _ => return Err("fail needs mount, frame, panic or late".into()),
        }),
        "do" => Line::Do(unquoted(needs("an action's id or label")?)),
        "moves" => Line::Moves,
        "play" => Line::Play(unquoted(needs("a move")?)),
        "where" => Line::Where(needs("an object's key or label")?),
        "presenter" => Line::Presenter(needs("a name")?),
        "screenshot"
            if [".svg", ".jpg", ".jpeg", ".gif"].iter().any(|other| rest.to_lowercase().ends_with(other)) =>
        {
            return Err("a screenshot is a PNG file; end its name in .png".into());
        }
        "screenshot" => Line::Screenshot(needs("a file")?),
        "message" => Line::Message(needs("a message as JSON")?),
        "unreplayable" => Line::Unreplayable(rest.into()),
        "tree" => Line::Tree,
        "help" => Line::Help,
        "quit" | "exit" => Line::Quit,
        "replay" => return Err(LATE_HEADER.into()),
        _ => {
            return Err(format!(
                "{:?} is not a command; try help",
                command.chars().take(40).collect::<String>()
            ));
        }
    })
}

fn unquoted(name: String) -> String {
    serde_json::from_str(&name).unwrap_or(name)
}

/// A command that takes only numbers.
fn measured(command: &str, rest: &str) -> Result<Line, String> {
    let one = |input| Line::Inputs(vec![input]);
    Ok(match command {
        "zoom" => match numbers(rest)?[..] {
            [x, y, factor] if factor > 0.0 => one(Input::Zoom(Point::new(x, y), factor)),
            _ => return Err("zoom needs X Y FACTOR, with a factor above 0".into()),
        },
        "pan" => match numbers(rest)?[..] {
            [x, y] => one(Input::Pan(Vec2::new(x, y))),
            _ => return Err("pan needs DX DY".into()),
        },
        "resize" => match numbers(rest)?[..] {
            [width, height, ref scale @ ..]
                if scale.len() <= 1 && width.min(height) >= 0.0 && scale.iter().all(|scale| *scale > 0.0) =>
            {
                Line::Resize(Size::new(width, height), scale.first().copied())
            }
            _ => {
                return Err(format!(
                    "resize needs W H and perhaps a scale factor, for 0 to {MAX_VIEWPORT_SIDE} pixels a side"
                ));
            }
        },
        _ => match numbers(rest)?[..] {
            [seconds @ 0.0..=LONGEST_WAIT] if command == "wait" => {
                Line::Wait(Duration::from_secs_f64(seconds))
            }
            [seconds @ 0.0..=LONGEST_WAIT] => Line::Tick(Duration::from_secs_f64(seconds)),
            _ => return Err(format!("{command} needs a number of seconds from 0 to {LONGEST_WAIT}")),
        },
    })
}

/// A key going down, typing what it types, and coming up.
fn keystroke(chord: Chord) -> Vec<Input> {
    let held @ Modifiers { alt, shift, .. } = chord.modifiers();
    let text = match chord.key() {
        _ if alt || held.is_shortcut() => None,
        KeyName::Character(character) if shift => Some(character.to_uppercase().collect()),
        KeyName::Character(character) => Some(character.into()),
        KeyName::Space => Some(" ".into()),
        _ => None,
    };
    [Some(Input::key(chord)), text.map(Input::Text), Some(Input::KeyUp(chord.key()))]
        .into_iter()
        .flatten()
        .collect()
}

fn typed(character: char) -> [Input; 3] {
    let chord = Chord::new(
        KeyName::Character(character),
        Modifiers { shift: character.is_uppercase(), ..Modifiers::default() },
    );
    [Input::key(chord), Input::Text(character.into()), Input::KeyUp(chord.key())]
}

fn pointer_inputs(command: &str, rest: &str) -> Result<Vec<Input>, String> {
    let (place, button) = rest
        .rsplit_once(char::is_whitespace)
        .filter(|(place, _)| words(place).count() == 2)
        .unwrap_or((rest, "left"));
    let [x, y] = numbers(place)?[..] else { return Err(format!("{command} needs X Y")) };
    let at = Point::new(x, y);
    let (held, name) = Modifiers::strip(button);
    let pointer = match name.to_ascii_lowercase().as_str() {
        "left" => Pointer::Primary,
        "right" => Pointer::Secondary,
        "middle" => Pointer::Middle,
        "touch" => Pointer::Touch(0),
        other => {
            let finger = other.strip_prefix("touch").and_then(|finger| finger.parse().ok());
            Pointer::Touch(
                finger
                    .ok_or_else(|| format!("{name:?} is not a button; use left, right, middle or touchN"))?,
            )
        }
    };
    let down = Input::PointerDown(pointer, at, held);
    let up = Input::PointerUp(pointer, at, held);
    Ok(match command {
        "down" => vec![down],
        "move" => vec![Input::PointerMove(pointer, at)],
        "up" => vec![up],
        _ => vec![down, up],
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|word| word.trim_end_matches(','))
}

fn numbers(text: &str) -> Result<Vec<f64>, String> {
    words(text)
        .map(|word| {
            word.parse()
                .ok()
                .filter(|n: &f64| n.is_finite())
                .ok_or_else(|| format!("{word:?} is not a number"))
        })
        .collect()
}
