//! File handles.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;

use super::{Source, paths};
use crate::formats::{Cause, Error, Result};

/// The maximum number of trailing components of an absolute path that [`Asset::locate`] tries.
const MAX_SUFFIX_COMPONENTS: usize = 8;

/// A handle to a file in a [`Source`]. Any disk path converts into one.
///
/// ```
/// # use onedraw::formats::Source;
/// let source = Source::embedded([("maps/one.txt", &b"one"[..]), ("art/two.txt", &b"two"[..])]);
/// let map = source.asset("maps/one.txt");
/// assert_eq!(map.resolve(r"..\art\two.txt").text()?, "two");
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Asset {
    source: Source,
    path: PathBuf,
}

impl Asset {
    pub(super) fn new(source: Source, path: PathBuf) -> Self {
        Self { source, path }
    }

    /// The source that contains the file.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The normalised path in the source.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Resolves `reference` relative to this file's directory.
    #[must_use]
    pub fn resolve(&self, reference: &str) -> Self {
        let directory = self.path.parent().unwrap_or(Path::new(""));
        Self::new(self.source.clone(), paths::join(directory, reference))
    }

    /// As [`resolve`](Self::resolve), with a fallback for absolute paths from another machine: the
    /// longest suffix of `reference` that exists relative to this file's directory.
    pub(in crate::formats) fn locate(&self, reference: &str) -> Self {
        let literal = self.resolve(reference);
        if !paths::is_absolute(reference) || literal.exists() {
            return literal;
        }
        let separators = reference.rmatch_indices(['/', '\\']).take(MAX_SUFFIX_COMPONENTS);
        let suffixes = separators.map(|(index, _)| self.resolve(&reference[index + 1..]));
        suffixes.filter(Self::exists).last().unwrap_or(literal)
    }

    /// The entries of this file's directory, in order of name.
    pub(in crate::formats) fn list_siblings(&self) -> impl Iterator<Item = Self> {
        let directory = self.path.parent().unwrap_or(Path::new(""));
        let names = self.source.list_directory(directory).into_iter();
        names.map(move |name| Self::new(self.source.clone(), directory.join(name)))
    }

    /// Whether the file exists.
    pub fn exists(&self) -> bool {
        self.source.find(&self.path).is_ok()
    }

    /// Reads the file.
    ///
    /// # Errors
    /// If the file is missing, unreadable, outside its zip archive, or larger than
    /// [`Source::MAX_FILE_BYTES`].
    pub fn bytes(&self) -> Result<Cow<'static, [u8]>> {
        let location = self.source.find(&self.path);
        location.and_then(|(_, location)| location.read()).map_err(|cause| self.error(cause))
    }

    /// Reads the file as text, in the encoding of its byte-order mark or XML declaration, or else
    /// as UTF-8.
    ///
    /// # Errors
    /// As for [`Asset::bytes`].
    pub fn text(&self) -> Result<String> {
        Ok(decode_text(&self.bytes()?).into_owned())
    }

    /// Deserialises the file as JSON. An error includes the line and column.
    pub(crate) fn read_json<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text()?).map_err(|error| {
            let position = format!("line {}, column {}", error.line(), error.column());
            self.error(error).at(position)
        })
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        Error::new(self.display_path(), cause)
    }

    /// The file's path in messages.
    pub(in crate::formats) fn display_path(&self) -> PathBuf {
        self.source.display_path(&self.path)
    }
}

/// Decodes `bytes` as [`Asset::text`] does.
pub(in crate::formats) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes).0
}

/// The encoding named by the XML declaration at the start of `bytes`.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(Some(bytes).filter(|b| b.starts_with(b"<?"))?);
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    // A declaration that is readable as ASCII cannot be UTF-16, which this maps to UTF-8.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

impl<P: AsRef<Path>> From<P> for Asset {
    fn from(path: P) -> Self {
        let path = path.as_ref();
        match (path.parent(), path.file_name()) {
            (Some(directory), Some(name)) => Self::new(Source::folder(directory), name.into()),
            _ => Self::new(Source::folder(""), path.to_owned()),
        }
    }
}

impl From<&Asset> for Asset {
    fn from(asset: &Asset) -> Self {
        asset.clone()
    }
}
