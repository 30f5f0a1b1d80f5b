//! The built-in functions.

use basic_number::microsoft::NumberError;
use basic_number::microsoft::typed::{Calculator, Number, Precision, Single, is_blank, reading_cost};
use basic_syntax::Keyword::{self, *};

use super::layout::{ERROR_LINE, ERROR_NUMBER};
use super::names::VariableType;
use super::variables::move_cost;
use crate::microsoft::basic::Basic;
use crate::microsoft::error::Error;
use crate::microsoft::text_functions::out_of_range;

mod cost {
    basic_time::costs! {
        // SNGFLT, FRE
        BYTE_RESULT = 70, FRE = 170, COLLECT = 54,
        // LEN, ASC, VAL, each with FRESTR
        LEN = 188, ASC = 256, VAL = 194, VAL_TEXT = 191,
        // STR$, STRCPY, CHR$, SPACE$
        MEASURE_AND_COPY = 1173, DIGIT = 103, CHR = 403, REPEAT = 149, REPEATED = 27,
        // MKI$, CVI
        MAKE = 472, TAKE = 160, TAKEN = 245,
        // INSTR
        INSTR = 120, INSTR_SEARCH = 158, INSTR_PLACE = 107, INSTR_CHARACTER = 64, INSTR_FOUND = 81,
        INSTR_FAILS = 34, INSTR_RUNS_OUT = 53,
    }
}

impl Basic {
    pub(super) fn typed_function(&mut self, keyword: Keyword, count: u8) -> Result<(), Error> {
        let value = self.work.value;
        let result = match keyword {
            Sgn => self.compute(|it| it.signum(value)),
            Int => self.compute(|it| it.floor(value)),
            Fix => self.compute(|it| it.truncate(value)),
            Abs => self.compute(|it| it.abs(value)),
            Cint => self.convert(Precision::Integer)?,
            Csng => self.convert(Precision::Single)?,
            Cdbl => self.convert(Precision::Double)?,
            Sqr => self.of_single(Calculator::sqr).map_err(|_| out_of_range("a negative number has no square root"))?,
            Log => self.of_single(Calculator::log).map_err(|_| out_of_range("LOG takes only a positive number"))?,
            Exp => self.of_single(|it, x| Ok(it.exp(x)))?,
            Sin => self.of_single(|it, x| Ok(it.sin(x)))?,
            Cos => self.of_single(|it, x| Ok(it.cos(x)))?,
            Tan => self.of_single(|it, x| Ok(it.tan(x)))?,
            Atn => self.of_single(|it, x| Ok(it.atn(x)))?,
            Rnd => self.typed_random(count > 0)?,
            ErrorCode => self.byte_result(self.ram[ERROR_NUMBER]),
            ErrorLine => self.unsigned_result(self.word(ERROR_LINE)),
            Varptr => Number::Integer(self.pop_word() as i16),
            Fre => self.free_bytes(count > 0),
            Len => {
                self.charge(cost::LEN);
                let length = self.core().release_text().length;
                self.byte_result(length)
            }
            Asc => self.first_byte().map(|code| self.byte_result(code))?,
            Val => self.typed_val()?,
            Instr => self.typed_instr(count).map(|place| self.byte_result(place))?,
            Cvi => self.number_in_text(Precision::Integer)?,
            Cvs => self.number_in_text(Precision::Single)?,
            Cvd => self.number_in_text(Precision::Double)?,
            _ => return self.string_function(keyword, count),
        };
        self.set_typed(result);
        Ok(())
    }

    fn string_function(&mut self, keyword: Keyword, count: u8) -> Result<(), Error> {
        let value = self.work.value;
        let characters = match keyword {
            ChrS => {
                // The original takes the room first, and does not give it back if the code is out of range.
                self.charge(cost::CHR);
                let text = self.core().allocate(1)?;
                self.ram[text.address] = self.typed_byte(value)?;
                return self.core().push_temporary(text);
            }
            StrS | HexS | OctS => {
                let digits = if keyword == StrS {
                    self.compute(|it| it.format(value))
                } else {
                    let word = self.typed_word(value)?;
                    self.compute(|it| it.format_radix(word, keyword == HexS))
                };
                self.charge(cost::MEASURE_AND_COPY + cost::DIGIT * digits.len() as u64);
                digits
            }
            SpaceS | StringS => {
                let code = match keyword {
                    SpaceS => b' ',
                    _ if count > 0 => self.first_byte()?,
                    _ => self.pop_byte(),
                };
                let length = self.pop_byte();
                // Converting a code rereads the text, but with the length where the text's address should be.
                self.charge(reading_cost(self.ram[u16::from(length)]).only_if(keyword == StringS && count == 0));
                self.charge(cost::REPEAT + cost::REPEATED * length.into());
                vec![code; length.into()]
            }
            MkiS => self.text_of_number(Precision::Integer)?,
            MksS => self.text_of_number(Precision::Single)?,
            MkdS => self.text_of_number(Precision::Double)?,
            _ => return self.core().slice(keyword, count),
        };
        self.core().new_text(&characters)
    }

    /// Applies a function to the accumulator, made a single.
    pub(super) fn of_single(
        &mut self,
        function: impl FnOnce(&mut Calculator, Single) -> Result<Single, NumberError>,
    ) -> Result<Number, NumberError> {
        let value = self.work.value;
        self.compute(|it| {
            let argument = it.single(value);
            function(it, argument).map(Number::Single)
        })
    }

    fn byte_result(&mut self, byte: u8) -> Number {
        self.charge(cost::BYTE_RESULT);
        Number::Integer(byte.into())
    }

    fn unsigned_result(&mut self, value: u16) -> Number {
        self.compute(|it| it.unsigned(value))
    }

    fn free_bytes(&mut self, collects: bool) -> Number {
        self.charge(cost::FRE + cost::COLLECT.only_if(collects));
        if collects {
            self.core().release_text();
            self.core().collect_garbage();
        }
        self.unsigned_result(self.word(self.rules.pointers.strings).wrapping_sub(self.arrays_end()))
    }

    fn first_byte(&mut self) -> Result<u8, Error> {
        self.charge(cost::ASC);
        self.core().first_character()
    }

    fn typed_val(&mut self) -> Result<Number, Error> {
        self.charge(cost::VAL);
        let whole = self.core().release_text();
        let text = self.tables().characters(whole).to_vec();
        if text.is_empty() {
            return Ok(self.byte_result(0));
        }
        let blanks = text.iter().take_while(|&&code| is_blank(code)).count();
        self.charge(cost::VAL_TEXT + text.iter().take(blanks + 1).map(|&code| reading_cost(code)).sum());
        let parsed = self.compute(|it| it.parse(&text[blanks..], true));
        if parsed.is_err() || (self.work.alert.is_some() && self.has_handler()) {
            // The original ends the text with a zero while it reads, and an error keeps it from putting the byte back.
            self.ram.write(whole.address.wrapping_add(whole.length.into()), 0);
        }
        Ok(parsed?.0)
    }

    /// `INSTR ( [start ,] text , wanted )`
    fn typed_instr(&mut self, count: u8) -> Result<u8, Error> {
        let (wanted, text) = (self.core().take_text(), self.pop_word());
        let start = if count > 2 { self.pop_byte() } else { 1 };
        let skipped = usize::from(start.checked_sub(1).ok_or_else(|| out_of_range("INSTR counts from 1"))?);
        self.work.text = text;
        let text = self.core().take_text();
        self.charge(cost::INSTR + cost::INSTR_SEARCH.only_if(skipped < text.len() && !wanted.is_empty()));
        for place in skipped..text.len() {
            let same = text[place..].iter().zip(&wanted).take_while(|(one, other)| one == other).count();
            self.charge(cost::INSTR_CHARACTER * same as u64);
            if same == wanted.len() {
                self.charge(cost::INSTR_FOUND.only_if(same > 0));
                return Ok(place as u8 + 1);
            } else if place + same == text.len() {
                self.charge(cost::INSTR_RUNS_OUT);
                break;
            }
            self.charge(cost::INSTR_PLACE);
        }
        self.charge(cost::INSTR_FAILS.only_if(skipped < text.len()));
        Ok(0)
    }

    fn text_of_number(&mut self, precision: Precision) -> Result<Vec<u8>, Error> {
        self.charge(cost::MAKE + move_cost(VariableType::Number(precision)));
        Ok(self.convert(precision)?.bytes().collect())
    }

    fn number_in_text(&mut self, precision: Precision) -> Result<Number, Error> {
        self.charge(cost::TAKE);
        let text = self.core().take_text();
        let number = text.get(..precision as usize).and_then(Number::from_bytes);
        self.charge((cost::TAKEN + move_cost(VariableType::Number(precision))).only_if(number.is_some()));
        number.ok_or_else(|| out_of_range("the string is shorter than a number of that type"))
    }
}
