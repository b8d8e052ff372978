//! What would keep someone from playing, by WCAG 2.2.

mod contrast;
mod hue;
mod labels;
mod reach;
mod targets;

use palpable_runtime::Game;
use palpable_scene::{Frame, NodeRef};

use crate::evidence::{Evidence, Exhibit};
use crate::picture::Renderer;
use crate::tour::{Tour, unpresented};
use crate::{Checked, Subject};

/// Applies every rule but [`Rule::Disagreement`] in each state.
pub(crate) async fn audit<G: Game>(
    subject: &Subject<G>,
    tour: &Tour,
    evidence: &mut Evidence,
) -> Checked<()> {
    let mut player = unpresented(subject).await?;
    let mut renderer = Renderer::new();
    let mut hues = hue::Watch::default();
    let mut walked = Vec::new();
    let mut measured = contrast::Measured::default();
    for (at, state) in tour.states.iter().enumerate() {
        player.reach(&state.script).await?;
        let said = std::mem::take(&mut player.said);
        let marked = player.expected()?;
        let host = player.driver.peek();
        let plain = renderer.draw(Frame::new(host.scene().tree(), host.camera()))?;
        let mut findings = [
            labels::unlabelled(host),
            labels::duplicates(host),
            targets::covered(host),
            targets::small(host),
        ]
        .concat();
        findings.extend(contrast::low(host, &mut renderer, &mut measured)?);
        findings.extend(hues.colour_only(host, plain));
        let mut exhibit = Exhibit::new(&state.name, host, marked, said);
        // Walking moves focus and the camera, so it has a game of its own, and only when there is new ground.
        let objects: Vec<_> = crate::player::reachable(host).map(NodeRef::id).collect();
        if std::mem::replace(&mut walked, objects) != walked {
            let mut walker = unpresented(subject).await?;
            for state in &tour.states[..=at] {
                walker.reach(&state.script).await?;
            }
            findings.extend(reach::unreachable(&mut walker.driver, host, &mut exhibit));
        }
        for finding in findings {
            evidence.add(finding.in_state(&state.name));
        }
        evidence.exhibits.push(exhibit);
    }
    Ok(())
}
