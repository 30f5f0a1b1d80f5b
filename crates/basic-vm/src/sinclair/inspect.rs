//! The program seen as lines and variables.

use basic_number::sinclair::{Cost, Number};
use basic_syntax::{Keyword, Line, Program, Type};
use basic_time::Cycles;

use super::basic::{Basic, Phase, Position, Purpose};
use super::calls::function_name;
use super::code::Unit;
use super::devices::Devices;
use super::error::{Code, Error, Result};
use super::requests::{Command, Function};
use super::rules::{Flow, RAM_START};
use super::run::Yield;
use super::subroutines::STACK_MARKER;
use super::variables::{ARRAY, CHARACTER_ARRAY, KIND, LIMIT, LINE, LONG_NAME, LOOP, STATEMENT, STEP, STRING, VALUE};
use crate::{Call, Fault, Frame, Inspect, Place, TimeSpent, Value, Variable};

/// How long a debugger's expression may take: about five minutes of the machine's time.
const LONGEST_EVALUATION: Cycles = Cycles(1 << 30);
/// The most calls that a fault lists. Endless recursion would otherwise give thousands.
const MOST_CALLS: usize = 200;

impl Inspect for Basic {
    fn program(&self) -> Program {
        let line = |address: u16| {
            let length = self.word(address.wrapping_add(2)).saturating_sub(1);
            Line {
                number: self.ram.word_be(address),
                text: self.ram.slice(address.wrapping_add(4), length.into()).into(),
            }
        };
        let variables = self.variables_end().saturating_sub(self.variables_start());
        let tail = self.ram.slice(self.variables_start(), variables.into()).into();
        Program { lines: self.line_addresses().map(line).collect(), tail, ..Program::default() }
    }

    fn place(&self) -> Option<Place> {
        let keyword =
            (self.statement().text..u16::MAX).find(|&address| (self.codes().ignored)(self.ram[address]) == 0)?;
        self.place_of(keyword).filter(|_| !matches!(self.phase, Phase::Ended(_)))
    }

    fn variables(&self) -> Vec<Variable> {
        self.variable_addresses().map(|address| self.variable_at(address)).collect()
    }

    fn frames(&self) -> Vec<Frame> {
        let loops = self.variable_addresses().filter_map(|address| self.open_loop(address));
        let mut frames: Vec<_> = loops.collect();
        frames.reverse();
        frames.extend(self.subroutine_calls().map(Frame::Gosub));
        frames
    }

    fn evaluate(&self, expression: &str) -> Result<Value, String> {
        let tokens = self.tokenise(expression)?;
        let checked = self.check_anew(&tokens).map_err(|(_, error)| error.cause().to_owned())?;
        let mut copy = self.run_on_copy(Unit::Expression, &checked.text).map_err(|error| error.cause().to_owned())?;
        Ok(match checked.kind {
            Type::Text => Value::Text(copy.pop_text()),
            Type::Number => self.value(copy.pop()),
        })
    }

    fn assign(&mut self, target: &str, expression: &str) -> Result<(), String> {
        let mut text = self.tokenise(&format!("LET {target}={expression}"))?;
        if let Some(problem) = self.dialect().parse_statement(&text, 0).problem() {
            return Err(format!("expected {}", problem.expected));
        }
        text = self.dialect().hide_numbers(&text);
        text.push(self.codes().line_end);
        let mut copy = self.run_on_copy(Unit::Assignment, &text).map_err(|error| error.cause().to_owned())?;
        let system = self.system();
        let workspace = self.word(system.stkbot).wrapping_sub(self.word(system.worksp));
        copy.set_word(system.stkbot, copy.word(system.worksp).wrapping_add(workspace));
        (copy.spent, copy.time_spent, copy.depth, copy.phase) =
            (self.spent, self.time_spent, self.depth, self.phase.clone());
        copy.marks.clone_from(&self.marks);
        *self = copy;
        Ok(())
    }

    fn go_to(&mut self, line: u16) -> Result<(), String> {
        if !matches!(self.phase, Phase::Before | Phase::Announced) {
            return Err("the program does not stand before a statement".into());
        }
        let address = self.line_addresses().find(|&address| self.ram.word_be(address) == line);
        self.start_at(address.ok_or_else(|| format!("there is no line {line}"))?);
        Ok(())
    }

    fn poke(&mut self, address: u16, byte: u8) -> Result<(), String> {
        if !(RAM_START..=self.tariff.rules.ram_end).contains(&address) {
            return Err(format!("{address} is not in RAM"));
        }
        self.store(address, byte);
        Ok(())
    }

    fn last_poke(&self) -> Option<(u16, u8)> {
        self.last_poke
    }

    fn time_spent(&self) -> TimeSpent {
        self.time_spent
    }
}

impl Basic {
    pub(super) fn fault(&self, error: &Error) -> Fault {
        let place = |position: &Position| self.place_of(position.text.wrapping_add(position.at));
        let units = std::iter::once(&self.position).chain(self.callers.iter().rev().map(|caller| &caller.position));
        let functions = self.callers.iter().rev().filter_map(|caller| match caller.purpose {
            Purpose::Function { letter, is_text, .. } => {
                Some(Call { name: function_name(letter, is_text), place: place(&caller.position)? })
            }
            _ => None,
        });
        let name = self.dialect().spelling(Keyword::Gosub).unwrap_or_default();
        let subroutines = self.subroutine_calls().map(|place| Call { name: name.into(), place });
        Fault {
            message: format!("{} {}", error.code().symbol(), error.code().text()),
            cause: error.cause().into(),
            place: units.into_iter().find_map(place),
            calls: functions.chain(subroutines).take(MOST_CALLS).collect(),
        }
    }

    fn place_of(&self, address: u16) -> Option<Place> {
        let line = self.line_addresses().take_while(|&line| line < address).last()?;
        let place = Place { line: self.ram.word_be(line), offset: (address - line).saturating_sub(4) };
        (address < self.program_end()).then_some(place)
    }

    /// The statement that comes before this place to return to.
    fn place_before(&self, line: u16, statement: u8) -> Place {
        if self.tariff.rules.flow == Flow::ByLine {
            return Place { line: line.wrapping_sub(1), offset: 0 };
        }
        let offset = self.line_addresses().find(|&address| self.ram.word_be(address) == line).and_then(|address| {
            let length = self.word(address.wrapping_add(2)).saturating_sub(1);
            let statements = self.dialect().parse_line(self.ram.slice(address.wrapping_add(4), length.into()));
            Some(statements.get(usize::from(statement.checked_sub(2)?))?.span.start as u16)
        });
        Place { line, offset: offset.unwrap_or(0) }
    }

    fn subroutine_calls(&self) -> impl Iterator<Item = Place> {
        let frames = (self.stack_base.saturating_add(2)..u16::MAX).step_by(self.tariff.rules.flow.place_size().into());
        frames
            .map(|address| self.ram.array(address))
            .take_while(|&[_, high, _]| high != STACK_MARKER)
            .filter(|&[_, high, _]| high < STACK_MARKER)
            .map(|[low, high, statement]| self.place_before(u16::from_le_bytes([low, high]), statement))
    }

    /// A loop counts as open until its variable has passed the limit.
    fn open_loop(&self, address: u16) -> Option<Frame> {
        let field = |offset| address.wrapping_add(offset);
        let [value, limit, step] = [VALUE, LIMIT, STEP].map(|offset| self.number_at(field(offset)));
        let open = self.ram[address] & KIND == LOOP && (limit.to_f64() - value.to_f64()) * step.to_f64() >= 0.0;
        open.then(|| Frame::For {
            variable: self.spell(self.ram[address], &[]),
            limit: self.value(limit),
            step: self.value(step),
            place: self.place_before(self.word(field(LINE)), self.ram[field(STATEMENT)]),
        })
    }

    fn variable_at(&self, address: u16) -> Variable {
        let (first, bytes) = (self.ram[address], self.ram.slice(address, self.variable_size(address).into()));
        let rest = if first & KIND == LONG_NAME { self.more_characters(address) } else { &[] };
        let after = |offset: usize| bytes.get(offset..).unwrap_or_default();
        let dimensions = usize::from(self.ram[address.wrapping_add(3)]);
        let sizes = after(4).chunks_exact(2).take(dimensions).map(|size| u16::from_le_bytes([size[0], size[1]]));
        let (mut bounds, elements): (Vec<_>, _) = (sizes.map(|size| (1, size)).collect(), after(4 + 2 * dimensions));
        let number = |bytes: &[u8]| self.value(Number::from_bytes(bytes.first_chunk().copied().unwrap_or_default()));
        let values = match first & KIND {
            ARRAY => elements.chunks_exact(5).map(number).collect(),
            CHARACTER_ARRAY => {
                let length = bounds.pop().map_or(1, |(_, length)| length.max(1));
                elements.chunks(length.into()).map(|text| Value::Text(text.into())).collect()
            }
            kind => {
                bounds.clear();
                vec![if kind == STRING { Value::Text(after(3).into()) } else { number(after(1 + rest.len())) }]
            }
        };
        Variable { name: self.spell(first, rest), bounds, values }
    }

    fn value(&self, number: Number) -> Value {
        let printed = self.tariff.arithmetic.calculator(&mut Cost::default()).print(number).unwrap_or_default();
        Value::Number(number.to_f64(), self.dialect().characters.decode(printed.codes()))
    }

    fn tokenise(&self, ascii: &str) -> Result<Vec<u8>, String> {
        let dialect = self.dialect();
        let typed = dialect.characters.encode(ascii).map_err(|symbol| format!("the machine has no {symbol}"))?;
        Ok(dialect.find_keywords(&typed))
    }

    /// A copy in which `text` has been evaluated or carried out.
    fn run_on_copy(&self, unit: Unit, text: &[u8]) -> Result<Self> {
        let mut copy = self.clone();
        (copy.spent, copy.alarm, copy.phase, copy.suspended) = (Cost::ZERO, LONGEST_EVALUATION, Phase::Within, false);
        let start = copy.reserve(text.len().min(0xFFFF) as u16)?;
        copy.ram.write_all(start, text);
        copy.enter_unit(unit, start, Purpose::Outside)?;
        match copy.run_compiled(&mut NoDevices, crate::Step::Statement)? {
            Yield::Answered => Ok(copy),
            _ => Err(Error::new(Code::Break, "it takes too long")),
        }
    }
}

struct NoDevices;

impl NoDevices {
    fn refuse() -> Result<()> {
        Err(Error::new(Code::InvalidDevice, "it needs the machine's screen, keyboard or processor"))
    }
}

impl Devices for NoDevices {
    fn command(&mut self, _: &mut Basic, _: Command) -> Result<()> {
        Self::refuse()
    }

    fn function(&mut self, _: &mut Basic, _: Function) -> Result<()> {
        Self::refuse()
    }

    fn print(&mut self, _: &mut Basic, _: &[u8]) -> Result<()> {
        Self::refuse()
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        basic.ram[address]
    }

    fn poke(&mut self, _: &mut Basic, _: u16, _: u8) {}
}
