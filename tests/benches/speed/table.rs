//! A game to time: many like objects, of which a message changes one.

use palpable::interact::ReaderProfile;
use palpable::runtime::Target;
use palpable::{Color, Context, Event, Game, Host, Input, Launch, Layout, Manual, Object, Selection, View};

type Piece = Box<dyn Fn(usize) -> Object<usize>>;

pub(crate) struct Table {
    pub(crate) count: usize,
    pub(crate) layout: Layout,
    pub(crate) is_memoised: bool,
    piece: Piece,
    changes: usize,
    selection: Selection<usize>,
}

pub(crate) fn color(at: usize) -> Color {
    let [red, green, blue, ..] = at.wrapping_mul(0x9E_3779).to_le_bytes();
    Color::from_rgb8(red, green, blue)
}

impl Table {
    /// Rows of `columns`, `pitch` apart, of what `figure` gives.
    pub(crate) fn new(
        count: usize,
        columns: usize,
        pitch: f64,
        figure: impl Fn(usize) -> Object<usize> + 'static,
    ) -> Self {
        let piece = move |at| {
            let place = (((at % columns) as f64 + 0.5) * pitch, ((at / columns) as f64 + 0.5) * pitch);
            figure(at).labelled(at, format!("Piece {at}")).at(place)
        };
        Self {
            count,
            layout: Layout::Grid { columns },
            is_memoised: true,
            piece: Box::new(piece),
            changes: 0,
            selection: Selection::default(),
        }
    }

    /// In 1024 by 768, with the mirror on and nothing left to send, on a presenter if one is named and can mount.
    pub(crate) fn host(self, presenter: Option<&str>) -> Option<Host<Self>> {
        let presenters =
            palpable::presenters().into_iter().filter(|offer| Some(offer.name()) == presenter).collect();
        let mut host = Host::new(
            Launch { presenters, ..Launch::new("Table").size(1024.0, 768.0) },
            self,
            Manual::default(),
        )
        .unwrap();
        host.resume(Target::Offscreen);
        host.set_mirror(Some(ReaderProfile::default()));
        settle(&mut host);
        host.failures().is_empty().then_some(host)
    }
}

/// Does what a window's loop would, and counts the mirror's nodes.
pub(crate) fn settle(host: &mut Host<Table>) -> usize {
    host.tick();
    if host.needs_frame() {
        host.present();
    }
    std::iter::from_fn(|| host.mirror_update()).map(|update| update.nodes.len()).sum()
}

pub(crate) fn press(host: &mut Host<Table>, key: &str) -> usize {
    let chord: palpable::Chord = key.parse().unwrap();
    host.input(Input::key(chord));
    host.input(Input::KeyUp(chord.key()));
    settle(host)
}

/// Has one object change its colour.
pub(crate) fn change(host: &mut Host<Table>) {
    host.sender().send(()).unwrap();
    settle(host);
}

impl Game for Table {
    type Key = usize;
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        self.selection.apply(&event);
        self.changes += usize::from(matches!(event, Event::Message(())));
    }

    fn view(&self, view: &mut View<usize>) {
        let changed = self.count * 13 / 29;
        let zone = || Object::zone("Pieces", self.layout);
        if self.is_memoised {
            view.memo("pieces", (), |view| view.add(zone().children((0..self.count).map(&self.piece))));
            view.amend(changed).fill(color(self.changes));
        } else {
            let piece = |at| {
                if at == changed { (self.piece)(at).fill(color(self.changes)) } else { (self.piece)(at) }
            };
            view.within(zone(), |zone| (0..self.count).for_each(|at| zone.add(piece(at))));
        }
        view.select(&self.selection);
    }
}
