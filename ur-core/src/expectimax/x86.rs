//! The horizon's kernel in AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::{horizon::Horizon, lanes::Lanes, node::Node};

#[target_feature(enable = "avx2")]
pub(super) fn values_avx2(horizon: &Horizon, nodes: &[Node], values: &mut [f32]) {
    if nodes.len() >= 4 * Avx2::COUNT {
        horizon.values_in::<Pair<Avx2>>(nodes, values);
    } else {
        horizon.values_in::<Avx2>(nodes, values);
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
pub(super) fn values_avx512(horizon: &Horizon, nodes: &[Node], values: &mut [f32]) {
    if nodes.len() >= 4 * Avx512::COUNT {
        horizon.values_in::<Pair<Avx512>>(nodes, values);
    } else {
        horizon.values_in::<Avx512>(nodes, values);
    }
}

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the type is private to this file, whose only use of it is under the `target_feature` that
            // enables its instructions. Each pointer comes from a slice as large as the vector read or written.
            unsafe { $body }
        }
    )+};
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const COUNT: usize = 16;

    intrinsics! {
        fn splat(value: i16) -> Self { Self(_mm256_set1_epi16(value)) }
        fn load(values: &[i16]) -> Self { Self(_mm256_loadu_si256(values[..Self::COUNT].as_ptr().cast())) }
        fn store(self, values: &mut [i16]) { _mm256_storeu_si256(values[..Self::COUNT].as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi16(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm256_mullo_epi16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epi16(self.0, other.0)) }
        fn shl(self, bits: u8) -> Self { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits.into()))) }
        fn shr(self, bits: u8) -> Self { Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits.into()))) }
        fn flag(self) -> Self { Self(_mm256_min_epu16(self.0, _mm256_set1_epi16(1))) }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi16(self.0, other.0)) }
        fn select(self, yes: Self, no: Self) -> Self { Self(_mm256_blendv_epi8(no.0, yes.0, self.0)) }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
        fn look_up(self, table: &[u8; 16]) -> Self {
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0))
        }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const COUNT: usize = 32;

    intrinsics! {
        fn splat(value: i16) -> Self { Self(_mm512_set1_epi16(value)) }
        fn load(values: &[i16]) -> Self { Self(_mm512_loadu_si512(values[..Self::COUNT].as_ptr().cast())) }
        fn store(self, values: &mut [i16]) { _mm512_storeu_si512(values[..Self::COUNT].as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm512_mullo_epi16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epi16(self.0, other.0)) }
        fn shl(self, bits: u8) -> Self { Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits.into()))) }
        fn shr(self, bits: u8) -> Self { Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits.into()))) }
        fn flag(self) -> Self { Self(_mm512_min_epu16(self.0, _mm512_set1_epi16(1))) }
        fn equals(self, other: Self) -> Self { Self(_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0))) }
        fn select(self, yes: Self, no: Self) -> Self {
            Self(_mm512_mask_blend_epi16(_mm512_movepi16_mask(self.0), no.0, yes.0))
        }
        fn any(self) -> bool { _mm512_test_epi16_mask(self.0, self.0) != 0 }
        fn look_up(self, table: &[u8; 16]) -> Self {
            Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())), self.0))
        }
    }
}

/// Two vectors as one. The kernel is a long chain of operations that wait for each other, and this fills the waits.
#[derive(Clone, Copy)]
struct Pair<L>(L, L);

/// Defines methods that treat both halves alike.
macro_rules! halves {
    ($($name:ident($($vector:ident),* $(; $plain:ident: $kind:ty)?))+) => {$(
        #[inline(always)]
        fn $name(self, $($vector: Self,)* $($plain: $kind)?) -> Self {
            Self(self.0.$name($($vector.0,)* $($plain)?), self.1.$name($($vector.1,)* $($plain)?))
        }
    )+};
}

impl<L: Lanes> Lanes for Pair<L> {
    const COUNT: usize = 2 * L::COUNT;

    halves! {
        and(other) or(other) xor(other) add(other) sub(other) mul(other) max(other) equals(other)
        shl(; bits: u8) shr(; bits: u8) flag() select(yes, no) look_up(; table: &[u8; 16])
    }

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self(L::splat(value), L::splat(value))
    }
    #[inline(always)]
    fn load(values: &[i16]) -> Self {
        Self(L::load(values), L::load(&values[L::COUNT..]))
    }
    #[inline(always)]
    fn store(self, values: &mut [i16]) {
        self.0.store(values);
        self.1.store(&mut values[L::COUNT..]);
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }
}
