//! Bitmap fonts: BMFont in its three spellings, FontBuilder's XML, and BDF.

pub(crate) mod bdf;
mod bmfont;
pub(crate) mod bmfont_binary;
pub(crate) mod bmfont_text;
pub(crate) mod description;
pub(crate) mod fontbuilder;
