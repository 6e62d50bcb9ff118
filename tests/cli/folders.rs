//! Where tables are looked for, and what may be found there.

use crate::craft::{VERSION_AT, reseal};
use crate::desk::{BACKSOLVE, Desk, finish};
use std::fs;

const READERS: [&str; 5] = ["probe", "probe --batch in.txt", "stats", "verify", "pack --to out"];

#[test]
fn built_in_tables_answer_in_an_empty_folder_and_leave_it_empty() {
    let desk = Desk::new();
    for command in ["probe", "stats", "verify --full"] {
        desk.run(&format!("{command} dodgem-3")).ok();
        desk.run(&format!("{command} dodgem-4")).ok();
    }
    assert!(desk.names("").is_empty());
}

#[test]
fn the_option_comes_before_the_variable_and_that_before_the_default() {
    let desk = Desk::new();
    for (variable, arguments) in [("set", "hex-1 --tables given"), ("set", "hex-2"), ("", "hex-3")]
    {
        for command in ["generate", "probe"] {
            let mut command = desk.command(BACKSOLVE, &format!("{command} {arguments}"));
            command.env("BACKSOLVE_TABLES", variable);
            finish(command, "").ok();
        }
    }
    let found = ["given", "set", "tablebases"].map(|folder| desk.names(folder));
    assert_eq!(found, [["hex-1"], ["hex-2"], ["hex-3"]]);
}

#[test]
fn a_damaged_table_is_named_by_every_command_and_the_built_in_one_does_not_stand_in() {
    let desk = Desk::with("dodgem-3");
    desk.run("generate dodgem-3-misere").ok();
    desk.write("in.txt", "w../w../.bb w\n");
    let parts = desk.parts("dodgem-3");
    let read = |part: &str| fs::read(desk.path(part)).unwrap();
    let (part, sound) = (&parts[1], read(&parts[1]));
    let (mut flipped, mut newer) = (sound.clone(), sound.clone());
    flipped[30] ^= 4;
    newer[VERSION_AT] = 4;
    reseal(&mut newer);
    for (bytes, cause) in [
        (flipped, "fails its checksum"),
        (sound[..sound.len() - 1].to_vec(), "cut short"),
        (Vec::new(), "it is empty"),
        (b"<!DOCTYPE html><h1>403 Forbidden</h1>".to_vec(), "does not begin as a table"),
        (read(&parts[0]), "belongs in full-0-72.bst"),
        (read(&desk.parts("dodgem-3-misere")[1]), "holds \"dodgem-3-misere\""),
        (newer, "format version 4"),
    ] {
        desk.write(part, bytes);
        for command in READERS {
            desk.run(&format!("{command} dodgem-3")).fails(4, &[part, cause]);
        }
    }
}

#[test]
fn a_renamed_table_is_neither_believed_nor_overwritten() {
    let desk = Desk::with("dodgem-3-misere");
    let files = desk.files("dodgem-3-misere");
    fs::rename(desk.path("tablebases/dodgem-3-misere"), desk.path("tablebases/dodgem-3")).unwrap();
    for command in ["probe", "generate"] {
        desk.run(&format!("{command} dodgem-3")).fails(4, &[".bst holds \"dodgem-3-misere\""]);
    }
    assert_eq!(desk.files("dodgem-3"), files);
}

#[test]
fn paths_may_have_spaces_accents_and_a_trailing_slash() {
    let desk = Desk::new();
    desk.write("in.txt", "../.. w\n");
    for command in ["generate"].into_iter().chain(READERS) {
        desk.run(&format!("{command} hex-2 --tables 'mes données/表 ß/'")).ok();
    }
    assert_eq!(desk.names("mes données/表 ß"), ["hex-2"]);
}

#[test]
fn stray_files_are_ignored_and_kept() {
    let desk = Desk::with("dodgem-3");
    let stats = desk.run("stats dodgem-3 --json").json();
    for stray in [
        "notes.txt",
        "dodgem-3/.DS_Store",
        "dodgem-3/._full-0-72.bst",
        "dodgem-3/full-0-72 (1).bst",
        "dodgem-3/full-0-72.bst.part",
        "dodgem-3/full-00-72.bst",
        "dodgem-3/old/full-0-72.bst",
        "hex-2/README",
    ] {
        desk.write(&format!("tablebases/{stray}"), "stray");
    }
    let names = desk.names("tablebases/dodgem-3");
    fs::remove_file(desk.path("tablebases/dodgem-3/full-0-72.bst")).unwrap();
    for command in ["generate dodgem-3", "verify dodgem-3", "list"] {
        desk.run(command).ok();
    }
    assert_eq!(desk.run("stats dodgem-3 --json").json(), stats);
    assert_eq!(desk.names("tablebases/dodgem-3"), names);
}

#[test]
fn a_stray_file_that_is_named_as_a_part_is_reported() {
    for stray in ["full-0-5.bst", "compact-70-80.bst", "full-2000-18446744073709551615.bst"] {
        let desk = Desk::with("dodgem-3");
        desk.write(&format!("tablebases/dodgem-3/{stray}"), "stray");
        desk.run("verify dodgem-3").fails(4, &[stray]);
        desk.run("generate dodgem-3").fails(4, &[stray, "move it out"]);
    }
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed_at_every_level() {
    use std::os::unix::fs::symlink;
    let desk = Desk::with("dodgem-3-misere");
    let (report, part) =
        (desk.run("probe dodgem-3-misere").ok(), desk.parts("dodgem-3-misere").remove(0));
    for (link, target) in [(&*part, "a"), ("tablebases/dodgem-3-misere", "b"), ("tablebases", "c")]
    {
        fs::rename(desk.path(link), desk.path(target)).unwrap();
        symlink(desk.path(target), desk.path(link)).unwrap();
        assert_eq!(desk.run("probe dodgem-3-misere").ok(), report);
        desk.run("verify dodgem-3-misere --full").ok();
        desk.run("list").prints(&["dodgem-3-misere"]);
    }
    fs::remove_file(desk.path("a")).unwrap();
    desk.run("verify dodgem-3-misere").fails(3, &["full-0-72.bst", "generate dodgem-3-misere"]);
    desk.run("generate dodgem-3-misere").ok();
    desk.run("verify dodgem-3-misere").ok();
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_only_read() {
    let desk = Desk::with("hex-2");
    desk.write("in.txt", "../.. w\n");
    let chmod = |mode| finish(desk.command("chmod", &format!("-R {mode} tablebases")), "").ok();
    chmod("a-w");
    // Permissions do not bind the superuser, but the folders' times show any writing.
    let times = || {
        ["tablebases", "tablebases/hex-2"]
            .map(|folder| desk.path(folder).metadata().unwrap().modified().unwrap())
    };
    let before = times();
    for command in ["generate"].into_iter().chain(READERS) {
        desk.run(&format!("{command} hex-2")).ok();
    }
    assert_eq!(times(), before);
    if fs::create_dir(desk.path("tablebases/trial")).is_err() {
        desk.run("generate hex-3").fails(1, &["tablebases/hex-3", "change its permissions"]);
    }
    chmod("u+w");
}

#[test]
fn a_file_in_place_of_a_folder_is_reported() {
    let desk = Desk::new();
    desk.write("tablebases/dodgem-3", "an archive");
    desk.run("probe dodgem-3").fails(4, &["dodgem-3", "a table is a folder"]);
    desk.run("generate hex-2 --tables tablebases/dodgem-3").fails(1, &["tablebases/dodgem-3"]);
}

#[test]
fn a_table_with_a_hole_is_called_so_and_is_not_packed() {
    let desk = Desk::with_dodgem_5();
    fs::remove_file(desk.path(&desk.parts("dodgem-5")[2])).unwrap();
    for command in ["list", "stats dodgem-5"] {
        let printed = desk.run(command).ok();
        assert!(printed.contains("parts are missing") && !printed.contains("all with"));
    }
    desk.run("pack dodgem-5 --to out").fails(3, &["generate dodgem-5"]);
    assert!(desk.names("out").is_empty());
}

#[test]
fn the_sums_of_files_that_are_gone_are_dropped() {
    let desk = Desk::new();
    for table in ["dodgem-3", "dodgem-4"] {
        desk.run(&format!("pack {table} --to out")).ok();
    }
    fs::remove_dir_all(desk.path("out/dodgem-3")).unwrap();
    desk.run("pack dodgem-4 --to out --form outcome").ok();
    let sums = fs::read_to_string(desk.path("out/SHA256SUMS")).unwrap();
    let mut listed: Vec<&str> = sums.lines().map(|line| &line[66..]).collect();
    listed.sort();
    let parts = desk.names("out/dodgem-4").into_iter().filter(|name| name.ends_with(".bst"));
    let files = parts.map(|name| format!("dodgem-4/{name}"));
    assert_eq!(listed, Vec::from_iter(files));
}

#[test]
fn forms_that_share_a_folder_are_each_listed_checked_and_copied() {
    let desk = Desk::with_dodgem_5();
    desk.run("pack dodgem-5 --form wdl --to tablebases").ok();
    desk.run("list").prints(&["complete, full and wdl forms"]);
    desk.run("pack dodgem-5 --to out").ok();
    assert_eq!(desk.names("out/dodgem-5"), desk.names("tablebases/dodgem-5"));
    for (form, advice) in [("wdl", "pack that form again"), ("full", "generate dodgem-5")] {
        let last = desk.parts("dodgem-5").into_iter().rfind(|part| part.contains(form)).unwrap();
        fs::rename(desk.path(&last), desk.path("away")).unwrap();
        desk.run("list").prints(&["parts are missing"]);
        for command in ["verify dodgem-5", "pack dodgem-5 --to other"] {
            desk.run(command).fails(3, &[&format!("the {form} form"), advice]);
        }
        fs::rename(desk.path("away"), desk.path(&last)).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_tilde_that_the_shell_did_not_expand_means_the_home_directory() {
    let desk = Desk::new();
    for command in [
        "generate hex-2 --tables=~/tables",
        "pack hex-2 --to=~/site",
        "export hex-2 --format csv --output=~/rows.csv",
        "probe hex-2 --batch=~/rows.csv",
    ] {
        desk.run_after("export HOME=$PWD/home BACKSOLVE_TABLES='~/tables'", command).ok();
    }
    assert_eq!(desk.names("."), ["home"]);
    assert_eq!(desk.names("home"), ["rows.csv", "site", "tables"]);
}
