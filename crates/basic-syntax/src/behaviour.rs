//! How a ROM takes a program, beyond its keywords and grammar.

/// What a tool must know of a ROM to reason about a program without running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Behaviour {
    /// How many letters of a name count; `None` if all do.
    pub(crate) heeded_letters: Option<usize>,
    /// `a` and `A` are one name, though they are stored as typed.
    pub ignores_case_of_names: bool,
    /// Brackets after a string's name may slice it, so `A$` and `A$()` are one variable.
    pub slices_strings: bool,
    /// The variables to which the machine itself gives a value.
    pub built_in_variables: &'static [&'static str],
    /// Reading a variable that was never set is an error, and not zero.
    pub refuses_unset_variables: bool,
    /// SAVE keeps the variables with the program.
    pub saves_variables: bool,
    /// The line of a jump is an expression.
    pub computes_jumps: bool,
    /// A jump to a line that is not there goes on at the next one.
    pub jumps_to_next_line: bool,
    /// IF takes a string as its condition.
    pub tests_strings: bool,
    /// The argument of USR is the address to call.
    pub usr_takes_address: bool,
    /// INPUT asks for each of its variables on its own, and not for a list with commas.
    pub inputs_singly: bool,
    /// The editor refuses a line whose syntax or types are wrong, so the parser checks types too.
    pub checks_on_entry: bool,
    /// A keyword is a key, so letters that spell one stay letters.
    pub keywords_are_keys: bool,
    /// DATA holds text that is stored as it was typed, and not expressions.
    pub data_is_text: bool,
    /// A zero byte ends a stored line.
    pub zero_ends_line: bool,
    /// Control codes between tokens are passed over as spaces are.
    pub skips_control_codes: bool,
    /// The letter keys give small letters unless they are shifted.
    pub types_small_letters: bool,
    /// Its terminal sends letters in the case in which they are typed.
    pub keeps_typed_case: bool,
    /// Its listings may be printed in small letters.
    pub lists_small_letters: bool,
    /// The most keys that the editor takes for a line, where published listings come near that.
    pub longest_line: Option<usize>,
    /// Only the first space after a line's number is dropped, and tabs are kept.
    pub keeps_indentation: bool,
    /// A keyword can be typed as a letter and a shifted one.
    pub abbreviates_keywords: bool,
    /// It has little that the others lack, so a listing that reads as this dialect may be meant for any.
    pub is_common_core: bool,
}

impl Behaviour {
    /// What Microsoft's ROMs have in common.
    pub(crate) const MICROSOFT: Self = Self {
        heeded_letters: Some(2),
        ignores_case_of_names: false,
        slices_strings: false,
        built_in_variables: &[],
        refuses_unset_variables: false,
        saves_variables: false,
        computes_jumps: false,
        jumps_to_next_line: false,
        tests_strings: false,
        usr_takes_address: false,
        inputs_singly: false,
        checks_on_entry: false,
        keywords_are_keys: false,
        data_is_text: true,
        zero_ends_line: true,
        skips_control_codes: false,
        types_small_letters: false,
        keeps_typed_case: false,
        lists_small_letters: false,
        longest_line: None,
        keeps_indentation: false,
        abbreviates_keywords: false,
        is_common_core: false,
    };

    /// What Sinclair's ROMs have in common.
    pub(crate) const SINCLAIR: Self = Self {
        heeded_letters: None,
        slices_strings: true,
        refuses_unset_variables: true,
        saves_variables: true,
        computes_jumps: true,
        jumps_to_next_line: true,
        usr_takes_address: true,
        inputs_singly: true,
        checks_on_entry: true,
        keywords_are_keys: true,
        data_is_text: false,
        zero_ends_line: false,
        ..Self::MICROSOFT
    };

    /// The part of a name, less its suffix, that tells it from others.
    pub fn heeded<'a>(&self, letters: &'a str) -> &'a str {
        self.heeded_letters.and_then(|count| letters.get(..count)).unwrap_or(letters)
    }
}
