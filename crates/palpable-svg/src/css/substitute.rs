//! `var()` and `light-dark()`, which an element's place in the file decides.

use std::rc::Rc;

use cssparser::{Delimiter, Parser, Token};
use rustc_hash::FxHashMap;

use super::{Parsed, rest, unreadable};

/// A value that grows past this many bytes is invalid, as it is in a browser.
const LONGEST_VALUE: usize = 4096;

/// The custom properties of one element, and through it of those around it.
#[derive(Debug)]
pub(super) struct Variables {
    /// One with no value is invalid, and hides any of its name further out.
    own: FxHashMap<String, Option<String>>,
    outer: Option<Rc<Self>>,
}

impl Variables {
    /// Of `declared` with one name, the last counts.
    pub(super) fn new<'a>(
        declared: impl Iterator<Item = (&'a str, &'a str)>,
        outer: Option<Rc<Self>>,
    ) -> Self {
        let declared: FxHashMap<&str, &str> = declared.collect();
        let mut variables = Self { own: FxHashMap::default(), outer };
        for name in declared.keys() {
            variables.settle(name, &declared, 0);
        }
        variables
    }

    fn settle(&mut self, name: &str, declared: &FxHashMap<&str, &str>, depth: u32) -> Option<String> {
        const DEEPEST: u32 = 16;
        if let Some(text) = declared.get(name).filter(|_| !self.own.contains_key(name) && depth < DEEPEST) {
            // One that is met again while it is being settled is in a cycle.
            self.own.insert(name.into(), None);
            let value = substitute(text, None, &mut |name| self.settle(name, declared, depth + 1));
            self.own.insert(name.into(), value);
        }
        self.get(name)
    }

    /// The length of the element's own values.
    pub(super) fn bytes(&self) -> usize {
        self.own.values().flatten().map(String::len).sum()
    }

    pub(super) fn get(&self, name: &str) -> Option<String> {
        match self.own.get(name) {
            Some(value) => value.clone(),
            None => self.outer.as_ref()?.get(name),
        }
    }
}

type Lookup<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// The text with its variables filled in, and with its colours chosen once it is known whether the scheme `is_dark`.
pub(super) fn substitute(text: &str, is_dark: Option<bool>, lookup: Lookup<'_>) -> Option<String> {
    let mut substitution = Substitution { text: String::new(), is_dark, lookup };
    let mut input = Parser::new(text);
    // Each variable's brackets add to the stack of the one that uses it.
    input.set_nested_block_limit(12);
    substitution.copy(&mut input).ok()?;
    Some(substitution.text)
}

struct Substitution<'a> {
    text: String,
    is_dark: Option<bool>,
    lookup: Lookup<'a>,
}

impl Substitution<'_> {
    fn copy(&mut self, input: &mut Parser<'_>) -> Parsed<()> {
        let mut start = input.position();
        while let Ok(token) = input.next_including_whitespace() {
            match (token.clone(), self.is_dark) {
                (Token::Function(name), _) if name == "var" => {
                    input.parse_nested_block(|input| self.variable(input))?;
                }
                (Token::Function(name), Some(is_dark)) if name == "light-dark" => {
                    input.parse_nested_block(|input| self.choose(input, is_dark))?;
                }
                (Token::Function(_) | Token::ParenthesisBlock, _) => {
                    self.text += input.slice_from(start);
                    input.parse_nested_block(|input| self.copy(input))?;
                    self.text.push(')');
                }
                _ => self.text += input.slice_from(start),
            }
            if self.text.len() > LONGEST_VALUE {
                return unreadable();
            }
            start = input.position();
        }
        Ok(())
    }

    fn variable(&mut self, input: &mut Parser<'_>) -> Parsed<()> {
        let name = input.expect_ident_cloned()?;
        let Some(value) = (self.lookup)(&name) else {
            input.expect_comma()?;
            return self.copy(input);
        };
        rest(input);
        // A variable's own variables are filled in already, but its colours are chosen where it is used.
        let Some(value) = substitute(&value, self.is_dark, &mut |_| None) else { return unreadable() };
        self.text += &value;
        Ok(())
    }

    fn choose(&mut self, input: &mut Parser<'_>, is_dark: bool) -> Parsed<()> {
        if is_dark {
            input.parse_until_after(Delimiter::Comma, |light| Parsed::Ok(rest(light)))?;
            return self.copy(input);
        }
        input.parse_until_after(Delimiter::Comma, |light| self.copy(light))?;
        rest(input);
        Ok(())
    }
}
