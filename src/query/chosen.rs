//! Putting a query to each position of one game.

use super::filter::Query;
use super::reached::Reached;
use super::selection::Selection;
use super::source::{Labelled, Source, Tally};
use crate::game::{Game, Group, Place};
use crate::probe::Reader;
use crate::text::quoted;
use crate::{Error, OnProgress, Outcome, Prober, Result, Value};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

/// The group of the positions that are not stored, in a game that gives them no other.
const BY_RULE: u32 = u32::MAX;

struct Chosen<G: Game> {
    prober: Arc<Prober<G>>,
    query: Query,
    group: Option<u32>,
    reached: Option<Reached<G::Position>>,
}

impl<G: Game> Prober<G> {
    pub(crate) fn select(
        self: Arc<Self>,
        query: &Query,
        watch: OnProgress<'_>,
    ) -> Result<Selection> {
        let stats = self.stats()?;
        let census = query.values.census(&self.store, &stats)?;
        let mut chosen =
            Chosen { prober: self.clone(), query: query.clone(), group: None, reached: None };
        if query.zugzwang {
            chosen.require_passes()?;
        }
        if query.reachable && !stats.coverage.is_complete() {
            let what =
                format!("play begins at the start, and the rest of {}", self.store.table.name);
            return Err(self.store.lacks(
                what,
                self.store.stages.len() - 1,
                self.store.whole_stages().len(),
            ));
        }
        if query.reachable && !G::STORES_ALL_REACHED {
            chosen.reached = Some(Reached::find(&self.game, watch)?);
        }
        let mut ranges = stats.coverage.ranges.clone();
        if let Some(name) = &query.group {
            let (id, indices) = chosen.group_named(name, &ranges)?;
            (chosen.group, ranges) = (Some(id), indices);
        }
        if let Some(reached) = &chosen.reached {
            ranges = reached.numbers(ranges);
        }
        let admitted = census.iter().map(|&(_, positions)| positions).sum();
        Ok(Selection::new(Box::new(chosen), ranges, stats, admitted, query.is_counted()))
    }
}

impl<G: Game> Chosen<G> {
    /// The group that was typed, and its indices among `ranges`.
    fn group_named(&self, typed: &str, ranges: &[Range<u64>]) -> Result<(u32, Vec<Range<u64>>)> {
        let (game, mut groups) = (&self.prober.game, BTreeMap::<u32, Vec<Range<u64>>>::new());
        for &Range { mut start, end } in ranges {
            while start < end {
                let group = game.group(start);
                let run = start..group.end.clamp(start + 1, end);
                start = run.end;
                groups.entry(group.id).or_default().push(run);
            }
        }
        for &position in self.reached.iter().flat_map(Reached::listed) {
            if let Place::Ruled(_) = game.try_locate(position)? {
                groups.entry(game.ruled_group(position).unwrap_or(BY_RULE)).or_default();
            }
        }
        // `3 vs 2` is `3v2`, and `5` is `5 counters`.
        let plain = |name: &str| {
            let name =
                name.to_lowercase().replace("vs", "v").replace(['"', '\'', ' ', '-', '_'], "");
            name.trim_end_matches("counters").trim_end_matches("counter").to_owned()
        };
        let names = Vec::from_iter(groups.keys().map(|&id| self.group_name(id)));
        let found = groups.into_iter().zip(&names).find(|(_, name)| plain(name) == plain(typed));
        found.map(|(group, _)| group).ok_or_else(|| {
            let (typed, table) = (quoted(typed), game.name());
            Error::BadArgument(match names.as_slice() {
                [only] => format!("{typed} is no group: {table} has just the one, {only:?}"),
                names => {
                    format!("{typed} is no group of {table} at hand; they are {}", names.join(", "))
                }
            })
        })
    }

    /// Refuses before any work, where the first two plies show that a pass cannot be valued.
    fn require_passes(&self) -> Result<()> {
        let game = &self.prober.game;
        let mut positions = vec![game.start()];
        game.actions(game.start(), |_, child| positions.push(child));
        positions.retain(|&position| game.ending(position).is_none());
        positions.into_iter().try_for_each(|position| self.after_pass(position).map(drop))
    }

    #[inline]
    fn after_pass(&self, position: G::Position) -> Result<G::Position> {
        let game = &self.prober.game;
        let cause = match game.after_pass(position) {
            Some(passed) if !G::HAS_STORED_INDEX => return Ok(passed),
            Some(passed) => match game.try_locate(passed) {
                Err(Error::BadPosition(_)) => "the table has only the positions that play reaches",
                located => return located.map(|_| passed),
            },
            None if G::IS_BUILT_IN => "the game has no such position",
            None => "the game's `after_pass` gives none",
        };
        Err(Error::BadArgument(format!(
            "zugzwang does not apply to {}: it needs the value of {} with the other side to move, and {cause}",
            game.name(),
            quoted(&game.text(position))
        )))
    }

    /// Visits the label, position and value of each that the query admits, with the means to find
    /// its group. `wanted` is asked before the costly tests.
    #[inline]
    fn each(
        &self,
        numbers: impl Iterator<Item = (u64, u64)>,
        wanted: impl Fn(u64) -> bool,
        mut visit: impl FnMut(u64, G::Position, Value, &mut dyn FnMut() -> u32),
    ) -> Result<()> {
        let Prober { game, store } = &*self.prober;
        let (mut reader, mut walk) = (Reader::for_scanning(game, store), game.try_walker());
        let (mut run, mut run_group) = (0..0, 0);
        for (number, label) in numbers {
            let (position, place) = match &self.reached {
                None => (
                    self.prober.require_index(number).and_then(|()| walk(number))?,
                    Place::Stored(number),
                ),
                Some(reached) if let Some(found) = reached.get(game, number, &mut walk)? => found,
                Some(_) => continue,
            };
            let value = reader.value_in(Some(place), position)?;
            let mut group = || match place {
                Place::Stored(index) if run.contains(&index) => run_group,
                Place::Stored(index) => {
                    let Group { id, end } = game.group(index);
                    (run, run_group) = (index..end, id);
                    id
                }
                Place::Ruled(_) => game.ruled_group(position).unwrap_or(BY_RULE),
            };
            if self.query.values.admits(value)
                && self.group.is_none_or(|id| id == group())
                && wanted(label)
                && game.can_arise(position)
                && (!self.query.zugzwang || self.is_zugzwang(&mut reader, position, value)?)
                && (!self.query.only_move || has_only_move(&mut reader, position, value)?)
            {
                visit(label, position, value, &mut group);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_zugzwang(
        &self,
        reader: &mut Reader<'_, G>,
        position: G::Position,
        value: Value,
    ) -> Result<bool> {
        Ok(value.outcome() != Outcome::Win
            && self.prober.game.ending(position).is_none()
            && reader.value(self.after_pass(position)?)?.outcome().reversed() > value.outcome())
    }
}

#[inline]
fn has_only_move<G: Game>(
    reader: &mut Reader<'_, G>,
    position: G::Position,
    value: Value,
) -> Result<bool> {
    let mut keeping = 0;
    if value.outcome() != Outcome::Loss {
        reader.each_child(position, |reader, child| {
            keeping += u32::from(reader.has_outcome(child, value.outcome().reversed())?);
            Ok(if keeping > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
    }
    Ok(keeping == 1)
}

impl<G: Game> Source for Chosen<G> {
    fn entries(
        &self,
        numbers: Labelled<'_>,
        visit: &mut dyn FnMut(u64, &str, Value),
    ) -> Result<()> {
        let mut text = String::new();
        let write = |label, position, value, _: &mut dyn FnMut() -> u32| {
            text.clear();
            self.prober.game.write(position, &mut text);
            visit(label, &text, value);
        };
        self.each(numbers, |_| true, write)
    }

    fn sift(
        &self,
        numbers: Labelled<'_>,
        wanted: &dyn Fn(u64) -> bool,
        keep: &mut dyn FnMut(u64),
    ) -> Result<()> {
        self.each(numbers, wanted, |label, _, _, _| keep(label))
    }

    fn admits_all(&self) -> bool {
        // Only a user's own index may have positions that cannot arise and say nothing of them.
        (G::IS_BUILT_IN || G::HAS_STORED_INDEX)
            && self.prober.game.value_that_cannot_arise().is_none()
            // A group has narrowed the numbers already.
            && Query { group: None, ..self.query.clone() } == Query::default()
    }

    fn is_interpreted(&self) -> bool {
        G::STORES_ALL_REACHED
    }

    fn tally(&self, numbers: Range<u64>, tally: &mut Tally) -> Result<()> {
        let numbers = numbers.map(|number| (number, number));
        self.each(
            numbers,
            |_| true,
            |number, _, value, group| tally.add(group(), value, (1, number)),
        )
    }

    fn group_name(&self, id: u32) -> String {
        if id == BY_RULE { "by rule".into() } else { self.prober.game.group_name(id) }
    }
}
