//! A level's `mood` property.

use onedraw::formats::map::Map;
use onedraw::formats::{Asset, Cause, Result};

/// Selects the music and the weather.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Meadow,
    Woods,
    Cave,
    Forge,
    Dusk,
    Night,
    Snow,
    Gloom,
    Works,
    Storm,
}

const MOOD_NAMES: [(Mood, &str); 10] = [
    (Mood::Meadow, "meadow"),
    (Mood::Woods, "woods"),
    (Mood::Cave, "cave"),
    (Mood::Forge, "forge"),
    (Mood::Dusk, "dusk"),
    (Mood::Night, "night"),
    (Mood::Snow, "snow"),
    (Mood::Gloom, "gloom"),
    (Mood::Works, "works"),
    (Mood::Storm, "storm"),
];

impl Mood {
    /// `file` is the map's file, for the error message.
    pub fn from_map(map: &Map, file: &Asset) -> Result<Self> {
        let value = map.properties.string("mood").unwrap_or_default().trim().to_lowercase();
        match MOOD_NAMES.into_iter().find(|&(_, name)| name == value) {
            Some((mood, _)) => Ok(mood),
            None if value.is_empty() => Ok(Self::Meadow),
            None => {
                let names = MOOD_NAMES.map(|(_, name)| name).join(", ");
                let message = format!("unknown mood {value:?}, expected one of {names}");
                Err(file.error(Cause::Malformed(message)).at("the map's properties"))
            }
        }
    }

    pub fn tune_name(self) -> &'static str {
        match self {
            Self::Meadow => "platformer/meadow",
            Self::Woods => "platformer/woods",
            Self::Cave => "platformer/cave",
            Self::Forge => "platformer/forge",
            Self::Dusk | Self::Storm => "platformer/dusk",
            Self::Night => "platformer/night",
            Self::Snow => "platformer/snow",
            Self::Gloom => "platformer/gloom",
            Self::Works => "platformer/works",
        }
    }
}
