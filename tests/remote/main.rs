//! Publishing tables, and reading them from real servers on this machine.

#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "../cli/desk.rs"]
mod desk;
mod faults;
mod fetch;
mod host;
mod manifest;
mod probe;
#[cfg(unix)]
mod programs;
mod proxy;
#[cfg(unix)]
mod servers;

use desk::Desk;
use host::Host;

const TABLE: &str = "dodgem-4-misere";
/// Its moves lead into two parts.
const POSITION: &str = "'w..b/.b../w..w/.b.. w'";
/// The one part that is too large to be read in one request.
const LARGE: &str = "full-14520-276600.bst";

/// A desk with the table in `own`, and packed in `site`.
fn published() -> Desk {
    let desk = Desk::new();
    desk.run(&format!("generate {TABLE} --tables own")).ok();
    desk.run(&format!("pack {TABLE} --tables own --to site")).ok();
    desk
}

fn hosted() -> (Desk, Host) {
    let desk = published();
    let host = Host::of(desk.path("site"));
    (desk, host)
}

fn probe(desk: &Desk, tables: &str) -> desk::Ran {
    desk.run(&format!("probe {TABLE} {POSITION} --line --json --tables {tables}"))
}

fn fetch(desk: &Desk, url: &str) -> desk::Ran {
    desk.run(&format!("fetch {TABLE} --from {url}"))
}

#[track_caller]
fn assert_probes(desk: &Desk, tables: &str) {
    assert_eq!(probe(desk, tables).json(), probe(desk, "own").json());
}

/// The default folder has the very files of the site.
#[track_caller]
fn assert_copied(desk: &Desk) {
    assert!(
        desk.files(TABLE) == desk.files(&format!("../site/{TABLE}")),
        "{:?}",
        desk.files(TABLE).keys()
    );
}
