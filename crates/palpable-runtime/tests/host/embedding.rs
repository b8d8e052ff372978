//! Components inside a game.

use std::time::Duration;

use palpable_interact::Input;
use palpable_runtime::{Action, Context, Embedding, Event, Game, Host, Timer, View};
use palpable_scene::{Color, Object, Shape};
use palpable_shell::Manual;

use crate::support::puppet::{Play, launch};

#[derive(Default)]
struct Egg {
    timer: Option<Timer>,
    rings: u32,
}

enum EggMessage {
    Ring,
    Think,
}

impl Game for Egg {
    type Key = char;
    type Message = EggMessage;

    fn actions(&self) -> Vec<Action<EggMessage>> {
        vec![Action::new(EggMessage::Think, "Think")]
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Activate { .. } if let Some(timer) = self.timer.take() => context.cancel(timer),
            Event::Activate { .. } => {
                assert_eq!(context.focused(), Some(&'a'));
                self.timer = Some(context.after(Duration::from_secs(1), EggMessage::Ring));
            }
            Event::Message(EggMessage::Think) => context.sender().send(EggMessage::Ring).unwrap(),
            Event::Message(EggMessage::Ring) => {
                self.rings += 1;
                context.announce("Ring");
                context.focus('b');
            }
            _ => {}
        }
    }

    fn view(&self, view: &mut View<char>) {
        view.memo("egg", self.timer.is_some(), |view| {
            view.extend(['a', 'b'].map(|key| Object::new(key, key, Shape::circle(9.0)).fill(Color::BLACK)));
            view.select(self.timer.map(|_| &'a'));
        });
    }
}

#[derive(Default)]
struct Kitchen([Egg; 2]);

fn egg(at: usize) -> Embedding<Kitchen, Egg> {
    Embedding::new(
        format!("egg {at}"),
        move |kitchen: &mut Kitchen| &mut kitchen.0[at],
        move |key| (at, key),
        move |&(owner, key)| (owner == at).then_some(key),
        move |message| (at, message),
    )
}

impl Game for Kitchen {
    type Key = (usize, char);
    type Message = (usize, EggMessage);

    fn actions(&self) -> Vec<Action<Self::Message>> {
        (0..2).flat_map(|at| egg(at).actions(&self.0[at])).collect()
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if let Event::Message((at, message)) = event {
            return egg(at).send(self, message, context);
        }
        for at in 0..2 {
            egg(at).update(self, &event, context);
        }
    }

    fn view(&self, view: &mut View<Self::Key>) {
        for (at, timer) in self.0.iter().enumerate() {
            egg(at).view(timer, view);
        }
    }
}

#[test]
fn two_of_one_component_keep_their_timers_memos_focus_and_messages_apart() {
    let clock = Manual::default();
    let mut host = Host::new(launch(), Kitchen::default(), clock.clone()).unwrap();
    host.press("Tab Enter Tab Tab Enter");
    assert_eq!(host.selected(), [&(0, 'a'), &(1, 'a')]);
    host.press("Enter");
    assert_eq!(host.selected(), [&(0, 'a')], "a memo that is skipped still selects");
    clock.advance(Duration::from_secs(2));
    host.tick();
    assert_eq!(host.game().0.each_ref().map(|egg| egg.rings), [1, 0]);
    assert_eq!(host.focus(), Some(&(0, 'b')));

    host.input(Input::Action("think-2".into()));
    host.tick();
    assert_eq!(host.game().0.each_ref().map(|egg| egg.rings), [1, 1]);
    assert_eq!(host.focus(), Some(&(1, 'b')));
    assert!(!host.expects_mail(), "no sender is left over");
}
