//! The recorded path of one completion of a level, and its file format.

use onedraw::rules::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use crate::platformer::pose::Pose;

/// The first bytes of a file. The last is the format's version.
const MAGIC: &[u8] = b"ODGH\x01";

/// The player's appearance after one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    /// The bottom center, in map pixels.
    pub feet: [i32; 2],
    pub pose: Pose,
    pub faces_left: bool,
}

/// Identifies the rules and the level under which a track is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackKey {
    pub rules_version: u32,
    pub level_fingerprint: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    pub key: TrackKey,
    /// One for each tick of the clear time.
    pub samples: Vec<Sample>,
}

impl Track {
    /// A slower completion leaves no ghost.
    pub const MAX_TICKS: usize = 10 * 60 * TICKS_PER_SECOND as usize;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        postcard::to_extend(self, &mut bytes).expect("serializing to a Vec cannot fail");
        bytes
    }

    /// Returns `None` if `bytes` is invalid, or if its key is not `key`.
    pub fn from_bytes(bytes: &[u8], key: TrackKey) -> Option<Self> {
        let track: Self = postcard::from_bytes(bytes.strip_prefix(MAGIC)?).ok()?;
        (track.key == key && !track.samples.is_empty()).then_some(track)
    }
}
