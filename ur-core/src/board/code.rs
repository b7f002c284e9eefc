//! A position as one 64-bit number, for C and for arrays.

use super::{BySide, Position, Rules, Side, army::Army};
use crate::{Error, ErrorKind, Result};

const ARMY_BITS: u32 = 26;
const SIDE_BIT: u32 = 2 * ARMY_BITS;
const RULES_BIT: u32 = SIDE_BIT + 1;

impl Position {
    /// A number that identifies the position and its rules in every release. It is never 0.
    ///
    /// From the lowest bit: 26 bits for light, 26 for dark, 1 that is set when dark is to move, and the
    /// [rules' code](Rules::code). A side's bits are 20 for squares (bit `step - 1` for each step of its
    /// route, then strays), 3 for its hand and 3 for home.
    #[inline]
    pub fn code(self) -> u64 {
        let [light, dark] = Side::ALL.map(|side| {
            let army = self.army(side);
            u64::from(army.squares() | u32::from(army.hand()) << 20 | u32::from(army.home()) << 23)
        });
        light | dark << ARMY_BITS | (self.side as u64) << SIDE_BIT | u64::from(self.rules.code()) << RULES_BIT
    }

    /// The position with this [`code`](Self::code).
    #[inline]
    pub fn from_code(code: u64) -> Result<Self> {
        let unknown = || Error::new(ErrorKind::BadPosition, format!("{code} is not the code of a position"));
        let rules = Rules::from_code((code >> RULES_BIT) as u32).ok_or_else(unknown)?;
        let armies = BySide::from_fn(|side| {
            let bits = (code >> (side as u32 * ARMY_BITS)) as u32;
            Army::new(bits & Army::SQUARES, (bits >> 20 & 7) as u8, (bits >> 23 & 7) as u8)
        });
        let held_by_both = rules.route().frame().mirror(armies.dark.0) & armies.light.0;
        if held_by_both != 0 {
            return Err(unknown());
        }
        Self::from_armies(armies, Side::ALL[(code >> SIDE_BIT & 1) as usize], rules).require_all_pieces()
    }
}
