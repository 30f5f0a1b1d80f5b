//! A reading as text: the scan's own characters, with its rows joined and some of its tokens repaired.

use basic_syntax::Terminal;

use super::channel::Slip;
use super::page::{BREAK, LONGEST_WORD};
use super::{LineReading, Page, Part, SlipKind, Token};

impl Page {
    /// A token as it should have been scanned.
    pub fn spelled(&self, token: &Token) -> String {
        let is_keyword = matches!(token.terminal(), Some(Terminal::Keyword(_)));
        let mut letters = token.letters(self);
        if is_keyword && self.typed(token.glyphs()).chars().nth(2) != Some(' ') && letters.starts_with("GO ") {
            letters.remove(2);
        }
        if if is_keyword { self.has_small_keywords } else { self.has_small_names } {
            letters.to_lowercase()
        } else {
            letters
        }
    }

    /// What follows a line's number, read as these tokens. Those that `is_repaired` picks are spelled anew.
    pub fn text(&self, line: &LineReading, tokens: &[Token], is_repaired: impl Fn(&Token) -> bool) -> String {
        let (mut text, mut at, mut in_text) = (String::new(), line.number_token.end, false);
        for token in tokens {
            self.copy(at..token.start.max(at), in_text, &mut text);
            at = at.max(token.end);
            let is_repaired = token.is_repair() && is_repaired(token);
            if token.needs_space && (is_repaired || !token.is_glued) && !text.ends_with(' ') {
                text.push(' ');
            }
            // A quote that was read as figures or letters was given spaces of its own, like any word.
            let is_quote = matches!(token.part, Part::ClosingQuote | Part::Word(Terminal::String));
            let is_word = is_quote
                && is_repaired
                && self.at(token.start).is_alphanumeric()
                && token.worst_slip() != SlipKind::Lost;
            match token.part {
                Part::SkippedRow => at += 1,
                Part::ClosingQuote if is_word && text.ends_with(' ') => text.replace_range(text.len() - 1.., "\""),
                _ if is_repaired => text += &self.spelled(token),
                _ => text += &self.typed(token.glyphs()),
            }
            at += usize::from(is_word && token.part != Part::ClosingQuote && self.at(at) == ' ');
            in_text = match token.part {
                Part::Word(Terminal::String | Terminal::Remark | Terminal::DataText) | Part::Illegible => true,
                Part::SkippedRow | Part::Letter => in_text,
                _ => false,
            };
        }
        self.copy(at..line.end.max(at), in_text, &mut text);
        // Spaces at the end of a row are stored in a remark or an open string, and a sound listing must keep them.
        let row = &self.rows[self.row_at(line.end)];
        if row.is_whole {
            text += &row.text[self.glyphs[line.end].at as usize..];
        }
        text.trim_start().to_owned()
    }

    /// The tokens with one more for each zero that stands in a word of a sentence, as in `"THE F0X HAS W0N"`.
    pub(super) fn with_letters(&self, tokens: Vec<Token>, end: usize) -> Vec<Token> {
        let mut all = Vec::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            all.push(*token);
            let text = token.end..tokens.get(index + 1).map_or(end, |next| next.start).max(token.end);
            if !matches!(token.terminal(), Some(Terminal::String | Terminal::DataText)) || self.is_settled(token.start)
            {
                continue;
            }
            let is_plain = |word: &str| word.len() > 2 && word.chars().all(char::is_uppercase);
            let is_sentence =
                self.typed(text.clone()).split([' ', ',']).any(is_plain) && self.typed(text.clone()).contains(' ');
            let is_in_word = |&at: &usize| {
                let step = |at: &usize| {
                    text.contains(at)
                        && (self.at(*at).is_alphanumeric() || self.at(*at) == BREAK && self.cut_width.is_some())
                };
                let word: String = (0..at)
                    .rev()
                    .take(LONGEST_WORD)
                    .take_while(step)
                    .chain((at..text.end).take(LONGEST_WORD).take_while(step))
                    .map(|at| self.at(at))
                    .collect();
                word.contains(char::is_uppercase)
                    && word.chars().all(|it| it == '0' || it == BREAK || it.is_uppercase())
            };
            let zeros = text.clone().filter(|&at| is_sentence && self.at(at) == '0').filter(is_in_word);
            all.extend(
                zeros.filter_map(|at| Token::at(at, Part::Letter).with(Slip::new(1, b'O', SlipKind::LookAlike, 0.0))),
            );
        }
        all
    }

    fn copy(&self, glyphs: std::ops::Range<usize>, in_text: bool, text: &mut String) {
        for at in glyphs {
            let glyph = self.glyphs[at];
            match glyph.character {
                BREAK if self.rows[glyph.row as usize].is_cut => {
                    text.push_str(&self.rows[glyph.row as usize].text[glyph.at as usize..])
                }
                BREAK if in_text => text.push_str(&" ".repeat(self.spaces_lost(glyph.row as usize, text))),
                BREAK => text.extend(self.parts_words(at, text).then_some(' ')),
                _ => text.extend(self.rows[glyph.row as usize].text[glyph.at as usize..].chars().next()),
            }
        }
    }

    /// Whether a break between two tokens stands for a space.
    fn parts_words(&self, at: usize, before: &str) -> bool {
        let is_cut = self.cut_width.is_some_and(|width| self.width(self.row_at(at)) >= width);
        !is_cut && before.ends_with(char::is_alphanumeric) && self.at(at + 1).is_alphanumeric()
    }

    /// How many spaces of a string or a remark lie between a row and the next.
    fn spaces_lost(&self, row: usize, before: &str) -> usize {
        let (own, next) = (&self.rows[row].text, self.rows.get(row + 1).map_or("", |next| &next.text));
        let indent = |text: &str| text.chars().take_while(|&it| it == ' ').count();
        if let Some(width) = self.cut_width {
            let leading = indent(next).saturating_sub(indent(own));
            if own.chars().count() == width && (own.ends_with(' ') || leading > 0) {
                return own.len() - own.trim_end().len() + leading;
            } else if self.width(row) >= width && leading > 0 {
                return leading;
            }
        }
        let string = before.rsplit('"').next().unwrap_or_default();
        let is_packed = string.chars().filter(char::is_ascii_digit).count() * 4 > string.len();
        let head = &before[before.trim_end_matches(char::is_alphabetic).len()..];
        let next = next.trim_start();
        let tail = &next[..next.len() - next.trim_start_matches(char::is_alphabetic).len()];
        let is_common = |word: &str| self.words.get(word).is_some_and(|&count| count > 1 && word.len() > 1);
        let is_parted = match self.cut_width {
            _ if is_packed || self.are_halves(head, tail) => false,
            // OCR drops the space with which a row begins.
            Some(width) if self.width(row) >= width => is_common(head) && is_common(tail),
            Some(_) => true,
            None => !string.is_empty() && !next.starts_with(['"', ',', '.']),
        };
        usize::from(is_parted)
    }

    /// Whether two runs of letters are more likely the halves of one word than two.
    fn are_halves(&self, head: &str, tail: &str) -> bool {
        let is_word = |part: &str| part.contains(['A', 'E', 'I', 'O', 'U', 'Y', 'a', 'e', 'i', 'o', 'u', 'y']);
        !head.is_empty()
            && !tail.is_empty()
            && (!is_word(head) || !is_word(tail) || self.words.contains_key(&[head, tail].concat()))
    }
}
