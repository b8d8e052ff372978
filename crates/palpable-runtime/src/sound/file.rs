//! Sounds from WAV and Ogg files.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

use super::Sound;

/// The most samples in a sound, which is over eleven minutes at 48 kHz.
const MOST_SAMPLES: usize = 1 << 25;

/// Why a file could not be made into a [`Sound`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// It is of another kind, or damaged.
    #[error("not a readable WAV or Ogg Vorbis file: {0}")]
    Unreadable(String),
    /// It holds too much.
    #[error("the sound is over the limit of {MOST_SAMPLES} samples")]
    TooLong,
}

fn unreadable(error: Error) -> SoundError {
    SoundError::Unreadable(error.to_string())
}

impl Sound {
    /// Decodes a WAV or Ogg Vorbis file, and mixes its channels into one. It needs the `sound-files` feature.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        let silent = || SoundError::Unreadable("it holds no sound".into());
        let stream =
            MediaSourceStream::new(Box::new(Cursor::new(bytes)), MediaSourceStreamOptions::default());
        let mut file = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())
            .map_err(unreadable)?;
        let track = file.default_track(TrackType::Audio).ok_or_else(silent)?;
        let track_id = track.id;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(silent)?;
        let rate = parameters.sample_rate.ok_or_else(silent)?;
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())
            .map_err(unreadable)?;

        let mut samples = Vec::new();
        let mut interleaved: Vec<f32> = Vec::new();
        while let Some(packet) = file.next_packet().map_err(unreadable)? {
            if packet.track_id != track_id {
                continue;
            }
            let decoded = decoder.decode(&packet).map_err(unreadable)?;
            decoded.copy_to_vec_interleaved(&mut interleaved);
            for frame in interleaved.chunks(decoded.num_planes().max(1)) {
                samples.push(frame.iter().sum::<f32>() / frame.len() as f32);
            }
            if samples.len() > MOST_SAMPLES {
                return Err(SoundError::TooLong);
            }
        }
        Ok(Self::new(samples, rate))
    }
}
