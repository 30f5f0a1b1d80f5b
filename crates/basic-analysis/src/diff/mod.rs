//! Compares two programs by line and token.
//!
//! Lines are cut into words ([`crate::words`]) and paired (`align`). The old words are then put into the new program's line
//! numbers and names (`rename`), so that only what is left differs, and that is put into words (`meaning`).

mod align;
mod marks;
mod meaning;
mod rename;
mod shared;
mod side;
mod wording;

use basic_syntax::{Dialect, Line, Program, Span};

use self::align::Alignment;
pub use self::marks::{marked_line, marked_runs};
use self::meaning::Passage;
use self::rename::Renames;
pub use self::shared::SharedLine;
use self::side::Side;
pub use self::wording::line_range;
use crate::words::{Token, Word};

/// A line with more edits than this has been rewritten, and they are not told one by one.
const MOST_EDITS: usize = 5;

/// One way in which the new program differs from the old.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change<'a> {
    /// Lines have other numbers: the old and new number of each. Jumps that follow them are no change.
    Renumbered(Vec<(u16, u16)>),
    /// A variable or function has another name throughout.
    Renamed {
        /// Its old name, as `A`, `A()` or `FNA`.
        old: String,
        /// Its new name.
        new: String,
        /// The old and new number of the first line that has it.
        first: (u16, u16),
        /// How many times it was changed.
        places: usize,
        /// Another name that the machine takes for the new one.
        clash: Option<String>,
    },
    /// Only the old program has this line.
    Removed(&'a Line),
    /// Only the new program has this line.
    Added(&'a Line),
    /// A line is at another place in the order.
    Moved(&'a Line, &'a Line),
    /// A line says something else.
    Edited {
        /// The line as it was.
        old: &'a Line,
        /// The line as it is.
        new: &'a Line,
        /// The parts that differ, in the old text and the new. One of a pair may be empty.
        marks: Vec<(Span, Span)>,
        /// What the differences mean.
        meanings: Vec<String>,
    },
    /// What was saved with the lines differs: variables, machine code or the line to start at.
    Saved,
}

/// Two programs, line against line.
pub struct Comparison<'a> {
    old: Side<'a>,
    new: Side<'a>,
    alignment: Alignment,
    renames: Renames,
    saved_differs: bool,
}

impl<'a> Comparison<'a> {
    /// Pairs the lines by their numbers, unless pairing them by what they say leaves less to explain.
    pub fn new(old: (&'static Dialect, &'a Program), new: (&'static Dialect, &'a Program)) -> Self {
        let is_same_machine = old.0.model == new.0.model;
        let saved_differs = is_same_machine && (&old.1.tail, old.1.start_line) != (&new.1.tail, new.1.start_line);
        let paired = |align: fn(&Side, &Side) -> Alignment| {
            let (old, new) = (Side::new(old.0, old.1, new.0), Side::new(new.0, new.1, old.0));
            let alignment = align(&old, &new);
            Self { renames: rename::find(&old, &new, &alignment), old, new, alignment, saved_differs }
        };
        let (by_number, by_content) = (paired(Alignment::by_number), paired(Alignment::by_content));
        if by_content.unexplained() < by_number.unexplained() { by_content } else { by_number }
    }

    /// The renumbering and the renames, then the lines in order. Empty if the programs are the same.
    pub fn changes(&self) -> Vec<Change<'a>> {
        let mut changes: Vec<Change> = self.renumbering().into_iter().chain(self.renamings()).collect();
        let is_removed = |&at: &usize| self.alignment.in_new[at].is_none();
        let mut removed = (0..self.old.lines.len()).filter(is_removed).peekable();
        for (at, line) in self.new.lines.iter().enumerate() {
            let next_kept = self.next_kept(at);
            let is_partnered = self.alignment.in_old[at].is_some() && !self.alignment.has_moved[at];
            let comes_first =
                |&old: &usize| old < next_kept && (is_partnered || self.old.lines[old].number <= line.number);
            changes.extend(
                std::iter::from_fn(|| removed.next_if(comes_first)).map(|old| Change::Removed(&self.old.lines[old])),
            );
            match self.alignment.in_old[at] {
                None => changes.push(Change::Added(line)),
                Some(old) => {
                    changes.extend(self.alignment.has_moved[at].then(|| Change::Moved(&self.old.lines[old], line)));
                    changes.extend(self.edited(old, at));
                }
            }
        }
        changes.extend(removed.map(|old| Change::Removed(&self.old.lines[old])));
        changes.extend(self.saved_differs.then_some(Change::Saved));
        changes
    }

    /// The old position of the first line from this new one on that has kept its place.
    fn next_kept(&self, from: usize) -> usize {
        let mut in_order = (from..self.new.lines.len()).filter(|&at| !self.alignment.has_moved[at]);
        in_order.find_map(|at| self.alignment.in_old[at]).unwrap_or(usize::MAX)
    }

    /// How many tokens have no counterpart, with one more for a renumbering and for each move.
    fn unexplained(&self) -> usize {
        let lone = |side: &Side, partners: &[Option<usize>]| -> usize {
            let unpaired = side.tokens.iter().zip(partners).filter(|(_, partner)| partner.is_none());
            unpaired.map(|(tokens, _)| tokens.len() + 1).sum()
        };
        let edits = self.alignment.pairs().flat_map(|(old, new)| self.edits(old, new));
        lone(&self.old, &self.alignment.in_new)
            + lone(&self.new, &self.alignment.in_old)
            + edits.map(|(old, new)| old.picked.len() + new.picked.len()).sum::<usize>()
            + usize::from(self.renumbering().is_some())
            + self.alignment.has_moved.iter().filter(|&&has_moved| has_moved).count()
    }

    fn numbers(&self, (old, new): (usize, usize)) -> (u16, u16) {
        (self.old.lines[old].number, self.new.lines[new].number)
    }

    fn renumbering(&self) -> Option<Change<'a>> {
        let in_order = self.alignment.pairs().filter(|&(_, new)| !self.alignment.has_moved[new]);
        let lines: Vec<_> = in_order.map(|pair| self.numbers(pair)).filter(|(old, new)| old != new).collect();
        (!lines.is_empty()).then_some(Change::Renumbered(lines))
    }

    fn renamings(&self) -> impl Iterator<Item = Change<'a>> {
        self.renames.iter().filter_map(|(from, (to, places))| {
            let has_it = |&(old, _): &(usize, usize)| {
                self.old.words(old).any(|word| matches!(word, Word::Name(name) if name == from))
            };
            let first = self.numbers(self.alignment.pairs().find(has_it)?);
            let clash = rename::clash(&self.new, to).map(ToString::to_string);
            Some(Change::Renamed { old: from.to_string(), new: to.to_string(), first, places: *places, clash })
        })
    }

    /// An old word as the new line would have it, had there been only renumbering and renaming. `None` matches nothing.
    fn translated(&self, word: &Word, new_line: usize) -> Option<Word> {
        match word {
            Word::Name(name) => Some(Word::Name(self.renames.get(name).map_or(name, |(to, _)| to).clone())),
            &Word::Jump(from) => {
                let is_same = |word: &&Word| matches!(word, &&Word::Jump(to) if self.is_same_jump(from, to));
                self.new.words(new_line).find(is_same).cloned()
            }
            other => Some(other.clone()),
        }
    }

    fn is_same_jump(&self, from: u16, to: u16) -> bool {
        let (old, new) = (self.old.landing(from), self.new.landing(to));
        let Some(pair) = old.zip(old.and_then(|old| self.alignment.in_new[old])) else { return from == to };
        let (old_number, new_number) = self.numbers(pair);
        if old_number == new_number {
            return from == to;
        }
        // A line may have been pushed aside for a new one that takes over its jumps.
        new == Some(pair.1) || from == to && new.is_some_and(|new| self.alignment.in_old[new].is_none())
    }

    fn edits(&self, old: usize, new: usize) -> Vec<(Passage<'_>, Passage<'_>)> {
        let before: Vec<_> = self.old.words(old).map(|word| self.translated(word, new)).collect();
        let after: Vec<_> = self.new.words(new).cloned().map(Some).collect();
        let passages = |(from, to)| {
            let old = Passage { dialect: self.old.dialect, tokens: &self.old.tokens[old], picked: from };
            (old, Passage { dialect: self.new.dialect, tokens: &self.new.tokens[new], picked: to })
        };
        align::gaps(&before, &after).into_iter().map(passages).collect()
    }

    fn edited(&self, old_at: usize, new_at: usize) -> Option<Change<'a>> {
        let (edits, old, new) = (self.edits(old_at, new_at), &self.old.lines[old_at], &self.new.lines[new_at]);
        let sides = ((self.old.dialect, old), (self.new.dialect, new));
        if edits.is_empty() {
            let (mark, meaning) = meaning::of_behaviour(sides.0, sides.1)?;
            return Some(Change::Edited { old, new, marks: vec![mark], meanings: vec![meaning] });
        }
        let mut meanings = Vec::from_iter(meaning::of_grammar(sides.0, sides.1));
        if meanings.is_empty() && meaning::is_respelling(&self.old.tokens[old_at], &self.new.tokens[new_at]) {
            meanings.push("means the same, but is stored differently".into());
        } else if edits.len() > MOST_EDITS {
            meanings.push("rewritten".into());
        } else {
            meanings.extend(edits.iter().map(|(old, new)| meaning::of_edit(old, new)));
            meanings.dedup();
        }
        let marks = edits.iter().map(|(from, to)| marks((old, from), (new, to))).collect();
        Some(Change::Edited { old, new, marks, meanings })
    }
}

/// Where two passages stand in their lines. Of a string or a remark, only the part that differs is marked.
fn marks((old_line, old): (&Line, &Passage), (new_line, new): (&Line, &Passage)) -> (Span, Span) {
    let span = |passage: &Passage| match &passage.tokens[passage.picked.clone()] {
        [] => {
            let at = passage.tokens[..passage.picked.start].last().map_or(0, |token| token.span.end);
            Span { start: at, end: at }
        }
        picked => Span { start: picked[0].span.start, end: picked[picked.len() - 1].span.end },
    };
    let is_prose = |passage: &Passage| {
        matches!(passage.tokens[passage.picked.clone()], [Token { word: Word::Text(_) | Word::Remark(_), .. }])
    };
    let (from, to) = (span(old), span(new));
    if !is_prose(old) || !is_prose(new) {
        return (from, to);
    }
    let (before, after) = (&old_line.text[from.range()], &new_line.text[to.range()]);
    let head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let narrowed = |span: Span| Span { start: span.start + head, end: span.end - tail };
    (narrowed(from), narrowed(to))
}
