//! Games that are too large, and runs that are watched.

use crate::graphs::Numbers;
use backsolve::Error;
use backsolve::game::Keyed;
use backsolve::solve::{Options, generate_keyed};
use std::assert_matches;
use std::ops::ControlFlow;

/// The error of a run, which must leave nothing behind.
pub fn refusal(game: &impl Keyed, options: &Options<'_>) -> Error {
    let tables = tempfile::tempdir().unwrap();
    let error = generate_keyed(game, &tables, options).unwrap_err();
    assert_eq!(tables.path().read_dir().unwrap().count(), 0);
    error
}

#[test]
fn a_game_without_end_stops_at_its_memory_with_the_count_so_far() {
    for moves in [1, 3, 60_000] {
        let game = Numbers(move |at: u64| {
            Ok((1..=moves).map(|nth| at.wrapping_mul(moves).wrapping_add(nth)).collect())
        });
        let error = refusal(&game, &Options { memory: Some(32 << 20), ..Options::default() });
        let message = error.to_string();
        assert!(matches!(error, Error::TooLarge(_)) && message.contains("32.0 MiB"), "{message}");
        let count: u64 = message.split(' ').find_map(|word| word.parse().ok()).unwrap();
        assert!((50_000..(32 << 20) / 16).contains(&count), "{message}");
    }
}

#[test]
fn a_watcher_is_told_the_count_and_can_stop_the_run() {
    let watch = |found, total| {
        assert_eq!(total, 0);
        if found < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let game = Numbers(|at| Ok(vec![at + 1]));
    let error = refusal(&game, &Options { watch: &watch, ..Options::default() });
    assert_matches!(error, Error::Interrupted);
}

#[test]
fn a_position_has_some_moves_and_not_too_many() {
    for (moves, cause) in [(0, "`ending`"), (65_536, "65535 moves")] {
        let error = refusal(&Numbers(move |_| Ok(vec![1; moves])), &Options::default()).to_string();
        assert!(error.contains("\"0\"") && error.contains(cause), "{error}");
    }
}
