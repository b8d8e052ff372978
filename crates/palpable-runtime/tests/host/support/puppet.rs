//! A game whose view a test sets, and that keeps the events it gets.

use std::rc::Rc;

use palpable_interact::{Chord, Input, Modifiers, Pointer, ReaderProfile};
use palpable_runtime::{Context, Event, Game, Host, Launch, Selection, View};
use palpable_scene::{Object, Rect};
use palpable_shell::Manual;

pub(crate) type Name = &'static str;
type Describe = Rc<dyn Fn(&mut View<Name>)>;
type Script = Box<dyn FnOnce(&mut Puppet, &mut Context<Puppet>) + Send>;

pub(crate) struct Puppet {
    pub(crate) view: Describe,
    pub(crate) selection: Selection<Name>,
    pub(crate) events: Vec<String>,
}

impl Game for Puppet {
    type Key = Name;
    type Message = Script;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        self.selection.apply(&event);
        match event {
            Event::Message(script) => script(self, context),
            Event::Activate { key, again, cause } => self.events.push(format!(
                "activate {key}{} by {:?}",
                if again { " again" } else { "" },
                cause.source
            )),
            Event::Secondary { key, .. } => self.events.push(format!("secondary {key}")),
            Event::Adjust { key, by, .. } => self.events.push(format!("adjust {key} {by}")),
            Event::Edit { key, text } => self.events.push(format!("edit {key} {text}")),
            Event::Cancel { .. } => self.events.push("cancel".into()),
            Event::PressEmpty { point, .. } => self.events.push(format!("empty {} {}", point.x, point.y)),
            _ => {}
        }
    }

    fn view(&self, view: &mut View<Name>) {
        (self.view)(view);
        view.select(&self.selection);
    }
}

/// With no Menu button, so that a test's objects are all that there are.
pub(crate) fn launch() -> Launch {
    Launch { menu_button: false, ..Launch::new("Test").size(200.0, 200.0) }
}

pub(crate) fn puppet(view: impl Fn(&mut View<Name>) + 'static) -> Puppet {
    Puppet { view: Rc::new(view), selection: Selection::default(), events: Vec::new() }
}

/// A host that shows these objects, with its mirror on and no presenter.
pub(crate) fn host(objects: impl Into<Vec<Object<Name>>>) -> Host<Puppet> {
    let objects = objects.into();
    let mut host =
        Host::new(launch(), puppet(move |view| view.extend(objects.clone())), Manual::default()).unwrap();
    host.set_mirror(Some(ReaderProfile::default()));
    host
}

pub(crate) trait Play {
    /// Presses each of the keys that are written with spaces between.
    fn press(&mut self, keys: &str);
    fn drag(&mut self, from: (f64, f64), to: (f64, f64));

    /// The box in the window of the last object with this label.
    fn box_of(&self, label: &str) -> Rect;
    fn tap_labelled(&mut self, label: &str) {
        self.click(self.box_of(label).center().into());
    }

    fn click(&mut self, at: (f64, f64)) {
        self.drag(at, at);
    }
}

impl<G: Game> Play for Host<G> {
    fn press(&mut self, keys: &str) {
        for chord in keys.split(' ').map(|key| key.parse::<Chord>().unwrap()) {
            self.input(Input::key(chord));
            self.input(Input::KeyUp(chord.key()));
        }
    }

    fn box_of(&self, label: &str) -> Rect {
        let object =
            self.scene().tree().objects().filter(|object| object.label() == label).last().expect(label);
        self.camera().layer_to_window(object.layer()).transform_rect_bbox(object.bounds().unwrap())
    }

    fn drag(&mut self, from: (f64, f64), to: (f64, f64)) {
        self.input(Input::PointerDown(Pointer::Primary, from.into(), Modifiers::default()));
        self.input(Input::PointerMove(Pointer::Primary, to.into()));
        self.input(Input::PointerUp(Pointer::Primary, to.into(), Modifiers::default()));
    }
}

/// Runs `script` as the game's response to a message.
pub(crate) fn direct(
    host: &mut Host<Puppet>,
    script: impl FnOnce(&mut Puppet, &mut Context<Puppet>) + Send + 'static,
) {
    host.sender().send(Box::new(script)).unwrap();
    host.tick();
}

/// Has the game show these objects instead.
pub(crate) fn show(host: &mut Host<Puppet>, objects: impl Into<Vec<Object<Name>>>) {
    let objects = objects.into();
    direct(host, move |puppet, _| puppet.view = Rc::new(move |view| view.extend(objects.clone())));
}
