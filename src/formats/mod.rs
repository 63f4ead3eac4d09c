//! Loaders for images, sprite sheets, fonts and maps. Every error and warning names its file.
//! **Requires the `formats` feature.**
//!
//! Each loader takes a path, or an [`Asset`] from a [`Source`]: a directory, a zip archive, or
//! files embedded in the program.

mod aseprite;
mod bmfont;
mod error;
mod image;
mod kind;
pub mod map;
mod other_formats;
mod packed_region;
mod pages;
#[cfg(feature = "engine")]
pub(crate) mod reload;
mod sheet;
mod source;
mod syntax;
#[cfg(feature = "truetype")]
mod truetype;
mod warning;

pub use self::error::{Cause, Error, Result};
pub use self::image::Image;
pub use self::kind::Kind;
pub use self::sheet::{Sheet, SheetFrame, Slice, SliceKey, Tag};
pub use self::source::{Asset, Source};
pub use self::warning::{Warning, WarningCause};
use crate::{Atlas, Sprite};

/// Removes those of `sprites` that `atlas` still contains, in reverse order of allocation.
pub(crate) fn remove_sprites(atlas: &mut Atlas, sprites: &[Sprite]) {
    for &sprite in sprites.iter().rev() {
        atlas.remove(sprite).ok();
    }
}
