//! The presenters `vello-cpu` and, with the `gpu` feature, `vello`.
//!
//! Both pick by rasterising each hit area into one pixel, magnified about the point, and looking at it.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;

pub use self::cpu::VelloCpu;
#[cfg(feature = "gpu")]
pub use self::gpu::Vello;

/// Whether a probe's pixel has some of the hit area in it.
///
/// Any real coverage counts, so that a seam between neighbours is never nobody's. A level or two is noise.
fn is_covered(level: u8) -> bool {
    level > 2
}

#[cfg(test)]
mod tests {
    use super::is_covered;

    #[test]
    fn noise_in_a_probe_neither_finds_an_object_nor_loses_a_seam() {
        assert!(!is_covered(1));
        assert!([127, 128, 129, 254].into_iter().all(is_covered));
    }
}
