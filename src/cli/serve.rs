//! `serve`: the HTTP API and the explorer.

use super::context::Context;
use super::shell::print;
use crate::Cache;
use crate::serve::Server;
use crate::storage::Folder;
use anyhow::Context as _;
use axum::http::{HeaderValue, Uri};
use bytesize::ByteSize;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::time::Duration;

/// Serve the HTTP API and the browser explorer
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  backsolve serve\n  \
    backsolve serve --listen 0.0.0.0:8080 --allow-origin https://example.org")]
pub struct Args {
    /// The address and port, or a port alone. Port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// Let pages of this origin call the API, or `*` for all. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    allow_origin: Vec<String>,
    /// On loopback, also answer to this host name, as a proxy may send. May be repeated
    #[arg(long, value_name = "NAME", value_parser = host)]
    allow_host: Vec<String>,
    /// Memory for decompressed blocks, shared by all tables
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(Cache::DEFAULT_BYTES))]
    cache: ByteSize,
    /// Close a connection that begins no request for so long
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let first = text.to_socket_addrs().ok().and_then(|mut found| found.next());
    first.ok_or_else(|| "give an address and a port, as in 127.0.0.1:8080".into())
}

/// The name alone, since a proxy may send any port with it.
fn host(text: &str) -> Result<String, &'static str> {
    let uri = text.trim_end_matches('/').parse::<Uri>().ok();
    uri.and_then(|uri| uri.host().map(String::from)).ok_or("give a host name, as in box.lan")
}

/// Browsers send an origin in lower case, with no slash at its end and no port that is the default.
fn origin(text: &str) -> Result<String, String> {
    let origin = text.trim_end_matches('/').to_lowercase();
    let default_port = if origin.starts_with("https:") { ":443" } else { ":80" };
    let origin = origin.trim_suffix(default_port);
    let sound =
        origin == "*" || origin.split_once("://").is_some_and(|(_, host)| !host.contains('/'));
    (sound && origin.parse::<HeaderValue>().is_ok())
        .then(|| origin.into())
        .ok_or_else(|| "give a scheme and a host, as in https://example.org, or `*`".into())
}

/// Verifies the local tables that other code wrote, so that the progress is shown on the terminal
/// and no request waits for it. A failure is reported to the requests for that table.
fn verify_local_tables(context: &Context) {
    let Ok(directory) = context.folder().map(Folder::new) else { return };
    for name in context.catalogue.tables_in(&*directory).unwrap_or_default() {
        context.open_verified(&name, directory.clone(), Cache::default()).ok();
    }
}

impl Args {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        let listener = TcpListener::bind(self.listen).with_context(|| {
            format!("cannot listen on {} (choose another address with --listen)", self.listen)
        })?;
        let address = listener.local_addr()?;
        verify_local_tables(context);
        let server = Server {
            catalogue: context.catalogue.clone(),
            storage: context.storage()?,
            cache: Cache::new(self.cache.0),
            origins: self.allow_origin,
            hosts: self.allow_host,
            patience: Duration::from_secs(self.timeout),
        };
        Ok(server
            .run(listener, || _ = print(&format!("Serving on http://{address}/ until Ctrl-C\n")))?)
    }
}
