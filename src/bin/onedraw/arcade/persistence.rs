//! Saves and submits runs, and reports the state of storage to the player.

use onedraw::rules::{Outcome, Replay, RunResult, TICKS_PER_SECOND};
use onedraw::terminal::log_error;

use super::Arcade;
use super::run_log::RunLog;
use crate::online::ScoreClient;
use crate::storage::{ScoreEntry, ServerUrl, StorageEvent, WriteError};

const MAX_REPLAY_HOURS: u32 = Replay::MAX_TICKS / (60 * 60 * TICKS_PER_SECOND);

impl Arcade {
    /// Saves a run that has ended or was abandoned. A ranked run is saved immediately under the
    /// last name used, so that it survives a crash during name entry. Returns its score entry.
    pub fn save_run(&mut self, log: &RunLog, is_ranked: bool) -> Option<ScoreEntry> {
        let (replay, RunResult { score, ticks, outcome }) = (log.replay(), log.result());
        self.last_run = Some((replay.config(), log.result()));
        let (name, player_count) = (self.settings.name.clone(), replay.get_player_count());
        let entry = ScoreEntry { name, score, ticks, player_count };
        let entry = (is_ranked && score > 0).then_some(entry);
        if let Some(entry) = entry.clone() {
            let game = replay.ruleset_version().game.clone();
            self.scores.update(move |scores| scores.add(&game, entry.clone()));
        }

        let mut report_truncation = |consequence: &str| {
            self.notices
                .post(format!("The run exceeded {MAX_REPLAY_HOURS} hours, so {consequence}"));
        };
        match &mut self.score_client {
            Some(_) if !is_ranked || outcome == Outcome::Quit => {}
            Some(_) if log.is_replay_truncated() => {
                report_truncation("its score is local and cannot be submitted");
            }
            Some(client) => client.stage_run(replay, &self.settings.name),
            None => {}
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.save(replay, &self.store);
            if log.is_replay_truncated() {
                report_truncation("its recording is truncated");
            }
        }
        entry
    }

    /// Renames `entry`, and makes `name` the default for later scores. Ignores an empty `name`.
    pub fn rename_score(&mut self, game: &'static str, entry: ScoreEntry, name: &str) {
        if !name.is_empty() && entry.name != name {
            let (score_name, default_name) = (name.to_owned(), name.to_owned());
            self.scores.update(move |scores| scores.rename(game, &entry, &score_name));
            self.settings.update(move |settings| settings.name.clone_from(&default_name));
        }
    }

    /// Switches to another score server, or to none.
    pub fn set_server(&mut self, url: Option<ServerUrl>) {
        // The old client must release the outbox before the new one reads it.
        self.score_client = None;
        self.score_client = url.map(|url| ScoreClient::connect(url, &self.store));
    }

    /// Submits the most recent run, once its name is final.
    pub fn submit_run(&mut self) {
        if let Some(client) = &mut self.score_client {
            client.submit_staged(&self.settings.name);
        }
    }

    /// Finalizes the staged run and retries every failed write.
    ///
    /// Each scene that can be at the bottom of the stack calls this in `leave`, because after Cmd+Q
    /// on macOS the process exits before [`Self::shut_down`].
    pub fn flush(&mut self) {
        self.submit_run();
        self.store.flush();
    }

    /// Waits briefly for submissions, retries every failed write, and logs what remains unsaved.
    ///
    /// # Errors
    /// If a replay requested with `--record` remains unsaved.
    pub fn shut_down(&mut self) -> Result<(), WriteError> {
        self.score_client.iter_mut().for_each(ScoreClient::drain);
        let mut errors = self.store.flush();
        // The failures are logged below, as final.
        let events = self.store.poll_events();
        events.filter(|event| !matches!(event, StorageEvent::WriteFailed(_))).for_each(log_error);
        let mut client = self.score_client.take();
        client.iter_mut().flat_map(ScoreClient::take_notices).for_each(log_error);
        client.and_then(|client| client.describe_unsent_runs()).into_iter().for_each(log_error);

        let is_recording = |error: &mut WriteError| {
            self.recorder.as_ref().is_some_and(|recorder| recorder.is_recording_path(&error.path))
        };
        let recording_error = errors.extract_if(.., is_recording).next();
        errors.iter().for_each(|error| log_error(format_args!("{error}; the changes are lost")));
        recording_error.map_or(Ok(()), Err)
    }

    pub fn report_storage_events(&mut self) {
        for notice in self.score_client.iter_mut().flat_map(ScoreClient::take_notices) {
            self.notices.post(notice);
        }
        for event in self.store.poll_events() {
            match &event {
                StorageEvent::WriteFailed(WriteError { path, .. })
                | StorageEvent::WriteRecovered { path } => {
                    self.notices.replace_for_file(path, [event.to_string()]);
                }
                _ => self.notices.post(event.to_string()),
            }
        }
    }
}
