//! The tokens that a hypothesis has taken in its line. Hypotheses share their common beginnings.

use std::rc::Rc;

use crate::reading::{Cost, Token};

/// The most rival readings that are kept for a line.
const MOST_RIVALS: usize = 12;

#[derive(Clone, Default)]
pub(super) struct Trail(Option<Rc<Link>>);

struct Link {
    earlier: Trail,
    step: Step,
}

enum Step {
    Token(Token),
    /// Another way to have come here, and how much more it costs.
    Rival(Trail, Cost),
}

impl Trail {
    pub fn and(&self, token: Token) -> Self {
        Self(Some(Rc::new(Link { earlier: self.clone(), step: Step::Token(token) })))
    }

    pub fn with_rival(&self, rival: Self, margin: Cost) -> Self {
        Self(Some(Rc::new(Link { earlier: self.clone(), step: Step::Rival(rival, margin) })))
    }

    /// From the last to the first.
    fn steps(&self) -> impl Iterator<Item = &Step> {
        std::iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref()).map(|link| &link.step)
    }

    pub fn tokens(&self) -> Vec<Token> {
        let token = |step: &Step| if let Step::Token(token) = step { Some(*token) } else { None };
        let mut tokens: Vec<Token> = self.steps().filter_map(token).collect();
        tokens.reverse();
        tokens
    }

    /// The readings that leave this one in a single place, the likeliest first.
    pub fn rivals(&self) -> Vec<(Cost, Vec<Token>)> {
        let (own, mut later, mut forks) = (self.tokens(), 0, Vec::new());
        for step in self.steps() {
            match step {
                Step::Token(_) => later += 1,
                Step::Rival(rival, margin) => forks.push((*margin, rival, later)),
            }
        }
        forks.sort_by(|one, other| one.0.total_cmp(&other.0));
        let whole = |(margin, rival, later): (Cost, &Self, usize)| {
            (margin, [&rival.tokens(), &own[own.len() - later..]].concat())
        };
        forks.into_iter().take(MOST_RIVALS).map(whole).collect()
    }
}

/// A line may have any number of tokens, so they must not be freed by recursion.
impl Drop for Trail {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Rc::into_inner) {
            self.0 = link.earlier.0.take();
        }
    }
}
