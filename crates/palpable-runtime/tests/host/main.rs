//! Games run by a host on a manual clock, with no presenter.

#![cfg(test)]

mod actions;
mod controls;
mod embedding;
mod exploring;
mod focus;
mod hands;
mod layout;
mod marks;
mod mirror;
mod motion;
mod placing;
mod saves;
mod sound;
mod summary;
mod support;
mod validation;
