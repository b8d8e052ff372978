//! Tests that cross Palpable's crates, in one program so that they link once.
//!
//! Those that need a GPU adapter are ignored by a plain `cargo test`; `tests/run` runs them on lavapipe.

#![cfg(any(test, doctest))]
#![allow(clippy::unwrap_used, reason = "the whole crate is tests")]

mod agreement;
mod answers;
mod audit;
mod edge;
mod figures;
mod gallery;
mod harness;
mod hit_faults;
mod kit;
mod loops;
#[cfg(doctest)]
mod manual;
mod parts;
mod replay;
mod settings;
mod speech;
mod support;
mod svg_export;
mod svg_files;
mod svg_games;
mod switching;
mod turns;
mod view;
mod whole_games;
