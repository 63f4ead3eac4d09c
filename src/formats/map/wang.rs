//! Wang sets, which Tiled's editor calls terrain sets.

use std::collections::BTreeMap;

use super::Properties;
use crate::Color;

/// The terrains at the edges and corners of a tileset's tiles, for autotiling.
#[doc(alias = "TerrainSet")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WangSet {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Which parts of a tile it matches.
    pub kind: WangKind,
    /// Its terrains. A Wang id's colour `n` is `colors[n - 1]`.
    pub colors: Vec<WangColor>,
    /// The Wang id of each local tile id: eight colours clockwise from the top edge, with edges at
    /// even indices and corners at odd ones. 0 is no colour.
    pub tiles: BTreeMap<u32, [u8; 8]>,
    /// Its custom properties.
    pub properties: Properties,
}

/// The parts of a tile that a [`WangSet`] matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WangKind {
    /// Its four corners.
    Corner,
    /// Its four edges.
    Edge,
    /// Both.
    Mixed,
}

/// One terrain of a [`WangSet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WangColor {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Its colour in the editor.
    pub color: Color,
    /// Its relative weight when several tiles match.
    pub probability: f64,
    /// Its custom properties.
    pub properties: Properties,
}

impl WangSet {
    /// The local ids of the tiles whose Wang ids match `pattern`, in which `None` matches any
    /// colour.
    pub fn find_tiles(&self, pattern: [Option<u8>; 8]) -> impl Iterator<Item = u32> {
        let is_match = move |colors: &[u8; 8]| {
            colors
                .iter()
                .zip(pattern)
                .all(|(&color, expected)| expected.is_none_or(|expected| expected == color))
        };
        self.tiles.iter().filter(move |(_, colors)| is_match(colors)).map(|(&id, _)| id)
    }
}
