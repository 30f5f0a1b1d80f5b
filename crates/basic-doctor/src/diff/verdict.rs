//! What comes of running two programs side by side.

/// What two runs first disagree about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A variable or element, by its old name and its new.
    Variable(String, String),
    /// Which line comes next, or whether any does.
    Path,
    /// What the screen or the paper shows.
    Output,
}

/// One run at the moment of a divergence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    /// The line that made the difference.
    pub line: Option<u16>,
    /// The variable's value, what the run does next, or the first row that differs.
    pub value: String,
    /// The text on its screen.
    pub screen: String,
}

/// Where two runs diverge.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// What differs.
    pub subject: Subject,
    /// The old program's side of it.
    pub old: Side,
    /// The new program's.
    pub new: Side,
    /// The time on the old program's machine.
    pub seconds: f64,
}

/// How two runs compare.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The first difference in output, if that came first, and then the first in a variable or in the path.
    pub divergences: Vec<Divergence>,
    /// How many lines ran in step.
    pub lines: u64,
    /// The time that they took on the old program's machine.
    pub seconds: f64,
    /// What the old program was doing at the last, such as "ends".
    pub finish: String,
}
