//! Calls of built-in functions, and of those of `DEF FN`.

use basic_syntax::Keyword::{self, *};
use basic_syntax::{Expr, ExprKind, Type};

use super::expression::cost::{CONSTANT_TEST, FUNCTION_TEST};
use super::{Typed, depth};
use crate::microsoft::compile::{Compiler, Outcome};
use crate::microsoft::op::SlowOp;
use crate::microsoft::typed::{DeviceOp, Reach, TypedOp, token};

mod cost {
    basic_time::costs! {
        // ISFUN, OKNORM
        FUNCTION = 102, RND_TEST = 62, RND_ALONE = 46, ONE_ARGUMENT = 167, LATER_FUNCTION = 39,
        MADE_SINGLE = 6, PEEK = 183, TO_BYTE = 213,
        // LEFT$, RIGHT$, MID$, MIDRST
        SLICE = 302, LEFT = 423, RIGHT = 461, MID = 555, MID_LENGTH = 34,
        // INSTR, STRNG$, and ERR, ERL and VARPTR in EVAL
        INSTR = 490, INSTR_START = 186, STRING = 253, STRING_OF_CODE = 199, STRING_OF_TEXT = 43, ERROR_VALUE = 80,
        VARPTR = 202,
        // DEF, GETFNM, FNDOER
        DEF = 164, FUNCTION_NAME = 35, PARAMETERS = 17, PARAMETER = 41, NEXT_PARAMETER = 27, CALL = 132,
        ARGUMENTS = 100, NEXT_ARGUMENT = 156,
    }
}

impl Compiler<'_, Typed> {
    pub(super) fn function(&mut self, keyword: Keyword, arguments: &[Expr], whole: &Expr) -> Outcome<Type> {
        let is_in_table = self.scan.current() == token::FUNCTION;
        if is_in_table {
            self.charge(CONSTANT_TEST + FUNCTION_TEST);
            self.scan.at = self.scan.at.wrapping_add(1);
        } else {
            self.pay_for_trying_kinds();
        }
        let count = self.deeper(depth::FUNCTION, |this| match (keyword, arguments) {
            (Eof | Inp | InkeyS | InputS | Loc | Lof | Lpos | Pos | Usr, _) => this.device_function(keyword, arguments),
            _ if is_in_table => this.table_arguments(keyword, arguments),
            _ => this.special_arguments(keyword, arguments),
        })?;
        self.blame(whole.span);
        match (keyword, count) {
            (_, None) => {}
            (Peek, _) => {
                self.charge(cost::PEEK);
                self.emit(TypedOp::Word);
                self.emit(DeviceOp::Peek);
            }
            (_, Some(count)) => self.emit(TypedOp::Function(keyword, count)),
        }
        Ok(keyword.result_type())
    }

    /// The arguments of a function whose token has two bytes. Gives the count for [`TypedOp::Function`].
    fn table_arguments(&mut self, keyword: Keyword, arguments: &[Expr]) -> Outcome<Option<u8>> {
        if keyword == Rnd {
            let at = self.scan.at;
            self.scan.advance();
            self.scan.at = at;
            self.charge(cost::RND_TEST);
        }
        self.scan.advance();
        let [first, numbers @ ..] = arguments else {
            self.charge(cost::RND_ALONE);
            return Ok(Some(0));
        };
        self.charge(cost::FUNCTION);
        if !numbers.is_empty() {
            return self.slice_arguments(keyword, first, numbers).map(|()| Some(arguments.len() as u8));
        }
        let found = self.bracketed(first)?;
        self.charge(cost::ONE_ARGUMENT + cost::LATER_FUNCTION.only_if(!matches!(keyword, Sgn | Int | Abs)));
        self.charge(cost::MADE_SINGLE.only_if(matches!(keyword, Sqr | Rnd | Sin | Log | Exp | Cos | Tan | Atn)));
        self.demand(keyword.argument_type(0).unwrap_or(found), found, first.span)?;
        if keyword == SpaceS {
            self.blame(first.span);
            self.charge(cost::TO_BYTE);
            self.emit(TypedOp::Byte);
        }
        Ok(Some((keyword != Fre || found == Type::Text).into()))
    }

    fn slice_arguments(&mut self, keyword: Keyword, text: &Expr, numbers: &[Expr]) -> Outcome {
        self.charge(cost::SLICE + cost::MID_LENGTH.only_if(numbers.len() > 1));
        self.scan.check();
        self.held_text(text)?;
        for (index, number) in numbers.iter().enumerate() {
            self.scan.check();
            self.byte(number)?;
            if keyword == MidS && index == 0 {
                self.emit(TypedOp::FromOne);
            }
        }
        self.scan.check();
        self.charge(match keyword {
            LeftS => cost::LEFT,
            RightS => cost::RIGHT,
            _ => cost::MID,
        });
        Ok(())
    }

    fn held_text(&mut self, text: &Expr) -> Outcome {
        self.expression_of(text, Type::Text)?;
        self.emit(TypedOp::HoldText);
        Ok(())
    }

    /// The arguments of a function that `EVAL` knows by a token of its own.
    fn special_arguments(&mut self, keyword: Keyword, arguments: &[Expr]) -> Outcome<Option<u8>> {
        let at = self.scan.at;
        self.scan.advance();
        if arguments.is_empty() {
            self.charge(cost::ERROR_VALUE);
            return Ok(Some(0));
        }
        let is_of_file = self.scan.check() == b'#';
        let count = match (keyword, arguments) {
            (Varptr, _) if is_of_file => {
                self.scan.at = at;
                return self.device_function(keyword, arguments);
            }
            (Varptr, [Expr { kind: ExprKind::Variable(variable), .. }]) => {
                self.charge(cost::VARPTR);
                self.existing(variable).map(|()| 1)?
            }
            (StringS, [length, character]) => {
                self.charge(cost::STRING);
                self.byte(length)?;
                self.scan.check();
                let found = self.expression(character)?;
                if found == Type::Number {
                    self.charge(cost::STRING_OF_CODE);
                    self.emit(TypedOp::Byte);
                } else {
                    self.charge(cost::STRING_OF_TEXT);
                }
                (found == Type::Text).into()
            }
            _ => self.instr_arguments(arguments)?,
        };
        self.scan.check();
        Ok(Some(count))
    }

    /// `[start ,] text , wanted`
    fn instr_arguments(&mut self, mut arguments: &[Expr]) -> Outcome<u8> {
        let count = arguments.len() as u8;
        if let [start, _, _] = arguments {
            self.charge(cost::INSTR_START);
            self.byte(start)?;
            self.emit(TypedOp::FromOne);
            self.scan.check();
            arguments = &arguments[1..];
        }
        let [text, wanted] = arguments else { return self.fail_here("two strings") };
        self.held_text(text)?;
        self.charge(cost::INSTR);
        self.scan.check();
        self.expression_of(wanted, Type::Text).map(|()| count)
    }

    /// `FN name`
    fn function_name(&mut self) -> Outcome<(u32, Type)> {
        self.charge(cost::FUNCTION_NAME);
        self.scan.check();
        self.bare_name(true).map(|(name, kind)| (name, kind.value_type()))
    }

    /// `DEF FN name [( parameters )]`. The body is looked at only when it is called.
    pub(super) fn define(&mut self) -> Outcome {
        self.charge(cost::DEF);
        if !self.scan.is_at(Fn) {
            return self.fail_here("FN or USR");
        }
        let (name, _) = self.function_name()?;
        self.emit(TypedOp::Address(name));
        self.emit(SlowOp::RefuseIfDirect);
        self.emit(TypedOp::Define(self.scan.at));
        if self.scan.current() == b'(' {
            self.charge(cost::PARAMETERS);
            self.scan.advance();
            loop {
                self.charge(cost::PARAMETER);
                self.simple_variable().map(|(name, _)| self.emit(TypedOp::Declare(name)))?;
                match self.scan.current() {
                    b')' => break,
                    b',' => self.charge(cost::NEXT_PARAMETER),
                    _ => return self.fail_here("a comma or a closing bracket"),
                }
                self.scan.check();
            }
        }
        self.pass_over(Reach::Statement);
        self.end(&[])
    }

    /// `FN name [( arguments )]`
    pub(super) fn call(&mut self, arguments: &[Expr], whole: &Expr) -> Outcome<Type> {
        self.pay_for_trying_kinds();
        self.charge(cost::CALL);
        let (name, result) = self.function_name()?;
        self.emit(TypedOp::Defined(name));
        for (index, argument) in (0..).zip(arguments) {
            self.charge(if index == 0 { cost::ARGUMENTS } else { cost::NEXT_ARGUMENT });
            self.scan.check();
            let found =
                self.deeper(depth::ARGUMENT + depth::HELD_ARGUMENT * index, |this| this.expression(argument))?;
            self.emit(TypedOp::HoldArgument(found));
        }
        if self.scan.current() == b'(' && arguments.is_empty() {
            return self.fail_here("an argument in the brackets");
        } else if !arguments.is_empty() {
            self.scan.advance();
        }
        self.blame(whole.span);
        self.deeper(depth::BODY, |this| this.emit(DeviceOp::Call(arguments.len() as u8)));
        Ok(result)
    }
}
