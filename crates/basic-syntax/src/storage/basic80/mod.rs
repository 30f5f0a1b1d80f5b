//! How BASIC-80 stores a line. A keyword must stand apart from the letters after it, and numbers are [`Constant`]s.

use basic_number::microsoft::typed::{Calculator, Number, is_blank};
use nom::IResult;

use super::Microsoft;
use crate::dialect::Storage;
use crate::{Constant, Dialect, Keyword, Line, PieceKind, Program};

/// The lines are linked as in the earlier versions.
pub(crate) struct Basic80(pub Microsoft);

/// The keywords after which a number is a line's.
const BEFORE_LINES: [Keyword; 14] = {
    use Keyword::*;
    [Auto, Del, Edit, Else, ErrorLine, Gosub, Goto, List, Llist, Renum, Restore, Resume, Run, Then]
};

const BELL: u8 = 7;

/// The highest line number that another digit can follow.
const LONGEST_PREFIX: u16 = 6552;

/// What digits are taken for.
#[derive(Clone, Copy, PartialEq)]
enum Digits {
    Number,
    Line,
    /// After a name they stay as they are, as in `OPTION BASE 1`.
    Text,
}

impl Storage for Basic80 {
    fn find_keywords(&self, dialect: &Dialect, typed: &[u8]) -> Vec<u8> {
        let mut tokeniser = Tokeniser { dialect, rest: typed, text: Vec::new(), digits: Digits::Number };
        while let Some(&code) = tokeniser.rest.first() {
            tokeniser.take(code);
        }
        tokeniser.text
    }

    fn list(&self, dialect: &Dialect, text: &[u8]) -> Vec<u8> {
        list(dialect, text, exact_digits)
    }

    fn list_as_printed(&self, dialect: &Dialect, text: &[u8]) -> Vec<u8> {
        list(dialect, text, printed_digits)
    }

    fn to_image(&self, dialect: &Dialect, program: &Program, address: u16) -> Vec<u8> {
        self.0.to_image(dialect, program, address)
    }

    fn read_line<'a>(&self, dialect: &Dialect, image: &'a [u8]) -> IResult<&'a [u8], Option<Line>> {
        self.0.read_line(dialect, image)
    }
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

fn is_in_name(code: u8) -> bool {
    code.is_ascii_alphanumeric() || code == b'.'
}

/// Whether a letter or digit may follow a keyword at once.
fn is_prefix(keyword: Keyword) -> bool {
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

/// Spells a line, with a space wherever a keyword would run into a name, a number or another keyword.
fn list(dialect: &Dialect, text: &[u8], digits: fn(Number) -> String) -> Vec<u8> {
    let (mut listed, mut follows_keyword, mut follows_name) = (Vec::new(), false, false);
    for piece in dialect.pieces(text) {
        let bytes = &text[piece.span.range()];
        let (spelling, is_word) = match piece.kind {
            PieceKind::Keyword(_, spelling) => (spelling.into(), spelling.as_bytes()[0].is_ascii_alphabetic()),
            PieceKind::Constant => (Constant::read(bytes).map_or_else(Vec::new, |it| spell(it, digits)), false),
            _ => (bytes.to_vec(), false),
        };
        let is_name = piece.kind == PieceKind::Constant || is_in_name(bytes[0]);
        if (is_word && (follows_keyword || follows_name) && bytes[0] != b':') || (is_name && follows_keyword) {
            listed.push(b' ');
        }
        listed.extend(spelling);
        follows_keyword = matches!(piece.kind, PieceKind::Keyword(keyword, _) if is_word && !is_prefix(keyword));
        follows_name = is_name;
    }
    listed
}

fn spell(constant: Constant, digits: fn(Number) -> String) -> Vec<u8> {
    match constant {
        Constant::Decimal(number) => digits(number),
        Constant::Octal(value) => format!("&O{value:o}"),
        Constant::Hex(value) => format!("&H{value:X}"),
        Constant::Line(number) | Constant::Address(number) => number.to_string(),
    }
    .into_bytes()
}

/// A number as `LIST` prints it, with a suffix unless its digits show its type.
fn printed_digits(number: Number) -> String {
    let digits = String::from_utf8_lossy(&Calculator::default().format(number)).trim_start().to_owned();
    match number {
        Number::Single(_) if !digits.contains(['.', 'E']) => digits + "!",
        Number::Double(_) if !digits.contains('D') => digits + "#",
        _ => digits,
    }
}

/// The same, with more digits if that is what it takes to give the same bits when they are typed in again.
fn exact_digits(number: Number) -> String {
    let is_exact = |text: &String| Calculator::default().parse(text.as_bytes(), false).is_ok_and(|it| it.0 == number);
    let printed = printed_digits(number);
    if is_exact(&printed) || number.signum() <= 0 {
        return printed;
    }
    let (most, letter, suffix) = if matches!(number, Number::Double(_)) { (17, 'D', "#") } else { (7, 'E', "!") };
    let (mantissa, exponent) = printed.trim_end_matches(suffix).split_once(letter).map_or_else(
        || (printed.trim_end_matches(suffix), 0),
        |(mantissa, exponent)| (mantissa, exponent.parse().unwrap_or(0)),
    );
    let significant: i128 = mantissa.replace('.', "").parse().unwrap_or(1);
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len()) as i32 - exponent;
    // The last bit depends on how many zeros were typed at the end, and on one digit more than is printed.
    let spare = most - significant.max(1).ilog10() - 1;
    let padded = (0..=spare).map(|zeros| (zeros, 0)).chain((1..10).flat_map(|step| [(spare, step), (spare, -step)]));
    let mut candidates = padded.flat_map(|(zeros, step)| {
        let (digits, places) = (significant * 10i128.pow(zeros) + step, places + zeros as i32);
        let plain = usize::try_from(places).ok().filter(|&places| places < 24).map(|places| {
            let digits = format!("{digits:0places$}");
            let (whole, fraction) = digits.split_at(digits.len() - places);
            if places == 0 {
                format!("{whole}{suffix}")
            } else {
                format!("{whole}.{fraction}{}", suffix.replace('!', ""))
            }
        });
        plain.into_iter().chain([format!("{digits}{letter}{}", -places)])
    });
    candidates.find(is_exact).unwrap_or(printed)
}

#[cfg(test)]
mod tests {
    use crate::MBASIC;

    fn listed(typed: &str) -> String {
        String::from_utf8(MBASIC.list_as_printed(&MBASIC.tokenise(typed.as_bytes()))).unwrap()
    }

    #[test]
    fn lines_list_as_the_original_lists_them() {
        assert_eq!(listed("?&H1F;&17;1!;100000;1.5#;123456789"), "PRINT &H1F;&O17;1!;100000!;1.5#;123456789#");
        assert_eq!(listed("while x<1:if x then 60 else print\"a\"'b"), "WHILE X<1:IF X THEN 60 ELSE PRINT\"a\"'b");
        assert_eq!(["go to 70", "go  to 70", "goto70"].map(listed), ["GOTO 70", "GOSUB 70", "GOTO70"]);
    }

    #[test]
    fn a_listing_keeps_the_digits_that_list_drops() {
        for typed in ["3.141593", "1.10", "1234567", "2.718281828459045", "1.234567E-20", ".30000000000000004"] {
            let text = MBASIC.tokenise(typed.as_bytes());
            assert_eq!(MBASIC.tokenise(&MBASIC.list(&text)), text, "{typed}");
        }
        assert_eq!(listed("3.141593"), "3.14159");
    }

    #[test]
    fn a_zero_within_a_constant_does_not_end_a_line() {
        let text = MBASIC.tokenise(b"A=256:REM \x0f");
        assert_eq!(MBASIC.line_length(&[&text[..], &[0, 1, 2]].concat()), text.len());
    }
}
