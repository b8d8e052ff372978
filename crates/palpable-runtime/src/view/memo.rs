//! Parts of a view that are described again only when their inputs change.

use std::any::Any;
use std::rc::Rc;

use palpable_scene::{Census, Key, Object};
use rustc_hash::FxHashMap;

use super::directive::Directive;
use super::surroundings::{Reliance, Surroundings};
use crate::View;

#[derive(Default)]
pub(crate) struct Memos {
    pub(crate) known: FxHashMap<String, Memo>,
    /// Those that this view has made afresh.
    pub(crate) remade: Vec<String>,
    /// What those that were skipped hold.
    pub(crate) skipped: Census,
    /// The components that the view is now inside of, outermost first.
    pub(super) scope: Vec<String>,
}

pub(crate) struct Memo {
    inputs: Box<dyn Any>,
    /// What it was made in, and how much of that it looked at.
    surroundings: Rc<Surroundings>,
    reliance: Reliance,
    /// A list of [`Directive`]s, under the keys of the game or component that made it.
    directives: Box<dyn Any>,
    census: Census,
}

impl Memos {
    pub(crate) fn new(known: FxHashMap<String, Memo>) -> Self {
        Self { known, ..Self::default() }
    }
}

impl<K: Key> View<K> {
    /// Adds a group that is described again only when `inputs` differ from last time.
    ///
    /// `inputs` must hold everything in the game that `describe` reads. What it reads of the view, such as the
    /// viewport or the theme, is looked after. `name` must be unique in the view.
    pub fn memo<I: PartialEq + 'static>(
        &mut self,
        name: impl Into<String>,
        inputs: I,
        describe: impl FnOnce(&mut Self),
    ) {
        let name = [&self.memos.scope[..], &[name.into()]].concat().join(" / ");
        if let Some(memo) = self.memos.known.get(&name)
            && memo.inputs.downcast_ref() == Some(&inputs)
            && memo.surroundings.agrees_with(&self.surroundings, memo.reliance)
            && let Some(directives) = memo.directives.downcast_ref::<Vec<Directive<K>>>()
        {
            self.directives.extend_from_slice(directives);
            self.memos.skipped = self.memos.skipped + memo.census;
            self.rely_on(memo.reliance);
            return self.add(Object::kept(name));
        }
        let first_directive = self.directives.len();
        let outer_reliance = self.reliance.take();
        let outer_skipped = std::mem::take(&mut self.memos.skipped);
        let objects = self.collect(describe);
        let memo = Memo {
            inputs: Box::new(inputs),
            surroundings: Rc::clone(&self.surroundings),
            reliance: self.reliance.get(),
            directives: Box::new(self.directives[first_directive..].to_vec()),
            census: Census::of(&objects) + self.memos.skipped,
        };
        self.memos.skipped = self.memos.skipped + outer_skipped;
        self.rely_on(outer_reliance);
        self.memos.known.insert(name.clone(), memo);
        self.memos.remade.push(name.clone());
        self.add(Object::named(name).children(objects));
    }
}
