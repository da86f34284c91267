//! What a tileset, a tile or a layer says of its image.

use super::description::{ImageEntry, ImageSource};
use crate::error::Result;
use crate::formats::syntax::record::{Place, Record};
use crate::geometry::Size;

/// `place` is that of the owner.
pub(super) fn image(owner: Record<'_>, place: &Place) -> Result<Option<ImageEntry>> {
    let Some(entry) = owner.child("image") else { return Ok(None) };
    // XML has an element for the image, and JSON has keys on its owner.
    let (record, [name, key, width, height]) = match owner {
        Record::Xml(_) => (entry, ["source", "trans", "width", "height"]),
        Record::Json(_) => (owner, ["image", "transparentcolor", "imagewidth", "imageheight"]),
    };
    let source = match (record.filled_text(name)?, entry.child("data")) {
        (Some(name), _) => ImageSource::File(name.into()),
        (None, Some(Record::Xml(data))) => ImageSource::Base64(data.text()),
        (None, _) => return Ok(None),
    };
    let stated_size = record
        .optional(width)?
        .zip(record.optional(height)?)
        .map(|(width, height): (i32, i32)| Size::from((width, height)));
    Ok(Some(ImageEntry {
        place: place.of(entry, format_args!("image")),
        source,
        key: record.color(key)?,
        stated_size: stated_size.filter(|size| !size.is_empty()),
    }))
}
