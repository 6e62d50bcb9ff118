//! The program that only probes.

use super::context::{Context, Tables};
use super::{limits, probe, shell};
use crate::Catalogue;
use clap::{CommandFactory, FromArgMatches, Parser};
use std::process::ExitCode;

/// Says who wins a position, and by which move.
#[derive(Parser)]
#[command(name = "backsolve-probe", version, after_help = probe::examples("backsolve-probe"))]
struct Program {
    #[command(flatten)]
    args: probe::Args,
    #[command(flatten)]
    tables: Tables,
}

/// The whole of the `main` of a program that is the `probe` command alone.
pub fn probe_main(catalogue: Catalogue) -> ExitCode {
    let _rlimit_handlers = limits::RlimitHandlers::install();
    let matches = shell::parse(&Program::command(), &Vec::from_iter(std::env::args_os()));
    let program = matches.and_then(|matches| Program::from_arg_matches(&matches));
    let Program { args, tables } = program.unwrap_or_else(|usage| usage.exit());
    let context = Context::new(catalogue, tables);
    context.conclude(args.run(&context))
}
