//! The packed forms against the full one, for every game.

use crate::solved;
use backsolve::Catalogue;
use backsolve::solve::{Packing, pack};
use backsolve::verify::Check;
use backsolve::{Error, Form, Table, UNWATCHED, Value};
use rayon::prelude::*;
use std::assert_matches;
use std::ops::Range;
use tempfile::TempDir;

fn packed(table: &Table, form: Form) -> (Table, TempDir) {
    let folder = TempDir::new().unwrap();
    pack(table, &folder, form, UNWATCHED).unwrap();
    (Table::open(table.name(), &folder).unwrap(), folder)
}

fn values(table: &Table, indices: Range<u64>) -> Vec<Value> {
    let values = std::cell::RefCell::new(Vec::new());
    // Wanting no entry spares the text of each.
    let note = |value| {
        values.borrow_mut().push(value);
        false
    };
    table.entries(indices.clone(), note, |_, _| {}).unwrap();
    assert_eq!(values.borrow().len() as u64, indices.end - indices.start);
    values.into_inner()
}

fn assert_forms_agree(full: &Table, compact: &Table, outcome: &Table) {
    let positions = full.coverage().positions;
    (0..positions.div_ceil(1 << 20)).into_par_iter().for_each(|task| {
        let indices = task << 20..positions.min((task + 1) << 20);
        let expected = values(full, indices.clone());
        assert!(values(compact, indices.clone()) == expected, "{} from {indices:?}", full.name());
        let outcomes = expected.iter().map(|value| value.without_depth());
        assert!(outcomes.eq(values(outcome, indices.clone())), "{} from {indices:?}", full.name());
    });
    for table in [compact, outcome] {
        assert_eq!(table.stats().unwrap().digest, full.stats().unwrap().digest);
    }
}

#[test]
fn every_form_agrees_on_every_position_of_each_game() {
    // The long game of Get Even has depths that no byte holds.
    let more = ["dodgem-3-misere", "get-even-2001", "triplet-3x4-misere", "lewthwaite-3x4-runs"];
    for name in Catalogue::standard().families().iter().map(|family| family.example).chain(more) {
        let (full, _folder) = solved(name, None);
        let ((compact, _a), (outcome, _b)) =
            (packed(&full, Form::Compact), packed(&full, Form::Outcome));
        assert_forms_agree(&full, &compact, &outcome);
        for table in [&compact, &outcome] {
            table.verify(Check::Full, UNWATCHED).unwrap();
        }
        // However the `wdl` form is reached, it has the same values.
        let ((wdl, _c), (from_compact, _d)) =
            (packed(&full, Form::Wdl), packed(&compact, Form::Wdl));
        let ((from_outcome, _e), (from_wdl, _f)) =
            (packed(&outcome, Form::Wdl), packed(&wdl, Form::Outcome));
        wdl.verify(Check::Full, UNWATCHED).unwrap();
        for table in [&wdl, &from_compact, &from_outcome, &from_wdl] {
            assert_forms_agree(&full, &compact, table);
        }
        let start = full.start();
        assert_eq!(compact.probe(&start).unwrap(), full.probe(&start).unwrap());
        assert_eq!(compact.line(&start).unwrap(), full.line(&start).unwrap());
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn every_form_agrees_on_every_position_of_dodgem_5() {
    let (full, _folder) = solved("dodgem-5", None);
    let ((compact, _a), (outcome, _b)) =
        (packed(&full, Form::Compact), packed(&full, Form::Outcome));
    assert_forms_agree(&full, &compact, &outcome);
    let (wdl, _c) = packed(&full, Form::Wdl);
    assert_forms_agree(&full, &compact, &wdl);
    assert!(wdl.stats().unwrap().bytes <= 9_000_000);
    let [full, compact, outcome] =
        [full, compact, outcome].map(|table| table.stats().unwrap().bytes);
    assert!(full <= 22_000_000 && compact <= 6_700_000 && outcome <= 3_500_000);
}

#[test]
fn the_outcome_form_promises_no_depth_and_no_progress() {
    let (full, _folder) = solved("dodgem-3", None);
    let (outcome, folder) = packed(&full, Form::Outcome);
    let start = full.start();
    let report = outcome.probe(&start).unwrap();
    assert_eq!(report.value, Value::win(19).without_depth());
    assert!(report.moves.iter().all(|step| step.value.lacks_depth()));
    assert_eq!(outcome.answer(&start).unwrap().best_move, None);
    assert_eq!(outcome.line(&start).unwrap(), None);
    assert_eq!(outcome.value(".../.b./... b").unwrap(), Value::loss(0).without_depth());
    let richer = pack(&outcome, TempDir::new().unwrap(), Form::Compact, UNWATCHED);
    assert_matches!(richer, Err(Error::Missing { .. }));

    pack(&full, &folder, Form::Compact, UNWATCHED).unwrap();
    let both = Table::open("dodgem-3", &folder).unwrap();
    assert_eq!(both.coverage().forms, [Form::Compact]);
    assert_eq!(both.value(&start).unwrap(), Value::win(19));
}

#[test]
fn small_blocks_hold_the_same_values() {
    for name in ["dodgem-4", "get-even-20001"] {
        let (full, _folder) = solved(name, None);
        let [small, compact, outcome] = [Form::Full, Form::Compact, Form::Outcome].map(|form| {
            let ((usual, _a), folder) = (packed(&full, form), TempDir::new().unwrap());
            pack(&usual, &folder, Packing { small_blocks: true, ..Packing::default() }, UNWATCHED)
                .unwrap();
            let table = Table::open(name, &folder).unwrap();
            table.verify(Check::Full, UNWATCHED).unwrap();
            assert_ne!(table.stats().unwrap().bytes, usual.stats().unwrap().bytes);
            (table, folder)
        });
        assert_forms_agree(&full, &small.0, &outcome.0);
        assert_forms_agree(&full, &compact.0, &outcome.0);
    }
}

#[test]
fn an_outcome_comes_from_the_quicker_form_and_a_depth_from_the_richer() {
    let (full, folder) = solved("dodgem-3", None);
    pack(&full, &folder, Form::Wdl, UNWATCHED).unwrap();
    for spoilt in ["full", "wdl"] {
        let path = folder.path().join(format!("dodgem-3/{spoilt}-72-1332.bst"));
        let sound = std::fs::read(&path).unwrap();
        std::fs::write(&path, "spoilt").unwrap();
        let both = Table::open("dodgem-3", &folder).unwrap();
        let answers = (both.outcome(&both.start()).ok().flatten(), both.value(&both.start()).ok());
        let win = Value::win(19);
        assert_eq!(
            answers,
            if spoilt == "full" { (Some(win.outcome()), None) } else { (None, Some(win)) }
        );
        std::fs::write(&path, sound).unwrap();
    }
}

#[test]
fn deep_values_take_little_room() {
    let stats = solved("get-even-10001", None).0.stats().unwrap();
    assert!(stats.longest_win.unwrap().depth > 6000 && stats.bytes * 8 < stats.counts.total());
}
