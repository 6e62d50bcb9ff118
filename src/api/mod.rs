//! The calls of the HTTP API, apart from any transport: a name and a query in, and JSON out.
//!
//! The server and the JavaScript package both answer with these. They use no thread or clock of
//! their own, and pass on an error that [is pending](crate::Error::is_pending).
//!
//! ```
//! use backsolve::api::{Call, Request};
//!
//! let table = backsolve::Table::open("dodgem-3", "tablebases")?;
//! let request = Request {
//!     table: &table,
//!     query: "moves=a3-b3",
//!     seed: 7,
//!     clock: std::time::Duration::default,
//!     is_cancelled: || false,
//!     advise: &|error| error,
//! };
//! let json = (Call::named("")?.answer)(&request)?;
//! assert!(String::from_utf8_lossy(&json).contains(r#""outcome":"loss","depth":18"#));
//! # Ok::<(), backsolve::Error>(())
//! ```

mod call;
mod explore;
mod failure;
mod list;
mod probe;
mod request;
mod scene;

pub use call::Call;
pub use failure::{Failure, Kind};
pub use list::list;
pub use probe::batch;
pub use request::{Json, Request, to_json};
