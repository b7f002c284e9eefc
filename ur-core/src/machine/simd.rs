//! The choice of vector instructions, made once at run time.

use std::{fmt, sync::OnceLock};

/// A family of vector kernels. All of them give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// Whatever every processor of the target has.
    Portable,
    /// AVX2, with FMA, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Those, with AVX-512 F, BW, DQ and VL.
    Avx512,
}

impl Simd {
    /// Every family, the portable one first.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The widest family that this processor has, unless `UR_SIMD=portable` or `UR_SIMD=avx2` narrows it.
    pub fn current() -> Self {
        static CURRENT: OnceLock<Simd> = OnceLock::new();
        *CURRENT.get_or_init(|| {
            let wanted = std::env::var("UR_SIMD").unwrap_or_default();
            let named = Self::supported().find(|simd| wanted.eq_ignore_ascii_case(simd.name()));
            named.unwrap_or_else(Self::widest)
        })
    }

    /// Every family that this processor has, the portable one first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|simd| *simd <= Self::widest())
    }

    /// `portable`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn widest() -> Self {
        macro_rules! has {
            ($($feature:tt),+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
        }
        if !has!("avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt") {
            Self::Portable
        } else if has!("avx512f", "avx512bw", "avx512dq", "avx512vl") {
            Self::Avx512
        } else {
            Self::Avx2
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn widest() -> Self {
        Self::Portable
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
