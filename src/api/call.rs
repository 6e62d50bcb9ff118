//! The calls about one table, by name.

use super::request::{Json, Request};
use super::{explore, probe};
use crate::text::quoted;
use crate::{Error, Result};

/// One kind of question about a table.
#[derive(Clone, Copy)]
pub struct Call {
    /// What follows the table's name in a path. It is empty for a probe.
    pub name: &'static str,
    /// Does the work.
    pub answer: fn(&Request) -> Result<Json>,
    /// Whether a query can take much time or memory, apart from any search, so that a server queues it.
    pub is_long: fn(&str) -> bool,
}

impl Call {
    /// Every call.
    pub const ALL: &[Self] = &[
        Self { name: "", answer: probe::probe, is_long: probe::is_long },
        Self { name: "game", answer: probe::game, is_long: |_| false },
        Self { name: "stats", answer: probe::stats, is_long: |_| true },
        Self { name: "coverage", answer: explore::coverage, is_long: |_| false },
        Self { name: "record", answer: explore::record, is_long: |_| true },
        Self { name: "scene", answer: explore::scene, is_long: |_| false },
        Self { name: "line", answer: explore::line, is_long: |_| true },
        Self { name: "reply", answer: explore::computer_move, is_long: |_| false },
        Self { name: "puzzle", answer: explore::puzzle, is_long: |_| true },
    ];

    /// The call of this name.
    ///
    /// # Errors
    /// There is none.
    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|call| call.name == name);
        found.copied().ok_or_else(|| Error::BadName(format!("there is no call {}", quoted(name))))
    }
}
