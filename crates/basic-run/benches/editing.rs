//! How long the language server takes over a long listing after each key. See `docs/speed.md`.

use basic_analysis::{Document, Numbering};
use basic_media::ReadOptions;
use basic_syntax::{Dialect, Model};
use divan::Bencher;

const LINES: usize = 1000;

fn main() {
    divan::main();
}

/// A thousand lines of the machine's bundled games, over and over, less those that are too long for so many to fit its
/// memory. Their jumps go astray, so `check` has much to say.
fn listing(model: Model) -> String {
    let games = basic_listings::LISTINGS.iter().filter(|game| game.machine == model.name());
    let rows = games.flat_map(|game| game.text.lines()).filter_map(|row| row.split_once(' '));
    let bodies: Vec<&str> = rows.filter(|(number, _)| number.parse::<u16>().is_ok()).map(|(_, body)| body).collect();
    let mut texts = (10..=80).rev().step_by(5).map(|longest| {
        let short = bodies.iter().filter(|body| body.len() <= longest).cycle().take(LINES);
        (1..).zip(short).map(|(number, body)| format!("{} {body}\n", number * 5)).collect::<String>()
    });
    texts.find(|text| Document::new(text, &ReadOptions::for_machine(model)).listing().is_ok()).unwrap()
}

fn machines() -> impl Iterator<Item = Model> {
    Model::ALL.iter().copied().filter(|model| basic_listings::LISTINGS.iter().any(|game| game.machine == model.name()))
}

/// What follows a key: reading, and every finding.
#[divan::bench(args = machines(), sample_count = 20)]
fn check(bencher: Bencher, model: Model) {
    let text = listing(model);
    bencher.bench(|| Document::for_dialect(&text, Dialect::of(model), &ReadOptions::default()).diagnostics());
}

/// The same as a text is opened or saved, when its machine is worked out too.
#[divan::bench(args = machines(), sample_count = 20)]
fn open(bencher: Bencher, model: Model) {
    let text = listing(model);
    bencher.bench(|| Document::new(&text, &ReadOptions::default()).diagnostics());
}

#[divan::bench(args = machines(), sample_count = 20)]
fn colour(bencher: Bencher, model: Model) {
    let document = Document::new(listing(model), &ReadOptions::for_machine(model));
    bencher.bench(|| document.highlights());
}

#[divan::bench(args = machines(), sample_count = 20)]
fn renumber(bencher: Bencher, model: Model) {
    let document = Document::new(listing(model), &ReadOptions::for_machine(model));
    bencher.bench(|| document.renumber(Numbering { step: 2, force: true, ..Numbering::default() }).is_ok());
}
