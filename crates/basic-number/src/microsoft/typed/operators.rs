//! Operators on numbers of any type. The narrower operand takes the type of the wider.

use std::cmp::Ordering;

use super::calculator::Calculator;
use super::number::{Double, Number, Single};

mod cost {
    basic_time::costs! {
        // APPLOP, by the types on the left and the right, without the conversions
        INTEGERS = 175, SINGLES = 197, DOUBLES = 913, SINGLE_AND_INTEGER = 251, INTEGER_AND_SINGLE = 545,
        DOUBLE_AND_NARROWER = 913, SINGLE_AND_DOUBLE = 843, INTEGER_AND_DOUBLE = 782,
        // INTDIV, DCOMP
        DIVIDE_INTEGERS = 214, COMPARE_DOUBLES = 27, DOUBLES_EQUAL = 10, DOUBLES_DIFFER = 4,
    }
}

/// An operator that takes every type.
#[expect(missing_docs, reason = "the variants are named for their operators")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

enum Pair {
    Integers(i16, i16),
    Singles(Single, Single),
    Doubles(Double, Double),
}

impl Calculator {
    /// Gives the narrower operand the type of the wider.
    #[inline]
    fn widen(&mut self, left: Number, right: Number) -> Pair {
        let (cost, pair) = match (left, right) {
            (Number::Integer(left), Number::Integer(right)) => (cost::INTEGERS, Pair::Integers(left, right)),
            (Number::Single(left), Number::Single(right)) => (cost::SINGLES, Pair::Singles(left, right)),
            (Number::Single(left), Number::Integer(_)) => {
                (cost::SINGLE_AND_INTEGER, Pair::Singles(left, self.single(right)))
            }
            (Number::Integer(left), Number::Single(right)) => {
                (cost::INTEGER_AND_SINGLE, Pair::Singles(self.float_integer(left), right))
            }
            (Number::Double(left), Number::Double(right)) => (cost::DOUBLES, Pair::Doubles(left, right)),
            (Number::Double(left), _) => (cost::DOUBLE_AND_NARROWER, Pair::Doubles(left, self.double(right))),
            (Number::Single(_), Number::Double(right)) => {
                (cost::SINGLE_AND_DOUBLE, Pair::Doubles(self.double(left), right))
            }
            (Number::Integer(_), Number::Double(right)) => {
                (cost::INTEGER_AND_DOUBLE, Pair::Doubles(self.double(left), right))
            }
        };
        self.charge(cost);
        pair
    }

    /// Applies an operator. `/` makes singles of integers.
    pub fn operate(&mut self, operation: Operation, left: Number, right: Number) -> Number {
        match self.widen(left, right) {
            Pair::Integers(left, right) => match operation {
                Operation::Add => self.add_integers(left, right),
                Operation::Subtract => self.subtract_integers(left, right),
                Operation::Multiply => self.multiply_integers(left, right),
                Operation::Divide => {
                    self.charge(cost::DIVIDE_INTEGERS);
                    let (left, right) = (self.float_integer(left), self.float_integer(right));
                    Number::Single(self.divide_singles(left, right))
                }
            },
            Pair::Singles(left, right) => Number::Single(match operation {
                Operation::Add => self.add_singles(left, right),
                Operation::Subtract => self.subtract_singles(left, right),
                Operation::Multiply => self.multiply_singles(left, right),
                Operation::Divide => self.divide_singles(left, right),
            }),
            Pair::Doubles(left, right) => Number::Double(match operation {
                Operation::Add => self.add_doubles(left, right),
                Operation::Subtract => self.subtract_doubles(left, right),
                Operation::Multiply => self.multiply_doubles(left, right),
                Operation::Divide => self.divide_doubles(left, right),
            }),
        }
    }

    /// How `left` compares with `right`.
    pub fn compare(&mut self, left: Number, right: Number) -> Ordering {
        match self.widen(left, right) {
            Pair::Integers(left, right) => self.compare_integers(left, right),
            Pair::Singles(left, right) => {
                self.residue = right.sign_byte();
                self.compare_singles(left, right)
            }
            Pair::Doubles(left, right) => {
                self.residue = left.sign_byte();
                let ordering = self.compare_doubles(left, right);
                self.charge(cost::COMPARE_DOUBLES);
                self.charge(if ordering.is_eq() { cost::DOUBLES_EQUAL } else { cost::DOUBLES_DIFFER });
                if ordering.is_eq() { ordering } else { self.end_comparison(ordering) }
            }
        }
    }

    /// What `NEXT` does with a counter: adds the step, if there is one, and says how the limit compares with the sum.
    /// `None` if an integer overflows. All three must be integers, or singles.
    pub fn step_counter(&mut self, counter: Number, step: Option<Number>, limit: Number) -> Option<(Number, Ordering)> {
        let sum = match (counter, step) {
            (Number::Integer(counter), Some(Number::Integer(step))) => self.add_integers(counter, step),
            (Number::Single(counter), Some(Number::Single(step))) => Number::Single(self.add_singles(counter, step)),
            _ => counter,
        };
        match (limit, sum) {
            (Number::Integer(limit), Number::Integer(value)) => Some((sum, self.compare_integers(limit, value))),
            (Number::Single(limit), Number::Single(value)) => Some((sum, self.compare_singles(limit, value))),
            _ => None,
        }
    }
}
