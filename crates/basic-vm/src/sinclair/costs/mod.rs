//! The price of each kind of [`Work`], one table a ROM.

mod spectrum;
mod zx81;

use basic_number::sinclair::{Arithmetic, Cost};

use super::rules::{Rules, Version};
pub use super::stall::{Reach, Stall};
use super::work::Work;

/// The Spectrum's ULA holds up accesses to the RAM below this address.
const CONTENDED_END: u16 = 0x8000;

pub(super) type Prices = [Cost; Work::COUNT];
type PricesByReach = [Prices; Stall::LAYOUTS];

static ZX81: PricesByReach = [Work::prices(zx81::TABLE); Stall::LAYOUTS];
static SPECTRUM: PricesByReach = Work::prices_by_layout(spectrum::TABLE);

/// A dialect's rules, and its prices with memory laid out as it now is.
#[derive(Clone, Copy)]
pub(super) struct Tariff {
    pub version: Version,
    pub reach: Reach,
    pub rules: &'static Rules,
    pub arithmetic: &'static Arithmetic,
    /// The prices for the running statement.
    pub prices: &'static Prices,
    all: &'static PricesByReach,
}

impl Tariff {
    pub fn new(version: Version, reach: Reach) -> Self {
        let all = match version {
            Version::Zx81 => &ZX81,
            Version::Spectrum => &SPECTRUM,
        };
        let (rules, prices) = (version.rules(), &all[reach as usize]);
        Self { version, reach, rules, arithmetic: (rules.arithmetic)(reach.contention()), prices, all }
    }

    /// Takes note of where a statement and the stacks lie. Returns whether costs worked out earlier are now wrong.
    #[inline]
    pub fn follow(&mut self, text: u16, workspace: u16, stack: u16) -> bool {
        let reach = match () {
            _ if stack <= CONTENDED_END => Reach::Stack,
            _ if workspace < CONTENDED_END => Reach::Data,
            _ if text < CONTENDED_END => Reach::Text,
            _ => Reach::System,
        };
        reach != self.reach && self.change_reach(reach)
    }

    #[cold]
    fn change_reach(&mut self, reach: Reach) -> bool {
        let changed = reach.contention() != self.reach.contention();
        if changed {
            self.arithmetic = (self.rules.arithmetic)(reach.contention());
        }
        (self.reach, self.prices) = (reach, &self.all[reach as usize]);
        changed
    }

    /// The prices for reading the program at `address`.
    pub fn for_text(&self, address: u16) -> &'static Prices {
        &self.all[self.reach_at(address, Reach::Text) as usize]
    }

    /// The prices for working on the variables at `address`.
    pub fn for_data(&self, address: u16) -> &'static Prices {
        &self.all[self.reach_at(address, Reach::Data) as usize]
    }

    /// The price of moving `count` bytes to `address` on: of those that land in contended memory, and of the rest.
    #[inline]
    pub fn moving(&self, address: u16, count: u16) -> [Cost; 2] {
        let contended = CONTENDED_END.saturating_sub(address).min(count);
        let price = |reach: Reach| self.all[reach as usize][Work::MoveByte as usize];
        [price(Reach::Data) * contended.into(), price(Reach::System) * (count - contended).into()]
    }

    #[inline]
    fn reach_at(&self, address: u16, if_contended: Reach) -> Reach {
        match self.reach {
            Reach::Data | Reach::Stack => self.reach,
            _ if address < CONTENDED_END => if_contended,
            _ => Reach::System,
        }
    }
}
