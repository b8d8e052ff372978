//! The images that usvg may read.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers};

use crate::ImportError;
use crate::admit::with_source;
use crate::fonts::Fonts;
use crate::limits::{Limit, MAX_RASTER_PIXELS};
use crate::notes::Notes;
use crate::plain::{self, Boxes};

/// The images that a board embeds or links to.
pub(crate) struct Images<'a> {
    notes: &'a Notes,
    /// Linked ones are read only from here and below.
    folder: Option<PathBuf>,
    bytes_read: AtomicU64,
    files_read: Mutex<Vec<PathBuf>>,
    refusal: OnceLock<Limit>,
    /// Each image by its bytes, so that its copies share them.
    admitted: Mutex<FxHashMap<Arc<Vec<u8>>, Option<ImageKind>>>,
    /// The bytes of each linked one, by its link.
    linked: Mutex<FxHashMap<String, Option<Arc<Vec<u8>>>>>,
}

impl<'a> Images<'a> {
    pub(crate) fn new(folder: Option<&Path>, notes: &'a Notes) -> Self {
        Self {
            notes,
            folder: folder.and_then(|folder| folder.canonicalize().ok()),
            bytes_read: 0.into(),
            files_read: Mutex::default(),
            refusal: OnceLock::new(),
            admitted: Mutex::default(),
            linked: Mutex::default(),
        }
    }

    /// The files that were read, unless the images were over a limit.
    pub(crate) fn finish(self) -> Result<Vec<PathBuf>, Limit> {
        match self.refusal.into_inner() {
            Some(limit) => Err(limit),
            None => Ok(self.files_read.into_inner().expect("nothing panics while it is held")),
        }
    }

    pub(crate) fn resolver(&self) -> ImageHrefResolver<'_> {
        ImageHrefResolver {
            resolve_data: Box::new(|kind, data, options, resolvers| {
                self.admit(kind, data, options, resolvers)
            }),
            // With this kind, usvg looks at the bytes to tell.
            resolve_string: Box::new(|href, options, resolvers| {
                let mut linked = self.linked.lock().expect("nothing panics while it is held");
                let file = linked.entry(href.into()).or_insert_with(|| self.read(href).map(Arc::new)).clone();
                drop(linked);
                self.admit("text/plain", file?, options, resolvers)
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
            self.notes.unsupported(format!("an image that is not in its folder, {href:?}"));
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
        let admitted = || self.admitted.lock().expect("nothing panics while it is held");
        if let Some(known) = admitted().get(&data) {
            return known.clone();
        }
        let restyled = with_source(&data, |source| {
            let plain = plain::write(source, &[], &Boxes::default(), &Fonts::new(self.notes))?;
            for note in source.notes.take() {
                self.notes.add(note);
            }
            Ok(plain)
        });
        let file = match restyled {
            Ok(Some(plain)) => Arc::new(plain.into_bytes()),
            Err(ImportError::Over(limit)) => return self.within(Err(limit)).and(None),
            Ok(None) | Err(_) => data.clone(),
        };
        let image = ImageHrefResolver::default_data_resolver()(kind, file, options, resolvers);
        if image.is_none() {
            self.notes.unsupported("an image that is not PNG, JPEG, GIF, WebP or SVG");
        }
        admitted().insert(data, image.clone());
        image
    }

    fn within(&self, checked: Result<(), Limit>) -> Option<()> {
        checked.inspect_err(|&limit| _ = self.refusal.set(limit)).ok()
    }
}
