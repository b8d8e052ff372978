//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// How the name of a file that is still being written starts.
const UNFINISHED: &str = ".palpable-unfinished-";
/// The age at which a temporary file that shows no other sign is taken to be abandoned.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Replaces a file in one step, so that a crash or a full disk leaves the old one.
///
/// A link is followed, and a device or a pipe is simply written to. Temporary files that a killed program left
/// in the same folder are removed. This replaces anything: for a file that a user names, use an
/// [`Output`](crate::Output).
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes).map(drop)
}

/// As [`write_atomically`], and gives the new file, still open to add to.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        let mut device = File::create(path)?;
        device.write_all(bytes)?;
        return Ok(device);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = folder_of(&path);
    clear_abandoned(folder);

    let _whole = crate::interrupt::writing();
    // Made as any new file is, not with a temporary file's private permissions.
    let mut temporary =
        tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    // The lock ends with the program, however that ends. Where there are no locks, nothing is cleared either.
    _ = temporary.as_file().lock();
    temporary.write_all(bytes)?;
    if let Some(old) = existing {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    let file = temporary.persist(&path)?;
    _ = file.unlock();
    Ok(file)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whatever cannot be cleared now is left for the next write.
fn clear_abandoned(folder: &Path) {
    let Ok(entries) = folder.read_dir() else { return };
    let is_own_folder = is_own(folder);
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        // Version 0.1 used the name that many programs give their temporary files, and took no lock.
        let is_legacy = is_own_folder && name.starts_with(".tmp") && name.len() == ".tmpXXXXXX".len();
        if !is_legacy && !name.starts_with(UNFINISHED) {
            continue;
        }
        let Ok(metadata) = entry.metadata() else { continue };
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        let is_old = age.is_some_and(|age| age > ABANDONED_AFTER);
        // A writer takes its lock before it writes, so a new file that is empty may be about to be locked.
        let has_been_locked = !is_legacy && metadata.len() > 0;
        if metadata.is_file() && (is_old || has_been_locked) && is_unlocked(&entry.path()) {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// Whether this is a folder of saves or settings, which no other program writes to.
fn is_own(folder: &Path) -> bool {
    let homes = [dirs::data_dir(), dirs::config_dir()];
    homes.into_iter().flatten().any(|home| folder.starts_with(home.join("palpable")))
}

fn is_unlocked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_write_clears_what_dead_writers_left_and_spares_live_ones_and_other_programs() {
        let folder = tempfile::tempdir().unwrap();
        let leave = |name: &str, text: &str| {
            let mut file = File::create_new(folder.path().join(name)).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file
        };
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        leave(".palpable-unfinished-dead", "half");
        leave(".palpable-unfinished-dead-and-empty", "").set_modified(long_ago).unwrap();
        leave(".palpable-unfinished-starting", "");
        leave(".tmpAbC123", "another program's").set_modified(long_ago).unwrap();
        let live = leave(".palpable-unfinished-live", "half");
        live.lock().unwrap();

        write_atomically(&folder.path().join("game.save"), b"whole").unwrap();

        let mut left: Vec<_> =
            folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(
            left,
            [".palpable-unfinished-live", ".palpable-unfinished-starting", ".tmpAbC123", "game.save"]
        );
    }
}
