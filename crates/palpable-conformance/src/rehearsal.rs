//! Finds out what input would ask of a game, without the game hearing of it.

use std::cell::RefCell;
use std::rc::Rc;

use palpable_interact::Request;
use palpable_runtime::{Delivery, Game, Host};

/// Keeps from the game all input but moves of focus and hover, until it is [ended](Self::end).
#[must_use]
pub(crate) struct Rehearsal(Rc<RefCell<Vec<Request>>>);

impl Rehearsal {
    pub(crate) fn begin<G: Game>(host: &mut Host<G>) -> Self {
        let held_back = Rc::<RefCell<Vec<Request>>>::default();
        let rehearsal = Self(Rc::clone(&held_back));
        host.set_filter(Some(Box::new(move |delivery| {
            let Delivery::Request(request) = delivery else { return false };
            if is_a_move(request) {
                held_back.borrow_mut().push(request.clone());
                return false;
            }
            true
        })));
        rehearsal
    }

    /// Lets input reach the game again, and gives what it would have been asked meanwhile.
    pub(crate) fn end<G: Game>(self, host: &mut Host<G>) -> Vec<Request> {
        host.set_filter(None);
        self.0.take()
    }
}

fn is_a_move(request: &Request) -> bool {
    matches!(
        request,
        Request::Activate(..)
            | Request::Secondary(..)
            | Request::Action(_)
            | Request::Adjust(..)
            | Request::Edit(..)
            | Request::Drag(..)
            | Request::Drop(..)
            | Request::Cancel(_)
            | Request::PressEmpty(..)
    )
}
