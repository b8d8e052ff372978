//! Each feature at two sizes, to show what is slow and what grows faster than its job.

use palpable::conformance::Subject;
use palpable::egui::{GameWidget, egui};
use palpable::svg::{Import, export};
use palpable::vello::VelloCpu;
use palpable::{
    Atlas, Color, Host, Image, Input, Launch, Layout, Object, Shadow, Shape, Text, TileMap, Vec2,
};

use crate::frames::discs;
use crate::table::{Table, change, color, press, settle};
use crate::timing::{each, once, written};

fn row(work: &str, sizes: [usize; 2], time: impl Fn(usize) -> f64) {
    let [small, large] = sizes.map(time);
    println!("| {work} | {} at {} | {} at {} |", written(small), sizes[0], written(large), sizes[1]);
}

fn plain(count: usize, layout: Option<Layout>) -> Host<Table> {
    let mut table = discs(count, count.isqrt(), 24.0);
    table.layout = layout.unwrap_or(table.layout);
    table.host(None).unwrap()
}

fn pan(host: &mut Host<Table>) -> f64 {
    each(2, |step| {
        host.input(Input::Pan(Vec2::new(if step % 2 == 0 { -3.3 } else { 3.3 }, 0.0)));
        settle(host);
    })
}

pub(crate) fn everything() {
    println!("\n| Work | Small | Large |\n|---|--:|--:|");
    figures();
    keys();
    row("Start-up to the first frame, `vello-cpu`, with the mirror", [1000, 100_000], |count| {
        once(|| discs(count, count.isqrt(), 24.0).host(Some("vello-cpu"))).0
    });
    for name in
        ["vello-cpu", "vello", "egui"].into_iter().filter(|name| discs(1, 1, 24.0).host(Some(name)).is_some())
    {
        row(&format!("Mounting `{name}` and its first frame, by the wall clock"), [100, 100_000], |count| {
            let mut host = discs(count, count.isqrt(), 24.0).host(Some(name)).unwrap();
            let remount = || {
                host.resume(palpable::runtime::Target::Offscreen);
                pollster::block_on(host.screenshot()).unwrap()
            };
            once(remount).0
        });
    }
    row("An idle pass of the egui widget, with a screen reader", [1000, 100_000], |count| {
        widget(count, false)
    });
    row("A pass of the egui widget with one change", [1000, 100_000], |count| widget(count, true));
    row("Exporting SVG", [1000, 100_000], |count| {
        let host = plain(count, None);
        once(|| export(host.scene(), &host.camera(), "Table")).0
    });
    row("Suggesting selectors", [1000, 100_000], |count| {
        let bytes = crate::loading::hexes(count);
        once(|| Import::default().suggest(&bytes).unwrap()).0
    });
    row("The kit and the audit, `vello-cpu`", [1000, 20_000], |count| {
        let launch = Launch::new("Table").size(1024.0, 768.0).offer(VelloCpu::offer());
        once(|| assert!(Subject::new(launch, move || discs(count, count.isqrt(), 32.0)).check().passed)).0
    });
}

/// A whole frame, with all of them in view.
fn figures() {
    let atlas = Atlas::new(Image::from_rgba(16, 16, [200, 90, 30, 255].repeat(256)).unwrap())
        .frame("a", [0, 0, 16, 16])
        .unwrap();
    let figure = move |kind: &str, pitch: f64| -> Box<dyn Fn(usize) -> Object<usize>> {
        let tiles = TileMap::hex(pitch / 2.0);
        let sprite = atlas.sprite("a").size(pitch, pitch);
        let square = move |at| Object::part(Shape::rect(0.8 * pitch, 0.8 * pitch)).fill(color(at));
        match kind {
            "text" => {
                Box::new(move |at| Object::part(Text::new(at.to_string(), pitch / 3.0)).fill(Color::BLACK))
            }
            "sprites" => Box::new(move |_| Object::part(sprite.clone())),
            "tiles" => Box::new(move |at| tiles.tile(at, "Tile", (0, 0)).fill(color(at / 7))),
            "clips" => Box::new(move |at| square(at).clip(Shape::circle(0.7 * pitch))),
            _ => Box::new(move |at| square(at).shadow(Shadow::new((1.0, 1.0), pitch / 10.0))),
        }
    };
    for kind in ["text", "sprites", "tiles", "clips", "shadows"] {
        let table = |count: usize| {
            Table::new(
                count,
                count.isqrt(),
                760.0 / count.isqrt() as f64,
                figure(kind, 760.0 / count.isqrt() as f64),
            )
        };
        row(&format!("Building {kind}"), [100, 10_000], |count| once(|| table(count).host(None)).0);
        for name in
            ["vello-cpu", "egui"].into_iter().filter(|name| discs(1, 1, 24.0).host(Some(name)).is_some())
        {
            row(&format!("A whole frame of {kind}, `{name}`"), [100, 10_000], |count| {
                pan(&mut table(count).host(Some(name)).unwrap())
            });
        }
    }
}

fn keys() {
    let sizes = [1000, 100_000];
    for (name, layout, keys) in [
        ("An arrow in a free zone", Layout::Free, ["Right", "Left"]),
        ("An arrow in a list", Layout::List, ["Right", "Left"]),
        ("Tab in a form", Layout::Form, ["Tab", "Shift+Tab"]),
    ] {
        row(name, sizes, |count| {
            let mut host = plain(count, Some(layout));
            press(&mut host, "Tab");
            each(20, |step| _ = press(&mut host, keys[step % 2]))
        });
    }
    row("The first arrow in a free zone", sizes, |count| {
        let mut host = plain(count, Some(Layout::Free));
        press(&mut host, "Tab");
        once(|| press(&mut host, "Right")).0
    });
    row("An arrow off the edge of a free zone", sizes, |count| {
        let mut host = plain(count, Some(Layout::Free));
        press(&mut host, "Tab");
        press(&mut host, "Left");
        each(2, |_| _ = press(&mut host, "Left"))
    });
    row("A letter typed in find", sizes, |count| {
        let mut host = plain(count, None);
        press(&mut host, "/");
        each(2, |step| {
            if step % 2 == 0 {
                host.input(Input::key('7'))
            } else {
                host.input(Input::key(palpable::KeyName::Backspace))
            }
            host.input(Input::Text("7".into()));
            settle(&mut host);
        })
    });
    row("Opening and closing help", sizes, |count| {
        let mut host = plain(count, None);
        press(&mut host, "Tab");
        each(2, |_| _ = [press(&mut host, "F1"), press(&mut host, "Escape")])
    });
    row("An amendment in a memoised board", sizes, |count| {
        let mut host = plain(count, None);
        each(100, |_| change(&mut host))
    });
}

fn widget(count: usize, changes: bool) -> f64 {
    let context = egui::Context::default();
    context.enable_accesskit();
    let mut widget = GameWidget::new(
        &context,
        Launch::new("Table"),
        discs(count, count.isqrt(), 24.0),
        std::collections::BTreeMap::new(),
        std::collections::BTreeMap::new(),
    )
    .unwrap();
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1024.0, 768.0));
    each(3, |_| {
        changes.then(|| widget.host().sender().send(()).unwrap());
        let mut output = context
            .run_ui(egui::RawInput { screen_rect: Some(screen), ..Default::default() }, |ui| {
                _ = widget.show(ui)
            });
        output.textures_delta.clear();
    })
}
