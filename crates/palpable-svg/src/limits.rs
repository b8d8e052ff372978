//! The most that a board may hold.

/// The largest file, once decompressed.
pub const MAX_BYTES: u64 = 128 << 20;
/// The most elements, with each `use` expanded.
pub const MAX_ELEMENTS: u32 = 1_000_000;
/// The deepest nesting, with each `use` expanded.
pub const MAX_NESTING: u32 = 150;
/// The most pixels in all that images, patterns, masks and filters are rasterised to.
pub const MAX_RASTER_PIXELS: u64 = 100_000_000;
