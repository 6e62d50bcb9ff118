//! Requests that take long hold up no others.

use crate::server::{Answer, Server};
use nix::libc;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::net::TcpStream;
use std::os::fd::AsRawFd;

#[allow(unsafe_code)]
fn control(file: &File, command: i32, argument: i32) -> i32 {
    // SAFETY: the file is open, and the commands used here take an integer.
    nix::Error::result(unsafe { libc::fcntl(file.as_raw_fd(), command, argument) }).unwrap()
}

/// Stands in for a slow disk: opening a leased file waits until the lease is dropped.
fn lease_parts(server: &Server, table: &str) -> Vec<File> {
    let lease = |entry: std::io::Result<fs::DirEntry>| {
        let file = File::open(entry.unwrap().path()).unwrap();
        control(&file, libc::F_SETLEASE, libc::F_WRLCK);
        // An owner would be sent a signal.
        control(&file, libc::F_SETOWN, 0);
        file
    };
    fs::read_dir(server.tables.path().join(table)).unwrap().map(lease).collect()
}

/// Makes so many calls to a table whose disk is stuck, and sees other probes answered meanwhile.
fn stuck_calls(server: &Server, table: &str, call: &str, calls: usize) -> Vec<TcpStream> {
    server.run(&format!("generate {table}"));
    let leases = lease_parts(server, table);
    let stuck: Vec<_> =
        (0..calls).map(|_| server.open(&format!("GET /api/{table}{call}"), "")).collect();
    while leases.iter().all(|file| control(file, libc::F_GETLEASE, 0) == libc::F_WRLCK) {
        std::thread::yield_now();
    }
    for _ in 0..calls {
        assert_eq!(server.get("/api/dodgem-3").json(200)["depth"], 19);
    }
    stuck.iter().for_each(assert_unanswered);
    stuck
}

#[test]
fn cold_probes_hold_up_no_other() {
    let server = Server::start("");
    for stream in stuck_calls(&server, "hex-3", "", 24) {
        assert_eq!(Answer::from(stream).json(200)["depth"], 5);
    }
}

#[test]
fn forty_large_statistics_hold_up_no_probe_and_fit_in_400_megabytes() {
    let server = Server::start("");
    let streams = stuck_calls(&server, "get-even-99999-take1", "/stats", 40);
    // No answer is read until all are made, which is the worst case.
    streams.iter().for_each(|stream| assert_eq!(stream.peek(&mut [0]).unwrap(), 1));
    let expected = server.run("stats get-even-99999-take1 --json");
    assert!(streams.into_iter().all(|stream| Answer::from(stream).body == expected));
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    assert!(peak.parse::<u64>().unwrap() * 1024 < 400_000_000, "{peak} KiB");
}

/// Starts as many searches as run at once. None can find a proof within its 20 seconds.
fn start_searches(server: &Server) -> Vec<TcpStream> {
    (0..4).map(|_| server.open("GET /api/dodgem-8?think=20", "")).collect()
}

fn assert_unanswered(stream: &TcpStream) {
    stream.set_nonblocking(true).unwrap();
    assert_eq!(stream.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    stream.set_nonblocking(false).unwrap();
}

#[test]
fn searches_delay_no_other_call() {
    let server = Server::start("");
    let searches = start_searches(&server);
    server.get("/api/tables").json(200);
    server.post("/api/dodgem-3", r#"{"positions": ["w../w../.bb w"]}"#).json(200);
    for call in ["?think=1", "/stats", "/record", "/line", "/puzzle", "/reply?think=1"] {
        server.get(&format!("/api/dodgem-3{call}")).json(200);
    }
    searches.iter().for_each(assert_unanswered);
}

#[test]
fn a_search_ends_when_its_client_disconnects() {
    let server = Server::start("");
    let mut searches = start_searches(&server);
    let reference = searches.pop().unwrap();
    drop(searches);
    let half_closed = start_searches(&server);
    half_closed.iter().for_each(|stream| stream.shutdown(std::net::Shutdown::Write).unwrap());
    for stream in half_closed {
        assert_eq!(Answer::from(stream).json(200)["outcome"], "unknown");
    }
    assert_eq!(server.get("/api/dodgem-8?think=0.01").json(200)["outcome"], "unknown");
    assert_unanswered(&reference);
}
