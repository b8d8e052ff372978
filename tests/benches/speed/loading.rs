//! From a file's bytes to the first query.

use std::hint::black_box;
use std::process::Command;
use std::sync::LazyLock;

use palpable::Scene;
use palpable::svg::Import;
use resvg::usvg;

use crate::timing::{boards, costing, once};

/// Makes the program load this many hexes, print its peak memory, and stop.
pub(crate) const MEMORY_FLAG: &str = "--memory-of";

pub(crate) fn hexes(count: usize) -> Vec<u8> {
    let columns = count.isqrt();
    let hex = |at: usize| {
        let (x, y) = (at % columns * 42 + at / columns % 2 * 21, at / columns * 36);
        format!(
            r##"<path id="hex{at}" d="M21 0L42 12V36L21 48 0 36V12Z" transform="translate({x} {y})" fill="#{:06x}"/>"##,
            at * 0x9E_3779 % 0x100_0000
        )
    };
    let shapes: Vec<String> = (0..count).map(hex).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}">{}</svg>"#,
        columns * 42 + 21,
        columns * 36 + 84,
        shapes.join("\n")
    )
    .into()
}

pub(crate) fn parse(bytes: &[u8]) -> usvg::Tree {
    static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
        usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_font_data(dejavu::sans::regular().into());
            fonts.load_font_data(dejavu::sans::bold().into());
            fonts.set_serif_family("DejaVu Sans");
            fonts.set_sans_serif_family("DejaVu Sans");
            fonts
        })
    });
    usvg::Tree::from_data(
        bytes,
        &usvg::Options::default(),
        &usvg::Resolvers { image_href: Default::default(), font: &*FONTS },
    )
    .unwrap()
}

fn load(bytes: &[u8]) -> Scene<String> {
    let scene = Import::default().read(bytes).unwrap().into_scene().unwrap();
    black_box(scene.hit((100.0, 100.0)));
    scene
}

fn best<T>(work: impl Fn() -> T) -> f64 {
    (0..5).map(|_| once(&work).0).fold(f64::MAX, f64::min)
}

pub(crate) fn beside_usvg() {
    let [some, many] = [10_000, 100_000].map(hexes);
    let own = boards()
        .into_iter()
        .chain([("10,000 hexes".into(), some.clone()), ("100,000 hexes".into(), many.clone())]);
    for (name, bytes) in own {
        costing(&format!("Loading {name}"), best(|| load(&bytes)), "usvg's parse", best(|| parse(&bytes)));
    }
    let memory = |count: usize| {
        let output = Command::new(std::env::current_exe().unwrap())
            .args([MEMORY_FLAG, &count.to_string()])
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().ok()
    };
    let time = best(|| load(&many)) / best(|| load(&some));
    let peaks = memory(10_000).zip(memory(100_000));
    let memory = peaks.map_or("not measured".into(), |(some, many)| {
        format!("{many:.0} MB at the peak, {:.1}x", many / some)
    });
    println!("| Loading 100,000 hexes | {memory} | 10,000 hexes | {time:.1}x the time |");
}

/// In megabytes, beyond what the program had before.
pub(crate) fn print_memory(count: usize) {
    let field = |name: &str| {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix(name)?.trim().strip_suffix(" kB")?.parse::<f64>().ok())
    };
    let before = field("VmRSS:");
    black_box(load(&hexes(count)));
    if let Some((before, peak)) = before.zip(field("VmHWM:")) {
        println!("{}", (peak - before) / 1e3);
    }
}
