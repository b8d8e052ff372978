//! Text, sprites and tiles, as they are drawn.

use palpable::{Anchor, Atlas, Image, Object, Rect, Text, TileMap};

use crate::support::logged::logged;
use crate::support::pickers::{Picker, camera};
use crate::support::{INK, scene_of};

/// The ink of each column of some text, left to right.
fn ink(text: Text) -> Vec<usize> {
    let picture =
        Picker::new("vello-cpu").draw(&scene_of([Object::<()>::decoration(text)]), camera(120.0, 60.0));
    (0..120).map(|x| (0..60).filter(|&y| picture.pixel(x, y)[0] < 128).count()).collect()
}

#[test]
fn right_to_left_text_starts_at_the_right() {
    let both = ink(Text::new("שי", 40.0));
    let second_alone = ink(Text::new("י", 40.0));
    assert!(second_alone[..8].iter().sum::<usize>() > 10);
    assert_eq!(both[..8], second_alone[..8]);
}

#[test]
#[ignore = "needs an installed font with Devanagari"]
fn a_script_that_the_default_font_lacks_comes_from_an_installed_one() {
    // Two missing characters would both be drawn as the same box.
    assert_ne!(ink(Text::new("क", 40.0)), ink(Text::new("र", 40.0)));
}

fn atlas() -> Atlas {
    // Two frames of 2 x 2: one red with a clear top left pixel, and one blue.
    let pixels = [
        [0, 0, 0, 0],
        [255, 0, 0, 255],
        [0, 0, 255, 255],
        [0, 0, 255, 255],
        [255, 0, 0, 255],
        [255, 0, 0, 255],
        [0, 0, 255, 255],
        [0, 0, 255, 255],
    ];
    let sheet = Image::from_png(&Image::from_rgba(4, 2, pixels.concat()).unwrap().to_png()).unwrap();
    Atlas::new(sheet).frame("notched", [0, 0, 2, 2]).unwrap().frame("blue", [2, 0, 2, 2]).unwrap()
}

#[test]
fn a_sprite_is_hit_by_its_frame_or_its_alpha_and_shows_only_its_own_pixels() {
    let sprite = || atlas().sprite("notched").size(40.0, 40.0).anchor(Anchor::TopLeft);
    let framed = scene_of([Object::new(1, "Sprite", sprite())]);
    let exact = scene_of([Object::new(1, "Sprite", sprite().hit_by_alpha())]);
    let points = [(5.0, 5.0).into(), (35.0, 5.0).into()];
    for mut picker in ["reference", "vello-cpu"].map(Picker::new) {
        assert_eq!(picker.pick(&framed, camera(50.0, 50.0), &points), [Some(1), Some(1)]);
        assert_eq!(picker.pick(&exact, camera(50.0, 50.0), &points), [None, Some(1)]);
    }
    assert_eq!(Picker::new("vello-cpu").draw(&framed, camera(50.0, 50.0)).pixel(39, 39), [255, 0, 0, 255]);
    let natural = scene_of([Object::new(1, "Sprite", atlas().sprite("blue"))]);
    assert_eq!(natural.object(&1).unwrap().bounds(), Some(Rect::new(-1.0, -1.0, 1.0, 1.0)));
    assert!(atlas().frame("outside", [3, 0, 2, 2]).unwrap_err().to_string().contains("outside"));
}

#[test]
fn an_unknown_frame_draws_nothing_and_is_logged_once() {
    let atlas = atlas();
    let lines = logged(|| {
        let scene =
            scene_of([1, 2].map(|key| Object::new(key, "Ghost", atlas.sprite("ghost").size(9.0, 9.0))));
        assert!(
            Picker::new("vello-cpu").draw(&scene, camera(4.0, 4.0)).rgba().iter().all(|&level| level == 255)
        );
        assert_eq!(scene.hit((0.0, 0.0)), None);
    });
    assert_eq!(lines, ["the atlas has no frame called \"ghost\", so nothing is drawn for it"]);
}

#[test]
fn tiles_of_one_colour_are_drawn_as_one_batch_with_no_seams() {
    for map in [TileMap::square(7.3), TileMap::hex(4.3)] {
        let scene = scene_of((0..400).map(|at| map.tile(at, "Tile", (at % 20, at / 20)).fill(INK)));
        assert!((0..400).all(|at| scene.hit(map.center((at % 20, at / 20))) == Some(&at)));
        let picture = Picker::new("vello-cpu").draw(&scene, camera(160.0, 160.0));
        // Drawn one by one, their soft edges would let the background through.
        assert!((0..80 * 80).all(|i| picture.pixel(10 + i % 80, 10 + i / 80)[0] <= 31));
    }
}

fn a_picture_drawn_small_averages_its_pixels(name: &str) {
    let pixels = (0..600 * 600).flat_map(|at| if at % 6 == 0 { [0, 0, 0, 255] } else { [255; 4] });
    let image = Image::from_rgba(600, 600, pixels.collect()).unwrap();
    let paint = palpable::Paint::image(
        &image,
        palpable::scene::peniko::Extend::Pad,
        palpable::Affine::scale(97.0 / 600.0),
    );
    let scene = scene_of([Object::<()>::decoration(Rect::new(0.0, 0.0, 97.0, 97.0)).fill(paint)]);
    let picture = Picker::new(name).draw(&scene, camera(97.0, 97.0));
    let row: Vec<u8> = (2..95).map(|x| picture.pixel(x, 40)[0]).collect();
    assert!(row.iter().all(|level| level.abs_diff(212) <= 6), "{row:?}");
}
crate::support::pickers::on_pickers!(a_picture_drawn_small_averages_its_pixels);
