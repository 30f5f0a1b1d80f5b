//! Which machine is a listing for?
//!
//! Its lines are typed on every machine. Each loses points for the lines that it cannot parse, and gains them for the
//! escapes, words and addresses that are its own.

mod candidate;
mod clues;
mod drive;
mod habits;
mod lacking;

use std::cmp::Reverse;

use basic_syntax::{Dialect, Line, Model};

use self::candidate::{Candidate, Verdict};
use self::clues::Evidence;
pub(crate) use self::drive::with_drive;
pub use self::lacking::LackingMachine;
pub(crate) use self::lacking::lacking_machine;
use crate::convention::Choices;
use crate::profile::Profile;
use crate::text::{self, Layout, Spelling};
use crate::{Cause, Convention, ReadError, twin_of};

/// How much of a listing is judged. No machine holds a program much longer.
const MOST_SAMPLE_BYTES: usize = 64 << 10;
/// The longest line that is judged. A longer one cannot have been typed, and is slow to parse.
const LONGEST_LINE: usize = 2048;
/// How far another machine must lead before a user who chose one is told.
const CLEAR_LEAD: i32 = 4;
/// In a program of more lines than this, one faulty line is more likely a misprint than a sign of another machine.
const SHORT_PROGRAM: usize = 8;

/// The lines of a listing, read without knowing its machine.
pub(crate) struct Sample<'a> {
    lines: Vec<(u32, String)>,
    choices: Choices<'a>,
    evidence: Evidence,
    /// The machine that a row of the file names.
    named: Option<&'static Dialect>,
}

/// How many lines hold a syntax error.
pub(crate) fn faults(dialect: &Dialect, lines: &[Line]) -> usize {
    lines.iter().filter(|line| is_faulty(dialect, &line.text)).count()
}

fn is_faulty(dialect: &Dialect, text: &[u8]) -> bool {
    dialect.parse_line(text).iter().any(|statement| statement.problem().is_some())
}

/// Whether a statement of a line begins with a keyword of other machines, and with none of this one.
fn uses_foreign_statement(dialect: &Dialect, body: &str) -> bool {
    let is_own = |statement: &str| {
        let crunched = statement.replace(' ', "");
        dialect.keywords().any(|(_, spelling, _)| crunched.starts_with(&spelling.replace(' ', "")))
    };
    let code = text::code_of(body).to_ascii_uppercase();
    let mut statements = code.split(':').flat_map(|part| part.split("THEN")).map(str::trim_start);
    statements.any(|statement| text::opens_with_statement_word(statement) && !is_own(statement))
}

impl<'a> Sample<'a> {
    pub fn of(bytes: &[u8], choices: Choices<'a>, extension: &str) -> Result<Self, ReadError> {
        let decoded = text::decode(bytes, None, choices.encoding.filter(|&encoding| encoding != Convention::Raw))?;
        let mut layout = Layout::of(&decoded.text, true, choices);
        let position = layout.choose(choices.program)?;
        let directives: Vec<&str> = layout.directives_of(position).map(|at| layout.rows[at]).collect();
        let entries = layout.programs.swap_remove(position);
        if entries.is_empty() && directives.is_empty() {
            return Err(Cause::NoLines.into());
        }
        let mut size = 0;
        let entries = entries.into_iter().filter(|entry| entry.body.len() <= LONGEST_LINE).take_while(|entry| {
            size += entry.body.len() + 4;
            size < MOST_SAMPLE_BYTES
        });
        let lines: Vec<(u32, String)> = entries.map(|entry| (entry.number, entry.body)).collect();
        let evidence = Evidence::gather(&lines, &directives, extension);
        Ok(Self { lines, choices, evidence, named: directives.iter().find_map(|row| text::named_machine(row)) })
    }

    /// The likeliest machine.
    pub fn verdict(&self) -> Verdict {
        if let Some(dialect) = self.named {
            return Verdict { dialect, reasons: vec!["the file says so".to_owned()] };
        }
        let candidates = self.candidates();
        // The twin of the likeliest is nearly always as likely, and says nothing about why the others are not.
        let twin = twin_of(candidates[0].dialect.model);
        let (twins, others): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| Some(it.dialect.model) == twin);
        others[0].verdict(&others[1..], twins.first())
    }

    /// A machine that is clearly likelier than the one that the user chose.
    pub fn rival_of(&self, chosen: &'static Dialect) -> Option<Verdict> {
        let own = self.judge(chosen);
        if own.faults == 0 && !self.evidence.points_away_from(chosen.model) {
            return None;
        }
        let best = self.candidates().into_iter().next()?;
        let lead = CLEAR_LEAD + i32::from(own.faults == 1 && self.lines.len() > SHORT_PROGRAM);
        (best.score() >= own.score() + lead).then(|| best.verdict(&[own], None))
    }

    /// Every machine that the conventions allow, the likeliest first. Equals keep the order of [`Model::ALL`].
    fn candidates(&self) -> Vec<Candidate> {
        let is_allowed =
            |&model: &Model| self.choices.escapes.is_none_or(|it| Profile::of(model).escapes.contains(&it));
        let judge = |dialect: &'static Dialect| {
            let plain = self.judge(dialect);
            let with_disk = Some(dialect.with_disk()).filter(|other| other.needs_disk && plain.faults > 0);
            with_disk.map(|other| self.judge(other)).filter(|other| other.faults < plain.faults).unwrap_or(plain)
        };
        let mut candidates: Vec<Candidate> =
            Model::ALL.iter().copied().filter(is_allowed).map(Dialect::of).map(judge).collect();
        let needless = candidates.iter().filter(|it| self.is_needless_extension(it, &candidates));
        let needless: Vec<&Dialect> = needless.map(|it| it.dialect).collect();
        candidates.retain(|candidate| !needless.contains(&candidate.dialect));
        candidates.sort_by_key(|candidate| Reverse(candidate.score()));
        candidates
    }

    /// Whether a candidate extends another's BASIC, and the listing has no need of that. An extended BASIC forgives
    /// more, so it would otherwise take the faulty listings of every other machine.
    fn is_needless_extension(&self, candidate: &Candidate, all: &[Candidate]) -> bool {
        let base = all.iter().find(|base| Profile::of(candidate.dialect.model).extends == Some(base.dialect.model));
        let is_misplaced = candidate.faults > 0 && self.evidence.names_home_computer;
        base.is_some_and(|base| is_misplaced || !candidate.does_more_than(base))
    }

    fn judge(&self, dialect: &'static Dialect) -> Candidate {
        let bodies: Vec<&str> = self.lines.iter().map(|(_, body)| body.as_str()).collect();
        let spelling = Spelling::of(dialect, &bodies, self.choices, Convention::Utf8);
        let is_bad = |(number, body): &&(u32, String)| {
            *number > dialect.highest_line.into()
                || text::enter(body, &spelling).map_or(true, |entered| is_faulty(dialect, &entered.text))
        };
        let faulty: Vec<&str> = self.lines.iter().filter(is_bad).map(|(_, body)| body.as_str()).collect();
        Candidate {
            dialect,
            faults: faulty.len(),
            foreign: faulty.iter().filter(|body| uses_foreign_statement(dialect, body)).count(),
            clues: self.evidence.clues(&spelling, &bodies),
        }
    }
}
