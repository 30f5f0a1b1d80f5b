//! Compares the times of two runs that started the same lines, by the rule of `tests/recorder/compare`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::computer::LineStart;
use crate::listing::{Listing, latin1, numbered_lines};
use crate::model::Model;

/// From so many cycles on a line's own time is judged, so that errors cannot cancel.
const LONG_LINE: u64 = 100_000;
/// Where one interrupt falls is not held against a line.
const SLACK: u64 = 1_500;
const WAITS_FOR_A_FRAME: [&str; 6] = ["PAUSE", "FAST", "SLOW", "SOUND", "PLAY", "WAIT"];

#[derive(Clone, Copy, Default)]
struct Total {
    visits: u64,
    want: u64,
    got: u64,
}

impl Total {
    fn add(&mut self, other: Self) {
        *self = Self { visits: self.visits + other.visits, want: self.want + other.want, got: self.got + other.got };
    }

    fn excess(self) -> f64 {
        self.got as f64 - self.want as f64
    }

    fn per_cent(self) -> f64 {
        100.0 * self.excess() / self.want.max(1) as f64
    }

    fn row(self) -> String {
        let (Self { visits, want, got }, each) = (self, self.excess() / self.visits.max(1) as f64);
        format!("{visits:8} {want:12} {got:12} {each:+10.1} {:+8.2}%", self.per_cent())
    }
}

const HEADINGS: &str = "  visits     expected          got    a visit     error";

struct Line {
    total: Total,
    slack: u64,
    /// Empty if the listing is not text.
    text: String,
}

pub struct Timing {
    lines: BTreeMap<u16, Line>,
}

impl Timing {
    pub fn new(model: &Model, listing: &Listing, want: &[LineStart], got: &[LineStart]) -> Self {
        let texts = line_texts(listing);
        let mut lines = BTreeMap::new();
        for (want, got) in want.windows(2).zip(got.windows(2)) {
            let line = lines.entry(want[0].line).or_insert_with(|| {
                let text = texts.get(&want[0].line).cloned().unwrap_or_default();
                let may_wait = text.is_empty() || WAITS_FOR_A_FRAME.iter().any(|keyword| text.contains(keyword));
                Line { total: Total::default(), slack: model.frame_cycles.filter(|_| may_wait).unwrap_or(SLACK), text }
            });
            let [want, got] = [want, got].map(|pair| pair[1].cycle.saturating_sub(pair[0].cycle));
            line.total.add(Total { visits: 1, want, got });
        }
        Self { lines }
    }

    fn whole(&self) -> Total {
        let mut whole = Total::default();
        self.lines.values().for_each(|line| whole.add(line.total));
        whole
    }

    /// The error of a whole run that is long enough to judge, per cent, with nothing forgiven.
    pub fn whole_run_error(&self) -> Option<f64> {
        Some(self.whole()).filter(|whole| whole.want >= LONG_LINE).map(Total::per_cent)
    }

    /// The worst error, per cent, over the whole run and each long line, and where it is.
    pub fn worst(&self) -> Option<(f64, String)> {
        let slack = self.lines.values().map(|line| line.slack).max()?;
        let lines = self.lines.iter().map(|(number, line)| (Some(number), line.total, line.slack));
        let long = lines.chain([(None, self.whole(), slack)]).filter(|(_, total, _)| total.want >= LONG_LINE);
        let errors = long.map(|(number, total, slack)| {
            (100.0 * total.got.abs_diff(total.want).saturating_sub(slack) as f64 / total.want as f64, number, total)
        });
        let (error, number, total) = errors.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let place = number.map_or("whole run".into(), |number| format!("line {number}"));
        Some((error, format!("{place}: expected {} cycles, got {} ({:+.2}%)", total.want, total.got, total.per_cent())))
    }

    pub fn report_lines(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, " line {HEADINGS}")?;
        self.lines.iter().try_for_each(|(number, line)| writeln!(out, "{number:5} {}  {}", line.total.row(), line.text))
    }
}

fn line_texts(listing: &Listing) -> BTreeMap<u16, String> {
    let lines = numbered_lines(&listing.bytes).filter(|_| listing.is_text()).map(latin1).filter_map(|line| {
        let text = line.trim_start_matches(|character: char| character.is_ascii_digit());
        Some((line[..line.len() - text.len()].parse().ok()?, text.trim().to_owned()))
    });
    lines.collect()
}

/// The time of all the lines that hold each word, which points to the work that is mispriced.
#[derive(Default)]
pub struct KeywordErrors(BTreeMap<String, Total>);

impl KeywordErrors {
    const FEWEST_VISITS: u64 = 5;
    const ROWS: usize = 15;

    pub fn add(&mut self, timing: &Timing) {
        for line in timing.lines.values() {
            let code = line.text.split('"').step_by(2);
            let words = code.flat_map(|code| code.split(|letter: char| !letter.is_ascii_uppercase() && letter != '$'));
            for word in
                words.filter(|word| word.len() > 2 || ["IF", "ON", "AT", "FN"].contains(word)).collect::<BTreeSet<_>>()
            {
                self.0.entry(word.to_owned()).or_default().add(line.total);
            }
        }
    }

    pub fn report(&self, out: &mut impl Write) -> io::Result<()> {
        let mut rows: Vec<_> =
            self.0.iter().filter(|(_, total)| total.visits >= Self::FEWEST_VISITS && total.got != total.want).collect();
        rows.sort_by(|a, b| b.1.per_cent().abs().total_cmp(&a.1.per_cent().abs()));
        if !rows.is_empty() {
            writeln!(out, "lines with {HEADINGS}")?;
        }
        rows.iter().take(Self::ROWS).try_for_each(|(word, total)| writeln!(out, "{word:10.10} {}", total.row()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::MODELS;

    #[test]
    fn errors_in_long_lines_cannot_cancel() {
        let trace = |cycles: [u64; 3]| [0, 1, 2].map(|n| LineStart { line: 10 * n as u16 + 10, cycle: cycles[n] });
        let listing = Listing { bytes: b"10 A=1\n20 B=1\n30 END".to_vec(), extension: "bas".into() };
        let timing = Timing::new(MODELS[0], &listing, &trace([0, 100_000, 300_000]), &trace([0, 103_500, 300_000]));
        assert_eq!(timing.whole_run_error(), Some(0.0));
        assert_eq!(timing.worst(), Some((2.0, "line 10: expected 100000 cycles, got 103500 (+3.50%)".into())));
    }
}
