//! Which panel is open, and the way from one to another.

use palpable_controls::{Block, Icon, Ui};
use palpable_interact::{Command, Input, Place, Survey};
use palpable_runtime::{Action, Context, Event, Game, Overlay, View};

use crate::find::Find;
use crate::keys::Rebinding;
use crate::options::{self, Setting};
use crate::{help, keys, menu, reading};

/// The toolkit's Menu button and panels, for a [`Platform`](palpable_runtime::Platform) to lay over a game.
pub fn panels() -> Overlay {
    Overlay::new(Panels::default())
}

#[derive(Default)]
pub(crate) struct Panels {
    open: Option<Open>,
    /// Whether the bar for zooming and panning shows. The game goes on under it.
    has_view_bar: bool,
}

struct Open {
    page: Page,
    /// The game as it was before the first panel covered it.
    survey: Survey,
    /// Whether it was reached from the menu, and so leads back there.
    is_from_menu: bool,
    find: Find,
    rebinding: Option<Rebinding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    Menu,
    Read,
    Find,
    Summary,
    Log,
    Help,
    Options,
    Keys,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// Closes the panel and runs the action with this id.
    Run(String),
    /// A line of the menu that leads to a page.
    Open(Page),
    Tab(Page),
    Back,
    Query,
    Found(Place),
    Setting(Setting),
    /// The key of the action or command with this id.
    Binding(String),
    ResetKeys,
    Answer(keys::Answer),
    HideViewBar,
    /// The dialog with this title.
    Dialog(String),
}

pub(crate) enum Message {
    Toggle(Page),
    Surveyed(Page, Box<Survey>),
    ViewBar,
}

impl Game for Panels {
    type Key = Key;
    type Message = Message;

    fn actions(&self) -> Vec<Action<Message>> {
        let messages = [
            (Command::Menu.id(), Message::Toggle(Page::Menu)),
            (Command::Help.id(), Message::Toggle(Page::Help)),
            (Command::Find.id(), Message::Toggle(Page::Find)),
            (Command::Settings.id(), Message::Toggle(Page::Options)),
            ("keys", Message::Toggle(Page::Keys)),
            ("read", Message::Toggle(Page::Read)),
            ("summary", Message::Toggle(Page::Summary)),
            ("log", Message::Toggle(Page::Log)),
            ("view", Message::ViewBar),
        ];
        messages.map(|(id, message)| Action::new(message, id).in_dialogs()).into()
    }

    fn input(&mut self, input: &Input, context: &mut Context<Self>) {
        if let Input::KeyDown { chord, repeat: false } = *input
            && let Some(open) = &mut self.open
            && let Some(rebinding) = open.rebinding.take_if(|rebinding| rebinding.awaits_key())
        {
            open.rebinding = rebinding.take_key(chord, &open.survey, context);
        } else {
            context.keep_view();
        }
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match (event, &mut self.open) {
            (Event::Message(Message::Toggle(page)), None) => {
                context.survey(move |survey| Message::Surveyed(page, Box::new(survey)));
            }
            (Event::Message(Message::Toggle(page)), Some(open)) if open.page == page => self.open = None,
            (Event::Message(Message::Toggle(page)), Some(open)) => open.turn_to(page, context),
            (Event::Message(Message::Surveyed(page, survey)), _) => {
                let open = Open {
                    page,
                    survey: *survey,
                    is_from_menu: false,
                    find: Find::default(),
                    rebinding: None,
                };
                self.open.insert(open).turn_to(page, context);
            }
            (Event::Message(Message::ViewBar), _) => {
                self.open = None;
                self.has_view_bar = true;
                context.focus(Key::HideViewBar);
            }
            (Event::Activate { key: Key::HideViewBar, .. }, _) => self.has_view_bar = false,
            (Event::Cancel { .. }, Some(Open { rebinding: rebinding @ Some(_), .. })) => *rebinding = None,
            (Event::Cancel { .. }, _) => self.open = None,
            (Event::Activate { key: Key::Run(id), .. }, _) => {
                self.open = None;
                context.run(id);
            }
            (Event::Activate { key: Key::Found(place), .. }, _) => {
                self.open = None;
                context.go_to(&place);
            }
            (Event::Activate { key: Key::Query, .. }, Some(open)) => {
                if open.find.go_to_best(context) {
                    self.open = None;
                }
            }
            (event, Some(open)) => open.update(event, context),
            (_, None) => {}
        }
    }

    fn view(&self, view: &mut View<Key>) {
        view.ensure_menu_button();
        if self.has_view_bar {
            menu::show_view_bar(view);
        }
        if let Some(open) = &self.open {
            open.view(view);
        }
    }
}

impl Open {
    fn turn_to(&mut self, page: Page, context: &mut Context<Panels>) {
        self.is_from_menu = page != Page::Menu && (self.is_from_menu || self.page == Page::Menu);
        self.page = page;
        self.rebinding = None;
        match page {
            Page::Find => self.find = Find::new(&self.survey),
            Page::Options => context.focus(Key::Setting(Setting::TextScale)),
            _ => {}
        }
    }

    fn update(&mut self, event: Event<Panels>, context: &mut Context<Panels>) {
        match event {
            Event::Activate { key: Key::Open(page), .. } => self.turn_to(page, context),
            Event::Activate { key: Key::Tab(page), .. } => self.page = page,
            Event::Activate { key: Key::Back, .. } => {
                context.focus(Key::Open(if self.page == Page::Keys { Page::Options } else { self.page }));
                self.turn_to(Page::Menu, context);
            }
            Event::Edit { text, .. } => self.find.search(text, &self.survey, context),
            Event::Activate { key: Key::Setting(setting), .. } => options::change(&setting, 1, context),
            Event::Adjust { key: Key::Setting(setting), by, .. } => options::change(&setting, by, context),
            Event::Activate { key: Key::Binding(id), .. } => self.rebinding = Some(Rebinding::begin(id)),
            Event::Activate { key: Key::ResetKeys, .. } => keys::reset(context),
            Event::Activate { key: Key::Answer(answer), .. } => {
                self.rebinding = self
                    .rebinding
                    .take()
                    .and_then(|rebinding| rebinding.answer(answer, &self.survey, context));
            }
            _ => context.keep_view(),
        }
    }

    fn view(&self, view: &mut View<Key>) {
        let ui = view.ui();
        let phrase = |id| view.phrases().text(id);
        let title = phrase(match self.page {
            Page::Menu => "menu",
            Page::Read => "read",
            Page::Find => "find",
            Page::Summary => "summary",
            Page::Log => "log",
            Page::Help => "help",
            Page::Options | Page::Keys => "settings",
        });
        let back = self.is_from_menu.then(|| ui.icon_button(Key::Back, Icon::LEFT, &phrase("back")));
        let dialog = ui.dialog_with(&title, back, |ui| self.content(view, ui));
        // Each title is a dialog of its own, so that focus starts afresh in it.
        let dialog = dialog.key(Key::Dialog(title));
        view.screen(|view| view.add(dialog));
        if let Some(rebinding) = &self.rebinding {
            rebinding.view(&self.survey, view);
        }
    }

    fn content(&self, view: &View<Key>, ui: &Ui) -> Block<Key> {
        let phrase = |id| view.phrases().text(id);
        let settings = |page| {
            let tabs = [
                (Key::Tab(Page::Options), phrase("settings.options")),
                (Key::Tab(Page::Keys), phrase("keys")),
            ];
            let tabs = ui.tabs(&phrase("settings.pages"), tabs, &Key::Tab(self.page));
            ui.column([tabs, page]).width(28.0 * ui.em()).height(40.0 * ui.em())
        };
        match self.page {
            Page::Menu => menu::main(&self.survey, view, ui),
            Page::Read => menu::reading(&self.survey, view, ui),
            Page::Find => self.find.view(view, ui),
            Page::Summary => reading::summary(&self.survey.summary, view, ui),
            Page::Log => reading::log(&self.survey.log, view, ui),
            Page::Help => help::page(&self.survey, view, ui),
            Page::Options => settings(options::page(view, ui)),
            Page::Keys => settings(keys::page(&self.survey, view, ui)),
        }
    }
}
