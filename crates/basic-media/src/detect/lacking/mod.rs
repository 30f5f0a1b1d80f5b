//! Listings for machines that we do not have. The nearest of ours would run them wrongly, or stop part of the way in.

mod code;
mod signs;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use basic_syntax::{Dialect, Program};

use self::code::{Code, begins};
use self::signs::{MACHINES, SURE, Signs};

/// A machine that a program is meant for, and that is none of ours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LackingMachine {
    /// What it is called.
    pub name: &'static str,
    /// What gives it away.
    pub evidence: Vec<String>,
}

impl fmt::Display for LackingMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this program is for the {}, which basic-run lacks: {}", self.name, self.evidence.join("; "))
    }
}

/// The machine that a program is clearly meant for, if that is none of ours.
pub(crate) fn lacking_machine(dialect: &'static Dialect, program: &Program) -> Option<LackingMachine> {
    const MOST_EVIDENCE: usize = 3;
    let code = Code::of(dialect, program);
    let cases = MACHINES.iter().map(|signs| (signs.name, evidence(signs, &code)));
    let weighed = cases.map(|(name, evidence)| (evidence.values().sum::<u32>(), name, evidence));
    let (_, name, evidence) = weighed.filter(|&(weight, ..)| weight >= SURE).max_by_key(|&(weight, ..)| weight)?;
    let mut evidence: Vec<(String, u32)> = evidence.into_iter().collect();
    evidence.sort_by_key(|&(_, weight)| Reverse(weight));
    Some(LackingMachine { name, evidence: evidence.into_iter().take(MOST_EVIDENCE).map(|(text, _)| text).collect() })
}

/// Each piece of evidence for one machine, and its weight.
fn evidence(signs: &Signs, code: &Code) -> BTreeMap<String, u32> {
    let mut found = BTreeMap::new();
    let mut exclusions = signs.unless.iter().flat_map(|patterns| patterns.split_whitespace());
    if !signs.passes_as.contains(&code.model) || exclusions.any(|pattern| code.has(pattern)) {
        return found;
    }
    let counts = |is_tested: bool| !(is_tested && signs.is_tested_for);
    let uses = |pattern: &str| format!("it uses {}", pattern.trim_matches(['#', '~', '.', '"', ',', '=', '(']));
    for &(weight, patterns) in signs.statements {
        for pattern in patterns.split_whitespace() {
            if code.faulty.iter().any(|(statement, is_tested)| counts(*is_tested) && is_use_of(pattern, statement)) {
                found.insert(uses(pattern), weight);
            }
        }
    }
    for &(weight, word) in signs.words.iter().filter(|(_, word)| code.has(word)) {
        found.insert(uses(word), weight);
    }
    for (weight, range) in signs.addresses {
        if let Some(address) = code.addresses.range(range.clone()).next() {
            found.insert(format!("it uses address {address}"), *weight);
        }
    }
    if let Some((_, range, weight)) = signs.tokens.as_ref().filter(|(model, ..)| *model == code.model) {
        let token = code.strays.iter().find(|(token, is_tested)| range.contains(token) && counts(*is_tested));
        found.extend(token.map(|(token, _)| (format!("it has that machine's token {token}"), *weight)));
    }
    let start = <[u8; 2]>::try_from(&code.program.system[..]).map(u16::from_le_bytes).ok();
    if let Some(start) = start.filter(|start| signs.starts.contains(start)) {
        found.insert(format!("it was saved from address {start}"), SURE);
    }
    found.extend((signs.more)(code));
    found
}

/// Whether a statement begins with a pattern, and does not just assign to a variable that is spelt like it.
fn is_use_of(pattern: &str, statement: &str) -> bool {
    begins(statement, pattern) && (pattern.ends_with('=') || !statement.contains('=') || statement.starts_with("UNTIL"))
}
