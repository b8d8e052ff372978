//! Why a board cannot be loaded.

use crate::Limit;

/// Why a board or its labels cannot be loaded. Its text is one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// The file, or its compressed contents, cannot be read.
    #[error("cannot be read: {0}")]
    Read(#[from] std::io::Error),
    /// The bytes are not text in the encoding that they declare.
    #[error("is not valid {0} text; save it as UTF-8")]
    Encoding(&'static str),
    /// The file is of another kind altogether, such as PNG or PDF.
    #[error("is not an SVG file")]
    NotXml,
    /// The text is not well-formed XML.
    #[error("is not well-formed XML: {0}")]
    Xml(String),
    /// The root element is not `svg`.
    #[error("is not an SVG picture: its root element is <{0}>")]
    NotSvg(String),
    /// The picture has no size.
    #[error("has no usable size; give its <svg> a viewBox, or a width and height above zero")]
    NoSize,
    /// The selector is not one that is understood.
    #[error("{0:?} is not a selector; write it as in CSS, such as .seat or #regions > *")]
    Selector(String),
    /// No object has a label where the labels were said to be.
    #[error("has no object with {0:?}; for labels, name text, title or an attribute that its objects have")]
    NoSuchLabels(String),
    /// An id that was asked for is not there, or draws nothing.
    #[error("has nothing drawn with the id {0:?}")]
    NoSuchArt(String),
    /// The labels table is wrong.
    #[error("{0}")]
    Labels(String),
    /// The picture makes a scene that is not valid.
    #[error("cannot be played: {0}")]
    Scene(String),
    /// The file is too large or too complex.
    #[error("is over the limit of {0}")]
    Over(#[from] Limit),
}
