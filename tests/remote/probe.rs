//! `--tables` with URLs, and with several places.

use crate::desk::{BACKSOLVE, BACKSOLVE_PROBE, Desk, PATIENCE, finish};
use crate::host::{Ending, Host, Response};
use crate::{LARGE, POSITION, TABLE, assert_probes, hosted, probe};
use backsolve::{Table, solve};
use std::fs;
use std::sync::{Condvar, Mutex};

#[test]
fn every_reading_command_gives_what_it_gives_from_a_folder() {
    let (desk, host) = hosted();
    for form in ["compact", "wdl", "outcome"] {
        desk.run(&format!("pack {TABLE} --tables {} --to site/{form} --form {form}", host.url))
            .ok();
    }
    for form in ["", "compact", "wdl", "outcome"] {
        for command in [
            format!("probe {TABLE} {POSITION} --line"),
            format!("probe {TABLE} --batch"),
            format!("stats {TABLE} --json"),
            format!("verify {TABLE}"),
            format!("export {TABLE} --format csv --sample 20"),
            "list --json".into(),
        ] {
            let run = |place: &str| {
                desk.feed(&format!("{command} --tables {place}/{form}"), &POSITION[1..22]).ok()
            };
            assert_eq!(run(&host.url), run("site"), "{command}, {form}");
        }
    }
}

#[test]
fn the_variable_the_small_program_and_the_library_take_a_url() {
    let (desk, host) = hosted();
    let mut command = desk.command(BACKSOLVE_PROBE, TABLE);
    command.env("BACKSOLVE_TABLES", &host.url);
    assert_eq!(finish(command, "").ok(), desk.run(&format!("probe {TABLE} --tables own")).ok());
    let [remote, own] =
        [host.url.into(), desk.path("own")].map(|at| Table::open(TABLE, at).unwrap());
    assert_eq!(remote.probe(&own.start()).unwrap(), own.probe(&own.start()).unwrap());
}

#[test]
fn a_probe_asks_for_little_for_nothing_twice_and_for_its_moves_side_by_side() {
    let desk = Desk::with_dodgem_5();
    desk.run("pack dodgem-5 --to site").ok();
    let host = Host::of(desk.path("site"));
    // The first request for an entry of a directory is held until a second has come.
    let (waiting, arrival) = (Mutex::new(0), Condvar::new());
    host.twist(move |request, response| {
        if request.range.as_ref().is_some_and(|range| range.len() == 16) {
            let mut count = waiting.lock().unwrap();
            *count += 1;
            arrival.notify_all();
            if arrival
                .wait_timeout_while(count, PATIENCE, |count| *count < 2)
                .unwrap()
                .1
                .timed_out()
            {
                *response = Response::new(500, "");
            }
        }
    });
    let probing = "probe dodgem-5 'w..../.w.b./..w.b/w.b../.b... w' --json";
    assert_eq!(
        desk.run(&format!("{probing} --tables {}", host.url)).json(),
        desk.run(probing).json()
    );
    let (requests, bytes) = host.traffic();
    let distinct =
        std::collections::HashSet::<_>::from_iter(requests.iter().map(|it| (&it.path, &it.range)));
    assert!(distinct.len() == requests.len() && bytes < 100_000, "{bytes} bytes for {requests:#?}");
}

#[test]
fn a_game_with_a_stored_index_is_probed_and_fetched() {
    use backsolve::game::{TextGame, Turn};
    use backsolve::storage::{self, Remote};
    use backsolve::{Cache, Catalogue, Outcome, Result, UNWATCHED};

    /// Whoever cannot take one or two from the heap loses.
    struct Heap;
    impl TextGame for Heap {
        fn name(&self) -> &str {
            "heap"
        }

        fn start(&self) -> &str {
            "30"
        }

        fn describe(&self, position: &str, turn: &mut Turn) -> Result<()> {
            let heap: u32 = position.parse().unwrap();
            turn.ending = (heap == 0).then_some(Outcome::Loss);
            (1..=heap.min(2)).try_for_each(|take| {
                turn.add(position, &take.to_string(), &(heap - take).to_string())
            })
        }
    }
    let (desk, games) = (Desk::new(), Catalogue::of_text(Heap));
    let open =
        |place: &str| games.open("heap", storage::at(desk.path(place)).unwrap(), Cache::default());
    games.generate("heap", desk.path("own"), &solve::Options::default()).unwrap();
    solve::pack(&open("own").unwrap(), desk.path("site"), solve::Packing::default(), UNWATCHED)
        .unwrap();
    let from = Remote::at(&Host::of(desk.path("site")).url).unwrap();
    assert_eq!(games.fetch("heap", &from, desk.path("copy"), None, UNWATCHED).unwrap().files, 2);
    for table in [games.open("heap", from, Cache::default()), open("copy")] {
        assert_eq!(table.unwrap().value("30").unwrap().outcome(), Outcome::Loss);
    }
}

#[test]
fn the_first_place_that_has_a_part_answers_for_it() {
    let (desk, host) = hosted();
    let both = format!("near --tables {}", host.url);
    desk.run(&format!("generate {TABLE} --max-counters 2 --tables {both}")).ok();
    assert!(host.traffic().0.is_empty());
    assert_probes(&desk, &both);
    assert!(host.traffic().0.iter().all(|it| !it.is_for_a_part() || it.path.ends_with(LARGE)));
    desk.run(&format!("--tables near verify {TABLE} --tables {}", host.url)).prints(&["complete"]);

    // Each fault is laid at the door of the place that has it.
    desk.edit(&format!("site/{TABLE}/{LARGE}"), |file| file[20] ^= 1);
    probe(&desk, &both).fails(4, &[&format!("{}/{TABLE}/{LARGE} is damaged", host.url)]);
    host.twist(|_, response| response.ending = Ending::Unanswered);
    probe(&desk, &both).fails(1, &[&format!("cannot read {}/{TABLE}", host.url)]);

    // A whole table needs no network.
    fs::copy(desk.path(format!("own/{TABLE}/{LARGE}")), desk.path(format!("near/{TABLE}/{LARGE}")))
        .unwrap();
    host.traffic();
    assert_probes(&desk, &both);
    assert!(host.traffic().0.is_empty());
}

#[test]
fn writing_goes_to_the_first_folder_and_never_to_a_url() {
    let (desk, Host { url, .. }) = hosted();
    for command in [
        format!("generate hex-2 --tables {url}"),
        format!("generate hex-2 --estimate --tables {url}"),
        format!("fetch {TABLE} --from {url} --tables {url}"),
        format!("pack dodgem-3 --to {url}"),
    ] {
        desk.run(&command).fails(2, &["written to a folder", "is a URL"]);
    }
    assert!(solve::generate_named("hex-2", &url, &solve::Options::default()).is_err());
    desk.run(&format!("generate hex-2 --tables {url} --tables first --tables second")).ok();
    assert_eq!(desk.names(""), ["first", "own", "site"]);
    let mut command = desk.command(BACKSOLVE, "probe hex-3");
    command.env("BACKSOLVE_TABLES", &url);
    finish(command, "").fails(3, &["`backsolve generate hex-3 --tables tablebases`"]);
}

#[test]
fn a_mistyped_url_is_explained() {
    let (desk, Host { url, .. }) = hosted();
    probe(&desk, &url.replace("http", "ftp")).fails(2, &["must begin with http://"]);
    probe(&desk, &url.replace("//", "/")).fails(2, &["must begin with http://"]);
    probe(&desk, "http://127.0.0.1:port").fails(2, &["host or port"]);
    probe(&desk, "http://").fails(2, &["host or port"]);
    probe(&desk, &format!("{url}/{TABLE}/")).fails(3, &["has no manifest", "the folder above it"]);
    assert_probes(&desk, &(url.to_uppercase() + "//#top"));
}

#[test]
fn a_url_without_its_scheme_is_no_folder() {
    let (desk, host) = hosted();
    let place = host.url.replace("http://", "");
    probe(&desk, &place).fails(2, &["http://"]);
    desk.run(&format!("generate hex-2 --tables {place}")).fails(2, &["is a URL"]);
    assert_eq!(desk.names(""), ["own", "site"]);
}

#[test]
fn a_password_and_a_token_are_sent_and_never_printed() {
    let (desk, host) = hosted();
    let url = host.url.replace("//", "//ada:hunter%32@") + "/?token=hunter3";
    assert_probes(&desk, &url);
    for request in host.traffic().0 {
        assert_eq!(request.authorization.unwrap(), "Basic YWRhOmh1bnRlcjI=");
        assert_eq!(request.query, "token=hunter3");
    }
    let commands = [
        "list --tables URL",
        "list --json --tables URL",
        "probe hex-3 --tables URL",
        "probe dodgem-4-misere --tables URL",
        "verify dodgem-4-misere --tables URL",
        "fetch dodgem-4-misere --from URL",
        "fetch dodgem-4-misere URL",
        "generate hex-2 --tables URL",
        "probe URL",
        "probe dodgem-3 URL",
        "URL",
    ];
    desk.edit(&format!("site/{TABLE}/{LARGE}"), |file| file[20] ^= 1);
    let slips =
        [("%32", "/2"), ("://", ":/"), ("http", "htp"), ("http://", ""), ("http", "own,http")];
    let mistyped = slips.map(|(right, wrong)| url.replace(right, wrong));
    for (url, status) in
        [(&url, None), (&url, Some(401))].into_iter().chain(mistyped.iter().map(|it| (it, None)))
    {
        host.twist(move |_, response| response.status = status.unwrap_or(response.status));
        for command in commands {
            let ran = desk.run(&command.replace("URL", url));
            assert!(!format!("{ran:?}").contains("hunter"), "{command}: {ran:?}");
        }
    }
}

#[test]
fn a_search_reads_the_endgames_of_a_folder_that_stands_before_a_host() {
    let (desk, host) = hosted();
    desk.run("generate dodgem-6 --max-counters 2 --tables own").ok();
    // No first move reaches the endgames, so only the search can meet them.
    let outcome = |places: &str| {
        let probe = format!("probe dodgem-6 '4w1/3w2/2w3/6/6/bb4 w' --think 0 --json {places}");
        desk.run(&probe).json()["outcome"].take()
    };
    let places = [format!("--tables {}", host.url), format!("--tables own --tables {}", host.url)];
    assert_eq!(places.map(|places| outcome(&places)), ["unknown", "win"]);
}

#[test]
fn the_api_lists_a_hosted_table_as_it_lists_a_local_one() {
    let (desk, host) = hosted();
    desk.run("generate hex-3 --tables own").ok();
    desk.run("pack hex-3 --tables own --to site").ok();
    let [local, remote] = [desk.path("site"), host.url.into()].map(|location| {
        let storage = backsolve::storage::at(location).unwrap();
        let catalogue = backsolve::Catalogue::standard();
        let json = backsolve::api::list(&catalogue, &storage, &Default::default()).unwrap();
        String::from_utf8(json).unwrap()
    });
    assert!(local.contains(r#""table":"hex-3","positions":6046"#), "{local}");
    assert_eq!(local, remote);
}
