//! Whatever memory holds, a run returns.

use super::*;

const SLICE: Cycles = Cycles(300_000);
const COMMANDS: [&str; 8] = ["RUN", "GOTO 20", "LIST", "CONT", "25 REM", "RETURN", "READ A$", "PRINT FRE(B$);USR(0)"];

/// The interpreter's own variables, found by looking: nothing else writes below the program on this bench.
struct Targets {
    /// The words that hold an address in BASIC's memory, in either order of bytes.
    pointers: Vec<u16>,
    /// The bytes that are not zero.
    written: Vec<u16>,
    lines: Vec<u16>,
}

impl Targets {
    fn find(basic: &Basic) -> Self {
        let is_address = |word| (PROGRAM_START - 1..=MEMORY_TOP + 1).contains(&word);
        let is_pointer = |&at: &u16| is_address(basic.ram.word_le(at)) || is_address(basic.ram.word_be(at));
        let below = 0..PROGRAM_START - 2;
        let pointers: Vec<u16> = below.clone().filter(is_pointer).collect();
        assert!(pointers.len() >= 7, "every version has pointers to its program, its tables and its strings");
        Self { pointers, written: below.filter(|&at| basic.ram[at] != 0).collect(), lines: line_addresses(basic) }
    }

    /// Where a POKE does most harm, with `any` choosing among the places of a kind.
    fn choose(&self, basic: &Basic, kind: u8, any: u16) -> u16 {
        let near = |places: &[u16], reach| places[usize::from(any / reach) % places.len()] + any % reach;
        match kind {
            0 | 1 => near(&self.pointers, 2),
            2 => near(&self.lines, 4),
            3 => PROGRAM_START + any % 300,
            4 => basic.variables_start().wrapping_add(any % 200),
            5 => basic.stack_pointer().wrapping_add(any % 30),
            6 | 7 => near(&self.written, 3).wrapping_sub(1),
            _ => any % 0x300,
        }
    }
}

/// The high byte of the program's own addresses makes links and pointers that go round in circles.
fn bytes() -> impl Strategy<Value = u8> {
    prop_oneof![any::<u8>(), Just(0), Just(1), Just(0xFF), Just((PROGRAM_START >> 8) as u8)]
}

proptest! {
    #![proptest_config(config(800))]

    #[test]
    fn no_poke_keeps_the_host_out(
        version in versions(),
        pokes in prop::collection::vec((0..9u8, any::<u16>(), bytes(), prop::sample::select(&COMMANDS[..])), 1..8),
    ) {
        let mut basic = started(version, BUSY);
        run_for(&mut basic, SLICE, "RUN");
        let targets = Targets::find(&basic);
        for (kind, any, byte, command) in pokes {
            basic.ram.write(targets.choose(&basic, kind, any), byte);
            run_for(&mut basic, SLICE, command);
        }
        look_at(&basic);
    }
}

#[test]
fn a_memory_with_no_end_of_a_line_keeps_no_one_out() {
    let statements = ["IF 0 THEN", "ON 9 GOTO 1", "GOTO 0", "READ A", "A=1", "PRINT", "DATA", "FOR I=1 TO 2"];
    for (version, statement) in
        [Version::Altair, Version::Coco].into_iter().flat_map(|version| statements.map(|each| (version, each)))
    {
        for filler in *b":,0 \"\xFF" {
            let (mut basic, text) = (started(version, "10 REM"), version.dialect().tokenise(statement.as_bytes()));
            basic.ram.bytes_mut().fill(filler);
            basic.ram.write_all(PROGRAM_START - 1, &[b":", &text[..]].concat());
            let alarm = basic.now() + Cycles(1000);
            let exit = basic.run(&mut Bench::default(), alarm, Step::Never);
            assert!(matches!(exit, Exit::Alarm | Exit::Ready(_)), "{version:?}: {statement}: {exit:?}");
        }
    }
}

#[test]
fn lines_that_link_in_a_circle_are_listed_for_ever_and_seen_once() {
    for version in Version::ALL {
        let mut basic = started(version, "10 LIST\n20 REM");
        let second = line_addresses(&basic)[1];
        let is_low_byte_first = basic.ram.word_le(PROGRAM_START) == second;
        let link = if is_low_byte_first { PROGRAM_START.to_le_bytes() } else { PROGRAM_START.to_be_bytes() };
        basic.ram.write_all(second, &link);
        let alarm = basic.now() + SLICE;
        assert_eq!(basic.run(&mut Bench::default(), alarm, Step::Never), Exit::Alarm);
        assert!(basic.now() < alarm + SLICE / 10);
        assert_eq!(basic.program().lines.len(), 2);
    }
}
