//! However a table is made, its files are the same.

use crate::{RULE_SETS, generated};
use backsolve::solve::{
    Cluster, Options, Solver, VectorPath, estimate_named, generate_named, pack,
};
use backsolve::{Error, Form, Table, UNWATCHED};
use std::assert_matches;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Barrier, Mutex};
use tempfile::TempDir;

fn files(tables: impl AsRef<Path>, name: &str) -> BTreeMap<OsString, Vec<u8>> {
    let entries = tables.as_ref().join(name).read_dir().unwrap().map(Result::unwrap);
    let files: BTreeMap<_, _> =
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect();
    assert!(!files.is_empty());
    files
}

fn assert_same(name: &str, base: Options, others: impl IntoIterator<Item = Options<'static>>) {
    let expected = files(generated(name, &base), name);
    for (number, options) in others.into_iter().enumerate() {
        assert!(files(generated(name, &options), name) == expected, "{name}, options {number}");
    }
}

#[test]
fn every_solver_and_vector_path_writes_the_same_bytes() {
    let whole = RULE_SETS.iter().flat_map(|rules| {
        ["3", "4", "3x5", "4x3"].map(|size| (format!("dodgem-{size}{rules}"), None))
    });
    let endgames = [
        ("dodgem-5-misere", 3),
        ("dodgem-6", 2),
        ("dodgem-7", 2),
        ("dodgem-8", 2),
        ("dodgem-3x8", 4),
        ("dodgem-8x7", 2),
    ];
    for (name, max_counters) in whole.chain(endgames.map(|(name, most)| (name.into(), Some(most))))
    {
        assert_same_on_every_path(&name, Options { max_counters, ..Options::default() });
    }
}

fn assert_same_on_every_path(name: &str, base: Options<'static>) {
    let paths =
        VectorPath::available().into_iter().map(|path| Options { vector_path: Some(path), ..base });
    assert_same(name, Options { solver: Some(Solver::General), ..base }, paths);
}

#[test]
fn hex_and_rex_are_the_same_by_every_solver_and_vector_path() {
    for size in ["1", "2", "3", "4", "1x13", "13x1", "2x7", "4x3", "3x5"] {
        for game in ["hex", "rex"] {
            assert_same_on_every_path(&format!("{game}-{size}"), Options::default());
        }
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn hex_and_rex_in_many_parts_are_the_same_by_every_solver_and_vector_path() {
    for name in ["hex-3x6", "rex-9x2"] {
        assert_same_on_every_path(name, Options::default());
    }
}

#[test]
fn hex_is_the_same_on_any_threads_in_any_memory() {
    let base = Options { threads: Some(3), ..Options::default() };
    let (least, ample) =
        estimate_named("hex-3x6", "no such folder", &base).unwrap().memory.unwrap();
    let within = |memory| Options { memory: Some(memory), ..base };
    let many_threads = Options { threads: Some(16), ..base };
    assert_same("hex-3x6", many_threads, [least, (3 * least + ample) / 4].map(within));
}

#[test]
fn order_5_is_the_same_by_either_solver_on_any_threads_in_the_least_memory() {
    let base = Options::default();
    let one_thread = Options { threads: Some(1), ..base };
    let least =
        estimate_named("dodgem-5", "no such folder", &one_thread).unwrap().memory.unwrap().0;
    let others = [
        Options { solver: Some(Solver::General), ..base },
        Options { threads: Some(7), ..base },
        Options { memory: Some(least), ..one_thread },
    ];
    assert_same("dodgem-5", base, others);
}

#[test]
fn regenerating_gives_the_shipped_tables_and_their_checksums() {
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("tablebases");
    let listed = fs::read_to_string(shipped.join("SHA256SUMS")).unwrap();
    let mut names: Vec<&str> =
        listed.lines().map(|line| line[66..].split('/').next().unwrap()).collect();
    names.dedup();
    assert!(names.contains(&"dodgem-3") && names.contains(&"dodgem-4"));
    let packed = TempDir::new().unwrap();
    for name in names {
        let tables = generated(name, &Options::default());
        assert!(files(&tables, name) == files(&shipped, name), "{name}");
        pack(&Table::open(name, &tables).unwrap(), &packed, Form::Full, UNWATCHED).unwrap();
    }
    assert_eq!(fs::read_to_string(packed.path().join("SHA256SUMS")).unwrap(), listed);
}

#[test]
fn a_run_stopped_by_its_watcher_keeps_its_parts_and_resumes() {
    stop_and_resume("dodgem-5", 4);
    stop_and_resume("rex-3x6", 2);
}

fn stop_and_resume(name: &str, least_kept: usize) {
    let tables = TempDir::new().unwrap();
    let watch = |done, total| {
        if done * 3 > total * 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let stopped = generate_named(name, &tables, &Options { watch: &watch, ..Options::default() });
    assert_matches!(stopped, Err(Error::Interrupted));
    let resumed = generate_named(name, &tables, &Options::default()).unwrap();
    assert!(resumed.kept >= least_kept && resumed.solved > 0, "{resumed:?}");
    assert!(files(&tables, name) == files(generated(name, &Options::default()), name));
}

const RANKS: usize = 3;

/// Threads that stand in for a cluster's processes.
struct Rank<'a>(usize, &'a Barrier, &'a Mutex<[Vec<bool>; RANKS]>);

impl Cluster for Rank<'_> {
    fn rank(&self) -> usize {
        self.0
    }

    fn size(&self) -> usize {
        RANKS
    }

    fn on_this_machine(&self) -> usize {
        RANKS
    }

    fn combine(&self, flags: &mut [bool]) {
        let Self(rank, barrier, board) = self;
        board.lock().unwrap()[*rank] = flags.to_vec();
        barrier.wait();
        for raised in board.lock().unwrap().iter() {
            flags.iter_mut().zip(raised).for_each(|(flag, raised)| *flag |= raised);
        }
        barrier.wait();
    }
}

#[test]
fn three_ranks_write_the_same_bytes_as_one_and_fail_together() {
    ["dodgem-5", "hex-3x6"].into_iter().for_each(fail_and_resume_on_three_ranks);
}

fn fail_and_resume_on_three_ranks(name: &str) {
    let (tables, barrier, board) = (TempDir::new().unwrap(), Barrier::new(RANKS), Mutex::default());
    let run = |failing: Option<usize>| {
        let rank = |rank| {
            let watch = |done, _| {
                if done > 0 && failing == Some(rank) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let options = Options {
                cluster: &Rank(rank, &barrier, &board),
                watch: &watch,
                ..Options::default()
            };
            generate_named(name, &tables, &options).is_ok()
        };
        std::thread::scope(|scope| {
            [0, 1, 2].map(|at| scope.spawn(move || rank(at))).map(|rank| rank.join().unwrap())
        })
    };
    assert_eq!(run(Some(2)), [false; RANKS]);
    assert_eq!(run(None), [true; RANKS]);
    assert!(files(&tables, name) == files(generated(name, &Options::default()), name));
}
