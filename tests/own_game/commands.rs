//! A game of one's own in a catalogue, through the command line as a library.

use crate::quixo::{Flaw, Quixo};
use backsolve::catalogue::{Entry, Family};
use backsolve::storage::Folder;
use backsolve::{Cache, Catalogue, Prober, Value, cli};
use std::process::ExitCode;

const QUIXO: Entry<Quixo> = Entry {
    family: Family {
        name: "quixo",
        summary: "slide cubes into a line",
        sizes: "3",
        variants: &[],
        example: "quixo-3",
    },
    build: |spec| spec.side(3..=3).map(|_| Quixo::new(Flaw::None)),
};

#[test]
fn the_commands_take_a_game_that_is_added_to_the_catalogue() {
    let (tables, catalogue) = (tempfile::tempdir().unwrap(), Catalogue::standard().with(QUIXO));
    let run = |command: &str| {
        let program = ["quixo", "--tables", tables.path().to_str().unwrap()];
        cli::run(catalogue.clone(), program.into_iter().chain(command.split(' ')))
    };
    for (command, code) in [
        ("probe quixo-3", 3),
        ("generate Quixo-3x3", 0),
        ("probe quixo-3 x../.../...", 0),
        ("probe quixo-3 x../...", 2),
        ("verify quixo-3 --full", 0),
        ("verify dodgem-3", 0),
        ("probe quixo-4", 2),
        ("fly", 2),
    ] {
        assert_eq!(run(command), ExitCode::from(code), "{command}");
    }
    let table = catalogue.open("quixo-3", Folder::new(&tables), Cache::default()).unwrap();
    assert_eq!(table.value(&table.start()).unwrap(), Value::win(7));
}

#[test]
fn nobody_is_sent_to_a_program_that_lacks_the_game() {
    let error = Prober::open(Quixo::new(Flaw::None), "no such folder").err().unwrap();
    assert_eq!(error.remedy().unwrap().command(), None);
    assert!(error.to_string().contains("`solve::generate`"), "{error}");
}

#[test]
fn asking_for_an_undeclared_variant_is_an_error() {
    let entry = Entry {
        family: Family { variants: &["endgameK"], ..QUIXO.family },
        build: |spec| Ok(spec.variant("endgame")),
    };
    let message = entry.game("quixo-3-endgame4").unwrap_err().to_string();
    assert!(message.contains(r#"variant "endgame", but the family quixo declares ["endgameK"]"#));
    let entry = Entry { build: |spec| Ok(spec.variant("endgameK")), ..entry };
    assert_eq!(entry.game("quixo-3-endgame4").unwrap(), Some(4));
}
