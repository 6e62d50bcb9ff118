//! The HTTP API and the explorer, for any catalogue of games.

mod assets;
mod connections;
mod guard;
mod open_tables;
mod reply;
mod routes;
mod scheduler;
mod server;
mod socket;

pub use server::Server;
