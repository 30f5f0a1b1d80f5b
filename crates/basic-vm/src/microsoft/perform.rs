//! The less common operations.

use basic_syntax::Keyword;

use super::argument::Argument;
use super::basic::{Basic, Flow, Phase};
use super::cache::Cache;
use super::devices::Devices;
use super::error::Error;
use super::op::{Chore, Op, Other};

impl Basic {
    /// Carries out the operation that comes before the instruction `next`.
    pub(super) fn perform(
        &mut self,
        cache: &Cache,
        devices: &mut dyn Devices,
        op: Other,
        next: usize,
    ) -> Result<Flow, Error> {
        let arithmetic = self.rules.arithmetic;
        match op {
            Other::Fail(index) => return Err(cache.output.errors[index as usize].clone()),
            Other::Guard(need) => self.guard(need)?,
            Other::Account(chore, cycles) => self.account(chore, cycles.into()),

            Other::LoadNamed(key) => self.load_named(key),
            Other::Declare(key) => self.declare(key)?,
            Other::AddressNamed(key) => self.push_address(key)?,
            Other::Dim(array) => self.dim(array)?,
            Other::LoadReserved(index) => {
                devices.reserved_variable(self, self.rules.reserved[usize::from(index)].1)?;
                return Ok(self.after_wait());
            }
            Other::AssignReserved(index) => {
                let text = self.engine().take_text();
                devices.set_reserved_variable(self, self.rules.reserved[usize::from(index)].1, &text)?;
            }

            Other::Power => {
                let left = self.engine().pop_operand();
                self.number = arithmetic.power(left, self.number, &mut self.cycles)?;
            }
            Other::Not => {
                let bits = self.integer(self.number)?;
                self.set_integer(!bits);
            }
            Other::Function(keyword, count) => self.function(devices, keyword, count)?,
            Other::PushArraysEnd => self.work.words.push(self.arrays_end()),
            Other::OwnText => self.engine().own_text()?,
            Other::AssignMiddle(count) => self.engine().assign_middle(count)?,

            Other::Define(body) => self.define(body),
            Other::Call => return self.call(cache, next),
            Other::EndBody => return Ok(self.end_call()),
            Other::Finish(end) => {
                self.set_text_pointer(end);
                return Ok(Flow::Leave);
            }

            Other::NextIndirect => return self.step_named_loop(),
            Other::UnlessChosen(otherwise) => match self.pop_byte().wrapping_sub(1) {
                0 => {}
                remaining => {
                    self.work.words.push(remaining.into());
                    return Ok(Flow::Instruction(otherwise as usize));
                }
            },
            Other::DropWord => drop(self.work.words.pop()),
            Other::Jump(instruction) => return Ok(Flow::Instruction(instruction as usize)),
            Other::Resume => self.phase = Phase::Resuming,
            Other::Halt(keyword, separator) => self.end_or_stop(devices, keyword, separator),
            Other::Statement(keyword, count) => return self.statement(devices, keyword, count),
            Other::List(first, last) => self.begin_list(first, last),
            Other::RefuseIfDirect => self.refuse_if_direct()?,
            Other::Pause => {}

            Other::PrintNumber { space, last } => self.print_number(devices, space, last)?,
            Other::PrintText { last, is_item } => self.print_text(devices, is_item, last)?,
            Other::NewLine => self.new_line(devices)?,
            Other::Comma => self.comma(devices)?,
            Other::Tab(keyword) => self.tab(devices, keyword == Keyword::Tab)?,
            Other::Select { input } => self.select(devices, input)?,
            Other::SelectPrinter => self.select_printer(devices)?,
            Other::Deselect { tell: true } => self.deselect(devices),
            Other::Deselect { tell: false } => self.set_channel(0),

            Other::BeginRead => self.begin_read(),
            Other::BeginGet => self.begin_get(),
            Other::Ask { prompt } => return self.ask(devices, prompt),
            Other::AskMore => return self.ask_more(devices),
            Other::Answered { empty_skips } => return self.answered(devices, empty_skips),
            Other::Take(kind) => self.take(devices, kind)?,
            Other::Taken => return self.taken(devices),
            Other::TakeLine => self.take_line()?,
            Other::EndRead => self.end_read(devices)?,

            Other::NumberArgument => self.arguments.push(Argument::Number(self.number)),
            Other::TextArgument => {
                let text = self.engine().take_text();
                self.arguments.push(Argument::Text(text));
            }
            Other::AddressArgument => {
                let address = self.pop_word();
                self.arguments.push(Argument::Variable(address));
            }
            Other::DescriptorArgument => {
                if self.rules.usr_releases_text {
                    self.engine().release_text();
                }
                self.arguments.push(Argument::Variable(self.work.text));
            }
            Other::KeptArgument => self.arguments.push(Argument::Variable(self.work.text)),
            Other::ReleaseText => {
                let descriptor = self.pop_word();
                self.engine().release(descriptor);
            }
            Other::ArrayArgument(key) => {
                let array = self.whole_array(key)?;
                self.arguments.push(Argument::Array(array));
            }
            Other::LineArgument(number) => self.arguments.push(Argument::Line(number)),
            Other::WordArgument(keyword) => self.arguments.push(Argument::Word(keyword)),
            Other::MarkArgument(mark) => self.arguments.push(Argument::Mark(mark)),
            Other::DeviceCommand(keyword, count, end) => {
                self.hand_over(count, end, |basic, arguments| devices.command(basic, keyword, arguments))?;
                // The statement is over, so it need not be found again, and may have moved.
                let is_last = matches!(cache.output.code[next].op, Op::Other(Other::Resume));
                return Ok(if is_last { Flow::Next } else { self.after_wait() });
            }
            Other::DeviceFunction(keyword, count, end) => {
                self.hand_over(count, end, |basic, arguments| devices.function(basic, keyword, arguments))?;
                return Ok(self.after_wait());
            }
        }
        Ok(Flow::Next)
    }

    /// Goes on after an operation that can wait, unless the run must return or the code be made anew.
    pub(super) fn after_wait(&mut self) -> Flow {
        if !self.must_leave() {
            return Flow::Next;
        }
        if matches!(self.phase, Phase::Running) {
            self.phase = Phase::Within(self.site.after_wait());
        }
        Flow::Leave
    }

    pub(super) fn must_leave(&self) -> bool {
        self.is_suspended || self.cycles >= self.alarm || self.ram.is_disturbed()
    }

    fn hand_over(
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

    pub(super) fn account(&mut self, chore: Chore, cycles: u64) {
        *match chore {
            Chore::FindingVariables => &mut self.chores.finding_variables,
            Chore::FindingLines => &mut self.chores.finding_lines,
            Chore::ConvertingLiterals => &mut self.chores.converting_literals,
        } += cycles;
    }
}
