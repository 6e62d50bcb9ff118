//! How long a search may go on, and on how many threads.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// About what one thread visits in a second. It sizes the search's memory.
const POSITIONS_A_SECOND: f64 = 2e6;

/// A timed search visits at least so many positions, so that short proofs need no fast machine.
const LEAST_TIMED: u64 = 2000;

/// What a search may spend. It always looks one ply ahead, and stops once it has a proof.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    limit: Limit,
    clock: fn() -> Duration,
    is_cancelled: fn() -> bool,
    pub(super) threads: usize,
}

#[derive(Clone, Copy, Debug)]
enum Limit {
    Positions(u64),
    Time(Duration),
}

impl Effort {
    /// So many positions on one thread. It needs no clock, and gives the same answer every time.
    pub fn positions(positions: u64) -> Self {
        Self {
            limit: Limit::Positions(positions),
            clock: system_clock,
            is_cancelled: || false,
            threads: 1,
        }
    }

    /// So much time, on all the machine's threads.
    pub fn time(time: Duration) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { limit: Limit::Time(time), clock: system_clock, is_cancelled: || false, threads }
    }

    /// The same limit for each of so many threads.
    #[must_use]
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Takes the time since any fixed moment from `clock`. WebAssembly has no clock of its own.
    #[must_use]
    pub fn by_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock, ..self }
    }

    /// Ends the search early once `is_cancelled` returns true. It is called only if the tables do
    /// not answer, and from each searching thread.
    #[must_use]
    pub fn with_cancellation(self, is_cancelled: fn() -> bool) -> Self {
        Self { is_cancelled, ..self }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }

    /// Starts the clock. The result says whether a thread that has visited so many positions must
    /// stop.
    pub(super) fn start(self) -> impl Fn(u64) -> bool + Sync {
        let began = matches!(self.limit, Limit::Time(_)).then(self.clock).unwrap_or_default();
        move |visited| match self.limit {
            _ if self.is_cancelled() => true,
            Limit::Positions(most) => visited >= most,
            Limit::Time(time) => {
                visited >= LEAST_TIMED && (self.clock)().saturating_sub(began) >= time
            }
        }
    }

    pub(super) fn expected_positions(self) -> u64 {
        let each = match self.limit {
            Limit::Positions(positions) => positions,
            Limit::Time(time) => (time.as_secs_f64() * POSITIONS_A_SECOND) as u64,
        };
        each.saturating_mul(self.threads as u64)
    }
}

fn system_clock() -> Duration {
    static FIRST_USE: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_USE.elapsed()
}
