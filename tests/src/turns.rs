//! Turn-based games: the demos' rules, and what a tabletop makes of any.

#[path = "../../crates/palpable-rules/tests/rules/market.rs"]
mod market;
mod opponents;
mod properties;
mod saving;
mod secrets;
mod stall;
mod table;
