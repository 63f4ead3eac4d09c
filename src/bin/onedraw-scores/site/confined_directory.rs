//! A file back end for `ServeDir` that reaches only the visible files of one directory.

use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_http::services::fs::{Backend, TokioBackend, TokioFile};

/// `ServeDir` rejects `..` in a request, but it follows symbolic links and serves dotfiles.
#[derive(Clone)]
pub struct ConfinedDirectory {
    /// A canonical path.
    pub root: Arc<Path>,
}

impl ConfinedDirectory {
    /// Resolves symbolic links. Anything but a visible file or directory under `root` is not found.
    async fn resolve_path(self, path: PathBuf) -> io::Result<(PathBuf, Metadata)> {
        // The errors that a request can cause include an overlong name and a NUL byte.
        let path = tokio::fs::canonicalize(path).await.map_err(|_| ErrorKind::NotFound)?;
        let is_visible = path.strip_prefix(&self.root).is_ok_and(|relative_path| {
            relative_path.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        let metadata = tokio::fs::metadata(&path).await?;
        if is_visible && (metadata.is_file() || metadata.is_dir()) {
            Ok((path, metadata))
        } else {
            Err(ErrorKind::NotFound.into())
        }
    }
}

impl Backend for ConfinedDirectory {
    type File = TokioFile;
    type Metadata = Metadata;
    type OpenFuture = <TokioBackend as Backend>::OpenFuture;
    type MetadataFuture = <TokioBackend as Backend>::MetadataFuture;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        let resolution = self.clone().resolve_path(path);
        Box::pin(async move { TokioBackend.open(resolution.await?.0).await })
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        let resolution = self.clone().resolve_path(path);
        Box::pin(async move { Ok(resolution.await?.1) })
    }
}
