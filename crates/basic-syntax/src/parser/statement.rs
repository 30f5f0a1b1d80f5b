//! Statements, by following the rules of their dialect.

use super::cursor::{Parser, Token};
use crate::grammar::{Rule, Rules};
use crate::{Expected, Expr, ExprKind, Keyword, Part, PartKind, Problem, Statement, Type, Variable};

/// Why the rules were not followed to their end.
enum Halt {
    /// The next statement begins here.
    Chain,
    /// The statement makes no sense from here on.
    Failed(Problem),
    /// The last part holds the error.
    FailedWithin,
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Statement {
        let start = self.start();
        let mut parts = Vec::new();
        if self.at_statement_end() {
            return Statement { keyword: None, parts, span: self.span_from(start) };
        }
        let opening = self.opening();
        let outcome = match opening {
            Some((_, rules)) => self.follow(rules, &mut parts).and_then(|()| self.finish()),
            None => Err(self.fail(Expected::Statement).into()),
        };
        if let Err(Halt::Failed(problem)) = outcome {
            parts.push(Part { span: problem.span, kind: PartKind::Error(problem) });
        }
        if self.problem.is_some() {
            self.skip_statement();
        }
        Statement { keyword: opening.map(|(keyword, _)| keyword), parts, span: self.span_from(start) }
    }

    /// Takes the keyword that selects the statement.
    fn opening(&mut self) -> Option<(Keyword, Rules)> {
        let implied_let = self.peek_char().is_ascii_alphabetic() && self.dialect.syntax.implied_let;
        let (keyword, end) =
            if implied_let { self.untokenised().unwrap_or((Keyword::Let, self.end())) } else { self.word(true)? };
        let rules = self.dialect.statement_rules(keyword)?;
        self.move_to(end);
        Some((keyword, rules))
    }

    /// The statement that the next name stands for, if nothing follows it, and the offset after it.
    fn untokenised(&self) -> Option<(Keyword, usize)> {
        self.dialect.syntax.untokenised.iter().find_map(|&(spelling, keyword)| {
            let end = self.start() + spelling.len();
            let is_spelled = self.text[self.start()..].starts_with(spelling.as_bytes());
            (is_spelled && Parser::new(self.dialect, self.text, end).at_statement_end()).then_some((keyword, end))
        })
    }

    fn finish(&mut self) -> Result<(), Halt> {
        if self.at_statement_end() { Ok(()) } else { Err(self.fail(Expected::EndOfStatement).into()) }
    }

    /// The keyword that comes next, with `GO TO` and `GO SUB` as one, and the offset after it.
    fn word(&self, opens_statement: bool) -> Option<(Keyword, usize)> {
        let Token::Word(keyword) = self.peek() else { return None };
        let mut ahead = Parser::new(self.dialect, self.text, self.start());
        ahead.advance();
        let joins = opens_statement || self.dialect.syntax.go_is_a_prefix;
        let keyword = match keyword {
            Keyword::Go if joins && ahead.take(Token::Word(Keyword::To)) => Keyword::Goto,
            Keyword::Go if joins && ahead.take(Token::Word(Keyword::Sub)) => Keyword::Gosub,
            _ => keyword,
        };
        Some((keyword, ahead.end()))
    }

    fn follow(&mut self, rules: Rules, parts: &mut Vec<Part>) -> Result<(), Halt> {
        rules.iter().try_for_each(|rule| self.apply(rule, parts))
    }

    fn apply(&mut self, rule: &'static Rule, parts: &mut Vec<Part>) -> Result<(), Halt> {
        match *rule {
            Rule::Chain => Err(Halt::Chain),
            Rule::Before(_) | Rule::BeforeMark(_) => Ok(()),
            Rule::Optional(rules) if !self.can_begin(rules) => Ok(()),
            Rule::IfMore(_) | Rule::Unread if self.at_statement_end() => Ok(()),
            Rule::All(rules) | Rule::Optional(rules) | Rule::IfMore(rules) => self.follow(rules, parts),
            Rule::Repeated(rules) => {
                while self.can_begin(rules) {
                    self.follow(rules, parts)?;
                }
                Ok(())
            }
            Rule::OneOf(expected, choices) => {
                let choice = choices
                    .iter()
                    .find(|rules| self.can_begin(rules))
                    .ok_or_else(|| self.fail(Expected::Described(expected)))?;
                self.follow(choice, parts)
            }
            _ => {
                let start = self.start();
                let kind = self.part(rule, parts)?;
                parts.push(Part { kind, span: self.span_from(start) });
                if self.problem.is_some() { Err(Halt::FailedWithin) } else { Ok(()) }
            }
        }
    }

    /// Whether the first rule suits the next token. One that may match nothing always does.
    fn can_begin(&self, rules: Rules) -> bool {
        let next = self.peek_char();
        let word = || self.word(false).map(|(keyword, _)| keyword);
        rules.first().is_none_or(|&first| match first {
            Rule::Number | Rule::Text | Rule::Value | Rule::Assigned => {
                !self.at_statement_end() && !matches!(next, b',' | b';' | b'\'' | b')')
            }
            Rule::Prompt => next == b'"',
            Rule::Digit => self.is_at_digit(),
            Rule::LineNumber => self.is_at_line_number(),
            Rule::Target | Rule::Scalar | Rule::Counter | Rule::TextTarget => next.is_ascii_alphabetic(),
            Rule::Dimensioned | Rule::Parameter | Rule::Name => next.is_ascii_alphabetic(),
            Rule::Word(keyword) | Rule::Before(keyword) => word() == Some(keyword),
            Rule::Words(keywords) => word().is_some_and(|keyword| keywords.contains(&keyword)),
            Rule::Mark(mark) | Rule::BeforeMark(mark) => next == mark,
            Rule::Marks(marks) => marks.contains(&next),
            Rule::All(rules) => self.can_begin(rules),
            Rule::OneOf(_, choices) => choices.iter().any(|rules| self.can_begin(rules)),
            Rule::Remark | Rule::Unparsed | Rule::Unread | Rule::Chain => true,
            Rule::Optional(_) | Rule::IfMore(_) | Rule::Repeated(_) => true,
        })
    }

    /// Applies a rule that yields one part.
    fn part(&mut self, rule: &'static Rule, earlier: &[Part]) -> Result<PartKind, Problem> {
        let start = self.start();
        Ok(match *rule {
            Rule::Number => self.value(Type::Number),
            Rule::Text => self.value(Type::Text),
            Rule::Value => PartKind::Value(self.expression(), None),
            Rule::Assigned => self.value(
                match earlier.iter().map(|part| &part.kind).find(|kind| !matches!(kind, PartKind::Word(_))) {
                    Some(PartKind::Target(Variable { name, .. }) | PartKind::Name(name)) => name.value_type(),
                    _ => Type::Number,
                },
            ),
            Rule::Prompt => {
                PartKind::Value(Expr { kind: self.string()?, span: self.span_from(start) }, Some(Type::Text))
            }
            Rule::Digit => PartKind::Value(
                self.digit().ok_or_else(|| self.fail(Expected::Described("a digit")))?,
                Some(Type::Number),
            ),
            Rule::Name => PartKind::Name(self.short_name().ok_or_else(|| self.fail(Expected::Name))?),
            Rule::LineNumber => PartKind::LineNumber(self.line_number()?),
            Rule::Word(ref keyword) => self.one_word(std::slice::from_ref(keyword))?,
            Rule::Words(keywords) => self.one_word(keywords)?,
            Rule::Mark(mark) => self.one_mark(&[mark])?,
            Rule::Marks(marks) => self.one_mark(marks)?,
            Rule::Remark => {
                self.move_to(self.text.len());
                PartKind::Raw
            }
            Rule::Unparsed | Rule::Unread => {
                self.skip_statement();
                PartKind::Raw
            }
            _ => PartKind::Target(self.target(*rule)?),
        })
    }

    fn value(&mut self, wanted: Type) -> PartKind {
        PartKind::Value(self.typed_expression(wanted), Some(wanted))
    }

    fn target(&mut self, rule: Rule) -> Result<Variable, Problem> {
        let start = self.start();
        let variable = match rule {
            Rule::Scalar | Rule::Counter | Rule::Parameter => {
                self.short_name().map(|name| Variable { name, subscripts: None, slices: Vec::new() })
            }
            _ => self.variable(),
        };
        let variable = variable.ok_or_else(|| self.fail(Expected::Variable))?;
        let is_text = variable.name.value_type() == Type::Text;
        let is_size = |size: &Expr| !matches!(size.kind, ExprKind::Range(..));
        let has_sizes = variable.subscripts.as_ref().is_some_and(|sizes| sizes.iter().all(is_size));
        let expected = match rule {
            Rule::Counter if is_text => Expected::VariableOf(Type::Number),
            Rule::TextTarget if !is_text => Expected::VariableOf(Type::Text),
            Rule::Dimensioned if !has_sizes || !variable.slices.is_empty() => Expected::Dimensions,
            Rule::Parameter => {
                self.take_hidden_number();
                return Ok(variable);
            }
            _ => return Ok(variable),
        };
        Err(self.fail_at(self.span_from(start), expected))
    }

    fn one_word(&mut self, keywords: &'static [Keyword]) -> Result<PartKind, Problem> {
        let found = self.word(false).filter(|(keyword, _)| keywords.contains(keyword));
        let (keyword, end) = found.ok_or_else(|| self.fail(Expected::Keyword(keywords)))?;
        self.move_to(end);
        Ok(PartKind::Word(keyword))
    }

    fn one_mark(&mut self, marks: &[u8]) -> Result<PartKind, Problem> {
        let found = marks.iter().find(|&&mark| self.take_char(mark));
        found.map(|&mark| PartKind::Mark(mark)).ok_or_else(|| self.fail(Expected::Mark(marks[0])))
    }
}
