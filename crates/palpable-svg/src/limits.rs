//! The most that a board may hold.

/// The largest file, once it is decompressed and its entities are expanded.
pub const MAX_BYTES: u64 = 128 << 20;
pub(crate) const MAX_ELEMENTS: u32 = 1_000_000;
pub(crate) const MAX_ATTRIBUTES: usize = 200;
pub(crate) const MAX_NESTING: u32 = 150;
pub(crate) const MAX_SEGMENTS: u64 = 5_000_000;
/// About what a letter's outline has.
pub(crate) const SEGMENTS_A_LETTER: u64 = 20;
pub(crate) const MAX_DASHES: u32 = 1_000_000;
pub(crate) const MAX_SELECTOR_BYTES: usize = 4 << 20;
pub(crate) const MAX_STYLE_STEPS: u64 = 50_000_000;
pub(crate) const MAX_RASTER_PIXELS: u64 = 100_000_000;

/// A limit that a board is over. Each is far above what real boards need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described by its message")]
pub enum Limit {
    #[error("{} MB, once it is decompressed and its entities are expanded", MAX_BYTES >> 20)]
    Bytes,
    #[error("{MAX_ELEMENTS} elements, with each copy counted")]
    Elements,
    #[error("{MAX_ATTRIBUTES} attributes on one element")]
    Attributes,
    #[error("{MAX_NESTING} levels of nesting, with each copy counted")]
    Nesting,
    #[error("{MAX_SEGMENTS} path segments, with each copy counted and {SEGMENTS_A_LETTER} for a letter")]
    Segments,
    #[error("{MAX_DASHES} dashes")]
    Dashes,
    #[error("{} MB of selectors, or {MAX_STYLE_STEPS} steps to apply them", MAX_SELECTOR_BYTES >> 20)]
    Styles,
    #[error("{MAX_RASTER_PIXELS} pixels for images, patterns, masks and filters")]
    Pixels,
}

impl Limit {
    pub(crate) fn unless(self, is_within: bool) -> Result<(), Self> {
        if is_within { Ok(()) } else { Err(self) }
    }
}
