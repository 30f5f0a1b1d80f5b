//! What the recordings cannot show: notes, dumps, and programs that wreck their own memory.

use basic_machines::{Config, Model, Recorder};

use super::{pokes, run_slice};
use crate::bench::Bench;
use crate::dice::Dice;

fn run(config: &Config, statements: &str) -> Recorder {
    let mut bench = Bench::configured(config, &format!("1 {statements}"));
    assert_eq!(bench.end(), None);
    bench.host
}

#[test]
fn touching_the_originals_code_is_noted() {
    let notes = |line| run(&Config::new(Model::Generic), line).notes;
    assert!(notes("A=PEEK(1000)")[0].contains("--rom"));
    assert!(notes("POKE 73,0")[0].contains("USR"));
    assert_eq!(notes("A=PEEK(39)+PEEK(468)+PEEK(6211):POKE 38,1:POKE 30000,1"), [""; 0]);
}

#[test]
fn a_dump_supplies_the_originals_code_and_not_its_variables() {
    let mut dump = vec![7; 0x2000];
    dump[0x73..0x75].copy_from_slice(b"\xC5N");
    let host = run(&Config { rom: vec![dump], ..Config::new(Model::Generic) }, "PRINT PEEK(39);PEEK(1000);RND(1)");
    assert_eq!((host.paper.as_str(), host.notes.len()), (" 0  7  .245121 \n", 0));
}

#[test]
fn no_poke_keeps_the_host_out() {
    let work = "FOR I=1 TO 3:A$(I)=A$(I-1)+\"X\":GOSUB 4:READ B:RESTORE:PRINT FRE(\"\"):NEXT";
    let mut dice = Dice::new(0);
    for _ in 0..300 {
        let pokes = pokes(&[(0x26, 2), (0x1D2, 6), (0x226, 45), (6456, 80)], &mut dice);
        let mut bench = Bench::new(Model::Generic, &format!("1 {work}\n2 {pokes}\n3 GOTO 1:DATA 1\n4 RETURN"));
        bench.queue_text("LIST\nGOTO 1\n5 REM\nRUN\n");
        (0..12).for_each(|_| run_slice(&mut *bench.machine, 200_000));
    }
}
