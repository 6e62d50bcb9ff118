//! One line of text for each position, made on all threads and written in order.

use crate::cli::cell::push_cell;
use crate::cli::destination::Destination;
use crate::cli::shell::create_thread_pool;
use crate::{Filter, OnProgress, Result, Selection, Table, Value};
use core::fmt::NumBuffer;
use std::collections::VecDeque;
use std::sync::mpsc::channel;

/// The numbers that a thread takes at once.
const CHUNK: u64 = 1 << 16;

/// How far the threads may run ahead of the writing, which bounds the text in memory.
const CHUNKS_PER_THREAD: usize = 3;

/// The text around a row's three fields.
#[derive(Clone, Copy)]
pub struct Layout {
    header: &'static str,
    before_position: &'static str,
    /// Appends a position of a user's game, which may hold any character.
    escape: fn(&mut String, &str),
    before_outcome: &'static str,
    before_depth: &'static str,
    no_depth: &'static str,
    end: &'static str,
}

impl Layout {
    pub const CSV: Self = Self {
        header: "position,outcome,depth\n",
        before_position: "",
        escape: |row, position| push_cell(row, position, ','),
        before_outcome: ",",
        before_depth: ",",
        no_depth: "",
        end: "\n",
    };

    pub const JSON_LINES: Self = Self {
        header: "",
        before_position: r#"{"position":""#,
        escape: |row, position| {
            let string = serde_json::Value::from(position).to_string();
            row.push_str(&string[1..string.len() - 1]);
        },
        before_outcome: r#"","outcome":""#,
        before_depth: r#"","depth":"#,
        no_depth: "null",
        end: "}\n",
    };

    #[inline]
    fn push_row(&self, text: &mut String, position: &str, value: Value, is_free: bool) {
        let mut digits = NumBuffer::new();
        text.push_str(self.before_position);
        if is_free {
            (self.escape)(text, position)
        } else {
            text.push_str(position)
        }
        text.push_str(self.before_outcome);
        text.push_str(value.outcome().as_str());
        text.push_str(self.before_depth);
        text.push_str(value.depth().map_or(self.no_depth, |depth| depth.format_into(&mut digits)));
        text.push_str(self.end);
    }

    /// The size of so many rows, by the table's statistics.
    pub fn expected_bytes(&self, table: &Table, filter: &Filter, rows: u64) -> Result<u64> {
        // In a built-in game, no position's text is longer than the start's.
        let (position, mut row) = (table.start(), String::new());
        let (mut stored, mut bytes) = (0, 0);
        // The draw stands in where no stored position has such a value.
        for (value, positions) in table.census(filter)?.into_iter().chain([(Value::DRAW, 1)]) {
            row.clear();
            self.push_row(&mut row, &position, value, table.has_free_text());
            stored += u128::from(positions);
            bytes += u128::from(positions) * row.len() as u128;
        }
        Ok((bytes * u128::from(rows) / stored) as u64 + self.header.len() as u64)
    }

    pub fn write_sample(
        &self,
        table: &Table,
        (selection, sample): (&Selection, &[u64]),
        out: &mut Destination,
        watch: OnProgress<'_>,
    ) -> anyhow::Result<()> {
        out.write(self.header.as_bytes())?;
        let (batches, mut text, is_free) =
            (sample.chunks(Selection::BATCH), String::new(), table.has_free_text());
        for (done, batch) in (1..).zip(batches.clone()) {
            text.clear();
            selection.read(batch, |at, value| self.push_row(&mut text, at, value, is_free))?;
            out.write(text.as_bytes())?;
            let _ = watch(done, batches.len() as u64);
        }
        Ok(())
    }

    /// Writes each chunk's text in order, while the threads make that of the next.
    pub fn write(
        &self,
        table: &Table,
        selection: &Selection,
        out: &mut Destination,
        watch: OnProgress<'_>,
    ) -> anyhow::Result<()> {
        out.write(self.header.as_bytes())?;
        let (total, mut chunks) = (selection.chunks(CHUNK).count() as u64, selection.chunks(CHUNK));
        let pool = create_thread_pool()?;
        let most_ahead = CHUNKS_PER_THREAD * pool.current_num_threads();
        let (mut ahead, mut size, is_free) = (VecDeque::new(), 0, table.has_free_text());
        pool.in_place_scope(|scope| {
            for done in 1..=total {
                for chunk in chunks.by_ref().take(most_ahead - ahead.len()) {
                    let (sender, receiver) = channel();
                    ahead.push_back(receiver);
                    scope.spawn(move |_| {
                        let mut text = String::with_capacity(size + size / 8);
                        let visit = |at: &str, value| self.push_row(&mut text, at, value, is_free);
                        let read = selection.entries(chunk, visit);
                        // Sending fails once the writer has given up.
                        sender.send(read.map(|()| text)).ok();
                    });
                }
                let text = ahead.pop_front().expect("a chunk is left").recv()??;
                size = text.len();
                out.write(text.as_bytes())?;
                let _ = watch(done, total);
            }
            Ok(())
        })
    }
}
