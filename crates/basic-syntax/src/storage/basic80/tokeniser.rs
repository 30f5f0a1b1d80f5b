//! From typed text to a stored line.

use basic_number::microsoft::typed::{Calculator, Number, is_blank};

use crate::{Constant, Dialect, Keyword};

/// The keywords after which a number is a line's.
const BEFORE_LINES: [Keyword; 14] = {
    use Keyword::*;
    [Auto, Del, Edit, Else, ErrorLine, Gosub, Goto, List, Llist, Renum, Restore, Resume, Run, Then]
};

const BELL: u8 = 7;

/// The highest line number that takes another digit. The digits after a higher one begin a new number.
const LONGEST_PREFIX: u16 = 6552;

/// What digits are taken for.
#[derive(Clone, Copy, PartialEq)]
enum Digits {
    Number,
    Line,
    /// After a name they stay as they are, as in `OPTION BASE 1`.
    Text,
}

pub fn tokenise(dialect: &Dialect, typed: &[u8]) -> Vec<u8> {
    let mut tokeniser = Tokeniser { dialect, rest: typed, text: Vec::new(), digits: Digits::Number };
    while let Some(&code) = tokeniser.rest.first() {
        tokeniser.take(code);
    }
    tokeniser.text
}

impl Dialect {
    /// How many characters at the start of some typed text went into a constant.
    pub fn typed_length(&self, constant: Constant, typed: &[u8]) -> usize {
        let digits = if matches!(constant, Constant::Line(_)) { Digits::Line } else { Digits::Number };
        let mut tokeniser = Tokeniser { dialect: self, rest: typed, text: Vec::new(), digits };
        typed.first().into_iter().for_each(|&code| tokeniser.take(code));
        typed.len() - tokeniser.rest.len()
    }
}

pub fn is_in_name(code: u8) -> bool {
    code.is_ascii_alphanumeric() || code == b'.'
}

/// Whether a letter or digit may follow a keyword at once.
pub fn is_prefix(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Fn | Keyword::Usr | Keyword::Tab | Keyword::Spc)
}

struct Tokeniser<'a> {
    dialect: &'a Dialect,
    rest: &'a [u8],
    text: Vec<u8>,
    digits: Digits,
}

impl Tokeniser<'_> {
    /// Takes what begins with this character.
    fn take(&mut self, code: u8) {
        match code {
            b'"' => self.copy(self.quoted_length(0)),
            b' ' => self.copy(1),
            b'?' => self.keyword(Keyword::Print, 1),
            b'A'..=b'Z' | b'a'..=b'z' => self.word(),
            b'0'..=b'9' if self.digits == Digits::Line => self.line_number(),
            b'0'..=b'9' | b'.' if self.digits == Digits::Number => self.number(),
            b'0'..=b'9' | b'.' => self.copy(1),
            _ => self.sign(code),
        }
    }

    fn copy(&mut self, length: usize) {
        self.text.extend(&self.rest[..length]);
        self.rest = &self.rest[length..];
    }

    fn replace(&mut self, length: usize, bytes: &[u8]) {
        self.text.extend(bytes);
        self.rest = &self.rest[length..];
    }

    /// The offset after the string whose opening quote is at `start`.
    fn quoted_length(&self, start: usize) -> usize {
        (start + 1..self.rest.len()).find(|&at| self.rest[at] == b'"').map_or(self.rest.len(), |end| end + 1)
    }

    fn begins_with(&self, at: usize, letters: &str) -> bool {
        self.rest.get(at..at + letters.len()).is_some_and(|text| text.eq_ignore_ascii_case(letters.as_bytes()))
    }

    fn word(&mut self) {
        if let Some((keyword, length)) = self.spaced_jump() {
            return self.keyword(keyword, length);
        }
        let spelled = self.dialect.keywords().filter(|(_, spelling, _)| self.begins_with(0, spelling));
        let longest = spelled.map(|(keyword, spelling, _)| (keyword, spelling.len())).max_by_key(|word| word.1);
        match longest {
            Some((keyword, length))
                if is_prefix(keyword) || !self.rest.get(length).copied().is_some_and(is_in_name) =>
            {
                self.keyword(keyword, length);
            }
            _ => {
                let length = self.rest.iter().take_while(|&&code| is_in_name(code)).count();
                self.replace(length, &self.rest[..length].to_ascii_uppercase());
                self.digits = Digits::Text;
            }
        }
    }

    /// `GO TO` and `GO SUB`. The original takes a `GO TO` with more than one space for `GO SUB`, and loses the
    /// character after either.
    fn spaced_jump(&self) -> Option<(Keyword, usize)> {
        if !self.begins_with(0, "GO ") {
            return None;
        } else if self.begins_with(3, "TO") && !self.rest.get(5).copied().is_some_and(is_in_name) {
            return Some((Keyword::Goto, 5));
        }
        let at = (4..self.rest.len()).find(|&at| !is_blank(self.rest[at]))?;
        (self.begins_with(at, "TO") || self.begins_with(at, "UB"))
            .then(|| (Keyword::Gosub, self.rest.len().min(at + 3)))
    }

    fn keyword(&mut self, keyword: Keyword, length: usize) {
        self.token(keyword, length);
        self.digits = if BEFORE_LINES.contains(&keyword) { Digits::Line } else { Digits::Number };
        if keyword == Keyword::Data {
            let mut end = 0;
            while let Some(&code) = self.rest.get(end).filter(|&&code| code != b':') {
                end = if code == b'"' { self.quoted_length(end) } else { end + 1 };
            }
            self.copy(end);
        }
    }

    fn token(&mut self, keyword: Keyword, length: usize) {
        let token = self.dialect.token(keyword).unwrap_or_default().to_be_bytes();
        self.text.extend(self.dialect.syntax.behind_colon.contains(&keyword).then_some(b':'));
        self.replace(length, &token[usize::from(token[0] == 0)..]);
        if matches!(keyword, Keyword::Rem | Keyword::Apostrophe) {
            self.copy(self.rest.len());
        }
    }

    fn sign(&mut self, code: u8) {
        if code == b':' || self.digits == Digits::Text {
            self.digits = Digits::Number;
        }
        match self.dialect.keywords().find(|(_, spelling, _)| spelling.as_bytes() == [code]) {
            Some((keyword, ..)) => self.token(keyword, 1),
            None if code == b'&' => self.number(),
            // A control code outside quotes must not be taken for a constant.
            None if Constant::length(code).is_some() || code == BELL => self.replace(1, b" "),
            None => self.copy(1),
        }
    }

    /// Replaces the digits up to an offset, less the blanks at their end.
    fn constant(&mut self, end: usize, constant: Constant) {
        let blanks = self.rest[..end].iter().rev().take_while(|&&code| is_blank(code)).count();
        self.replace(end - blanks, &constant.bytes());
    }

    fn line_number(&mut self) {
        let (mut number, mut end) = (0, 0);
        for &code in self.rest {
            match code {
                b'0'..=b'9' if number <= LONGEST_PREFIX => number = number * 10 + u16::from(code - b'0'),
                _ if is_blank(code) => {}
                _ => break,
            }
            end += 1;
        }
        self.constant(end, Constant::Line(number));
    }

    /// The original refuses a line with an integer that is out of range. Here that stays text, and fails when it runs.
    fn number(&mut self) {
        match (Calculator::default().parse(self.rest, false), self.rest) {
            (Ok((Number::Integer(value), end)), [b'&', letter @ ..]) => {
                let is_hex = matches!(letter.iter().find(|&&code| !is_blank(code)), Some(b'H' | b'h'));
                let constant = if is_hex { Constant::Hex(value as u16) } else { Constant::Octal(value as u16) };
                self.replace(end, &constant.bytes());
            }
            (Ok((number, end)), _) => self.constant(end, Constant::Decimal(number)),
            (Err(_), _) => self.copy(1 + self.rest[1..].iter().take_while(|&&code| is_in_name(code)).count()),
        }
    }
}
