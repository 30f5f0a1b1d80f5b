//! How BASIC-80 stores a line. A keyword must stand apart from the letters after it, and numbers are
//! [`Constant`](crate::Constant)s.

mod lister;
mod tokeniser;

use nom::IResult;

use self::lister::{exact_digits, list, printed_digits};
use super::Microsoft;
use crate::dialect::Storage;
use crate::{Dialect, Line, Program};

/// The lines are linked as in the earlier versions.
pub(crate) struct Basic80(pub Microsoft);

impl Storage for Basic80 {
    fn find_keywords(&self, dialect: &Dialect, typed: &[u8]) -> Vec<u8> {
        tokeniser::tokenise(dialect, typed)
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
