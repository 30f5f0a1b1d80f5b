//! Cycles of the 6809 in Color BASIC 1.2 and Extended BASIC 1.1.

use basic_time::Cycles;

use super::{Costs, Depths, Rereading};

pub const COSTS: Costs = Costs {
    // Reading a character: CHRGET $009F.
    advance: Cycles(9),
    read_high: Cycles(26),
    read_low: Cycles(35),
    pass_space: Cycles(31),
    carry: Cycles(6),

    // Checking it: ISLETC $B3A2, SYNCHR $B26F.
    letter_test: Cycles(17),
    letter_test_high: Cycles(4),
    expect: Cycles(18),
    expect_open: Cycles(22),
    expect_close: Cycles(26),

    // Reading a line number: LINGET $AF67.
    line_number: Cycles(26),
    line_number_digit: Cycles(51),

    // Passing over a statement or line: DATAN $AEE8.
    skip: Cycles(39),
    skip_statement: Cycles(2),
    skip_ends_at_colon: Cycles(15),
    skip_character: Cycles(42),
    skip_quote: Cycles(4),
    skip_prefixed_token: Cycles(5),
    skip_counts_if: Cycles(9),

    // Between statements: NEWSTT $AD9E and $82B9.
    poll: Cycles(48),
    between: Cycles(22),
    colon: Cycles(5),
    new_line: Cycles(38),
    statement: Cycles(33),
    empty_statement: Cycles(8),
    dispatch: Cycles(38),
    dispatch_extended: Cycles(21),
    implied_let: Cycles(11),

    // Expressions and their operands: FRMEVL $B156, EVAL $B223.
    begin_expression: Cycles(45),
    level: Cycles(68),
    factor: Cycles(40),
    factor_reread: Cycles(22),
    factor_reread_prefix: Cycles(7),
    factor_previewed: Cycles(69),
    check_number: Cycles(35),
    numeric_saving: Cycles(1),
    digit_literal: Cycles(4),
    point_literal: Cycles(13),
    text_literal: Cycles(44),
    plus: Cycles(19),
    minus: Cycles(55),
    not: Cycles(77),
    group: Cycles(25),
    around_variable: Cycles(375),
    sees_end: Rereading { cycles: Cycles(33), reads: 1 },
    sees_operator: Rereading { cycles: Cycles(65), reads: 1 },
    sees_relation: Cycles(72),
    first_relation_sign: Rereading { cycles: Cycles(0), reads: 1 },
    relation_sign: Cycles(32),
    push: Cycles(133),
    push_again: Cycles(106),
    leave_top: Cycles(12),
    leave_top_after_operator: Cycles(17),
    leave_nested: Cycles(13),
    leave_nested_check: Cycles(35),
    leave_nested_after_operator: Cycles(9),
    unstack: Cycles(87),

    // Comparisons and logic: DOREL $B2F4, OROP $B2D4.
    compare: Cycles(52),
    and: Cycles(110),
    or: Cycles(107),

    // Making a byte of a number: GETBYT $B70B.
    byte_call: Cycles(8),
    to_byte: Rereading { cycles: Cycles(16), reads: 1 },
    code_to_byte: Rereading { cycles: Cycles(16), reads: 1 },

    // Simple variables: PTRGET $B357, LET $AF89.
    name: Rereading { cycles: Cycles(29), reads: 2 },
    name_digit: Cycles(3),
    name_other: Cycles(6),
    name_second: Cycles(6),
    name_end: Cycles(20),
    name_dollar: Cycles(8),
    search_variables: Cycles(16),
    variable_passed: Cycles(30),
    variable_found: Cycles(32),
    variable_unset: Cycles(30),
    variable_created: Cycles(165),
    number_variable: Cycles(20),
    text_variable: Cycles(21),
    let_number: Cycles(54),
    let_text: Cycles(54),

    // Arrays: ISARY $B404, DIM $B34E.
    array: Cycles(38),
    subscript: Rereading { cycles: Cycles(63), reads: 1 },
    array_passed: Cycles(41),
    array_found: Cycles(58),
    dimension: Cycles(50),
    multiply: Cycles(535),
    multiply_bit: Cycles(9),
    element: Cycles(48),
    dim: Rereading { cycles: Cycles(16), reads: 0 },
    dim_saving: Cycles(5),
    array_created: Cycles(189),
    dimension_created: Cycles(567),
    bound_given: Cycles(11),
    byte_cleared: Cycles(19),

    // Moving memory up: BLTU $AC1E.
    move_block: Cycles(51),
    move_byte: Cycles(21),

    // Room for strings: GETSPA $B56D, FREFAC $B657.
    allocate: Cycles(100),
    push_temporary: Cycles(63),
    release: Cycles(52),
    temporary_popped: Cycles(17),
    temporary_released: Cycles(19),
    reclaimed: Cycles(23),
    copy: Cycles(33),
    copy_byte: Cycles(17),

    // Measuring, assigning, joining and comparing strings: STRLIT $B518, CAT $B60F.
    measure_text: Cycles(73),
    measure_character: Cycles(25),
    measure_ends_at_mark: Cycles(7),
    measure_second_mark: Cycles(7),
    assign_text: Cycles(82),
    assign_from_heap: Cycles(9),
    assign_copy: Cycles(18),
    join: Rereading { cycles: Cycles(131), reads: 1 },
    compare_text: Cycles(112),
    compare_character: Cycles(20),
    compare_differs: Cycles(13),
    compare_right_longer: Cycles(5),
    compare_left_longer: Cycles(11),

    // Collecting garbage: GARBAG $B591.
    collect_pass: Cycles(77),
    collect_move: Cycles(46),
    collect_temporary: Cycles(29),
    collect_variable: Cycles(42),
    collect_array: Cycles(39),
    collect_text_array: Cycles(55),
    collect_element: Cycles(29),
    collect_empty: Cycles(7),
    collect_moved: Cycles(23),
    collect_lower: Cycles(33),
    collect_highest: Cycles(43),

    // Built-in functions, from their dispatcher: ISFUN $B290.
    function: Cycles(112),
    function_extended: Cycles(17),
    function_check: Cycles(30),
    peek: Cycles(15),
    len: Cycles(51),
    asc: Cycles(73),
    chr: Cycles(22),
    str: Cycles(49),
    val: Cycles(69),
    val_text: Cycles(83),
    left: Cycles(234),
    right: Cycles(241),
    mid: Rereading { cycles: Cycles(249), reads: 1 },
    mid_within: Cycles(19),
    mid_limited: Cycles(7),
    slice_clipped: Cycles(6),
    free: Cycles(22),
    hex: Cycles(500),
    instr: Cycles(211),
    instr_search: Cycles(54),
    instr_place: Cycles(64),
    instr_character: Cycles(20),
    string: Cycles(140),
    string_of_text: Cycles(56),
    string_character: Cycles(11),
    varptr: Cycles(29),
    mid_assign: Cycles(180),
    mid_assign_character: Cycles(17),

    // Functions of the program: DEF $8871, FNDOER $88B4.
    def: Cycles(158),
    call: Cycles(170),
    call_return: Rereading { cycles: Cycles(51), reads: 0 },

    // Jumps: GOTO $AE86, RETURN $AEC0.
    go_word: Cycles(11),
    goto: Rereading { cycles: Cycles(82), reads: 1 },
    goto_back: Cycles(5),
    line_passed: Cycles(27),
    gosub: Rereading { cycles: Cycles(100), reads: 0 },
    subroutine_return: Cycles(102),

    // Loops: FOR $AD47, NEXT $B0F8.
    frame_passed: Cycles(55),
    frame_matched: Cycles(28),
    frame_taken: Cycles(37),
    for_loop: Rereading { cycles: Cycles(379), reads: 1 },
    loop_dropped: Cycles(10),
    next: Cycles(122),
    next_repeats: Cycles(40),
    next_ends: Rereading { cycles: Cycles(28), reads: 1 },

    // Branches: IF $AF14, ON $AF42.
    if_test: Rereading { cycles: Cycles(12), reads: 1 },
    if_true: Rereading { cycles: Cycles(6), reads: 1 },
    if_true_statement: Cycles(3),
    if_false: Cycles(11),
    else_search: Cycles(33),
    else_test: Cycles(5),
    else_found: Cycles(4),
    on: Cycles(11),
    on_goto: Cycles(5),
    on_passed: Cycles(13),
    on_chosen: Cycles(13),
    on_ends: Cycles(8),

    // Other statements: RESTORE $ADE4, POKE $B757, CLEAR $AE41.
    rem: Cycles(17),
    data: Cycles(21),
    restore: Cycles(20),
    poke: Cycles(27),
    clear: Cycles(108),
    clear_space: Cycles(143),
    clear_top: Cycles(22),

    // Printing, less the devices' own work: PRINT $B8F7.
    print: Cycles(53),
    print_item: Cycles(28),
    print_text_item: Rereading { cycles: Cycles(31), reads: 1 },
    print_number_item: Rereading { cycles: Cycles(18), reads: 1 },
    print_text: Cycles(19),
    print_character: Cycles(25),
    print_space: Cycles(17),
    pad: Cycles(9),
    pad_space: Cycles(5),
    new_print_line: Cycles(12),
    semicolon: Cycles(22),
    comma: Cycles(44),
    comma_after_number: Cycles(48),
    comma_zone: Cycles(7),
    tab: Cycles(34),
    print_ends_open: Cycles(8),
    select_channel: Rereading { cycles: Cycles(93), reads: 1 },

    // Listing: LIST $B764.
    list_line: Cycles(130),
    list_character: Cycles(80),

    // Taking items: INPUT $AFF5, READ $B046.
    input: Cycles(40),
    prompt: Cycles(31),
    ask: Cycles(55),
    answered: Cycles(15),
    read: Cycles(16),
    read_item: Rereading { cycles: Cycles(81), reads: 1 },
    read_comma: Cycles(7),
    read_text: Cycles(27),
    read_unquoted: Cycles(41),
    read_goes_on: Rereading { cycles: Cycles(0), reads: 1 },
    read_done: Cycles(25),
    data_search: Cycles(5),
    data_statement: Rereading { cycles: Cycles(27), reads: 0 },
    data_line: Cycles(26),
    data_found: Cycles(10),
    ..Costs::FREE
};

/// The same while the SAM fetches from ROM at double speed, in cycles of a clock that runs at the rate of most work.
///
/// These loops touch RAM less than most, and so gain more. The figures are from the oracle's profile at both speeds.
pub const FAST_ROM: Costs = Costs {
    skip: Cycles(34),
    skip_character: Cycles(34),
    poll: Cycles(46),
    between: Cycles(21),
    statement: Cycles(30),
    dispatch: Cycles(33),
    variable_passed: Cycles(25),
    array_passed: Cycles(35),
    line_passed: Cycles(26),
    print_character: Cycles(22),
    measure_character: Cycles(22),
    string_character: Cycles(9),
    ..COSTS
};

/// Either of those with Disk BASIC 1.1. Its main loop, $C8B0, looks at the keyboard itself, and its hook at $CED2 comes
/// before every operand. The hook looks further at the first of an expression, and takes over an assignment. Extended
/// BASIC's statements and functions are reached through $CF0A and $CF32.
pub const fn with_disk(costs: Costs) -> Costs {
    Costs {
        poll: Cycles(19),
        factor: costs.factor.plus(Cycles(12)),
        begin_expression: costs.begin_expression.plus(Cycles(13)),
        let_number: costs.let_number.plus(Cycles(22)),
        let_text: costs.let_text.plus(Cycles(57)),
        dispatch_extended: costs.dispatch_extended.plus(Cycles(13)),
        function_extended: costs.function_extended.plus(Cycles(8)),
        instr: costs.instr.plus(Cycles(8)),
        string: costs.string.plus(Cycles(8)),
        ..costs
    }
}

pub const DEPTHS: Depths = Depths {
    statement: 2,
    check: 2,
    call: 2,
    level: 1,
    left_operand: 11,
    unary: 3,
    numeric: 2,
    assignment: 1,
    print: 2,
    function: 3,
    sliced_text: 1,
    slice_length: 5,
    tab: 0,
    poked_address: 0,
    subscript: 9,
    call_body: 9,
    call_argument: 1,
    gosub_room: 4,
    measuring: 0,
    for_room: 14,
};
