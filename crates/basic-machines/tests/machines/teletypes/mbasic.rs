//! What the recordings cannot show: files, the prompt, and programs that wreck their own memory. The expected text of
//! the first three tests is the original's, on the oracle's disk.

use basic_machines::{Config, Model, Step, Stop};

use super::{pokes, run_slice};
use crate::bench::Bench;
use crate::dice::Dice;

/// Types at the prompt, saving and restoring the machine at every stop, and gives what follows the last `RUN`.
fn typed(text: &str) -> String {
    let mut bench = Bench::at_prompt(&Config::new(Model::Mbasic));
    bench.queue_text(text);
    while bench.machine.run(u64::MAX, Step::Statement, &mut bench.host) != Stop::Starved {
        bench.save_and_restore();
    }
    bench.host.paper.rsplit("\nRUN\n").next().unwrap().trim_end_matches("Ok\n").into()
}

fn run(listing: &str) -> String {
    typed(&format!("{listing}\nRUN\n"))
}

#[test]
fn sequential_files_give_back_their_items() {
    let listing = r#"50 OPEN "O",2,"S":WRITE #2,"A,B",-1.5:PRINT #2,1;2,"X  Y ":CLOSE
60 OPEN "I",2,"S":INPUT #2,A$,A,B,C,B$:PRINT A$;A;B;C;B$;"|";EOF(2)
70 INPUT #2,A"#;
    assert_eq!(run(listing), "A,B-1.5  1  2 X  Y|-1 \nInput past end in 70\n");
}

#[test]
fn random_files_keep_their_fields() {
    let listing = r#"10 OPEN "R",1,"R.DAT",20:FIELD 1,10 AS N$,4 AS V$
20 LSET N$="ADA":LSET V$=MKS$(1.5):PUT 1,2:RSET N$="BOB":PUT 1
30 GET 1,2:PRINT N$;CVS(V$);LOC(1);LOF(1);EOF(1):GET 1:PRINT N$:GET 1,30:PRINT EOF(1)
40 WRITE #1,"A",2:PUT 1,1:GET 1,1:INPUT #1,A$,B:PRINT A$;B"#;
    assert_eq!(run(listing), "ADA        1.5  2  1 -1 \n       BOB\n-1 \nA 2 \n");
}

#[test]
fn chain_keeps_what_is_in_common() {
    let listing = r#"10 OPEN "O",1,"NEXT.BAS":PRINT #1,"10 PRINT A;B;C$;D(2);E$(1)":PRINT #1,"20 PRINT 9":CLOSE
20 A=1:B=2:C$="LIT":DIM D(3),E$(2):D(2)=7:E$(1)="X"+"Y"
30 COMMON A,C$,D(),E$()
40 CHAIN "NEXT""#;
    assert_eq!(run(listing), " 1  0 LIT 7 XY\n 9 \n");
}

#[test]
fn a_program_that_has_run_can_be_changed_renumbered_saved_and_merged() {
    let session = "1 GOTO 3\n3 PRINT \"B\"\nRUN\n2 REM\nRENUM\nSAVE \"P\"\nNEW\n25 END\nMERGE \"P\"\nDELETE 20\nLIST\n";
    let paper = typed(session);
    assert!(paper.ends_with("LIST\n10 GOTO 30\n25 END\n30 PRINT \"B\"\n"), "{paper}");
}

#[test]
fn cls_is_a_form_feed_unless_errors_are_trapped() {
    assert_eq!(run("1 CLS:PRINT 1:ON ERROR GOTO 2:CLS\n2 PRINT ERR:END"), "\x0c 1 \n 2 \n");
}

#[test]
fn no_poke_keeps_the_host_out() {
    let work = "DEF FNA$(X$)=X$+\"X\":FOR I=1 TO 3:A$(I)=FNA$(A$(I-1)):GOSUB 4:READ LONG:RESTORE:PRINT FRE(\"\"):NEXT";
    let mut dice = Dice::new(0);
    for _ in 0..300 {
        let pokes = pokes(&[(0x788, 20), (0xA65, 160), (0xBB4, 20), (0x61C9, 400), (0xEBE0, 36)], &mut dice);
        let mut bench = Bench::at_prompt(&Config::new(Model::Mbasic));
        bench.queue_text(&format!("1 {work}\n2 WHILE 0:WEND:GOTO 1:DATA 1\n4 {pokes}:RETURN\n"));
        bench.queue_text("RUN\nLIST\nGOTO 1\n5 REM\nRENUM\nRUN\n");
        for _ in 0..12 {
            run_slice(&mut *bench.machine, 400_000);
            let basic = bench.machine.basic();
            assert!(basic.variables().len() + basic.frames().len() < 0x1_0000);
        }
    }
}
