//! The form, and the board that it loads.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use palpable::svg::{Board, Import, ImportError, Labels, Limit, MAX_BYTES};
use palpable::{Game, Launch, Table};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DragEvent, Event, File, FileList, HtmlElement, HtmlInputElement, Url};

use crate::chooser::Chooser;

const ISLAND: &[u8] = include_bytes!("../../../crates/palpable-cli/assets/island.svg");

/// A file, and how to read it.
#[derive(Clone)]
struct Choice {
    name: String,
    bytes: Rc<[u8]>,
    import: Import,
}

/// Whether a board takes the keyboard when it starts.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Stays,
    GoesToBoard,
}

thread_local! {
    /// What is in view. A choice that fails never replaces it.
    static SHOWN: RefCell<Choice> =
        RefCell::new(Choice { name: "The island".into(), bytes: ISLAND.into(), import: Import::default() });
    /// Dropping it takes the game out of the page.
    static GAME: RefCell<Option<Box<dyn Any>>> = RefCell::default();
}

fn element(id: &str) -> HtmlElement {
    let found = web_sys::window().and_then(|window| window.document()?.get_element_by_id(id));
    found.expect("index.html has it").unchecked_into()
}

fn input(id: &str) -> HtmlInputElement {
    element(id).unchecked_into()
}

fn on(id: &str, name: &'static str, handle: fn(&Event)) {
    let options = EventListenerOptions::enable_prevent_default();
    let listener = move |event: &Event| {
        event.prevent_default();
        handle(event);
    };
    EventListener::new_with_options(&element(id), name, options, listener).forget();
}

pub(crate) fn open() {
    on("page", "dragover", |_| {});
    on("page", "drop", |event| {
        read(event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files()));
    });
    on("file", "change", |_| {
        read(input("file").files());
        // Or the same file, once mended, could not be chosen again.
        input("file").set_value("");
    });
    on("form", "submit", |_| report(apply()));
    on("choose", "click", |_| report(toggle_choosing()));
    on("download", "click", |_| report(download()));
    report(play(shown(), Focus::Stays));
}

fn shown() -> Choice {
    SHOWN.with_borrow(Choice::clone)
}

fn report(outcome: Result<String, String>) {
    let status = element("status");
    status.set_class_name(if outcome.is_ok() { "" } else { "failed" });
    status.set_text_content(Some(&outcome.unwrap_or_else(|problem| problem)));
}

fn is_table(file: &File) -> bool {
    let name = file.name().to_lowercase();
    [".csv", ".tsv", ".txt"].iter().any(|ending| name.ends_with(ending))
}

/// A board and its labels may come together, so the board is read first.
fn read(files: Option<FileList>) {
    let Some(files) = files else { return };
    let mut files: Vec<File> = (0..files.length()).filter_map(|at| files.get(at)).collect();
    files.sort_by_key(is_table);
    spawn_local(async move {
        for file in files {
            let outcome = load(&file).await;
            let has_failed = outcome.is_err();
            report(outcome);
            if has_failed {
                break;
            }
        }
    });
}

async fn load(file: &File) -> Result<String, String> {
    let name = file.name();
    if file.size() > MAX_BYTES as f64 {
        return Err(format!("{name} {}.", ImportError::Over(Limit::Bytes)));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| format!("{name} cannot be read."))?;
    let bytes = Uint8Array::new(&buffer).to_vec();
    if !is_table(file) {
        return play(Choice { name, bytes: bytes.into(), import: Import::default() }, Focus::GoesToBoard);
    }
    let mut choice = shown();
    choice.import.labels = Some(Labels::read(&bytes).map_err(|error| format!("{name}: {error}."))?);
    let outcome =
        play(choice, Focus::GoesToBoard).map_err(|problem| format!("{name} is not used. {problem}"))?;
    Ok(format!("The labels are from {name}. {outcome}"))
}

fn apply() -> Result<String, String> {
    let typed = |id| Some(input(id).value().trim().to_owned()).filter(|text| !text.is_empty());
    let mut choice = shown();
    choice.import.objects = typed("objects");
    choice.import.label_from = typed("source");
    play(choice, Focus::Stays)
}

impl Choice {
    fn problem(&self, error: &ImportError) -> String {
        match error {
            ImportError::Selector(_) => format!("{error}."),
            ImportError::Labels(_) => format!("{}: {error}.", self.name),
            _ => format!("{} {error}.", self.name),
        }
    }

    /// A board that can be played.
    fn board(&self) -> Result<Board, String> {
        let board = self.import.read(&self.bytes).map_err(|error| self.problem(&error))?;
        board.clone().into_scene().map_err(|error| self.problem(&error))?;
        Ok(board)
    }
}

/// Says what came of it. A board that cannot be played leaves the last one up.
fn play(choice: Choice, focus: Focus) -> Result<String, String> {
    let board = choice.board()?;
    let name = choice.name.clone();
    let count = board.objects().len();
    if let Some(selector) = choice.import.objects.as_ref().filter(|_| count == 0) {
        return Err(format!("Nothing in {name} matches {selector}."));
    }
    let notes: String = board.notes().iter().map(|note| format!("; {note}")).collect();
    mount(Launch::new(board.title()), Table::new(board), focus)?;
    _ = element("choose").set_attribute("aria-pressed", "false");
    input("objects").set_value(choice.import.objects.as_deref().unwrap_or_default());
    input("source").set_value(choice.import.label_from.as_deref().unwrap_or_default());
    SHOWN.set(choice);
    match count {
        0 => Err(format!("{name} has no objects{notes}. To give it some, choose one of its shapes.")),
        1 => Ok(format!("{name} is ready, with 1 object{notes}.")),
        _ => Ok(format!("{name} is ready, with {count} objects{notes}.")),
    }
}

fn mount<G: Game + 'static>(launch: Launch, game: G, focus: Focus) -> Result<(), String> {
    let place = element("board");
    GAME.take();
    _ = place.toggle_attribute_with_force("autofocus", focus == Focus::GoesToBoard);
    let mounted =
        palpable::mount(&place, launch, game).map_err(|error| format!("It cannot start: {error}."))?;
    GAME.set(Some(Box::new(mounted)));
    Ok(())
}

fn toggle_choosing() -> Result<String, String> {
    let choice = shown();
    if element("choose").get_attribute("aria-pressed").as_deref() == Some("true") {
        return play(choice, Focus::Stays);
    }
    let board = choice.import.every_shape(&choice.bytes).map_err(|error| choice.problem(&error))?;
    let count = board.objects().len();
    // The game that tells of the choice is replaced, which must wait until it has returned.
    let on_choice = |key: String| spawn_local(async move { report(take_like(&key)) });
    mount(Launch::new("Choose one shape"), Chooser { board, on_choice }, Focus::GoesToBoard)?;
    _ = element("choose").set_attribute("aria-pressed", "true");
    Ok(format!("Choose one of the {count} shapes, by pointer or with the arrows and Enter."))
}

fn take_like(key: &str) -> Result<String, String> {
    let mut choice = shown();
    let like = choice.import.like(&choice.bytes, key).map_err(|error| choice.problem(&error))?;
    choice.import = Import::default().objects(like.selector);
    play(choice, Focus::GoesToBoard)
}

fn download() -> Result<String, String> {
    let choice = shown();
    let table = choice.board()?.to_labels_table();
    let stem = choice.name.rsplit_once('.').map_or(choice.name.as_str(), |(stem, _)| stem);
    let name = format!("{stem}-labels.csv");
    let address = Blob::new_with_str_sequence(&Array::of1(&table.into()))
        .and_then(|file| Url::create_object_url_with_blob(&file))
        .map_err(|_| format!("{name} cannot be made."))?;
    let link = element("link");
    if let Some(earlier) = link.get_attribute("href") {
        _ = Url::revoke_object_url(&earlier);
    }
    _ = link.set_attribute("href", &address);
    _ = link.set_attribute("download", &name);
    link.click();
    Ok(format!("Edit the labels in {name}, and then choose it or drop it here."))
}
