//! Limits on memory, file descriptors and output.

use crate::desk::{Desk, random_positions};
use crate::generate::assert_undisturbed;
use std::io::{BufRead, BufReader, Write};

/// The most memory that a process has had resident, until it ends.
pub fn peak_kibibytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

#[test]
fn the_least_memory_that_is_accepted_is_kept_to_and_gives_the_same_bytes() {
    let desk = Desk::new();
    generate_in_the_least_memory(&desk, "dodgem-5");
    assert_undisturbed(&desk);
    for table in
        ["hex-4", "hex-3x6", "lewthwaite-4x5-runs", "get-even-99999", "get-even-99999-take1"]
    {
        generate_in_the_least_memory(&desk, table);
    }
}

fn generate_in_the_least_memory(desk: &Desk, table: &str) {
    let generate = format!("generate {table} --threads 4096 --memory");
    let refusal = desk.run(&format!("{generate} 1MiB")).err;
    let least = refusal.split_once("at least ").unwrap().1.split(' ').next().unwrap();
    let mut child = desk.start(&format!("{generate} {least}MiB"));
    let samples = std::iter::from_fn(|| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        peak_kibibytes(child.id())
    });
    let peak = samples.last().unwrap();
    assert!(child.wait().unwrap().success());
    assert!(peak <= least.parse::<u64>().unwrap() << 10, "{table}: {peak} KiB of {least} MiB");
}

#[test]
fn a_cap_on_address_space_is_planned_for() {
    let desk = Desk::new();
    desk.run_after("ulimit -v 60000", "generate dodgem-5 --threads 2").fails(1, &["of memory"]);
    desk.run_after("ulimit -v 300000", "generate dodgem-5 --threads 2").ok();
    assert_undisturbed(&desk);
}

#[test]
fn threads_do_not_use_up_the_address_space() {
    let desk = Desk::new();
    desk.run_after("ulimit -v 1000000", "generate dodgem-5 --threads 16").ok();
    assert_undisturbed(&desk);
    desk.run_after("ulimit -v 100000", "generate get-even-99999-take1 --memory 48MiB").ok();
}

#[test]
fn running_out_of_address_space_is_a_failure_with_a_message() {
    let desk = Desk::with_dodgem_5();
    // The indices alone take 800 MB.
    let export = "export dodgem-5 --format csv --sample 100000000";
    desk.run_after("ulimit -v 150000", export).ends(1, &["out of memory", "ulimit -v"]);
}

#[test]
fn the_cache_gives_way_to_a_cap_on_memory() {
    let desk = Desk::with_dodgem_5();
    desk.write("in.txt", random_positions(20_000));
    for command in ["probe dodgem-5 --batch in.txt", "verify dodgem-5 --sample 10000"] {
        desk.run_after("ulimit -d 60000", command).ok();
    }
}

#[test]
fn input_past_a_limit_is_refused_under_a_cap_on_memory() {
    let desk = Desk::new();
    for (arguments, code, cause) in [
        ("probe dodgem-3 --batch /dev/zero", 2, "longer than 1048576 bytes"),
        (&format!("probe dodgem-3 {}", "w".repeat(100_000)), 2, "longer than 4096 bytes"),
        ("probe triplet-4000000000x4000000000", 2, "number of cells"),
        ("probe dodgem-8", 3, "is missing"),
        ("generate dodgem-8 --threads 2", 1, "of disk"),
    ] {
        desk.run_after("ulimit -v 200000", arguments).ends(code, &[cause]);
    }
}

#[test]
fn ten_times_the_lines_take_the_same_memory() {
    const LINES: usize = 100_000;
    let desk = Desk::new();
    let mut child = desk.start("probe dodgem-4 --batch");
    let mut input = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    let writer = std::thread::spawn(move || {
        input.write_all("w.../w.../w.../.bbb w\n".repeat(10 * LINES).as_bytes()).map(|()| input)
    });
    let [early, late] = [LINES, 9 * LINES].map(|lines| {
        assert_eq!(rows.by_ref().take(lines).count(), lines);
        peak_kibibytes(child.id()).unwrap()
    });
    drop(writer.join().unwrap().unwrap());
    assert!(child.wait().unwrap().success());
    assert!(late < early + 2048, "{early} KiB, then {late} KiB");
}

#[test]
fn parts_hold_no_file_descriptors() {
    let desk = Desk::with_dodgem_5();
    // Three of these are standard input, output and error.
    let limit = desk.parts("dodgem-5").len().min(16);
    desk.write("in.txt", random_positions(5000));
    std::fs::remove_file(desk.path(&desk.parts("dodgem-5")[5])).unwrap();
    for command in [
        "generate --threads 2",
        "probe --line",
        "probe --batch in.txt",
        "stats",
        "verify --sample 999",
        "pack --to out",
    ] {
        desk.run_after(&format!("ulimit -n {limit}"), &format!("{command} dodgem-5")).ok();
    }
    assert_undisturbed(&desk);
}

#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let desk = Desk::new();
    desk.write("in.txt", "w../w../.bb w\n");
    for command in ["probe dodgem-3", "probe dodgem-3 --batch in.txt", "stats dodgem-3 --json"] {
        desk.run_after("exec >/dev/full", command).fails(1, &["cannot write", "os error 28"]);
    }
}

#[test]
fn an_abort_under_a_memory_limit_is_not_reported_as_out_of_memory() {
    use nix::sys::signal::{SIGABRT, kill};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    let desk = Desk::new();
    let mut shell = desk.command("sh", "-c");
    shell.arg("ulimit -c 0 && ulimit -v 1000000 && exec \"$0\" probe dodgem-3 --batch");
    shell.arg(crate::desk::BACKSOLVE).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = shell.stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"w../w../.bb w\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill(nix::unistd::Pid::from_raw(child.id() as i32), SIGABRT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGABRT as i32));
    assert_eq!(output.stderr, b"");
}
