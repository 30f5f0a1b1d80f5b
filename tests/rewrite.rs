//! `renumber` and `crunch` on the command line. Their rules are tested in basic-analysis.

use basic_listings::LISTINGS;

use crate::support::Sandbox;

#[test]
fn the_new_listing_is_printed_and_the_file_is_left_alone() {
    let text = "# mine\n1 REM\n2 PRINT 1 + 1\n3 GOTO 7\n";
    let sandbox = Sandbox::with(text);
    let renumbered =
        sandbox.run("renumber game.bas --start 100 --step 5").exits(0).says("names line 7, which was not there");
    assert_eq!(renumbered.stdout, "# mine\n100 REM\n105 PRINT 1 + 1\n110 GOTO 7\n");
    assert_eq!(sandbox.pipe(&renumbered.stdout, "crunch -").exits(0).stdout, "# mine\n105 PRINT1+1:GOTO7\n");
    assert_eq!(sandbox.text("game.bas"), text);
}

#[test]
fn a_tape_is_rewritten_as_text() {
    let sandbox = Sandbox::with("1 PRINT 1\n2 GO TO 1\n");
    sandbox.run("convert game.bas game.tap -m spectrum --start-line 2").exits(0);
    sandbox.run("renumber game.tap").exits(0).prints("Auto 20\n10 PRINT 1\n20 GO TO 10\n");
}

#[test]
fn a_hazard_is_named_and_stops_it_unless_it_is_forced() {
    let sandbox = Sandbox::with("1 LET a=1\n2 GO TO a\n");
    for command in ["renumber", "crunch"] {
        let refused = sandbox.run(&format!("{command} game.bas -m spectrum")).exits(2).says("line 2: ").says("--force");
        assert_eq!(refused.stdout, "");
        sandbox
            .run(&format!("{command} game.bas -m spectrum --force"))
            .exits(0)
            .says("warning: line 2")
            .prints("GO TO a");
    }
}

#[test]
fn a_limit_on_length_lists_the_lengths_and_fails_if_one_is_over() {
    let sandbox = Sandbox::with("1 poke 1024,1\n2 ? \"{clr}\"\n3 print \"0123456789\"\n");
    sandbox
        .run("crunch game.bas --line-length 16")
        .exits(0)
        .prints("1 poke1024,1:?\"{clr}\"\n")
        .says("    1    16           14\n");
    sandbox.run("crunch game.bas --line-length 12").exits(1).says("    3    18           14  2 over\n");
}

#[test]
fn the_bundled_teletype_games_print_the_same_afterwards() {
    for game in LISTINGS.iter().filter(|game| game.machine == "generic") {
        let sandbox = Sandbox::with(game.text);
        let play =
            |file: &str| sandbox.pipe(&"1\n2\n3\nYES\n".repeat(10), &format!("{file} -m generic --seed 1")).stdout;
        for command in ["renumber", "crunch"] {
            sandbox.write("new.bas", sandbox.run(&format!("{command} game.bas -m generic")).exits(0).stdout);
            assert_eq!(play("new.bas"), play("game.bas"), "{command} {}", game.name);
        }
    }
}
