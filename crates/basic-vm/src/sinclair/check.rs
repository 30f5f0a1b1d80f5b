//! The syntax check that the ROM makes of a string before it evaluates it, which also adds the hidden numbers.

use basic_number::sinclair::{Comparison, Cost, NumberError};
use basic_syntax::{Expr, ExprKind, Keyword, Operator, Span, Type, Variable};

use super::basic::{Basic, Purpose};
use super::cache::Checked;
use super::code::Unit;
use super::compile::comparison;
use super::costs::Tariff;
use super::error::{Code, Error, Result};
use super::work::Work;

const HIDDEN_NUMBER: u16 = 6;
/// STKBOT and STKEND follow each hidden number.
const POINTERS_MOVED: u32 = 2;

impl Basic {
    /// Checks the text whose copy ends the workspace at `start`, and turns to evaluating it.
    pub(super) fn evaluate_copy(&mut self, start: u16, text: &[u8], wanted: Type) -> Result<()> {
        let Checked { text, cost, numbers, .. } = self.check(text, wanted).map_err(|(_, error)| error)?;
        let stacked = (5 * self.stack.len()) as u16;
        self.spent += cost + self.tariff.moving(start, stacked).into_iter().sum::<Cost>() * numbers.into();
        self.time_spent.converting_literals += u64::from(cost.cycles());
        let growth = numbers.saturating_mul(HIDDEN_NUMBER);
        self.demand_room(growth, 0)?;
        let stkbot = self.system().stkbot;
        self.set_word(stkbot, self.word(stkbot).wrapping_add(growth));
        self.ram.write_all(start, &text);
        self.enter_unit(Unit::Expression, start, Purpose::Value)
    }

    /// The expression that `text` is, or the offset of its fault.
    pub(super) fn check(&mut self, text: &[u8], wanted: Type) -> Result<Checked, (usize, Error)> {
        let checked = match self.cache.checked.get(text) {
            Some(checked) => checked.clone(),
            None => {
                let checked = self.check_anew(text)?;
                self.cache.text_held += text.len();
                self.cache.checked.insert(text.to_vec(), checked.clone());
                self.limit_cache();
                checked
            }
        };
        if checked.kind != wanted {
            return Err(self.nonsense(text, text.len(), if wanted == Type::Text { "a string" } else { "a number" }));
        }
        Ok(checked)
    }

    pub(super) fn check_anew(&self, text: &[u8]) -> Result<Checked, (usize, Error)> {
        let codes = self.codes();
        let text = text.split(|&code| code == codes.line_end).next().unwrap_or_default();
        let expression = self.dialect().parse_expression(text, 0);
        if let Some(problem) = expression.problem() {
            let number = self.tariff.arithmetic.parse(&text[problem.span.range()]);
            return Err(match number {
                Err(error @ NumberError::TooBig) => (problem.span.start, error.into()),
                _ => self.nonsense(text, problem.span.start, problem.expected.words()),
            });
        }
        if text[expression.span.end..].iter().any(|&code| (codes.ignored)(code) == 0) {
            return Err(self.nonsense(text, expression.span.end, "an operator"));
        }
        let mut check =
            Check { tariff: &self.tariff, text, copied: 0, hidden: Vec::new(), numbers: 0, cost: Cost::ZERO };
        check.whole(&expression);
        check.gaps_before(text.len());
        let Check { mut hidden, copied, cost, numbers, .. } = check;
        hidden.extend(&text[copied..]);
        hidden.push(codes.line_end);
        Ok(Checked { text: hidden, kind: expression.value_type(), cost, numbers })
    }

    fn nonsense(&self, text: &[u8], offset: usize, expected: &str) -> (usize, Error) {
        let dialect = self.dialect();
        let listed = dialect.characters.decode(&dialect.list(text));
        (offset, Error::new(Code::Nonsense, format!("\"{listed}\" cannot be evaluated: expected {expected}")))
    }
}

struct Check<'a> {
    tariff: &'a Tariff,
    text: &'a [u8],
    /// How much of `text` is in `hidden`.
    copied: usize,
    hidden: Vec<u8>,
    numbers: u16,
    cost: Cost,
}

impl Check<'_> {
    fn pay(&mut self, work: Work, count: usize) {
        self.cost += self.tariff.for_data(u16::MAX)[work as usize] * count as u32;
    }

    /// Pays for the spaces between the last number and `end`. Those between quotes are not looked at.
    fn gaps_before(&mut self, end: usize) {
        let (codes, passed) = (&self.tariff.rules.codes, self.text.get(self.copied..end).unwrap_or_default());
        let unquoted = passed.split(|&code| code == codes.quote).step_by(2).flatten();
        self.pay(Work::Gap, unquoted.filter(|&&code| (codes.ignored)(code) > 0).count());
    }

    fn whole(&mut self, expression: &Expr) {
        self.pay(Work::CheckExpression, 1);
        self.expression(expression);
    }

    fn variable(&mut self, variable: &Variable) {
        let is_text = variable.name.value_type() == Type::Text;
        self.pay(Work::CheckVariable, 1);
        let is_small = self.text.get(variable.name.span.start).is_some_and(u8::is_ascii_lowercase);
        self.pay(Work::CheckSmallLetter, is_small.into());
        self.pay(Work::CheckTextVariable, is_text.into());
        self.pay(Work::NameCharacter, variable.name.letters.len() - 1);
        self.pay(Work::CheckArray, variable.subscripts.is_some().into());
        self.pay(Work::CheckTextArray, (is_text && variable.subscripts.is_some()).into());
        // The ROM cannot tell a string from an array of them yet, so all before a `TO` is taken for a subscript.
        for subscript in variable.subscripts.iter().flatten() {
            let first = first_of(subscript);
            self.operands(Work::CheckSubscript, first);
            self.pay(Work::CheckTextSubscript, (is_text && first.is_some()).into());
            self.pay(Work::CheckNoSubscript, first.is_none().into());
            self.pay(Work::CheckTurnToSlice, matches!(subscript.kind, ExprKind::Range(..)).into());
            self.end_of_range(subscript);
        }
        variable.slices.iter().for_each(|slice| self.slice(slice));
    }

    fn slice(&mut self, index: &Expr) {
        self.pay(Work::CheckSlice, 1);
        self.operands(Work::CheckLimit, first_of(index));
        self.end_of_range(index);
    }

    fn end_of_range(&mut self, index: &Expr) {
        if let ExprKind::Range(_, to) = &index.kind {
            self.pay(Work::CheckTo, 1);
            self.operands(Work::CheckLimit, to.as_deref());
        }
    }

    fn operands<'e>(&mut self, work: Work, operands: impl IntoIterator<Item = &'e Expr>) {
        for operand in operands {
            self.pay(work, 1);
            self.whole(operand);
        }
    }

    fn expression(&mut self, expression: &Expr) {
        match &expression.kind {
            ExprKind::Number => self.number(expression.span),
            ExprKind::Text(span) => {
                self.pay(Work::CheckText, 1);
                self.pay(Work::TextCharacter, span.range().len());
            }
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Group(inner) => {
                self.pay(Work::Brackets, 1);
                self.whole(inner);
            }
            ExprKind::Binary(operator, _, left, right) => {
                self.expression(left);
                self.pay(Work::CheckOperator, 1);
                self.pay(Work::CheckOperatorRow, operator_row(*operator));
                self.pay(Work::TextOperator, (left.value_type() == Type::Text).into());
                self.expression(right);
            }
            ExprKind::Unary(keyword, operand) => {
                let work = match keyword {
                    Keyword::Plus => Work::Plus,
                    Keyword::Not => Work::CheckFunction,
                    _ => Work::CheckMinus,
                };
                self.pay(work, 1);
                self.expression(operand);
            }
            ExprKind::Call(_, arguments) => match arguments.as_slice() {
                [] => self.pay(Work::CheckConstant, 1),
                [argument] => {
                    self.pay(Work::CheckFunction, 1);
                    self.expression(argument);
                }
                pair => self.operands(Work::CheckCoordinate, pair),
            },
            ExprKind::UserCall(_, arguments) => {
                self.pay(Work::CheckCall, 1);
                self.operands(Work::CheckArgument, arguments);
            }
            ExprKind::Slice(text, index) => {
                self.expression(text);
                self.slice(index);
            }
            ExprKind::Range(..) | ExprKind::Error(..) => {}
        }
    }

    /// The rest of the text moves up to make room, and so does the number itself, which is on the stack meanwhile.
    fn number(&mut self, span: Span) {
        let rest = &self.text[span.start..];
        let Ok(parsed) = self.tariff.arithmetic.calculator(&mut self.cost).parse(rest) else { return };
        let end = span.start + parsed.length;
        self.gaps_before(span.start);
        self.pay(Work::Gap, parsed.gaps_after as usize);
        self.hidden.extend(self.text.get(self.copied..end).unwrap_or_default());
        self.hidden.push(self.tariff.rules.codes.number);
        self.hidden.extend(parsed.value.to_bytes());
        self.copied = end;
        self.numbers += 1;
        let from_digit = rest.first().is_some_and(|first| first.wrapping_sub(self.tariff.rules.codes.zero) < 10);
        self.pay(if from_digit { Work::CheckNumber } else { Work::CheckNumberFromPoint }, 1);
        self.pay(Work::MakeRoom, 1);
        self.pay(Work::MovePointer, POINTERS_MOVED as usize);
        self.pay(Work::MoveByte, self.text.len() - end + 7);
    }
}

/// What stands before the `TO` of a subscript, or all of it if it has none.
fn first_of(subscript: &Expr) -> Option<&Expr> {
    match &subscript.kind {
        ExprKind::Range(from, _) => from.as_deref(),
        _ => Some(subscript),
    }
}

/// How many rows of its table the ROM tries before it finds the operator.
fn operator_row(operator: Operator) -> usize {
    match operator {
        Operator::Add => 0,
        Operator::Subtract => 1,
        Operator::Multiply => 2,
        Operator::Divide => 3,
        Operator::Power => 4,
        Operator::Compare(relation) => match comparison(relation).1 {
            Comparison::Equal => 5,
            Comparison::Greater => 6,
            Comparison::Less => 7,
            Comparison::LessOrEqual => 8,
            Comparison::GreaterOrEqual => 9,
            Comparison::NotEqual => 10,
        },
        // Only BASIC-80's parser gives the others.
        Operator::Or | Operator::Xor | Operator::Eqv | Operator::Imp | Operator::Mod | Operator::Quotient => 11,
        Operator::And => 12,
    }
}
