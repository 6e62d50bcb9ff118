//! The program with every command.

use super::context::{Context, Tables};
use super::shell::parse;
use super::{
    annotate, export, fetch, generate, grundy, help, limits, list, manual, pack, play, probe,
    serve, signals, stats, verify,
};
use crate::{Catalogue, Maker};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

/// Solves small games outright, and says who wins and by which move.
#[derive(Parser)]
#[command(
    name = "backsolve",
    version,
    after_help = "Examples:\n  backsolve probe dodgem-4\n  backsolve generate dodgem-5\n  backsolve list"
)]
struct Program {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    tables: Tables,
}

#[derive(Subcommand)]
enum Command {
    Generate(generate::Args),
    Probe(probe::Args),
    Annotate(annotate::Args),
    Stats(stats::Args),
    Verify(verify::Args),
    List(list::Args),
    Pack(pack::Args),
    Fetch(fetch::Args),
    Export(export::Args),
    Play(play::Args),
    Serve(serve::Args),
    Grundy(grundy::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The whole of a program's `main`. It installs signal handlers, and removes them when it returns.
pub fn main(catalogue: Catalogue) -> ExitCode {
    main_with(catalogue, std::env::args_os().collect())
}

/// [`main`], with other arguments than the process's. The first is the program's name.
pub fn main_with(catalogue: Catalogue, arguments: Vec<OsString>) -> ExitCode {
    let _rlimit_handlers = limits::RlimitHandlers::install();
    let (program, usage) = match Program::read(&catalogue, arguments) {
        Ok(read) => read,
        Err(usage) => return report_usage(usage),
    };
    // `serve` installs handlers that it cannot remove.
    #[cfg(unix)]
    let _dispositions = signals::preserve_dispositions();
    let writes_files = matches!(
        program.command,
        Command::Generate(_) | Command::Pack(_) | Command::Fetch(_) | Command::Export(_)
    );
    // If this fails, a signal only leaves a temporary file behind.
    let _cleanup = writes_files.then(signals::CleanupOnSignal::install);
    program.run(catalogue, usage)
}

/// Runs one command, whose first argument is the program's name. Unlike [`main`], it leaves the
/// process's signals alone and always returns.
pub fn run(
    catalogue: Catalogue,
    arguments: impl IntoIterator<Item: Into<OsString> + Clone>,
) -> ExitCode {
    let read = Program::read(&catalogue, arguments.into_iter().map(Into::into).collect());
    read.map_or_else(report_usage, |(program, usage)| program.run(catalogue, usage))
}

impl Program {
    fn read(
        catalogue: &Catalogue,
        arguments: Vec<OsString>,
    ) -> Result<(Self, clap::Command), clap::Error> {
        let mut usage = Self::command().mut_subcommands(Tables::augment_args);
        let name = arguments.first().and_then(|program| Path::new(program).file_stem()?.to_str());
        if let (Maker::Library, Some(name)) = (&catalogue.maker, name) {
            usage = help::personalise(usage, name, catalogue);
        } else if let Maker::Script(words) = &catalogue.maker {
            let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
            usage = help::personalise(usage, &command, catalogue).bin_name(command);
            // Completions and the manual need a name of one word.
            usage = usage.name(name.unwrap_or_default().to_owned());
        }
        let matches = parse(&usage, &arguments)?;
        let mut program = Self::from_arg_matches(&matches)?;
        // Of a global option, clap would drop the values that stand before the command.
        if let Some((_, own)) = matches.subcommand() {
            program.tables.tables.extend(Tables::from_arg_matches(own)?.tables);
        }
        Ok((program, usage))
    }

    fn run(self, catalogue: Catalogue, usage: clap::Command) -> ExitCode {
        let context = &Context::new(catalogue, self.tables);
        context.conclude(match self.command {
            Command::Generate(args) => return args.run(context),
            Command::Probe(args) => args.run(context),
            Command::Annotate(args) => args.run(context),
            Command::Stats(args) => args.run(context),
            Command::Verify(args) => args.run(context),
            Command::List(args) => args.run(context),
            Command::Pack(args) => args.run(context),
            Command::Fetch(args) => args.run(context),
            Command::Export(args) => args.run(context),
            Command::Play(args) => args.run(context),
            Command::Serve(args) => args.run(context),
            Command::Grundy(args) => args.run(),
            Command::Completions(args) => args.run(usage),
            Command::Man(args) => args.run(usage),
        })
    }
}

fn report_usage(usage: clap::Error) -> ExitCode {
    usage.print().ok();
    ExitCode::from(usage.exit_code() as u8)
}

#[test]
fn a_user_s_program_has_its_own_name_and_tables_in_its_help() {
    let catalogue = Catalogue::default().with(crate::games::hex::HEX);
    for (line, example) in [("bin/mine -h", "mine play hex-"), ("mine pack -h", "mine pack hex-")] {
        let arguments = line.split(' ').map(OsString::from).collect();
        let help = Program::read(&catalogue, arguments).err().unwrap().to_string();
        assert!(help.contains(example) && !help.contains("dodgem-4"), "{help}");
    }
}
