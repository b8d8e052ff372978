//! That a screen reader is given the whole game, and nothing twice.

use palpable_interact::accesskit::Action;
use palpable_interact::{Assist, Input, KeyName, Modifiers, Pointer, Request};
use palpable_runtime::Game;
use palpable_scene::Id;

use super::{Trial, during};
use crate::player::{Player, aim, is_activated, reachable};
use crate::reader::Reader;
use crate::rehearsal::Rehearsal;
use crate::{Checked, Driver, ensure, spread};

/// The most objects that are acted on.
const ACTED: usize = 40;

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn mirror(&self) -> Checked {
        let mut player = self.start(0).await?;
        let mut nodes = 0;
        player.attach_reader();
        self.in_each_state(&mut player, async |player, _| {
            nodes += verify(player)?;
            player.said.clear();
            player.host().redraw();
            let updates = player.listen();
            ensure(updates == 0, || "the same state, viewed again, changed the tree".into())?;
            ensure(player.said.is_empty(), || format!("the same state, viewed again, said {:?}", player.said))
        })
        .await?;
        player.host().present();
        ensure(player.listen() == 0 && player.said.is_empty(), || {
            "drawing a frame told the screen reader something".into()
        })?;
        player.play("zoom 0 0 1.3\npan 17 -9").await?;
        verify(&mut player).map_err(during("after a pan"))?;
        let objects: Vec<(Id, bool)> =
            spread(reachable(&player.host()).map(|object| (object.id(), is_activated(object))), ACTED);
        for &(id, is_activated) in &objects {
            let name = player.name(id);
            act(&mut player, id, is_activated).await.map_err(during(format!("acting on {name}")))?;
        }
        player.must_be_on(self.presenter)?;
        self.closed(&mut player, objects.first().ok_or("there is no object to act on")?.0)?;
        Ok(format!(
            "{nodes} nodes matched their objects over {} states; actions worked on {}; unchanged frames and a closed game sent nothing",
            self.tour.states.len(),
            objects.len()
        ))
    }

    fn closed(&self, player: &mut Player<G, D>, id: Id) -> Checked<()> {
        player.host().close();
        player.listen();
        let before = self.snapshot(player);
        let at = aim(&player.host(), id).unwrap_or_default();
        let inputs = [
            Input::key(KeyName::Tab),
            Input::key(KeyName::Enter),
            Input::Assist(Assist::Activate, id),
            Input::PointerDown(Pointer::Primary, at, Modifiers::default()),
            Input::PointerUp(Pointer::Primary, at, Modifiers::default()),
        ];
        for input in inputs {
            player.host().input(input);
        }
        self.snapshot(player).must_equal(&before).map_err(during("after closing"))?;
        ensure(player.listen() == 0, || "a closed game changed the tree".into())
    }
}

pub(super) fn verify<G: Game, D: Driver<G>>(player: &mut Player<G, D>) -> Checked<usize> {
    player.reader.as_ref().ok_or("no screen reader is attached")?.verify(&player.driver.host())
}

async fn act<G: Game, D: Driver<G>>(player: &mut Player<G, D>, id: Id, is_activated: bool) -> Checked<()> {
    player.assist(id, Action::Focus).await?;
    ensure(player.reader.as_ref().and_then(Reader::focus) == Some(id), || "focus did not go there".into())?;
    if is_activated {
        let rehearsal = Rehearsal::begin(&mut player.host());
        let clicked = player.assist(id, Action::Click).await;
        let asked = rehearsal.end(&mut player.host());
        clicked?;
        ensure(matches!(asked[..], [Request::Activate(on, _)] if on == id), || {
            format!("the game was asked {asked:?}")
        })?;
    }
    Ok(())
}
