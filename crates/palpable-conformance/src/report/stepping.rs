//! The parts of the page that follow one game: to step through, and to try with a real screen reader.

use maud::{Markup, html};

use super::html::data;
use super::legible;
use crate::Report;

/// How many of the game's first steps are in the plan.
const PLANNED_STEPS: usize = 5;
const READERS: [&str; 3] = ["JAWS", "NVDA", "VoiceOver"];

impl Report {
    /// One step shows at a time: the one that the address names, or else the first.
    pub(super) fn steps(&self) -> Markup {
        let moments = &self.evidence.moments;
        html! { div.steps { @for (at, moment) in moments.iter().enumerate() {
            div.step id={ "step-" (at) } tabindex="-1" {
                h3 { @if at == 0 { "At the start" } @else { "Step " (at) " of " (moments.len() - 1) } }
                p.links {
                    @if at > 0 { a href={ "#step-" (at - 1) } { "Previous step" } }
                    @if at + 1 < moments.len() { a href={ "#step-" (at + 1) } { "Next step" } }
                }
                div.row {
                    img src=(data(&moment.picture)) alt={ "The game at step " (at) };
                    dl {
                        @if at > 0 { dt { "Keys" } dd { (keys(&moment.keys)) } }
                        dt { "Focus" } dd { (legible(moment.focus.as_deref().unwrap_or("None"))) }
                        dt { "Speech" } dd { ol { @for line in &moment.said { li { (legible(line)) } } } }
                    }
                }
            }
        } } }
    }

    pub(super) fn plan(&self) -> Markup {
        let steps = self.evidence.moments.iter().skip(1).take(PLANNED_STEPS);
        let row = |action: Markup, expected: &str| {
            html! { tr {
                th scope="row" { (action) }
                td { (legible(expected)) }
                @for _ in READERS { td.unrun { "Not run" } }
            } }
        };
        html! {
            p {
                strong { "Nobody has run this. " }
                "The words are those that the game hands to a screen reader, which may add a role or a state. "
                "Start a new game. Where the game has chance or a computer player, expect other moves in words like these."
            }
            p { "In a page, JAWS and NVDA must be in forms or focus mode, and VoiceOver must have Quick Nav off." }
            div.scroll tabindex="0" role="region" aria-label="The plan" { table {
                thead { tr { @for heading in ["Do", "Expect to hear"].into_iter().chain(READERS) { th scope="col" { (heading) } } } }
                tbody {
                    (row(html! { "Open the game" }, &self.title))
                    @for moment in steps {
                        (row(html! { "Press " (keys(&moment.keys)) }, &moment.said[moment.said.len().saturating_sub(3)..].join(" / ")))
                    }
                    (row(html! { "Open the menu, and go down it" }, "Each action, with its key"))
                    (row(html! { "Play to the end" }, "Each move once, in order, and the outcome"))
                }
            } }
        }
    }
}

/// Each key once, with how often it is pressed in a row.
fn keys(pressed: &[String]) -> Markup {
    html! { @for (at, run) in pressed.chunk_by(|a, b| a == b).enumerate() {
        @if at > 0 { ", " }
        kbd { (legible(&run[0])) }
        @if run.len() > 1 { " " (run.len()) " times" }
    } }
}
