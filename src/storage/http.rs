//! The library's own HTTP client.

use super::host::{Host, Reply};
use super::proxy::ProxySettings;
use super::url::{Url, is_loopback_host};
use crate::Result;
use arc_swap::{ArcSwap, ArcSwapOption};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::process;
use std::sync::Arc;
use std::time::{Duration, Instant};
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

const MAX_REDIRECTS: usize = 10;

/// A redirect's body is read up to this size, so that its connection can be reused.
const MAX_REDIRECT_BODY_BYTES: u64 = 64 << 10;

/// Enough for all the reads that are made side by side.
const KEPT_CONNECTIONS: usize = 32;

/// After a stall, requests fail at once for so long. Each retry would otherwise wait all over again.
const REST_AFTER_STALL: Duration = Duration::from_secs(2);

/// A [`Host`] at a URL. It trusts the system's certificates, and takes a proxy from `http_proxy`,
/// `https_proxy`, `all_proxy` and `no_proxy`.
pub struct Http {
    url: Url,
    http_proxy: ProxySettings,
    https_proxy: ProxySettings,
    agents: ArcSwap<Agents>,
    stalls: Arc<Stalls>,
}

/// A connection pool for each route.
struct Agents {
    /// The process that opened the connections.
    process_id: u32,
    direct: Agent,
    http_proxy: Agent,
    https_proxy: Agent,
}

struct Stalls {
    patience: Duration,
    latest: ArcSwapOption<Instant>,
}

impl Http {
    /// The patience of the programs and the bindings.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// A request fails once the host has been silent for `patience`.
    ///
    /// # Errors
    /// [`Error::BadArgument`](crate::Error::BadArgument) says what is wrong with the URL.
    pub fn new(url: &str, patience: Duration) -> Result<Arc<Self>> {
        let url = Url::parse(url)?;
        let http_proxy = ProxySettings::from_environment("http");
        let https_proxy = ProxySettings::from_environment("https");
        let agents = ArcSwap::from_pointee(Agents::new(&http_proxy, &https_proxy, patience));
        let stalls = Arc::new(Stalls { patience, latest: ArcSwapOption::empty() });
        Ok(Arc::new(Self { url, http_proxy, https_proxy, agents, stalls }))
    }

    fn select_agent(&self, uri: &Uri) -> Result<Agent, ureq::Error> {
        // A forked process, such as a worker of Python's, must not read its parent's replies.
        if self.agents.load().process_id != process::id() {
            let agents = Agents::new(&self.http_proxy, &self.https_proxy, self.stalls.patience);
            self.agents.store(agents.into());
        }
        let agents = self.agents.load();
        let (settings, proxied) = match uri.scheme_str() {
            Some("https") => (&self.https_proxy, &agents.https_proxy),
            _ => (&self.http_proxy, &agents.http_proxy),
        };
        // A remote host's redirect to a loopback address gets no exemption.
        let is_local = self.url.is_loopback && uri.host().is_some_and(is_loopback_host);
        let uses_proxy = !is_local && settings.applies_to(uri).map_err(io::Error::other)?;
        Ok(if uses_proxy { proxied } else { &agents.direct }.clone())
    }

    /// Follows redirects itself, because the proxy and the login depend on each URL in the chain.
    fn send(&self, name: &str, range: &Option<Range<u64>>) -> Result<Reply, ureq::Error> {
        let bad_url = |_| ureq::Error::BadUri(String::new());
        let first_url = url::Url::parse(&self.url.of(name)).map_err(bad_url)?;
        let mut url = first_url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let sends_login = is_login_valid_for(&first_url, &url);
            let (head, body) = self.send_once(&url, name, range, sends_login)?.into_parts();
            let get_header = |name: &str| str::from_utf8(head.headers.get(name)?.as_bytes()).ok();
            let Some(location) = get_header("Location").filter(|_| head.status.is_redirection())
            else {
                return Ok(Reply {
                    status: head.status.as_u16(),
                    content_range: get_header("Content-Range").map(String::from),
                    body: Box::new(Watched(body.into_reader(), self.stalls.clone())),
                });
            };
            let next_url = url.join(location).map_err(bad_url)?;
            match (url.scheme(), next_url.scheme()) {
                ("https", "http") => return Err(ureq::Error::RequireHttpsOnly(String::new())),
                (_, "http" | "https") => url = next_url,
                _ => return Err(ureq::Error::BadUri(String::new())),
            }
            io::copy(&mut body.into_reader().take(MAX_REDIRECT_BODY_BYTES), &mut io::sink()).ok();
        }
        Err(ureq::Error::TooManyRedirects)
    }

    fn send_once(
        &self,
        url: &url::Url,
        name: &str,
        range: &Option<Range<u64>>,
        sends_login: bool,
    ) -> Result<Response<Body>, ureq::Error> {
        let uri: Uri = url.as_str().parse().map_err(|_| ureq::Error::BadUri(String::new()))?;
        let mut request = self.select_agent(&uri)?.get(uri);
        if let Some(authorization) = self.url.authorization.as_ref().filter(|_| sends_login) {
            request = request.header("Authorization", authorization);
        }
        if let Some(range) = range {
            request = request.header("Range", format!("bytes={}-{}", range.start, range.end - 1));
        }
        request = match name.ends_with(".json") {
            true => request.header("Cache-Control", "no-cache"),
            // A range of a part must not become a range of its compressed bytes.
            false => request.header("Accept-Encoding", "identity"),
        };
        request.call()
    }
}

/// A login is sent to its own origin, and across an upgrade to HTTPS between the default ports.
fn is_login_valid_for(login_url: &url::Url, url: &url::Url) -> bool {
    let is_upgrade = url.scheme() == "https" && login_url.port().is_none() && url.port().is_none();
    url.origin() == login_url.origin() || is_upgrade && url.host() == login_url.host()
}

impl Agents {
    fn new(http_proxy: &ProxySettings, https_proxy: &ProxySettings, timeout: Duration) -> Self {
        Self {
            process_id: process::id(),
            direct: create_agent(None, timeout),
            http_proxy: create_agent(http_proxy.get_configured_proxy(), timeout),
            https_proxy: create_agent(https_proxy.get_configured_proxy(), timeout),
        }
    }
}

fn create_agent(proxy: Option<Proxy>, timeout: Duration) -> Agent {
    #[allow(deprecated, reason = "it lacks only post-quantum key exchange")]
    let cryptography = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(cryptography.into());
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy)
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent(concat!("backsolve/", env!("CARGO_PKG_VERSION")))
        .max_idle_connections(KEPT_CONNECTIONS)
        .max_idle_connections_per_host(KEPT_CONNECTIONS)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_read(Some(timeout))
        .timeout_per_write(Some(timeout));
    config.build().into()
}

impl Host for Http {
    fn get(&self, name: &str, range: Option<Range<u64>>) -> io::Result<Reply> {
        if self.stalls.latest.load().as_ref().is_some_and(|at| at.elapsed() < REST_AFTER_STALL) {
            return Err(self.stalls.error());
        }
        // The host may close a kept connection just as it is used.
        let sent = self.send(name, &range).or_else(|cause| match cause {
            ureq::Error::Io(_) => self.send(name, &range),
            _ => Err(cause),
        });
        sent.map_err(|cause| self.stalls.explain(cause))
    }

    fn address(&self) -> &str {
        &self.url.address
    }
}

impl Stalls {
    fn error(&self) -> io::Error {
        let seconds = self.patience.as_secs_f64();
        io::Error::new(ErrorKind::TimedOut, format!("the host has sent nothing for {seconds} s"))
    }

    /// No failure keeps its kind, which could be taken for that of a missing or a cut file.
    fn explain(&self, cause: ureq::Error) -> io::Error {
        io::Error::other(match cause {
            ureq::Error::Timeout(_) => {
                self.latest.store(Some(Instant::now().into()));
                return self.error();
            }
            ureq::Error::Io(cause) => cause.to_string(),
            // These would quote a URL, with any token in it.
            ureq::Error::BadUri(_) => "its URL, or one that it is redirected to, is bad".into(),
            ureq::Error::RequireHttpsOnly(_) => "the host redirects from https to http".into(),
            other => other.to_string(),
        })
    }
}

struct Watched(ureq::BodyReader<'static>, Arc<Stalls>);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|cause| self.1.explain(cause.into()))
    }
}
