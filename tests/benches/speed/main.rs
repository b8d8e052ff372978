//! Times Palpable beside its peers, in one run, and prints tables in Markdown.
//!
//! `cargo bench -p palpable-tests -- [hits|keys|view|change|pan|frame|load|wide|turns]... [--chart FILE.svg]`.
//! With `PALPABLE_BOARDS` naming a folder of SVG files, those are timed too.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod baseline;
mod chart;
mod frames;
mod hits;
mod layouts;
mod loading;
mod table;
mod timing;
mod turns;
mod wide;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, hexes] = &arguments[..]
        && flag == loading::MEMORY_FLAG
    {
        return loading::print_memory(hexes.parse().unwrap());
    }
    let (parts, chart) = match &arguments[..] {
        [parts @ .., flag, file] if flag == "--chart" => (parts, Some(file)),
        parts => (parts, None),
    };
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if wants("hits") {
        let ratios = hits::beside_the_baseline();
        if let Some(file) = chart {
            std::fs::write(file, chart::draw(&ratios)).unwrap();
        }
        hits::on_real_boards();
    }
    let of_the_loop: [(&str, fn()); 6] = [
        ("keys", frames::key_press),
        ("view", frames::unmemoised_view),
        ("change", frames::one_change),
        ("pan", frames::panning),
        ("frame", frames::full_frames),
        ("load", loading::beside_usvg),
    ];
    let wanted: Vec<_> = of_the_loop.into_iter().filter(|(part, _)| wants(part)).collect();
    if !wanted.is_empty() {
        println!("\n| Work | Palpable | Beside | Ratio |\n|---|--:|---|--:|");
        for (_, time) in wanted {
            time();
        }
    }
    if wants("wide") {
        wide::everything();
    }
    if wants("turns") {
        turns::everything();
    }
}
