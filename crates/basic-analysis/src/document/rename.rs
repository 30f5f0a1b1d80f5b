//! Gives a variable, a function or a line another name, if the program then does just what it did.

use std::ops::Range;

use basic_media::{Listing, Role};
use basic_syntax::{Dialect, ExprKind, Keyword, Line, PartKind, Statement};

use super::{Document, Reference, TextEdit};
use crate::outline::{Clause, Kind, Outline, Symbol, expressions, spell, within};
use crate::words::{self, Word};
use crate::{Numbering, Referent};

/// Why something cannot have that name, in plain words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RenameError(String);

fn refusal<T>(cause: impl ToString) -> Result<T, RenameError> {
    Err(RenameError(cause.to_string()))
}

impl Document {
    /// The edits that give what is named at an offset another name, or a line another number. `$` or `%` may be left out.
    ///
    /// # Errors
    /// If the name is taken, the machine would read it as something else, or the old one is used where it cannot be changed.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<TextEdit>, RenameError> {
        let references = self.references_at(offset);
        let (Ok(listing), Some(here)) = (&self.listing, references.first()) else {
            return refusal("there is no variable, function or line here");
        };
        if here.kind == Referent::Line {
            return self.rename_line(here, name.trim());
        }
        let outline = Outline::new(listing.dialect, &listing.program);
        let is_meant = |symbol: &&Symbol| Referent::from(symbol.kind) == here.kind && symbol.to_string() == here.name;
        let Some(old) = outline.names.symbols.keys().find(is_meant) else { return refusal("there is no name here") };
        let suffix = String::from_iter(old.suffix.map(char::from));
        let letters = name.trim().strip_suffix(&suffix).unwrap_or(name.trim());
        let new = Symbol::new(outline.dialect, letters, old.suffix, old.kind);
        check_name(&outline, old, &new, letters)?;
        if let Some(saved) = [old, &new].into_iter().find(|symbol| may_be_saved(listing, symbol)) {
            return refusal(format_args!("{saved} may be among the variables that are saved with this program"));
        }

        let mut ranges: Vec<Range<usize>> = references.iter().map(|it| it.range.clone()).collect();
        ranges.extend(self.unparsed_mentions(&outline, old));
        ranges.sort_by_key(|range| range.start);
        ranges.dedup();
        // Where letter case tells shifted keys from others, the name takes that of the one it replaces.
        let is_small = self.text.get(here.range.clone()).is_some_and(|it| it.contains(char::is_lowercase));
        let text = match (outline.dialect.behaviour.ignores_case_of_names, is_small) {
            (true, _) => letters.to_owned(),
            (false, true) => letters.to_lowercase(),
            (false, false) => letters.to_uppercase(),
        } + &suffix;
        let edits: Vec<TextEdit> = ranges.into_iter().map(|range| TextEdit { range, text: text.clone() }).collect();
        self.check_reading(&outline, &edits, (old, &new), &text)?;
        Ok(edits)
    }

    fn rename_line(&self, line: &Reference, name: &str) -> Result<Vec<TextEdit>, RenameError> {
        let (Ok(old), Ok(start)) = (line.name.parse(), name.parse()) else {
            return refusal(format_args!("{name} is no line number"));
        };
        let rewritten = self.renumber(Numbering { start, from: old, to: old, ..Numbering::default() });
        rewritten.map(|it| it.edits).or_else(refusal)
    }

    /// Where a name stands in text that the parser passed over: after an error, or after the address of a SYS.
    fn unparsed_mentions(&self, outline: &Outline, symbol: &Symbol) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        for (clause, statement) in outline.statements() {
            let unread = statement.parts.last().filter(|part| part.kind == PartKind::Raw).map(|part| part.span);
            let Some(from) = statement.problem().map(|problem| problem.span).or(unread) else { continue };
            let text = Line { number: clause.line.number, text: clause.text[..statement.span.end].to_vec() };
            let tokens = words::tokens(outline.dialect, &text).into_iter().filter(|it| it.span.start >= from.start);
            let own = tokens.filter(|token| symbol_of(outline.dialect, &token.word).as_ref() == Some(symbol));
            ranges.extend(own.filter_map(|token| self.range_of(clause.line.number, clause.in_line(token.span))));
        }
        ranges
    }

    /// Makes sure that the edited text has the same words but for the name, and no new fault.
    fn check_reading(
        &self,
        outline: &Outline,
        edits: &[TextEdit],
        (old, new): (&Symbol, &Symbol),
        name: &str,
    ) -> Result<(), RenameError> {
        let (dialect, edited) = (outline.dialect, self.with_text(TextEdit::apply(edits, &self.text)));
        let lines = match edited.listing() {
            Ok(listing) if listing.dialect == dialect => &listing.program.lines,
            _ => return refusal(format_args!("with {name} the text would not be read as the same machine's")),
        };
        let reading = |line: &Line| {
            let word = |token: words::Token| match symbol_of(dialect, &token.word) {
                Some(symbol) => Ok(if symbol == *old { new.clone() } else { symbol }),
                None => Err(token.word),
            };
            let faults = dialect.parse_line(&line.text).iter().filter(|it| it.problem().is_some()).count();
            (line.number, faults, words::tokens(dialect, line).into_iter().map(word).collect::<Vec<_>>())
        };
        let is_misread = |(index, line): &(usize, &Line)| {
            lines.get(*index).is_none_or(|it| it != *line && reading(it) != reading(line))
        };
        match outline.program.lines.iter().enumerate().find(is_misread) {
            Some((_, line)) => {
                refusal(format_args!("in line {} the machine would not read {name} as a name", line.number))
            }
            None => Ok(()),
        }
    }
}

fn symbol_of(dialect: &Dialect, word: &Word) -> Option<Symbol> {
    let Word::Name(name) = word else { return None };
    let letters = name.letters.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
    Some(Symbol::new(dialect, letters, name.letters.as_bytes().get(letters.len()).copied(), name.kind))
}

/// Whether a row such as `Var a$: Str = ""` names a variable, or the saved ones are given as bytes.
fn may_be_saved(listing: &Listing, symbol: &Symbol) -> bool {
    let heading = format!("VAR {}:", Symbol { kind: Kind::Simple, ..symbol.clone() });
    let mut rows = listing.rows.iter().filter(|row| row.role == Role::Directive).map(|row| row.text.to_uppercase());
    listing.dialect.behaviour.saves_variables
        && symbol.kind != Kind::Function
        && rows.any(|row| row.starts_with(&heading) || row.starts_with("# TAIL"))
}

fn check_name(outline: &Outline, old: &Symbol, new: &Symbol, letters: &str) -> Result<(), RenameError> {
    let behaviour = &outline.dialect.behaviour;
    let is_built_in = |it: &&Symbol| it.kind == Kind::Simple && behaviour.built_in_variables.contains(&&*it.letters);
    if !letters.starts_with(|it: char| it.is_ascii_alphabetic())
        || !letters.chars().all(|it| it.is_ascii_alphanumeric())
    {
        return refusal("a name is a letter and then letters or digits, and keeps its $ or %");
    }
    if let Some(own) = [old, new].into_iter().find(is_built_in) {
        return refusal(format_args!("{own} is the machine's own variable"));
    }
    if let Some((clause, _)) = outline.mentions_of(new).next().filter(|_| new != old) {
        return refusal(format_args!("the machine would take that for {new}, which line {} uses", clause.line.number));
    }
    // Where a name may leave its type out, `A` and `A!` can be one variable, and its first letter can give the type.
    let may_be_twin = |one: &Symbol, other: &Symbol| {
        (&one.letters, one.kind) == (&other.letters, other.kind) && one.suffix.is_none() != other.suffix.is_none()
    };
    let has_types = outline.has_any(&[Keyword::Defint, Keyword::Defsng, Keyword::Defdbl, Keyword::Defstr]);
    let mut others =
        outline.names.symbols.keys().filter(|it| has_types || [it.suffix, old.suffix].contains(&Some(b'!')));
    if let Some(twin) = others.find(|other| may_be_twin(old, other) || may_be_twin(new, other)) {
        return refusal(format_args!("{twin} may be the same variable under another spelling"));
    }
    if has_types && old.suffix.is_none() && old.letters.get(..1) != new.letters.get(..1) {
        return refusal("this program gives types by the first letters of names, so that must stay");
    }
    match line_that_quotes(outline, old) {
        Some(line) => refusal(format_args!("line {line} may name {old} within a string")),
        None => Ok(()),
    }
}

/// The first line with a string in which VAL, DRAW or PLAY could find a name.
fn line_that_quotes(outline: &Outline, symbol: &Symbol) -> Option<u16> {
    let dialect = outline.dialect;
    let performs = !dialect.behaviour.computes_jumps && outline.has_any(&[Keyword::Draw, Keyword::Play]);
    let names_it = |clause: &Clause, expr: &basic_syntax::Expr, is_evaluated: bool| {
        let ExprKind::Text(span) = expr.kind else { return false };
        let text = spell(dialect, &clause.text[span.range()]).to_uppercase();
        if is_evaluated {
            return text.split(|it: char| !it.is_ascii_alphanumeric()).any(|word| word == symbol.letters);
        }
        // A command takes a variable as `=A;` or `XA$;`.
        let text = text.replace(' ', "");
        let mut names = text.match_indices(['=', 'X']).filter_map(|(at, _)| Some(text[at + 1..].split_once(';')?.0));
        names.any(|name| {
            let letters = name.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default();
            dialect.behaviour.heeded(letters) == symbol.letters && name.contains('$') == symbol.suffix.is_some()
        })
    };
    let quotes_it = |(clause, statement): &(&Clause, &Statement)| {
        expressions(statement).into_iter().any(|expr| match &expr.kind {
            ExprKind::Call(Keyword::Val | Keyword::ValS, arguments) if dialect.behaviour.computes_jumps => {
                arguments.iter().flat_map(within).any(|inner| names_it(clause, inner, true))
            }
            _ => performs && names_it(clause, expr, false),
        })
    };
    outline.statements().find(quotes_it).map(|(clause, _)| clause.line.number)
}
