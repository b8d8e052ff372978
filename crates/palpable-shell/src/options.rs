//! The page of options.

use std::ops::RangeInclusive;

use palpable_controls::{Block, Ui};
use palpable_interact::{ColorScheme, Settings, Verbosity};
use palpable_runtime::{Context, View};

use crate::panels::{Key, Panels};

/// How much one step changes the text's size, and a scan's seconds.
const STEP: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Setting {
    TextScale,
    Theme(ColorScheme),
    Flag(Flag),
    /// It holds the names of the languages on offer.
    Language(Vec<String>),
    Speech,
    Volume,
    Switches,
    ScanSeconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    HighContrast,
    ReducedMotion,
    Captions,
    SpeakHover,
    Cues,
    SelfVoice,
    Tremor,
    OnlyTargets,
}

impl Flag {
    /// The id of its phrase, and where it is kept.
    fn find(self, settings: &mut Settings) -> (&'static str, &mut bool) {
        match self {
            Self::HighContrast => ("setting.high_contrast", &mut settings.high_contrast),
            Self::ReducedMotion => ("setting.reduced_motion", &mut settings.reduced_motion),
            Self::Captions => ("setting.captions", &mut settings.captions),
            Self::SpeakHover => ("setting.speak_hover", &mut settings.speak_hover),
            Self::Cues => ("setting.cues", &mut settings.cues),
            Self::SelfVoice => ("setting.self_voice", &mut settings.self_voice),
            Self::Tremor => ("setting.tremor", &mut settings.tremor),
            Self::OnlyTargets => ("setting.only_targets", &mut settings.only_targets),
        }
    }
}

pub(crate) fn page(view: &View<Key>, ui: &Ui) -> Block<Key> {
    let settings = view.settings();
    let phrases = view.phrases();
    let phrase = |id: &str| phrases.text(id);
    let toggle = |flag: Flag| {
        let mut settings = settings.clone();
        let (id, is_on) = flag.find(&mut settings);
        ui.toggle(Key::Setting(Setting::Flag(flag)), &phrase(id), *is_on)
    };
    let stepper = |setting, id, text: &str, value: f64, limits: RangeInclusive<f64>, step| {
        ui.stepper(Key::Setting(setting), &phrase(id), text)
            .map(|stepper| stepper.range_in_steps(value, limits, step))
    };
    let one_of = |setting, id, text: &str, at: usize, count: usize| {
        stepper(setting, id, text, (at + 1) as f64, 1.0..=count as f64, 1.0)
    };

    let scale = settings.text_scale;
    let themes = ColorScheme::ALL
        .map(|theme| (Key::Setting(Setting::Theme(theme)), phrase(&format!("theme.{}", theme.id()))));
    let mut display = vec![
        stepper(
            Setting::TextScale,
            "setting.text_scale",
            &scale.to_string(),
            scale,
            Settings::TEXT_SCALES,
            STEP,
        ),
        toggle(Flag::HighContrast),
        toggle(Flag::ReducedMotion),
        toggle(Flag::Captions),
        ui.radios(&phrase("setting.theme"), themes, &Key::Setting(Setting::Theme(settings.theme))),
    ];
    let languages: Vec<String> = view.languages().iter().map(|language| language.language()).collect();
    if let Some(at) =
        languages.iter().position(|name| *name == phrases.language()).filter(|_| languages.len() > 1)
    {
        let count = languages.len();
        display.push(one_of(
            Setting::Language(languages),
            "setting.language",
            &phrases.language(),
            at,
            count,
        ));
    }

    let speech = phrase(&format!("speech.{}", settings.speech.id()));
    let mut hearing = vec![
        one_of(Setting::Speech, "setting.speech", &speech, settings.speech as usize, Verbosity::ALL.len()),
        toggle(Flag::SpeakHover),
    ];
    if view.abilities().has_sound {
        hearing.push(toggle(Flag::Cues));
        let percent = (100.0 * settings.volume).round();
        hearing.push(stepper(
            Setting::Volume,
            "setting.volume",
            &format!("{percent}%"),
            percent,
            0.0..=100.0,
            10.0,
        ));
    }
    if view.abilities().has_voice {
        hearing.push(toggle(Flag::SelfVoice));
    }

    let switches = settings.switches;
    let seconds = Key::Setting(Setting::ScanSeconds);
    let input = [
        toggle(Flag::Tremor),
        toggle(Flag::OnlyTargets),
        stepper(
            Setting::Switches,
            "setting.switches",
            &switches.to_string(),
            switches.into(),
            0.0..=2.0,
            1.0,
        ),
        ui.slider(
            seconds,
            &phrase("setting.scan_seconds"),
            settings.scan_seconds,
            Settings::SCAN_SECONDS,
            STEP,
        ),
    ];
    let groups = [
        ui.group(&phrase("settings.display"), display),
        ui.group(&phrase("settings.hearing"), hearing),
        ui.group(&phrase("settings.input"), input),
    ];
    ui.scroll(groups).gap(2.5 * ui.theme().spacing)
}

/// Flips or chooses a setting, or steps it `by` so many.
pub(crate) fn change(setting: &Setting, by: i32, context: &mut Context<Panels>) {
    let mut settings = context.settings().clone();
    let stepped = |at: usize, count: usize| at.saturating_add_signed(by as isize).min(count - 1);
    let nudged = |value: f64, limits: RangeInclusive<f64>| {
        (value + STEP * f64::from(by)).clamp(*limits.start(), *limits.end())
    };
    match setting {
        Setting::TextScale => settings.text_scale = nudged(settings.text_scale, Settings::TEXT_SCALES),
        Setting::ScanSeconds => settings.scan_seconds = nudged(settings.scan_seconds, Settings::SCAN_SECONDS),
        Setting::Volume => {
            settings.volume = ((10.0 * settings.volume).round() + f64::from(by)).clamp(0.0, 10.0) / 10.0
        }
        Setting::Theme(theme) => settings.theme = *theme,
        Setting::Flag(flag) => {
            let (_, is_on) = flag.find(&mut settings);
            *is_on = !*is_on;
        }
        Setting::Language(names) => {
            let at = names.iter().position(|name| *name == context.phrases().language()).unwrap_or(0);
            settings.language.clone_from(&names[stepped(at, names.len())]);
        }
        Setting::Speech => {
            settings.speech = Verbosity::ALL[stepped(settings.speech as usize, Verbosity::ALL.len())]
        }
        Setting::Switches => settings.switches = [0, 1, 2][stepped(settings.switches.into(), 3)],
    }
    context.change_settings(settings);
}
