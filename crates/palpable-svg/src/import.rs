//! The steps of an import, and its options.

use std::path::{Path, PathBuf};

use palpable_markup::escape;
use palpable_scene::{Color, Layout, Object};
use rustc_hash::FxHashSet;

use crate::admit::{with_source, with_text};
use crate::choose::choose;
use crate::convert::Converter;
use crate::names::{labels, tidy};
use crate::resolve::{Resolved, resolve};
use crate::selector::Selectors;
use crate::source::Source;
use crate::suggest::suggest;
use crate::survey::Survey;
use crate::{Art, Board, BoardObject, Hits, ImportError, Labels, Sheet, Suggestion, decode};

/// How to read an SVG file as a board.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// A CSS selector for the objects. Without one, named elements or those with chosen ids.
    pub objects: Option<String>,
    /// Labels that come before the file's own.
    pub labels: Option<Labels>,
    /// The hit rules. Without any, those that an exported scene names, else [`Hits::Play`].
    pub hits: Option<Hits>,
    /// The only folder that linked images are read from. Opening a file sets it to that file's own.
    pub folder: Option<PathBuf>,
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

        self.board(&decode::read_file(path)?, Some(self.folder.as_deref().unwrap_or(folder)), Some(path))
    }

    /// Reads a board from the bytes of an `.svg` or `.svgz` file. It may turn out to have no objects.
    pub fn read(&self, bytes: &[u8]) -> Result<Board, ImportError> {
        self.board(bytes, self.folder.as_deref(), None)
    }

    /// Selectors that are likely to pick a file's objects, the likeliest first.
    pub fn suggest(&self, bytes: &[u8]) -> Result<Vec<Suggestion>, ImportError> {
        with_source(bytes, |source| {
            let hidden: Vec<usize> = (0..source.elements.len())
                .filter(|&at| !source.elements[at].declared.is_displayed())
                .collect();
            let survey = Survey::new(source, &resolve(source, &hidden, self.folder.as_deref())?.tree);
            Ok(suggest(source, &survey, &choose(source, &survey)))
        })
    }

    /// Takes the elements with these ids, drawn or only defined, as art for a game's own objects.
    pub fn sheet(
        &self,
        bytes: &[u8],
        ids: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Sheet, ImportError> {
        let ids: Vec<String> = ids.into_iter().map(Into::into).collect();
        let copy_id = |id: &str| format!("{id} as drawn");
        // A definition is drawn only by a `use`, so the file is read again with one for each.
        let text = with_source(bytes, |source| {
            let defined = ids.iter().filter(|id| {
                source
                    .find(id)
                    .is_some_and(|at| !(source.elements[at].in_picture && source.elements[at].displayed))
            });
            let copies: String = defined
                .map(|id| format!("<use id=\"{}\" href=\"#{}\"/>", escape(&copy_id(id)), escape(id)))
                .collect();
            let root = source.elements[0].node.range();
            let text = source.elements[0].node.document().input_text();
            let end = text[..root.end].rfind("</").unwrap_or(root.end);
            Ok([&text[..end], &copies, &text[end..]].concat())
        })?;
        with_text(&text, |source| {
            let tree = resolve(source, &[], self.folder.as_deref())?.tree;
            let survey = Survey::new(source, &tree);
            let find = |id: &String| {
                source
                    .find(&copy_id(id))
                    .or_else(|| source.find(id))
                    .ok_or_else(|| ImportError::NoSuchArt(id.clone()))
            };
            let picked = ids.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            let objects = describe(source, &picked);
            let everything = survey.extents[0].bounds.map_or(survey.page, |drawn| drawn.union(survey.page));
            let mut converter = Converter::new(
                source,
                Hits::Play,
                picked.iter().copied().zip(&objects).collect(),
                everything,
            );
            converter.captured = Some(Default::default());
            converter.convert(tree.root())?;
            let art = |(id, at): (&String, &usize)| {
                let found = converter
                    .captured
                    .as_ref()
                    .and_then(|captured| captured.get(at))
                    .zip(survey.extents[*at].bounds);
                let (parts, bounds) = found.ok_or_else(|| ImportError::NoSuchArt(id.clone()))?;
                Ok((id.clone(), Art { parts: parts.clone().into_parts(), bounds }))
            };
            ids.iter().zip(&picked).map(art).collect::<Result<_, _>>().map(Sheet)
        })
    }

    fn board(
        &self,
        bytes: &[u8],
        folder: Option<&Path>,
        origin: Option<&Path>,
    ) -> Result<Board, ImportError> {
        with_source(bytes, |source| {
            let root = &source.elements[0];
            let exported = root.node.has_attribute("data-palpable");
            let hits = self.hits.unwrap_or(if exported { Hits::Browser } else { Hits::Play });
            let selector = self.objects.as_deref().or(exported.then_some("[data-palpable-object]"));
            let selected = selector.map(|selector| select(source, selector)).transpose()?;

            let mut shown: Vec<usize> = selected
                .iter()
                .flatten()
                .filter(|_| hits == Hits::Play)
                .flat_map(|&at| source.ancestors(at).chain([at]))
                .collect();
            shown.retain(|&at| !source.elements[at].declared.is_displayed());
            shown.sort_unstable();
            shown.dedup();
            let Resolved { tree, linked_images } = resolve(source, &shown, folder)?;
            let survey = Survey::new(source, &tree);
            let mut picked = selected.unwrap_or_else(|| choose(source, &survey));
            picked.retain(|&at| survey.extents[at].bounds.is_some());

            let mut objects = describe(source, &picked);
            let mut notes = Vec::new();
            if exported {
                restore_keys(source, &picked, &mut objects);
            }
            if let Some(labels) = self.labels.as_ref().filter(|_| !objects.is_empty()) {
                labels.apply(&mut objects, &mut notes)?;
            }
            let mut converter =
                Converter::new(source, hits, picked.iter().copied().zip(&objects).collect(), survey.page);
            let title = root
                .name()
                .or_else(|| {
                    Some(tidy(&origin?.file_stem()?.to_string_lossy())).filter(|name| !name.is_empty())
                })
                .unwrap_or_else(|| "Board".into());
            let board = Object::zone(&title, Layout::Free)
                .clip(survey.page)
                .children(converter.convert(tree.root())?);
            notes.extend(
                converter
                    .unsupported
                    .into_iter()
                    .chain(source.unread_features())
                    .map(|feature| format!("the board relies on {feature}, which is not supported")),
            );
            for note in notes.iter() {
                log::warn!(
                    "{}{note}",
                    origin.map(|path| format!("{}: ", path.display())).unwrap_or_default()
                );
            }
            Ok(Board {
                title,
                size: survey.page.size(),
                background: background(source),
                objects,
                notes,
                linked_images,
                root: board,
            })
        })
    }
}

fn select(source: &Source<'_>, selector: &str) -> Result<Vec<usize>, ImportError> {
    let selectors = Selectors::parse(selector)?;
    Ok((1..source.elements.len())
        .filter(|&at| source.elements[at].in_picture && selectors.matches(source.elements[at].node))
        .collect())
}

fn describe(source: &Source<'_>, picked: &[usize]) -> Vec<BoardObject> {
    let object = |(&at, label): (&usize, String)| BoardObject {
        key: source.key(at).into_owned(),
        label,
        description: source.elements[at].child_text("desc").unwrap_or_default(),
        neighbours: Vec::new(),
    };
    picked.iter().zip(labels(source, picked)).map(object).collect()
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
    let style =
        simplecss::DeclarationTokenizer::from(source.elements[0].node.attribute("style").unwrap_or_default());
    let color =
        style.filter(|declaration| matches!(declaration.name, "background" | "background-color")).last();
    let color = color
        .and_then(|declaration| declaration.value.parse::<svgtypes::Color>().ok())
        .filter(|color| color.alpha == 255);
    color.map_or(Color::WHITE, |color| Color::from_rgb8(color.red, color.green, color.blue))
}
