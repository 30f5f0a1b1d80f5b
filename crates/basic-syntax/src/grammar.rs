//! The notation in which dialects describe their statements and functions.

use crate::{Keyword, Type};

/// Rules that follow one another.
pub(crate) type Rules = &'static [Rule];

/// One step of a statement's grammar. Whether an optional step is taken depends only on the next token.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// An expression that must yield a number.
    Number,
    /// An expression that must yield a string.
    Text,
    /// An expression of either type.
    Value,
    /// An expression with the type of the statement's first name.
    Assigned,
    /// A string literal and no more, as in INPUT's prompt.
    Prompt,
    /// A single digit, as in `DEF USR3`.
    Digit,
    /// A variable or array element.
    Target,
    /// A variable without subscripts.
    Scalar,
    /// A numeric variable of one letter, as Sinclair's FOR demands.
    Counter,
    /// A string variable.
    TextTarget,
    /// An array with its sizes.
    Dimensioned,
    /// A parameter of a Sinclair function, with its hidden slot.
    Parameter,
    /// The name of an array or function.
    Name,
    /// A literal line number, which may have no digits.
    LineNumber,
    Word(Keyword),
    /// Any one of these keywords.
    Words(&'static [Keyword]),
    Mark(u8),
    /// Any one of these marks.
    Marks(&'static [u8]),
    /// The rest of the line.
    Remark,
    /// The rest of the statement.
    Unparsed,
    /// The rest of the statement, if there is any; the ROM does not look at it.
    Unread,
    /// The next statement begins here, without a colon.
    Chain,
    /// Nothing, provided that this keyword comes next.
    Before(Keyword),
    /// Nothing, provided that this mark comes next.
    BeforeMark(u8),
    All(Rules),
    Optional(Rules),
    /// Taken unless the statement ends here.
    IfMore(Rules),
    Repeated(Rules),
    /// The first alternative that can begin here, and what to call them all if none can.
    OneOf(&'static str, &'static [Rules]),
}

/// How a function takes its arguments.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// None, as in `MEM`.
    Bare,
    /// In brackets: at least and at most so many.
    Brackets(usize, usize),
    /// One variable in brackets.
    OfVariable,
    /// An optional digit, then one in brackets.
    Numbered,
    /// One operand without brackets, and its type if either will not do.
    Prefix(Option<Type>),
    /// None, or `#` and a stream.
    OfStream,
}
