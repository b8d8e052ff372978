//! What the author of a turn-based game implements to show it.

use std::fmt;
use std::ops::RangeInclusive;

use palpable_controls::{Block, Ui};
use palpable_rules::{News, Seat, Step, TurnBased};
use palpable_runtime::{Action, Marker, Sound, View};
use palpable_scene::{Object, Rect, Size};
use palpable_words::{Audience, Phrases, Words};

use crate::Opening;

pub(crate) type KeyOf<P> = <<P as Picture>::Rules as TurnBased>::Key;
pub(crate) type MoveOf<P> = <<P as Picture>::Rules as TurnBased>::Move;

/// How a turn-based game looks and what it says of itself.
///
/// It is given only what the seat in view may know, so it cannot show a secret by mistake. It draws the board, and
/// the [`Tabletop`](crate::Tabletop) adds the panel, the selection and the dialogs. Any fields that it has are for
/// looks alone, such as which way up the board is. The first three methods are required.
pub trait Picture: 'static {
    /// The rules that it is a picture of.
    type Rules: TurnBased;

    /// The part of the scene that the board takes, which is fitted to the window.
    fn area(&self) -> Rect;

    /// Describes the board. Make the pieces that can be dragged [`movable`](palpable_scene::Object::movable).
    fn view(&self, at: &Viewpoint<Self::Rules>, view: &mut View<KeyOf<Self>>);

    /// How to win, in a sentence. It is shown and said at the start.
    fn goal(&self) -> Words;

    /// The rest of the rules, as paragraphs.
    fn rules(&self) -> Vec<Words> {
        Vec::new()
    }

    /// What this match is called, such as "Deal 7".
    fn title(&self, _at: &Viewpoint<Self::Rules>) -> Option<Words> {
        None
    }

    /// A line to stand in place of "Your turn" or "White to move".
    fn status(&self, _at: &Viewpoint<Self::Rules>) -> Option<Words> {
        None
    }

    /// What the player is to do after these choices. With none, it follows the status and is said when it changes.
    /// Otherwise it is the title of any dialog.
    fn prompt(&self, _at: &Viewpoint<Self::Rules>, _steps: &[Step<KeyOf<Self>>]) -> Option<Words> {
        None
    }

    /// Advice for a player in their first game, after these choices. It is shown while it holds, and said once.
    fn hint(&self, _at: &Viewpoint<Self::Rules>, _steps: &[Step<KeyOf<Self>>]) -> Option<Words> {
        None
    }

    /// How to mark an object that can be chosen next, or has been [chosen](Viewpoint::chosen), if not in the toolkit's way.
    fn marker(&self, _at: &Viewpoint<Self::Rules>, _key: &KeyOf<Self>) -> Option<Marker> {
        None
    }

    /// The picture, about its middle, of a thing that news shows [flying](News::flying).
    fn token(&self, _at: &Viewpoint<Self::Rules>, _thing: &KeyOf<Self>) -> Option<Object<KeyOf<Self>>> {
        None
    }

    /// The sound of some news, which is played from the object that it is about.
    fn sound(&self, _at: &Viewpoint<Self::Rules>, _news: &News<KeyOf<Self>>) -> Option<Sound> {
        None
    }

    /// The number that a stepper starts on.
    fn first_number(&self, range: RangeInclusive<u32>) -> u32 {
        *range.start()
    }

    /// A seat's score, if the game keeps one.
    fn score(&self, _at: &Viewpoint<Self::Rules>, _seat: Seat) -> Option<Words> {
        None
    }

    /// What the seat in view holds.
    fn hand(&self, _at: &Viewpoint<Self::Rules>) -> Vec<Words> {
        Vec::new()
    }

    /// More for the panel.
    fn panel(&self, _at: &Viewpoint<Self::Rules>, _ui: &Ui) -> Vec<Block<KeyOf<Self>>> {
        Vec::new()
    }

    /// The game's own actions. Each that has an icon gets a button.
    fn actions(&self, _at: &Viewpoint<Self::Rules>) -> Vec<Action<Intent<MoveOf<Self>>>> {
        Vec::new()
    }

    /// Does one of its [own](Intent::Own) actions, by id. `secondary` is the secondary action on `focus`.
    fn act(
        &mut self,
        _id: &str,
        _at: &Viewpoint<Self::Rules>,
        _focus: Option<&KeyOf<Self>>,
    ) -> Response<MoveOf<Self>> {
        Response::Nothing
    }

    /// Reads the options that the game has declared on its launch, and may change how it opens.
    ///
    /// # Errors
    ///
    /// What to print if the arguments are wrong.
    fn launch(&mut self, arguments: &[String], _opening: &mut Opening<Self::Rules>) -> Result<(), String> {
        match arguments.first() {
            Some(unknown) => Err(format!("unknown argument {unknown:?}; try --help")),
            None => Ok(()),
        }
    }
}

/// What one of a picture's actions does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent<M> {
    /// Makes this move. The action is unavailable while the move is not legal.
    Move(M),
    /// Calls [`Picture::act`] with the action's id.
    Own,
    /// Does what the toolkit's action with the same id does, under this label and these keys.
    Usual,
}

/// What comes of one of a picture's own actions.
#[derive(Clone, Debug, PartialEq)]
pub enum Response<M> {
    /// Nothing, but for any change to the picture.
    Nothing,
    /// This is said and shown.
    Say(Words),
    /// The player is told why it cannot be done.
    Refuse(Words),
    /// This move is made, if it is legal.
    Play(M),
    /// This is shown large in a dialog, as a card that is hard to read must be.
    Show(Box<CloseUp>),
}

/// One thing, to be looked at closely.
#[derive(Clone, Debug, PartialEq)]
pub struct CloseUp {
    /// What it is called.
    pub name: Words,
    /// All that it says, for those who cannot see it.
    pub text: Words,
    /// Its picture, about its middle.
    pub picture: Object<()>,
    /// The size that the picture is drawn at.
    pub size: Size,
}

/// The game as the player at the screen may know it.
pub struct Viewpoint<'a, T: TurnBased> {
    /// What they may know. While they look back at an earlier position, it is that.
    pub seen: &'a T::Seen,
    /// Their seat. There is none while the game is being handed over, or if only bots play.
    pub seat: Option<Seat>,
    /// In [`Picture::view`], the objects that have been chosen so far for a move.
    pub chosen: &'a [T::Key],
    /// In [`Picture::view`], the logical pixels to a scene unit until the player zooms.
    pub zoom: f64,
    pub(crate) phrases: &'a Phrases,
    pub(crate) audience: &'a Audience,
}

impl<T: TurnBased> Viewpoint<'_, T> {
    /// Words as text, in the player's language and with the players' names.
    pub fn say(&self, words: impl Into<Words>) -> String {
        self.phrases.format_for(&words.into(), self.audience)
    }

    /// The game's message with this id, which has no blanks.
    pub fn text(&self, id: &'static str) -> String {
        self.say(Words::new(id))
    }
}

impl<T: TurnBased> fmt::Debug for Viewpoint<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewpoint").field("seat", &self.seat).finish_non_exhaustive()
    }
}
