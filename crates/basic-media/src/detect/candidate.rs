//! How well one machine suits a listing, and the reasons that a user is given.

use std::cmp::Reverse;

use basic_syntax::Dialect;

use super::clues::Clue;

/// What the first line that a machine cannot parse costs it, and each further one.
const FIRST_FAULT: i32 = 4;
const FURTHER_FAULT: i32 = 2;
/// What a line costs on top if it uses a statement that only other machines have. The first such line costs nothing
/// more, since it may be a misprint. The rest decide a listing that has faults on every machine.
const FURTHER_FOREIGN: i32 = 4;

/// A machine, and the case for it.
pub(crate) struct Verdict {
    pub dialect: &'static Dialect,
    pub reasons: Vec<String>,
}

pub(super) struct Candidate {
    pub dialect: &'static Dialect,
    /// How many lines it cannot parse.
    pub faults: usize,
    /// How many of those use a statement that the machine lacks.
    pub foreign: usize,
    pub clues: Vec<Clue>,
}

impl Candidate {
    pub fn score(&self) -> i32 {
        let penalty = if self.faults == 0 { 0 } else { FIRST_FAULT + FURTHER_FAULT * (self.faults as i32 - 1) };
        let surcharge = FURTHER_FOREIGN * self.foreign.saturating_sub(1) as i32;
        self.clues.iter().map(|clue| clue.weight).sum::<i32>() - penalty - surcharge
    }

    /// Whether it parses more of the listing than another does, or knows a word that the other would misread.
    pub fn does_more_than(&self, other: &Self) -> bool {
        let is_own = |clue: &Clue| clue.weight > 1 && other.clues.iter().all(|it| it.reason != clue.reason);
        self.faults < other.faults || self.clues.iter().any(is_own)
    }

    /// The case for this machine against others, of which the first is the likeliest.
    pub fn verdict(&self, others: &[Self], twin: Option<&Self>) -> Verdict {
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
