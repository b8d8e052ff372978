//! Takes each view into the retained scene.

use palpable_interact::{CameraRule, Highlights};
use palpable_present::Stage;
use palpable_scene::{Amendment, Census, Color, Fault, Key, Object, Scene, SceneError};
use rustc_hash::FxHashMap;

use crate::view::{Directive, Memo, Surroundings};
use crate::{Launch, View};

pub(crate) struct Viewer<K> {
    pub(crate) scene: Scene<K>,
    /// Whether the game's state may have changed since the last view.
    pub(crate) is_stale: bool,
    /// What the last view was made in.
    surroundings: Option<Surroundings>,
    /// Why the latest view was refused, if it was.
    error: Option<SceneError<K>>,
    memos: FxHashMap<String, Memo<K>>,
    amended: Vec<K>,
    capacity: Census,
    logged: Vec<&'static str>,
}

/// A view with its directives sorted.
struct Described<K> {
    board: Vec<Object<K>>,
    screen: Vec<Object<K>>,
    selected: Option<Vec<K>>,
    targets: Vec<K>,
    links: Vec<(K, K)>,
    carried: Vec<(K, K)>,
    amendments: FxHashMap<K, Amendment>,
    background: Color,
    camera: CameraRule,
    /// No less than what it holds, skipped memos included.
    census: Census,
    remade: Vec<String>,
}

impl<K: Key> Viewer<K> {
    pub(crate) fn new(launch: &Launch) -> Self {
        let capacity = Census { objects: launch.capacities.objects, images: launch.capacities.images };
        Self {
            scene: Scene::with_fonts(launch.fonts.clone()),
            is_stale: true,
            surroundings: None,
            error: None,
            memos: FxHashMap::default(),
            amended: Vec::new(),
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

    /// Makes the scene what `describe` says. A view that is refused is logged, and the last good one stays.
    pub(crate) fn show(
        &mut self,
        surroundings: Surroundings,
        describe: impl Fn(&mut View<K>),
    ) -> Option<(Highlights, CameraRule)> {
        let shown = self.try_show(&surroundings, describe);
        self.is_stale = false;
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
        surroundings: &Surroundings,
        describe: impl Fn(&mut View<K>),
    ) -> Result<(Highlights, CameraRule), SceneError<K>> {
        let mut view = self.describe(surroundings, &describe);
        if view.census.objects > self.capacity.objects || view.census.images > self.capacity.images {
            // What is left out depends on everything before it, so no memo can be trusted.
            self.memos.clear();
            view = self.describe(surroundings, &describe);
            self.memos.clear();
            self.enforce_capacity(&mut view);
        }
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
        self.amend(view.amendments);
        let ids = |keys: Vec<K>| keys.iter().filter_map(|key| self.scene.id(key)).collect();
        let pairs = |keys: Vec<(K, K)>| {
            keys.iter().filter_map(|(a, b)| self.scene.id(a).zip(self.scene.id(b))).collect()
        };
        let links = pairs(view.links);
        let carried = pairs(view.carried);
        Ok((
            Highlights { selected: view.selected.map(ids), targets: ids(view.targets), links, carried },
            view.camera,
        ))
    }

    fn describe(&mut self, surroundings: &Surroundings, describe: impl Fn(&mut View<K>)) -> Described<K> {
        let mut view = View::new(
            surroundings.clone(),
            self.scene.tree().fonts().clone(),
            std::mem::take(&mut self.memos),
        );
        describe(&mut view);
        self.memos = view.memos;
        let mut sorted = Described {
            board: view.objects,
            screen: Vec::new(),
            selected: None,
            links: Vec::new(),
            carried: Vec::new(),
            targets: Vec::new(),
            amendments: FxHashMap::default(),
            background: Color::WHITE,
            camera: CameraRule::default(),
            census: view.skipped,
            remade: view.remade,
        };
        for directive in view.directives {
            match directive {
                Directive::Screen(objects) => sorted.screen.extend(objects),
                Directive::Select(keys) => sorted.selected.get_or_insert_default().extend(keys),
                Directive::Targets(keys) => sorted.targets.extend(keys),
                Directive::Links(pairs) => sorted.links.extend(pairs),
                Directive::Carries(place, piece) => sorted.carried.push((place, piece)),
                Directive::Amend(key, amendment) => {
                    sorted.amendments.entry(key).or_default().merge(amendment)
                }
                Directive::Background(color) => sorted.background = color,
                Directive::Fit(area, margins) => sorted.camera.fit = Some((area, margins)),
                Directive::LockCamera => sorted.camera.locked = true,
                Directive::BoundCamera(area) => sorted.camera.bounds = Some(area),
            }
        }
        sorted.census = sorted.census + Census::of(&sorted.board) + Census::of(&sorted.screen);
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
