//! HTTP/1.1 on one connection, which carries a single request.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{self, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tower::{Layer, service_fn};

use crate::router::Router;

const MAX_HEADER_BYTES: usize = 16 << 10;
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// Longer than the slowest permitted upload. It disconnects clients that never read the response.
const CONNECTION_TIMEOUT: Duration = Duration::from_secs(180);
const LINGER_TIMEOUT: Duration = Duration::from_secs(2);
/// On a header timeout, hyper closes the connection without a response.
const HEADER_TIMEOUT_RESPONSE: &[u8] = b"HTTP/1.1 408 Request Timeout\r\nconnection: close\r\n\
    content-type: application/json\r\n\r\n{\"error\":\"timed out reading the request headers\"}\n";

/// I/O errors affect only this client, and are ignored.
pub async fn serve_connection(mut stream: TcpStream, peer: IpAddr, router: Arc<Router>) {
    let cors_layer = router.origin_policy.create_cors_layer();
    let handler = service_fn(move |request| {
        let router = Arc::clone(&router);
        async move { Ok::<_, Infallible>(router.handle_request(peer, request).await) }
    });
    let service = TowerToHyperService::new(cors_layer.layer(handler));
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(MAX_HEADER_BYTES)
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .serve_connection(TokioIo::new(&mut stream), service);
    let result = timeout(CONNECTION_TIMEOUT, connection).await;

    // Closing a socket with unread input sends RST, which can discard the response in transit.
    let lingering_close = async {
        if matches!(result, Ok(Err(error)) if error.is_timeout()) {
            stream.write_all(HEADER_TIMEOUT_RESPONSE).await?;
        }
        stream.shutdown().await?;
        io::copy(&mut stream, &mut io::sink()).await
    };
    let _ = timeout(LINGER_TIMEOUT, lingering_close).await;
}
