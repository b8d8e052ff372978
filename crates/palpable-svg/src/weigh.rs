//! Counts what a file would come to with every copy made, before any is.

use crate::limits::{Limit, MAX_ELEMENTS, MAX_NESTING, MAX_RASTER_PIXELS, MAX_SEGMENTS, SEGMENTS_A_LETTER};
use crate::source::{Element, HTML, Source};

#[derive(Clone, Copy, Default)]
struct Weight {
    elements: u64,
    segments: u64,
    /// The least that its embedded images can have.
    pixels: u64,
    depth: u32,
}

struct Scales<'a> {
    source: &'a Source<'a>,
    /// By element. One that is being weighed counts as nothing, since usvg drops a copy of a thing inside itself.
    known: Vec<Option<Weight>>,
    count_segments: fn(&str, bool) -> usize,
}

pub(crate) fn weigh(source: &Source<'_>) -> Result<(), Limit> {
    let by = |count_segments| {
        Scales { source, known: vec![None; source.elements.len()], count_segments }.weigh(0, 0)
    };
    // Nearly every file is within the limits even with a segment for every two bytes, which takes no parsing to tell.
    by(|data, _| data.len() / 2).or_else(|_| by(count_segments))?;
    Ok(())
}

/// Stops once it is past the limit.
fn count_segments(data: &str, is_path: bool) -> usize {
    let most = usize::try_from(MAX_SEGMENTS + 1).unwrap_or(usize::MAX);
    if is_path {
        svgtypes::PathParser::from(data).take(most).count()
    } else {
        svgtypes::PointsParser::from(data).take(most).count()
    }
}

impl Scales<'_> {
    fn weigh(&mut self, index: usize, above: u32) -> Result<Weight, Limit> {
        Limit::Nesting.unless(above + self.known[index].map_or(0, |known| known.depth) <= MAX_NESTING)?;
        if let Some(known) = self.known[index] {
            return Ok(known);
        }
        self.known[index] = Some(Weight::default());
        let source = self.source;
        let element = &self.source.elements[index];
        let mut sum = self.own(element);
        let linked = [element.copied_id(), element.style.link("clip-path"), element.style.link("mask")];
        let once = source.children(index).chain(linked.into_iter().filter_map(|id| source.find(id?)));
        let once = once.chain(self.inner_patterns(index));
        let markers = self.marker(index).map(|marker| (marker, sum.segments));
        for (part, copies) in once.map(|part| (part, 1)).chain(markers) {
            let weight = self.weigh(part, above + 1)?;
            sum.elements += copies * weight.elements;
            sum.segments += copies * weight.segments;
            sum.pixels += copies * weight.pixels;
            sum.depth = sum.depth.max(weight.depth + 1);
            sum.check()?;
        }
        self.known[index] = Some(sum);
        sum.check().map(|()| sum)
    }

    /// What is drawn at each of an element's vertices.
    fn marker(&self, index: usize) -> Option<usize> {
        let source = self.source;
        let mut lineage = [index].into_iter().chain(source.ancestors(index)).chain([0]);
        source.find(lineage.find_map(|at| source.elements[at].style.link("marker-mid"))?)
    }

    /// The patterns that a pattern is made of. Any other use of one shares a single copy.
    fn inner_patterns(&self, index: usize) -> Vec<usize> {
        let source = self.source;
        let element = &self.source.elements[index];
        let lineage = || [index].into_iter().chain(source.ancestors(index)).map(|at| &source.elements[at]);
        if element.in_picture || lineage().all(|around| around.tag != "pattern") {
            return Vec::new();
        }
        let paints = ["fill", "stroke"].map(|paint| lineage().find_map(|around| around.style.link(paint)));
        let links = paints.into_iter().chain([element.href().and_then(|link| link.strip_prefix('#'))]);
        links.filter_map(|id| source.find(id?)).filter(|&at| source.elements[at].tag == "pattern").collect()
    }

    fn own(&self, element: &Element<'_>) -> Weight {
        let segments = |name, is_path| {
            element.node.attribute(name).map_or(0, |data| (self.count_segments)(data, is_path)) as u64
        };
        let letters = || {
            element
                .node
                .children()
                .filter(|node| node.is_text())
                .filter_map(|node| node.text())
                .map(|text| text.trim().chars().count() as u64)
        };
        let segments = match element.tag {
            "path" => element
                .style
                .get("d")
                .map_or_else(|| segments("d", true), |data| (self.count_segments)(data, true) as u64),
            "polygon" | "polyline" => segments("points", false),
            "text" | "tspan" | "textPath" | "a" | "flowPara" | "flowSpan" | "flowDiv" | "foreignObject" => {
                SEGMENTS_A_LETTER * letters().sum::<u64>()
            }
            _ if element.node.tag_name().namespace() == Some(HTML) => {
                SEGMENTS_A_LETTER * letters().sum::<u64>()
            }
            _ => 0,
        };
        let embedded = element.href().filter(|_| element.tag == "image").map_or(0, str::len) as u64;
        Weight { elements: 1, segments, pixels: embedded / 6, depth: 0 }
    }
}

impl Weight {
    fn check(self) -> Result<(), Limit> {
        Limit::Elements.unless(self.elements <= MAX_ELEMENTS.into())?;
        Limit::Segments.unless(self.segments <= MAX_SEGMENTS)?;
        Limit::Pixels.unless(self.pixels <= MAX_RASTER_PIXELS)
    }
}
