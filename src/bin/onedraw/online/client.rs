//! The state of the connection to one score server.

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use onedraw::rules::{Outcome, Replay, RunResult};
use web_time::Instant;

use super::api::Api;
use super::error::RequestError;
use super::outbox::{self, Outbox, PendingSubmission, SubmissionLock};
use super::request_queue::{Request, RequestEvent, RequestQueue};
use crate::storage::{ScoreEntry, ServerUrl, Store};

/// How long [`ScoreClient::drain`] waits for submissions in flight.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

/// Dropping it does not wait for the request in flight.
pub struct ScoreClient {
    pub server_url: ServerUrl,
    outbox: Outbox,
    requests: RequestQueue,
    /// The run whose player may still change the name.
    staged: Option<(PendingSubmission, SubmissionLock)>,
    /// The runs that are in the request queue.
    queued: Vec<Rc<PendingSubmission>>,
    /// The most recently played run, with its zero-based rank once it is accepted.
    last_run: Option<(Rc<PendingSubmission>, Option<usize>)>,
    tables: HashMap<&'static str, Vec<ScoreEntry>>,
    notices: Vec<String>,
    pub(super) error: Option<RequestError>,
}

impl ScoreClient {
    /// Starts to submit the runs in the outbox.
    pub fn connect(server_url: ServerUrl, store: &Store) -> Self {
        let outbox = Outbox::new(store);
        let queued: Vec<_> = outbox.load_all().into_iter().map(Rc::new).collect();
        let submissions = queued.iter().cloned().map(Request::Submit);
        let requests = RequestQueue::new(Api::new(&server_url), submissions);
        Self {
            server_url,
            outbox,
            requests,
            staged: None,
            queued,
            last_run: None,
            tables: HashMap::new(),
            notices: Vec::new(),
            error: None,
        }
    }

    /// Saves a finished run under a provisional name. It is sent by [`Self::submit_staged`], or at
    /// the next start if the process is killed first.
    pub fn stage_run(&mut self, replay: &Replay, name: &str) {
        if replay.claimed_result().outcome == Outcome::Quit {
            return;
        }
        if let Some((previous, _lock)) = self.staged.take() {
            self.enqueue(previous);
        }
        self.last_run = None;
        self.staged = Some(self.outbox.add(replay.clone(), name.to_owned()));
    }

    /// Submits the staged run, if there is one, under its final name.
    pub fn submit_staged(&mut self, name: &str) {
        let Some((mut submission, lock)) = self.staged.take() else { return };
        if submission.name != name {
            name.clone_into(&mut submission.name);
            self.outbox.save(&submission, &lock);
        }
        self.last_run = Some((self.enqueue(submission), None));
    }

    pub fn refresh_table(&mut self, game: &'static str) {
        self.requests.push_request(Request::FetchTable(game));
    }

    /// Handles responses and starts the requests that are due, without blocking.
    pub fn poll_events(&mut self) {
        while self.wait_for_event(Duration::ZERO) {}
    }

    /// Removes and returns the messages about runs that can no longer be ranked.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// The top rows of a game's table, as last fetched.
    pub fn table(&self, game: &str) -> Option<&[ScoreEntry]> {
        self.tables.get(game).map(Vec::as_slice)
    }

    /// The zero-based rank of the most recently played run, if it is a run of `game`.
    pub fn last_rank(&self, game: &str) -> Option<usize> {
        let (submission, rank) = self.last_run.as_ref()?;
        rank.filter(|_| submission.replay.ruleset_version().game == game)
    }

    /// The status line under a game's table: the latest error, or else the player's rank.
    pub fn format_status(&self, game: &str) -> impl fmt::Display {
        let (rank, unsaved_count) = (self.last_rank(game), self.count_unsaved(&self.queued));
        fmt::from_fn(move |f| match (&self.error, self.queued.len(), rank) {
            (Some(error), 0, _) => write!(f, "{error}"),
            (Some(error), ..) if unsaved_count > 0 => {
                write!(f, "{error}; {} not saved", format_run_count(unsaved_count))
            }
            (Some(error), count, _) => {
                write!(f, "{error}; {} kept for later", format_run_count(count))
            }
            (None, _, Some(rank)) => write!(f, "Your last run is number {} online", rank + 1),
            (None, 0, None) => write!(f, "{}", self.server_url),
            (None, _, None) => write!(f, "Sending to {}", self.server_url),
        })
    }

    /// Waits until the queued runs are resolved, a request fails, or [`DRAIN_TIMEOUT`] elapses.
    pub fn drain(&mut self) {
        let deadline = Instant::now() + DRAIN_TIMEOUT;
        self.poll_events();
        while self.error.is_none()
            && !self.queued.is_empty()
            && self.wait_for_event(deadline.saturating_duration_since(Instant::now()))
        {}
    }

    /// The message to print at exit if any run was not accepted.
    pub fn describe_unsent_runs(&self) -> Option<String> {
        let mut unsent = self.queued.clone();
        if let Some((last_run, None)) = &self.last_run
            && !unsent.iter().any(|queued| Rc::ptr_eq(queued, last_run))
        {
            unsent.push(last_run.clone());
        }
        let (url, error) =
            (&self.server_url, self.error.as_ref().unwrap_or(&RequestError::Timeout));
        match self.count_unsaved(&unsent) {
            _ if unsent.is_empty() => None,
            0 => Some(format!("{url}: {error}; unsent runs are kept")),
            count => Some(format!("{url}: {error}; {} not saved", format_run_count(count))),
        }
    }

    /// Handles one event. Returns `false` on timeout, or if no request is in flight.
    pub(super) fn wait_for_event(&mut self, timeout: Duration) -> bool {
        self.requests.poll_event(timeout).map(|event| self.handle_event(event)).is_some()
    }

    fn handle_event(&mut self, event: RequestEvent) {
        match event {
            RequestEvent::Failed(error) => self.error = Some(error),
            RequestEvent::TableFetched { game, entries } => {
                self.tables.insert(game, entries);
                // A successful fetch does not clear the rejection of a run.
                self.error.take_if(|error| error.is_retryable());
            }
            RequestEvent::Rejected { submission, error } => {
                self.queued.retain(|queued| !Rc::ptr_eq(queued, &submission));
                let is_obsolete = !has_current_ruleset(&submission.replay);
                if is_obsolete {
                    self.notices.push(describe_obsolete_run(&submission));
                }
                // Any other run is resubmitted at the next start, in case the server is upgraded.
                if is_obsolete || matches!(error, RequestError::InvalidRun(_)) {
                    self.outbox.withdraw(&submission);
                    self.last_run.take_if(|(last_run, _)| Rc::ptr_eq(last_run, &submission));
                }
                if !is_obsolete {
                    self.error = Some(error);
                }
            }
            RequestEvent::Accepted { submission, rank } => {
                self.queued.retain(|queued| !Rc::ptr_eq(queued, &submission));
                self.error = None;
                self.outbox.delete(&submission);
                let game = submission.replay.ruleset_version().game.as_str();
                if let Some((&game, _)) = self.tables.get_key_value(game) {
                    self.refresh_table(game);
                }
                if let Some((last_run, last_rank)) = &mut self.last_run
                    && Rc::ptr_eq(last_run, &submission)
                {
                    *last_rank = Some(rank);
                }
            }
        }
    }

    fn enqueue(&mut self, submission: PendingSubmission) -> Rc<PendingSubmission> {
        let submission = Rc::new(submission);
        self.queued.push(submission.clone());
        self.requests.push_request(Request::Submit(submission.clone()));
        submission
    }

    fn count_unsaved(&self, submissions: &[Rc<PendingSubmission>]) -> usize {
        submissions.iter().filter(|submission| !self.outbox.is_saved(submission)).count()
    }
}

/// Runs that were accepted must leave the outbox before another client reads it.
impl Drop for ScoreClient {
    fn drop(&mut self) {
        // This handles at most one response, and starts no further request.
        self.requests.clear_waiting();
        self.wait_for_event(Duration::ZERO);
    }
}

/// Whether this build has the game, the rules and the levels that `replay` was recorded with.
fn has_current_ruleset(replay: &Replay) -> bool {
    let game = replay.find_game().ok().and_then(|game| (game.create_game)(replay.config()));
    game.is_some_and(|game| game.ruleset_version() == *replay.ruleset_version())
}

fn describe_obsolete_run(submission: &PendingSubmission) -> String {
    let (ruleset, RunResult { score, .. }) =
        (submission.replay.ruleset_version(), submission.replay.claimed_result());
    format!(
        "An unsent {} run of {score} points has rules version {}, which the server does not \
         accept. It is not sent again, and its replay stays in {}/",
        ruleset.game,
        ruleset.rules_version,
        outbox::DIRECTORY_NAME,
    )
}

fn format_run_count(count: usize) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{count} run{}", if count == 1 { "" } else { "s" }))
}
