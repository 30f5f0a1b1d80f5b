//! A person's way through the doubts, as a value that a terminal or a page can drive.

use std::collections::BTreeMap;

use basic_media::{Style, list_line};
use basic_syntax::Line;

use super::{Doubt, Fixed, FixedLine, Scan, doubts, split_number};
use crate::errata::{Errata, ErrataError};
use crate::words;

/// What a person says of the doubt that is before them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The line is right as it stands.
    Accept,
    /// It is the reading with this index.
    Pick(usize),
    /// It is this text, with its number. A number alone takes the line out.
    Edit(String),
    /// Another line is this text, whether or not there was one with its number. The doubt stays before them.
    Enter(String),
    /// They cannot tell, and the doubt stands.
    Skip,
}

/// Why a [`Decision`] was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReviewError {
    /// There is no doubt left to decide.
    #[error("there is no doubt left")]
    Finished,
    /// There are not so many readings.
    #[error("there is no such reading")]
    NoSuchReading,
    /// The text does not begin with a number that a line can have.
    #[error("a line must begin with its number, from 0 to {0}")]
    NoNumber(u16),
    /// The line's new number is another line's.
    #[error("there is a line {0} already")]
    NumberTaken(u16),
    /// The text has an escape that makes no sense.
    #[error("{0}")]
    Unreadable(String),
}

/// A listing that [`fix`](super::fix) has made, with the decisions so far.
///
/// ```
/// use basic_analysis::{Decision, Review, Scan, fix};
/// use basic_media::ReadOptions;
/// use basic_syntax::Model;
///
/// let scan = Scan::read(b"10 PR1NT (1+2", &ReadOptions::for_machine(Model::Coco))?;
/// let mut review = Review::new(fix(&scan));
/// assert_eq!(review.open()[0].line, 10);
/// review.decide(&scan, Decision::Edit("10 PRINT (1+2)".into()))?;
/// assert!(review.open().is_empty());
/// assert!(review.errata(&scan).to_string().contains("corrected: 10 PRINT (1+2)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Review {
    automatic: Fixed,
    /// Its doubts are those that have not been settled, the skipped ones last.
    state: State,
    earlier: Vec<State>,
}

#[derive(Clone)]
struct State {
    fixed: Fixed,
    /// How many of the doubts have been skipped.
    skipped: usize,
    /// Why each line that a person has changed is so.
    reasons: BTreeMap<u16, String>,
    /// The doubts that a person has overruled, which are not raised again.
    accepted: Vec<(u16, String)>,
}

impl Review {
    /// One in which nothing has been decided.
    pub fn new(fixed: Fixed) -> Self {
        let state = State { fixed: fixed.clone(), skipped: 0, reasons: BTreeMap::new(), accepted: Vec::new() };
        Self { automatic: fixed, state, earlier: Vec::new() }
    }

    /// The listing as it stands, with the doubts that have not been settled.
    pub fn fixed(&self) -> &Fixed {
        &self.state.fixed
    }

    /// The doubts that have been neither settled nor skipped. A decision is about the first one's line.
    pub fn open(&self) -> &[Doubt] {
        let doubts = &self.state.fixed.doubts;
        &doubts[..doubts.len() - self.state.skipped]
    }

    /// All the open doubts about the line that is to be decided.
    pub fn current(&self) -> impl Iterator<Item = &Doubt> {
        self.open().iter().filter(|doubt| doubt.line == self.open()[0].line)
    }

    /// Their readings, each once, as [`Decision::Pick`] counts them.
    pub fn readings(&self) -> Vec<&str> {
        let mut readings = Vec::new();
        for reading in self.current().flat_map(|doubt| &doubt.readings) {
            if !readings.iter().any(|it: &&str| it.replace(' ', "") == reading.replace(' ', "")) {
                readings.push(reading);
            }
        }
        readings
    }

    /// Takes a decision. A line that is changed is checked again, and what is found comes next.
    ///
    /// # Errors
    /// If it cannot be carried out, and then nothing changes.
    pub fn decide(&mut self, scan: &Scan, decision: Decision) -> Result<(), ReviewError> {
        let mut state = self.state.clone();
        let current = self.open().first().ok_or(ReviewError::Finished);
        match decision {
            Decision::Enter(text) => state.write(scan, None, &text, "entered in review".into())?,
            Decision::Accept => {
                let line = current?.line;
                state.accepted.extend(self.current().map(|doubt| (line, doubt.message.clone())));
                state.take_doubts(line);
            }
            Decision::Skip => {
                let skipped = state.take_doubts(current?.line);
                state.skipped += skipped.len();
                state.fixed.doubts.extend(skipped);
            }
            Decision::Pick(index) => {
                let text = *self.readings().get(index).ok_or(ReviewError::NoSuchReading)?;
                let Doubt { line, message, .. } = current?;
                state.write(scan, Some(*line), text, format!("chosen in review: {message}"))?;
            }
            Decision::Edit(text) => {
                let Doubt { line, message, .. } = current?;
                state.write(scan, Some(*line), &text, format!("edited in review: {message}"))?;
            }
        }
        self.earlier.push(std::mem::replace(&mut self.state, state));
        Ok(())
    }

    /// Takes the last decision back, if there is one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|earlier| self.state = earlier).is_some()
    }

    /// Makes the corrections of some errata, such as an earlier review wrote.
    ///
    /// # Errors
    /// If they are not for this scan.
    pub fn apply(&mut self, scan: &Scan, errata: &Errata) -> Result<(), ErrataError> {
        let automatic = self.automatic.program(scan);
        let mut program = scan.as_it_stands().map_or(&automatic, |listing| &listing.program).clone();
        errata.apply(scan.dialect(), &mut program)?;
        let find = |lines: &'_ [Line], number| lines.iter().find(|line| line.number == number).cloned();
        let meaning = |line: &Option<Line>| line.as_ref().map(|line| words::meaning(scan.dialect(), line));
        for (number, why) in errata.reasons() {
            let line = find(&program.lines, number);
            if meaning(&line) != meaning(&find(&automatic.lines, number)) {
                self.state.set(number, line.map(|line| scan.spell(&line)), why.to_owned());
            }
        }
        self.state.check_again(scan, None);
        Ok(())
    }

    /// The errata that make this listing of the scan's own file. If no other command can read that, they are for the
    /// listing as `fix` made it.
    pub fn errata(&self, scan: &Scan) -> Errata {
        let automatic = self.automatic.program(scan);
        let old = scan.as_it_stands().map_or(&automatic, |listing| &listing.program);
        let why = |number| {
            let corrections = self.automatic.line(number).into_iter().flat_map(|line| &line.corrections);
            let mut codes: Vec<&str> = corrections.map(|correction| correction.code).collect();
            codes.sort_unstable();
            codes.dedup();
            let scanned = if codes.is_empty() {
                "misread in scanning".into()
            } else {
                format!("misread in scanning ({})", codes.join(", "))
            };
            self.state.reasons.get(&number).cloned().unwrap_or(scanned)
        };
        let settles_rows = scan.as_it_stands().is_some_and(|listing| !listing.ambiguities.is_empty());
        Errata { settles_rows, ..Errata::with_reasons(scan.dialect(), old, &self.state.fixed.program(scan), why) }
    }
}

impl Scan {
    /// A line as this scan would write it, or else as `list` does.
    fn spell(&self, line: &Line) -> String {
        let listed = list_line(self.dialect(), line, Style::Canonical).text;
        let reads_back = |text: &String| self.numbered_line(text).as_ref() == Some(line);
        let is_small = self.rows().iter().all(|row| !row.text.contains(char::is_uppercase));
        Some(listed.to_uppercase()).filter(|text| !is_small && reads_back(text)).unwrap_or(listed)
    }
}

impl State {
    /// Takes out the open doubts about a line.
    fn take_doubts(&mut self, line: u16) -> Vec<Doubt> {
        let open = self.fixed.doubts.len() - self.skipped;
        self.fixed.doubts.extract_if(..open, |doubt| doubt.line == line).collect()
    }

    /// Writes a line in place of another, or of any with its own number.
    fn write(&mut self, scan: &Scan, replaced: Option<u16>, text: &str, why: String) -> Result<(), ReviewError> {
        let highest = scan.dialect().highest_line;
        let (number, body) = split_number(text).filter(|it| it.0 <= highest).ok_or(ReviewError::NoNumber(highest))?;
        scan.tokenise(body).map_err(|error| ReviewError::Unreadable(error.to_string()))?;
        if let Some(old) = replaced.filter(|&old| old != number) {
            if self.fixed.line(number).is_some() {
                return Err(ReviewError::NumberTaken(number));
            }
            self.fixed.lines.iter_mut().filter(|line| line.number == old).for_each(|line| line.number = number);
            self.fixed.lines.sort_by_key(|line| line.number);
            self.set(old, None, why.clone());
        }
        self.set(number, (!body.trim().is_empty()).then(|| text.trim_start().to_owned()), why);
        self.check_again(scan, Some(number));
        Ok(())
    }

    /// Gives a line a text, or takes it out, and forgets what was doubted of it.
    fn set(&mut self, number: u16, text: Option<String>, why: String) {
        let Fixed { lines, notes, doubts, .. } = &mut self.fixed;
        match (lines.binary_search_by_key(&number, |line| line.number), text) {
            (Ok(index), Some(text)) => lines[index].text = text,
            (Err(index), Some(text)) => lines.insert(index, FixedLine { number, text, ..FixedLine::default() }),
            (Ok(index), None) => {
                let orphans = lines.remove(index).notes;
                lines.get_mut(index).map_or(notes, |next| &mut next.notes).splice(..0, orphans);
            }
            (Err(_), None) => {}
        }
        self.skipped -= doubts[doubts.len() - self.skipped..].iter().filter(|doubt| doubt.line == number).count();
        doubts.retain(|doubt| doubt.line != number);
        self.reasons.insert(number, why);
    }

    /// One line can answer a doubt about another, such as a jump to it, or raise one.
    fn check_again(&mut self, scan: &Scan, changed: Option<u16>) {
        let is_same = |one: &Doubt, other: &Doubt| (one.line, &one.message) == (other.line, &other.message);
        let mut found = doubts::findings(scan, &self.fixed);
        found.retain(|doubt| !self.accepted.contains(&(doubt.line, doubt.message.clone())));
        let stands = |doubt: &Doubt| !doubts::is_finding(doubt) || found.iter().any(|other| is_same(doubt, other));
        let doubts = &mut self.fixed.doubts;
        self.skipped -= doubts[doubts.len() - self.skipped..].iter().filter(|doubt| !stands(doubt)).count();
        doubts.retain(stands);
        found.retain(|doubt| !doubts.iter().any(|other| is_same(doubt, other)));
        found.sort_by_key(|doubt| Some(doubt.line) != changed);
        doubts.splice(..0, found);
    }
}
