//! How a game is played.

use crate::Outcome;
use std::{fmt::Debug, hash::Hash};

/// How a game for two players, who move in turn, is played.
pub trait Rules: Send + Sync + 'static {
    /// All that decides the rest of a game, the side to move included.
    type Position: Copy + Eq + Hash + Debug + Send + Sync;

    /// The position that play begins from.
    fn start(&self) -> Self::Position;

    /// The result for the side to move if the game is over. If it is not, there must be a move.
    fn ending(&self, position: Self::Position) -> Option<Outcome>;

    /// Visits the position after each legal move, in the fixed order that breaks ties.
    ///
    /// It is called only while the game is not over.
    fn children(&self, position: Self::Position, visit: impl FnMut(Self::Position));

    /// A guess at how well the side to move stands in an unfinished game, from -1,000,000 to
    /// 1,000,000, with 0 for a draw. It steers a search where the tables end, and is never shown.
    fn evaluate(&self, _position: Self::Position) -> i32 {
        0
    }

    /// Pins a version of the rules, such as `"1"`. Change it whenever the rules or the index change.
    ///
    /// A table records the version, and any program that pins the same one opens it at once. By
    /// default a table records the build of the program, and any other build verifies it first.
    fn rules_version(&self) -> Option<&str> {
        None
    }
}
