//! Accepting connections, dropping slow ones, and stopping cleanly.

use super::socket::SharedSocket;
use axum::Router;
use hyper::Request;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, Semaphore, watch};
use tokio::time::{sleep, timeout};

/// Further clients wait in the system's queue.
const MOST_CONNECTIONS: usize = 512;

/// The most bytes in a request's line and headers.
const LONGEST_HEAD: usize = 32 << 10;

/// How long the requests in hand may take once the server is told to stop.
const GRACE: Duration = Duration::from_secs(3);

/// Resolves on Ctrl-C or `SIGTERM`, which are caught from this call on.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Resolves on Ctrl-C, which is caught from this call on.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

pub async fn serve(
    listener: TcpListener,
    router: Router,
    patience: Duration,
    stop: impl Future<Output = ()>,
) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    let (stopping, _) = watch::channel(());
    let accept = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // File descriptors have run out, or the client has gone.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            let (router, stopping) = (router.clone(), stopping.subscribe());
            tokio::spawn(async move {
                if converse(&stream, router, patience, stopping).await {
                    timeout(patience, hang_up(stream)).await.ok();
                }
                drop(place);
            });
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => {}
    }
    drop(listener);
    stopping.send_replace(());
    timeout(GRACE, stopping.closed()).await.ok();
}

/// The state of one connection, which its requests' handlers share.
#[derive(Clone, Default)]
pub struct Client(Arc<ClientState>);

#[derive(Default)]
struct ClientState {
    /// Whether a request has been received in full and its response is not yet ready.
    is_waiting: AtomicBool,
    has_disconnected: AtomicBool,
}

impl Client {
    pub fn set_waiting(&self, is_waiting: bool) {
        self.0.is_waiting.store(is_waiting, Relaxed);
    }

    /// TCP does not distinguish a client that has gone from one that has closed only its sending
    /// half. So this ends a search early, but the response is still sent.
    pub fn has_disconnected(&self) -> bool {
        self.0.has_disconnected.load(Relaxed)
    }

    fn set_disconnected(&self) {
        self.0.has_disconnected.store(true, Relaxed);
    }
}

/// One clock, wound as each request and each answer begins, covers clients that are idle, slow to
/// send and slow to read. False if it ran out.
async fn converse(
    stream: &TcpStream,
    router: Router,
    patience: Duration,
    mut stopping: watch::Receiver<()>,
) -> bool {
    // Only a hint, so a refusal costs nothing but speed.
    stream.set_nodelay(true).ok();
    let (began, router) = (Notify::new(), TowerToHyperService::new(router));
    let client = Client::default();
    let service = service_fn(|mut request: Request<Incoming>| {
        began.notify_one();
        // For a request with a body, the handler sets this once it has read the body.
        client.set_waiting(request.body().is_end_stream());
        request.extensions_mut().insert(client.clone());
        let answer = router.call(request);
        async {
            let answer = answer.await;
            client.set_waiting(false);
            began.notify_one();
            answer
        }
    });
    let mut http = http1::Builder::new();
    // A client may close its sending half and still await the answer.
    http.max_header_size(LONGEST_HEAD).max_buf_size(2 * LONGEST_HEAD).half_close(true);
    let socket = SharedSocket(stream);
    let mut connection = pin!(http.serve_connection(TokioIo::new(socket), service));
    let stalled = async {
        while timeout(patience, began.notified()).await.is_ok() || client.0.is_waiting.load(Relaxed)
        {
        }
    };
    let watch_socket = async {
        socket.wait_until_closed().await;
        client.set_disconnected();
        std::future::pending().await
    };
    tokio::select! {
        biased;
        _ = connection.as_mut() => {
            client.set_disconnected();
            return true;
        }
        () = stalled => return false,
        () = watch_socket => {}
        _ = stopping.changed() => connection.as_mut().graceful_shutdown(),
    }
    // The server is stopping, so a search replies with what it has found so far.
    client.set_disconnected();
    connection.await.ok();
    true
}

/// Closing with bytes unread resets the connection, and a client that is still sending a refused
/// request would never see the refusal.
async fn hang_up(mut stream: TcpStream) -> io::Result<u64> {
    stream.shutdown().await?;
    copy(&mut stream, &mut sink()).await
}
