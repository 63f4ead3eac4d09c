//! Sprite sheets: one model for the files of Aseprite, TexturePacker, libGDX, Spine and Starling,
//! and for animated images.

mod animated_image;
mod aseprite;
mod builder;
mod font_page;
mod frame;
mod json;
pub(super) mod libgdx;
#[cfg(feature = "engine")]
mod reload;
mod slice;
pub(super) mod starling;
mod tag;

use std::collections::HashMap;
use std::time::Duration;

use self::builder::SheetBuilder;
pub(super) use self::font_page::find_font_page;
pub use self::frame::SheetFrame;
pub use self::slice::{Slice, SliceKey};
pub use self::tag::Tag;
use super::aseprite::has_signature;
use super::image::detect_format;
use super::kind::SIGNATURE_LENGTH;
use super::source::decode_text;
use super::warning::WarningList;
use super::{Asset, Cause, Result, Warning, remove_sprites};
use crate::reloadable::Reloadable;
use crate::{Animation, Atlas, Filter, NineSlice, Playback, Sprite};

/// The frames, tags and slices of Aseprite or TexturePacker JSON, an `.aseprite` file, a libGDX or
/// Spine `.atlas`, Starling XML, or an animated GIF, PNG or WebP.
///
/// Each frame is an unrotated sprite of its untrimmed size, regardless of how it was packed.
///
/// ```no_run
/// # use onedraw::{Atlas, Batch, View, formats::Sheet};
/// # let (mut atlas, mut batch, now) = (Atlas::default(), Batch::default(), Default::default());
/// let hero = Sheet::load(&mut atlas, "art/hero.aseprite")?;
/// let run = hero.animation("run")?;
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.sprite(run.frame(now), [100.0, 200.0]);
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet(Reloadable<SheetData>);

#[derive(Clone, Debug)]
struct SheetData {
    file: Asset,
    frames: Vec<SheetFrame>,
    frame_indices: HashMap<String, usize>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    /// The distinct sprites of all frames and slices.
    sprites: Vec<Sprite>,
    warnings: WarningList,
}

impl Sheet {
    /// The duration of a frame that has none in its file.
    pub const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(100);
    /// The name of the one tag of an image file, which plays its frames as often as the file says.
    pub const IMAGE_TAG: &str = "animation";
    /// The maximum total length of a sheet's tags, in frames, including repeats.
    pub const MAX_TAGGED_FRAMES: u64 = 1 << 20;

    /// Loads a sheet with [`Filter::Nearest`], by path or from a [`Source`](super::Source). The
    /// format is detected from the contents.
    ///
    /// # Errors
    /// If the file or its image is missing or malformed, exceeds a limit, or does not fit in
    /// `atlas`, which is then unchanged.
    pub fn load(atlas: &mut Atlas, file: impl Into<Asset>) -> Result<Self> {
        Self::load_filtered(atlas, file, Filter::Nearest)
    }

    /// As [`load`](Self::load), with `filter` for the sprites.
    ///
    /// # Errors
    /// As for [`Sheet::load`].
    pub fn load_filtered(
        atlas: &mut Atlas,
        file: impl Into<Asset>,
        filter: Filter,
    ) -> Result<Self> {
        read_sheet(&file.into())?.build(atlas, filter)
    }

    /// Removes the sheet's sprites from `atlas`, which invalidates its clones, frames, animations
    /// and slices.
    pub fn unload(self, atlas: &mut Atlas) {
        remove_sprites(atlas, self.owned_sprites());
    }

    pub(crate) fn owned_sprites(&self) -> &[Sprite] {
        &self.0.sprites
    }

    /// The defects that loading recovered from.
    pub fn warnings(&self) -> &[Warning] {
        self.0.warnings.as_slice()
    }

    /// The [`scale`](SheetFrame::scale) of the first frame. To draw an animation or a slice of an
    /// @2x sheet at its nominal size, scale it by `1.0 / sheet.scale()`.
    pub fn scale(&self) -> f32 {
        self.0.frames[0].scale
    }

    /// All frames in file order, or in numeric order if the keys of a JSON object differ only in a
    /// number. Never empty.
    pub fn frames(&self) -> &[SheetFrame] {
        &self.0.frames
    }

    /// The first frame of this name.
    ///
    /// # Errors
    /// [`Cause::NoSuch`], as for the other lookups by name.
    pub fn frame(&self, name: &str) -> Result<&SheetFrame> {
        self.require(
            self.0.frame_indices.get(name).map(|&index| &self.0.frames[index]),
            "frame",
            name,
        )
    }

    /// Every tag, in the file's order.
    pub fn tags(&self) -> &[Tag] {
        &self.0.tags
    }

    /// The first tag of this name.
    pub fn tag(&self, name: &str) -> Result<&Tag> {
        self.require(self.0.tags.iter().find(|tag| tag.name == name), "tag", name)
    }

    /// The animation of the first tag of this name.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        Ok(&self.tag(name)?.animation)
    }

    /// Every frame in a loop, as Aseprite plays a file when no tag is chosen.
    pub fn whole_animation(&self) -> Animation {
        Animation::new(Playback::Loop, self.0.frames.iter().map(|f| (f.sprite, f.duration)))
    }

    /// Every slice, in the file's order.
    pub fn slices(&self) -> &[Slice] {
        &self.0.slices
    }

    /// The first slice of this name.
    pub fn slice(&self, name: &str) -> Result<&Slice> {
        self.require(self.0.slices.iter().find(|slice| slice.name == name), "slice", name)
    }

    /// The nine-slice of the first slice of this name.
    pub fn nine_slice(&self, name: &str) -> Result<NineSlice> {
        self.require(self.slice(name)?.nine_slice, "slice with a centre", name)
    }

    fn require<T>(&self, item: Option<T>, kind: &'static str, name: &str) -> Result<T> {
        item.ok_or_else(|| self.0.file.error(Cause::NoSuch { kind, name: name.to_owned() }))
    }
}

fn read_sheet(file: &Asset) -> Result<SheetBuilder> {
    let bytes = file.bytes()?;
    if has_signature(&bytes) {
        return aseprite::read(file, &bytes);
    }
    let text = decode_text(&bytes[..bytes.len().min(SIGNATURE_LENGTH)]);
    match text.trim_start().chars().next() {
        // The name of an atlas's first page may start like an image, as `BMW.png` does.
        _ if libgdx::has_signature(&text) => libgdx::read(file, &decode_text(&bytes)),
        _ if detect_format(file.path(), &bytes).is_some() => animated_image::read(file, &bytes),
        Some('<') => starling::read(file, &decode_text(&bytes)),
        _ => json::read(file),
    }
}
