//! The time that `--think` gives a search.

use crate::cli::shell::create_thread_pool;
use crate::text::unquoted;
use crate::{Effort, Result};
use std::str::FromStr;
use std::time::Duration;

const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy)]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = unquoted(text).trim_end_matches('s').trim_end().replace(',', ".");
        let time = number.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
        time.filter(|&time| time <= LONGEST).map(Self).ok_or_else(|| {
            format!("it is a number of seconds from 0 to {}, such as 0.25", LONGEST.as_secs())
        })
    }
}

impl Seconds {
    /// So long, on as many threads as every other command takes.
    pub fn effort(self) -> Result<Effort> {
        Ok(Effort::time(self.0).on_threads(create_thread_pool()?.current_num_threads()))
    }
}
