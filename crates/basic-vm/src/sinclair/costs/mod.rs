//! The price of each kind of [`Work`], one table a ROM.

mod spectrum;
mod zx81;

use basic_number::sinclair::{Arithmetic, Contention, Cost};
use serde::{Deserialize, Serialize};

use super::rules::{Rules, Version};
use super::work::Work;

/// The Spectrum's ULA holds up accesses to the RAM below this address.
const CONTENDED_END: u16 = 0x8000;

/// How much of what BASIC works on lies in contended memory. The areas lie in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Only the screen and the system variables.
    System,
    /// Also the text that is being read.
    Text,
    /// Also the variables and the workspace.
    Data,
    /// Also the machine stack.
    Stack,
}

pub(super) type Prices = [Cost; Work::COUNT];
type PricesByReach = [Prices; 4];

static ZX81: PricesByReach = [Work::prices(zx81::TABLE); 4];
static SPECTRUM: PricesByReach = Work::prices_by_layout(spectrum::TABLE);

/// A dialect's rules, and its prices with memory laid out as it now is.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "Terms", into = "Terms")]
pub(super) struct Tariff {
    terms: Terms,
    pub rules: &'static Rules,
    pub arithmetic: &'static Arithmetic,
    /// The prices for the running statement.
    pub prices: &'static Prices,
    all: &'static PricesByReach,
}

/// What a [`Tariff`] is made from.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Terms {
    version: Version,
    contention: Contention,
    reach: Reach,
}

impl From<Terms> for Tariff {
    fn from(terms: Terms) -> Self {
        let all = match terms.version {
            Version::Zx81 => &ZX81,
            Version::Spectrum => &SPECTRUM,
        };
        let rules = terms.version.rules();
        Self { terms, rules, arithmetic: (rules.arithmetic)(terms.contention), prices: &all[terms.reach as usize], all }
    }
}

impl From<Tariff> for Terms {
    fn from(tariff: Tariff) -> Self {
        tariff.terms
    }
}

impl Tariff {
    pub fn new(version: Version) -> Self {
        Terms { version, contention: Contention::USUAL, reach: Reach::Data }.into()
    }

    /// The table is never freed.
    pub fn reprice(&mut self, price: impl Fn(Work) -> Cost) {
        self.all = Box::leak(Box::new([std::array::from_fn(|kind| price(Work::ALL[kind])); 4]));
        self.prices = &self.all[0];
    }

    pub fn version(&self) -> Version {
        self.terms.version
    }

    pub fn reach(&self) -> Reach {
        self.terms.reach
    }

    /// Takes note of where a statement and the stacks lie. Returns whether costs worked out earlier are now wrong.
    #[inline]
    pub fn follow(&mut self, text: u16, workspace: u16, stack: u16) -> bool {
        let contention = Contention { workspace: workspace < CONTENDED_END, stack: stack <= CONTENDED_END };
        let changed = contention != self.terms.contention;
        if changed {
            self.terms.contention = contention;
            self.arithmetic = (self.rules.arithmetic)(contention);
        }
        self.terms.reach = self.reach_at(text, Reach::Text);
        self.prices = &self.all[self.terms.reach as usize];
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
        match self.terms.contention {
            Contention { stack: true, .. } => Reach::Stack,
            Contention { workspace: true, .. } => Reach::Data,
            _ if address < CONTENDED_END => if_contended,
            _ => Reach::System,
        }
    }
}
