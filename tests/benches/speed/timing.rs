//! Clocks, and how times are written.

use std::path::PathBuf;
use std::time::Instant;

use cpu_time::ThreadTime;

/// Seconds by the wall clock, and what the work gave.
pub(crate) fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// This thread's own seconds for each of `steps` calls, in the best of five runs. Waiting for a GPU is left out.
pub(crate) fn each(steps: usize, mut work: impl FnMut(usize)) -> f64 {
    let run = |run: usize| {
        let start = ThreadTime::now();
        (run * steps..(run + 1) * steps).for_each(&mut work);
        start.elapsed().as_secs_f64() / steps as f64
    };
    (0..5).map(run).fold(f64::MAX, f64::min)
}

pub(crate) fn written(seconds: f64) -> String {
    let (value, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .map(|(scale, unit)| (seconds * scale, unit))
        .find(|(value, _)| *value >= 1.0)
        .unwrap_or((seconds * 1e9, "ns"));
    format!("{value:.*} {unit}", usize::from(value < 10.0))
}

/// A line of the loop's table, for work that should be quicker than a peer's.
pub(crate) fn faster(work: &str, ours: f64, peer: &str, theirs: f64) {
    println!("| {work} | {} | {peer}, {} | {:.1}x faster |", written(ours), written(theirs), theirs / ours);
}

/// A line of the loop's table, for work that should cost little more than something else.
pub(crate) fn costing(work: &str, ours: f64, other: &str, theirs: f64) {
    println!(
        "| {work} | {} | {other}, {} | {:.2}x the cost |",
        written(ours),
        written(theirs),
        ours / theirs
    );
}

/// The project's own boards, then any in `PALPABLE_BOARDS`, each with its name.
pub(crate) fn boards() -> Vec<(String, Vec<u8>)> {
    let folder =
        std::env::var_os("PALPABLE_BOARDS").into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut others: Vec<PathBuf> = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "svg"))
        .collect();
    others.sort();
    let island =
        PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/palpable-cli/assets/island.svg"));
    let read =
        |path: PathBuf| (path.file_stem().unwrap().to_string_lossy().into(), std::fs::read(&path).unwrap());
    [island].into_iter().chain(others).map(read).collect()
}
