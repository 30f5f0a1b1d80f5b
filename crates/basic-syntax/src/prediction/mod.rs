//! The grammar read forwards: what may come next in a line, whatever has come so far.
//!
//! The parser says where one text stops making sense. A search over many texts needs the opposite: given a valid
//! beginning, every token that would keep it valid, types included. The statements are the dialect's own tables, so the
//! two agree; the predictor is stricter only in leaving out what a ROM passes over unread.

mod goals;
mod stacks;

use std::collections::HashMap;

use goals::Goal;
use stacks::{Stack, Stacks};

use crate::{Dialect, Keyword, Type};

/// A kind of token, as the grammar tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terminal {
    /// A keyword that is a word. `GO TO` and `GO SUB` are one each, however they are stored.
    Keyword(Keyword),
    /// Punctuation, a sign of arithmetic, `=` or an option's letter, in ASCII.
    Mark(u8),
    /// A comparison other than `=`.
    Relation,
    /// A numeric literal.
    Number,
    /// The literal number of a line.
    LineNumber,
    /// A string literal.
    String,
    /// A variable that is read.
    Variable(Type),
    /// A variable that is given a value.
    Target(Type),
    /// The name of an array that is read, and its opening bracket.
    Element(Type),
    /// The name of an array that is set or dimensioned, and its opening bracket.
    TargetElement(Type),
    /// The name of a function or of a whole array.
    Name(Type),
    /// A number in Microsoft's DATA.
    DataNumber,
    /// Any other item of Microsoft's DATA that has no quotes.
    DataText,
    /// The text of a remark.
    Remark,
    /// The end of the line.
    End,
}

impl Terminal {
    const MARKS: usize = 32;
    const KEYWORDS: usize = Self::MARKS + 64;
    /// One more than the highest [index](Self::index).
    pub const COUNT: usize = Self::KEYWORDS + Keyword::NotEqual as usize + 1;

    /// A small number of its own, for tables.
    pub fn index(self) -> usize {
        match self {
            Self::Keyword(keyword) => Self::KEYWORDS + keyword as usize,
            Self::Mark(ascii) => Self::MARKS + usize::from(ascii % 64),
            Self::Relation => 0,
            Self::Number => 1,
            Self::LineNumber => 2,
            Self::String => 3,
            Self::DataNumber => 4,
            Self::DataText => 5,
            Self::Remark => 6,
            Self::End => 7,
            Self::Variable(of) => 8 + of as usize,
            Self::Target(of) => 10 + of as usize,
            Self::Element(of) => 12 + of as usize,
            Self::TargetElement(of) => 14 + of as usize,
            Self::Name(of) => 16 + of as usize,
        }
    }
}

/// All that matters of the beginning of a line for what may follow it. Two beginnings with the same future are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Prefix(u32);

impl Prefix {
    /// Where a statement may begin.
    pub const BEFORE_STATEMENT: Self = Self(0);
    /// Where one has ended for certain.
    pub const AFTER_STATEMENT: Self = Self(1);
}

/// A dialect's grammar as an automaton, which is built as far as it is asked about.
///
/// ```
/// use basic_syntax::{Dialect, Keyword, Model, Predictor, Prefix, Terminal};
///
/// let mut predictor = Predictor::new(Dialect::of(Model::C64));
/// let after_goto = predictor.after(Prefix::BEFORE_STATEMENT, Terminal::Keyword(Keyword::Goto)).unwrap();
/// assert!(matches!(predictor.choices(after_goto), [(Terminal::LineNumber, _)]));
/// ```
pub struct Predictor {
    stacks: Stacks,
    states: Vec<State>,
    prefixes: HashMap<Vec<Stack>, Prefix>,
}

struct State {
    /// Each way in which the text so far can be taken.
    stacks: Vec<Stack>,
    choices: Option<Vec<(Terminal, Prefix)>>,
}

impl Predictor {
    /// One that has been asked nothing yet.
    pub fn new(dialect: &'static Dialect) -> Self {
        let mut predictor = Self { stacks: Stacks::new(dialect), states: Vec::new(), prefixes: HashMap::new() };
        for goals in [&[Goal::Statement, Goal::RestOfLine][..], &[Goal::RestOfLine]] {
            let stack = predictor.stacks.push(goals, Stack::EMPTY);
            predictor.prefix(vec![stack]);
        }
        predictor
    }

    /// Each token that may come next, and where it leads.
    pub fn choices(&mut self, prefix: Prefix) -> &[(Terminal, Prefix)] {
        let index = prefix.0 as usize;
        if self.states[index].choices.is_none() {
            let mut steps = Vec::new();
            self.states[index].stacks.iter().for_each(|&stack| self.stacks.expand(stack, &mut steps));
            steps.sort_unstable_by_key(|&(terminal, stack)| (terminal.index(), stack));
            steps.dedup();
            let choice = |same: &[(Terminal, Stack)]| (same[0].0, self.prefix(same.iter().map(|it| it.1).collect()));
            let choices = steps.chunk_by(|one, next| one.0 == next.0).map(choice).collect();
            self.states[index].choices = Some(choices);
        }
        self.states[index].choices.as_deref().unwrap_or_default()
    }

    /// Where one token leads, if it may come next.
    pub fn after(&mut self, prefix: Prefix, terminal: Terminal) -> Option<Prefix> {
        self.choices(prefix).iter().find(|choice| choice.0 == terminal).map(|choice| choice.1)
    }

    fn prefix(&mut self, stacks: Vec<Stack>) -> Prefix {
        *self.prefixes.entry(stacks).or_insert_with_key(|stacks| {
            self.states.push(State { stacks: stacks.clone(), choices: None });
            Prefix(self.states.len() as u32 - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Terminal::{Element, End, Mark, Number, Relation, String, Target, Variable};
    use super::*;
    use crate::Keyword::{If, Len, Let, Then};
    use crate::Model;

    fn accepts(model: Model, terminals: &[Terminal]) -> bool {
        let mut predictor = Predictor::new(Dialect::of(model));
        terminals.iter().chain([&End]).try_fold(Prefix::BEFORE_STATEMENT, |at, &it| predictor.after(at, it)).is_some()
    }

    #[test]
    fn types_must_agree() {
        let (text, number, word) = (Type::Text, Type::Number, Terminal::Keyword);
        assert!(accepts(Model::Coco, &[Target(text), Mark(b'='), String, Mark(b'+'), Variable(text)]));
        assert!(!accepts(Model::Coco, &[Target(number), Mark(b'='), String]));
        assert!(accepts(Model::Coco, &[word(If), Variable(text), Relation, String, word(Then), Terminal::LineNumber]));
        assert!(!accepts(Model::Coco, &[Target(number), Mark(b'='), word(Len), Mark(b'('), Number, Mark(b')')]));
        assert!(accepts(Model::Zx81, &[word(Let), Target(number), Mark(b'='), word(Len), Variable(text)]));
    }

    #[test]
    fn brackets_must_close() {
        let open = [Target(Type::Number), Mark(b'='), Element(Type::Number), Number];
        assert!(!accepts(Model::C64, &open));
        assert!(accepts(Model::C64, &[&open[..], &[Mark(b')')]].concat()));
    }
}
