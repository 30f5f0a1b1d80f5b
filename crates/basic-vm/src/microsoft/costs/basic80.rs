//! States of the 8080 in BASIC-80 5.21, for the work that it shares with the earlier versions. The rest of its costs
//! stand beside its own routines, in `typed` and `compile::typed`.

use basic_time::Cycles;

use super::{Costs, Depths, altair};

pub const COSTS: Costs = Costs {
    // Between statements: NEWSTT $129F, GONE4.
    poll: Cycles(73),
    between: Cycles(84),
    new_line: Cycles(92),

    // Searching for a line: FNDLIN, DCOMPR $43CD.
    line_passed: Cycles(172),
    line_near: Cycles(13),
    same_page: Cycles(13),

    // Moving memory up: BLTUC.
    move_block: Cycles(114),
    move_byte: Cycles(76),
    move_same_page: Cycles(13),

    // Room for strings: GETSPA $473C, PUTNEW, FRETMP, MOVSTR.
    allocate: Cycles(181),
    push_temporary: Cycles(335),
    release: Cycles(125),
    temporary_popped: Cycles(33),
    temporary_released: Cycles(110),
    reclaimed: Cycles(44),
    copy: Cycles(21),
    copy_byte: Cycles(44),

    // Measuring, comparing and slicing them: STRLTI, STRCMP $465C, MID$ $4983, LHSMID $4A60.
    measure_text: Cycles(243),
    measure_character: Cycles(59),
    compare_character: Cycles(93),
    compare_differs: Cycles(106),
    compare_right_ends: Cycles(17),
    compare_left_ends: Cycles(35),
    mid_within: Cycles(30),
    mid_limited: Cycles(9),
    mid_assign_character: Cycles(49),

    // Collecting garbage: GARBA2, DVARS, GRBPAS $4837.
    collect_pass: Cycles(10),
    collect_move: Cycles(87),
    collect_temporary: Cycles(105),
    collect_variable: Cycles(245),
    collect_array: Cycles(268),
    collect_text_array: Cycles(407),
    collect_element: Cycles(92),
    collect_empty: Cycles(51),
    collect_moved: Cycles(129),
    collect_lower: Cycles(238),
    collect_highest: Cycles(305),

    // Searching for DATA: DATLOP.
    data_search: Cycles(65),
    data_line: Cycles(89),

    // CLEARC, less closing the files.
    clear: Cycles(1884),

    // Printing, less the devices' own work: STRPRT, CRDO, LIST4.
    print_text: Cycles(121),
    print_character: Cycles(67),
    new_print_line: Cycles(48),
    list_line: Cycles(1100),
    list_character: Cycles(400),

    ..Costs::FREE
};

/// The compiler's own depths are in `compile::typed`.
pub const DEPTHS: Depths = Depths { check: 4, ..altair::DEPTHS };
