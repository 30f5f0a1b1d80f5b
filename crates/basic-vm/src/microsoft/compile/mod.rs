//! From the tree of a statement to instructions.
//!
//! The tree says what to do. Beside it a [`Scanner`] goes through the text as the ROM would, so that each instruction
//! carries the cost of all the reading that leads up to it.

mod device;
mod expression;
mod flow;
mod function;
mod fuse;
mod input;
mod print;
mod statement;
mod typed;
mod variable;

use std::collections::BTreeMap;
use std::marker::PhantomData;

use basic_syntax::{Expected, Expr, Part, PartKind, Problem, Span, Type};
use basic_time::Cycles;

use super::costs::Rereading;
use super::error::{Code, Error};
use super::op::{Instruction, Op, Overhead, Site, SlowOp, Unit};
use super::quirk::QuirkKind;
use super::rules::Rules;
use super::saved::Progress;
use super::scanner::Scanner;
use super::tables::Tables;
use super::typed::Lookup;
use expression::{JOIN_IN_COMPARISON, Seen};

/// Instructions that slow the host down, and so are left out until they are needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Instrumentation {
    /// Check the stack wherever the ROM does, since it is nearly full or a new variable is about to take its room.
    pub guards: bool,
    /// Add up the searches and conversions for the profiler.
    pub profiles: bool,
    /// Note in RAM each variable that is looked up, since the program reads that.
    pub notes_variables: bool,
    /// Give the machine a turn at each operand and each `THEN`, since the program has hooked them.
    pub offers_operands: bool,
}

/// All the code compiled so far.
#[derive(Default)]
pub(super) struct CodeBuffer {
    pub code: Vec<Instruction>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    pub errors: Vec<Error>,
    /// The variables that BASIC-80's instructions look up.
    pub names: Vec<Lookup>,
}

/// What the cache must know of a unit.
#[derive(Default)]
pub(super) struct Compiled {
    /// The most stack that it needs.
    pub stack: u16,
    /// The addresses and lengths of the bytes that it was made from.
    pub sources: Vec<(u16, usize)>,
    /// The operations in it that can wait, in order.
    pub waits: Vec<Progress>,
    /// What the ROM misreads in it, with the address and length of the text.
    pub quirks: Vec<(QuirkKind, u16, u16)>,
}

/// The text that an error is reported at.
#[derive(Clone, Copy)]
struct Blame {
    address: u16,
    length: u16,
}

impl Blame {
    fn at(address: u16) -> Self {
        Self { address, length: 1 }
    }
}

/// The code being compiled ends in an error.
struct Failed;

type Outcome<T = ()> = Result<T, Failed>;

/// The parts of a statement that have yet to be compiled.
type Parts<'a> = &'a [Part];

/// Selects the routines of the versions before BASIC-80.
struct Early;

struct Compiler<'a, Routines = Early> {
    routines: PhantomData<Routines>,
    scan: Scanner<'a>,
    rules: &'static Rules,
    tables: Tables<'a>,
    instrumentation: Instrumentation,
    unit: Unit,
    line: u16,
    output: &'a mut CodeBuffer,
    compiled: Compiled,
    /// The address from which the tree's spans count.
    base: u16,
    /// The text to blame for an error in the next instruction.
    blame: Blame,
    depth: u16,
    /// The addresses of the closing brackets that the ROM meets twice, in the order found.
    repeated: &'a mut Vec<u16>,
    /// What follows the last operand, and where, once the ROM has looked.
    seen: Option<(Seen, u16)>,
    /// The tests whose false branch is yet to come, and where its search for `ELSE` starts.
    false_branches: Vec<(usize, u16)>,
    /// Where the code of each `ELSE` starts.
    else_branches: BTreeMap<u16, u32>,
}

/// The operations of a unit that can wait, in order. They depend on its text alone.
pub(super) fn waits_in(tables: Tables, unit: Unit) -> Vec<Progress> {
    compile(tables, Instrumentation::default(), unit, 0, &mut CodeBuffer::default()).waits
}

/// The address before each operand of a unit, in order.
pub(super) fn operands_in(tables: Tables, unit: Unit) -> Vec<u16> {
    let mut output = CodeBuffer::default();
    compile(tables, Instrumentation { offers_operands: true, ..Instrumentation::default() }, unit, 0, &mut output);
    let before =
        |it: &Instruction| if let Op::Slow(SlowOp::OfferOperand(before)) = it.op { Some(before) } else { None };
    output.code.iter().filter_map(before).collect()
}

/// Adds the code of a unit in the line numbered `line`.
pub(super) fn compile(
    tables: Tables,
    instrumentation: Instrumentation,
    unit: Unit,
    line: u16,
    output: &mut CodeBuffer,
) -> Compiled {
    let start = unit.start(tables);
    let (first, mut repeated) = (output.code.len(), Vec::new());
    if tables.rules.is_typed {
        let mut compiler =
            Compiler::<typed::Typed>::new(tables, instrumentation, (unit, start, line), output, &mut repeated);
        // Failure has left an instruction that raises the error on arrival.
        let _ = compiler.unit();
        return compiler.compiled;
    }
    // A bracket that is met twice changes how the rest is parsed, so finding one means starting again.
    loop {
        let known = repeated.len();
        let mut compiled = attempt(tables, instrumentation, (unit, start, line), output, &mut repeated);
        if repeated.len() == known {
            compiled.quirks.extend(repeated.iter().map(|&bracket| (QuirkKind::BracketReadTwice, bracket, 1)));
            return compiled;
        }
        output.code.truncate(first);
        output.sites.truncate(first);
    }
}

fn attempt(
    tables: Tables,
    instrumentation: Instrumentation,
    (unit, start, line): (Unit, u16, u16),
    output: &mut CodeBuffer,
    repeated: &mut Vec<u16>,
) -> Compiled {
    let mut compiler = Compiler::<Early>::new(tables, instrumentation, (unit, start, line), output, repeated);
    // Failure has left an instruction that raises the error on arrival.
    let _ = match unit {
        Unit::Statement(separator) => compiler.whole_statement(separator),
        Unit::Redirected { pointer, .. } => compiler.whole_statement(pointer),
        Unit::Body(_) => compiler.body(),
        Unit::Expression(_) => compiler.lone_expression(),
        Unit::Variable(_) => compiler.lone_variable(),
        Unit::Rest(_, token) => compiler.rest_of_statement(token),
    };
    compiler.finish_branches();
    compiler.compiled
}

impl<'a, Routines> Compiler<'a, Routines> {
    fn new(
        tables: Tables<'a>,
        instrumentation: Instrumentation,
        (unit, start, line): (Unit, u16, u16),
        output: &'a mut CodeBuffer,
        repeated: &'a mut Vec<u16>,
    ) -> Self {
        let scan = Scanner::new(tables.ram, tables.rules, start);
        // The byte at the start of a statement is the one before it, and may be zero.
        let rest = Scanner::new(tables.ram, tables.rules, start.wrapping_add(1)).rest_of_line();
        let notes_variables = instrumentation.notes_variables || tables.calls_constant_address(rest);
        Self {
            routines: PhantomData,
            scan,
            rules: tables.rules,
            tables,
            instrumentation: Instrumentation { notes_variables, ..instrumentation },
            unit,
            line,
            output,
            compiled: Compiled { sources: vec![(start, rest.len() + 2)], ..Compiled::default() },
            base: start,
            blame: Blame::at(start),
            depth: 0,
            repeated,
            seen: None,
            false_branches: Vec::new(),
            else_branches: BTreeMap::new(),
        }
    }

    fn emit(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let cycles = std::mem::take(&mut self.scan.cycles);
        self.output.code.push(Instruction { cycles, op });
        self.output.sites.push(Site {
            unit: self.unit,
            waits: self.compiled.waits.len() as u16,
            line: self.line,
            address: self.blame.address,
            length: self.blame.length,
            pointer: self.scan.at,
            depth: self.depth,
        });
        if let Op::Slow(op) = op {
            self.compiled.waits.extend(op.wait(self.scan.at));
        }
    }

    /// Takes the last instruction back, and leaves its cost for the next.
    fn retract(&mut self) {
        self.output.sites.pop();
        self.scan.cycles += self.output.code.pop().map_or(Cycles::ZERO, |last| last.cycles);
    }

    fn here(&self) -> usize {
        self.output.code.len()
    }

    fn charge(&mut self, cost: impl Into<Rereading>) {
        self.scan.charge(cost);
    }

    fn charge_overhead(&mut self, overhead: Overhead, cycles: Cycles) {
        self.scan.cycles += cycles;
        if self.instrumentation.profiles {
            self.emit(SlowOp::Profile(overhead, cycles));
        }
    }

    /// Compiles something while the ROM holds `bytes` more on its stack.
    fn deeper<T>(&mut self, bytes: u16, work: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += bytes;
        let result = work(self);
        self.depth -= bytes;
        result
    }

    /// The ROM checks here that its stack has room, and `more` besides.
    fn check_stack(&mut self, more: u16) {
        self.check_stack_with(more, SlowOp::Guard);
    }

    /// The same, with the operation that checks while the stack is nearly full.
    fn check_stack_with<Guard: Into<Op>>(&mut self, more: u16, guard: fn(u16) -> Guard) {
        let need = self.depth + self.rules.depths.check + more;
        if self.instrumentation.guards {
            self.emit(guard(need));
        } else {
            self.compiled.stack = self.compiled.stack.max(need);
        }
    }

    /// The text from the current character, which the spans of the next tree count from.
    fn text_to_parse(&mut self) -> Vec<u8> {
        self.base = self.scan.at;
        self.blame = Blame::at(self.scan.at);
        let mut text = self.scan.rest_of_line().to_vec();
        for offset in self.repeated.iter().rev().filter_map(|address| address.checked_sub(self.base)) {
            text.insert(text.len().min(offset.into()), b')');
        }
        text
    }

    fn start_of(&self, span: Span) -> u16 {
        self.base.wrapping_add(span.start as u16)
    }

    fn blame(&mut self, span: Span) {
        self.blame = Blame { address: self.start_of(span), length: span.range().len() as u16 };
    }

    /// Whether the scanner has yet to reach this offset into the parsed text.
    fn is_before(&self, offset: usize) -> bool {
        usize::from(self.scan.at.wrapping_sub(self.base)) < offset
    }

    fn fail<T>(&mut self, error: impl Into<Error>) -> Outcome<T> {
        self.output.errors.push(error.into());
        self.emit(SlowOp::Fail(self.output.errors.len() as u32 - 1));
        Err(Failed)
    }

    fn fail_syntax<T>(&mut self, problem: &Problem) -> Outcome<T> {
        self.blame(problem.span);
        if problem.expected == Expected::SimplerExpression {
            return self.fail(Code::OutOfMemory);
        }
        let cause =
            if self.repeated.is_empty() { format!("expected {}", problem.expected) } else { JOIN_IN_COMPARISON.into() };
        self.fail(Error::because(Code::Syntax, cause))
    }

    fn fail_here<T>(&mut self, expected: &str) -> Outcome<T> {
        self.blame = Blame::at(self.scan.at);
        self.fail(Error::because(Code::Syntax, format!("expected {expected}")))
    }

    /// Takes the next part, unless the statement goes wrong there.
    fn part<'p>(&mut self, parts: &mut Parts<'p>) -> Outcome<&'p PartKind> {
        match parts.split_off_first() {
            Some(Part { kind: PartKind::Error(problem), .. }) => self.fail_syntax(problem),
            Some(part) => {
                self.blame(part.span);
                Ok(&part.kind)
            }
            None => self.fail_here("more"),
        }
    }

    /// Takes a part that is an expression.
    fn value<'p>(&mut self, parts: &mut Parts<'p>) -> Outcome<&'p Expr> {
        match self.part(parts)? {
            PartKind::Value(expression, _) => Ok(expression),
            _ => self.fail_here(Expected::Value.words()),
        }
    }

    fn demand(&mut self, wanted: Type, found: Type, span: Span) -> Outcome {
        if wanted == found {
            return Ok(());
        }
        self.blame(span);
        let cause = match wanted {
            Type::Number => "this is a string, and a number belongs here",
            Type::Text => "this is a number, and a string belongs here",
        };
        self.fail(Error::because(Code::TypeMismatch, cause))
    }

    /// A statement that does nothing if more follows its keyword, and does not go on to the next.
    fn alone(&mut self, parts: Parts, op: impl Into<Op>) -> Outcome {
        self.check_rest(parts)?;
        self.emit(op);
        Ok(())
    }

    /// Goes on to the code of the `ELSE` at the current character, and says whether that has yet to be made. Several
    /// tests can share an `ELSE`, so it is made once.
    fn enter_else(&mut self) -> bool {
        let next = self.here() as u32 + 1;
        let start = *self.else_branches.entry(self.scan.at).or_insert(next);
        self.emit(SlowOp::Jump(start));
        start == next
    }

    /// Fails if the statement goes wrong after the parts taken so far.
    fn check_rest(&mut self, parts: Parts) -> Outcome {
        match parts.first() {
            Some(Part { kind: PartKind::Error(problem), .. }) => self.fail_syntax(problem),
            _ => Ok(()),
        }
    }
}

impl Compiler<'_> {
    /// Takes a mark or keyword that the grammar demands.
    fn expect(&mut self, parts: &mut Parts) -> Outcome {
        self.part(parts)?;
        self.scan.expect();
        Ok(())
    }

    /// Ends a statement at the current character.
    fn end(&mut self, parts: Parts) -> Outcome {
        self.check_rest(parts)?;
        if !self.scan.is_at_end() {
            return self.fail_here(Expected::EndOfStatement.words());
        }
        self.emit(Op::Goto(self.scan.at));
        Ok(())
    }
}

/// Takes the next part if it is this mark.
fn take_mark(parts: &mut Parts, mark: u8) -> bool {
    let found = parts.first().is_some_and(|part| part.kind == PartKind::Mark(mark));
    if found {
        parts.split_off_first();
    }
    found
}

fn starts_with_value(parts: Parts) -> bool {
    matches!(parts.first(), Some(Part { kind: PartKind::Value(..), .. }))
}
