//! Tile animations.

use std::time::Duration;

use crate::formats::map::Properties;
use crate::formats::syntax::{Element, ParseResult};

/// The unit of the `animation-delayN` properties.
const LEGACY_DELAY_UNIT: Duration = Duration::from_millis(10);

/// Returns the local tile id and the duration of each frame of `tile`.
pub(super) fn read_animation(
    tile: &Element<'_>,
    properties: &Properties,
) -> ParseResult<Vec<(u32, Duration)>> {
    let frames = tile.children_named("animation").flat_map(|list| list.children_named("frame"));
    let frames = frames.map(|frame| {
        let milliseconds = frame.require::<u32>("duration")?;
        Ok((frame.require("tileid")?, Duration::from_millis(milliseconds.into())))
    });
    let frames: Vec<_> = frames.collect::<ParseResult<_>>()?;
    Ok(if frames.is_empty() { read_legacy_animation(properties) } else { frames })
}

/// Tiled converts consecutive pairs of `animation-frameN` and `animation-delayN` properties, which
/// predate the `animation` element, to an animation.
fn read_legacy_animation(properties: &Properties) -> Vec<(u32, Duration)> {
    let get_number = |name: &str| match properties.string(name) {
        Some(text) => text.trim().parse().ok(),
        None => properties.float(name).map(|number| number as u32),
    };
    let read_frame = |index: usize| {
        let id = get_number(&format!("animation-frame{index}"))?;
        Some((id, LEGACY_DELAY_UNIT * get_number(&format!("animation-delay{index}"))?))
    };
    (0..).map_while(read_frame).collect()
}
