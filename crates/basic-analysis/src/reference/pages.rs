//! The manual's pages of keywords and addresses, which are made from the tables.

use std::collections::BTreeMap;

use basic_syntax::{Dialect, Model};

use super::{addresses, keyword};

const KEYWORDS_OPENING: &str = "# Keywords

What each keyword does on each machine, as [an editor](editors.md) shows it. Square brackets hold what may be left out. The
CoCo's include those of Disk BASIC. This page is made from `crates/basic-analysis/src/reference/keywords.txt`.

| keyword | machines | what it does |
| --- | --- | --- |
";

const ADDRESSES_OPENING: &str = "# Addresses

The addresses that listings most often PEEK, POKE or call, as [an editor](editors.md) shows them. They are the originals'; each
machine's own page says what basic-run leaves out. A program that uses one with a star is not [renumbered or
crunched](editors.md#what-stops-them) unasked. This page is made from `crates/basic-analysis/src/reference/addresses.txt`.
";

fn dialects() -> impl Iterator<Item = &'static Dialect> {
    Model::ALL.iter().map(|&model| Dialect::of(model).with_disk())
}

/// Every dialect's keywords as a page of Markdown, in the order of the alphabet.
pub fn keywords_page() -> String {
    let mut rows = BTreeMap::<_, Vec<&str>>::new();
    for dialect in dialects() {
        let spellings = dialect.keywords().flat_map(|it| if it.1 == "GO" { vec!["GOTO", "GOSUB"] } else { vec![it.1] });
        for row in spellings.filter_map(|spelling| keyword(dialect, spelling)) {
            let machines = rows.entry((row.words().next(), row.form, row.meaning)).or_default();
            machines.extend(Some(dialect.model.name()).filter(|name| machines.last() != Some(name)));
        }
    }
    let row = |((_, form, meaning), machines): ((_, &str, &str), Vec<&str>)| {
        let machines = if machines.len() == Model::ALL.len() { "all".into() } else { machines.join(", ") };
        format!("| `{form}` | {machines} | {} |\n", escaped(meaning))
    };
    KEYWORDS_OPENING.to_owned() + &rows.into_iter().map(row).collect::<String>()
}

/// Every machine's addresses as a page of Markdown.
pub fn addresses_page() -> String {
    let mut page = ADDRESSES_OPENING.to_owned();
    for dialect in dialects() {
        let title = basic_machines::spec(dialect.model).title;
        page += &format!("\n## {title}\n\n| address | hexadecimal | what it is |\n| --- | --- | --- |\n");
        let mut rows = addresses(dialect);
        rows.sort_by_key(|row| *row.range.start());
        for row in rows {
            let star = if row.role.is_some() { " \\*" } else { "" };
            page += &format!("| {}{star} | {:04X} | {} |\n", row.heading(), row.range.start(), escaped(row.meaning));
        }
    }
    page
}

fn escaped(text: &str) -> String {
    ["\\", "*", "_", "<"].into_iter().fold(text.to_owned(), |text, sign| text.replace(sign, &format!("\\{sign}")))
}
