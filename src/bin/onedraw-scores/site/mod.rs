//! The static site that `scripts/build-web` writes, served under [`PATH_PREFIX`].

mod confined_directory;

use std::io;
use std::path::Path;

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::{Request, StatusCode, Uri};
use tower_http::services::ServeDir;
use tower_http::services::fs::DefaultServeDirFallback;

use self::confined_directory::ConfinedDirectory;
use crate::error::ApiError;
use crate::response::{self, Response};

pub const PATH_PREFIX: &str = "/play";
/// The site's script that names its default score server. The response replaces the file.
const SERVER_SCRIPT_PATH: &str = "/score-server.js";
/// The URL is relative to the script's own, so that a proxy can serve both under any path.
const SERVER_SCRIPT: &str =
    "globalThis.ONEDRAW_SCORE_SERVER = new URL(\"..\", document.currentScript.src).href;\n";

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the site has no index.html: pass the directory that scripts/build-web writes")]
    MissingIndex,
    #[error("the site contains the database, whose replays would become public")]
    ContainsDatabase,
}

pub struct Site(ServeDir<DefaultServeDirFallback, ConfinedDirectory>);

impl Site {
    /// `database_path` need not exist.
    pub fn open(directory: &Path, database_path: &Path) -> Result<Self, SiteError> {
        let root = directory.canonicalize()?;
        if !root.join("index.html").is_file() {
            return Err(SiteError::MissingIndex);
        }
        let database_path = std::path::absolute(database_path)?;
        let existing_ancestor = database_path.ancestors().find_map(|path| path.canonicalize().ok());
        if existing_ancestor.is_some_and(|path| path.starts_with(&root)) {
            return Err(SiteError::ContainsDatabase);
        }
        let files =
            ServeDir::with_backend(&root, ConfinedDirectory { root: root.as_path().into() });
        Ok(Self(files.precompressed_br().precompressed_zstd().precompressed_gzip()))
    }

    /// Whether `path` is [`PATH_PREFIX`] or is below it.
    pub fn contains_path(path: &str) -> bool {
        path.strip_prefix(PATH_PREFIX).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// `request` is a GET or HEAD request for a path that the site [contains](Self::contains_path).
    pub async fn serve_file(&self, mut request: Request<Incoming>) -> Result<Response, ApiError> {
        let uri = request.uri().clone();
        match &uri.path()[PATH_PREFIX.len()..] {
            "" => return Ok(redirect_to_directory(&uri)),
            SERVER_SCRIPT_PATH => return Ok(response::from_script(SERVER_SCRIPT)),
            path => *request.uri_mut() = path.parse().map_err(|_| ApiError::PathNotFound)?,
        }
        let response =
            self.0.clone().try_call(request).await.map_err(|error| match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => ApiError::PathNotFound,
                _ => ApiError::Internal(error.into()),
            })?;
        match response.status() {
            StatusCode::NOT_FOUND => Err(ApiError::PathNotFound),
            StatusCode::TEMPORARY_REDIRECT => Ok(redirect_to_directory(&uri)),
            _ => Ok(response::add_common_headers(response.map(BodyExt::boxed_unsync))),
        }
    }
}

/// Appends a slash. Unlike `ServeDir`'s, the location is relative, so it holds behind any proxy.
fn redirect_to_directory(uri: &Uri) -> Response {
    let name = uri.path().rsplit('/').next().unwrap_or_default();
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    response::from_redirect(&format!("./{name}/{query}"))
}
