//! What the tools write: JSON, and the descriptions of packed atlases.

pub(crate) mod atlas;
pub(crate) mod json;
