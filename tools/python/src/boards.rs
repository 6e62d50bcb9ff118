//! Probing many positions that are given as one array.

use crate::arrays::{Columns, results};
use crate::executor::{BatchExecutor, BatchResult};
use backsolve::{Boards, OnProgress, Table};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray3};
use pyo3::prelude::*;
use std::sync::Arc;

/// A board's index in the array, and its two masks.
type Row<'a> = (usize, (&'a mut [bool], &'a mut [bool]));

/// Owns its input, so that it can outlive an interrupted call.
struct BoardBatch {
    table: Table,
    boards: Arc<Boards>,
    cells: Vec<i8>,
    white_to_move: Vec<bool>,
    with_moves: bool,
    mask_width: usize,
}

struct BoardResults {
    columns: Columns,
    best: Vec<i32>,
}

pub fn probe<'py>(
    table: &Table,
    boards: &Arc<Boards>,
    array: &Bound<'py, PyAny>,
    white_to_move: Option<&Bound<'py, PyAny>>,
    action_count: Option<usize>,
    executor: BatchExecutor,
) -> PyResult<Bound<'py, PyAny>> {
    let py = array.py();
    let checked = (array, white_to_move, boards.shape(), boards.has_sides());
    let (cells, sides): (PyReadonlyArray3<'_, i8>, PyReadonlyArray1<'_, bool>) =
        py.import("backsolve._boards")?.call_method1("checked", checked)?.extract()?;
    let batch = BoardBatch {
        table: table.clone(),
        boards: boards.clone(),
        cells: cells.to_vec()?,
        white_to_move: sides.to_vec()?,
        with_moves: action_count.is_some(),
        // Without moves a mask has one unused column, so that each board still has its row.
        mask_width: action_count.unwrap_or(1),
    };
    let board_count = batch.white_to_move.len();
    // NumPy allocates a large array in huge pages, which makes filling it faster than a `Vec`.
    let create_mask = || PyArray2::<bool>::zeros(py, [board_count, batch.mask_width], false);
    let legal = create_mask();
    let keeps = create_mask();
    let masks = [&legal, &keeps].map(|mask| mask.clone().unbind());
    let fill_masks = move |executor: &mut BatchExecutor, on_progress: OnProgress<'_>| {
        Python::attach(|py| {
            let mut arrays = masks.map(|mask| mask.into_bound(py).readwrite());
            let [legal, keeps] =
                arrays.each_mut().map(|array| array.as_slice_mut().expect("it is contiguous"));
            py.detach(|| batch.probe_all(executor, on_progress, legal, keeps))
        })
    };
    let (_, BoardResults { columns, best }) = executor.run(py, board_count, fill_masks)?;
    let (outcomes, depths) = columns.into_arrays(py);
    if action_count.is_none() {
        return results(py)?.call_method1("Values", (outcomes, depths));
    }
    results(py)?.call_method1("MoveValues", (outcomes, depths, best.into_pyarray(py), legal, keeps))
}

impl BoardBatch {
    fn probe_all(
        &self,
        executor: &mut BatchExecutor,
        on_progress: OnProgress<'_>,
        legal: &mut [bool],
        keeps: &mut [bool],
    ) -> BatchResult<BoardResults> {
        let Self { table, boards, cells, white_to_move, .. } = self;
        let area: usize = boards.shape().iter().product();
        let width = self.mask_width;
        let write = |text: &mut String, index: usize| {
            boards.write(&cells[index * area..][..area], white_to_move[index], text)
        };
        let index = |text: &mut String, row: &mut Row<'_>| {
            write(text, row.0).and_then(|()| table.index(text))
        };
        let probe = |text: &mut String, (index, (legal, keeps)): &mut Row<'_>| {
            write(text, *index)?;
            if self.with_moves {
                boards.masks(text, legal, keeps)
            } else {
                Ok((table.value(text)?, None))
            }
        };
        let mut rows = legal.chunks_mut(width).zip(keeps.chunks_mut(width)).enumerate();
        let mut columns = Columns::default();
        let mut best = Vec::new();
        while rows.len() > 0 {
            let batch = rows.by_ref().take(executor.batch()).collect();
            for (value, action) in executor.answer(on_progress, batch, index, probe)? {
                columns.push(value);
                best.push(action.map_or(-1, |action| action as i32));
            }
        }
        Ok(BoardResults { columns, best })
    }
}
