//! What the kit needs from a platform.

use std::collections::BTreeMap;
use std::ops::DerefMut;

use palpable_headless::Session;
use palpable_interact::accesskit::TreeUpdate;
use palpable_present::Target;
use palpable_runtime::{Game, Host, Launch};

/// One running game on some platform. A headless [`Session`] is the native one.
///
/// Input goes as lines of a headless script, so that a platform can play them with its real mouse and keyboard.
pub trait Driver<G: Game>: Sized {
    /// Starts a game with no saves, and waits for its presenter.
    fn start(launch: Launch, game: G) -> impl Future<Output = Result<Self, String>>;

    /// The game's host. The kit holds it across no wait.
    fn host(&mut self) -> impl DerefMut<Target = Host<G>>;

    /// Carries out one line, and waits for any mount or pick. It need not draw.
    fn play(&mut self, line: &str) -> impl Future<Output = Result<(), String>>;

    /// The mirror's updates since the last call. A platform whose own screen-reader adapter takes them gives copies.
    fn mirror_updates(&mut self) -> Vec<TreeUpdate> {
        let mut host = self.host();
        std::iter::from_fn(|| host.mirror_update()).collect()
    }

    /// What presenters draw on.
    fn target(&self) -> Target;

    /// A headless script that repeats the run so far.
    fn script(&mut self) -> String;

    /// Counts of what presenters use up, each with its name, taken from outside them.
    fn resources(&self) -> Vec<(&'static str, usize)>;
}

impl<G: Game> Driver<G> for Session<G> {
    async fn start(launch: Launch, game: G) -> Result<Self, String> {
        let mut session =
            Self::sandboxed(launch, game, BTreeMap::new()).map_err(|error| error.to_string())?;
        session.perform("").map(|()| session)
    }

    fn host(&mut self) -> impl DerefMut<Target = Host<G>> {
        Self::host(self)
    }

    async fn play(&mut self, line: &str) -> Result<(), String> {
        self.perform(line)
    }

    fn target(&self) -> Target {
        Target::Offscreen
    }

    fn script(&mut self) -> String {
        Self::script(self).into()
    }

    /// Only a system with `/proc` tells of files and threads.
    fn resources(&self) -> Vec<(&'static str, usize)> {
        let entries = |folder| std::fs::read_dir(folder).ok().map(Iterator::count);
        let counts = [
            ("open files", entries("/proc/self/fd")),
            ("threads", entries("/proc/self/task")),
            ("megabytes of memory", memory_stats::memory_stats().map(|memory| memory.virtual_mem >> 20)),
        ];
        counts.into_iter().filter_map(|(name, count)| Some((name, count?))).collect()
    }
}
