//! From bytes to a source that is within every limit that its text can show.

use crate::screen::screen;
use crate::source::Source;
use crate::weigh::weigh;
use crate::{ImportError, decode};

pub(crate) fn with_source<T>(
    bytes: &[u8],
    read: impl FnOnce(&Source<'_>) -> Result<T, ImportError>,
) -> Result<T, ImportError> {
    with_text(&decode::svg_text(bytes)?, read)
}

pub(crate) fn with_text<T>(
    text: &str,
    read: impl FnOnce(&Source<'_>) -> Result<T, ImportError>,
) -> Result<T, ImportError> {
    screen(text)?;
    let document = decode::xml(text)?;
    let source = Source::new(&document)?;
    weigh(&source)?;
    read(&source)
}
