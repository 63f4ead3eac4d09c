//! Wang sets, in the current syntax and in that of Tiled 1.1 to 1.4.

use super::Reader;
use crate::Color;
use crate::formats::Asset;
use crate::formats::map::{WangColor, WangKind, WangSet};
use crate::formats::syntax::{Element, ParseResult, quote_excerpt};

const KINDS: [(&str, WangKind); 3] =
    [("mixed", WangKind::Mixed), ("corner", WangKind::Corner), ("edge", WangKind::Edge)];

impl Reader {
    pub(super) fn read_wang_set(&self, set: &Element<'_>, file: &Asset) -> ParseResult<WangSet> {
        // The old syntax numbers edge colours and corner colours separately.
        let select = |names: &'static [&str]| {
            set.children.iter().filter(move |child| names.contains(&child.name))
        };
        let edge_colors = select(&["wangedgecolor", "edgecolor"]);
        let corner_offset = u8::try_from(edge_colors.clone().count()).unwrap_or(u8::MAX);
        let colors = edge_colors
            .chain(select(&["wangcolor", "wangcornercolor", "cornercolor"]))
            .map(|color| {
                Ok(WangColor {
                    name: color.get_string("name"),
                    class: color.get_string("class"),
                    color: color.get_or("color", Color::BLACK)?,
                    probability: color.get_or("probability", 1.0)?,
                    properties: self.read_class_properties(color, file)?,
                })
            });
        let tiles = set.children_named("wangtile").map(|tile| {
            let text = tile.get_str("wangid").unwrap_or_default();
            let invalid = || {
                tile.malformed(format!("wangid is {}, which is not 8 colours", quote_excerpt(text)))
            };
            let mut colors = parse_wang_id(text).ok_or_else(invalid)?;
            for corner in colors.iter_mut().skip(1).step_by(2).filter(|color| **color != 0) {
                *corner = corner.saturating_add(corner_offset);
            }
            Ok((tile.require("tileid")?, colors))
        });
        Ok(WangSet {
            name: set.get_string("name"),
            class: set.get_string("class"),
            kind: set.get_enum("type", &KINDS)?,
            colors: colors.collect::<ParseResult<_>>()?,
            tiles: tiles.collect::<ParseResult<_>>()?,
            properties: self.read_class_properties(set, file)?,
        })
    }
}

/// Parses eight numbers, or one number with a colour in each hexadecimal digit, lowest first.
fn parse_wang_id(text: &str) -> Option<[u8; 8]> {
    if text.contains(',') {
        let colors = text.split(',').take(9).map(|color| color.trim().parse().ok());
        return colors.collect::<Option<Vec<_>>>()?.try_into().ok();
    }
    let bits = match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.parse(),
    };
    bits.ok().map(|bits| std::array::from_fn(|index| (bits >> (4 * index) & 0xf) as u8))
}
