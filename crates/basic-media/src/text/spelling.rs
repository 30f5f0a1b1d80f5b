//! How one file spells its machine's characters.

use std::collections::BTreeSet;

use basic_syntax::{Dialect, Model};

use super::Convention;

/// The conventions of a file, once they are all decided.
#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    pub dialect: &'static Dialect,
    pub escapes: Convention,
    /// Keywords are in small letters.
    pub lower_case: bool,
    /// Characters up to 255 are the machine's own codes.
    pub raw: bool,
    /// Spaces at the ends of lines are padding, even after REM.
    pub padded: bool,
    /// The Sinclair variables that are spelt like keywords, in capitals.
    pub variables: BTreeSet<String>,
}

impl Spelling {
    /// The spelling that `list` writes.
    pub fn canonical(dialect: &'static Dialect) -> Self {
        let escapes = match dialect.model {
            Model::C64 => Convention::Petcat,
            Model::Zx81 => Convention::Zxtext2p,
            Model::Spectrum => Convention::Zmakebas,
            _ => Convention::Plain,
        };
        let lower_case = dialect.model == Model::C64;
        Self { dialect, escapes, lower_case, raw: false, padded: true, variables: BTreeSet::new() }
    }

    pub fn is_sinclair(&self) -> bool {
        self.dialect.number_marker().is_some()
    }

    pub fn case(&self) -> Convention {
        if self.lower_case { Convention::LowerCase } else { Convention::UpperCase }
    }
}
