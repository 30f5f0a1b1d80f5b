//! The interpreter alone, printing to a string. Faithfulness is judged by the recordings.

use basic_syntax::{Line, Program};
use basic_time::Cycles;
use basic_vm::sinclair::{Basic, Code, Command, Devices, Entered, Exit, Function, Report, Result, Version};
use basic_vm::{Frame, Inspect, Place, Step, Value};

#[derive(Default)]
struct Paper {
    printed: Vec<u8>,
    answers: Vec<&'static str>,
}

impl Devices for Paper {
    fn command(&mut self, basic: &mut Basic, command: Command) -> Result<()> {
        if let Command::Ask(_) = command {
            let typed = basic.dialect().characters.encode(self.answers.remove(0)).unwrap();
            basic.supply_answer(&basic.dialect().find_keywords(&typed)).unwrap();
            basic.suspend();
        }
        Ok(())
    }

    fn function(&mut self, basic: &mut Basic, _: Function) -> Result<()> {
        basic.push_text(&[])
    }

    fn print(&mut self, basic: &mut Basic, text: &[u8]) -> Result<()> {
        self.printed.extend(text);
        self.printed.extend(basic.dialect().characters.code(' '));
        Ok(())
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        basic.ram[address]
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        basic.store(address, byte);
    }
}

fn loaded(version: Version, listing: &str) -> Basic {
    let mut basic = Basic::new(version);
    match version {
        Version::Zx81 => basic.cold_start(16509, &[118; 25], 32768),
        Version::Spectrum => basic.cold_start(23755, &[], 65367),
    }
    let dialect = basic.dialect();
    let lines = listing.lines().map(|line| {
        let (number, text) = line.split_once(' ').unwrap();
        Line { number: number.parse().unwrap(), text: dialect.tokenise(&dialect.characters.encode(text).unwrap()) }
    });
    basic.load(&Program { lines: lines.collect(), ..Program::default() }).unwrap();
    basic.start(0);
    basic
}

/// Runs to the report. With `forget`, the cache is lost whenever the run returns.
fn finish(basic: &mut Basic, answers: &[&'static str], forget: bool) -> (String, Report) {
    let mut paper = Paper { answers: answers.into(), ..Paper::default() };
    loop {
        if let Exit::Report(report) = basic.run(&mut paper, Cycles::NEVER, Step::Statement) {
            return (basic.dialect().characters.decode(&paper.printed).trim_end().into(), *report);
        }
        if forget {
            *basic = basic.clone();
        }
    }
}

/// What is printed and the report, which must not depend on the cache.
fn outcome(version: Version, listing: &str) -> String {
    let (mut cached, mut uncached) = (loaded(version, listing), loaded(version, listing));
    let (printed, report) = finish(&mut cached, &["6*7", "\"HI\""], false);
    assert_eq!(finish(&mut uncached, &["6*7", "\"HI\""], true), (printed.clone(), report.clone()));
    assert_eq!(cached.spent, uncached.spent);
    assert!(cached.ram.bytes() == uncached.ram.bytes());
    format!("{printed} | {} {}:{}", report.code.symbol(), report.line, report.statement)
}

#[test]
fn both_dialects_run_what_they_share() {
    let cases = [
        ("10 FOR I=1 TO 3\n20 PRINT I*I\n30 NEXT I", "1 4 9 | 0 30:1"),
        ("10 FOR I=1 TO 0\n20 PRINT I\n30 NEXT I\n40 PRINT 7", "7 | 0 40:1"),
        ("10 GOSUB 30\n20 STOP\n30 PRINT 1\n40 RETURN", "1 | 9 20:1"),
        ("10 LET A$=\"ABCDE\"\n20 LET TOTAL=2\n30 LET A$=A$(TOTAL TO )+\"X\"\n40 PRINT A$;TOTAL", "BCDEX 2 | 0 40:1"),
        ("10 DIM A$(2,3)\n20 LET A$(2)=\"WXYZ\"\n30 PRINT A$(2);A$(2,2);A$(2)(2 TO )", "WXY X XY | 0 30:1"),
        ("10 DIM A(2,2)\n20 LET A(2,1)=5\n30 PRINT A(2,1)\n40 PRINT A(3,1)", "5 | 3 40:1"),
        ("10 LET X=3\n20 PRINT VAL (\"X*2+\"+STR$ 4)", "10 | 0 20:1"),
        ("10 INPUT N\n20 INPUT N$\n30 PRINT N;N$", "42 HI | 0 30:1"),
        ("10 PRINT Q", " | 2 10:1"),
        ("10 RETURN", " | 7 10:1"),
        ("10 GOSUB 10", " | 4 10:1"),
    ];
    for version in [Version::Zx81, Version::Spectrum] {
        for (listing, expected) in cases {
            assert_eq!(outcome(version, listing), expected, "{version:?}: {listing}");
        }
    }
}

#[test]
fn the_spectrum_has_statements_data_and_functions() {
    let cases = [
        ("10 FOR i=1 TO 2: PRINT i: NEXT i: IF i=3 THEN PRINT \"a\"\"b\": STOP", "1 2 a\"b | 9 10:6"),
        ("10 READ a,b$: PRINT a;b$: READ a\n20 DATA 1+1: DATA \"x\"", "2 x | E 10:3"),
        ("10 DEF FN f(x,s$)=x+LEN s$: PRINT FN f(1,\"abc\");FN f(1)", "4 | Q 10:2"),
        ("10 DEF FN f()=FN f(): PRINT FN f()", " | 4 10:2"),
        ("10 PRINT 1: POKE 23764,9: IF PEEK 0=0 THEN POKE 0,1: GO TO 10", "1 9 | 0 10:3"),
    ];
    for (listing, expected) in cases {
        assert_eq!(outcome(Version::Spectrum, listing), expected, "{listing}");
    }
}

#[test]
fn a_fault_names_its_cause_and_the_calls_that_led_there() {
    let mut basic = loaded(Version::Spectrum, "10 CLS: GO SUB 20\n20 PRINT FN f()\n30 DEF FN f()=2*score");
    let fault = finish(&mut basic, &[], false).1.fault.unwrap();
    assert_eq!(fault.cause, "score has not been given a value");
    assert_eq!(fault.place, Some(Place { line: 30, offset: 13 }));
    let calls: Vec<_> = fault.calls.iter().map(|call| (&call.name[..], call.place.line, call.place.offset)).collect();
    assert_eq!(calls, [("FN f", 20, 1), ("GO SUB", 10, 2)]);
}

#[test]
fn a_debugger_sees_and_changes_variables() {
    let mut basic = loaded(Version::Spectrum, "10 DIM a$(2,2): FOR i=1 TO 5: STOP");
    finish(&mut basic, &[], false);
    basic.assign("a$(2)", "STR$ (i+10)").unwrap();
    assert_eq!(basic.variables()[0].values, [Value::Text(b"  ".into()), Value::Text(b"11".into())]);
    assert_eq!(basic.evaluate("i/4"), Ok(Value::Number(0.25, "0.25".into())));
    assert_eq!(basic.evaluate("j"), Err("j has not been given a value".into()));
    assert!(matches!(&basic.frames()[..], [Frame::For { variable, .. }] if variable == "i"));
}

#[test]
fn typed_lines_are_stored_or_run() {
    let mut basic = loaded(Version::Spectrum, "");
    let mut enter = |line: &str| basic.enter(&basic.dialect().find_keywords(line.as_bytes()));
    assert_eq!(enter("20 PRINT 2: RETURN"), Ok(Entered::Stored(20)));
    assert_eq!(enter("10 PRINT 1"), Ok(Entered::Stored(10)));
    assert_eq!(enter("10"), Ok(Entered::Stored(10)));
    assert_eq!(enter("PRINT 1+"), Err(3));
    assert_eq!(enter("FOR i=1 TO 2: GO SUB 1: LET s$=\"x\": NEXT i"), Ok(Entered::Command));
    let (printed, report) = finish(&mut basic, &[], false);
    assert_eq!((&printed[..], report.code, report.line, report.statement), ("2 2", Code::Ok, 0, 4));
}

#[test]
fn a_debugger_jumps_and_pokes() {
    let mut basic = loaded(Version::Spectrum, "10 PRINT 1\n20 PRINT PEEK 40000");
    assert_eq!(Inspect::go_to(&mut basic, 15), Err("there is no line 15".into()));
    assert_eq!(Inspect::poke(&mut basic, 100, 7), Err("100 is not in RAM".into()));
    assert_eq!((Inspect::go_to(&mut basic, 20), Inspect::poke(&mut basic, 40000, 7)), (Ok(()), Ok(())));
    assert_eq!(finish(&mut basic, &[], false).0, "7");
}
