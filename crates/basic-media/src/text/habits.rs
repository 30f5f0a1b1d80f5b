//! Works out how a file spells from the lines that it holds.

use basic_syntax::Dialect;

use super::Spelling;
use super::grade::code_of;
use crate::Convention;
use crate::convention::Choices;
use crate::profile::Letters;

impl Spelling {
    /// Works out what the user has left open from a program's lines.
    pub fn of(dialect: &'static Dialect, bodies: &[&str], choices: Choices, encoding: Convention) -> Self {
        let code: Vec<String> = bodies.iter().map(|body| code_of(body)).collect();
        let mut spelling = Self::canonical(dialect);
        let (profile, keywords_are_keys) = (spelling.profile(), dialect.behaviour.keywords_are_keys);
        spelling.raw = encoding == Convention::Raw;
        spelling.escapes = choices.escapes.or_else(|| profile.notation.recognise(bodies)).unwrap_or(spelling.escapes);
        spelling.lower_case = match choices.case {
            Some(case) => case == Convention::LowerCase,
            None if profile.letters == Letters::ShiftedCapitals && mixes_cases(&code) => false,
            None => is_lower_case(&code, keywords_are_keys).unwrap_or(spelling.lower_case),
        };
        // A lister that pads does so on nearly every line.
        spelling.padded = bodies.iter().filter(|body| body.ends_with(' ')).count() * 4 > bodies.len() * 3;
        if keywords_are_keys {
            let is_keyword = |name: &String| dialect.keywords().any(|(_, spelling, _)| spelling == name);
            spelling.variables = code.iter().flat_map(|code| assigned_names(code)).filter(is_keyword).collect();
        }
        spelling
    }
}

/// Whether most letters of the code are small, if it has any. A Sinclair's names may be small beside keywords that
/// are not, so there only each line's first word counts.
fn is_lower_case(code: &[String], first_words_only: bool) -> Option<bool> {
    let mut balance = None;
    for line in code {
        let (mut in_escape, mut follows_small) = (false, false);
        for character in line.chars().take_while(|c| !first_words_only || c.is_ascii_alphabetic()) {
            in_escape = character == '{' || in_escape && character != '}';
            let is_small = character.is_ascii_lowercase();
            // A capital straight after a small letter ends an abbreviation, such as `pO`.
            if character.is_ascii_alphabetic() && !in_escape && (is_small || !follows_small) {
                *balance.get_or_insert(0_isize) += if is_small { 1 } else { -1 };
            }
            follows_small = is_small;
        }
    }
    balance.map(|balance| balance > 0)
}

/// Whether capitals in the code are names and keywords, and not only the shifted ends of abbreviations such as `pO`.
fn mixes_cases(code: &[String]) -> bool {
    let is_stray = |pair: &[u8]| !pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let has_stray = |line: &&String| {
        line.split('{')
            .map(|part| part.split_once('}').map_or(part, |(_, after)| after))
            .any(|part| part.as_bytes().windows(2).any(is_stray))
    };
    code.iter().filter(has_stray).count() * 20 > code.len()
}

/// The names that stand between LET and an equals sign.
fn assigned_names(code: &str) -> Vec<String> {
    let capitals = code.to_ascii_uppercase();
    let name = |assignment: &str| Some(assignment.split_once('=')?.0.trim().to_owned());
    capitals.split("LET ").skip(1).filter_map(name).collect()
}
