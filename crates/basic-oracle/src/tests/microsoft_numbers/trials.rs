//! The routines, and how to put the same question to ours and the ROM's.

use basic_number::microsoft::{Accumulator, Arithmetic, NumberError, Operand};
use basic_time::Cycles;

use super::bench::Bench;
use super::operands::Operands;
use super::processors::Given;
use super::roms::Rom;
use crate::tests::random::Random;

type Result<T> = std::result::Result<T, NumberError>;

/// The entry of a routine that a ROM lacks.
pub const NONE: u16 = 0;

#[derive(Clone, Copy)]
pub enum Routine {
    Operator(fn(&Arithmetic, Operand, Accumulator, &mut Cycles) -> Result<Accumulator>),
    Function(fn(&Arithmetic, Accumulator, &mut Cycles) -> Result<Accumulator>),
    /// Gives an integer, and the bits of it that count.
    ToInteger(fn(&Arithmetic, Accumulator, &mut Cycles) -> Result<i32>, i32),
    FromInteger(fn(&Arithmetic, u16, &mut Cycles) -> (Accumulator, Given)),
    Power,
    DivideByTen,
    Load,
    Store,
    AddStored,
    Compare,
    CompareStored,
    Sign,
    Parse,
    Format,
    Rnd,
}

use Routine::*;

/// Entries in the order Altair, CoCo, MC-10, C64, Dragon.
#[rustfmt::skip]
pub const ROUTINES: &[(&str, [u16; 5], Routine)] = &[
    ("load",      [0x149E, 0xBC14, 0xF251, 0xBBA2, 0x93BF], Load),
    ("store",     [0x14B8, 0xBC33, 0xF270, 0xBBD0, 0x93DE], Store),
    ("round",     [NONE,   NONE,   NONE,   0xBC1B, NONE  ], Function(Arithmetic::round)),
    ("+",         [0x1221, 0xB9C5, 0xEF80, 0xB86A, 0x910E], Operator(Arithmetic::add)),
    ("-",         [0x121E, 0xB9BC, 0xEF75, 0xB853, 0x9105], Operator(Arithmetic::subtract)),
    ("*",         [0x135B, 0xBACC, 0xF0F1, 0xBA2B, 0x9275], Operator(Arithmetic::multiply)),
    ("/",         [0x13B9, 0xBB91, 0xF1C8, 0xBB12, 0x933C], Operator(Arithmetic::divide)),
    ("^",         [0x170A, 0x8489, 0xF556, 0xBF7B, 0x96A0], Power),
    ("* 10",      [0x1452, 0xBB6A, 0xF19F, 0xBAE2, 0x9315], Function(Arithmetic::multiply_by_ten)),
    ("/ 10",      [0x13AB, 0xBB82, 0xF1B9, 0xBAFE, 0x932D], DivideByTen),
    ("+ stored",  [0x1212, 0xB9C2, 0xEF7D, 0xB867, 0x910B], AddStored),
    ("<",         [0x14DB, 0xB2F9, 0xEAB3, 0xB01B, 0x8A36], Compare),
    ("< stored",  [0x14DB, 0xBC96, 0xF2D9, 0xBC5D, 0x9441], CompareStored),
    ("sign",      [0x0028, 0xBC6D, 0xF2AD, 0xBC2B, 0x9418], Sign),
    ("negate",    [0x1489, 0xBEE9, 0xF593, 0xBFB4, 0x96DE], Function(|a, x, cycles| Ok(a.negate(x, cycles)))),
    ("ABS",       [0x1487, 0xBC93, 0xF2D5, 0xBC58, 0x943E], Function(|a, x, cycles| Ok(a.abs(x, cycles)))),
    ("SGN",       [0x1473, 0xBC7A, 0xF2BA, 0xBC39, 0x9425], Function(|a, x, cycles| Ok(a.sgn(x, cycles)))),
    ("INT",       [0x1531, 0xBCEE, 0xF335, 0xBCCC, 0x9499], Function(|a, x, cycles| Ok(a.int(x, cycles)))),
    ("FIX",       [NONE,   0x8524, NONE,   NONE,   0x9956], Function(|a, x, cycles| Ok(a.fix(x, cycles)))),
    ("SQR",       [0x16FF, 0x8480, 0xF54D, 0xBF71, 0x9697], Function(Arithmetic::sqr)),
    ("LOG",       [0x131D, 0x8446, 0xF0B9, 0xB9EA, 0x923C], Function(Arithmetic::log)),
    ("EXP",       [0x174B, 0x84F2, 0xF5C9, 0xBFED, 0x9713], Function(Arithmetic::exp)),
    ("SIN",       [0x187C, 0xBF78, 0xF68C, 0xE26B, 0x97D1], Function(Arithmetic::sin)),
    ("COS",       [0x1876, 0x8378, 0xF686, 0xE264, 0x97CB], Function(Arithmetic::cos)),
    ("TAN",       [0x18D9, 0x8381, 0xF6D2, 0xE2B4, 0x9816], Function(Arithmetic::tan)),
    ("ATN",       [0x18EE, 0x83B0, NONE,   0xE30E, 0x9877], Function(Arithmetic::atn)),
    ("RND",       [0x17DC, 0xBF1F, 0xF62A, 0xE097, 0x9772], Rnd),
    ("to i16",    [0x0738, 0xB3ED, 0xEBC7, 0xB1BF, 0x8B2D], ToInteger(|a, x, cycles| a.to_i16(x, cycles).map(i32::from), 0xFFFF)),
    ("to u16",    [0x0738, 0xB740, 0xEF4F, 0xB7F7, 0x8E86], ToInteger(|a, x, cycles| a.to_u16(x, cycles).map(i32::from), 0xFFFF)),
    ("to i32",    [0x1506, 0xBCC8, 0xF30B, 0xBC9B, 0x9473], ToInteger(Arithmetic::to_i32, -1)),
    ("from i8",   [0x1474, 0xBC7C, 0xF2BC, 0xBC3C, 0x9427], FromInteger(|a, n, cycles| (a.from_i8(n as i8, cycles), Given::SignedByte(n as i8)))),
    ("from u8",   [0x0DF4, 0xB4F3, 0xECE2, 0xB3A2, 0x8C36], FromInteger(|a, n, cycles| (a.from_u8(n as u8, cycles), Given::Byte(n as u8)))),
    ("from i16",  [0x0DE5, 0xB4F4, 0xECE3, 0xB391, 0x8C37], FromInteger(|a, n, cycles| (a.from_i16(n as i16, cycles), Given::Integer(n as i16)))),
    ("from u16",  [0x1479, 0xBC86, 0xF2C7, 0xBC49, 0x9431], FromInteger(|a, n, cycles| (a.from_u16(n, cycles), Given::Unsigned(n)))),
    ("parse",     [0x1565, 0xBD12, 0xF359, 0xBCF3, 0x94BD], Parse),
    ("format",    [0x160F, 0xBDD9, 0xF426, 0xBDDD, 0x9587], Format),
];

/// A question, and two answers with their cycles.
#[derive(Debug)]
pub struct Trial {
    #[expect(dead_code, reason = "it is shown when the answers differ")]
    question: String,
    pub ours: Result<(String, u64)>,
    pub theirs: Result<(String, u64)>,
}

/// All that is left of a number and can affect what happens next.
fn describe(rom: &Rom, x: Accumulator) -> String {
    let sign = if rom.whole_sign_bytes { x.sign_byte() } else { x.sign_byte() & 0x80 };
    let rounding = if x.is_zero() { 0 } else { x.rounding_byte() };
    format!("{:02X?} sign {sign:02X} rounding {rounding:02X}", rom.arithmetic.pack(x).0)
}

impl Routine {
    pub fn try_once(self, bench: &mut Bench, entry: u16, operands: &mut Operands) -> Trial {
        let (rom, a) = (bench.rom, bench.rom.arithmetic);
        let (left, mut x) = self.choose(a, operands);
        let stored = a.pack(left.to_accumulator());
        let mut question = format!("{:?}, {x:?}", left.to_accumulator());
        let mut given = bench.set_operands(left.to_accumulator(), x);
        let cycles = &mut Cycles(0);

        let number = |x| describe(rom, x);
        let mut read: Box<dyn Fn(&Bench) -> String> = Box::new(|bench| number(bench.accumulator()));
        let ours = match self {
            Operator(operator) => operator(a, left, x, cycles).map(number),
            Function(function) => function(a, x, cycles).map(number),
            Power => a.power(left, x, cycles).map(number),
            DivideByTen => a.divide_by_ten(x, cycles).map(number),
            ToInteger(convert, mask) => {
                read = Box::new(move |bench| (bench.integer() & mask).to_string());
                convert(a, x, cycles).map(|n| (n & mask).to_string())
            }
            FromInteger(convert) => {
                let n = (operands.mantissa() >> 16 >> operands.below(16)) as u16;
                question = n.to_string();
                (x, given) = convert(a, n, cycles);
                bench.set_accumulator(Accumulator::default());
                if let (Given::Unsigned(_), Some(_)) = (given, &rom.unpacked) {
                    bench.memory.load(rom.accumulator + 1, &n.to_be_bytes());
                }
                Ok(number(x))
            }
            Load => {
                given = bench.set_stored(stored);
                Ok(number(a.load(stored, cycles)))
            }
            Store => {
                given = bench.set_stored(stored);
                read = Box::new(|bench| format!("{:?} {}", bench.stored(), number(bench.accumulator())));
                a.store(&mut x, cycles).map(|stored| format!("{stored:?} {}", number(x)))
            }
            AddStored => {
                given = bench.set_stored(stored);
                a.add_stored(stored, x, cycles).map(number)
            }
            Compare | CompareStored | Sign => {
                read = Box::new(|bench| bench.processor.sign().to_string());
                let sign = match self {
                    Compare => a.compare(left, x, cycles).reverse() as i8,
                    CompareStored => {
                        given = bench.set_stored(stored);
                        a.compare_stored(x, stored, cycles) as i8
                    }
                    _ => a.sign(x, cycles),
                };
                Ok(sign.to_string())
            }
            Parse => {
                let text = operands.text();
                question = text.escape_ascii().to_string();
                given = bench.set_text(&text);
                read = Box::new(|bench| format!("{} to {}", number(bench.accumulator()), bench.text_offset()));
                a.parse(&text, x, cycles).map(|(x, offset)| format!("{} to {offset}", number(x)))
            }
            Format => {
                read = Box::new(|bench| bench.written_text().escape_ascii().to_string());
                Ok(a.format(x, cycles).escape_ascii().to_string())
            }
            Rnd => {
                let mut seed = a.power_on_seed();
                a.scramble_seed(&mut seed, u64::from(operands.mantissa()) | u64::from(operands.bits()) << 32);
                question += &format!(", seed {seed:02X?}");
                bench.memory.load(a.seed_address(), &seed);
                let noise = operands.mantissa().to_be_bytes();
                bench.memory.load(0xDC04, &[noise[0], noise[1], 0, 0, noise[2], noise[3]]);
                read = Box::new(|bench| {
                    format!("{} {:02X?}", number(bench.accumulator()), bench.bytes(a.seed_address(), a.seed_size()))
                });
                a.rnd(x, &mut seed, noise, cycles).map(|x| format!("{} {seed:02X?}", number(x)))
            }
        };
        let theirs = bench.call(entry, given).map(|cycles| (read(bench), cycles));
        Trial { question, ours: ours.map(|answer| (answer, cycles.0)), theirs }
    }

    /// Operands within the range that the ROM's routine is made for.
    fn choose(self, arithmetic: &Arithmetic, operands: &mut Operands) -> (Operand, Accumulator) {
        loop {
            let x = operands.number();
            let left = operands.partner(x);
            let has_fraction = arithmetic.to_i32(x, &mut Cycles(0)).is_ok();
            let suitable = match self {
                ToInteger(_, -1) => has_fraction,
                DivideByTen => !x.is_negative(),
                // Whether a huge power is odd is read from a byte that other routines leave behind.
                Power => !left.to_accumulator().is_negative() || x.exponent() < 0x9F,
                // Rounding this up overflows, which our `format` does not report.
                Format => arithmetic.round(x, &mut Cycles(0)).is_ok(),
                _ => true,
            };
            if suitable {
                return (left, x);
            }
        }
    }
}
