//! From text to instructions, each with the price of the ROM's reading of that text.

mod expression;
mod statement;

use basic_number::sinclair::{Arithmetic, Cost};
use basic_syntax::{Name, Type};

use super::basic::{Basic, Skip};
use super::cache::{Cache, Key};
use super::code::{Instruction, Op, Slot, Successor, Unit};
use super::costs::Prices;
use super::rules::{Flow, Rules};
use super::variables::{ARRAY, LETTER, LONG_NAME, NUMBER, STRING, TOP};
use super::work::Work;

pub(super) use expression::comparison;

impl Basic {
    /// Where the code for the unit at `address` starts, compiling it if need be.
    #[inline(always)]
    pub(super) fn code_start(&mut self, unit: Unit, address: u16) -> usize {
        let memo = if unit == Unit::Statement { &self.cache.statements } else { &self.cache.expressions };
        memo.get(address).unwrap_or_else(|| self.find_or_compile(unit, address)) as usize
    }

    /// Compiles the running statement less the text that the program has skipped, and gives where its code starts.
    #[cold]
    pub(super) fn compile_shortened(&mut self, Skip { from, to }: Skip) -> usize {
        let (start, address) = (self.cache.code.len(), self.position.text);
        let text = self.ram.slice(address, from.into()).to_vec();
        self.compile(Unit::Statement, address, &text);
        if self.ram[address.wrapping_add(to)] == b':'
            && let Some(Instruction { op: Op::End(successor), .. }) = self.cache.code.last_mut()
        {
            *successor = Successor::Statement(to.wrapping_add(1));
        }
        start
    }

    #[cold]
    #[inline(never)]
    fn find_or_compile(&mut self, unit: Unit, address: u16) -> u32 {
        let length = self.text_length(address);
        let in_program = address < self.program_end();
        if !in_program
            && let Some(&(known, start)) = self.cache.loose.get(self.ram.slice(address, length))
            && known == unit
        {
            return start;
        }
        let text = self.ram.slice(address, length).to_vec();
        let start = self.cache.code.len() as u32;
        let read = self.compile(unit, address, &text);
        if in_program {
            self.ram.watch(address, read + 1);
            let memo = if unit == Unit::Statement { &mut self.cache.statements } else { &mut self.cache.expressions };
            memo.insert(address, start)
        } else {
            self.cache.text_held += text.len();
            self.cache.loose.insert(text, (unit, start));
            start
        }
    }

    /// The distance from `address` to the end of its line.
    fn text_length(&self, address: u16) -> usize {
        let (codes, text) = (self.codes(), self.ram.slice(address, usize::MAX));
        let (mut length, mut quoted) = (0, false);
        while let Some(&code) = text.get(length).filter(|&&code| code != codes.line_end) {
            quoted ^= code == codes.quote;
            length += match code {
                _ if quoted => 1,
                _ if code == codes.number => 6,
                _ => usize::from((codes.ignored)(code)).max(1),
            };
        }
        length.min(text.len())
    }

    /// Adds a unit to the code, and gives the length of the text that it depends on.
    fn compile(&mut self, unit: Unit, address: u16, text: &[u8]) -> usize {
        let dialect = self.dialect();
        let statement = (unit != Unit::Expression).then(|| dialect.parse_statement(text, 0));
        let passed = statement.as_ref().filter(|statement| statement::is_passed_over(statement));
        let passed = passed.map(|_| self.pass_statements(address, 1));
        let mut compiler = Compiler {
            rules: self.tariff.rules,
            arithmetic: self.tariff.arithmetic,
            prices: self.tariff.for_text(address),
            cache: &mut self.cache,
            text,
            read: 0,
            reached: 0,
            is_assigning: false,
            owed: Cost::ZERO,
            depth: 0,
        };
        match (statement, passed) {
            (_, Some(passed)) => {
                compiler.owed += passed.cost;
                compiler.read = passed.at.map_or(text.len(), |end| end.wrapping_sub(address).into());
                compiler.pay(Work::Skip);
                compiler.end_statement(compiler.read);
            }
            (Some(statement), _) if unit == Unit::Assignment => {
                compiler.statement_body(&statement);
                compiler.emit(Op::Leave(Type::Number, 0), 0);
            }
            (Some(statement), _) => compiler.statement(&statement),
            (None, _) => {
                let expression = dialect.parse_expression(text, 0);
                compiler.whole_expression(&expression, 0);
                let end = compiler.visible_from(expression.span.end);
                compiler.read_to(end);
                compiler.emit(Op::Leave(expression.value_type(), end as u16), end);
            }
        }
        let read = compiler.read;
        self.limit_cache();
        read
    }
}

struct Compiler<'a> {
    rules: &'static Rules,
    arithmetic: &'static Arithmetic,
    prices: &'static Prices,
    cache: &'a mut Cache,
    text: &'a [u8],
    /// How much of the text has been paid for.
    read: usize,
    /// The first character after the last keyword, name or operand.
    reached: usize,
    is_assigning: bool,
    /// The cost that the next instruction will carry.
    owed: Cost,
    /// The bytes on the ROM's machine stack.
    depth: u16,
}

impl Compiler<'_> {
    fn emit(&mut self, op: Op, at: usize) {
        let cost = std::mem::take(&mut self.owed);
        self.cache.code.push(Instruction {
            op,
            cost,
            at: at as u16,
            depth: self.depth,
            reached: self.reached as u16,
            is_assigning: self.is_assigning,
        });
    }

    fn pay(&mut self, work: Work) {
        self.pay_times(work, 1);
    }

    fn pay_times(&mut self, work: Work, count: usize) {
        self.owed += self.prices[work as usize] * count as u32;
    }

    /// Compiles something that the ROM does with `bytes` more on its machine stack.
    fn deeper(&mut self, bytes: u16, compile: impl FnOnce(&mut Self)) {
        self.depth += bytes;
        compile(self);
        self.depth -= bytes;
    }

    /// Compiles the value for an assignment.
    fn assigning(&mut self, compile: impl FnOnce(&mut Self)) {
        self.is_assigning = true;
        compile(self);
        self.is_assigning = false;
    }

    /// Pays for the spaces and control codes before `end`.
    fn read_to(&mut self, end: usize) {
        while self.read < end.min(self.text.len()) {
            let width = (self.rules.codes.ignored)(self.text[self.read]);
            self.pay_times(Work::Gap, (width > 0).into());
            self.read += usize::from(width.max(1));
        }
    }

    /// Passes over a literal, in which no character is a gap.
    fn read_literal(&mut self, start: usize, end: usize) {
        self.read_to(start);
        self.read = self.read.max(end);
    }

    fn visible_from(&self, mut at: usize) -> usize {
        while let Some(width @ 1..) = self.text.get(at).map(|&code| (self.rules.codes.ignored)(code)) {
            at += usize::from(width);
        }
        at.min(self.text.len())
    }

    /// What follows a statement that stops at `end`, and where.
    fn successor(&mut self, end: usize) -> (Successor, usize) {
        let end = self.visible_from(end);
        self.read_to(end);
        let successor = match self.text.get(end) {
            None => Successor::Line,
            Some(b':') => Successor::Statement(end as u16 + 1),
            Some(_) => Successor::Nonsense,
        };
        (successor, end)
    }

    fn end_statement(&mut self, end: usize) {
        let (successor, at) = self.successor(end);
        self.pay_times(Work::Statement, (self.rules.flow == Flow::ByStatement).into());
        self.emit(Op::End(successor), at);
    }

    /// The low five bits of a variable's first byte.
    fn letter(&self, name: &Name) -> u8 {
        name.letters.bytes().next().map_or(0, |letter| self.rules.codes.in_name(letter)) & LETTER
    }

    /// Pays for reading a name.
    fn slot(&mut self, name: &Name, subscripted: bool) -> Slot {
        let rest: Box<[u8]> = name.letters.bytes().skip(1).map(|letter| self.rules.codes.in_name(letter)).collect();
        let (kind, work) = match name.value_type() {
            Type::Text => (STRING, Work::FindText),
            Type::Number if subscripted => (ARRAY, Work::FindArray),
            Type::Number if rest.is_empty() => (NUMBER, Work::FindNumber),
            Type::Number => (LONG_NAME, Work::FindLongName),
        };
        self.pay(work);
        self.pay_times(Work::NameCharacter, rest.len());
        self.reached = self.visible_from(name.span.end);
        let following = self.text.get(self.reached).unwrap_or(&self.rules.codes.line_end);
        if let Some(look) = (self.rules.codes.look)(*following) {
            self.pay_times(look, 1 + usize::from(kind != STRING) + usize::from(kind == LONG_NAME));
        }
        self.pay_times(Work::LookAtLineEnd, (*following == self.rules.codes.line_end).into());
        let spelling = self.text.get(name.span.range()).unwrap_or_default();
        let more = |is_kind: fn(&u8) -> bool| spelling.iter().skip(1).filter(|code| is_kind(code)).count();
        self.pay_times(Work::NameCapital, more(u8::is_ascii_uppercase));
        self.pay_times(Work::NameSmallLetter, more(u8::is_ascii_lowercase));
        self.pay_times(Work::LookAtSmallLetter, spelling.first().is_some_and(u8::is_ascii_lowercase).into());
        self.cache.slot(Key { first: kind & !TOP | self.letter(name), rest })
    }
}
