//! Games run by a host on a manual clock, with no presenter.

#![cfg(test)]

mod controls;
mod exploring;
mod focus;
mod mirror;
mod motion;
mod placing;
mod saves;
mod sound;
mod summary;
mod support;
mod validation;
