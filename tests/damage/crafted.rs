//! Files whose checksums hold and whose contents are wrong.

use crate::craft::{CODING_AT, Sections, VERSION_AT, reseal};
use crate::specimen::{Specimen, assert_refused};
use backsolve::verify::Check;
use backsolve::{ErrorKind, Form, Result, Table, UNWATCHED};
use fastrand::Rng;
use std::assert_matches;
use std::fs;

pub const POSITIONS_AT: usize = 16;
pub const FIRST_AT: usize = 24;
pub const END_AT: usize = 32;
pub const FORM_AT: usize = 40;
const BLOCK_BITS_AT: usize = 42;
const FINGERPRINT_AT: usize = 43;
const DICTIONARY_BYTES_AT: usize = 51;
pub const DICTIONARY_AT: usize = 53;

pub fn put(section: &mut [u8], at: usize, number: u64) {
    section[at..][..8].copy_from_slice(&number.to_le_bytes());
}

fn read_everything(table: &Table) -> Result<()> {
    table.entries(0..table.coverage().positions, |_| false, |_, _| {})
}

#[test]
fn the_specification_gives_the_bytes_that_are_written() {
    for form in Form::ALL {
        for (_, sound) in Specimen::new("dodgem-4", form).parts {
            assert!(Sections::of(&sound).sealed() == sound);
        }
    }
}

#[test]
fn a_full_check_catches_any_one_wrong_value() {
    let mut random = Rng::with_seed(1);
    for form in [Form::Full, Form::Compact, Form::Outcome] {
        let specimen = Specimen::new("dodgem-3", form);
        for _ in 0..100 {
            let path = specimen.craft(|part| {
                part.edit_block(0, |block| {
                    let at = random.usize(..block.len() - 1);
                    block[at] = match (form, block[at] as i8) {
                        (Form::Outcome, _) => block[at] ^ 1 << random.u8(..8),
                        (_, 0) => -100i8 as u8,
                        (_, code) => [0, code - 2 * code.signum()][random.usize(..2)] as u8,
                    }
                });
            });
            specimen.verify(Check::Checksums).unwrap();
            assert_refused(specimen.verify(Check::Full), path, "but the moves give");
        }
    }
}

#[test]
fn a_full_check_catches_any_wrong_token_and_no_probe_is_upset_by_one() {
    let (mut random, specimen) = (Rng::with_seed(1), Specimen::new("dodgem-3", Form::Wdl));
    for _ in 0..300 {
        let path = specimen.craft(|part| {
            part.edit_block(0, |block| {
                // The last token may be cut short, so that others would do as well.
                let at = random.usize(..block.len() - 1);
                block[at] ^= random.u8(1..);
            });
        });
        let table = specimen.open();
        table.verify(Check::Checksums, UNWATCHED).unwrap();
        assert_refused(table.verify(Check::Full, UNWATCHED), path, "");
        // So many probes make the part busy, and so it is held in memory.
        let outcomes =
            specimen.reports.iter().cycle().take(100).map(|sound| table.outcome(&sound.position));
        outcomes
            .filter_map(Result::err)
            .for_each(|error| assert_refused::<()>(Err(error), path, "is invalid"));
    }
}

#[test]
fn a_wrong_dictionary_is_refused() {
    let specimen = Specimen::new("dodgem-3", Form::Wdl);
    let edits: [Edit; 4] = [
        |part| part.header[DICTIONARY_BYTES_AT] ^= 1,
        |part| part.header[DICTIONARY_AT..][..2].fill(0),
        |part| part.header[DICTIONARY_AT + 2] = 3,
        |part| part.header[BLOCK_BITS_AT] = 17,
    ];
    for edit in edits {
        let path = specimen.craft(edit);
        assert_refused(read_everything(&specimen.open()), path, "header is invalid");
    }
}

#[test]
fn a_sample_catches_one_wrong_block() {
    let specimen = Specimen::new("dodgem-4", Form::Full);
    let path = specimen.craft(|part| part.edit_block(2, |block| block.fill(3)));
    let sample = Check::Sample { positions: 100, seed: 0 };
    assert_refused(specimen.verify(sample), path, "but the moves give");
}

#[test]
fn a_full_check_catches_wrong_statistics() {
    let specimen = Specimen::new("dodgem-3", Form::Full);
    let wrong_digest = |part: &mut Sections| put(&mut part.longest_win_and_digest, 8, 0);
    let wrong_group = |part: &mut Sections| part.edit_counts(|counts| counts[1] ^= 1);
    for edit in [wrong_digest, wrong_group] {
        let path = specimen.craft(edit);
        assert_refused(specimen.verify(Check::Full), path, "statistics do not match");
    }
}

#[test]
fn a_line_cannot_go_round_in_circles() {
    let specimen = Specimen::new("dodgem-3", Form::Full);
    let path = specimen.craft(|part| part.edit_block(0, |block| block.fill(100)));
    let table = specimen.open();
    assert_refused(table.line(&table.start()), path, "does not follow from its moves");
    assert_refused(table.answer(&table.start()), path, "does not follow from its moves");
}

type Edit = fn(&mut Sections);

#[test]
fn a_wrong_header_is_refused_with_the_cause() {
    let specimen = Specimen::new("dodgem-3", Form::Full);
    let cases: [(Edit, &str); 15] = [
        (|part| part.header[VERSION_AT] = 4, "format version 4"),
        (|part| part.header[FORM_AT] = 3, "header is invalid"),
        (|part| part.header[FORM_AT] = 200, "header is invalid"),
        (|part| part.header[CODING_AT] = 3, "header is invalid"),
        (|part| part.header[CODING_AT] = 200, "header is invalid"),
        (|part| part.header[BLOCK_BITS_AT] = 64, "header is invalid"),
        (|part| part.header[DICTIONARY_BYTES_AT] = 200, "header is invalid"),
        (|part| part.header[FINGERPRINT_AT] = 1, "have changed"),
        (|part| part.header[FORM_AT] = 1, "belongs in compact-"),
        (|part| put(&mut part.header, END_AT, u64::MAX), "header is invalid"),
        (|part| put(&mut part.header, FIRST_AT, u64::MAX), "header is invalid"),
        (|part| put(&mut part.header, POSITIONS_AT, u64::MAX), "another index"),
        (|part| part.header.truncate(20), "header is invalid"),
        (|part| part.header.push(0xff), "header is invalid"),
        (|part| part.header.extend(b"\x1b[2J"), r#"holds "dodgem-3\u{1b}[2J""#),
    ];
    for (edit, cause) in cases {
        let path = specimen.craft(edit);
        assert_refused(read_everything(&specimen.open()), path, cause);
    }
}

#[test]
fn a_malformed_block_is_refused() {
    // Its depths pass 124, so its block ends with deep ones.
    let name = "get-even-301";
    [Specimen::new(name, Form::Full), Specimen::of_version_1(name, Form::Full)]
        .iter()
        .for_each(refuses_malformed_blocks);
}

fn refuses_malformed_blocks(specimen: &Specimen) {
    let payloads: [fn(&mut Vec<u8>); 9] = [
        |block| block.clear(),
        |block| block.truncate(block.len() - 1),
        |block| block.truncate(block.len() - 8),
        |block| block.extend([0; 8]),
        |block| block[0] = 127,
        |block| block[0] = 128,
        |block| block[0] = 1,
        |block| block.last_chunk_mut::<4>().unwrap().fill(0x80),
        |block| block.last_chunk_mut::<8>().unwrap()[..4].fill(0x80),
    ];
    for edit in payloads {
        let path = specimen.craft(|part| part.edit_block(0, edit));
        assert_refused(read_everything(&specimen.open()), path, "block 0 is invalid");
    }
    let frames: [fn(&mut Vec<u8>); 4] = [
        |frame| frame.clear(),
        |frame| frame.truncate(frame.len() - 1),
        |frame| frame.extend_from_within(..),
        // It does not state its size.
        |frame| {
            let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
            zstd::stream::copy_decode(&**frame, &mut encoder).unwrap();
            *frame = encoder.finish().unwrap();
        },
    ];
    for edit in frames {
        let path = specimen.craft(|part| edit(&mut part.frames[0]));
        assert_refused(read_everything(&specimen.open()), path, "block 0 is invalid");
    }
}

#[test]
fn nibbles_are_read_as_specified_and_refused_if_malformed() {
    let specimen = Specimen::new("hex-3", Form::Full);
    let in_nibbles = |edit: fn(&mut Vec<u8>)| {
        specimen.craft(|part| {
            part.header[CODING_AT] = 5;
            part.edit_block(0, |block| {
                let nibble =
                    |&code: &u8| if code == 126 { 15 } else { 126 - (code as i8).unsigned_abs() };
                *block =
                    block.chunks(2).map(|pair| nibble(&pair[0]) | nibble(&pair[1]) << 4).collect();
                block.push(1);
                edit(block);
            });
        })
    };
    in_nibbles(|_| {});
    specimen.verify(Check::Full).unwrap();
    let edits: [fn(&mut Vec<u8>); 4] = [
        |block| block.clear(),
        |block| block.push(1),
        |block| _ = block.remove(0),
        |block| *block.last_mut().unwrap() = 2,
    ];
    for edit in edits {
        let path = in_nibbles(edit);
        assert_refused(read_everything(&specimen.open()), path, "block 0 is invalid");
    }
}

#[test]
fn malformed_counts_are_refused() {
    let specimen = Specimen::new("dodgem-3", Form::Full);
    let edits: [Edit; 8] = [
        |part| part.counts.clear(),
        |part| part.edit_counts(Vec::clear),
        |part| part.edit_counts(|counts| counts.push(0)),
        |part| part.edit_counts(|counts| counts.resize(17 << 20, 0)),
        |part| part.edit_counts(|counts| counts[4..8].fill(0xff)),
        |part| part.edit_counts(|counts| counts[8] = 3),
        |part| part.edit_counts(|counts| put(counts, 9, u64::MAX)),
        |part| put(&mut part.longest_win_and_digest, 0, u64::MAX),
    ];
    for edit in edits {
        let path = specimen.craft(edit);
        assert_refused(specimen.open().stats(), path, "counts are corrupt");
    }
}

#[test]
fn any_number_anywhere_under_valid_checksums_is_survived() {
    for form in Form::ALL {
        let specimen = Specimen::new("dodgem-3", form);
        let sound = &specimen.parts[0].1;
        for at in 0..=sound.len() - 8 {
            for number in [0, 1, sound.len() as u64, 1 << 32, 1 << 63, u64::MAX] {
                let mut file = sound.clone();
                put(&mut file, at, number);
                reseal(&mut file);
                let failures = match Table::from_bytes([file]) {
                    Err(error) => vec![Some(error)],
                    Ok(table) => vec![
                        table.stats().err(),
                        table.line("w../.../..b w").err(),
                        table.verify(Check::Full, UNWATCHED).err(),
                    ],
                };
                for error in failures.into_iter().flatten() {
                    let kind = error.kind();
                    assert_matches!(kind, ErrorKind::Damaged | ErrorKind::Missing);
                }
            }
        }
    }
}

#[test]
fn a_folder_in_place_of_a_part_is_refused() {
    let specimen = Specimen::new("dodgem-3", Form::Full);
    let (path, _) = specimen.last_part();
    fs::remove_file(path).unwrap();
    fs::create_dir(path).unwrap();
    assert_refused(specimen.open().stats(), path, "not a file");
}
