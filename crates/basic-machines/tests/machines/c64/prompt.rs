//! Full-screen editing.

use basic_machines::{Awaiting, Input, Key, Step, Stop};

use super::{at_prompt, with_program};

#[test]
fn a_listed_line_can_be_changed_where_it_stands() {
    let mut bench = at_prompt();
    bench.enter("10 ?1+2\nLIST").assert_ends_with(&["10 PRINT1+2", "READY."]);
    bench.press(&format!("{{up}}{{up}}{}{{insert}}4{{right}}*{{enter}}", "{right}".repeat(8)));
    bench.press("{shift+home}").enter("LIST\nRUN").assert_ends_with(&[
        "10 PRINT41*2",
        "READY.",
        "RUN",
        " 82",
        "READY.",
    ]);
}

#[test]
fn keywords_can_be_cut_short_with_shift() {
    let mut bench = at_prompt();
    bench.press("1p{shift+o}2,p{shift+e}(3){enter}").enter("LIST").assert_ends_with(&["1 POKE2,PEEK(3)", "READY."]);
}

#[test]
fn a_program_can_type_into_itself() {
    let mut bench = with_program(
        r#"10 PRINT "{clr}{down}{down}50 DATA 1,2,3":PRINT "GOTO 30{home}";
           20 POKE 631,13:POKE 632,13:POKE 198,2:END
           30 READ A,B,C:PRINT A+B+C"#,
    );
    bench.wait(2.0).assert_ends_with(&["50 DATA 1,2,3", "GOTO 30", " 6", "READY."]);
}

#[test]
fn run_stop_breaks_in_and_cont_goes_on() {
    let mut bench = with_program("10 IF A=0 THEN 10\n20 PRINT A");
    bench.press("{break}").assert_ends_with(&["BREAK IN 10", "READY."]);
    assert_eq!(bench.machine.awaiting(), Awaiting::Command);
    bench.enter("A=5\nCONT").assert_ends_with(&["CONT", " 5", "READY."]);
}

#[test]
fn a_program_can_disable_run_stop() {
    let mut bench = with_program("10 POKE 808,239\n20 GOTO 20");
    assert_eq!(bench.press("{break}").machine.awaiting(), Awaiting::Nothing);
}

#[test]
fn restore_with_run_stop_gets_out_of_anything() {
    for stuck in ["INPUT A", "WAIT 2,1", "POKE 830,76:POKE 831,62:POKE 832,3:SYS 830"] {
        let mut bench = with_program(&format!("10 POKE 53265,59:{stuck}"));
        bench.wait(1.0).give(Input::Press(Key::Break)).give(Input::Press(Key::PageUp)).wait(0.2);
        assert_eq!(bench.give(Input::Release(Key::Break)).wait(1.0).rows(), ["READY."], "{stuck}");
        assert!(!bench.machine.text().has_graphics);
    }
}

#[test]
fn typed_lines_go_through_the_vectors_for_commands_and_tokens() {
    // Each hook counts its calls, at 2 and at 251.
    let mut bench = with_program(
        "10 FOR I=0 TO 9:READ B:POKE 49152+I,B:NEXT:DATA 230,2,76,131,164,230,251,76,124,165
         20 POKE 770,0:POKE 771,192:POKE 772,5:POKE 773,192:END",
    );
    bench.wait(1.0).enter("30 PRINT PEEK(2);PEEK(251)\n\nGOTO 30").assert_ends_with(&[" 3  2", "READY."]);
}

#[test]
fn the_prompt_awaits_no_command_while_a_programs_own_keys_are_in_the_buffer() {
    let mut bench = with_program("10 POKE 631,13:POKE 198,1");
    while bench.machine.run(100_000, Step::Never, &mut bench.host) != Stop::Ready(None) {}
    assert_eq!(bench.machine.awaiting(), Awaiting::Nothing);
    assert_eq!(bench.wait(0.1).machine.awaiting(), Awaiting::Command);
}

#[test]
fn keys_that_the_user_has_typed_ahead_do_not_hide_the_prompt() {
    let mut bench = with_program("10 POKE 198,1:GET A$:WAIT 198,1");
    bench.machine.input(100_000, Input::Press(Key::Enter));
    while bench.machine.run(1_000_000, Step::Never, &mut bench.host) != Stop::Ready(None) {}
    assert_eq!(bench.machine.awaiting(), Awaiting::Command);
}
