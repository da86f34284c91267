//! The short ways for unscaled, unrotated draws.

use super::Target;
use crate::color::Color;
use crate::geometry::{Area, Size};
use crate::raster::level::{Engine, dispatch, drawn_wide};
use crate::raster::painter::Painter;
use crate::raster::simd::Canvas;
use crate::raster::{Blend, Paint, Stamp, reference, simd};
use fearless_simd::Simd;

impl Target {
    /// Whether [`Target::stamp`] may be used. The scalar level takes no short way, so that it stays a plain reference.
    #[inline]
    pub fn takes_stamps(&self) -> bool {
        !matches!(self.painter.engine, Engine::Scalar)
    }

    /// The blend is not [`Blend::Replace`].
    #[inline]
    pub fn stamp(&mut self, stamp: Stamp<'_>, paint: Paint, clip: &Area) {
        if paint.is_plain() & !stamp.flip.0 & !stamp.flip.1 {
            if !drawn_wide!(self.painter.engine, |simd| stamp_wide_plain(simd, self, &stamp, clip)) {
                self.stamp_plain(&stamp, clip);
            }
        } else if !drawn_wide!(self.painter.engine, |simd| stamp_wide(simd, self, &stamp, paint, clip)) {
            self.stamp_painted(&stamp, paint, clip);
        }
    }

    #[inline(never)]
    fn stamp_plain(&mut self, stamp: &Stamp<'_>, clip: &Area) {
        dispatch!(self.painter.engine,
            |simd| simd.vectorize(#[inline(always)] move || simd::stamp_plain(simd, self.canvas().0, stamp, clip)),
            else self.stamp_painted(stamp, Paint::PLAIN, clip));
    }

    #[inline(never)]
    fn stamp_painted(&mut self, stamp: &Stamp<'_>, paint: Paint, clip: &Area) {
        let (canvas, painter) = self.canvas();
        stamp_narrow(painter, canvas, stamp, paint, clip);
    }

    /// Draws stamps that have no flip and no effect.
    pub fn stamp_all(&mut self, stamps: &[Option<Stamp<'_>>], clip: &Area) {
        let ((mut canvas, painter), clip) = (self.canvas(), *clip);
        macro_rules! each {
            ($simd:expr, |$stamp:ident| $draw:expr) => {
                $simd.vectorize(
                    #[inline(always)]
                    move || {
                        for $stamp in stamps.iter().flatten() {
                            $draw;
                        }
                    },
                )
            };
        }
        dispatch!(painter.engine,
            wide |simd| each!(simd, |stamp| if !simd::wide::stamp_plain(simd, canvas.reborrow(), stamp, &clip) {
                stamp_narrow(painter, canvas.reborrow(), stamp, Paint::PLAIN, &{ clip });
            }),
            |simd| each!(simd, |stamp| simd::stamp_plain(simd, canvas.reborrow(), stamp, &clip)),
            else stamps.iter().flatten().for_each(|stamp| stamp_narrow(painter, canvas.reborrow(), stamp, Paint::PLAIN, &clip)));
    }

    /// Copies opaque pictures of one `size`, side by side from `corner`. All their columns are within the clip.
    pub fn copy_side_by_side(&mut self, pictures: &[&[Color]], size: Size, corner: (i64, i64), clip: &Area) {
        let area =
            Area::new(corner, (i64::from(size.width) * pictures.len() as i64, size.height.into())).intersect(*clip);
        let (canvas, painter) = self.canvas();
        let picture = |x: i64| pictures[((x - corner.0) / i64::from(size.width)) as usize];
        let texel = |x: i64, y: i64| {
            picture(x)[((y - corner.1) * i64::from(size.width) + (x - corner.0) % i64::from(size.width)) as usize]
        };
        let row = (pictures, size.width as usize);
        dispatch!(painter.engine,
            wide |simd| simd::copy_side_by_side(simd, canvas, row, corner, area),
            |simd| simd::copy_side_by_side(simd, canvas, row, corner, area),
            else reference::paint(canvas, area, Blend::Over, |x, y| Some(texel(x, y))));
    }
}

fn stamp_narrow(painter: &Painter, canvas: Canvas<'_>, stamp: &Stamp<'_>, paint: Paint, clip: &Area) {
    dispatch!(painter.engine, |simd| simd::stamp(simd, canvas, stamp, paint, clip),
        else if !stamp.area().is_empty() { reference::draw(canvas, &stamp.to_blit(1, paint), *clip) });
}

#[cfg(target_arch = "x86_64")]
use fearless_simd::kernel;

#[cfg(target_arch = "x86_64")]
kernel!(
    #[inline]
    fn stamp_wide_plain(simd: Avx512, target: &mut Target, stamp: &Stamp<'_>, clip: &Area) -> bool {
        simd::wide::stamp_plain(simd, target.canvas().0, stamp, clip)
    }
);

#[cfg(target_arch = "x86_64")]
kernel!(
    #[inline]
    fn stamp_wide(simd: Avx512, target: &mut Target, stamp: &Stamp<'_>, paint: Paint, clip: &Area) -> bool {
        simd::wide::stamp(simd, target.canvas().0, stamp, paint, clip)
    }
);
