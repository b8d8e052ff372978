//! `palpable bench`.

use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use palpable::{Point, Scene, Vec2};
use palpable_files::decoded;

use crate::board::BoardOptions;
use crate::failure::Failure;
use crate::points::Points;

/// Each figure is the best of this many runs.
const RUNS: usize = 5;
const MOVES: usize = 20_000;

#[derive(Debug, Args)]
pub(crate) struct Bench {
    /// An SVG file
    board: PathBuf,
    /// A file of `x y` lines to query
    #[arg(long, value_name = "FILE")]
    points: PathBuf,
    #[command(flatten)]
    options: BoardOptions,
}

impl Bench {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let file = std::fs::File::open(&self.points)
            .map_err(|error| Failure::in_file(&self.points, format_args!("cannot be read: {error}")))?;
        let points: Vec<Point> =
            Points::new(decoded(file), self.points.display()).collect::<Result<_, _>>()?;
        if points.is_empty() {
            return Err(Failure::in_file(&self.points, "has no points"));
        }
        let [mut build, mut query, mut moves] = [f64::MAX; 3];
        for _ in 0..RUNS {
            // Read afresh, so that nothing worked out for one run's shapes helps the next.
            let board = self.options.open(&self.board)?;
            let keys: Vec<String> = board.objects().iter().map(|object| object.key.clone()).collect();
            let shapes = board.into_object();
            let mut scene = Scene::new();
            let (time, built) = seconds(|| scene.add(shapes));
            built.map_err(|error| Failure::in_file(&self.board, error))?;
            build = build.min(time);

            query = query.min(seconds(|| points.iter().for_each(|&point| _ = black_box(scene.hit(point)))).0);

            let (time, moved) = seconds(|| {
                (0..MOVES).zip(points.iter().cycle()).try_for_each(|(step, &point)| {
                    let by = Vec2::new(13.5, 7.25) * if step % 2 == 0 { 1.0 } else { -1.0 };
                    scene
                        .translate(&keys[step / 2 * 7919 % keys.len()], by)
                        .map(|()| _ = black_box(scene.hit(point)))
                })
            });
            moved.map_err(|error| Failure::in_file(&self.board, error))?;
            moves = moves.min(time);
        }
        let build_ms = build * 1e3;
        let ns_per_query = query * 1e9 / points.len() as f64;
        let move_ns = moves * 1e9 / MOVES as f64;
        Ok(writeln!(
            std::io::stdout(),
            r#"{{"build_ms":{build_ms:.4},"ns_per_query":{ns_per_query:.1},"move_ns":{move_ns:.0}}}"#
        )?)
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}
