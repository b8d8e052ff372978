//! Switch scanning: the choices at each level, by zone, row and object.

use palpable_scene::{Id, Tree};

use crate::navigate::Navigator;
use crate::zones::Stop;
use crate::{Command, Phrases};

/// The most objects that are offered one by one, outside a row.
const FEW: usize = 8;
/// An unattended scan rests after this many rounds.
const ROUNDS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Object(Id),
    /// Objects under a name or under their first and last labels, and how many of them make a row.
    Group {
        name: Option<String>,
        objects: Vec<Id>,
        columns: Option<usize>,
    },
    /// Stepping this stepper up, or else down.
    Step(Id, bool),
    Back,
    Cancel,
    Menu,
}

/// The open levels, outermost first: each one's choices, and how many steps it has taken.
#[derive(Debug, Default)]
pub(crate) struct Scan(Vec<(Vec<Choice>, usize)>);

impl Scan {
    pub(crate) fn current(&self) -> Option<&Choice> {
        self.0.last().map(|(choices, steps)| &choices[steps % choices.len()])
    }

    /// Offers the targets, then each Tab stop, then a way out.
    pub(crate) fn start(&mut self, navigator: &Navigator<'_>, phrases: &Phrases) {
        let targets = navigator.targets();
        let name = Some(phrases.text("scan-targets"));
        let mut choices: Vec<Choice> = (!targets.is_empty())
            .then_some(Choice::Group { name, objects: targets, columns: None })
            .into_iter()
            .collect();
        for stops in
            navigator.zones.stops().chunk_by(|a, b| matches!((a, b), (Stop::Object(_), Stop::Object(_))))
        {
            if let [Stop::Zone(id)] = stops {
                choices.extend(navigator.zones.get(*id).map(|zone| {
                    let name = navigator.tree.node(*id).map(|zone| zone.label().into());
                    Choice::Group { name, objects: zone.objects.clone(), columns: zone.layout.columns() }
                }));
            } else {
                let mut objects: Vec<Id> =
                    stops.iter().map(|(Stop::Object(id) | Stop::Zone(id))| *id).collect();
                // The menu is always offered last, whether or not its button can be reached.
                objects.retain(|&id| {
                    navigator.tree.node(id).is_some_and(|node| node.semantics().action != Command::Menu.id())
                });
                choices.extend(divide(&objects, None));
            }
        }
        choices.extend([Choice::Cancel, Choice::Menu]);
        self.0 = vec![(choices, 0)];
    }

    /// Offers a stepper's two directions, until the player goes back.
    pub(crate) fn offer_steps(&mut self, stepper: Id) {
        self.0 = vec![(vec![Choice::Step(stepper, true), Choice::Step(stepper, false), Choice::Back], 0)];
    }

    /// Goes on to the next choice. Left to itself, it stops in the end.
    pub(crate) fn advance(&mut self, unattended: bool) {
        if let Some((choices, steps)) = self.0.last_mut() {
            *steps += 1;
            if unattended && *steps >= ROUNDS * choices.len() {
                self.0.clear();
            }
        }
    }

    /// Goes into a group or back out of one, or else ends the scan with the choice.
    pub(crate) fn choose(&mut self) -> Option<Choice> {
        match self.current()?.clone() {
            Choice::Group { objects, columns, .. } if objects.len() > 1 => {
                self.0.push((divide(&objects, columns).into_iter().chain([Choice::Back]).collect(), 0));
                None
            }
            Choice::Back => {
                self.0.pop();
                None
            }
            // It is offered again at once, since a value is often several steps away.
            step @ Choice::Step(..) => {
                let (choices, steps) = self.0.last_mut()?;
                *steps %= choices.len();
                Some(step)
            }
            choice => {
                self.0.clear();
                Some(if let Choice::Group { objects, .. } = choice {
                    Choice::Object(objects[0])
                } else {
                    choice
                })
            }
        }
    }
}

/// Rows if there are a few, else the objects themselves, else a few runs of them.
fn divide(objects: &[Id], columns: Option<usize>) -> Vec<Choice> {
    let columns = columns.filter(|&columns| columns > 1 && columns < objects.len());
    let run = match columns {
        Some(columns) => columns * objects.len().div_ceil(columns).div_ceil(2 * FEW),
        None if objects.len() <= FEW => 1,
        None => objects.len().div_ceil(objects.len().isqrt().min(FEW)),
    };
    let choice = |run: &[Id]| {
        if let [only] = run {
            Choice::Object(*only)
        } else {
            Choice::Group { name: None, objects: run.into(), columns }
        }
    };
    objects.chunks(run).map(choice).collect()
}

impl Choice {
    /// What to say and show for it. An object is spoken by taking focus.
    pub(crate) fn name(&self, tree: &Tree, phrases: &Phrases) -> Option<String> {
        let short = |id: &Id| tree.node(*id).map(|node| crate::short_label(node.label())).unwrap_or_default();
        Some(match self {
            Self::Object(_) => return None,
            Self::Group { name: Some(name), .. } => name.clone(),
            Self::Group { objects, .. } => phrases
                .fill("scan-range", [("first", short(objects.first()?)), ("last", short(objects.last()?))]),
            Self::Back => phrases.text("scan-back"),
            Self::Cancel => phrases.text("scan-cancel"),
            Self::Menu => phrases.text("menu"),
            Self::Step(_, true) => phrases.text("scan-more"),
            Self::Step(_, false) => phrases.text("scan-less"),
        })
    }
}
