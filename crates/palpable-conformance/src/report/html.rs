//! The report as one HTML page, which needs no script and no other file.

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use palpable_scene::{Image, Size};

use super::legible;
use crate::audit::vision::DEFICIENCIES;
use crate::evidence::Exhibit;
use crate::{Finding, Outcome, Report, Requirement, Rule, Verdict};

/// The most findings of one group that the page lists and outlines.
const MOST_SHOWN: usize = 1000;

impl Report {
    /// The report as a self-contained web page.
    pub fn to_html(&self) -> String {
        let mut sections = vec![("findings", "Findings", self.finding_lists())];
        if !self.whole_games.is_empty() {
            sections.push(("games", "Whole games", self.game_tables()));
        }
        if !self.evidence.moments.is_empty() {
            sections.push(("steps", "A game, step by step", self.steps()));
            sections.push(("plan", "A plan for a screen reader", self.plan()));
        }
        if !self.requirements.is_empty() {
            sections.push(("requirements", "Requirements", self.requirement_table()));
            sections.push(("presenters", "Presenters", self.presenter_pictures()));
        }
        sections.push(("colours", "Colour blindness", self.simulations()));
        sections.push(("keys", "Arrow keys", self.arrow_graphs()));
        sections.push(("speech", "Screen reader", self.speech()));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                    title { (legible(&self.title)) ": Palpable check" }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    header {
                        h1 { (legible(&self.title)) }
                        p.summary.failed[!self.passed] { (self.summary()) }
                        @for line in self.errors.iter().chain(&self.notes) { p { (legible(line)) } }
                        nav aria-label="Sections" { @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } } }
                    }
                    main { @for (id, title, body) in &sections { section aria-labelledby=(id) { h2 id=(id) { (title) } (body) } } }
                }
            }
        };
        page.into_string()
    }

    fn requirement_table(&self) -> Markup {
        html! {
            div.scroll tabindex="0" role="region" aria-label="Requirements by presenter" { table {
                thead { tr { th scope="col" { "Requirement" } @for verdicts in self.by_presenter() { th scope="col" { (legible(&verdicts[0].presenter)) } } } }
                tbody { @for (at, requirement) in Requirement::OF_PRESENTERS.into_iter().enumerate() { tr {
                    th scope="row" { (requirement.id()) small { (requirement.claim()) } }
                    @for verdicts in self.by_presenter() { (cell(&verdicts[at])) }
                } } }
            } }
        }
    }

    fn game_tables(&self) -> Markup {
        html! {
            table { tbody { @for verdict in &self.whole_games { tr {
                th scope="row" { (verdict.requirement.id()) small { (verdict.requirement.claim()) } }
                (cell(verdict))
            } } } }
            @if !self.efforts.is_empty() {
                h3 { "The most that each kind of move has cost" }
                table {
                    thead { tr { @for heading in ["Kind of move", "Keys", "Switch presses", "Words"] { th scope="col" { (heading) } } } }
                    tbody { @for one in &self.efforts { tr {
                        th scope="row" { (legible(&one.kind)) }
                        @for count in [one.effort.keys, one.effort.switch_presses, one.effort.words] { td { (count) } }
                    } } }
                }
            }
        }
    }

    /// The picture is in the page once, and each simulation is a filter over it.
    fn simulations(&self) -> Markup {
        let Some(exhibit) = self.evidence.exhibits.last() else {
            return html! { p { "There is no picture." } };
        };
        let Size { width, height } = exhibit.size;
        html! { div.row { @for (at, deficiency) in DEFICIENCIES.iter().enumerate() { figure {
            @let rows = deficiency.matrix.map(|[red, green, blue]| format!("{red} {green} {blue} 0 0 "));
            svg viewBox={ "0 0 " (width) " " (height) } role="img" aria-label={ "The game as it looks with " (deficiency.name) } {
                @if at == 0 { defs { image #simulated href=(data(&exhibit.picture)) width=(width) height=(height) {} } }
                filter id=(deficiency.name) { feColorMatrix values={ (rows.concat()) "0 0 0 1 0" } {} }
                g filter={ "url(#" (deficiency.name) ")" } { use href="#simulated" {} }
            }
            figcaption aria-hidden="true" { (deficiency.name) }
        } } } }
    }

    fn presenter_pictures(&self) -> Markup {
        let agreed = self.requirements.iter().filter(|verdict| {
            verdict.requirement == Requirement::Agreement && verdict.outcome == Outcome::Passed
        });
        let agreed: Vec<&str> = agreed.map(|verdict| verdict.presenter.as_str()).collect();
        html! {
            div.row { @for name in self.by_presenter().map(|verdicts| &verdicts[0].presenter) { figure {
                @match self.evidence.pictures.get(name) {
                    Some(picture) => img src=(data(picture)) alt={ "The board as " (legible(name)) " drew it" };,
                    None => p.blank { "No picture" },
                }
                figcaption { (legible(name)) }
            } } }
            h3 { "Disagreements with the reference" }
            @if !agreed.is_empty() { p { "None on " (legible(&agreed.join(", "))) "." } }
            @for dispute in &self.evidence.disputes {
                @let caption = format!("{} picks wrongly at the {} ringed points", legible(&dispute.presenter), dispute.points.len());
                (overlaid(&dispute.picture, dispute.size, &caption, html! { @for point in &dispute.points {
                    circle.found cx=(format!("{:.1}", point.x)) cy=(format!("{:.1}", point.y)) r=(dispute.size.max_side() / 200.0) {}
                } }))
            }
        }
    }

    fn finding_lists(&self) -> Markup {
        html! {
            @if self.findings.is_empty() { p { "The audit found nothing." } }
            @for group in &self.groups {
                @let all = self.members(group);
                @let shown = &all[..all.len().min(MOST_SHOWN)];
                h3 { (group.cause) " (" (group.count) ")" small { (group.id) } }
                p { (all[0].remedy) }
                @for exhibit in &self.evidence.exhibits {
                    @let here: Vec<_> = shown.iter().filter(|finding| finding.state == exhibit.name).collect();
                    @if !here.is_empty() && all[0].rule != Rule::Disagreement {
                        @let caption = format!("{} outlined, in the state “{}”", here.len(), legible(&exhibit.name));
                        (overlaid(&exhibit.picture, exhibit.size, &caption, html! {
                            @for finding in &here { path.halo d=(finding.outline) {} }
                            @for finding in &here { path.found d=(finding.outline) { title { (legible(&finding.label)) } } }
                        }))
                    }
                }
                details open[shown.len() <= 20] {
                    summary { @if shown.len() < all.len() { "The first " (MOST_SHOWN) } @else { "The objects" } }
                    (table(shown.iter().map(|finding| (*finding, finding.message.as_str())), "Observed"))
                }
            }
            @if !self.waived.is_empty() {
                h3 { "Waived (" (self.waived.len()) ")" }
                (table(self.waived.iter().map(|waived| (&waived.finding, waived.reason.as_str())), "Reason"))
            }
        }
    }

    fn arrow_graphs(&self) -> Markup {
        let graph = |exhibit: &Exhibit| {
            let head = exhibit.size.max_side() / 130.0;
            let arrow = |&(from, to): &(palpable_scene::Point, palpable_scene::Point)| {
                let ahead = (to - from).normalize() * head.min(from.distance(to) / 5.0);
                let tip = to - ahead;
                let [left, right] = [0.45, -0.45].map(|side| tip - ahead + ahead.turn_90() * side);
                let [from, tip, left, right] =
                    [from, tip, left, right].map(|point| format!("{:.1} {:.1}", point.x, point.y));
                format!("M{from}L{tip}M{left}L{tip}L{right}")
            };
            let data: String = exhibit.arrows.iter().filter(|(from, to)| from != to).map(arrow).collect();
            let caption = format!(
                "Where the arrow keys lead in the state “{}”: {} moves",
                legible(&exhibit.name),
                exhibit.arrows.len()
            );
            overlaid(
                &exhibit.picture,
                exhibit.size,
                &caption,
                html! { path.halo d=(data) {} path.arrow d=(data) {} },
            )
        };
        let walked: Vec<_> =
            self.evidence.exhibits.iter().filter(|exhibit| !exhibit.arrows.is_empty()).collect();
        html! {
            @if walked.is_empty() { p { "No arrow key moves focus." } }
            @for exhibit in walked { (graph(exhibit)) }
        }
    }

    fn speech(&self) -> Markup {
        let lines = |lines: &[String]| html! { ol.speech { @for line in lines { li { (legible(line)) } } } };
        html! { @for exhibit in &self.evidence.exhibits {
            h3 { "In the state “" (legible(&exhibit.name)) "”" }
            @if !exhibit.said.is_empty() { p { "On the way there:" } (lines(&exhibit.said)) }
            @if !exhibit.walk.is_empty() { p { "As focus visits the first objects:" } (lines(&exhibit.walk)) }
            @if !exhibit.tree.is_empty() { details { summary { "The whole tree" } pre { (legible(&exhibit.tree.join("\n"))) } } }
        } }
    }
}

fn cell(verdict: &Verdict) -> Markup {
    let (first, rest) = verdict.observed.split_once('\n').unwrap_or((&verdict.observed, ""));
    let (class, outcome) = match verdict.outcome {
        Outcome::Passed => ("passed", "Passed"),
        Outcome::Failed => ("failed", "Failed"),
        Outcome::NotRun => ("unrun", "Not run"),
        Outcome::NotApplicable => ("unrun", "Not applicable"),
        Outcome::Waived => ("unrun", "Waived"),
    };
    html! { td {
        strong class=(class) { (outcome) }
        small { (legible(first)) }
        @if !rest.is_empty() { details { summary { "How to repeat it" } pre { (legible(rest)) } } }
    } }
}

pub(super) fn data(picture: &Image) -> String {
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(picture.to_png()))
}

fn overlaid(picture: &Image, size: Size, caption: &str, over: Markup) -> Markup {
    html! { figure.map {
        svg viewBox={ "0 0 " (size.width) " " (size.height) } role="img" aria-label=(caption) {
            image href=(data(picture)) width=(size.width) height=(size.height) {}
            (over)
        }
        figcaption aria-hidden="true" { (caption) }
    } }
}

fn table<'a>(rows: impl Iterator<Item = (&'a Finding, &'a str)>, last: &str) -> Markup {
    html! { table {
        thead { tr { @for heading in ["Object", "Key", "WCAG 2.2", last] { th scope="col" { (heading) } } } }
        tbody { @for (finding, text) in rows { tr {
            th scope="row" { (legible(&finding.label)) }
            td { code { (legible(&finding.key)) } }
            td { (finding.criterion) }
            td { (legible(text)) }
        } } }
    } }
}
