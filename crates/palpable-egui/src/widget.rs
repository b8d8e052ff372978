//! A game inside an existing egui app.

mod graft;
mod guest;
mod input;

use std::fmt;

use egui::{Event, EventFilter, FocusDirection, Key, Response, Sense, Ui};
use palpable_interact::{Chord, Input, KeyName, Mirror, Modifiers, Settings};
use palpable_native::ScreenReaders;
use palpable_present::{Status, Target};
use palpable_runtime::{Game, Host, Launch, LaunchError, Platform, Storage};
use palpable_scene::{Point, Size, Viewport};

use self::graft::Graft;
use self::guest::Guest;
use crate::mesher::narrow;

/// Shows a game in a panel, with exact hits, the keyboard, and its objects in egui's AccessKit tree.
///
/// It is one stop in the app's Tab order until it has the keyboard. Then it keeps the arrows and Escape, and
/// Tab leaves after its last zone. For smooth edges, turn on the app's multisampling.
pub struct GameWidget<G: Game> {
    host: Host<G>,
    guest: Guest,
    /// It is not asked until the app says that a screen reader may be there.
    readers: Option<ScreenReaders>,
    had_keyboard: bool,
    /// Whether a press began on the game, which then follows the pointer anywhere.
    pressed: bool,
}

impl<G: Game> GameWidget<G> {
    /// Starts a game with `storage` for its saves and `settings` for the player's settings.
    ///
    /// The app does the drawing, so the launch's presenters are not used.
    pub fn new(
        context: &egui::Context,
        launch: Launch,
        game: G,
        storage: impl Storage + Clone + 'static,
        settings: impl Storage + Clone + 'static,
    ) -> Result<Self, LaunchError> {
        let guest = Guest::new(context, storage, settings);
        let launch = Launch { presenters: vec![guest.offer()], presenter: None, fallback: None, ..launch };
        let mut host = Host::new(launch, game, guest.clone())?;
        host.let_tab_leave();
        host.resume(Target::Offscreen);
        Ok(Self { host, guest, readers: None, had_keyboard: false, pressed: false })
    }

    /// The game's host.
    pub fn host(&self) -> &Host<G> {
        &self.host
    }

    /// Runs an action by its id or label, as for a button of the app's own.
    pub fn run_action(&mut self, name: &str) {
        self.host.input(Input::Action(name.into()));
    }

    /// Shows the game in all the space that `ui` has left.
    pub fn show(&mut self, ui: &mut Ui) -> Response {
        let id = egui::Id::unique(("palpable", self.guest.serial()));
        let rect = ui.allocate_space(ui.available_size_before_wrap()).1;
        let graft = Graft::new(id);
        self.guest.follow_clock();
        let is_system_dark = ui.visuals().dark_mode;
        if is_system_dark != self.host.launch().settings.is_system_dark {
            self.host
                .set_default_settings(Settings { is_system_dark, ..self.host.launch().settings.clone() });
        }
        self.host.resize(Viewport {
            size: Size::new(rect.width().into(), rect.height().into()),
            scale_factor: ui.pixels_per_point().into(),
        });
        self.host.tick();

        let events = ui.input(|input| input.events.clone());
        let had_keyboard =
            self.had_keyboard && ui.is_enabled() && ui.memory(|memory| memory.had_focus_last_frame(id));
        if had_keyboard {
            self.take_keys(ui, id, &events);
        }
        let response = ui.interact(rect, id, Sense::click_and_drag());
        if ui.is_enabled() {
            self.take_pointer(ui, &response, &events);
            for request in events.iter().filter_map(|event| graft.request(event)) {
                for input in Input::from_request(&request, self.host.scene().tree()) {
                    self.act(input, &response);
                }
            }
        }
        self.follow_focus(ui, &response);

        self.paint(ui, rect);
        self.mirror(ui, graft, rect);
        if let Some(wake) = self.host.next_wake() {
            ui.ctx().request_repaint_after(wake.saturating_sub(self.guest.now()));
        }
        response
    }

    /// Runs before egui moves focus for this pass, so that it can be told to or not to.
    fn take_keys(&mut self, ui: &Ui, id: egui::Id, events: &[Event]) {
        for event in events {
            for input in input::keyboard(event, self.host.caret().is_some()) {
                self.host.input(input);
            }
            if let Some(text) = self.host.take_copied() {
                ui.ctx().copy_text(text);
            }
            if let Event::Key { key, pressed: true, modifiers, .. } = event {
                let leaves = *key == Key::Tab && self.host.interaction().focus().is_none();
                let direction = if modifiers.shift { FocusDirection::Previous } else { FocusDirection::Next };
                ui.memory_mut(|memory| {
                    if !memory.has_focus(id) && *key == Key::Escape {
                        memory.request_focus(id);
                    }
                    memory.move_focus(if leaves { direction } else { FocusDirection::None });
                });
            }
        }
    }

    fn take_pointer(&mut self, ui: &Ui, response: &Response, events: &[Event]) {
        let origin = response.rect.min;
        let is_over = |at| {
            response.interact_rect.contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in events {
            match (input::pointer(event, origin), event) {
                (Some(input), Event::PointerButton { pos, pressed, .. })
                    if self.pressed || (*pressed && is_over(*pos)) =>
                {
                    self.pressed = *pressed;
                    self.act(input, response);
                }
                (Some(input), Event::PointerMoved(at)) if self.pressed || is_over(*at) => {
                    self.host.input(input)
                }
                (_, Event::PointerMoved(_) | Event::PointerGone) => self.host.input(Input::PointerLeft),
                _ => {}
            }
        }
        if let Some(at) = response.hover_pos() {
            // Taking the scroll keeps a scroll area around the game from moving as well.
            let factor = ui.input_mut(|input| {
                input.zoom_delta() * (std::mem::take(&mut input.smooth_scroll_delta).y / 200.0).exp()
            });
            if factor != 1.0 {
                self.host.input(Input::Zoom(input::point(at, origin), factor.into()));
            }
        }
    }

    /// Passes on an input that gives the game the keyboard if it focuses something.
    fn act(&mut self, input: Input, response: &Response) {
        self.host.input(input);
        if self.host.interaction().focus().is_some() {
            if !response.has_focus() {
                response.request_focus();
            }
            self.had_keyboard = true;
        }
    }

    fn follow_focus(&mut self, ui: &Ui, response: &Response) {
        let has_keyboard = ui.memory(|memory| memory.has_focus(response.id));
        match (std::mem::replace(&mut self.had_keyboard, has_keyboard), has_keyboard) {
            (false, true) if self.host.interaction().focus().is_none() => {
                let shift = ui.input(|input| input.modifiers.shift);
                self.host
                    .input(Input::key(Chord::new(KeyName::Tab, Modifiers { shift, ..Modifiers::default() })));
                self.host.input(Input::KeyUp(KeyName::Tab));
            }
            (true, false) => {
                self.host.input(Input::Interrupted);
                self.host.blur();
            }
            _ => {}
        }
        if let Some(caret) = self.host.caret().filter(|_| has_keyboard) {
            let [from, to] = [caret.origin(), Point::new(caret.x1, caret.y1)]
                .map(|at| response.rect.min + narrow(at).to_vec2());
            let cursor_rect = egui::Rect::from_min_max(from, to);
            let ime = egui::output::IMEOutput {
                purpose: Default::default(),
                rect: cursor_rect,
                cursor_rect,
                should_interrupt_composition: false,
            };
            ui.output_mut(|output| output.ime = Some(ime));
        }
        let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        if response.gained_focus() {
            ui.ctx().request_repaint();
        }
    }

    fn paint(&mut self, ui: &Ui, rect: egui::Rect) {
        if self.host.needs_frame() {
            self.host.present();
        }
        let painter = ui.painter_at(rect);
        if let Status::Failed(reasons) = self.host.status() {
            painter.text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                reasons.join("\n"),
                egui::FontId::default(),
                ui.visuals().error_fg_color,
            );
        } else {
            for (clip, shapes) in self.guest.shapes(rect, ui.pixels_per_point()) {
                painter.with_clip_rect(clip).extend(shapes);
            }
        }
    }

    fn mirror(&mut self, ui: &Ui, graft: Graft, rect: egui::Rect) {
        let is_read = ui
            .ctx()
            .accesskit_node_builder(graft.parent(), |node| {
                node.set_role(egui::accesskit::Role::GenericContainer)
            })
            .is_some();
        let profile = is_read
            .then(|| self.readers.get_or_insert_with(|| ScreenReaders::watch(self.guest.waker())).profile());
        if profile != self.host.mirror().map(Mirror::profile) {
            self.host.set_mirror(profile);
        }
        if self.host.mirror_update().is_some() {
            ui.ctx().request_repaint();
        }
        if let Some(mirror) = self.host.mirror() {
            graft.attach(ui.ctx(), mirror.whole(), rect.min);
        }
    }
}

impl<G: Game> Drop for GameWidget<G> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.host.close();
        }
    }
}

impl<G: Game> fmt::Debug for GameWidget<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameWidget").field("host", &self.host).finish_non_exhaustive()
    }
}
