//! The desktop platform: one window, one loop and one AccessKit adapter, which all outlive any presenter.

mod clipboard;
mod desktop;
#[cfg(feature = "gamepad")]
mod gamepads;
mod input;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "voice")]
mod talker;
mod window;

pub use self::desktop::Desktop;
