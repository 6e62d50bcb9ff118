//! A progress bar, drawn only on a terminal.

use super::shell::note;
use crate::OnProgress;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// For work whose end is not known.
const COUNT: &str = "{prefix}: {human_pos} positions found in {elapsed}";

#[cfg(feature = "cli")]
pub fn with_bar<T>(label: &str, work: impl FnOnce(OnProgress<'_>) -> T) -> T {
    with_lazy_bar(label, None, work)
}

/// For a call that usually has no work to do. `notice` is printed if it reports any progress.
pub fn with_bar_on_demand<T>(
    label: &str,
    notice: &str,
    work: impl FnOnce(OnProgress<'_>) -> T,
) -> T {
    with_lazy_bar(label, Some(notice), work)
}

fn with_lazy_bar<T>(
    label: &str,
    notice: Option<&str>,
    work: impl FnOnce(OnProgress<'_>) -> T,
) -> T {
    let bar = OnceLock::new();
    let start_bar = || {
        notice.iter().for_each(note);
        std::io::stderr().is_terminal().then(|| create_bar(label))
    };
    let result = work(&|done, total| {
        if let Some(bar) = bar.get_or_init(start_bar) {
            update_bar(bar, done, total);
        }
        ControlFlow::Continue(())
    });
    if let Some(Some(bar)) = bar.get() {
        bar.finish_and_clear();
    }
    result
}

fn create_bar(label: &str) -> ProgressBar {
    // Work is weighed to follow time, so the whole run's rate predicts better than the latest.
    let time_left = |state: &ProgressState, out: &mut dyn Write| {
        if state.fraction() > 0.002 {
            let left = state.elapsed().mul_f32(1.0 / state.fraction() - 1.0);
            write!(out, "ETA {}", indicatif::HumanDuration(left)).ok();
        }
    };
    let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {percent:>3}% {time_left:16}")
        .expect("the template is valid")
        .with_key("time_left", time_left)
        .progress_chars("=> ");
    ProgressBar::new(1).with_style(style).with_prefix(label.to_owned())
}

fn update_bar(bar: &ProgressBar, done: u64, total: u64) {
    if bar.length() != Some(total) {
        if total == 0 {
            bar.set_style(ProgressStyle::with_template(COUNT).expect("the template is valid"));
        }
        bar.set_length(total);
    }
    bar.set_position(done);
}
