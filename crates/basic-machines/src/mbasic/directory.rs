//! The statements that list and rename files.

use basic_vm::microsoft::{Basic, Error};

use super::errors::{self, disk_error};
use super::terminal::{Console, TERMINAL};
use crate::host::FileKind;

/// The characters that CP/M keeps of a name, before its dot and after it.
const STEM: usize = 8;
const EXTENSION: usize = 3;
/// `FILES` starts a new line unless this many columns are left.
const ROOM_FOR_NAME: u8 = 13;

/// A name as CP/M keeps it, in capitals and filled with spaces. `*` stands for the rest of either part.
fn padded_name(name: &str) -> Vec<u8> {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let part = |text: &str, length: usize| {
        let (start, fill) = text.split_once('*').map_or((text, b' '), |(start, _)| (start, b'?'));
        start.to_ascii_uppercase().bytes().chain(std::iter::repeat(fill)).take(length).collect::<Vec<_>>()
    };
    [part(stem, STEM), part(extension, EXTENSION)].concat()
}

impl Console<'_> {
    /// `NAME old AS new`
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), Error> {
        let mut file = self.host.read_file(old, FileKind::Any).map_err(|error| disk_error(old, error))?;
        if self.host.directory().iter().any(|entry| entry.name.eq_ignore_ascii_case(new)) {
            return Err(Error::numbered(errors::FILE_ALREADY_EXISTS, format!("there is a file \"{new}\" already")));
        }
        file.name = new.into();
        self.host.write_file(file).map_err(|error| disk_error(new, error))?;
        self.host.remove_file(old).map_err(|error| disk_error(old, error))
    }

    /// `FILES [pattern]`
    pub fn list_files(&mut self, basic: &mut Basic, pattern: Option<String>) -> Result<(), Error> {
        let wanted = padded_name(pattern.as_deref().unwrap_or("*.*"));
        let extension = |kind| if kind == FileKind::Program { ".BAS" } else { "" };
        let names = self.host.directory().into_iter().map(|entry| padded_name(&(entry.name + extension(entry.kind))));
        let is_wanted =
            |name: &Vec<u8>| name.iter().zip(&wanted).all(|(found, wanted)| wanted == found || *wanted == b'?');
        let names: Vec<_> = names.filter(is_wanted).collect();
        if names.is_empty() {
            return Err(Error::numbered(errors::FILE_NOT_FOUND, "no file has such a name"));
        }
        for name in names {
            let dot = if name[STEM] == b' ' { b" " } else { b"." };
            [&name[..STEM], dot, &name[STEM..]].concat().into_iter().for_each(|code| self.put(basic, code));
            let carriage = TERMINAL.carriage(basic);
            if carriage.number_margin.is_some_and(|width| carriage.column.saturating_add(ROOM_FOR_NAME) > width) {
                self.put_line(basic, b"");
            } else {
                b"  ".iter().for_each(|&code| self.put(basic, code));
            }
        }
        Ok(())
    }
}
