//! Saved states: they go on as the machine would have, and impossible ones are refused.

use basic_machines::{Input, Machine, Model, Recorder, Step, Stop, restore};

use super::{BOTH, SECOND, numbered};
use crate::bench::Bench;
use crate::dice::Dice;
use crate::tampering::{decode, tampered};

/// A program that waits in every way that the machine can.
fn tour(model: Model) -> Box<dyn Machine> {
    let lines = match model {
        Model::Zx81 => {
            "REM 1234567|DIM A(2)|POKE 16514,11|POKE 16515,120|POKE 16516,177|POKE 16517,32|POKE 16518,251|\
            POKE 16519,201|FAST|PRINT USR 16514;VAL (CHR$ 212+STR$ 16514)|SLOW|PAUSE 9|INPUT A(1+USR 16514)|PRINT A(1)"
        }
        _ => {
            "DIM A(2): FOR I=40000 TO 40005: READ B: POKE I,B: NEXT I: DATA 11,120,177,32,251,201|\
            DEF FN F(X)=X+USR 40000+VAL \"2^3\"|PRINT FN F(1);\"ABC\"(1 TO 2+USR 40000)|BEEP .1,0: PAUSE 9|\
            CIRCLE 99,99,9|LIST: LIST: LIST|INPUT \"N\";A(1+USR 40000)|SAVE \"X\"|PRINT A(1)"
        }
    };
    let lines: Vec<_> = lines.split('|').map(String::from).collect();
    let mut machine = Bench::new(model, &numbered(&lines, 1)).machine;
    let keys = if model == Model::Zx81 { "42\n" } else { "y42\ny" };
    machine.input(5 * SECOND, Input::Type(keys.into()));
    machine
}

/// The tour's state after each slice of time, up to its end.
fn tour_states(model: Model, slice: u64) -> Vec<Vec<u8>> {
    let (mut machine, mut states) = (tour(model), Vec::new());
    loop {
        let stop = machine.run(machine.now() + slice, Step::Never, &mut Recorder::default());
        states.push(machine.save());
        if let Stop::Ready(fault) = stop {
            assert_eq!(fault, None);
            return states;
        }
        assert!(machine.now() < 20 * SECOND, "{}", machine.text());
        machine = restore(model, &machine.save()).unwrap();
    }
}

#[test]
fn a_run_goes_on_from_a_saved_state_wherever_it_is_cut() {
    for model in BOTH {
        let whole = tour_states(model, 60 * SECOND);
        assert_eq!(whole.len(), 1);
        assert!(tour_states(model, 30_011).last() == whole.last(), "{model}");
    }
}

/// True if the state was refused.
fn refuses_or_survives(model: Model, states: &[Vec<u8>], seed: u64) -> bool {
    let dice = &mut Dice::new(seed);
    let state = decode(&dice.pick(states));
    let Ok(machine) = restore(model, &tampered(&state, dice)) else { return true };
    let mut bench = Bench::of(machine);
    bench.look_at_everything();
    bench.run_briefly();
    false
}

#[test]
fn a_state_with_impossible_values_is_refused_or_does_no_harm() {
    for model in BOTH {
        let states = tour_states(model, SECOND / 20);
        let refused = (0..300).filter(|&seed| refuses_or_survives(model, &states, seed)).count();
        assert!((50..250).contains(&refused), "{refused}");
    }
}
