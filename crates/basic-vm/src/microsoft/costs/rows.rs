//! The kinds of work that every version's table gives a cost for.
//!
//! A row that says "more" is paid on top of the one before it, and one that says "less" is taken off it.

use basic_time::Cycles;

use super::Rereading;

/// Declares [`Costs`], and a table in which every row is zero.
macro_rules! costs {
    ($($(#[$doc:meta])* $row:ident: $kind:ty,)*) => {
        /// What each piece of the interpreter's work costs. Reading the text is charged apart, by the character.
        #[derive(Debug)]
        pub struct Costs { $($(#[$doc])* pub $row: $kind,)* }

        impl Costs {
            /// Stands for the rows that a table leaves out, because its ROM does no such work.
            pub(super) const FREE: Self = Self { $($row: <$kind>::ZERO,)* };
        }
    };
}

costs! {
    // Reading a character.
    /// Moving the text pointer on by one.
    advance: Cycles,
    /// Reading a colon, letter or token.
    read_high: Cycles,
    /// Reading a digit or most punctuation.
    read_low: Cycles,
    pass_space: Cycles,
    /// More, when the text pointer carries into its high byte.
    carry: Cycles,
    /// The same, when it is moved by more than a character at once.
    leap_carry: Cycles,
    /// The jump from the short reading routine to the whole one, which `read_low` includes.
    read_detour: Cycles,

    // Checking it.
    letter_test: Cycles,
    /// More, from `A` up.
    letter_test_high: Cycles,
    /// Checking for a character that the grammar demands; the brackets have entries of their own.
    expect: Cycles,
    expect_open: Cycles,
    expect_close: Cycles,

    // Reading a line number.
    line_number: Cycles,
    line_number_digit: Cycles,

    // Passing over a statement or line.
    /// Starting and ending the scan.
    skip: Cycles,
    /// More, for a scan that a colon would end.
    skip_statement: Cycles,
    /// More, when one does.
    skip_ends_at_colon: Cycles,
    skip_character: Cycles,
    skip_quote: Cycles,
    skip_prefixed_token: Cycles,
    /// More, for an `IF` that is counted so that it can claim an `ELSE`.
    skip_counts_if: Cycles,

    // Between statements.
    /// The check for BREAK with no key down.
    poll: Cycles,
    /// From that check to the test of the separator.
    between: Cycles,
    /// Passing a colon.
    colon: Cycles,
    /// Passing the end of a line and the next line's header.
    new_line: Cycles,
    /// Calling the dispatcher.
    statement: Cycles,
    empty_statement: Cycles,
    /// Finding a keyword's routine.
    dispatch: Cycles,
    /// More, for a keyword in the second table.
    dispatch_extended: Cycles,
    /// In place of that, for a statement that starts with a name.
    implied_let: Cycles,

    // Expressions and their operands.
    begin_expression: Cycles,
    /// Starting a level of precedence, which takes one operand and the operators that bind tighter.
    level: Cycles,
    /// Starting on an operand.
    factor: Cycles,
    /// Going back to the operand, after a first look for Extended BASIC's own kinds.
    factor_reread: Cycles,
    /// More, when that look has passed a function's prefix.
    factor_reread_prefix: Cycles,
    /// Less, for `&` and `USR`, which that first look takes.
    factor_previewed: Cycles,
    /// Checking that a value is a number.
    check_number: Cycles,
    /// Less, in the routine for a numeric expression, whose call of that check is a short one.
    numeric_saving: Cycles,
    /// Recognising an operand of each kind, up to `group`, which is a bracket.
    digit_literal: Cycles,
    point_literal: Cycles,
    text_literal: Cycles,
    pi: Cycles,
    plus: Cycles,
    minus: Cycles,
    not: Cycles,
    group: Cycles,
    /// The work around a variable that is a whole expression. It is taken off for a name that `DRAW` or `PLAY` reads.
    around_variable: Cycles,
    /// Finding that no operator follows an operand.
    sees_end: Rereading,
    /// Finding an arithmetic or logical one.
    sees_operator: Rereading,
    /// Finding a comparison, apart from its signs.
    sees_relation: Cycles,
    first_relation_sign: Rereading,
    relation_sign: Cycles,
    /// More, for the type check after an operand of an arithmetic operator.
    sees_with_check: Cycles,
    /// Putting a left operand on the stack.
    push: Cycles,
    /// The same, for an operator that was seen before an earlier one was carried out.
    push_again: Cycles,
    /// More, unless the operator is a comparison.
    push_arithmetic: Cycles,
    /// Ending the outermost level; and the same when the next operator is known already.
    leave_top: Cycles,
    leave_top_after_operator: Cycles,
    /// Ending any other level.
    leave_nested: Cycles,
    /// More, when an operator ends it.
    leave_nested_for_operator: Cycles,
    /// More, for the type check, which a comparison skips.
    leave_nested_check: Cycles,
    /// In place of those, when the next operator is known already.
    leave_nested_after_operator: Cycles,
    /// Taking the left operand back, and returning from the operator.
    unstack: Cycles,
    /// More, for an addition.
    unstack_to_add: Cycles,

    // Comparisons and logic.
    compare: Cycles,
    /// More, unless the left operand is the greater.
    compare_not_greater: Cycles,
    /// More, when the result is true.
    comparison_holds: Cycles,
    and: Cycles,
    or: Cycles,
    /// More, for testing the sign of a number that is not zero; and more again for a positive one.
    nonzero_sign: Cycles,
    positive_sign: Cycles,

    // Making a byte of a number.
    /// Calling for the expression.
    byte_call: Cycles,
    /// Checking and converting its value.
    to_byte: Rereading,
    /// The same for `CHR$`, where the Altair reads a byte of its own code in place of the text.
    code_to_byte: Rereading,

    // Simple variables.
    /// Reading a name; the rows up to `name_percent` add to it.
    name: Rereading,
    /// For each digit in it.
    name_digit: Cycles,
    /// For each other character that is tested, the one after the name included.
    name_other: Cycles,
    /// Keeping a second character.
    name_second: Cycles,
    /// What is saved if that is a letter.
    name_second_letter: Cycles,
    name_end: Cycles,
    name_dollar: Cycles,
    name_percent: Cycles,
    /// Starting the search.
    search_variables: Cycles,
    variable_passed: Cycles,
    /// More, when a name's first byte matches and its second does not.
    half_match: Cycles,
    /// More, when two addresses that are compared have the same high byte.
    same_page: Cycles,
    /// For each page that the search crosses.
    search_carry: Cycles,
    variable_found: Cycles,
    /// Giving the value of a variable that was never set.
    variable_unset: Cycles,
    /// More for a string, whose descriptor is not loaded as a number is.
    text_unset: Cycles,
    variable_created: Cycles,
    /// Using a variable as an operand, by its kind.
    number_variable: Cycles,
    text_variable: Cycles,
    integer_variable: Cycles,
    /// Assigning, by the kind of the variable.
    let_number: Cycles,
    let_integer: Cycles,
    let_text: Cycles,

    // Arrays.
    /// Starting on the subscripts.
    array: Cycles,
    /// For each of them.
    subscript: Rereading,
    array_passed: Cycles,
    array_found: Cycles,
    /// Checking a subscript against its bound.
    dimension: Cycles,
    /// Less, when the subscript's high byte settles the bounds check.
    dimension_saving: Cycles,
    /// Finding that the index so far is zero, and needs no multiplication.
    multiply_by_zero: Cycles,
    /// Multiplying it by a bound; and more for each set bit.
    multiply: Cycles,
    multiply_bit: Cycles,
    /// Turning the index into the element's address.
    element: Cycles,
    /// What more it takes to find the size of an element of these kinds.
    integer_element: Cycles,
    text_element: Cycles,
    /// Multiplying by the size of an element, where that is not done by shifts.
    element_multiply: Cycles,
    /// For each variable of a `DIM`.
    dim: Rereading,
    /// Less, when a comma follows, since only the last variable returns.
    dim_saving: Cycles,
    array_created: Cycles,
    dimension_created: Cycles,
    /// More, for a bound that `DIM` gives.
    bound_given: Cycles,
    byte_cleared: Cycles,

    // Moving memory up.
    move_block: Cycles,
    move_byte: Cycles,
    /// Where whole pages are moved apart from the rest: for the rest, for each page, and for each pointer that borrows.
    move_part_page: Cycles,
    move_page: Cycles,
    move_borrow: Cycles,
    /// For each byte in the page where the move ends.
    move_same_page: Cycles,
    /// For each byte whose indexed address lies in the next page.
    move_crossing: Cycles,

    // Room for strings.
    /// Taking room from the heap.
    allocate: Cycles,
    /// Making a temporary descriptor.
    push_temporary: Cycles,
    /// Freeing a string that has been used.
    release: Cycles,
    /// Dropping the last temporary descriptor.
    temporary_popped: Cycles,
    /// More, when that is part of freeing its string.
    temporary_released: Cycles,
    /// More, when its text is the lowest in the heap, and the room is given back.
    reclaimed: Cycles,
    copy: Cycles,
    /// More, unless the string is empty.
    copy_some: Cycles,
    copy_byte: Cycles,
    /// More, for text that is copied out of a buffer as soon as it is measured.
    copy_transient: Cycles,

    // Measuring, assigning, joining and comparing strings.
    /// Finding the end of a literal or an item.
    measure_text: Cycles,
    measure_character: Cycles,
    /// More, when a quote, colon or comma ends it.
    measure_ends_at_mark: Cycles,
    /// More, for the mark that is tried second, which is the comma after an item.
    measure_second_mark: Cycles,
    assign_text: Cycles,
    /// More, for text in the heap.
    assign_from_heap: Cycles,
    /// More, for text that must be copied.
    assign_copy: Cycles,
    /// Less, for text below the program, which is copied without asking whether it is in the heap.
    assign_buffer_saving: Cycles,
    /// More, for each of the addresses that decide on a copy, if it is in the page of what it is compared with.
    assign_near: Cycles,
    join: Rereading,
    compare_text: Cycles,
    /// Putting a left string aside, which rounds the accumulator unless that holds zero.
    hold_text: Cycles,
    /// For each pair of equal characters.
    compare_character: Cycles,
    /// More, by how the comparison ends.
    compare_differs: Cycles,
    compare_right_longer: Cycles,
    compare_left_longer: Cycles,
    compare_left_ends: Cycles,
    compare_right_ends: Cycles,

    // Collecting garbage.
    /// For each pass, which looks at every string for the highest that has not been moved.
    collect_pass: Cycles,
    /// Moving that one, apart from its bytes.
    collect_move: Cycles,
    /// Looking at each entry, by its kind.
    collect_temporary: Cycles,
    collect_variable: Cycles,
    collect_array: Cycles,
    collect_text_array: Cycles,
    collect_element: Cycles,
    /// More, by what its string turns out to be.
    collect_empty: Cycles,
    /// A string that has been moved already.
    collect_moved: Cycles,
    /// More than `same_page`, for a string in the page of the last one moved or of the highest so far.
    collect_near: Cycles,
    /// One below the highest so far.
    collect_lower: Cycles,
    /// The highest so far.
    collect_highest: Cycles,

    // Built-in functions, from their dispatcher.
    /// Calling a function of one argument. Its own row adds to this.
    function: Cycles,
    /// More, for one in the second table.
    function_extended: Cycles,
    /// Less, when a string result skips the final type check.
    function_check: Cycles,
    peek: Cycles,
    len: Cycles,
    asc: Cycles,
    chr: Cycles,
    str: Cycles,
    val: Cycles,
    /// More, unless the string is empty.
    val_text: Cycles,
    /// The three slicing functions, each with its dispatch.
    left: Cycles,
    right: Cycles,
    mid: Rereading,
    /// More, when `MID$` starts within its string.
    mid_within: Cycles,
    /// More again, when its length stops it short of the end.
    mid_limited: Cycles,
    /// More, when `LEFT$` or `RIGHT$` is asked for more than there is.
    slice_clipped: Cycles,
    /// `FRE` or `MEM`.
    free: Cycles,
    pos: Cycles,
    hex: Cycles,
    instr: Cycles,
    /// More, when there is any place to try.
    instr_search: Cycles,
    /// For each place that does not match.
    instr_place: Cycles,
    instr_character: Cycles,
    /// `STRING$`.
    string: Cycles,
    /// More, when it repeats the first character of a string.
    string_of_text: Cycles,
    string_character: Cycles,
    varptr: Cycles,
    mid_assign: Cycles,
    mid_assign_character: Cycles,

    // Functions of the program.
    def: Cycles,
    call: Cycles,
    call_return: Rereading,

    // Jumps.
    /// `TO` or `SUB`, where that is a token of its own.
    go_word: Cycles,
    goto: Rereading,
    /// More, when the search starts from the first line.
    goto_back: Cycles,
    /// More, when it starts from the next.
    goto_forward: Cycles,
    /// More, when the line wanted and the one that jumps have the same high byte.
    goto_near: Cycles,
    line_passed: Cycles,
    /// More, for a line number with the same high byte as the one wanted.
    line_near: Cycles,
    gosub: Rereading,
    subroutine_return: Cycles,

    // Loops.
    /// Passing the frame of another variable's loop.
    frame_passed: Cycles,
    /// More, when the two variables lie in one page.
    frame_near: Cycles,
    /// Finding the frame of the variable named.
    frame_matched: Cycles,
    /// Taking the first frame, when none is named.
    frame_taken: Cycles,
    for_loop: Rereading,
    for_step: Cycles,
    /// Dropping an earlier loop of the same variable.
    loop_dropped: Cycles,
    next: Cycles,
    next_repeats: Cycles,
    next_ends: Rereading,
    next_comma: Cycles,

    // Branches.
    if_test: Rereading,
    if_true: Rereading,
    /// More, when a statement follows `THEN` and not a line number.
    if_true_statement: Cycles,
    if_false: Cycles,
    /// For each statement that the search for `ELSE` passes.
    else_search: Cycles,
    else_test: Cycles,
    else_found: Cycles,
    on: Cycles,
    /// More, for `GOTO`.
    on_goto: Cycles,
    on_passed: Cycles,
    on_chosen: Cycles,
    /// Reaching the end of the list.
    on_ends: Cycles,

    // Other statements.
    rem: Cycles,
    data: Cycles,
    restore: Cycles,
    poke: Cycles,
    wait: Rereading,
    wait_round: Cycles,
    clear: Cycles,
    /// More, for a size of string space: reading it, reserving it, and a new top of memory.
    clear_size: Cycles,
    clear_space: Cycles,
    clear_top: Cycles,

    // Printing, less the devices' own work.
    print: Cycles,
    /// In place of that, for `PRINT` alone.
    print_nothing: Cycles,
    print_item: Cycles,
    print_text_item: Rereading,
    print_number_item: Rereading,
    print_text: Cycles,
    print_character: Cycles,
    print_space: Cycles,
    /// Starting on the spaces up to a column, if there are any, and then each of them.
    pad: Cycles,
    pad_space: Cycles,
    new_print_line: Cycles,
    semicolon: Cycles,
    comma: Cycles,
    /// Less, for a comma that is seen straight after a number.
    comma_after_number: Cycles,
    /// For each zone before the column.
    comma_zone: Cycles,
    tab: Cycles,
    /// Going on from the closing bracket.
    tab_ends: Rereading,
    /// Ending without a new line.
    print_ends_open: Cycles,
    select_channel: Rereading,

    // Listing.
    list_line: Cycles,
    list_character: Cycles,
    /// For each keyword that comes before a token in the table.
    list_keyword_passed: Cycles,

    // Taking items.
    input: Cycles,
    get: Cycles,
    get_key: Cycles,
    prompt: Cycles,
    /// Asking for a line.
    ask: Cycles,
    /// Taking it.
    answered: Cycles,
    read: Cycles,
    /// Storing an item, and reading the character after it.
    read_item: Rereading,
    /// More, unless the item is the last of its statement.
    read_comma: Cycles,
    /// Testing whether an item is left.
    read_first_look: Rereading,
    read_text: Cycles,
    read_unquoted: Cycles,
    /// More, for a variable with `%`.
    read_integer: Cycles,
    /// Reading the program's character after the variable.
    read_goes_on: Rereading,
    read_done: Cycles,
    /// For each statement that the search for `DATA` passes.
    data_search: Cycles,
    /// Testing whether one is `DATA`.
    data_statement: Rereading,
    /// More, at the start of a line.
    data_line: Cycles,
    data_found: Cycles,
}
