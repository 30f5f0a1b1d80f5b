//! The clock, and what is seen while a statement runs.

use basic_machines::{Model, Step, Stop};

use super::CLOCK_HZ;
use crate::bench::Bench;

#[test]
fn a_long_statement_is_seen_drawing() {
    let mut bench = Bench::new(Model::Coco, "10 PMODE 4,1:LINE(0,0)-(255,191),PSET,BF");
    let mut lit = || bench.wait(2.0).machine.memory()[0x600..0x1e00].iter().filter(|&&byte| byte == 0xff).count();
    let counts = [lit(), lit(), lit(), lit()];
    assert!(0 < counts[0] && counts[0] < counts[1] && counts[1] < counts[2], "{counts:?}");
    assert_eq!(counts[3], 6144);
}

#[test]
fn strings_that_draw_for_years_give_the_host_its_turn() {
    let listing = r#"10 CLEAR 2000:A$="R1L1":FOR I=1 TO 9:B$(I)=A$:A$=""
        20 FOR J=1 TO 12:A$=A$+"XB$("+CHR$(48+I)+");":NEXT J,I:DRAW A$"#;
    let mut bench = Bench::new(Model::Coco, listing);
    let machine = &bench.wait(20.0).save_and_restore().machine;
    assert_eq!(machine.basic().place().unwrap().line, 20);
    assert!((machine.now() as f64) < 20.1 * CLOCK_HZ);
}

#[test]
fn a_pen_that_is_poked_far_off_the_screen_overflows_nothing() {
    let poked = |statement| format!("10 DIM A(9):PMODE 4:FOR I=199 TO 202:POKE I,255:NEXT:{statement}");
    assert_eq!(Bench::new(Model::Coco, &poked("LINE-(0,9),PSET")).end(), None);
    assert_eq!(Bench::new(Model::Coco, &poked("GET-(0,0),A")).end().unwrap().message, "?FC ERROR");
}

#[test]
fn the_speed_poke_gains_less_than_the_double_speed_one() {
    let cycles = |address: u16| {
        let mut bench = Bench::new(Model::Coco, &format!("10 POKE {address},0:FOR I=1 TO 1000:A=I*I:NEXT"));
        bench.output();
        bench.machine.now() as f64
    };
    let (usual, fast_rom, double) = (cycles(65494), cycles(65495), cycles(65497));
    assert!((1.25..1.6).contains(&(usual / fast_rom)), "{}", usual / fast_rom);
    assert!((usual / double - 2.0).abs() < 0.02);
}

#[test]
fn cutting_a_run_up_and_saving_it_change_nothing() {
    for (model, listing) in [
        (Model::Coco, "10 PMODE 3:CIRCLE(99,99),40:PAINT(99,99):PLAY \"T9CD\":SOUND 9,1:INPUT A:B=TIMER:EXEC 44539"),
        (Model::Coco, "10 POKE 65495,0:FOR I=1 TO 9:PCLS:PRINT I:NEXT:B=TIMER"),
        (Model::Coco, "10 POKE 9000,57:POKE 411,35:POKE 412,40:FOR I=1 TO 400:A=I:NEXT:B=TIMER"),
        (Model::Mc10, "10 POKE 17056,1:POKE 17032,1:FOR I=1 TO 99:PRINT I;:NEXT"),
        (Model::Mc10, "10 SOUND 9,3:INPUT A:B=PEEK(9):EXEC 63589\n20 FOR I=1 TO 99:PRINT I:NEXT"),
    ] {
        let keys = "{wait 1}7{enter}{wait 1}x";
        let (mut whole, mut cut) = (Bench::new(model, listing), Bench::new(model, listing));
        whole.queue_keys(keys).output();
        cut.queue_keys(keys);
        for slice in 0.. {
            if cut.machine.run(cut.machine.now() + 997, Step::Statement, &mut cut.host) == Stop::Ready(None) {
                break;
            }
            if slice % 100 == 0 {
                cut.save_and_restore();
            }
        }
        assert_eq!(cut.machine.now(), whole.machine.now());
        assert!(cut.machine.memory() == whole.machine.memory());
        assert_eq!(cut.host.sound, whole.host.sound);
    }
}
