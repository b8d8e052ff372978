//! The steps of an import, and its options.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use palpable_scene::{Color, Layout, Object};
use rustc_hash::FxHashSet;

use crate::admit::with_source;
use crate::convert::Converter;
use crate::labels::labels;
use crate::names::tidy;
use crate::places::Places;
use crate::resolve::{Resolved, resolve};
use crate::source::Source;
use crate::suggest::Suggester;
use crate::survey::Survey;
use crate::{Board, BoardObject, Hits, ImportError, Labels, Sheet, Suggestion, css, decode, diagram};

/// A note gives a selector only if it is short enough to copy.
const LONGEST_QUOTED_SELECTOR: usize = 200;

/// How to read an SVG file as a board.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// A CSS selector for the objects. Without one, they are chosen as a person would choose them.
    pub objects: Option<String>,
    /// Labels that come before the file's own.
    pub labels: Option<Labels>,
    /// Where in the file to take labels from: `text` for the words that are drawn, `title`, or an attribute's name.
    pub label_from: Option<String>,
    /// The hit rules. Without any, those that an exported scene names, else [`Hits::Play`].
    pub hits: Option<Hits>,
    /// The only folder that linked images are read from. Opening a file sets it to that file's own.
    pub folder: Option<PathBuf>,
}

/// Which elements become objects.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Places,
    EveryShape,
}

impl Import {
    /// Picks the objects by a CSS selector.
    #[must_use]
    pub fn objects(self, selector: impl Into<String>) -> Self {
        Self { objects: Some(selector.into()), ..self }
    }

    /// Reads a board from a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Board, ImportError> {
        let path = path.as_ref();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let import = Self { folder: Some(self.folder.as_deref().unwrap_or(folder).into()), ..self.clone() };
        import.board(&decode::read_file(path)?, Some(path), Wanted::Places)
    }

    /// Reads a board from the bytes of an `.svg` or `.svgz` file. It may turn out to have no objects.
    pub fn read(&self, bytes: &[u8]) -> Result<Board, ImportError> {
        self.board(bytes, None, Wanted::Places)
    }

    /// Selectors that are likely to pick a file's objects, the likeliest first.
    pub fn suggest(&self, bytes: &[u8]) -> Result<Vec<Suggestion>, ImportError> {
        with_source(bytes, |source| {
            let hidden: Vec<usize> =
                (0..source.elements.len()).filter(|&at| !source.elements[at].style.is_displayed()).collect();
            let tree = resolve(source, &hidden, self.folder.as_deref())?.tree;
            Suggester::new(source, &Survey::new(source, &tree)).all()
        })
    }

    /// A board on which every shape, line and caption is an object, for a person to choose one for [`Self::like`].
    pub fn every_shape(&self, bytes: &[u8]) -> Result<Board, ImportError> {
        Self { folder: self.folder.clone(), ..Self::default() }.board(bytes, None, Wanted::EveryShape)
    }

    /// The selector for all shapes that are like the one with this key on [`Self::every_shape`]'s board.
    ///
    /// ```
    /// # use palpable_svg::Import;
    /// let svg = br#"<svg viewBox="0 0 90 30"><rect name="Stage" width="90" height="9"/>
    ///     <circle cx="20" cy="20" r="5"/><circle cx="40" cy="20" r="5"/></svg>"#;
    /// let import = Import::default();
    /// let clicked = import.every_shape(svg)?.into_scene()?.hit((40.0, 20.0)).cloned().unwrap();
    /// let seats = import.like(svg, &clicked)?;
    /// assert_eq!((seats.selector.as_str(), seats.count), ("circle", 2));
    /// # Ok::<(), palpable_svg::ImportError>(())
    /// ```
    pub fn like(&self, bytes: &[u8], key: &str) -> Result<Suggestion, ImportError> {
        with_source(bytes, |source| {
            let tree = resolve(source, &[], self.folder.as_deref())?.tree;
            Suggester::new(source, &Survey::new(source, &tree)).like(key)
        })
    }

    /// Takes the elements with these ids, drawn or only defined, as art for a game's own objects.
    pub fn sheet(
        &self,
        bytes: &[u8],
        ids: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Sheet, ImportError> {
        let ids: Vec<String> = ids.into_iter().map(Into::into).collect();
        Sheet::read(bytes, &ids, self.folder.as_deref())
    }

    fn board(&self, bytes: &[u8], origin: Option<&Path>, wanted: Wanted) -> Result<Board, ImportError> {
        with_source(bytes, |source| {
            let is_export =
                source.elements[0].node.has_attribute("data-palpable") && wanted == Wanted::Places;
            let hits = self.hits.unwrap_or(if is_export { Hits::Browser } else { Hits::Play });
            let selector = self.objects.as_deref().or(is_export.then_some("[data-palpable-object]"));
            let selected = selector.map(|selector| select(source, selector)).transpose()?;
            let shown = match &selected {
                Some(selected) if hits == Hits::Play => hidden_around(source, selected),
                _ => Vec::new(),
            };
            let Resolved { tree, linked_images } = resolve(source, &shown, self.folder.as_deref())?;
            let survey = Survey::new(source, &tree);
            let mut picked = selected.unwrap_or_else(|| choose(source, &survey, wanted));
            picked.retain(|&at| survey.extents[at].bounds.is_some());

            let mut objects = self.describe(source, &survey, &picked)?;
            if wanted == Wanted::EveryShape {
                for (object, &at) in objects.iter_mut().zip(&picked) {
                    object.description = appearance(source, &survey, at);
                }
            }
            if is_export {
                restore_keys(source, &picked, &mut objects);
            } else {
                join(&diagram::links(source, &survey, &picked), &mut objects);
            }
            if let Some(labels) = self.labels.as_ref().filter(|_| !objects.is_empty()) {
                labels.apply(&mut objects, &source.notes)?;
            }
            if wanted == Wanted::Places {
                note_made_up(source, &objects);
            }

            let by_element = picked.iter().copied().zip(&objects).collect();
            let art = Converter::new(source, hits, by_element, survey.page).convert(tree.root())?;
            let file_name =
                || Some(tidy(&origin?.file_stem()?.to_string_lossy())).filter(|name| !name.is_empty());
            let title = source.name(0).or_else(file_name).unwrap_or_else(|| "Board".into());
            let notes = source.notes.take();
            for note in &notes {
                log::warn!(
                    "{}{note}",
                    origin.map(|path| format!("{}: ", path.display())).unwrap_or_default()
                );
            }
            Ok(Board {
                root: Object::zone(&title, Layout::Free).clip(survey.page).children(art),
                title,
                size: survey.page.size(),
                background: background(source),
                objects,
                notes,
                linked_images,
            })
        })
    }

    fn describe(
        &self,
        source: &Source<'_>,
        survey: &Survey<'_>,
        picked: &[usize],
    ) -> Result<Vec<BoardObject>, ImportError> {
        let labels = labels(source, survey, picked, self.label_from.as_deref())?;
        let objects = picked.iter().zip(labels).map(|(&at, label)| BoardObject {
            key: source.key(at).into_owned(),
            label: label.words,
            is_label_made_up: label.is_made_up,
            description: source.elements[at].description().unwrap_or_default(),
            neighbours: Vec::new(),
        });
        Ok(objects.collect())
    }
}

fn select(source: &Source<'_>, selector: &str) -> Result<Vec<usize>, ImportError> {
    let drawn = source.elements.iter().enumerate().skip(1).filter(|(_, element)| element.in_picture);
    Ok(css::Selectors::parse(selector)?.filter(drawn.map(|(index, element)| (index, element.node)))?)
}

/// The undisplayed elements that these are, or are in.
fn hidden_around(source: &Source<'_>, elements: &[usize]) -> Vec<usize> {
    let mut hidden: Vec<usize> = elements.iter().flat_map(|&at| source.ancestors(at).chain([at])).collect();
    hidden.retain(|&at| !source.elements[at].style.is_displayed());
    hidden.sort_unstable();
    hidden.dedup();
    hidden
}

fn choose(source: &Source<'_>, survey: &Survey<'_>, wanted: Wanted) -> Vec<usize> {
    let places = Places::new(source, survey);
    if wanted == Wanted::EveryShape {
        return places.elements();
    }
    let choice = places.choose();
    for other in &choice.others {
        let selector = places.selector(other);
        let way = match selector.len() {
            0..=LONGEST_QUOTED_SELECTOR => format!("the selector {selector}"),
            _ => "one of the suggested selectors".into(),
        };
        source.notes.add(format!(
            "{} shapes are taken as its objects, but {} others may be meant; for those, use {way}",
            choice.chosen.elements.len(),
            other.elements.len(),
        ));
    }
    choice.chosen.elements
}

/// What an element looks like, for someone who chooses it by ear.
fn appearance(source: &Source<'_>, survey: &Survey<'_>, index: usize) -> String {
    let kind = match source.elements[index].tag {
        "rect" => "rectangle",
        "g" | "a" | "svg" | "switch" => "group",
        "use" => "copy",
        "foreignObject" | "flowRoot" => "text",
        other => other,
    };
    let size = survey.bounds(index).size();
    format!("{kind}, {:.0} by {:.0}", size.width, size.height)
}

/// Makes neighbours of the objects that each line joins.
fn join(links: &[diagram::Link<'_>], objects: &mut [BoardObject]) {
    let both_ways = |&diagram::Link { ends: [from, to], .. }: &diagram::Link<'_>| [[from, to], [to, from]];
    for [from, to] in links.iter().flat_map(both_ways).collect::<BTreeSet<_>>() {
        let key = objects[to].key.clone();
        objects[from].neighbours.push(key);
    }
}

fn note_made_up(source: &Source<'_>, objects: &[BoardObject]) {
    let mut made_up = objects.iter().filter(|object| object.is_label_made_up);
    if let Some(first) = made_up.next() {
        source.notes.add(format!(
            "the file has no name for {} of its {} objects, so labels such as {:?} are made up from where they lie",
            1 + made_up.count(),
            objects.len(),
            first.label
        ));
    }
}

/// Gives objects the keys that an export could not write as ids, unless that would give two the same.
fn restore_keys(source: &Source<'_>, picked: &[usize], objects: &mut [BoardObject]) {
    let mut keys = Vec::new();
    for (&at, object) in picked.iter().zip(&*objects) {
        let written =
            source.elements[at].node.attribute("data-palpable-object").filter(|key| !key.is_empty());
        keys.push(written.unwrap_or(&object.key).to_owned());
    }
    if keys.iter().collect::<FxHashSet<_>>().len() == keys.len() {
        for (object, key) in objects.iter_mut().zip(keys) {
            object.key = key;
        }
    }
}

fn background(source: &Source<'_>) -> Color {
    let color = source.elements[0].style.get("background-color");
    let color =
        color.and_then(|color| color.parse::<svgtypes::Color>().ok()).filter(|color| color.alpha == 255);
    color.map_or(Color::WHITE, |color| Color::from_rgb8(color.red, color.green, color.blue))
}
