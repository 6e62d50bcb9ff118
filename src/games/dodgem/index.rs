//! Dodgem's dense index: the start of the matrix, plus that of the row, plus the column.

use super::digits::Numbered;
use super::schedule::Matrix;
use super::{Dodgem, Position, ProfileId, Seat};
use crate::Value;
#[cfg(feature = "solve")]
use crate::game::solver::{SliceSolver, VectorPath};
use crate::game::{Costs, Endgames, Group, Indexing, Place, Slice, Stage, Sweep};
use crate::index::ones;
use std::ops::Range;

impl Dodgem {
    #[inline]
    pub(super) fn seat_of(&self, profile: ProfileId) -> &Seat {
        self.seat(self.profiles[profile].side)
    }

    /// The seat of a profile's opponents.
    pub(super) fn seat_facing(&self, profile: ProfileId) -> &Seat {
        self.seat(self.profiles[profile].side.other())
    }

    /// The seats of the mover and the waiter.
    #[inline]
    fn seats_in(&self, position: Position) -> (&Seat, &Seat) {
        (self.seat(position.side), self.seat(position.side.other()))
    }

    /// A layout's profile, and its number within it.
    #[inline(always)]
    pub(super) fn identify(&self, seat: &Seat, layout: u64) -> (ProfileId, usize) {
        let (number, key) = self.digits.number(layout, seat.walls);
        (self.profiles.with_key(seat, key), number as usize)
    }

    /// Every layout of a profile, in order.
    pub(super) fn layouts(&self, profile: ProfileId) -> impl Iterator<Item = u64> {
        self.digits.layouts(&self.profiles[profile].counts, self.seat_of(profile).walls)
    }

    pub(super) fn layout_count(&self, profile: ProfileId) -> usize {
        self.row_length(profile, 0) as usize
    }

    /// How many profiles, the empty one included, the stages up to `last` have.
    pub(super) fn profiles_up_to(&self, last: &Stage) -> usize {
        self.profiles.with_counters(counters_of(last)).end
    }

    /// The profiles that a forward move leads to. The last counter's exit leads to none.
    pub(super) fn advances(&self, profile: ProfileId) -> impl Iterator<Item = ProfileId> {
        let (counts, seat) = (self.profiles[profile].counts, self.seat_of(profile));
        let advance = move |rank: usize| {
            let mut counts = counts;
            counts[rank] = counts[rank].checked_sub(1)?;
            if rank + 1 < seat.ranks as usize {
                counts[rank + 1] += 1;
            }
            Some(self.profiles.with_key(seat, self.digits.profile_key(&counts)))
        };
        (0..seat.ranks as usize).filter_map(advance).filter(|&after| after != 0)
    }
}

fn material(movers: u32, waiters: u32) -> u32 {
    movers * 8 + waiters
}

fn counters_of(stage: &Stage) -> u32 {
    stage.max_counters.expect("every stage of Dodgem has a limit")
}

impl Indexing for Dodgem {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;
    const FOLDS_ONLY_COLOURS: bool = true;

    fn positions(&self) -> u64 {
        self.schedule.bounds[self.order() as usize - 1]
    }

    #[inline]
    fn locate(&self, position: Position) -> Place {
        let Position { mover, waiter, .. } = position;
        if waiter == 0 {
            return Place::Ruled(Value::new(self.outrun(), 0));
        }
        let (own, other) = self.seats_in(position);
        let (column, key) = self.digits.number(mover, own.obstacles(waiter));
        Place::Stored(self.row_start(self.profiles.with_key(own, key), other, waiter) + column)
    }

    fn position(&self, index: u64) -> Position {
        self.walker()(index)
    }

    /// On a rectangle no two share an index, so this is never asked.
    fn recoloured(&self, position: Position) -> Position {
        Position { side: position.side.other(), ..position }
    }

    fn ruled_group(&self, position: Position) -> Option<u32> {
        Some(material(position.mover.count_ones(), position.waiter.count_ones()))
    }

    /// All the parents in the slice lie in one row, and differ from each other in one digit.
    #[inline(always)]
    fn parents(&self, position: Position, mut visit: impl FnMut(u64)) {
        let (other, own) = self.seats_in(position);
        let (moved, obstacles) = (position.waiter, own.obstacles(position.mover));
        let (column, key) = self.digits.number(moved, obstacles);
        let unmoved =
            self.row_start(self.profiles.with_key(own, key), other, position.mover) + column;
        let mut weights = [0; 8];
        let mut weight = 1;
        for rank in self.digits.ranks().rev() {
            weights[rank] = weight;
            weight *= u64::from(self.digits.digit(moved, obstacles, rank).radix);
        }
        // A sideways step is undone by another, so the steps back are the steps.
        let steps = own.steps(moved, obstacles);
        for cell in ones(steps.up_file | steps.down_file >> 1) {
            let rank = cell as usize / 8;
            let value = |layout| u64::from(self.digits.digit(layout, obstacles, rank).value);
            visit(
                unmoved + value(moved ^ 3 << cell) * weights[rank] - value(moved) * weights[rank],
            );
        }
    }

    fn slices(&self, stage: &Stage) -> Vec<Slice> {
        let stage = self.stage_index(counters_of(stage));
        let slice = |(pair, bounds): (&[u16; 2], &[u64])| Slice {
            range: bounds[0]..bounds[1],
            level: pair.iter().map(|&id| self.profiles[id.into()].steps).sum(),
        };
        stage.pairs.iter().zip(stage.starts.windows(2)).map(slice).collect()
    }

    fn below(&self, slice: &Slice) -> Vec<Range<u64>> {
        let Matrix { mover, waiter, .. } = self.matrix_at(slice.range.start);
        let after_move =
            |moving, still| self.advances(moving).map(move |moved| self.matrix(still, moved).range);
        let mut ranges: Vec<_> = after_move(mover, waiter).collect();
        if mover != waiter {
            ranges.extend(after_move(waiter, mover));
        }
        ranges
    }

    #[inline]
    fn endgames(&self) -> Option<&dyn Endgames<Position>> {
        Some(self)
    }

    #[cfg(feature = "solve")]
    fn solver(&self, path: Option<VectorPath>) -> crate::Result<Option<Box<dyn SliceSolver + '_>>> {
        Ok(Some(Box::new(super::solver::VectorSolver::new(self, path)?)))
    }

    fn costs(&self) -> Costs {
        Costs {
            bits_per_position: if self.rows() * self.columns() < 36 { 1.5 } else { 1.0 },
            ..Costs::default()
        }
    }

    fn walker(&self) -> impl FnMut(u64) -> Position {
        let mut matrix = Matrix { mover: 0, waiter: 0, range: 0..0 };
        let (mut row, mut waiter, mut movers) = (0..0, 0, Numbered::default());
        move |index| {
            if !row.contains(&index) {
                if !matrix.range.contains(&index) {
                    matrix = self.matrix_at(index);
                }
                let base = matrix.range.start;
                (waiter, row) = self.row_at(matrix.mover, matrix.waiter, index - base);
                row = base + row.start..base + row.end;
                let obstacles = self.seat_of(matrix.mover).obstacles(waiter);
                movers = self.digits.numbered(&self.profiles[matrix.mover].counts, obstacles);
            }
            let side = self.profiles[matrix.mover].side;
            Position { mover: movers.layout((index - row.start) as u32), waiter, side }
        }
    }

    /// A child's row depends on the mover's layout and not on the waiter's, so the memo keeps the
    /// start of each such row for as long as the sweep stays in one matrix.
    #[inline(always)]
    fn leave_slice(
        &self,
        position: Position,
        sweep: &mut Sweep,
        mut visit: impl FnMut(Place),
    ) -> u32 {
        const UNKNOWN: u64 = u64::MAX;
        let Position { mover, waiter, .. } = position;
        let (seat, facing) = self.seats_in(position);
        let ((own, layout), other) = (self.identify(seat, mover), self.identify(facing, waiter).0);
        let (matrix, counters) = ((own << 16 | other) as u64, self.profiles[own].counters as usize);
        if sweep.memo.last() != Some(&matrix) {
            sweep.memo = vec![UNKNOWN; self.layout_count(own) * counters];
            sweep.memo.push(matrix);
        }
        let (steps, obstacles) =
            (seat.steps(mover, seat.obstacles(waiter)), facing.obstacles(mover));
        for (row_start, cell) in
            sweep.memo[layout * counters..][..counters].iter_mut().zip(ones(mover))
        {
            if steps.forward >> cell & 1 == 0 {
                continue;
            }
            let ahead = seat.ahead(1 << cell);
            if *row_start == UNKNOWN {
                let moved = mover ^ 1 << cell ^ ahead;
                if moved == 0 {
                    visit(Place::Ruled(Value::new(self.outrun(), 0)));
                    continue;
                }
                *row_start = self.row_start(other, seat, moved);
            }
            // From the other seat a forward step is a sideways one.
            let step = (1 + 2 * u64::from(ahead != 0)) << (cell % 8 * 8 + cell / 8);
            visit(Place::Stored(*row_start + self.digits.number(waiter, obstacles ^ step).0));
        }
        (steps.up_file | steps.down_file >> 1).count_ones()
    }
}

impl Endgames<Position> for Dodgem {
    fn stages(&self) -> Vec<Stage> {
        let stages = (1..).zip(self.schedule.bounds.windows(2));
        stages.map(|(most, at)| Stage { range: at[0]..at[1], max_counters: Some(most) }).collect()
    }

    #[inline]
    fn stage_of(&self, position: Position) -> usize {
        position.mover.count_ones().max(position.waiter.count_ones()) as usize - 1
    }

    fn material(&self, index: u64) -> Group {
        let Matrix { mover, waiter, range } = self.matrix_at(index);
        let id = material(self.profiles[mover].counters, self.profiles[waiter].counters);
        Group { id, end: range.end }
    }

    fn material_name(&self, id: u32) -> String {
        format!("{}v{}", id / 8, id % 8)
    }

    fn index_bytes(&self, last: &Stage) -> u64 {
        let profiles = self.profiles_up_to(last);
        // Besides the row starts: each pair's place in its stage, and the digits.
        self.row_start_bytes(&self.row_starts, profiles) + 24 * (profiles as u64).pow(2) + (1 << 19)
    }
}
