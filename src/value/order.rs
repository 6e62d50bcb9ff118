//! Outcomes, depths and their order.

use std::fmt;

/// The result of best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Outcome {
    /// The same result from the other side of the board.
    #[must_use]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// `"win"`, `"loss"` or `"draw"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// An outcome with its depth: the plies to the end when the winner hurries and the loser delays.
///
/// Greater is better for the side to move.
///
/// ```
/// use backsolve::Value;
///
/// assert!(Value::win(3) > Value::win(5) && Value::win(5) > Value::DRAW);
/// assert!(Value::DRAW > Value::loss(8) && Value::loss(8) > Value::loss(2));
/// assert_eq!(Value::loss(18).for_parent(), Value::win(19));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
// The sign is the outcome. The magnitude falls as the depth grows, and is 1 for an unknown depth.
pub struct Value(i32);

impl Value {
    /// Neither side can force a win.
    pub const DRAW: Self = Self(0);

    /// The greatest depth that a value holds.
    pub const MAX_DEPTH: u32 = i32::MAX as u32 - 2;

    /// A win in `depth` plies. Past [`MAX_DEPTH`](Self::MAX_DEPTH) the depth is unknown.
    #[inline]
    pub const fn win(depth: u32) -> Self {
        Self(if depth > Self::MAX_DEPTH { 1 } else { i32::MAX - depth as i32 })
    }

    /// A loss in `depth` plies. Past [`MAX_DEPTH`](Self::MAX_DEPTH) the depth is unknown.
    #[inline]
    pub const fn loss(depth: u32) -> Self {
        Self(-Self::win(depth).0)
    }

    /// `outcome` in `depth` plies. A draw ignores the depth.
    #[inline]
    pub const fn new(outcome: Outcome, depth: u32) -> Self {
        Self((outcome as i32 - 1) * Self::win(depth).0)
    }

    /// Win, loss or draw.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        match self.0.signum() {
            -1 => Outcome::Loss,
            0 => Outcome::Draw,
            _ => Outcome::Win,
        }
    }

    /// The plies to the end. `None` for a draw, and for a table that keeps outcomes only.
    #[inline]
    pub const fn depth(self) -> Option<u32> {
        let magnitude = self.0.unsigned_abs();
        if magnitude > 1 { Some(i32::MAX as u32 - magnitude) } else { None }
    }

    /// The depth, or more than any depth where there is none. Hot loops need no branch for it.
    #[inline]
    pub(crate) const fn plies(self) -> u32 {
        (i32::MAX - self.0.abs()) as u32
    }

    /// The value of a move into this position, for the player who makes it.
    #[inline]
    #[must_use]
    pub const fn for_parent(self) -> Self {
        Self((self.0 > 1) as i32 - (self.0 < -1) as i32 - self.0)
    }

    /// The outcome alone.
    #[inline]
    #[must_use]
    pub const fn without_depth(self) -> Self {
        Self(self.0.signum())
    }

    /// Whether this is a win or a loss whose depth is unknown.
    #[inline]
    pub const fn lacks_depth(self) -> bool {
        self.0.wrapping_add(1) & !2 == 0
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.depth() {
            None => self.outcome().fmt(f),
            Some(1) => f.pad(&format!("{} in 1 ply", self.outcome())),
            Some(depth) => f.pad(&format!("{} in {depth} plies", self.outcome())),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
