//! The game as a document, beside the application, for a screen reader's own ways of reading.

use palpable_interact::{Contents, Phrases, Summary, ZoneSummary};
use palpable_runtime::{Game, Host, NewsLog};
use rustc_hash::FxHashSet;
use similar::algorithms::{Capture, Replace, myers};
use web_sys::{Element, HtmlElement};

use crate::dom;

const UNSEEN: &str =
    "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap";
/// A list or table that gains and loses more texts than this is replaced whole, which a reader is told of only once.
const MOST_CHANGED: usize = 24;

/// Headings, lists and tables that only a screen reader finds.
pub(crate) struct ReadingView {
    root: HtmlElement,
    written: Vec<Markup>,
    /// The revision of the scene, the language and the log that it was written from.
    source: Option<(u64, String, NewsLog)>,
}

/// An element with either words or children. Words go only into text nodes.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Markup {
    tag: &'static str,
    attribute: Option<(&'static str, String)>,
    text: String,
    children: Vec<Self>,
}

impl ReadingView {
    pub(crate) fn after(application: &Element) -> Self {
        let root = dom::html("section", UNSEEN);
        dom::set(&root, "data-palpable-reading", Some(""));
        _ = application.after_with_node_1(&root);
        Self { root, written: Vec::new(), source: None }
    }

    pub(crate) fn element(&self) -> &Element {
        &self.root
    }

    /// Writes only what differs, so that a reader keeps its place.
    pub(crate) fn update<G: Game>(&mut self, host: &Host<G>) {
        let interaction = host.interaction();
        let log = host.news_log();
        let phrases = &interaction.phrases;
        let is_current = self.source.as_ref().is_some_and(|(revision, language, written_log)| {
            *revision == interaction.revision() && *language == phrases.language() && written_log == log
        });
        // Its many small changes would keep a reader from the news, which the move of focus would then overtake.
        let is_being_said =
            self.source.is_some() && host.mirror().is_some_and(|mirror| mirror.next_wake().is_some());
        if is_current || is_being_said {
            return;
        }
        self.source = Some((interaction.revision(), phrases.language(), log.clone()));
        dom::set(
            &self.root,
            "aria-label",
            Some(&phrases.fill("summary.title", [("title", &host.launch().title)])),
        );
        dom::set(&self.root, "lang", phrases.language_tag());
        let document = document(Summary::new(host.scene().tree(), interaction), log, phrases);
        write_children(&self.root, &self.written, &document);
        self.written = document;
    }
}

impl Drop for ReadingView {
    fn drop(&mut self) {
        self.root.remove();
    }
}

/// Always the same five parts, so that the log's elements stay as zones come and go.
fn document(summary: Summary, log: &NewsLog, phrases: &Phrases) -> Vec<Markup> {
    let part = |heading: &str, lines: Vec<String>| {
        let body =
            if lines.is_empty() { Markup::text("p", phrases.text("summary.empty")) } else { list(lines) };
        Markup::parent("div", vec![Markup::text("h2", phrases.text(heading)), body])
    };
    let unless_empty = |heading, lines: Vec<String>| {
        if lines.is_empty() { Markup::parent("div", Vec::new()) } else { part(heading, lines) }
    };
    let lines: Vec<String> = log.lines.iter().cloned().collect();
    let latest = lines[lines.len() - log.latest..].to_vec();
    vec![
        part("summary.status", summary.status),
        part("summary.news", latest),
        Markup::parent("div", summary.zones.into_iter().map(zone).collect()),
        unless_empty("summary.kinds", summary.kinds),
        part("summary.log", lines),
    ]
}

fn zone(zone: ZoneSummary) -> Markup {
    let body = match zone.contents {
        Contents::List(lines) => list(lines),
        Contents::Table { columns, rows } => table(columns, rows).with("aria-label", zone.label.clone()),
    };
    let mut children = vec![Markup::text("h2", zone.label), body];
    children.extend(zone.rest.map(|rest| Markup::text("p", rest)));
    Markup::parent("div", children)
}

/// It has no numbers, since each of those would change when a full log loses its first line.
fn list(lines: Vec<String>) -> Markup {
    Markup::parent("ul", lines.into_iter().map(|line| Markup::text("li", line)).collect())
}

fn table(columns: Vec<String>, rows: Vec<(String, Vec<String>)>) -> Markup {
    let header = |scope: &str, text| Markup::text("th", text).with("scope", scope.into());
    let mut top = vec![Markup::text("td", String::new())];
    top.extend(columns.into_iter().map(|name| header("col", name)));
    let rows = rows.into_iter().map(|(name, cells)| {
        let mut row = vec![header("row", name)];
        row.extend(cells.into_iter().map(|cell| Markup::text("td", cell)));
        Markup::parent("tr", row)
    });
    let head = Markup::parent("thead", vec![Markup::parent("tr", top)]);
    Markup::parent("table", vec![head, Markup::parent("tbody", rows.collect())])
}

impl Markup {
    fn text(tag: &'static str, text: String) -> Self {
        Self { tag, attribute: None, text, children: Vec::new() }
    }

    fn parent(tag: &'static str, children: Vec<Self>) -> Self {
        Self { tag, attribute: None, text: String::new(), children }
    }

    fn with(self, name: &'static str, value: String) -> Self {
        Self { attribute: Some((name, value)), ..self }
    }

    /// The words of everything in it.
    fn texts(&self) -> FxHashSet<&str> {
        let mut texts: FxHashSet<&str> = self.children.iter().flat_map(Self::texts).collect();
        texts.insert(&self.text);
        texts
    }

    fn can_be_rewritten_as(&self, new: &Self) -> bool {
        if self.tag != new.tag || self.attribute != new.attribute {
            return false;
        }
        !matches!(self.tag, "ul" | "table")
            || self.texts().symmetric_difference(&new.texts()).count() <= MOST_CHANGED
    }

    fn create(&self) -> Element {
        // The browser's own display makes a table or a list one to a screen reader, whatever the page's style says.
        let element = dom::html(self.tag, "all:revert");
        if let Some((name, value)) = &self.attribute {
            dom::set(&element, name, Some(value));
        }
        dom::set_text(&element, &self.text);
        for child in &self.children {
            _ = element.append_child(&child.create());
        }
        element.into()
    }
}

/// Changes the children of `parent` from `old` to `new`, and leaves alone those that have only shifted.
///
/// A reader is told of every change, and when it has a hundred waiting, Orca drops some, the news among them.
fn write_children(parent: &Element, old: &[Markup], new: &[Markup]) {
    let mut runs = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut runs, old, 0..old.len(), new, 0..new.len());
    let mut old_markup = old.iter();
    let mut new_markup = new.iter();
    let mut next = parent.first_element_child();
    for run in runs.into_inner().into_ops() {
        let mut incoming = new_markup.by_ref().take(run.new_range().len());
        for before in old_markup.by_ref().take(run.old_range().len()) {
            let Some(element) = next else { return };
            next = element.next_element_sibling();
            match incoming.next() {
                Some(after) => rewrite(&element, before, after),
                None => element.remove(),
            }
        }
        for added in incoming {
            _ = parent.insert_before(&added.create(), next.as_deref());
        }
    }
}

fn rewrite(element: &Element, old: &Markup, new: &Markup) {
    if old == new {
        return;
    }
    if !old.can_be_rewritten_as(new) {
        _ = element.replace_with_with_node_1(&new.create());
    } else if old.text != new.text {
        dom::set_text(element, &new.text);
    } else {
        write_children(element, &old.children, &new.children);
    }
}
