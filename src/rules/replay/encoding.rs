//! The replay file format: [`MAGIC`], a format version byte, then the fields in postcard encoding.

use postcard::{DecodeError, DeserializerError};

use super::{Replay, ReplayError};
use crate::rules::Buttons;

const MAGIC: &[u8] = b"onedraw replay\0";
const FORMAT_VERSION: u8 = 1;
const MAX_GAME_NAME_BYTES: usize = 32;

impl Replay {
    /// Encodes the replay. Equal replays have equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = (&self.ruleset, self.config, self.claimed_result, &self.input_runs);
        let mut bytes = [MAGIC, &[FORMAT_VERSION]].concat();
        postcard::to_extend(&body, &mut bytes).expect("serializing to a Vec cannot fail");
        bytes
    }

    /// Decodes untrusted `bytes` in time and memory linear in their length, without simulating.
    ///
    /// # Errors
    /// If `bytes` is not a replay, has another format version, is malformed or exceeds a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let body = match bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)? {
            _ if bytes.len() > Self::MAX_BYTES => return Err(ReplayError::TooLarge),
            [FORMAT_VERSION, body @ ..] => body,
            &[found, ..] => {
                return Err(ReplayError::UnsupportedFormat { found, expected: FORMAT_VERSION });
            }
            [] => &[],
        };
        let fields = postcard::from_bytes(body).map_err(|error| match error {
            DeserializerError::Decode(DecodeError::Pop(_)) => "the file is truncated",
            _ => "a field is malformed",
        });
        let (ruleset, config, claimed_result, input_runs) = fields.map_err(ReplayError::Invalid)?;
        let replay = Self { ruleset, config, claimed_result, input_runs };
        replay.validate_fields()?;
        // Reject non-canonical encodings, so that equal replays have equal bytes.
        let canonical_bytes = replay.to_bytes();
        if canonical_bytes != bytes {
            let (actual_length, expected_length) = (bytes.len(), canonical_bytes.len());
            return Err(ReplayError::NonCanonical { actual_length, expected_length });
        }
        Ok(replay)
    }

    fn validate_fields(&self) -> Result<(), ReplayError> {
        let (name, runs) = (&self.ruleset.game, &self.input_runs);
        let tick_count: u64 = runs.iter().map(|run| u64::from(run.ticks)).sum();
        let reason = if tick_count > Self::MAX_TICKS.into() {
            return Err(ReplayError::TooLong);
        } else if name.len() > MAX_GAME_NAME_BYTES || !name.bytes().all(|b| b.is_ascii_graphic()) {
            "the game name is malformed"
        } else if tick_count != u64::from(self.claimed_result.ticks) {
            "the input length differs from the claimed tick count"
        } else if runs.iter().any(|run| run.ticks == 0 || !Buttons::ALL.contains(run.buttons))
            || runs.windows(2).any(|pair| pair[0].buttons == pair[1].buttons)
        {
            "the run-length encoded input is malformed"
        } else {
            return Ok(());
        };
        Err(ReplayError::Invalid(reason))
    }
}
