//! `RST 28h` for machine code: the bytes that follow it are operations on the calculator's stack.

use basic_chips::cpu::Z80;
use basic_number::sinclair::{Comparison, Number, Work};
use basic_time::Cycles;
use basic_vm::sinclair::{Basic, Code, Error, Operation, Result};

/// One ROM's numbering of the operations, and where it keeps the calculator's state.
pub struct Literals {
    /// The operations on one operand or none, from code 24 on.
    unary: &'static [&'static [Literal]],
    /// The system variable that holds register B.
    counter: u16,
    /// The system variable that points to the memories.
    memories: u16,
    stack_end: u16,
}

pub const ZX81: Literals = Literals {
    unary: &[FUNCTIONS, &[Unsupported("USR")], HOUSEKEEPING],
    counter: 16414,
    memories: 16415,
    stack_end: 16412,
};

pub const SPECTRUM: Literals = Literals {
    unary: &[
        &[Unsupported("VAL$"), Apply(Operation::UsrText), Unsupported("read-in")],
        FUNCTIONS,
        &[Unsupported("IN"), Unsupported("USR")],
        HOUSEKEEPING,
        &[ToFloat],
    ],
    counter: 23655,
    memories: 23656,
    stack_end: 23653,
};

#[derive(Clone, Copy)]
enum Literal {
    Apply(Operation),
    /// Which comparison depends on register B, not on the literal.
    Compare,
    /// The operation whose code is in register B.
    Indirect,
    Peek,
    Exchange,
    Delete,
    Duplicate,
    Modulo,
    IsNegative,
    IsPositive,
    ReduceAngle,
    Truncate,
    ToFloat,
    Data,
    Constant(u8),
    Store(u8),
    Recall(u8),
    Jump,
    JumpIfTrue,
    Repeat,
    End,
    Unsupported(&'static str),
}

use Literal::*;

#[rustfmt::skip]
const BINARY: &[Literal] = &[
    JumpIfTrue, Exchange, Delete, Apply(Operation::Subtract), Apply(Operation::Multiply), Apply(Operation::Divide),
    Apply(Operation::Power), Apply(Operation::Or),
    Apply(Operation::And), Compare, Compare, Compare, Compare, Compare, Compare, Apply(Operation::Add),
    Apply(Operation::AndText), Compare, Compare, Compare, Compare, Compare, Compare, Apply(Operation::Concatenate),
];

#[rustfmt::skip]
const FUNCTIONS: &[Literal] = {
    use Operation::*;
    &[
        Apply(Negate), Apply(Code), Unsupported("VAL"), Apply(Len), Apply(Sin), Apply(Cos), Apply(Tan), Apply(Asn),
        Apply(Acs), Apply(Atn), Apply(Ln), Apply(Exp), Apply(Int), Apply(Sqr), Apply(Sgn), Apply(Abs), Peek,
    ]
};

#[rustfmt::skip]
const HOUSEKEEPING: &[Literal] = &[
    Apply(Operation::Str), Apply(Operation::Chr), Apply(Operation::Not), Duplicate, Modulo, Jump, Data, Repeat,
    IsNegative, IsPositive, End, ReduceAngle, Truncate, Indirect, Unsupported("e-to-fp"),
];

// A calculation can loop for ever, so it gives the host a turn after this many operations or this much work.
const MOST_STEPS: u32 = 20_000;
const MOST_WORK: Cycles = Cycles(1 << 21);

/// The address that `RST 28h` calls, which enters the calculator in both ROMs.
pub const RESTART: u16 = 0x28;

/// Does the calculation at PC, which the restart has returned to, and leaves PC after it. The stack is imported.
///
/// False if it has stopped part way. PC and B are then such that another `RST 28h` goes on with it.
pub fn run(literals: &Literals, basic: &mut Basic, cpu: &mut Z80) -> Result<bool> {
    basic.ram[literals.counter] = (cpu.bc >> 8) as u8;
    basic.calculator().charge(&[Work::Enter]);
    let deadline = basic.spent.time() + MOST_WORK;
    let mut calculation = Calculation { literals, basic, next: cpu.pc };
    for _ in 0..MOST_STEPS {
        let code = calculation.fetch();
        if !calculation.step(literals.decode(code))? {
            cpu.pc = calculation.next;
            basic.export_stack();
            cpu.de = basic.ram.word_le(literals.stack_end);
            cpu.hl = cpu.de.wrapping_sub(5);
            return Ok(true);
        }
        if calculation.basic.spent.time() > deadline {
            break;
        }
    }
    cpu.pc = calculation.next;
    cpu.bc = u16::from_le_bytes([cpu.bc as u8, basic.ram[literals.counter]]);
    Ok(false)
}

impl Literals {
    fn decode(&self, code: u8) -> Literal {
        match code {
            0x80..0xA0 => Unsupported("series"),
            0xA0..0xC0 => Constant(code & 0x1F),
            0xC0..0xE0 => Store(code & 0x1F),
            0xE0.. => Recall(code & 0x1F),
            _ => {
                let mut all = BINARY.iter().chain(self.unary.iter().copied().flatten());
                all.nth(code.into()).copied().unwrap_or(Unsupported("unused"))
            }
        }
    }
}

struct Calculation<'a> {
    literals: &'a Literals,
    basic: &'a mut Basic,
    next: u16,
}

impl Calculation<'_> {
    /// False at the end.
    fn step(&mut self, literal: Literal) -> Result<bool> {
        let counter = self.basic.ram[self.literals.counter];
        match literal {
            End => return Ok(false),
            Indirect => {
                self.charge(Work::Indirect);
                return match self.literals.decode(counter) {
                    Indirect => self.step(Unsupported("endless fp-calc-2")),
                    literal => self.step(literal),
                };
            }
            Apply(operation) => self.basic.apply(operation)?,
            Compare => self.basic.apply(comparison(counter))?,
            Jump => self.branch(true, Work::Jump),
            JumpIfTrue => {
                let condition = self.basic.pop();
                let holds = !self.basic.calculator().arithmetic().is_zero(condition);
                self.branch(holds, if holds { Work::BranchTaken } else { Work::BranchNotTaken });
            }
            Repeat => {
                self.basic.ram[self.literals.counter] = counter.wrapping_sub(1);
                self.branch(counter != 1, if counter == 1 { Work::BranchNotTaken } else { Work::BranchTaken });
            }
            Unsupported(name) => {
                let cause = format!("basic-run has no stand-in for the ROM calculator's {name} operation");
                return Err(Error::new(Code::Nonsense, cause));
            }
            _ => self.results(literal)?.into_iter().try_for_each(|number| self.basic.push(number))?,
        }
        Ok(true)
    }

    /// Takes an operation's operands off the stack, and gives what is to go on it.
    fn results(&mut self, literal: Literal) -> Result<Vec<Number>> {
        let arithmetic = self.basic.calculator().arithmetic();
        let (work, results) = match literal {
            Data => (Some(Work::Literal), vec![self.data()]),
            Constant(0) => (Some(Work::StackZero), vec![Number::ZERO]),
            Constant(1) => (Some(Work::StackOne), vec![arithmetic.one()]),
            Constant(2) => (Some(Work::StackHalf), vec![Number::HALF]),
            Constant(3) => (Some(Work::StackHalfPi), vec![Number::HALF_PI]),
            Constant(_) => (Some(Work::StackTen), vec![arithmetic.ten()]),
            Recall(index) => (Some(Work::Recall), vec![Number::from_bytes(self.basic.ram.array(self.memory(index)))]),
            Peek => {
                let address = self.basic.pop_word()?;
                let byte = self.basic.ram[address];
                (None, vec![self.basic.calculator().integer(byte.into())])
            }
            _ => {
                let top = self.basic.pop();
                return self.results_with(literal, top);
            }
        };
        self.basic.calculator().charge(work.as_slice());
        Ok(results)
    }

    fn results_with(&mut self, literal: Literal, top: Number) -> Result<Vec<Number>> {
        let under = if matches!(literal, Exchange | Modulo) { self.basic.pop() } else { Number::ZERO };
        let mut calculator = self.basic.calculator();
        let arithmetic = calculator.arithmetic();
        let (work, results) = match literal {
            Exchange => (Some(Work::Exchange), vec![top, under]),
            Duplicate => (Some(Work::Duplicate), vec![top, top]),
            Modulo => (None, <[Number; 2]>::from(calculator.modulo(under, top)?).to_vec()),
            IsNegative => (None, vec![arithmetic.truth(calculator.tests_negative(top))]),
            IsPositive => (None, vec![arithmetic.truth(calculator.tests_positive(top))]),
            ReduceAngle => (None, vec![calculator.reduce_angle(top)?.0]),
            Truncate => (None, vec![calculator.truncate(top)]),
            ToFloat => (None, vec![calculator.to_float(top)]),
            Store(index) => {
                self.basic.ram.write_all(self.memory(index), &top.to_bytes());
                (Some(Work::Store), vec![top])
            }
            _ => (Some(Work::Delete), Vec::new()),
        };
        self.basic.calculator().charge(work.as_slice());
        Ok(results)
    }

    /// ```text
    /// | length of mantissa less 1 (2 bits), exponent less 80 (6 bits) | exponent less 80, if those were 0 | mantissa |
    /// ```
    fn data(&mut self) -> Number {
        let first = self.fetch();
        let exponent = if first & 0x3F == 0 { self.fetch() } else { first & 0x3F };
        let mut bytes = [exponent.wrapping_add(80), 0, 0, 0, 0];
        for (index, byte) in bytes[1..].iter_mut().enumerate() {
            if index <= usize::from(first >> 6) { *byte = self.fetch() } else { self.charge(Work::LiteralPadding) }
        }
        Number::from_bytes(bytes)
    }

    fn branch(&mut self, taken: bool, work: Work) {
        self.charge(work);
        let distance = if taken { self.basic.ram[self.next] as i8 } else { 1 };
        self.next = self.next.wrapping_add_signed(distance.into());
    }

    fn fetch(&mut self) -> u8 {
        self.next = self.next.wrapping_add(1);
        self.basic.ram[self.next.wrapping_sub(1)]
    }

    fn memory(&self, index: u8) -> u16 {
        self.basic.ram.word_le(self.literals.memories).wrapping_add(5 * u16::from(index))
    }

    fn charge(&mut self, work: Work) {
        self.basic.calculator().charge(&[work]);
    }
}

/// The comparison whose code is `code`, or the one that the ROM takes any other code for.
fn comparison(code: u8) -> Operation {
    use Comparison::*;
    let bits = code.wrapping_sub(if code & 4 == 0 { 9 } else { 8 });
    let comparison =
        [LessOrEqual, GreaterOrEqual, NotEqual, NotEqual, Greater, Less, Equal, Equal][usize::from(bits & 7)];
    if bits & 8 == 0 { Operation::Compare(comparison) } else { Operation::CompareText(comparison) }
}
