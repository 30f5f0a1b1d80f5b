//! A line as the words that a reader sees in it. This needs no grammar, so a broken line is cut like a sound one.

use basic_number::sinclair::Number;
use basic_syntax::{Constant, Dialect, Keyword, Line, Piece, PieceKind, Span};
use basic_vm::microsoft::{Code, Findings, QuirkKind, examine};

use crate::outline::Kind;

/// How far a Sinclair's hidden number may lie from its digits. Tools that make tapes round in their own ways.
const HIDDEN_TOLERANCE: f64 = 1e-6;
/// Where Unicode has room for the codes that print no character.
const PRIVATE_USE: u32 = 0xE000;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub word: Word,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Word {
    Keyword(Keyword),
    /// Punctuation, or an operator of arithmetic.
    Sign(char),
    /// A run of `<`, `=` and `>`.
    Relation(String),
    Name(Name),
    Number(String),
    /// The number of a line to go to.
    Jump(u16),
    /// A string, with its quotes.
    Text(String),
    /// An item of DATA that has no quotes.
    Datum(String),
    /// A remark, without its spaces.
    Remark(String),
}

/// A name in capitals, with its suffix. `A`, `A()` and `FNA` are three things.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    /// Its letters and suffix.
    pub letters: String,
    /// What it names.
    pub kind: Kind,
}

impl Word {
    /// The word without what a renumbering or a rename would change.
    pub fn shape(&self) -> Self {
        match self {
            Self::Jump(_) => Self::Jump(0),
            Self::Name(name) => Self::Name(Name { letters: String::new(), kind: name.kind }),
            other => other.clone(),
        }
    }
}

impl Name {
    /// The part of the name that tells it from others on that machine.
    pub fn heeded(&self, dialect: &Dialect) -> Self {
        let stem = self.letters.trim_end_matches(['$', '%', '!', '#']);
        let kept = dialect.behaviour.heeded(stem);
        Self { letters: format!("{kept}{}", &self.letters[stem.len()..]), kind: self.kind }
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind.write(&self.letters, f)
    }
}

/// All that the machine stores of a line, but for its spacing.
pub(crate) fn tokens(dialect: &Dialect, line: &Line) -> Vec<Token> {
    let mut cutter = Cutter { dialect, text: &line.text, pieces: dialect.pieces(&line.text), next: 0, cut: Vec::new() };
    cutter.pieces.retain(|piece| !is_spacing(dialect, &line.text, piece));
    while let Some(&first) = cutter.pieces.get(cutter.next) {
        if let Some(word) = cutter.word(first) {
            let span = Span { start: first.span.start, end: cutter.pieces[cutter.next - 1].span.end };
            cutter.cut.push(Token { word, span });
        }
    }
    cutter.cut
}

/// What a line says and does. Two lines that have the same differ only in spacing that changes nothing.
#[derive(PartialEq)]
pub(crate) struct Meaning {
    words: Vec<Word>,
    behaviour: Behaviour,
}

/// The errors that the interpreter raises whenever it runs a line, and the quirks that it has there.
pub(crate) type Behaviour = Vec<Result<QuirkKind, Code>>;

pub(crate) fn meaning(dialect: &Dialect, line: &Line) -> Meaning {
    Meaning {
        words: tokens(dialect, line).into_iter().map(|token| token.word).collect(),
        behaviour: behaviour(dialect, line),
    }
}

pub(crate) fn behaviour(dialect: &Dialect, line: &Line) -> Behaviour {
    let Findings { errors, quirks } = examine(dialect, &line.text).unwrap_or_default();
    errors.iter().map(|error| Err(error.code)).chain(quirks.iter().map(|quirk| Ok(quirk.kind))).collect()
}

/// The same tokens with one spelling for each thing that can be said in two ways, for comparing across machines.
pub(crate) fn neutral(tokens: &[Token]) -> Vec<Token> {
    use Keyword::{Apostrophe, Def, DefFn, Fn, Go, Gosub, Goto, Let, Rem, Sub, Then, To};
    let mut plain: Vec<Token> = Vec::new();
    for Token { word, span } in tokens {
        let (word, joins_last) = match (plain.last().map(|last| &last.word), word) {
            (_, Word::Keyword(Let)) => continue,
            (Some(Word::Keyword(Go)), Word::Keyword(To)) => (Word::Keyword(Goto), true),
            (Some(Word::Keyword(Go)), Word::Keyword(Sub)) => (Word::Keyword(Gosub), true),
            (Some(Word::Keyword(Def)), Word::Keyword(Fn)) => (Word::Keyword(DefFn), true),
            (last, Word::Keyword(Rem | Apostrophe)) => (Word::Keyword(Rem), last == Some(&Word::Sign(':'))),
            (_, Word::Relation(signs)) => {
                (Word::Relation("<>=".chars().filter(|&it| signs.contains(it)).collect()), false)
            }
            (_, Word::Number(digits)) => {
                (Word::Number(digits.parse().map_or(digits.clone(), |value: f64| value.to_string())), false)
            }
            (_, Word::Text(text)) => (Word::Text(format!("\"{}\"", text.trim_matches('"').to_uppercase())), false),
            (_, Word::Remark(text)) => (Word::Remark(text.to_uppercase()), false),
            _ => (word.clone(), false),
        };
        let start = plain.pop_if(|_| joins_last).map_or(span.start, |last| last.span.start);
        if word != Word::Keyword(Goto) || plain.last().is_none_or(|last| last.word != Word::Keyword(Then)) {
            plain.push(Token { word, span: Span { start, end: span.end } });
        }
    }
    plain
}

/// Spaces, and the colour controls that a Spectrum passes over in the same way.
fn is_spacing(dialect: &Dialect, text: &[u8], piece: &Piece) -> bool {
    let code = text[piece.span.start];
    match (piece.kind, dialect.characters.character(code)) {
        (PieceKind::Code | PieceKind::Remark, Some(' ')) => true,
        (PieceKind::Code, None) => code < b' ' && dialect.behaviour.skips_control_codes,
        _ => false,
    }
}

struct Cutter<'a> {
    dialect: &'a Dialect,
    text: &'a [u8],
    pieces: Vec<Piece>,
    next: usize,
    cut: Vec<Token>,
}

impl Cutter<'_> {
    /// Takes at least one piece.
    fn word(&mut self, first: Piece) -> Option<Word> {
        Some(match (first.kind, self.symbol()) {
            (PieceKind::Quoted, _) => Word::Text(self.take_all(PieceKind::Quoted, |_| true)),
            (PieceKind::Remark, _) => Word::Remark(self.take_all(PieceKind::Remark, |_| true)),
            (PieceKind::Data, _) => return self.datum(),
            (PieceKind::Constant, _) => self.constant(first),
            (_, Some('<' | '=' | '>')) => Word::Relation(self.take_symbols(|sign| matches!(sign, '<' | '=' | '>'))),
            (_, Some('0'..='9' | '.' | '&')) => self.number(),
            (_, Some(letter)) if letter.is_ascii_alphabetic() => self.name(),
            (kind, symbol) => {
                self.next += 1;
                match (kind, symbol) {
                    (_, Some(sign)) => Word::Sign(sign),
                    (
                        PieceKind::Keyword(Keyword::LessOrEqual | Keyword::GreaterOrEqual | Keyword::NotEqual, signs),
                        _,
                    ) => Word::Relation(signs.into()),
                    (PieceKind::Keyword(keyword, _), _) => Word::Keyword(keyword),
                    // The slot that a Spectrum keeps behind each parameter of a function.
                    _ => return None,
                }
            }
        })
    }

    fn character(&self, piece: Piece) -> char {
        let (code, characters) = (self.text[piece.span.start], self.dialect.characters);
        let own = characters.character(code).filter(|&character| characters.code(character) == Some(code));
        own.or(char::from_u32(PRIVATE_USE + u32::from(code))).unwrap_or_default()
    }

    /// The next piece as a character of the program proper. Microsoft's operators are stored as keywords.
    fn symbol(&self) -> Option<char> {
        use Keyword::{Divide, Equal, Greater, Less, Minus, Plus, Power, Times};
        let &piece = self.pieces.get(self.next)?;
        match piece.kind {
            PieceKind::Code => Some(match self.character(piece) {
                '↑' => '^',
                letter if self.dialect.behaviour.ignores_case_of_names => letter.to_ascii_uppercase(),
                other => other,
            }),
            PieceKind::Keyword(Power, _) => Some('^'),
            PieceKind::Keyword(Plus | Minus | Times | Divide | Less | Equal | Greater, sign) => sign.chars().next(),
            _ => None,
        }
    }

    fn take_symbol(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        self.symbol().filter(|&symbol| is_wanted(symbol)).inspect(|_| self.next += 1)
    }

    fn take_symbols(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_symbol(&is_wanted)).collect()
    }

    fn take_all(&mut self, kind: PieceKind, is_wanted: impl Fn(char) -> bool) -> String {
        let of_kind = self.pieces[self.next..].iter().take_while(|piece| piece.kind == kind);
        let taken: String = of_kind.map(|&piece| self.character(piece)).take_while(|&it| is_wanted(it)).collect();
        self.next += taken.chars().count();
        taken
    }

    /// READ passes over the spaces before an item, and those within a number.
    fn datum(&mut self) -> Option<Word> {
        match self.character(self.pieces[self.next]) {
            separator @ (' ' | ',') => {
                self.next += 1;
                (separator == ',').then_some(Word::Sign(','))
            }
            _ => {
                let item = self.take_all(PieceKind::Data, |character| character != ',');
                let (digits, ends_line) = (item.replace(' ', ""), self.next == self.pieces.len());
                let text = if ends_line { item.trim_end().to_owned() } else { item };
                Some(Word::Datum(if digits.parse::<f64>().is_ok() { digits } else { text }))
            }
        }
    }

    fn name(&mut self) -> Word {
        let mut letters = self.take_symbols(|letter| letter.is_ascii_alphanumeric());
        let suffixes = self.dialect.suffixes();
        letters
            .extend(self.take_symbol(|sign| sign == '%' || suffixes.iter().any(|&suffix| char::from(suffix) == sign)));
        let is_sliced = self.dialect.behaviour.slices_strings && letters.ends_with('$');
        let kind = match self.cut.last().map(|last| &last.word) {
            Some(Word::Keyword(Keyword::Fn | Keyword::DefFn)) => Kind::Function,
            _ if self.symbol() == Some('(') && !is_sliced || self.awaits_block() => Kind::Array,
            _ => Kind::Simple,
        };
        Word::Name(Name { letters, kind })
    }

    /// Whether the corners of a GET or PUT have just ended, so that an array follows without its brackets.
    fn awaits_block(&self) -> bool {
        let mut earlier = self.cut.iter().rev().map(|token| &token.word).take_while(|word| **word != Word::Sign(':'));
        earlier.next() == Some(&Word::Sign(','))
            && earlier.next() == Some(&Word::Sign(')'))
            && self.symbol().is_none_or(|next| matches!(next, ',' | ':'))
            && earlier.any(|word| matches!(word, Word::Keyword(Keyword::Get | Keyword::Put)))
    }

    fn number(&mut self) -> Word {
        if self.take_symbol(|sign| sign == '&').is_some() {
            return Word::Number(format!("&{}", self.take_symbols(|it| it.is_ascii_hexdigit() || "HO".contains(it))));
        }
        let mut digits = self.take_symbols(|digit| digit.is_ascii_digit() || digit == '.');
        if self.take_symbol(|letter| letter == 'E').is_some() {
            digits.push('E');
            digits.extend(self.take_symbol(|sign| matches!(sign, '+' | '-')));
            digits += &self.take_symbols(|digit| digit.is_ascii_digit());
        }
        if let Some(hidden) = self.take_hidden_number()
            && self.cut.last().is_none_or(|last| last.word != Word::Keyword(Keyword::Bin))
            && digits.parse().is_ok_and(|shown: f64| (shown - hidden).abs() > shown.abs() * HIDDEN_TOLERANCE)
        {
            return Word::Number(format!("{digits} (stored as {hidden})"));
        }
        digits.parse().ok().filter(|_| self.awaits_line()).map_or(Word::Number(digits), Word::Jump)
    }

    /// A number that the machine stores in binary. LIST rounds it, so its digits alone may not tell it from another.
    fn constant(&mut self, piece: Piece) -> Word {
        self.next += 1;
        let (dialect, stored) = (self.dialect, &self.text[piece.span.range()]);
        let listed = dialect.list(stored);
        let digits = dialect.characters.decode(&listed);
        match dialect.constant_at(stored, 0) {
            Some((Constant::Line(number), _)) => Word::Jump(number),
            Some((Constant::Decimal(number), _))
                if !dialect.tokenise(&[b"=", &listed[..]].concat()).ends_with(stored) =>
            {
                Word::Number(format!("{digits} (stored as {})", number.to_f64()))
            }
            _ => Word::Number(digits),
        }
    }

    fn take_hidden_number(&mut self) -> Option<f64> {
        let piece = self.pieces.get(self.next).filter(|piece| piece.kind == PieceKind::Hidden)?;
        self.next += 1;
        Some(Number::from_bytes(*self.text[piece.span.range()].last_chunk()?).to_f64())
    }

    fn awaits_line(&self) -> bool {
        use Keyword::{Else, Go, Gosub, Goto, Line, List, Llist, Restore, Run, Sub, Then, To};
        let mut earlier = self.cut.iter().rev().map(|token| &token.word);
        matches!(
            (earlier.next(), earlier.next()),
            (Some(Word::Keyword(Goto | Gosub | Then | Else | Run | Restore | List | Llist | Line)), _)
                | (Some(Word::Keyword(To | Sub)), Some(Word::Keyword(Go)))
                | (Some(Word::Sign(',')), Some(Word::Jump(_)))
        )
    }
}
