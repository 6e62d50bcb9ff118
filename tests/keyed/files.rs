//! A table with its index, as files and through the commands.

use crate::altered::Altered;
use crate::connect_four::CONNECT_FOUR;
use crate::graphs::Numbers;
use crate::quixo::QUIXO;
use crate::solved;
use backsolve::solve::{Options, generate_keyed, pack};
use backsolve::storage::Folder;
use backsolve::verify::Check;
use backsolve::{
    Cache, Catalogue, Error, ErrorKind, Form, Outcome, Prober, Table, UNWATCHED, Value,
};
use std::assert_matches;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tempfile::tempdir;

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(|file| file.unwrap());
    let files = files.filter(|file| file.path().extension().is_some_and(|end| end == "bst"));
    files.map(|file| (file.file_name().into(), fs::read(file.path()).unwrap())).collect()
}

fn catalogue() -> Catalogue {
    Catalogue::default().with_keyed(QUIXO).with_keyed(CONNECT_FOUR)
}

fn open(name: &str, tables: impl AsRef<Path>) -> backsolve::Result<Table> {
    catalogue().open(name, Folder::new(tables), Cache::default())
}

#[test]
fn the_bytes_depend_on_no_option() {
    for name in ["quixo-3", "connect-four-4"] {
        let made = [(1, None), (2, Some(26 << 20)), (5, None)].map(|(threads, memory)| {
            let options = Options { threads: Some(threads), memory, ..Options::default() };
            let tables = tempdir().unwrap();
            catalogue().generate(name, &tables, &options).unwrap();
            contents(&tables.path().join(name))
        });
        assert!(made[0].len() == 2 && made[0] == made[1] && made[0] == made[2], "{name}");
    }
}

#[test]
fn every_command_works() {
    let tables = tempdir().unwrap();
    let folder = tables.path().to_str().unwrap();
    for (command, code) in [
        ("probe quixo-3", 3),
        ("generate quixo-3 --estimate", 2),
        ("generate quixo-3 --max-counters 2", 2),
        ("generate Quixo-3x3", 0),
        ("generate connect-four-3x4-misere", 0),
        ("probe quixo-3 w../.../..._b", 0),
        ("probe quixo-3 .../.w./..._b", 2),
        ("probe connect-four-3x4-misere ..../..../w..._b", 0),
        ("probe connect-four-3x4-misere w.../..../...._b", 2),
        ("stats quixo-3", 0),
        ("verify quixo-3 --full", 0),
        ("verify connect-four-3x4-misere --full", 0),
        ("export quixo-3 --format csv -o FOLDER/all.csv", 0),
        ("pack quixo-3 --to FOLDER/packed", 0),
        ("play quixo-3 --side neither", 0),
        ("list", 0),
    ] {
        let words = command.split(' ').map(|word| word.replace("FOLDER", folder));
        let arguments = ["quixo", "--tables", folder].map(String::from).into_iter().chain(words);
        assert_eq!(backsolve::cli::run(catalogue(), arguments), ExitCode::from(code), "{command}");
    }
    let rows = fs::read_to_string(tables.path().join("all.csv")).unwrap().lines().count();
    assert_eq!(rows as u64, open("quixo-3", &tables).unwrap().coverage().positions + 1);

    let mut stock = assert_cmd::Command::new(env!("CARGO_BIN_EXE_backsolve"));
    let listed = stock.args(["list", "--tables", folder]).output().unwrap().stdout;
    let listed = String::from_utf8(listed).unwrap();
    let line = listed.lines().find(|line| line.contains("quixo-3")).unwrap();
    assert!(line.ends_with("a game that this program does not know"), "{listed}");
    assert!(!listed.contains("packed"), "{listed}");
}

#[test]
fn a_position_that_play_cannot_reach_is_refused() {
    let (quixo, _tables) = solved(QUIXO.game("quixo-3").unwrap());
    let error = quixo.value(quixo.parse(".../.w./... b").unwrap()).unwrap_err();
    let cause = r#"play cannot reach ".../.w./... b""#;
    assert_matches!(&error, Error::BadPosition(it) if it.starts_with(cause));

    // Even if it packs to the key of one that play does reach.
    let game = Numbers(|at| if at < 9 { Ok(vec![at + 1]) } else { Err(Outcome::Loss) });
    let (key, position) = (Box::new(|_: &_, at| at % 16), Box::new(|_: &_, key| key));
    let (count, _tables) = solved(Altered { game, key, position, canonical: Box::new(|_, at| at) });
    assert_eq!(count.value(2).unwrap(), Value::win(7));
    assert_eq!(count.value(18).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_packed_table_has_its_index_and_counts_its_size() {
    let (prober, _tables) = solved(CONNECT_FOUR.game("connect-four-4").unwrap());
    let table = Table::from(prober);
    for form in Form::ALL {
        let to = tempdir().unwrap();
        let packed = pack(&table, &to, form, UNWATCHED).unwrap();
        let sizes = contents(&to.path().join(table.name())).into_values().map(|it| it.len() as u64);
        let copy = open(table.name(), &to).unwrap();
        let verified = copy.verify(Check::Full, UNWATCHED).unwrap();
        assert_eq!([packed.files, verified.files], [2; 2]);
        assert_eq!(
            [packed.bytes, verified.bytes, copy.stats().unwrap().bytes],
            [sizes.sum::<u64>(); 3]
        );
        assert!(fs::read_to_string(to.path().join("SHA256SUMS")).unwrap().contains("/index.bst"));
    }
}

#[test]
fn a_probe_reads_few_keys_and_keeps_to_its_cache() {
    let (_, tables) = solved(CONNECT_FOUR.game("connect-four-4").unwrap());
    let cache = Cache::new(256 << 10);
    let table = catalogue().open("connect-four-4", Folder::new(&tables), cache.clone()).unwrap();
    assert_eq!(table.value(&table.start()).unwrap(), Value::DRAW);
    assert!((1..100 << 10).contains(&cache.used_bytes()), "{cache:?}");
    table.entries(0..table.coverage().positions, |_| true, |_, _| {}).unwrap();
    assert!(cache.used_bytes() <= 256 << 10, "{cache:?}");
}

#[test]
fn a_damaged_or_lost_index_is_named_and_mended() {
    let game = || QUIXO.game("quixo-3").unwrap();
    let (_, tables) = solved(game());
    let index = tables.path().join("quixo-3/index.bst");
    let sound = fs::read(&index).unwrap();
    for at in (0..sound.len()).step_by(7) {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        fs::write(&index, bytes).unwrap();
        let table = || open("quixo-3", &tables);
        let verified = table().and_then(|table| table.verify(Check::Checksums, UNWATCHED)).err();
        let probed = table().and_then(|table| table.value(&table.start()));
        assert!(probed.as_ref().is_ok_and(|&value| value == Value::win(7)) || probed.is_err());
        for error in [verified.unwrap()].into_iter().chain(probed.err()) {
            assert!(
                matches!(&error, Error::Damaged { file, .. } if *file == index),
                "{at}: {error}"
            );
        }
    }
    let generate = || generate_keyed(&game(), &tables, &Options::default()).unwrap();
    assert_eq!(generate().mended, [&*index]);
    fs::remove_file(&index).unwrap();
    assert_eq!(open("quixo-3", &tables).err().unwrap().kind(), ErrorKind::Missing);
    assert_eq!([generate().solved, generate().solved], [1, 0]);
    assert_eq!(fs::read(index).unwrap(), sound);
}

#[test]
fn a_table_of_other_rules_is_refused_and_made_again() {
    let count_to =
        |goal, end| Numbers(move |at| if at < goal { Ok(vec![at + 1]) } else { Err(end) });
    // The last two differ only further from the start than opening looks.
    for (old, new) in [(9, 9), (9, 11), (9001, 9001), (9001, 9003)] {
        let (_, tables) = solved(count_to(old, Outcome::Win));
        let (before, game) =
            (contents(&tables.path().join("numbers")), count_to(new, Outcome::Loss));
        let stale = Prober::open_keyed(count_to(new, Outcome::Loss), &tables);
        assert!(old > 9 || stale.is_err());
        let stale = stale.and_then(|prober| prober.verify(Check::Full, UNWATCHED));
        assert_matches!(stale, Err(Error::Outdated { .. }));

        assert_eq!(generate_keyed(&game, &tables, &Options::default()).unwrap().outdated.len(), 2);
        assert_eq!(contents(&tables.path().join("numbers/outdated")), before);
        let prober = Prober::open_keyed(game, &tables).unwrap();
        assert_eq!(prober.value(0).unwrap(), Value::win(new as u32));
    }
}

#[test]
fn packing_over_a_table_of_other_rules_sets_it_aside() {
    // The last pair have as many positions, and differ only further from the start than opening looks.
    let count_to = |goal, last| {
        Numbers(move |at| match at {
            _ if at < goal => Ok(vec![at + 1]),
            _ if at == goal => Ok(vec![last]),
            _ => Err(Outcome::Loss),
        })
    };
    for (old, new) in [((9, 10), (11, 12)), ((9001, 9002), (9001, 9005))] {
        let to = tempdir().unwrap();
        let pack_as = |(goal, last), form| {
            let (prober, _tables) = solved(count_to(goal, last));
            pack(&Table::from(prober), &to, form, UNWATCHED).unwrap();
        };
        pack_as(old, Form::Full);
        let before = contents(&to.path().join("numbers"));
        pack_as(new, Form::Compact);
        assert_eq!(contents(&to.path().join("numbers/outdated")), before);
        let packed = Prober::open_keyed(count_to(new.0, new.1), &to).unwrap();
        assert_eq!(packed.verify(Check::Full, UNWATCHED).unwrap().files, 2);
        assert_eq!(fs::read_to_string(to.path().join("SHA256SUMS")).unwrap().lines().count(), 2);
    }
}
