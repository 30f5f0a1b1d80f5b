//! What a token costs where it stands, by the habits and the names of this one program.
//!
//! The counts come from the last reading. Each is taken without the token that was read at the place in question,
//! which would otherwise vouch for itself.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

use basic_syntax::{Keyword, Terminal, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::priors::{affinity, frequency, oddness};
use super::spelling::{Letters, mix};
use super::{Background, Cost, Page, PageReading, SlipKind, Token, discounted};

/// For how many tokens the general frequencies count, among all of a program's and among those after one kind.
const PRIOR_TOKENS: f32 = 300.0;
const PRIOR_FOLLOWERS: f32 = 40.0;
/// The same for the general spelling of names and numbers, and for the program's own among those in one context. Each
/// word that comes only once adds to that, as it shows how ready the author is to use a new one.
const PRIOR_WORDS: f32 = 4.0;
const PRIOR_IN_CONTEXT: f32 = 5.0;
const PER_LONE_NAME: f32 = 0.4;
const PER_LONE_NUMBER: f32 = 2.0;
/// How many names on each side of a place are near it, and the share of names that are taken from among those.
const NEIGHBOURS: usize = 14;
const NEAR_SHARE: f32 = 0.35;
/// How much less likely it is that a variable is read if nothing sets it. A scrap that sets next to nothing is spared.
const UNSET: f32 = 0.04;
/// The same for a name that differs from a better attested one only as `SO` does from `S0`.
const TWIN: f32 = 0.02;

/// A test such as `IF A-1 THEN`, which compares nothing.
const BARE_SUM: Cost = 4.5;

/// What has just been read, as far as it bears on what comes next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct History {
    before: Option<Terminal>,
    pub last: Option<Terminal>,
    /// A hash of the last name, number or keyword.
    word: u64,
    condition: Condition,
}

/// How far a test of an IF has come without a comparison.
#[derive(Clone, Copy, Default, PartialEq)]
enum Condition {
    #[default]
    None,
    Open,
    /// It has a sign of arithmetic, which may be a misread `=`.
    Sum,
    Compared,
}

impl History {
    /// What a token costs beyond what it does after the last one.
    pub fn oddness(&self, next: Terminal) -> Cost {
        let ends_test = matches!(next, Terminal::Keyword(Keyword::Then | Keyword::Goto | Keyword::And | Keyword::Or));
        oddness(self.before, self.last, next)
            + if ends_test && self.condition == Condition::Sum { BARE_SUM } else { 0.0 }
    }

    pub fn and(self, terminal: Terminal, word: u64) -> Self {
        let word = match terminal {
            Terminal::Mark(b':') => 0,
            Terminal::Mark(_) | Terminal::Relation => self.word,
            _ => mix(word, terminal.index() as u64),
        };
        let condition = match (self.condition, terminal) {
            (_, Terminal::Keyword(Keyword::If)) => Condition::Open,
            (Condition::None, _) | (_, Terminal::Keyword(Keyword::Then | Keyword::Goto | Keyword::Gosub)) => {
                Condition::None
            }
            (_, Terminal::Keyword(Keyword::And | Keyword::Or)) => Condition::Open,
            (_, Terminal::Relation | Terminal::Mark(b'=')) => Condition::Compared,
            (Condition::Open, Terminal::Mark(b'-' | b'*')) => Condition::Sum,
            (same, _) => same,
        };
        Self { before: self.last, last: Some(terminal), word, condition }
    }

    fn context(&self, class: usize) -> u64 {
        mix(mix(self.word, index(self.last) as u64), class as u64)
    }
}

fn index(last: Option<Terminal>) -> usize {
    last.map_or(Terminal::COUNT, Terminal::index)
}

/// The kind of word that a token is, among those that a program makes up, and whether it is being set.
fn class(terminal: Terminal) -> Option<(usize, bool)> {
    use Terminal::*;
    Some(match terminal {
        Variable(_) | Element(_) | Name(_) | Number | DataNumber | LineNumber => (terminal.index(), false),
        Target(of) => (Variable(of).index(), true),
        TargetElement(of) => (Element(of).index(), true),
        _ => return None,
    })
}

fn is_number(terminal: Terminal) -> bool {
    matches!(terminal, Terminal::Number | Terminal::DataNumber | Terminal::LineNumber)
}

/// Keeps a count of the words that come once, when one has just come for the `uses`th time.
fn count_lone(lone: &mut u32, uses: u32) {
    *lone = *lone + u32::from(uses == 1) - u32::from(uses == 2);
}

/// A name or number of the last reading.
#[derive(Clone, Copy, Default)]
struct Mention {
    end: usize,
    class: usize,
    key: u64,
    context: u64,
    is_set: bool,
}

#[derive(Default)]
pub(super) struct Language {
    kinds: FxHashMap<usize, u32>,
    pairs: FxHashMap<(usize, usize), u32>,
    token_count: u32,
    set_count: u32,
    /// For each kind of token, the weight of each kind after it and the logarithm of that, once they are asked for.
    weights: Vec<Vec<OnceCell<(f32, f32)>>>,

    mentions: Vec<Mention>,
    /// How often each word is used and set, and how many words each class has.
    words: FxHashMap<u64, (u32, u32)>,
    classes: FxHashMap<usize, u32>,
    /// How often each context comes, and each word in it.
    contexts: FxHashMap<u64, u32>,
    /// By class and by context, how many words come only once.
    lone: FxHashMap<u64, u32>,
    /// The names that have a better attested twin.
    twins: FxHashSet<u64>,
    /// The hashes of the names, and of all their beginnings.
    names: FxHashSet<u64>,
    lines: FxHashSet<u32>,
    /// The share of jumps that go to no line.
    astray: f32,
    pub reads_only_numbers: bool,

    /// The mention at the place that is being read, the mentions near it, and their counts by word and by class.
    here: usize,
    near: Range<usize>,
    near_words: FxHashMap<u64, u32>,
}

impl Language {
    pub fn new(lines: impl Iterator<Item = u16>, background: &Background) -> Self {
        let weights = vec![vec![OnceCell::new(); Terminal::COUNT]; Terminal::COUNT + 1];
        let lines = lines.chain(background.lines.iter().copied()).map(u32::from).collect();
        let mut language = Self { lines, astray: 0.15, weights, ..Self::default() };
        for (terminal, letters, suffix) in &background.names {
            let word = language.add_name(letters, suffix.unwrap_or(0));
            language.add_word(*terminal, word);
        }
        language
    }

    pub fn learn(page: &Page, reading: &PageReading, background: &Background) -> Self {
        let mut language = Self::new(reading.lines.iter().map(|line| line.number), background);
        let (mut jumps, mut astray, mut read) = (0.0, 0.0, FxHashSet::default());
        for line in &reading.lines {
            let (mut history, mut is_in_read) = (History::default(), false);
            for (token, terminal) in line.tokens.iter().filter_map(|token| Some((token, token.terminal()?))) {
                language.count(page, token, terminal, &history);
                history = history.and(terminal, token.word);
                match terminal {
                    Terminal::LineNumber => {
                        jumps += 1.0;
                        astray += f32::from(!language.lines.contains(&token.value));
                    }
                    Terminal::Keyword(_) | Terminal::Mark(b':') => {
                        is_in_read = terminal == Terminal::Keyword(Keyword::Read)
                    }
                    Terminal::Target(of) | Terminal::TargetElement(of) if is_in_read => drop(read.insert(of)),
                    _ => {}
                }
            }
            language.count(page, &line.number_token, Terminal::End, &history);
        }
        language.find_twins(page, reading);
        language.astray = (astray + 0.2) / (jumps + 5.0);
        language.reads_only_numbers = read.contains(&Type::Number) && !read.contains(&Type::Text);
        language
    }

    fn count(&mut self, page: &Page, token: &Token, terminal: Terminal, history: &History) {
        self.token_count += 1;
        *self.kinds.entry(terminal.index()).or_default() += 1;
        *self.pairs.entry((index(history.last), terminal.index())).or_default() += 1;
        let Some(mention) = self.add_word(terminal, token.word) else { return };
        let context = history.context(mention.class);
        self.mentions.push(Mention { end: token.end, context, ..mention });
        *self.contexts.entry(context).or_default() += 1;
        let uses = self.contexts.entry(mix(context, mention.key)).or_default();
        *uses += 1;
        count_lone(self.lone.entry(context).or_default(), *uses);
        if !is_number(terminal) {
            let letters = token.letters(page);
            self.add_name(&letters, letters.bytes().find(|suffix| b"$%".contains(suffix)).unwrap_or(0));
        }
    }

    fn find_twins(&mut self, page: &Page, reading: &PageReading) {
        let mut shapes = FxHashMap::<(usize, String), Vec<(u64, u32)>>::default();
        for token in reading.lines.iter().flat_map(|line| &line.tokens) {
            let Some((class, _)) = token.terminal().filter(|&it| !is_number(it)).and_then(class) else { continue };
            let own = token.letters(page);
            let letters = own.trim_end_matches([')', '(']).replace('0', "O").replace('1', "I");
            // Where there is a `P2`, `P1` is likelier than `PI`.
            let second = own
                .bytes()
                .take_while(u8::is_ascii_alphanumeric)
                .try_fold(Letters::default(), |name, it| name.and(if it == b'1' { b'2' } else { it }));
            let is_in_series = own.contains('1') && second.is_some_and(|name| self.has_name(name.hash()));
            let (key, names) = (mix(token.word, class as u64), shapes.entry((class, letters)).or_default());
            let evidence = if token.worst_slip() == SlipKind::None { 4 } else { 1 } * if is_in_series { 4 } else { 1 };
            match names.iter_mut().find(|name| name.0 == key) {
                Some(name) => name.1 += evidence,
                None => names.push((key, evidence)),
            }
        }
        for mut names in shapes.into_values() {
            names.sort_by_key(|name| Reverse(name.1));
            self.twins.extend(names[1..].iter().map(|name| name.0));
        }
    }

    fn add_word(&mut self, terminal: Terminal, word: u64) -> Option<Mention> {
        let (class, is_set) = class(terminal)?;
        self.set_count += u32::from(is_set);
        let key = mix(word, class as u64);
        let (uses, sets) = self.words.entry(key).or_default();
        (*uses, *sets) = (*uses + 1, *sets + u32::from(is_set));
        count_lone(self.lone.entry(class as u64).or_default(), *uses);
        *self.classes.entry(class).or_default() += 1;
        Some(Mention { class, key, is_set, ..Mention::default() })
    }

    /// Gives the hash of the whole name.
    fn add_name(&mut self, letters: &str, suffix: u8) -> u64 {
        let mut name = Letters::default();
        for letter in letters.bytes().take_while(u8::is_ascii_alphanumeric) {
            name = name.and(letter).unwrap_or(name);
            self.names.insert(name.hash());
        }
        self.names.insert(name.with_suffix(suffix));
        name.with_suffix(suffix)
    }

    /// Whether the program has a name with this hash, or one that begins so.
    pub fn has_name(&self, hash: u64) -> bool {
        self.names.contains(&hash)
    }

    /// Says which place is being read. Places come in order, starting again at 0 for each pass.
    pub fn move_to(&mut self, position: usize) {
        if position == 0 {
            (self.here, self.near) = (0, 0..0);
            self.near_words.clear();
        }
        while self.mentions.get(self.here).is_some_and(|mention| mention.end <= position) {
            self.here += 1;
        }
        let near = self.here.saturating_sub(2 * NEIGHBOURS)..self.mentions.len().min(self.here + NEIGHBOURS);
        let keys = |mentions: Range<usize>| self.mentions[mentions].iter().flat_map(|it| [it.key, it.class as u64]);
        keys(self.near.end..near.end).for_each(|key| *self.near_words.entry(key).or_default() += 1);
        keys(self.near.start..near.start).for_each(|key| *self.near_words.entry(key).or_default() -= 1);
        self.near = near;
    }

    /// How likely one kind of token is after another, up to a factor, and the logarithm of that.
    pub fn weight(&self, last: Option<Terminal>, next: Terminal) -> (f32, f32) {
        *self.weights[index(last)][next.index()].get_or_init(|| {
            let seen = |count: Option<&u32>| count.map_or(0.0, |&count| discounted(count));
            let usual = (seen(self.kinds.get(&next.index())) + PRIOR_TOKENS * frequency(next) / 1000.0)
                / (self.token_count as f32 + PRIOR_TOKENS);
            // What is odd in any listing is more likely to be a habit of the scanner's than of the author's.
            let affinity = affinity(last, next);
            let own = seen(self.pairs.get(&(index(last), next.index()))) * (affinity * 10.0).min(1.0);
            let is_unread = next == Terminal::DataText && self.reads_only_numbers;
            let weight = (own + PRIOR_FOLLOWERS * usual * affinity) * if is_unread { 1e-3 } else { 1.0 };
            (weight, weight.ln())
        })
    }

    /// What it costs for a token of some kind to be this very one.
    pub fn word_cost(&self, history: &History, terminal: Terminal, token: &Token) -> Cost {
        let Some((class, is_set)) = class(terminal) else { return token.rarity };
        let (key, context) = (mix(token.word, class as u64), history.context(class));
        let own = self.mentions.get(self.here).copied().unwrap_or_default();
        let less =
            |count: Option<&u32>, is_own: bool| count.map_or(0, |count| count.saturating_sub(is_own.into())) as f32;
        let (uses, sets) = self.words.get(&key).copied().unwrap_or_default();
        let general = (-token.rarity).exp();
        let per_lone = if is_number(terminal) { PER_LONE_NUMBER } else { PER_LONE_NAME };
        let prior = |least: f32, key: u64| least + per_lone * less(self.lone.get(&key), false);
        let mut chance = if terminal == Terminal::LineNumber {
            let share = if self.lines.contains(&token.value) { 1.0 / self.lines.len() as f32 } else { 0.0 };
            (1.0 - self.astray) * share + self.astray * general
        } else {
            let total = less(self.classes.get(&class), own.class == class);
            let weight = prior(PRIOR_WORDS, class as u64);
            let anywhere = (less(Some(&uses), own.key == key) + weight * general) / (total + weight);
            let near_total = less(self.near_words.get(&(class as u64)), own.class == class);
            let near = (less(self.near_words.get(&key), own.key == key) + anywhere) / (near_total + 1.0);
            NEAR_SHARE * near + (1.0 - NEAR_SHARE) * anywhere
        };
        if let Some(total) = self.contexts.get(&context) {
            let seen = less(self.contexts.get(&mix(context, key)), (own.context, own.key) == (context, key));
            let weight = prior(PRIOR_IN_CONTEXT, context);
            chance = (seen + weight * chance) / (less(Some(total), own.context == context) + weight);
        }
        let is_read = !is_set && matches!(terminal, Terminal::Variable(_) | Terminal::Element(_));
        let is_unset = is_read && self.token_count > 0 && less(Some(&sets), own.key == key && own.is_set) == 0.0;
        -(chance
            * if self.twins.contains(&key) {
                TWIN
            } else if is_unset {
                UNSET.max(2.0 / (self.set_count as f32 + 1.0).powi(3)).min(1.0)
            } else {
                1.0
            })
        .ln()
    }
}
