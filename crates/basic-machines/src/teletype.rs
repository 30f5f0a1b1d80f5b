//! What the machines without a screen share: a Microsoft BASIC, a queue of keys, and a clock that stands still while
//! they wait for one.

use basic_syntax::Program;
use basic_time::Cycles;
use basic_vm::microsoft::{Basic, Exit, TooLarge};
use basic_vm::{Inspect, Step};

use crate::host::Host;
use crate::input::{Input, InputQueue};
use crate::machine::{Awaiting, LoadError, Machine, Stop};
use crate::screen::{Picture, TextScreen};
use crate::spec::Spec;

/// All that such a machine has beside its interpreter.
pub(crate) trait Terminal: Clone + Send + 'static {
    fn spec() -> &'static Spec;

    /// Puts a program in memory.
    fn load(basic: &mut Basic, program: &Program) -> Result<(), TooLarge> {
        basic.load(program)
    }

    fn take(&mut self, input: Input);

    fn has_keys(&self) -> bool;

    /// What the keys that are being read are for, if any are.
    fn reading(&self) -> Option<Awaiting>;

    /// See [`Machine::polls_keys`].
    fn polls_keys(&self) -> bool {
        false
    }

    /// Takes the keys that are waited for, and says whether BASIC can go on.
    fn read_on(&mut self, basic: &mut Basic, host: &mut dyn Host) -> bool;

    /// Runs BASIC. A line that has been stored is followed by the reading of another, and the end of a run by a new line.
    fn run(&mut self, basic: &mut Basic, host: &mut dyn Host, alarm: Cycles, step: Step) -> Exit;

    /// Prints the prompt, and starts to read a command.
    fn prompt(&mut self, basic: &mut Basic, host: &mut dyn Host);

    /// Gives the host what has been written to the open files.
    fn flush_files(&self, _host: &mut dyn Host) {}

    fn save(machine: &TeletypeMachine<Self>) -> Vec<u8>;
}

#[derive(Clone)]
pub(crate) struct TeletypeMachine<T> {
    pub basic: Basic,
    pub terminal: T,
    pub inputs: InputQueue,
    /// The prompt has yet to be printed.
    pub owes_prompt: bool,
}

impl<T> TeletypeMachine<T> {
    /// A machine that has just started up.
    pub fn new(mut basic: Basic, terminal: T) -> Self {
        basic.set_now(Cycles::ZERO);
        Self { basic, terminal, inputs: InputQueue::default(), owes_prompt: true }
    }
}

impl<T: Terminal> Machine for TeletypeMachine<T> {
    fn spec(&self) -> &'static Spec {
        T::spec()
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        T::load(&mut self.basic, program)
            .map_err(|size| LoadError::TooLarge { needed: size.needed, free: size.free })?;
        self.basic.start();
        self.basic.set_now(Cycles::ZERO);
        self.owes_prompt = false;
        Ok(())
    }

    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop {
        let (basic, terminal) = (&mut self.basic, &mut self.terminal);
        if std::mem::take(&mut self.owes_prompt) {
            terminal.prompt(basic, host);
        }
        loop {
            while let Some(input) = self.inputs.pop_due(basic.now().0) {
                terminal.take(input);
            }
            if basic.now().0 >= until {
                return Stop::Time;
            }
            if !terminal.read_on(basic, host) {
                // The clock stands still, so whatever is queued comes now.
                match self.inputs.pop_due(u64::MAX - 1) {
                    Some(input) => terminal.take(input),
                    None => return Stop::Starved,
                }
                continue;
            }
            match terminal.run(basic, host, Cycles(until.min(self.inputs.next_time())), step) {
                Exit::Alarm | Exit::Suspended | Exit::Stored => {}
                Exit::Line(number) => return Stop::Line(number),
                Exit::Statement => return Stop::Statement,
                Exit::Ready(fault) => {
                    self.owes_prompt = true;
                    return Stop::Ready(fault);
                }
            }
        }
    }

    fn flush_files(&self, host: &mut dyn Host) {
        self.terminal.flush_files(host);
    }

    fn now(&self) -> u64 {
        self.basic.now().0
    }

    fn input(&mut self, at: u64, input: Input) {
        self.inputs.push(at.min(u64::MAX - 1), input);
    }

    fn is_typing(&self) -> bool {
        self.terminal.has_keys()
    }

    fn awaiting(&self) -> Awaiting {
        self.terminal.reading().unwrap_or(if self.owes_prompt { Awaiting::Command } else { Awaiting::Nothing })
    }

    fn polls_keys(&self) -> bool {
        self.terminal.polls_keys()
    }

    fn draw(&self, picture: &mut Picture) {
        picture.reset(0, 0, 0);
    }

    fn text(&self) -> TextScreen {
        TextScreen::default()
    }

    fn memory(&self) -> Vec<u8> {
        self.basic.ram.bytes().to_vec()
    }

    fn basic(&self) -> &dyn Inspect {
        &self.basic
    }

    fn basic_mut(&mut self) -> &mut dyn Inspect {
        &mut self.basic
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn save(&self) -> Vec<u8> {
        T::save(self)
    }
}
