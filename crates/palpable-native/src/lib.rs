//! What a native program has, with or without a window.
//!
//! That is the [`Native`] platform, saved games in [files](FileStorage) and the [`Recorder`]. With the feature
//! `desktop` it also asks which kind of screen reader listens and how things should be shown, so that nothing
//! below it knows any reader.

mod header;
mod launching;
#[cfg(all(feature = "desktop", unix, not(target_vendor = "apple"), not(target_os = "android")))]
mod listeners;
mod platform;
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
mod preferences;
#[cfg(feature = "desktop")]
mod readers;
mod recorder;
mod storage;

pub use self::header::Header;
pub use self::launching::{launch_afresh, launch_replay};
pub use self::platform::Native;
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
pub use self::preferences::SystemPreferences;
#[cfg(feature = "desktop")]
pub use self::readers::{ANNOUNCING_ORCA, OLDER_ORCA, ScreenReaders, VOICEOVER, WINDOWS_READERS};
pub use self::recorder::Recorder;
pub use self::storage::FileStorage;
