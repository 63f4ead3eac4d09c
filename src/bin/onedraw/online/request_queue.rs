//! The queue of HTTP requests, with exponential backoff. At most one request is in flight.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::api::Api;
use super::error::RequestError;
use super::outbox::PendingSubmission;
use super::transport::{HttpResult, PendingResponse};
use crate::storage::ScoreEntry;

const MIN_RETRY_DELAY: Duration = Duration::from_secs(2);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(300);

pub enum Request {
    Submit(Rc<PendingSubmission>),
    /// Fetches the top rows of this game's table.
    FetchTable(&'static str),
}

pub enum RequestEvent {
    Accepted {
        submission: Rc<PendingSubmission>,
        /// Zero-based.
        rank: usize,
    },
    /// The queue does not retry it.
    Rejected {
        submission: Rc<PendingSubmission>,
        error: RequestError,
    },
    TableFetched {
        game: &'static str,
        entries: Vec<ScoreEntry>,
    },
    Failed(RequestError),
}

pub struct RequestQueue {
    api: Api,
    waiting: VecDeque<Request>,
    in_flight: Option<(Request, PendingResponse)>,
    /// Doubles after each consecutive failure.
    retry_delay: Duration,
    /// No request starts before this time, unless `has_new_request` is set.
    retry_time: Option<Instant>,
    has_new_request: bool,
}

impl RequestQueue {
    /// Starts the first of `requests`.
    pub fn new(api: Api, requests: impl IntoIterator<Item = Request>) -> Self {
        let mut queue = Self {
            api,
            waiting: requests.into_iter().collect(),
            in_flight: None,
            retry_delay: Duration::ZERO,
            retry_time: None,
            has_new_request: false,
        };
        queue.start_next_request();
        queue
    }

    /// The newest request goes first and skips the backoff, because the player is waiting for it.
    pub fn push_request(&mut self, request: Request) {
        if let Request::FetchTable(game) = request {
            self.waiting.retain(|queued| !matches!(queued, Request::FetchTable(it) if *it == game));
        }
        self.waiting.push_front(request);
        self.has_new_request = true;
        self.start_next_request();
    }

    /// Discards all requests except the one in flight.
    pub fn clear_waiting(&mut self) {
        self.waiting.clear();
    }

    /// Starts a request if one is due, and waits at most `timeout` for the one in flight.
    pub fn poll_event(&mut self, timeout: Duration) -> Option<RequestEvent> {
        self.start_next_request();
        let result = self.in_flight.as_ref()?.1.poll_result(timeout)?;
        let (request, _) = self.in_flight.take()?;
        let event = parse_result(&request, result);
        if matches!(&event, RequestEvent::Failed(error) if error.is_retryable()) {
            // At the back, a request that always fails does not block the others.
            self.waiting.push_back(request);
            self.retry_delay = (self.retry_delay * 2).clamp(MIN_RETRY_DELAY, MAX_RETRY_DELAY);
            self.retry_time = Some(Instant::now() + self.retry_delay);
        } else {
            (self.retry_delay, self.retry_time) = (Duration::ZERO, None);
        }
        Some(event)
    }

    fn start_next_request(&mut self) {
        let is_backing_off = self.retry_time.is_some_and(|time| Instant::now() < time);
        if self.in_flight.is_some() || (is_backing_off && !self.has_new_request) {
            return;
        }
        self.has_new_request = false;
        self.in_flight = self.waiting.pop_front().map(|request| {
            let http_request = match &request {
                Request::Submit(run) => self.api.build_submission(&run.replay, &run.name),
                Request::FetchTable(game) => self.api.build_table_request(game),
            };
            (request, PendingResponse::send_request(http_request))
        });
    }
}

fn parse_result(request: &Request, result: HttpResult) -> RequestEvent {
    match request {
        Request::FetchTable(game) => match result.and_then(Api::parse_table) {
            Ok(entries) => RequestEvent::TableFetched { game, entries },
            Err(error) => RequestEvent::Failed(error),
        },
        Request::Submit(submission) => {
            let submission = submission.clone();
            match result.and_then(|response| Api::parse_rank(response, &submission.replay)) {
                Ok(rank) => RequestEvent::Accepted { submission, rank },
                Err(error) if error.is_retryable() => RequestEvent::Failed(error),
                Err(error) => RequestEvent::Rejected { submission, error },
            }
        }
    }
}
