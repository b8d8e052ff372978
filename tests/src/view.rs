//! Views taken into the scene by key, with memos, amendments and capacities.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use palpable::runtime::Target;
use palpable::{
    Atlas, Capacities, Color, Context, Event, Game, Host, Image, Launch, Manual, Object, Point, Rect, View,
    Viewport,
};

use crate::support::logged::logged;
use crate::support::pickers::{difference, offer};
use crate::support::puppet::{Play, direct, launch, puppet};
use crate::support::random::Random;
use crate::support::reader::Reader;
use crate::support::{INK, seeds, square};

/// Shelves of random objects, each a memo whose input is its version.
#[derive(Clone, Default)]
struct Shelves {
    shelves: Vec<(u32, u32, Vec<Object<u32>>)>,
    amended: Vec<(u32, u8)>,
    selected: Vec<u32>,
    memoised: bool,
}

struct Shared(Rc<RefCell<Shelves>>);

impl Game for Shared {
    type Key = u32;
    type Message = ();

    fn update(&mut self, _: Event<Self>, _: &mut Context<Self>) {}

    fn view(&self, view: &mut View<u32>) {
        let state = self.0.borrow();
        view.fit(Rect::new(-150.0, -150.0, 150.0, 150.0), 0.0);
        for (name, version, objects) in &state.shelves {
            let describe = |view: &mut View<u32>| {
                view.list(format!("Shelf {name}"), |list| list.extend(objects.clone()))
            };
            if state.memoised { view.memo(name.to_string(), *version, describe) } else { describe(view) }
        }
        for &(key, level) in &state.amended {
            view.amend(key)
                .fill(Color::from_rgb8(level, 0, 0))
                .label(format!("Amended {level}"))
                .translate((f64::from(level % 9), 0.0));
        }
        view.select(&state.selected);
        view.targets(state.selected.iter().map(|key| key + 1));
    }
}

fn start(state: Rc<RefCell<Shelves>>) -> Host<Shared> {
    let mut host = Host::new(launch().offer(offer("vello-cpu")), Shared(state), Manual::default()).unwrap();
    host.resume(Target::Offscreen);
    host
}

fn rearrange(state: &mut Shelves, random: &mut Random) {
    let [from, to] = [(); 2].map(|()| random.rng.usize(..state.shelves.len()));
    let key = random.rng.u32(..=random.keys);
    let last = state.shelves[from].2.len().saturating_sub(1);
    match random.rng.u32(..8) {
        0 => return state.shelves.swap(from, to),
        1 => return state.amended.push((key, random.rng.u8(..))),
        2 => return state.amended.truncate(state.amended.len().saturating_sub(1)),
        3 => return state.selected = vec![key],
        4 => {
            let moved = state.shelves[from].2.pop();
            state.shelves[to].2.splice(0..0, moved);
        }
        5 => state.shelves[from].2.reverse(),
        6 => {
            let changed = state.shelves[from]
                .2
                .pop()
                .map(|object| object.at(random.place()).fill(INK).z(random.among(&[0, 1])));
            state.shelves[from].2.extend(changed.filter(|_| !random.one_in(3)));
        }
        _ => state.shelves[from].2.insert(random.rng.usize(..=last), random.object()),
    }
    for shelf in [from, to] {
        state.shelves[shelf].1 += 1;
    }
}

#[test]
fn incremental_views_give_the_picture_hits_and_objects_of_a_full_rebuild() {
    for seed in seeds(15) {
        let mut random = Random::new(seed * 4);
        let shelves = (0..3).map(|name| (name, 0, (0..3).map(|_| random.object()).collect())).collect();
        let state = Rc::new(RefCell::new(Shelves { shelves, memoised: true, ..Shelves::default() }));
        let mut host = start(state.clone());
        for step in 0..30 {
            rearrange(&mut state.borrow_mut(), &mut random);
            host.sender().send(()).unwrap();
            host.tick();
            let mut fresh = start(Rc::new(Shelves { memoised: false, ..state.borrow().clone() }.into()));
            assert_eq!((host.view_error(), fresh.view_error()), (None, None));

            let points: Vec<Point> = (0..60).map(|_| random.place()).collect();
            let facts = |host: &Host<Shared>| {
                let objects: Vec<_> = host
                    .scene()
                    .tree()
                    .objects()
                    .map(|node| (node.label().to_owned(), node.bounds()))
                    .collect();
                (
                    objects,
                    points.iter().map(|&point| host.scene().hit(point).copied()).collect::<Vec<_>>(),
                    format!("{:?}", host.selected()),
                )
            };
            assert_eq!(facts(&host), facts(&fresh), "seed {seed}, step {step}");
            let [kept, rebuilt] =
                [&mut host, &mut fresh].map(|host| pollster::block_on(host.screenshot()).unwrap());
            assert_eq!(difference(&kept, &rebuilt), (0.0, 0.0), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_memo_is_skipped_while_its_inputs_and_the_surroundings_it_read_are_equal() {
    let builds = Rc::new(Cell::new([0, 0]));
    let input = Rc::new(Cell::new(0));
    let counted = builds.clone();
    let read = input.clone();
    let game = puppet(move |view| {
        view.memo("board", read.get(), |view| {
            counted.update(|[board, bar]| [board + 1, bar]);
            view.add(square("a", 0.0, 0.0, 20.0));
            view.amend("a").label("Amended");
        });
        view.memo("bar", (), |view| {
            counted.update(|[board, bar]| [board, bar + 1]);
            view.screen(|screen| screen.add(square("menu", screen.viewport().size.width - 9.0, 0.0, 9.0)));
        });
    });
    let mut host = Host::new(launch(), game, Manual::default()).unwrap();
    host.press("Tab Enter Tab");
    assert_eq!(
        (builds.get(), host.focus(), host.scene().object("a").unwrap().label()),
        ([1, 1], Some(&"menu"), "Amended")
    );
    host.resize(Viewport::new(300.0, 200.0));
    assert_eq!(builds.get(), [1, 2]);
    input.set(1);
    host.press("Escape");
    assert_eq!(builds.get(), [2, 2]);
}

#[test]
fn a_key_that_is_also_in_a_skipped_memo_is_a_duplicate() {
    let board =
        |view: &mut View<&'static str>| view.memo("board", (), |view| view.add(square("a", 0.0, 0.0, 20.0)));
    let mut host = Host::new(launch(), puppet(board), Manual::default()).unwrap();
    direct(&mut host, move |puppet, _| {
        puppet.view = Rc::new(move |view| {
            board(view);
            view.add(square("a", 50.0, 0.0, 20.0));
        });
    });
    assert_eq!((host.view_error().unwrap().key, host.scene().hit((5.0, 5.0))), (Some("a"), Some(&"a")));
}

fn with_capacities(capacities: Capacities) -> Launch {
    Launch { capacities, ..launch().offer(offer("vello-cpu")) }
}

#[test]
fn objects_past_the_capacity_are_left_out_of_everything_and_logged_once() {
    let game = puppet(|view| {
        view.memo("first", (), |view| {
            view.extend([square("a", 0.0, 0.0, 20.0), square("b", 30.0, 0.0, 20.0)])
        });
        view.add(square("c", 60.0, 0.0, 20.0));
    });
    let lines = logged(|| {
        let mut host = Host::new(
            with_capacities(Capacities { objects: 2, ..Capacities::default() }),
            game,
            Manual::default(),
        )
        .unwrap();
        host.resume(Target::Offscreen);
        host.press("Tab Tab Tab");
        assert_eq!((host.focus(), host.scene().hit((70.0, 9.0))), (Some(&"a"), None));
        assert_eq!(pollster::block_on(host.screenshot()).unwrap().pixel(70, 9), [255; 4]);
        assert_eq!(Reader::of(host.mirror_snapshot()).labels(), ["Test", "a", "b", "Nothing selected"]);
    });
    std::assert_matches!(&lines[..], [line] if line.contains("capacities.objects"));
}

#[test]
fn images_and_announcements_past_their_capacities_are_dropped_and_logged_once() {
    let black = Image::from_rgba(2, 1, [0, 0, 0, 255].repeat(2)).unwrap();
    let atlas = Atlas::new(black).frame("one", [0, 0, 1, 1]).unwrap().frame("two", [1, 0, 1, 1]).unwrap();
    let sprite = move |(frame, x)| Object::decoration(atlas.sprite(frame).size(9.0, 9.0)).at((x, 9.0));
    let game = puppet(move |view| view.extend([("one", 10.0), ("two", 30.0), ("one", 50.0)].map(&sprite)));
    let lines = logged(|| {
        let mut host = Host::new(
            with_capacities(Capacities { objects: 9, images: 1, announcements: 2, sounds: 1 }),
            game,
            Manual::default(),
        )
        .unwrap();
        host.resume(Target::Offscreen);
        direct(&mut host, |_, context| {
            for text in ["1", "2", "3", "4"] {
                context.announce(text);
            }
        });
        assert_eq!(host.take_speech(), ["3", "4"]);
        let picture = pollster::block_on(host.screenshot()).unwrap();
        assert_eq!([10, 30, 50].map(|x| picture.pixel(x, 9)[0]), [0, 255, 0]);
    });
    assert!(
        matches!(&lines[..], [a, b] if a.contains("capacities.images") && b.contains("capacities.announcements")),
        "{lines:?}"
    );
}

#[test]
fn a_game_can_move_focus_to_an_object_that_its_next_view_adds() {
    let mut host = Host::new(launch(), puppet(|_| {}), Manual::default()).unwrap();
    direct(&mut host, |puppet, context| {
        puppet.view = Rc::new(|view| view.add(square("far", 900.0, 0.0, 20.0)));
        context.announce("Dealt");
        context.focus("far");
    });
    assert_eq!(host.take_speech(), ["Dealt", "far"]);
    assert!(host.camera().visible().contains(Point::new(910.0, 10.0)));
}
