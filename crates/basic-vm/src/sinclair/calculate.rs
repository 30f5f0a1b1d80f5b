//! The calculator's operations on numbers and strings.

use std::cmp::Ordering;

use basic_number::sinclair::{Calculator, Comparison, Number, NumberError};

use super::basic::Basic;
use super::error::{Code, Error, Result};
use super::operation::Operation;
use super::rules::UDG;
use super::work::Work;

const FIRST_GRAPHIC: u8 = 144;
const GRAPHICS: u8 = 21;

impl Basic {
    /// Replaces the operands on top of the stack with the result, and pays for it.
    #[inline(never)]
    pub fn apply(&mut self, operation: Operation) -> Result<()> {
        self.operate(operation)
    }

    /// The same with no call, for the fast path.
    #[inline(always)]
    pub(super) fn operate(&mut self, operation: Operation) -> Result<()> {
        use Operation::*;
        match operation {
            Add => self.binary(|calculator, a, b| calculator.add(a, b)),
            Subtract => self.binary(|calculator, a, b| calculator.subtract(a, b)),
            Multiply => self.binary(|calculator, a, b| calculator.multiply(a, b)),
            Divide => self.binary(|calculator, a, b| calculator.divide(a, b)),
            Power => self.binary(|calculator, a, b| calculator.power(a, b)),
            And => self.binary(|calculator, a, b| Ok(calculator.and(a, b))),
            Or => self.binary(|calculator, a, b| Ok(calculator.or(a, b))),
            Compare(comparison) => self.binary(|calculator, a, b| calculator.compare(comparison, a, b)),
            Negate => self.unary(|calculator, x| Ok(calculator.negate(x))),
            Not => self.unary(|calculator, x| Ok(calculator.not(x))),
            Abs => self.unary(|calculator, x| Ok(calculator.abs(x))),
            Sgn => self.unary(|calculator, x| Ok(calculator.sgn(x))),
            Int => self.unary(|calculator, x| calculator.int(x)),
            Sqr => self.unary(|calculator, x| calculator.sqr(x)),
            Exp => self.unary(|calculator, x| calculator.exp(x)),
            Ln => self.unary(|calculator, x| calculator.ln(x)),
            Sin => self.unary(|calculator, x| calculator.sin(x)),
            Cos => self.unary(|calculator, x| calculator.cos(x)),
            Tan => self.unary(|calculator, x| calculator.tan(x)),
            Asn => self.unary(|calculator, x| calculator.asn(x)),
            Acs => self.unary(|calculator, x| calculator.acs(x)),
            Atn => self.unary(|calculator, x| calculator.atn(x)),
            Concatenate => self.concatenate(),
            AndText => self.and_text(),
            CompareText(comparison) => self.compare_text(comparison),
            Str => self.str(),
            Chr => self.chr(),
            Len => self.measure(Work::Len, |text| text.len() as u16),
            Code => self.measure(Work::Code, |text| text.first().map_or(0, |&code| code.into())),
            UsrText => self.graphic_address(),
        }
    }

    #[inline(always)]
    fn unary(&mut self, work: impl FnOnce(&mut Calculator, Number) -> Result<Number, NumberError>) -> Result<()> {
        let x = self.pop();
        let result = work(&mut self.calculator(), x)?;
        self.stack.push(result);
        Ok(())
    }

    #[inline(always)]
    fn binary(
        &mut self,
        work: impl FnOnce(&mut Calculator, Number, Number) -> Result<Number, NumberError>,
    ) -> Result<()> {
        let b = self.pop();
        self.unary(|calculator, a| work(calculator, a, b))
    }

    fn concatenate(&mut self) -> Result<()> {
        self.pay(Work::Concatenate);
        let (second, first) = (self.pop_slice(), self.pop_slice());
        let length = first.length.wrapping_add(second.length);
        let start = self.reserve(length)?;
        self.copy(first.start, start, first.length);
        self.copy(second.start, start.wrapping_add(first.length), second.length);
        self.push_slice(start, length)
    }

    fn and_text(&mut self) -> Result<()> {
        let (condition, mut text) = (self.pop(), self.pop_slice());
        self.pay(Work::AndText);
        if self.tariff.arithmetic.is_zero(condition) {
            self.pay(Work::AndTextFalse);
            text.length = 0;
        }
        self.stack.push(text.into());
        Ok(())
    }

    fn compare_text(&mut self, comparison: Comparison) -> Result<()> {
        use Comparison::*;
        let (second, first) = (self.pop_slice(), self.pop_slice());
        let (first, second) = (self.characters(first), self.characters(second));
        let same = first.iter().zip(second).take_while(|(a, b)| a == b).count();
        let differs = same < first.len().min(second.len());
        let sought = match comparison {
            Equal | NotEqual => Ordering::Equal,
            Less | GreaterOrEqual => Ordering::Less,
            Greater | LessOrEqual => Ordering::Greater,
        };
        let found = first.cmp(second) == sought;
        let inverted = matches!(comparison, NotEqual | LessOrEqual | GreaterOrEqual);
        self.pay(Work::CompareText);
        self.pay_times(Work::CompareTextSwap, sought == Ordering::Less);
        self.pay_times(Work::CompareTextCharacter, same as u32);
        self.pay_times(Work::CompareTextDiffers, differs);
        self.pay_times(Work::CompareTextHolds, found);
        self.pay_times(Work::CompareTextInverts, inverted);
        self.push(self.tariff.arithmetic.truth(found != inverted))
    }

    /// `STR$`. The ROM prints into the workspace, making room for one character at a time.
    fn str(&mut self) -> Result<()> {
        self.pay(Work::Str);
        let start = self.reserve(1)?;
        let printed = self.pop_digits()?;
        let mut end = start;
        for &code in printed.codes() {
            self.pay(Work::StrCharacter);
            self.make_room(end, 1)?;
            self.ram[end] = code;
            end = end.wrapping_add(1);
            if let Some(k_cur) = self.system().k_cur {
                self.set_word(k_cur, end);
            }
        }
        self.push_slice(start, end.wrapping_sub(start))
    }

    fn chr(&mut self) -> Result<()> {
        self.pay(Work::Chr);
        let number = self.pop();
        let code = self.calculator().round_to_byte(number).unsigned()?;
        self.push_text(&[code])
    }

    fn measure(&mut self, work: Work, measure: fn(&[u8]) -> u16) -> Result<()> {
        self.pay(work);
        let text = self.pop_slice();
        self.push_integer(measure(self.characters(text)))
    }

    fn graphic_address(&mut self) -> Result<()> {
        self.pay(Work::UsrText);
        let text = self.pop_slice();
        let index = match *self.characters(text) {
            [letter] if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase() - b'a',
            [code] => code.wrapping_sub(FIRST_GRAPHIC),
            _ => GRAPHICS,
        };
        if index >= GRAPHICS {
            return Err(Error::new(Code::InvalidArgument, "USR takes one letter from a to u, or its graphic"));
        }
        self.push_integer(self.word(UDG).wrapping_add(8 * u16::from(index)))
    }
}
