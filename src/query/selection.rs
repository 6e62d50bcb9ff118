//! The positions that a query admits, whatever their game.

use super::sample::{Deck, SORTED_AT_ONCE, TASK};
use super::source::{Source, Tally};
use crate::machine::{processors, start_pool};
use crate::probe::caught;
use crate::progress::Progress;
use crate::{Error, LongestWin, OnProgress, Outcome, Result, Stats, UNWATCHED, Value};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// The most positions in a sample.
const LARGEST_SAMPLE: u64 = 100_000_000;

/// An estimate tries so many numbers.
const TRIALS: u64 = 1 << 13;

/// The numbers that a thread counts at once.
const CHUNK: u64 = 1 << 18;
const INTERPRETED_CHUNK: u64 = 1 << 9;

/// The positions that a [`Query`](super::Query) admits, as [`Table::select`](crate::Table::select)
/// gives them. Any number of threads can read it at once.
///
/// Each has a *number* within [`ranges`](Self::ranges). For a stored position that is its index.
pub struct Selection {
    source: Box<dyn Source>,
    ranges: Vec<Range<u64>>,
    /// The table's.
    stats: Stats,
    /// The stored positions whose values are admitted.
    admitted: u64,
    /// Whether those are just the ones selected.
    is_counted: bool,
}

impl Selection {
    pub(super) fn new(
        source: Box<dyn Source>,
        mut ranges: Vec<Range<u64>>,
        stats: Stats,
        admitted: u64,
        is_counted: bool,
    ) -> Self {
        ranges.retain(|_| admitted > 0 || !is_counted);
        ranges
            .dedup_by(|next, last| (last.end == next.start).then(|| last.end = next.end).is_some());
        Self { source, ranges, stats, admitted, is_counted }
    }

    /// [`read`](Self::read) gains nothing from more numbers at once than this.
    pub const BATCH: usize = SORTED_AT_ONCE;

    /// The numbers to try, in order. Some of them may have no position that is admitted.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// [`ranges`](Self::ranges), cut into chunks of at most `size` numbers. A size of 0 counts as 1.
    pub fn chunks(&self, size: u64) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let size = size.max(1);
        self.ranges.clone().into_iter().flat_map(move |Range { start, end }| {
            let firsts = (start..end).step_by(size as usize);
            firsts.map(move |first| first..end.min(first.saturating_add(size)))
        })
    }

    /// Visits the position and the value of each number that is admitted. Rising numbers are the
    /// quickest.
    ///
    /// # Errors
    /// A part is missing or damaged, or a test does not apply to a position.
    pub fn entries(
        &self,
        numbers: impl IntoIterator<Item = u64>,
        mut visit: impl FnMut(&str, Value),
    ) -> Result<()> {
        let mut numbers = numbers.into_iter().map(|number| (number, 0));
        caught(|| self.source.entries(&mut numbers, &mut |_, text, value| visit(text, value)))
    }

    /// [`entries`](Self::entries) on all threads, for numbers in any order, such as a sample's.
    /// They are read in rising order, and visited in the one given.
    ///
    /// # Errors
    /// As for [`entries`](Self::entries).
    pub fn read(&self, numbers: &[u64], mut visit: impl FnMut(&str, Value)) -> Result<()> {
        let read = |numbered: &[(u64, u64)]| {
            let (mut texts, mut rows) = (String::new(), Vec::new());
            let mut keep = |turn, text: &str, value| {
                rows.push((turn as usize, texts.len()..texts.len() + text.len(), value));
                texts.push_str(text);
            };
            caught(|| self.source.entries(&mut numbered.iter().copied(), &mut keep))?;
            Ok((texts, rows))
        };
        let threads = processors().min(numbers.len() / TASK as usize);
        let pool = (threads > 1).then(|| start_pool(threads)).transpose()?;
        for batch in numbers.chunks(SORTED_AT_ONCE) {
            let mut numbered = Vec::from_iter(batch.iter().copied().zip(0..));
            numbered.sort_unstable();
            let pieces: Vec<_> = match &pool {
                Some(pool) => pool.install(|| {
                    numbered.par_chunks(TASK as usize).map(read).collect::<Result<_>>()
                })?,
                None => vec![read(&numbered)?],
            };
            let mut in_turn = vec![None; batch.len()];
            for (texts, rows) in &pieces {
                rows.iter().for_each(|(turn, span, value)| {
                    in_turn[*turn] = Some((&texts[span.clone()], *value))
                });
            }
            in_turn.into_iter().flatten().for_each(|(text, value)| visit(text, value));
        }
        Ok(())
    }

    /// How many positions there are, if the table's statistics say. Otherwise an estimate from a
    /// few thousand numbers.
    ///
    /// # Errors
    /// As for [`entries`](Self::entries).
    pub fn expected_len(&self) -> Result<u64> {
        if self.is_counted {
            return Ok(self.admitted);
        }
        let deck = Deck::new(&*self.source, &self.ranges, &self.stats, 0);
        let trials = deck.len.min(TRIALS);
        let hits = deck.admitted_turns(0..trials, UNWATCHED)?.len() as u64;
        if trials == deck.len {
            return Ok(hits);
        }
        // Half a hit more, since none does not show that there is none.
        Ok(((hits as f64 + 0.5) * deck.len as f64 / trials as f64) as u64)
    }

    /// The numbers of `count` distinct positions, drawn uniformly, or of them all if they are fewer.
    ///
    /// They come in random order. A seed gives the same order on every machine and in every form,
    /// so a larger sample begins with the smaller one.
    ///
    /// # Errors
    /// As for [`entries`](Self::entries), or the sample could pass 100 million positions.
    pub fn sample(&self, count: u64, seed: u64, watch: OnProgress<'_>) -> Result<Vec<u64>> {
        let deck = Deck::new(&*self.source, &self.ranges, &self.stats, seed);
        let count = count.min(if self.is_counted { self.admitted } else { deck.len });
        if count > LARGEST_SAMPLE {
            let cause = format!("a sample has at most {LARGEST_SAMPLE} positions, not {count}");
            return Err(Error::BadArgument(cause));
        }
        let mut share = self.admitted.max(1) as f64 / self.stats.coverage.positions as f64;
        let (mut turns, mut dealt) = (Vec::new(), 0u64);
        while (turns.len() as u64) < count && dealt < deck.len {
            // Four standard deviations to spare, so that one pass is nearly always enough.
            let lacking = (count - turns.len() as u64) as f64;
            let width = ((lacking + 4.0 * lacking.sqrt()) / share).ceil() as u64;
            let window = dealt..dealt.saturating_add(width).min(deck.len);
            dealt = window.end;
            let mut found = deck.admitted_turns(window, watch)?;
            found.splice(..0, turns);
            turns = found;
            share = turns.len().max(1) as f64 / dealt as f64;
        }
        turns.truncate(count as usize);
        Ok(turns.into_iter().map(|turn| deck.number_at(turn)).collect())
    }

    /// Counts the positions, on all threads. The size and the digest are the whole table's.
    ///
    /// # Errors
    /// As for [`entries`](Self::entries).
    pub fn stats(&self, watch: OnProgress<'_>) -> Result<Stats> {
        let progress = Progress::new(watch, self.ranges.iter().map(|it| it.end - it.start).sum());
        let count = |mut tally, numbers: Range<u64>| {
            progress.advance(numbers.end - numbers.start)?;
            caught(|| self.source.tally(numbers, &mut tally)).map(|()| tally)
        };
        let join = |mut all: Tally, more: Tally| {
            more.0.into_iter().for_each(|((group, value), found)| all.add(group, value, found));
            Ok(all)
        };
        // More threads would only contend for an interpreter's lock.
        let (thread_count, chunk_size) = if self.source.is_interpreted() {
            (1, INTERPRETED_CHUNK)
        } else {
            (processors(), CHUNK)
        };
        let Tally(tally) = start_pool(thread_count)?.install(|| {
            self.chunks(chunk_size)
                .par_bridge()
                .try_fold(Tally::default, count)
                .try_reduce(Tally::default, join)
        })?;
        let mut longest = BTreeMap::new();
        for (&(group, value), &(_, number)) in &tally {
            if let (Outcome::Win, Some(depth)) = (value.outcome(), value.depth()) {
                let win = longest.entry(group).or_insert((depth, Reverse(number)));
                *win = (depth, Reverse(number)).max(*win);
            }
        }
        let text = |number| {
            let mut text = String::new();
            self.entries([number], |position, _| text.push_str(position)).map(|()| text)
        };
        let counts = tally.into_iter().map(|(key, (positions, _))| (key, positions)).collect();
        let wins = LongestWin::of_groups(longest, text)?;
        let Stats { coverage, bytes, digest, .. } = self.stats.clone();
        Ok(Stats {
            bytes,
            digest,
            ..Stats::of(coverage, counts, wins, |id| self.source.group_name(id))
        })
    }
}
