//! Request routing and handlers.

use std::net::IpAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Instant;

use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode, Uri};
use onedraw::rules::GameDescriptor;
use onedraw::rules::name::Name;
use tokio::sync::{Mutex, Semaphore};

use crate::clients::TrustedProxies;
use crate::error::ApiError;
use crate::origins::OriginPolicy;
use crate::page;
use crate::query::{get_parameter, parse_integer};
use crate::rate_limiter::RateLimiter;
use crate::response::{self, Response};
use crate::site::Site;
use crate::store::{Entry, Pagination, Store};
use crate::upload::BodyReader;
use crate::verification::VerifiedRun;

const DEFAULT_PAGE_SIZE: u32 = 20;
const MAX_PAGE_SIZE: u32 = 100;

pub struct Router {
    pub origin_policy: OriginPolicy,
    store: Store,
    site: Option<Site>,
    proxies: TrustedProxies,
    rate_limiter: Mutex<RateLimiter>,
    body_reader: BodyReader,
    /// One permit per core, less one core that is reserved for read requests.
    simulation_permits: Arc<Semaphore>,
}

impl Router {
    pub fn new(
        store: Store,
        site: Option<Site>,
        origin_policy: OriginPolicy,
        proxies: TrustedProxies,
        rate_limiter: RateLimiter,
    ) -> Self {
        let core_count = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            origin_policy,
            store,
            site,
            proxies,
            rate_limiter: rate_limiter.into(),
            body_reader: BodyReader::new(),
            simulation_permits: Arc::new(Semaphore::new(core_count.max(2) - 1)),
        }
    }

    pub async fn handle_request(&self, peer: IpAddr, request: Request<Incoming>) -> Response {
        let uri = request.uri();
        let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
        let result = match (uri.path(), uri.path().strip_prefix("/api/scores/")) {
            ("/api/scores", _) if request.method() == Method::POST => {
                self.submit_run(peer, request).await
            }
            ("/api/scores", _) => Err(ApiError::MethodNotAllowed("POST")),
            ("/", _) | (_, Some(_)) if !is_read => Err(ApiError::MethodNotAllowed("GET, HEAD")),
            ("/", _) => self.get_index_page(uri).await,
            (_, Some(game_name)) => self.get_table(game_name, uri).await,
            (path, None) => match self.site.as_ref().filter(|_| Site::contains_path(path)) {
                Some(site) if is_read => site.serve_file(request).await,
                Some(_) => Err(ApiError::MethodNotAllowed("GET, HEAD")),
                None => Err(ApiError::PathNotFound),
            },
        };
        result.unwrap_or_else(response::from_error)
    }

    /// Runs the checks in order of increasing cost.
    async fn submit_run(
        &self,
        peer: IpAddr,
        request: Request<Incoming>,
    ) -> Result<Response, ApiError> {
        // CORS alone would not stop a request that needs no preflight.
        if !self.origin_policy.allows_request(request.headers()) {
            return Err(ApiError::OriginNotAllowed);
        }
        let client = self.proxies.resolve_client(peer, request.headers());
        let acquired = self.rate_limiter.lock().await.try_acquire(client, Instant::now());
        acquired
            .map_err(|wait| ApiError::RateLimited { retry_after_seconds: wait.as_secs() + 1 })?;
        let name = Name::new(&get_parameter(request.uri(), "name").unwrap_or_default())?;
        let (bytes, _reservation) = self.body_reader.read_body(request.into_body()).await?;

        // The blocking task owns the permit, because it continues if this future is cancelled.
        let permit = Arc::clone(&self.simulation_permits).acquire_owned().await;
        let verification = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            VerifiedRun::from_bytes(bytes)
        });
        let run = verification.await??;
        let result = run.result;
        let submission = self.store.insert_run(name, run).await?;

        // The game accepts a success response only if it has the submitted score and tick count.
        let Entry { rank, score, ticks, .. } = submission.entry;
        if (score, ticks) != (result.score, result.ticks) {
            return Err(ApiError::ModifiedCopy { rank });
        }
        let status = if submission.is_new { StatusCode::CREATED } else { StatusCode::OK };
        Ok(response::from_json(status, &submission))
    }

    async fn get_table(&self, game_name: &str, uri: &Uri) -> Result<Response, ApiError> {
        let game = GameDescriptor::find_by_name(game_name).ok_or(ApiError::GameNotFound)?;
        let rules_version = parse_integer(uri, "rules", 0..=u32::MAX, game.rules_version)?;
        let per_page = parse_integer(uri, "per_page", 1..=MAX_PAGE_SIZE, DEFAULT_PAGE_SIZE)?;
        let pagination = parse_pagination(uri, per_page)?;
        let table = self.store.read_table(game, rules_version, pagination).await?;
        Ok(response::from_json(StatusCode::OK, &table))
    }

    async fn get_index_page(&self, uri: &Uri) -> Result<Response, ApiError> {
        let tables = self.store.read_all_tables(parse_pagination(uri, DEFAULT_PAGE_SIZE)?).await?;
        Ok(response::from_html(page::render_page(&tables, self.site.is_some())))
    }
}

fn parse_pagination(uri: &Uri, per_page: u32) -> Result<Pagination, ApiError> {
    Ok(Pagination { page: parse_integer(uri, "page", 1..=u32::MAX, 1)?, per_page })
}
