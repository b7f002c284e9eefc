//! One side's pieces in one word.

/// Bits 0 to 19 are squares in the side's own frame (see the `route` module), then six bits each count
/// the hand and home. Moving a piece is one subtraction and one addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Army(pub u32);

impl Army {
    pub const SQUARES: u32 = (1 << 20) - 1;
    pub const ONE_IN_HAND: u32 = 1 << 20;
    pub const ONE_HOME: u32 = 1 << 26;

    #[inline(always)]
    pub const fn new(squares: u32, hand: u8, home: u8) -> Self {
        Self(squares + hand as u32 * Self::ONE_IN_HAND + home as u32 * Self::ONE_HOME)
    }

    #[inline(always)]
    pub const fn squares(self) -> u32 {
        self.0 & Self::SQUARES
    }

    #[inline(always)]
    pub const fn hand(self) -> u8 {
        (self.0 >> 20 & 63) as u8
    }

    #[inline(always)]
    pub const fn home(self) -> u8 {
        (self.0 >> 26) as u8
    }

    #[inline(always)]
    pub const fn total(self) -> u8 {
        self.squares().count_ones() as u8 + self.hand() + self.home()
    }

    /// Bit `step` is set for each step, the hand included, that a piece could leave.
    #[inline(always)]
    pub const fn origins(self, on_route: u32) -> u32 {
        (self.0 & on_route) << 1 | (self.hand() > 0) as u32
    }
}

/// The sum of the steps of the squares in bits 0 to 15.
#[inline(always)]
pub(crate) fn sum_of_steps(squares: u32) -> i32 {
    const fn sums(first_step: u8) -> [u8; 256] {
        let mut sums = [0; 256];
        let mut byte = 1usize;
        while byte < 256 {
            // The sum for the byte without its lowest bit, plus that bit's step.
            sums[byte] = sums[byte & (byte - 1)] + first_step + byte.trailing_zeros() as u8;
            byte += 1;
        }
        sums
    }
    static SUMS: [[u8; 256]; 2] = [sums(1), sums(9)];
    let [low, high, ..] = squares.to_le_bytes();
    i32::from(SUMS[0][usize::from(low)]) + i32::from(SUMS[1][usize::from(high)])
}
