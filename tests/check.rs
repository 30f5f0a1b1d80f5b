//! `check` as a command. What it finds is tested in `basic-analysis`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const GLUED: &str = "REM BY HAND\n10 INPUT A,B\n20 IFA=BTHEN10\n";

#[test]
fn check_shows_the_place_the_cause_and_the_repair() {
    let outcome = Sandbox::with(GLUED).run("check game.bas -m coco").exits(1);
    outcome.prints("game.bas:3:8").prints("^^^^^").prints("20 IFA=B THEN10").prints("1 error, no warnings");
}

#[test]
fn check_has_a_row_of_json_for_each_finding() {
    let found = Sandbox::with(GLUED).run("check game.bas -m coco --format json").exits(1).json();
    let keys = ["file", "line", "row", "column", "severity", "code", "fix"];
    let values: Vec<Value> = found.iter().map(|row| keys.iter().map(|key| row[key].clone()).collect()).collect();
    assert_eq!(values, [json!(["game.bas", 20, 3, 8, "error", "glued-keyword", "20 IFA=B THEN10"])]);
}

#[test]
fn check_passes_warnings_and_goes_on_after_an_unreadable_file() {
    let sandbox = Sandbox::with("10 E=1E30:H=1E30\n");
    sandbox.run("check game.bas -m c64").exits(0).prints("twin-constants");
    sandbox.run("check lost.bas game.bas -m c64").exits(2).says("cannot read lost.bas").prints("1 warning in 1 file");
}

#[test]
fn check_prints_a_cross_reference() {
    Sandbox::with(GLUED).run("check game.bas -m mc10 --xref").exits(0).prints("set in 10; read in 20");
}

#[test]
fn the_checksums_that_check_prints_are_a_table_that_it_verifies() {
    let sandbox = Sandbox::with("10 X0=1\n20 PRINT X0\n");
    sandbox.write("codes.txt", sandbox.run("check game.bas --checksum ahoy2").exits(0).stdout);
    sandbox.run("check game.bas --checksum ahoy2 --codes codes.txt").exits(0).prints("no differences in 2 codes");
    sandbox.write("game.bas", "10 X0=1\n20 PRINT XO\n");
    sandbox.run("check game.bas --checksum ahoy2 --codes codes.txt").exits(1).prints("would match: 20 PRINT X0");
}

#[test]
fn the_exit_status_is_kept_when_the_report_meets_a_closed_pipe() {
    let sandbox = Sandbox::with("10 PRINT (\n");
    sandbox.write("other.bas", "10 END\n");
    for arguments in ["check game.bas -m coco", "diff game.bas other.bas -m coco"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(sandbox.command(arguments).stdout(writer).status().unwrap().code(), Some(1), "{arguments}");
    }
}
