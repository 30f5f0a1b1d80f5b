//! The operators that need more than one call of the calculator.

use std::cmp::Ordering;

use basic_number::microsoft::typed::{Number, Precision};
use basic_syntax::{Operator, Relation};
use basic_time::Cycles;

use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::fast_path::holds;

mod cost {
    basic_time::costs! {
        // NUMREL
        HOLD_SINGLE = 45, HOLD_DOUBLE = 120,
        // DANDOR, for each operator that is tried before the one that it is
        BY_MOD = 17, BITWISE = 149, NEXT_OPERATOR = 17, COMPLEMENTS = 8,
    }
}

impl Basic {
    /// Puts the accumulator aside as a left operand.
    pub(super) fn hold(&mut self) {
        self.charge(match self.work.value.precision() {
            Precision::Integer => Cycles::ZERO,
            Precision::Single => cost::HOLD_SINGLE,
            Precision::Double => cost::HOLD_DOUBLE,
        });
        self.work.values.push(self.work.value);
    }

    /// A comparison gives -1 if it holds, and otherwise 0.
    pub(super) fn set_outcome(&mut self, relation: Relation, ordering: Ordering) {
        self.work.value = Number::Integer(-i16::from(holds(relation, ordering)));
    }

    pub(super) fn typed_power(&mut self) -> Result<(), Error> {
        let (base, power) = (self.pop_value(), self.work.value);
        let Number::Single(base) = base else { return Err(Code::TypeMismatch.into()) };
        let result = self.compute(|it| {
            let power = it.single(power);
            it.power(base, power)
        });
        let no_root = |_| Error::because(Code::IllegalQuantity, "a negative number has no power that is not whole");
        self.set_typed(Number::Single(result.map_err(no_root)?));
        Ok(())
    }

    /// `MOD`, `\` and the logical operators, whose left operand is on the word stack.
    pub(super) fn on_integers(&mut self, operator: Operator) -> Result<Number, Error> {
        let (right, left) = (self.rounded()?, self.pop_word() as i16);
        let (tried, complements, bits) = match operator {
            Operator::Mod => return Ok(Number::Integer(self.compute(|it| it.remainder(left, right))?)),
            Operator::Quotient => {
                self.charge(cost::BY_MOD);
                return Ok(self.compute(|it| it.quotient(left, right))?);
            }
            Operator::Or => (0, 0, left | right),
            Operator::And => (1, 0, left & right),
            Operator::Xor => (2, 0, left ^ right),
            Operator::Eqv => (3, 1, !(left ^ right)),
            _ => (3, 2, !left | right),
        };
        self.charge(cost::BITWISE + cost::NEXT_OPERATOR * tried + cost::COMPLEMENTS * complements);
        Ok(Number::Integer(bits))
    }
}
