//! Describing a map, or a file that a map names.

use super::loader::Loader;
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::describe::map::file::MapFile;
use crate::formats::recognise::{Kind, Recognised};
use std::path::Path;

pub(crate) fn describe(file: Recognised<'_>, context: &mut Context<'_>) -> Result<MapFile> {
    file.require(Kind::Map)?.map_reader()?(file.content, context)
}

/// The file is closed again when this returns.
pub(super) fn describe_at(loader: &mut Loader<'_>, path: &Path) -> Result<MapFile> {
    loader.open(path, |loader, bytes| loader.describe(&bytes, describe))
}
