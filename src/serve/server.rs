//! Putting the routes together, and running them.

use super::open_tables::OpenTables;
use super::{assets, connections, guard, reply, routes, scheduler};
use crate::storage::Storage;
use crate::{Cache, Catalogue};
use axum::http::{Method, header};
use axum::{Router, middleware};
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;
use tower_http::cors::{AllowOrigin, CorsLayer};

/// What to serve, and to whom. docs/http.md has the calls.
pub struct Server {
    /// The games.
    pub catalogue: Catalogue,
    /// Where their tables lie.
    pub storage: Arc<dyn Storage>,
    /// Shared by all tables.
    pub cache: Cache,
    /// The origins whose pages may call the API, or `*` for all.
    pub origins: Vec<String>,
    /// On loopback, the names to answer to besides `localhost`.
    pub hosts: Vec<String>,
    /// A connection that begins no request for so long is closed.
    pub patience: Duration,
}

impl Server {
    /// Serves until Ctrl-C or `SIGTERM`, and calls `ready` once those are caught.
    ///
    /// # Errors
    /// The system refuses the threads or the listener.
    pub fn run(self, listener: TcpListener, ready: impl FnOnce()) -> io::Result<()> {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.max_blocking_threads(scheduler::THREAD_COUNT).enable_all().build()?;
        let (patience, router) =
            (self.patience, self.router(listener.local_addr()?.ip().is_loopback()));
        listener.set_nonblocking(true)?;
        let served = runtime.block_on(async {
            let (listener, stop) = (listener.try_into()?, connections::stop_signal()?);
            ready();
            connections::serve(listener, router, patience, stop).await;
            Ok(())
        });
        runtime.shutdown_background();
        served
    }

    fn router(self, on_loopback: bool) -> Router {
        let mut router = (routes::routes().merge(assets::routes()))
            .fallback(async || reply::no_such_path())
            .method_not_allowed_fallback(async || reply::wrong_method())
            .with_state(Arc::new(OpenTables::new(self.catalogue, self.storage, self.cache)));
        if !self.origins.is_empty() {
            let origins = match self.origins.iter().any(|origin| origin == "*") {
                true => AllowOrigin::any(),
                false => AllowOrigin::list(self.origins.iter().flat_map(|origin| origin.parse())),
            };
            let cors = CorsLayer::new().allow_origin(origins).allow_headers([header::CONTENT_TYPE]);
            router = router.layer(cors.allow_methods([Method::GET, Method::POST]));
        }
        router.layer(middleware::from_fn_with_state(
            on_loopback.then(|| self.hosts.into()),
            guard::guard,
        ))
    }
}
