//! The menu, from which any one input reaches everything.

use palpable_controls::{Alignment, Block, Icon, Ui};
use palpable_interact::{ActionInfo, Bindings, Command, Direction, Source, Survey, short_label};
use palpable_runtime::View;
use palpable_scene::{Layout, Object, Rect};

use crate::panels::{Key, Page};

/// The commands that tell of the board, or move about it in ways that a pointer or a gamepad has no other means to.
const READING: [Command; 14] = [
    Command::Where,
    Command::Details,
    Command::ReadRow,
    Command::ReadColumn,
    Command::ReadDiagonals,
    Command::ReadNeighbours,
    Command::ListTargets,
    Command::NextTarget,
    Command::PreviousTarget,
    Command::NextNeighbour,
    Command::NextOfKind,
    Command::Repeat,
    Command::Older,
    Command::Newer,
];

/// Makes the lines of a menu, each with its key beside it.
struct Lines<'a> {
    view: &'a View<Key>,
    ui: &'a Ui,
    /// A player who is using a finger is not told of keys.
    bindings: Option<Bindings>,
}

impl<'a> Lines<'a> {
    fn new(survey: &Survey, view: &'a View<Key>, ui: &'a Ui) -> Self {
        let has_keys = survey.source != Some(Source::Touch);
        Self { view, ui, bindings: has_keys.then(|| Bindings::new(view.settings(), &survey.actions)) }
    }

    fn line(&self, key: Key, id: &str, label: &str) -> Block<Key> {
        let chord = self.bindings.as_ref().and_then(|bindings| bindings.keys(id).first().copied());
        self.ui.item(key, label, &chord.map(|chord| chord.in_words(self.view.phrases())).unwrap_or_default())
    }

    fn action(&self, action: &ActionInfo) -> Block<Key> {
        let line = self.line(Key::Run(action.id.clone()), &action.id, &action.label);
        match &action.unavailable {
            Some(reason) => line.map(|line| line.disabled(true).description(reason)),
            None => line,
        }
    }

    /// The line of one of the toolkit's own actions.
    fn built_in(&self, key: Key, id: &str) -> Block<Key> {
        self.line(key, id, &self.view.phrases().text(id))
    }

    fn list(&self, lines: Vec<Block<Key>>) -> Block<Key> {
        let list = self.ui.list(&self.view.phrases().text("menu.actions"), f64::INFINITY, lines);
        list.gap(0.0).width(20.0 * self.ui.em())
    }
}

pub(crate) fn main(survey: &Survey, view: &View<Key>, ui: &Ui) -> Block<Key> {
    let lines = Lines::new(survey, view, ui);
    let mut list = Vec::new();
    for action in view.actions().iter().filter(|action| !action.is_built_in && !action.is_question) {
        // One with no icon keeps the room for it, so that the labels line up.
        list.push(lines.action(action).icon(Icon(action.icon.unwrap_or_default())));
    }
    if let Some(subject) = &survey.subject {
        let id = Command::Secondary.id();
        let label = view.phrases().fill("menu.secondary", [("object", short_label(&subject.label))]);
        list.push(ui.item(Key::Run(id.into()), &label, "").icon(Icon::MORE));
    }
    if !list.is_empty() {
        list.push(ui.column([ui.divider()]).height(9.0).justify(Alignment::Center));
    }
    let pages = [
        (Page::Options, "settings", Icon::SETTINGS),
        (Page::Help, "help", Icon::HELP),
        (Page::Find, "find", Icon::SEARCH),
        (Page::Read, "read", Icon::SPEECH),
        (Page::Summary, "summary", Icon::LIST),
        (Page::Log, "log", Icon::CLOCK),
    ];
    list.extend(pages.map(|(page, id, icon)| lines.built_in(Key::Open(page), id).icon(icon)));
    if survey.can_move_camera {
        list.push(lines.built_in(Key::Run("view".into()), "view").icon(Icon::FIT));
    }
    if view.abilities().has_other_presenters {
        let id = Command::NextPresenter.id();
        list.push(lines.built_in(Key::Run(id.into()), id).icon(Icon::LAYERS));
    }
    lines.list(list)
}

pub(crate) fn reading(survey: &Survey, view: &View<Key>, ui: &Ui) -> Block<Key> {
    let lines = Lines::new(survey, view, ui);
    let questions =
        view.actions().iter().filter(|action| action.is_question).map(|action| lines.action(action));
    let commands = READING.map(|command| lines.built_in(Key::Run(command.id().into()), command.id()));
    lines.list(questions.chain(commands).collect())
}

/// Buttons that zoom and pan, along the bottom of the window.
pub(crate) fn show_view_bar(view: &mut View<Key>) {
    let window = view.viewport().size;
    let ui = view.ui().within(window.width - 16.0);
    let buttons = [
        (Command::ZoomIn, Icon::PLUS),
        (Command::ZoomOut, Icon::MINUS),
        (Command::Pan(Direction::Left), Icon::LEFT),
        (Command::Pan(Direction::Up), Icon::UP),
        (Command::Pan(Direction::Down), Icon::DOWN),
        (Command::Pan(Direction::Right), Icon::RIGHT),
        (Command::ResetView, Icon::FIT),
    ];
    let buttons = buttons.map(|(command, icon)| ui.icon_action(command.id(), icon));
    let close = ui.icon_button(Key::HideViewBar, Icon::CLOSE, &view.phrases().text("close"));
    let bar = ui.row(buttons.into_iter().chain([close])).gap(0.0).justify(Alignment::Center);
    let size = bar.size();
    let place =
        Rect::from_origin_size(((window.width - size.width) / 2.0, window.height - size.height - 12.0), size)
            .round();
    let theme = ui.theme();
    let plate = Object::decoration(place.inflate(4.0, 4.0).to_rounded_rect(theme.radius + 4.0));
    let plate = plate.fill(theme.surface).stroke(theme.line_width, theme.border).blocking();
    let zone = Object::zone(view.phrases().text("view"), Layout::List).child(bar.at(place.origin()));
    view.screen(|view| view.add(plate.child(zone)));
}
