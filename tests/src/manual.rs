//! Runs the examples in the README and the manual.

#[doc = include_str!("../../README.md")]
mod readme {}
#[doc = include_str!("../../docs/boards.md")]
mod boards {}
#[doc = include_str!("../../docs/controls.md")]
mod controls {}
#[doc = include_str!("../../docs/games.md")]
mod games {}
#[doc = include_str!("../../docs/parts.md")]
mod parts {}
#[doc = include_str!("../../docs/presenters.md")]
mod presenters {}
#[doc = include_str!("../../docs/saving.md")]
mod saving {}
#[doc = include_str!("../../docs/scene.md")]
mod scene {}
#[doc = include_str!("../../docs/testing.md")]
mod testing {}
#[doc = include_str!("../../docs/turns.md")]
mod turns {}
#[doc = include_str!("../../docs/languages.md")]
mod languages {}
#[doc = include_str!("../../docs/first-game.md")]
mod first_game {}
