//! `probe --batch`.

use crate::desk::{Desk, PATIENCE, random_positions};
use backsolve::Table;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;

const BATCH: &str = "probe dodgem-3 --batch";
const FIRST: &str = "w../w../.bb w\twin\t19\ta3-b3\n";
const SECOND: &str = "w../w../.bb b\twin\t19\tc1-c2\n";

#[test]
fn a_cell_that_does_not_apply_is_empty() {
    let rows = Desk::new().feed("probe dodgem-4 --batch", "w3/w3/w3/1bbb w\n4/4/4/b3 b\n").ok();
    assert!(rows.starts_with("w.../w.../w.../.bbb w\tdraw\t\ta"), "{rows}");
    assert!(rows.ends_with("\n..../..../..../b... b\tloss\t0\t\n"), "{rows}");
}

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    let desk = Desk::new();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        "\u{feff}w../w../.bb w\r\nw../w../.bb b\r\n".encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        "w../w../.bb w\nw../w../.bb b",
        "w../w../.bb w\r\nw../w../.bb b\r\n",
        "w../w../.bb w\rw../w../.bb b\r",
        "\u{feff}w../w../.bb w\nw../w../.bb b\n",
        "\n \nw../w../.bb w\n,,\n;;\n\t\n\"\",\"\"\n\tw../w../.bb b \n\n",
        "# openings, both\nw../w../.bb w # White\n  # more\n\"# a, b\",\nw../w../.bb b\n",
        "position,outcome\n,w/l/d\nw../w../.bb w,win\nw../w../.bb b,\"a, b\"\n",
        "sep=;\nDodgem 3 openings;\n;Saved 01/02/2024\n;\nFEN;note\nw2/w2/1bb w;1,5\nw2/w2/1bb b;\n",
        "\"position\",\"n\"\n\"w../w../.bb w\",\"1\"\n'w../w../.bb b'\t2\n",
        "key\n[[0,3],[7,8],0]\n[[0, 3], [7, 8], 1],win,19\n",
        "\"[[0,3],[7,8],0]\",win\n\"[[0, 3], [7, 8], 1]\";win\n",
        "w../w../.bb w,\"a \"\"long\"\"\r\nand, so on\n# note\",5\" wide\n# a,\"b\nw../w../.bb b,\"\"\n",
        &[FIRST, SECOND].concat(),
        ",position,name\n0,w../w../.bb w,Start\n1,w../w../.bb b,\n",
        "3x3 openings\n\nscore; Position \n1,5;w../w../.bb w\n# note\n2,5;w../w../.bb b\n",
        "\tPOSITION\r0\t[[0, 3], [7, 8], 0]\r1\tw../w../.bb b\r",
        "#,key,position\n#1,[[0,3],[7,8],1],w../w../.bb w\n#2,,w../w../.bb b\n",
        "note,position\n\"two\nlines\",w../w../.bb w\n\"a, b\",w../w../.bb b\n",
        "note,position\n# of moves is 3,w../w../.bb w\n# a comment, and more\npuzzle # 2,w../w../.bb b\n",
        "# of moves,position\n# 19,w../w../.bb w\n\"# a\nb\",w../w../.bb b\n",
        "id,name,position\n1,\"first line\nsecond line\",w../w../.bb w\n2,\"\n\n\",w../w../.bb b\n",
        "id;\"long\r\nname\";position\r\n\"1\r\n2\";\"a;\r\nb\";w../w../.bb w\r\n;;\"w../w../.bb b\n\"",
        "# columns: id,position\nw../w../.bb w\nw../w../.bb b\n",
        "position,note\nw../w../.bb w,\"see\n.w./w../.bb b\"\nw../w../.bb b,\n",
        "# outcome, position\nw../w../.bb w,position\nw../w../.bb b\n",
        "{\"depth\":19,\"position\":\"w..\\/w..\\/.bb w\"}\r\n\n {\"Position\": [[0,3],[7,8],1]}",
    ];
    let latin = b"# caf\xe9\nw../w../.bb w,caf\xe9\nw../w../.bb b\n".to_vec();
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin];
    for file in texts.map(Vec::from).into_iter().chain(encoded) {
        desk.write("my positions.csv", &file);
        for ran in [desk.feed(BATCH, &*file), desk.run(&format!("{BATCH} 'my positions.csv'"))] {
            assert_eq!(ran.ok(), [FIRST, SECOND].concat(), "{}", file.escape_ascii());
        }
    }
    assert_eq!(desk.feed(BATCH, "").ok(), "");
}

#[test]
fn a_heading_is_skipped_aloud_but_a_mistyped_first_position_is_an_error() {
    let desk = Desk::new();
    for (table, slips) in [
        ("dodgem-3", &["w../w../.bq w", "X2/X2/1OO red", "w..w...bb white", "[[0,3],[7],x]"][..]),
        ("get-even-27", &["27 even evn", "27", "even odd"]),
        ("hex-3", &["c2 a1", "1. c2 a1"]),
        ("treblecross-6", &["xo..ox", "xoxoxo"]),
        ("star-nim-5", &["xxoxx", "ooooo", "xxxx", "01010"]),
    ] {
        desk.run(&format!("generate {table}")).ok();
        for slip in slips {
            let ran = desk.feed(&format!("probe {table} --batch"), format!("Puzzles\n{slip}\n"));
            let rows = ran.ends(2, &["line 1: skipped the heading Puzzles", "line 2: bad"]);
            assert_eq!(rows, format!("{slip}\terror\t\t\n"));
        }
    }
    desk.feed(BATCH, "some prose\n".repeat(11)).ends(2, &["line 11: bad position"]);
}

#[test]
fn rows_are_never_lost_in_silence() {
    let desk = Desk::new();
    for (input, outcomes, cause) in [
        ("Some words\n", "", "no line has a position"),
        ("Start,w../w../.bb w\nw../w../.bb b\n", "error win", "--column"),
        ("position\nunknown\nw../w../.bb b\n", "error win", "line 2: bad position"),
        ("id,position\n#1,w2/w2/1bq w\n# 2,w2/w2/1bb w\n", "error win", "line 2: bad position"),
        ("#N/A\n#TODO\n# NO!\n#REF!,5\nw2/w2/1bb w\n", "error error win", "line 1: #N/A is a spr"),
        ("w2/w2/1bb w\n#VALUE!\n\"#DIV/0!\"\n#NAME?\n", "win error error error", "line 4: #NAME?"),
        ("#NV;1\n#¡VALOR!\n#Н/Д\n", "error error error", "3 lines were refused"),
        ("id,position\nfirst,#N/A\n#REF!,\n#N/A,w2/w2/1bb w\n", "error error win", "line 2: #N/A"),
        (",position\n0,\n1,w../w../.bb b\n", "error win", "line 2: bad position"),
        ("\nw../w../.bb w,\"a note\nw../w../.bb b\n", "win error", "line 2 opens a quote"),
        ("w2/w2/1bb w\t\"\nw2/w2/1bb b\tok\nw2/w2/1bb w\t\"\n", "win error error", "line 1 opens"),
        ("w2/w2/1bb w,\"\nw2/w2/1bq b,\"\n", "win error", "line 1 opens"),
        ("w2/w2/1bb w,\"a\n[[0,3],[7,8],1],5\"\n", "win error", "line 1 opens"),
        ("note,position\n\",w2/w2/1bb w\n\",w2/w2/1bb b\n", "error win", "line 2 opens"),
        ("id,position\n#1,w2/w2/1bb w\n#2,\n#3,not known\n", "win error error", "line 4: bad"),
        ("{\"position\":\n{\"position\":\"w2/w2/1bb w\"}\n", "error win", "JSON object"),
    ] {
        let rows = desk.feed(BATCH, input).ends(2, &[cause]);
        let found: Vec<_> = rows.lines().map(|row| row.split('\t').nth(1).unwrap()).collect();
        assert_eq!(found.join(" "), outcomes, "{input}");
    }
}

#[test]
fn a_column_is_chosen_by_its_name() {
    let desk = Desk::new();
    for input in [
        "position,After move\nw../w../.bb w,w../w../.bb b\n",
        "{\"position\":\"w../w../.bb w\",\"after move\":\"w../w../.bb b\"}\n",
    ] {
        assert_eq!(desk.feed(BATCH, input).ok(), FIRST);
        assert_eq!(desk.feed(&format!("{BATCH} --column 'after move'"), input).ok(), SECOND);
    }
}

#[test]
fn a_bad_line_gets_a_row_and_a_message_and_the_rest_are_answered() {
    let input = format!("{FIRST}\r\n# note\r\nposition\r\n,1\n{}\n{SECOND}", "w".repeat(5000));
    let causes = ["line 4: bad position", "line 5: bad", "line 6: bad", "4096 bytes", "3 lines"];
    let rows = Desk::new().feed(BATCH, input).ends(2, &causes);
    let errors =
        ["position", "", &("w".repeat(100) + "...")].map(|cell| format!("{cell}\terror\t\t\n"));
    assert_eq!(rows, [FIRST, &errors.concat(), SECOND].concat());
}

#[test]
fn bad_text_is_echoed_as_one_harmless_cell() {
    let desk = Desk::new();
    for (text, cell) in [
        ("=1+1", "'=1+1"),
        ("\" @SUM(A1)\"", "'@SUM(A1)"),
        ("+1", "'+1"),
        ("-w-/w--", "'-w-/w--"),
        ("\"a, =1;=2\"", "a, '=1,'=2"),
        ("\"a\t=1\"", "a,'=1"),
        ("a\"b", "a?b"),
        ("a\x1b[2J\0\u{2028}\u{202e}é", "a?[2J???é"),
    ] {
        let rows = desk.feed(BATCH, format!("{FIRST}{text}\n")).ends(2, &["line 2"]);
        assert_eq!(rows, format!("{FIRST}{cell}\terror\t\t\n"));
    }
}

#[test]
fn a_program_can_hold_a_conversation() {
    let desk = Desk::new();
    let mut child = desk.start(BATCH);
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, rows) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|row| sender.send(row.unwrap() + "\n"))
    });
    for (question, answer) in [
        ("w../w../.bb w\n", FIRST),
        ("w../w../.bb b\r", SECOND),
        ("\noops\nw../w..", "oops\terror\t\t\n"),
        ("/.bb w\r\n", FIRST),
    ] {
        input.write_all(question.as_bytes()).unwrap();
        assert_eq!(rows.recv_timeout(PATIENCE).unwrap(), answer);
    }
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(ended.stderr.starts_with(b"line 3: "));
}

#[test]
fn lines_in_bulk_are_answered_in_order() {
    let desk = Desk::with_dodgem_5();
    let table = Table::open("dodgem-5", desk.path("tablebases")).unwrap();
    let input = random_positions(50_000);
    let row = |position| {
        let report = table.probe(position).unwrap();
        let depth = report.value.depth().map_or(String::new(), |depth| depth.to_string());
        let best = report.moves.first().map_or("", |best| &best.name);
        format!("{position}\t{}\t{depth}\t{best}\n", report.value.outcome())
    };
    let expected = input.lines().map(row).collect::<String>() + "oops\terror\t\t\n";
    let input = (input + "oops").replace('\n', "\r\n");
    desk.write("in.txt", &input);
    for ran in
        [desk.run("probe dodgem-5 --batch in.txt"), desk.feed("probe dodgem-5 --batch -", input)]
    {
        assert!(ran.ends(2, &["line 50001: "]) == expected);
    }
}

#[test]
fn a_line_past_the_limit_stops_the_batch() {
    let desk = Desk::new();
    let padded = |bytes: usize| format!("{FIRST}w../w../.bb b,{}\n{FIRST}", "x".repeat(bytes - 14));
    assert_eq!(desk.feed(BATCH, padded(1 << 20)).ok(), [FIRST, SECOND, FIRST].concat());
    desk.write("long.txt", padded((1 << 20) + 1));
    let rows = desk.run(&format!("{BATCH} long.txt")).ends(2, &["line 2", "1048576 bytes"]);
    assert!(rows.starts_with(FIRST) && rows.ends_with("...\terror\t\t\n"), "{rows}");
}

#[test]
fn a_partial_table_answers_what_it_covers_and_names_the_command_for_the_rest() {
    let desk = Desk::with("dodgem-5 --max-counters 1");
    let input = "ww3/5/5/5/4b w\nwww2/5/5/5/4b w\noops\nww3/5/5/5/4b b\n4w/5/5/5/4b w\n";
    let causes = ["line 1: a needed part", "line 3: bad", "generate dodgem-5 --max-counters 3`"];
    let rows = desk.feed("probe dodgem-5 --batch", input).ends(3, &causes);
    let outcomes: Vec<_> = rows.lines().map(|row| row.split('\t').nth(1).unwrap()).collect();
    assert_eq!(outcomes, ["error", "error", "error", "error", "win"]);
}

#[test]
fn a_damaged_part_stops_the_batch_at_the_line_that_needs_it() {
    let desk = Desk::with("dodgem-3");
    let part = desk.parts("dodgem-3").pop().unwrap();
    fs::write(desk.path(&part), "").unwrap();
    let early = "..w/.../b.. w\twin\t1\tc3-off\n".repeat(1000);
    let rows = desk.feed(BATCH, [&early, FIRST, &early].concat()).ends(4, &["line 1001", &part]);
    assert_eq!(rows, early);
}
