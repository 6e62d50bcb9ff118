//! What a move gave away, and what would have been better.

use super::{Record, Step};
use crate::{Effort, Error, RankedMove, Report, Result, Table, Value};

/// How a move falls short of the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `??`: it gives away the outcome.
    Mistake,
    /// `?!`: it keeps the outcome, at a worse depth.
    Inaccuracy,
}

impl Mark {
    /// The mark of a move of the value `played`, in a position of the value `best`.
    pub fn of(played: Value, best: Value) -> Option<Self> {
        if played.outcome() < best.outcome() {
            return Some(Self::Mistake);
        }
        (played < best && !played.lacks_depth() && !best.lacks_depth()).then_some(Self::Inaccuracy)
    }

    /// `"??"` or `"?!"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Mistake => "??",
            Self::Inaccuracy => "?!",
        }
    }
}

/// A move, beside the best of its position. What is not known is not marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marked {
    /// Such as `a3-b3`.
    pub name: String,
    /// The value for the player who makes it, counting the move.
    pub value: Option<Value>,
    /// `None` for a best move.
    pub mark: Option<Mark>,
    /// The names of the position's best moves.
    pub best: Vec<String>,
    /// Their value, which is the position's.
    pub best_value: Option<Value>,
}

impl Marked {
    /// Each of a report's moves, in its order.
    pub fn all(report: &Report<Option<Value>>) -> impl Iterator<Item = Self> {
        Self::mark_moves(report, report.moves.iter(), usize::MAX)
    }

    /// Marks some of a report's moves. Each names at most `max_best_count` best moves.
    pub(crate) fn mark_moves<'a>(
        report: &'a Report<Option<Value>>,
        moves: impl Iterator<Item = &'a RankedMove<Option<Value>>>,
        max_best_count: usize,
    ) -> impl Iterator<Item = Self> {
        let mark = |value: Option<Value>| Some(Mark::of(value?, report.value?));
        let best = report.moves.iter().filter(|ranked| mark(ranked.value) == Some(None));
        let best = Vec::from_iter(best.take(max_best_count).map(|ranked| ranked.name.clone()));
        moves.map(move |ranked| Self {
            name: ranked.name.clone(),
            value: ranked.value,
            mark: mark(ranked.value).flatten(),
            best: best.clone(),
            best_value: report.value,
        })
    }
}

impl Record {
    /// Marks each of the steps, in a game where the third occurrence of a position is a draw,
    /// unless the record [plays on](Self::plays_on).
    ///
    /// ```
    /// use backsolve::Table;
    /// use backsolve::play::{Mark, Record};
    ///
    /// let table = Table::open("dodgem-3", "tablebases")?;
    /// let marked = Record::read(&table, None, "a2-b2")?.marked(&table)?;
    /// assert_eq!((marked[0].mark, &*marked[0].best[0]), (Some(Mark::Mistake), "a3-b3"));
    /// # Ok::<(), backsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// A part is damaged or cannot be read, or the record is of another game. A part that is
    /// missing only leaves values unknown.
    pub fn marked(&self, table: &Table) -> Result<Vec<Marked>> {
        let marked = |step: &Step| {
            let earlier = if self.plays_on { Vec::new() } else { self.positions(step.parent) };
            let report =
                table.search(self.position(step.parent), &earlier, &Effort::positions(0))?;
            let played = report.moves.iter().filter(|ranked| ranked.name == step.name);
            let found = Marked::mark_moves(&report, played, usize::MAX).next();
            found.ok_or_else(|| Error::BadArgument(format!("{} is no move", step.name)))
        };
        // A storage that cannot block hears of every block before the first failure is returned.
        Vec::from_iter(self.steps.iter().map(marked)).into_iter().collect()
    }
}
