//! The widgets, layouts and palette that screens are built from.

mod fonts;
mod hints;
mod layout;
mod menu;
mod menu_input;
mod notices;
mod pointer;
mod sounds;
mod starfield;
mod system_fonts;
mod text_buffer;
mod text_field;
mod text_style;
mod theme;
mod wide_view;

use std::time::Duration;

use onedraw::Color;

pub use self::hints::{Hint, draw_hints, format_button};
pub use self::layout::{draw_dialog, draw_page};
pub use self::menu::Menu;
pub use self::menu_input::MenuInput;
pub use self::notices::Notices;
pub use self::pointer::Pointer;
pub use self::sounds::MenuSounds;
pub use self::text_field::{EditOutcome, TextField};
pub use self::text_style::{centered, left_aligned, right_aligned};
pub use self::theme::{Theme, describe_outcome};
pub use self::wide_view::{
    anchor_to_field, create_wide_view, get_pointer_position, get_visible_rect, with_field,
};

/// The logical size of the arcade's own screens.
pub const SIZE: [u32; 2] = [800, 600];
pub const WIDTH: f32 = SIZE[0] as f32;
pub const HEIGHT: f32 = SIZE[1] as f32;
pub const CENTER_X: f32 = WIDTH / 2.0;
/// Logical pixels per texel of the art.
pub const ART_SCALE: f32 = 2.0;
/// The line height of the font at [`ART_SCALE`].
pub const TEXT_SIZE: f32 = 10.0 * ART_SCALE;
pub const SMALL_TEXT_SIZE: f32 = 15.0;
/// The duration of a screen transition.
pub const FADE_DURATION: Duration = Duration::from_millis(260);

pub const BACKDROP: Color = Color::rgba(6, 5, 18, 205);
pub const BORDER: Color = Color::hex(0x3b4278);
pub const DIM: Color = Color::hex(0x5d66a3);
pub const LABEL: Color = Color::hex(0x9da8e0);
pub const GOLD: Color = Color::hex(0xffe45c);
pub const PINK: Color = Color::hex(0xff4f8b);
pub const CYAN: Color = Color::hex(0x6fe0ff);
