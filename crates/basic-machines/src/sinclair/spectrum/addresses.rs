//! The system variables, under the manual's names, and their flags.

use std::ops::Range;

pub const PRINTER_BUFFER: u16 = 23296;
pub const KSTATE: u16 = 23552;
pub const LAST_K: u16 = 23560;
pub const REPDEL: u16 = 23561;
pub const REPPER: u16 = 23562;
pub const TVDATA: u16 = 23566;
pub const STRMS: u16 = 23568;
pub const CHARS: u16 = 23606;
pub const RASP: u16 = 23608;
pub const PIP: u16 = 23609;
pub const ERR_NR: u16 = 23610;
pub const FLAGS: u16 = 23611;
pub const TV_FLAG: u16 = 23612;
pub const ERR_SP: u16 = 23613;
pub const NEWPPC: u16 = 23618;
pub const MODE: u16 = 23617;
pub const BORDCR: u16 = 23624;
pub const E_PPC: u16 = 23625;
pub const CHANS: u16 = 23631;
pub const CURCHL: u16 = 23633;
pub const CH_ADD: u16 = 23645;
pub const STKEND: u16 = 23653;
pub const BREG: u16 = 23655;
pub const FLAGS2: u16 = 23658;
pub const DF_SZ: u16 = 23659;
pub const S_TOP: u16 = 23660;
pub const T_ADDR: u16 = 23668;
/// The calculator's six memories.
const MEMBOT: Range<u16> = 23698..23728;
pub const SEED: u16 = 23670;
pub const FRAMES: u16 = 23672;
pub const UDG: u16 = 23675;
pub const COORDS: u16 = 23677;
pub const P_POSN: u16 = 23679;
pub const PR_CC: u16 = 23680;
pub const ECHO_E: u16 = 23682;
pub const DF_CC: u16 = 23684;
pub const DF_CCL: u16 = 23686;
pub const S_POSN: u16 = 23688;
pub const S_POSNL: u16 = 23690;
pub const SCR_CT: u16 = 23692;
pub const ATTR_P: u16 = 23693;
pub const ATTR_T: u16 = 23695;
pub const MASK_T: u16 = 23696;
pub const P_FLAG: u16 = 23697;
pub const RAMTOP: u16 = 23730;
pub const P_RAMT: u16 = 23732;
/// The channels follow the system variables.
pub const CHANNELS: u16 = 23734;

/// One bit of a system variable.
#[derive(Clone, Copy)]
pub struct Flag {
    pub address: u16,
    pub mask: u8,
}

const fn flag(address: u16, bit: u8) -> Flag {
    Flag { address, mask: 1 << bit }
}

/// A keyword needs no space before it.
pub const AFTER_SPACE: Flag = flag(FLAGS, 0);
pub const TO_PRINTER: Flag = flag(FLAGS, 1);
/// LAST_K holds a key that nothing has taken yet.
pub const KEY_READY: Flag = flag(FLAGS, 5);
pub const TO_LOWER_SCREEN: Flag = flag(TV_FLAG, 0);
/// The lower screen holds a message, which the next key takes away.
pub const MESSAGE_SHOWN: Flag = flag(TV_FLAG, 5);
/// The upper screen holds an automatic listing, which the next command takes away.
pub const LISTING_SHOWN: Flag = flag(FLAGS2, 0);
pub const PRINTER_BUFFER_USED: Flag = flag(FLAGS2, 1);
pub const CAPS_LOCK: Flag = flag(FLAGS2, 3);
pub const CHANNEL_IS_KEYBOARD: Flag = flag(FLAGS2, 4);
pub const OVER: Flag = flag(P_FLAG, 0);
pub const INVERSE: Flag = flag(P_FLAG, 2);
pub const CONTRASTING_INK: Flag = flag(P_FLAG, 4);
pub const CONTRASTING_PAPER: Flag = flag(P_FLAG, 6);

/// Whether only the ROM's own code has a use for an address.
pub fn is_scratch(address: u16) -> bool {
    matches!(address, BREG | T_ADDR) || MEMBOT.contains(&address)
}
