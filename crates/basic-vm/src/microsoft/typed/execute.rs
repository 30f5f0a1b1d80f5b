//! BASIC-80's fast path, and the routine for each instruction.

use basic_number::microsoft::typed::{Number, Precision};

use super::layout::CONSTANT_RESIDUE;
use super::op::{DeviceOp, TypedOp};
use crate::microsoft::argument::Argument;
use crate::microsoft::basic::{Basic, Flow};
use crate::microsoft::cache::Cache;
use crate::microsoft::devices::Devices;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::fast_path::FastExit;
use crate::microsoft::op::Op;
use crate::microsoft::strings::Text;

/// What follows an operation of the fast path.
pub(super) enum Then {
    Next,
    Instruction(u32),
    /// The statement after this separator, and the number of its line if that is another.
    Statement(u16, Option<u16>),
}

impl Basic {
    /// Goes from statement to statement, until the cycles reach `fast_until` or an instruction needs a device.
    pub(in crate::microsoft) fn typed_fast_path(&mut self, cache: &Cache, next: &mut usize) -> Result<FastExit, Error> {
        loop {
            let (index, instruction) = (*next, &cache.output.code[*next]);
            *next += 1;
            self.charge(instruction.cycles);
            let then = match instruction.op {
                Op::Typed(op) => self.typed_op(cache, op, cache.output.sites[index].line)?,
                Op::Goto(separator) => Then::Statement(separator, None),
                _ => return Ok(FastExit::SlowOp),
            };
            match then {
                Then::Next if self.work.alert.is_some() => return Ok(FastExit::SlowOp),
                Then::Next => {}
                Then::Instruction(instruction) => *next = instruction as usize,
                Then::Statement(separator, line) => match cache.entries().get(usize::from(separator)) {
                    Some(entry) if self.cycles + entry.lead() < self.fast_until && self.can_chain(cache) => {
                        self.charge(entry.lead());
                        *next = entry.instruction as usize;
                    }
                    _ => return Ok(FastExit::Boundary(separator, line)),
                },
            }
        }
    }

    /// Whether the compiled code is still right, and has the stack that it needs.
    fn can_chain(&self, cache: &Cache) -> bool {
        !self.ram.is_disturbed() && cache.stack <= self.stack_room()
    }

    /// Carries out an operation in the line with this number.
    #[inline(always)]
    fn typed_op(&mut self, cache: &Cache, op: TypedOp, line: u16) -> Result<Then, Error> {
        let (name, value) = (|index: u32| &cache.output.names[index as usize], self.work.value);
        match op {
            TypedOp::Guard(need) => self.typed_guard(need)?,
            TypedOp::Constant(number) => self.load_constant(number),
            TypedOp::PassConstant(residue) => self.ram[CONSTANT_RESIDUE] = residue,
            TypedOp::Unsigned(number) => self.compute_value(|it| it.unsigned(number)),
            TypedOp::Text(address, length) => self.core().push_temporary(Text { address, length })?,

            TypedOp::Load(index) => self.load_variable(name(index)),
            TypedOp::Probe(index) => _ = self.probe(name(index)),
            TypedOp::Declare(index) => _ = self.typed_address(name(index))?,
            TypedOp::Address(index) => self.typed_address(name(index)).map(|it| self.work.words.push(it))?,
            TypedOp::Existing(index) => {
                let unset = || Error::because(Code::IllegalQuantity, format!("{} has not been set", name(index).name));
                self.probe(name(index)).map(|it| self.work.words.push(it)).ok_or_else(unset)?;
            }
            TypedOp::Subscript => self.push_subscript()?,
            TypedOp::Element(index, count) => {
                self.typed_element(name(index), count).map(|it| self.work.words.push(it))?
            }
            TypedOp::LoadIndirect(kind) => {
                let address = self.pop_word();
                self.load_typed(address, kind);
            }
            TypedOp::Assign(kind) => {
                let address = self.pop_word();
                self.assign_typed(address, kind)?;
            }
            TypedOp::Dim(index, count) => self.typed_dim(name(index), count)?,
            TypedOp::Erase(index) => self.erase(name(index))?,
            TypedOp::PushArrays => self.work.words.push(self.word(self.rules.pointers.arrays)),
            TypedOp::Swap(kind) => self.swap(kind)?,
            TypedOp::DefaultType(kind, first, last) => self.set_default_type(kind, first, last),
            TypedOp::CheckBaseUnset => self.check_base_unset()?,
            TypedOp::OptionBase(base) => self.set_base(base),

            TypedOp::Hold => self.hold(),
            TypedOp::HoldSingle => self.convert(Precision::Single).map(|single| self.work.values.push(single))?,
            TypedOp::HoldInteger => self.rounded().map(|integer| self.work.words.push(integer as u16))?,
            TypedOp::HoldText => self.work.words.push(self.work.text),
            TypedOp::Byte => self.typed_byte(value).map(|byte| self.work.words.push(byte.into()))?,
            TypedOp::Word => self.typed_word(value).map(|word| self.work.words.push(word))?,
            TypedOp::FromOne if self.work.words.last() == Some(&0) => {
                return Err(Error::because(Code::IllegalQuantity, "the places in a string are counted from 1"));
            }
            TypedOp::FromOne => {}
            TypedOp::Arithmetic(operation) => {
                let left = self.pop_value();
                self.compute_value(|it| it.operate(operation, left, value));
            }
            TypedOp::Power => self.typed_power()?,
            TypedOp::Integers(operator) => self.on_integers(operator).map(|it| self.set_typed(it))?,
            TypedOp::Compare(relation) => {
                let left = self.pop_value();
                let ordering = self.compute(|it| it.compare(left, value));
                self.set_outcome(relation, ordering);
            }
            TypedOp::CompareText(relation) => {
                let ordering = self.core().compare_texts();
                self.set_outcome(relation, ordering);
            }
            TypedOp::Join => self.core().join()?,
            TypedOp::Negate => self.compute_value(|it| it.negate(value)),
            TypedOp::Not => self.work.value = Number::Integer(!self.rounded()?),
            TypedOp::Function(keyword, count) => self.typed_function(keyword, count)?,
            TypedOp::OwnText => self.own_typed_text()?,
            TypedOp::AssignMiddle(count) => self.assign_typed_middle(count)?,
            TypedOp::Justify(keyword) => self.justify(keyword)?,
            TypedOp::BeginFormat => self.work.words.extend([self.work.text, 0]),
            TypedOp::Randomize => self.randomize()?,

            TypedOp::Unless(instruction) if self.compute(|it| it.sign(value)) == 0 => {
                return Ok(Then::Instruction(instruction));
            }
            TypedOp::Unless(_) => {}
            TypedOp::Jump(jump, at) => return self.jump(jump, at, line),
            TypedOp::On(jump, at) => return self.choose(jump, at, line),
            TypedOp::Return => return self.typed_return(),
            TypedOp::BeginLoop(kind, body) => self.begin_loop(kind, body)?,
            TypedOp::HoldBound(kind, is_step) => self.hold_bound(kind, is_step)?,
            TypedOp::HoldUnitStep(step) => self.work.values.push(step),
            TypedOp::For { body, next } => self.push_for(body, next, line),
            TypedOp::Next { at, is_named, is_first } => return self.typed_next(at, is_named, is_first),
            TypedOp::Loop { end, condition } => self.enter_while(end, condition, line)?,
            TypedOp::EndLoop => self.leave_while(),

            TypedOp::Define(text) => {
                let function = self.pop_word();
                self.set_word(function, text);
            }
            TypedOp::Defined(index) => self.push_function(name(index))?,
            TypedOp::HoldArgument(of) => self.hold_argument(of),

            TypedOp::OnError(handler) => self.set_handler(handler)?,
            TypedOp::Raise => return Err(self.raised()),
            TypedOp::EndHandler => self.end_handler()?,
            TypedOp::Resume { next } => return Ok(self.resume_after_error(next)),

            TypedOp::Restore(line) => self.restore_to(line)?,
            TypedOp::BeginRead => self.begin_read(),
            TypedOp::BeginAnswer => self.begin_answer(),
            TypedOp::EndRead => self.set_word(self.rules.pointers.data, self.item),
            TypedOp::Size if self.rounded()? < 0 => return Err(Code::IllegalQuantity.into()),
            TypedOp::Size => {}
            TypedOp::Reserve { top, stack } => self.reserve(top, stack)?,
        }
        Ok(Then::Next)
    }

    /// Carries out the operation that comes before the instruction `next`.
    pub(in crate::microsoft) fn device_op(
        &mut self,
        cache: &Cache,
        devices: &mut dyn Devices,
        op: DeviceOp,
        next: usize,
    ) -> Result<Flow, Error> {
        match op {
            DeviceOp::Print(of) => self.print_item(devices, of)?,
            DeviceOp::Write(of) => self.write_item(devices, of)?,
            DeviceOp::Show => self.print_string(devices)?,
            DeviceOp::Character(code) => devices.print(self, code)?,
            DeviceOp::Comma => self.next_zone(devices)?,
            DeviceOp::Tab(keyword) => self.typed_tab(devices, keyword)?,
            DeviceOp::Select { input } => self.select_file(devices, input)?,
            DeviceOp::Literals { is_last } => self.print_literals(devices, is_last)?,
            DeviceOp::Field(of) => self.print_field(devices, of)?,

            DeviceOp::Ask { keeps_line_open } => return self.typed_ask(devices, keeps_line_open),
            DeviceOp::AskForSeed => self.print_message(devices, b"Random number seed (-32768 to 32767)? ")?,
            DeviceOp::TakeSeed(again) if !self.take_seed()? => return Ok(Flow::Instruction(again as usize)),
            DeviceOp::TakeSeed(_) => {}
            DeviceOp::CheckItem(kind) => return self.check_item(devices, kind),
            DeviceOp::CheckEnd => return self.check_end(devices),
            DeviceOp::Take(kind) => self.take_item(kind)?,
            DeviceOp::Taken => self.end_item_taken()?,
            DeviceOp::TakeFromFile(kind) => self.take_from_file(devices, kind)?,
            DeviceOp::TakeLine => self.take_answer()?,

            DeviceOp::Peek => {
                let address = self.pop_word();
                self.work.value = Number::Integer(self.peek(devices, address).into());
            }
            DeviceOp::Poke => return self.statement(devices, basic_syntax::Keyword::Poke, 2),
            DeviceOp::RefuseIfTrapping(name) if self.is_trapping() => {
                self.typed_address(&cache.output.names[name as usize])?;
                return Err(Error::because(Code::Syntax, "BASIC-80 has no CLS"));
            }
            DeviceOp::RefuseIfTrapping(_) => {}
            DeviceOp::Call(count) => return self.call_typed(cache, count, next),
            DeviceOp::EndBody(of) => return self.end_typed_call(devices, of),
            DeviceOp::Argument => self.arguments.push(Argument::Typed(self.work.value)),
        }
        self.report_alert(devices)
    }
}
