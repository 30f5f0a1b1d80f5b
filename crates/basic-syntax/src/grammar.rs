//! The notation in which dialects describe their statements, functions and expressions.

use basic_number::sinclair::Arithmetic;

use crate::{Keyword, Type};

/// How a ROM reads the text of a line, whatever the statement.
pub(crate) struct Syntax {
    /// The byte that is stored after a line.
    pub line_end: u8,
    /// How many bytes the interpreter passes over on meeting this one.
    pub ignored: fn(u8) -> usize,
    /// A colon separates statements.
    pub colons: bool,
    /// Keywords that are stored behind a colon.
    pub behind_colon: &'static [Keyword],
    /// An assignment needs no LET.
    pub implied_let: bool,
    /// `GO` and `TO` do for `GOTO` after `IF` and `ON` too.
    pub go_is_a_prefix: bool,

    /// Once a letter begins no keyword, the letters and digits after it are not searched either.
    pub skips_names: bool,
    /// A name may hold dots, and ends at a space.
    pub dotted_names: bool,
    /// A name may have small letters.
    pub small_letters: bool,
    /// Only a simple numeric variable may have a name of several letters.
    pub one_letter_names: bool,
    /// The signs that may end a name.
    pub suffixes: &'static [u8],
    /// Subscripts may stand in square brackets.
    pub square_subscripts: bool,
    /// Statements that the ROM lacks and we add. Each is stored as a name, which stands alone.
    pub untokenised: &'static [(&'static str, Keyword)],

    /// Numbers are stored as [`Constant`](crate::Constant)s.
    pub binary_constants: bool,
    pub hidden_numbers: Option<HiddenNumbers>,
    /// `&HFF` and `&O77` are numbers.
    pub radix_literals: bool,
    /// Two quotes within a string stand for one.
    pub doubled_quotes: bool,
    /// The end of the line closes a string.
    pub open_strings: bool,

    /// The operators of one sign have tokens, and their characters mean nothing.
    pub signs_are_keywords: bool,
    /// A comparison is any mix of `<`, `=` and `>`.
    pub mixed_comparisons: bool,
    pub unary_plus: bool,
    /// At least and at most how many arguments FN takes.
    pub user_arguments: (usize, usize),
    /// FN without arguments has no brackets.
    pub bare_user_functions: bool,
}

/// The value that some ROMs store after the digits of each number.
#[derive(Clone, Copy)]
pub(crate) struct HiddenNumbers {
    /// The byte before the five of the value.
    pub marker: u8,
    pub arithmetic: fn() -> &'static Arithmetic,
}

impl HiddenNumbers {
    /// The length of one with its marker.
    pub const LENGTH: usize = 6;
}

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
    /// None, or one in brackets.
    BareOrOne,
    /// A number in brackets, and then perhaps a file's, with or without `#`.
    CountAndFile,
    /// One variable in brackets.
    OfVariable,
    /// The same, or `#` and a file's number.
    OfVariableOrFile,
    /// An optional digit, then one in brackets.
    Numbered,
    /// The same after a digit that is ignored, as in the Dragon's `USR01(X)`.
    NumberedLate,
    /// One operand without brackets, and its type if either will not do.
    Prefix(Option<Type>),
    /// None, or `#` and a stream.
    OfStream,
}
