//! The file that `render` or `view` shows, loaded into its own atlas.

mod args;
mod font_preview;
mod image_preview;
mod map_preview;
mod sheet_preview;

use std::time::Duration;

use onedraw::formats::{Asset, Image, Kind, Result, Sheet, Warning};
use onedraw::math::Vec2;
use onedraw::terminal::log_error;
use onedraw::{Atlas, BitmapFont, Filter, Frame, TrueTypeFont};

pub use self::args::DocumentArgs;
use self::font_preview::FontPreview;
use self::image_preview::ImagePreview;
use self::map_preview::{MapPreview, MapStyle};
use self::sheet_preview::SheetPreview;

/// The em size of a TrueType font, in pixels.
const FONT_SIZE: f32 = 32.0;

/// The top left and bottom right corners of a rectangle, in content pixels.
pub type Bounds = [Vec2<f64>; 2];

pub struct Document {
    pub atlas: Atlas,
    pub content: Content,
    pub warnings: Vec<Warning>,
}

/// Drawable content, with its top left at the origin.
pub enum Content {
    Image(ImagePreview),
    Sheet(SheetPreview),
    Font(FontPreview),
    Map(MapPreview),
}

/// The layout of a sheet when no frame is selected.
#[derive(Clone, Copy)]
pub enum SheetLayout {
    /// All frames, without gaps.
    Frames,
    /// One animation of all frames.
    Animation,
    /// Animations, frames and slices, with gaps for labels.
    Overview,
}

impl Document {
    /// Loads `file`, and logs its warnings.
    pub fn load(file: &Asset, args: &DocumentArgs, layout: SheetLayout) -> Result<Self> {
        let kind = match Kind::of(file)? {
            // With no option that selects a frame, `render` draws the first.
            Kind::Image
                if (args.frame.is_some() || !matches!(layout, SheetLayout::Frames))
                    && Image::is_animated(file)? =>
            {
                Kind::Sheet
            }
            kind => kind,
        };
        args.validate_for(kind).map_err(|cause| file.error(cause))?;
        let mut atlas = Atlas::new(args.get_atlas_limits()).map_err(|cause| file.error(cause))?;
        let text = args.text.as_deref();
        let mut warnings = Vec::new();
        let content = match kind {
            Kind::Image => Content::Image(ImagePreview::new(Image::open(file)?, args.filter)),
            Kind::Sheet => {
                let sheet = Sheet::load_filtered(&mut atlas, file, args.filter)?;
                warnings.extend_from_slice(sheet.warnings());
                Content::Sheet(match &args.frame {
                    Some(name) => SheetPreview::single(&sheet, name)?,
                    None => SheetPreview::overview(&sheet, layout),
                })
            }
            Kind::BitmapFont => {
                let font;
                (font, warnings) = BitmapFont::load_with_warnings(&mut atlas, file, args.filter)?;
                Content::Font(FontPreview::new(font, text))
            }
            Kind::TrueTypeFont => Content::Font(FontPreview::new(
                TrueTypeFont::open(file)?.with_size(FONT_SIZE),
                text,
            )),
            Kind::Map | Kind::World => {
                let style = if matches!(layout, SheetLayout::Overview) {
                    MapStyle::Editor
                } else {
                    MapStyle::Export
                };
                let preview = MapPreview::load(&mut atlas, file, kind, args, style)?;
                warnings = preview.list_warnings();
                Content::Map(preview)
            }
        };
        warnings.iter().for_each(|warning| log_error(format_args!("warning: {warning}")));
        Ok(Self { atlas, content, warnings })
    }

    /// Copies page `index` of `atlas` into an image document, if that page exists.
    pub fn from_atlas_page(atlas: &Atlas, index: usize) -> Option<Self> {
        let page = atlas.pages().nth(index)?;
        let image = Image::from_rgba(page.size(), page.to_rgba().ok()?).ok()?;
        let content = Content::Image(ImagePreview::new(image, Filter::Nearest));
        Some(Self { atlas: Atlas::default(), content, warnings: Vec::new() })
    }

    /// Adds to the atlas the sprites that are needed to draw `bounds`.
    pub fn prepare(&mut self, bounds: Bounds) -> onedraw::Result<()> {
        match &mut self.content {
            Content::Image(preview) => preview.prepare(&mut self.atlas, bounds),
            _ => Ok(()),
        }
    }
}

impl Content {
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Image(preview) => preview.size(),
            Self::Sheet(preview) => preview.size(),
            Self::Font(preview) => preview.size(),
            Self::Map(preview) => preview.size(),
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, now: Duration) {
        match self {
            Self::Image(preview) => preview.draw(frame),
            Self::Sheet(preview) => preview.draw(frame, now),
            Self::Font(preview) => preview.draw(frame),
            Self::Map(preview) => preview.draw(frame, now),
        }
    }
}
