//! `backsolve export`, as a user runs it. The tests in tools/python read its files with pandas and
//! play dodgem-game on them.

mod destinations;
#[cfg(target_os = "linux")]
mod permissions;
mod rows;

use std::path::Path;
use std::process::{Command, Output};

/// The program, working in `folder`, with arguments that are split at spaces.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backsolve"));
    command.current_dir(folder).env_remove("BACKSOLVE_TABLES").args(arguments.split_whitespace());
    command
}

fn run(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

#[track_caller]
fn printed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(output: Output, code: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{message}");
    assert!(message.contains(cause), "{message}");
}
