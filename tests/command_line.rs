//! The command line, as a user meets it.

use std::io::Read;

use crate::support::{Sandbox, machines_with_screens};

const GREETER: &str = "10 INPUT \"NAME\";N$\n20 PRINT \"HELLO, \";N$\n30 GOTO 10\n";

#[test]
fn answers_from_a_pipe_are_echoed_in_capitals_until_they_run_out() {
    let outcome = Sandbox::with(GREETER).pipe("ada\r\nbob", "game.bas --machine=generic").exits(0);
    assert_eq!(outcome.stdout, "NAME? ADA\nHELLO, ADA\nNAME? BOB\nHELLO, BOB\nNAME? ");
}

#[test]
fn keys_come_before_the_pipe() {
    Sandbox::with(GREETER).pipe("bob\n", "game.bas -m generic --keys ada{enter}").prints("HELLO, ADA\nNAME? BOB");
}

#[test]
fn with_no_file_there_is_the_prompt() {
    let typed = "20 PRINT 2\n10 PRINT 1:STOP\nLIST\nRUN\nCONT\nNEW\nLIST\n";
    let outcome = Sandbox::new().pipe(typed, "").exits(0).prints("10 PRINT 1:STOP\n20 PRINT 2\nOK\n");
    outcome.prints("BREAK IN 10\nOK\nCONT\n 2 \n");
}

#[test]
fn every_screen_machine_takes_commands_from_a_pipe() {
    for machine in machines_with_screens() {
        Sandbox::new().pipe("10 PRINT 111*3\nRUN\n", &format!("--machine {machine} --headless")).exits(0).prints("333");
    }
}

#[test]
fn a_headless_run_ends_when_the_program_waits_for_a_key() {
    for machine in machines_with_screens() {
        let outcome = Sandbox::with("10 PRINT 111*3\n20 INPUT A\n").run(&format!("game.bas -m {machine} --headless"));
        outcome.exits(0).prints("333").says("waits for a key");
    }
}

#[test]
fn a_pause_that_ends_by_itself_is_waited_for() {
    let sandbox = Sandbox::with("10 PAUSE 3000\n20 PRINT 111*3\n");
    for machine in ["zx81", "spectrum"] {
        sandbox.run(&format!("game.bas -m {machine} --headless")).exits(0).prints("333");
    }
}

#[test]
fn a_listing_can_come_from_standard_input() {
    assert_eq!(Sandbox::new().pipe("10 PRINT 1+1\n", "- -m generic").exits(0).stdout, " 2 \n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::with("10 PRINT \"AGAIN\":GOTO 10\n");
    let mut child = sandbox.command("game.bas -m generic").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_seed_repeats_a_game_and_without_one_each_differs() {
    let sandbox = Sandbox::with("10 PRINT RND(1);RND(1);RND(1)\n");
    let game = |options: &str| sandbox.run(&format!("game.bas -m generic {options}")).exits(0).stdout;
    assert_eq!(game("--seed power-on"), " .245121  .305003  .311866 \n");
    assert_eq!(game("--seed 5"), game("--seed 5"));
    assert_ne!(game("--seed 5"), game("--seed 6"));
    assert_ne!([game(""), game("")], [game(""), game("")]);
}

#[test]
fn the_last_line_start_is_traced_but_not_run() {
    let sandbox = Sandbox::with("10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n");
    assert_eq!(sandbox.run("game.bas -m generic --max-lines 2 --trace trace").exits(0).stdout, " 1 \n");
    assert!(sandbox.text("trace").starts_with("10@0\n20@") && sandbox.text("trace").lines().count() == 2);
}

#[test]
fn an_error_is_explained_with_its_place_and_the_calls_that_led_there() {
    let listing = "A GAME\n\n10 DEF FNA(X)=1/X\n20 GOSUB 40\n30 END\n40 PRINT FNA(0)\n";
    let outcome = Sandbox::with(listing).run("game.bas -m generic").exits(1).prints("?/0 ERROR IN 40");
    let outcome = outcome.says("game.bas:3:").says("3 | 10 DEF FNA(X)=1/X\n").says("zero");
    outcome.says("6 | 40 PRINT FNA(0)\n").says("FNA was called here").says("4 | 20 GOSUB 40\n");
}

#[test]
fn endless_recursion_is_explained_briefly() {
    let outcome = Sandbox::with("10 GOSUB 10\n").run("game.bas -m generic").exits(1).says("times");
    assert!(outcome.stderr.lines().count() < 20, "{}", outcome.stderr);
}

#[test]
fn a_glued_keyword_is_told_where_the_space_goes() {
    let outcome = Sandbox::with("10 IFA=BTHEN20\n20 END\n").run("game.bas -m coco --headless");
    outcome.exits(1).prints("?SN ERROR IN 10").says("B THEN");
}

#[test]
fn every_line_that_a_sinclair_would_refuse_is_named_and_nothing_runs() {
    for machine in ["zx81", "spectrum"] {
        let sandbox = Sandbox::with("10 PRINT 1\n20 PRINT (1\n30 PRINT 2\n40 LET A\n");
        let outcome = sandbox.run(&format!("game.bas -m {machine} --headless --trace trace")).exits(2);
        assert_eq!(outcome.says("game.bas:2:").says("game.bas:4:").stdout, "");
        assert_eq!(sandbox.names(""), ["game.bas"]);
    }
}

#[test]
fn mistakes_get_a_hint() {
    let sandbox = Sandbox::with("10 END\n");
    for (arguments, hint) in [
        ("gmae.bas", "did you mean game.bas?"),
        ("porfile game.bas", "did you mean profile?"),
        ("corral", "basic-run demo corral"),
        ("boule.bas", "basic-run demo boule?"),
        ("fox-and-geese.bugged", "basic-run demo fox-and-geese.bugged?"),
        ("game.bas --seed -1", "from 0 up"),
        ("game.bas --max-seconds -1", "give seconds"),
        ("game.bas --max-lines 0", "from 1 up"),
        ("game.bas --baud 0", "such as 110"),
        ("game.bas -m mc10 --headless --joystick 1", "no joystick 1"),
        ("demo coral", "corral"),
        ("game.bas game.bas", "only one file"),
        ("game.bas --headles", "--headless"),
        ("game.bas --machine c46", "c64"),
        ("game.bas --speed 0", "or max"),
        ("game.bas --keys {entre}", "no key is called \"entre\""),
        ("game.bas -m c64 --keys £é", "has no é"),
        ("game.bas -m c64 --disk", "no disk option"),
        ("game.bas -m coco --ram 5K", "16K"),
        ("game.bas -m c64 --charset game.bas", "4096 bytes"),
        ("game.bas -m c64 --baud 110", "paces a teletype"),
        #[cfg(target_os = "linux")]
        ("game.bas -m c64 --display window", "--display terminal"),
        ("game.bas -m c64 --display terminal", "--headless"),
        ("game.bas --files nowhere", "no such folder"),
        ("game.bas --trace nowhere/trace", "folder does not exist"),
        ("game.bas --trace game.bas", "the listing itself"),
        ("game.bas --trace out --gif ./out", "named by two options"),
        ("--load-state state --trace state", "this is the saved state"),
        ("game.bas --trace nowhere/", "folder does not exist"),
        #[cfg(unix)]
        ("game.bas --trace .", "name a file in it"),
        ("game.bas --trace -", "/dev/stdout"),
        #[cfg(unix)]
        ("game.bas --wav /dev/stdout", "cannot go into a pipe"),
        #[cfg(unix)]
        (".", "directory"),
    ] {
        sandbox.run(arguments).exits(2).says(hint);
    }
    assert_eq!((sandbox.names(""), sandbox.text("game.bas")), (vec!["game.bas".into()], "10 END\n".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_and_no_terminal_the_run_is_headless() {
    let sandbox = Sandbox::with("10 PRINT 111*3\n");
    crate::support::finish(&mut sandbox.command("game.bas -m c64"), "").exits(0).prints(" 333\n").says("headless");
}

#[test]
fn every_bundled_listing_is_listed_and_starts() {
    let sandbox = Sandbox::new();
    for demo in basic_listings::LISTINGS {
        sandbox.run("demo").exits(0).prints(demo.name);
        let outcome = sandbox.run(&format!("demo {} --headless --seed 1 --max-seconds 5", demo.name));
        assert!(outcome.status == Some(0) || demo.name.ends_with(".bugged"), "{outcome:?}");
    }
}

#[test]
fn the_machines_and_the_completions_are_printed() {
    let sandbox = Sandbox::new();
    sandbox.run("machines").exits(0).prints("Commodore 64").prints("--ram 32K|16K").prints("--rom");
    assert_eq!(sandbox.run("machines --format json").exits(0).stdout.lines().count(), basic_syntax::Model::ALL.len());
    for shell in ["bash", "zsh", "fish"] {
        sandbox.run(&format!("completions {shell}")).exits(0).prints("max-seconds");
    }
}

#[test]
fn manual_pages_are_written_and_replace_only_earlier_ones() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        sandbox.run("man-pages share/man1").exits(0);
    }
    assert!(sandbox.text("share/man1/basic-run.1").contains(r"basic\-run\-fix(1)"));
    assert!(sandbox.text("share/man1/basic-run-fix.1").contains(r"\-\-review"));
    sandbox.write("basic-run.1", "my notes");
    sandbox.run("man-pages .").exits(2).says("left alone");
}
