//! The desktop platform: one window, one loop and one AccessKit adapter, which all outlive any presenter.

mod desktop;
mod input;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "voice")]
mod talker;
mod window;

pub use self::desktop::Desktop;
