//! Which machine is a listing for?
//!
//! Its lines are typed on every machine. Each loses points for the lines that it cannot parse, and gains them for the
//! escapes, words and addresses that are its own.

mod clues;
mod lacking;

use std::cmp::Reverse;

use basic_syntax::{Dialect, Keyword, Line, Model, PieceKind, Program};

use self::clues::{Clue, Evidence};
pub use self::lacking::LackingMachine;
pub(crate) use self::lacking::lacking_machine;
use crate::convention::Choices;
use crate::profile::Profile;
use crate::text::{self, Layout, Spelling};
use crate::{Cause, Convention, ReadError, twin_of};

/// No machine holds a program much longer than this.
const MOST_SAMPLE_BYTES: usize = 64 << 10;
/// Longer lines cannot have been typed, and are slow to judge.
const LONGEST_LINE: usize = 2048;
/// What the first line that a machine cannot parse costs it, and each further one.
const FIRST_FAULT: i32 = 4;
const FURTHER_FAULT: i32 = 2;
/// What a line costs on top if it uses a statement that only other machines have. The first such line costs nothing
/// more, since it may be a misprint. The rest decide a listing that has faults on every machine.
const FURTHER_FOREIGN: i32 = 4;
/// How far another machine must lead before a user who chose one is told.
const CLEAR_LEAD: i32 = 4;
const SHORT_PROGRAM: usize = 8;

/// The lines of a listing, read without knowing its machine.
pub(crate) struct Sample<'a> {
    lines: Vec<(u32, String)>,
    choices: Choices<'a>,
    evidence: Evidence,
    /// The machine that a row of the file names.
    named: Option<&'static Dialect>,
}

/// A machine, and the case for it.
pub(crate) struct Verdict {
    pub dialect: &'static Dialect,
    pub reasons: Vec<String>,
}

struct Candidate {
    dialect: &'static Dialect,
    faults: usize,
    /// How many of the faulty lines use a statement that the machine lacks.
    foreign: usize,
    clues: Vec<Clue>,
}

/// How many lines hold a syntax error.
pub(crate) fn faults(dialect: &Dialect, lines: &[Line]) -> usize {
    lines.iter().filter(|line| is_faulty(dialect, &line.text)).count()
}

/// The dialect with its disk drive, if a program opens a numbered file: without one, only the tape's `#-1` can be
/// opened.
pub(crate) fn with_drive(dialect: &'static Dialect, program: &Program) -> &'static Dialect {
    let opens_disk_file = |line: &Line| {
        let mut opens = dialect
            .pieces(&line.text)
            .into_iter()
            .filter(|piece| matches!(piece.kind, PieceKind::Keyword(Keyword::Open, _)));
        opens.any(|open| {
            let device =
                line.text[open.span.end..].iter().take_while(|&&code| code != b':').skip_while(|&&code| code != b',');
            matches!(device.skip(1).find(|code| !b" #".contains(code)), Some(b'1'..=b'9'))
        })
    };
    let with_disk = dialect.with_disk();
    if with_disk != dialect && program.lines.iter().any(opens_disk_file) { with_disk } else { dialect }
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
        // One bad line in a long program is more likely a misprint.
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
        let needless = |it: &Candidate| {
            let is_base = |base: &&Candidate| Profile::of(it.dialect.model).extends == Some(base.dialect.model);
            // An extended BASIC forgives more, so it would otherwise take the faulty listings of every other machine.
            let is_misplaced = it.faults > 0 && self.evidence.names_home_computer;
            candidates.iter().find(is_base).is_some_and(|base| is_misplaced || !it.does_more_than(base))
        };
        let needless: Vec<&Dialect> = candidates.iter().filter(|it| needless(it)).map(|it| it.dialect).collect();
        candidates.retain(|candidate| !needless.contains(&candidate.dialect));
        candidates.sort_by_key(|candidate| Reverse(candidate.score()));
        candidates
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

impl Candidate {
    fn score(&self) -> i32 {
        let penalty = if self.faults == 0 { 0 } else { FIRST_FAULT + FURTHER_FAULT * (self.faults as i32 - 1) };
        let surcharge = FURTHER_FOREIGN * self.foreign.saturating_sub(1) as i32;
        self.clues.iter().map(|clue| clue.weight).sum::<i32>() - penalty - surcharge
    }

    /// Whether it parses more of the listing than another does, or knows a word that the other would misread.
    fn does_more_than(&self, other: &Self) -> bool {
        let is_own = |clue: &Clue| clue.weight > 1 && other.clues.iter().all(|it| it.reason != clue.reason);
        self.faults < other.faults || self.clues.iter().any(is_own)
    }

    /// The case for this machine against others, of which the first is the likeliest.
    fn verdict(&self, others: &[Self], twin: Option<&Self>) -> Verdict {
        const MOST_CLUES: usize = 3;
        let mut clues: Vec<&Clue> = self.clues.iter().filter(|clue| clue.weight > 0).collect();
        clues.sort_by_key(|clue| Reverse(clue.weight));
        // What tells it from its twin comes first.
        clues.sort_by_key(|clue| twin.is_some_and(|twin| twin.clues.iter().any(|it| it.reason == clue.reason)));
        let mut reasons: Vec<String> = clues.iter().take(MOST_CLUES).map(|clue| clue.reason.clone()).collect();
        let equals = others.iter().filter(|other| other.score() == self.score());
        let equals: Vec<&str> = equals.map(|other| other.dialect.model.name()).collect();
        if self.dialect.needs_disk {
            reasons.push("it uses Disk BASIC's keywords".to_owned());
        }
        match others.first() {
            _ if !equals.is_empty() => {
                reasons.push(format!("{} would do as well, and --machine picks one", equals.join(", ")))
            }
            Some(next) if next.faults > self.faults => {
                let more = next.faults - self.faults;
                let lines = if more == 1 { "1 more line is".to_owned() } else { format!("{more} more lines are") };
                reasons.push(format!("{lines} in error on {}", next.dialect.model));
            }
            Some(next) if next.foreign > self.foreign + 1 => {
                reasons.push(format!("{} lines use statements that {} lacks", next.foreign, next.dialect.model));
            }
            None => reasons.push("the convention is that machine's".to_owned()),
            _ if reasons.is_empty() => reasons.push("its keywords suit that machine best".to_owned()),
            _ => {}
        }
        if let Some(twin) = twin.filter(|twin| twin.faults > self.faults && !self.dialect.needs_disk) {
            reasons.push(format!("{} would refuse its calls of USR", twin.dialect.model));
        }
        Verdict { dialect: self.dialect, reasons }
    }
}
