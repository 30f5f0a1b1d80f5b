//! Cycles of the 6809 in the Dragon 32's BASIC, where they are not the CoCo's.
//!
//! The routines are the CoCo's, but Extended BASIC is built in and not reached through hooks. A hook that only returns
//! takes 13 cycles.

use basic_time::Cycles;

use super::{Costs, Rereading, coco};

pub const COSTS: Costs = from_coco(coco::COSTS);

/// The same while the SAM fetches from ROM at double speed, in the units of [`coco::FAST_ROM`].
pub const FAST_ROM: Costs = from_coco(coco::FAST_ROM);

const fn from_coco(coco: Costs) -> Costs {
    Costs {
        // Between statements: NEWSTT $849F, which calls the hooks at $019A and $0179 and the whole of POLCAT.
        poll: Cycles(94),
        between: Cycles(35),
        new_line: Cycles(40),
        statement: Cycles(10),
        dispatch: Cycles(51),
        implied_let: Cycles(24),

        // Operands: EVAL $8954, which tests for `FN` and `&` just before functions and brackets.
        factor: Cycles(22),
        factor_previewed: Cycles(6),
        group: Cycles(39),
        around_variable: Cycles(300),
        call: Cycles(207),

        // Bytes and subscripts, whose type $8B26 checks once more; and arrays: ISARY $8B44.
        to_byte: Rereading { cycles: Cycles(51), reads: 1 },
        code_to_byte: Rereading { cycles: Cycles(51), reads: 1 },
        subscript: Rereading { cycles: Cycles(98), reads: 1 },
        array: Cycles(42),

        // Strings: LET $86D7 and STRLIT $8C5B, which each call a hook.
        assign_text: Cycles(95),
        measure_text: Cycles(86),

        // Built-in functions, all from one dispatcher: ISFUN $89CD.
        function: Cycles(126),
        left: Cycles(248),
        right: Cycles(255),
        mid: Rereading { cycles: Cycles(263), reads: 1 },
        instr: Cycles(226),
        string: Cycles(155),
        varptr: Cycles(47),
        mid_assign: Cycles(182),

        // Statements that jump back to NEWSTT, which on the CoCo takes them through Extended BASIC's hook: GOSUB $85C5,
        // FOR $8448, NEXT $8829.
        gosub: Rereading { cycles: Cycles(83), reads: 0 },
        for_loop: Rereading { cycles: Cycles(362), reads: 1 },
        next_repeats: Cycles(23),
        next_ends: Rereading { cycles: Cycles(11), reads: 1 },

        // Other statements: CLEAR $8571, PRINT $903D, INPUT $872B.
        clear: Cycles(121),
        clear_space: Cycles(178),
        print: Cycles(38),
        input: Cycles(51),
        ..coco
    }
}
