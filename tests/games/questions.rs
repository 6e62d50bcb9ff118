//! Reachable positions, filters and boards, for every game.

use crate::plain::{Rows, reachable, rows_of, selected, with_reachable};
use crate::solved::Solved;
use backsolve::solve::{Options, generate_named, pack};
use backsolve::{Boards, Error, Filter, Form, Outcome, Query, Table, UNWATCHED, Value};
use std::assert_matches;
use std::collections::BTreeSet;

const GAMES: &str = "dodgem-3 dodgem-3x4 dodgem-3-misere-blocked-loses star-nim-9 cram-12 \
    get-even-301 triplet-3 triplet-3x4-misere triplet-4-squares hex-3 rex-2x4 lewthwaite-3-runs \
    lewthwaite-2x4 meander-3";

fn games() -> impl Iterator<Item = Solved> {
    GAMES.split(' ').map(Solved::new)
}

fn keeping(rows: &Rows, keep: impl Fn(&str, Value) -> bool) -> Rows {
    let mut kept = rows.clone();
    kept.retain(|position, value| keep(position, *value));
    kept
}

/// The first two are also the counts of GamesmanClassic.
#[test]
fn dodgem_has_the_published_counts_of_reachable_positions() {
    for (name, counts) in [
        ("dodgem-3", [1123, 840, 0]),
        ("dodgem-4", [209_489, 149_130, 35_281]),
        ("dodgem-3x4", [11_369, 8554, 987]),
        ("dodgem-4x5", [3_082_940, 2_254_611, 1_018_491]),
    ] {
        let solved = Solved::new(name);
        let reached = solved.table.select(&with_reachable(), UNWATCHED).unwrap();
        let found = reached.stats(UNWATCHED).unwrap().counts;
        assert_eq!([found.win, found.loss, found.draw], counts, "{name}");
    }
}

#[test]
fn reachable_positions_are_those_of_a_plain_search() {
    for Solved { name, table, .. } in &Vec::from_iter(games()) {
        assert!(selected(table, &with_reachable()) == reachable(table), "{name}");
    }
}

#[test]
fn each_group_has_its_own_rows_and_its_longest_win() {
    for Solved { name, table, .. } in &Vec::from_iter(games()) {
        for query in [Query::default(), with_reachable()] {
            let stats = table.select(&query, UNWATCHED).unwrap().stats(UNWATCHED).unwrap();
            assert!(query.reachable || stats == table.stats().unwrap(), "{name}");
            let mut all = Rows::new();
            for group in stats.groups {
                let typed = group.name.to_uppercase().replace(" COUNTERS", "");
                let rows = selected(table, &Query { group: Some(typed), ..query.clone() });
                assert_eq!(rows.len() as u64, group.counts.total(), "{name} {}", group.name);
                let longest = rows.values().filter(|value| value.outcome() == Outcome::Win).min();
                assert_eq!(longest, group.longest_win_position.map(|it| &rows[&it]), "{name}");
                all.extend(rows);
            }
            assert!(all == selected(table, &query), "{name}");
        }
    }
}

#[test]
fn a_group_of_dodgem_is_the_mover_s_counters_against_the_other_s() {
    let table = &Solved::new("dodgem-3x4").table;
    let counters = |position: &str, side| position[..14].matches(side).count();
    for (group, mover, other) in [("3v2", 3, 2), ("1 vs 0", 1, 0)] {
        let expected = keeping(&reachable(table), |position, _| {
            let [own, others] = if position.ends_with('w') { ['w', 'b'] } else { ['b', 'w'] };
            (counters(position, own), counters(position, others)) == (mover, other)
        });
        let query = Query { group: Some(group.into()), ..with_reachable() };
        assert!(!expected.is_empty() && selected(table, &query) == expected, "{group}");
    }
}

fn passed(position: &str) -> String {
    match *Vec::from_iter(position.split(' ')) {
        [board, "w"] => format!("{board} b"),
        [board, "b"] => format!("{board} w"),
        [pile, mover, other] => format!("{pile} {other} {mover}"),
        _ => position.into(),
    }
}

#[test]
fn only_moves_and_zugzwangs_are_as_they_are_defined() {
    let (mut only_moves, mut zugzwangs) = (0, 0);
    for solved in games() {
        let Solved { name, table, .. } = &solved;
        for query in [Query::default(), with_reachable()] {
            let all = selected(table, &query);
            let expected = keeping(&all, |position, value| {
                let moves = solved.moves(position).into_iter();
                let keeping = moves.filter(|step| step.value.outcome() == value.outcome());
                value.outcome() != Outcome::Loss && keeping.count() == 1
            });
            assert!(
                selected(table, &Query { only_move: true, ..query.clone() }) == expected,
                "{name}"
            );
            only_moves += expected.len();

            let query = Query { zugzwang: true, ..query };
            if name.contains("ex-") {
                let refusal = table.select(&query, UNWATCHED).err().unwrap().to_string();
                assert!(
                    refusal.contains("does not apply") && refusal.contains("other side to move")
                );
                continue;
            }
            let expected = keeping(&all, |position, value| {
                !solved.moves(position).is_empty()
                    && solved.value(&passed(position)).outcome().reversed() > value.outcome()
            });
            assert!(selected(table, &query) == expected, "{name}");
            zugzwangs += expected.len();
        }
    }
    assert!(only_moves > 1000 && zugzwangs > 1000);
}

#[test]
fn a_sample_of_any_query_is_the_start_of_one_order_in_every_form() {
    let (full, scratch) =
        (Table::open("dodgem-4", "tablebases").unwrap(), tempfile::tempdir().unwrap());
    pack(&full, &scratch, Form::Outcome, UNWATCHED).unwrap();
    let packed = Table::open("dodgem-4", &scratch).unwrap();
    let draws = Filter { outcomes: vec![Outcome::Draw], ..Filter::default() };
    for query in [
        Query { group: Some("2v0".into()), ..with_reachable() },
        Query { only_move: true, values: draws, ..with_reachable() },
        Query { zugzwang: true, group: Some("3v3".into()), ..Query::default() },
    ] {
        let [selection, other] = [&full, &packed].map(|it| it.select(&query, UNWATCHED).unwrap());
        let all = selection.sample(u64::MAX, 3, UNWATCHED).unwrap();
        assert!(all.len() > 50 && rows_of(&selection, all.clone()) == selected(&full, &query));
        for count in [1, 50, all.len()] {
            assert_eq!(other.sample(count as u64, 3, UNWATCHED).unwrap(), all[..count]);
        }
    }
}

#[test]
fn what_does_not_apply_says_why() {
    let tables = tempfile::tempdir().unwrap();
    let endgames = Options { max_counters: Some(2), ..Options::default() };
    generate_named("dodgem-5", &tables, &endgames).unwrap();
    let table = Table::open("dodgem-5", &tables).unwrap();
    let refusal = |query| table.select(&query, UNWATCHED).err().unwrap();
    assert_matches!(refusal(with_reachable()), Error::Missing(it) if it.what.contains("start"));
    let group = Query { group: Some("3v3".into()), ..Query::default() };
    assert!(refusal(group).to_string().ends_with("they are 1v1, 1v2, 2v1, 2v2"));
    let refusal = Boards::of(&Solved::new("get-even-27").table).err().unwrap();
    assert!(refusal.to_string().contains("not played on a grid"));
}

#[test]
fn boards_and_masks_say_what_the_texts_do() {
    for solved in games().filter(|solved| !solved.name.starts_with("get-even")) {
        let Solved { name, table, .. } = &solved;
        let (boards, mut used) = (Boards::of(table).unwrap(), BTreeSet::new());
        let actions = boards.actions().unwrap();
        let named = |mask: &[bool]| {
            BTreeSet::from_iter(actions.iter().zip(mask).filter(|it| *it.1).map(|it| it.0.clone()))
        };
        let (mut cells, mut text) = (vec![0; boards.shape().iter().product()], String::new());
        for (position, value) in
            reachable(table).into_iter().chain(selected(table, &Query::default()))
        {
            let white_to_move = boards.read(&position, &mut cells);
            boards.write(&cells, white_to_move, &mut text).unwrap();
            assert_eq!(text, position);
            let [mut legal, mut keeps] = [(); 2].map(|()| vec![false; actions.len()]);
            let (found, best) = boards.masks(&text, &mut legal, &mut keeps).unwrap();
            let mut moves = solved.moves(&position);
            assert_eq!(
                (found, best.map(|at| &actions[at])),
                (value, moves.first().map(|it| &it.name))
            );
            assert_eq!(named(&legal), moves.iter().map(|step| step.name.clone()).collect());
            moves.retain(|step| step.value.outcome() == value.outcome());
            assert_eq!(named(&keeps), moves.into_iter().map(|step| step.name).collect());
            used.extend(named(&legal));
        }
        // In the sliding games, some slides are only in positions that play does not reach.
        assert!(used.len() == actions.len() || name.starts_with(['l', 'm']), "{name}");
    }
}
