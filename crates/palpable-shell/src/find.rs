//! Finding an object by what is typed.

use palpable_controls::{Block, Ui};
use palpable_interact::{Place, Survey, fold, short_label};
use palpable_runtime::{Context, View};

use crate::panels::{Key, Panels};

/// The most matches that are listed.
const MOST_FOUND: usize = 30;

#[derive(Default)]
pub(crate) struct Find {
    query: String,
    /// The label of each of the survey's places, as it might be typed.
    folded: Vec<String>,
    found: Vec<Place>,
}

impl Find {
    pub(crate) fn new(survey: &Survey) -> Self {
        let mut find = Self {
            folded: survey.places.iter().map(|place| fold(&place.label)).collect(),
            ..Self::default()
        };
        find.found = find.matches(survey);
        find
    }

    pub(crate) fn search(&mut self, query: String, survey: &Survey, context: &mut Context<Panels>) {
        let before = self.best().cloned();
        let had_matches = !self.found.is_empty();
        self.query = query;
        self.found = self.matches(survey);
        match self.best() {
            Some(best) if Some(best) != before.as_ref() => context.answer(&best.label),
            None if self.found.is_empty() && had_matches => {
                context.answer(context.phrases().text("none-found"))
            }
            _ => {}
        }
    }

    /// Says whether there was a match to go to.
    pub(crate) fn go_to_best(&self, context: &mut Context<Panels>) -> bool {
        match self.best() {
            Some(best) => context.go_to(best),
            None => context.answer(context.phrases().text("none-found")),
        }
        self.best().is_some()
    }

    pub(crate) fn view(&self, view: &View<Key>, ui: &Ui) -> Block<Key> {
        let phrase = |id| view.phrases().text(id);
        let found = if self.found.is_empty() {
            ui.note(&phrase("none-found"))
        } else {
            let lines = self.found.iter().map(|place| ui.item(Key::Found(place.clone()), &place.label, ""));
            ui.list(&phrase("found"), f64::INFINITY, lines).gap(0.0)
        };
        // The field stays put while the matches change.
        let column = ui.column([ui.field(Key::Query, &phrase("find-field"), &self.query), found]);
        column.width(22.0 * ui.em()).height(20.0 * ui.em())
    }

    fn best(&self) -> Option<&Place> {
        self.found.first().filter(|_| !self.query.trim().is_empty())
    }

    /// Labels that are the query up to their comma, then start with it, then have a word that does, then hold it.
    ///
    /// With nothing typed they are the first places, for a player who has no keyboard.
    fn matches(&self, survey: &Survey) -> Vec<Place> {
        let query = fold(&self.query);
        let word = format!(" {query}");
        let mut ranked = Vec::new();
        for (place, label) in
            survey.places.iter().zip(&self.folded).filter(|(_, label)| label.contains(&query))
        {
            let tests = [short_label(label) == query, label.starts_with(&query), label.contains(&word), true];
            ranked.push((tests.iter().position(|&holds| holds), place));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().take(MOST_FOUND).map(|(_, place)| place.clone()).collect()
    }
}
