//! The errors of the atlas, the batch and the renderer.

use std::fmt;

use crate::atlas::Region;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure of the atlas, the batch or the renderer. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An image, a region or a cell has no width or no height, or more than the limit.
    BadSize {
        /// The size that was given.
        size: [u32; 2],
        /// The longest side allowed.
        limit: u32,
    },
    /// A pixel buffer does not hold four bytes for each pixel.
    BufferLength {
        /// The image's size.
        size: [u32; 2],
        /// The length that `size` requires.
        expected: u64,
        /// The buffer's length.
        actual: usize,
    },
    /// A region is empty or reaches outside its image.
    RegionOutside {
        /// The region that was requested.
        region: Region,
        /// The image's size.
        size: [u32; 2],
    },
    /// A grid does not divide its sheet into whole cells.
    GridMismatch {
        /// The sheet's size.
        sheet: [u32; 2],
    },
    /// A glyph sheet has fewer cells than the characters named for it.
    TooFewGlyphs {
        /// The cells in the sheet.
        cells: usize,
        /// The characters that were named.
        characters: usize,
    },
    /// The limits given for an atlas cannot be met.
    BadAtlasLimits {
        /// The page size that was given.
        page_size: [u32; 2],
        /// The page count that was given.
        max_pages: u32,
    },
    /// The atlas has no space left. Its sprites still draw.
    AtlasFull {
        /// The size of the image that did not fit.
        size: [u32; 2],
        /// The most pages the atlas may have.
        max_pages: u32,
    },
    /// The sprite was removed, or belongs to another atlas.
    UnknownSprite,
    /// Replacement pixels differ in size from the sprite.
    SizeMismatch {
        /// The sprite's size.
        sprite: [u32; 2],
        /// The size of the new pixels.
        given: [u32; 2],
    },
    /// The atlas does not hold the pixels that the call needs.
    PixelsNotHeld,
    /// A tile layer has more cells than the limit.
    LayerTooLarge {
        /// Columns and rows.
        size: [u32; 2],
        /// The most cells a layer may have.
        limit: u64,
    },
    /// A cell lies outside its tile layer.
    CellOutside {
        /// Column and row.
        cell: [i64; 2],
        /// The layer's columns and rows.
        size: [u32; 2],
    },
    /// A cell names a tile that its map does not have.
    UnknownTile {
        /// The tile's index.
        index: u32,
        /// How many tiles the map has.
        count: usize,
    },
    /// Something that repeats would need more copies than the limit to cover the view.
    TooManyRepeats {
        /// The most copies one call draws.
        limit: u64,
    },
    /// More lights are in view than the limit.
    TooManyLights {
        /// The most lights in view.
        limit: usize,
    },
    /// A mesh has an index that is not below its number of vertices.
    VertexIndex {
        /// The greatest index.
        index: u32,
        /// The number of vertices.
        vertex_count: usize,
    },
    /// The number of a mesh's indices is not a multiple of three.
    IndexCount {
        /// The number that was given.
        actual: usize,
    },
    /// A value is outside the range that its parameter accepts.
    OutOfRange {
        /// The parameter that holds it.
        parameter: &'static str,
        /// The values that it accepts.
        range: &'static str,
    },
    /// A draw was given a NaN or an infinity.
    NotFinite {
        /// The parameter that holds it.
        parameter: &'static str,
    },
    /// A length in a stroke's dash pattern is negative.
    NegativeDash {
        /// Its index in the pattern.
        index: usize,
    },
    /// The visible part of a path, with its curves, dashes and joins, exceeds a limit.
    PathTooComplex {
        /// What it has too many of, as a plural noun.
        what: &'static str,
        /// The most that it may have.
        limit: usize,
    },
    /// The number of tiles differs from the number of a layer's cells.
    TileCount {
        /// The layer's columns and rows.
        size: [u32; 2],
        /// The number of tiles that was given.
        actual: usize,
    },
    /// A recorded frame cannot be resumed.
    StaleRecording,
    /// No GL context is current on this thread.
    NoContext,
    /// The WebGL context is lost. Make a new renderer once it is restored.
    ContextLost,
    /// The context is older than OpenGL 3.3, OpenGL ES 3.0 or WebGL 2.
    GlTooOld {
        /// The context's version string.
        found: String,
    },
    /// The atlas, the frame or its view is more than this context can hold.
    GlLimit {
        /// The resource, as a plural noun.
        what: &'static str,
        /// How many are needed.
        needed: usize,
        /// How many the context allows.
        limit: usize,
    },
    /// GL would not allocate this much. It has also raised `GL_OUT_OF_MEMORY`, which is left for
    /// the host to read.
    GlOutOfMemory {
        /// What the memory was for.
        what: &'static str,
        /// The smallest allocation that was tried.
        bytes: u64,
    },
    /// Bytes are no TrueType or OpenType font that can be drawn.
    BadFont {
        /// What is wrong with them.
        reason: String,
    },
    /// A variation, feature or language cannot be applied to a font.
    BadFontSetting {
        /// The setting, and what is wrong with it.
        reason: String,
    },
    /// A text is too long to lay out.
    TextTooLong {
        /// Its length in bytes.
        length: usize,
        /// The maximum length.
        limit: usize,
    },
    /// GL would not create an object, as happens once a context is lost.
    GlObject(String),
    /// A shader did not compile or link. Line numbers are those of the effect's or material's own source.
    Shader {
        /// The driver's messages.
        log: String,
    },
    /// An effect or a material was given a uniform that it does not declare with that type.
    Uniform {
        /// The uniform's name.
        name: String,
        /// The type of the value that was given.
        glsl_type: &'static str,
    },
    /// The frame draws the host's texture, but the renderer was given none.
    NoHostTexture,
    /// A sprite that is no render target was drawn to.
    NotATarget,
    /// A render target was drawn into itself, or drawn to after the frame had already shown it.
    TargetInUse,
}

// Not derived with thiserror, which would exceed the renderer's limit of ten crates.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize { size: [width, height], limit } => {
                write!(f, "invalid size {width}x{height}: each side must be from 1 to {limit}")
            }
            Self::BufferLength { size: [width, height], expected, actual } => write!(
                f,
                "a {width}x{height} RGBA image needs {expected} bytes, but the buffer has {actual}"
            ),
            Self::RegionOutside { region, size: [width, height] } => {
                write!(f, "the region {region} is not inside the {width}x{height} image")
            }
            Self::GridMismatch { sheet: [width, height] } => {
                write!(f, "the grid does not divide the {width}x{height} sheet into whole cells")
            }
            Self::TooFewGlyphs { cells, characters } => {
                write!(f, "the sheet has {cells} cells, too few for {characters} characters")
            }
            Self::BadAtlasLimits { page_size: [width, height], max_pages } => write!(
                f,
                "invalid atlas limits ({max_pages} pages of {width}x{height}): max_pages must be \
                 from 1 to 65536, and each side of page_size a power of two from 4 to 32768"
            ),
            Self::AtlasFull { size: [width, height], max_pages } => write!(
                f,
                "the atlas is full: a {width}x{height} image does not fit in its {max_pages} pages"
            ),
            Self::UnknownSprite => {
                f.write_str("the sprite was removed, or belongs to another atlas")
            }
            Self::SizeMismatch { sprite: [width, height], given } => write!(
                f,
                "{}x{} pixels cannot replace a {width}x{height} sprite",
                given[0], given[1]
            ),
            Self::PixelsNotHeld => f.write_str(
                "the atlas has no copy of these pixels: they were released, or only GL has them",
            ),
            Self::LayerTooLarge { size: [columns, rows], limit } => {
                write!(f, "a layer of {columns}x{rows} tiles has more than {limit} cells")
            }
            Self::CellOutside { cell: [column, row], size: [columns, rows] } => {
                write!(f, "cell {column},{row} is outside the {columns}x{rows} layer")
            }
            Self::UnknownTile { index, count } => {
                write!(f, "tile {index} is not among the map's {count} tiles")
            }
            Self::TooManyRepeats { limit } => {
                write!(f, "more than {limit} repeated tiles are in view; zoom in or clip them")
            }
            Self::TooManyLights { limit } => write!(f, "more than {limit} lights are in view"),
            Self::VertexIndex { index, vertex_count } => {
                write!(f, "index {index} is out of range for a mesh of {vertex_count} vertices")
            }
            Self::IndexCount { actual } => {
                write!(f, "a mesh needs three indices for each triangle, but got {actual}")
            }
            Self::OutOfRange { parameter, range } => write!(f, "the {parameter} must be {range}"),
            Self::NotFinite { parameter } => write!(f, "the {parameter} is NaN or infinite"),
            Self::NegativeDash { index } => {
                write!(f, "the length at index {index} of the dash pattern is negative")
            }
            Self::PathTooComplex { what, limit } => {
                write!(f, "the path has more than {limit} {what}")
            }
            Self::TileCount { size: [columns, rows], actual } => {
                write!(
                    f,
                    "a layer of {columns}x{rows} cells needs a tile for each, but got {actual}"
                )
            }
            Self::StaleRecording => f.write_str(
                "the batch was not recorded with this atlas, or sprites have been removed since",
            ),
            Self::NoContext => f.write_str("no OpenGL context is current"),
            Self::ContextLost => f.write_str("the WebGL context is lost"),
            Self::GlTooOld { found } => write!(
                f,
                "OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 is needed, but the context is {found}"
            ),
            Self::GlLimit { what, needed, limit } => {
                write!(f, "{needed} {what} are needed, but the limit in this GL context is {limit}")
            }
            Self::GlOutOfMemory { what, bytes } => {
                let mebibytes = *bytes as f64 / f64::from(1 << 20);
                write!(f, "OpenGL could not allocate {mebibytes:.1} MiB for {what}")
            }
            Self::BadFont { reason } => write!(f, "not a usable font: {reason}"),
            Self::BadFontSetting { reason } => write!(f, "invalid font setting: {reason}"),
            Self::TextTooLong { length, limit } => {
                write!(f, "the text has {length} bytes, but the limit is {limit}")
            }
            Self::GlObject(cause) => write!(f, "OpenGL could not create an object: {cause}"),
            Self::Shader { log } => write!(f, "the shader does not compile: {log}"),
            Self::Uniform { name, glsl_type } => {
                write!(f, "the shader declares no `uniform {glsl_type} {name}`")
            }
            Self::NotATarget => f.write_str("the sprite is not from `Atlas::add_target`"),
            Self::TargetInUse => f.write_str(
                "a render target cannot be drawn into itself, or drawn to after an enclosing frame \
                 has drawn it",
            ),
            Self::NoHostTexture => {
                f.write_str("the frame draws the host's texture, but none is set on the renderer")
            }
        }
    }
}

impl std::error::Error for Error {}
