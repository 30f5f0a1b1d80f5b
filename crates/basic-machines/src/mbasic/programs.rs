//! The statements that load, save, chain and rearrange whole programs.

use basic_media::{Contents, File, ReadOptions};
use basic_syntax::{Keyword, MBASIC, Program};
use basic_vm::Inspect;
use basic_vm::microsoft::{Argument, Basic, Chain, Code, Error};

use super::arguments::{file_name, has_mark, has_word, line_range, lines_between, numbers};
use super::errors::{self, disk_error};
use super::terminal::Console;
use crate::host::{FileError, FileKind};

/// A program's name without the extension that it has by default, and that the host gives it.
fn program_name(arguments: &[Argument]) -> Result<String, Error> {
    let mut name = file_name(arguments)?;
    if name.to_ascii_uppercase().ends_with(".BAS") {
        name.truncate(name.len() - ".BAS".len());
    }
    Ok(name)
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
                .map_err(|cause| Error::numbered(errors::DIRECT_STATEMENT_IN_FILE, format!("\"{name}\": {cause}"))),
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
                    // Of the marks that spell `ALL`, one is enough.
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
