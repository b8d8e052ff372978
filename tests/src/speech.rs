//! What each kind of screen reader is told of an action, and when.

use std::rc::Rc;
use std::time::Duration;

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler, common_filter};
use palpable::interact::accesskit::{self, Live, Role};
use palpable::interact::{ReaderProfile, Verbosity};
use palpable::{Host, Input, Launch, Layout, Manual, Object, Pointer, Settings, Shape, View, css};
use palpable_interact::Channel;
use palpable_native::{ANNOUNCING_ORCA, OLDER_ORCA, VOICEOVER, WINDOWS_READERS};

use crate::support::puppet::{Name, Play, Puppet, direct, launch, puppet};
use crate::support::random::Random;
use crate::support::{seeds, square};

const PROFILES: [ReaderProfile; 4] = [ANNOUNCING_ORCA, OLDER_ORCA, WINDOWS_READERS, VOICEOVER];
const LONG: Duration = Duration::from_secs(10);

/// A game with a reader that says what a profile's reader would: announcements, and the focus as it changes.
struct Listener {
    host: Host<Puppet>,
    clock: Manual,
    tree: Tree,
    ear: Ear,
}

struct Ear {
    profile: ReaderProfile,
    said: Vec<String>,
}

impl Listener {
    fn new(profile: ReaderProfile, view: impl Fn(&mut View<Name>) + 'static) -> Self {
        let clock = Manual::default();
        let mut host = Host::new(launch(), puppet(view), clock.clone()).unwrap();
        host.set_mirror(Some(profile));
        let tree = Tree::new(host.mirror_update().unwrap(), true);
        let mut listener = Self { host, clock, tree, ear: Ear { profile, said: Vec::new() } };
        listener.hear(LONG);
        listener
    }

    /// Lets time pass as a platform's loop does, and gives all that is said.
    fn hear(&mut self, time: Duration) -> Vec<String> {
        let end = self.now() + time;
        loop {
            self.host.tick();
            while let Some(update) = self.host.mirror_update() {
                self.tree.update_and_process_changes(update, &mut self.ear);
            }
            if self.now() == end {
                return std::mem::take(&mut self.ear.said);
            }
            let next = self.host.next_wake().map_or(end, |wake| wake.min(end));
            self.clock.advance(next - self.now());
        }
    }

    fn now(&self) -> Duration {
        palpable::runtime::Platform::now(&self.clock)
    }

    fn press(&mut self, keys: &str) -> String {
        self.host.press(keys);
        self.hear(LONG).join(" | ")
    }

    /// Has the game show another view, with news and perhaps another focus.
    fn change(&mut self, news: &str, focus: Option<Name>, view: impl Fn(&mut View<Name>) + Send + 'static) {
        let news = news.to_owned();
        direct(&mut self.host, move |puppet, context| {
            puppet.view = Rc::new(view);
            context.announce(news);
            if let Some(key) = focus {
                context.focus(key);
            }
        });
    }

    fn focus(&self) -> NodeRef<'_> {
        self.tree.state().focus().unwrap()
    }

    /// The nodes that a platform's adapter shows.
    fn shown(&self) -> Vec<NodeRef<'_>> {
        let mut shown = Vec::new();
        let mut stack = vec![self.tree.state().root()];
        while let Some(node) = stack.pop() {
            stack.extend(node.filtered_children(common_filter).rev());
            shown.push(node);
        }
        shown
    }
}

fn name(node: &NodeRef<'_>) -> String {
    let name = if node.label_comes_from_value() { node.value() } else { node.label() };
    name.unwrap_or_default().trim_end().to_owned()
}

impl TreeChangeHandler for Ear {
    fn node_added(&mut self, node: &NodeRef<'_>) {
        if node.live() != Live::Off {
            self.said.push(name(node));
        }
    }

    fn node_updated(&mut self, old: &NodeRef<'_>, new: &NodeRef<'_>) {
        if !old.is_focused() {
            return;
        }
        if name(old) != name(new) && !name(new).is_empty() {
            self.said.push(name(new));
        }
        if let (Some(before), Some(now)) = (old.toggled(), new.toggled())
            && before != now
        {
            self.said.push(format!("{now:?}"));
        }
        if self.profile.channel == Channel::FocusDescription && old.description() != new.description() {
            self.said.extend(new.description().map(|text| text.trim_end().to_owned()));
        }
    }

    fn focus_moved(&mut self, old: Option<&NodeRef<'_>>, new: Option<&NodeRef<'_>>) {
        let Some(new) = new else { return };
        let mut words = vec![name(new)];
        let old_now = old.and_then(|old| new.tree_state.node_by_id(old.id()));
        let says_zones =
            self.profile.reads_zones_after_removal || old_now.is_some_and(|old| !old.is_hidden());
        for zone in std::iter::successors(new.parent(), NodeRef::parent) {
            let was_inside = old.is_some_and(|old| {
                std::iter::successors(old.parent(), NodeRef::parent).any(|above| above.id() == zone.id())
            });
            if !was_inside && (zone.role() == Role::Dialog || (says_zones && zone.role() == Role::Group)) {
                words.insert(0, name(&zone));
            }
        }
        words.extend(new.description());
        self.said.push(words.join(". "));
    }

    fn node_removed(&mut self, _: &NodeRef<'_>) {}
}

fn row(labels: [&'static str; 2]) -> impl Fn(&mut View<Name>) + Send {
    move |view| {
        view.list("Row", |list| {
            list.add(square("a", 10.0, 10.0, 20.0).label(labels[0]));
            list.add(square("b", 50.0, 10.0, 20.0).label(labels[1]));
        });
    }
}

fn offer(title: &'static str) -> impl Fn(&mut View<Name>) + Send {
    move |view| {
        row(["a", "b"])(view);
        view.targets(["a", "b"]);
        view.dialog(title, |ui| ui.button("accept", "Accept"));
    }
}

#[test]
fn news_comes_before_a_changed_label_and_that_before_the_possible_moves() {
    for profile in PROFILES {
        let mut listener = Listener::new(profile, row(["a", "b"]));
        assert_eq!(listener.press("Tab"), "Row. a");
        listener.change("You roll 7", None, |view| {
            row(["a, robber", "b"])(view);
            view.targets(["b"]);
        });
        let said = listener.hear(LONG);
        if profile.focus_interrupts {
            assert_eq!(said, ["You roll 7. a, robber. One possible move"]);
        } else {
            assert_eq!(said, ["You roll 7", "a, robber", "One possible move"]);
        }
        assert_eq!(listener.press("F9"), "");
        assert_eq!(name(&listener.focus()), "a, robber");
        assert_eq!(listener.press("Right"), "b, possible move");
        assert_eq!(listener.press("Left"), "a, robber");
    }
}

#[test]
fn the_possible_moves_wait_until_a_reader_has_taken_in_the_changed_label() {
    let mut listener = Listener::new(WINDOWS_READERS, row(["a", "b"]));
    listener.press("Tab");
    listener.change("", None, |view| {
        row(["a, robber", "b"])(view);
        view.targets(["b"]);
    });
    assert_eq!(listener.hear(WINDOWS_READERS.pause / 2), ["a, robber"]);
    assert_eq!(listener.hear(WINDOWS_READERS.pause), ["One possible move"]);
}

#[test]
fn news_comes_before_the_zone_that_focus_enters_and_is_gone_from_the_tree_at_the_next_key() {
    for profile in PROFILES {
        let mut listener = Listener::new(profile, row(["a", "b"]));
        listener.change("Dealt", Some("b"), row(["a", "b"]));
        assert_eq!(listener.hear(LONG).join(". "), "Dealt. Row. b");
        listener.change("Moved", Some("a"), row(["a", "b"]));
        assert_eq!(listener.hear(LONG).join(". "), "Moved. a");
        assert_eq!(listener.press("F9"), "");
        let names: Vec<_> = listener.shown().iter().map(name).collect();
        assert_eq!(names[..4], ["Test", "Row", "a", "b"]);
    }
}

#[test]
fn a_move_of_focus_that_would_cut_the_reader_short_waits_unless_the_player_acts() {
    let mut listener = Listener::new(ANNOUNCING_ORCA, row(["a", "b"]));
    listener.press("Tab");
    for is_hurried in [false, true] {
        let to = if is_hurried { "a" } else { "b" };
        listener.change("White plays", None, row(["a", "b"]));
        assert_eq!(listener.hear(Duration::from_millis(1)), ["White plays"]);
        listener.change("Black plays", Some(to), row(["a", "b"]));
        assert_eq!(listener.hear(Duration::from_millis(500)), [""; 0]);
        if is_hurried {
            listener.host.press("F9");
        }
        let wait = if is_hurried { Duration::ZERO } else { LONG };
        assert_eq!(listener.hear(wait), [format!("Black plays. {to}")]);
    }
}

#[test]
fn a_name_that_is_much_like_the_last_follows_an_empty_one() {
    let mut listener = Listener::new(ANNOUNCING_ORCA, row(["a", "b"]));
    listener.press("F3");
    for value in ["1.25", "1.5"] {
        listener.host.press("Right");
        let at_once = listener.hear(Duration::ZERO);
        let is_emptied = name(&listener.focus()).is_empty();
        assert_eq!([at_once, listener.hear(LONG)].concat(), [format!("Text size, {value}")]);
        assert_eq!(is_emptied, value == "1.5");
    }
}

#[test]
fn a_quick_reply_is_said_before_the_label_that_it_changed() {
    let mut listener = Listener::new(WINDOWS_READERS, row(["a", "b"]));
    listener.press("Tab");
    listener.change("White moves", None, row(["a, white", "b"]));
    assert_eq!(listener.hear(Duration::from_millis(1)), ["White moves"]);
    listener.change("Black takes", None, row(["a, black", "b"]));
    assert_eq!(listener.hear(LONG), ["Black takes", "a, black"]);
}

#[test]
fn words_that_wait_for_one_reader_go_to_the_next() {
    let mut listener = Listener::new(ANNOUNCING_ORCA, row(["a", "b"]));
    listener.change("One", None, row(["a", "b"]));
    listener.hear(Duration::ZERO);
    listener.change("Two", Some("a"), row(["a", "b"]));
    assert_eq!(listener.hear(Duration::ZERO), [""; 0]);
    listener.host.set_mirror(Some(WINDOWS_READERS));
    assert_eq!(listener.hear(LONG).last().unwrap(), "Two");
}

#[test]
fn all_news_is_said_once_and_in_order_however_it_is_timed() {
    for (seed, profile) in seeds(20).flat_map(|seed| PROFILES.map(|profile| (seed, profile))) {
        let mut random = Random::new(seed);
        let mut listener = Listener::new(profile, row(["a", "b"]));
        let mut said = Vec::new();
        for number in 0..40 {
            let news = format!("news{number}");
            match random.rng.u8(..4) {
                0 => listener.change(&news, None, offer(random.among(&["Offer", "Counter"]))),
                1 => listener.change(&news, Some(random.among(&["a", "b"])), row(["a", "b"])),
                _ => listener.change(&news, None, row([random.among(&["a", "a, king"]), "b"])),
            }
            if random.one_in(3) {
                listener.host.press(random.among(&["Tab", "Right", "Enter", "Escape"]));
            }
            said.extend(listener.hear(Duration::from_millis(random.among(&[0, 1, 40, 250, 10_000]))));
        }
        said.extend(listener.hear(LONG));
        let all = said.join(" ");
        let heard: Vec<_> = all.split([' ', '.']).filter_map(|word| word.strip_prefix("news")).collect();
        let expected: Vec<_> = (0..40).map(|number| number.to_string()).collect();
        assert_eq!(heard, expected, "seed {seed}, {profile:?}");
    }
}

#[test]
fn the_same_words_again_are_said_again_and_earlier_ones_can_still_be_read() {
    for profile in PROFILES {
        let mut listener = Listener::new(profile, row(["a", "b"]));
        listener.press("Tab");
        listener.change("Opponent passes", None, row(["a", "b"]));
        assert_eq!(listener.hear(Duration::from_millis(40)), ["Opponent passes"]);
        assert_eq!([listener.press("."), listener.press(".")], ["Opponent passes"; 2]);
        let kept = listener.shown().iter().filter(|node| name(node) == "Opponent passes").count();
        assert_eq!(kept, if profile.channel == Channel::FocusDescription { 0 } else { 3 });
        direct(&mut listener.host, |_, context| context.clear_history());
        listener.hear(LONG);
        let is_left = |node: &NodeRef<'_>| name(node).contains("passes") || node.description().is_some();
        assert!(!listener.shown().iter().any(is_left));
    }
}

#[test]
fn a_dialog_is_all_that_is_in_the_tree_and_its_new_title_is_said() {
    for profile in PROFILES {
        let mut listener = Listener::new(profile, row(["a", "b"]));
        listener.press("Tab");
        listener.change("", None, offer("Al offers 1 ore"));
        assert_eq!(listener.hear(LONG), ["Al offers 1 ore. Accept"], "targets behind it are not counted");
        assert_eq!(
            listener.shown().iter().map(name).collect::<Vec<_>>(),
            ["Test", "Al offers 1 ore", "Accept", "Menu", "Close"]
        );
        listener.change("", None, offer("Bo offers 1 wool"));
        assert_eq!(listener.hear(LONG), ["Bo offers 1 wool"]);
        listener.change("", None, row(["a", "b"]));
        assert_eq!(listener.hear(LONG), ["Row. a"]);
    }
}

#[test]
fn a_clock_is_said_when_focus_comes_to_it_or_the_player_asks() {
    let clock = |time: &'static str| {
        move |view: &mut View<Name>| {
            view.panel("Clocks", |ui| ui.column([ui.readout("clock", time), ui.button("pause", "Pause")]));
        }
    };
    for profile in PROFILES {
        let mut listener = Listener::new(profile, clock("0:59"));
        assert_eq!(listener.press("Tab"), "Clocks. 0:59");
        listener.change("", None, clock("0:58"));
        assert_eq!(listener.hear(LONG), [""; 0]);
        assert_eq!(listener.press("Enter"), "0:58");
        assert_eq!([listener.press("Tab"), listener.press("Shift+Tab")], ["Pause", "0:58"]);
        listener.change("", None, clock("1:00"));
        direct(&mut listener.host, |_, context| context.clear_history());
        listener.hear(LONG);
        assert_eq!(name(&listener.focus()), "1:00", "nothing is left for the next player");
    }
}

#[test]
fn a_stepper_has_its_value_and_range_and_takes_both_pairs_of_arrows() {
    let mut listener = Listener::new(WINDOWS_READERS, row(["a", "b"]));
    listener.press("F3");
    for (key, value) in [("Up", 1.25), ("Right", 1.5), ("Down", 1.25), ("Left", 1.0)] {
        listener.press(key);
        let stepper = listener.focus();
        let numbers = [stepper.min_numeric_value(), stepper.numeric_value(), stepper.max_numeric_value()];
        assert_eq!(numbers, [0.5, value, 4.0].map(Some));
    }
    let (target_node, target_tree) = listener.focus().locate();
    let data = Some(accesskit::ActionData::NumericValue(1.01));
    let request =
        accesskit::ActionRequest { action: accesskit::Action::SetValue, target_tree, target_node, data };
    listener.host.input(Input::from_request(&request, listener.host.scene().tree()).remove(0));
    assert_eq!(listener.host.settings().text_scale, 1.25);
}

#[test]
fn a_reader_is_told_when_a_place_is_first_selected_and_when_it_is_let_go() {
    for profile in PROFILES {
        let mut listener = Listener::new(profile, row(["a", "b"]));
        listener.press("Tab");
        let said = [listener.press("Enter"), listener.press("Escape")];
        if profile.focus_interrupts {
            assert_eq!(said, ["a, selected", "a, not selected"]);
        } else {
            assert_eq!(said, ["True", "False"]);
        }
    }
}

#[test]
fn the_tree_declares_the_players_language() {
    for (language, tag) in [("English", "en"), ("Español", "es")] {
        let settings = Settings { language: language.into(), ..Settings::default() };
        let host = Host::new(Launch { settings, ..launch() }, puppet(row(["a", "b"])), Manual::default());
        let tree = Tree::new(host.unwrap().mirror_snapshot(), true);
        assert_eq!(tree.state().root().children().next().unwrap().language(), Some(tag));
    }
}

#[test]
fn a_zone_has_bounds_and_what_is_found_at_the_mouse_is_what_a_click_takes() {
    let mut listener = Listener::new(WINDOWS_READERS, |view| {
        view.list("Land", |list| list.add(square("field", 0.0, 0.0, 100.0)));
        view.list("Pieces", |list| {
            list.add(
                Object::new("ring", "ring", Shape::circle(40.0)).stroke(10.0, css::RED).at((80.0, 50.0)),
            );
        });
    });
    let zone = listener.shown().into_iter().find(|node| name(node) == "Pieces").unwrap();
    assert_eq!(zone.bounding_box(), Some(accesskit::Rect::new(35.0, 5.0, 125.0, 95.0)));
    for (x, y, expected) in
        [(80.0, 50.0, "field"), (40.0, 50.0, "ring"), (122.0, 8.0, "Test"), (40.0, 50.0, "ring")]
    {
        listener.host.input(Input::PointerMove(Pointer::Primary, (x, y).into()));
        listener.hear(LONG);
        let found = listener.tree.state().root().node_at_point(accesskit::Point::new(x, y), &common_filter);
        assert_eq!(name(&found.unwrap()), expected);
    }
}

#[test]
fn brief_speech_says_less_and_full_speech_more() {
    let expected = [
        (Verbosity::Brief, "Grid | a", "Rolled"),
        (Verbosity::Normal, "Grid | a", "Rolled | a, king | One possible move"),
        (Verbosity::Full, "Grid | a | row 1 of 1, column 1 of 2", "Rolled | a, king | One possible move: b"),
    ];
    let grid = |label: &'static str| {
        let places = [square("a", 10.0, 10.0, 20.0).label(label), square("b", 50.0, 10.0, 20.0)];
        Object::zone("Grid", Layout::Grid { columns: 2 }).children(places)
    };
    for (speech, on_arriving, on_rolling) in expected {
        let launch = Launch { settings: Settings { speech, ..Settings::default() }, ..launch() };
        let mut host = Host::new(launch, puppet(move |view| view.add(grid("a"))), Manual::default()).unwrap();
        host.press("Tab");
        assert_eq!(host.take_speech().join(" | "), on_arriving);
        direct(&mut host, move |puppet, context| {
            puppet.view = Rc::new(move |view| {
                view.add(grid("a, king"));
                view.targets(["b"]);
            });
            context.announce("Rolled");
        });
        assert_eq!(host.take_speech().join(" | "), on_rolling);
    }
}
