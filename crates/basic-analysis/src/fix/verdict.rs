//! Which of a line's repairs are made, and which are only proposed.
//!
//! The search gives the likeliest reading of any text, even of a sound listing in another BASIC. So a repair is made
//! only where the text has shown that it needs one: in a line that cannot run as it stands, or in a scan whose other
//! lines have been damaged in ways that leave no doubt.

use basic_syntax::{Keyword, Program, Terminal};

use super::doubts::difference;
use super::{Correction, Doubt, FixedLine, Scan, faint};
use crate::check::is_foreign_word;
use crate::mend;
use crate::outline::Outline;
use crate::reading::{LineReading, Page, PageReading, Part, SlipKind, Token};
use crate::words;

/// A repair is not made if a reading without it costs less than this much more, which is odds of 3 to 2.
const TOO_CLOSE: f32 = 0.4;
/// A reading that costs less than this much more is proposed, which is odds of 5 to 1.
const WORTH_A_LOOK: f32 = 1.6;
/// In a text that shows no damage, a sound line is doubted only against odds of 20 to 1.
const SURELY_BETTER: f32 = 3.0;
/// What a common confusion may cost, even in a text that has shown no other.
const COMMON: f32 = 6.2;
const MOST_READINGS: usize = 3;
/// A text is a scan if so many of its lines, and one in so many, cannot run but for characters that look alike.
const FEWEST_DAMAGED: usize = 3;
const LINES_PER_DAMAGED: usize = 30;

/// A line as it is to stand, and what is doubted of it.
pub(super) struct Verdict {
    pub line: FixedLine,
    pub doubts: Vec<Doubt>,
}

pub(super) struct Judge<'a> {
    scan: &'a Scan,
    page: &'a Page,
    /// The program with every repair made.
    outline: Outline<'a>,
    reads_only_numbers: bool,
    /// Small letters in the program proper are the author's.
    mixes_cases: bool,
    /// The author does not leave it to the end of a line to close a string.
    closes_strings: bool,
    is_damaged: bool,
}

impl<'a> Judge<'a> {
    pub fn verdicts(scan: &Scan, page: &Page, reading: &PageReading, reads_only_numbers: bool) -> Vec<Verdict> {
        let best = |line: &LineReading| scan.line(line.number, &page.text(line, &line.tokens, |_| true));
        let program = Program { lines: reading.lines.iter().filter_map(best).collect(), ..Program::default() };
        let outline = Outline::new(scan.dialect(), &program);
        let miscased =
            reading.lines.iter().filter(|line| line.tokens.iter().any(|it| it.worst_slip() == SlipKind::Case)).count();
        let mixes_cases = page.has_small_names || miscased > 1 && miscased * 10 > reading.lines.len();
        let closes_strings =
            reading.lines.iter().filter(|line| is_open_string(&line.tokens)).count() * 20 <= reading.lines.len();
        let mut judge =
            Judge { closes_strings, scan, page, outline, reads_only_numbers, mixes_cases, is_damaged: false };
        let damaged: Vec<&LineReading> = reading.lines.iter().filter(|line| judge.is_plainly_damaged(line)).collect();
        // One confusion alone may be an author's habit, or another BASIC's.
        let mut slips =
            damaged.iter().flat_map(|line| &line.tokens).filter(|it| it.is_repair()).map(|it| page.typed(it.glyphs()));
        let is_varied =
            slips.next().is_some_and(|first| first.contains(char::is_alphanumeric) || slips.any(|it| it != first));
        let damaged = if is_varied && !scan.is_listed { damaged.len() } else { 0 };
        let illegible = reading.lines.iter().filter(|line| !is_legible(&line.tokens)).count();
        judge.is_damaged = scan.has_alternatives()
            || damaged >= FEWEST_DAMAGED
                && damaged * LINES_PER_DAMAGED >= reading.lines.len()
                && damaged * 2 >= illegible;
        reading.lines.iter().map(|line| judge.verdict(line)).collect()
    }

    fn is_plainly_damaged(&self, line: &LineReading) -> bool {
        let worst = line.tokens.iter().filter(|token| token.part != Part::Letter).map(Token::worst_slip).max();
        worst == Some(SlipKind::LookAlike)
            && is_legible(&line.tokens)
            && !line.tokens.iter().any(|token| token.is_repair() && self.is_foreign(token))
            && !self.is_sound(&self.page.text(line, &line.tokens, |_| false))
    }

    fn is_sound(&self, body: &str) -> bool {
        self.scan.line(0, body).is_some_and(|line| mend::is_sound(&self.outline, &line))
    }

    /// Whether two texts are the same line to the machine, but for spacing.
    fn is_same(&self, one: &str, other: &str) -> bool {
        let words = |body| self.scan.line(0, body).map(|line| words::meaning(self.scan.dialect(), &line));
        one == other || words(one).is_some_and(|one| Some(one) == words(other))
    }

    /// Whether a token lies in a word that another BASIC has, which is no misreading.
    fn is_foreign(&self, token: &Token) -> bool {
        let word = self.page.word_around(token.start);
        word.char_indices().any(|(at, _)| is_foreign_word(self.scan.dialect(), &word[at..]))
    }

    fn verdict(&self, line: &LineReading) -> Verdict {
        let (page, tokens) = (self.page, &line.tokens);
        let (typed, best) = (page.text(line, tokens, |_| false), page.text(line, tokens, |_| true));
        let is_sound = typed == best || self.is_sound(&typed);
        let rivals: Vec<(f32, &[Token], String)> = (line.rivals.iter())
            .filter(|(margin, rival)| *margin < SURELY_BETTER && (is_legible(rival) || !is_legible(tokens)))
            .map(|(margin, rival)| (*margin, &rival[..], page.text(line, rival, |_| true)))
            .filter(|rival| !self.is_same(&rival.2, &best))
            .collect();
        let lead = |token: &Token| {
            let agrees = |other: &Token| other.glyphs() == token.glyphs() && other.letters(page) == token.letters(page);
            rivals.iter().find(|rival| !rival.1.iter().any(agrees)).map_or(f32::INFINITY, |rival| rival.0)
        };
        let needs_repair = self.is_damaged || !self.is_same(&typed, &best);
        // A character that no program has is better replaced by one of two readings than left, and the other is shown.
        let is_clear = |token: &Token| lead(token) >= TOO_CLOSE || self.is_damaged && self.is_stray(token);
        let is_made = |token: &Token| needs_repair && is_clear(token) && self.is_warranted(token, tokens, is_sound);
        let mut verdict = self.plain_verdict(line, page.text(line, tokens, is_made));
        let made = tokens.iter().filter(|token| token.is_repair() && is_made(token));
        verdict.line.corrections.extend(made.filter_map(|token| self.correction(line.number, token)));

        let body = verdict.line.body().to_owned();
        let is_credible = |token: &Token| {
            let is_plain = token.part != Part::Letter
                && (!is_sound || matches!(token.worst_slip(), SlipKind::None | SlipKind::LookAlike | SlipKind::Lost));
            !self.is_foreign(token)
                && (self.is_damaged || is_legible(tokens) && is_plain && (!is_sound || lead(token) > SURELY_BETTER))
        };
        let proposal = page.text(line, tokens, |token| is_made(token) || is_credible(token));
        let is_open = self.is_damaged || !is_sound || !self.is_same(&body, &typed);
        // What the scan says as it stands deserves a look at longer odds than another repair does.
        let repairs = |tokens: &[Token]| tokens.iter().filter(|token| token.worst_slip() > SlipKind::None).count();
        let is_near = |margin: f32, rival: &[Token]| margin < WORTH_A_LOOK || repairs(rival) < repairs(tokens);
        let near = rivals.iter().filter(|rival| is_open && is_near(rival.0, rival.1)).map(|rival| rival.2.clone());
        let mut readings: Vec<String> = Vec::new();
        for reading in [proposal].into_iter().chain(near) {
            if readings.len() < MOST_READINGS
                && ![&body].into_iter().chain(&readings).any(|it| self.is_same(it, &reading))
            {
                readings.push(reading);
            }
        }
        let guess = tokens.iter().find(|token| is_made(token) && is_guess(token));
        let doubt = self.unsure(line, &verdict.line, is_sound, guess, readings).map(|mut doubt| {
            if let Some(guess) = guess {
                let without = page.text(line, tokens, |token| is_made(token) && token.glyphs() != guess.glyphs());
                doubt.mark = difference(&verdict.line.text, &format!("{} {without}", line.number));
            }
            doubt
        });
        let others = [faint::graphics(page, line, &verdict.line), faint::lost_end(self.scan, &verdict.line)];
        verdict.doubts.extend(doubt.into_iter().chain(others.into_iter().flatten()));
        self.repair_strings(&mut verdict, &body);
        verdict
    }

    /// The first reason to be unsure of a line as it has been repaired. `is_sound` is said of the line as it was
    /// scanned, and `readings` are what else may follow its number.
    fn unsure(
        &self,
        line: &LineReading,
        fixed: &FixedLine,
        is_sound: bool,
        guess: Option<&Token>,
        mut readings: Vec<String>,
    ) -> Option<Doubt> {
        let tokens = &line.tokens;
        let message = match guess.and_then(|token| self.correction(line.number, token)) {
            Some(guess) => format!("{} is a guess", describe(&guess)),
            None if !readings.is_empty() => "this can be read in more than one way".to_owned(),
            None if (self.is_damaged || !is_sound) && !is_legible(tokens) => "part of this makes no sense".to_owned(),
            None if self.is_damaged && (breaks_off(tokens) || self.closes_strings && is_open_string(tokens)) => {
                "the end of this line seems to be lost".to_owned()
            }
            None => {
                let (message, others) = faint::unclear_character(self.page, line, fixed.body())?;
                readings = others;
                message
            }
        };
        let readings = readings.iter().map(|body| format!("{} {body}", line.number)).collect();
        Some(Doubt::warning(fixed, "unsure", message, readings))
    }

    fn is_stray(&self, token: &Token) -> bool {
        self.page.typed(token.glyphs()).contains(|it: char| !it.is_ascii() || it.is_lowercase() && !self.mixes_cases)
    }

    /// Whether a reader of pictures was sure of a token's glyphs, or of those around the place of a lost one.
    fn is_plain_to_see(&self, token: &Token) -> bool {
        let glyphs = if token.start < token.end { token.glyphs() } else { token.start.saturating_sub(1)..token.start };
        glyphs.filter(|&at| self.page.alternatives(at).is_some()).map(|at| self.page.sureness(at)).reduce(f32::min)
            > Some(SURELY_BETTER)
    }

    /// Whether there is reason enough to make a repair.
    fn is_warranted(&self, token: &Token, line: &[Token], is_sound: bool) -> bool {
        let is_look_alike = token.worst_slip() <= SlipKind::LookAlike;
        if token.part != Part::Letter && self.is_foreign(token) || token.other_digit > 4.5 {
            return false;
        } else if self.is_plain_to_see(token) && token.worst_slip() > SlipKind::Case {
            // Anything but a look-alike is the page's own misprint, which is for a person to correct.
            return is_look_alike && token.dearest_slip() <= COMMON;
        } else if self.is_damaged {
            // A lost bracket could have stood in many places, so the machine's error is worth more than a guess.
            let is_bracket = token.start == token.end && matches!(token.terminal(), Some(Terminal::Mark(b'(' | b')')));
            return is_look_alike && token.dearest_slip() <= COMMON
                || is_legible(statement_around(token, line)) && !is_bracket;
        }

        let is_bad_data = self.reads_only_numbers && token.terminal() == Some(Terminal::DataNumber);

        let is_plain = |token: &Token| token.dearest_slip() <= COMMON || self.is_stray(token);
        let all_look_alike = line.iter().all(|token| token.worst_slip() <= SlipKind::LookAlike && is_plain(token));
        // What is on a tape has been in a machine, so only its keywords are taken for misread.
        let is_kept = self.scan.is_listed && !matches!(token.terminal(), Some(Terminal::Keyword(_)));
        let is_needless = is_kept || token.other_digit > 0.0 || token.part == Part::Letter;
        all_look_alike && is_legible(line) && !is_needless && (!is_sound || self.is_stray(token) || is_bad_data)
    }

    /// A line with its number and its rows, and what was done to find those.
    fn plain_verdict(&self, line: &LineReading, body: String) -> Verdict {
        let (page, number, token) = (self.page, line.number, &line.number_token);
        let is_skipped =
            |row: usize| line.tokens.iter().any(|it| it.part == Part::SkippedRow && page.row_at(it.start) == row);
        let own: Vec<usize> =
            (page.row_at(token.start)..=page.row_at(line.end)).filter(|&row| !is_skipped(row)).collect();
        let rows = own.iter().flat_map(|&row| &page.rows[row].sources).map(|index| index + 1).collect();
        let mut fixed = FixedLine { number, text: format!("{number} {body}"), rows, ..FixedLine::default() };
        let written = page.typed(token.glyphs());
        let correction = |row: usize, code, old: &str, new: String| Correction {
            line: number,
            row: page.rows[row].sources[0] + 1,
            code,
            old: old.trim().to_owned(),
            new,
        };
        let is_in_mid_row = token.start > 0 && page.row_at(token.start - 1) == own[0];
        fixed.corrections.extend(is_in_mid_row.then(|| correction(own[0], "run-together", &written, String::new())));
        fixed
            .corrections
            .extend(token.is_repair().then(|| correction(own[0], "line-number", &written, number.to_string())));
        fixed
            .corrections
            .extend(own[1..].iter().map(|&row| correction(row, "wrapped-row", &page.rows[row].text, String::new())));
        let is_unsure = token.worst_slip() > SlipKind::Speck
            || token.worst_slip() == SlipKind::LookAlike
                && token.dearest_slip() > 5.0
                && written.parse::<u32>().is_ok();
        let message = match written.as_str() {
            "" => "this line has lost its number, and the next in order is a guess".to_owned(),
            _ => format!("its number was scanned as `{written}`, and is taken from the lines around it"),
        };
        let readings = Vec::from_iter(written.parse::<u16>().ok().map(|number| format!("{number} {body}")));
        let doubts = Vec::from_iter(is_unsure.then(|| Doubt::warning(&fixed, "line-number", message, readings)));
        Verdict { line: fixed, doubts }
    }

    fn correction(&self, line: u16, token: &Token) -> Option<Correction> {
        let (mut old, mut new) = (self.page.typed(token.glyphs()), self.page.spelled(token));
        let is_keyword = matches!(token.terminal(), Some(Terminal::Keyword(_)));
        let code = match token.worst_slip() {
            SlipKind::None if token.splits == 0 => {
                let name = self.page.word_before(token.start);
                (old, new) = (format!("{name}{old}"), format!("{name} {new}"));
                "glued-keyword"
            }
            SlipKind::None if is_keyword => "split-keyword",
            SlipKind::None => "stray-space",
            _ if old.is_empty() => "lost-sign",
            _ if token.part == Part::Speck => "speck",
            _ if is_keyword => "misread-keyword",
            _ => "look-alike",
        };
        let row = self.page.rows[self.page.row_at(token.start)].sources[0] + 1;
        (old != new).then_some(Correction { line, row, code, old, new })
    }

    /// The strings of DRAW and PLAY have a grammar of their own.
    fn repair_strings(&self, verdict: &mut Verdict, body: &str) {
        let Some(line) = self.scan.line(verdict.line.number, body) else { return };
        for repair in mend::string_repairs(&self.outline, &line) {
            let (old, new) = (format!("\"{}", repair.old), format!("\"{}", repair.new));
            let FixedLine { number, text, rows, corrections, .. } = &mut verdict.line;
            if repair.plays_as_it_is && !self.is_damaged {
                let message = "a note is seldom written with a leading 0, and an octave often is with O".to_owned();
                let reading = text.replacen(&old, &new, 1);
                verdict.doubts.push(Doubt::warning(&verdict.line, "unsure", message, vec![reading]));
            } else if text.contains(&old) {
                let readings = verdict.doubts.iter_mut().flat_map(|doubt| &mut doubt.readings);
                readings.chain([text]).for_each(|text| *text = text.replacen(&old, &new, 1));
                corrections.push(Correction {
                    line: *number,
                    row: rows[0],
                    code: "draw-or-play",
                    old: repair.old,
                    new: repair.new,
                });
            }
        }
    }
}

fn is_legible(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.part != Part::Illegible)
}

/// The tokens from the colon before one to the colon after it.
fn statement_around<'a>(token: &Token, line: &'a [Token]) -> &'a [Token] {
    let mut statements = line.split_inclusive(|it| it.terminal() == Some(Terminal::Mark(b':')));
    statements.find(|statement| statement.iter().any(|it| it.start >= token.start)).unwrap_or(line)
}

fn is_open_string(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .rfind(|token| token.part != Part::Letter)
        .is_some_and(|last| last.terminal() == Some(Terminal::String))
}

/// Whether a line ends where its machine allows it to, but where few programmers would.
fn breaks_off(tokens: &[Token]) -> bool {
    let terminals: Vec<Terminal> = tokens.iter().filter_map(Token::terminal).collect();
    matches!(
        terminals[..],
        [.., Terminal::Keyword(Keyword::Then | Keyword::Else)] | [.., Terminal::DataNumber, Terminal::Mark(b',')]
    )
}

/// Whether a repair rests on little but that it makes the line run. One wrong letter in a long keyword is no guess.
fn is_guess(token: &Token) -> bool {
    let is_long_keyword = matches!(token.terminal(), Some(Terminal::Keyword(_))) && token.glyphs().len() > 3;
    token.worst_slip() > SlipKind::LookAlike && !is_long_keyword
}

fn describe(Correction { old, new, .. }: &Correction) -> String {
    match (old.as_str(), new.as_str()) {
        ("", new) => format!("putting in `{new}`"),
        (old, "") => format!("taking out `{old}`"),
        (old, new) => format!("`{new}` for `{old}`"),
    }
}
