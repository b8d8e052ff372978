//! Tests that cross Palpable's crates, in one program so that they link once.
//!
//! Those that need a GPU adapter are ignored by a plain `cargo test`; `tests/run` runs them on lavapipe.

#![cfg(any(test, doctest))]
#![allow(clippy::unwrap_used, reason = "the whole crate is tests")]

mod agreement;
mod focus;
mod gallery;
mod hit_faults;
mod index;
mod loops;
#[cfg(doctest)]
mod manual;
mod mirror;
mod motion;
mod queries;
mod replay;
mod sound;
mod support;
mod svg_export;
mod svg_files;
mod svg_objects;
mod switching;
mod validation;
mod view;
