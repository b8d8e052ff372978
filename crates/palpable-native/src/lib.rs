//! What a desktop tells a game about its user: which kind of screen reader listens, and how things should be shown.
//!
//! The window and the widget for egui apps both ask here, so that nothing below them knows any reader.

#[cfg(all(unix, not(target_vendor = "apple"), not(target_os = "android")))]
mod listeners;
#[cfg(not(target_family = "wasm"))]
mod preferences;
mod readers;

#[cfg(not(target_family = "wasm"))]
pub use self::preferences::SystemPreferences;
pub use self::readers::{ANNOUNCING_ORCA, OLDER_ORCA, ScreenReaders, VOICEOVER, WINDOWS_READERS};
