//! `fetch`.

use crate::desk::Desk;
use crate::host::{Ending, Host, Response};
use crate::{LARGE, TABLE, assert_copied, fetch, hosted};
use backsolve::storage::Remote;
use backsolve::{Catalogue, Error};
use std::assert_matches;
use std::fs;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// The parts that have been asked for since the last call, each with its first byte.
fn downloads(host: &Host) -> Vec<(String, usize)> {
    let requests = host.traffic().0.into_iter().filter(|request| request.is_for_a_part());
    let name = |path: &str| path.rsplit('/').next().unwrap().into();
    let mut parts =
        Vec::from_iter(requests.map(|it| (name(&it.path), it.range.map_or(0, |it| it.start))));
    parts.sort();
    parts
}

/// Leaves the first 1,000 bytes of the large part behind.
fn break_off(desk: &Desk, host: &Host) {
    host.twist(|request, response| {
        if request.path.ends_with(LARGE) {
            response.ending = Ending::Cut(if request.range.is_none() { 1000 } else { 0 });
        }
    });
    fetch(desk, &host.url).fails(1, &["broke off"]);
    assert!(!desk.files(TABLE).contains_key(LARGE));
    host.behave();
    host.traffic();
}

#[test]
fn only_what_is_missing_or_changed_is_downloaded() {
    let (desk, host) = hosted();
    desk.run(&format!("fetch {TABLE} --from {} --max-counters 2", host.url))
        .prints(&["2 files", "up to 2 counters"]);
    assert_eq!(downloads(&host).len(), 2);
    desk.run(&format!("verify {TABLE} --full")).prints(&["up to 2 counters", "manifest"]);
    fetch(&desk, &host.url).prints(&["1 file,", "keeping 2", "complete"]);
    assert_eq!(downloads(&host), [(LARGE.into(), 0)]);
    fetch(&desk, &host.url).prints(&["up to date"]);
    assert_eq!(downloads(&host), []);

    desk.edit(&format!("tablebases/{TABLE}/{LARGE}"), |file| file[5000] ^= 1);
    fetch(&desk, &host.url).ok();
    assert_eq!(downloads(&host), [(LARGE.into(), 0)]);
    assert_copied(&desk);
    desk.run(&format!("pack {TABLE} --tables own --to site --small-blocks")).ok();
    fetch(&desk, &host.url).ok();
    assert_copied(&desk);
}

#[test]
fn what_the_host_lacks_is_missing_even_if_it_is_built_in() {
    let (desk, Host { url, .. }) = hosted();
    desk.run(&format!("fetch dodgem-3 --from {url}")).fails(3, &["dodgem-3 has no manifest"]);
    desk.run("pack dodgem-4 --to site --max-counters 1").ok();
    desk.run(&format!("fetch dodgem-4 --from {url} --max-counters 2")).fails(3, &["a needed part"]);
    desk.run(&format!("fetch dodgem-4 --from {url} --max-counters 0")).fails(2, &["1 or more"]);
    desk.run("fetch dodgem-4 --from site").fails(2, &["http://"]);
    assert_eq!(desk.names(""), ["own", "site"]);
}

#[test]
fn a_download_is_carried_on_within_a_part() {
    let (desk, host) = hosted();
    break_off(&desk, &host);
    fetch(&desk, &host.url).ok();
    assert!(downloads(&host).contains(&(LARGE.into(), 1000)));
    assert_copied(&desk);
}

#[test]
fn a_broken_download_or_a_cut_copy_passes_for_no_endgame_table() {
    let (desk, host) = hosted();
    desk.run(&format!("fetch {TABLE} --from {} --max-counters 2", host.url)).ok();
    break_off(&desk, &host);
    fs::remove_file(desk.path(format!("site/{TABLE}/{LARGE}"))).unwrap();
    for (tables, cause) in [("tablebases", "was not finished"), ("site", "is cut")] {
        desk.run(&format!("verify {TABLE} --tables {tables}")).fails(3, &[cause]);
        let pack = format!("pack {TABLE} --tables {tables} --to copy");
        desk.run(&pack).fails(3, &[cause]);
        desk.run(&format!("{pack} --max-counters 2")).ok();
    }
}

#[test]
fn the_lists_of_a_packed_folder_are_kept_true() {
    let (desk, host) = hosted();
    desk.run(&format!("pack {TABLE} --tables own --to mirror --small-blocks")).ok();
    desk.run(&format!("fetch {TABLE} --from {} --tables mirror", host.url)).ok();
    for list in ["SHA256SUMS", "tables.json"] {
        let read = |folder| fs::read_to_string(desk.path(format!("{folder}/{list}"))).unwrap();
        assert_eq!(read("mirror"), read("site"));
    }
}

#[test]
fn a_host_that_cuts_every_reply_short_is_outlasted() {
    let (desk, host) = hosted();
    host.twist(|_, response| response.ending = Ending::Cut(20_000));
    fetch(&desk, &host.url).ok();
    assert_copied(&desk);
}

#[test]
fn a_start_that_cannot_be_carried_on_is_downloaded_again() {
    let spoilers: [fn(&Desk, &Host, &str); 4] = [
        |desk, _, partial| desk.edit(partial, |file| file[500] ^= 1),
        |desk, _, partial| desk.edit(partial, |file| file.resize(1 << 20, 0)),
        |desk, _, _| {
            drop(desk.run(&format!("pack {TABLE} --tables own --to site --small-blocks")).ok())
        },
        |desk, host, _| {
            let site = desk.path("site");
            host.twist(move |request, response| {
                *response = Response::of_file(&site.join(&request.path), None)
            });
        },
    ];
    for spoil in spoilers {
        let (desk, host) = hosted();
        break_off(&desk, &host);
        let partial = desk.files(TABLE).into_keys().find(|name| name.starts_with(LARGE)).unwrap();
        spoil(&desk, &host, &format!("tablebases/{TABLE}/{partial}"));
        fetch(&desk, &host.url).ok();
        assert_copied(&desk);
    }
}

#[test]
fn progress_is_in_bytes_and_can_stop_the_work() {
    let (desk, host) = hosted();
    let (games, from, tables) =
        (Catalogue::standard(), Remote::at(&host.url).unwrap(), desk.path("tablebases"));
    let stopped = games.fetch(TABLE, &from, &tables, None, &|_, _| ControlFlow::Break(()));
    assert_matches!(stopped, Err(Error::Interrupted));
    let (furthest, bytes) = (AtomicU64::new(0), from.tables().unwrap()[0].bytes);
    let watch = |done, total| {
        assert_eq!(total, bytes);
        furthest.fetch_max(done, SeqCst);
        ControlFlow::Continue(())
    };
    games.fetch(TABLE, &from, &tables, None, &watch).unwrap();
    assert_eq!(furthest.into_inner(), bytes);
    assert_copied(&desk);
}

#[test]
fn an_intact_part_that_is_not_the_listed_one_does_not_appear() {
    let (desk, host) = hosted();
    let manifest = desk.path(format!("site/{TABLE}/manifest.json"));
    let mut json: serde_json::Value =
        serde_json::from_slice(&fs::read(&manifest).unwrap()).unwrap();
    json["files"][2]["sha256"] = "0".repeat(64).into();
    fs::write(manifest, json.to_string()).unwrap();
    fetch(&desk, &host.url).fails(1, &[LARGE, "not the file that its manifest lists"]);
    assert!(desk.files(TABLE).keys().all(|name| !name.starts_with(LARGE)));
}

#[test]
fn a_sound_file_of_another_table_is_not_overwritten() {
    let (desk, host) = hosted();
    let (file, other) = (
        format!("tablebases/{TABLE}/{LARGE}"),
        include_bytes!("../../tablebases/dodgem-3/full-0-72.bst"),
    );
    desk.write(&file, other);
    fetch(&desk, &host.url).fails(4, &["holds \"dodgem-3\""]);
    assert_eq!(fs::read(desk.path(file)).unwrap(), other);
}
