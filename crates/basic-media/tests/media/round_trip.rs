//! Whatever is written reads back the same.

use basic_media::{Contents, File, Format, ReadOptions, WriteError, list, read, read_files, write, write_file};
use basic_syntax::{C64, COCO, Dialect, GENERIC, Line, MC10, Model, Program, SPECTRUM, ZX81};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Pieces of text that mean something to one reader or another.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "\"", " ", ":", "REM", "DATA", "LET ", "PRINT", "THEN", "TO", "LN", "=", "1", ".5", "A", "a", "'", "\\", "%", "#", "{",
    "}", "[", "]", "{CLR}", "[DOWN]", "[<A>]", "{$41}", "{=41}", "{A}", ":rem 12", "\\a", "`", "*", "<", ">", "?", "\n10 ",
];

fn dialect() -> impl Strategy<Value = &'static Dialect> {
    select(Vec::from_iter(Dialect::all()))
}

fn line(dialect: &'static Dialect) -> impl Strategy<Value = Line> {
    let words = select(AWKWARD).prop_map(|word| dialect.characters.encode(word).unwrap_or_default());
    let piece = prop_oneof![3 => words, 1 => vec(any::<u8>(), 1..3)];
    (0..12_000_u16, vec(piece, 0..12), any::<bool>()).prop_map(|(number, pieces, is_typed)| {
        let mut text = if is_typed { dialect.tokenise(&pieces.concat()) } else { pieces.concat() };
        text.retain(|&code| code != 0 || !dialect.behaviour.zero_ends_line);
        Line { number, text }
    })
}

fn program() -> impl Strategy<Value = (&'static Dialect, Program)> {
    dialect().prop_flat_map(|dialect| {
        (vec(line(dialect), 0..5), vec(any::<u8>(), 0..8), any::<bool>()).prop_map(
            move |(mut lines, tail, is_sorted)| {
                if is_sorted {
                    lines.sort_by_key(|line| line.number);
                }
                (dialect, Program { lines, tail, ..Program::default() })
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

    #[test]
    fn any_program_is_listed_as_ascii_that_reads_back((dialect, program) in program()) {
        let text = list(dialect, &program);
        prop_assert!(text.bytes().all(|byte| byte.is_ascii_graphic() || b" \n".contains(&byte)), "{text}");
        prop_assert_eq!(read(text.as_bytes(), &ReadOptions::for_dialect(dialect)).map(|it| it.program), Ok(program), "{}", text);
    }

    #[test]
    fn whatever_text_is_read_can_be_listed(dialect in dialect(), words in vec(select(AWKWARD), 0..24)) {
        if let Ok(listing) = read(format!("5 REM\n10 {}", words.concat()).as_bytes(), &ReadOptions::for_dialect(dialect)) {
            let text = list(dialect, &listing.program);
            prop_assert_eq!(read(text.as_bytes(), &ReadOptions::for_dialect(dialect)).map(|it| it.program), Ok(listing.program), "{}", text);
        }
    }
}

#[test]
fn a_number_at_the_start_of_a_line_stays_apart_from_the_lines_own() {
    for dialect in Dialect::all() {
        for typed in ["20 STOP", " 20 STOP", "2 0 STOP", "2.5 STOP"] {
            let text = dialect.tokenise(&dialect.characters.encode(typed).unwrap());
            let program = Program { lines: vec![Line { number: 1, text }], ..Program::default() };
            let listed = list(dialect, &program);
            let again = read(listed.as_bytes(), &ReadOptions::for_dialect(dialect));
            assert_eq!(again.map(|it| it.program), Ok(program), "{dialect:?}: {listed}");
        }
    }
}

fn sample(dialect: &Dialect) -> Program {
    let typed = |text| dialect.tokenise(&dialect.characters.encode(text).unwrap());
    let lines = (1..=40).map(|number| Line { number, text: typed("IF A>1.5 THEN PRINT \"HELLO\"") }).collect();
    Program { lines, start_line: dialect.behaviour.saves_variables.then_some(7), ..Program::default() }
}

#[test]
fn every_format_is_known_by_its_contents_and_holds_the_program() {
    for dialect in Model::ALL.iter().copied().map(Dialect::of) {
        let program = sample(dialect);
        let files = [File { name: "DEMO".into(), contents: Contents::Program(program.clone()) }];
        for &format in Format::written_for(dialect.model) {
            let again = read(&write(&files, dialect, format).unwrap(), &ReadOptions::default()).unwrap();
            assert_eq!(again.model(), dialect.model, "{format}");
            assert_eq!(
                (&again.program.lines, again.program.start_line),
                (&program.lines, program.start_line),
                "{format}"
            );
        }
    }
}

#[test]
fn what_a_program_saves_it_can_load() {
    let bytes: Vec<u8> = (0..600_u32).map(|index| (index * 7) as u8).collect();
    let memory = |entry| Contents::Memory { address: 30_000, entry, bytes: bytes.clone() };
    let array = |name| Contents::Array { name, bytes: bytes.clone() };
    let data = || Contents::Data(bytes.clone());
    #[rustfmt::skip]
    let cases = [
        (&C64, memory(None)), (&C64, data()), (&C64, Contents::Memory { address: 0x4141, entry: None, bytes: b"TEXT".into() }),
        (&COCO, memory(Some(30_001))), (&COCO, data()), (&MC10, array(0)),
        (&SPECTRUM, memory(None)), (&SPECTRUM, array(0x81)), (&SPECTRUM, array(0xC2)), (&GENERIC, data()),
    ];
    for (dialect, contents) in cases {
        let file = File { name: "KEPT".into(), contents };
        let (extension, bytes) = write_file(&file, dialect).unwrap();
        assert_eq!(read_files(&bytes, dialect, &format!("KEPT.{extension}")), Ok(vec![file]), "{dialect:?}");
    }
}

#[test]
fn a_recording_that_no_cassette_could_hold_is_refused() {
    let file = File { name: String::new(), contents: Contents::Data(vec![0xFF; 60_000]) };
    assert_eq!(write(&vec![file; 270], &SPECTRUM, Format::Wav), Err(WriteError::TooLong));
}

#[test]
fn a_zx81_file_is_written_back_byte_for_byte() {
    let original = include_bytes!("../../../../tests/inputs/same/zx81/lantern/program.p");
    assert_eq!(write(&read(original, &ReadOptions::default()).unwrap().files, &ZX81, Format::P).unwrap(), original);
}

#[test]
fn every_kind_of_saved_variable_is_listed_as_it_was_written() {
    let variables = "Var a: Num = -3\nVar b: Num = 3.0\nVar pi2: Num = 6.25\nVar c: NumArray(2, 1) = 0.1, 100000\n\
                     Var d$: Str = \"x\\{34}\\a\"\nVar e$: StrArray(2, 2) = \"ab  \"\nVar f: NumFOR = 1, 9, 2, 10, 2\n";
    let text = format!("Auto 10\n{variables}10 STOP\n");
    let listing = read(text.as_bytes(), &ReadOptions::for_dialect(&SPECTRUM)).unwrap();
    assert_eq!(listing.program.tail[..12], [0x61, 0, 0xFF, 0xFD, 0xFF, 0, 0x62, 0x82, 0x40, 0, 0, 0]);
    assert_eq!(list(&SPECTRUM, &listing.program), text);
}

#[test]
fn a_damaged_file_causes_no_panic_and_a_cut_one_loses_no_line_in_silence() {
    for dialect in [&COCO, &C64, &ZX81, &SPECTRUM] {
        let program = Program { lines: sample(dialect).lines[..2].to_vec(), ..Program::default() };
        let files = [File { name: "DEMO".into(), contents: Contents::Program(program.clone()) }];
        for &format in Format::written_for(dialect.model)
            .iter()
            .filter(|it| !matches!(it, Format::Wav | Format::Text | Format::D64 | Format::Dsk | Format::PulseTap))
        {
            let whole = write(&files, dialect, format).unwrap();
            let options = ReadOptions::default().named(format!("x.{}", format.extension()));
            for at in 0..whole.len() {
                let mut damaged = whole.clone();
                damaged[at] ^= 0xFF;
                drop(read(&damaged, &options));
                // A .prg has no length, so one that is cut between two lines passes for a shorter program.
                let cut = read(&whole[..at], &options);
                assert!(
                    format == Format::Prg || cut.is_err() || cut.unwrap().program.lines == program.lines,
                    "{format} {at}"
                );
            }
        }
    }
}
