//! Saved states and recordings.

use basic_machines::Model;

use crate::support::{Sandbox, for_each_machine};

/// A listing for any machine. It is in a loop, in a subroutine, with an array and a string, when its state is saved.
const SAMPLE: &str = include_str!("states/sample.bas");
const GUESS: &str = "10 INPUT A\n20 PRINT A*3\n30 FOR I=1 TO 9\n40 LET B=RND\n50 NEXT I\n";

for_each_machine!(a_run_in_three_parts_ends_as_a_straight_one, a_replay_is_exact);

/// Never make these files again: they stand for the ones that users have saved.
#[test]
fn a_state_of_version_1_still_loads() {
    for model in ["generic", "coco", "mc10", "c64", "zx81", "spectrum"] {
        let sandbox = Sandbox::new();
        sandbox.copy(&format!("tests/states/{model}.v1.state"), "state");
        sandbox.run("--load-state state --headless").exits(0).prints("KEPT").prints("9455");
    }
}

/// Loads states that version 1 saved in the middle of a Sinclair statement, each from the listing beside it and with its
/// keys still to come. Never make these again either.
fn assert_goes_on(machine: &str, places: &str, endings: &[&str]) {
    for place in places.split(' ') {
        let sandbox = Sandbox::new();
        sandbox.copy(&format!("tests/states/sinclair/{machine}-{place}.v1.state"), "state");
        // The listing ends in an error, which shows that the state has kept its place.
        let outcome = sandbox.run("--load-state state --headless").exits(1);
        endings.iter().fold(outcome, |outcome, ending| outcome.prints(ending));
    }
}

#[test]
fn a_zx81_goes_on_from_within_a_statement() {
    assert_goes_on("zx81", "usr-in-val usr-in-slice pause input", &["06.2AB", "END42Q", "2/170"]);
}

#[test]
fn a_spectrum_goes_on_from_within_a_statement() {
    let places = "usr-in-data after-val after-read beep pause circle list usr-in-print scroll input save";
    assert_goes_on("spectrum", places, &["END42ab13.9730862.2", "2 Variable not found, 80:1"]);
}

fn a_run_in_three_parts_ends_as_a_straight_one(model: Model) {
    let sandbox = Sandbox::with(SAMPLE);
    let start = format!("game.bas -m {model} --seed 3 --headless");
    sandbox.run(&format!("{start} --dump-memory straight --trace straight.trace")).exits(0);
    sandbox.run(&format!("{start} --max-lines 17 --save-state state --trace 1")).exits(0);
    sandbox.run("--load-state state --headless --max-seconds 0.123 --save-state state --trace 2").exits(0);
    sandbox.run("--load-state state --headless --dump-memory parts --trace 3").exits(0).prints("9455");
    assert_eq!(["1", "2", "3"].map(|part| sandbox.text(part)).concat(), sandbox.text("straight.trace"));
    assert!(sandbox.read("parts") == sandbox.read("straight"));
}

fn a_replay_is_exact(model: Model) {
    let wordings = [GUESS.to_owned(), GUESS.replace("RND", "RND(9)")].map(|listing| Sandbox::with(&listing));
    let runs = |sandbox: &Sandbox| sandbox.pipe("1\n", &format!("game.bas -m {model} --headless")).status == Some(0);
    let sandbox = wordings.into_iter().find(runs).expect("RND either takes an argument or does not");
    let played =
        sandbox.pipe("111\n", &format!("game.bas -m {model} --headless --record run --dump-memory played --trace 1"));
    let replayed = sandbox.run("--replay run --headless --dump-memory replayed --trace 2").exits(0).prints("333");
    assert_eq!((played.stdout, sandbox.text("1")), (replayed.stdout, sandbox.text("2")));
    assert!(sandbox.read("played") == sandbox.read("replayed"));
}

#[test]
fn a_recording_can_be_tried_on_a_changed_listing() {
    let sandbox = Sandbox::with("10 INPUT A:PRINT A*3:INPUT A\n");
    sandbox.pipe("111\n", "game.bas -m generic --record run").exits(0);
    sandbox.write("game.bas", "10 INPUT A:PRINT A*2:INPUT A\n");
    sandbox.run("game.bas --replay run").exits(0).prints("222").says("not the recorded program");
}

#[test]
fn a_replay_reads_files_as_they_were_and_writes_none() {
    let sandbox = Sandbox::with(
        "10 OPEN 1,8,2,\"SCORE,S,R\":INPUT#1,A:CLOSE 1:PRINT A\n20 OPEN 1,8,2,\"@0:SCORE,S,W\":PRINT#1,A+1:CLOSE 1\n",
    );
    sandbox.write("first.bas", "10 OPEN 1,8,2,\"SCORE,S,W\":PRINT#1,333:CLOSE 1\n");
    sandbox.run("first.bas -m c64 --headless").exits(0);
    sandbox.run("game.bas -m c64 --headless --record run").exits(0).prints("333");
    sandbox.run("game.bas -m c64 --headless").exits(0).prints("334");
    sandbox.run("--replay run --headless").exits(0).prints("333");
    sandbox.run("game.bas -m c64 --headless").exits(0).prints("335");
}

#[test]
fn a_damaged_state_or_recording_is_refused_with_the_cause() {
    let sandbox = Sandbox::with(SAMPLE);
    sandbox.run("game.bas -m generic --max-lines 9 --save-state state --record run").exits(0);
    let (state, run) = (sandbox.read("state"), sandbox.read("run"));
    let changed = |at: usize| [&state[..at], &[state[at] ^ 2], &state[at + 1..]].concat();
    for (option, bytes, cause) in [
        ("load-state", changed(0), "not a saved state"),
        ("load-state", changed(17), "version 514"),
        ("load-state", changed(99), "checksum"),
        ("load-state", state[..20].to_vec(), "cut short"),
        ("load-state", state[..99].to_vec(), "cut short"),
        ("load-state", Vec::new(), "not a saved state"),
        ("replay", state.clone(), "not a recording"),
        ("replay", run[..99].to_vec(), "cut short"),
    ] {
        sandbox.write("bad", bytes);
        sandbox.run(&format!("--{option} bad")).exits(2).says("bad: ").says(cause);
    }
    sandbox.run("state").exits(2).says("--load-state");
    sandbox.run("--load-state state -m c64").exits(2).says("generic");
}
