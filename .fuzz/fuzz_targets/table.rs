//! The table reader, past its checksums: sound parts are edited, then sealed again.
#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/damage/craft.rs"]
mod craft;

use backsolve::solve::{Options, generate_named, pack};
use backsolve::verify::Check;
use backsolve::{ErrorKind, Form, Table, UNWATCHED};
use craft::{Sections, reseal};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use std::assert_matches;
use std::path::PathBuf;
use std::sync::LazyLock;

/// Between them: several parts, depths too great for a byte, draws, and values that are not stored.
const NAMES: [&str; 5] = ["dodgem-3", "get-even-601", "lewthwaite-2x3-runs", "triplet-3", "hex-2"];

/// The parts of each table in each form, and of one in format version 1.
static TABLES: LazyLock<Vec<Vec<Sections>>> = LazyLock::new(|| {
    let parts_in = |folder: PathBuf| {
        let mut files: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|end| end == "bst"));
        files.sort();
        files.iter().map(|file| Sections::of(&std::fs::read(file).unwrap())).collect()
    };
    let in_form = |name: &str, form| {
        let [solved, packed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        generate_named(name, &solved, &Options::default()).unwrap();
        pack(&Table::open(name, &solved).unwrap(), &packed, form, UNWATCHED).unwrap();
        parts_in(packed.path().join(name))
    };
    let fixtures =
        PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/version-1"));
    let old = ["full", "compact", "outcome"]
        .map(|form| parts_in(fixtures.join(form).join("get-even-301")));
    NAMES.iter().flat_map(|name| Form::ALL.map(|form| in_form(name, form))).chain(old).collect()
});

#[derive(Arbitrary, Debug)]
struct Input {
    table: u8,
    part: u8,
    verify_values: bool,
    edits: Vec<Edit>,
}

#[derive(Arbitrary, Debug)]
struct Edit {
    section: Section,
    at: u16,
    remove: Option<u8>,
    bytes: Vec<u8>,
}

#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
enum Section {
    Header,
    Payload,
    Frame,
    Counts,
    File,
}

impl Input {
    fn apply(&self, section: Section, target: &mut Vec<u8>) {
        for edit in self.edits.iter().filter(|edit| edit.section == section) {
            let start = usize::from(edit.at) % (target.len() + 1);
            let end = target.len().min(start + edit.remove.map_or(edit.bytes.len(), usize::from));
            target.splice(start..end, edit.bytes.iter().copied());
        }
    }

    fn files(&self) -> Vec<Vec<u8>> {
        let parts = &TABLES[usize::from(self.table) % TABLES.len()];
        let chosen = usize::from(self.part) % parts.len();
        let mut part = parts[chosen].clone();
        part.edit_block(0, |payload| self.apply(Section::Payload, payload));
        self.apply(Section::Frame, &mut part.frames[0]);
        part.edit_counts(|counts| self.apply(Section::Counts, counts));
        self.apply(Section::Header, &mut part.header);
        let mut files: Vec<_> = parts.iter().map(Sections::sealed).collect();
        files[chosen] = part.sealed();
        self.apply(Section::File, &mut files[chosen]);
        reseal(&mut files[chosen]);
        files
    }
}

fn read(input: &Input) -> Vec<backsolve::Result<()>> {
    let table = match Table::from_bytes(input.files()) {
        Ok(table) => table,
        Err(error) => return vec![Err(error)],
    };
    let check = if input.verify_values { Check::Full } else { Check::Checksums };
    let mut results = vec![table.stats().map(drop), table.verify(check, UNWATCHED).map(drop)];
    let mut positions = vec![table.start()];
    for range in table.coverage().ranges {
        let edited = input
            .edits
            .iter()
            .map(|edit| range.start + u64::from(edit.at) % (range.end - range.start));
        let visit = |position: &str, _| positions.push(position.into());
        results.push(table.entries(edited.take(4), |_| true, visit));
    }
    for position in &positions {
        results.extend((0..20).map(|_| table.outcome(position).map(drop)));
        results.push(table.probe(position).map(drop));
        results.push(table.line(position).map(drop));
    }
    results
}

fuzz_target!(init: { LazyLock::force(&TABLES); }, |input: Input| {
    for error in read(&input).into_iter().filter_map(Result::err) {
        assert_matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Missing);
    }
});
