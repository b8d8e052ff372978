//! A view with its directives sorted.

use palpable_interact::{CameraRule, Command, Heading};
use palpable_scene::{Amendment, Census, Color, Key, Object};
use rustc_hash::FxHashMap;

use super::marks::Group;
use crate::view::directive::Directive;

pub(super) struct Described<K> {
    pub(super) board: Vec<Object<K>>,
    pub(super) screen: Vec<Object<K>>,
    pub(super) selected: Option<Vec<K>>,
    pub(super) targets: Vec<K>,
    pub(super) links: Vec<(K, K)>,
    pub(super) routes: Vec<(K, Heading, K)>,
    pub(super) marks: Vec<Group<K>>,
    pub(super) carried: Vec<(K, K)>,
    pub(super) amendments: FxHashMap<K, Amendment>,
    pub(super) background: Color,
    pub(super) camera: CameraRule,
    pub(super) captures_keys: bool,
    pub(super) has_dialog: bool,
    /// Whether the game has placed a Menu button outside its dialogs.
    pub(super) has_own_menu_button: bool,
    /// The button that stands in a corner otherwise.
    pub(super) menu_button: Option<Object<K>>,
    pub(super) uses_corner: bool,
    /// All that the overlay shows, which no limit on the game's objects may cut.
    pub(super) overlay: Option<Object<K>>,
    /// No less than what it holds, skipped memos included.
    pub(super) census: Census,
    pub(super) remade: Vec<String>,
}

impl<K: Key> Described<K> {
    pub(super) fn new(board: Vec<Object<K>>) -> Self {
        Self {
            board,
            screen: Vec::new(),
            selected: None,
            targets: Vec::new(),
            links: Vec::new(),
            routes: Vec::new(),
            marks: Vec::new(),
            carried: Vec::new(),
            amendments: FxHashMap::default(),
            background: Color::WHITE,
            camera: CameraRule::default(),
            captures_keys: false,
            has_dialog: false,
            has_own_menu_button: false,
            menu_button: None,
            uses_corner: false,
            overlay: None,
            census: Census::default(),
            remade: Vec::new(),
        }
    }

    pub(super) fn follow(&mut self, directive: Directive<K>) {
        match directive {
            Directive::Screen(objects) => {
                self.has_own_menu_button |=
                    objects.iter().any(|object| object.has_action(Command::Menu.id()));
                self.screen.extend(objects);
            }
            Directive::Dialog(dialog) => {
                self.has_dialog = true;
                self.screen.push(*dialog);
            }
            Directive::MenuButton(button) => self.menu_button = Some(*button),
            Directive::Select(keys) => self.selected.get_or_insert_default().extend(keys),
            Directive::Targets(keys) => self.targets.extend(keys),
            Directive::Links(pairs) => self.links.extend(pairs),
            Directive::Routes(routes) => self.routes.extend(routes),
            Directive::Marks(marker, replaces, keys) => self.marks.push((marker, replaces, keys)),
            Directive::Carries(place, piece) => self.carried.push((place, piece)),
            Directive::Amend(key, amendment) => self.amendments.entry(key).or_default().merge(amendment),
            Directive::Background(color) => self.background = color,
            Directive::Fit(area, margins) => self.camera.fit = Some((area, margins)),
            Directive::LockCamera => self.camera.locked = true,
            Directive::BoundCamera(area) => self.camera.bounds = Some(area),
            Directive::CaptureKeys => self.captures_keys = true,
        }
    }
}
