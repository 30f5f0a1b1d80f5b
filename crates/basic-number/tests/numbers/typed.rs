//! What BASIC-80 prints. The probes and the oracle check the bits and the cycles.

use basic_number::microsoft::typed::{Alert, Calculator, Number, NumberField, Operation, Precision};

fn number(text: &str) -> Number {
    Calculator::default().parse(text.as_bytes(), false).unwrap().0
}

fn shown(number: Number) -> String {
    String::from_utf8(Calculator::default().format(number)).unwrap()
}

#[test]
fn a_literal_takes_the_type_that_its_digits_need() {
    let precisions =
        ["32767", "32768", "9999999", "10000000", "1.5", "1D0", "2.5%"].map(|it| number(it).precision() as u8);
    assert_eq!(precisions, [2, 4, 4, 8, 4, 8, 2]);
}

#[test]
fn small_numbers_are_written_in_full_while_that_is_short() {
    let printed = ["1.2E-06", "1.5E-07", "1E7", "123456789", "-32768"].map(|text| shown(number(text)));
    assert_eq!(printed, [" .0000012", " 1.5E-07", " 1E+07", " 123456789", "-32768"]);
}

#[test]
fn integers_overflow_into_singles_and_singles_into_an_alert() {
    let mut calculator = Calculator::default();
    assert_eq!(calculator.operate(Operation::Add, number("32767"), number("1")), number("32768"));
    assert_eq!(calculator.alert, None);
    assert_eq!(shown(calculator.operate(Operation::Multiply, number("-1E38"), number("10"))), "-1.70141E+38");
    assert_eq!(calculator.alert, Some(Alert::Overflow));
}

#[test]
fn any_bits_can_be_shown_in_any_field() {
    let mut bits = 0x9E37_79B9_7F4A_7C15_u64;
    for round in 0..3000 {
        bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let [whole, decimals, flags, ..] = bits.to_be_bytes();
        let precision = [Precision::Integer, Precision::Single, Precision::Double][round % 3];
        let field = NumberField {
            whole_places: whole % 12,
            decimals: (decimals % 12).checked_sub(1),
            has_exponent: flags & 1 != 0,
            has_commas: flags & 2 != 0,
            ..NumberField::default()
        };
        let number = Number::read(precision, bits.rotate_left(20).to_le_bytes());
        assert!(Calculator::default().format_as(number, field).len() >= field.whole_places.into());
        let error = (self::number(shown(number).trim()).to_f64() - number.to_f64()).abs();
        assert!(error <= number.to_f64().abs() * 1e-5 + 1e-36, "{number:?}");
    }
}
