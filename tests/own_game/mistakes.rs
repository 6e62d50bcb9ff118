//! No mistake in a game's code may leave a wrong table.

use crate::connect_four::{self, ConnectFour};
use crate::craft::reseal;
use crate::quixo::{Flaw, Quixo};
use backsolve::game::Game;
use backsolve::solve::{Options, generate, pack};
use backsolve::verify::Check;
use backsolve::{Error, ErrorKind, Form, Prober, UNWATCHED, Value};
use std::assert_matches;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use tempfile::tempdir;

fn value_of_start<G: Game>(game: G, tables: impl AsRef<Path>) -> backsolve::Result<Value> {
    let prober = Prober::open(game, tables)?;
    prober.value(prober.game().start())
}

#[track_caller]
fn assert_names<T>(result: backsolve::Result<T>, method: &str) {
    let Err(Error::BadGame(cause)) = result else { panic!("{method}: {:?}", result.err()) };
    let has_position = cause.split('"').nth(1).is_some_and(|quoted| quoted.contains('/'));
    assert!(cause.contains(&format!("`{method}`")) && has_position, "{method}: {cause}");
}

#[track_caller]
fn assert_stopped(game: impl Game, method: &str) {
    let tables = tempdir().unwrap();
    assert_names(generate(&game, &tables, &Options::default()), method);
    assert_eq!(tables.path().read_dir().unwrap().count(), 0);
}

#[test]
fn sound_games_are_solved_and_kept() {
    let tables = tempdir().unwrap();
    let (quixo, four) = (Quixo::new(Flaw::None), ConnectFour::new(connect_four::Flaw::None));
    for solved in [1, 0] {
        assert_eq!(generate(&quixo, &tables, &Options::default()).unwrap().solved, solved);
        assert_eq!(generate(&four, &tables, &Options::default()).unwrap().solved, solved);
    }
    assert_eq!(tables.path().join("quixo-3").read_dir().unwrap().count(), 1);
    assert_eq!(value_of_start(quixo, &tables).unwrap(), Value::win(7));
    assert_eq!(value_of_start(four, &tables).unwrap(), Value::DRAW);
}

#[test]
fn each_mistake_is_named_and_leaves_nothing() {
    for (flaw, method) in [
        (Flaw::NoParents, "parents"),
        (Flaw::ParentMissed, "parents"),
        (Flaw::ExtraParent, "parents"),
        (Flaw::ParentsListedOnce, "parents"),
        (Flaw::ParentOutOfRange, "parents"),
        (Flaw::IndexCollides, "locate"),
        (Flaw::IndexOffByOne, "locate"),
        (Flaw::TooFewPositions, "positions"),
        (Flaw::SparseSymmetry, "locate"),
        (Flaw::DenseSymmetry, "parents"),
        (Flaw::SlicesOutOfOrder, "slices"),
    ] {
        assert_stopped(Quixo::new(flaw), method);
    }
    for flaw in [connect_four::Flaw::HalfMirrored, connect_four::Flaw::WrongRuling] {
        assert_stopped(ConnectFour::new(flaw), "locate");
    }
}

/// Stops a run once it has solved the game, and puts its unchecked parts in the table's folder, as
/// version 0.1.0 would have left them.
fn solve_unchecked(game: &impl Game, tables: &Path) {
    let folder = tables.join(game.name());
    let unchecked = folder.join(".unchecked").join(game.name());
    let parts = || {
        let files = unchecked.read_dir().into_iter().flatten().map(|file| file.unwrap().path());
        files.filter(|file| file.extension().is_some_and(|end| end == "bst"))
    };
    let watch = |_, _| parts().next().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()));
    let stopped = generate(game, tables, &Options { watch: &watch, ..Options::default() });
    assert_matches!(stopped, Err(Error::Interrupted));
    assert_eq!(folder.read_dir().unwrap().count(), 1, "no part appears before it is checked");
    parts().for_each(|part| _ = fs::copy(&part, folder.join(part.file_name().unwrap())).unwrap());
}

#[test]
fn verify_names_the_method_and_not_the_file() {
    fn verify(game: impl Game) -> backsolve::Result<()> {
        let tables = tempdir().unwrap();
        solve_unchecked(&game, tables.path());
        Prober::open(game, &tables)?.verify(Check::Full, UNWATCHED).map(drop)
    }
    assert_names(verify(Quixo::new(Flaw::ParentMissed)), "parents");
    assert_names(verify(ConnectFour::new(connect_four::Flaw::HalfMirrored)), "locate");
}

#[test]
fn a_table_of_earlier_code_is_set_aside_and_made_again() {
    for earlier in [Flaw::Misere, Flaw::ParentMissed] {
        let tables = tempdir().unwrap();
        solve_unchecked(&Quixo::new(earlier), tables.path());
        let old = fs::read(tables.path().join("quixo-3/full-0-19683.bst")).unwrap();
        let stale = Prober::open(Quixo::new(Flaw::None), &tables);
        let stale = stale.and_then(|prober| prober.verify(Check::Full, UNWATCHED));
        assert_matches!(stale, Err(Error::Outdated { .. }));

        let generated = generate(&Quixo::new(Flaw::None), &tables, &Options::default()).unwrap();
        assert_eq!((generated.solved, generated.kept), (1, 0));
        assert_eq!(fs::read(&generated.outdated[0]).unwrap(), old);
        assert_eq!(value_of_start(Quixo::new(Flaw::None), &tables).unwrap(), Value::win(7));
    }
}

#[test]
fn a_table_of_other_rules_is_refused_on_opening() {
    let tables = tempdir().unwrap();
    generate(&Quixo::new(Flaw::None), &tables, &Options::default()).unwrap();
    for changed in [Flaw::Misere, Flaw::IndexOffByOne] {
        assert_matches!(
            Prober::open(Quixo::new(changed), &tables).err(),
            Some(Error::Outdated { .. })
        );
    }
    // No value depends on `parents` once the table is made.
    assert!(Prober::open(Quixo::new(Flaw::NoParents), &tables).is_ok());
}

#[test]
fn a_stopped_run_of_earlier_code_is_not_resumed() {
    let tables = tempdir().unwrap();
    solve_unchecked(&Quixo::new(Flaw::ParentMissed), tables.path());
    fs::remove_file(tables.path().join("quixo-3/full-0-19683.bst")).unwrap();
    generate(&Quixo::new(Flaw::None), &tables, &Options::default()).unwrap();
    assert_eq!(value_of_start(Quixo::new(Flaw::None), &tables).unwrap(), Value::win(7));
}

#[test]
fn a_wrong_table_does_not_outlast_a_refusal() {
    let (tables, game) = (tempdir().unwrap(), Quixo::new(Flaw::NoParents));
    solve_unchecked(&game, tables.path());
    assert_names(generate(&game, &tables, &Options::default()), "parents");
    assert_eq!(value_of_start(game, &tables).unwrap_err().kind(), ErrorKind::Missing);
}

#[test]
fn a_damaged_part_is_mended() {
    let (tables, game) = (tempdir().unwrap(), Quixo::new(Flaw::None));
    generate(&game, &tables, &Options::default()).unwrap();
    let part = tables.path().join("quixo-3/full-0-19683.bst");
    let sound = fs::read(&part).unwrap();
    fs::write(&part, &sound[..100]).unwrap();
    assert_eq!(generate(&game, &tables, &Options::default()).unwrap().mended, [&*part]);
    assert_eq!(fs::read(part).unwrap(), sound);
}

/// Takes the fingerprint out of a table's parts, as if format version 1 had written them.
fn without_fingerprints(folder: &Path) {
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    for part in files.filter(|file| file.extension().is_some_and(|end| end == "bst")) {
        let mut bytes = fs::read(&part).unwrap();
        bytes[43..51].fill(0);
        reseal(&mut bytes);
        fs::write(part, bytes).unwrap();
    }
}

#[test]
fn a_table_without_a_fingerprint_is_kept_and_is_refused_under_other_rules() {
    let (tables, game) = (tempdir().unwrap(), Quixo::new(Flaw::None));
    generate(&game, &tables, &Options::default()).unwrap();
    without_fingerprints(&tables.path().join("quixo-3"));
    assert_eq!(generate(&game, &tables, &Options::default()).unwrap().solved, 0);
    assert_eq!(value_of_start(game, &tables).unwrap(), Value::win(7));
    assert_matches!(
        Prober::open(Quixo::new(Flaw::Misere), &tables).err(),
        Some(Error::Outdated { .. })
    );
}

#[test]
fn no_packed_form_outlives_the_table_that_it_was_made_from() {
    let (tables, game) = (tempdir().unwrap(), Quixo::new(Flaw::Misere));
    generate(&game, &tables, &Options::default()).unwrap();
    pack(&Prober::open(game, &tables).unwrap().into(), &tables, Form::Wdl, UNWATCHED).unwrap();
    without_fingerprints(&tables.path().join("quixo-3"));
    fs::write(tables.path().join("quixo-3/full-0-19683.bst"), "").unwrap();
    generate(&Quixo::new(Flaw::None), &tables, &Options::default()).unwrap();
    let prober = Prober::open(Quixo::new(Flaw::None), &tables).unwrap();
    assert_eq!(prober.verify(Check::Full, UNWATCHED).unwrap().files, 1);
}

#[test]
fn packing_sets_aside_a_form_whose_values_differ_though_no_fingerprint_shows_it() {
    let site = tempdir().unwrap();
    let pack_as = |flaw, form| {
        let (tables, game) = (tempdir().unwrap(), Quixo::new(flaw));
        generate(&game, &tables, &Options::default()).unwrap();
        pack(&Prober::open(game, &tables).unwrap().into(), &site, form, UNWATCHED).unwrap();
    };
    pack_as(Flaw::Misere, Form::Wdl);
    without_fingerprints(&site.path().join("quixo-3"));
    pack_as(Flaw::None, Form::Full);
    pack_as(Flaw::None, Form::Outcome);
    let forms = Prober::open(Quixo::new(Flaw::None), &site).unwrap().verify(Check::Full, UNWATCHED);
    assert_eq!(forms.unwrap().files, 2);
}

#[test]
fn a_slip_leaves_the_table_in_place_and_no_old_table_is_overwritten() {
    let tables = tempdir().unwrap();
    let make = |flaw| generate(&Quixo::new(flaw), &tables, &Options::default());
    make(Flaw::None).unwrap();
    assert_names(make(Flaw::IndexOffByOne), "locate");
    assert_eq!(value_of_start(Quixo::new(Flaw::None), &tables).unwrap(), Value::win(7));
    let [first, second] =
        [Flaw::Misere, Flaw::None].map(|flaw| make(flaw).unwrap().outdated.remove(0));
    assert_ne!(fs::read(first).unwrap(), fs::read(second).unwrap());
}
