//! Hands the file to usvg, edited so that each shape that comes out can be traced to its element.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use palpable_scene::{DEFAULT_FONT, default_font_files};
use usvg::fontdb::{Database, Family, Query};
use usvg::{FontdbResolver, ImageHrefResolver, Options, Resolvers, Tree};

use crate::export::escape;
use crate::source::{Element, Source};
use crate::{ImportError, MAX_BYTES, MAX_NESTING, decode};

/// usvg drops a nested `svg`'s id, so an empty group inside it carries its place after this prefix.
pub(crate) const VIEWPORT_TAG: &str = "@svg";

/// usvg removes what these attributes keep: undisplayed elements, and those with a broken filter or mask.
const RULES: &str = "[data-palpable-display] { display: inline !important }
    [data-palpable-unfilter] { filter: none !important }
    [data-palpable-unmask] { mask: none !important }
    svg svg[width='0'], svg svg[height='0'] { display: none !important }
    svg svg { isolation: isolate }";

const UNREAD_CSS: [(&str, &str); 8] = [
    ("var(", "CSS's var()"),
    ("@media", "CSS's @media"),
    (":not(", "CSS's :not()"),
    (":nth-", "CSS's :nth-child() and its like"),
    (" ~ ", "CSS's ~ combinator"),
    ("^=", "CSS's substring selectors"),
    ("$=", "CSS's substring selectors"),
    ("*=", "CSS's substring selectors"),
];

/// Loaded only when a board has text.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        default_font_files().into_iter().for_each(|file| fonts.load_font_data(file.to_vec()));
        let lacks = |fonts: &Database, family| {
            fonts.query(&Query { families: &[family], ..Query::default() }).is_none()
        };
        if lacks(&fonts, Family::SansSerif) {
            fonts.set_sans_serif_family(DEFAULT_FONT);
        }
        if lacks(&fonts, Family::Serif) {
            fonts.set_serif_family(DEFAULT_FONT);
        }
        fonts
    })
});

/// `shown` lists undisplayed elements to keep all the same.
pub(crate) fn resolve(
    source: &Source<'_>,
    shown: &[usize],
    folder: Option<&Path>,
) -> Result<Tree, ImportError> {
    let (mut edits, mut rules) = (Edits::default(), String::from(RULES));
    for (index, element) in source.elements.iter().enumerate() {
        edits.identify(source, index, &mut rules);
        if element.declared.link("filter").is_some_and(|id| source.find(id).is_none()) {
            edits.set(element, "data-palpable-unfilter", "");
        }
        if source.has_void_mask(index) {
            edits.set(element, "data-palpable-unmask", "");
        }
        edits.plain_transform(element);
        if element.tag() == "svg" {
            edits.size_viewport(element, index);
        }
    }
    shown.iter().for_each(|&index| edits.set(&source.elements[index], "data-palpable-display", ""));

    let options = Options {
        style_sheet: Some(rules),
        max_depth: MAX_NESTING,
        resources_dir: folder.map(Path::to_owned),
        ..Options::default()
    };
    let resolvers = Resolvers { image_href: images_within(folder), font: &*FONTS };
    let document = source.elements[0].node.document();
    let tree = if edits.0.is_empty() {
        Tree::from_xmltree(document, &options, &resolvers)
    } else {
        Tree::from_xmltree(&decode::xml(&edits.apply(document.input_text()))?, &options, &resolvers)
    };
    tree.map_err(|error| match error {
        usvg::Error::InvalidSize => ImportError::NoSize,
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NoRootNode) => {
            ImportError::NotSvg("svg, in another namespace".into())
        }
        _ => ImportError::TooComplex,
    })
}

/// Reads linked images only from the board's own folder and those under it.
fn images_within(folder: Option<&Path>) -> ImageHrefResolver<'static> {
    let (folder, read) =
        (folder.and_then(|folder| folder.canonicalize().ok()), ImageHrefResolver::default_string_resolver());
    let resolve_string: usvg::ImageHrefStringResolverFn<'static> =
        Box::new(move |href, options, resolvers| {
            let allowed = |path: &std::path::PathBuf| {
                folder.as_ref().is_some_and(|folder| path.starts_with(folder))
                    && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES)
            };
            let find = |name: &str| {
                folder.as_ref()?.join(name.trim_start_matches("file://")).canonicalize().ok().filter(allowed)
            };
            let Some(path) =
                find(href).or_else(|| find(&percent_encoding::percent_decode_str(href).decode_utf8_lossy()))
            else {
                log::warn!("the image {href:?} is left out: only files in the board's own folder are read");
                return None;
            };
            read(path.to_str()?, options, resolvers)
        });
    ImageHrefResolver { resolve_string, ..ImageHrefResolver::default() }
}

impl Source<'_> {
    /// What the file uses that bears on its picture or hits, and that usvg passes over in silence.
    pub(crate) fn unread_features(&self) -> Vec<&'static str> {
        let mut found: Vec<_> = UNREAD_CSS
            .iter()
            .filter(|(mark, _)| self.css.contains(mark))
            .map(|(_, feature)| *feature)
            .collect();
        for element in self.elements.iter().filter(|element| self.elements[element.parent].in_picture) {
            let clip = element.declared.get("clip-path");
            let features = [
                (
                    element.tag() == "foreignObject" && self.elements[element.parent].tag() != "switch",
                    "foreignObject",
                ),
                (
                    clip.is_some_and(|clip| clip != "none" && !clip.starts_with("url")),
                    "a CSS shape as a clip-path",
                ),
                (
                    ["style", "fill", "stroke"].iter().any(|name| {
                        element.node.attribute(*name).is_some_and(|value| value.contains("var("))
                    }),
                    UNREAD_CSS[0].1,
                ),
            ];
            found.extend(features.into_iter().filter_map(|(used, feature)| used.then_some(feature)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether the element's mask is empty, so that it paints nothing but is still hit.
    pub(crate) fn has_void_mask(&self, index: usize) -> bool {
        let mask = self.elements[index].declared.link("mask").and_then(|id| self.find(id));
        mask.is_some_and(|mask| self.children(mask).next().is_none())
    }
}

/// Replacements of ranges of the text.
#[derive(Default)]
struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    fn set(&mut self, element: &Element<'_>, name: &str, value: &str) {
        let (node, text) = (element.node, element.node.document().input_text());
        let range = node
            .attribute_node(name)
            .filter(|attribute| attribute.namespace().is_none())
            .map(|attribute| attribute.range());
        let after_tag = || {
            text[node.range()]
                .find(|c: char| c.is_whitespace() || c == '/' || c == '>')
                .map(|at| node.range().start + at)
        };
        self.0.extend(
            range
                .or_else(|| after_tag().map(|at| at..at))
                .map(|range| (range, format!(" {name}=\"{value}\""))),
        );
    }

    fn append(&mut self, element: &Element<'_>, markup: &str) {
        let (range, text) = (element.node.range(), element.node.document().input_text());
        if let Some(at) = text[range.clone()].rfind("</") {
            self.0.push((range.start + at..range.start + at, markup.into()));
        }
    }

    /// Gives an element its key as its id. One whose id was a repeat keeps the styles written for that id.
    fn identify(&mut self, source: &Source<'_>, index: usize, rules: &mut String) {
        let element = &source.elements[index];
        let repeated = element.node.attribute("id");
        if element.id.is_some() || index == 0 || !(element.in_picture || repeated.is_some()) {
            return;
        }
        self.set(element, "id", &source.key(index));
        let Some(id) = repeated.filter(|id| !id.is_empty() && source.css.contains(id)) else { return };
        for rule in simplecss::StyleSheet::parse(source.css).rules {
            let (selector, old) = (rule.selector.to_string(), format!("[id='{id}']"));
            for declaration in rule.declarations.iter().filter(|_| selector.contains(&old)) {
                let (selector, importance) = (
                    selector.replace(&old, &format!("[id='@{index}']")),
                    if declaration.important { "!important" } else { "" },
                );
                _ = writeln!(
                    rules,
                    "{selector} {{ {}: {} {importance} }}",
                    declaration.name, declaration.value
                );
            }
        }
    }

    /// Writes a transform as usvg reads one: with no CSS units, and with a clipped `use`'s position in it,
    /// since usvg leaves the clip of a symbol behind.
    fn plain_transform(&mut self, element: &Element<'_>) {
        let written = element.declared.get("transform").unwrap_or_default();
        let position = ["x", "y"].map(|axis| element.node.attribute(axis).unwrap_or("0").parse::<f64>());
        let mut plain = written
            .replace("px", "")
            .replace("deg", "")
            .replace("translateX", "translate")
            .replace("translateY(", "translate(0 ");
        if let ("use", Some(_), [Ok(x), Ok(y)]) =
            (element.tag(), element.declared.link("clip-path"), position)
        {
            _ = write!(plain, " translate({x} {y})");
            ["x", "y"].into_iter().for_each(|axis| self.set(element, axis, "0"));
        }
        if plain != written {
            let style = element.node.attribute("style").unwrap_or_default().trim_end().trim_end_matches(';');
            self.set(element, "style", &escape(&format!("transform:{plain} !important;{style}")));
        }
    }

    fn size_viewport(&mut self, element: &Element<'_>, index: usize) {
        let sizes = ["width", "height"].map(|side| (side, element.node.attribute(side).map(str::trim)));
        if index > 0 {
            // usvg clips a nested viewport only if both of its sizes are written out.
            sizes
                .iter()
                .filter(|(_, size)| size.is_none())
                .for_each(|(side, _)| self.set(element, side, "100%"));
            self.append(element, &format!("<g id=\"{VIEWPORT_TAG}{index}\"/>"));
        } else {
            // A share of no container is the whole view box.
            let partial = |size: &str| size != "100%" && (size.ends_with('%') || size == "auto");
            sizes
                .iter()
                .filter(|(_, size)| size.is_some_and(partial))
                .for_each(|(side, _)| self.set(element, side, "100%"));
        }
    }

    fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| range.start);
        // An entity used twice gives two elements one place in the text, which can take only one of each edit.
        let mut made = rustc_hash::FxHashSet::default();
        let (mut edited, mut done) = (String::with_capacity(text.len() + 16 * self.0.len()), 0);
        for (range, replacement) in &self.0 {
            if range.start >= done && made.insert((range.start, replacement.split('=').next())) {
                edited.extend([&text[done..range.start], replacement]);
                done = range.end;
            }
        }
        edited + &text[done..]
    }
}
