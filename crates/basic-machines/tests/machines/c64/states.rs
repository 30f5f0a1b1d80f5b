//! Saved states: they go on as the machine would have, and impossible ones are refused.

use basic_machines::{Model, restore};

use super::{at_prompt, with_program};
use crate::bench::Bench;
use crate::dice::Dice;
use crate::tampering::{decode, tampered};

/// Sound, colliding sprites, a clock, a raster interrupt, and files open on every device.
const BUSY: &str = r#"
10 FOR I=0 TO 10:READ B:POKE 49152+I,B:NEXT:DATA 238,32,208,169,1,141,25,208,76,49,234
20 OPEN 1,1,1,"T":OPEN 2,8,2,"D,S,W":OPEN 4,4:OPEN 15,8,15:GET#15,S$
30 S=54272:POKE S+15,9:POKE S+19,153:POKE S+18,129:POKE 56328,0:POKE 53269,3:POKE 2040,32:POKE 2041,32
40 POKE 56333,127:POKE 788,0:POKE 789,192:POKE 53265,27:POKE 53274,1
50 PRINT#1,TI:PRINT#2,PEEK(S+27):PRINT PEEK(S+28);PEEK(53278);PEEK(56328);PEEK(56324):GOTO 50"#;

#[test]
fn a_restored_machine_goes_on_as_the_saved_one_does() {
    let mut bench = with_program(BUSY);
    for _ in 0..20 {
        bench.wait(0.031);
        let mut copy = at_prompt();
        copy.machine = restore(Model::C64, &bench.machine.save()).unwrap();
        let ends = [&mut bench, &mut copy].map(|bench| {
            let picture = bench.picture();
            bench.wait(0.05);
            bench.machine.flush_files(&mut bench.host);
            (picture, bench.machine.now(), bench.machine.memory(), std::mem::take(&mut bench.host.files))
        });
        assert!(ends[0].0 == ends[1].0 && ends[0].1 == ends[1].1 && ends[0].2 == ends[1].2);
        assert!(ends[1].3.iter().all(|file| ends[0].3.contains(file)));
    }
}

#[test]
fn a_state_with_any_value_changed_is_refused_or_runs() {
    let (state, mut dice) = (decode(&with_program(BUSY).wait(1.0).machine.save()), Dice::new(64));
    for _ in 0..240 {
        if let Ok(machine) = restore(Model::C64, &tampered(&state, &mut dice)) {
            let mut bench = Bench { machine, ..at_prompt() };
            // A backlog is time that a statement has already taken, so the clock may leap at first.
            bench.wait(0.01).assert_responsive(2);
            bench.picture();
        }
    }
}
