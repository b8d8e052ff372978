//! A stand-in for `uiautomationcore.dll`.
//!
//! Wine's own library passes nothing on to a client. This one is loaded by the game in its place, so the real
//! `accesskit_windows` hands it the same providers and events that it would hand to Windows. It keeps them, and
//! answers a test's questions about them over the loopback port that `PALPABLE_UIA_PORT` names.
//!
//! It shows what a screen reader is given, and not what Windows or the reader then makes of it.

#![cfg(windows)]

mod client;
mod element;
mod exports;
