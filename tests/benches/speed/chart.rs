//! The hit test's ratios as a bar chart.

use std::fmt::Write;

use crate::hits::Ratios;

const ROW: f64 = 24.0;
const WIDTH: f64 = 190.0;

/// A panel for each measure, on a scale of powers of two, with bars that start at the baseline's speed.
pub(crate) fn draw(rows: &[Ratios]) -> String {
    let height = 74.0 + ROW * rows.len() as f64;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {height}" font-family="sans-serif" font-size="13">"#
    );
    _ = writeln!(
        svg,
        "<title>How many times faster than the baseline</title>\n<rect width=\"780\" height=\"{height}\" fill=\"#fff\"/>"
    );
    for (measure, title) in ["Query", "Move and query", "Build"].into_iter().enumerate() {
        let x = |ratio: f64| {
            140.0 + (WIDTH + 20.0) * measure as f64 + WIDTH * (ratio.log2().clamp(-3.0, 5.0) + 3.0) / 8.0
        };
        _ = writeln!(svg, r#"<text x="{:.0}" y="22" font-weight="bold">{title}</text>"#, x(1.0));
        for (at, (name, ratios)) in rows.iter().enumerate() {
            let ratio = ratios[measure];
            let y = 36.0 + ROW * at as f64;
            let from = x(ratio.min(1.0));
            let to = x(ratio.max(1.0));
            let color = if ratio < 1.0 { "#b5542b" } else { "#1d6a8f" };
            _ = write!(
                svg,
                r#"<rect x="{from:.1}" y="{y}" width="{:.1}" height="16" fill="{color}"/>"#,
                to - from
            );
            _ = writeln!(svg, r#"<text x="{:.1}" y="{}">{ratio:.1}x</text>"#, to + 5.0, y + 13.0);
            (measure == 0).then(|| writeln!(svg, r#"<text x="12" y="{}">{name}</text>"#, y + 13.0));
        }
        _ = writeln!(svg, r##"<path d="M{:.1} 30V{}" stroke="#222"/>"##, x(1.0), height - 38.0);
    }
    svg + &format!(
        "<text x=\"12\" y=\"{}\">Times the speed of the rstar and kurbo baseline, on a logarithmic scale</text></svg>\n",
        height - 14.0
    )
}
