//! The rest of the loop: keys, views and frames.

use std::hint::black_box;

use palpable::kurbo::{Circle, Shape as _};
use palpable::runtime::Mount;
use palpable::scene::Frame;
use palpable::svg::Import;
use palpable::vello::VelloCpu;
use palpable::{Affine, Camera, Color, Input, Object, Point, Shape, Vec2, Viewport};
use resvg::{tiny_skia, usvg};

use crate::baseline::Baseline;
use crate::layouts;
use crate::table::{Table, change, color, press, settle};
use crate::timing::{boards, costing, each, faster};

pub(crate) fn discs(count: usize, columns: usize, pitch: f64) -> Table {
    Table::new(count, columns, pitch, move |at| {
        Object::part(Shape::circle(0.4 * pitch)).fill(color(at)).stroke(1.0, Color::BLACK)
    })
}

pub(crate) fn key_press() {
    let [(few, _), (many, [selecting, panning])] = [(100, 10), (100_000, 316)].map(|(count, columns)| {
        let mut host = discs(count, columns, 24.0).host(None).unwrap();
        let mut sent = press(&mut host, "Tab");
        let keys = ["Right", "Enter", "Left", "Enter"];
        let time = 2.0 * each(2000, |step| sent = sent.max(press(&mut host, keys[step % 4])));
        host.input(Input::Pan(Vec2::new(5.0, 0.0)));
        (time, [sent, settle(&mut host)])
    });
    let work = format!(
        "An arrow and Enter among 100,000, through to the mirror (nodes sent: {selecting}; for a pan: {panning})"
    );
    costing(&work, many, "Among 100", few);
}

pub(crate) fn unmemoised_view() {
    let mut table = discs(1000, 32, 24.0);
    table.is_memoised = false;
    let mut host = table.host(None).unwrap();
    let layout = layouts::hexes(100_000);
    let mut random = fastrand::Rng::with_seed(0);
    let mut baseline = Baseline::new(&layout.shapes);
    let queries = 1000.0
        * each(100_000, |_| {
            _ = black_box(
                baseline.hit(Point::new(random.f64() * layout.area.x1, random.f64() * layout.area.y1)),
            )
        });
    costing(
        "An unmemoised view of 1,000 with one change",
        each(200, |_| change(&mut host)),
        "1,000 baseline queries of 100,000 hexes",
        queries,
    );
}

pub(crate) fn one_change() {
    let columns = 116;
    let pitch = 8.8;
    let mut host = discs(10_000, columns, pitch).host(Some("vello-cpu")).unwrap();
    let mut context = vello_cpu::RenderContext::new(1024, 768);
    let mut pixmap = vello_cpu::Pixmap::new(1024, 768);
    let mut resources = vello_cpu::Resources::new();
    let disc = Circle::new(Point::ZERO, 0.4 * pitch).to_path(0.1);
    let plain = each(2, |_| {
        context.reset();
        context.set_stroke(palpable::kurbo::Stroke::new(1.0));
        for at in 0..10_000 {
            context.set_transform(Affine::translate((
                ((at % columns) as f64 + 0.5) * pitch,
                ((at / columns) as f64 + 0.5) * pitch,
            )));
            context.set_paint(color(at));
            context.fill_path(&disc);
            context.set_paint(Color::BLACK);
            context.stroke_path(&disc);
        }
        context.flush();
        context.render(&mut pixmap, &mut resources);
    });
    faster(
        "One of 10,000 changed, `vello-cpu`",
        each(50, |_| change(&mut host)),
        "Plain vello_cpu drawing all",
        plain,
    );
    let Some(mut host) = discs(10_000, columns, pitch).host(Some("egui")) else {
        return println!("| egui cannot mount | | | |");
    };
    let whole = each(1, |_| {
        host.redraw();
        settle(&mut host);
    });
    faster("One of 10,000 changed, `egui`", each(10, |_| change(&mut host)), "Tessellating all", whole);
}

pub(crate) fn panning() {
    for name in ["vello-cpu", "vello", "egui"] {
        // 37 by 28 show, and the pan stays within them.
        let times = [(37 * 28, 37), (100_000, 316)].map(|(count, columns)| {
            let mut host = discs(count, columns, 28.0).host(Some(name))?;
            Some(each(4, |step| {
                host.input(Input::Pan(Vec2::new(if step % 2 == 0 { -7.3 } else { 7.3 }, 0.0)));
                settle(&mut host);
            }))
        });
        match times {
            [Some(few), Some(many)] => {
                costing(&format!("Panning over 1,036 of 100,000, `{name}`"), many, "Those alone", few)
            }
            _ => println!("| {name} cannot mount | | | |"),
        }
    }
}

/// The camera pans and zooms a little for each frame.
pub(crate) fn full_frames() {
    for (name, bytes) in boards().into_iter().filter(|(name, _)| ["island", "world-names"].contains(&&**name))
    {
        let board = Import::default().read(&bytes).unwrap();
        let viewport = Viewport { size: board.bounds().size(), scale_factor: 1.0 };
        let camera = |step: usize| {
            let mut camera = Camera::new(viewport);
            camera.zoom_about(viewport.size.to_rect().center(), 1.0 - 0.0007 * (step % 20) as f64);
            camera.pan(Vec2::new(0.37, 0.21) * (step % 20) as f64);
            camera
        };
        let scene = board.into_scene().unwrap();
        let tree = crate::loading::parse(&bytes);
        let mut presenter = pollster::block_on(VelloCpu::offer().mount(Mount::offscreen(viewport))).unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(viewport.pixels()[0], viewport.pixels()[1]).unwrap();
        let theirs = each(20, |step| {
            #[expect(clippy::cast_possible_truncation, reason = "resvg draws in f32")]
            let [a, b, c, d, e, f] = camera(step).scene_to_window().as_coeffs().map(|part| part as f32);
            pixmap.fill(tiny_skia::Color::WHITE);
            resvg::render(&tree, usvg::Transform::from_row(a, b, c, d, e, f), &mut pixmap.as_mut());
        });
        let ours = each(20, |step| presenter.present(&Frame::new(scene.tree(), camera(step))).unwrap());
        faster(&format!("A whole frame of {name} under a moving camera, `vello-cpu`"), ours, "resvg", theirs);
    }
}
