//! How controls look.

use palpable_interact::{PlateStyle, Settings};
use palpable_scene::Color;

/// The colours, font and measures of controls, dialogs, tooltips, captions and the toolkit's own panels.
///
/// Start from one of the three that come with the toolkit, and change what should differ. The audit checks the
/// contrast of the result.
///
/// ```
/// # use palpable_controls::Theme;
/// # use palpable_scene::Color;
/// let tavern = Theme { accent: Color::from_rgb8(240, 180, 90), radius: 3.0, ..Theme::dark() };
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// For a game to put behind its board.
    pub backdrop: Color,
    /// Panels and dialogs.
    pub surface: Color,
    /// The face of a button.
    pub control: Color,
    /// The inside of a text field.
    pub field: Color,
    /// Text and icons.
    pub text: Color,
    /// Text that matters less.
    pub muted: Color,
    /// Edges that must be seen, such as a field's, and scroll bars.
    pub border: Color,
    /// Edges that only tidy, such as a button's and a panel's.
    pub divider: Color,
    /// The default button, and whatever is on or chosen.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// What a dialog lays over the game.
    pub scrim: Color,
    /// The family of all text. Without one, the default font.
    pub font: Option<String>,
    /// The family of titles and headings. Without one, `font`.
    pub heading_font: Option<String>,
    /// The size of text in logical pixels, before the player's own scale.
    pub text_size: f64,
    /// The radius of a control's corners.
    pub radius: f64,
    /// The gap between controls.
    pub spacing: f64,
    /// The width of edges.
    pub line_width: f64,
}

const fn hex(color: u32) -> Color {
    let [_, red, green, blue] = color.to_be_bytes();
    Color::from_rgb8(red, green, blue)
}

impl Theme {
    /// Dark text on light panels.
    pub fn light() -> Self {
        Self {
            backdrop: hex(0xE9E7E2),
            surface: hex(0xFCFCFB),
            control: hex(0xEFEFED),
            field: hex(0xFFFFFF),
            text: hex(0x1D2127),
            muted: hex(0x575E69),
            border: hex(0x767D88),
            divider: hex(0xD8D9DA),
            accent: hex(0x1B5FC1),
            on_accent: hex(0xFFFFFF),
            scrim: hex(0x14181E).with_alpha(0.45),
            font: None,
            heading_font: None,
            text_size: 16.0,
            radius: 9.0,
            spacing: 8.0,
            line_width: 1.0,
        }
    }

    /// Light text on dark panels.
    pub fn dark() -> Self {
        Self {
            backdrop: hex(0x14181F),
            surface: hex(0x1F252E),
            control: hex(0x303845),
            field: hex(0x14181F),
            text: hex(0xEEF1F5),
            muted: hex(0xA9B3C1),
            border: hex(0x8490A1),
            divider: hex(0x3A4351),
            accent: hex(0x84B9FF),
            on_accent: hex(0x0B1A2E),
            scrim: Color::BLACK.with_alpha(0.58),
            ..Self::light()
        }
    }

    /// White and yellow on black, with every edge drawn.
    pub fn high_contrast() -> Self {
        Self {
            backdrop: Color::BLACK,
            surface: Color::BLACK,
            control: Color::BLACK,
            field: Color::BLACK,
            text: Color::WHITE,
            muted: Color::WHITE,
            border: Color::WHITE,
            divider: Color::WHITE,
            accent: hex(0xFFFF00),
            on_accent: Color::BLACK,
            scrim: Color::BLACK.with_alpha(0.75),
            line_width: 2.0,
            ..Self::light()
        }
    }

    /// How tooltips, captions and scroll bars are drawn in it.
    pub fn plate_style(&self) -> PlateStyle {
        PlateStyle {
            ground: self.surface,
            text: self.text,
            edge: self.border,
            font: self.font.clone(),
            text_size: self.text_size,
            radius: self.radius,
        }
    }
}

/// A game's themes. The player's settings, and by default the system's, choose among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Themes {
    /// For a player who prefers light.
    pub light: Theme,
    /// For a player who prefers dark.
    pub dark: Theme,
    /// For a player who has asked for high contrast.
    pub high_contrast: Theme,
}

impl Default for Themes {
    fn default() -> Self {
        Self { light: Theme::light(), dark: Theme::dark(), high_contrast: Theme::high_contrast() }
    }
}

impl Themes {
    /// The one that these settings ask for.
    pub fn chosen(&self, settings: &Settings) -> &Theme {
        if settings.high_contrast {
            &self.high_contrast
        } else if settings.is_dark() {
            &self.dark
        } else {
            &self.light
        }
    }
}
