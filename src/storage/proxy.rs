//! Selects a URL's proxy from the environment, as curl does.

use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

type GetVariable<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The proxy settings for one URL scheme.
pub(super) struct ProxySettings {
    /// The error message if the variable is set but cannot be used.
    proxy: Result<Option<Proxy>, String>,
    /// Holds the `no_proxy` patterns. Nothing connects to it.
    exemptions: Option<Proxy>,
}

impl ProxySettings {
    pub fn from_environment(scheme: &str) -> Self {
        Self::from_variables(scheme, &|name| Some(std::env::var_os(name)?.to_string_lossy().into()))
    }

    fn from_variables(scheme: &str, get_variable: GetVariable<'_>) -> Self {
        let read_variable = |name: &str| read_variable(name, get_variable);
        let variable =
            read_variable(&format!("{scheme}_proxy")).or_else(|| read_variable("all_proxy"));
        // The message omits the value, which may contain a password.
        let parse = |(name, value): (String, String)| {
            Proxy::new(&value).map_err(|_| {
                format!(
                    "{name} is not the URL of an HTTP, HTTPS or SOCKS proxy; correct or unset it"
                )
            })
        };
        let mut exemptions = Proxy::builder(ProxyProtocol::Http);
        for pattern in read_variable("no_proxy").unwrap_or_default().1.split([',', ' ']) {
            if !pattern.is_empty() {
                // A domain covers its subdomains, with or without a leading dot.
                let domain = pattern.trim_prefix('.');
                exemptions = exemptions.no_proxy(domain).no_proxy(&format!(".{domain}"));
            }
        }
        Self { proxy: variable.map(parse).transpose(), exemptions: exemptions.build().ok() }
    }

    pub fn get_configured_proxy(&self) -> Option<Proxy> {
        self.proxy.clone().ok().flatten()
    }

    /// Whether a request for `uri` goes through the configured proxy. An unusable one is an error,
    /// so that it is never bypassed.
    pub fn applies_to(&self, uri: &Uri) -> Result<bool, String> {
        if self.exemptions.as_ref().is_some_and(|exemptions| exemptions.is_no_proxy(uri)) {
            return Ok(false);
        }
        self.proxy.as_ref().map(Option::is_some).map_err(String::clone)
    }
}

/// Returns the name and the value of the variable in lower case, or else in upper case. An empty
/// one counts as unset.
fn read_variable(lower_case_name: &str, get_variable: GetVariable<'_>) -> Option<(String, String)> {
    [lower_case_name.to_owned(), lower_case_name.to_uppercase()].into_iter().find_map(|name| {
        // In a CGI program, a request's `Proxy` header sets this variable.
        if name == "HTTP_PROXY" && get_variable("REQUEST_METHOD").is_some() {
            return None;
        }
        let value = get_variable(&name)?.trim().to_owned();
        (!value.is_empty()).then_some((name, value))
    })
}

#[test]
fn the_proxy_is_selected_by_scheme_and_exemptions() {
    let select_proxy = |variables: &str, url: &str| {
        let get_variable = |name: &str| {
            let mut pairs = variables.split(';').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        };
        let uri: Uri = url.parse().unwrap();
        let settings = ProxySettings::from_variables(uri.scheme_str().unwrap(), &get_variable);
        match settings.applies_to(&uri) {
            Ok(true) => settings.get_configured_proxy().unwrap().host().to_owned(),
            Ok(false) => "direct".to_owned(),
            Err(_) => "error".to_owned(),
        }
    };
    let all_three = "all_proxy=socks5://any;http_proxy=http://plain;HTTPS_PROXY=secure:3128";
    for (variables, url, expected) in [
        (all_three, "http://a.invalid", "plain"),
        (all_three, "https://a.invalid", "secure"),
        ("http_proxy=plain", "https://a.invalid", "direct"),
        ("https_proxy=secure", "http://a.invalid", "direct"),
        ("https_proxy=;ALL_PROXY=socks5h://any", "https://a.invalid", "any"),
        ("HTTP_PROXY=plain;REQUEST_METHOD=GET", "http://a.invalid", "direct"),
        ("https_proxy=ftp://secure;all_proxy=any", "https://a.invalid", "error"),
        ("https_proxy=ftp://secure;no_proxy=*", "https://a.invalid", "direct"),
        ("all_proxy=any;no_proxy=b.invalid, a.invalid", "https://www.a.invalid", "direct"),
        ("all_proxy=any;NO_PROXY=.a.invalid", "https://a.invalid", "direct"),
        ("all_proxy=any;no_proxy=a.invalid", "https://data.invalid", "any"),
    ] {
        assert_eq!(select_proxy(variables, url), expected, "{variables} {url}");
    }
}
