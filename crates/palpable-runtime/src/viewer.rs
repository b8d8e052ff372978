//! Takes each view into the retained scene.

mod described;
mod marks;

use std::rc::Rc;

use palpable_interact::{CameraRule, Highlights, Routes};
use palpable_present::Stage;
use palpable_scene::{Amendment, Census, Fault, Id, Key, Name, NodeRef, Object, Scene, SceneError};
use rustc_hash::FxHashMap;

use self::described::Described;
use self::marks::Marks;
use crate::corner::{Corner, SMALLEST_WINDOW};
use crate::mistakes::Mistakes;
use crate::view::memo::{Memo, Memos};
use crate::view::surroundings::Surroundings;
use crate::{Game, Launch, Overlay, View};

/// Names the group that holds all that the overlay puts on the screen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct OverlayRoot;

pub(crate) struct Viewer<K> {
    pub(crate) scene: Scene<K>,
    /// Whether the game's state may have changed since the last view.
    pub(crate) is_stale: bool,
    /// Whether the game has last been told that the overlay covers it.
    pub(crate) is_covered: bool,
    /// Whether the last view asked for every key.
    pub(crate) captures_keys: bool,
    pub(crate) corner: Corner,
    pub(crate) mistakes: Mistakes,
    /// What the last view was made in.
    surroundings: Option<Rc<Surroundings>>,
    /// Why the latest view was refused, if it was.
    error: Option<SceneError<K>>,
    memos: FxHashMap<String, Memo>,
    amended: Vec<K>,
    marks: Marks,
    capacity: Census,
    offers_menu_button: bool,
    logged: Vec<&'static str>,
}

impl<K: Key> Viewer<K> {
    pub(crate) fn new(launch: &Launch) -> Self {
        let capacity = Census { objects: launch.capacities.objects, images: launch.capacities.images };
        Self {
            scene: Scene::with_fonts(launch.fonts.clone()),
            is_stale: true,
            is_covered: false,
            captures_keys: false,
            corner: Corner::default(),
            mistakes: Mistakes::default(),
            offers_menu_button: launch.menu_button,
            surroundings: None,
            error: None,
            memos: FxHashMap::default(),
            amended: Vec::new(),
            marks: Marks::default(),
            capacity,
            logged: Vec::new(),
        }
    }

    pub(crate) fn error(&self) -> Option<&SceneError<K>> {
        self.error.as_ref()
    }

    /// Whether a view made now could differ from the last.
    pub(crate) fn is_out_of_date(&self, stage: &Stage) -> bool {
        let Some(last) = &self.surroundings else { return true };
        self.is_stale || last.presenter != stage.presenter_name() || last.viewport != stage.viewport()
    }

    /// Whether a node is the overlay's.
    pub(crate) fn is_overlays(&self, id: Id) -> bool {
        let root = self.overlay_root().map(NodeRef::id);
        self.scene.tree().node(id).is_some_and(|node| node.lineage().any(|above| Some(above.id()) == root))
    }

    fn overlay_root(&self) -> Option<NodeRef<'_>> {
        self.scene.tree().node(self.scene.named(&Name::new(OverlayRoot))?)
    }

    /// Makes the scene what the game and the overlay describe. If that is refused, the last good one stays.
    pub(crate) fn show(
        &mut self,
        surroundings: Surroundings,
        game: &impl Game<Key = K>,
        overlay: &Overlay,
    ) -> Option<(Highlights, CameraRule)> {
        let surroundings = Rc::new(surroundings);
        self.is_stale = false;
        let shown = self.try_show(&surroundings, game, overlay);
        self.surroundings = Some(surroundings);
        if let Err(error) = &shown
            && self.error.as_ref() != Some(error)
        {
            log::error!("the view was refused, so the last good one stays: {error}");
        }
        self.error = shown.as_ref().err().cloned();
        shown.ok()
    }

    fn try_show(
        &mut self,
        surroundings: &Rc<Surroundings>,
        game: &impl Game<Key = K>,
        overlay: &Overlay,
    ) -> Result<(Highlights, CameraRule), SceneError<K>> {
        let mut view = self.describe(surroundings, game, overlay);
        if view.census.objects > self.capacity.objects || view.census.images > self.capacity.images {
            // What is left out depends on everything before it, so no memo can be trusted.
            self.memos.clear();
            view = self.describe(surroundings, game, overlay);
            self.memos.clear();
            self.enforce_capacity(&mut view);
        }
        view.screen.extend(view.overlay.take());
        let faulty =
            view.amendments.iter().find_map(|(key, amendment)| Some((key.clone(), amendment.fault()?)));
        let reconciled = match faulty {
            Some((key, fault)) => Err(SceneError { key: Some(key), fault }),
            None => self.scene.reconcile(view.board, view.screen),
        };
        self.memos.retain(|name, _| {
            self.scene.has_group(name) && (reconciled.is_ok() || !view.remade.contains(name))
        });
        reconciled?;

        self.scene.set_background(view.background);
        self.captures_keys = view.captures_keys;
        self.amend(view.amendments);
        if view.uses_corner {
            let window = surroundings.viewport.size;
            let is_fitted = view.camera.fit.is_some();
            if !view.has_dialog {
                self.corner =
                    self.corner.reconsider(self.scene.tree(), window, is_fitted, self.overlay_root());
                self.is_stale = self.corner.button(window) != surroundings.corner;
            }
            view.camera.keep_clear = (is_fitted || self.corner.needs_room).then(|| self.corner.area(window));
        }
        let report = |error| self.mistakes.add(format!("a mark cannot be shown: {error}"), true);
        let marks = self.marks.show(&mut self.scene, view.marks, report);
        let mut routes = Routes::default();
        for (from, heading, to) in view.routes {
            let shown = |key| self.scene.object(key).filter(|node| node.is_shown()).map(NodeRef::id);
            if let (Some(from), Some(to)) = (shown(&from), shown(&to)) {
                routes.add(from, heading, to);
            }
        }
        let ids = |keys: Vec<K>| keys.iter().filter_map(|key| self.scene.id(key)).collect();
        let pairs = |keys: Vec<(K, K)>| {
            keys.iter().filter_map(|(a, b)| self.scene.id(a).zip(self.scene.id(b))).collect()
        };
        let links = pairs(view.links);
        let carried = pairs(view.carried);
        Ok((
            Highlights {
                selected: view.selected.map(ids),
                targets: ids(view.targets),
                links,
                carried,
                routes,
                marks,
            },
            view.camera,
        ))
    }

    fn describe(
        &mut self,
        surroundings: &Rc<Surroundings>,
        game: &impl Game<Key = K>,
        overlay: &Overlay,
    ) -> Described<K> {
        let mut view = View::new(Rc::clone(surroundings), Memos::new(std::mem::take(&mut self.memos)));
        game.view(&mut view);
        let over = view.nested("overlay", |view| overlay.view(view));
        for name in view.ui.get().map(|ui| ui.unknown_actions()).unwrap_or_default() {
            self.mistakes
                .add(format!("there is a button for {name:?}, which is no action's id or label"), true);
        }
        self.memos = view.memos.known;

        let mut sorted = Described::new(view.objects);
        for directive in view.directives {
            sorted.follow(directive);
        }
        let named = |object: Object<Name>| object.keys_to_names(&|name| name);
        let mut top = Described::new(over.objects.into_iter().map(named).collect());
        for directive in over.directives.into_iter().filter_map(|directive| directive.map(named, |_| None)) {
            top.follow(directive);
        }
        sorted.captures_keys |= top.captures_keys;
        let has_room = surroundings.viewport.size.min_side() >= SMALLEST_WINDOW;
        let button =
            top.menu_button.filter(|_| self.offers_menu_button && has_room && !sorted.has_own_menu_button);
        sorted.uses_corner = button.is_some();
        // A dialog has its own. This one keeps its place, so that the board does not move.
        let button = button.map(|button| button.visible(!sorted.has_dialog));
        let root = Object::group().key(Name::new(OverlayRoot)).z(i32::MAX);
        let root = named(root).children(button).children(top.board).children(top.screen);
        sorted.census = view.memos.skipped + Census::of(&sorted.board) + Census::of(&sorted.screen);
        sorted.remade = view.memos.remade;
        sorted.overlay = Some(root);
        sorted
    }

    fn enforce_capacity(&mut self, view: &mut Described<K>) {
        let left_out = self.capacity.enforce([&mut view.board, &mut view.screen]);
        for (kind, count, limit) in [
            ("objects", left_out.objects, self.capacity.objects),
            ("images", left_out.images, self.capacity.images),
        ] {
            if count > 0 && self.first_time(kind) {
                log::warn!(
                    "the view has over {limit} {kind}, so the rest are left out; raise capacities.{kind} in the launch"
                );
            }
        }
    }

    fn amend(&mut self, amendments: FxHashMap<K, Amendment>) {
        let before = std::mem::replace(&mut self.amended, amendments.keys().cloned().collect());
        let lifted: Vec<K> = before
            .into_iter()
            .filter(|key| !amendments.contains_key(key) && self.scene.id(key).is_some())
            .collect();
        for (key, amendment) in lifted.into_iter().map(|key| (key, Amendment::default())).chain(amendments) {
            if let Err(error @ SceneError { fault: Fault::UnknownKey, .. }) =
                self.scene.amend(&key, amendment)
                && self.first_time("amendments")
            {
                log::warn!("an amendment was left out: {error}");
            }
        }
    }

    fn first_time(&mut self, topic: &'static str) -> bool {
        if self.logged.contains(&topic) {
            return false;
        }
        self.logged.push(topic);
        true
    }
}
