//! A game played one line at a time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Wake;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use palpable_files::{Output, OutputKind};
use palpable_interact::Input;
use palpable_native::{Header, Native, Recorder, launch_replay};
use palpable_present::{Status, Target};
use palpable_runtime::{Game, Host, Launch, MAX_VIEWPORT_SIDE, Platform, RunError};
use palpable_scene::Viewport;
use palpable_script::{
    HELP, LATE_HEADER, Line, Saboteur, action_input, find, is_blank, outline, public_name,
};
use serde::Serialize;

/// The longest that simulated time waits, in real time, for another thread to send something.
const PATIENCE: Duration = Duration::from_secs(2);

/// A game with its presenter mounted offscreen, which answers lines of a script.
#[derive(Debug)]
pub struct Session<G: Game> {
    /// Boxed, since the kit's futures hold many sessions, and unoptimised code copies those on the stack.
    host: Box<Host<G>>,
    platform: Native,
    recorder: Recorder,
    saboteur: Saboteur,
    replaying: bool,
    /// How many of the game's mistakes have been answered with an error.
    mistakes_told: usize,
    /// Why the script cannot repeat its run, once it has said so.
    pub(crate) unreplayable: Option<String>,
}

/// What came of one line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The presenter that is drawing, unless none can.
    pub presenter: Option<String>,
    /// The key of the focused object. One that is concealed or has no key gives its label, here and below.
    pub focus: Option<String>,
    /// The keys of the selected objects.
    pub selected: Vec<String>,
    /// What a screen reader would be given to say.
    pub said: Vec<String>,
    /// The game's sounds, each by its name and its side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sounds: Vec<String>,
    /// The point that `where` asked for, in logical pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
    /// The typed moves that `moves` asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
    /// The outcome in words, if `moves` has found that the game has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<String>,
    /// The lines that `tree` shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tree: Vec<String>,
    /// The lines that `help` shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub help: Vec<String>,
    /// Why the line could not be carried out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Which saves and settings a session works on.
pub(crate) enum Files {
    /// None at first, and nothing is kept. So a script means the same for everyone, and costs nobody their game.
    Memory,
    /// The player's own.
    Real,
    /// Those of the recording that it replays, in memory.
    Recorded(Box<Header>),
}

impl<G: Game> Session<G> {
    /// Starts a game, in simulated time unless the launch asks for real time. Its saves and settings stay in memory.
    pub fn new(launch: Launch, game: G) -> Result<Self, RunError> {
        Self::start(launch, game, Files::Memory)
    }

    /// Starts a game for a test: in simulated time, on these saves, and keeping its [script](Self::script).
    pub fn sandboxed(mut launch: Launch, game: G, saves: BTreeMap<String, String>) -> Result<Self, RunError> {
        let platform = Native::simulated(Arc::new(Unpark(thread::current())).into()).with_saves(saves);
        let recorder = Recorder::in_memory(&mut launch, &platform);
        Self::on(platform, recorder, launch, game, false)
    }

    pub(crate) fn start(mut launch: Launch, game: G, files: Files) -> Result<Self, RunError> {
        let mut platform = Native::simulated(Arc::new(Unpark(thread::current())).into());
        if launch.headless.is_some_and(|headless| headless.real_time) {
            platform = platform.in_real_time();
        }
        match &files {
            Files::Memory => {}
            Files::Real => platform = platform.with_files(&launch.title),
            Files::Recorded(header) => {
                header.check(&launch)?;
                header.apply(&mut launch);
                platform = platform.as_recorded(header);
            }
        }
        let recorder = Recorder::start(&mut launch, &platform)?;
        Self::on(platform, recorder, launch, game, matches!(files, Files::Recorded(_)))
    }

    fn on(
        platform: Native,
        recorder: Recorder,
        mut launch: Launch,
        game: G,
        replaying: bool,
    ) -> Result<Self, RunError> {
        let saboteur = Saboteur::new(&mut launch);
        let mut host = Box::new(Host::new(launch, game, platform.clone())?);
        if replaying {
            host.begin_replay();
        }
        host.resume(Target::Offscreen);
        Ok(Self { host, platform, recorder, saboteur, replaying, mistakes_told: 0, unreplayable: None })
    }

    /// The recording so far of a [sandboxed](Self::sandboxed) game.
    pub fn script(&mut self) -> &str {
        self.recorder.write(&mut self.host);
        self.recorder.text()
    }

    /// The game's host, to look at.
    pub fn peek(&self) -> &Host<G> {
        &self.host
    }

    /// Carries out one line, and waits for what is pending. It draws no frame and leaves speech waiting.
    pub fn perform(&mut self, line: &str) -> Result<(), String> {
        let outcome = self.obey(line, &mut Answer::default());
        self.finish_pending();
        outcome
    }

    /// Plays a whole script, such as a recording, and gives the session and an answer to each line but the header.
    ///
    /// If the recorded game had been through [`Game::launch`], so does this one, with the same arguments. A
    /// recording of another game is refused.
    pub fn replay(mut launch: Launch, mut game: G, script: &str) -> Result<(Self, Vec<Answer>), RunError> {
        let mut lines: Vec<&str> = script.trim_start_matches('\u{FEFF}').lines().collect();
        let mut files = Files::Memory;
        if let Some(first) = lines.iter().position(|line| !is_blank(line))
            && let Some(header) = Header::parse(lines[first])?
        {
            lines.remove(first);
            let needs_launch = header.arguments().is_some() && launch.arguments.is_none();
            if needs_launch && !launch_replay(&header, &mut game, &[], &mut launch)? {
                return Err(RunError::Start("the game quit when it was given the recorded arguments".into()));
            }
            files = Files::Recorded(Box::new(header));
        }
        if lines.iter().any(|line| Header::is_header(line)) {
            return Err(RunError::Input(LATE_HEADER.into()));
        }
        let mut session = Self::start(launch, game, files)?;
        let answers = lines.into_iter().map(|line| session.answer(line)).collect();
        Ok((session, answers))
    }

    /// The game's host.
    pub fn host(&mut self) -> &mut Host<G> {
        &mut self.host
    }

    /// Carries out one line of a script.
    pub fn answer(&mut self, line: &str) -> Answer {
        let mut answer = Answer::default();
        let error = self.obey(line, &mut answer).err();
        let Answer { presenter, focus, selected, said, sounds, .. } = self.report();
        Answer { presenter, focus, selected, said, sounds, error, ..answer }
    }

    fn obey(&mut self, text: &str, answer: &mut Answer) -> Result<(), String> {
        if self.host.is_closed() {
            return Err("the game has ended".into());
        }
        let before = self.host.view_error().cloned();
        let line = text.parse()?;
        // The host's journal has only what bears on the game.
        if matches!(line, Line::Presenter(_) | Line::Fail(_)) {
            self.recorder.write(&mut self.host);
            self.recorder.write_line(text.trim().into());
        }
        self.carry_out(line, answer)?;
        let refused = self.host.view_error().filter(|error| Some(*error) != before.as_ref());
        let mut problems: Vec<String> = refused.iter().map(ToString::to_string).collect();
        problems.extend_from_slice(&self.host.mistakes()[self.mistakes_told..]);
        self.mistakes_told = self.host.mistakes().len();
        if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
    }

    /// Lets what is pending finish, draws a frame if one is needed, and says how things stand.
    pub fn report(&mut self) -> Answer {
        self.settle();
        let name = |id| public_name(self.host.scene(), id);
        Answer {
            presenter: if let Status::Showing(name) = self.host.status() { Some(name.clone()) } else { None },
            focus: self.host.interaction().focus().and_then(name),
            selected: self.host.interaction().selected().iter().copied().filter_map(name).collect(),
            said: self.host.take_speech(),
            sounds: self.host.take_sounds(),
            ..Answer::default()
        }
    }

    /// Ends the game, and says how things stand.
    pub fn close(&mut self) -> Answer {
        self.host.close();
        self.report()
    }

    pub(crate) fn waker(&self) -> std::task::Waker {
        self.platform.waker()
    }

    /// Sleeps until the host is woken or has something due.
    pub(crate) fn sleep(&self) {
        match self.host.next_wake() {
            Some(time) if !self.platform.is_simulated() => self.platform.pass_to(time),
            _ => thread::park(),
        }
    }

    pub(crate) fn settle(&mut self) {
        self.finish_pending();
        while self.host.needs_frame() {
            self.host.present();
            self.finish_pending();
        }
        self.recorder.write(&mut self.host);
    }

    fn finish_pending(&mut self) {
        self.host.tick();
        while self.host.is_waiting() {
            thread::park();
            self.host.tick();
        }
    }

    fn carry_out(&mut self, line: Line, answer: &mut Answer) -> Result<(), String> {
        match line {
            Line::Inputs(inputs) => {
                for input in inputs {
                    self.host.input(input);
                }
            }
            Line::Assist(action, name) => {
                let id = find(self.host.scene(), &name, self.replaying)?;
                self.host.input(Input::Assist(action, id));
            }
            Line::Do(name) => self.host.input(action_input(&self.host, &name)?),
            Line::Where(name) => {
                let at = self.host.point_on(find(self.host.scene(), &name, self.replaying)?);
                let at = at.ok_or_else(|| {
                    format!("{name:?} is covered or out of view; reveal scrolls or pans to it")
                })?;
                answer.at = Some([at.x, at.y]);
            }
            Line::Moves => {
                let typed = self.host.game().typed_moves().ok_or("this game has no typed moves")?;
                answer.moves = Some(typed.moves);
                answer.over = typed.over;
            }
            Line::Play(text) => self.host.play_typed(&text)?,
            Line::Presenter(name) => self.host.request_presenter(&name).map_err(|error| error.to_string())?,
            Line::Fail(sabotage) => self.saboteur.strike(sabotage, &mut self.host),
            Line::Resize(size, scale) => {
                let viewport = Viewport {
                    size,
                    scale_factor: scale.unwrap_or(self.host.camera().viewport().scale_factor),
                };
                if viewport.pixels().iter().any(|&side| side > MAX_VIEWPORT_SIDE) {
                    return Err(format!("a viewport has at most {MAX_VIEWPORT_SIDE} pixels a side"));
                }
                self.host.resize(viewport);
            }
            Line::Wait(time) => self.wait(time),
            Line::Tick(time) => self.pass_to(self.platform.now() + time),
            Line::Message(json) => self.host.replay_message(&json)?,
            Line::Unreplayable(reason) => {
                return Err(self
                    .unreplayable
                    .insert(format!("this run cannot be replayed: {reason}"))
                    .clone());
            }
            Line::Tree => answer.tree = outline(&self.host.mirror_snapshot()),
            Line::Screenshot(file) => {
                let output = Output::new(file, OutputKind::PNG, &self.host.launch().inputs)
                    .map_err(|error| error.to_string())?;
                self.settle();
                let image = pollster::block_on(self.host.screenshot())
                    .map_err(|failure| format!("no screenshot: {failure}"))?;
                output.write(&image.to_png()).map_err(|error| error.to_string())?;
            }
            Line::Help => answer.help = HELP.lines().map(String::from).collect(),
            Line::Quit => self.host.close(),
        }
        Ok(())
    }

    fn wait(&mut self, time: Duration) {
        let end = self.platform.now() + time;
        // Other threads live in real time, so they are given some before the clock is moved on.
        if self.platform.is_simulated() && self.host.expects_mail() && !cfg!(target_family = "wasm") {
            let deadline = Instant::now() + time.min(PATIENCE);
            while self.host.expects_mail() && Instant::now() < deadline {
                thread::park_timeout(Duration::from_millis(5));
                self.host.tick();
            }
        }
        while self.platform.now() < end && !self.host.is_closed() {
            self.pass_to(self.host.next_wake().map_or(end, |wake| wake.min(end)));
        }
    }

    fn pass_to(&mut self, time: Duration) {
        self.platform.pass_to(time);
        self.host.tick();
    }
}
