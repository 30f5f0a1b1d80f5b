//! Each machine's character codes, to and from Unicode.

/// The sixteen block graphics. Bit 0 of the index is the top left quarter, 1 top right, 2 bottom left, 3 bottom right.
pub const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A machine's character codes, as CHR$ takes them.
#[derive(Clone, Copy, Debug)]
pub struct Characters {
    /// Runs of characters, each with its first code. Where two codes show one character, the first is the usual one.
    runs: &'static [(u8, &'static str)],
    /// Other ways in which people write a character.
    aliases: &'static [(char, u8)],
    /// The codes from the space up to this one mean what they do in ASCII; the rest are looked up.
    ascii_below: u8,
    quote_image: Option<u8>,
}

const PRINTABLE: &str =
    r##" !"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;

impl Characters {
    pub(crate) const ASCII: Self =
        Self { runs: &[(32, PRINTABLE)], aliases: &[('↑', b'^')], ascii_below: 127, quote_image: None };

    /// Only the green blocks have a character: Unicode has no colours.
    pub(crate) const TANDY: Self = Self {
        runs: &[(32, PRINTABLE), (128, "\u{a0}▗▖▄▝▐▞▟▘▚▌▙▀▜▛█")],
        aliases: &[('↑', b'^'), ('←', b'_')],
        ascii_below: 127,
        quote_image: None,
    };

    /// The set of capitals and graphics, which the machine starts with.
    pub(crate) const PETSCII: Self = Self {
        runs: &[
            (255, "π"),
            (92, "£]↑←"),
            (160, "\u{a0}▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚"),
            (192, "─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥"),
            (96, "─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥"),
            (224, "\u{a0}▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘"),
        ],
        aliases: &[('\\', 92), ('^', 94), ('_', 95), ('•', 209)],
        ascii_below: 92,
        quote_image: None,
    };

    pub(crate) const ZX81: Self = Self {
        runs: &[(0, " ▘▝▀▖▌▞▛▒🮏🮎\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"), (128, "█▟▙▄▜▐▚▗🮐🮑🮒")],
        aliases: &[],
        ascii_below: 0,
        quote_image: Some(192),
    };

    /// The user-defined graphics are circled letters.
    pub(crate) const SPECTRUM: Self = Self {
        runs: &[(94, "↑_£abcdefghijklmnopqrstuvwxyz{|}~©"), (128, "\u{a0}▝▘▀▗▐▚▜▖▞▌▛▄▟▙█ⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊ")],
        aliases: &[('^', 94), ('`', 96)],
        ascii_below: 94,
        quote_image: None,
    };

    /// The character that a code prints. Control codes, tokens and the ZX81's inverse letters have none.
    pub fn character(&self, code: u8) -> Option<char> {
        if (32..self.ascii_below).contains(&code) {
            return Some(code.into());
        }
        self.runs.iter().find_map(|&(first, run)| run.chars().nth(code.checked_sub(first)?.into()))
    }

    /// The code that prints a character. Small letters are not turned into capitals.
    pub fn code(&self, character: char) -> Option<u8> {
        if let Some(code) = u8::try_from(character).ok().filter(|code| (32..self.ascii_below).contains(code)) {
            return Some(code);
        }
        let listed = self.runs.iter().flat_map(|&(first, run)| run.chars().zip(first..=u8::MAX));
        listed.chain(self.aliases.iter().copied()).find(|entry| entry.0 == character).map(|entry| entry.1)
    }

    /// The code that stands for a quote within a string and is listed as two, if there is one.
    pub fn quote_image(&self) -> Option<u8> {
        self.quote_image
    }

    /// Codes as text, with U+FFFD for each that has no character.
    pub fn decode(&self, codes: &[u8]) -> String {
        codes.iter().map(|&code| self.character(code).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    /// Text as codes, with capitals for the small letters that a machine lacks; or the first character that has none.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, char> {
        text.chars().map(|c| self.code(c).or_else(|| self.code(c.to_ascii_uppercase())).ok_or(c)).collect()
    }

    /// The ASCII character that a code stands for in BASIC's syntax.
    pub fn ascii(&self, code: u8) -> Option<u8> {
        match self.character(code)? {
            '↑' => Some(b'^'),
            other => other.is_ascii().then_some(other as u8),
        }
    }
}
