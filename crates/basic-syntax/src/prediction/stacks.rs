//! Stacks of goals. Each is stored once and known by its number, so that sets of them are cheap to compare.

use std::collections::HashMap;

use super::Terminal;
use super::goals::{Goal, Grammar, Sequence};
use crate::Dialect;

/// No line that people write leaves more than this open, and a search must not wander into deeper ones.
const DEEPEST: u8 = 60;

/// A list of goals in [`Stacks`]. Equal lists have the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Stack(u32);

impl Stack {
    pub const EMPTY: Self = Self(u32::MAX);
}

type Steps = Vec<(Terminal, Stack)>;

pub(super) struct Stacks {
    grammar: Grammar,
    /// The top of each stack, the rest of it, and its depth.
    all: Vec<(Goal, Stack, u8)>,
    known: HashMap<(Goal, Stack), Stack>,
}

impl Stacks {
    pub fn new(dialect: &'static Dialect) -> Self {
        Self { grammar: Grammar::new(dialect), all: Vec::new(), known: HashMap::new() }
    }

    /// `rest` with these goals before it.
    pub fn push(&mut self, goals: &[Goal], rest: Stack) -> Stack {
        let is_empty = |goal: &&Goal| matches!(goal, Goal::Rules(Sequence([]), _));
        goals.iter().rev().filter(|goal| !is_empty(goal)).fold(rest, |rest, &goal| {
            let depth = self.all.get(rest.0 as usize).map_or(0, |below| below.2.saturating_add(1));
            *self.known.entry((goal, rest)).or_insert_with(|| {
                self.all.push((goal, rest, depth));
                Stack(self.all.len() as u32 - 1)
            })
        })
    }

    /// Adds each token with which a stack can begin, and what is left of the stack after it.
    pub fn expand(&mut self, stack: Stack, steps: &mut Steps) {
        let Some(&(goal, rest, ..=DEEPEST)) = self.all.get(stack.0 as usize) else { return };
        for goals in self.grammar.ways(goal) {
            match goals.split_first() {
                Some((&Goal::Token(first), others)) => steps.push((first, self.push(others, rest))),
                _ => {
                    let stack = self.push(&goals, rest);
                    self.expand(stack, steps);
                }
            }
        }
    }
}
