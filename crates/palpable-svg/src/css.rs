//! CSS as a browser reads it, resolved once into values that usvg understands.

mod cascade;
mod color;
mod condition;
mod declaration;
pub(crate) mod length;
mod property;
mod selector;
pub(crate) mod shape;
mod sheet;
mod substitute;
pub(crate) mod transform;

pub(crate) use self::cascade::{Cascade, Style};
pub(crate) use self::property::{Property, Reader, is_property};
pub(crate) use self::selector::Selectors;

/// Any failure of cssparser. CSS passes over what it cannot read, so the cause is never needed.
type Parsed<T> = Result<T, cssparser::ParseError<()>>;

fn unreadable<T>() -> Parsed<T> {
    Err(cssparser::ParseError::unexpected_token())
}

/// All that is left of the input, as it was written.
fn rest<'a>(input: &mut cssparser::Parser<'a>) -> &'a str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}
