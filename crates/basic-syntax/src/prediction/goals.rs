//! The grammar as goals: what is still to come in a line, and the ways in which each can be met.

use std::hash::{Hash, Hasher};

use super::Terminal::{self, Mark};
use crate::Type::{self, Number, Text};
use crate::grammar::{Form, Rule, Rules};
use crate::{Dialect, Keyword};

const CLOSE: Goal = Goal::Token(Mark(b')'));
const COMMA: Goal = Goal::Token(Mark(b','));

/// Something that is still to come in a line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    Token(Terminal),
    /// `{: statement} end`
    RestOfLine,
    /// A statement, or nothing.
    Statement,
    /// Rules of a statement, and the type of its first name.
    Rules(Sequence, Type),
    /// An expression of this type, or of either.
    Value(Option<Type>),
    Operand(Type),
    /// `{operator operand}`
    Operators(Type),
    /// A comparison sign and a string.
    TextComparison,
    /// A function's arguments from this one on, and its closing bracket.
    Arguments {
        function: Keyword,
        index: u8,
    },
    /// `{, value}`
    MoreValues(Option<Type>),
    /// What follows the opening bracket after a variable of this type.
    Subscripts(Type),
    /// `[TO [number]] )`, or a comma and more subscripts.
    EndOfSlice,
    /// `{( slice )}`
    Slices,
    /// `{, counter}`
    MoreCounters,
    /// `[item] {, [item]}`
    Data,
    MoreData,
}

/// A slice of a dialect's rules, compared and hashed by its address.
#[derive(Clone, Copy)]
pub(super) struct Sequence(pub Rules);

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Sequence {}

impl Hash for Sequence {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// What each goal can become in one dialect.
pub(super) struct Grammar {
    dialect: &'static Dialect,
    keywords: Vec<Keyword>,
}

impl Grammar {
    pub fn new(dialect: &'static Dialect) -> Self {
        let mut keywords: Vec<Keyword> = dialect.keywords().map(|(keyword, ..)| keyword).collect();
        keywords.extend([Keyword::Goto, Keyword::Gosub].into_iter().filter(|&it| dialect.token(it).is_none()));
        Self { dialect, keywords }
    }

    /// The ways in which a goal can be met, each as the goals that it becomes.
    pub fn ways(&self, goal: Goal) -> Vec<Vec<Goal>> {
        let mut ways = Ways(Vec::new());
        self.add_ways(goal, &mut ways);
        ways.0
    }

    fn add_ways(&self, goal: Goal, ways: &mut Ways) {
        use Goal::*;
        let (dialect, slices) = (self.dialect, self.dialect.behaviour.slices_strings);
        let number = Value(Some(Number));
        match goal {
            Token(_) => ways.add([goal]),
            RestOfLine => {
                ways.add([Token(Terminal::End)]);
                if dialect.syntax.colons {
                    ways.token(Mark(b':'), [Statement, RestOfLine]);
                }
                dialect.syntax.behind_colon.iter().for_each(|&keyword| self.statement(keyword, &[RestOfLine], ways));
            }
            Statement => {
                ways.add([]);
                let own = self.keywords.iter().filter(|keyword| !dialect.syntax.behind_colon.contains(keyword));
                own.for_each(|&keyword| self.statement(keyword, &[], ways));
                if let Some(rules) = dialect.statement_rules(Keyword::Let).filter(|_| dialect.syntax.implied_let) {
                    ways.add([Rules(Sequence(rules), Number)]);
                }
            }
            Rules(Sequence(rules), named) => self.rules(rules, named, ways),
            Value(None) => [Number, Text].into_iter().for_each(|of| ways.add([Value(Some(of))])),
            Value(Some(of)) => {
                ways.add([Operand(of), Operators(of)]);
                if of == Number {
                    ways.add([Value(Some(Text)), TextComparison, Operators(Number)]);
                }
            }
            Operand(of) => self.operands(of, ways),
            Operators(Number) => {
                ways.add([]);
                let signs = b"+-*/^=".iter().copied().map(Mark).chain([Terminal::Relation]);
                signs.for_each(|sign| ways.token(sign, [Operand(Number), goal]));
                let words = [
                    Keyword::And,
                    Keyword::Or,
                    Keyword::Xor,
                    Keyword::Eqv,
                    Keyword::Imp,
                    Keyword::Mod,
                    Keyword::Backslash,
                ];
                let known = words.into_iter().filter(|&word| dialect.token(word).is_some());
                known.for_each(|word| ways.keyword(word, [number]));
            }
            Operators(Text) => {
                ways.add([]);
                ways.token(Mark(b'+'), [Operand(Text), goal]);
                if slices {
                    ways.keyword(Keyword::And, [number]);
                }
            }
            TextComparison => {
                [Mark(b'='), Terminal::Relation].into_iter().for_each(|sign| ways.token(sign, [Value(Some(Text))]));
            }
            Arguments { function, index } => {
                let Some(Form::Brackets(least, most)) = dialect.function_form(function) else { return };
                let (value, count) = (Value(argument_type(function, index)), usize::from(index) + 1);
                if count >= least {
                    ways.add([value, CLOSE]);
                }
                if count < most {
                    ways.add([value, COMMA, Arguments { function, index: index + 1 }]);
                }
            }
            MoreValues(of) => {
                ways.add([]);
                ways.add([COMMA, Value(of), goal]);
            }
            Subscripts(Text) if slices => {
                ways.add([number, EndOfSlice]);
                ways.add([EndOfSlice]);
            }
            Subscripts(_) => ways.add([number, MoreValues(Some(Number)), CLOSE]),
            EndOfSlice => {
                ways.add([CLOSE, Slices]);
                ways.add([COMMA, Subscripts(Text)]);
                ways.keyword(Keyword::To, [CLOSE, Slices]);
                ways.keyword(Keyword::To, [number, CLOSE, Slices]);
            }
            Slices => {
                ways.add([]);
                if slices {
                    ways.token(Mark(b'('), [Subscripts(Text)]);
                }
            }
            MoreCounters => {
                ways.add([]);
                ways.add([COMMA, Token(Terminal::Variable(Number)), goal]);
            }
            Data => {
                ways.add([MoreData]);
                b"+-".iter().for_each(|&sign| ways.token(Mark(sign), [Token(Terminal::DataNumber), MoreData]));
                let items = [Terminal::DataNumber, Terminal::DataText, Terminal::String];
                items.into_iter().for_each(|item| ways.token(item, [MoreData]));
            }
            MoreData => {
                ways.add([]);
                ways.add([COMMA, Data]);
            }
        }
    }

    fn statement(&self, keyword: Keyword, after: &[Goal], ways: &mut Ways) {
        let Some(rules) = self.dialect.statement_rules(keyword) else { return };
        let mut add = |goals: &[Goal]| ways.keyword(keyword, [goals, after].concat());
        let counter = Goal::Token(Terminal::Variable(Number));
        match (keyword, rules) {
            // The tables give NEXT targets, as the ROM finds them, but it sets no variable that was not set before.
            (Keyword::Next, [Rule::Counter]) => add(&[counter]),
            (Keyword::Next, _) => {
                add(&[]);
                add(&[counter, Goal::MoreCounters]);
            }
            // Machine code may read values that follow its address.
            (Keyword::Sys, _) => add(&[Goal::Value(Some(Number)), Goal::MoreValues(None)]),
            (Keyword::If, [_, others @ ..]) if self.dialect.behaviour.tests_strings => {
                add(&[Goal::Value(None), Goal::Rules(Sequence(others), Number)]);
            }
            _ => add(&[Goal::Rules(Sequence(rules), Number)]),
        }
    }

    fn rules(&self, rules: Rules, named: Type, ways: &mut Ways) {
        use Goal::{Subscripts, Token, Value};
        let Some((&first, others)) = rules.split_first() else { return ways.add([]) };
        let these = |rules| Goal::Rules(Sequence(rules), named);
        let rest = these(others);
        let mut variables = |types: &[Type], simple: bool, array: bool| {
            for &of in types {
                let rest = Goal::Rules(Sequence(others), of);
                if simple {
                    ways.token(Terminal::Target(of), [rest]);
                }
                if array {
                    ways.token(Terminal::TargetElement(of), [Subscripts(of), rest]);
                }
            }
        };
        match first {
            Rule::Target => variables(&[Number, Text], true, true),
            Rule::Scalar | Rule::Counter => variables(&[Number], true, false),
            Rule::TextTarget => variables(&[Text], true, true),
            Rule::Dimensioned => variables(&[Number, Text], false, true),
            Rule::Parameter => variables(&[Number, Text], true, false),
            Rule::Name => {
                let rest = |of| [Goal::Rules(Sequence(others), of)];
                self.function_types().iter().for_each(|&of| ways.token(Terminal::Name(of), rest(of)));
            }
            Rule::Number => ways.add([Value(Some(Number)), rest]),
            Rule::Text => ways.add([Value(Some(Text)), rest]),
            Rule::Value => ways.add([Value(None), rest]),
            Rule::Assigned => ways.add([Value(Some(named)), rest]),
            Rule::Prompt => ways.token(Terminal::String, [rest]),
            Rule::Digit => ways.token(Terminal::Number, [rest]),
            Rule::LineNumber => ways.token(Terminal::LineNumber, [rest]),
            Rule::Word(keyword) => ways.keyword(keyword, [rest]),
            Rule::Words(keywords) => keywords.iter().for_each(|&keyword| ways.keyword(keyword, [rest])),
            Rule::Mark(mark) => ways.token(Mark(mark), [rest]),
            Rule::Marks(marks) => marks.iter().for_each(|&mark| ways.token(Mark(mark), [rest])),
            Rule::Remark => ways.add([Token(Terminal::Remark)]),
            Rule::Unparsed => ways.add([Goal::Data]),
            Rule::Unread | Rule::BeforeMark(_) => ways.add([rest]),
            Rule::Chain => ways.add([Goal::Statement]),
            Rule::Before(keyword) => self.statement(keyword, &[], ways),
            Rule::All(inner) => ways.add([these(inner), rest]),
            Rule::Optional(inner) | Rule::IfMore(inner) => {
                ways.add([rest]);
                ways.add([these(inner), rest]);
            }
            Rule::Repeated(inner) => {
                ways.add([rest]);
                ways.add([these(inner), these(rules)]);
            }
            Rule::OneOf(_, choices) => choices.iter().for_each(|&choice| ways.add([these(choice), rest])),
        }
    }

    fn function_types(&self) -> &'static [Type] {
        if self.dialect.behaviour.slices_strings || self.dialect.syntax.bare_user_functions {
            &[Number, Text]
        } else {
            &[Number]
        }
    }

    fn operands(&self, of: Type, ways: &mut Ways) {
        use Goal::{Arguments, MoreValues, Operand, Slices, Subscripts, Token, Value};
        let open = Token(Mark(b'('));
        ways.token(Terminal::Variable(of), []);
        ways.token(Terminal::Element(of), [Subscripts(of)]);
        if of == Number {
            ways.token(Terminal::Number, []);
            ways.add([open, Value(Some(of)), CLOSE]);
            ways.token(Mark(b'-'), [Operand(of)]);
            ways.keyword(Keyword::Not, [Operand(of)]);
            ways.keyword(Keyword::Not, [Value(Some(Text)), Goal::TextComparison]);
            if self.dialect.syntax.unary_plus {
                ways.token(Mark(b'+'), [Operand(of)]);
            }
        } else {
            ways.token(Terminal::String, [Slices]);
            ways.add([open, Value(Some(of)), CLOSE, Slices]);
        }
        if self.dialect.token(Keyword::Fn).is_some() && self.function_types().contains(&of) {
            let name = Token(Terminal::Name(of));
            if self.dialect.syntax.user_arguments.0 == 0 {
                let brackets = if self.dialect.syntax.bare_user_functions { &[][..] } else { &[open, CLOSE] };
                ways.keyword(Keyword::Fn, [&[name], brackets].concat());
                ways.keyword(Keyword::Fn, [name, open, Value(None), MoreValues(None), CLOSE]);
            } else {
                ways.keyword(Keyword::Fn, [name, open, Value(Some(Number)), CLOSE]);
            }
        }
        for &function in self.keywords.iter().filter(|keyword| keyword.result_type() == of) {
            match self.dialect.function_form(function) {
                None if function == Keyword::Bin => ways.keyword(function, [Token(Terminal::Number)]),
                None => {}
                Some(Form::Bare) => ways.keyword(function, []),
                Some(Form::Brackets(..)) => ways.keyword(function, [open, Arguments { function, index: 0 }]),
                Some(Form::BareOrOne) => {
                    ways.keyword(function, []);
                    ways.keyword(function, [open, Value(Some(Number)), CLOSE]);
                }
                Some(Form::CountAndFile) => {
                    ways.keyword(function, [open, Value(Some(Number)), MoreValues(Some(Number)), CLOSE])
                }
                Some(Form::OfVariable | Form::OfVariableOrFile) => ways.keyword(function, [open, Value(None), CLOSE]),
                Some(Form::Numbered) => {
                    ways.keyword(function, [open, Value(None), CLOSE]);
                    ways.keyword(function, [Token(Terminal::Number), open, Value(None), CLOSE]);
                }
                Some(Form::NumberedLate) => ways.keyword(function, [Token(Terminal::Number), open, Value(None), CLOSE]),
                Some(Form::Prefix(wanted)) => {
                    let types = [Number, Text].into_iter().filter(|&of| wanted.is_none_or(|wanted| wanted == of));
                    types.for_each(|of| ways.keyword(function, [Operand(of)]));
                }
                Some(Form::OfStream) => {
                    ways.keyword(function, []);
                    ways.keyword(function, [Token(Mark(b'#')), Operand(Number)]);
                }
            }
        }
    }
}

/// INSTR's first argument is a position only if it has three, so that one may be of either type.
fn argument_type(function: Keyword, index: u8) -> Option<Type> {
    match (function, index) {
        (Keyword::Instr, 0) => None,
        (Keyword::Instr, _) => Some(Text),
        _ => function.argument_type(index.into()),
    }
}

/// Collects the ways of one goal.
struct Ways(Vec<Vec<Goal>>);

impl Ways {
    fn add(&mut self, goals: impl IntoIterator<Item = Goal>) {
        self.0.push(goals.into_iter().collect());
    }

    fn token(&mut self, first: Terminal, goals: impl IntoIterator<Item = Goal>) {
        self.add(std::iter::once(Goal::Token(first)).chain(goals));
    }

    fn keyword(&mut self, first: Keyword, goals: impl IntoIterator<Item = Goal>) {
        self.token(Terminal::Keyword(first), goals);
    }
}
