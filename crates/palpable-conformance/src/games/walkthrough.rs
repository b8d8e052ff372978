//! The opening of a game by keyboard, key by key, for a person to step through.

use palpable_runtime::Game;
use palpable_scene::{Image, NodeRef};

use super::Games;
use super::finishable::Means;
use crate::picture::Renderer;
use crate::position::Position;
use crate::{Checked, Way};

const MOST_MOMENTS: usize = 12;
const PICTURE_SIDE: f64 = 640.0;

/// How things stand after some keys.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub(crate) keys: Vec<String>,
    pub(crate) picture: Image,
    pub(crate) focus: Option<String>,
    pub(crate) said: Vec<String>,
}

impl<G: Game> Games<'_, G> {
    /// The start of the first game, and how it stands after each of its first few choices.
    pub(super) async fn walkthrough(&self) -> Checked<Vec<Moment>> {
        let mut launch = self.subject.launch.clone();
        launch.scale_factor = (PICTURE_SIDE / launch.size.max_side()).min(1.0);
        let mut player = Position::start().reach(self.subject, launch).await?;
        let mut renderer = Renderer::new();
        let mut moments = Vec::new();
        let routes = self.playthroughs[0].turns.iter().map(|turn| &turn.task.route);
        let mut choices = routes.flat_map(|route| (0..route.gestures.len()).map(move |at| (route, at)));
        let means = Means::Way(Way::Keyboard);
        loop {
            means.come_to_move(&mut player).await?;
            let host = player.driver.peek();
            let focus = host.interaction().focus().and_then(|id| host.scene().tree().node(id));
            moments.push(Moment {
                focus: focus.map(NodeRef::label).map(String::from),
                keys: std::mem::take(&mut player.pressed),
                said: std::mem::take(&mut player.said),
                picture: player.host().with_frame(|frame| renderer.draw(frame))?,
            });
            let Some((route, at)) = choices.next().filter(|_| moments.len() < MOST_MOMENTS) else { break };
            // That a move cannot be made is for the requirement to say.
            player.wait_for(&route.gestures[at]).await?;
            if means.choose(&mut player, route, at).await.is_err() {
                break;
            }
        }
        Ok(moments)
    }
}
