//! The loop that runs compiled code.

use std::cmp::Ordering;

use basic_number::microsoft::{Accumulator, Operand};
use basic_syntax::Relation;

use super::basic::{Basic, Flow, Phase};
use super::cache::Cache;
use super::devices::Devices;
use super::error::Error;
use super::op::{Op, Right, Site, Subscripted};
use super::tables::Kind;

/// What the loop keeps out of memory.
struct Registers {
    /// The next instruction.
    next: usize,
    cycles: u64,
    number: Accumulator,
}

/// Why the loop has stopped.
enum Detour {
    /// The last instruction is not one that it carries out.
    Uncommon,
    /// The statement after this colon or line end needs attention. The line is given if it is not the last one's.
    Boundary(u16, Option<u16>),
}

pub(super) fn holds(relation: Relation, ordering: Ordering) -> bool {
    match ordering {
        Ordering::Less => relation.less,
        Ordering::Equal => relation.equal,
        Ordering::Greater => relation.greater,
    }
}

impl Basic {
    /// Runs from an instruction until the phase is no longer [`Phase::Running`].
    pub(super) fn execute(&mut self, cache: &Cache, devices: &mut dyn Devices, mut next: usize) -> Result<(), Error> {
        self.phase = Phase::Running;
        self.calls.iter_mut().for_each(|call| call.instruction = None);
        loop {
            let detour = self.run_common(cache, &mut next);
            self.locate(cache.output.sites[next - 1]);
            let flow = match (detour?, cache.output.code[next - 1].op) {
                (Detour::Boundary(separator, line), _) => {
                    self.line = line.unwrap_or(self.line);
                    Flow::Statement(separator)
                }
                (_, Op::Other(op)) => self.perform(cache, devices, op, next)?,
                (_, op) => self.use_unknown_array(op)?,
            };
            if self.ram.is_disturbed() {
                self.attention = 0;
            }
            match flow {
                _ if !matches!(self.phase, Phase::Running) => return Ok(()),
                Flow::Next => {}
                Flow::Skip => next += 1,
                Flow::Instruction(instruction) => next = instruction,
                Flow::Statement(separator) => {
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

    #[inline(never)]
    fn run_common(&mut self, cache: &Cache, next: &mut usize) -> Result<Detour, Error> {
        let mut registers = Registers { next: *next, cycles: self.cycles, number: self.number };
        let detour = self.common_loop(cache, &mut registers);
        (*next, self.cycles, self.number) = (registers.next, registers.cycles, registers.number);
        detour
    }

    #[inline(always)]
    fn common_loop(&mut self, cache: &Cache, r: &mut Registers) -> Result<Detour, Error> {
        let (arithmetic, code) = (self.rules.arithmetic, &cache.output.code[..]);
        loop {
            let instruction = &code[r.next];
            r.next += 1;
            r.cycles += u64::from(instruction.cycles);
            let (separator, line) = match instruction.op {
                Op::Goto(separator) => (separator, None),
                Op::Gosub(text, separator) => {
                    self.push_subroutine(cache.output.sites[r.next - 1].line, text);
                    self.watch_stack(cache);
                    (separator, None)
                }
                Op::Return => self.pop_subroutine(&mut r.cycles).map(|(separator, line)| (separator, Some(line)))?,
                Op::Next(variable) => match self.step_loop(variable, &mut r.number, &mut r.cycles)? {
                    Some((separator, line)) => (separator, Some(line)),
                    None => continue,
                },
                Op::Element(Subscripted { offset: None, .. })
                | Op::LoadElement(Subscripted { offset: None, .. })
                | Op::Other(_) => return Ok(Detour::Uncommon),
                op => {
                    match op {
                        Op::Constant(value) => r.number = value,
                        Op::Load(address) => r.number = arithmetic.load(self.stored(address), &mut r.cycles),
                        Op::Store(address) => self.set_stored(address, arithmetic.store(&mut r.number, &mut r.cycles)?),
                        Op::StoreIndirect => {
                            let address = self.pop_word();
                            self.set_stored(address, arithmetic.store(&mut r.number, &mut r.cycles)?);
                        }
                        Op::Push => self.operands.push(arithmetic.hold(r.number, &mut r.cycles)?),
                        Op::Add(right) => {
                            let (left, right) = self.operands(right, r)?;
                            r.number = arithmetic.add(left, right, &mut r.cycles)?;
                        }
                        Op::Subtract(right) => {
                            let (left, right) = self.operands(right, r)?;
                            r.number = arithmetic.subtract(left, right, &mut r.cycles)?;
                        }
                        Op::Multiply(right) => {
                            let (left, right) = self.operands(right, r)?;
                            r.number = arithmetic.multiply(left, right, &mut r.cycles)?;
                        }
                        Op::Divide(right) => {
                            let (left, right) = self.operands(right, r)?;
                            r.number = arithmetic.divide(left, right, &mut r.cycles)?;
                        }
                        Op::Compare(relation, right) => {
                            let (left, right) = self.operands(right, r)?;
                            let is_true = holds(relation, arithmetic.compare(left, right, &mut r.cycles));
                            r.number = arithmetic.from_i8(-i8::from(is_true), &mut r.cycles);
                        }
                        Op::Unless(instruction) if r.number.is_zero() => r.next = instruction as usize,
                        Op::Unless(_) => r.cycles += u64::from(self.sign_test(r.number)),
                        Op::Subscript => self.words.push(self.subscript(r.number, &mut r.cycles)?),
                        Op::Element(array) => {
                            let address = self.known_element(array, r.number, &mut r.cycles)?;
                            self.words.push(address);
                        }
                        Op::LoadElement(array) => {
                            let address = self.known_element(array, r.number, &mut r.cycles)?;
                            self.load_from(address, array.key.kind(), &mut r.number, &mut r.cycles);
                        }
                        Op::Goto(_) | Op::Gosub(..) | Op::Return | Op::Next(_) | Op::Other(_) => {}
                    }
                    continue;
                }
            };
            match cache.entry(separator) {
                Some(entry) if r.cycles + u64::from(entry.lead) < self.attention => {
                    r.cycles += u64::from(entry.lead);
                    r.next = entry.instruction as usize;
                }
                _ => return Ok(Detour::Boundary(separator, line)),
            }
        }
    }

    #[inline(always)]
    fn operands(&mut self, right: Right, r: &mut Registers) -> Result<(Operand, Accumulator), Error> {
        let arithmetic = self.rules.arithmetic;
        let right = match right {
            Right::Accumulator => return Ok((self.operands.pop().unwrap_or_default(), r.number)),
            Right::Variable(address) => arithmetic.load(self.stored(address), &mut r.cycles),
            Right::Constant(value) => value,
        };
        Ok((arithmetic.hold(r.number, &mut r.cycles)?, right))
    }

    /// Puts a variable's value in the accumulator for its kind.
    #[inline(always)]
    pub(super) fn load_from(&mut self, address: u16, kind: Kind, number: &mut Accumulator, cycles: &mut u64) {
        match kind {
            Kind::Text => self.text = address,
            Kind::Integer => *number = self.rules.arithmetic.from_i16(self.ram.word_be(address) as i16, cycles),
            Kind::Real | Kind::Function => *number = self.rules.arithmetic.load(self.stored(address), cycles),
        }
    }

    /// Asks for attention if a frame has left too little room for code that does not check.
    #[inline]
    pub(super) fn watch_stack(&mut self, cache: &Cache) {
        if cache.stack > self.stack_room() {
            self.attention = 0;
        }
    }

    #[cold]
    fn use_unknown_array(&mut self, op: Op) -> Result<Flow, Error> {
        if let Op::Element(array) | Op::LoadElement(array) = op {
            let address = self.unknown_element(array)?;
            match op {
                Op::Element(_) => self.words.push(address),
                _ => self.load_variable(address, array.key.kind()),
            }
        }
        Ok(Flow::Next)
    }
}
