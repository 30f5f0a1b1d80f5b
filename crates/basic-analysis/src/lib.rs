//! Checks, repairs and compares BASIC listings without running them.

mod check;
mod checksum;
mod diff;
mod document;
mod errata;
mod explain;
mod fix;
mod mend;
mod outline;
mod reading;
mod reference;
mod rewrite;
mod words;
mod xref;

pub use check::{Finding, Severity, check, obstacles};
pub use checksum::{Codes, CodesError, Proof, Scheme};
pub use diff::{Change, Comparison, SharedLine, line_range, marked_line, marked_runs};
pub use document::{
    Completion, Completions, Diagnostic, Document, Escape, Highlight, HighlightKind, Hover, LineLength, Position,
    Reference, RenameError, Repair, RewriteError, Rewritten, Routine, TextEdit, Usage,
};
pub use errata::{Errata, ErrataError, Erratum};
pub use explain::{Explanation, Label, Source, explain_refusal};
pub use fix::{Correction, Decision, Doubt, Fixed, FixedLine, Review, ReviewError, Scan, ScanRow, fix};
pub use outline::{Kind as NameKind, within};
pub use reading::Alternatives;
pub use reference::{addresses_page, keywords_page};
pub use rewrite::{Crunching, Hazard, Numbering, bytes_free};
pub use words::Name;
pub use xref::{CrossReference, Referent, cross_reference};
