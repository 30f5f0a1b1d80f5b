//! The trials: each is a routine of the ROM, its operands, and the call of ours that should do the same.

use std::fmt;

use basic_number::sinclair::{Calculator, Comparison, Number, NumberError, Rounded, Work};

use super::operands::Operands;
use super::roms::Rom;
use crate::tests::random::Random;

type Result<T> = std::result::Result<T, NumberError>;
type Unary = fn(&mut Calculator, Number) -> Result<Number>;
type Binary = fn(&mut Calculator, Number, Number) -> Result<Number>;
type Ours = Box<dyn Fn(&mut Calculator) -> Result<Outcome>>;
/// A calculator code on the ZX81 and on the Spectrum.
type Code = [u8; 2];

const ENTER: u8 = 0xEF;
const END: Code = [0x34, 0x38];
const INDIRECT: Code = [0x37, 0x3B];
const LITERAL: Code = [0x30, 0x34];
const TO_FLOAT: u8 = 0x3D;
const BIN: u8 = 196;

/// Cheap routines are tried this many times more often than the rest.
const OFTEN: u32 = 8;
const ROUNDS: u32 = 500;

const BINARY: [(&str, u8, Binary); 12] = [
    ("subtract", 0x03, |c, a, b| c.subtract(a, b)),
    ("multiply", 0x04, |c, a, b| c.multiply(a, b)),
    ("divide", 0x05, |c, a, b| c.divide(a, b)),
    ("or", 0x07, |c, a, b| Ok(c.or(a, b))),
    ("and", 0x08, |c, a, b| Ok(c.and(a, b))),
    ("<=", 0x09, |c, a, b| c.compare(Comparison::LessOrEqual, a, b)),
    (">=", 0x0A, |c, a, b| c.compare(Comparison::GreaterOrEqual, a, b)),
    ("<>", 0x0B, |c, a, b| c.compare(Comparison::NotEqual, a, b)),
    (">", 0x0C, |c, a, b| c.compare(Comparison::Greater, a, b)),
    ("<", 0x0D, |c, a, b| c.compare(Comparison::Less, a, b)),
    ("=", 0x0E, |c, a, b| c.compare(Comparison::Equal, a, b)),
    ("add", 0x0F, |c, a, b| c.add(a, b)),
];

const UNARY: [(&str, Code, Unary); 8] = [
    ("negate", [0x18, 0x1B], |c, x| Ok(c.negate(x))),
    ("int", [0x24, 0x27], |c, x| c.int(x)),
    ("sgn", [0x26, 0x29], |c, x| Ok(c.sgn(x))),
    ("abs", [0x27, 0x2A], |c, x| Ok(c.abs(x))),
    ("not", [0x2C, 0x30], |c, x| Ok(c.not(x))),
    ("negative", [0x32, 0x36], |c, x| Ok(c.arithmetic().truth(c.tests_negative(x)))),
    ("positive", [0x33, 0x37], |c, x| Ok(c.arithmetic().truth(c.tests_positive(x)))),
    ("truncate", [0x36, 0x3A], |c, x| Ok(c.truncate(x))),
];

const FUNCTIONS: [(&str, Code, Unary); 10] = [
    ("sin", [0x1C, 0x1F], |c, x| c.sin(x)),
    ("cos", [0x1D, 0x20], |c, x| c.cos(x)),
    ("tan", [0x1E, 0x21], |c, x| c.tan(x)),
    ("asn", [0x1F, 0x22], |c, x| c.asn(x)),
    ("acs", [0x20, 0x23], |c, x| c.acs(x)),
    ("atn", [0x21, 0x24], |c, x| c.atn(x)),
    ("ln", [0x22, 0x25], |c, x| c.ln(x)),
    ("exp", [0x23, 0x26], |c, x| c.exp(x)),
    ("sqr", [0x25, 0x28], |c, x| c.sqr(x)),
    ("reduce angle", [0x35, 0x39], |c, x| Ok(c.reduce_angle(x)?.0)),
];

#[derive(Debug)]
pub enum Routine {
    Calculator { codes: Vec<u8>, operator: u8 },
    StackWord(u16),
    RoundToWord,
    RoundToByte,
    DemandWord,
    DemandByte,
    Random(u16),
    Parse(Vec<u8>),
    Print,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Stack(Vec<Number>),
    Rounded(Rounded<u16>),
    Whole(u16),
    Random(Number, u16),
    Parsed(Number, usize),
    /// The text, and whether anything is left on the stack.
    Printed(Vec<u8>, bool),
}

pub struct Trial {
    pub name: &'static str,
    pub stack: Vec<Number>,
    pub routine: Routine,
    pub ours: Ours,
}

impl fmt::Debug for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {:?} by {:?}", self.name, self.stack, self.routine)
    }
}

pub fn all(rom: &'static Rom, seed: u64) -> Vec<Trial> {
    let mut list = List { rom, operands: Operands::new(seed, rom.small_integers), trials: Vec::new() };
    for _ in 0..ROUNDS {
        for _ in 0..OFTEN {
            list.operators();
            list.conversions();
        }
        list.housekeeping();
        list.functions();
        list.text();
        list.text();
    }
    list.trials
}

struct List {
    rom: &'static Rom,
    operands: Operands,
    trials: Vec<Trial>,
}

impl List {
    fn operators(&mut self) {
        for (name, operator, ours) in BINARY {
            let a = self.operands.number();
            let b = self.operands.partner(a);
            let (code, steps): (_, &[_]) =
                self.operands.pick(&[(operator, &[][..]), (INDIRECT[self.rom.column], &[Work::Indirect])]);
            self.calculate(name, &[a, b], &[code], operator, move |c| {
                c.charge(steps);
                Ok(vec![ours(c, a, b)?])
            });
        }
        for row in UNARY {
            self.unary(row);
        }
    }

    fn functions(&mut self) {
        for row in FUNCTIONS {
            self.unary(row);
        }
        if self.rom.small_integers {
            self.unary(("to float", [TO_FLOAT; 2], |c, x| Ok(c.to_float(x))));
        }
        let (a, b) = (self.operands.number(), self.operands.number());
        self.calculate("power", &[a, b], &[0x06], 0, move |c| Ok(vec![c.power(a, b)?]));
        let (a, b) =
            if self.operands.below(2) == 0 { (a, b) } else { (Number::ZERO, self.operands.pick(&[b, Number::ZERO])) };
        self.calculate("power", &[a, b], &[0x06], 0, move |c| Ok(vec![c.power(a, b)?]));
        if !a.is_negative() && !b.is_negative() {
            let code = [0x2E, 0x32][self.rom.column];
            self.calculate("modulo", &[a, b], &[code], 0, move |c| Ok(<[_; 2]>::from(c.modulo(a, b)?).to_vec()));
        }
        let seed = self.operands.word();
        self.push("random", &[], Routine::Random(seed), move |c| {
            let mut seed = seed;
            Ok(Outcome::Random(c.random(&mut seed)?, seed))
        });
    }

    fn housekeeping(&mut self) {
        use Work::*;
        let arithmetic = (self.rom.arithmetics)()[0];
        let (x, zero, one, column) = (self.operands.number(), Number::ZERO, arithmetic.one(), self.rom.column);
        let literal = LITERAL[column];
        let mut step = |before: &[Number], codes: &[u8], steps: &'static [Work], after: &[Number]| {
            let after = after.to_vec();
            self.calculate("housekeeping", before, codes, 0, move |c| {
                c.charge(steps);
                Ok(after.clone())
            });
        };
        for _ in 0..OFTEN {
            step(&[x], &[], &[], &[x]);
        }
        step(&[x], &[[0x2D, 0x31][column]], &[Duplicate], &[x, x]);
        step(&[x, one], &[0x01], &[Exchange], &[one, x]);
        step(&[x], &[0x02], &[Delete], &[]);
        step(&[x], &[0xC1], &[Store], &[x]);
        step(&[], &[0xE1], &[Recall], &[zero]);
        step(&[], &[0xA0], &[StackZero], &[zero]);
        step(&[], &[0xA1], &[StackOne], &[one]);
        step(&[], &[0xA2], &[StackHalf], &[Number::HALF]);
        step(&[], &[0xA3], &[StackHalfPi], &[Number::HALF_PI]);
        step(&[], &[0xA4], &[StackTen], &[arithmetic.ten()]);
        step(&[], &[literal, 0xF1, 1, 2, 3, 4], &[Literal], &[Number::float(0x81, 0x0102_0304)]);
        step(
            &[],
            &[literal, 0x71, 1, 2],
            &[Literal, LiteralPadding, LiteralPadding],
            &[Number::float(0x81, 0x0102_0000)],
        );
        step(&[x], &[[0x2F, 0x33][column], 1], &[Jump], &[x]);
        step(&[one], &[0x00, 1], &[BranchTaken], &[]);
        step(&[zero], &[0x00, 1], &[BranchNotTaken], &[]);
    }

    fn conversions(&mut self) {
        let (word, x) = (self.operands.word(), self.operands.number());
        self.push("stack word", &[], Routine::StackWord(word), move |c| Ok(Outcome::Stack(vec![c.integer(word)])));
        self.push("round to word", &[x], Routine::RoundToWord, move |c| Ok(Outcome::Rounded(c.round_to_word(x))));
        self.push("round to byte", &[x], Routine::RoundToByte, move |c| {
            let Rounded { magnitude, negative } = c.round_to_byte(x);
            Ok(Outcome::Rounded(Rounded { magnitude: magnitude.map(u16::from), negative }))
        });
        self.push("to u16", &[x], Routine::DemandWord, move |c| Ok(Outcome::Whole(c.to_u16(x)?)));
        self.push("to u8", &[x], Routine::DemandByte, move |c| Ok(Outcome::Whole(c.to_u8(x)?.into())));
    }

    fn text(&mut self) {
        let x = self.operands.number();
        self.push("print", &[x], Routine::Print, move |c| {
            let printed = c.print(x)?;
            Ok(Outcome::Printed(printed.codes().to_vec(), printed.strands_zero))
        });

        let mut text = self.operands.literal();
        if self.rom.small_integers && self.operands.below(8) == 0 {
            text = vec![BIN];
            let count = self.operands.below(19);
            self.operands.digits(&mut text, count, 2);
        }
        let text: Vec<u8> = text.into_iter().chain([b'\r']).map(self.rom.encode).collect();
        self.push("parse", &[], Routine::Parse(text.clone()), move |c| {
            let parsed = c.parse(&text)?;
            Ok(Outcome::Parsed(parsed.value, parsed.length))
        });
    }

    fn unary(&mut self, (name, code, ours): (&'static str, Code, Unary)) {
        let x = self.operands.number();
        self.calculate(name, &[x], &[code[self.rom.column]], 0, move |c| Ok(vec![ours(c, x)?]));
    }

    fn calculate(
        &mut self,
        name: &'static str,
        stack: &[Number],
        codes: &[u8],
        operator: u8,
        ours: impl Fn(&mut Calculator) -> Result<Vec<Number>> + 'static,
    ) {
        let codes = [&[ENTER], codes, &[END[self.rom.column]]].concat();
        self.push(name, stack, Routine::Calculator { codes, operator }, move |c| {
            c.charge(&[Work::Enter]);
            ours(c).map(Outcome::Stack)
        });
    }

    fn push(
        &mut self,
        name: &'static str,
        stack: &[Number],
        routine: Routine,
        ours: impl Fn(&mut Calculator) -> Result<Outcome> + 'static,
    ) {
        self.trials.push(Trial { name, stack: stack.to_vec(), routine, ours: Box::new(ours) });
    }
}
