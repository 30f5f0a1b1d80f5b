//! Makes random programs from the grammars in `grammars/`.
//!
//! A rule is a name at the margin with its alternatives indented below. A dialect is several files, and a rule that
//! more than one of them gives has the alternatives of all. An alternative may begin with a weight, `3* `, and hold:
//!
//! ```text
//! [name]         one of that rule's alternatives     [3..9]       a number; [3..9|hex] in hexadecimal
//! [name!]        the same, alike at each such use    [+2] [-1]    the number of a line so far from this one
//! [name*4..8]    so many, each on a new line         []           nothing
//!  //            a new line                          KEYS ...     as a line: more of the key script
//! ```
//!
//! A line that does not begin with a number gets the last one plus 10. A rule's first alternative must not recur.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The longest line that is made. With its number it fits every machine's editor.
const LONGEST_LINE: usize = 74;
/// A rule that is nested this deep in itself takes its first alternative, so that every expansion ends.
const DEEPEST_RECURSION: usize = 3;

/// The texts of these files of `grammars/`.
macro_rules! grammars {
    ($($name:literal),*) => {
        &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/basic-oracle/grammars/", $name, ".txt"))),*]
    };
}
pub(crate) use grammars;

#[derive(Debug, PartialEq)]
pub struct Program {
    pub text: String,
    pub keys: String,
}

/// Each rule's alternatives, repeated by weight.
pub struct Grammar(HashMap<&'static str, Vec<&'static str>>);

impl Grammar {
    pub fn new(files: &[&'static str]) -> Self {
        let (mut rules, mut name) = (HashMap::<_, Vec<_>>::new(), "");
        for line in files.iter().flat_map(|file| file.lines()) {
            if let Some(alternative) = line.strip_prefix("  ") {
                let weighted = alternative.split_once("* ").and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
                let (weight, alternative) = weighted.unwrap_or((1, alternative));
                rules.entry(name).or_default().extend(std::iter::repeat_n(alternative, weight));
            } else if line.starts_with(char::is_alphabetic) {
                name = line;
            }
        }
        Self(rules)
    }

    pub fn program(&self, seed: u64) -> Program {
        let mut expansion = Expansion { grammar: self, random: ChaCha8Rng::seed_from_u64(seed), open: Vec::new() };
        number_lines(&expansion.rule("program"))
    }
}

struct Expansion<'a> {
    grammar: &'a Grammar,
    random: ChaCha8Rng,
    /// The rules being expanded, outermost first.
    open: Vec<&'static str>,
}

impl Expansion<'_> {
    fn below(&mut self, limit: usize) -> usize {
        (self.random.next_u64() % limit as u64) as usize
    }

    fn within(&mut self, range: &str) -> Option<usize> {
        let (low, high) = range.split_once("..")?;
        let (low, high): (usize, usize) = (low.parse().ok()?, high.parse().ok()?);
        Some(low + self.below(high - low + 1))
    }

    fn rule(&mut self, name: &'static str) -> String {
        let alternatives = self.grammar.0.get(name).unwrap_or_else(|| panic!("the grammar has no rule {name}"));
        let too_deep = self.open.iter().filter(|&&open| open == name).count() >= DEEPEST_RECURSION;
        self.open.push(name);
        loop {
            let choice = if too_deep { 0 } else { self.below(alternatives.len()) };
            let text = self.alternative(alternatives[choice]);
            if text.lines().all(|line| line.len() <= LONGEST_LINE) {
                self.open.pop();
                return text;
            }
        }
    }

    fn alternative(&mut self, mut rest: &'static str) -> String {
        let (mut text, mut alike) = (String::new(), HashMap::new());
        while let Some((plain, (slot, after))) = split_at_slot(rest) {
            text += &plain.replace(" // ", "\n");
            text += &match slot.strip_suffix('!') {
                Some(name) => alike.entry(name).or_insert_with(|| self.rule(name)).clone(),
                None => self.slot(slot),
            };
            rest = after;
        }
        text + &rest.replace(" // ", "\n")
    }

    fn slot(&mut self, slot: &'static str) -> String {
        if slot.is_empty() {
            String::new()
        } else if slot.starts_with(['+', '-']) {
            format!("[{slot}]")
        } else if let Some(number) = self.within(slot) {
            number.to_string()
        } else if let Some(number) = slot.strip_suffix("|hex").and_then(|range| self.within(range)) {
            format!("{number:X}")
        } else if let Some((name, times)) = slot.split_once('*').and_then(|(name, n)| Some((name, self.within(n)?))) {
            (0..times).map(|_| self.rule(name)).collect::<Vec<_>>().join("\n")
        } else {
            self.rule(slot)
        }
    }
}

/// What is before the first brackets, inside them and after them.
fn split_at_slot(text: &str) -> Option<(&str, (&str, &str))> {
    let (before, rest) = text.split_once('[')?;
    Some((before, rest.split_once(']')?))
}

fn number_lines(lines: &str) -> Program {
    let (mut text, mut keys, mut number) = (String::new(), String::new(), 0i32);
    for line in lines.lines() {
        if let Some(more) = line.strip_prefix("KEYS ") {
            keys += more;
            continue;
        }
        let mut rest;
        (number, rest) =
            line.split_once(' ').and_then(|(n, rest)| Some((n.parse().ok()?, rest))).unwrap_or((number + 10, line));
        text += &format!("{number} ");
        while let Some((plain, (distance, after))) = split_at_slot(rest) {
            text += &format!("{plain}{}", number + 10 * distance.parse().unwrap_or(0));
            rest = after;
        }
        text += &format!("{rest}\n");
    }
    Program { text, keys }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::SPECS;

    #[test]
    fn lines_are_numbered_and_jumps_resolved() {
        let grammar = Grammar::new(&["program\n  5 GOTO [+2] // [line*2..2] // KEYS Y\n", "line\n  2* A=[7..7][]\n"]);
        assert_eq!(grammar.program(1), Program { text: "5 GOTO 25\n15 A=7\n25 A=7\n".into(), keys: "Y".into() });
    }

    #[test]
    fn every_dialect_makes_programs_that_their_seed_repeats() {
        for spec in SPECS {
            let grammar = Grammar::new(spec.grammars);
            for program in (0..300).map(|seed| grammar.program(seed)) {
                assert!(!program.text.contains(['[', ']']), "{}", program.text);
                crate::keys::parse(&program.keys).unwrap();
            }
            assert_eq!(grammar.program(7), grammar.program(7));
            assert_ne!(grammar.program(7), grammar.program(8));
        }
    }
}
