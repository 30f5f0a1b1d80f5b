//! The loop that runs compiled code, and the common instructions, which it carries out without a call.

use std::cmp::Ordering;
use std::slice::Iter;

use basic_number::microsoft::{Accumulator, Arithmetic, Operand};
use basic_syntax::Relation;
use basic_time::Cycles;

use super::basic::{Basic, Flow, Phase};
use super::cache::Cache;
use super::core::Core;
use super::costs::Conditional;
use super::devices::Devices;
use super::error::Error;
use super::hooks::ends_in_jump;
use super::op::{Instruction, Op, Operands, Site, Subscripted};
use super::rules::{Rules, Version};
use super::tables::Kind;
use super::versions;

/// The exponent of a counter of 8. Until then, going round an empty loop is quicker than working its rounds out.
const LONG_DELAY: u8 = 0x84;

/// Why the fast path has been left.
pub(super) enum FastExit {
    /// The last instruction needs the slow path.
    SlowOp,
    /// The statement after this separator is not compiled, or would start too late. With it comes the number of its
    /// line, if a frame has given one.
    Boundary(u16, Option<u16>),
}

#[inline(always)]
pub(super) fn holds(relation: Relation, ordering: Ordering) -> bool {
    match ordering {
        Ordering::Less => relation.less,
        Ordering::Equal => relation.equal,
        Ordering::Greater => relation.greater,
    }
}

impl Basic {
    /// Runs from an instruction until the phase is no longer [`Phase::Running`].
    pub(super) fn run_compiled(
        &mut self,
        cache: &Cache,
        devices: &mut dyn Devices,
        mut next: usize,
    ) -> Result<(), Error> {
        // Each version has its own copy of the loop, in which its rules and costs are constants.
        let enter_fast_path: fn(&mut Self, &Cache, &mut usize) -> Result<FastExit, Error> = match self.rules.version {
            Version::Altair => |basic, cache, next| basic.enter_fast_path(&versions::ALTAIR, cache, next),
            Version::Basic80 => Self::typed_fast_path,
            Version::Coco => |basic, cache, next| basic.enter_fast_path(&versions::COCO, cache, next),
            Version::CocoDisk => |basic, cache, next| basic.enter_fast_path(&versions::COCO_DISK, cache, next),
            Version::Dragon => |basic, cache, next| basic.enter_fast_path(&versions::DRAGON, cache, next),
            Version::Mc10 => |basic, cache, next| basic.enter_fast_path(&versions::MC10, cache, next),
            Version::C64 => |basic, cache, next| basic.enter_fast_path(&versions::C64, cache, next),
        };
        self.phase = Phase::Running;
        self.calls.iter_mut().for_each(|call| call.instruction = None);
        loop {
            let exit = enter_fast_path(self, cache, &mut next);
            self.locate(cache.output.sites[next - 1]);
            let flow = match (exit?, &cache.output.code[next - 1].op) {
                (FastExit::Boundary(separator, line), _) => {
                    self.line = line.unwrap_or(self.line);
                    Flow::Statement(separator)
                }
                (_, &Op::Slow(op)) => self.slow_path(cache, devices, op, next)?,
                (_, Op::Typed(_)) => self.report_alert(devices)?,
                (_, &op) => self.use_unknown_array(op)?,
            };
            if self.ram.is_disturbed() {
                self.fast_until = Cycles::ZERO;
            }
            match flow {
                _ if !matches!(self.phase, Phase::Running) => return Ok(()),
                Flow::Next => {}
                Flow::Skip => next += 1,
                Flow::Instruction(instruction) => next = instruction,
                Flow::Statement(separator) => {
                    self.has_jumped = self.hooks.between && ends_in_jump(&cache.output.code[..next]);
                    self.phase = Phase::Between(separator);
                    return Ok(());
                }
                Flow::Leave => return Ok(()),
            }
        }
    }

    #[inline]
    fn locate(&mut self, site: Site) {
        self.site = site;
        if self.calls.is_empty() {
            self.line = site.line;
        }
    }

    #[inline(always)]
    fn enter_fast_path(&mut self, rules: &'static Rules, cache: &Cache, next: &mut usize) -> Result<FastExit, Error> {
        let (mut rest, mut cycles, mut number) = (cache.output.code[*next..].iter(), self.cycles, self.number);
        let mut until = self.fast_until;
        let mut core =
            Core { rules, ram: &mut self.ram, work: &mut self.work, cycles: &mut cycles, number: &mut number };
        let exit = core.fast_path(cache, &mut rest, &mut until, self.rules.arithmetic);
        self.fast_until = until;
        (*next, self.cycles, self.number) = (cache.output.code.len() - rest.len(), cycles, number);
        exit
    }

    #[cold]
    fn use_unknown_array(&mut self, op: Op) -> Result<Flow, Error> {
        if let Op::Element(array) | Op::LoadElement(array) = op {
            let address = self.unknown_element(array)?;
            match op {
                Op::Element(_) => self.work.words.push(address),
                _ => self.core().load(address, array.kind),
            }
        }
        Ok(Flow::Next)
    }
}

impl Core<'_> {
    /// Goes from statement to statement, until the cycles reach `fast_until` or an instruction needs the slow path.
    ///
    /// Functions are priced by the `current` arithmetic, which is not the version's own while its ROM runs fast.
    #[inline(always)]
    fn fast_path<'c>(
        &mut self,
        cache: &'c Cache,
        rest: &mut Iter<'c, Instruction>,
        fast_until: &mut Cycles,
        current: &Arithmetic,
    ) -> Result<FastExit, Error> {
        let (arithmetic, code, entries) = (self.rules.arithmetic, &cache.output.code[..], cache.entries());
        'instructions: loop {
            let Some(instruction) = rest.next() else { unreachable!("every unit ends by leaving") };
            self.charge(instruction.cycles);
            let (separator, line) = 'statement: {
                match instruction.op {
                    Op::Constant(value) => *self.number = value,
                    Op::Load(address) => *self.number = self.number_at(address),
                    Op::LoadInteger(address) => self.load(address, Kind::Integer),
                    Op::Store(address) => self.store_real(address)?,
                    Op::Address(address) => self.work.words.push(address),
                    Op::Assign(kind) => {
                        let address = self.pop_word();
                        self.assign(address, kind)?;
                    }
                    Op::StoreLast(address, separator) => {
                        self.store_real(address)?;
                        break 'statement (separator, None);
                    }
                    Op::AssignLast(kind, separator) => {
                        let address = self.pop_word();
                        self.assign(address, kind)?;
                        break 'statement (separator, None);
                    }
                    Op::Subscript => {
                        let subscript = self.subscript()?;
                        self.work.words.push(subscript);
                    }
                    Op::Element(ref array @ Subscripted { offset: Some(offset), .. }) => {
                        let address = self.known_element(array, offset)?;
                        self.work.words.push(address);
                    }
                    Op::LoadElement(ref array @ Subscripted { offset: Some(offset), .. }) => {
                        let address = self.known_element(array, offset)?;
                        self.load(address, array.kind);
                    }

                    Op::Push => self.work.operands.push(arithmetic.hold(*self.number, self.cycles)?),
                    Op::Add(ref operands) => {
                        let (left, right) = self.operands(operands)?;
                        *self.number = arithmetic.add(left, right, self.cycles)?;
                    }
                    Op::Subtract(ref operands) => {
                        let (left, right) = self.operands(operands)?;
                        *self.number = arithmetic.subtract(left, right, self.cycles)?;
                    }
                    Op::Multiply(ref operands) => {
                        let (left, right) = self.operands(operands)?;
                        *self.number = arithmetic.multiply(left, right, self.cycles)?;
                    }
                    Op::Divide(ref operands) => {
                        let (left, right) = self.operands(operands)?;
                        *self.number = arithmetic.divide(left, right, self.cycles)?;
                    }
                    Op::Compare(ref relation, ref operands) => _ = self.compare(relation, operands)?,
                    Op::And => self.two_integers().map(|(left, right)| self.set_integer(left & right))?,
                    Op::Or => self.two_integers().map(|(left, right)| self.set_integer(left | right))?,
                    Op::Negate => *self.number = arithmetic.negate(*self.number, self.cycles),
                    Op::Int => *self.number = arithmetic.int(*self.number, self.cycles),
                    Op::Function(function) => {
                        *self.number = self.out_of_line(|core| function(current, *core.number, core.cycles))?;
                    }
                    Op::Power => {
                        let base = self.pop_operand();
                        *self.number = self.out_of_line(|core| current.power(base, *core.number, core.cycles))?;
                    }
                    Op::Byte => {
                        let byte = self.byte(*self.number)?;
                        self.work.words.push(byte.into());
                    }
                    Op::Word => {
                        let word = self.address(*self.number)?;
                        self.work.words.push(word);
                    }

                    Op::Text(address, length) => self.literal(address, length)?,
                    Op::TextVariable(address) => self.work.text = address,
                    Op::PushText => self.work.words.push(self.work.text),
                    Op::HoldText => {
                        self.charge(self.rules.costs.hold_text.when(!self.number.is_zero()));
                        self.work.words.push(self.work.text);
                    }
                    Op::Join => self.join()?,
                    Op::CompareText(relation) => {
                        let ordering = self.compare_texts();
                        self.set_truth(holds(relation, ordering));
                    }
                    Op::Length => self.length(),
                    Op::FirstCode => self.first_code()?,
                    Op::Character => self.character()?,
                    Op::Slice(keyword, count) => self.slice(keyword, count)?,

                    Op::Unless(instruction) if self.number.is_zero() => *rest = code[instruction as usize..].iter(),
                    Op::Unless(_) => self.test_sign(*self.number),
                    Op::UnlessRelated(ref relation, ref instruction, ref operands) => {
                        if self.compare(relation, operands)? {
                            self.charge(self.rules.costs.nonzero_sign);
                        } else {
                            *rest = code[*instruction as usize..].iter();
                        }
                    }
                    Op::Goto(separator) => break 'statement (separator, None),
                    Op::Gosub { text, line, separator } => {
                        self.push_subroutine(line, text);
                        self.watch_stack(cache, fast_until);
                        break 'statement (separator, None);
                    }
                    Op::Return => {
                        let (separator, line) = self.pop_subroutine()?;
                        break 'statement (separator, Some(line));
                    }
                    Op::DropLoop => self.drop_loop(),
                    Op::For { body, line } => {
                        self.push_loop(line, body)?;
                        self.watch_stack(cache, fast_until);
                    }
                    Op::Next { variable, ref first_after } => {
                        if let Some((separator, line)) = self.step_loop(variable)? {
                            if *first_after == Some(separator) && self.number.exponent() >= LONG_DELAY {
                                let reaching = entries[usize::from(separator)].lead() + instruction.cycles;
                                let until = *fast_until;
                                self.out_of_line(|core| core.skip_delay(variable.is_some(), reaching, until));
                            }
                            break 'statement (separator, Some(line));
                        }
                    }
                    Op::Element(_) | Op::LoadElement(_) | Op::Typed(_) | Op::Slow(_) => return Ok(FastExit::SlowOp),
                }
                continue 'instructions;
            };
            match entries.get(usize::from(separator)) {
                Some(entry) if *self.cycles + entry.lead() < *fast_until => {
                    self.charge(entry.lead());
                    *rest = code[entry.instruction as usize..].iter();
                }
                _ => return Ok(FastExit::Boundary(separator, line)),
            }
        }
    }

    #[inline(always)]
    fn operands(&mut self, operands: &Operands) -> Result<(Operand, Accumulator), Error> {
        let arithmetic = self.rules.arithmetic;
        // Each arm calls `hold` itself, so that the optimiser drops the rounding of a value fresh from memory.
        Ok(match *operands {
            Operands::Stacked => (self.pop_operand(), *self.number),
            Operands::AndVariable(right) => (arithmetic.hold(*self.number, self.cycles)?, self.number_at(right)),
            Operands::AndConstant(right) => (arithmetic.hold(*self.number, self.cycles)?, right),
            Operands::Variables(left, right) => {
                (arithmetic.hold(self.number_at(left), self.cycles)?, self.number_at(right))
            }
            Operands::VariableAndConstant(left, right) => (arithmetic.hold(self.number_at(left), self.cycles)?, right),
        })
    }

    #[inline(always)]
    fn compare(&mut self, relation: &Relation, operands: &Operands) -> Result<bool, Error> {
        let (left, right) = self.operands(operands)?;
        let ordering = self.rules.arithmetic.compare(left, right, self.cycles);
        self.charge(self.rules.costs.compare_not_greater.when(ordering.is_le()));
        let is_true = holds(*relation, ordering);
        self.set_truth(is_true);
        Ok(is_true)
    }

    /// Stores the accumulator of that kind.
    #[inline(always)]
    pub(super) fn assign(&mut self, address: u16, kind: Kind) -> Result<(), Error> {
        match kind {
            Kind::Real | Kind::Function => self.store_real(address),
            Kind::Text => self.assign_text(address),
            Kind::Integer => self.store_integer(address),
        }
    }

    /// Ends the fast path at this statement if a new frame has left too little stack for code that has no guards.
    #[inline(always)]
    fn watch_stack(&self, cache: &Cache, fast_until: &mut Cycles) {
        if cache.stack > self.tables().stack_room(self.work.stack) {
            *fast_until = Cycles::ZERO;
        }
    }
}
