//! The settings by name, as the file has them.

use std::ops::RangeInclusive;

use palpable_interact::{ColorScheme, Settings, Verbosity};

pub(crate) enum Value<'a> {
    Flag(&'a mut bool),
    Number(&'a mut f64, RangeInclusive<f64>),
    Theme(&'a mut ColorScheme),
    Count(&'a mut u8, u8),
    Verbosity(&'a mut Verbosity),
    Language(&'a mut String),
}

pub(crate) fn options(settings: &mut Settings) -> [(&'static str, Value<'_>); 15] {
    [
        ("text_scale", Value::Number(&mut settings.text_scale, Settings::TEXT_SCALES)),
        ("theme", Value::Theme(&mut settings.theme)),
        ("high_contrast", Value::Flag(&mut settings.high_contrast)),
        ("reduced_motion", Value::Flag(&mut settings.reduced_motion)),
        ("captions", Value::Flag(&mut settings.captions)),
        ("speech", Value::Verbosity(&mut settings.speech)),
        ("speak_hover", Value::Flag(&mut settings.speak_hover)),
        ("only_targets", Value::Flag(&mut settings.only_targets)),
        ("tremor", Value::Flag(&mut settings.tremor)),
        ("cues", Value::Flag(&mut settings.cues)),
        ("volume", Value::Number(&mut settings.volume, Settings::VOLUMES)),
        ("self_voice", Value::Flag(&mut settings.self_voice)),
        ("switches", Value::Count(&mut settings.switches, 2)),
        ("scan_seconds", Value::Number(&mut settings.scan_seconds, Settings::SCAN_SECONDS)),
        ("language", Value::Language(&mut settings.language)),
    ]
}

impl Value<'_> {
    /// What it should be, in words.
    pub(crate) fn rule(&self) -> String {
        match self {
            Self::Flag(_) => "true or false".into(),
            Self::Number(_, range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Count(_, most) => format!("a whole number from 0 to {most}"),
            Self::Verbosity(_) => r#""brief", "normal" or "full""#.into(),
            Self::Theme(_) => r#""system", "light" or "dark""#.into(),
            Self::Language(_) => "a language's name in quotes".into(),
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        match self {
            Self::Number(number, range) => range.contains(number),
            Self::Count(count, most) => **count <= *most,
            Self::Flag(_) | Self::Theme(_) | Self::Verbosity(_) | Self::Language(_) => true,
        }
    }
}
