//! Evaluation that is nested in the running statement and leaves it as it was, for machine code, `DRAW` and debuggers.

use basic_syntax::Keyword;
use basic_time::Cycles;

use super::argument::Argument;
use super::basic::{Basic, Phase};
use super::cache::Cache;
use super::devices::{Carriage, Devices};
use super::error::{Code, Error};
use super::op::{Site, Unit};

/// A nested evaluation cannot return to the host, so one whose functions call each other for minutes is ended.
const TIME_LIMIT: Cycles = Cycles(1 << 29);

impl Basic {
    /// Evaluates the expression at the text pointer, and leaves the pointer after it.
    ///
    /// # Errors
    /// The BASIC error that it raises.
    pub fn evaluate_here(&mut self, devices: &mut dyn Devices) -> Result<Argument, Error> {
        self.evaluate_nested(devices, Unit::Expression(self.text_pointer()))
    }

    /// The same for a variable, which is created if need be. Gives the address of its value.
    ///
    /// # Errors
    /// The BASIC error that it raises.
    pub fn variable_here(&mut self, devices: &mut dyn Devices) -> Result<u16, Error> {
        match self.evaluate_nested(devices, Unit::Variable(self.text_pointer()))? {
            Argument::Variable(address) => Ok(address),
            _ => Err(Code::Syntax.into()),
        }
    }

    /// Carries out the text at the pointer as if it came after the token of a statement that neither waits nor ends
    /// the program, and leaves the pointer where BASIC would go on.
    ///
    /// # Errors
    /// The BASIC error that it raises.
    pub fn statement_here(&mut self, devices: &mut dyn Devices, token: u8) -> Result<(), Error> {
        self.run_nested(devices, Unit::Rest(self.text_pointer(), token))
    }

    /// The value of a variable or array element that is named within a string.
    ///
    /// # Errors
    /// If that is not what the text is, or the BASIC error that it raises.
    pub fn variable_named(&mut self, name: &[u8]) -> Result<Argument, Error> {
        if self.rules.dialect.parse_variable(name, 0).is_none() {
            return Err(Error::because(Code::IllegalQuantity, "the name of a variable belongs here"));
        }
        let value = self.in_buffer(name, Unit::Expression)?;
        self.cycles -= self.rules.costs.around_variable;
        Ok(value)
    }

    /// Evaluates the whole of some tokenised text, for which the line buffer is borrowed.
    pub(super) fn in_buffer(&mut self, text: &[u8], unit: fn(u16) -> Unit) -> Result<Argument, Error> {
        let (buffer, pointer) = (self.rules.buffer.address, self.text_pointer());
        let borrowed = self.ram.slice(buffer, text.len().min(self.rules.buffer.length.into()) + 3).to_vec();
        self.fill_buffer(text.trim_ascii_start())?;
        let value = self.evaluate_nested(&mut NoDevices, unit(buffer));
        let is_whole = self.scanner(self.text_pointer()).read() == 0;
        self.ram.write_all(buffer, &borrowed);
        self.set_text_pointer(pointer);
        value.and_then(
            |value| if is_whole { Ok(value) } else { Err(Error::because(Code::Syntax, "expected nothing more")) },
        )
    }

    fn evaluate_nested(&mut self, devices: &mut dyn Devices, unit: Unit) -> Result<Argument, Error> {
        self.run_nested(devices, unit)?;
        self.arguments.pop().ok_or(Code::Syntax.into())
    }

    fn run_nested(&mut self, devices: &mut dyn Devices, unit: Unit) -> Result<(), Error> {
        let (phase, site, calls) = (self.phase.clone(), self.site, std::mem::take(&mut self.calls));
        let alarm = std::mem::replace(&mut self.alarm, self.cycles + TIME_LIMIT);
        let outcome = self.run_to_end(devices, unit);
        (self.phase, self.site, self.calls, self.alarm) = (phase, site, calls, alarm.min(self.alarm));
        outcome
    }

    fn run_to_end(&mut self, devices: &mut dyn Devices, unit: Unit) -> Result<(), Error> {
        let (mut site, deadline, was_suspended) = (Site::start_of(unit, self.line), self.alarm, self.is_suspended);
        loop {
            // The statement that this is nested in has borrowed the interpreter's cache, so this has one of its own.
            let mut cache = Cache::default();
            cache.instrumentation.offers_operands = self.hooks.operand;
            if cache.instrumentation.offers_operands && site.waits == 0 {
                self.survey_operands(devices, site.unit);
            }
            let instruction = self.reach(site, Some(&mut cache)).ok_or(Code::Syntax)?;
            self.run_compiled(&cache, devices, instruction)?;
            if let Phase::Between(separator) = self.phase {
                self.set_text_pointer(separator);
            }
            let Phase::Within(next) = self.phase else { return Ok(()) };
            if self.cycles >= deadline || self.is_suspended != was_suspended {
                return Err(Error::because(
                    Code::FormulaTooComplex,
                    "the expression takes too long to be worked out here",
                ));
            }
            site = next;
        }
    }
}

/// Stands for the machine in an evaluation that must not disturb it.
struct NoDevices;

impl NoDevices {
    fn refuse() -> Result<(), Error> {
        Err(Error::because(Code::IllegalQuantity, "it needs the machine's screen, keyboard, clock or processor"))
    }
}

impl Devices for NoDevices {
    fn operand(&mut self, basic: &mut Basic) -> Result<Option<Argument>, Error> {
        let mut text = basic.scanner(basic.text_pointer());
        text.next();
        basic.set_text_pointer(text.at);
        Ok(None)
    }

    fn print(&mut self, _: &mut Basic, _: u8) -> Result<(), Error> {
        Self::refuse()
    }

    fn carriage(&mut self, _: &mut Basic) -> Carriage {
        Carriage::default()
    }

    fn read_line(&mut self, _: &mut Basic) -> Result<(), Error> {
        Self::refuse()
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        basic.ram[address]
    }

    fn poke(&mut self, _: &mut Basic, _: u16, _: u8) {}

    fn command(&mut self, _: &mut Basic, _: Keyword, _: &[Argument]) -> Result<(), Error> {
        Self::refuse()
    }

    fn function(&mut self, _: &mut Basic, _: Keyword, _: &[Argument]) -> Result<(), Error> {
        Self::refuse()
    }

    fn reserved_variable(&mut self, _: &mut Basic, _: &str) -> Result<(), Error> {
        Self::refuse()
    }
}
