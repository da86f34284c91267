//! What the reader of any map file gives.

pub(crate) enum MapFile {
    #[cfg(feature = "tiled")]
    Tiled(Box<super::tiled::description::TiledFile>),
    #[cfg(feature = "ldtk")]
    Ldtk(Box<super::ldtk::description::LdtkFile>),
}
