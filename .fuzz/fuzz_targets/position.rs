//! The position parser of every game: text is refused, or is a position that prints, reads back
//! the same and, on the small boards, has a value that follows from its moves.
#![no_main]

use backsolve::solve::Options;
use backsolve::storage::Folder;
use backsolve::{Cache, Catalogue, Error, Table};
use libfuzzer_sys::fuzz_target;
use std::assert_matches;
use std::sync::LazyLock;

const SOLVED: &str = "dodgem-3 star-nim-7 get-even-27 cram-9 treblecross-8 triplet-3 \
    triplet-3-misere triplet-3x4-squares hex-1 hex-3 rex-2 lewthwaite-3 lewthwaite-2x3-runs meander-3";

/// The widest boards, where a shift could overflow.
const UNSOLVED: &str = "dodgem-8 star-nim-127 cram-127 get-even-99999-take255 treblecross-70 \
    triplet-3x12-squares triplet-40x1 hex-5 rex-2x12 lewthwaite-1x30 lewthwaite-5 meander-5";

/// Each table, and whether it is solved.
static TABLES: LazyLock<Vec<(Table, bool)>> = LazyLock::new(|| {
    let catalogue = Catalogue::standard();
    assert!(catalogue.families().iter().all(|family| SOLVED.contains(family.name)));
    let folder = tempfile::tempdir().unwrap();
    let solved = SOLVED.split(' ').map(|name| {
        catalogue.generate(name, &folder, &Options::default()).unwrap();
        let files = folder.path().join(name).read_dir().unwrap();
        (Table::from_bytes(files.map(|file| std::fs::read(file.unwrap().path()).unwrap())), true)
    });
    let open = |name| catalogue.open_if_any(name, Folder::new(&folder), Cache::new(0));
    let unsolved = UNSOLVED.split(' ').map(|name| (open(name), false));
    solved.chain(unsolved).map(|(table, is_solved)| (table.unwrap(), is_solved)).collect()
});

fuzz_target!(init: { LazyLock::force(&TABLES); }, |input: (u8, u8, u8, &str)| {
    let (table, before, after, typed) = input;
    let (table, is_solved) = &TABLES[usize::from(table) % TABLES.len()];
    // Some of the start is kept on each side, so that large boards are within reach.
    let start = table.start();
    let before = start.len().min(before.into());
    let after = before.max(start.len().saturating_sub(after.into()));
    match table.play(&[&start[..before], typed, &start[after..]].concat(), &[]) {
        Ok(printed) => {
            assert_eq!(table.play(&printed, &[]).unwrap(), printed);
            if *is_solved {
                for step in table.probe(&printed).unwrap().moves {
                    assert_eq!(table.play(&printed, &[&step.name]).unwrap(), step.position);
                }
            }
        }
        Err(error) => {
            assert_matches!(error, Error::BadPosition(_));
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    }
});
