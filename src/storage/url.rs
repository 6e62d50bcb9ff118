//! The URL of a folder of tables, with its secrets kept apart.

use crate::{Error, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use std::net::IpAddr;
use ureq::http::uri::Authority;

/// What people leave as it is, and a request must escape.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

pub(super) struct Url {
    /// The scheme, the host and the path: all that may be printed.
    pub address: String,
    /// The header that carries a name and a password.
    pub authorization: Option<String>,
    pub is_loopback: bool,
    /// With its `?`, or empty. It may hold an access token, which every file needs.
    query: String,
}

impl Url {
    /// No message quotes the text, since a mistyped password could be anywhere in it.
    pub fn parse(text: &str) -> Result<Self> {
        let bad = |cause| Error::BadArgument(format!("bad URL: {cause}"));
        let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
        let scheme = scheme.to_ascii_lowercase();
        if scheme != "http" && scheme != "https" {
            return Err(bad("it must begin with http:// or https://"));
        }
        let rest = rest.split_once('#').map_or(rest, |(before, _)| before);
        let (rest, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (login, server) = authority.rsplit_once('@').unwrap_or(("", authority));
        // `me:123/abc@host` begins as a host and a port do.
        let may_be_login = login.is_empty() && text.contains('@');
        let is_sound = |it: &Authority| {
            !it.host().is_empty()
                && (it.host() == server || it.port_u16().is_some() && !may_be_login)
        };
        let authority = server.parse().ok().filter(is_sound).ok_or_else(|| {
            bad("its host or port is wrong; in a password, write / ? # as %2F %3F %23, and after a port write @ as %40")
        })?;
        let login = (!login.is_empty()).then(|| {
            let colon = if login.contains(':') { "" } else { ":" };
            Vec::from_iter(percent_decode_str(login).chain(colon.bytes()))
        });
        let path = utf8_percent_encode(path.trim_end_matches('/'), ESCAPED);
        Ok(Self {
            address: format!("{scheme}://{server}{path}"),
            authorization: login.map(|login| format!("Basic {}", BASE64_STANDARD.encode(login))),
            is_loopback: is_loopback_host(authority.host()),
            query: utf8_percent_encode(query, ESCAPED).collect(),
        })
    }

    pub fn of(&self, file: &str) -> String {
        format!("{}/{file}{}", self.address, self.query)
    }
}

pub(super) fn is_loopback_host(host: &str) -> bool {
    host == "localhost"
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[test]
fn a_url_is_taken_apart_as_it_was_meant() {
    for (typed, file) in [
        ("HTTP://127.0.0.1", "http://127.0.0.1/f"),
        (" https://a:b@c@[::1]:81/my tables/é//#top ", "https://[::1]:81/my%20tables/%C3%A9/f"),
        ("http://localhost/repo@v1/a%20b/?sig=x/y", "http://localhost/repo@v1/a%20b/f?sig=x/y"),
    ] {
        let url = Url::parse(typed).unwrap();
        assert_eq!((url.of("f").as_str(), url.is_loopback), (file, true));
    }
    let url = Url::parse("https://Aladdin:open%20sesame@host.invalid").unwrap();
    assert_eq!(url.authorization.unwrap(), "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==");
    assert!(!url.is_loopback);
    assert!(
        ["/", "?", "#"].iter().all(|it| Url::parse(&format!("http://me:12{it}3@host")).is_err())
    );
}
