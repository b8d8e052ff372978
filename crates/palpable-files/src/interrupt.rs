//! Lets Ctrl-C, or a request to terminate, end the program only once nothing would be lost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// The loop of the game that is running.
static LOOP: Mutex<Option<Waker>> = Mutex::new(None);
static WRITING: Mutex<()> = Mutex::new(());

/// While it lives, an interruption wakes a game's loop, which then has two seconds to close the game and drop this.
#[derive(Debug)]
pub struct Interruptible(());

fn lock<T>(mutex: &'static Mutex<T>) -> MutexGuard<'static, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps an interruption waiting while a file is half written.
pub(crate) fn writing() -> MutexGuard<'static, ()> {
    lock(&WRITING)
}

/// Makes SIGINT and SIGTERM wait for a file that is being written. The program then dies of them as usual.
pub fn defer_interruptions() {
    #[cfg(any(unix, windows))]
    {
        static BEGUN: std::sync::Once = std::sync::Once::new();
        BEGUN.call_once(|| {
            let Ok(wait_for_signal) = catch_signals() else { return };
            std::thread::spawn(move || {
                let die = wait_for_signal();
                IS_INTERRUPTED.store(true, Ordering::SeqCst);
                for _ in 0..200 {
                    let Some(game) = lock(&LOOP).clone() else { break };
                    game.wake();
                    std::thread::sleep(std::time::Duration::from_millis(10));
                }
                let _whole = writing();
                die();
            });
        });
    }
}

/// Ends the program as the signal would have.
#[cfg(any(unix, windows))]
type Death = Box<dyn FnOnce()>;

/// Starts catching signals, and gives a function that waits for the first.
#[cfg(unix)]
fn catch_signals() -> std::io::Result<impl FnOnce() -> Death> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    Ok(move || -> Death {
        let signal = signals.forever().next().unwrap_or(SIGTERM);
        Box::new(move || _ = signal_hook::low_level::emulate_default_handler(signal))
    })
}

#[cfg(windows)]
fn catch_signals() -> std::io::Result<impl FnOnce() -> Death> {
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    let (sender, signals) = std::sync::mpsc::channel();
    ctrlc::set_handler(move || _ = sender.send(())).map_err(std::io::Error::other)?;
    Ok(move || -> Death {
        _ = signals.recv();
        Box::new(|| std::process::exit(STATUS_CONTROL_C_EXIT))
    })
}

impl Interruptible {
    /// For the loop that `waker` wakes.
    pub fn new(waker: Waker) -> Self {
        defer_interruptions();
        *lock(&LOOP) = Some(waker);
        Self(())
    }

    /// Whether the game should close now.
    pub fn is_interrupted(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::SeqCst)
    }
}

impl Drop for Interruptible {
    fn drop(&mut self) {
        *lock(&LOOP) = None;
        // Dying of the signal, not exiting, is what tells a shell to stop its script too.
        while self.is_interrupted() {
            std::thread::park();
        }
    }
}
