//! Runs the API's calls on blocking threads, so that no cheap call queues behind a long one.
//!
//! A cheap call starts at once. A long one queues only with calls of the same kind on the same
//! table. Whether a call needs a search is known only after the table has been probed, so it first
//! runs with searches cancelled, and runs again from the search queue if it tried to start one.

use super::connections::Client;
use super::reply::Reply;
use crate::api::Failure;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The size of the blocking thread pool. The limits below leave a third of it to cheap calls.
pub const THREAD_COUNT: usize = 32;
const MAX_LONG_CALLS: usize = 16;
/// Each search has a transposition table of up to 64 MiB.
const MAX_SEARCHES: usize = 4;
const MAX_CALLS_PER_QUEUE: usize = 4;
const MAX_QUEUES: usize = 256;

thread_local! {
    /// The client that this thread may search for. `None` cancels a search before it begins.
    static SEARCH_CLIENT: RefCell<Option<Client>> = const { RefCell::new(None) };
    static IS_SEARCH_REQUESTED: Cell<bool> = const { Cell::new(false) };
}

/// The cancellation callback of every search. It is a plain function, so its state is thread-local.
pub fn is_search_cancelled() -> bool {
    IS_SEARCH_REQUESTED.set(true);
    SEARCH_CLIENT.with_borrow(|client| client.as_ref().is_none_or(Client::has_disconnected))
}

/// A kind of long call, and the name of its table.
pub type QueueKey = (&'static str, String);

pub struct Scheduler {
    queues: quick_cache::sync::Cache<QueueKey, Arc<Semaphore>>,
    long_calls: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

impl Scheduler {
    pub fn new() -> Self {
        Self {
            queues: quick_cache::sync::Cache::new(MAX_QUEUES),
            long_calls: Arc::new(Semaphore::new(MAX_LONG_CALLS)),
            searches: Arc::new(Semaphore::new(MAX_SEARCHES)),
        }
    }

    /// Runs `call`. `queue` is `None` for a cheap one.
    pub async fn run(
        &self,
        queue: Option<QueueKey>,
        client: Client,
        call: impl Fn() -> Reply + Send + Sync + 'static,
    ) -> Reply {
        let call = Arc::new(call);
        let mut permits = Vec::new();
        if let Some(key) = queue {
            permits.push(acquire_permit(&self.get_queue(&key)).await);
            permits.push(acquire_permit(&self.long_calls).await);
        }
        let (reply, needs_search) = run_blocking(permits, None, call.clone()).await?;
        if !needs_search {
            return reply;
        }
        let permits = vec![acquire_permit(&self.searches).await];
        run_blocking(permits, Some(client), call).await?.0
    }

    fn get_queue(&self, key: &QueueKey) -> Arc<Semaphore> {
        let create =
            || Ok::<_, std::convert::Infallible>(Arc::new(Semaphore::new(MAX_CALLS_PER_QUEUE)));
        let Ok(queue) = self.queues.get_or_insert_with(key, create);
        queue
    }
}

async fn acquire_permit(semaphore: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    semaphore.clone().acquire_owned().await.expect("no semaphore is closed")
}

/// Returns the reply, and whether the call tried to search.
async fn run_blocking(
    permits: Vec<OwnedSemaphorePermit>,
    search_client: Option<Client>,
    call: Arc<impl Fn() -> Reply + Send + Sync + 'static>,
) -> Result<(Reply, bool), Failure> {
    let task = tokio::task::spawn_blocking(move || {
        // The permits are held as long as the call runs, even if its connection is dropped.
        let _permits = permits;
        SEARCH_CLIENT.set(search_client);
        IS_SEARCH_REQUESTED.set(false);
        let reply = call();
        (reply, IS_SEARCH_REQUESTED.get())
    });
    task.await.map_err(|cause| Failure::internal("the server failed", cause))
}
