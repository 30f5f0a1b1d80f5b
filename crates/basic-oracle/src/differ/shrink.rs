//! Cuts a listing down to the lines and statements that a fault needs.

use crate::listing::numbered_lines;

/// The bound on trials, which are slow: each runs the program on the ROM and on basic-run.
const MOST_TRIALS: usize = 150;

struct Statement<'a> {
    /// Which line of the listing it is in, and that line's number.
    row: usize,
    number: &'a [u8],
    text: &'a [u8],
}

/// Takes out ever shorter runs of statements while the program `still_fails`.
pub fn shrink(listing: &[u8], mut still_fails: impl FnMut(&[u8]) -> bool) -> Vec<u8> {
    let all = statements(listing);
    let (mut kept, mut trials): (Vec<_>, _) = (all.iter().collect(), 0);
    let mut run = kept.len().div_ceil(2).max(1);
    loop {
        let (before, mut end) = (kept.len(), kept.len());
        while end > 0 && trials < MOST_TRIALS {
            let start = end.saturating_sub(run);
            let trial = [&kept[..start], &kept[end..]].concat();
            trials += 1;
            if still_fails(&text(&trial)) {
                kept = trial;
            }
            end = start;
        }
        if run == 1 && kept.len() == before {
            return text(&kept);
        }
        run = run.div_ceil(2);
    }
}

fn statements(listing: &[u8]) -> Vec<Statement<'_>> {
    let lines = numbered_lines(listing).enumerate().flat_map(|(row, line)| {
        let (number, rest) = line.split_at(line.iter().take_while(|byte| b"0123456789 ".contains(byte)).count());
        let mut quoted = false;
        let texts = rest.split(move |&byte| {
            quoted ^= byte == b'"';
            byte == b':' && !quoted
        });
        texts.map(move |text| Statement { row, number, text })
    });
    lines.collect()
}

fn text(statements: &[&Statement]) -> Vec<u8> {
    let lines = statements.chunk_by(|a, b| a.row == b.row).flat_map(|line| {
        let texts: Vec<_> = line.iter().map(|statement| statement.text).collect();
        [line[0].number, &texts.join(&b':'), b"\n"].concat()
    });
    lines.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::latin1;

    #[test]
    fn only_the_statements_that_matter_are_left() {
        let listing = b"10 A=1:B=2:C=3\n20 D=4\n30 E=5:PRINT \"X:Y\"\n40 END\n";
        let small = shrink(listing, |text| ["B=2", "PRINT"].iter().all(|part| latin1(text).contains(part)));
        assert_eq!(latin1(&small), "10 B=2\n30 PRINT \"X:Y\"\n");
    }
}
