//! The likeliest repair of each suspect clause of a program.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use basic_syntax::{Line, Span, Terminal, Type};

use super::draft::{Draft, Edit, Role};
use super::fault::{fault, oddities};
use crate::outline::{Access, Clause, Kind, Outline};
use crate::reading::{Background, LineReading, Page, Part, Reader, Row, SlipKind, Token};

/// No line that can be typed has more bytes, even with its hidden numbers.
const LONGEST_LINE: usize = 1024;
/// A repair is certain if every other reading costs this much more, which is odds of 20 to 1.
const CERTAIN: f32 = 3.0;

/// A clause as it was more likely meant.
#[derive(Clone, Debug)]
pub(crate) struct Repair {
    /// Its whole line, with this clause alone repaired.
    pub line: Line,
    /// From left to right; never empty.
    pub steps: Vec<Step>,
    /// No other reading comes near.
    pub is_certain: bool,
}

/// One change, as a person would tell it.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub damage: Damage,
    pub old: String,
    pub new: String,
    /// Where `old` stands in the clause.
    pub span: Span,
}

/// The harm that a [`Step`] undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    /// A name has swallowed the keyword after it.
    Glued,
    /// A keyword has a space within it.
    Split,
    /// A character stands for another of its shape.
    LookAlike,
    /// A character is lost, left over, or nothing like the right one.
    Slip,
}

impl Repair {
    /// Whether it undoes only what scanning does, and guesses nothing.
    pub fn only_restores(&self) -> bool {
        self.steps.iter().all(|step| step.damage != Damage::Slip)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.old.as_str(), self.new.as_str()) {
            ("", new) => write!(f, "put in `{new}`"),
            (old, "") => write!(f, "take out `{old}`"),
            (old, new) => write!(f, "write `{new}` for `{old}`"),
        }
    }
}

/// The repairs of a program, by the number of the line and the start of the clause.
#[derive(Default)]
pub(crate) struct Repairs(BTreeMap<(u16, usize), Repair>);

impl Repairs {
    /// Looks for them in the suspect lines that `is_wanted` picks, up to `most_lines`, and first in those with a fault.
    pub fn find(outline: &Outline, most_lines: usize, is_wanted: impl Fn(&Line) -> bool) -> Self {
        let has_fault = |clause: &Clause| fault(outline, clause.text, &clause.statements).is_some();
        let is_suspect =
            |clause: &Clause| has_fault(clause) || !oddities(outline, clause.text, &clause.statements).is_empty();
        let wanted =
            outline.lines().filter(|clauses| is_wanted(clauses[0].line) && clauses[0].line.text.len() <= LONGEST_LINE);
        let mut lines: Vec<&[Clause]> = wanted.filter(|clauses| clauses.iter().any(is_suspect)).collect();
        lines.sort_by_cached_key(|clauses| !clauses.iter().any(has_fault));
        let drafted =
            lines.into_iter().filter_map(|clauses| Some((clauses, Draft::of(outline.dialect, &clauses[0].line.text)?)));
        let mut drafts: Vec<(&[Clause], Draft)> = drafted.take(most_lines).collect();
        drafts.sort_by_key(|(clauses, _)| clauses[0].line.number);
        if drafts.is_empty() {
            return Self::default();
        }
        let row = |(clauses, draft): &(&[Clause], Draft)| Row {
            text: format!("{} {}", clauses[0].line.number, draft.text()),
            is_pinned: true,
            is_whole: true,
            ..Row::default()
        };
        let page = Page::new(outline.dialect, drafts.iter().map(row).collect());
        let is_on_page = |line: &Line| drafts.binary_search_by_key(&line.number, |it| it.0[0].line.number).is_ok();
        let mut reader = Reader::new(outline.dialect, &page, background(outline, is_on_page));
        let first = reader.read(&page);
        reader.learn(&page, &first);
        let mut repairs = Self::default();
        for (reading, (clauses, draft)) in reader.read(&page).lines.iter().zip(&drafts) {
            let line = Rereading { outline, page: &page, reading, draft };
            for clause in clauses.iter().filter(|clause| is_suspect(clause)) {
                let swap = || has_fault(clause).then(|| line.swap(clause)).flatten();
                let repair = match line.repair(clause) {
                    Some(repair) if repair.only_restores() => Some(repair),
                    guess => swap().or(guess),
                };
                repairs.0.extend(repair.map(|repair| ((clause.line.number, clause.start), repair)));
            }
        }
        repairs
    }

    pub fn of(&self, clause: &Clause) -> Option<&Repair> {
        self.0.get(&(clause.line.number, clause.start))
    }
}

/// The line numbers of a program, and the names in the lines that are not being read again.
fn background(outline: &Outline, is_on_page: impl Fn(&Line) -> bool) -> Background {
    let mut names = Vec::new();
    for symbol in outline.names.symbols.keys() {
        let of = if symbol.suffix == Some(b'$') { Type::Text } else { Type::Number };
        for (_, mention) in outline.mentions_of(symbol).filter(|(clause, _)| !is_on_page(clause.line)) {
            let terminal = match (symbol.kind, mention.access) {
                (Kind::Function, _) => Terminal::Name(of),
                (Kind::Simple, Access::Read) => Terminal::Variable(of),
                (Kind::Simple, _) => Terminal::Target(of),
                (Kind::Array, Access::Read) => Terminal::Element(of),
                (Kind::Array, _) => Terminal::TargetElement(of),
            };
            names.push((terminal, mention.letters.clone(), symbol.suffix));
        }
    }
    Background { lines: outline.program.lines.iter().map(|line| line.number).collect(), names }
}

/// One line that has been read again.
struct Rereading<'a> {
    outline: &'a Outline<'a>,
    page: &'a Page,
    reading: &'a LineReading,
    draft: &'a Draft,
}

impl Rereading<'_> {
    fn cells(&self, token: &Token) -> Range<usize> {
        let cell = |glyph: usize| (glyph - self.reading.number_token.end).saturating_sub(1).min(self.draft.cells.len());
        cell(token.start)..cell(token.end)
    }

    /// The edits that some tokens ask for within a clause; `None` if it is illegible.
    fn edits(&self, clause: &Clause, tokens: &[Token]) -> Option<Vec<(Edit, Damage)>> {
        let own = self.draft.cells_of(clause.span());
        let within = tokens.iter().filter(|token| (own.start..=own.end).contains(&self.cells(token).start));
        let edit = |token: &Token| {
            let (cells, is_keyword) = (self.cells(token), matches!(token.terminal(), Some(Terminal::Keyword(_))));
            let is_spelled_out =
                is_keyword && self.draft.cells[cells.clone()].iter().all(|cell| cell.role == Role::Code);
            let is_other_line = token.terminal() == Some(Terminal::LineNumber)
                && self.draft.ascii(cells.clone()).iter().all(u8::is_ascii_digit);
            let damage = match token.worst_slip() {
                _ if is_other_line => return None,
                SlipKind::None if is_keyword && token.splits > 0 => Damage::Split,
                SlipKind::None if is_spelled_out => Damage::Glued,
                SlipKind::Case if !is_keyword && self.outline.dialect.behaviour.ignores_case_of_names => return None,
                SlipKind::None => return None,
                SlipKind::Case | SlipKind::LookAlike => Damage::LookAlike,
                _ => Damage::Slip,
            };
            let space = if token.is_glued && self.outline.dialect.names_swallow_keywords() { " " } else { "" };
            let spelled = self.page.spelled(token);
            Some((
                Edit { cells, text: space.to_owned() + &if is_keyword { spelled.to_uppercase() } else { spelled } },
                damage,
            ))
        };
        within.clone().all(|token| token.part != Part::Illegible).then(|| within.filter_map(edit).collect())
    }

    fn repair(&self, clause: &Clause) -> Option<Repair> {
        let edits = self.edits(clause, &self.reading.tokens).filter(|edits| !edits.is_empty())?;
        let line = self.sound_line(clause, &edits)?;
        let differs = |tokens: &[Token]| self.edits(clause, tokens).is_some_and(|other| other != edits);
        let is_certain = !self.reading.rivals.iter().any(|(margin, tokens)| *margin < CERTAIN && differs(tokens));
        Some(Repair {
            line,
            steps: edits.iter().map(|(edit, damage)| self.step(clause, edit, *damage)).collect(),
            is_certain,
        })
    }

    /// A typist's fingers put two signs in the wrong order, which no scanner does.
    fn swap(&self, clause: &Clause) -> Option<Repair> {
        let cells = &self.draft.cells;
        let stop =
            self.draft.cells_of(clause.in_line(fault(self.outline, clause.text, &clause.statements)?.span)).start;
        let signs = |at: usize| {
            cells.get(at..at + 2).filter(|two| two.iter().all(|it| it.is_program() && it.ascii.is_ascii_punctuation()))
        };
        (stop.saturating_sub(1).max(self.draft.cells_of(clause.span()).start)..=stop).find_map(|at| {
            let edit =
                Edit { cells: at..at + 2, text: signs(at)?.iter().rev().map(|cell| char::from(cell.ascii)).collect() };
            let steps = vec![self.step(clause, &edit, Damage::Slip)];
            Some(Repair { line: self.sound_line(clause, &[(edit, Damage::Slip)])?, steps, is_certain: false })
        })
    }

    /// The line after some edits to a clause, if they change it and leave no fault in that clause.
    fn sound_line(&self, clause: &Clause, edits: &[(Edit, Damage)]) -> Option<Line> {
        let text = self.draft.with(edits.iter().map(|(edit, _)| edit));
        let own = text.get(clause.start..text.len().checked_sub(clause.line.text.len() - clause.span().end)?)?;
        let is_sound = fault(self.outline, own, &self.outline.dialect.parse_line(own)).is_none();
        (is_sound && text != clause.line.text).then_some(Line { number: clause.line.number, text })
    }

    fn step(&self, clause: &Clause, edit: &Edit, damage: Damage) -> Step {
        let Range { start, end } = edit.cells;
        let first = if damage == Damage::Glued { self.draft.word_start(start) } else { start };
        let new = if first < start {
            format!("{} {}", self.draft.spell(first..start), edit.text.trim())
        } else {
            edit.text.trim().to_owned()
        };
        let Span { start, end: last } = self.draft.span_of(first..end);
        let in_clause = |at: usize| at.saturating_sub(clause.start).min(clause.text.len());
        Step {
            damage,
            old: self.draft.spell(first..end),
            new,
            span: Span { start: in_clause(start), end: in_clause(last) },
        }
    }
}
