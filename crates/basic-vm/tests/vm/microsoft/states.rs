//! Saving changes nothing, and no saved value makes a run panic or hang.

use basic_vm::microsoft::saved::{self, Activity, Interpreter, Number, Progress, Text};

use super::*;

/// It waits in a function within a function, with operands, subscripts and a string put aside.
const NESTED: &str = r#"10 DEF FNA(X)=X*2+FNB(X+1):DEF FNB(Y)=Y+USR(Y)
20 A(1,FNA(1))=3+LEN("A"+STR$(FNA(2))):INPUT B,C:PRINT A(1,7);B;C"#;

fn waiting(version: Version) -> Basic {
    let mut basic = started(version, NESTED);
    assert_eq!(basic.run(&mut Bench::default(), Cycles::NEVER, Step::Never), Exit::Suspended);
    basic
}

#[test]
fn a_run_goes_on_from_every_wait_as_if_it_had_not_been_saved() {
    for version in [Version::Altair, Version::Coco, Version::C64] {
        let [straight, restored] = [false, true].map(|restores| {
            let (mut basic, mut bench) = (waiting(version), Bench::default());
            loop {
                if restores {
                    basic = Basic::restore(version, &basic.save()).unwrap();
                }
                if let Exit::Ready(fault) = basic.run(&mut bench, Cycles::NEVER, Step::Never) {
                    break (fault, bench.paper, basic.save());
                }
            }
        });
        assert!(straight.0.is_none() && straight.1.contains('7'), "{:?} {}", straight.0, straight.1);
        assert!(straight == restored);
    }
}

#[test]
fn a_wait_is_saved_as_an_address_in_the_text() {
    let basic = waiting(Version::C64);
    let end_of_first_line = line_addresses(&basic)[1] - 1;
    assert_eq!(basic.save().position.progress, Progress::MachineValue(end_of_first_line));
}

#[test]
fn impossible_values_are_refused_with_the_cause() {
    let refusal = |change: fn(&mut Interpreter)| {
        let mut saved = waiting(Version::Coco).save();
        change(&mut saved);
        Basic::restore(Version::Coco, &saved).err().expect("it is impossible").to_string()
    };
    assert!(refusal(|saved| saved.memory.truncate(9)).contains("64K"));
    assert!(refusal(|saved| saved.cycles = Cycles::NEVER).contains("clock"));
    assert!(refusal(|saved| saved.evaluation.temporaries = 9).contains("temporary"));
    assert!(refusal(|saved| saved.evaluation.operands[0].mantissa = 1).contains("mantissa"));
    assert!(refusal(|saved| saved.evaluation.arguments.push(saved::Argument::Token(1))).contains("token"));
    assert!(refusal(|saved| saved.evaluation.calls[0].caller.progress = Progress::Start).contains("calls none"));
    assert!(refusal(|saved| saved.position.progress = Progress::Input(7)).contains("nothing to wait for"));
}

fn change(saved: &mut Interpreter, field: u8, bits: u64) {
    let [byte, sign, rounding, ..] = bits.to_le_bytes();
    let word = [bits as u16, u16::MAX, PROGRAM_START + u16::from(byte)][(bits >> 20) as usize % 3];
    let number = Number { sign, exponent: byte, mantissa: (bits >> 32) as u32, rounding };
    let evaluation = &mut saved.evaluation;
    match field {
        0 => saved.stack_pointer = word,
        1 => (saved.line, saved.ram_top, saved.items.pointer) = (word, word, word),
        2 => saved.activity = Activity::Starting { separator: word, is_reported: true },
        3 => saved.activity = Activity::Listing { line: word, last: u16::MAX },
        4 => (saved.position.text, saved.position.progress) = (Text::FunctionBody(word), Progress::Start),
        5 => saved.position.stack_bytes = word,
        6 => evaluation.accumulator = number,
        7 => evaluation.operands.fill(number),
        8 => evaluation.words.fill(word),
        9 => (evaluation.descriptor, evaluation.temporaries) = (word, byte % 4),
        10 => evaluation.calls.iter_mut().for_each(|call| (call.function, call.parameter) = (word, word)),
        _ => (evaluation.calls, evaluation.operands, evaluation.words) = Default::default(),
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_state_that_is_not_refused_runs(
        version in prop::sample::select(&[Version::Altair, Version::Coco, Version::C64][..]),
        changes in prop::collection::vec((0..12u8, any::<u64>()), 1..4),
    ) {
        let mut saved = waiting(version).save();
        changes.into_iter().for_each(|(field, bits)| change(&mut saved, field, bits));
        if let Ok(mut basic) = Basic::restore(version, &saved) {
            look_at(&basic);
            run_for(&mut basic, Cycles(300_000), "CONT");
        }
    }
}
