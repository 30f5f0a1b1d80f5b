//! Statements and functions that are the machine's own: their parts are evaluated and handed over.

use basic_syntax::{Expected, Expr, Keyword, PartKind, Type};

use super::{Typed, depth};
use crate::microsoft::compile::{Compiler, Outcome, Parts};
use crate::microsoft::op::SlowOp;
use crate::microsoft::typed::token;

mod cost {
    basic_time::costs! {
        // GETBYT, less the conversion, which the machine asks for
        NUMBER = 142,
        // ISFUN, OKNORM, PARCHK
        FUNCTION = 369,
    }
}

impl Compiler<'_, Typed> {
    /// Hands a statement over, and goes on from wherever the machine leaves the text pointer.
    pub(super) fn device_statement(&mut self, keyword: Keyword, mut parts: Parts) -> Outcome {
        let (start, mut count) = (self.blame, 0u8);
        while let Some(next) = parts.first() {
            // The original carries the statement out before it finds that more follows.
            if matches!(&next.kind, PartKind::Error(problem) if problem.expected == Expected::EndOfStatement) {
                break;
            }
            match self.part(&mut parts)? {
                PartKind::Value(value, wanted) => self.device_argument(value, *wanted)?,
                PartKind::Target(variable) => {
                    let kind = self.address(variable)?;
                    if keyword == Keyword::Field {
                        self.demand(Type::Text, kind.value_type(), next.span)?;
                    }
                    self.emit(SlowOp::AddressArgument);
                }
                PartKind::LineNumber(_) => {
                    let number = self.line_number();
                    self.emit(SlowOp::LineArgument(number));
                }
                other => {
                    self.scan.check();
                    self.emit(match *other {
                        PartKind::Word(keyword) => SlowOp::WordArgument(keyword),
                        PartKind::Mark(mark) => SlowOp::MarkArgument(mark),
                        _ => SlowOp::MarkArgument(0),
                    });
                }
            }
            count = count.checked_add(1).map_or_else(|| self.fail_here("a shorter statement"), Ok)?;
        }
        self.blame = start;
        self.emit(SlowOp::DeviceCommand(keyword, count, self.scan.at));
        self.emit(SlowOp::Resume);
        Ok(())
    }

    fn device_argument(&mut self, value: &Expr, wanted: Option<Type>) -> Outcome {
        let found = self.deeper(depth::CALL, |this| this.expression(value))?;
        self.demand(wanted.unwrap_or(found), found, value.span)?;
        if wanted == Some(Type::Number) {
            self.charge(cost::NUMBER);
            self.scan.reread();
        }
        self.argument(found);
        Ok(())
    }

    /// The arguments of the function whose token is the current character, and its call. The count is `None`, since no
    /// other operation is to follow.
    pub(super) fn device_function(&mut self, keyword: Keyword, arguments: &[Expr]) -> Outcome<Option<u8>> {
        let start = self.blame;
        self.charge(cost::FUNCTION.only_if(self.tables.ram[self.scan.at.wrapping_sub(1)] == token::FUNCTION));
        self.scan.advance();
        for argument in arguments {
            while self.is_before(argument.span.start) {
                self.scan.check();
            }
            let takes_either = matches!(keyword, Keyword::Lpos | Keyword::Pos | Keyword::Usr);
            self.device_argument(argument, Some(Type::Number).filter(|_| !takes_either))?;
        }
        if !arguments.is_empty() {
            self.scan.check();
        }
        self.blame = start;
        self.emit(SlowOp::DeviceFunction(keyword, arguments.len() as u8, self.scan.at));
        Ok(None)
    }
}
