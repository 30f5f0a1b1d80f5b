//! Two machines whose BASICs are the same but for the numbers of their tokens: the CoCo and the Dragon.

use basic_syntax::{Dialect, Keyword, Line, Model, PieceKind, Program};

use crate::profile::Profile;
use crate::{Contents, File};

/// The other machine that a machine's programs can be [translated](crate::Listing::translate_for) for.
pub fn twin_of(model: Model) -> Option<Model> {
    Profile::of(model).twin
}

/// A program with the tokens of another dialect, and with its calls of `USR` numbered as they are there. A keyword that
/// the other lacks is spelt out.
pub(crate) fn translate(program: &Program, from: &Dialect, to: &Dialect) -> Program {
    let line = |line: &Line| Line { number: line.number, text: translate_line(&line.text, from, to) };
    Program { lines: program.lines.iter().map(line).collect(), ..program.clone() }
}

impl File {
    /// [Translates](translate) the file, if it is a program.
    pub(crate) fn translate(&mut self, from: &Dialect, to: &Dialect) {
        if let Contents::Program(program) = &mut self.contents {
            *program = translate(program, from, to);
        }
    }
}

fn translate_line(text: &[u8], from: &Dialect, to: &Dialect) -> Vec<u8> {
    let (mut translated, mut copied, mut previous) = (Vec::new(), 0, None);
    for piece in from.pieces(text) {
        let PieceKind::Keyword(keyword, spelling) = piece.kind else { continue };
        // A colon that is stored before the keyword is the same on both.
        let start = piece.span.start + usize::from(text[piece.span.start] == b':');
        translated.extend(&text[copied..start]);
        match to.token(keyword).map(u16::to_be_bytes) {
            Some([0, token]) => translated.push(token),
            Some(token) => translated.extend(token),
            None => translated.extend(spelling.bytes()),
        }
        copied = piece.span.end;
        if keyword == Keyword::Usr && previous != Some(Keyword::Def) {
            match (Profile::of(from.model).pads_usr, Profile::of(to.model).pads_usr, &text[copied..]) {
                (false, true, _) => translated.push(b'0'),
                (true, false, [b'0'..=b'9', b'0'..=b'9', ..]) => copied += 1,
                _ => {}
            }
        }
        previous = Some(keyword);
    }
    translated.extend(&text[copied..]);
    translated
}
