//! `debug` and `profile`.

use std::io::{BufRead, BufReader, Write};

use basic_machines::Model;

use crate::support::{Outcome, Sandbox, for_each_machine, fox_and_geese};

const SAMPLE: &str = include_str!("states/sample.bas");

for_each_machine!(
    a_breakpoint_halts_the_run_to_be_looked_at_changed_and_stepped,
    a_change_to_a_variable_is_caught_going_forwards_and_backwards,
    a_poke_and_an_error_stop_the_run,
    debugging_and_profiling_change_no_byte_and_no_cycle,
    run_starts_again_and_keeps_the_breakpoints,
    goto_and_poke_change_the_run_and_back_undoes_them,
    a_profile_counts_every_line,
    a_loop_that_only_polls_is_waiting_and_one_that_counts_is_work
);

fn debug(listing: &str, model: Model, commands: &str) -> Outcome {
    Sandbox::with(listing).pipe(&commands.replace("; ", "\n"), &format!("debug game.bas -m {model} --headless"))
}

fn a_breakpoint_halts_the_run_to_be_looked_at_changed_and_stepped(model: Model) {
    debug(
        SAMPLE,
        model,
        "break 110 if I=4; continue; print I, T, K$; stack; finish; next; next; print T; set T=-9055; d; c; p T",
    )
    .exits(0)
    .prints("breakpoint 1: line 110 if I=4\n110 LET T=T+A(I)\n    ^^^^^^^^^^^^\n")
    .prints("I = 4\nT = 14\nK$ = \"KEPT\"\n")
    .prints("GOSUB in line 50\n")
    .prints(" = 4 TO 30 STEP 1, looping to line")
    .prints("finish\n60 NEXT I\n")
    .prints("next\n60 NEXT I\n")
    .prints("T = 55\n")
    .prints("the program has ended\n")
    .prints("T = 345\n");
}

fn a_change_to_a_variable_is_caught_going_forwards_and_backwards(model: Model) {
    debug(
        SAMPLE,
        model,
        "break 70; c; who T; watch A(); reverse; reverse; delete; break if T>9000; c; back 2; print T",
    )
    .exits(0)
    .prints("T changed from 8555 to 9455 in line 110")
    .prints("(30) changed from 0 to 900 in line 100\n")
    .prints("(29) changed from 0 to 841 in line 100\n")
    .prints("T>9000 came true in line 110\n")
    .prints("back 2\n100 LET A(I)=I*I\n")
    .prints("T = 8555\n");
}

fn a_poke_and_an_error_stop_the_run(model: Model) {
    // BASIC-80 goes on after 1/0.
    let divide = if model == Model::Mbasic { '\\' } else { '/' };
    let listing = format!("10 POKE 30000,1\n20 POKE 30001,2\n30 LET A=0\n40 GOSUB 50\n50 PRINT 1{divide}A\n60 STOP\n");
    debug(&listing, model, "break poke 30001; c; c; back; stack; set A=4; c; who poke 30000")
        .exits(0)
        .prints("POKE 30001,2 in line 20\n")
        .prints("the program has failed")
        .prints("GOSUB in line 40\n")
        .prints("the program has ended")
        .prints("POKE 30000,1 in line 10");
}

fn run_starts_again_and_keeps_the_breakpoints(model: Model) {
    debug(SAMPLE, model, "break 110; c; c; c; print I; run; print I+100")
        .exits(0)
        .prints("I = 3\n")
        .prints("I+100 = 101\n");
}

fn goto_and_poke_change_the_run_and_back_undoes_them(model: Model) {
    let listing = "5 POKE 30000,7\n10 LET A=1\n20 LET A=2\n30 LET A=3\n40 LET B=PEEK (30000)\n50 LET C=0\n";
    debug(
        listing,
        model,
        "step 2; poke 29999+A, 6*7; goto 40; step; print A, B; memory 30000; break 10; reverse; x 30000-30000",
    )
    .exits(0)
    .prints("goto 40\n40 LET B")
    .prints("A = 1\nB = 42\n")
    .prints("memory 30000\n30000:  42 ")
    .prints("30000:   7 ");
    debug(listing, model, "goto 15; poke 30000,256; poke 70000,1")
        .exits(2)
        .says("15")
        .says("0 to 255")
        .says("0 to 65535");
}

fn a_loop_that_only_polls_is_waiting_and_one_that_counts_is_work(model: Model) {
    let read = match model {
        Model::C64 => "GET K$",
        Model::Generic => "LET K$=CHR$(PEEK(30000))",
        _ => "LET K$=INKEY$",
    };
    let share_waiting = |extra: &str| {
        let listing = format!("10 LET N=0\n20 {read}\n30 {extra}\n40 IF K$<>\"Q\" THEN GOTO 20\n");
        let outcome =
            Sandbox::with(&listing).run(&format!("profile game.bas -m {model} --max-seconds 3 --format json"));
        let rows = outcome.exits(0).json();
        let [waiting, working] =
            ["waiting", "cycles"].map(|key| rows.iter().map(|row| row[key].as_f64().unwrap()).sum::<f64>());
        waiting / (waiting + working)
    };
    assert!(["LET M=N+1", "IF K$=\"Q\" THEN POKE 30001,1"].map(share_waiting).iter().all(|&share| share > 0.95));
    assert_eq!(["LET N=N+1", "IF K$<>\"Q\" THEN POKE 30001,1"].map(share_waiting), [0.0; 2]);
}

#[test]
fn reload_reads_the_file_again_and_a_bad_one_leaves_the_run_as_it_was() {
    let sandbox = Sandbox::with("10 A=1\n20 A=A+1\n");
    let mut child = sandbox.command("debug game.bas -m coco --headless").spawn().unwrap();
    let (mut commands, mut replies) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    // Its first row shows that it has read the file.
    replies.next();
    let mut value_after = |listing: &str, script: &str| {
        sandbox.write("game.bas", listing);
        writeln!(commands, "{script}\nprint A").unwrap();
        replies.by_ref().map(Result::unwrap).find(|row| row.starts_with("A = ")).unwrap()
    };
    assert_eq!(value_after("10 A=1\n20 A=A+1\n", "break 20\ncontinue"), "A = 1");
    assert_eq!(value_after("10 A=7\n20 A=A+1\n", "reload\ncontinue"), "A = 7");
    assert_eq!(value_after("no listing", "reload"), "A = 7");
    drop(commands);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_recorded_run_cannot_be_changed() {
    let outcome = Sandbox::with(SAMPLE)
        .pipe("set T=1\npoke 30000,1\ngoto 20\n", "debug game.bas -m coco --headless --record run");
    assert_eq!(outcome.exits(2).stderr.matches("a recording cannot hold").count(), 3);
}

fn debugging_and_profiling_change_no_byte_and_no_cycle(model: Model) {
    let sandbox = Sandbox::with(SAMPLE);
    let kept = |command: &str, input: &str| {
        sandbox
            .pipe(input, &format!("{command} game.bas -m {model} --seed 1 --headless --dump-memory m --trace t"))
            .exits(0);
        (sandbox.read("m"), sandbox.text("t").lines().last().unwrap().to_owned())
    };
    let straight = kept("run", "");
    assert!(kept("debug", "step 50\nvariables\nprint A(3)+T\nwho T\nback 20\nnext\ncontinue\n") == straight);
    assert!(kept("profile", "") == straight);
}

fn a_profile_counts_every_line(model: Model) {
    let outcome = Sandbox::with(SAMPLE).run(&format!("profile game.bas -m {model} --format json")).exits(0);
    let rows = outcome.json();
    let row = |line: u16| rows.iter().find(|row| row["line"] == line).unwrap();
    assert_eq!((rows.len(), &row(10)["count"], &row(110)["count"]), (11, &1.into(), &30.into()));
    assert!(rows.is_sorted_by_key(|row| std::cmp::Reverse(row["cycles"].as_u64())));
    assert!((rows.iter().map(|row| row["share"].as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(row(50)["finding_lines"].as_u64() > Some(0) && row(110)["finding_variables"].as_u64() > Some(0));
}

#[test]
fn a_profile_names_the_remedy_and_leaves_waiting_out() {
    let sandbox = Sandbox::with("10 INPUT A\n20 FOR I=1 TO 20\n30 A=3.14159265\n40 NEXT\n");
    let outcome = sandbox.run("profile game.bas -m c64 --keys 1{enter}").exits(0);
    let outcome = outcome.prints("of waiting for keys").prints("converting literals: digits are converted each time");
    assert!(outcome.stdout.lines().find(|row| row.contains(" 20  ")).unwrap().ends_with("30 A=3.14159265"));
}

#[test]
fn a_wait_statement_is_waiting() {
    let outcome = Sandbox::with("10 POKE 198,0:WAIT 198,1\n").run("profile game.bas -m c64 --max-seconds 3").exits(0);
    assert!(
        outcome.stdout.starts_with("0.0") && outcome.stdout.contains("s of waiting for keys"),
        "{}",
        outcome.stdout
    );
}

#[test]
fn a_program_that_waits_is_typed_to_and_remembers_it() {
    for &model in Model::ALL {
        debug("10 INPUT A\n20 PRINT A\n", model, "break 20; c; type 12; c; back; c; print A")
            .prints("the machine waits")
            .prints("A = 12\n");
    }
}

#[test]
fn a_script_with_a_bad_command_goes_on_and_fails() {
    debug(SAMPLE, Model::Generic, "jump; break 15; back; print 6*7")
        .exits(2)
        .says("no line 15")
        .says("help")
        .prints("42");
}

#[test]
fn a_key_that_does_not_exist_is_named() {
    debug(SAMPLE, Model::Generic, "keys A{bogus}").exits(2).says("bogus");
}

#[test]
fn a_script_is_not_held_up_for_ever_by_an_endless_loop() {
    debug("10 GOTO 10\n", Model::Generic, "continue; print 6*7").exits(0).prints("still running").prints("42");
}

#[test]
fn the_lost_minus_in_fox_and_geese_is_found() {
    Sandbox::with(&fox_and_geese(".bugged"))
        .pipe("continue 5\nprint E, H\nwho H\n", "debug game.bas -m coco --headless --seed 1")
        .exits(0)
        .prints("E = 1E+30\nH = 1E+30\n")
        .prints("H changed from 0 to 1E+30 in line 7020")
        .prints("7020 E=1E30: H=1E30\n             ^^^^^^\n");
}
