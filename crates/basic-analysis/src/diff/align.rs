//! Which line of one program is which of the other.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::side::Side;
use crate::words::Word;

/// Lines with different numbers must have this share of their words in common to be one line.
const LEAST_LIKENESS: f32 = 0.6;
/// What having the same number adds to the likeness of two lines.
const SAME_NUMBER: f32 = 0.25;
/// The most pairs of lines that are compared for likeness in one stretch. In a longer one only equal lines are paired.
const MOST_COMPARISONS: usize = 4_000_000;
/// The fewest words in a line that counts as moved. A shorter one may turn up elsewhere by chance.
const SHORTEST_MOVED: usize = 3;

/// The partner of each line, by position.
pub(super) struct Alignment {
    pub in_new: Vec<Option<usize>>,
    pub in_old: Vec<Option<usize>>,
    /// For each new line, whether it is out of its old order.
    pub has_moved: Vec<bool>,
}

impl Alignment {
    /// Lines with the same number are partners.
    pub fn by_number(old: &Side, new: &Side) -> Self {
        let [old_numbers, new_numbers] =
            [old, new].map(|side| side.lines.iter().map(|line| line.number).collect::<Vec<_>>());
        Self::of(old, new, common(&old_numbers, &new_numbers))
    }

    /// Lines that say the same are partners. Those that occur once in each program go first, and the rest are fitted
    /// between them.
    pub fn by_content(old: &Side, new: &Side) -> Self {
        let [old_prints, new_prints] = [old, new].map(Fingerprint::of_each_line);
        let twins = twins(old_prints.iter().enumerate(), new_prints.iter().enumerate());
        let (mut pairs, mut from) = (Vec::new(), (0, 0));
        for anchor in in_order(&twins).into_iter().map(Some).chain([None]) {
            let to = anchor.unwrap_or((old_prints.len(), new_prints.len()));
            let fitted = fit(&old_prints[from.0..to.0], &new_prints[from.1..to.1]);
            pairs.extend(fitted.into_iter().map(|(old, new)| (from.0 + old, from.1 + new)).chain(anchor));
            from = (to.0 + 1, to.1 + 1);
        }
        let mut alignment = Self::of(old, new, pairs);
        alignment.find_moves(&old_prints, &new_prints);
        alignment.fill_holes(old, new);
        alignment
    }

    /// The partners, in the order of the old program.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.in_new.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?)))
    }

    fn of(old: &Side, new: &Side, pairs: Vec<(usize, usize)>) -> Self {
        let (old, new) = (old.lines.len(), new.lines.len());
        let mut alignment = Self { in_new: vec![None; old], in_old: vec![None; new], has_moved: vec![false; new] };
        pairs.into_iter().for_each(|(old, new)| alignment.join(old, new));
        alignment
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.in_new[old], self.in_old[new]) = (Some(new), Some(old));
    }

    fn find_moves(&mut self, old: &[Fingerprint], new: &[Fingerprint]) {
        let left_old = old.iter().enumerate().filter(|&(at, _)| self.in_new[at].is_none());
        let left_new = new.iter().enumerate().filter(|&(at, _)| self.in_old[at].is_none());
        for (from, to) in twins(left_old, left_new) {
            if old[from].length >= SHORTEST_MOVED {
                self.join(from, to);
                self.has_moved[to] = true;
            }
        }
    }

    /// A single line between two renumbered ones is the same line, however much it has changed.
    fn fill_holes(&mut self, old: &Side, new: &Side) {
        for at in 1..self.in_new.len().saturating_sub(1) {
            if let [Some(before), None, Some(after)] = self.in_new[at - 1..=at + 1]
                && after == before + 2
                && self.in_old[before + 1].is_none()
                && old.lines[at - 1].number != new.lines[before].number
            {
                self.join(at, before + 1);
            }
        }
    }
}

/// The positions of the items that two sequences have in common, in order.
pub(super) fn common<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    let equal = |operation: DiffOp| match operation {
        DiffOp::Equal { .. } => Some(operation.old_range().zip(operation.new_range())),
        _ => None,
    };
    capture_diff_slices(Algorithm::Myers, old, new).into_iter().filter_map(equal).flatten().collect()
}

/// The stretches of two sequences that lie between the items that they have in common.
pub(super) fn gaps<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<(Range<usize>, Range<usize>)> {
    let mut from = (0, 0);
    let gap_before = |(old, new): (usize, usize)| {
        let start = std::mem::replace(&mut from, (old + 1, new + 1));
        (start != (old, new)).then_some((start.0..old, start.1..new))
    };
    common(old, new).into_iter().chain([(old.len(), new.len())]).filter_map(gap_before).collect()
}

/// What a line says, in a form that is quick to compare.
struct Fingerprint {
    number: u16,
    length: usize,
    /// All of its words, but for where they jump to.
    whole: u64,
    /// Each word and its shape, sorted. A word that has been renamed thus still counts for half.
    parts: Vec<u64>,
}

impl Fingerprint {
    fn of_each_line(side: &Side) -> Vec<Self> {
        let print = |at: usize| {
            let unnumbered = |word: &Word| if let Word::Jump(_) = word { hash(word.shape()) } else { hash(word) };
            let mut parts: Vec<u64> = side.words(at).flat_map(|word| [unnumbered(word), hash(word.shape())]).collect();
            let whole = hash(&parts);
            parts.sort_unstable();
            Self { number: side.lines[at].number, length: side.tokens[at].len(), whole, parts }
        };
        (0..side.lines.len()).map(print).collect()
    }

    /// How well two lines would do as partners, if they would at all.
    fn suitability(&self, other: &Self) -> Option<f32> {
        let mut theirs = other.parts.iter().peekable();
        let is_shared = |part: &&u64| {
            while theirs.next_if(|their| their < part).is_some() {}
            theirs.next_if_eq(part).is_some()
        };
        let shared = self.parts.iter().filter(is_shared).count();
        let likeness = (2 * shared) as f32 / (self.parts.len() + other.parts.len()).max(1) as f32;
        if self.number == other.number {
            return Some(likeness + SAME_NUMBER);
        }
        (likeness >= LEAST_LIKENESS).then_some(likeness)
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// The positions of the lines that occur exactly once on each side, in the old order.
fn twins<'a>(
    old: impl Iterator<Item = (usize, &'a Fingerprint)>,
    new: impl Iterator<Item = (usize, &'a Fingerprint)>,
) -> Vec<(usize, usize)> {
    let mut places: HashMap<u64, (Vec<usize>, Vec<usize>)> = HashMap::new();
    old.for_each(|(at, print)| places.entry(print.whole).or_default().0.push(at));
    new.for_each(|(at, print)| places.entry(print.whole).or_default().1.push(at));
    let single = places.into_values().filter(|(old, new)| old.len() == 1 && new.len() == 1);
    let mut twins: Vec<_> = single.map(|(old, new)| (old[0], new[0])).collect();
    twins.sort_unstable();
    twins
}

/// As many of the pairs as keep their order on both sides.
fn in_order(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut by_new = pairs.to_vec();
    by_new.sort_unstable_by_key(|&(_, new)| new);
    common(pairs, &by_new).into_iter().map(|(at, _)| pairs[at]).collect()
}

/// The pairs, in order on both sides, with the greatest sum of suitability.
fn fit(old: &[Fingerprint], new: &[Fingerprint]) -> Vec<(usize, usize)> {
    if old.len() * new.len() > MOST_COMPARISONS {
        let [old, new] = [old, new].map(|prints| prints.iter().map(|print| print.whole).collect::<Vec<_>>());
        return common(&old, &new);
    }
    // `best[i][j]` is the sum for `old[i..]` and `new[j..]`.
    let mut best = vec![vec![0.0f32; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        let paired = old[i].suitability(&new[j]).map_or(0.0, |suitability| suitability + best[i + 1][j + 1]);
        best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    while i < old.len() && j < new.len() {
        if best[i][j] == best[i + 1][j] {
            i += 1;
        } else if best[i][j] == best[i][j + 1] {
            j += 1;
        } else {
            pairs.push((i, j));
            (i, j) = (i + 1, j + 1);
        }
    }
    pairs
}
