//! Lists of points, one `x y` a line.

use std::io::BufRead;

use palpable::Point;
use palpable_files::read_line;

use crate::failure::Failure;

pub(crate) struct Points<R> {
    pub(crate) input: R,
    source: String,
    line: u64,
}

impl<R: BufRead> Points<R> {
    pub(crate) fn new(input: R, source: impl ToString) -> Self {
        Self { input, source: source.to_string(), line: 0 }
    }
}

impl<R: BufRead> Iterator for Points<R> {
    type Item = Result<Point, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.line += 1;
            let problem = match read_line(&mut self.input).transpose()? {
                Ok(text) if text.trim().is_empty() => continue,
                Ok(text) => match parse(&text) {
                    Some(point) => return Some(Ok(point)),
                    None => format!(
                        "{:?} is not a point; write two numbers, like 12.5 40",
                        text.chars().take(60).collect::<String>()
                    ),
                },
                Err(error) => error.to_string(),
            };
            return Some(Err(Failure::input(format_args!("{}, line {}: {problem}", self.source, self.line))));
        }
    }
}

/// A comma may stand between the numbers only with a space after it: `1,5` could be one number or two.
fn parse(text: &str) -> Option<Point> {
    let mut words = text.split_whitespace();
    let (x, y) = (words.next()?.trim_end_matches(',').parse().ok()?, words.next()?.parse().ok()?);
    words.next().is_none().then_some(Point::new(x, y))
}
