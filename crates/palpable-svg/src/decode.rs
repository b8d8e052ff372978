//! From a file's bytes to its text and XML tree.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use usvg::roxmltree::{self, Document, ParsingOptions};

use crate::ImportError;
use crate::limits::{Limit, MAX_BYTES, MAX_ELEMENTS};

/// Reads a file, refusing one over the size limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ImportError> {
    read_all(std::fs::File::open(path)?)
}

fn read_all(source: impl Read) -> Result<Vec<u8>, ImportError> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES { Err(Limit::Bytes.into()) } else { Ok(bytes) }
}

/// The text of an `.svg` or `.svgz` file.
pub(crate) fn svg_text(bytes: &[u8]) -> Result<Cow<'_, str>, ImportError> {
    Limit::Bytes.unless(bytes.len() as u64 <= MAX_BYTES)?;
    let declared = |bytes: &[u8]| xmldecl::parse(bytes).unwrap_or(UTF_8);
    if bytes.starts_with(&[0x1F, 0x8B]) {
        let bytes = read_all(flate2::read::GzDecoder::new(bytes))?;
        return Ok(text(&bytes, declared(&bytes))?.into_owned().into());
    }
    text(bytes, declared(bytes))
}

/// Decodes by the byte order mark, else by `encoding`.
fn text<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, ImportError> {
    match encoding.decode(bytes) {
        (text, ..) if text.trim_start().starts_with(|first| first != '<') => Err(ImportError::NotXml),
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(ImportError::Encoding(encoding.name())),
    }
}

pub(crate) fn xml(text: &str) -> Result<Document<'_>, ImportError> {
    // Text between elements counts towards this limit too.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 4 * MAX_ELEMENTS, ..Default::default() };
    let declaration_first = if text.trim_start().starts_with("<?xml") { text.trim_start() } else { text };
    let document = Document::parse_with_options(declaration_first, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => Limit::Elements.into(),
        error => ImportError::Xml(error.to_string()),
    })?;
    match document.root_element().tag_name().name() {
        "svg" => Ok(document),
        other => Err(ImportError::NotSvg(other.into())),
    }
}
