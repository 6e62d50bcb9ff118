//! What networks and hosts do wrong. None of it is called damage.

use crate::host::{Ending, Host, Request, Response};
use crate::{LARGE, POSITION, TABLE, assert_copied, assert_probes, fetch, hosted, probe};
use backsolve::storage::{Http, Remote};
use backsolve::{Cache, Catalogue, ErrorKind, Table, UNWATCHED};
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

#[test]
fn a_host_that_ignores_ranges_sends_each_file_once() {
    let (desk, host) = hosted();
    let site = desk.path("site");
    host.twist(move |request, response| {
        *response = Response::of_file(&site.join(&request.path), None)
    });
    assert_probes(&desk, &host.url);
    assert_eq!(host.traffic().0.iter().filter(|it| it.path.ends_with(LARGE)).count(), 1);
}

#[test]
fn redirects_are_followed_but_not_for_ever_and_not_with_a_password() {
    let (desk, host) = hosted();
    let (front, behind) = (Host::of(desk.path("nothing")), host.url.clone());
    front.twist(move |request, response| {
        *response = Response::redirect(&format!("{behind}/{}", request.path));
    });
    // The redirect changes the host and the port, or only the port.
    for authority in ["ada:secret@localhost", "ada:secret@127.0.0.1"] {
        let url = front.url.replace("127.0.0.1", authority);
        assert_probes(&desk, &url);
        fetch(&desk, &url).ok();
        assert_copied(&desk);
        assert!(front.traffic().0.iter().all(|request| request.authorization.is_some()));
        assert!(host.traffic().0.iter().all(|request| request.authorization.is_none()));
    }
    front.twist(|_, response| *response = Response::redirect("/again"));
    probe(&desk, &front.url).fails(1, &["too many redirects"]);
}

#[test]
fn each_fault_of_a_reply_has_its_exit_code_and_its_cause() {
    type Fault = fn(&mut Response);
    let faults: [(Fault, i32, &str); 8] = [
        (|it| *it = Response::new(404, ""), 3, "is missing"),
        (|it| *it = Response::new(403, ""), 1, "status 403"),
        (|it| *it = Response::new(503, "busy"), 1, "status 503"),
        (|it| *it = Response::new(200, "\n <!doctype html>Sign in"), 1, "a web page"),
        (|it| *it = Response::new(200, "Sign in"), 1, "manifest"),
        (|it| it.body.push(b'!'), 1, "manifest"),
        (|it| it.ending = Ending::Cut(0), 1, "broke off"),
        (|it| it.ending = Ending::Unanswered, 1, "cannot"),
    ];
    let (desk, host) = hosted();
    for (fault, code, cause) in faults {
        for file in ["manifest.json", LARGE] {
            host.twist(move |request, response| {
                if request.path.ends_with(file) {
                    fault(response);
                }
            });
            let verify = desk.run(&format!("verify {TABLE} --tables {}", host.url));
            for ran in [probe(&desk, &host.url), verify, fetch(&desk, &host.url)] {
                assert!(!ran.err.contains("damaged"), "{ran:?}");
                ran.fails(code, &[cause]);
            }
            assert!(!desk.files(TABLE).contains_key(LARGE));
        }
    }
    host.behave();
    fetch(&desk, &host.url).ok();
    assert_copied(&desk);
}

#[test]
fn other_bytes_than_were_asked_for_are_refused() {
    let (desk, host) = hosted();
    let site = desk.path("site");
    host.twist(move |Request { path, range, .. }, response| {
        *response = Response::of_file(&site.join(path), range.as_ref().map(|it| 0..it.len()));
    });
    probe(&desk, &host.url).fails(1, &["other bytes than were asked for"]);
}

#[test]
fn one_cut_reply_or_closed_connection_is_outlasted() {
    let (desk, host) = hosted();
    for (ending, file) in [(Ending::Cut(1), LARGE), (Ending::Unanswered, "manifest.json")] {
        let is_first = AtomicBool::new(true);
        host.twist(move |request, response| {
            if request.path.ends_with(file) && is_first.swap(false, SeqCst) {
                response.ending = ending;
            }
        });
        assert_probes(&desk, &host.url);
    }
}

#[test]
fn a_stall_ends_in_an_error() {
    let (desk, host) = hosted();
    for file in ["manifest.json", LARGE] {
        host.twist(move |request, response| {
            if request.path.ends_with(file) {
                response.ending = Ending::Stalled(9);
            }
        });
        let from = || Remote::new(Http::new(&host.url, Duration::from_millis(300)).unwrap());
        let games = Catalogue::standard();
        let probed =
            games.open(TABLE, from(), Cache::default()).and_then(|it| it.probe(&it.start()));
        let fetched = games.fetch(TABLE, &from(), desk.path("copy"), None, UNWATCHED);
        for error in [probed.unwrap_err(), fetched.unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::System);
            assert!(error.to_string().contains("has sent nothing for 0.3 s"), "{error}");
        }
    }
}

#[test]
fn a_table_that_is_replaced_while_it_is_open_goes_on_answering() {
    let (desk, host) = hosted();
    let table = Table::open_with(TABLE, &host.url, Cache::new(0)).unwrap();
    let ask = || table.probe(POSITION.trim_matches('\''));
    let before = ask().unwrap();

    // The parts arrive first, and the manifest last.
    desk.run(&format!("pack {TABLE} --tables own --to new --small-blocks")).ok();
    for name in desk.names(&format!("new/{TABLE}")) {
        if name == "manifest.json" {
            let error = ask().unwrap_err();
            assert!(
                error.kind() == ErrorKind::System && error.to_string().contains("being replaced"),
                "{error}"
            );
            fetch(&desk, &host.url).fails(1, &["being replaced"]);
        }
        fs::copy(
            desk.path(format!("new/{TABLE}/{name}")),
            desk.path(format!("site/{TABLE}/{name}")),
        )
        .unwrap();
    }
    assert_eq!(ask().unwrap(), before);
    desk.run(&format!("pack {TABLE} --tables own --to site")).ok();
    assert_eq!(ask().unwrap(), before);
}

#[test]
fn a_table_that_is_replaced_after_any_request_is_probed_and_fetched() {
    let (desk, host) = hosted();
    let (old, new) = (desk.path("old"), desk.path("site"));
    desk.run(&format!("pack {TABLE} --tables own --to old --small-blocks")).ok();
    for early in 1..8 {
        let replace = || {
            let (old, new, count) =
                (old.clone(), new.clone(), std::sync::atomic::AtomicUsize::new(0));
            host.twist(move |request, response| {
                let site = if count.fetch_add(1, SeqCst) < early { &old } else { &new };
                *response = Response::of_file(&site.join(&request.path), request.range.clone());
            });
        };
        replace();
        assert_probes(&desk, &host.url);
        // A fetch of the old table makes four requests.
        if early < 4 {
            replace();
            fetch(&desk, &host.url).ok();
            assert_copied(&desk);
            fs::remove_dir_all(desk.path("tablebases")).unwrap();
        }
    }
}

#[test]
fn a_file_that_is_damaged_on_the_host_is_named_and_not_fetched() {
    let (desk, host) = hosted();
    desk.edit(&format!("site/{TABLE}/{LARGE}"), |file| file[5000] ^= 1);
    let damage = &format!("{}/{TABLE}/{LARGE} is damaged", host.url);
    desk.run(&format!("verify {TABLE} --tables {}", host.url)).fails(4, &[damage]);
    fetch(&desk, &host.url).fails(4, &[damage]);
    assert!(desk.files(TABLE).keys().all(|name| !name.starts_with(LARGE)));
}
