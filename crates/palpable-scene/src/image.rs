//! Bitmaps.

use std::io::Cursor;

use peniko::{Blob, ImageAlphaType, ImageData, ImageFormat};

/// The most pixels along either side of an [`Image`]. Every presenter can draw this many.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// A bitmap of straight (not premultiplied) sRGB pixels with alpha. Clones share the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Image(ImageData);

/// Why pixels could not be made into an [`Image`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A side is zero or over [`MAX_IMAGE_SIDE`].
    #[error("an image of {0} x {1} pixels is outside the limit of 1 to {MAX_IMAGE_SIDE} a side")]
    Size(u32, u32),
    /// There are not four bytes for each pixel.
    #[error("the image has {found} bytes, but its size needs {needed}")]
    Length {
        /// Bytes given.
        found: usize,
        /// Bytes needed.
        needed: usize,
    },
    /// The bytes are not a PNG file.
    #[error("not a readable PNG image: {0}")]
    Png(#[from] png::DecodingError),
    /// The bytes are not a JPEG file.
    #[error("not a readable JPEG image: {0}")]
    Jpeg(String),
}

impl Image {
    /// An image from rows of red, green, blue and alpha bytes, top first.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ImageError> {
        let needed = byte_count(width, height)?;
        if rgba.len() != needed {
            return Err(ImageError::Length { found: rgba.len(), needed });
        }
        let format = ImageFormat::Rgba8;
        let alpha_type = ImageAlphaType::Alpha;
        Ok(Self(ImageData { data: Blob::from(rgba), format, alpha_type, width, height }))
    }

    /// Decodes a PNG file of any colour type.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImageError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let mut pixels = vec![0; byte_count(width, height)?];
        let frame = reader.next_frame(&mut pixels)?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            pixels = pixels[..frame.buffer_size()].chunks(2).flat_map(|p| [p[0], p[0], p[0], p[1]]).collect();
        }
        Self::from_rgba(width, height, pixels)
    }

    /// Decodes a JPEG file, and turns it the way up that its camera noted. It needs the `jpeg` feature.
    #[cfg(feature = "jpeg")]
    pub fn from_jpeg(bytes: &[u8]) -> Result<Self, ImageError> {
        use image::ImageDecoder;

        let unreadable = |error: image::ImageError| ImageError::Jpeg(error.to_string());
        let mut decoder = image::codecs::jpeg::JpegDecoder::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        byte_count(width, height)?;
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut picture = image::DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        picture.apply_orientation(orientation);
        Self::from_rgba(picture.width(), picture.height(), picture.into_rgba8().into_raw())
    }

    /// Encodes the image as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.rgba()))
            .expect("an image's size and length were checked when it was made");
        bytes
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// Rows of red, green, blue and alpha bytes, top first.
    pub fn rgba(&self) -> &[u8] {
        self.0.data.data()
    }

    /// The pixel in column `x` of row `y`. Panics outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width(), "column {x} is outside the image");
        self.rgba().as_chunks().0[(y * self.width() + x) as usize]
    }

    /// The pixels as peniko holds them.
    pub fn data(&self) -> &ImageData {
        &self.0
    }
}

pub(crate) fn byte_count(width: u32, height: u32) -> Result<usize, ImageError> {
    if [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        Ok((width * height * 4) as usize)
    } else {
        Err(ImageError::Size(width, height))
    }
}
