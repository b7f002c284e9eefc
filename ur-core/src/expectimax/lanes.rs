//! Names for what the kernel often does to a vector of 16-bit numbers.

use std::ops::Neg;

use fearless_simd::{i16x8, prelude::*, u8x16};

use crate::machine::Instructions;

/// The lanes of the widest vector.
pub(super) const LANES_MAX: usize = 32;

/// Whether [`Lanes::look_up`] is one instruction. Otherwise it takes a byte at a time.
#[inline(always)]
pub(super) fn swizzles<S: Instructions>(isa: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return isa.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !isa.level().is_fallback();
}

/// Whether every lane is true. LLVM 21 crashes on WebAssembly's own instruction for this after a comparison with 0.
#[inline(always)]
pub(super) fn all<S: Instructions, M: SimdMask<S>>(mask: M) -> bool {
    if cfg!(target_family = "wasm") { mask.to_bitmask() == (1 << M::LEN) - 1 } else { mask.all_true() }
}

/// A vector of any width. Its arithmetic wraps.
pub(super) trait Lanes<S: Instructions>:
    SimdInt<S, Element = i16, Block = i16x8<S>> + Neg<Output = Self>
{
    /// Shifts right, and zeros in.
    #[inline(always)]
    fn lowered(self, bits: u32) -> Self {
        (self.cast_unsigned() >> bits).bitcast()
    }

    /// The bits that are also in `bits`.
    #[inline(always)]
    fn only(self, bits: u16) -> Self {
        self & bits as i16
    }

    /// 1 in each lane that is not 0.
    #[inline(always)]
    fn flag(self) -> Self {
        self.cast_unsigned().min(Self::splat(self.token(), 1).cast_unsigned()).bitcast()
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.simd_eq(0)
    }

    /// 0 where the mask is true.
    #[inline(always)]
    fn unless(self, mask: Self::Mask) -> Self {
        mask.select(Self::splat(self.token(), 0), self)
    }

    /// The entries at these indices, which are below 16. The first entry must be 0, as each high byte takes it.
    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = Self::block_splat(u8x16::load_array_ref(self.token(), table).bitcast());
        table.swizzle_dyn_within_blocks(self.to_bytes())
    }
}

impl<S: Instructions, V: SimdInt<S, Element = i16, Block = i16x8<S>> + Neg<Output = V>> Lanes<S> for V {}
