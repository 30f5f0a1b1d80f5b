//! Every token that the glyphs at one place could be.

use std::ops::Range;

use basic_syntax::{Dialect, Keyword, Terminal, Type};

use super::channel::{ANY_FOR_BLOT, ANY_OTHER, Channel, PI, Slip, SlipKind, is_blot, speck_cost};
use super::language::Language;
use super::page::BREAK;
use super::priors::RELATIONS;
use super::spelling::{Digits, Letters};
use super::{Cost, Page, Part, Token};

/// The most that a token's slips may cost together.
const DEAREST_TOKEN: Cost = 15.0;
const LOST_LETTER: Cost = 9.5;
/// A keyword of this length may have two letters that are nothing like their own.
const LONG_KEYWORD: usize = 6;
/// A longer name must be known from elsewhere in the program.
const LONGEST_NEW_NAME: usize = 12;

pub(super) struct Lattice<'a> {
    pub dialect: &'static Dialect,
    pub page: &'a Page,
    pub channel: &'a Channel,
    /// What each glyph may stand for, one glyph after another.
    slips: Vec<Slip>,
    first_slips: Vec<usize>,
    /// For each terminal, its spellings and what each costs.
    spellings: Vec<Vec<(&'static str, Cost)>>,
    /// The keywords that a tokeniser would find in a name.
    reserved: Vec<&'static str>,
    position: usize,
    /// The tokens at that position, and which of them are of each terminal that has been asked for.
    pub tokens: Vec<Token>,
    found: Vec<(usize, Range<usize>)>,
}

impl<'a> Lattice<'a> {
    pub fn new(dialect: &'static Dialect, page: &'a Page, channel: &'a Channel) -> Self {
        let (mut slips, mut first_slips) = (Vec::new(), vec![0]);
        for position in 0..page.glyphs.len() {
            channel.readings(page, position, &mut slips);
            first_slips.push(slips.len());
        }
        let words = dialect.keywords().map(|(_, spelling, _)| spelling);
        Self {
            dialect,
            page,
            channel,
            slips,
            first_slips,
            spellings: spellings(dialect),
            reserved: words.filter(|word| word.bytes().all(|letter| letter.is_ascii_alphabetic())).collect(),
            position: 0,
            tokens: Vec::new(),
            found: vec![(usize::MAX, 0..0); Terminal::COUNT],
        }
    }

    pub fn move_to(&mut self, position: usize) {
        self.position = position;
        self.tokens.clear();
    }

    /// All that the glyphs at a position may stand for.
    pub fn slips_at(&self, position: usize) -> &[Slip] {
        self.first_slips.get(position..position + 2).map_or(&[], |bounds| &self.slips[bounds[0]..bounds[1]])
    }

    /// Which of `tokens` are of a kind. They begin at the current position, and may be empty.
    pub fn find(&mut self, terminal: Terminal, language: &Language) -> Range<usize> {
        use Terminal::*;
        let shared = match terminal {
            Target(of) | Name(of) => Variable(of),
            TargetElement(of) => Element(of),
            LineNumber | DataNumber => Number,
            other => other,
        };
        if self.found[shared.index()].0 != self.position {
            let mut tokens = std::mem::take(&mut self.tokens);
            let (first, empty) = (tokens.len(), Token::at(self.position, Part::Word(shared)));
            match shared {
                Variable(_) | Element(_) => {
                    self.name(empty, Letters::default(), language, &mut tokens);
                    let kinds = [Type::Number, Type::Text].into_iter().flat_map(|of| [Variable(of), Element(of)]);
                    tokens[first..].sort_by_key(|token| token.terminal().map(Terminal::index));
                    for kind in kinds {
                        let before = |bound| {
                            tokens[first..].partition_point(|it| it.terminal().map(Terminal::index) < Some(bound))
                        };
                        let own = first + before(kind.index())..first + before(kind.index() + 1);
                        self.found[kind.index()] = (self.position, own);
                    }
                }
                _ => {
                    self.others(shared, empty, &mut tokens);
                    self.found[shared.index()] = (self.position, first..tokens.len());
                }
            }
            self.tokens = tokens;
        }
        self.found[shared.index()].1.clone()
    }

    fn others(&self, terminal: Terminal, empty: Token, found: &mut Vec<Token>) {
        match terminal {
            Terminal::Number => self.number(empty, Digits::default(), found),
            Terminal::Remark | Terminal::DataText => found.push(empty),
            _ => {}
        }
        for &(spelling, rarity) in &self.spellings[terminal.index()] {
            let token = Token { spelling: Some(spelling), rarity, ..empty };
            let letters = if spelling == "π" { &[PI] } else { spelling.as_bytes() };
            let is_settled = self.page.is_settled(self.position);
            let guesses = match letters {
                _ if is_settled => 0,
                [first, _, ..] if first.is_ascii_alphabetic() => 1 + u8::from(letters.len() >= LONG_KEYWORD),
                [sign] => u8::from(is_blot(self.page.at(self.position)) && *sign != PI && rarity < 3.0),
                _ => 0,
            };
            self.spell(&token, letters, guesses, found);
            let lost = match (terminal, letters) {
                _ if is_settled => None,
                // The end of a row is the likeliest part of it to be cut off, and of a statement to be miscounted.
                (_, b")") if matches!(self.page.at(self.position), ':' | BREAK) => {
                    self.channel.lost(b')').map(|cost| cost - 2.5)
                }
                (Terminal::Keyword(Keyword::Let), _) if self.dialect.behaviour.keywords_are_keys => Some(7.0),
                (Terminal::Keyword(Keyword::Then), _) => Some(11.0),
                (_, &[sign]) => self.channel.lost(sign),
                _ => None,
            };
            found.extend(lost.and_then(|cost| token.with(Slip::new(0, letters[0], SlipKind::Lost, cost))));
        }
    }

    /// The token with the gap that follows it taken into it, if that is a gap within one line.
    fn across_gap(&self, token: &Token, space_cost: Cost) -> Option<Token> {
        let mut token = *token;
        match self.page.at(token.end) {
            ' ' if self.page.at(token.end + 1) != ' ' => token.cost += space_cost,
            BREAK => {
                let cut: Cost = if self.page.cut_width.is_some() { 0.2 } else { 2.5 };
                token.cost += self.page.wrap_cost(token.end, false)? + cut.min(space_cost);
            }
            _ => return None,
        }
        token.splits += u8::from(self.page.at(token.end) == ' ' && space_cost >= self.channel.split);
        token.end += 1;
        Some(token)
    }

    /// Finds each way in which the glyphs after a token's end spell `rest`. `guesses` of the letters may be lost, or
    /// nothing like their glyphs.
    fn spell(&self, token: &Token, rest: &[u8], guesses: u8, found: &mut Vec<Token>) {
        if token.cost > DEAREST_TOKEN {
            return;
        }
        let Some((&letter, others)) = rest.split_first() else { return found.push(*token) };
        let has_begun = token.end > token.start;
        if letter == b' ' {
            self.spell(token, others, guesses, found);
        }
        if self.page.is_gap(token.end) {
            let is_sign = !letter.is_ascii_alphabetic() && letter != b'$' && letter != b'(';
            let cost = if letter == b' ' {
                0.0
            } else if is_sign {
                self.channel.split.min(1.0)
            } else {
                self.channel.split
            };
            if let Some(token) = self.across_gap(token, cost).filter(|_| has_begun) {
                self.spell(&token, if letter == b' ' { others } else { rest }, guesses, found);
            }
        }
        let mut go_on = |slip: Slip, rest: &[u8], guesses| {
            let closes = slip.meant[1] == b')';
            if let Some(token) = token.with(slip) {
                self.spell(&Token { closes, ..token }, rest, guesses, found);
            }
        };
        let mut is_like = false;
        for &slip in self.slips_at(token.end).iter().filter(|slip| slip.meant[0] == letter) {
            is_like |= slip.kind == SlipKind::None;
            match (slip.meant[1], others) {
                (0, _) | (b')', []) => go_on(slip, others, guesses),
                (second, [next, others @ ..]) if second == *next => go_on(slip, others, guesses),
                _ => {}
            }
        }
        if guesses == 0 || is_like || letter == b' ' {
            return;
        }
        let (glyph, length) = (self.page.at(token.end), token.spelling.map_or(0, str::len));
        // Most guesses lead nowhere, and looking at the next letter first saves making them.
        let may_follow = |rest: &[u8], at: usize| {
            let fits = |&next: &u8| self.slips_at(at).iter().any(|slip| slip.meant[0] == next);
            rest.first().is_none_or(fits) || self.page.is_gap(at)
        };
        if !self.page.is_gap(token.end) {
            if may_follow(others, token.end + 1) {
                let cost = if is_blot(glyph) { ANY_FOR_BLOT } else { ANY_OTHER };
                go_on(Slip::new(1, letter, SlipKind::Other, cost), others, guesses - 1);
            }
            if has_begun && may_follow(rest, token.end + 1) {
                go_on(Slip::new(1, 0, SlipKind::Speck, speck_cost(glyph)), rest, guesses - 1);
            }
        }
        if length > 2 && may_follow(others, token.end) {
            go_on(Slip::new(0, letter, SlipKind::Lost, LOST_LETTER), others, guesses - 1);
        }
    }

    /// Finds the names that begin with these letters.
    fn name(&self, token: Token, letters: Letters, language: &Language, found: &mut Vec<Token>) {
        if token.cost > DEAREST_TOKEN {
            return;
        }
        if !letters.is_empty() {
            self.end_name(&token, &letters, language, found);
        }
        let is_gap = self.page.is_gap(token.end);
        let Some(token) = (if is_gap { self.across_gap(&token, self.channel.split) } else { Some(token) }) else {
            return;
        };
        if token.closes || is_gap && letters.is_empty() {
            return;
        }
        let guesses = (b'A'..=b'Z')
            .filter(|_| letters.is_empty() && is_blot(self.page.at(token.end)) && !self.page.is_settled(token.end));
        let guesses = guesses.map(|letter| Slip::new(1, letter, SlipKind::Other, ANY_FOR_BLOT));
        for slip in self.slips_at(token.end).iter().copied().chain(guesses) {
            let (letter, closes) = (slip.meant[0], slip.meant[1] == b')');
            let is_letter = letter.is_ascii_alphabetic() || letter.is_ascii_digit() && !letters.is_empty();
            let Some(longer) = letters.and(letter).filter(|_| is_letter && (closes || slip.meant[1] == 0)) else {
                continue;
            };
            let is_plain = slip.kind <= SlipKind::Case && token.splits == 0 && token.worst_slip() <= SlipKind::Case;
            let is_short = longer.len() <= 2 && slip.kind <= SlipKind::LookAlike && token.cost + slip.cost < 9.0;
            if (is_short || is_plain && longer.len() <= LONGEST_NEW_NAME || language.has_name(longer.hash()))
                && let Some(token) = token.with(slip)
            {
                self.name(Token { closes, ..token }, longer, language, found);
            }
        }
    }

    /// Finds a name with each suffix, and with a bracket and without.
    fn end_name(&self, token: &Token, letters: &Letters, language: &Language, found: &mut Vec<Token>) {
        let Some(rarity) = letters.rarity(self.dialect, &self.reserved) else { return };
        let is_short = letters.len() == 1 || !self.dialect.behaviour.slices_strings;
        let mut emit = |token: Token, suffix: u8| {
            let of = if suffix == b'$' { Type::Text } else { Type::Number };
            let (word, rarity) = (letters.with_suffix(suffix), rarity + if suffix == b'%' { 2.0 } else { 0.0 });
            found.push(Token { part: Part::Word(Terminal::Variable(of)), word, rarity, ..token });
            for token in self.signed(&token, b'(', 0.5).filter(|_| is_short) {
                found.push(Token { part: Part::Word(Terminal::Element(of)), word, rarity, ..token });
            }
        };
        emit(*token, 0);
        for &suffix in self.dialect.suffixes().iter().filter(|_| is_short) {
            self.signed(token, suffix, self.channel.split).for_each(|token| emit(token, suffix));
            let lost = self.channel.lost(suffix).filter(|_| language.has_name(letters.with_suffix(suffix)));
            let lost = lost
                .filter(|_| !token.closes && !self.page.is_settled(token.start))
                .and_then(|cost| token.with(Slip::new(0, suffix, SlipKind::Lost, cost)));
            lost.into_iter().for_each(|token| emit(token, suffix));
        }
    }

    /// The token with a sign after it, in each way that there may be one.
    fn signed(&self, token: &Token, sign: u8, space_cost: Cost) -> impl Iterator<Item = Token> {
        let before = if self.page.is_gap(token.end) { self.across_gap(token, space_cost) } else { Some(*token) };
        before.filter(|token| !token.closes).into_iter().flat_map(move |token| {
            let slips = self.slips_at(token.end).iter().filter(move |slip| slip.meant == [sign, 0]);
            slips.filter_map(move |&slip| token.with(slip)).filter(|token| token.cost <= DEAREST_TOKEN)
        })
    }

    /// Finds the numbers that begin with these digits.
    pub fn number(&self, token: Token, digits: Digits, found: &mut Vec<Token>) {
        if token.cost > DEAREST_TOKEN {
            return;
        }
        if let Some(rarity) = digits.rarity() {
            found.push(Token { word: digits.hash(), value: digits.value(), rarity, ..token });
        }
        let is_gap = self.page.is_gap(token.end);
        let Some(token) = (if is_gap { self.across_gap(&token, self.channel.split) } else { Some(token) }) else {
            return;
        };
        if token.closes || is_gap && digits.is_empty() {
            return;
        }
        for &slip in self.slips_at(token.end).iter().filter(|slip| matches!(slip.meant[1], 0 | b')')) {
            // Each digit looks a little like several others, and without this bound their mixtures are countless.
            let is_far_fetched = slip.kind != SlipKind::None && slip.cost > 5.0 && token.dearest_slip() > 5.0;
            let is_another_digit = slip.kind != SlipKind::None && self.page.at(token.end).is_ascii_digit();
            if let Some(longer) = digits.and(slip.meant[0], self.dialect, is_another_digit).filter(|_| !is_far_fetched)
                && let Some(token) = token.with(slip)
            {
                let other_digit = if is_another_digit { slip.cost.max(token.other_digit) } else { token.other_digit };
                self.number(Token { closes: slip.meant[1] == b')', other_digit, ..token }, longer, found);
            }
        }
    }
}

fn spellings(dialect: &Dialect) -> Vec<Vec<(&'static str, Cost)>> {
    const MARKS: &str = r##"#'()*+,-/:;=@ABFGMR"##;
    let mut spellings = vec![Vec::new(); Terminal::COUNT];
    let mut add = |terminal: Terminal, spelling, cost| spellings[terminal.index()].push((spelling, cost));
    for (keyword, spelling, _) in dialect.keywords().filter(|it| !matches!(it.0, Keyword::Goto | Keyword::Gosub)) {
        add(if keyword == Keyword::Power { Terminal::Mark(b'^') } else { Terminal::Keyword(keyword) }, spelling, 0.0);
    }
    add(Terminal::Mark(b'^'), "^", 1.0);
    let may_be_apart = dialect.token(Keyword::Go).is_some() || dialect.behaviour.keywords_are_keys;
    for (keyword, joined, apart) in [(Keyword::Goto, "GOTO", "GO TO"), (Keyword::Gosub, "GOSUB", "GO SUB")] {
        let is_allowed = keyword == Keyword::Goto || may_be_apart && dialect.spelling(keyword) != Some(joined);
        add(Terminal::Keyword(keyword), if is_allowed { apart } else { joined }, 0.0);
    }
    if !dialect.behaviour.keywords_are_keys {
        add(Terminal::Keyword(Keyword::Print), "?", 4.0);
    }
    (0..MARKS.len()).for_each(|at| add(Terminal::Mark(MARKS.as_bytes()[at]), &MARKS[at..=at], 0.0));
    RELATIONS.into_iter().for_each(|(spelling, cost)| add(Terminal::Relation, spelling, cost));
    add(Terminal::String, "\"", 0.0);
    spellings
}
