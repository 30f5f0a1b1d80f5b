//! Joining instructions that often follow one another, which saves the host from choosing each.

use basic_time::Cycles;

use super::Compiler;
use crate::microsoft::op::{Instruction, Op, Operands, Subscripted, Unit};

impl Compiler<'_> {
    fn last_op(&self) -> Option<Op> {
        self.output.code.last().map(|last| last.op)
    }

    /// Takes back the last instruction if it loads a variable, and gives the variable.
    fn retract_load(&mut self) -> Option<u16> {
        let Some(Op::Load(address)) = self.last_op() else { return None };
        self.retract();
        Some(address)
    }

    /// Takes back operands that are lone variables or constants. The right one's code starts at `start`, after a push.
    pub(super) fn fuse_operands(&mut self, start: usize) -> Operands {
        let [Instruction { op: right @ (Op::Load(_) | Op::Constant(_)), .. }] = self.output.code[start..] else {
            return Operands::Stacked;
        };
        self.retract();
        self.retract();
        match (self.retract_load(), right) {
            (Some(left), Op::Constant(right)) => Operands::VariableAndConstant(left, right),
            (None, Op::Constant(right)) => Operands::AndConstant(right),
            (Some(left), Op::Load(right)) => Operands::Variables(left, right),
            (None, Op::Load(right)) => Operands::AndVariable(right),
            _ => Operands::Stacked,
        }
    }

    pub(super) fn emit_element(&mut self, op: fn(Subscripted) -> Op, array: Subscripted) {
        let last = array.offset.and_then(|_| self.retract_load());
        self.emit(op(Subscripted { last, ..array }));
    }

    /// The test of an `IF`, whose false branch is yet to be filled in.
    pub(super) fn emit_test(&mut self) {
        let Some(Op::Compare(relation, operands)) = self.last_op() else { return self.emit(Op::Unless(0)) };
        self.retract();
        self.emit(Op::UnlessRelated(relation, 0, operands));
    }

    pub(super) fn emit_next(&mut self, variable: Option<u16>) {
        let is_first = self.output.sites.last().is_none_or(|last| last.unit != self.unit);
        let first_after = if let Unit::Statement(separator) = self.unit { is_first.then_some(separator) } else { None };
        self.emit(Op::Next { variable, first_after });
    }

    /// Joins an assignment and the end of its statement.
    pub(super) fn fuse_ending(&mut self) {
        let [.., store, Instruction { cycles: Cycles::ZERO, op: Op::Goto(separator) }] = &mut self.output.code[..]
        else {
            return;
        };
        store.op = match store.op {
            Op::Store(address) => Op::StoreLast(address, *separator),
            Op::Assign(kind) => Op::AssignLast(kind, *separator),
            _ => return,
        };
        self.retract();
    }
}
