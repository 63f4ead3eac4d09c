//! File type detection.

use std::collections::HashMap;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::Event;
use serde::de::IgnoredAny;

use super::image::detect_format;
use super::map::ldtk;
use super::sheet::{libgdx, starling};
use super::source::decode_text;
use super::{Asset, Cause, Result, aseprite, other_formats};

/// The number of bytes at the start of a file in which a text signature is searched for.
pub(super) const SIGNATURE_LENGTH: usize = 4096;

/// The type of a file, which selects its loader.
///
/// ```
/// # use onedraw::formats::{Kind, Source};
/// let source = Source::embedded([("a.json", &br#"{"frames": []}"#[..])]);
/// assert_eq!(Kind::of(source.asset("a.json"))?, Kind::Sheet);
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
#[doc(alias = "FileType")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// For [`Image::open`](super::Image::open).
    Image,
    /// For [`Sheet::load`](super::Sheet::load).
    Sheet,
    /// A Tiled map, as XML or JSON, or an LDtk level in a file of its own.
    Map,
    /// A Tiled world or an LDtk project, for [`World::open`](super::map::World::open).
    World,
    /// For [`BitmapFont::load`](crate::BitmapFont::load).
    BitmapFont,
    /// For `TrueTypeFont::open`.
    TrueTypeFont,
}

impl Kind {
    /// Detects the type from the file's contents, or a TGA image by its extension. The rest of the
    /// file is not validated.
    ///
    /// # Errors
    /// If the file cannot be read, is invalid JSON, or has none of these types.
    pub fn of(file: impl Into<Asset>) -> Result<Self> {
        let file = file.into();
        let bytes = file.bytes()?;
        if libgdx::has_signature(&decode_text(&bytes[..bytes.len().min(SIGNATURE_LENGTH)])) {
            return Ok(Self::Sheet);
        }
        let kind = Self::detect_binary(file.path(), &bytes).map_err(|cause| file.error(cause))?;
        kind.map_or_else(|| Self::detect_text(&file), Ok)
    }

    fn detect_binary(name: &Path, bytes: &[u8]) -> Result<Option<Self>, Cause> {
        Ok(match bytes.first_chunk() {
            _ if bytes.is_empty() => return Err(Cause::malformed("the file is empty")),
            _ if aseprite::has_signature(bytes) => Some(Self::Sheet),
            Some(b"PK\x03\x04") => return Err(unrecognized_error("found a zip archive")),
            Some([b'B', b'M', b'F', _]) => Some(Self::BitmapFont),
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2") => {
                Some(Self::TrueTypeFont)
            }
            _ if detect_format(name, bytes).is_some() => Some(Self::Image),
            _ => return other_formats::name_by_signature(bytes).map_or(Ok(None), Err),
        })
    }

    fn detect_text(file: &Asset) -> Result<Self> {
        let text = file.text()?;
        let start = text.trim_start();
        let kind = if start.starts_with('{') {
            let keys: HashMap<String, IgnoredAny> = file.read_json()?;
            let signatures = [
                (ldtk::SIGNATURE_KEYS[0], Self::World),
                (ldtk::SIGNATURE_KEYS[1], Self::Map),
                ("frames", Self::Sheet),
                ("textures", Self::Sheet),
                ("layers", Self::Map),
                ("maps", Self::World),
                ("patterns", Self::World),
            ];
            let kind = signatures.into_iter().find(|(key, _)| keys.contains_key(*key));
            match other_formats::name_by_json_keys(|key| keys.contains_key(key)) {
                Some(cause) => Err(cause),
                None => kind
                    .map(|(_, kind)| kind)
                    .ok_or_else(|| unrecognized_error("the JSON has neither frames nor layers")),
            }
        } else if start.starts_with('<') {
            Self::detect_xml(start)
        } else if matches!(start.split_whitespace().next(), Some("info" | "common")) {
            Ok(Self::BitmapFont)
        } else {
            Err(unrecognized_error(&format!(
                "the file starts with {:?}",
                String::from_iter(start.chars().take(12))
            )))
        };
        kind.map_err(|cause| file.error(cause))
    }

    fn detect_xml(text: &str) -> Result<Self, Cause> {
        let mut reader = Reader::from_str(text);
        loop {
            match reader.read_event().map_err(Cause::from_xml)? {
                Event::Start(root) | Event::Empty(root) => {
                    return match root.name().into_inner() {
                        "map" => Ok(Self::Map),
                        "font" => Ok(Self::BitmapFont),
                        starling::ROOT_NAME => Ok(Self::Sheet),
                        other => Err(other_formats::name_by_xml_root(other).unwrap_or_else(|| {
                            unrecognized_error(&format!("the XML root is <{other:.40}>"))
                        })),
                    };
                }
                Event::Eof => return Err(Cause::malformed("the file is truncated")),
                _ => {}
            }
        }
    }
}

fn unrecognized_error(evidence: &str) -> Cause {
    Cause::Malformed(format!("not an image, sheet, map or font: {evidence}"))
}
