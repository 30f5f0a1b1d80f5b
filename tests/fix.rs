//! `fix` and errata on the command line. What `fix` repairs is tested in `basic-analysis`.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn the_listing_is_printed_and_its_changes_and_doubts_go_to_standard_error() {
    let scan = "10 PR1NT (1+\n2)\n20 PRINT (3\n";
    let sandbox = Sandbox::with(scan);
    let outcome =
        sandbox.run("fix game.bas -m generic").exits(0).says("`PR1NT` is now `PRINT`").says("closing bracket");
    assert_eq!(outcome.stdout.replace(' ', ""), "10PRINT(1+2)\n20PRINT(3\n");
    assert_eq!(sandbox.text("game.bas"), scan);
    let lines = sandbox.run("fix game.bas -m generic --format json").json();
    assert_eq!((&lines[0]["changes"][1]["new"], &lines[1]["findings"][0]["code"]), (&json!("PRINT"), &json!("syntax")));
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
        sandbox.copy(&format!("listings/fox-and-geese.{name}"), name);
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
