//! What the interpreter asks of this machine: the teletype, the ports and the cassette.

use basic_media::{Contents, File};
use basic_syntax::Keyword;
use basic_vm::Inspect;
use basic_vm::microsoft::{Argument, Array, Basic, Carriage, Code, Devices, Error};

use super::memory::{self, COLUMN, NULLS, PROGRAM_START, RAM_END};
use super::teletype::{Console, WIDTH};
use crate::host::FileKind;
use crate::teletype::{Connected, DATA_PORT, Purpose};

/// The status port of the teletype's 88-2SIO board.
const STATUS_PORT: u8 = 0x10;
const READY_TO_PRINT: u8 = 2;

/// 8080 states, counted along the original's routines.
mod cost {
    use basic_time::Cycles;

    pub const POLL: Cycles = Cycles(28);
    pub const NULL: Cycles = Cycles(50);
    pub const OUT: Cycles = Cycles(63);
    pub const INP: Cycles = Cycles(33);
    pub const WAIT: Cycles = Cycles(170);
}

impl Devices for Console<'_> {
    fn print(&mut self, basic: &mut Basic, code: u8) -> Result<(), Error> {
        self.put(basic, code);
        Ok(())
    }

    fn carriage(&mut self, basic: &mut Basic) -> Carriage {
        Carriage {
            column: basic.ram[COLUMN],
            zone: 14,
            last_zone: Some(56),
            number_margin: Some(WIDTH),
            keeps_records: false,
        }
    }

    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error> {
        self.begin_reading(basic, Purpose::Answer);
        basic.suspend();
        Ok(())
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        if address < PROGRAM_START && memory::is_missing(&basic.ram, address) {
            self.host.note(
                "the program reads the original interpreter's code, which basic-run does not have: give it your own \
                 dump with --rom",
            );
        }
        basic.ram[address]
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        if address < PROGRAM_START
            && let Some(warning) = memory::ROM.unfollowed(address)
        {
            self.host.note(&warning);
        }
        if address < RAM_END {
            basic.ram.write(address, byte);
        }
    }

    fn poll(&mut self, basic: &mut Basic) -> bool {
        basic.charge(cost::POLL);
        std::mem::take(&mut self.typing.has_break)
    }

    fn command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        match (keyword, &bytes(basic, arguments)?[..]) {
            (Keyword::Null, &[count]) if count >= WIDTH - 1 => {
                return Err(Error::because(Code::IllegalQuantity, "NULL takes a number up to 70"));
            }
            (Keyword::Null, &[count]) => {
                basic.charge(cost::NULL);
                basic.ram[NULLS] = count + 1;
            }
            (Keyword::Out, &[port, byte]) => {
                basic.charge(cost::OUT);
                if port == DATA_PORT {
                    self.host.paper(basic.now().0, byte & 0x7F);
                }
            }
            (Keyword::Wait, &[port, mask, ref flip @ ..]) => {
                basic.charge(cost::WAIT);
                if (read_port(port) ^ flip.first().unwrap_or(&0)) & mask == 0 {
                    let cause = format!("this WAIT would never end, since nothing changes port {port}");
                    return Err(Error::because(Code::IllegalQuantity, cause));
                }
            }
            (Keyword::Csave, _) => self.save(basic, arguments)?,
            (Keyword::Cload, _) => self.load(basic, arguments)?,
            _ => return Err(Code::Syntax.into()),
        }
        Ok(())
    }

    fn function(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let (Keyword::Inp, &[Argument::Number(port)]) = (keyword, arguments) else {
            return Err(Error::because(
                Code::IllegalQuantity,
                "USR has no machine code to call on the generic machine",
            ));
        };
        basic.charge(cost::INP);
        let byte = read_port(basic.byte(port)?);
        basic.set_integer(byte.into());
        Ok(())
    }
}

fn read_port(port: u8) -> u8 {
    if port == STATUS_PORT { READY_TO_PRINT } else { 0 }
}

fn bytes(basic: &mut Basic, arguments: &[Argument]) -> Result<Vec<u8>, Error> {
    let numbers = arguments.iter().filter_map(|argument| match argument {
        Argument::Number(number) => Some(*number),
        _ => None,
    });
    numbers.map(|number| basic.byte(number)).collect()
}

/// A program on tape is known by the first character of its name.
fn tape_name(name: &[u8]) -> Result<String, Error> {
    let first = name.first().ok_or_else(|| Error::because(Code::IllegalQuantity, "the name is empty"))?;
    Ok(char::from(*first).into())
}

fn tape_error(cause: impl ToString) -> Error {
    Error::because(Code::IllegalQuantity, cause.to_string())
}

impl Console<'_> {
    /// `CSAVE "name"` or `CSAVE* array`
    fn save(&mut self, basic: &mut Basic, arguments: &[Argument]) -> Result<(), Error> {
        let file = match arguments.last() {
            Some(Argument::Text(name)) => File { name: tape_name(name)?, contents: Contents::Program(basic.program()) },
            Some(&Argument::Array(array)) => {
                let bytes = basic.ram.slice(array.elements, array.end.saturating_sub(array.elements).into()).into();
                File { name: array_name(basic, array)?, contents: Contents::Data(bytes) }
            }
            _ => return Err(Code::Syntax.into()),
        };
        self.host.write_file(file).map_err(tape_error)
    }

    /// `CLOAD "name"`, `CLOAD? "name"`, which only compares, or `CLOAD* array`
    fn load(&mut self, basic: &mut Basic, arguments: &[Argument]) -> Result<(), Error> {
        let (name, kind) = match arguments.last() {
            Some(Argument::Text(name)) => (tape_name(name)?, FileKind::Program),
            Some(&Argument::Array(array)) => (array_name(basic, array)?, FileKind::Data),
            _ => return Err(Code::Syntax.into()),
        };
        let file = self.host.read_file(&name, kind).map_err(|error| tape_error(format!("\"{name}\": {error}")))?;
        match (file.contents, arguments) {
            (Contents::Data(bytes), [.., Argument::Array(array)]) => {
                let length = bytes.len().min(array.end.saturating_sub(array.elements).into());
                basic.ram.write_all(array.elements, &bytes[..length]);
                return Ok(());
            }
            (Contents::Program(program), [Argument::Word(Keyword::Print), ..]) => {
                if program.lines != basic.program().lines {
                    b"NO GOOD".iter().for_each(|&code| self.put(basic, code));
                }
            }
            (Contents::Program(program), _) => {
                basic.load(&program).map_err(|size| Error::because(Code::OutOfMemory, size.to_string()))?;
            }
            _ => return Err(tape_error(format!("\"{name}\" is another kind of file"))),
        }
        basic.finish();
        Ok(())
    }
}

/// The original writes an array without a name, but a folder needs one.
fn array_name(basic: &Basic, array: Array) -> Result<String, Error> {
    if array.is_text {
        return Err(Code::TypeMismatch.into());
    }
    let [second, first] = basic.ram.array(array.header);
    Ok(format!("ARRAY {}", String::from_utf8_lossy(&[first, second]).trim_end_matches('\0')))
}
