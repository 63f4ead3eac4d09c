//! The JSON schema of Aseprite and TexturePacker. Unknown fields are ignored.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::formats::sheet::tag::Direction;

#[derive(Deserialize)]
#[serde(expecting = "a sheet")]
pub(super) struct Root {
    pub frames: Option<Entries<Frame>>,
    /// The pages of a Phaser multi-atlas.
    #[serde(default)]
    pub textures: Vec<Texture>,
    /// PixiJS's lists of frame names.
    pub animations: Option<Entries<Vec<String>>>,
    #[serde(default)]
    pub meta: Meta,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub image: Option<String>,
    pub frames: Entries<Frame>,
    pub scale: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Meta {
    app: Value,
    pub scale: Option<Value>,
    pub image: Option<String>,
    #[serde(rename = "frameTags")]
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// The other files of a PixiJS multipack.
    pub related_multi_packs: Vec<String>,
}

impl Meta {
    /// Whether the exporter is Aseprite or its fork LibreSprite.
    pub fn is_from_aseprite(&self) -> bool {
        let app = self.app.as_str().unwrap_or_default().to_lowercase();
        app.contains("aseprite") || app.contains("libresprite")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(super) struct Frame {
    pub filename: Option<String>,
    /// The width and height are those before rotation.
    pub frame: Rect<i32>,
    #[serde(default)]
    pub rotated: bool,
    pub trimmed: Option<Value>,
    pub sprite_source_size: Option<Rect<i32>>,
    pub source_size: Option<Size>,
    pub duration: Option<Integer<u32>>,
    pub pivot: Option<Point<f32>>,
    pub anchor: Option<Point<f32>>,
    pub borders: Option<Borders>,
    #[serde(rename = "scale9Borders")]
    pub center: Option<Rect<i32>>,
    pub triangles: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: Integer<u32>,
    pub to: Integer<u32>,
    #[serde(default)]
    pub direction: Direction,
    pub repeat: Option<Integer<u32>>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub frame: Integer<u64>,
    pub bounds: Rect<i32>,
    pub center: Option<Rect<i32>>,
    pub pivot: Option<Point<Integer<i32>>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(bound = "T: TryFrom<i64>")]
pub(super) struct Rect<T> {
    x: Integer<T>,
    y: Integer<T>,
    w: Integer<u32>,
    h: Integer<u32>,
}

impl<T> Rect<T> {
    pub fn position(self) -> [T; 2] {
        [self.x.0, self.y.0]
    }

    pub fn size(self) -> [u32; 2] {
        [self.w.0, self.h.0]
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    pub w: Integer<u32>,
    pub h: Integer<u32>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point<T> {
    pub x: T,
    pub y: T,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Borders {
    pub left: Integer<u32>,
    pub top: Integer<u32>,
    pub right: Integer<u32>,
    pub bottom: Integer<u32>,
}

/// An integer, rounded from a float or parsed from a string: scaled exports write `12.5`, and
/// Aseprite quotes its repeat counts.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value", bound = "T: TryFrom<i64>")]
pub(super) struct Integer<T>(pub T);

impl<T: TryFrom<i64>> TryFrom<Value> for Integer<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_f64().or_else(|| Some(value.as_str()?.parse::<i32>().ok()?.into()));
        let number = number.ok_or("expected a number")?;
        T::try_from(number.round() as i64).map(Self).map_err(|_| format!("{value} is out of range"))
    }
}

/// The entries of an object, or the elements of an array with no keys, in file order.
pub(super) struct Entries<T>(pub Vec<(Option<String>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData)).map(Self)
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Vec<(Option<String>, T)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let values = std::iter::from_fn(|| array.next_element().transpose());
        values.map(|value| Ok((None, value?))).collect()
    }
}
