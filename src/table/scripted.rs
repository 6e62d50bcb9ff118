//! The prober of a game of strings, with the failures of the game's code as errors.

use super::{Answer, RankedMove, Report, TextProber};
use crate::game::Picture;
use crate::probe::{Texts, caught};
#[cfg(feature = "solve")]
use crate::verify::{Check, Verified};
use crate::{Effort, Outcome, Prober, Result, Stats, Value};
use std::sync::Arc;

pub(crate) struct Scripted(pub Arc<Prober<Texts>>);

macro_rules! catching {
    ($(fn $method:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {
        $(fn $method(&self, $($argument: $type),*) -> Result<$answer> {
            caught(|| TextProber::$method(&*self.0, $($argument),*))
        })*
    };
}

impl TextProber for Scripted {
    fn start(&self) -> String {
        self.0.start()
    }

    fn rules(&self) -> String {
        self.0.rules()
    }

    /// The game's code runs on the caller's thread alone.
    fn search(
        &self,
        position: &str,
        earlier: &[&str],
        effort: &Effort,
    ) -> Result<Report<Option<Value>>> {
        caught(|| TextProber::search(&*self.0, position, earlier, &effort.on_threads(1)))
    }

    catching! {
        fn picture(position: &str) -> Picture;
        fn stats() -> Stats;
        fn verify_provenance(on_progress: crate::OnProgress<'_>) -> ();
        fn play(position: &str, moves: &[&str]) -> String;
        fn index(position: &str) -> Option<u64>;
        fn value(position: &str) -> Value;
        fn outcome(position: &str) -> Option<Outcome>;
        fn answer(position: &str) -> Answer;
        fn best_move(position: &str) -> Option<RankedMove>;
        fn probe(position: &str) -> Report;
        fn each_move(position: &str, visit: &mut dyn FnMut(&str, Value)) -> Value;
        fn probe_after(position: &str, earlier: &[&str]) -> Report;
        fn line(position: &str) -> Option<Vec<RankedMove>>;
        fn visit_entries(
            indices: &mut dyn Iterator<Item = u64>,
            wanted: &dyn Fn(Value) -> bool,
            visit: &mut dyn FnMut(&str, Value)
        ) -> ();
    }

    #[cfg(feature = "solve")]
    catching! {
        fn actions() -> Vec<String>;
    }

    /// On one thread, since more would only take turns at an interpreter's lock.
    #[cfg(feature = "solve")]
    fn verify(&self, check: Check, watch: crate::OnProgress<'_>) -> Result<Verified> {
        crate::machine::start_pool(1)?.install(|| caught(|| self.0.verify(check, watch)))
    }

    #[cfg(feature = "solve")]
    fn selection(
        self: Arc<Self>,
        query: &crate::Query,
        watch: crate::OnProgress<'_>,
    ) -> Result<crate::Selection> {
        caught(|| self.0.clone().select(query, watch))
    }
}
