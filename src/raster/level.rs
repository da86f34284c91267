//! Which instructions the kernels use, chosen once at run time.

use super::kernels::Kernels;
use crate::error::{Error, Result};
use std::fmt;
use std::io::Write;
use std::sync::OnceLock;

/// A set of CPU instructions to draw with. Every level gives the same pixels.
///
/// The best one that the CPU has is chosen at run time. The variable `CELBLIT_SIMD` forces another, by the name that
/// `Display` gives: `scalar`, `portable`, `sse2`, `sse4.2`, `avx2`, `avx512`, `neon` or `simd128`.
///
/// ```
/// use celblit::SimdLevel;
/// assert!(SimdLevel::available().any(|level| level == SimdLevel::current()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// The plain reference: one pixel at a time.
    Scalar,
    /// The fast kernels in ordinary instructions, on CPUs that have none of the sets below.
    Portable,
    /// Every x86-64 CPU.
    Sse2,
    /// x86-64-v2.
    Sse4_2,
    /// x86-64-v3.
    Avx2,
    /// AVX-512, as Ice Lake, Zen 4 and later have it.
    Avx512,
    /// Every 64-bit ARM CPU.
    Neon,
    /// WebAssembly built with `simd128`.
    Simd128,
}

impl SimdLevel {
    /// The levels that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        use SimdLevel::*;
        let all = [Scalar, Portable, Sse2, Sse4_2, Avx2, Avx512, Neon, Simd128];
        all.into_iter().filter(|&level| level == Scalar || level.kernels().is_some())
    }

    /// The level that new framebuffers use.
    pub fn current() -> Self {
        static CHOSEN: OnceLock<SimdLevel> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let asked = std::env::var_os("CELBLIT_SIMD").unwrap_or_default();
            Self::choose(&asked.to_string_lossy()).unwrap_or_else(|error| {
                // Drawing cannot fail, and every level draws the same, so carry on.
                let _ = writeln!(std::io::stderr(), "warning: {error}");
                Self::best()
            })
        })
    }

    fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    fn choose(name: &str) -> Result<Self> {
        if name.is_empty() {
            return Ok(Self::best());
        }
        Self::available().find(|level| level.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<String> = Self::available().map(|level| level.to_string()).collect();
            Error::invalid(format!("CELBLIT_SIMD={name} is ignored, as this CPU has no such level"))
                .with_cure(format!("use one of {}", names.join(", ")))
        })
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar => "scalar",
            Self::Portable => "portable",
            Self::Sse2 => "sse2",
            Self::Sse4_2 => "sse4.2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        })
    }
}

/// Names the token of this architecture's one level, or of its lowest.
macro_rules! baseline {
    ($($condition:meta => $token:ident, $level:ident, $find:expr;)*) => {
        $(
            #[cfg($condition)]
            pub(super) type Baseline = fearless_simd::$token;
            #[cfg($condition)]
            const BASELINE: (SimdLevel, fn(fearless_simd::Level) -> Option<Baseline>) = (SimdLevel::$level, $find);
        )*
        #[cfg(not(any($($condition),*)))]
        pub(super) type Baseline = fearless_simd::Fallback;
        #[cfg(not(any($($condition),*)))]
        const BASELINE: (SimdLevel, fn(fearless_simd::Level) -> Option<Baseline>) =
            (SimdLevel::Portable, |_| Some(Baseline::new()));
    };
}
baseline! {
    any(target_arch = "x86", target_arch = "x86_64") => Sse2, Sse2, fearless_simd::Level::as_sse2;
    target_arch = "aarch64" => Neon, Neon, fearless_simd::Level::as_neon;
    all(target_arch = "wasm32", target_feature = "simd128") => WasmSimd128, Simd128, fearless_simd::Level::as_wasm_simd128;
}

impl SimdLevel {
    /// The level's kernels. There are none for the scalar level, or for one that the CPU lacks.
    pub(super) fn kernels(self) -> Option<&'static dyn Kernels> {
        // A token is the proof that the CPU has a level. It has no size, so boxing it allocates nothing.
        fn table(token: impl Kernels + 'static) -> &'static dyn Kernels {
            Box::leak(Box::new(token))
        }
        let cpu = fearless_simd::Level::new();
        match self {
            // The kernels find alpha in the top byte of a lane.
            _ if cfg!(target_endian = "big") => None,
            #[cfg(target_arch = "x86_64")]
            Self::Sse4_2 => cpu.as_sse4_2().map(table),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => cpu.as_avx2().map(table),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => cpu.as_avx512().map(table),
            _ => BASELINE.1(cpu).filter(|_| self == BASELINE.0).map(table),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_available_level_is_chosen_by_its_name() {
        for level in SimdLevel::available() {
            assert_eq!(SimdLevel::choose(&level.to_string().to_uppercase()), Ok(level));
        }
    }

    #[test]
    fn the_default_is_never_the_reference() {
        assert_ne!(SimdLevel::choose("").unwrap(), SimdLevel::Scalar);
    }

    #[test]
    fn an_unknown_name_lists_the_levels() {
        assert!(SimdLevel::choose("mmx").unwrap_err().to_string().contains("use one of scalar, "));
    }
}
