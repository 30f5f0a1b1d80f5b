//! The syntax check that the ROM makes of a string before it evaluates it, which also adds the hidden numbers.

use basic_number::sinclair::{Cost, NumberError};
use basic_syntax::{Expr, ExprKind, Span, Type};

use super::basic::{Basic, Purpose};
use super::cache::Checked;
use super::code::Unit;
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
        self.chores.converting_literals += u64::from(cost.cycles());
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
                self.cache.checked.insert(text.to_vec(), checked.clone());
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
                _ => self.nonsense(text, problem.span.start, problem.expected),
            });
        }
        if text[expression.span.end..].iter().any(|&code| (codes.ignored)(code) == 0) {
            return Err(self.nonsense(text, expression.span.end, "an operator"));
        }
        let mut check =
            Check { tariff: &self.tariff, text, copied: 0, hidden: Vec::new(), numbers: 0, cost: Cost::ZERO };
        check.whole(&expression);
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

    fn whole(&mut self, expression: &Expr) {
        self.pay(Work::CheckExpression, 1);
        self.expression(expression);
    }

    fn indices<'e>(&mut self, indices: impl IntoIterator<Item = &'e Expr>) {
        for index in indices {
            self.pay(Work::CheckSubscript, 1);
            match &index.kind {
                ExprKind::Range(from, to) => [from, to].into_iter().flatten().for_each(|limit| self.whole(limit)),
                _ => self.whole(index),
            }
        }
    }

    fn expression(&mut self, expression: &Expr) {
        match &expression.kind {
            ExprKind::Number => self.number(expression.span),
            ExprKind::Text(span) => {
                self.pay(Work::CheckText, 1);
                self.pay(Work::TextCharacter, span.range().len());
            }
            ExprKind::Variable(variable) => {
                self.pay(Work::CheckVariable, 1);
                self.pay(Work::NameCharacter, variable.name.letters.len() - 1);
                self.indices(variable.subscripts.iter().flatten().chain(&variable.slices));
            }
            ExprKind::Group(inner) => {
                self.pay(Work::Brackets, 1);
                self.whole(inner);
            }
            ExprKind::Binary(operator, _, left, right) => {
                self.expression(left);
                self.pay(Work::CheckOperator, 1);
                self.pay(Work::CheckOperatorRow, operator_row(*operator));
                self.expression(right);
            }
            ExprKind::Unary(_, operand) => {
                self.pay(Work::CheckFunction, 1);
                self.expression(operand);
            }
            ExprKind::Call(_, arguments) if arguments.is_empty() => self.pay(Work::CheckConstant, 1),
            ExprKind::Call(_, arguments) if arguments.len() == 1 => {
                self.pay(Work::CheckFunction, 1);
                self.expression(&arguments[0]);
            }
            ExprKind::Call(_, arguments) | ExprKind::UserCall(_, arguments) => {
                self.pay(Work::CheckConstant, 1);
                self.indices(arguments);
            }
            ExprKind::Slice(text, index) => {
                self.expression(text);
                self.indices([&**index]);
            }
            ExprKind::Range(..) | ExprKind::Error(..) => {}
        }
    }

    /// The rest of the text moves up to make room, and so does the number itself, which is on the stack meanwhile.
    fn number(&mut self, span: Span) {
        let rest = &self.text[span.start..];
        let Ok(parsed) = self.tariff.arithmetic.calculator(&mut self.cost).parse(rest) else { return };
        let end = span.start + parsed.length;
        self.hidden.extend(self.text.get(self.copied..end).unwrap_or_default());
        self.hidden.push(self.tariff.rules.codes.number);
        self.hidden.extend(parsed.value.to_bytes());
        self.copied = end;
        self.numbers += 1;
        self.pay(Work::CheckNumber, 1);
        self.pay(Work::MakeRoom, 1);
        self.pay(Work::MovePointer, POINTERS_MOVED as usize);
        self.pay(Work::MoveByte, self.text.len() - end + 7);
    }
}

/// How many rows of its table the ROM tries before it finds the operator.
fn operator_row(operator: basic_syntax::Operator) -> usize {
    use basic_syntax::Operator::*;
    match operator {
        Add => 0,
        Subtract => 1,
        Multiply => 2,
        Divide => 3,
        Power => 4,
        Compare(relation) if relation.less == relation.greater && relation.equal => 5,
        Compare(_) => 8,
        Or => 11,
        And => 12,
    }
}
