//! A table answers only if it matches the game's current code.

use crate::graphs::Numbers;
use crate::host::Host;
use crate::quixo::QUIXO;
use crate::solved;
use backsolve::game::{TextGame, Turn};
use backsolve::solve::{Options, pack};
use backsolve::storage::{Folder, Remote};
use backsolve::verify::Check;
use backsolve::{Cache, Catalogue, Error, Form, Outcome, Prober, Table, UNWATCHED, Value};
use std::assert_matches;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tempfile::{TempDir, tempdir};

/// The chain is longer than the fingerprint's sample, which therefore misses its end.
const CHAIN_LENGTH: u32 = 3000;

/// A chain of forced moves, and then either a terminal position or a cycle with an optional exit.
#[derive(Clone, Copy)]
struct Chain {
    version: &'static str,
    tail: Tail,
}

#[derive(Clone, Copy)]
enum Tail {
    Terminal(Outcome),
    Cycle { has_exit: bool },
}

const LOSS_V1: Chain = Chain { version: "1", tail: Tail::Terminal(Outcome::Loss) };
const LOSS_V2: Chain = Chain { version: "2", ..LOSS_V1 };
const WIN_V3: Chain = Chain { version: "3", tail: Tail::Terminal(Outcome::Win) };

impl TextGame for Chain {
    fn name(&self) -> &str {
        "chain"
    }

    fn rules_version(&self) -> Option<&str> {
        Some(self.version)
    }

    fn start(&self) -> &str {
        "0"
    }

    fn describe(&self, position: &str, turn: &mut Turn) -> backsolve::Result<()> {
        match (position, self.tail) {
            ("end", Tail::Terminal(outcome)) => turn.ending = Some(outcome),
            ("end", Tail::Cycle { has_exit }) => {
                turn.add(position, "loop", "loop")?;
                if has_exit {
                    turn.add(position, "exit", "exit")?;
                }
            }
            ("loop", _) => turn.add(position, "back", "end")?,
            ("exit", _) => turn.ending = Some(Outcome::Loss),
            _ => match position.parse::<u32>().unwrap() + 1 {
                CHAIN_LENGTH => turn.add(position, "next", "end")?,
                next => turn.add(position, "next", &next.to_string())?,
            },
        }
        Ok(())
    }
}

fn generate_table(game: Chain) -> TempDir {
    let tables = tempdir().unwrap();
    Catalogue::of_text(game).generate("chain", &tables, &Options::default()).unwrap();
    tables
}

/// Returns the table, and whether opening verified it.
fn open_table(game: Chain, tables: impl AsRef<Path>) -> backsolve::Result<(Table, bool)> {
    let was_verified = AtomicBool::new(false);
    let on_progress = |_, _| {
        was_verified.store(true, Relaxed);
        ControlFlow::Continue(())
    };
    let storage = backsolve::storage::at(tables)?;
    let table = Catalogue::of_text(game).open_with_progress(
        "chain",
        storage,
        Cache::default(),
        &on_progress,
    )?;
    Ok((table, was_verified.into_inner()))
}

fn publish_table(game: Chain, tables: impl AsRef<Path>, form: Form) -> TempDir {
    let site = tempdir().unwrap();
    pack(&open_table(game, &tables).unwrap().0, &site, form, UNWATCHED).unwrap();
    site
}

#[test]
fn other_code_verifies_a_table_once() {
    let tables = generate_table(LOSS_V1);
    let was_verified =
        [LOSS_V1, LOSS_V2, LOSS_V2, LOSS_V1].map(|game| open_table(game, &tables).unwrap().1);
    assert_eq!(was_verified, [false, true, false, false]);
    for _ in 0..2 {
        assert_matches!(open_table(WIN_V3, &tables).err(), Some(Error::Outdated { .. }));
    }
}

#[test]
fn a_recorded_pass_does_not_cover_other_values() {
    let tables = generate_table(LOSS_V1);
    open_table(LOSS_V2, &tables).unwrap();
    let part = format!("chain/full-0-{}.bst", CHAIN_LENGTH + 1);
    fs::copy(generate_table(WIN_V3).path().join(&part), tables.path().join(&part)).unwrap();
    assert_matches!(open_table(LOSS_V2, &tables).err(), Some(Error::Outdated { .. }));
}

#[test]
fn an_unpinned_rust_game_is_identified_by_its_code() {
    let count_to_end = |position, outcome| match position {
        ..9001 => Ok(vec![position + 1]),
        _ => Err(outcome),
    };
    let original = move |position| count_to_end(position, Outcome::Loss);
    let (_, tables) = solved(Numbers(original));
    let markers = tables.path().join("numbers/.verified");
    Prober::open_keyed(Numbers(original), &tables).unwrap();
    assert!(!markers.exists());
    // Closures of one function share a type name, so these stand for other builds by their types.
    let edited: Box<dyn Fn(u64) -> _ + Send + Sync> =
        Box::new(move |position| count_to_end(position, Outcome::Win));
    assert_matches!(
        Prober::open_keyed(Numbers(edited), &tables).err(),
        Some(Error::Outdated { .. })
    );
    Prober::open_keyed(Numbers(Box::new(original)), &tables).unwrap();
    assert!(markers.exists());
}

#[test]
fn a_form_without_depths_does_not_pass_with_a_cycle_of_false_wins() {
    let with_exit = Chain { version: "1", tail: Tail::Cycle { has_exit: true } };
    let without_exit = Chain { version: "2", tail: Tail::Cycle { has_exit: false } };
    let tables = generate_table(with_exit);
    for form in [Form::Wdl, Form::Outcome] {
        let site = publish_table(with_exit, &tables, form);
        let message = open_table(without_exit, &site).err().unwrap().to_string();
        assert!(message.contains("can go on for ever"), "{message}");
        assert!(open_table(Chain { version: "3", ..with_exit }, &site).unwrap().1);
    }
}

#[test]
fn packing_and_generating_record_the_current_version() {
    let tables = generate_table(LOSS_V1);
    let site = publish_table(LOSS_V2, &tables, Form::Full);
    let (table, was_verified) = open_table(LOSS_V2, Host::of(site.path().into()).url).unwrap();
    assert!(!was_verified);
    assert_eq!(table.value("0").unwrap(), Value::loss(CHAIN_LENGTH));

    let repinned = Chain { version: "4", ..LOSS_V1 };
    let generated = Catalogue::of_text(repinned).generate("chain", &tables, &Options::default());
    assert_eq!(generated.unwrap().kept, 2);
    assert!(!open_table(repinned, &tables).unwrap().1);
}

#[test]
fn fetching_keeps_a_correct_table_and_reports_an_outdated_one() {
    let site = publish_table(WIN_V3, generate_table(WIN_V3), Form::Full);
    let remote = Remote::at(&Host::of(site.path().into()).url).unwrap();
    let tables = generate_table(LOSS_V1);
    let fetch = |game| Catalogue::of_text(game).fetch("chain", &remote, &tables, None, UNWATCHED);
    // Under the second version, neither table is known to be right.
    for game in [LOSS_V1, LOSS_V2] {
        assert_matches!(fetch(game), Err(Error::Foreign { .. }));
        assert!(!open_table(LOSS_V1, &tables).unwrap().1);
    }
    let outdated = fetch(WIN_V3).unwrap().outdated;
    assert!(outdated.len() == 1 && outdated[0].is_file(), "{outdated:?}");
    let (table, _) = open_table(WIN_V3, &tables).unwrap();
    assert_eq!(table.value("0").unwrap(), Value::win(CHAIN_LENGTH));
    assert_eq!(
        pack(&table, generate_table(LOSS_V1), Form::Full, UNWATCHED).unwrap().outdated.len(),
        1
    );
}

#[test]
fn an_index_from_another_run_is_refused() {
    // Both have as many positions and the same fingerprint.
    let count_then_jump = |last| {
        Numbers(move |position| match position {
            ..9001 => Ok(vec![position + 1]),
            9001 => Ok(vec![last]),
            _ => Err(Outcome::Loss),
        })
    };
    let (_, tables) = solved(count_then_jump(9002));
    let (_, other) = solved(count_then_jump(9005));
    let index = "numbers/index.bst";
    fs::copy(other.path().join(index), tables.path().join(index)).unwrap();
    let message = Prober::open_keyed(count_then_jump(9002), &tables).err().unwrap().to_string();
    assert!(message.contains("index.bst and the values of numbers were written by"), "{message}");
}

/// Never regenerate these fixtures: version 0.2.0 wrote them.
#[test]
fn a_keyed_table_of_format_version_2_opens_whole() {
    let (fresh, _tables) = solved(QUIXO.game("quixo-3").unwrap());
    for form in [Form::Full, Form::Wdl] {
        // A copy, since opening records its pass beside the parts.
        let tables = tempdir().unwrap();
        let copy = tables.path().join("quixo-3");
        fs::create_dir(&copy).unwrap();
        let fixtures = format!("{}/tests/fixtures/version-2", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(format!("{fixtures}/{form}/quixo-3")).unwrap().flatten() {
            fs::copy(file.path(), copy.join(file.file_name())).unwrap();
        }
        let catalogue = Catalogue::default().with_keyed(QUIXO);
        let table = catalogue.open("quixo-3", Folder::new(&tables), Cache::default()).unwrap();
        assert_eq!(table.verify(Check::Full, UNWATCHED).unwrap().positions, 2219);
        assert_eq!(table.stats().unwrap().digest, fresh.stats().unwrap().digest);
        assert_eq!(table.outcome(&table.start()).unwrap(), Some(Outcome::Win));
    }
}
