//! The statements that load, save, chain and rearrange whole programs.

use std::ops::RangeInclusive;

use basic_media::{Contents, File, ReadOptions};
use basic_syntax::{Keyword, MBASIC, Program};
use basic_vm::Inspect;
use basic_vm::microsoft::{Argument, Basic, Chain, Code, Error};

use super::disk::{file_names, numbers};
use super::file::disk_error;
use super::terminal::Console;
use crate::host::{FileError, FileKind};

/// A program's name without the extension that it has by default, and that the host gives it.
fn program_name(arguments: &[Argument]) -> Result<String, Error> {
    let mut name = file_names(arguments).next().unwrap_or(Err(Code::Syntax.into()))?;
    if name.to_ascii_uppercase().ends_with(".BAS") {
        name.truncate(name.len() - ".BAS".len());
    }
    Ok(name)
}

fn has_mark(arguments: &[Argument], wanted: u8) -> bool {
    arguments.iter().any(|argument| matches!(argument, Argument::Mark(mark) if *mark == wanted))
}

fn has_word(arguments: &[Argument], wanted: Keyword) -> bool {
    arguments.iter().any(|argument| matches!(argument, Argument::Word(word) if *word == wanted))
}

/// The line number before each of these marks and after the last, where there is one.
fn lines_between(arguments: &[Argument], separator: u8) -> Vec<Option<u16>> {
    let line = |argument: &Argument| if let Argument::Line(number) = argument { Some(*number) } else { None };
    let parts = arguments.split(|argument| matches!(argument, Argument::Mark(mark) if *mark == separator));
    parts.map(|part| part.iter().find_map(line)).collect()
}

/// `[first] [- [last]]`
fn line_range(arguments: &[Argument]) -> RangeInclusive<u16> {
    let lines = lines_between(arguments, b'-');
    lines[0].unwrap_or(0)..=lines[lines.len() - 1].unwrap_or(u16::MAX)
}

impl Console<'_> {
    fn read_program(&mut self, arguments: &[Argument]) -> Result<Program, Error> {
        let name = program_name(arguments)?;
        let found = self.host.read_file(&name, FileKind::Program);
        // A program may have printed another into a file.
        let found = found.or_else(|error| self.host.read_file(&format!("{name}.BAS"), FileKind::Data).or(Err(error)));
        match found.map_err(|error| disk_error(&name, error))?.contents {
            Contents::Program(program) => Ok(program),
            Contents::Data(text) => basic_media::read(&text, &ReadOptions::for_dialect(&MBASIC))
                .map(|listing| listing.program)
                .map_err(|cause| Error::numbered(66, format!("\"{name}\": {cause}"))),
            _ => Err(disk_error(&name, FileError::NotFound)),
        }
    }

    pub fn program_command(
        &mut self,
        basic: &mut Basic,
        keyword: Keyword,
        arguments: &[Argument],
    ) -> Result<(), Error> {
        match keyword {
            Keyword::Save => {
                let name = program_name(arguments)?;
                let file = File { name: name.clone(), contents: Contents::Program(basic.program()) };
                return self.host.write_file(file).map_err(|error| disk_error(&name, error));
            }
            Keyword::ChainProgram => {
                let how = Chain {
                    merges: has_word(arguments, Keyword::Merge),
                    line: numbers(arguments).next().map(|line| basic.typed_word(line)).transpose()?,
                    keeps_all: has_mark(arguments, b'L'),
                    deleted: has_word(arguments, Keyword::Del).then(|| line_range(arguments)),
                };
                return basic.chain(&self.read_program(arguments)?, &how);
            }
            Keyword::Load | Keyword::Run => {
                let (program, keeps_files) = (self.read_program(arguments)?, has_mark(arguments, b'R'));
                basic.load_and_link(&program).map_err(|size| Error::because(Code::OutOfMemory, size.to_string()))?;
                if keeps_files || keyword == Keyword::Run {
                    basic.restart();
                    return if keeps_files { Ok(()) } else { self.close_all() };
                }
            }
            Keyword::Merge => basic.merge(&self.read_program(arguments)?)?,
            Keyword::Del => basic.delete_lines(line_range(arguments))?,
            Keyword::Renum => self.renumber(basic, &lines_between(arguments, b','))?,
            _ => {}
        }
        basic.finish();
        self.close_all()
    }

    /// `RENUM [new] [, [old] [, step]]`
    fn renumber(&mut self, basic: &mut Basic, numbers: &[Option<u16>]) -> Result<(), Error> {
        let number = |index: usize, default| numbers.get(index).copied().flatten().unwrap_or(default);
        for (missing, line) in basic.renumber(number(0, 10), number(1, 0), number(2, 10))? {
            self.put_line(basic, format!("Undefined line {missing} in {line}").as_bytes());
        }
        Ok(())
    }
}
