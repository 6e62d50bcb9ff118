//! `probe --batch`: a row for each line, in order and as the lines arrive.

mod cells;
mod finder;
mod lines;
mod records;
mod rows;

pub use rows::Asking;

use crate::Error;
use crate::cli::input::Input;
use crate::cli::shell::{create_thread_pool, note};
use anyhow::Context;
use finder::Finder;
use lines::{Arrival, LONGEST_LINE, Lines};
use rayon::ThreadPool;
use rayon::prelude::*;
use rows::Rows;
use std::io::{self, Read, Write};
use std::path::Path;

/// The lines that one thread answers at a time. Fewer are not worth waking a thread for.
const TASK: usize = 128;

/// The most lines whose answers are held in memory.
const MOST_AT_ONCE: usize = 1 << 14;

pub fn run(asking: Asking<'_>, file: Option<&Path>, column: Option<&str>) -> anyhow::Result<()> {
    let Input { text, name } = Input::open(file, "--batch positions.txt")?;
    let finder = Finder::new(asking.table, column);
    Batch { asking, finder, pool: create_thread_pool()?, bad_lines: 0, missing: None }
        .answer_all(text, &name)
}

struct Batch<'a> {
    asking: Asking<'a>,
    finder: Finder<'a>,
    pool: ThreadPool,
    bad_lines: u64,
    /// The missing part whose command makes the most.
    missing: Option<Error>,
}

impl Batch<'_> {
    fn answer_all(mut self, input: impl Read, name: &str) -> anyhow::Result<()> {
        // A search takes all the threads itself, and its row should not wait for the next.
        let at_once = if self.asking.effort.is_some() { 1 } else { MOST_AT_ONCE };
        let mut lines = Lines::new(input);
        loop {
            match lines.next().with_context(|| format!("cannot read {name}"))? {
                Arrival::Lines(text) => {
                    let lines: Vec<&str> = text.lines().collect();
                    lines.chunks(at_once).try_for_each(|lines| self.answer(lines))?;
                }
                Arrival::Overlong(start) => break self.give_up(&start)?,
                Arrival::End => {
                    let questions = self.finder.finish();
                    break self.report(Rows::answering(self.asking, questions))?;
                }
            }
        }
        let bad = self.finder.fault_at_end().or(match self.bad_lines {
            0 => None,
            1 => Some("1 line was refused".into()),
            lines => Some(format!("{lines} lines were refused")),
        });
        self.missing.or(bad.map(Error::BadPosition)).map_or(Ok(()), |error| Err(error.into()))
    }

    /// Threads take turns to read lines, and answer them side by side.
    fn answer(&mut self, lines: &[&str]) -> anyhow::Result<()> {
        let read = |lines: &[&str]| {
            let mut questions = Vec::with_capacity(lines.len());
            lines.iter().for_each(|line| self.finder.read(line, &mut questions));
            questions
        };
        let answer = |(task, questions)| (task, Rows::answering(self.asking, questions));
        let tasks = lines.chunks(TASK).map(read).enumerate();
        let mut answered: Vec<(usize, Rows)> = match tasks.len() {
            1 => tasks.map(answer).collect(),
            _ => self.pool.install(|| tasks.par_bridge().map(answer).collect()),
        };
        answered.sort_unstable_by_key(|&(task, _)| task);
        answered.into_iter().try_for_each(|(_, rows)| self.report(rows))
    }

    fn give_up(&mut self, line: &str) -> anyhow::Result<()> {
        let fault = format!("it is longer than {LONGEST_LINE} bytes, so the batch stops here");
        let mut questions = self.finder.finish();
        questions.push(self.finder.refuse(line, fault));
        self.report(Rows::answering(self.asking, questions))
    }

    fn report(&mut self, rows: Rows) -> anyhow::Result<()> {
        // Messages go first, so that they are there for a program that has read an `error` row.
        let messages: Vec<String> = (rows.refused.into_iter())
            .map(|(number, error)| format!("line {number}: {}", self.record(error)))
            .collect();
        if !messages.is_empty() {
            note(messages.join("\n"));
        }
        let mut out = io::stdout().lock();
        (out.write_all(rows.text.as_bytes()).and_then(|()| out.flush()))
            .context("cannot write the answers")?;
        (rows.failure)
            .map_or(Ok(()), |(number, error)| Err(error).context(format!("line {number}")))
    }

    /// Keeps what the exit code needs, and gives the message for the line.
    fn record(&mut self, error: Error) -> String {
        let message = rows::cause(&error);
        if let Error::Missing(_) = error {
            self.missing = self.missing.take().into_iter().chain([error]).max_by_key(counters_made);
        } else {
            self.bad_lines += 1;
        }
        message
    }
}

/// The most counters a side in what the advice for a missing part makes.
fn counters_made(missing: &Error) -> Option<u32> {
    missing.remedy().map(|remedy| remedy.max_counters.unwrap_or(u32::MAX))
}
