//! Proxies on loopback, which serve the tables of a host name that does not resolve.

use crate::desk::{BACKSOLVE, Desk, Ran, finish};
use crate::{TABLE, hosted};
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

fn probe_through(desk: &Desk, variables: &[(&str, &str)]) -> Ran {
    let arguments = format!("probe {TABLE} --json --tables http://tables.invalid");
    let mut command = desk.command(BACKSOLVE, &arguments);
    command.env_clear().envs(variables.iter().copied());
    finish(command, "")
}

/// Starts a SOCKS5 proxy that connects every client to `upstream`, and returns its URL.
fn start_socks_proxy(upstream: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("socks5h://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(&upstream).unwrap();
            thread::spawn(move || relay_socks_client(&client, &server));
        }
    });
    url
}

fn relay_socks_client(mut client: &TcpStream, mut server: &TcpStream) -> io::Result<u64> {
    let mut greeting = [0; 2];
    client.read_exact(&mut greeting)?;
    client.read_exact(&mut vec![0; greeting[1].into()])?;
    client.write_all(&[5, 0])?;
    let mut request = [0; 5];
    client.read_exact(&mut request)?;
    // The host name and the port.
    client.read_exact(&mut vec![0; usize::from(request[4]) + 2])?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
    thread::scope(|scope| {
        scope.spawn(move || io::copy(&mut client, &mut server));
        io::copy(&mut server, &mut client)
    })
}

#[test]
fn the_proxy_for_the_scheme_is_used_before_all_proxy() {
    let (desk, host) = hosted();
    let expected = desk.run(&format!("probe {TABLE} --json --tables own")).json();
    let variables = [("all_proxy", "socks5://127.0.0.1:0"), ("http_proxy", &*host.url)];
    assert_eq!(probe_through(&desk, &variables).json(), expected);
    let socks_url = start_socks_proxy(host.url.replace("http://", ""));
    assert_eq!(probe_through(&desk, &[("all_proxy", &socks_url)]).json(), expected);
}

#[test]
fn an_unusable_proxy_is_an_error_that_omits_its_password() {
    let output = probe_through(&Desk::new(), &[("http_proxy", "ftp://ada:secret@127.0.0.1")]);
    assert!(!output.err.contains("secret"), "{output:?}");
    output.fails(1, &["http_proxy is not the URL of"]);
}
