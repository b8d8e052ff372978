//! Vector art taken by id from a sprite sheet.

use std::collections::HashMap;
use std::path::Path;

use palpable_markup::escape;
use palpable_scene::{Affine, Object, Rect, Size};

use crate::admit::{with_source, with_text};
use crate::convert::Converter;
use crate::resolve::resolve;
use crate::source::Source;
use crate::survey::Survey;
use crate::{BoardObject, Hits, ImportError};

/// Pieces of an SVG file to use as parts of objects. [`Import::sheet`](crate::Import::sheet) makes one.
#[derive(Clone, Debug)]
pub struct Sheet(HashMap<String, Art>);

/// One piece of a [`Sheet`]. It is hit on its own shapes.
#[derive(Clone, Debug)]
pub struct Art {
    parts: Object<()>,
    bounds: Rect,
}

impl Sheet {
    pub(crate) fn read(bytes: &[u8], ids: &[String], folder: Option<&Path>) -> Result<Self, ImportError> {
        let text = with_source(bytes, |source| Ok(with_copies(source, ids)))?;
        with_text(&text, |source| {
            let tree = resolve(source, &[], folder)?.tree;
            let survey = Survey::new(source, &tree);
            let missing = |id: &String| ImportError::NoSuchArt(id.clone());
            let find = |id: &String| {
                source.find(&copy_id(id)).or_else(|| source.find(id)).ok_or_else(|| missing(id))
            };
            let picked = ids.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            // The art loses its key and label when it becomes a part.
            let object = BoardObject::default();
            let everything = survey.bounds(0).union(survey.page);
            let mut converter = Converter::new(
                source,
                Hits::Play,
                picked.iter().map(|&at| (at, &object)).collect(),
                everything,
            );
            converter.captured = Some(Default::default());
            converter.convert(tree.root())?;
            let captured = converter.captured.unwrap_or_default();
            let mut sheet = HashMap::new();
            for (id, at) in ids.iter().zip(picked) {
                let (parts, bounds) =
                    captured.get(&at).zip(survey.extents[at].bounds).ok_or_else(|| missing(id))?;
                sheet.insert(id.clone(), Art { parts: parts.clone().into_parts(), bounds });
            }
            Ok(Self(sheet))
        })
    }

    /// The art with this id, if it was one of those asked for.
    pub fn get(&self, id: &str) -> Option<&Art> {
        self.0.get(id)
    }
}

fn copy_id(id: &str) -> String {
    format!("{id} as drawn")
}

/// The file with a `use` for each of these that is only defined, since nothing else draws a definition.
fn with_copies(source: &Source<'_>, ids: &[String]) -> String {
    let is_drawn = |at: usize| source.elements[at].in_picture && source.elements[at].displayed;
    let defined = ids.iter().filter(|id| source.find(id).is_some_and(|at| !is_drawn(at)));
    let copies: String = defined
        .map(|id| format!("<use id=\"{}\" href=\"#{}\"/>", escape(&copy_id(id)), escape(id)))
        .collect();
    let root = source.elements[0].node;
    let text = root.document().input_text();
    let end = text[..root.range().end].rfind("</").unwrap_or(root.range().end);
    [&text[..end], &copies, &text[end..]].concat()
}

impl Art {
    /// Its size in the sheet.
    pub fn size(&self) -> Size {
        self.bounds.size()
    }

    /// The art as a part of an object, centred on the origin and as large as fits `size`.
    pub fn part<K>(&self, size: impl Into<Size>) -> Object<K> {
        let size = size.into();
        let scale = (size.width / self.bounds.width()).min(size.height / self.bounds.height());
        let centred = Affine::translate(-self.bounds.center().to_vec2()).then_scale(scale);
        Object::group().child(Object::group().transform(centred).child(self.parts.clone().into_parts()))
    }
}
