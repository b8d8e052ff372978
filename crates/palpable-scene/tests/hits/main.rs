//! The hit test, held to a model that shares no code with it.

#![cfg(test)]

mod coverage;
mod index;
mod model;
mod queries;
mod random;
mod shapes;
mod sketch;
