//! The words that are drawn in or beside each element.

use palpable_scene::Rect;

use crate::nearby::{Nearby, gap};
use crate::source::Source;
use crate::survey::{Leaf, Survey, lettering};

/// More lines than this are a paragraph or a table, of which the first few name it.
pub(crate) const MOST_LINES: usize = 6;
/// How far a caption may lie from its shape, in sizes of its font.
const REACH: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lies {
    /// It is part of the element.
    Within,
    On,
    Beside,
}

#[derive(Clone, Debug)]
pub(crate) struct Caption {
    pub(crate) words: String,
    pub(crate) lies: Lies,
    /// Whether it is in line with the middle of its element, as under an icon.
    pub(crate) is_centred: bool,
}

struct Text {
    words: String,
    bounds: Rect,
    /// Of its font, in pixels of the page.
    size: f64,
}

impl Text {
    fn new(leaf: &Leaf<'_>, survey: &Survey<'_>) -> Option<Self> {
        let lettering = lettering(leaf.text().filter(|_| survey.extents[leaf.element].painted > 0)?);
        let size = lettering.size * leaf.scale();
        Some(Self { words: lettering.text, bounds: leaf.bounds, size }).filter(|text| !text.words.is_empty())
    }

    fn is_centred_on(&self, shape: Rect) -> bool {
        (self.bounds.center().x - shape.center().x).abs() < 0.1 * shape.width()
    }

    /// Whether it is the line above or below, or the next word.
    fn continues(&self, other: &Self) -> bool {
        gap(self.bounds, other.bounds) < 0.6 * self.size.min(other.size)
    }
}

/// A caption for each of these elements that has one. They must be in document order.
pub(crate) fn captions(source: &Source<'_>, survey: &Survey<'_>, elements: &[usize]) -> Vec<Option<Caption>> {
    let mut captions = vec![None; elements.len()];
    if survey.extents[0].texts() == 0 {
        return captions;
    }
    let mut is_owned = vec![false; source.elements.len()];
    for (caption, &index) in captions.iter_mut().zip(elements) {
        if survey.extents[index].texts() > 0 {
            is_owned[index..source.elements[index].end].fill(true);
            let texts = survey.leaves_of(index).iter().filter_map(|leaf| Text::new(leaf, survey));
            let texts: Vec<Text> = texts.take(4 * MOST_LINES).collect();
            *caption = heading(&texts, survey.bounds(index), Lies::Within);
        }
    }
    let loose = survey.leaves.iter().filter(|leaf| !is_owned[leaf.element]);
    let loose: Vec<Text> = loose.filter_map(|leaf| Text::new(leaf, survey)).collect();
    if loose.is_empty() || captions.iter().all(Option::is_some) {
        return captions;
    }
    let nearby = Nearby::new(elements.iter().map(|&index| survey.bounds(index)));
    let mut claims: Vec<(usize, Lies, Text)> = Vec::new();
    for text in loose {
        if let Some((at, lies)) = owner(&text, survey, elements, &nearby) {
            claims.push((at, lies, text));
        }
    }
    claims.sort_by_key(|(at, lies, _)| (*at, *lies == Lies::Beside));
    let mut claims = claims.into_iter().peekable();
    while let Some((at, lies, first)) = claims.next() {
        let mut texts = vec![first];
        while let Some((_, _, text)) = claims.next_if(|claim| claim.0 == at && claim.1 == lies) {
            texts.push(text);
        }
        if captions[at].is_none() {
            captions[at] = heading(&texts, survey.bounds(elements[at]), lies);
        }
    }
    captions
}

/// The smallest element that a text lies on, else the nearest that it lies beside.
fn owner(text: &Text, survey: &Survey<'_>, elements: &[usize], nearby: &Nearby) -> Option<(usize, Lies)> {
    let bounds = |at: usize| survey.bounds(elements[at]);
    let middle = text.bounds.center();
    let mut under: Vec<usize> = nearby.around(middle, 0.0).collect();
    under.sort_by(|&a, &b| bounds(a).area().total_cmp(&bounds(b).area()).then(b.cmp(&a)));
    let holds = |at: &usize| survey.leaves_of(elements[*at]).iter().any(|leaf| leaf.holds(middle));
    let holder = under.into_iter().take(8).find(holds);
    let reach = REACH * text.size;
    let distance = |at: usize| gap(bounds(at), text.bounds) + 0.01 * bounds(at).center().distance(middle);
    // Words under an icon are its caption, though both lie in a larger box.
    let may_claim = |at: &usize| {
        holder.is_none_or(|holder| {
            bounds(holder).contains_rect(bounds(*at))
                && bounds(holder).area() > 4.0 * bounds(*at).area()
                && text.is_centred_on(bounds(*at))
        })
    };
    let near = nearby.touching(text.bounds.inflate(reach, reach)).filter(may_claim);
    let beside = near.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    beside.map(|at| (at, Lies::Beside)).or(holder.map(|at| (at, Lies::On)))
}

/// The text that stands out most, with the lines that run on from it.
fn heading(texts: &[Text], shape: Rect, lies: Lies) -> Option<Caption> {
    let standing = |text: &Text| match lies {
        Lies::Beside => -gap(text.bounds, shape),
        _ => (text.size * 2.0).round(),
    };
    // Of equals, the first is taken.
    let first =
        (0..texts.len()).rev().max_by(|&a, &b| standing(&texts[a]).total_cmp(&standing(&texts[b])))?;
    let mut lines = vec![first];
    while lines.len() < MOST_LINES {
        let is_next =
            |at: &usize| !lines.contains(at) && lines.iter().any(|&line| texts[line].continues(&texts[*at]));
        let Some(next) = (0..texts.len()).find(is_next) else { break };
        lines.push(next);
    }
    lines.sort_unstable();
    let mut words: Vec<&str> = lines.into_iter().map(|line| texts[line].words.as_str()).collect();
    // A halo or a shadow is the same words again.
    words.dedup();
    let is_centred = texts[first].is_centred_on(shape);
    Some(Caption { words: words.join(" "), lies, is_centred })
}
