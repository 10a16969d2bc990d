//! The choice of vector instructions.

use fearless_simd::Level;

/// Which vector instructions a search may use. The choice changes nothing but the speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// The widest that the processor has.
    #[default]
    Best,
    /// At most 256 bits wide, which rules out AVX-512.
    UpTo256,
    /// None: plain integer code.
    Portable,
}

impl Vectors {
    pub(crate) fn level(self) -> Level {
        let best = Level::new();
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::UpTo256 => best.as_avx2().map_or(best, Level::Avx2),
            Self::Portable => Level::fallback(),
            _ => best,
        }
    }

    /// The name of the instruction set that this choice comes to on this processor.
    pub fn name(self) -> &'static str {
        match self.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            Level::Fallback(_) => "portable",
            _ => "128-bit vectors",
        }
    }
}
