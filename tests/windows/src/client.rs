//! Keeps what AccessKit raises, and answers each line of JSON from the test with another.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};
use windows::Win32::Foundation::{E_FAIL, LPARAM};
use windows::Win32::UI::Accessibility::{UIA_EVENT_ID, UIA_PROPERTY_ID, UiaRootObjectId};
use windows::Win32::UI::WindowsAndMessaging::{FindWindowW, SendMessageW, WM_GETOBJECT};
use windows::core::{HSTRING, Result};

use crate::element::Element;

/// Where the stand-in keeps an element that it has told the test about.
#[derive(Clone, Copy, Deserialize)]
struct Handle(usize);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    /// Every element of the window with this title. The first such question is what starts AccessKit.
    Tree {
        title: String,
    },
    /// The events since this was last asked.
    Events,
    Read {
        handle: Handle,
    },
    Focus,
    AtPoint {
        x: f64,
        y: f64,
    },
    Invoke {
        handle: Handle,
    },
    Toggle {
        handle: Handle,
    },
    SetFocus {
        handle: Handle,
    },
    SetText {
        handle: Handle,
        text: String,
    },
    SetNumber {
        handle: Handle,
        number: f64,
    },
}

struct Notes {
    root: Option<Element>,
    elements: Vec<Element>,
    events: Vec<Value>,
}

static NOTES: Mutex<Notes> = Mutex::new(Notes { root: None, elements: Vec::new(), events: Vec::new() });
static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

fn notes() -> MutexGuard<'static, Notes> {
    NOTES.lock().expect("nothing panics while it holds the notes")
}

pub(crate) fn note_root(root: Element) {
    notes().root = Some(root);
}

/// Notes an event with its source as that is now. A source that has left the tree is null.
pub(crate) fn note_event(event: UIA_EVENT_ID, property: Option<UIA_PROPERTY_ID>, source: Element) {
    let event = json!({
        "event": event.0,
        "property": property.map(|property| property.0),
        "seconds": STARTED.elapsed().as_secs_f64(),
        "source": describe(source).ok(),
    });
    notes().events.push(event);
}

/// Starts to answer the test. Like UI Automation, it calls providers from a thread that is not the window's.
pub(crate) fn start() {
    let port = std::env::var("PALPABLE_UIA_PORT").expect("the test names its port");
    let port: u16 = port.parse().expect("a port is a number");
    let test = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).expect("the test listens");
    std::thread::spawn(move || serve(&test));
}

fn serve(mut test: &TcpStream) -> std::io::Result<()> {
    for line in BufReader::new(test).lines() {
        let reply = match answer(serde_json::from_str(&line?)?) {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({ "error": error.code().to_string() }),
        };
        test.write_all(format!("{reply}\n").as_bytes())?;
    }
    Ok(())
}

fn answer(question: Question) -> Result<Value> {
    match question {
        Question::Tree { title } => {
            ask_for_root(&title)?;
            return describe_tree(root()?);
        }
        Question::Events => return Ok(std::mem::take(&mut notes().events).into()),
        Question::Read { handle } => return describe(kept(handle)),
        Question::Focus => return describe(root()?.focus()?),
        Question::AtPoint { x, y } => return describe(root()?.at_point(x, y)?),
        Question::Invoke { handle } => kept(handle).invoke()?,
        Question::Toggle { handle } => kept(handle).toggle()?,
        Question::SetFocus { handle } => kept(handle).set_focus()?,
        Question::SetText { handle, text } => kept(handle).set_text(&text)?,
        Question::SetNumber { handle, number } => kept(handle).set_number(number)?,
    }
    Ok(Value::Null)
}

/// Sends what Windows sends when a client takes an interest in a window. AccessKit replies by handing over its root.
fn ask_for_root(title: &str) -> Result<()> {
    // SAFETY: The title outlives the call, and the message carries no pointer.
    unsafe {
        let window = FindWindowW(None, &HSTRING::from(title))?;
        SendMessageW(window, WM_GETOBJECT, None, Some(LPARAM(UiaRootObjectId as isize)));
    }
    Ok(())
}

fn root() -> Result<Element> {
    notes().root.clone().ok_or_else(|| E_FAIL.into())
}

fn kept(handle: Handle) -> Element {
    notes().elements[handle.0].clone()
}

fn describe(element: Element) -> Result<Value> {
    let mut description = element.properties()?;
    let mut notes = notes();
    description["handle"] = notes.elements.len().into();
    notes.elements.push(element);
    Ok(description)
}

fn describe_tree(element: Element) -> Result<Value> {
    let children: Result<Vec<Value>> = element.children()?.into_iter().map(describe_tree).collect();
    let mut description = describe(element)?;
    description["children"] = children?.into();
    Ok(description)
}
