//! Variables and array elements.

use basic_syntax::{Expected, Expr, PartKind, Type, Variable};

use super::{Typed, depth};
use crate::microsoft::compile::{Compiler, Outcome, Parts};
use crate::microsoft::typed::{LongName, Lookup, TypedOp, VariableType};

mod cost {
    basic_time::costs! {
        // ISVAR, HAVTYP, NOARYS
        OPERAND = 17, BRACKET_TEST = 34, SQUARE_TEST = 17, NO_ARRAYS = 10, SIMPLE = 68,
        // ISARY, which keeps a long name on the stack meanwhile
        ARRAY = 50, SUBSCRIPT = 190, SUBSCRIPT_ENDS = 138, SUBSCRIPTS_END = 131, LONG_NAME = 264, LONG_NAME_WORD = 99,
    }
}

impl Compiler<'_, Typed> {
    pub(super) fn name(&mut self) -> Outcome<LongName> {
        self.scan.name().map_or_else(|| self.fail_here("a name of up to 40 characters"), Ok)
    }

    /// Notes a name that the code looks up, and what the search finds now.
    pub(super) fn lookup(&mut self, name: LongName, is_array: bool) -> u32 {
        let search =
            if is_array { self.tables.find_typed_array(&name) } else { self.tables.find_typed_variable(&name) };
        self.output.names.push(Lookup { name, search });
        self.output.names.len() as u32 - 1
    }

    /// The name at the current character, where the original looks for a subscript and finds none.
    pub(super) fn simple_variable(&mut self) -> Outcome<(u32, VariableType)> {
        self.charge(cost::BRACKET_TEST + cost::SQUARE_TEST - cost::NO_ARRAYS);
        self.bare_name(false)
    }

    /// The name at the current character, where the original does not look for a subscript.
    pub(super) fn bare_name(&mut self, is_function: bool) -> Outcome<(u32, VariableType)> {
        let name = self.name()?;
        let kind = name.kind();
        self.charge(cost::NO_ARRAYS + cost::SIMPLE);
        Ok((self.lookup(if is_function { name.of_function() } else { name }, false), kind))
    }

    /// An array's name, and its subscripts, which go on the word stack.
    pub(super) fn subscripted(&mut self, variable: &Variable, subscripts: &[Expr]) -> Outcome<(u32, VariableType)> {
        let name = self.name()?;
        self.charge(cost::BRACKET_TEST + cost::SQUARE_TEST.only_if(self.scan.current() == b'[') + cost::ARRAY);
        for (index, subscript) in (0..).zip(subscripts) {
            self.charge(cost::SUBSCRIPT);
            self.charge((cost::LONG_NAME + cost::LONG_NAME_WORD * (name.rest() / 2 + 1)).only_if(name.rest() > 0));
            self.scan.advance();
            self.deeper(depth::SUBSCRIPT + 2 * index, |this| this.expression_of(subscript, Type::Number))?;
            self.emit(TypedOp::Subscript);
            self.charge(cost::SUBSCRIPT_ENDS);
        }
        self.charge(cost::SUBSCRIPTS_END);
        self.scan.advance();
        self.blame(variable.name.span);
        let kind = name.kind();
        Ok((self.lookup(name, true), kind))
    }

    /// Pushes the address of a variable or element on the word stack.
    pub(super) fn address(&mut self, variable: &Variable) -> Outcome<VariableType> {
        self.seek(variable.name.span);
        let (op, kind) = match &variable.subscripts {
            None => self.simple_variable().map(|(name, kind)| (TypedOp::Address(name), kind))?,
            Some(subscripts) => {
                let (name, kind) = self.subscripted(variable, subscripts)?;
                (TypedOp::Element(name, subscripts.len() as u8), kind)
            }
        };
        self.emit(op);
        Ok(kind)
    }

    /// Pushes the address for `VARPTR`, which does not create a simple variable.
    pub(super) fn existing(&mut self, variable: &Variable) -> Outcome {
        if variable.subscripts.is_some() {
            return self.address(variable).map(drop);
        }
        self.simple_variable().map(|(name, _)| self.emit(TypedOp::Existing(name)))
    }

    pub(super) fn load(&mut self, variable: &Variable) -> Outcome<Type> {
        self.charge(cost::OPERAND);
        let (op, kind) = match variable.subscripts {
            None => self.simple_variable().map(|(name, kind)| (TypedOp::Load(name), kind))?,
            Some(_) => self.address(variable).map(|kind| (TypedOp::LoadIndirect(kind), kind))?,
        };
        self.emit(op);
        Ok(kind.value_type())
    }

    /// Takes the next part, which the grammar has made a variable.
    pub(super) fn variable<'p>(&mut self, parts: &mut Parts<'p>) -> Outcome<&'p Variable> {
        match self.part(parts)? {
            PartKind::Target(variable) => Ok(variable),
            _ => self.fail_here(Expected::Variable.words()),
        }
    }

    /// Takes the variable that is the next part, and pushes its address.
    pub(super) fn target(&mut self, parts: &mut Parts) -> Outcome<VariableType> {
        let variable = self.variable(parts)?;
        self.address(variable)
    }

    /// [`Self::target`] for a variable that must be a string.
    pub(super) fn text_target(&mut self, parts: &mut Parts) -> Outcome {
        let variable = self.variable(parts)?;
        let kind = self.address(variable)?;
        self.demand(Type::Text, kind.value_type(), variable.name.span)
    }
}
