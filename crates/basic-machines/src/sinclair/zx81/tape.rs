//! Switching on, and programs as the tape holds them: all of memory from VERSN to the end of the variables.

use basic_media::{Contents, File};
use basic_syntax::{Keyword, Program, ZX81};
use basic_vm::sinclair::{Basic, Code, Error, Result, TooLarge};

use super::addresses::*;
use super::keyboard::NO_KEY;
use super::output::clear_printer_buffer;
use super::screen::{self, INVERSE, NEWLINE, Position, ROWS};
use super::{board, picture};
use crate::host::{FileKind, Host};
use crate::sinclair::line::END_OF_PROGRAM;

/// The blank lines above and below the picture at 50 Hz.
const MARGIN_LINES: u8 = 55;
/// The pointers that loading works out for itself, whatever the tape says.
const LAYOUT: [u16; 6] = [D_FILE, VARS, E_LINE, STKBOT, STKEND, MEM];

/// Clears memory up to `ramtop`, as switching on and NEW do.
pub fn cold_start(basic: &mut Basic, ramtop: u16) {
    basic.ram.write_all(RAM, &vec![0; ramtop.saturating_sub(RAM).into()]);
    basic.cold_start(PROGRAM, &[NEWLINE; ROWS as usize + 1], ramtop);
    basic.ram[DF_SZ] = 2;
    basic.ram[MARGIN] = MARGIN_LINES;
    basic.ram[CDFLAG] = WANTS_SLOW | IS_SLOW;
    basic.set_word(LAST_K, NO_KEY);
    basic.set_word(FRAMES, u16::MAX);
    board::forget_key(basic);
    clear_printer_buffer(basic);
    // With too little room for a screen there is nothing to clear, and the first PRINT will say so.
    screen::clear(basic, ROWS).ok();
}

/// Puts a program into memory, with the screen and the system variables that were saved with it.
pub fn install(basic: &mut Basic, program: &Program) -> Result<(), TooLarge> {
    basic.load(program)?;
    let layout = LAYOUT.map(|pointer| basic.ram.word_le(pointer));
    let is_slow = basic.ram[CDFLAG] & IS_SLOW;
    basic.ram.write_all(VERSN, &program.system[..program.system.len().min((PROGRAM - VERSN).into())]);
    basic.ram[CDFLAG] = basic.ram[CDFLAG] & !IS_SLOW | is_slow;
    for (pointer, address) in LAYOUT.into_iter().zip(layout) {
        basic.set_word(pointer, address);
    }
    if program.system.is_empty() {
        let next = program.start_line.map_or(basic.program_end(), |line| basic.find_line(line));
        basic.set_word(NXTLIN, next);
        // Typing in an assignment leaves DEST pointing into the edit line. The ROM then adjusts it whenever memory
        // moves, and that takes time.
        if program.lines.iter().any(|line| line.text.first().is_some_and(|&token| assigns(token))) {
            basic.set_word(DEST, basic.ram.word_le(E_LINE));
        }
        screen::locate(basic, Position::start_of(ROWS)).ok();
    }
    Ok(())
}

fn assigns(token: u8) -> bool {
    matches!(ZX81.keyword_at(&[token], 0), Some((Keyword::Let | Keyword::For | Keyword::Input, _)))
}

/// The address of the line at which a program that has just been installed goes on, if it does.
pub fn resumes_at(basic: &Basic) -> Option<u16> {
    let next = basic.ram.word_le(NXTLIN);
    (next >= RAM && basic.ram.word_be(next) < END_OF_PROGRAM).then_some(next)
}

/// `LOAD`. An empty name takes the next program.
pub fn load(basic: &mut Basic, host: &mut dyn Host, name: &[u8]) -> Result<()> {
    let name = file_name(name);
    let failed = |cause: String| Error::new(Code::InvalidFileName, format!("cannot load \"{name}\": {cause}"));
    let file = host.read_file(&name, FileKind::Program).map_err(|error| failed(error.to_string()))?;
    let Contents::Program(program) = file.contents else { return Err(failed("it is not a program".into())) };
    install(basic, &program).map_err(|TooLarge { needed, free }| {
        Error::new(Code::OutOfMemory, format!("\"{name}\" needs {needed} bytes of memory and there are {free}"))
    })?;
    basic.start_at(resumes_at(basic).unwrap_or(basic.program_end()));
    Ok(())
}

/// `SAVE`. Within a program, the copy goes on from the next line when it is loaded.
pub fn save(basic: &mut Basic, host: &mut dyn Host, name: &[u8]) -> Result<()> {
    if name.is_empty() {
        return Err(Error::new(Code::InvalidFileName, "SAVE needs a name"));
    }
    let between = |start: u16, end: u16| basic.ram.slice(start, end.saturating_sub(start).into()).to_vec();
    let program = Program {
        start_line: resumes_at(basic).map(|line| basic.ram.word_be(line)),
        system: between(VERSN, PROGRAM),
        display: between(basic.program_end(), basic.variables_start()),
        ..basic.program_to_save()
    };
    let name = file_name(name);
    host.write_file(File { name: name.clone(), contents: Contents::Program(program) })
        .map_err(|error| Error::new(Code::InvalidFileName, format!("cannot save \"{name}\": {error}")))
}

/// The name that the host is given, without the inverse with which the ROM marks its last letter.
fn file_name(codes: &[u8]) -> String {
    codes.iter().map(|&code| picture::printed(code & !INVERSE)).collect()
}
