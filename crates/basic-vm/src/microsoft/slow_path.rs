//! The instructions that are rare or need a device.

use basic_syntax::Keyword;
use basic_time::Cycles;

use super::argument::Argument;
use super::basic::{Basic, Flow, Phase};
use super::cache::Cache;
use super::devices::{Devices, Event};
use super::error::Error;
use super::op::{Op, Overhead, SlowOp};

impl Basic {
    /// Carries out the operation that comes before the instruction `next`.
    pub(super) fn slow_path(
        &mut self,
        cache: &Cache,
        devices: &mut dyn Devices,
        op: SlowOp,
        next: usize,
    ) -> Result<Flow, Error> {
        match op {
            SlowOp::Fail(index) => return Err(cache.output.errors[index as usize].clone()),
            SlowOp::Guard(need) => self.guard(need)?,
            SlowOp::Profile(overhead, cycles) => self.add_to_profile(overhead, cycles),

            SlowOp::LoadNamed(key) => self.load_named(key),
            SlowOp::Declare(key) => self.declare(key)?,
            SlowOp::AddressNamed(key) => self.push_address(key)?,
            SlowOp::Dim(array) => self.dim(array)?,
            SlowOp::LoadIndirect(kind) => {
                let address = self.pop_word();
                self.core().load(address, kind);
            }
            SlowOp::NoteVariable(key) => self.note_variable(key, self.tables().find_variable(key).found),
            SlowOp::NoteElement(key) => self.note_variable(key, self.work.words.last().copied()),
            SlowOp::NoteParameter => self.note_parameter(),
            SlowOp::NoteTarget => self.note_target(),
            SlowOp::LoadReserved(index) => {
                devices.reserved_variable(self, self.rules.reserved[usize::from(index)].1)?;
                return Ok(self.after_wait());
            }
            SlowOp::AssignReserved(index) => {
                let text = self.core().take_text();
                devices.set_reserved_variable(self, self.rules.reserved[usize::from(index)].1, &text)?;
            }

            SlowOp::OfferOperand(before) => return self.offer_operand(cache, devices, before, next),
            SlowOp::EndOperand(_) => {}

            SlowOp::Not => {
                let bits = self.integer(self.number)?;
                self.set_integer(!bits);
            }
            SlowOp::Function(keyword, count) => self.function(devices, keyword, count)?,
            SlowOp::PushArraysEnd => self.work.words.push(self.arrays_end()),
            SlowOp::OwnText => self.core().own_text()?,
            SlowOp::AssignMiddle(count) => self.core().assign_middle(count)?,

            SlowOp::Define(body) => self.define(body),
            SlowOp::Call => return self.call(cache, next),
            SlowOp::EndBody => return Ok(self.end_call()),
            SlowOp::Finish(end) => {
                self.set_text_pointer(end);
                return Ok(Flow::Leave);
            }

            SlowOp::NextIndirect => return self.step_named_loop(),
            SlowOp::UnlessChosen(otherwise) => match self.pop_byte().wrapping_sub(1) {
                0 => {}
                remaining => {
                    self.work.words.push(remaining.into());
                    return Ok(Flow::Instruction(otherwise as usize));
                }
            },
            SlowOp::DropWord => drop(self.work.words.pop()),
            SlowOp::Jump(instruction) => return Ok(Flow::Instruction(instruction as usize)),
            SlowOp::Resume => self.phase = Phase::Resuming,
            SlowOp::Halt(keyword, separator) => self.end_or_stop(devices, keyword, separator),
            SlowOp::Statement(keyword, count) => return self.statement(devices, keyword, count),
            SlowOp::Run { .. } => {
                devices.notice(self, Event::Run);
                self.clear_with(devices);
            }
            SlowOp::List(first, last) => self.begin_list(first, last),
            SlowOp::RefuseIfDirect => self.refuse_if_direct()?,
            SlowOp::Pause => {}

            SlowOp::PrintNumber { space, last } => self.print_number(devices, space, last)?,
            SlowOp::PrintText { last, is_item } => self.print_text(devices, is_item, last)?,
            SlowOp::NewLine => self.new_line(devices)?,
            SlowOp::Comma => self.comma(devices)?,
            SlowOp::Tab(keyword) => self.tab(devices, keyword == Keyword::Tab)?,
            SlowOp::Select { input } => self.select(devices, input)?,
            SlowOp::SelectPrinter => self.select_printer(devices)?,
            SlowOp::Deselect { tell: true } => self.deselect(devices),
            SlowOp::Deselect { tell: false } => self.set_channel(0),

            SlowOp::BeginRead => self.begin_read(),
            SlowOp::BeginGet => self.begin_get(),
            SlowOp::Ask { prompt } => return self.ask(devices, prompt),
            SlowOp::AskMore => return self.ask_more(devices),
            SlowOp::Answered { empty_skips } => return self.answered(devices, empty_skips),
            SlowOp::Take(kind) => self.take(devices, kind)?,
            SlowOp::Taken => return self.taken(devices),
            SlowOp::TakeLine => self.take_line()?,
            SlowOp::EndRead => self.end_read(devices)?,

            SlowOp::NumberArgument => self.arguments.push(Argument::Number(self.number)),
            SlowOp::TextArgument => {
                let text = self.core().take_text();
                self.arguments.push(Argument::Text(text));
            }
            SlowOp::AddressArgument => {
                let address = self.pop_word();
                self.arguments.push(Argument::Variable(address));
            }
            SlowOp::DescriptorArgument => {
                if self.rules.usr_releases_text {
                    self.core().release_text();
                }
                self.arguments.push(Argument::Variable(self.work.text));
            }
            SlowOp::KeptArgument => self.arguments.push(Argument::Variable(self.work.text)),
            SlowOp::ReleaseText => {
                let descriptor = self.pop_word();
                self.core().release(descriptor);
            }
            SlowOp::ArrayArgument(key) => {
                let array = self.whole_array(key)?;
                self.arguments.push(Argument::Array(array));
            }
            SlowOp::LineArgument(number) => self.arguments.push(Argument::Line(number)),
            SlowOp::WordArgument(keyword) => self.arguments.push(Argument::Word(keyword)),
            SlowOp::MarkArgument(mark) => self.arguments.push(Argument::Mark(mark)),
            SlowOp::DeviceCommand(keyword, count, end) => {
                self.call_device(count, end, |basic, arguments| devices.command(basic, keyword, arguments))?;
                // A finished statement goes on from the text pointer and not from a site, since its text may have moved.
                let is_last = matches!(cache.output.code[next].op, Op::Slow(SlowOp::Resume));
                return Ok(if is_last { Flow::Next } else { self.after_wait() });
            }
            SlowOp::DeviceFunction(keyword, count, end) => {
                self.call_device(count, end, |basic, arguments| devices.function(basic, keyword, arguments))?;
                return Ok(self.after_wait());
            }

            SlowOp::Typed(op) => return self.device_op(cache, devices, op, next),
        }
        Ok(Flow::Next)
    }

    /// Goes on after an operation that can wait, unless the run must return or the text be compiled again.
    pub(super) fn after_wait(&mut self) -> Flow {
        if !self.must_leave() {
            return Flow::Next;
        }
        if matches!(self.phase, Phase::Running) {
            self.phase = Phase::Within(self.site.after_wait());
        }
        Flow::Leave
    }

    /// Whether compiled code must stop at once: a device waits, the time is up, or the code is out of date.
    pub(super) fn must_leave(&self) -> bool {
        self.is_suspended || self.cycles >= self.alarm || self.ram.is_disturbed()
    }

    /// Calls a device with the last `count` arguments, and with the text pointer at `end`.
    fn call_device(
        &mut self,
        count: u8,
        end: u16,
        device: impl FnOnce(&mut Self, &[Argument]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.set_text_pointer(end);
        self.publish_line();
        let mut arguments = std::mem::take(&mut self.arguments);
        let first = arguments.len().saturating_sub(count.into());
        let outcome = device(self, &arguments[first..]);
        arguments.truncate(first);
        self.arguments = arguments;
        outcome
    }

    pub(super) fn add_to_profile(&mut self, overhead: Overhead, cycles: Cycles) {
        *match overhead {
            Overhead::FindingVariables => &mut self.profile.finding_variables,
            Overhead::FindingLines => &mut self.profile.finding_lines,
            Overhead::ConvertingLiterals => &mut self.profile.converting_literals,
        } += cycles.0;
    }
}
