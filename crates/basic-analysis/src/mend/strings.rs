//! Mistakes within the strings that DRAW and PLAY obey.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use basic_syntax::strings::{Amount, Change, DrawCommand, PlayCommand, Setting};
use basic_syntax::{Expected, ExprKind, Keyword, Line, Operator, Problem, Span, Statement};

use crate::outline::{Outline, Symbol, literal_assignment, values};

/// A command's amount, the values that it may have, and those in words.
type Limit = (Amount, RangeInclusive<u8>, &'static str);

/// What the characters of each language are scanned as, the likeliest first.
#[rustfmt::skip]
const MISREADINGS_IN_DRAW: &[(u8, &[u8])] = &[
    (b'D', b"0OQ"), (b'0', b"OoDQ@"), (b'1', b"lIi"), (b'B', b"8"), (b'8', b"B"), (b'5', b"S"), (b'S', b"5$"),
    (b'G', b"6"), (b'L', b"l"), (b'2', b"Z"), (b';', b":i"), (b',', b"."), (b'-', b"~"),
];
#[rustfmt::skip]
const MISREADINGS_IN_PLAY: &[(u8, &[u8])] = &[
    (b'O', b"0o"), (b'0', b"Oo@"), (b'1', b"lIi"), (b'8', b"B"), (b'5', b"S"), (b'L', b"l"), (b'2', b"Z"), (b';', b":i"),
];
/// How many characters before a fault its cause is looked for, which is about the length of one command.
const REACH: usize = 4;
const MOST_CHANGES: usize = 24;

/// A string that is performed.
struct Performed {
    performer: Keyword,
    /// Between its quotes.
    span: Span,
    /// Nothing is joined to its end.
    is_whole: bool,
}

/// The inside of a string, as it is and as it should be.
pub(crate) struct StringRepair {
    pub span: Span,
    pub old: String,
    pub new: String,
    /// The machine takes the old one too, though not as it was meant.
    pub plays_as_it_is: bool,
}

/// The string that this statement performs, or sets for another to perform.
fn performed(outline: &Outline, statement: &Statement) -> Option<Performed> {
    let (performer, mut value, mut is_whole) = match statement.keyword? {
        keyword @ (Keyword::Draw | Keyword::Play) => (keyword, values(statement).next()?, true),
        _ => {
            let (variable, literal) = literal_assignment(statement)?;
            (outline.names.performer(&Symbol::of(outline.dialect, variable))?, literal, false)
        }
    };
    // Of strings that are joined, only the first is known to begin with a command.
    while let ExprKind::Binary(Operator::Add, _, left, _) = &value.kind {
        (value, is_whole) = (left, false);
    }
    let ExprKind::Text(span) = value.kind else { return None };
    Some(Performed { performer, span, is_whole })
}

impl Performed {
    fn problem(&self, text: &[u8]) -> Option<Problem> {
        let problem = first_problem(self.performer, &text[..self.span.end], self.span.start)?;
        (self.is_whole || problem.span.start < self.span.end).then_some(problem)
    }

    /// Changes one character at a time, each time the one that lets the string be read furthest.
    fn repair(&self, line: &[u8]) -> Option<StringRepair> {
        let table = if self.performer == Keyword::Draw { MISREADINGS_IN_DRAW } else { MISREADINGS_IN_PLAY };
        let reach = |text: &[u8]| self.problem(text).map_or(usize::MAX, |problem| problem.span.end);
        let mut text = line.to_vec();
        for _ in 0..MOST_CHANGES {
            let Some(Problem { span, .. }) = self.problem(&text) else { break };
            let near = span.start.saturating_sub(REACH).max(self.span.start)..span.end.min(self.span.end);
            let changes = table.iter().flat_map(|(meant, seen)| {
                near.clone().rev().filter(|&at| seen.contains(&text[at])).map(|at| (at, *meant))
            });
            // `O` begins a command of PLAY, so it is a zero only where it goes on with a number.
            let changes = changes.filter(|&(at, _)| {
                self.performer == Keyword::Draw || text[at] != b'O' || text[at - 1].is_ascii_digit()
            });
            let changed = changes.map(|(at, meant)| [&text[..at], &[meant], &text[at + 1..]].concat());
            text = changed.filter(|changed| reach(changed) > span.end).min_by_key(|changed| Reverse(reach(changed)))?;
        }
        let plays_as_it_is = text == line;
        // `03` is a note, but among notes that are written as letters it is `O3`.
        if self.performer == Keyword::Play && text[self.span.range()].iter().any(|note| (b'A'..=b'G').contains(note)) {
            for at in self.span.start..self.span.end.saturating_sub(1) {
                if matches!(text[at - 1..at + 2], [b'"' | b';' | b' ' | b'A'..=b'G', b'0', b'1'..=b'5']) {
                    text[at] = b'O';
                }
            }
        }
        let inside = |text: &[u8]| String::from_utf8(text[self.span.range()].to_vec()).ok();
        (text != line && self.problem(&text).is_none()).then_some(StringRepair {
            span: self.span,
            old: inside(line)?,
            new: inside(&text)?,
            plays_as_it_is,
        })
    }
}

/// The first mistake in the string of a statement, and who performs it.
pub(super) fn mistake(outline: &Outline, text: &[u8], statement: &Statement) -> Option<(Keyword, Problem)> {
    let string = performed(outline, statement)?;
    Some((string.performer, string.problem(text)?))
}

/// The strings of a line that have mistakes which look-alike characters account for.
pub(crate) fn string_repairs(outline: &Outline, line: &Line) -> Vec<StringRepair> {
    let statements = outline.dialect.parse_line(&line.text);
    statements.iter().filter_map(|statement| performed(outline, statement)?.repair(&line.text)).collect()
}

fn first_problem(performer: Keyword, text: &[u8], mut at: usize) -> Option<Problem> {
    while at < text.len() {
        let read = match performer {
            Keyword::Draw => DrawCommand::read(&text[at..]).map(|read| (read.length, draw_limit(read.command))),
            _ => PlayCommand::read(&text[at..]).map(|read| (read.length, play_limit(read.command))),
        };
        match read {
            Err(Problem { span, expected }) => {
                return Some(Problem { span: Span { start: at + span.start, end: at + span.end }, expected });
            }
            Ok((length, Some((Amount::Literal(amount), range, expected)))) if !range.contains(&amount) => {
                return Some(Problem {
                    span: Span { start: at, end: at + length },
                    expected: Expected::Described(expected),
                });
            }
            Ok((length, _)) => at += length,
        }
    }
    None
}

fn draw_limit(command: DrawCommand) -> Option<Limit> {
    match command {
        DrawCommand::Colour(amount) => Some((amount?, 0..=8, "a colour from 0 to 8")),
        DrawCommand::Angle(amount) => Some((amount?, 0..=3, "an angle from 0 to 3")),
        DrawCommand::Scale(amount) => Some((amount?, 0..=62, "a scale up to 62")),
        _ => None,
    }
}

fn play_limit(command: PlayCommand) -> Option<Limit> {
    match command {
        PlayCommand::Set(Setting::Octave, Change::To(amount), _) => Some((amount, 1..=5, "an octave from 1 to 5")),
        PlayCommand::Set(Setting::Volume, Change::To(amount), _) => Some((amount, 0..=31, "a volume up to 31")),
        PlayCommand::Set(_, Change::To(amount), _) | PlayCommand::Pause(amount) => {
            Some((amount, 1..=255, "a number from 1 to 255"))
        }
        PlayCommand::Numbered(amount) => Some((amount, 1..=12, "a note from 1 to 12")),
        _ => None,
    }
}
