//! Results that the ZX81's and the Spectrum's ROMs are known to give. `basic-oracle` checks far more, given the ROMs.

use basic_number::sinclair::{Arithmetic, Calculator, Comparison, Contention, Cost, Number, NumberError};

type Sum = fn(&mut Calculator) -> Result<Number, NumberError>;

fn spectrum_prints(sum: Sum) -> String {
    let mut cost = Cost::ZERO;
    let mut calculator = Arithmetic::spectrum(Contention::USUAL).calculator(&mut cost);
    let result = sum(&mut calculator).unwrap();
    String::from_utf8(calculator.print(result).unwrap().codes().to_vec()).unwrap()
}

fn zx81_prints(sum: Sum) -> String {
    const FROM_PLUS: &[u8] = b"+-*/;,.0123456789ABCDE";
    let mut cost = Cost::ZERO;
    let mut calculator = Arithmetic::zx81().calculator(&mut cost);
    let result = sum(&mut calculator).unwrap();
    calculator
        .print(result)
        .unwrap()
        .codes()
        .iter()
        .map(|&code| char::from(FROM_PLUS[usize::from(code) - 21]))
        .collect()
}

#[test]
fn the_last_digit_of_a_sine_differs_between_the_machines() {
    let sine: Sum = |c| c.sin(c.arithmetic().one());
    assert_eq!(zx81_prints(sine), "0.84147099");
    assert_eq!(spectrum_prints(sine), "0.84147098");
}

#[test]
fn a_half_less_point_five_is_not_zero() {
    let difference: Sum = |c| {
        let point_five = c.parse(b".5")?.value;
        c.subtract(Number::HALF, point_five)
    };
    assert_eq!(spectrum_prints(difference), "2.3283064E-10");
}

#[test]
fn three_squared_is_not_nine() {
    let test: Sum = |c| {
        let [two, three, nine] = [2, 3, 9].map(|n| c.integer(n));
        let square = c.power(three, two)?;
        c.compare(Comparison::Equal, square, nine)
    };
    assert_eq!([zx81_prints(test), spectrum_prints(test)], ["0", "0"]);
}

#[test]
fn only_the_spectrum_misreads_minus_65536() {
    let lowest: Sum = |c| {
        let largest = c.integer(65535);
        let negative = c.negate(largest);
        c.subtract(negative, c.arithmetic().one())
    };
    assert_eq!([zx81_prints(lowest), spectrum_prints(lowest)], ["-65536", "-1E-38"]);
}

#[test]
fn random_numbers_start_alike() {
    let first: Sum = |c| c.random(&mut 0);
    assert_eq!([zx81_prints(first), spectrum_prints(first)], [".0011291504"; 2]);
}

#[test]
fn impossible_sums_are_reported() {
    let mut cost = Cost::ZERO;
    let mut calculator = Arithmetic::zx81().calculator(&mut cost);
    let two = calculator.integer(2);
    let minus_two = calculator.negate(two);
    assert_eq!(calculator.divide(two, Number::ZERO), Err(NumberError::TooBig));
    assert_eq!(calculator.power(minus_two, two), Err(NumberError::InvalidArgument));
    assert_eq!(calculator.to_u16(minus_two), Err(NumberError::OutOfRange));
}
