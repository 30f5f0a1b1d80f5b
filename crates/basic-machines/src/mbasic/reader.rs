//! Reading characters, lines and items from an open file.

use basic_time::Cycles;
use basic_vm::Ram;
use basic_vm::microsoft::Error;

use super::errors;
use super::file::{Mode, OpenFile};

const LONGEST_ITEM: usize = 255;

/// 8080 states, counted along the original's routines. The disk itself takes no time.
mod cost {
    basic_time::costs! {
        // INDSKC, with its caller's first test
        READ = 285, FROM_RECORD = 230,
        // INPDOR, LOPCRS, QUITSI, MORSPC, LPTRLS
        ITEM = 179, LEADING_SPACE = 20, KEEP = 166, KEEP_QUOTED = 111, ENDS_AT_MARK = 100, ENDS_AT_QUOTE = 70,
        ENDS_AT_SPACE = 131, PUT_BACK = 331, TRIM = 34, TRAILING_SPACE = 103,
        // DSKCHR
        CHARACTER = 51,
    }
}

/// Reads a file, and adds up what that costs.
pub(super) struct Reader<'a> {
    pub file: &'a mut OpenFile,
    pub ram: &'a Ram,
    pub cycles: Cycles,
}

fn past_end() -> Error {
    Error::numbered(errors::INPUT_PAST_END, "the file has no more to read")
}

impl Reader<'_> {
    fn next_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Result<Option<u8>, Error> {
        let code = self.file.peek(self.ram)?.filter(|&code| is_wanted(code));
        if code.is_some() {
            self.file.position += 1;
            self.cycles += cost::READ + cost::FROM_RECORD.only_if(self.file.mode != Mode::Input);
        }
        Ok(code)
    }

    fn take(&mut self, wanted: u8) -> Result<bool, Error> {
        Ok(self.next_if(|code| code == wanted)?.is_some())
    }

    /// Takes the line feed that should follow a carriage return. The original reads any other character and puts it
    /// back.
    fn end_line(&mut self) -> Result<(), Error> {
        let has_line_feed = self.take(b'\n')?;
        self.cycles += cost::PUT_BACK.only_if(!has_line_feed);
        Ok(())
    }

    pub fn characters(&mut self, count: u8) -> Result<Vec<u8>, Error> {
        self.cycles += cost::CHARACTER * count.into();
        (0..count).map(|_| self.next_if(|_| true)?.ok_or_else(past_end)).collect()
    }

    /// Reads up to one of `ends`, and gives that too.
    fn up_to(&mut self, ends: &[u8]) -> Result<(Vec<u8>, Option<u8>), Error> {
        let mut text = Vec::new();
        self.cycles += cost::ITEM;
        while text.len() < LONGEST_ITEM {
            match self.next_if(|_| true)? {
                None => break,
                Some(b'\r') if ends.contains(&b'\r') => return self.end_line().map(|()| (text, Some(b'\r'))),
                Some(end) if ends.contains(&end) => return Ok((text, Some(end))),
                // A line feed before a carriage return continues the line.
                Some(b'\n') if ends.contains(&b'\r') => {
                    let pair: &[u8] = if self.take(b'\r')? { b"\n\r" } else { b"\n" };
                    text.extend(pair.iter().filter(|_| !ends.contains(&b',')));
                }
                Some(code) => text.extend((code != 0).then_some(code)),
            }
            self.cycles += if ends == b"\"" { cost::KEEP_QUOTED } else { cost::KEEP };
        }
        Ok((text, None))
    }

    pub fn line(&mut self) -> Result<Vec<u8>, Error> {
        self.file.peek(self.ram)?.ok_or_else(past_end)?;
        Ok(self.up_to(b"\r")?.0)
    }

    /// The next item for `INPUT#`. A number ends at a space too, and a string may stand in quotes.
    pub fn item(&mut self, is_text: bool) -> Result<Vec<u8>, Error> {
        while self.take(b' ')? {
            self.cycles += cost::LEADING_SPACE;
        }
        self.file.peek(self.ram)?.ok_or_else(past_end)?;
        let is_quoted = is_text && self.take(b'"')?;
        let (mut item, end) = self.up_to(match (is_quoted, is_text) {
            (true, _) => b"\"",
            (_, true) => b",\r",
            _ => b", \r",
        })?;
        match end {
            Some(b'"') => self.pass_separator(cost::ENDS_AT_QUOTE)?,
            Some(b' ') => self.pass_separator(cost::ENDS_AT_SPACE)?,
            _ => self.cycles += cost::ENDS_AT_MARK.only_if(end == Some(b',')),
        }
        if !is_quoted {
            let length = item.trim_ascii_end().len();
            self.cycles += cost::TRIM.only_if(is_text) + cost::TRAILING_SPACE * (item.len() - length) as u64;
            item.truncate(length);
        }
        Ok(item)
    }

    /// Passes the spaces after an item, and then a comma or the end of a line.
    fn pass_separator(&mut self, cost: Cycles) -> Result<(), Error> {
        self.cycles += cost;
        while self.take(b' ')? {}
        if self.take(b'\r')? {
            self.end_line()?;
        } else if !self.take(b',')? {
            self.cycles += cost::PUT_BACK;
        }
        Ok(())
    }
}
