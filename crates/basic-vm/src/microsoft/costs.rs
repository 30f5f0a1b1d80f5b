//! What each piece of the interpreter's work costs on each machine.
//!
//! The figures are processor cycles, counted along the ROM's path for that work with the data sheet's timings.
//! Arithmetic is priced in `basic_number`, and devices by their machines.

/// Added to a cost for each time that the work reads the current character again, whose price depends on what it is.
pub(super) const AGAIN: u32 = 1 << 16;

/// Declares a struct, and its value on each machine from a table with a column for each.
macro_rules! by_machine {
    ($(#[$about:meta])* $table:ident of $kind:ty { $($(#[$doc:meta])* $row:ident: $columns:expr,)* }) => {
        $(#[$about])*
        #[derive(Debug)]
        pub(super) struct $table { $($(#[$doc])* pub $row: $kind,)* }

        impl $table {
            pub const ALTAIR: Self = Self::column(0);
            pub const COCO: Self = Self::column(1);
            pub const MC10: Self = Self::column(2);
            pub const C64: Self = Self::column(3);

            const fn column(machine: usize) -> Self {
                Self { $($row: $columns[machine],)* }
            }
        }
    };
}

by_machine! {
    /// Cycles, on the Altair, CoCo, MC-10 and C64. Reading text is charged apart, unless a row says `AGAIN`.
    Costs of u32 {
        // Reading text.
        advance: [5, 9, 9, 8],
        /// A colon, letter or token.
        read_high: [36, 26, 23, 21],
        /// A digit or most punctuation.
        read_low: [88, 35, 32, 32],
        pass_space: [41, 31, 29, 21],
        /// The text pointer carries into its high byte.
        carry: [0, 6, 6, 4],
        /// The same when it is moved by more than a character at once.
        leap_carry: [0, 0, 0, 4],
        /// The jump from the short reading routine to the whole one, which `read_low` includes.
        read_detour: [10, 0, 0, 0],
        letter_test: [42, 17, 16, 17],
        /// More, from `A` up.
        letter_test_high: [15, 4, 4, 5],
        expect: [65, 18, 25, 14],
        expect_open: [65, 22, 29, 18],
        expect_close: [65, 26, 33, 22],
        line_number: [38, 26, 21, 23],
        line_number_digit: [191, 51, 43, 74],

        // Passing over text.
        skip: [51, 39, 31, 36],
        /// More, when a colon would end it.
        skip_statement: [7, 2, 2, 4],
        skip_ends_at_colon: [9, 15, 5, 5],
        skip_character: [57, 42, 23, 19],
        skip_quote: [5, 4, 5, 14],
        skip_prefixed_token: [0, 5, 0, 0],
        skip_counts_if: [0, 9, 0, 0],

        // Between statements.
        /// The check for BREAK with no key down.
        poll: [28, 48, 76, 43],
        between: [40, 22, 15, 25],
        colon: [0, 5, 5, 10],
        new_line: [96, 38, 40, 45],
        statement: [21, 33, 9, 14],
        empty_statement: [11, 8, 8, 10],
        dispatch: [102, 38, 42, 25],
        dispatch_extended: [0, 21, 0, 0],
        implied_let: [22, 11, 22, 11],

        // Expressions.
        begin_expression: [29, 45, 21, 22],
        level: [192, 68, 61, 46],
        factor: [44, 40, 23, 10],
        /// After a first look at the factor for Extended BASIC's own kinds.
        factor_reread: [0, 22, 0, 0],
        factor_reread_prefix: [0, 7, 0, 0],
        /// Less, for `&` and `USR`, which that first look takes.
        factor_previewed: [0, 69, 0, 0],
        check_number: [52, 35, 26, 24],
        /// What the routine for a numeric expression saves by calling nearby.
        numeric_saving: [0, 1, 0, 0],
        digit_literal: [0, 4, 3, 5],
        point_literal: [44, 13, 11, 19],
        text_literal: [78, 44, 43, 59],
        pi: [0, 0, 0, 17],
        plus: [27, 19, 18, 14],
        minus: [201, 55, 46, 230],
        not: [237, 77, 66, 266],
        group: [139, 25, 27, 37],
        /// All but the variable, in an expression that is nothing else. A name in a string is read without it.
        around_variable: [0, 375, 0, 0],
        sees_end: [140, 33 + AGAIN, 28 + AGAIN, 26 + AGAIN],
        sees_operator: [237, 65 + AGAIN, 49 + AGAIN, 44 + AGAIN],
        sees_relation: [156, 72, 47, 51],
        first_relation_sign: [0, AGAIN, AGAIN, AGAIN],
        relation_sign: [94, 32, 29, 30],
        /// The type check at every look from within an arithmetic operand.
        sees_with_check: [41, 0, 0, 0],
        push: [253, 133, 112, 138],
        /// For an operator that was seen before an earlier one was carried out.
        push_again: [253, 106, 93, 125],
        push_arithmetic: [47, 0, 0, 0],
        leave_top: [0, 12, 11, 12],
        leave_top_after_operator: [0, 17, 13, 19],
        leave_nested: [0, 13, 12, 10],
        leave_nested_for_operator: [11, 0, 0, 2],
        leave_nested_check: [0, 35, 26, 23],
        leave_nested_after_operator: [0, 9, 8, 10],
        /// Taking the left operand back, and returning from the operator.
        unstack: [20, 87, 79, 73],
        unstack_to_add: [10, 0, 0, 0],
        compare: [144, 52, 40, 44],
        /// More, unless the left operand is the greater.
        compare_not_greater: [0, 0, 0, 4],
        comparison_holds: [0, 0, 0, 1],
        and: [288, 110, 89, 151],
        or: [291, 107, 86, 155],
        /// More for the sign of a number that is not zero, where only the interpreter wants it.
        nonzero_sign: [29, 0, 0, 0],
        positive_sign: [9, 0, 0, 0],
        byte_call: [17, 8, 6, 6],
        to_byte: [119 + AGAIN, 16 + AGAIN, 44 + AGAIN, 40 + AGAIN],
        /// The same for `CHR$`, where the Altair reads a byte of its own code in place of the text.
        code_to_byte: [207, 16 + AGAIN, 44 + AGAIN, 40 + AGAIN],

        // Variables.
        name: [73, 29 + 2 * AGAIN, 22 + 2 * AGAIN, 25 + 2 * AGAIN],
        name_digit: [10, 3, 3, 3],
        name_other: [20, 6, 6, 5],
        name_second: [5, 6, 2, 1],
        name_end: [79, 20, 24, 20],
        name_dollar: [31, 8, 8, 8],
        name_percent: [0, 0, 0, 21],
        search_variables: [64, 16, 10, 17],
        variable_passed: [113, 30, 29, 31],
        /// The first byte of a name matches and the second does not.
        half_match: [12, 0, 0, 13],
        /// Two addresses that are compared have the same high byte.
        same_page: [13, 0, 0, 4],
        search_carry: [0, 0, 0, 7],
        variable_found: [119, 32, 36, 57],
        variable_unset: [6, 30, 32, 51],
        /// More for a string, whose descriptor is not loaded as a number is.
        text_unset: [148, 0, 0, 0],
        variable_created: [894, 165, 151, 213],
        number_variable: [95, 20, 16, 71],
        text_variable: [89, 21, 18, 66],
        integer_variable: [0, 0, 0, 54],
        let_number: [196, 54, 42, 55],
        let_integer: [0, 0, 0, 91],
        let_text: [138, 54, 39, 51],

        // Arrays.
        array: [143, 38, 31, 48],
        subscript: [188, 63 + AGAIN, 97 + AGAIN, 88 + AGAIN],
        array_passed: [140, 41, 57, 54],
        array_found: [234, 58, 59, 106],
        dimension: [200, 50, 61, 68],
        /// Less, when the subscript's high byte settles the bounds check.
        dimension_saving: [13, 0, 0, 11],
        multiply_by_zero: [30, 0, 0, 0],
        multiply: [1049, 535, 514, 612],
        multiply_bit: [20, 9, 8, 17],
        element: [60, 48, 56, 53],
        /// Multiplying by the size of an element, where that is not done by shifts.
        element_multiply: [0, 0, 0, 577],
        dim: [28 + AGAIN, 16, 17, 20],
        /// Less, when a comma follows, since only the last variable returns.
        dim_saving: [6, 5, 5, 5],
        array_created: [634, 189, 192, 229],
        dimension_created: [1171, 567, 546, 646],
        /// More, for a bound that `DIM` gives.
        bound_given: [15, 11, 12, 15],
        byte_cleared: [56, 19, 15, 11],

        // Moving memory up.
        move_block: [108, 51, 62, 48],
        move_byte: [70, 21, 18, 16],
        /// Where whole pages are moved apart from the rest: for the rest, for each page, and for each pointer that borrows.
        move_part_page: [0, 0, 0, 24],
        move_page: [0, 0, 0, 14],
        move_borrow: [0, 0, 0, 6],
        /// For each byte in the page where the move ends.
        move_same_page: [13, 0, 0, 0],
        /// For each byte whose indexed address lies in the next page.
        move_crossing: [0, 0, 0, 1],

        // Strings.
        allocate: [286, 100, 89, 92],
        push_temporary: [340, 63, 57, 63],
        release: [161, 52, 47, 90],
        temporary_popped: [33, 17, 27, 14],
        temporary_released: [104, 19, 14, 5],
        reclaimed: [44, 23, 16, 22],
        copy: [38, 33, 53, 28],
        /// More, unless the string is empty.
        copy_some: [0, 0, 0, 5],
        copy_byte: [44, 17, 16, 18],
        /// More, for text that must be rescued from a buffer.
        copy_transient: [0, 0, 0, 13],
        measure_text: [205, 73, 61, 67],
        measure_character: [59, 25, 24, 20],
        measure_ends_at_mark: [9, 7, 14, 11],
        /// More, for the mark that is tried second, which is the comma after an item.
        measure_second_mark: [14, 7, 6, 4],
        assign_text: [520, 82, 79, 101],
        assign_from_heap: [57, 9, 12, 22],
        assign_copy: [243, 18, 16, 67],
        /// Less, for text below the program, which is copied without asking whether it is in the heap.
        assign_buffer_saving: [64, 0, 0, 0],
        /// More, for each of the addresses that decide on a copy, if it is in the page of what it is compared with.
        assign_near: [13, 0, 0, 0],
        join: [591, 131 + AGAIN, 110 + AGAIN, 145 + AGAIN],
        compare_text: [340, 112, 111, 110],
        /// Putting a string aside rounds the accumulator, unless that holds zero.
        hold_text: [0, 0, 0, 7],
        compare_character: [93, 20, 19, 20],
        compare_differs: [111, 13, 13, 8],
        compare_right_longer: [0, 5, 5, 0],
        compare_left_longer: [0, 11, 10, 0],
        compare_left_ends: [35, 0, 0, 4],
        compare_right_ends: [17, 0, 0, 4],

        // Collecting garbage: each pass looks at every string for the highest one that has not been moved.
        collect_pass: [368, 77, 67, 108],
        collect_move: [111, 46, 36, 84],
        collect_temporary: [156, 29, 28, 40],
        collect_variable: [164, 42, 40, 58],
        collect_array: [190, 39, 33, 70],
        collect_text_array: [323, 55, 48, 103],
        collect_element: [143, 29, 27, 41],
        collect_empty: [11, 7, 7, 8],
        collect_moved: [83, 23, 20, 31],
        /// More than `same_page`, for a string in the page of the last one moved or of the highest so far.
        collect_near: [0, 0, 0, 2],
        collect_lower: [186, 33, 33, 35],
        collect_highest: [253, 43, 46, 61],

        // Functions.
        function: [365, 112, 92, 109],
        function_extended: [0, 17, 0, 0],
        /// Less, when a string result skips the final type check.
        function_check: [72, 30, 23, 21],
        peek: [34, 15, 13, 44],
        len: [113, 51, 44, 45],
        asc: [186, 73, 65, 56],
        chr: [67, 22, 20, 24],
        str: [863, 49, 41, 58],
        val: [146, 69, 60, 61],
        /// More, unless the string is empty.
        val_text: [137, 83, 109, 108],
        left: [621, 234, 214, 241],
        right: [659, 241, 221, 246],
        mid: [715, 249 + AGAIN, 235 + AGAIN, 266 + AGAIN],
        /// `MID$` starts within its string; and its length stops it short of the end.
        mid_within: [30, 19, 14, 0],
        mid_limited: [9, 7, 6, 0],
        /// More is asked of `LEFT$` or `RIGHT$` than there is.
        slice_clipped: [0, 6, 6, 0],
        free: [95, 22, 21, 49],
        pos: [13, 0, 0, 8],
        hex: [0, 500, 0, 0],
        instr: [0, 211, 0, 0],
        /// Trying the place at which the search ends.
        instr_search: [0, 54, 0, 0],
        instr_place: [0, 64, 0, 0],
        instr_character: [0, 20, 0, 0],
        string: [0, 140, 0, 0],
        string_of_text: [0, 56, 0, 0],
        string_character: [0, 11, 0, 0],
        varptr: [0, 29, 42, 0],
        mid_assign: [0, 180, 0, 0],
        mid_assign_character: [0, 17, 0, 0],
        def: [330, 158, 0, 190],
        call: [498, 170, 0, 269],
        call_return: [123 + AGAIN, 51, 0, 97],

        // Control.
        /// `TO` or `SUB`, where that is a token of its own.
        go_word: [0, 11, 0, 8],
        goto: [320 + AGAIN, 82 + AGAIN, 72, 112],
        goto_back: [16, 5, 4, 0],
        goto_forward: [0, 0, 0, 6],
        /// The line wanted and the one that jumps have the same high byte.
        goto_near: [13, 0, 0, 0],
        line_passed: [166, 27, 29, 55],
        /// A line number with the same high byte as the one wanted.
        line_near: [13, 0, 0, 10],
        gosub: [248, 100, 73 + AGAIN, 65 + AGAIN],
        subroutine_return: [193, 102, 93, 102],
        frame_passed: [172, 55, 66, 32],
        /// More, when the two variables lie in one page.
        frame_near: [13, 0, 0, 9],
        frame_matched: [141, 28, 24, 21],
        frame_taken: [104, 37, 30, 38],
        for_loop: [623, 379 + AGAIN, 324 + AGAIN, 386 + AGAIN],
        for_step: [192, 0, 0, 0],
        loop_dropped: [0, 10, 10, 0],
        next: [465, 122, 118, 114],
        next_repeats: [63, 40, 21, 30],
        next_ends: [45, 28 + AGAIN, 13 + AGAIN, 16 + AGAIN],
        next_comma: [17, 0, 6, 2],
        if_test: [39, 12 + AGAIN, 11 + AGAIN, 10 + AGAIN],
        if_true: [63 + AGAIN, 6 + AGAIN, 3 + AGAIN, 5 + AGAIN],
        if_true_statement: [10, 3, 3, 1],
        if_false: [105, 11, 15, 28],
        else_search: [0, 33, 0, 0],
        else_test: [0, 5, 0, 0],
        else_found: [0, 4, 0, 0],
        on: [34, 11, 8, 8],
        on_goto: [163, 5, 5, 3],
        on_passed: [42, 13, 14, 13],
        on_chosen: [117, 13, 55, 29],
        on_ends: [0, 8, 8, 9],
        rem: [0, 17, 15, 29],
        data: [0, 21, 15, 25],
        restore: [55, 20, 16, 25],
        poke: [55, 27, 26, 25],
        wait: [0, 0, 0, 26 + AGAIN],
        wait_round: [0, 0, 0, 14],
        clear: [326, 108, 97, 110],
        /// More, for a size of string space.
        clear_size: [398, 0, 0, 0],
        clear_space: [0, 143, 167, 0],
        clear_top: [0, 22, 30, 0],

        // Printing, less the devices' own work.
        print: [10, 53, 25, 2],
        /// In place of that, for `PRINT` alone.
        print_nothing: [10, 0, 17, 2],
        print_item: [132, 28, 24, 23],
        print_text_item: [40 + AGAIN, 31 + AGAIN, 12 + AGAIN, 5 + AGAIN],
        print_number_item: [104, 18 + AGAIN, 14 + AGAIN, 11],
        print_text: [113, 19, 18, 24],
        print_character: [61, 25, 24, 50],
        print_space: [18, 17, 15, 46],
        /// Starting on the spaces up to a column, if there are any, and then each of them.
        pad: [17, 9, 0, 0],
        pad_space: [8, 5, 5, 8],
        new_print_line: [78, 12, 12, 51],
        semicolon: [104, 22, 21, 25],
        comma: [142, 44, 36, 46],
        /// Less, for a comma that is seen straight after a number.
        comma_after_number: [0, 48, 45, 0],
        comma_zone: [17, 7, 6, 5],
        tab: [192, 34, 25, 49],
        /// `AGAIN` is the character after the bracket.
        tab_ends: [5 + AGAIN, 0, 0, 0],
        print_ends_open: [11, 8, 8, 9],
        select_channel: [0, 93 + AGAIN, 16, 94 + AGAIN],
        list_line: [330, 130, 110, 150],
        list_character: [48, 80, 80, 61],
        /// For each keyword that comes before a token in the table.
        list_keyword_passed: [0, 0, 0, 40],

        // READ and INPUT.
        input: [127, 40, 20, 40],
        get: [0, 0, 0, 68],
        get_key: [0, 0, 0, 27],
        prompt: [0, 31, 29, 41],
        ask: [63, 55, 40, 110],
        answered: [117, 15, 15, 30],
        read: [75, 16, 13, 21],
        /// `AGAIN` is the character after the item.
        read_item: [200 + AGAIN, 81 + AGAIN, 67 + AGAIN, 90 + AGAIN],
        /// More, unless the item is the last of its statement.
        read_comma: [17, 7, 5, 4],
        read_first_look: [0, 0, 0, AGAIN],
        read_text: [36, 27, 23, 27],
        read_unquoted: [19, 41, 13, 8],
        /// More, for a variable with `%`.
        read_integer: [0, 0, 0, 36],
        /// Back in the program, after the variable.
        read_goes_on: [AGAIN, AGAIN, AGAIN, AGAIN],
        read_done: [71, 25, 22, 26],
        data_search: [31, 5, 6, 10],
        data_statement: [22 + AGAIN, 27, 23, 35 + AGAIN],
        data_line: [89, 26, 24, 32],
        data_found: [37, 10, 4, 10],
    }
}

by_machine! {
    /// Bytes of processor stack that the ROM holds while it does a piece of work. Running out is `?OM ERROR`.
    Depths of u16 {
        statement: [2, 2, 2, 2],
        /// The call of the routine that checks.
        check: [2, 2, 2, 2],
        /// A subroutine call.
        call: [2, 2, 2, 2],
        level: [2, 1, 1, 1],
        left_operand: [8, 11, 11, 12],
        unary: [2, 3, 3, 9],
        numeric: [2, 2, 2, 0],
        assignment: [4, 1, 1, 2],
        print: [0, 2, 2, 0],
        function: [4, 3, 3, 3],
        /// The first argument of `LEFT$`, `RIGHT$` and `MID$`.
        sliced_text: [2, 1, 1, 3],
        /// The third argument of `MID$`.
        slice_length: [4, 5, 5, 5],
        /// The argument of `TAB(` or `SPC(`.
        tab: [2, 0, 0, 1],
        /// The address of a `POKE`, while its value is worked out.
        poked_address: [2, 0, 0, 0],
        subscript: [10, 9, 9, 9],
        call_body: [8, 9, 0, 9],
        /// More for the argument of `FN` than for that of a built-in function.
        call_argument: [0, 1, 0, 0],
        gosub_room: [4, 4, 4, 4],
        /// While `FRE` or `MEM` looks at the stack pointer.
        measuring: [2, 0, 0, 0],
        for_room: [14, 14, 14, 14],
    }
}
