//! Pictures from files. Those in `pictures/` are a red square beside a blue one, as another program wrote them.

#![cfg(all(test, feature = "jpeg"))]

use palpable_scene::{Image, ImageError, Object, Scene};

const BASELINE: &[u8] = include_bytes!("pictures/baseline.jpg");

fn is_near(pixel: [u8; 4], color: [u8; 4]) -> bool {
    pixel.into_iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) < 12)
}

#[test]
fn each_kind_of_jpeg_gives_the_same_picture_and_one_call_makes_it_an_object() {
    for file in [BASELINE, include_bytes!("pictures/progressive.jpg"), include_bytes!("pictures/cmyk.jpg")] {
        let image = Image::from_jpeg(file).unwrap();
        assert!(
            is_near(image.pixel(4, 8), [255, 0, 0, 255]) && is_near(image.pixel(28, 8), [0, 0, 255, 255])
        );

        let mut scene = Scene::new();
        scene.add(Object::new((), "Flag", &image)).unwrap();
        assert_eq!([15.0, 17.0].map(|x| scene.hit((x, 7.0)).is_some()), [true, false]);
    }
}

#[test]
fn a_photograph_that_was_taken_sideways_is_upright() {
    let turned_right =
        b"\xFF\xE1\x00\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let image = Image::from_jpeg(&[&BASELINE[..2], turned_right, &BASELINE[2..]].concat()).unwrap();
    assert_eq!((image.width(), image.height()), (16, 32));
    assert!(is_near(image.pixel(8, 4), [255, 0, 0, 255]));
}

#[test]
fn what_is_no_jpeg_or_too_large_is_refused() {
    for file in [&b""[..], b"<svg/>", &BASELINE[..40]] {
        std::assert_matches!(Image::from_jpeg(file), Err(ImageError::Jpeg(_)));
    }
    let mut vast = BASELINE.to_vec();
    let frame = vast.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    vast[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    std::assert_matches!(Image::from_jpeg(&vast), Err(ImageError::Size(12288, 12288)));
}
