//! The board with its panel, and the dialogs over them.

use palpable_controls::{Alignment, Block, Icon, Ui};
use palpable_rules::{Knowledge, Step, TurnBased};
use palpable_runtime::View;
use palpable_scene::Object;
use palpable_words::Words;

use super::{Dialog, Tabletop};
use crate::narrator::Narrator;
use crate::picture::KeyOf;
use crate::saves::Earlier;
use crate::seating::{HandOver, Seating};
use crate::standard::Standard;
use crate::{CloseUp, Control, Intent, Picture, TableKey, Viewpoint};

/// How many moves the log in the panel shows. Looking back moves it along.
const LOG_LINES: usize = 20;
const MOST_FACTS_OVER_THE_LOG: usize = 3;

/// The most of the window's height that a close-up takes.
const CLOSE_UP_SHARE: f64 = 0.55;

type Piece<P> = Block<TableKey<KeyOf<P>>>;

impl<P: Picture> Tabletop<P> {
    /// The line at the top of the panel.
    pub(super) fn status(&self) -> String {
        let narrator = self.narrator();
        match (self.review_status(), self.seating.hand_over) {
            (Some(review), _) => review,
            (None, Some(HandOver::Due(next) | HandOver::Waiting(next))) => {
                self.shown.phrases.fill("hand-over.to", [("name", narrator.name(next))])
            }
            (None, None) => narrator.status(),
        }
    }

    pub(super) fn show(&self, view: &mut View<TableKey<KeyOf<P>>>) {
        let is_on_board = !self.choosing.needs_dialog() && self.shown.review.is_none();
        let chosen = if is_on_board { self.choosing.held() } else { Vec::new() };
        let mut at = Viewpoint { chosen: &chosen, ..self.shown.viewpoint(self.seating.seat) };
        if let Some((_, seen)) = &self.shown.review {
            at.seen = seen;
        }
        view.background(view.theme().backdrop);
        at.zoom = view.board_with_panel(self.picture.area(), &self.status(), |ui| self.panel(&at, ui));
        view.embed("picture", TableKey::Game, |view| {
            self.picture.view(&at, view);
            view.select(None);
            for key in &chosen {
                view.select_with(self.picture.marker(&at, key).unwrap_or_default(), [key]);
            }
            for key in self.marked().into_iter().filter(|_| is_on_board) {
                view.targets_with(self.picture.marker(&at, &key).unwrap_or_default(), [key]);
            }
        });
        self.show_dialog(view);
    }

    /// The objects that are shown as possible moves.
    fn marked(&self) -> Vec<KeyOf<P>> {
        if !self.choosing.steps.is_empty() {
            self.choosing.targets()
        } else if self.preferences.marks_first_choices {
            self.choosing.next.objects.clone()
        } else {
            Vec::new()
        }
    }

    fn panel(&self, at: &Viewpoint<P::Rules>, ui: &Ui) -> Piece<P> {
        let phrases = &self.shown.phrases;
        let mut blocks = Vec::new();
        if !self.choosing.needs_dialog() && self.shown.review.is_none() {
            blocks.extend(self.step_prompt().map(|prompt| ui.text(&prompt)));
            if let Some(stepper) = self.stepper(ui) {
                blocks.extend([
                    stepper,
                    ui.button(TableKey::Control(Control::Confirm), &phrases.text("move.confirm")),
                ]);
            }
        }
        blocks.extend(self.buttons(at, ui));
        blocks.extend(self.hints.showing.iter().map(|hint| ui.note(&self.say(hint)).icon(Icon::HINT)));
        blocks.extend(self.clock.left.map(|left| ui.entry(&phrases.text("clock.left"), &left.to_string())));
        let mut facts: Vec<Piece<P>> =
            self.picture.panel(at, ui).into_iter().map(|block| block.map_keys(&mut TableKey::Game)).collect();
        let narrator = Narrator { at: Viewpoint { ..*at }, ..self.narrator() };
        facts.extend(narrator.scores().iter().map(|(name, score)| ui.entry(name, score)));
        // On a phone, more would push the latest move out of sight.
        if facts.len() <= MOST_FACTS_OVER_THE_LOG {
            blocks.append(&mut facts);
        }
        if let Some(typed) = &self.typed {
            blocks.push(ui.field(TableKey::Control(Control::Typed), &phrases.text("typed.field"), typed));
        }
        if self.current.last_choice().is_none() {
            blocks.push(ui.note(&self.say(&self.picture.goal())));
        }
        blocks.push(self.log(ui));
        blocks.append(&mut facts);
        ui.column(blocks)
    }

    /// Whatever takes the game on has a button with words. Under those come the tools, as icons.
    fn buttons(&self, at: &Viewpoint<P::Rules>, ui: &Ui) -> Vec<Piece<P>> {
        let mut labels: Vec<String> = Vec::new();
        let mut tools = Vec::new();
        if self.shown.review.is_some() {
            tools.push(ui.icon_action(Standard::Back.id(), Icon::LEFT));
            tools.push(ui.icon_action(Standard::Forward.id(), Icon::RIGHT));
        } else {
            tools.push(ui.icon_action(Standard::Undo.id(), Icon::UNDO));
            tools.push(ui.icon_action(Standard::Redo.id(), Icon::REDO));
        }
        for action in self.picture.actions(at) {
            match (action.message(), action.info().icon) {
                (Intent::Move(_), Some(_)) if !self.is_over() => labels.push(action.info().label.clone()),
                (Intent::Own, Some(icon)) => tools.push(ui.icon_action(&action.info().label, Icon(icon))),
                _ => {}
            }
        }
        let first_option = labels.len();
        for option in self.option_actions() {
            if !labels.contains(&option.info().label) {
                labels.push(option.info().label.clone());
            }
        }
        // It stands where the options were, so that neither focus nor a second tap falls on the tools under them.
        if labels.is_empty()
            && self.shown.has_had_options
            && self.mover().is_none()
            && self.computer.is_busy()
        {
            labels.push(Standard::Hurry.id().into());
        }
        if !self.choosing.needs_dialog() {
            let due = [Standard::Done, Standard::HandOver, Standard::Present]
                .into_iter()
                .filter(|&one| self.has(one));
            labels.extend(due.map(|one| one.id().into()));
        }
        if self.is_over() && self.shown.review.is_none() {
            labels.push(Standard::New.id().into());
        } else {
            tools.push(ui.icon_action(Standard::New.id(), Icon::RESTART));
        }
        if self.has(Standard::MoreTime) {
            tools.push(ui.icon_action(Standard::MoreTime.id(), Icon::CLOCK));
        }
        tools.push(ui.icon_action(Standard::Players.id(), Icon::PEOPLE));
        let mut rows = Vec::new();
        let mut buttons: Vec<Piece<P>> = labels.iter().map(|label| ui.action(label).grow()).collect();
        if self.shown.has_had_options && first_option < buttons.len() {
            let first =
                buttons.remove(first_option).map(|button| button.key(TableKey::Control(Control::First)));
            buttons.insert(first_option, first);
        }
        if !buttons.is_empty() {
            rows.push(ui.row(buttons));
        }
        rows.push(ui.row(tools).gap(0.0).justify(Alignment::Fill));
        rows
    }

    /// The latest move comes first. Each line leads to its position and its place.
    fn log(&self, ui: &Ui) -> Piece<P> {
        let narrator = self.narrator();
        let played = self.current.played();
        let end = played.len().min((self.shown_moves() + LOG_LINES / 2).max(LOG_LINES));
        let mut lines = Vec::new();
        for at in (end.saturating_sub(LOG_LINES)..end).rev() {
            let text = narrator.line(at);
            if text.is_empty() {
                continue;
            }
            let written = played[at].written.as_ref().map(|written| self.say(written));
            let line = ui.item(TableKey::Control(Control::Line(at)), &text, &written.unwrap_or_default());
            let is_shown = self.shown.review.is_some() && at + 1 == self.shown_moves();
            lines.push(if is_shown { line.icon(Icon::RIGHT) } else { line });
        }
        // It is there even when empty, or the panel would grow at the first move and shift the board.
        let log = ui.list(&self.shown.phrases.text("typed.moves"), f64::INFINITY, lines).gap(0.0);
        log.map(|zone| zone.semantics(|semantics| semantics.is_log = true))
    }

    fn stepper(&self, ui: &Ui) -> Option<Piece<P>> {
        let question = self.choosing.next.number.as_ref()?;
        let number = self.number()?;
        let (least, most) = question.range.clone().into_inner();
        let value = self.shown.phrases.fill("move.amount", [("value", number), ("most", most)]);
        let stepper = ui.stepper(TableKey::Control(Control::Number), &self.say(&question.label), &value);
        Some(stepper.map(|stepper| stepper.range(number.into(), least.into()..=most.into())))
    }

    fn show_dialog(&self, view: &mut View<TableKey<KeyOf<P>>>) {
        let phrases = &self.shown.phrases;
        let entry = |at| TableKey::Control(Control::Entry(at));
        if let Some(HandOver::Waiting(next)) = self.seating.hand_over {
            let ready = phrases.fill("hand-over.ready", [("name", self.narrator().name(next))]);
            return view
                .dialog(&self.status(), |ui| ui.default_button(TableKey::Control(Control::Ready), &ready));
        }
        match &self.dialog {
            Some(Dialog::Moves(title, meanings)) => view.dialog(&phrases.text(title), |ui| {
                let lines =
                    meanings.iter().enumerate().map(|(at, meaning)| ui.item(entry(at), &meaning.text, ""));
                ui.list(&phrases.text("typed.moves"), f64::INFINITY, lines).gap(0.0).type_ahead()
            }),
            Some(Dialog::Earlier(earlier)) => view.dialog(&phrases.text("match.earlier"), |ui| {
                ui.scroll(
                    earlier.iter().enumerate().map(|(at, one)| ui.item(entry(at), &self.describe(one), "")),
                )
            }),
            Some(Dialog::Setup(form)) => view.dialog(&phrases.text("setup"), |ui| {
                let may_apply = form.fits(&self.current) && !self.is_over();
                let form = form.view::<P::Rules>(may_apply, phrases, ui);
                form.map_keys(&mut |setting| TableKey::Control(Control::Setup(setting)))
            }),
            Some(Dialog::Rules) => view.dialog(&phrases.text("match.rules"), |ui| {
                let paragraphs = [self.picture.goal()].into_iter().chain(self.picture.rules());
                let paragraphs = paragraphs.map(|paragraph| ui.text(&self.say(&paragraph)));
                ui.list(&phrases.text("summary.lines"), f64::INFINITY, paragraphs)
            }),
            Some(Dialog::CloseUp(close_up)) => {
                let tallest = CLOSE_UP_SHARE * view.viewport().size.height;
                view.dialog(&self.say(&close_up.name), |ui| self.close_up(close_up, tallest, ui));
            }
            None if self.choosing.needs_dialog() => {
                view.dialog(&self.step_title(), |ui| self.step_controls(ui))
            }
            None => {}
        }
    }

    fn close_up(&self, close_up: &CloseUp, tallest: f64, ui: &Ui) -> Piece<P> {
        let scale = (ui.width() / close_up.size.width).min(tallest / close_up.size.height);
        let size = close_up.size * scale;
        let picture = Object::group().child(close_up.picture.clone().into_parts()).passing();
        let picture = Object::group().child(picture.scale(scale).at(size.to_rect().center()));
        ui.column([Block::new(picture, size), ui.text(&self.say(&close_up.text))]).align(Alignment::Center)
    }

    /// The picture's prompt, or else the name of the last thing that was chosen.
    fn step_title(&self) -> String {
        self.step_prompt().unwrap_or_else(|| match self.choosing.steps.last() {
            Some(Step::Object(key)) => self.say(&self.current.state().name(key)),
            Some(Step::Option(label)) => self.say(label),
            _ => self.shown.phrases.text("typed.which"),
        })
    }

    fn step_controls(&self, ui: &Ui) -> Piece<P> {
        let mut buttons = Vec::new();
        let stepper = self.stepper(ui);
        if stepper.is_some() {
            buttons.push(ui.default_button(
                TableKey::Control(Control::Confirm),
                &self.shown.phrases.text("move.confirm"),
            ));
        }
        for (at, label) in self.choosing.next.options.iter().enumerate() {
            buttons.push(ui.button(TableKey::Control(Control::Option(at)), &self.say(label)));
        }
        if self.has(Standard::Done) {
            buttons.push(ui.action(Standard::Done.id()));
        }
        if buttons.len() % 2 == 1 {
            buttons.push(ui.action("cancel"));
        }
        ui.column(stepper.into_iter().chain([ui.grid(2, buttons)]))
    }

    /// An earlier game in a line, as an onlooker would know it.
    fn describe(&self, earlier: &Earlier<P::Rules>) -> String {
        let phrases = &self.shown.phrases;
        let game = &earlier.game;
        let audience = Seating::<KeyOf<P>>::new(game).audience(game, phrases);
        let seen = Knowledge::of(game.state(), None);
        let at = Viewpoint { seen: &seen, seat: None, chosen: &[], zoom: 1.0, phrases, audience: &audience };
        let narrator = Narrator { picture: &self.picture, game, at };
        let title = narrator.title().unwrap_or_else(|| narrator.status());
        let entry = Words::built_in("match.entry").with("title", title).with("count", game.played().len());
        phrases.sentences([self.say(&entry), narrator.last_move()])
    }
}
