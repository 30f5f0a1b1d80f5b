//! Keys and joysticks, as programs read them.

use basic_machines::{Input, Joystick, Key};

use super::with_program;

#[test]
fn the_first_joystick_is_in_port_2_and_the_second_in_port_1() {
    let mut bench = with_program("10 PRINT PEEK(56320);PEEK(56321)");
    bench.give(Input::Joystick(0, Joystick { up: true, fire: true, ..Joystick::default() }));
    bench.give(Input::Joystick(1, Joystick { left: true, ..Joystick::default() }));
    assert_eq!(bench.wait(0.1).rows()[0], " 110  251");
}

#[test]
fn a_held_key_shows_in_197_and_653() {
    let mut bench = with_program("10 WAIT 653,1:PRINT PEEK(197);PEEK(653):GET A$:PRINT ASC(A$)");
    bench.wait(0.5).give(Input::Press(Key::Symbol('A'))).wait(0.5).assert_ends_with(&[" 10  1", " 193", "READY."]);
}

#[test]
fn letters_repeat_only_if_650_says_so() {
    for (setting, count) in [(0, " 1"), (128, " 10")] {
        let mut bench =
            with_program(&format!("10 POKE 650,{setting}\n20 GET A$:N=N+LEN(A$):IF TI<90 THEN 20\n30 PRINT N"));
        bench.wait(0.1).give(Input::Press(Key::Symbol('a'))).wait(0.9).give(Input::Release(Key::Symbol('a')));
        bench.wait(1.0).assert_ends_with(&[count, "READY."]);
    }
}
