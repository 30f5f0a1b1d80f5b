//! A machine's hooks are called where the ROM has its vectors, and can go on where machine code would.

use basic_vm::microsoft::{Code, Hooks, Resume};

use super::*;

const NONE: Hooks = Hooks { between: false, statement: false, error: false, operand: false };

/// Runs a program to its end. `code` stands for the machine code of each hook, which is saved in the middle of.
fn run(version: Version, listing: &str, hooks: Hooks, mut code: impl FnMut(&mut Basic, Hook)) -> (String, Basic) {
    let (mut basic, mut bench) = (started(version, listing), Bench::default());
    loop {
        basic.set_hooks(hooks);
        if let Exit::Ready(_) = basic.run(&mut bench, Cycles::NEVER, Step::Never) {
            return (bench.paper.replace(['\r', '\x1D'], "|"), basic);
        }
        basic = Basic::restore(version, &basic.save()).unwrap();
        if let Some(hook) = bench.hook.take() {
            code(&mut basic, hook);
        }
    }
}

#[test]
fn hooks_that_do_nothing_change_nothing() {
    let listing = "10 FOR I=1 TO 2:GOSUB 30:NEXT\n20 PRINT 1/0\n30 PRINT I:RETURN";
    for version in Version::ALL {
        let hooks = Hooks { statement: true, error: true, ..NONE };
        let [plain, hooked] = [NONE, hooks].map(|hooks| run(version, listing, hooks, |_, _| {}));
        assert_eq!((plain.0, plain.1.now()), (hooked.0, hooked.1.now()));
    }
}

#[test]
fn the_hook_between_statements_is_told_which_have_jumped() {
    let listing = "10 RUN 20\n20 FOR I=1 TO 2:NEXT:GOSUB 40\n30 END\n40 GOTO 50\n50 RETURN";
    let mut jumps = Vec::new();
    run(Version::Coco, listing, Hooks { between: true, ..NONE }, |basic, hook| {
        assert!(matches!(basic.ram[basic.text_pointer()], 0 | b':'));
        jumps.push(hook == Hook::Between { has_jumped: true });
    });
    assert_eq!(jumps, [true, true, true, true, true, false, false]);
}

#[test]
fn a_wedge_can_add_a_statement_or_a_prefix() {
    let mut count = 0;
    let (paper, _) = run(Version::C64, "10 !:!\n20 @INPUT A:PRINT A", Hooks { statement: true, ..NONE }, |basic, _| {
        let first = basic.text_pointer() + 1;
        if basic.ram[first] == b'!' {
            count += 1;
            basic.set_text_pointer(first + 1);
            basic.resume(Resume::BeforeBreakCheck);
        } else {
            basic.set_text_pointer(if basic.ram[first] == b'@' { first } else { first - 1 });
            basic.resume(Resume::Statement);
        }
    });
    assert_eq!((count, paper.as_str()), (2, "?| 1||"));
}

#[test]
fn an_error_can_be_passed_over_or_exchanged() {
    let hooks = Hooks { error: true, ..NONE };
    let (paper, _) = run(Version::C64, "10 X=1/0:PRINT\"ON\":NEXT", hooks, |basic, _| {
        match basic.trapped_error().and_then(Error::code) {
            Some(Code::DivisionByZero) => basic.resume(Resume::BeforeBreakCheck),
            _ => basic.report_error(Code::Overflow.into()),
        }
    });
    assert_eq!(paper, "ON||?OVERFLOW  ERROR IN 10");
}

#[test]
fn a_program_that_pokes_its_line_number_is_in_that_line_until_the_next() {
    let listing = "10 GOSUB 30:POKE 57,77:PRINT PEEK(57);:GOSUB 30\n20 PRINT PEEK(57);:END\n30 PRINT PEEK(57);:RETURN";
    assert_eq!(run(Version::C64, listing, NONE, |_, _| {}).0, " 30| 77| 30| 20|");
}

#[test]
fn only_a_program_that_reads_the_last_variable_has_it_noted() {
    let noted = |listing: &str| {
        let basic = run(Version::C64, listing, NONE, |_, _| {}).1;
        basic.ram.word_le(71).saturating_sub(basic.variables_start())
    };
    assert_eq!(noted("10 A=1:B=2:POKE 2,PEEK(70+B)+PEEK(1)\n20 POKE 2,PEEK( 72)"), 9);
    assert_eq!(noted("10 A=1:B=2:SYS 828"), 9);
    assert_eq!(noted("10 A=1:B=2:POKE 2,PEEK(53280):SYS B"), 0);
}
