//! How a check says what it saw, or what went wrong.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::Poll;

use palpable_present::Failure;

/// What was observed, or what went wrong, in words.
pub(crate) type Checked<T = String> = Result<T, String>;

pub(crate) fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Checked<()> {
    if holds { Ok(()) } else { Err(problem()) }
}

/// At most `most` of `all`, evenly spaced and in order.
pub(crate) fn spread<T>(all: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let all: Vec<T> = all.into_iter().collect();
    let step = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(step).collect()
}

/// Runs a game's or a presenter's code, and makes a problem of its panic.
pub(crate) async fn guarded<T>(work: impl Future<Output = Checked<T>>) -> Checked<T> {
    let mut work = pin!(work);
    std::future::poll_fn(|context| {
        catch_unwind(AssertUnwindSafe(|| work.as_mut().poll(context)))
            .unwrap_or_else(|payload| Poll::Ready(Err(Failure::of_panic(&*payload).to_string())))
    })
    .await
}
