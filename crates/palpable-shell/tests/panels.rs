//! The menu and its pages, worked by each kind of input.

#![cfg(test)]

use palpable_interact::{Assist, Chord, Command, Input, KeyName, Modifiers, Pointer, Settings};
use palpable_runtime::{Action, Context, Event, Game, Host, Launch, View};
use palpable_scene::{Color, Id, Object, Rect, Shape};
use palpable_shell::Manual;

#[derive(Default)]
struct Atlas {
    events: Vec<String>,
}

impl Game for Atlas {
    type Key = &'static str;
    type Message = ();

    fn actions(&self) -> Vec<Action<()>> {
        vec![Action::new((), "Settle").key("S")]
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Message(()) => {
                self.events.push(format!("settle {}", context.focused().unwrap_or(&"nowhere")));
                context.announce("Settled");
            }
            Event::Secondary { key, .. } => self.events.push(format!("secondary {key}")),
            Event::Cancel { .. } => self.events.push("cancel".into()),
            _ => {}
        }
    }

    fn view(&self, view: &mut View<Self::Key>) {
        view.free("World", |world| {
            for (name, x, side) in
                [("Türkiye", 0.0, 300.0), ("Côte d’Ivoire", 400.0, 300.0), ("Tuvalu", 900.0, 2.0)]
            {
                world.add(Object::new(name, name, Shape::rect(side, side)).at((x, 0.0)).fill(Color::BLACK));
            }
        });
        view.fit(Rect::new(0.0, 0.0, 1000.0, 400.0), 0.0);
    }
}

struct Player(Host<Atlas>);

impl Player {
    fn new(settings: Settings) -> Self {
        let launch = Launch { settings, ..Launch::new("Atlas").size(600.0, 900.0) };
        Self(Host::new(launch, Atlas::default(), Manual::default()).unwrap())
    }

    fn find(&self, label: &str) -> Option<Id> {
        let tree = self.0.scene().tree();
        let mut reachable = tree.objects().filter(|object| self.0.interaction().can_reach(tree, object.id()));
        reachable.find(|object| object.label() == label).map(|object| object.id())
    }

    /// Activates each in turn, as a phone's screen reader does.
    fn choose(&mut self, labels: &[&str]) -> Vec<String> {
        for label in labels {
            self.0.take_speech();
            self.0.input(Input::Assist(Assist::Activate, self.find(label).expect(label)));
        }
        self.0.take_speech()
    }

    fn press(&mut self, keys: &str) -> Vec<String> {
        for key in keys.split(' ') {
            self.0.take_speech();
            let chord: Chord = key.parse().unwrap();
            self.0.input(Input::key(chord));
            if let KeyName::Character(letter) = chord.key() {
                self.0.input(Input::Text(letter.into()));
            }
            self.0.input(Input::KeyUp(chord.key()));
        }
        self.0.take_speech()
    }

    fn keys(&self, id: &str) -> Vec<String> {
        self.0.interaction().bindings(self.0.scene().tree()).keys(id).iter().map(Chord::to_string).collect()
    }
}

#[test]
fn the_menu_acts_on_the_object_that_the_player_was_at() {
    let mut player = Player::new(Settings::default());
    player.choose(&["Türkiye", "Menu", "Settle", "Menu", "Secondary action on Türkiye"]);
    assert_eq!(player.0.game().events, ["settle Türkiye", "secondary Türkiye"]);
    assert_eq!(player.choose(&["Menu", "Read the game", "Where am I"])[0], "Türkiye. World. 1 of 3");
    assert_eq!(player.0.interaction().caption.as_deref(), Some("Türkiye. World. 1 of 3"));
    assert_eq!(player.choose(&["Menu", "Log"]).last().unwrap(), "Settled");
    assert_eq!(player.choose(&["Back"]).last().unwrap(), "Log");
    player.choose(&["Summary"]);
    assert!(player.find("Tuvalu").is_some());
    player.choose(&["Close"]);
    assert_eq!(player.0.game().events.len(), 2, "the game hears no cancel");
}

#[test]
fn a_pointer_alone_zooms_pans_and_puts_the_view_back() {
    let mut player = Player::new(Settings::default());
    let home = player.0.camera();
    let mut click = |label: &str| {
        let at = player.0.point_on(player.find(label).expect(label)).expect(label);
        player.0.input(Input::PointerDown(Pointer::Primary, at, Modifiers::default()));
        player.0.input(Input::PointerUp(Pointer::Primary, at, Modifiers::default()));
        player.0.camera()
    };
    click("Menu");
    click("Zoom and pan");
    click("Zoom in");
    let zoomed = click("Zoom in");
    assert!(zoomed.zoom() > 1.5 * home.zoom());
    assert!(click("Look right").visible().x0 > zoomed.visible().x0);
    assert_eq!(click("Reset the view"), home);
}

#[test]
fn a_gamepad_alone_runs_an_action_and_changes_a_setting() {
    let mut player = Player::new(Settings::default());
    player.press("PadDown PadStart PadA");
    assert_eq!(player.0.game().events, ["settle Türkiye"]);
    player.press("PadStart PadDown PadDown PadA PadRight PadDown PadA PadB");
    assert_eq!((player.0.settings().text_scale, player.0.settings().high_contrast), (1.25, true));
    assert_eq!(player.0.focus(), Some(&"Türkiye"));
}

#[test]
fn any_two_buttons_of_a_gamepad_are_two_switches() {
    let mut player = Player::new(Settings { switches: 2, ..Settings::default() });
    assert_eq!(player.press("Pad20"), ["World"]);
    assert_eq!(player.press("Pad20 Pad20"), ["Menu"]);
    player.press("PadY PadY PadY PadY");
    assert_eq!(player.0.game().events, ["settle nowhere"]);
}

#[test]
fn find_ignores_accents_shows_when_nothing_matches_and_magnifies_a_speck() {
    let mut player = Player::new(Settings::default());
    player.press("/ t u r k i y e Enter");
    assert_eq!(player.0.focus(), Some(&"Türkiye"));
    player.press("/ c o t e z");
    assert!(player.find("No matches").is_some());
    assert_eq!(player.press("Backspace Down"), ["Matches", "Côte d’Ivoire"]);
    player.press("Escape / t u v Enter");
    let speck = player.0.scene().object("Tuvalu").unwrap().bounds().unwrap();
    let shown = player.0.camera().scene_to_window().transform_rect_bbox(speck);
    assert!(shown.width() >= 24.0 && Rect::new(0.0, 0.0, 600.0, 900.0).contains_rect(shown), "{shown:?}");
}

#[test]
fn rebinding_prompts_warns_of_a_clash_and_never_takes_enter() {
    let mut player = Player::new(Settings::default());
    player.0.input(Input::Action("keys".into()));
    assert_eq!(player.choose(&["Where am I: W"])[0], "New key for Where am I");
    assert_eq!(player.press("Enter")[0], "Enter is needed for Activate");
    assert_eq!(player.find("Use it anyway"), None);
    player.press("Enter");
    assert_eq!(player.0.settings(), &Settings::default());

    player.choose(&["Settings: F3"]);
    assert_eq!(player.press("s")[0], "S is the key for Settle");
    assert_eq!(player.choose(&["Use it anyway"]).last().unwrap(), "Settings: S");
    assert_eq!((player.keys("settings"), player.keys("settle")), (vec!["S".into()], vec![]));
    player.choose(&["Reset all keys"]);
    assert_eq!(player.0.settings(), &Settings::default());
}

#[test]
fn a_games_key_can_be_changed_or_turned_off() {
    let mut player = Player::new(Settings::default());
    player.0.input(Input::Action("keys".into()));
    player.choose(&["Settle: S"]);
    player.press("F6 Escape s F6");
    assert_eq!(player.0.game().events, ["settle nowhere"]);
    player.0.input(Input::Action("keys".into()));
    player.choose(&["Settle: F6"]);
    player.press("Delete Escape s F6");
    assert_eq!(player.0.game().events.len(), 1);
}

#[test]
fn a_game_that_takes_the_key_chosen_for_settings_leaves_them_their_default() {
    let mut settings = Settings::default();
    settings.keymap.bind(Command::Settings, &['s'.into()]);
    assert_eq!(Player::new(settings).keys("settings"), ["F3"]);
}
