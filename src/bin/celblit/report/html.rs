//! Putting text and files into a page.

use base64::prelude::{BASE64_STANDARD, Engine};
use celblit::Error;

/// Text that stays text, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    // An `Error` shows control and direction-changing characters as escapes.
    let text = Error::new(text).to_string();
    text.chars().map(|c| if "&<>\"'".contains(c) { format!("&#{};", c as u32) } else { c.into() }).collect()
}

pub fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}
