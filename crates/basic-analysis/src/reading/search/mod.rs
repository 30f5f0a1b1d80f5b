//! A beam search for the cheapest way through a page.
//!
//! It takes the glyphs in order. At each it has some *hypotheses*, each a way to have read all that lies before. Two
//! that have the same future are merged, and the dearer is remembered as a rival. Those that cost much more than the
//! best are dropped, so the work at each glyph is bounded.

mod lines;
mod trail;

use std::collections::VecDeque;

use basic_syntax::{Keyword, Predictor, Prefix, Terminal, Type};

use self::lines::Start;
use self::trail::Trail;
use super::channel::{Slip, SlipKind, speck_cost};
use super::language::{History, Language};
use super::lattice::Lattice;
use super::numbering::Numbering;
use super::page::BREAK;

use super::{Cost, Page, PageReading, Part, Token};

/// How much dearer than the best a hypothesis may be, and how many are kept at one glyph.
const BEAM: f64 = 16.0;
const BREADTH: usize = 28;
/// How much dearer than the best a reading may be and still be its rival.
const RIVALRY: f64 = 5.0;
/// How many glyphs ahead the best hypothesis may be, from whose cost the beam is measured.
const HORIZON: usize = 10;
/// How many signs in a row may have been lost.
const MOST_LOST: usize = 2;

/// The most that it may cost to read one digit of a constant as another. Any digit would do there, so the confusion
/// must be a habit that the lines' numbers have shown.
const HABITUAL: Cost = 3.0;
const SPACE: Cost = 0.3;
/// Giving up on the rest of a statement, and each of its glyphs beyond what it would cost in a remark.
const ILLEGIBLE: Cost = 12.0;
const ILLEGIBLE_GLYPH: Cost = 0.4;
/// A string that only the end of the line closes.
const OPEN_STRING: Cost = 4.0;

/// What a hypothesis is in the middle of.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    BetweenLines,
    Code,
    String,
    Remark,
    /// An item of DATA that is neither a number nor in quotes.
    DataText,
    Illegible {
        is_quoted: bool,
    },
}

#[derive(Clone)]
struct Hypothesis {
    cost: f64,
    /// The index of the start of its line, or of the last one if it is between lines.
    start: usize,
    mode: Mode,
    prefix: Prefix,
    history: History,
    trail: Trail,
}

impl Hypothesis {
    fn has_future_of(&self, other: &Self) -> bool {
        (self.start, self.mode, self.prefix) == (other.start, other.mode, other.prefix) && self.history == other.history
    }

    fn paying(&self, cost: Cost) -> Self {
        Self { cost: self.cost + f64::from(cost), ..self.clone() }
    }

    fn taking(&self, token: Token, cost: Cost, mode: Mode) -> Self {
        Self { cost: self.cost + f64::from(cost), mode, trail: self.trail.and(token), ..*self }
    }
}

pub(super) struct Search<'a> {
    page: &'a Page,
    lattice: Lattice<'a>,
    predictor: &'a mut Predictor,
    language: &'a mut Language,
    numbering: &'a Numbering,
    starts: Vec<Start>,
    position: usize,
    /// The hypotheses that wait at this glyph and at each later one, with the lowest of their costs.
    waiting: VecDeque<(f64, Vec<Hypothesis>)>,
    /// The cost above which a hypothesis at this glyph is hopeless.
    limit: f64,
    choices: Vec<(Terminal, Prefix)>,
    has_colons: bool,
    /// The best hypothesis that was last seen between lines at the start of a row, and that row.
    fallback: Option<(Hypothesis, usize)>,
}

impl<'a> Search<'a> {
    pub fn new(
        lattice: Lattice<'a>,
        predictor: &'a mut Predictor,
        language: &'a mut Language,
        numbering: &'a Numbering,
    ) -> Self {
        let (page, starts, waiting) = (lattice.page, vec![Start::top_of_page()], VecDeque::new());
        let has_colons = predictor.after(Prefix::AFTER_STATEMENT, Terminal::Mark(b':')).is_some();
        Self {
            has_colons,
            fallback: None,
            page,
            lattice,
            predictor,
            language,
            numbering,
            starts,
            position: 0,
            waiting,
            limit: 0.0,
            choices: Vec::new(),
        }
    }

    pub fn run(mut self) -> PageReading {
        self.wait(0, Hypothesis::before_line(0, 0.0, Mode::BetweenLines));
        while self.position < self.page.glyphs.len() {
            self.lattice.move_to(self.position);
            self.language.move_to(self.position);
            // What takes no glyph comes back to the same place: a lost sign, the end of a line, the start of a remark.
            for round in 0..=MOST_LOST + 1 {
                let hypotheses = self.survivors();
                if let Some(ended) =
                    hypotheses.iter().find(|it| it.mode == Mode::BetweenLines && self.page.begins_row(self.position))
                {
                    self.fallback = Some((ended.clone(), self.page.row_at(self.position)));
                }
                self.begin_lines(&hypotheses);
                hypotheses.iter().for_each(|hypothesis| self.advance(hypothesis, round));
            }
            self.waiting.pop_front();
            self.position += 1;
            self.revive();
        }
        let best = self.survivors().into_iter().find(|hypothesis| hypothesis.mode == Mode::BetweenLines);
        best.map(|best| self.reading(&best)).unwrap_or_default()
    }

    /// The beam may have dropped all but dead ends. The rows since the last whole line are then left out, and reported
    /// so, and the rest of the page is still read.
    fn revive(&mut self) {
        if !self.page.begins_row(self.position) || self.waiting.iter().any(|it| !it.1.is_empty()) {
            return;
        }
        let Some((mut hypothesis, first)) = self.fallback.take() else { return };
        for row in &self.page.extents[first..=self.page.row_at(self.position - 1)] {
            hypothesis.trail = hypothesis.trail.and(Token { end: row.end, ..Token::at(row.start, Part::SkippedRow) });
        }
        self.waiting.clear();
        self.wait(self.position, hypothesis);
    }

    fn wait(&mut self, position: usize, hypothesis: Hypothesis) {
        let ahead = position - self.position;
        if self.waiting.len() <= ahead {
            self.waiting.resize(ahead + 1, (f64::INFINITY, Vec::new()));
        }
        let (lowest, waiting) = &mut self.waiting[ahead];
        if hypothesis.cost <= *lowest + BEAM {
            *lowest = lowest.min(hypothesis.cost);
            waiting.push(hypothesis);
        }
    }

    /// Whether something that costs so much could survive at a position.
    fn is_worth(&self, position: usize, cost: f64) -> bool {
        cost <= self.waiting.get(position - self.position).map_or(f64::MAX, |it| it.0 + BEAM)
    }

    /// Takes the hypotheses that are worth going on with from here, the cheapest first.
    fn survivors(&mut self) -> Vec<Hypothesis> {
        let Some((_, waiting)) = self.waiting.front_mut().filter(|it| !it.1.is_empty()) else { return Vec::new() };
        let mut waiting = std::mem::take(waiting);
        self.limit = self.waiting.iter().take(HORIZON).map(|it| it.0).fold(f64::INFINITY, f64::min) + BEAM;
        waiting.retain(|hypothesis| hypothesis.cost <= self.limit);
        waiting.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        let mut kept: Vec<Hypothesis> = Vec::new();
        for hypothesis in waiting {
            let is_full = kept.len() >= BREADTH;
            match kept.iter_mut().find(|better| better.has_future_of(&hypothesis)) {
                Some(better) if hypothesis.cost - better.cost < RIVALRY => {
                    better.trail = better.trail.with_rival(hypothesis.trail, (hypothesis.cost - better.cost) as Cost);
                }
                None if !is_full => kept.push(hypothesis),
                _ => {}
            }
        }
        kept
    }

    fn advance(&mut self, hypothesis: &Hypothesis, round: usize) {
        let (position, glyph) = (self.position, self.page.at(self.position));
        if self.page.begins_row(position) {
            self.skip_row(hypothesis);
        }
        if hypothesis.mode == Mode::BetweenLines {
            return;
        }
        self.end_line(hypothesis);
        match hypothesis.mode {
            Mode::Code if self.page.is_gap(position) => {
                // A line may end in a lost sign or an empty remark.
                if glyph == BREAK {
                    self.take_tokens(hypothesis, round);
                }
                self.take_gap(hypothesis, SPACE);
            }
            Mode::Code => {
                self.take_tokens(hypothesis, round);
                self.take_speck(hypothesis);
                let token = Token::at(position, Part::Illegible);
                let given_up = hypothesis.taking(token, ILLEGIBLE, Mode::Illegible { is_quoted: false });
                let (prefix, history) = (Prefix::AFTER_STATEMENT, History::default());
                self.take_text(&Hypothesis { prefix, history, ..given_up });
            }
            Mode::String => {
                self.close_string(hypothesis);
                if glyph != '"' {
                    self.take_text(hypothesis);
                }
            }
            Mode::DataText | Mode::Illegible { is_quoted: false } if glyph == ':' && self.has_colons => {
                self.leave_text(hypothesis)
            }
            Mode::DataText if glyph == ',' => self.leave_text(hypothesis),
            Mode::DataText if glyph == '.' => {
                self.leave_text(hypothesis);
                self.take_text(&hypothesis.paying(if self.page.at(position + 1).is_ascii_digit() { 4.0 } else { 0.0 }));
            }
            Mode::Illegible { is_quoted: false } => {
                self.resume(hypothesis);
                self.take_text(hypothesis);
            }
            _ => self.take_text(hypothesis),
        }
    }

    /// Takes up the thread again after the illegible, at a THEN or at what may be a colon.
    fn resume(&mut self, hypothesis: &Hypothesis) {
        let then = Terminal::Keyword(Keyword::Then);
        let test = [Terminal::Keyword(Keyword::If), Terminal::Number, then];
        let after_then =
            test.into_iter().try_fold(Prefix::BEFORE_STATEMENT, |prefix, it| self.predictor.after(prefix, it));
        let after_colon = self.predictor.after(Prefix::AFTER_STATEMENT, Terminal::Mark(b':'));
        for (terminal, prefix) in [(then, after_then), (Terminal::Mark(b':'), after_colon)] {
            for index in self.lattice.find(terminal, self.language) {
                let token = self.lattice.tokens[index];
                if let Some(prefix) = prefix.filter(|_| token.worst_slip() <= SlipKind::LookAlike) {
                    self.take_token(hypothesis, token, terminal, prefix, 3.0);
                }
            }
        }
    }

    fn take_gap(&mut self, hypothesis: &Hypothesis, space_cost: Cost) {
        let in_text = !matches!(hypothesis.mode, Mode::Code | Mode::String);
        let is_break = self.page.at(self.position) == BREAK;
        if let Some(cost) = if is_break { self.page.wrap_cost(self.position, in_text) } else { Some(space_cost) } {
            self.wait(self.position + 1, hypothesis.paying(cost));
        }
    }

    fn take_text(&mut self, hypothesis: &Hypothesis) {
        let cost = self.page.text_cost(self.position);
        if self.page.is_gap(self.position) {
            return self.take_gap(hypothesis, cost);
        }
        let next = match hypothesis.mode {
            Mode::Illegible { is_quoted } => {
                let mode = Mode::Illegible { is_quoted: is_quoted != (self.page.at(self.position) == '"') };
                Hypothesis { mode, ..hypothesis.paying(cost + ILLEGIBLE_GLYPH) }
            }
            _ => hypothesis.paying(cost),
        };
        self.wait(self.position + 1, next);
    }

    fn leave_text(&mut self, hypothesis: &Hypothesis) {
        self.take_tokens(&Hypothesis { mode: Mode::Code, ..hypothesis.clone() }, MOST_LOST);
    }

    fn take_speck(&mut self, hypothesis: &Hypothesis) {
        let slip = Slip::new(1, 0, SlipKind::Speck, speck_cost(self.page.at(self.position)) + 1.0);
        if let Some(token) = Token::at(self.position, Part::Speck).with(slip)
            && self.is_worth(token.end, hypothesis.cost + f64::from(token.cost))
            && !self.page.is_settled(self.position)
        {
            self.wait(token.end, hypothesis.taking(token, token.cost, Mode::Code));
        }
    }

    fn close_string(&mut self, hypothesis: &Hypothesis) {
        for index in self.lattice.find(Terminal::String, self.language) {
            let token = Token { part: Part::ClosingQuote, ..self.lattice.tokens[index] };
            // The length of a string is paid for here.
            let cost = token.cost + 1.5;
            let is_lost_beside_quote = token.end == token.start && self.page.at(self.position) == '"';
            if self.is_worth(token.end, hypothesis.cost + f64::from(cost)) && !is_lost_beside_quote {
                self.wait(token.end, hypothesis.taking(token, cost, Mode::Code));
            }
        }
    }

    /// What each kind of token that may come next costs, less the cost of its weight.
    fn load_choices(&mut self, hypothesis: &Hypothesis) -> Cost {
        self.choices.clear();
        self.choices.extend(self.predictor.choices(hypothesis.prefix));
        self.choices.iter().map(|choice| self.language.weight(hypothesis.history.last, choice.0).0).sum::<f32>().ln()
    }

    fn take_tokens(&mut self, hypothesis: &Hypothesis, round: usize) {
        let (total, history) = (self.load_choices(hypothesis), hypothesis.history);
        for choice in 0..self.choices.len() {
            let (terminal, prefix) = self.choices[choice];
            let kind_cost = total - self.language.weight(history.last, terminal).1 + history.oddness(terminal);
            if hypothesis.cost + f64::from(kind_cost) > self.limit + 4.0 || terminal == Terminal::End {
                continue;
            }
            for index in self.lattice.find(terminal, self.language) {
                let token = &self.lattice.tokens[index];
                let is_lost = token.end == token.start && token.cost > 0.0;
                if is_lost && round >= MOST_LOST
                    || !self.is_worth(token.end, hypothesis.cost + f64::from(kind_cost + token.cost))
                {
                    continue;
                }
                self.take_token(
                    hypothesis,
                    Token { part: Part::Word(terminal), ..*token },
                    terminal,
                    prefix,
                    kind_cost,
                );
            }
        }
    }

    fn take_token(
        &mut self,
        hypothesis: &Hypothesis,
        mut token: Token,
        terminal: Terminal,
        prefix: Prefix,
        kind_cost: Cost,
    ) {
        let (mode, glyph) = (mode_after(terminal), self.page.at(self.position));
        if terminal == Terminal::LineNumber && token.value > self.lattice.dialect.highest_line.into()
            || mode == Mode::DataText && matches!(glyph, ',' | ':' | '"' | BREAK)
            || terminal != Terminal::LineNumber && token.other_digit > HABITUAL
        {
            return;
        }
        token.needs_space = self.needs_space(hypothesis.history.last, terminal, &token);
        token.is_glued = token.needs_space && !self.page.is_gap(self.position - 1);
        let glued = if token.is_glued { self.lattice.channel.glued } else { 0.0 };
        // Text takes any glyphs at all, so it must not be too easy a way out.
        let escape = match mode {
            Mode::DataText if !glyph.is_ascii_alphabetic() || glyph.is_lowercase() && !self.page.has_small_names => 4.0,
            Mode::String if token.end == token.start => 3.0,
            _ => 0.0,
        };
        let cost =
            kind_cost + token.cost + glued + escape + self.language.word_cost(&hypothesis.history, terminal, &token);
        if !self.is_worth(token.end, hypothesis.cost + f64::from(cost)) {
            return;
        }
        let mut next = Hypothesis {
            prefix,
            history: hypothesis.history.and(terminal, token.word),
            ..hypothesis.taking(token, cost, mode)
        };
        if token.closes {
            let Some(prefix) = self.predictor.after(prefix, Terminal::Mark(b')')) else { return };
            next = Hypothesis { prefix, history: next.history.and(Terminal::Mark(b')'), 0), ..next.paying(1.0) };
        }
        self.wait(token.end, next);
    }

    /// Whether the machine would take a token for more of the one before, if nothing stood between them.
    fn needs_space(&self, last: Option<Terminal>, next: Terminal, token: &Token) -> bool {
        use Terminal::{Keyword, Name, Target, Variable};
        let dialect = self.lattice.dialect;
        let follows_name = matches!(last, Some(Variable(Type::Number) | Target(Type::Number) | Name(Type::Number)));
        let is_word =
            matches!(next, Keyword(_)) && token.spelling.is_some_and(|it| it.starts_with(char::is_alphabetic));
        if !dialect.behaviour.keywords_are_keys {
            return dialect.names_swallow_keywords() && follows_name && is_word;
        }
        let follows_word = matches!(last, Some(Keyword(keyword)) if !dialect.spelling(keyword).is_some_and(|it| it.ends_with(['$', '#'])));
        let is_name =
            matches!(next, Variable(_) | Target(_) | Name(_) | Terminal::Element(_) | Terminal::TargetElement(_));
        follows_name && is_word || follows_word && (is_word || is_name)
    }
}

fn mode_after(terminal: Terminal) -> Mode {
    match terminal {
        Terminal::String => Mode::String,
        Terminal::Remark => Mode::Remark,
        Terminal::DataText => Mode::DataText,
        _ => Mode::Code,
    }
}
