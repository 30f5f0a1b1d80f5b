//! `INPUT`, `LINE INPUT`, `READ` and `RESTORE`.

use basic_syntax::{ExprKind, PartKind};

use super::Typed;
use crate::microsoft::compile::{Compiler, Outcome, Parts, starts_with_value, take_mark};
use crate::microsoft::typed::{DeviceOp, TypedOp, VariableType};

mod cost {
    basic_time::costs! {
        // SCNSEM, QTINP, INPUT, NOTQTI
        QUESTION = 117, SEMICOLON = 17, PROMPT = 100, PROMPT_COMMA = 27, INPUT = 259, QUESTION_MARK = 48,
        // VARLOP, which passes over subscripts
        CHECK_VARIABLE = 91, SUBSCRIPT_CHARACTER = 112, NEXT_VARIABLE = 17,
        // READ, LOPDAT, TRMOK, LINE
        BEGIN = 48, VARIABLE = 104, STORED = 45, ENDS = 71, INPUT_ENDS = 75, LINE_INPUT = 338, LINE_FROM_FILE = 67,
    }
}

impl Compiler<'_, Typed> {
    /// `[;] ["prompt" ; | ,]`. Says whether the line stays open, and whether a question mark is wanted.
    fn prompt(&mut self, parts: &mut Parts) -> Outcome<(bool, bool)> {
        self.charge(cost::QUESTION);
        let keeps_line_open = take_mark(parts, b';');
        if keeps_line_open {
            self.charge(cost::SEMICOLON);
            self.scan.advance();
        }
        let mut has_mark = true;
        if starts_with_value(parts)
            && let ExprKind::Text(inside) = self.value(parts)?.kind
        {
            self.literal(inside);
            has_mark = self.scan.current() != b',';
            self.charge(cost::PROMPT + cost::PROMPT_COMMA.only_if(!has_mark));
            self.expect(parts)?;
            self.emit(DeviceOp::Show);
        }
        Ok((keeps_line_open, has_mark))
    }

    pub(super) fn input(&mut self, mut parts: Parts) -> Outcome {
        if self.select_file(&mut parts, true)? {
            self.assign_items(&mut parts, DeviceOp::TakeFromFile)?;
            return self.deselect(true, parts);
        }
        let (keeps_line_open, has_mark) = self.prompt(&mut parts)?;
        self.charge(cost::INPUT + cost::QUESTION_MARK.only_if(has_mark));
        b"? ".iter().filter(|_| has_mark).for_each(|&code| self.emit(DeviceOp::Character(code)));
        self.emit(DeviceOp::Ask { keeps_line_open });
        self.emit(TypedOp::BeginAnswer);
        let list = self.scan.at;
        self.check_items(parts)?;
        self.scan.at = list;
        self.emit(TypedOp::BeginAnswer);
        self.assign_items(&mut parts, DeviceOp::Take)?;
        self.charge(cost::INPUT_ENDS);
        self.end(parts)
    }

    /// Checks the answer against the types of the list.
    fn check_items(&mut self, mut parts: Parts) -> Outcome {
        loop {
            let variable = self.variable(&mut parts)?;
            self.seek(variable.name.span);
            self.charge(cost::CHECK_VARIABLE);
            self.scan.reread();
            let (name, kind) = self.bare_name(false)?;
            self.emit(TypedOp::Probe(name));
            let (bracket, end) = (self.scan.at, parts.first().map(|next| next.span.start));
            while !self.scan.is_at_end() && end.is_none_or(|end| self.is_before(end)) {
                self.charge(cost::SUBSCRIPT_CHARACTER.only_if(self.scan.at != bracket));
                self.scan.advance();
            }
            self.scan.reread();
            self.check_rest(parts)?;
            self.emit(DeviceOp::CheckItem(kind));
            if !take_mark(&mut parts, b',') {
                self.emit(DeviceOp::CheckEnd);
                return Ok(());
            }
            self.charge(cost::NEXT_VARIABLE);
        }
    }

    /// `target {, target}`, each of which is given what this operation takes.
    fn assign_items(&mut self, parts: &mut Parts, take: fn(VariableType) -> DeviceOp) -> Outcome {
        self.charge(cost::BEGIN);
        loop {
            self.charge(cost::VARIABLE + cost::STORED);
            let kind = self.target(parts)?;
            self.emit(take(kind));
            self.emit(TypedOp::Assign(kind));
            if matches!(take(kind), DeviceOp::Take(_)) {
                self.emit(DeviceOp::Taken);
            }
            self.scan.reread();
            if !take_mark(parts, b',') {
                self.charge(cost::ENDS);
                return self.check_rest(parts);
            }
            self.charge(cost::NEXT_VARIABLE);
            self.scan.check();
        }
    }

    pub(super) fn line_input(&mut self, mut parts: Parts) -> Outcome {
        self.expect(&mut parts)?;
        self.charge(cost::LINE_INPUT);
        let has_selected = self.select_file(&mut parts, true)?;
        self.charge(cost::LINE_FROM_FILE.only_if(has_selected));
        let keeps_line_open = !has_selected && self.prompt(&mut parts)?.0;
        self.text_target(&mut parts)?;
        self.emit(DeviceOp::Ask { keeps_line_open });
        self.emit(DeviceOp::TakeLine);
        self.emit(TypedOp::Assign(VariableType::Text));
        self.deselect(has_selected, parts)
    }

    pub(super) fn read(&mut self, mut parts: Parts) -> Outcome {
        self.emit(TypedOp::BeginRead);
        self.assign_items(&mut parts, DeviceOp::Take)?;
        self.emit(TypedOp::EndRead);
        self.end(parts)
    }

    pub(super) fn restore(&mut self, parts: Parts) -> Outcome {
        let has_line = matches!(parts.first().map(|part| &part.kind), Some(PartKind::LineNumber(_)));
        let line = (!parts.is_empty()).then(|| self.line_number());
        self.emit(TypedOp::Restore(line));
        self.end(&parts[has_line.into()..])
    }
}
