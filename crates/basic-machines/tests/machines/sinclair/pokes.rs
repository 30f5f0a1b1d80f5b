//! Whatever a program pokes or runs, the host gets control back.

use basic_machines::{Awaiting, Config, Input, Key, Model, spec};

use super::{BOTH, numbered};
use crate::bench::Bench;
use crate::dice::Dice;

const PREAMBLE: &str =
    "REM 12345678901234567890|DIM A(3,2)|DIM B$(2,4)|LET S$=\"HELLO\"|LET TOTAL=1.5|LET N=2|FOR I=1 TO 3";
const STATEMENTS: &str = "PRINT S$;TOTAL,N|PRINT AT N,N;B$(1);TAB 20;A(N,1)|LET S$=S$(2 TO )+STR$ TOTAL|NEXT I|CLS|\
    LET TOTAL=SIN TOTAL+LN N/SQR N*EXP ATN N|LET N=INT (TOTAL*N-N)+VAL \"N+1\"|LET B$(2)=S$|DIM C(N)|GOSUB 9000|\
    RETURN|PLOT N,TOTAL|LIST 50|LLIST 9000|LPRINT S$,|COPY|INPUT Q|INPUT Q$|PAUSE 2|SAVE \"X\"|LOAD \"X\"|\
    IF INKEY$<S$ THEN PRINT N>TOTAL|FOR J=N TO TOTAL|CLEAR|LET NEWONE=N";
const ZX81_STATEMENTS: &str = "SCROLL|FAST|SLOW|UNPLOT 3,4|CONT";
const SPECTRUM_STATEMENTS: &str = "READ N,S$: RESTORE|PRINT FN F(N,S$)|CIRCLE 99,99,N|DRAW N,9,TOTAL|BEEP .01,N|\
    PRINT #0;INK N;S$''|PRINT SCREEN$ (1,N);ATTR (N,1)|MERGE \"X\"|INPUT AT 9,0;(S$);LINE Q$|OPEN #N,\"P\"|\
    SAVE \"A\" DATA A(): LOAD \"A\" DATA D()|CLEAR 30000|CONTINUE|FOR K=1 TO 24: PRINT: NEXT K";
const SPECTRUM_DEFINITIONS: &str = "DATA 1+1,\"X\": DEF FN F(X,T$)=X+LEN T$";

/// Any byte, but often one that means something to the interpreter.
fn byte(dice: &mut Dice) -> usize {
    let any = dice.below(256);
    dice.pick(&[any, any, any, 0, 0, 1, 255, 255, 13, 14, 23, 64, 92, 118, 126, 128])
}

/// Ordinary statements, among POKEs of the system variables, the program, the variables and the stack, and calls of
/// random machine code.
fn hostile_listing(model: Model, dice: &mut Dice) -> String {
    let (system, system_size, vars, err_sp, code, own, last) = match model {
        Model::Zx81 => (16384, 125, 16400, 16386, 16514, ZX81_STATEMENTS, "REM"),
        _ => (23552, 203, 23627, 23613, 23760, SPECTRUM_STATEMENTS, SPECTRUM_DEFINITIONS),
    };
    let statements: Vec<_> = STATEMENTS.split('|').chain(own.split('|')).collect();
    let mut lines: Vec<String> = PREAMBLE.split('|').map(Into::into).collect();
    let beyond = |pointer: usize, offset: usize| format!("PEEK {pointer}+256*PEEK {}+{offset}", pointer + 1);
    for _ in 0..30 {
        let address = match dice.below(16) {
            0..=2 => (system + dice.below(system_size)).to_string(),
            3 => (code - 5 + dice.below(1500)).to_string(),
            4 | 5 => beyond(vars, dice.below(110)),
            6 => dice.pick(&[beyond(err_sp, 1), beyond(err_sp, 3), "RND*65535".into()]),
            7 => {
                let [low, high] = dice.pick(spec(model).rom.entry_points).address.to_le_bytes().map(usize::from);
                let [a, b, c] = [(); 3].map(|()| byte(dice));
                let bytes = [dice.pick(&[1, 17, 33, 49, 239, a]), b, c, dice.pick(&[205, 195]), low, high, 201];
                lines.extend((code..).zip(bytes).map(|(at, byte)| format!("POKE {at},{byte}")));
                lines.push(format!("LET U=USR {code}"));
                continue;
            }
            _ => {
                lines.push(dice.pick(&statements).into());
                continue;
            }
        };
        lines.push(format!("POKE {address},{}", byte(dice)));
    }
    format!("{}9000 RETURN\n9010 {last}", numbered(&lines, 10))
}

fn survives_pokes(model: Model, seed: u64) {
    let dice = &mut Dice::new(seed);
    let mut bench = Bench::new(model, &hostile_listing(model, dice));
    for _ in 0..20 {
        match bench.run_briefly().machine.awaiting() {
            Awaiting::Command => bench.queue_text(&format!("GOTO {}\n", dice.below(600))),
            Awaiting::Nothing if dice.below(4) > 0 => bench.give(Input::Release(Key::Break)),
            Awaiting::Nothing => bench.give(Input::Press(Key::Break)),
            _ => bench.give(Input::Release(Key::Break)).queue_text(dice.pick(&["7\n", "\n", "5 REM\n"])),
        };
    }
    bench.save_and_restore().look_at_everything();
}

#[test]
fn no_poke_keeps_the_host_out() {
    for model in BOTH {
        (0..30).for_each(|seed| survives_pokes(model, seed));
    }
}

#[test]
fn a_question_that_would_scroll_the_screen_is_not_asked_again() {
    // The ROM's own stream for the lower screen leads to the upper, which has one row.
    let mut bench = Bench::at_prompt(&Config::new(Model::Spectrum));
    bench.enter("POKE 23568,6: POKE 23659,23: POKE 23692,1: PRINT 1'2'3");
    assert_eq!(bench.machine.awaiting(), Awaiting::Key);
}
