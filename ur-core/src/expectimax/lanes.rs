//! Vectors of 16-bit numbers, so that one kernel serves every processor.

/// The lanes of the widest vector.
pub(super) const LANES_MAX: usize = 64;

/// Numbers that are worked on side by side. Arithmetic wraps, and a *mask* is -1 for true and 0 for false.
///
/// The vector types are private to the functions that enable their instructions, which makes these methods safe.
pub(super) trait Lanes: Copy {
    const COUNT: usize;

    fn splat(value: i16) -> Self;
    /// The first [`COUNT`](Self::COUNT) numbers.
    fn load(values: &[i16]) -> Self;
    fn store(self, values: &mut [i16]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn shl(self, bits: u8) -> Self;
    /// Shifts zeros in.
    fn shr(self, bits: u8) -> Self;
    /// 1 in each lane that is not 0.
    fn flag(self) -> Self;
    /// A mask.
    fn equals(self, other: Self) -> Self;
    /// `yes` where this mask is true, else `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Whether some lane is not 0.
    fn any(self) -> bool;
    /// The entries at these indices, which are below 16. The first entry must be 0.
    fn look_up(self, table: &[u8; 16]) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// A mask.
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::zero())
    }

    /// The bits that are not also in `other`.
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.xor(Self::splat(-1)))
    }

    /// The bits that are also in `bits`.
    #[inline(always)]
    fn only(self, bits: u16) -> Self {
        self.and(Self::splat(bits as i16))
    }
}

/// The portable path: a single lane.
impl Lanes for i16 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: i16) -> Self {
        value
    }
    #[inline(always)]
    fn load(values: &[i16]) -> Self {
        values[0]
    }
    #[inline(always)]
    fn store(self, values: &mut [i16]) {
        values[0] = self;
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }
    #[inline(always)]
    fn shl(self, bits: u8) -> Self {
        self << bits
    }
    #[inline(always)]
    fn shr(self, bits: u8) -> Self {
        (self as u16 >> bits) as i16
    }
    #[inline(always)]
    fn flag(self) -> Self {
        i16::from(self != 0)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        -i16::from(self == other)
    }
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(self != 0, yes, no)
    }
    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        table[self as usize % 16].into()
    }
}
