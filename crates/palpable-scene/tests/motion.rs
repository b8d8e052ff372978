//! Things that enter, leave, fade, flip and fly.

#![cfg(test)]

use std::time::Duration;

use palpable_scene::color::palette::css::{BLUE, RED};
use palpable_scene::{
    Easing, Layer, Motion, NodeRef, Object, Pace, Paint, Point, Rect, Scene, Transition, Vec2,
};

const SECOND: Duration = Duration::from_secs(1);
const EVEN: Motion = Motion::new(SECOND).easing(Easing::Linear);

fn card(key: u8, x: f64) -> Object<u8> {
    Object::new(key, "Card", Rect::new(-10.0, -10.0, 10.0, 10.0)).fill(RED).at((x, 0.0))
}

fn scene(board: Vec<Object<u8>>) -> Scene<u8> {
    let mut scene = Scene::new();
    scene.reconcile(board, Vec::new()).unwrap();
    scene
}

fn painted(scene: &Scene<u8>) -> Vec<NodeRef<'_>> {
    scene.tree().root(Layer::Board).subtree().filter(|node| !node.paints().is_empty()).collect()
}

/// The middle, the width and the opacity of each thing that is painted.
fn looks(scene: &Scene<u8>) -> Vec<[f64; 3]> {
    let look = |node: NodeRef<'_>| {
        let bounds = node.to_layer().transform_rect_bbox(node.paints()[0].0.bounds());
        let opacity: f32 = node.lineage().map(NodeRef::opacity).product();
        [bounds.center().x, bounds.width(), opacity.into()].map(|number| (number * 10.0).round() / 10.0)
    };
    painted(scene).into_iter().map(look).collect()
}

#[test]
fn a_glide_waits_for_its_delay_follows_its_easing_and_fades_too() {
    let easings = [Easing::Linear, Easing::In, Easing::Out, Easing::InOut, Easing::Overshoot];
    for (easing, halfway) in easings.into_iter().zip([50.0, 25.0, 75.0, 50.0, 112.5]) {
        let motion = Motion::new(SECOND).delay(SECOND).easing(easing);
        let mut scene = scene(vec![card(0, 0.0).glide(motion)]);
        scene.edit(&0, |card| card.at((100.0, 0.0)).opacity(0.2)).unwrap();
        assert_eq!(scene.tree().still_at(), Some(2 * SECOND));
        scene.advance(SECOND);
        assert_eq!(looks(&scene), [[0.0, 20.0, 1.0]]);
        scene.advance(SECOND * 3 / 2);
        assert_eq!(looks(&scene)[0][0], halfway);
        assert!(easing != Easing::Linear || looks(&scene)[0][2] == 0.6);
        scene.advance(2 * SECOND);
        assert_eq!((looks(&scene), scene.tree().still_at()), (vec![[100.0, 20.0, 0.2]], None));
    }
}

#[test]
fn things_enter_and_leave_each_way_but_not_in_the_first_view() {
    let slide = Transition::Slide(Vec2::new(40.0, 0.0));
    let ways = [
        (Transition::Fade, [0.0, 20.0, 0.5]),
        (Transition::Grow, [0.0, 10.0, 1.0]),
        (slide, [20.0, 20.0, 0.5]),
    ];
    for (transition, halfway) in ways {
        let visitor = |key, x| card(key, x).enter(transition, EVEN).leave(transition, EVEN);
        let mut scene = scene(vec![visitor(0, -99.0)]);
        assert!(!scene.tree().is_moving());

        scene.reconcile(vec![visitor(0, -99.0), visitor(1, 0.0)], Vec::new()).unwrap();
        scene.advance(SECOND / 2);
        assert_eq!(looks(&scene)[1], halfway);
        scene.advance(SECOND);

        for _ in 0..2 {
            scene.reconcile(vec![visitor(0, -99.0)], Vec::new()).unwrap();
        }
        assert_eq!((scene.hit(Point::ZERO), scene.tree().objects().count()), (None, 1));
        scene.advance(SECOND * 3 / 2);
        assert_eq!(looks(&scene)[1], halfway);
        scene.advance(2 * SECOND);
        assert_eq!(looks(&scene).len(), 1);
    }
}

#[test]
fn a_flip_shows_the_old_side_and_then_the_new_on_the_way() {
    let mut scene = scene(vec![card(0, 0.0).flip(false, EVEN)]);
    scene.reconcile(vec![card(0, 90.0).fill(BLUE).flip(true, EVEN)], Vec::new()).unwrap();
    assert_eq!(*painted(&scene)[1].paints()[0].1, Paint::Solid(RED));
    scene.advance(SECOND / 3);
    assert_eq!(looks(&scene), [[30.0, 0.0, 1.0], [30.0, 10.0, 1.0]]);
    scene.advance(SECOND * 2 / 3);
    assert_eq!(looks(&scene), [[60.0, 10.0, 1.0], [60.0, 0.0, 1.0]]);
    scene.advance(SECOND);
    assert_eq!(looks(&scene), [[90.0, 20.0, 1.0]]);
}

#[test]
fn a_flight_shows_only_on_its_way_and_is_never_hit() {
    let mut scene = scene(Vec::new());
    scene.fly(card(0, 0.0), Layer::Board, [Point::ZERO, Point::new(100.0, 0.0)], EVEN.delay(SECOND)).unwrap();
    assert_eq!(looks(&scene), [[0.0, 20.0, 0.0]]);
    scene.advance(SECOND * 3 / 2);
    assert_eq!((looks(&scene), scene.hit((50.0, 0.0))), (vec![[50.0, 20.0, 1.0]], None));
    scene.advance(2 * SECOND);
    assert!(looks(&scene).is_empty());
}

#[test]
fn what_moves_is_on_top_until_it_arrives() {
    let board = |x| vec![Object::group().child(card(0, x).glide(EVEN)), card(1, 50.0).z(9), card(2, 100.0)];
    let mut scene = scene(board(0.0));
    scene.reconcile(board(100.0), Vec::new()).unwrap();
    scene.advance(SECOND / 2);
    assert_eq!(scene.hit_all((50.0, 0.0)), [&0, &1]);
    scene.advance(SECOND);
    assert_eq!(scene.hit_all((100.0, 0.0)), [&2, &0]);
}

fn random_board(random: &mut fastrand::Rng) -> Vec<Object<u8>> {
    let mut board: Vec<Object<u8>> = Vec::new();
    for key in 0..8 {
        let transition = random.choice([Transition::Fade, Transition::Grow]).unwrap();
        let mut object = card(key, 7.0 * f64::from(random.u8(..6))).opacity([1.0, 0.5][random.usize(..2)]);
        object =
            object.glide(EVEN).enter(transition, EVEN).leave(transition, EVEN).flip(random.u8(..2), EVEN);
        if random.bool() {
            object = object.children(board.pop());
        }
        if random.u8(..4) > 0 {
            board.push(object);
        }
    }
    board
}

#[test]
fn however_motion_ends_the_scene_is_as_if_nothing_had_moved() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut moving = scene(random_board(&mut random));
        let mut now = Duration::ZERO;
        let mut last = Vec::new();
        for _ in 0..6 {
            now += Duration::from_millis(random.u64(..900));
            moving.advance(now);
            last = random_board(&mut random);
            moving.reconcile(last.clone(), Vec::new()).unwrap();
        }
        match seed % 3 {
            0 => moving.advance(now + SECOND),
            1 => moving.finish_motion(),
            _ => moving.set_pace(Pace { reduced_motion: true, ..Pace::default() }),
        }
        let still = scene(last);
        assert_eq!(looks(&moving), looks(&still), "seed {seed}");
        for x in (-12..150).map(|x| f64::from(x) + 0.5) {
            assert_eq!(moving.hit_all((x, 0.0)), still.hit_all((x, 0.0)), "seed {seed}");
        }
    }
}

#[test]
fn under_reduced_motion_nothing_lingers_or_flies() {
    let mut scene = scene(vec![card(0, 0.0).leave(Transition::Fade, EVEN)]);
    scene.set_pace(Pace { reduced_motion: true, ..Pace::default() });
    scene.reconcile(vec![card(1, 5.0).enter(Transition::Grow, EVEN)], Vec::new()).unwrap();
    scene.fly(card(2, 0.0), Layer::Board, [Point::ZERO; 2], EVEN).unwrap();
    assert_eq!((looks(&scene), scene.tree().is_moving()), (vec![[5.0, 20.0, 1.0]], false));
}
