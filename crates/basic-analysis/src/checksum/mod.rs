//! The magazines' proofreader codes: works them out, compares them with print, and finds the character that is wrong.

mod codes;
mod schemes;

use std::ops::RangeInclusive;

use basic_media::Listing;
use basic_syntax::Line;

pub use codes::{Codes, CodesError};
pub use schemes::Scheme;

use crate::check::listed;
use crate::mend;
use crate::outline::Outline;
use crate::reading::looks_like;

/// The most changes that are proposed for a line. A sum of one byte lets many through.
const MOST_PROPOSALS: usize = 3;
/// No editor takes a longer line.
const LONGEST_LINE: usize = 255;
/// How many lines before a running total that is wrong are searched.
const MOST_SUSPECTS: usize = 40;
/// The characters that may have been meant: signs, digits and capitals.
const KEYS: RangeInclusive<u8> = b' '..=b'^';

/// What a proofreader would say of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The line's number.
    pub line: u16,
    /// Its code; `None` if the magazine has the line but the listing does not.
    pub code: Option<String>,
    /// The magazine's code, if it is known.
    pub printed: Option<String>,
    /// Lines with one character changed so that the two agree, the likeliest first.
    pub proposals: Vec<String>,
}

impl Proof {
    /// Whether the magazine printed another code.
    pub fn differs(&self) -> bool {
        self.printed.is_some() && self.printed != self.code
    }
}

impl Codes {
    /// Proofreads every line. After a running total that is wrong the printed one is carried on, so that each box of
    /// lines is judged by itself.
    pub fn proofread(&self, listing: &Listing) -> Vec<Proof> {
        let (scheme, lines) = (self.scheme, &listing.program.lines);
        let outline = Outline::new(listing.dialect, &listing.program);
        let (mut proofs, mut total, mut unproved) = (Vec::new(), 0, 0);
        for (index, line) in lines.iter().enumerate() {
            let sum = scheme.sum(listing.dialect, line, total);
            let printed = self.sums.get(&line.number).copied().or(self.end.filter(|_| index + 1 == lines.len()));
            let first =
                if scheme == Scheme::Rainbow { unproved.max(index.saturating_sub(MOST_SUSPECTS)) } else { index };
            let excess = printed.map(|printed| sum.wrapping_sub(printed)).filter(|&excess| excess != 0);
            let proposals =
                excess.map_or(Vec::new(), |excess| propose(&outline, scheme, &lines[first..=index], excess));
            proofs.push(Proof {
                line: line.number,
                code: Some(scheme.code(sum)),
                printed: printed.map(|sum| scheme.code(sum)),
                proposals: proposals.iter().map(|line| listed(listing, line)).collect(),
            });
            (total, unproved) = printed.map_or((sum, unproved), |printed| (printed, index + 1));
        }
        let missing = self.sums.iter().filter(|(number, _)| !outline.has_line(**number));
        proofs.extend(missing.map(|(&line, &sum)| Proof {
            line,
            code: None,
            printed: Some(scheme.code(sum)),
            proposals: Vec::new(),
        }));
        proofs.sort_by_key(|proof| proof.line);
        proofs
    }
}

/// The likeliest changes to one of these lines that take `excess` off its sum.
fn propose(outline: &Outline, scheme: Scheme, suspects: &[Line], excess: u8) -> Vec<Line> {
    let dialect = outline.dialect;
    let mut ranked = Vec::new();
    for suspect in suspects.iter().filter(|line| line.text.len() <= LONGEST_LINE) {
        let wanted = scheme.sum(dialect, suspect, 0).wrapping_sub(excess);
        let (old_faults, old_doubts) = oddness(outline, suspect);
        for (typed, correction) in corrections(&dialect.list(&suspect.text)) {
            let line = Line { number: suspect.number, text: dialect.tokenise(&typed) };
            if scheme.sum(dialect, &line, 0) == wanted {
                let (faults, doubts) = oddness(outline, &line);
                let rank = (faults - old_faults, doubts - old_doubts, correction);
                ranked.extend((faults <= old_faults).then_some((rank, line)));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.dedup();
    let best = ranked.first().map(|(rank, _)| *rank);
    ranked.into_iter().take_while(|(rank, _)| Some(*rank) == best).take(MOST_PROPOSALS).map(|(_, line)| line).collect()
}

/// How many statements of a line have a fault, and how many doubts there are.
fn oddness(outline: &Outline, line: &Line) -> (isize, isize) {
    let statements = outline.dialect.parse_line(&line.text);
    let faults = statements.chunks(1).filter(|one| mend::fault(outline, &line.text, one).is_some()).count();
    (faults as isize, mend::oddities(outline, &line.text, &statements).len() as isize)
}

/// What would have to be done to a line, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Correction {
    /// A character becomes another of its shape.
    LookAlike,
    /// A digit becomes a digit, a letter a letter, or a sign a sign.
    SameKind,
    RemovalOrNewSign,
    NewLetterOrDigit,
    OtherKind,
}

impl Correction {
    fn replacing(old: u8, new: u8) -> Self {
        let kind = |key: u8| (key.is_ascii_digit(), key.is_ascii_alphabetic());
        if looks_like(new, old) {
            Self::LookAlike
        } else if kind(new) == kind(old) {
            Self::SameKind
        } else {
            Self::OtherKind
        }
    }

    fn adding(new: u8) -> Self {
        if new.is_ascii_alphanumeric() { Self::NewLetterOrDigit } else { Self::RemovalOrNewSign }
    }
}

/// Every text that differs by one character.
fn corrections(typed: &[u8]) -> Vec<(Vec<u8>, Correction)> {
    let mut texts = Vec::new();
    for at in 0..=typed.len() {
        let (before, after) = typed.split_at(at);
        if let Some((&old, rest)) = after.split_first() {
            texts.extend(KEYS.map(|key| ([before, &[key], rest].concat(), Correction::replacing(old, key))));
            texts.push(([before, rest].concat(), Correction::RemovalOrNewSign));
        }
        texts.extend(KEYS.map(|key| ([before, &[key], after].concat(), Correction::adding(key))));
    }
    texts
}
