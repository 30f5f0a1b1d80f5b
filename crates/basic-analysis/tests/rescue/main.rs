//! `check`, `fix` and the checksums on whole listings. Each diagnostic has its own examples beside it.

mod checksums;
mod damage;
mod documents;
mod rewriting;
mod scans;

use basic_analysis::{Crunching, Document, Fixed, Numbering, Referent, Scan, TextEdit, check, cross_reference, fix};
use basic_media::{Listing, ReadOptions, list};
use basic_syntax::Model;
use damage::{Harm, trials};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BUGGED: &str = include_str!("../../../../listings/fox-and-geese.bugged.bas");

fn read(model: Model, text: &str) -> Listing {
    basic_media::read(text.as_bytes(), &ReadOptions::for_machine(model)).unwrap()
}

fn fixed(model: Model, text: &str) -> Fixed {
    fix(&Scan::read(text.as_bytes(), &ReadOptions::for_machine(model)).unwrap())
}

fn listed(listing: &Listing) -> String {
    list(listing.dialect, &listing.program)
}

/// The sound listings that come with basic-run.
fn ours() -> impl Iterator<Item = Listing> {
    basic_listings::LISTINGS
        .iter()
        .filter(|demo| demo.text != BUGGED)
        .map(|demo| read(Model::named(demo.machine).unwrap(), demo.text))
}

fn codes(listing: &Listing) -> Vec<(u16, &'static str)> {
    check(listing).iter().map(|finding| (finding.line.number, finding.code)).collect()
}

#[test]
fn our_own_listings_are_sound_and_left_alone() {
    for listing in ours() {
        assert_eq!(codes(&listing), []);
        let fixed = fixed(listing.model(), &listed(&listing));
        assert_eq!((fixed.text(), fixed.doubts), (listed(&listing), Vec::new()));
    }
}

#[test]
fn every_misprint_of_the_bugged_listing_is_found() {
    let glued = "glued-keyword";
    let expected = [(1240, glued), (2040, glued), (7020, "twin-constants"), (7080, "syntax"), (7090, "syntax")];
    assert_eq!(codes(&read(Model::Coco, BUGGED)), expected);
}

#[test]
fn only_its_lost_spaces_are_certain() {
    assert_eq!(fixed(Model::Coco, BUGGED).text(), BUGGED.replace("CTHEN", "C THEN").replace("JTHEN", "J THEN"));
}

#[test]
fn seeded_damage_is_found_and_undone() {
    for harm in [Harm::LostBracket, Harm::MisreadKeyword] {
        let all: Vec<_> = ours().flat_map(|listing| trials(&listing, harm, 4, 1)).collect();
        let failed: Vec<&str> = all.iter().filter(|trial| !trial.passed).map(|trial| trial.row.as_str()).collect();
        assert!(all.len() > 20 && failed.len() <= 1, "{harm:?}: {failed:#?}");
    }
}

#[test]
fn the_cross_reference_tells_setting_from_reading() {
    let listing = read(Model::C64, "10 SPEED=1:GOSUB 30\n20 PRINT SP;SP(1):GOTO 40\n30 RETURN");
    let references = cross_reference(listing.dialect, &listing.program);
    let told: Vec<_> =
        references.iter().map(|it| (it.kind, format!("{} {:?} {:?}", it.name, it.set, it.used))).collect();
    let expected = [
        (Referent::Variable, "SP {10} {20}"),
        (Referent::Array, "SP() {} {20}"),
        (Referent::Line, "30 {30} {10}"),
        (Referent::Line, "40 {} {20}"),
    ];
    assert_eq!(told, expected.map(|(kind, text)| (kind, text.to_owned())));
}

const SCRAPS: &[&str] = &[
    "PRINT", "PR1NT", "IF", "THEN", "ELSE", "G0TO", "GOSUB", "FOR", "T0", "NEXT", "DEF", "FN", "DATA", "READ", "REM",
    "DRAW", "PLAY", "LET", "USR", "SYS", "DIM", "ON", "A", "O", "l", "A$", "1", "10", "1E30", "=", "(", ")", "\"", ",",
    ":", "-", " ", "?", "é", "π", "£", "\n", "\n10 ", "\n2O ", "\n30",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_causes_a_panic_or_loses_a_row(
        model in prop::sample::select(Model::ALL),
        scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..30),
    ) {
        let options = ReadOptions::for_machine(model);
        let text = format!("5 STOP\n10 {}", scraps.concat());
        let fixed = fixed(model, &text);
        for (row, _) in (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty()) {
            prop_assert!(fixed.left_out.contains(&row) || fixed.lines.iter().any(|line| line.rows.contains(&row)));
        }
        let document = Document::new(text.as_str(), &options);
        prop_assert!(document.highlights().iter().all(|it| text.get(it.range.clone()).is_some()));
        prop_assert!(document.diagnostics().iter().all(|it| text.get(it.range.clone()).is_some()));
        prop_assert!(document.routines().iter().all(|it| text.get(it.range.clone()).is_some()));
        for offset in (0..text.len() + 2).step_by(7) {
            prop_assert!(document.hover(offset).is_none_or(|it| text.get(it.range).is_some()));
            let edits = document.rename(offset, "Q").unwrap_or_default();
            prop_assert!(edits.is_sorted_by(|one, next| one.range.end <= next.range.start));
        }
        let crunching = Crunching { abbreviate: true, force: true, ..Crunching::default() };
        for new in [document.renumber(Numbering::default()), document.crunch(crunching)].into_iter().flatten() {
            prop_assert_eq!(TextEdit::apply(&new.edits, &text), new.document.text());
        }
    }
}
