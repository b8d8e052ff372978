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

/// The problem of a requirement that found nothing to try.
pub(crate) fn unmeasured(why: &str) -> String {
    format!("nothing was measured: {why}")
}

/// Puts what was being done before a problem.
pub(crate) fn during(what: impl std::fmt::Display) -> impl FnOnce(String) -> String {
    move |problem| format!("{what}: {problem}")
}

/// Takes away ever shorter runs of `kept` while what is left still `fails`, and gives up after `tries`.
pub(crate) async fn minimise<T: Clone>(
    mut kept: Vec<T>,
    mut tries: usize,
    mut fails: impl AsyncFnMut(&[T]) -> Checked<bool>,
) -> Checked<Vec<T>> {
    let mut run = kept.len();
    while run > 0 {
        let mut at = 0;
        let count = kept.len();
        while at < kept.len() && tries > 0 {
            tries -= 1;
            let fewer = [&kept[..at], &kept[(at + run).min(kept.len())..]].concat();
            if fails(&fewer).await? { kept = fewer } else { at += run }
        }
        run = if run == 1 && kept.len() < count { 1 } else { run / 2 };
    }
    Ok(kept)
}

/// At most `most` of `all`, evenly spaced and in order.
pub(crate) fn spread<T>(all: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let all: Vec<T> = all.into_iter().collect();
    let step = all.len().div_ceil(most.max(1)).max(1);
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
