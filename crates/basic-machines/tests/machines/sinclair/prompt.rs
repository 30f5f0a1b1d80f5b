//! Typing, tapes and dumps of the ROM, where both machines do the same.

use basic_machines::{Config, Model};

use super::BOTH;
use crate::bench::Bench;

#[test]
fn a_long_typed_line_is_stored_whole() {
    for model in BOTH {
        let mut bench = Bench::at_prompt(&Config::new(model));
        bench.enter(&format!("1 REM {}", "X".repeat(5000)));
        assert_eq!(bench.machine.basic().program().lines[0].text.len(), 5001);
    }
}

#[test]
fn typed_text_can_give_any_code_by_its_number() {
    for model in BOTH {
        let mut bench = Bench::at_prompt(&Config::new(model));
        bench.queue_text("1 REM \u{F090}\u{F0F5}\n\n\n\n");
        assert!(bench.wait(0.03).machine.is_typing());
        assert!(!bench.wait(5.0).machine.is_typing());
        assert_eq!(bench.machine.basic().program().lines[0].text[1..], [0x90, 0xF5]);
    }
}

#[test]
fn a_dump_supplies_the_roms_bytes_and_its_font() {
    for (model, size) in [(Model::Zx81, 0x2000), (Model::Spectrum, 0x4000)] {
        let command = format!("LPRINT PEEK 1000;PEEK {}", size - 1);
        let mut without = Bench::at_prompt(&Config::new(model));
        assert!(without.enter(&command).host.notes[0].contains("--rom"));

        let dump = (0..size).map(|address: u32| (address % 251) as u8).collect();
        let mut with = Bench::at_prompt(&Config { rom: vec![dump], ..Config::new(model) });
        with.save_and_restore().enter(&command.replace("LPRINT PEEK 1000;", "LET A=1000*PEEK 1000+"));
        assert_eq!(with.host.notes, [""; 0]);
        assert_eq!(
            with.machine.basic().evaluate(&format!("A-{}", 247_000 + (size - 1) % 251)),
            with.machine.basic().evaluate("0")
        );
    }
}

#[test]
fn a_program_with_a_damaged_line_is_saved_whole() {
    for (model, start, answer) in [(Model::Zx81, 16509, ""), (Model::Spectrum, 23755, "y")] {
        let mut bench = Bench::at_prompt(&Config::new(model));
        let bytes = |bench: &Bench| bench.machine.memory()[start..][..16].to_vec();
        // The second line gets a length that runs past the end of the program.
        let before = bytes(bench.enter(&format!("1 REM AB\n2 REM CD\nPOKE {},99", start + 11)));
        bench.enter(&format!("SAVE \"X\"\n{answer}NEW"));
        assert_ne!(bytes(&bench), before);
        assert_eq!(bytes(bench.enter("LOAD \"X\"")), before);
    }
}
