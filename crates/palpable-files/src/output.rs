//! Decides whether a file that a user has named may be replaced.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::atomic::{folder_of, replace};
use crate::decoded;

/// How much of a file is read to tell what kind it is.
const HEAD: u64 = 64 << 10;

/// A file that a run may write without destroying anything else.
///
/// One slip, such as `--record map.svg`, should not cost someone their map. So an output replaces only an empty
/// file or one of its own kind, and never one that the run reads. Make it before any slow work, and write it after.
///
/// ```
/// use std::collections::BTreeMap;
/// use palpable_files::{Output, OutputKind};
///
/// let folder = tempfile::tempdir()?;
/// let notes = folder.path().join("notes.txt");
/// std::fs::write(&notes, "Buy more dice")?;
/// assert!(Output::new(&notes, OutputKind::PNG, &BTreeMap::new()).is_err());
///
/// let output = Output::new(folder.path().join("board.png"), OutputKind::PNG, &BTreeMap::new())?;
/// output.write(b"\x89PNG\r\n\x1a\n")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
}

/// What an [`Output`] holds. A file's kind is told from its contents, not from its name.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    /// What a message calls it, such as "a recording".
    pub name: &'static str,
    /// Whether a file that starts with this text is of the kind. Bytes that are not UTF-8 are given as U+FFFD.
    pub recognises: fn(&str) -> bool,
}

/// Why an [`Output`] is not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described by the messages")]
pub enum OutputError {
    /// The run reads this file.
    #[error("{}: is {input} itself, which would be lost; write somewhere else", path.display())]
    IsInput { path: PathBuf, input: String },
    /// The file holds something else.
    #[error("{}: is not {kind}, and would be lost; write somewhere else, or delete it first", path.display())]
    OtherKind { path: PathBuf, kind: &'static str },
    /// The file cannot be made or changed.
    #[error("{}: cannot be written: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: String },
}

impl Output {
    /// Checks that `path` may be written. Nothing is changed yet.
    ///
    /// `inputs` are the files that the run reads, by what a message should call them. The file on standard input
    /// is always one. Links are seen through. A device or a pipe, such as `/dev/null`, is always allowed.
    pub fn new(
        path: impl Into<PathBuf>,
        kind: OutputKind,
        inputs: &BTreeMap<String, PathBuf>,
    ) -> Result<Self, OutputError> {
        let output = Self { path: path.into() };
        let folder = folder_of(&output.path);
        if !folder.is_dir() {
            return Err(output.unwritable(format!("there is no folder {}", folder.display())));
        }
        let Ok(existing) = output.path.metadata() else { return Ok(output) };
        if existing.is_dir() {
            return Err(output.unwritable("it is a folder"));
        }
        if !existing.is_file() {
            return Ok(output);
        }
        output.must_spare(inputs)?;
        if standard_input().is_ok_and(|input| is_same_file(&input, &existing)) {
            return Err(OutputError::IsInput { path: output.path, input: "the standard input".into() });
        }
        if existing.len() > 0 && !kind.is_kind_of(&output.path).map_err(|error| output.unwritable(error))? {
            return Err(OutputError::OtherKind { path: output.path, kind: kind.name });
        }
        if existing.permissions().readonly() {
            return Err(output.unwritable("it is read-only"));
        }
        Ok(output)
    }

    /// Checks that it is none of these inputs either, such as the images that a board turned out to link to.
    pub fn must_spare(&self, inputs: &BTreeMap<String, PathBuf>) -> Result<(), OutputError> {
        let Ok(existing) = self.path.metadata() else { return Ok(()) };
        for (name, path) in inputs {
            if existing.is_file() && path.metadata().is_ok_and(|input| is_same_file(&input, &existing)) {
                return Err(OutputError::IsInput { path: self.path.clone(), input: name.clone() });
            }
        }
        Ok(())
    }

    /// Whether writing one would replace the other, though neither may be there yet.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let is_device = self.path.metadata().is_ok_and(|file| !file.is_file());
        !is_device && self.resolved() == other.resolved()
    }

    /// The file, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file whole, or leaves what was there.
    pub fn write(&self, bytes: &[u8]) -> Result<(), OutputError> {
        replace(&self.path, bytes).map(drop).map_err(|error| self.unwritable(error))
    }

    /// Starts the file with `bytes`, and gives it open to add to.
    pub fn start(&self, bytes: &[u8]) -> Result<File, OutputError> {
        let start_in_place = || {
            let mut file = File::create(&self.path)?;
            io::Write::write_all(&mut file, bytes)?;
            Ok(file)
        };
        // Whoever made an empty file may be holding it open to read. Whoever is reading an old recording, as
        // `cat` may be for this very run, must get all of it.
        let is_empty = self.path.metadata().is_ok_and(|file| file.len() == 0);
        let started = if is_empty { start_in_place() } else { replace(&self.path, bytes) };
        started.map_err(|error| self.unwritable(error))
    }

    fn resolved(&self) -> PathBuf {
        if let Ok(path) = self.path.canonicalize() {
            return path;
        }
        let folder = folder_of(&self.path);
        let name = self.path.file_name().unwrap_or_default();
        folder.canonicalize().unwrap_or_else(|_| folder.into()).join(name)
    }

    fn unwritable(&self, cause: impl ToString) -> OutputError {
        OutputError::Unwritable { path: self.path.clone(), cause: cause.to_string() }
    }
}

impl OutputKind {
    /// Any PNG picture.
    pub const PNG: Self =
        Self { name: "a PNG picture", recognises: |head| head.starts_with("\u{FFFD}PNG\r\n\x1a\n") };

    fn is_kind_of(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        decoded(File::open(path)?).take(HEAD).read_to_end(&mut head)?;
        Ok((self.recognises)(&String::from_utf8_lossy(&head)))
    }
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.dev() == other.dev() && one.ino() == other.ino()
}

/// The standard library gives no file's identity here. A copy has another time of creation.
#[cfg(not(unix))]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.len() == other.len()
        && one.created().ok() == other.created().ok()
        && one.modified().ok() == other.modified().ok()
}

#[cfg(unix)]
fn standard_input() -> io::Result<Metadata> {
    use std::os::fd::AsFd;
    File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()
}

#[cfg(windows)]
fn standard_input() -> io::Result<Metadata> {
    use std::os::windows::io::AsHandle;
    File::from(io::stdin().as_handle().try_clone_to_owned()?).metadata()
}

#[cfg(not(any(unix, windows)))]
fn standard_input() -> io::Result<Metadata> {
    Err(io::ErrorKind::Unsupported.into())
}
