//! Games from outside the catalogue, through the public API alone.

mod commands;
mod connect_four;
mod escaping;
mod extra_turn;
mod mistakes;
mod picture;
mod quixo;
mod solver;
mod storage;

#[allow(dead_code, reason = "the tests of damage use the rest")]
#[path = "../damage/craft.rs"]
mod craft;
