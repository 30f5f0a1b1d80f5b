//! Results that Microsoft's ROMs are known to give, and laws that they keep. `basic-oracle` checks far more, given the
//! ROMs.

use basic_number::microsoft::{ALTAIR, Accumulator, Arithmetic, C64, COCO, MC10, NumberError, Operand, Stored};
use basic_time::Cycles;
use proptest::prelude::*;

use crate::seeded;

const ALL: [&Arithmetic; 4] = [&ALTAIR, &COCO, &MC10, &C64];
const FORTY_BITS: [&Arithmetic; 3] = [&COCO, &MC10, &C64];

type Outcome = Result<Accumulator, NumberError>;
type Operator = fn(&Arithmetic, Operand, Accumulator, &mut Cycles) -> Outcome;

fn read(rom: &Arithmetic, text: &str) -> Accumulator {
    rom.parse(text.trim_start().as_bytes(), Accumulator::default(), &mut Cycles(0)).unwrap().0
}

fn text(rom: &Arithmetic, x: Accumulator) -> String {
    String::from_utf8(rom.format(x, &mut Cycles(0))).unwrap()
}

fn held(rom: &Arithmetic, x: Accumulator) -> Operand {
    rom.hold(x, &mut Cycles(0)).unwrap()
}

fn work_out(rom: &Arithmetic, left: &str, operator: Operator, right: &str) -> Outcome {
    operator(rom, held(rom, read(rom, left)), read(rom, right), &mut Cycles(0))
}

#[test]
fn numbers_are_laid_out_as_in_memory() {
    assert_eq!(C64.pack(read(&C64, "-10")), Stored([0x84, 0xA0, 0, 0, 0]));
    assert_eq!(COCO.pack(read(&COCO, "65537")), Stored([0x91, 0, 0, 0x80, 0]));
    assert_eq!(ALTAIR.pack(read(&ALTAIR, "-10")), Stored([0, 0, 0xA0, 0x84, 0]));
}

#[test]
fn small_and_large_numbers_are_written_with_an_exponent() {
    for (typed, written) in [(".01", " .01"), (".001", " 1E-03"), ("-1.50", "-1.5"), ("1E10", " 1E+10"), ("-0", " 0")] {
        for rom in ALL {
            assert_eq!(text(rom, read(rom, typed)), written);
        }
    }
    assert_eq!(text(&ALTAIR, read(&ALTAIR, "1234567")), " 1.23457E+06");
    assert_eq!(text(&COCO, read(&COCO, "1234567")), " 1234567");
}

#[test]
fn seven_squared_is_not_quite_49() {
    for rom in FORTY_BITS {
        assert_eq!(text(rom, work_out(rom, "7", Arithmetic::power, "2").unwrap()), " 49.0000001");
    }
}

#[test]
fn tandys_logarithm_of_one_is_not_zero() {
    for rom in [&COCO, &MC10] {
        assert_eq!(text(rom, rom.log(read(rom, "1"), &mut Cycles(0)).unwrap()), " 1.61385904E-10");
    }
}

#[test]
fn the_c64s_product_depends_on_the_order() {
    let (one, x) = (read(&C64, "1"), C64.unpack(Stored([0x81, 0, 0, 0, 0x80])));
    assert_eq!(text(&C64, C64.multiply(held(&C64, one), x, &mut Cycles(0)).unwrap()), " 1.00000003");
    assert_eq!(text(&C64, C64.multiply(held(&C64, x), one, &mut Cycles(0)).unwrap()), " 1.00000006");
}

#[test]
fn rnd_starts_the_same_way_at_every_power_on() {
    for (rom, sequence) in [(&ALTAIR, [" .245121", " .305003"]), (&C64, [" .185564016", " .0468986348"])] {
        let mut seed = rom.power_on_seed();
        for expected in sequence {
            assert_eq!(text(rom, rom.rnd(read(rom, "1"), &mut seed, [0; 4], &mut Cycles(0)).unwrap()), expected);
        }
    }
}

#[test]
fn impossible_sums_are_errors() {
    for rom in ALL {
        assert_eq!(work_out(rom, "1", Arithmetic::divide, "0"), Err(NumberError::DivisionByZero));
        assert_eq!(work_out(rom, "1E30", Arithmetic::multiply, "1E30"), Err(NumberError::Overflow));
        assert_eq!(rom.sqr(read(rom, "-1"), &mut Cycles(0)), Err(NumberError::IllegalQuantity));
        assert_eq!(rom.to_i16(read(rom, "32768"), &mut Cycles(0)), Err(NumberError::IllegalQuantity));
    }
}

#[test]
fn only_the_coco_reads_hexadecimal() {
    assert_eq!(text(&COCO, read(&COCO, "&HFF")), " 255");
    assert_eq!(text(&MC10, read(&MC10, "&HFF")), " 0");
}

/// Any bytes but for the exponent, which keeps clear of both ends.
fn moderate(rom: &Arithmetic, mut bytes: [u8; 5], exponent: u8) -> Accumulator {
    bytes[if rom.size() == 4 { 3 } else { 0 }] = exponent;
    rom.unpack(Stored(bytes))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whole_numbers_are_written_as_they_were_read(n in -999_999..=999_999i32) {
        for rom in ALL {
            prop_assert_eq!(text(rom, read(rom, &n.to_string())).trim_start().to_owned(), n.to_string());
        }
    }

    #[test]
    fn what_is_written_is_right_to_the_last_digit_but_one(bytes: [u8; 5], exponent in 32..=224u8) {
        for rom in ALL {
            let x = moderate(rom, bytes, exponent);
            let written = text(rom, x);
            let tolerance = if rom.size() == 4 { 1e-5 } else { 1e-8 };
            prop_assert!((written.trim().parse::<f64>().unwrap() / x.to_f64() - 1.0).abs() < tolerance, "{x:?}");
            prop_assert!((read(rom, &written).to_f64() / x.to_f64() - 1.0).abs() < tolerance, "{x:?}");
        }
    }

    #[test]
    fn reading_stays_within_any_text(typed in "[-+&HOE.0-9A-F :]{0,50}") {
        for rom in ALL {
            let outcome = rom.parse(typed.as_bytes(), Accumulator::default(), &mut Cycles(0));
            prop_assert!(outcome.is_err() || outcome.is_ok_and(|(_, end)| end <= typed.len()));
        }
    }

    #[test]
    fn any_bytes_can_be_loaded_written_and_stored_again(mut bytes: [u8; 5]) {
        for rom in [&COCO, &MC10, &C64, &ALTAIR] {
            bytes[rom.size().into()..].fill(0);
            let mut x = rom.load(Stored(bytes), &mut Cycles(0));
            prop_assert!((2..=15).contains(&text(rom, x).len()));
            prop_assert_eq!(rom.store(&mut x, &mut Cycles(0)), Ok(Stored(bytes)));
        }
    }

    #[test]
    fn integers_are_exact(a in -180..=180i16, b in -180..=180i16) {
        for rom in ALL {
            let (left, right) = (held(rom, rom.from_i16(a, &mut Cycles(0))), rom.from_i16(b, &mut Cycles(0)));
            let integer = |x: Outcome| rom.to_i16(x?, &mut Cycles(0));
            prop_assert_eq!(integer(rom.add(left, right, &mut Cycles(0))), Ok(a + b));
            prop_assert_eq!(integer(rom.subtract(left, right, &mut Cycles(0))), Ok(a - b));
            prop_assert_eq!(integer(rom.multiply(left, right, &mut Cycles(0))), Ok(a * b));
            prop_assert_eq!(rom.compare(left, right, &mut Cycles(0)), a.cmp(&b));
        }
    }

    #[test]
    fn int_rounds_down(bytes: [u8; 5], exponent in 120..=170u8) {
        for rom in ALL {
            let x = moderate(rom, bytes, exponent);
            prop_assert_eq!(rom.int(x, &mut Cycles(0)).to_f64(), x.to_f64().floor());
        }
    }
}
