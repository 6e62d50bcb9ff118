//! `probe --think`.

use crate::{backsolve, succeed};
use serde_json::{Value as Json, json};
use std::assert_matches;

/// White's four counters are off before Black's one, but are past a table of three.
const RACE: &str = "....w/....w/....w/....w/b.... w";

#[test]
fn only_what_is_proved_has_an_outcome() {
    let none = tempfile::tempdir().unwrap();
    let probe = |arguments: &str| -> Json {
        let mut command = backsolve(none.path(), &format!("probe {arguments} --json --line"));
        serde_json::from_str(&succeed(&mut command)).unwrap()
    };
    let start = probe("dodgem-8 --think 0.05");
    let moves = start["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &start["line"]), (8, &Json::Null));
    for valued in moves.iter().chain([&start]) {
        assert_eq!((&valued["outcome"], &valued["depth"]), (&json!("unknown"), &Json::Null));
    }
    // A proof ends the search, however long it might have gone on.
    let race = probe(&format!("dodgem-5 {RACE} --think 3600"));
    assert_eq!((&race["outcome"], &race["depth"]), (&json!("win"), &Json::Null));
    assert_eq!(race["moves"][0]["outcome"], "win");
    assert_eq!(probe("dodgem-4 --think 3600"), probe("dodgem-4"));

    let text = succeed(&mut backsolve(none.path(), "probe dodgem-8 --think 0"));
    assert!(text.contains("The outcome is unknown") && text.contains("Best move: a"), "{text}");
    assert_eq!(backsolve(none.path(), "probe dodgem-8").output().unwrap().status.code(), Some(3));
}

#[test]
fn a_batch_mixes_the_table_and_the_search() {
    let tables = tempfile::tempdir().unwrap();
    succeed(&mut backsolve(tables.path(), "generate dodgem-5 --max-counters 3"));
    let file = tables.path().join("positions.txt");
    let lines = ["w..../w..../w..../w..../.bbbb w", RACE, "4w/5/5/5/b4 w", "5/5/5/5/1bbbb b"];
    std::fs::write(&file, lines.join("\n")).unwrap();
    let text = succeed(backsolve(tables.path(), "probe dodgem-5 --think 0.01 --batch").arg(file));
    let rows = Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split('\t').skip(1))));
    assert_matches!(rows[0][..], ["unknown", "", best] if best.starts_with('a'));
    assert_matches!(rows[1][..], ["win", "", best] if best.ends_with("-off"));
    assert_eq!(rows[2..], [["win", "1", "e5-off"], ["loss", "0", ""]]);
}

#[test]
fn a_time_is_read_as_people_type_it() {
    let none = tempfile::tempdir().unwrap();
    let run = |time| backsolve(none.path(), "probe dodgem-3 --think").arg(time).output().unwrap();
    for time in ["2", ".5", "0,25", "1.5s", "3 s"] {
        assert!(run(time).status.success(), "{time}");
    }
    for time in ["-1", "nan", "inf", "1e9", "soon", "250ms", ""] {
        let output = run(time);
        assert_eq!(output.status.code(), Some(2), "{time}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("a number of seconds"), "{time}");
    }
}
