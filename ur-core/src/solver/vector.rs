//! The few vector operations that the kernel needs, for each instruction set. All round alike.

/// Some of a row's columns.
///
/// # Safety
/// Every method needs the type's instruction set, and pointers must be valid and aligned for a whole vector.
pub(super) trait Vector: Copy {
    /// The number of lanes: 4, 8 or 16.
    const WIDTH: usize;

    unsafe fn splat(value: f32) -> Self;
    unsafe fn load(from: *const f32) -> Self;
    unsafe fn store(self, to: *mut f32);
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn max(self, other: Self) -> Self;
    unsafe fn neg(self) -> Self;
    unsafe fn abs(self) -> Self;
    /// `other` in the lanes where this is minus infinity.
    unsafe fn or_else(self, other: Self) -> Self;
    /// Transposes the first `WIDTH` vectors.
    unsafe fn transpose(square: &mut [Self; 16]);
}

/// Plain arithmetic, in a form that compilers turn into whatever vectors the target has.
#[derive(Clone, Copy)]
pub(super) struct Portable([f32; 4]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([operation(a, e), operation(b, f), operation(c, g), operation(d, h)])
    }
}

/// Implements methods whose whole body rests on the trait's safety conditions.
macro_rules! methods {
    ($(fn $name:ident $parameters:tt $(-> $result:ty)? $body:block)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        unsafe fn $name $parameters $(-> $result)? {
            // SAFETY: the caller vouches for the instruction set and the pointers.
            unsafe { $body }
        }
    )+};
}

impl Vector for Portable {
    const WIDTH: usize = 4;

    methods! {
        fn splat(value: f32) -> Self { Self([value; 4]) }
        fn load(from: *const f32) -> Self { Self(from.cast::<[f32; 4]>().read()) }
        fn store(self, to: *mut f32) { to.cast::<[f32; 4]>().write(self.0) }
        fn add(self, other: Self) -> Self { self.zip(other, |a, b| a + b) }
        fn mul(self, other: Self) -> Self { self.zip(other, |a, b| a * b) }
        fn max(self, other: Self) -> Self { self.zip(other, |a, b| if a > b { a } else { b }) }
        fn neg(self) -> Self { self.zip(self, |a, _| -a) }
        fn abs(self) -> Self { self.zip(self, |a, _| a.abs()) }
        fn or_else(self, other: Self) -> Self { self.zip(other, |a, b| if a == f32::NEG_INFINITY { b } else { a }) }
        fn transpose(square: &mut [Self; 16]) {
            let [a, b, c, d] = [square[0].0, square[1].0, square[2].0, square[3].0];
            for (at, row) in square[..4].iter_mut().enumerate() {
                *row = Self([a[at], b[at], c[at], d[at]]);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Vector;

    impl Vector for __m256 {
        const WIDTH: usize = 8;

        methods! {
            fn splat(value: f32) -> Self { _mm256_set1_ps(value) }
            fn load(from: *const f32) -> Self { from.cast::<Self>().read() }
            fn store(self, to: *mut f32) { to.cast::<Self>().write(self) }
            fn add(self, other: Self) -> Self { _mm256_add_ps(self, other) }
            fn mul(self, other: Self) -> Self { _mm256_mul_ps(self, other) }
            fn max(self, other: Self) -> Self { _mm256_max_ps(self, other) }
            fn neg(self) -> Self { _mm256_xor_ps(self, Self::splat(-0.0)) }
            fn abs(self) -> Self { _mm256_andnot_ps(Self::splat(-0.0), self) }
            fn or_else(self, other: Self) -> Self {
                _mm256_blendv_ps(self, other, _mm256_cmp_ps::<_CMP_EQ_OQ>(self, Self::splat(f32::NEG_INFINITY)))
            }
            fn transpose(square: &mut [Self; 16]) {
                // Each round of interleaving moves one bit of the row number into the column number.
                let old = *square;
                for at in 0..4 {
                    square[at] = _mm256_permute2f128_ps::<0x20>(old[at], old[at + 4]);
                    square[at + 4] = _mm256_permute2f128_ps::<0x31>(old[at], old[at + 4]);
                }
                for _ in 0..2 {
                    let old = *square;
                    for (from, to) in [(0, 0), (1, 2), (4, 4), (5, 6)] {
                        square[to] = _mm256_unpacklo_ps(old[from], old[from + 2]);
                        square[to + 1] = _mm256_unpackhi_ps(old[from], old[from + 2]);
                    }
                }
            }
        }
    }

    impl Vector for __m512 {
        const WIDTH: usize = 16;

        methods! {
            fn splat(value: f32) -> Self { _mm512_set1_ps(value) }
            fn load(from: *const f32) -> Self { from.cast::<Self>().read() }
            fn store(self, to: *mut f32) { to.cast::<Self>().write(self) }
            fn add(self, other: Self) -> Self { _mm512_add_ps(self, other) }
            fn mul(self, other: Self) -> Self { _mm512_mul_ps(self, other) }
            fn max(self, other: Self) -> Self { _mm512_max_ps(self, other) }
            fn neg(self) -> Self { _mm512_xor_ps(self, Self::splat(-0.0)) }
            fn abs(self) -> Self { _mm512_abs_ps(self) }
            fn or_else(self, other: Self) -> Self {
                _mm512_mask_blend_ps(_mm512_cmpeq_ps_mask(self, Self::splat(f32::NEG_INFINITY)), self, other)
            }
            fn transpose(square: &mut [Self; 16]) {
                interleave(square);
                interleave(square);
                interleave(square);
                interleave(square);
            }
        }
    }

    /// Rotates the eight bits of every element's row and column numbers by one.
    ///
    /// # Safety
    /// The processor has AVX-512.
    #[inline(always)]
    unsafe fn interleave(square: &mut [__m512; 16]) {
        let old = *square;
        // SAFETY: these intrinsics touch no memory, and the caller vouches for AVX-512.
        unsafe {
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            for at in 0..8 {
                square[2 * at] = _mm512_permutex2var_ps(old[at], low, old[at + 8]);
                square[2 * at + 1] = _mm512_permutex2var_ps(old[at], high, old[at + 8]);
            }
        }
    }
}
