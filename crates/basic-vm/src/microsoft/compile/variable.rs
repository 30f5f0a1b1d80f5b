//! Variables and array elements, as values and as targets.

use basic_syntax::{Expr, Name, PartKind, Type, Variable};

use super::{Compiler, Outcome, Parts};
use crate::microsoft::costs::Conditional;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::op::{Op, Overhead, Slot, SlowOp, Subscripted};
use crate::microsoft::tables::{Key, Kind};

/// Where a value is to go.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Simple(Slot, Kind),
    /// Its address is on the word stack.
    Element(Kind),
    Reserved(u8),
}

impl Target {
    pub fn kind(self) -> Kind {
        match self {
            Self::Simple(_, kind) | Self::Element(kind) => kind,
            Self::Reserved(_) => Kind::Text,
        }
    }
}

impl Compiler<'_> {
    /// Reads a name, up to the character after its suffix.
    pub(super) fn read_name(&mut self, name: &Name) {
        let costs = &self.rules.costs;
        self.blame(name.span);
        self.charge(costs.name);
        self.charge(costs.name_second.when(name.letters.len() > 1));
        self.scan
            .refund(costs.name_second_letter.when(name.letters.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic)));
        self.scan.test_letter();
        for _ in 0..name.letters.len() {
            if self.scan.next().is_ascii_digit() {
                self.charge(costs.name_digit);
            } else {
                self.charge(costs.name_other);
                self.scan.test_letter();
            }
        }
        if let Some(suffix) = name.suffix {
            self.charge(if suffix == b'$' { costs.name_dollar } else { costs.name_percent });
            self.scan.next();
        }
        self.charge(costs.name_end);
    }

    /// The address of a variable, if it exists already. Its place in the table, and so the search's cost, is fixed.
    fn resolve(&mut self, key: Key) -> Option<u16> {
        let search = self.tables.find_variable(key);
        let address = search.found?;
        self.charge_overhead(Overhead::FindingVariables, search.cycles);
        Some(address)
    }

    /// Finds or creates a simple variable.
    pub(super) fn slot(&mut self, key: Key) -> Slot {
        self.resolve(key).map_or_else(
            || {
                self.emit(SlowOp::Declare(key));
                self.instrumentation.guards = true;
                Slot::Named(key)
            },
            Slot::At,
        )
    }

    pub(super) fn slot_address(&mut self, slot: Slot) {
        self.emit(match slot {
            Slot::At(address) => Op::Address(address),
            Slot::Named(key) => SlowOp::AddressNamed(key).into(),
        });
    }

    fn reserved(&self, key: Key) -> Option<u8> {
        self.rules.reserved.iter().position(|(name, _)| *name == key.0).map(|index| index as u8)
    }

    /// Pays for the search of all variables that must fail before the ROM tries the machine's own, such as `TI`.
    fn charge_failed_search(&mut self, key: Key) {
        self.charge_overhead(Overhead::FindingVariables, self.tables.find_variable(key).cycles);
        self.charge(self.rules.costs.variable_unset);
    }

    pub(super) fn load(&mut self, variable: &Variable) -> Outcome<Type> {
        let (costs, key) = (&self.rules.costs, Key::of(&variable.name));
        self.read_name(&variable.name);
        let kind = key.kind();
        self.charge(match kind {
            Kind::Text => costs.text_variable,
            Kind::Integer => costs.integer_variable,
            Kind::Real | Kind::Function => costs.number_variable,
        });
        if let Some(subscripts) = &variable.subscripts {
            let array = self.subscripted(&variable.name, subscripts)?;
            if self.instrumentation.notes_variables {
                self.element(array);
                self.emit(SlowOp::LoadIndirect(kind));
            } else {
                self.emit_element(Op::LoadElement, array);
            }
        } else if let Some(index) = self.reserved(key) {
            self.charge_failed_search(key);
            self.emit(SlowOp::LoadReserved(index));
        } else {
            self.note(SlowOp::NoteVariable(key));
            match (self.resolve(key), kind) {
                (None, _) => self.emit(SlowOp::LoadNamed(key)),
                (Some(address), Kind::Text) => self.emit(Op::TextVariable(address)),
                (Some(address), Kind::Integer) => self.emit(Op::LoadInteger(address)),
                (Some(address), _) => self.emit(Op::Load(address)),
            }
        }
        Ok(kind.value_type())
    }

    /// Adds an operation that notes a variable, if this text is to.
    pub(super) fn note(&mut self, op: SlowOp) {
        if self.instrumentation.notes_variables {
            self.emit(op);
        }
    }

    /// Pushes the address of an element whose subscripts have been evaluated.
    fn element(&mut self, array: Subscripted) {
        self.emit_element(Op::Element, array);
        self.note(SlowOp::NoteElement(array.key));
    }

    /// Evaluates subscripts, of which the last is left in the accumulator.
    pub(super) fn subscripted(&mut self, name: &Name, subscripts: &[Expr]) -> Outcome<Subscripted> {
        let (costs, key) = (&self.rules.costs, Key::of(name));
        self.charge(costs.array);
        self.charge(
            costs.integer_element.when(key.kind() == Kind::Integer) + costs.text_element.when(key.kind() == Kind::Text),
        );
        for (index, subscript) in subscripts.iter().enumerate() {
            if index > 0 {
                self.emit(Op::Subscript);
            }
            self.scan.next();
            self.deeper(self.rules.depths.subscript + 2 * index as u16, |this| this.number(subscript))?;
            self.charge(costs.subscript);
            self.blame(subscript.span);
        }
        self.scan.expect();
        let search = self.tables.find_array(key);
        if search.found.is_some() {
            self.charge_overhead(Overhead::FindingVariables, search.cycles);
        } else {
            self.instrumentation.guards = true;
        }
        self.blame(name.span);
        let first = self.tables.word(self.rules.pointers.arrays);
        let offset = search.found.map(|array| array.wrapping_sub(first));
        match u8::try_from(subscripts.len()) {
            Ok(subscripts) => Ok(Subscripted { key, offset, kind: key.kind(), subscripts, last: None }),
            Err(_) => self.fail(Code::OutOfMemory),
        }
    }

    pub(super) fn variable_part<'p>(&mut self, parts: &mut Parts<'p>) -> Outcome<&'p Variable> {
        match self.part(parts)? {
            PartKind::Target(variable) => Ok(variable),
            _ => self.fail_here("a variable"),
        }
    }

    pub(super) fn target_part(&mut self, parts: &mut Parts) -> Outcome<Target> {
        let variable = self.variable_part(parts)?;
        let target = self.target(variable)?;
        self.note(SlowOp::NoteTarget);
        Ok(target)
    }

    pub(super) fn target(&mut self, variable: &Variable) -> Outcome<Target> {
        let key = Key::of(&variable.name);
        self.read_name(&variable.name);
        match (&variable.subscripts, self.reserved(key)) {
            (Some(subscripts), _) => {
                let array = self.subscripted(&variable.name, subscripts)?;
                self.element(array);
                Ok(Target::Element(key.kind()))
            }
            (None, Some(index)) if key.kind() == Kind::Text => {
                self.charge_failed_search(key);
                Ok(Target::Reserved(index))
            }
            (None, Some(_)) => {
                self.fail(Error::because(Code::Syntax, format!("the machine keeps {key}, and it cannot be set")))
            }
            (None, None) => {
                let slot = self.slot(key);
                self.note(SlowOp::NoteVariable(key));
                Ok(Target::Simple(slot, key.kind()))
            }
        }
    }

    /// Leaves the address of a target on the word stack.
    pub(super) fn push_address(&mut self, target: Target) -> Outcome {
        match target {
            Target::Simple(slot, _) => self.slot_address(slot),
            Target::Element(_) => {}
            Target::Reserved(_) => return self.fail_here("an ordinary variable"),
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, target: Target) {
        match target {
            Target::Simple(Slot::At(address), Kind::Real) => self.emit(Op::Store(address)),
            Target::Simple(slot, kind) => {
                self.slot_address(slot);
                self.assign(Target::Element(kind));
            }
            Target::Element(kind) => self.emit(Op::Assign(kind)),
            Target::Reserved(index) => self.emit(SlowOp::AssignReserved(index)),
        }
    }

    pub(super) fn lone_variable(&mut self) -> Outcome {
        let Some((variable, _)) = self.rules.dialect.parse_variable(&self.text_to_parse(), 0) else {
            return self.fail_here("a variable");
        };
        let target = self.target(&variable)?;
        self.push_address(target)?;
        self.emit(SlowOp::AddressArgument);
        self.emit(SlowOp::Finish(self.scan.at));
        Ok(())
    }
}
