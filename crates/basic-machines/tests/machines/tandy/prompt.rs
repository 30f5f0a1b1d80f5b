//! The keyboard, the prompt and the options.

use basic_machines::{Config, Input, Key, Model, spec};

use super::{BOTH, with_disk};
use crate::bench::Bench;

#[test]
fn break_stops_a_program_and_cont_goes_on() {
    for model in BOTH {
        let mut bench = Bench::new(model, "10 IF A=0 THEN 10\n20 PRINT A");
        assert_eq!(bench.queue_keys("{break}").end(), None);
        assert_eq!(bench.queue_text("a=3:cont\n").wait(1.0).screen(), "\nBREAK IN 10\nOK\nA=3:CONT\n 3\nOK");
    }
}

#[test]
fn lines_are_typed_corrected_and_listed() {
    for model in BOTH {
        let mut bench = Bench::new(model, "10 END");
        bench.queue_keys("xx{delete}5?2*4{backspace}3{enter}").wait(6.0).queue_text("CLS:LIST\n").wait(1.0);
        assert_eq!(bench.screen(), "5 PRINT2*3\n10 END\nOK");
    }
}

#[test]
fn control_types_keywords_on_the_mc10() {
    assert_eq!(
        Bench::new(Model::Mc10, "10 END").queue_keys("{ctrl+9}{ctrl+b}(-2){enter}").wait(4.0).screen(),
        "OK\nPRINTABS(-2)\n 2\nOK"
    );
}

#[test]
fn lines_are_edited_deleted_and_renumbered() {
    let mut bench = Bench::new(Model::Coco, "1 GOTO 3\n2 REM\n3 PRINT 1:GOSUB 9");
    bench.queue_text("EDIT 3\nS1C7\nDEL 2\nCLS:RENUM 100\nLIST\n").wait(2.0);
    assert_eq!(bench.screen(), "UL 9 IN 110\nOK\nLIST\n100 GOTO 110\n110 PRINT 7:GOSUB 9\nOK");
}

#[test]
fn the_joystick_has_two_axes_and_a_button() {
    let listing = "10 IF PEEK(65280) AND 1 THEN 10\n20 PRINT JOYSTK(0);JOYSTK(1);JOYSTK(2)";
    assert_eq!(Bench::new(Model::Coco, listing).queue_keys("{joy up+right+fire}").output(), " 63  0  32");
}

/// The figures that the manuals give for `PRINT MEM` on a machine that has just been switched on.
#[test]
fn free_memory_follows_the_options() {
    let with_ram = |model, kilobytes| {
        let mut config = Config::new(model);
        config.ram = Some(kilobytes);
        config
    };
    for (config, free) in [
        (with_ram(Model::Coco, 32), 24871),
        (with_ram(Model::Coco, 16), 8487),
        (with_disk(), 22823),
        (with_ram(Model::Mc10, 20), 19526),
        (with_ram(Model::Mc10, 4), 3142),
    ] {
        let screen = Bench::configured(&config, "10 NEW").queue_text("CLS:PRINT MEM\n").wait(1.0).screen();
        assert_eq!(screen, format!(" {free}\nOK"));
    }
}

#[test]
fn a_program_that_fits_with_tape_may_not_with_disk() {
    let listing = "10 DIM A(4700)";
    assert_eq!(Bench::new(Model::Coco, listing).end(), None);
    assert_eq!(Bench::configured(&with_disk(), listing).end().unwrap().message, "?OM ERROR");
}

/// What a key types while some others are held.
fn typed_by(model: Model, keys: &[Key]) -> String {
    let mut bench = Bench::new(model, "10 INPUT A$");
    keys.iter().for_each(|&key| bench.machine.input(0, Input::Press(key)));
    bench.wait(0.1).machine.text().rows[0][2..].iter().map(|cell| cell.symbol).collect()
}

#[test]
fn each_key_types_what_its_cap_shows() {
    for model in BOTH {
        for cap in spec(model).keyboard.rows.iter().copied().flatten().filter(|cap| cap.label.len() == 1) {
            assert!(typed_by(model, &[cap.key]).starts_with(cap.label), "{cap:?}");
            let is_typed = |legend: &str| legend.chars().all(|symbol| symbol.is_ascii_uppercase() || symbol == '$');
            if let Some(keyword) = cap.legends.get(1).filter(|legend| is_typed(legend)) {
                assert!(typed_by(model, &[Key::Control, cap.key]).starts_with(keyword), "{cap:?}");
            }
            if let Some(block) =
                cap.legends.first().filter(|legend| legend.starts_with(|sign| ('▀'..='▟').contains(&sign)))
            {
                assert!(typed_by(model, &[Key::Shift, cap.key]).starts_with(block), "{cap:?}");
            }
        }
    }
}

#[test]
fn graphics_pages_are_given_up_for_a_program_that_needs_their_room() {
    for (lines, first_page, typed) in [(130, 0x12, "PCLEAR 2"), (148, 0x06, "POKE 25,6:NEW")] {
        let listing: String = (1..=lines).map(|number| format!("{number} REM{}\n", "X".repeat(200))).collect();
        let mut bench = Bench::new(Model::Coco, &listing);
        bench.output();
        assert_eq!(bench.machine.memory()[25], first_page);
        assert_eq!(bench.host.notes, [format!("typed {typed} first, so that the program fits")]);
    }
}
