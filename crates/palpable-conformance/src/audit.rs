//! What would keep someone from playing, by WCAG 2.2.

mod contrast;
mod hue;
mod inputs;
mod labels;
mod reach;
mod sight;
mod targets;
mod text;
pub(crate) mod vision;

use palpable_interact::{Assist, Input};
use palpable_runtime::{Game, Host, Launch};
use palpable_scene::{Frame, Id, Layer, NodeRef};
use rustc_hash::FxHashSet;

use self::inputs::Prober;
use crate::agreement::window_bounds;
use crate::cause::{PAINTED_OVER, UNDER_A_PANEL};
use crate::evidence::{Evidence, Exhibit};
use crate::finding::words_of;
use crate::picture::Renderer;
use crate::player::{name_of, reachable};
use crate::position::{Headless, Position};
use crate::screen::{Features, Screen};
use crate::tour::Tour;
use crate::{Checked, Finding, Subject};

/// A board with more objects than this is too large to measure whole in every state.
const LARGE_BOARD: usize = 2000;

/// Pictures for the report have up to this many pixels a side, unless the launch's have more.
const LARGEST_EXHIBIT: f64 = 1200.0;

/// Looks at the screens of one subject, at one size.
struct Auditor<'a, G> {
    subject: &'a Subject<G>,
    launch: Launch,
    evidence: &'a mut Evidence,
    renderer: Renderer,
    /// The words, box and marks of each object and text that has been measured.
    measured: FxHashSet<String>,
    /// The objects of each screen whose keys have been tried.
    walked: FxHashSet<Vec<String>>,
    /// The objects that no point has been found to hit.
    never_hit: FxHashSet<String>,
}

/// Applies the rules to each state of the tour, each given save, and each other screen that play has met.
pub(crate) async fn audit<G: Game>(
    subject: &Subject<G>,
    tour: &Tour,
    screens: &[&Screen<G::Key>],
    evidence: &mut Evidence,
) -> Checked<()> {
    let sizes = if subject.sizes.is_empty() { &[subject.launch.size][..] } else { &subject.sizes };
    for &size in sizes {
        let pixels_a_side = subject.launch.size.max_side() * subject.launch.scale_factor;
        let scale_factor =
            (pixels_a_side.max(LARGEST_EXHIBIT) / size.max_side()).min(subject.launch.scale_factor.max(1.0));
        let mut auditor = Auditor {
            subject,
            launch: Launch { size, scale_factor, ..subject.launch.clone() },
            evidence,
            renderer: Renderer::new(),
            measured: FxHashSet::default(),
            walked: FxHashSet::default(),
            never_hit: FxHashSet::default(),
        };
        auditor.look_at_all(tour, screens).await?;
    }
    let last = tour.states.len() - 1;
    for at in (0..=last).step_by(last.max(1)) {
        for finding in (Prober { subject, position: tour.position(at) }).findings().await? {
            evidence.add(finding.in_state(&tour.states[at].name));
        }
    }
    Ok(())
}

impl<G: Game> Auditor<'_, G> {
    async fn look_at_all(&mut self, tour: &Tour, screens: &[&Screen<G::Key>]) -> Checked<()> {
        let mut player = self.start(&Position::start()).await?;
        let mut hues = hue::Watch::default();
        let mut seen = Vec::new();
        for (at, state) in tour.states.iter().enumerate() {
            player.reach(&state.script).await?;
            let host = player.driver.peek();
            seen.push(Features::of(host));
            let plain = self.renderer.draw(Frame::new(host.scene().tree(), host.camera()))?;
            for finding in hues.colour_only(host, plain) {
                self.evidence.add(finding.in_state(&self.full_name(&state.name)));
            }
            self.look_at(&state.name, &tour.position(at), &mut player, true).await?;
        }
        for (name, saves) in &self.subject.saved {
            let position = Position { saves: saves.clone(), ..Position::start() };
            let mut player = self.start(&position).await?;
            self.look_at(name, &position, &mut player, true).await?;
        }
        for screen in screens {
            if !seen.contains(&screen.features) {
                seen.push(screen.features.clone());
                let mut player = self.start(&screen.position).await?;
                self.look_at(&screen.name, &screen.position, &mut player, false).await?;
            }
        }
        Ok(())
    }

    async fn start(&self, position: &Position<G::Key>) -> Checked<Headless<G>> {
        position.reach(self.subject, self.launch.clone()).await
    }

    fn full_name(&self, name: &str) -> String {
        let size = self.launch.size;
        if self.subject.sizes.is_empty() {
            name.into()
        } else {
            format!("{name}, at {} x {}", size.width, size.height)
        }
    }

    /// Unless it `measures_again`, what has neither moved nor been renamed is taken to look as it did.
    async fn look_at(
        &mut self,
        name: &str,
        position: &Position<G::Key>,
        player: &mut Headless<G>,
        measures_again: bool,
    ) -> Checked<()> {
        let name = self.full_name(name);
        let said = std::mem::take(&mut player.said);
        let marked = player.host().with_frame(|frame| self.renderer.draw(frame))?;
        let host = player.driver.peek();
        let mut findings = labels::unlabelled(host);
        findings.extend(labels::duplicates(host));
        findings.extend(targets::covered(host, &mut self.never_hit));
        findings.extend(targets::small(host, &self.never_hit));
        findings.extend(inputs::unlisted_actions(host));
        findings.extend(vision::confused(host));

        let objects = self.worth_measuring(host, reachable(host).collect(), measures_again);
        findings.extend(contrast::faint_objects(host, &mut self.renderer, &objects)?);
        findings.extend(contrast::faint_marks(host, &mut self.renderer, &objects)?);
        for text in self.worth_measuring(host, text::legible(host), measures_again) {
            findings.extend(text::faint(host, &mut self.renderer, text)?);
        }
        findings.extend(self.hidden(host, &objects, position).await?);

        let mut exhibit = Exhibit::new(&name, host, marked, said);
        // Walking moves focus and the camera, so it has a game of its own, and only when there is new ground.
        let ground =
            reachable(host).filter(|object| !is_in_log(*object)).map(|object| name_of(host, object.id()));
        if self.walked.insert(ground.collect()) {
            let mut walker = self.start(position).await?;
            findings.extend(reach::unreachable(&mut walker.driver, host, &mut exhibit));
        }
        for finding in findings {
            self.evidence.add(finding.in_state(&name));
        }
        self.evidence.exhibits.push(exhibit);
        Ok(())
    }

    fn worth_measuring<'a>(
        &mut self,
        host: &Host<G>,
        mut nodes: Vec<NodeRef<'a>>,
        measures_again: bool,
    ) -> Vec<NodeRef<'a>> {
        let camera = host.camera();
        let view = camera.viewport().size.to_rect();
        let measures_again = measures_again && nodes.len() <= LARGE_BOARD;
        nodes.retain(|&node| {
            let marks: Vec<&str> =
                host.interaction().own_marks(node.id()).iter().map(|mark| &*mark.name).collect();
            let look = format!("{:?} {} {:?} {marks:?}", words_of(node), node.label(), node.paint_bounds());
            let is_in_view = window_bounds(node, &camera).is_none_or(|bounds| bounds.overlaps(view));
            self.measured.insert(look) || (measures_again && is_in_view)
        });
        nodes
    }

    /// Those of `objects` that cannot be seen, even when they have focus.
    async fn hidden(
        &self,
        host: &Host<G>,
        objects: &[NodeRef<'_>],
        position: &Position<G::Key>,
    ) -> Checked<Vec<Finding>> {
        let mut findings = Vec::new();
        let mut under_panels: Vec<NodeRef<'_>> = Vec::new();
        for &object in objects {
            let is_reported = self.never_hit.contains(&name_of(host, object.id()));
            if is_reported
                || targets::is_scrolled_away(object)
                || !sight::is_hidden(host, Layer::Screen, object)
            {
                continue;
            }
            if sight::is_hidden(host, object.layer(), object) {
                findings.push(Finding::on(host, object, &PAINTED_OVER, "all of it is painted over".into()));
            } else {
                under_panels.push(object);
            }
        }
        if under_panels.is_empty() {
            return Ok(findings);
        }
        let mut walker = self.start(position).await?;
        for object in under_panels {
            if is_hidden_with_focus(&mut walker, object.id()).await? {
                findings.push(Finding::on(host, object, &UNDER_A_PANEL, "all of it is under a panel".into()));
            }
        }
        Ok(findings)
    }
}

fn is_in_log(object: NodeRef<'_>) -> bool {
    object.zone().is_some_and(|zone| zone.semantics().is_log)
}

async fn is_hidden_with_focus<G: Game>(walker: &mut Headless<G>, id: Id) -> Checked<bool> {
    walker.host().input(Input::Assist(Assist::Focus, id));
    walker.reach("").await?;
    let host = walker.driver.peek();
    Ok(host.scene().tree().object(id).is_some_and(|object| sight::is_hidden(host, Layer::Screen, object)))
}
