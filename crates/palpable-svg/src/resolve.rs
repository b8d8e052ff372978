//! Hands the file to usvg, with the fonts and the images that it may read.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use palpable_scene::{FALLBACK_FONT, fallback_font_files};
use usvg::fontdb::{Database, Family, Query};
use usvg::{FontdbResolver, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::admit::with_source;
use crate::edits::Edits;
use crate::limits::{Limit, MAX_NESTING, MAX_RASTER_PIXELS};
use crate::source::Source;
use crate::{ImportError, decode};

/// Loaded only when a board has text.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        for file in fallback_font_files() {
            fonts.load_font_data(file.to_vec());
        }
        let lacks = |fonts: &Database, family| {
            fonts.query(&Query { families: &[family], ..Query::default() }).is_none()
        };
        if lacks(&fonts, Family::SansSerif) {
            fonts.set_sans_serif_family(FALLBACK_FONT);
        }
        if lacks(&fonts, Family::Serif) {
            fonts.set_serif_family(FALLBACK_FONT);
        }
        fonts
    })
});

pub(crate) struct Resolved {
    pub(crate) tree: Tree,
    pub(crate) linked_images: Vec<PathBuf>,
}

/// `shown` lists undisplayed elements to keep all the same.
pub(crate) fn resolve(
    source: &Source<'_>,
    shown: &[usize],
    folder: Option<&Path>,
) -> Result<Resolved, ImportError> {
    let mut edits = Edits::new(source, shown);
    let options = Options {
        style_sheet: Some(std::mem::take(&mut edits.rules)),
        max_depth: MAX_NESTING,
        resources_dir: folder.map(Path::to_owned),
        ..Options::default()
    };
    let images = Images {
        folder: folder.and_then(|folder| folder.canonicalize().ok()),
        bytes_read: 0.into(),
        files_read: Mutex::default(),
        refusal: OnceLock::new(),
    };
    let resolvers = Resolvers { image_href: images.resolver(), font: &*FONTS };
    let document = source.elements[0].node.document();
    let tree = match edits.apply(document.input_text()) {
        None => Tree::from_xmltree(document, &options, &resolvers),
        Some(edited) => Tree::from_xmltree(&decode::xml(&edited)?, &options, &resolvers),
    };
    images.refusal.get().map_or(Ok(()), |&limit| Err(limit))?;
    let tree = tree.map_err(|error| match error {
        usvg::Error::InvalidSize => ImportError::NoSize,
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NoRootNode) => {
            ImportError::NotSvg("svg, in another namespace".into())
        }
        _ => Limit::Elements.into(),
    })?;
    let linked_images = images.files_read.lock().expect("nothing panics while it is held").clone();
    Ok(Resolved { tree, linked_images })
}

/// The images that a board embeds or links to.
struct Images {
    /// Linked ones are read only from here and below.
    folder: Option<PathBuf>,
    bytes_read: AtomicU64,
    files_read: Mutex<Vec<PathBuf>>,
    refusal: OnceLock<Limit>,
}

impl Images {
    fn resolver(&self) -> ImageHrefResolver<'_> {
        ImageHrefResolver {
            resolve_data: Box::new(|kind, data, options, resolvers| {
                self.admit(kind, data, options, resolvers)
            }),
            // With this kind, usvg looks at the bytes to tell.
            resolve_string: Box::new(|href, options, resolvers| {
                self.admit("text/plain", self.read(href)?.into(), options, resolvers)
            }),
        }
    }

    fn read(&self, href: &str) -> Option<Vec<u8>> {
        let find = |name: &str| {
            let folder = self.folder.as_ref()?;
            let path = folder.join(name.trim_start_matches("file://"));
            // On Windows, even looking for a file on another machine would call on it.
            let is_here = path.components().next() == folder.components().next();
            is_here
                .then(|| path.canonicalize().ok())?
                .filter(|path| path.starts_with(folder) && path.is_file())
        };
        let Some(path) =
            find(href).or_else(|| find(&percent_encoding::percent_decode_str(href).decode_utf8_lossy()))
        else {
            log::warn!("the image {href:?} is left out: only files in the board's own folder are read");
            return None;
        };
        let mut files_read = self.files_read.lock().expect("nothing panics while it is held");
        if !files_read.contains(&path) {
            files_read.push(path.clone());
        }
        let size = path.metadata().ok()?.len();
        let total = self.bytes_read.fetch_add(size, Ordering::Relaxed) + size;
        self.within(Limit::Pixels.unless(total <= 2 * MAX_RASTER_PIXELS))
            .and_then(|()| std::fs::read(path).ok())
    }

    /// An image that is itself SVG is held to the same limits.
    fn admit(
        &self,
        kind: &str,
        data: Arc<Vec<u8>>,
        options: &Options,
        resolvers: &Resolvers<'_>,
    ) -> Option<ImageKind> {
        if let Err(ImportError::Over(limit)) = with_source(&data, |_| Ok(())) {
            self.within(Err(limit))?;
        }
        ImageHrefResolver::default_data_resolver()(kind, data, options, resolvers)
    }

    fn within(&self, checked: Result<(), Limit>) -> Option<()> {
        checked.inspect_err(|&limit| _ = self.refusal.set(limit)).ok()
    }
}
