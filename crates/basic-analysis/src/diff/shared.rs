//! What two programs have in common, for running them side by side.

use basic_syntax::{Dialect, Keyword};

use super::Comparison;
use super::side::Side;
use crate::outline::Kind;
use crate::words::{Name, Word};

/// A line that both programs have, and that is no remark in either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SharedLine {
    /// Its number in the old program.
    pub old: u16,
    /// Its number in the new one.
    pub new: u16,
    /// It was edited, or a line that only one program has comes next.
    pub is_changed: bool,
}

impl Comparison<'_> {
    /// The old program's dialect and the new one's.
    pub fn dialects(&self) -> [&'static Dialect; 2] {
        [self.old.dialect, self.new.dialect]
    }

    /// The lines that do something in both programs.
    pub fn shared_lines(&self) -> Vec<SharedLine> {
        let Self { old, new, alignment, .. } = self;
        let acts =
            |side: &Side, at| !matches!(side.words(at).next(), Some(Word::Keyword(Keyword::Rem | Keyword::Apostrophe)));
        let shared = |(from, to)| {
            let (old, new) = self.numbers((from, to));
            let leads_to_lone =
                alignment.in_new.get(from + 1) == Some(&None) || alignment.in_old.get(to + 1) == Some(&None);
            SharedLine { old, new, is_changed: leads_to_lone || self.edited(from, to).is_some() }
        };
        alignment.pairs().filter(|&(from, to)| acts(old, from) && acts(new, to)).map(shared).collect()
    }

    /// The old and new name of each variable that both programs have, as the machines keep them.
    pub fn shared_variables(&self) -> Vec<[Name; 2]> {
        let Self { old, new, renames, .. } = self;
        let new_names: Vec<Name> = new.names().map(|name| name.heeded(new.dialect)).collect();
        let mut names = Vec::new();
        for name in old.names().filter(|name| name.kind != Kind::Function) {
            let renamed = renames.get(name).map_or(name, |(to, _)| to);
            let pair = [name.heeded(old.dialect), renamed.heeded(new.dialect)];
            if new_names.contains(&pair[1]) {
                let fresh: Vec<_> = as_kept(pair, old.dialect).into_iter().filter(|it| !names.contains(it)).collect();
                names.extend(fresh);
            }
        }
        names
    }
}

/// The names under which two machines may keep a variable. They leave out a `!`, and where DEFINT and its like can
/// give a bare name a type, they add that type's suffix.
fn as_kept(pair: [Name; 2], dialect: &Dialect) -> Vec<[Name; 2]> {
    let is_bare = pair.iter().all(|name| name.letters.ends_with(char::is_alphanumeric));
    let suffixes: &[&str] =
        if is_bare && dialect.token(Keyword::Defint).is_some() { &["", "%", "#", "$"] } else { &[""] };
    let with =
        |suffix: &&str| pair.each_ref().map(|name| Name { letters: name.letters.replace('!', "") + suffix, ..*name });
    suffixes.iter().map(with).collect()
}
