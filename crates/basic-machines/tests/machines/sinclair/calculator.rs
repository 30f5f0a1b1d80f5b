//! The ROM's calculator, as machine code calls it: RST 28H, and then its instructions.

use basic_machines::{Awaiting, Input, Key, Model, Step, Stop};

use super::{SECOND, numbered};
use crate::bench::Bench;

const LD_B: u8 = 0x06;
const RST_28H: u8 = 0xEF;

/// Runs machine code for three seconds, and prints what it leaves in BC if it returns.
fn calling(model: Model, code: &[u8]) -> Bench {
    let pokes = (30000..).zip(code).map(|(address, byte)| format!("POKE {address},{byte}"));
    let lines: Vec<_> = pokes.chain(["PRINT USR 30000".into()]).collect();
    let mut bench = Bench::new(model, &numbered(&lines, 1));
    bench.run_briefly().run_briefly().run_briefly();
    bench
}

/// The whole number that some instructions leave on the calculator's stack, given `b` in the register B.
fn calculate(model: Model, b: u8, instructions: &[u8]) -> String {
    let jump_to_fp_to_bc = if model == Model::Zx81 { [0xC3, 0x8A, 0x15] } else { [0xC3, 0xA2, 0x2D] };
    let bench = calling(model, &[&[LD_B, b, RST_28H], instructions, &jump_to_fp_to_bc].concat());
    assert_eq!(bench.fault, None);
    bench.rows().remove(0)
}

#[test]
fn a_loop_doubles_as_often_as_b_says() {
    assert_eq!(calculate(Model::Zx81, 5, &[0xA1, 0x2D, 0x0F, 0x31, 0xFD, 0x34]), "32");
    assert_eq!(calculate(Model::Spectrum, 5, &[0xA1, 0x31, 0x0F, 0x35, 0xFD, 0x38]), "32");
}

#[test]
fn data_goes_through_a_memory_to_a_comparison() {
    let three_below_ten = [0x34, 0x32, 0x40, 0xC2, 0x02, 0xE2, 0xA4, 0x0D, 0x38];
    assert_eq!(calculate(Model::Spectrum, 0x0D, &three_below_ten), "1");
    assert_eq!(calculate(Model::Spectrum, 0x0C, &three_below_ten), "0");
}

#[test]
fn an_endless_calculation_gives_way_to_break() {
    // Stack 1, and jump to the jump.
    for (model, jump) in [(Model::Zx81, 0x2F), (Model::Spectrum, 0x33)] {
        let Bench { mut machine, mut host, .. } = calling(model, &[RST_28H, 0xA1, jump, 0xFF]);
        assert_eq!(machine.awaiting(), Awaiting::Nothing);
        machine.input(0, Input::Press(Key::Break));
        assert_eq!(machine.run(machine.now() + 10 * SECOND, Step::Never, &mut host), Stop::Ready(None));
    }
}
