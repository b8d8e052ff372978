//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// Replaces a file in one step, so that a crash or a full disk leaves the old one.
///
/// A link is followed, and a device or a pipe is simply written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _whole = crate::interrupt::writing();
    // Made as any new file is, not with a temporary file's private permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    existing.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
