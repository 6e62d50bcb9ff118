//! The explorer's calls, with no server between.

use crate::server::escaped;
use backsolve::api::{Call, Request};
use backsolve::game::{TextGame, Turn};
use backsolve::storage::Folder;
use backsolve::{Cache, Catalogue, Outcome, Result, Table};
use serde_json::{Value as Json, json};
use std::time::Duration;

fn call(table: &Table, name: &str, query: &str) -> Json {
    let request = Request {
        table,
        query,
        seed: 1,
        clock: Duration::default,
        is_cancelled: || false,
        advise: &|it| it,
    };
    serde_json::from_slice(&(Call::named(name).unwrap().answer)(&request).unwrap()).unwrap()
}

fn names(moves: &Json) -> Vec<&str> {
    moves.as_array().unwrap().iter().map(|step| step["move"].as_str().unwrap()).collect()
}

#[test]
fn without_depths_the_best_line_still_wins() {
    let packed = crate::without_depths();
    let table = Table::open("dodgem-3", &packed).unwrap();
    let line = call(&table, "line", "");
    let line = names(&line["line"]);
    let end = table.probe(&table.play(&table.start(), &line).unwrap()).unwrap();
    assert!(end.moves.is_empty(), "{line:?}");
    assert_eq!(end.value.outcome(), [Outcome::Win, Outcome::Loss][line.len() % 2]);
}

#[test]
fn the_best_line_shuns_a_third_repetition() {
    let table = Table::open("dodgem-4", tempfile::tempdir().unwrap()).unwrap();
    let game = "position=..../w.ww/b..b/....+b&moves=a2-b2+d3-d4+b2-a2+d4-d3+a2-b2+d3-d4+b2-a2";
    let (line, scene) = (call(&table, "line", game), call(&table, "scene", game));
    let mut moves = scene["moves"].as_array().unwrap().iter();
    assert_eq!(moves.find(|step| step["move"] == "d4-d3").unwrap()["outcome"], "draw");
    assert_eq!(line["line"][0], scene["moves"][0]);
}

/// Five moves, with names that look like a record's own signs.
struct Awkward;

impl TextGame for Awkward {
    fn name(&self) -> &str {
        "awkward"
    }

    fn start(&self) -> &str {
        ""
    }

    fn describe(&self, position: &str, turn: &mut Turn) -> Result<()> {
        if position.len() == 5 {
            turn.ending = Some(Outcome::Loss);
            return Ok(());
        }
        let child = format!("{position},");
        ["(1)", "1.", "1-0", "a", "A"].iter().try_for_each(|name| turn.add(position, name, &child))
    }
}

#[test]
fn a_game_of_strings_is_played_with_no_table_whatever_its_moves_are_called() {
    let (catalogue, folder) = (Catalogue::of_text(Awkward), Folder::new("no such folder"));
    let table = catalogue.open_if_any("awkward", folder, Cache::default()).unwrap();
    let moves = format!("moves={}", escaped("1. ((1)) 1-0 A (a)"));
    let record = call(&table, "record", &moves);
    assert_eq!(names(&record["moves"]), ["1.", "(1)", "1-0", "A", "a"]);
    assert_eq!(record["parents"], json!([null, null, 0, 2, 2]));
    let scene = call(&table, "scene", "");
    assert_eq!([&scene["value"]["outcome"], &scene["missing"]["kind"]], ["unknown", "missing"]);
    assert_eq!(call(&table, "scene", "think=1")["value"]["outcome"], "win");
}
