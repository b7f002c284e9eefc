//! The choice of vector instructions, made once at run time.
//!
//! Each kernel is written once, over any [`Instructions`], and `fearless_simd::dispatch!` runs it at a
//! [level](Simd::level). Whatever it calls must be `#[inline(always)]` to get those instructions too.

use std::{fmt, sync::OnceLock};

use fearless_simd::Level;
/// Proof that the processor has one set of vector instructions.
pub(crate) use fearless_simd::Simd as Instructions;

/// A set of vector instructions. All of them give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// What every processor of the target has: SSE2 on x86-64, NEON on AArch64, and WebAssembly's SIMD if it is enabled.
    Portable,
    /// The 128-bit instructions of x86-64 up to SSE4.2.
    Sse4,
    /// AVX2, with the rest of x86-64-v3.
    Avx2,
    /// AVX-512, as in Ice Lake, Zen 4 and later.
    Avx512,
}

impl Simd {
    /// Every set, the portable one first.
    pub const ALL: &[Self] = &[Self::Portable, Self::Sse4, Self::Avx2, Self::Avx512];

    /// The widest set that this processor has, unless `UR_SIMD` has the [name](Self::name) of a narrower one.
    pub fn current() -> Self {
        static CURRENT: OnceLock<Simd> = OnceLock::new();
        *CURRENT.get_or_init(|| {
            let wanted = std::env::var("UR_SIMD").unwrap_or_default();
            let named = Self::supported().find(|simd| wanted.eq_ignore_ascii_case(simd.name()));
            named.or(Self::supported().last()).unwrap_or(Self::Portable)
        })
    }

    /// Every set that this processor has, the portable one first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|simd| simd.detected().is_some())
    }

    /// `portable`, `sse4`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Sse4 => "sse4",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The level to run kernels at: this set's, or the processor's widest if it lacks this one.
    #[inline]
    pub(crate) fn level(self) -> Level {
        self.detected().unwrap_or_else(Level::new)
    }

    #[inline]
    fn detected(self) -> Option<Level> {
        match self {
            Self::Portable => Some(Level::baseline()),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4 => Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
