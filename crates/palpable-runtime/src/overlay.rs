//! A second game, laid over the first.

use std::any::Any;
use std::fmt;

use palpable_interact::Input;
use palpable_scene::Name;

use crate::{Action, Context, Embedding, Event, Game, View};

type AnyMessage = Box<dyn Any + Send>;

/// A component that a [`Platform`](crate::Platform) lays over every game, whatever that game's keys and messages.
///
/// The toolkit's menu and panels are one. It is given the events of its own objects, and a cancel while it has a
/// dialog open. Its actions can be done at any time. All that it shows is on the screen layer. It cannot select
/// or mark objects, and of a game's optional hooks it has only `input` and `actions`.
pub struct Overlay(Box<dyn Component>);

/// Sets a component's keys apart from other names of the same type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Keyed<K>(K);

/// A game with its types hidden. The methods that change it find it again inside the overlay.
trait Component: Any {
    fn updater(&self) -> fn(&mut Overlay, Event<Overlay>, &mut Context<Overlay>);
    fn listener(&self) -> fn(&mut Overlay, &Input, &mut Context<Overlay>);
    fn add_view(&self, view: &mut View<Name>);
    fn list_actions(&self) -> Vec<Action<AnyMessage>>;
}

fn embedding<C: Game<Key: Send + Sync>>() -> Embedding<Overlay, C> {
    Embedding::new(
        "overlay",
        |overlay: &mut Overlay| {
            let component: &mut dyn Any = &mut *overlay.0;
            component.downcast_mut().expect("an overlay keeps the component that it was made of")
        },
        |key| Name::new(Keyed(key)),
        |name: &Name| name.get::<Keyed<C::Key>>().map(|keyed| keyed.0.clone()),
        |message| Box::new(message) as AnyMessage,
    )
}

impl<C: Game<Key: Send + Sync>> Component for C {
    fn updater(&self) -> fn(&mut Overlay, Event<Overlay>, &mut Context<Overlay>) {
        |overlay, event, context| match event {
            Event::Message(message) => {
                let message = message.downcast().expect("only the component makes its messages");
                embedding::<C>().send(overlay, *message, context);
            }
            _ => embedding::<C>().update(overlay, &event, context),
        }
    }

    fn listener(&self) -> fn(&mut Overlay, &Input, &mut Context<Overlay>) {
        |overlay, input, context| {
            embedding::<C>().lend(overlay, context, |own, context| own.input(input, context))
        }
    }

    fn add_view(&self, view: &mut View<Name>) {
        embedding().view(self, view);
    }

    fn list_actions(&self) -> Vec<Action<AnyMessage>> {
        embedding().actions(self)
    }
}

impl Overlay {
    /// An overlay of this component.
    pub fn new(component: impl Game<Key: Send + Sync>) -> Self {
        Self(Box::new(component))
    }
}

impl Game for Overlay {
    type Key = Name;
    type Message = AnyMessage;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        (*self.0).updater()(self, event, context);
    }

    fn input(&mut self, input: &Input, context: &mut Context<Self>) {
        (*self.0).listener()(self, input, context);
    }

    fn view(&self, view: &mut View<Name>) {
        (*self.0).add_view(view);
    }

    fn actions(&self) -> Vec<Action<AnyMessage>> {
        (*self.0).list_actions()
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").finish_non_exhaustive()
    }
}
