//! That a presenter picks and draws where the reference hits.

use fastrand::Rng;
use palpable_present::{Mount, Offer, Presenter, Target};
use palpable_runtime::Game;
use palpable_scene::{Camera, Frame, NodeRef, Point, Size, Tree, Viewport};
use rustc_hash::FxHashSet;

use super::Trial;
use crate::agreement::{disagreements, drawn_edges, outline_points, probe_points, shrink};
use crate::cause::DISAGREEMENT;
use crate::checked::unmeasured;
use crate::evidence::{Dispute, Evidence};
use crate::player::{name_of, reachable};
use crate::tour::unpresented;
use crate::{Checked, Driver, Finding, ensure};

/// The zooms that are tried, as multiples of the game's own.
const ZOOMS: [f64; 4] = [1.0, 0.37, 5.3, 211.0];
/// Drawn edges are measured in this viewport, where a quarter of a logical pixel is most of a real one.
const CLOSE_UP: Viewport = Viewport { size: Size::new(300.0, 220.0), scale_factor: 3.0 };

/// After the first two, these are tried only until some edge is measured.
const CLOSE_UP_ZOOMS: [f64; 5] = [1.0, 5.3, 5.3, 28.0, 211.0];

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn agreement(&self, evidence: &mut Evidence) -> Checked {
        let offer = self
            .launch()
            .presenters
            .into_iter()
            .find(|offer| offer.name() == self.presenter)
            .ok_or("it is not on offer")?;
        // The platform is kept for its target; the presenter is mounted apart, to be given any camera.
        let mut platform = self.start(0).await?;
        platform.host().suspend();
        let target = platform.driver.target();
        let mut player = unpresented(self.subject).await?;
        let mut random = Rng::with_seed(self.subject.seed);
        let mut points = 0;
        let mut cameras = 0;
        let mut edges = Vec::new();
        let mut measured = FxHashSet::default();
        let mut presenter = mount(&offer, &target, self.subject.launch.viewport()).await?;
        for (at, state) in self.tour.states.iter().enumerate() {
            player.reach(&state.script).await?;
            let host = player.driver.peek();
            let tree = host.scene().tree();
            let zooms = &ZOOMS[..if at == 0 { ZOOMS.len() } else { 1 }];
            for camera in
                zooms.iter().map(|&zoom| zoomed(tree, host.camera(), zoom, &mut random)).collect::<Vec<_>>()
            {
                let frame = Frame::new(tree, camera);
                let probes = probe_points(tree, &camera, &mut random);
                let wrong = disagreements(&mut *presenter, &frame, &probes).await?;
                points += probes.len();
                cameras += 1;
                let Some(first) = wrong.first() else { continue };
                let name = |id: Option<_>| id.map_or("nothing".into(), |id| name_of(host, id));
                let says = |wrong: &crate::agreement::Disagreement| {
                    let Point { x, y } = wrong.point;
                    format!(
                        "at {x:.2}, {y:.2} and zoom {:.3}, {} picks {} where the reference finds {}",
                        camera.zoom(),
                        self.presenter,
                        name(wrong.picked),
                        name(wrong.expected)
                    )
                };
                for wrong in &wrong {
                    let object = wrong.expected.or(wrong.picked).and_then(|id| tree.node(id));
                    if let Some(object) = object {
                        evidence
                            .add(Finding::on(host, object, &DISAGREEMENT, says(wrong)).in_state(&state.name));
                    }
                }
                evidence.disputes.push(Dispute::new(
                    self.presenter,
                    frame,
                    wrong.iter().map(|wrong| wrong.point).collect(),
                )?);
                let test = shrink(&mut *presenter, self.presenter, &frame, first.point).await?;
                return Err(format!(
                    "{} of {} points disagree; {}.\n{test}",
                    wrong.len(),
                    probes.len(),
                    says(first)
                ));
            }
            let objects: Vec<_> = reachable(host).map(NodeRef::id).collect();
            let known = measured.len();
            measured.extend(objects);
            if measured.len() > known {
                presenter.dispose().map_err(|failure| failure.to_string())?;
                presenter = mount(&offer, &target, CLOSE_UP).await?;
                edges.extend(self.close_ups(&mut *presenter, tree, host.camera(), &mut random).await?);
                presenter.dispose().map_err(|failure| failure.to_string())?;
                presenter = mount(&offer, &target, self.subject.launch.viewport()).await?;
            }
        }
        presenter.dispose().map_err(|failure| failure.to_string())?;
        ensure(!edges.is_empty(), || unmeasured("no edge of a hit area was found in the picture"))?;
        Ok(format!(
            "{points} points agree under {cameras} cameras; {} drawn edges lie a mean of {:.3} px from hit edges",
            edges.len(),
            edges.iter().sum::<f64>() / edges.len() as f64
        ))
    }

    /// Picks and draws at a high scale factor, and gives the error of each edge that it measures.
    async fn close_ups(
        &self,
        presenter: &mut dyn Presenter,
        tree: &Tree,
        home: Camera,
        random: &mut Rng,
    ) -> Checked<Vec<f64>> {
        let mut errors = Vec::new();
        for (tried, zoom) in CLOSE_UP_ZOOMS.into_iter().enumerate() {
            if tried >= 2 && !errors.is_empty() {
                break;
            }
            let mut camera = zoomed(tree, home, zoom, random);
            let middle =
                random.choice(outline_points(tree, &camera, 8)).map_or(Point::ZERO, |(point, _)| point);
            camera.resize(CLOSE_UP);
            camera.pan(CLOSE_UP.size.to_rect().center() - middle);
            let frame = Frame::new(tree, camera);
            if let Some(wrong) =
                disagreements(presenter, &frame, &probe_points(tree, &camera, random)).await?.first()
            {
                let test = shrink(presenter, self.presenter, &frame, wrong.point).await?;
                return Err(format!(
                    "at a scale factor of {}, picks disagree.\n{test}",
                    CLOSE_UP.scale_factor
                ));
            }
            errors.extend(drawn_edges(presenter, &frame).await?);
        }
        Ok(errors)
    }
}

async fn mount(offer: &Offer, target: &Target, viewport: Viewport) -> Checked<Box<dyn Presenter>> {
    offer
        .mount(Mount { target: target.clone(), ..Mount::offscreen(viewport) })
        .await
        .map_err(|failure| failure.to_string())
}

/// The camera zoomed about some point of an outline, so that there is still an edge to see.
fn zoomed(tree: &Tree, mut camera: Camera, zoom: f64, random: &mut Rng) -> Camera {
    if zoom != 1.0 {
        let anchor = random.choice(outline_points(tree, &camera, 8)).map(|(point, _)| point);
        camera.zoom_about(anchor.unwrap_or(camera.viewport().size.to_rect().center()), zoom);
    }
    camera
}
