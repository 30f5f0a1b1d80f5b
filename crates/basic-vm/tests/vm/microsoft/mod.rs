//! Tests of every version on a bench with no chips. The probes test each on its own machine.

mod delays;
mod findings;
mod hooks;
mod pokes;
mod states;

use basic_syntax::{Keyword, Line, Program};
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Basic, Carriage, Devices, Error, Exit, Hook, Version};
use basic_vm::{Inspect, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PROGRAM_START: u16 = 0x4401;
const MEMORY_TOP: u16 = 0x4FFF;

/// Uses every table and stack that the interpreter has, for ever.
const BUSY: &str = r#"10 DIM A(5,2),S$(9):B$="":RESTORE
20 FOR I=0 TO 9:READ T$,N:S$(I)=S$(I)+T$+STR$(N*1.5):GOSUB 100:RESTORE:NEXT I
30 A(I/2,1)=2^N+USR(SIN(N))*PEEK(I):IF A(1,1)>3 THEN PRINT TAB(3);A(1,1),LEFT$(S$(2),3)
40 INPUT "MORE";B$,C:ON C GOSUB 100,100:IF LEN(S$(0))<30 THEN 20
50 RUN
60 DATA OAK,7
100 B$=MID$(B$+"XY",2,9):C=VAL(B$)+RND(1):RETURN"#;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn versions() -> impl Strategy<Value = Version> {
    prop::sample::select(&Version::ALL[..])
}

/// Devices that take no time, and answer every question at once.
#[derive(Default)]
struct Bench {
    paper: String,
    /// The hook that has suspended the run.
    hook: Option<Hook>,
}

impl Devices for Bench {
    fn print(&mut self, _: &mut Basic, code: u8) -> Result<(), Error> {
        self.paper.push(code.into());
        Ok(())
    }

    fn carriage(&mut self, _: &mut Basic) -> Carriage {
        Carriage::default()
    }

    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error> {
        basic.supply_line(b"1");
        basic.suspend();
        Ok(())
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        basic.ram[address]
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        basic.ram.write(address, byte);
    }

    fn command(&mut self, _: &mut Basic, _: Keyword, _: &[Argument]) -> Result<(), Error> {
        Ok(())
    }

    fn hook(&mut self, basic: &mut Basic, hook: Hook) {
        self.hook = Some(hook);
        basic.suspend();
    }

    fn function(&mut self, basic: &mut Basic, _: Keyword, _: &[Argument]) -> Result<(), Error> {
        basic.set_integer(3);
        basic.suspend();
        Ok(())
    }
}

fn started(version: Version, listing: &str) -> Basic {
    let line = |row: &str| {
        let (number, text) = row.split_once(' ').unwrap();
        Line { number: number.parse().unwrap(), text: version.dialect().tokenise(text.as_bytes()) }
    };
    let mut basic = Basic::new(version);
    basic.cold_start(PROGRAM_START, MEMORY_TOP, 600);
    basic.load(&Program { lines: listing.lines().map(line).collect(), ..Program::default() }).unwrap();
    basic.start();
    basic
}

/// The address of each line of the program.
fn line_addresses(basic: &Basic) -> Vec<u16> {
    const LINK_NUMBER_AND_END: u16 = 5;
    let mut next = basic.program_start();
    let address = |line: &Line| {
        let address = next;
        next += LINK_NUMBER_AND_END + line.text.len() as u16;
        address
    };
    basic.program().lines.iter().map(address).collect()
}

/// Runs for some time, and types a command whenever the prompt comes.
fn run_for(basic: &mut Basic, time: Cycles, command: &str) {
    let alarm = basic.now() + time;
    for _ in 0..50 {
        match basic.run(&mut Bench::default(), alarm, Step::Never) {
            Exit::Alarm => return assert!(basic.now() >= alarm),
            Exit::Ready(_) | Exit::Stored => basic.enter(command.as_bytes()),
            _ => {}
        }
    }
}

/// Asks all that a debugger can.
fn look_at(basic: &Basic) {
    let size: usize = basic.program().lines.iter().map(|line| line.text.len()).sum();
    assert!(size < 0x1_0000, "the program seems larger than memory");
    let _ = (basic.place(), basic.variables(), basic.frames(), basic.evaluate("A(1,1)+LEN(B$+B$)"));
}
