//! The common instructions, which run in a loop of their own from statement to statement.

use std::slice::Iter;

use basic_number::sinclair::Number;

use super::basic::Basic;
use super::code::{Instruction, Op};
use super::devices::Devices;
use super::error::Result;
use super::operation::Operation;
use super::rules::{Rules, Version};
use super::stack::Text;
use crate::Step;

/// Why the fast path has been left.
pub(super) enum FastExit {
    /// The last instruction has been paid for, but needs the slow path.
    SlowOp,
    /// The position is before a statement that cannot start at once.
    Boundary,
    /// A statement has begun whose code is missing from the cache, or stale.
    Uncompiled,
}

/// What the fast path works through.
struct Run<'a> {
    code: &'a [Instruction],
    /// The index of the next instruction.
    next: usize,
    devices: &'a mut dyn Devices,
    step: Step,
}

impl Basic {
    /// Runs from the instruction at index `next` in the cache. Gives also the index after the last that it came to.
    #[inline]
    pub(super) fn fast_path(
        &mut self,
        next: usize,
        devices: &mut dyn Devices,
        step: Step,
    ) -> (Result<FastExit>, usize) {
        // Each version has its own copy of the loop, in which its rules are constants.
        let enter: fn(&mut Self, &mut Run) -> Result<FastExit> = match self.tariff.version {
            Version::Zx81 => |basic, run| basic.enter_fast_path(Version::Zx81.rules(), run),
            Version::Spectrum => |basic, run| basic.enter_fast_path(Version::Spectrum.rules(), run),
        };
        // Nothing on the fast path compiles, so the loop can have the code to itself.
        let code = std::mem::take(&mut self.cache.code);
        let mut run = Run { code: &code, next, devices, step };
        let outcome = (enter(self, &mut run), run.next);
        self.cache.code = code;
        outcome
    }

    #[inline(always)]
    fn enter_fast_path(&mut self, rules: &Rules, run: &mut Run) -> Result<FastExit> {
        let mut rest = run.code[run.next..].iter();
        let exit = self.run_statements(rules, run, &mut rest);
        run.next = run.code.len() - rest.len();
        exit
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn run_statements<'a>(
        &mut self,
        rules: &Rules,
        run: &mut Run<'a>,
        rest: &mut Iter<'a, Instruction>,
    ) -> Result<FastExit> {
        let (code, step) = (run.code, run.step);
        'instructions: loop {
            let Some(instruction) = rest.next() else { unreachable!("every unit has an end") };
            self.spent += instruction.cost;
            'statement: {
                // Only an instruction that may ask for room is located as it runs. Others are if they fail.
                match instruction.op {
                    Op::Number(number) => self.push_operand(rules, instruction, number)?,
                    Op::Text(offset, length) => {
                        let text = Text { start: self.position.text.wrapping_add(offset), length };
                        self.push_operand(rules, instruction, text.into())?;
                    }
                    Op::LoadNumber(slot) => {
                        let number = self.fetch_number(rules, slot)?;
                        self.push_operand(rules, instruction, number)?;
                    }
                    Op::LoadElement => {
                        let number = self.fetch_element();
                        self.push_operand(rules, instruction, number)?;
                    }
                    Op::LoadText => {
                        let text = self.fetch_text();
                        self.push_operand(rules, instruction, text.into())?;
                    }
                    Op::Calculate(Operation::Add) => self.operate(Operation::Add)?,
                    Op::Calculate(Operation::Subtract) => self.operate(Operation::Subtract)?,
                    Op::Calculate(operation) => self.locate(instruction).apply(operation)?,

                    Op::FindArray(slot) => self.find_array(rules, slot)?,
                    Op::FindText(slot) => self.find_text(slot)?,
                    Op::FindTextTarget(slot) => self.find_text_target(slot),
                    Op::Subscript { last } => self.subscript(last)?,
                    Op::TextSubscript { last } => self.text_subscript(last)?,
                    Op::EndSubscripts => self.end_subscripts()?,
                    Op::StoreNumber(slot) => _ = self.locate(instruction).store_number(rules, slot)?,
                    Op::StoreElement => self.store_element(rules),
                    Op::StoreText(first_byte) => self.locate(instruction).store_text(first_byte)?,

                    Op::For(slot, end) => self.locate(instruction).begin_loop(rules, slot, end)?,
                    Op::Next(slot) => self.next(rules, slot)?,
                    Op::GoTo => self.go_to(rules)?,
                    Op::GoSub => self.locate(instruction).go_sub(rules)?,
                    Op::Return => self.return_from_subroutine(rules)?,
                    Op::Then(statement) => break 'statement self.then(rules, statement)?,
                    Op::Skip(successor) => break 'statement self.skip(rules, successor)?,
                    Op::End(successor) => break 'statement self.end_statement(rules, successor)?,

                    Op::QuotedText(..) | Op::Str | Op::Random | Op::Pi | Op::Peek | Op::Val(_) | Op::Function(_)
                    | Op::OpenText | Op::SliceFrom | Op::SliceTo | Op::EndSlice | Op::BeginDim(_) | Op::Dimension
                    | Op::Dim(..) | Op::BeginCall { .. } | Op::Argument { .. } | Op::Call { .. } | Op::Read
                    | Op::EndRead(_) | Op::Ask(_) | Op::TakeAnswer(_) | Op::Leave(..) | Op::PrintNumber | Op::PrintText
                    | Op::Command(_) | Op::Poke | Op::Randomize | Op::Restore | Op::Rewind | Op::ClearVariables
                    | Op::MoveRamtop | Op::Continue | Op::Stop | Op::Nonsense(_) => return Ok(FastExit::SlowOp),
                }
                continue 'instructions;
            }
            if step != Step::Never || !self.may_go_on(run.devices) {
                return Ok(FastExit::Boundary);
            }
            self.begin_statement(rules);
            match self.cache.statements.get(self.position.text) {
                Some(start) if !self.ram.is_disturbed() => *rest = code[start as usize..].iter(),
                _ => return Ok(FastExit::Uncompiled),
            }
        }
    }

    /// Notes where an instruction is in the text, and how deep the ROM's machine stack would be there.
    #[inline(always)]
    pub(super) fn locate(&mut self, instruction: &Instruction) -> &mut Self {
        (self.position.at, self.depth) = (instruction.at, self.position.depth.saturating_add(instruction.depth));
        self
    }

    /// [`Basic::push`], for an instruction that has not been located.
    #[inline(always)]
    fn push_operand(&mut self, rules: &Rules, instruction: &Instruction, value: Number) -> Result<()> {
        self.push_at_depth(rules, u32::from(self.position.depth) + u32::from(instruction.depth), value)
    }

    /// Whether the next statement can start without the run's returning.
    #[inline(always)]
    fn may_go_on(&mut self, devices: &mut dyn Devices) -> bool {
        if self.is_due() {
            let Some(alarm) = devices.next_alarm(self) else { return false };
            self.alarm = alarm;
        }
        !self.break_pressed
    }

    #[inline(always)]
    pub(super) fn begin_statement(&mut self, rules: &Rules) {
        (self.last_poke, self.skip) = (None, None);
        let moved = rules.has_contention
            && self.tariff.follow(self.position.text, self.system_word(rules.system.e_line), self.stack_base);
        if moved {
            self.ram.disturb();
        }
    }
}
