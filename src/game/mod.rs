//! What a game provides: its [`Rules`], its [`Notation`] and either a [key](Keyed) or its own
//! [`Indexing`]. A [`BoardGame`] makes the first three from [`BoardRules`]. A [`TextGame`]
//! stands for them all.

mod action;
mod board_game;
mod boards;
mod grid;
mod indexing;
mod keyed;
mod layers;
mod layout;
mod notation;
mod picture;
mod rules;
mod side;
mod slices;
#[cfg(feature = "solve")]
pub mod solver;
mod symmetries;
mod text_board;
mod text_game;
pub(crate) mod turn_check;
mod whole;
mod word;

pub use action::{Action, Gesture};
pub use board_game::{BoardGame, BoardRules};
#[cfg(feature = "probe-cli")]
pub(crate) use boards::MOST_PILED;
#[cfg(feature = "api")]
pub(crate) use boards::rectangle;
pub use grid::Grid;
pub use indexing::{Costs, Indexing, Place, Sweep};
pub use keyed::Keyed;
pub use layers::Layers;
pub(crate) use layout::Placed;
pub use notation::Notation;
pub use picture::{Cell, Ending, Outline, Picture, Point};
pub use rules::Rules;
pub use side::Side;
pub use slices::{Endgames, Group, Slice, Stage};
pub use symmetries::Symmetries;
pub(crate) use text_board::TextBoard;
pub(crate) use text_game::checked_start;
pub use text_game::{TextGame, Turn};
pub use whole::Game;
pub use word::Word;
