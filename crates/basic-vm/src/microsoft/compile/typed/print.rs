//! `PRINT`, `LPRINT`, `PRINT USING` and `WRITE`.

use basic_syntax::{Expected, Keyword, Part, PartKind, Type};

use super::{Typed, depth};
use crate::microsoft::compile::{Compiler, Outcome, Parts, take_mark};
use crate::microsoft::op::SlowOp;
use crate::microsoft::typed::{DeviceOp, TypedOp};

mod cost {
    basic_time::costs! {
        // PRINT, NEWCHR, PRINTC, FINPRT
        PRINT = 42, LPRINT = 30, ITEM = 28, NEW_LINE = 6, ENDS = 84, USING_TEST = 27, NEXT_TEST = 17, COMMA_TEST = 28,
        VALUE = 27, VALUE_FOUND = 93, SEPARATOR = 37, TAB = 78,
        // GDFILM, FILSET
        FILE_SELECTED = 107,
        // PRINUS, FNSTRF
        USING = 164, VALUE_ENDS = 179, NEXT_VALUE = 47,
        // WRITE
        WRITE = 74, WRITE_ITEM = 110, WRITTEN = 54, WRITE_COMMA = 46, WRITE_ENDS = 157,
    }
}

impl Compiler<'_, Typed> {
    /// `[# file ,]`. Says whether it was there.
    pub(super) fn select_file(&mut self, parts: &mut Parts, input: bool) -> Outcome<bool> {
        if !take_mark(parts, b'#') {
            return Ok(false);
        }
        self.scan.advance();
        let file = self.value(parts)?;
        self.byte(file)?;
        self.emit(DeviceOp::Select { input });
        self.charge(cost::FILE_SELECTED);
        self.expect(parts).map(|()| true)
    }

    /// Goes back to the terminal, and ends the statement.
    pub(super) fn deselect(&mut self, has_selected: bool, parts: Parts) -> Outcome {
        if has_selected {
            self.emit(SlowOp::Deselect { tell: false });
        }
        self.end(parts)
    }

    pub(super) fn print(&mut self, keyword: Keyword, mut parts: Parts) -> Outcome {
        self.charge(if keyword == Keyword::Lprint { cost::LPRINT } else { cost::PRINT });
        if keyword == Keyword::Lprint {
            self.emit(SlowOp::SelectPrinter);
        }
        let has_selected = keyword == Keyword::Lprint || self.select_file(&mut parts, false)?;
        let mut follows_value = true;
        loop {
            if follows_value {
                self.charge(cost::ITEM);
                self.scan.reread();
            }
            if parts.is_empty() {
                break;
            }
            self.charge(cost::USING_TEST);
            if self.scan.is_at(Keyword::Using) {
                self.formatted_items(&mut parts)?;
                follows_value = false;
                break;
            }
            follows_value = self.item(&mut parts)?;
        }
        if follows_value {
            self.charge(cost::NEW_LINE);
            self.emit(SlowOp::NewLine);
        }
        self.charge(cost::ENDS);
        self.deselect(has_selected, parts)
    }

    /// Says whether the item was a value, after which a statement that ends also ends its line.
    fn item(&mut self, parts: &mut Parts) -> Outcome<bool> {
        let tests = cost::NEXT_TEST * 2 + cost::COMMA_TEST;
        if let Some(Part { kind: PartKind::Error(problem), .. }) = parts.first()
            && problem.expected == Expected::EndOfStatement
        {
            // The original takes whatever it does not know for the start of a value.
            self.charge(tests + cost::NEXT_TEST + cost::VALUE);
            let value = self.rules.dialect.parse_expression(&self.text_to_parse(), 0);
            self.expression(&value)?;
        }
        match self.part(parts)? {
            PartKind::Value(value, _) => {
                self.charge(tests + cost::NEXT_TEST + cost::VALUE);
                let found = self.expression(value)?;
                self.blame(value.span);
                self.charge(cost::VALUE_FOUND);
                self.emit(DeviceOp::Print(found));
                return Ok(true);
            }
            PartKind::Mark(b',') => {
                self.charge(tests);
                self.emit(DeviceOp::Comma);
            }
            &PartKind::Word(keyword) => {
                self.charge(cost::NEXT_TEST + cost::NEXT_TEST.only_if(keyword == Keyword::Spc) + cost::TAB);
                self.scan.advance();
                let column = self.value(parts)?;
                self.deeper(depth::CALL, |this| this.integer(column))?;
                self.expect(parts)?;
                self.emit(DeviceOp::Tab(keyword));
                self.charge(cost::SEPARATOR);
                self.scan.reread();
                return Ok(false);
            }
            _ => self.charge(tests + cost::NEXT_TEST),
        }
        self.charge(cost::SEPARATOR);
        self.scan.advance();
        Ok(false)
    }

    /// `USING format ; value {, | ; [value]}`
    fn formatted_items(&mut self, parts: &mut Parts) -> Outcome {
        self.part(parts)?;
        self.charge(cost::USING);
        self.scan.advance();
        let format = self.value(parts)?;
        let found = self.expression_without_reread(format)?;
        self.demand(Type::Text, found, format.span)?;
        self.expect(parts)?;
        self.emit(TypedOp::BeginFormat);
        let ends_line = loop {
            let value = self.value(parts)?;
            self.emit(DeviceOp::Literals { is_last: false });
            let found = self.deeper(depth::FUNCTION, |this| this.expression(value))?;
            self.blame(value.span);
            self.emit(DeviceOp::Field(found));
            self.charge(cost::VALUE_ENDS);
            self.scan.reread();
            if parts.is_empty() {
                break true;
            }
            let is_comma = self.part(parts)? == &PartKind::Mark(b',');
            self.charge(cost::NEXT_VALUE + cost::NEXT_TEST.only_if(is_comma));
            self.scan.advance();
            if parts.is_empty() {
                break false;
            }
        };
        self.emit(DeviceOp::Literals { is_last: true });
        if ends_line {
            self.emit(SlowOp::NewLine);
        }
        Ok(())
    }

    pub(super) fn write(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::WRITE);
        let has_selected = self.select_file(&mut parts, false)?;
        self.scan.reread();
        while !parts.is_empty() {
            let value = self.value(&mut parts)?;
            self.charge(cost::WRITE_ITEM + cost::WRITTEN);
            let found = self.expression(value)?;
            self.emit(DeviceOp::Write(found));
            self.scan.reread();
            if !parts.is_empty() {
                self.charge(cost::WRITE_COMMA);
                self.expect(&mut parts)?;
                self.scan.reread();
                self.emit(DeviceOp::Character(b','));
            }
        }
        self.charge(cost::WRITE_ENDS);
        if has_selected {
            self.emit(SlowOp::DeviceCommand(Keyword::Write, 0, self.scan.at));
        }
        self.emit(SlowOp::NewLine);
        self.deselect(has_selected, parts)
    }
}
