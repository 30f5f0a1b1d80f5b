//! Telling BASIC from English, before the machine is known.

use std::collections::HashSet;
use std::sync::LazyLock;

use basic_syntax::Dialect;

use super::characters::{narrowed, typewritten};

/// How much the text after a row's number looks like a line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    Code,
    Unsure,
    Prose,
}

/// Whether the text after a row's number could be a note about the line of that number. This is stricter than a
/// [`Grade`], and is asked only of rows that would disturb other lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wording {
    Code,
    /// Such as `INPUT MOVE`.
    Either,
    English,
}

/// The words of every dialect, in capitals and without their signs.
struct Words {
    all: HashSet<&'static str>,
    statements: HashSet<&'static str>,
}

const LONGEST_WORD: usize = "RANDOMIZE".len();
/// Only this many characters of a row are graded, which bounds the time for a very long one.
const GRADED_CHARACTERS: usize = 80;

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let mut words = Words { all: HashSet::new(), statements: HashSet::from(["GO"]) };
    for dialect in Dialect::all() {
        for (keyword, spelling, _) in dialect.keywords() {
            let word = first_word(spelling);
            words.all.insert(word);
            if dialect.begins_statement(keyword) {
                words.statements.insert(word);
            }
        }
    }
    words
});

fn begins_with(words: &HashSet<&str>, text: &str) -> bool {
    (2..=LONGEST_WORD).filter_map(|length| text.get(..length)).any(|start| words.contains(start))
}

/// The start of a row, in a typewriter's characters.
fn plain_start(body: &str) -> String {
    let mut start = String::new();
    for character in body.chars().take(GRADED_CHARACTERS) {
        match typewritten(character) {
            Some(plain) => start.push_str(plain),
            None => start.push(if character == '\t' { ' ' } else { narrowed(character) }),
        }
    }
    start
}

pub(super) fn grade(body: &str) -> Grade {
    let start = plain_start(body);
    let start = start.trim_start_matches([':', ' ']);
    let capitals = start.to_ascii_uppercase();
    // `Rem` and `Data` may be written so, but `Removes` is English.
    let is_short = first_word(&capitals).len() <= "DATA".len();
    let is_titled = is_title_case(start);
    if ["REM", "DATA", "'", "?"].iter().any(|word| capitals.starts_with(word)) && (!is_titled || is_short) {
        Grade::Code
    } else if reads_as_english(&capitals) {
        Grade::Prose
    } else if is_assignment(&capitals) {
        Grade::Code
    } else if is_titled && !start.contains(['=', '"', '(']) && !start.contains(|c: char| c.is_ascii_digit()) {
        Grade::Unsure
    } else if begins_with(&WORDS.statements, &capitals) {
        Grade::Code
    } else {
        Grade::Unsure
    }
}

pub(super) fn wording(body: &str) -> Wording {
    let start = plain_start(body);
    let start = start.trim_matches([':', ' ']);
    let capitals = start.to_ascii_uppercase();
    let (grade, first) = (grade(start), first_word(&capitals));
    let is_keyword = WORDS.statements.contains(first);
    let has_signs = start.contains(['=', '"', '(']);
    let is_titled = is_title_case(start);
    let is_only_words = capitals.chars().all(|c| c.is_ascii_alphabetic() || c == ' ');
    let is_long = |word: &str| word.len() > 2 && (is_only_words || !WORDS.all.contains(word));
    let has_words = capitals[first.len()..].split(|c: char| !c.is_ascii_alphabetic()).any(is_long);
    let is_range =
        start.strip_prefix('-').is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let is_sentence = !is_assignment(&capitals) && !is_keyword && (is_titled || english_pairs(&capitals) > 1);
    if first == "REM" || start.is_empty() || start.starts_with(['\'', '?']) {
        Wording::Code
    } else if grade == Grade::Prose || is_range || is_sentence && !start.contains('"') {
        Wording::English
    } else if has_signs || is_keyword && !has_words || first == "DATA" && start.contains(',') {
        Wording::Code
    } else if grade == Grade::Unsure && !is_keyword && (has_words || first == capitals) {
        Wording::English
    } else if is_keyword || !capitals.contains(|c: char| c.is_ascii_digit()) || capitals[first.len()..].starts_with(' ')
    {
        Wording::Either
    } else {
        Wording::Code
    }
}

/// Whether a statement's first word is a whole keyword that begins one on some machine, and no variable.
pub(crate) fn opens_with_statement_word(capitals: &str) -> bool {
    let word = first_word(capitals);
    !word.is_empty() && WORDS.statements.contains(word) && !is_assignment(capitals)
}

fn is_title_case(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.chars().nth(1).is_some_and(char::is_lowercase)
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default()
}

fn reads_as_english(capitals: &str) -> bool {
    !code_of(capitals).contains(['=', '"']) && english_pairs(capitals) > 0
}

/// How often two words stand side by side that no BASIC knows.
fn english_pairs(capitals: &str) -> usize {
    let code = code_of(capitals);
    let is_plain = |word: &str| {
        let word = word.trim_end_matches(['.', ',', '!', ':']);
        word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !WORDS.all.contains(word)
    };
    let words: Vec<&str> = code.split(' ').collect();
    words.windows(2).filter(|pair| is_plain(pair[0]) && is_plain(pair[1])).count()
}

fn is_assignment(capitals: &str) -> bool {
    let after_name = capitals.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).trim_start_matches(['$', '%']);
    let after_name = after_name.trim_start();
    capitals.starts_with(|c: char| c.is_ascii_alphabetic())
        && (after_name.starts_with('=') || after_name.starts_with('(') && after_name.contains('='))
}

/// A line with its strings emptied, and without its remarks and data.
pub(crate) fn code_of(body: &str) -> String {
    let (mut code, mut quoted, mut in_data) = (String::new(), false, false);
    let ends_with = |code: &str, word: &str| {
        code.len()
            .checked_sub(word.len())
            .and_then(|at| code.get(at..))
            .is_some_and(|end| end.eq_ignore_ascii_case(word))
    };
    for character in body.chars() {
        if matches!(character, '"' | '“' | '”') {
            quoted = !quoted;
            code.push('"');
        } else if !quoted && (!in_data || character == ':') {
            code.push(character);
            in_data = ends_with(&code, "DATA");
            if ends_with(&code, "REM") || ends_with(&code, ":'") || ends_with(&code, " '") || code == "'" {
                break;
            }
        }
    }
    code
}
