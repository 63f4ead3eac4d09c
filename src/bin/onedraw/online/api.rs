//! The score server's HTTP API. Responses are validated as untrusted input.

use std::num::{NonZeroU8, NonZeroUsize};

use onedraw::rules::Replay;
use onedraw::rules::name::{self, Name};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::error::RequestError;
use super::transport::{HttpRequest, HttpResponse};
use crate::storage::{ScoreEntry, ServerUrl, Settings};

const FETCHED_ROW_COUNT: usize = 10;
const MAX_TEXT_LENGTH: usize = 120;

/// One row of an online table.
#[derive(Deserialize)]
struct RankedRow {
    rank: NonZeroUsize,
    #[serde(deserialize_with = "deserialize_line")]
    name: String,
    score: u32,
    ticks: u32,
    /// Absent for one player.
    players: Option<NonZeroU8>,
}

/// Builds requests and parses responses. It does no I/O.
pub struct Api {
    scores_url: String,
}

impl Api {
    pub fn new(server_url: &ServerUrl) -> Self {
        Self { scores_url: format!("{server_url}/api/scores") }
    }

    pub fn build_submission(&self, replay: &Replay, name: &str) -> HttpRequest {
        let name = sanitize_name(name);
        let url =
            format!("{}?name={}", self.scores_url, utf8_percent_encode(&name, NON_ALPHANUMERIC));
        HttpRequest { url, body: Some(replay.to_bytes()) }
    }

    /// Requests the first [`FETCHED_ROW_COUNT`] rows of a game's table.
    pub fn build_table_request(&self, game: &str) -> HttpRequest {
        let url = format!("{}/{game}?per_page={FETCHED_ROW_COUNT}", self.scores_url);
        HttpRequest { url, body: None }
    }

    /// The zero-based rank in the response to the submission of `replay`.
    pub fn parse_rank(response: HttpResponse, replay: &Replay) -> Result<usize, RequestError> {
        let row: RankedRow = parse_response(response)?;
        // Success deletes the run from the outbox, so the response must describe this run.
        let matches_replay = (row.score, row.ticks)
            == (replay.claimed_result().score, replay.claimed_result().ticks);
        if matches_replay { Ok(row.rank.get() - 1) } else { Err(RequestError::InvalidResponse) }
    }

    pub fn parse_table(response: HttpResponse) -> Result<Vec<ScoreEntry>, RequestError> {
        #[derive(Deserialize)]
        struct Table {
            scores: Vec<RankedRow>,
        }
        let Table { scores } = parse_response(response)?;
        let entry = |RankedRow { name, score, ticks, players, .. }| ScoreEntry {
            name,
            score,
            ticks,
            player_count: players.map_or(1, NonZeroU8::get),
        };
        Ok(scores.into_iter().take(FETCHED_ROW_COUNT).map(entry).collect())
    }
}

fn parse_response<T: DeserializeOwned>(response: HttpResponse) -> Result<T, RequestError> {
    #[derive(Deserialize)]
    struct ErrorBody {
        #[serde(deserialize_with = "deserialize_line")]
        error: String,
    }
    let HttpResponse { status, body } = response;
    match status {
        200..300 => serde_json::from_slice(&body).map_err(|_| RequestError::InvalidResponse),
        300..400 => Err(RequestError::Redirected),
        408 | 429 | 503 => Err(RequestError::Busy),
        500.. => Err(RequestError::Unreachable),
        status => Err(match serde_json::from_slice(&body) {
            Ok(ErrorBody { error }) if status == 422 => RequestError::InvalidRun(error),
            Ok(ErrorBody { error }) => RequestError::Rejected(error),
            Err(_) => RequestError::InvalidResponse,
        }),
    }
}

/// The settings file can hold any name, and the server rejects a run with an invalid one.
fn sanitize_name(name: &str) -> String {
    let allowed = name.trim().chars().filter(|&character| !name::is_control(character));
    let name = Name::new(&String::from_iter(allowed.take(name::MAX_LENGTH)));
    name.map_or_else(|_| Settings::default().name, |name| name.as_str().to_owned())
}

/// Removes control characters, and truncates to [`MAX_TEXT_LENGTH`] characters.
fn deserialize_line<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let text = String::deserialize(deserializer)?;
    Ok(text.chars().filter(|character| !character.is_control()).take(MAX_TEXT_LENGTH).collect())
}
