//! `check` and `fix` as commands. What they find is tested in `basic-analysis`.

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

const GLUED: &str = "REM BY HAND\n10 INPUT A,B\n20 IFA=BTHEN10\n";

fn rows(output: &str) -> Vec<Value> {
    output.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

#[test]
fn check_shows_the_place_the_cause_and_the_repair() {
    let outcome = Sandbox::with(GLUED).run("check game.bas -m coco").exits(1);
    outcome.prints("game.bas:3:8").prints("^^^^^").prints("20 IFA=B THEN10").prints("1 error, no warnings");
}

#[test]
fn check_has_a_row_of_json_for_each_finding() {
    let found = rows(&Sandbox::with(GLUED).run("check game.bas -m coco --format json").exits(1).stdout);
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
fn fix_prints_the_listing_and_tells_the_rest() {
    let scan = "10 PR1NT (1+\n2)\n20 PRINT (3\n";
    let sandbox = Sandbox::with(scan);
    let outcome =
        sandbox.run("fix game.bas -m generic").exits(0).says("`PR1NT` is now `PRINT`").says("closing bracket");
    assert_eq!(outcome.stdout.replace(' ', ""), "10PRINT(1+2)\n20PRINT(3\n");
    assert_eq!(sandbox.text("game.bas"), scan);
    let lines = rows(&sandbox.run("fix game.bas -m generic --format json").stdout);
    assert_eq!((&lines[0]["changes"][1]["new"], &lines[1]["findings"][0]["code"]), (&json!("PRINT"), &json!("syntax")));
}

#[test]
fn a_verdict_stands_when_nobody_reads_the_report() {
    let sandbox = Sandbox::with("10 PRINT (\n");
    sandbox.write("other.bas", "10 END\n");
    for arguments in ["check game.bas -m coco", "diff game.bas other.bas -m coco"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(sandbox.command(arguments).stdout(writer).status().unwrap().code(), Some(1), "{arguments}");
    }
}

#[test]
fn the_doubts_come_after_the_changes() {
    let outcome = Sandbox::with("10 PRINT (3\n20 PR1NT 4\n").run("fix game.bas -m coco").exits(0);
    assert!(outcome.stderr.find("`PR1NT` is now").unwrap() < outcome.stderr.find("closing bracket").unwrap());
}

#[test]
fn a_review_writes_errata_with_which_the_scan_itself_runs() {
    let scan = "10 PR1NT (1+2\n20 GOTO 40\n";
    let sandbox = Sandbox::with(scan);
    let outcome = sandbox.pipe("a\nu\n1\n40 PRINT 7\n", "fix game.bas -m generic --review").exits(0);
    assert_eq!(outcome.says("row 1: 10 PR1NT (1+2").stdout, "10 PRINT (1+2)\n20 GOTO 40\n40 PRINT 7\n");
    sandbox.run("game.bas -m generic --errata game.errata").exits(0).prints(" 3 ").prints(" 7 ");
    assert_eq!(sandbox.text("game.bas"), scan);

    sandbox.write("game.errata", sandbox.text("game.errata").replace("entered in review", "from the next issue"));
    sandbox.pipe("", "fix game.bas -m generic --review").exits(0).says("No doubt is left").prints("40 PRINT 7");
    assert!(sandbox.text("game.errata").contains("from the next issue"));
    sandbox.pipe("", "fix game.bas -m generic --review --errata game.bas").exits(2).says("left alone");
}

#[test]
fn errata_apply_in_every_command_or_are_refused() {
    let sandbox = Sandbox::with("10 PRINT (1\n20 END\n");
    sandbox.write("new.bas", "10 PRINT 1\n20 END\n");
    sandbox.write("e.txt", sandbox.run("diff game.bas new.bas --format errata").exits(1).stdout);
    for command in ["run", "check", "fix", "list", "info", "profile", "explore --games 1"] {
        sandbox.run(&format!("{command} game.bas -m generic --errata e.txt")).exits(0);
        sandbox.run(&format!("{command} new.bas -m generic --errata e.txt")).exits(2).says("not the printed one");
    }
    sandbox.run("diff game.bas new.bas --errata e.txt").exits(0);
}

#[test]
fn our_errata_mend_the_bugged_fox_and_geese() {
    let sandbox = Sandbox::new();
    for name in ["bugged.bas", "bugged.errata", "bas"] {
        sandbox.write(name, std::fs::read(repository(&format!("listings/fox-and-geese.{name}"))).unwrap());
    }
    sandbox.run("diff bugged.bas bas -m coco --errata bugged.errata").exits(0);
}

#[test]
fn a_review_settles_a_text_that_is_refused_as_ambiguous() {
    let sandbox = Sandbox::with("10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n\n20\n40 PRINT 4\n");
    sandbox.run("game.bas -m generic").exits(2);
    sandbox.pipe("", "fix game.bas -m generic --review").exits(0).prints("20 PRINT 2");
    sandbox.run("game.bas -m generic --errata game.errata").exits(0).prints(" 2 ").prints(" 4 ");
}
