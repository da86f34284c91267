//! The files that `celblit web` packs into a page, where they stand in for the disk.
//!
//! The archive is a row of chunks, each a little-endian `u32` and that many bytes. They come in pairs: the paths by
//! which a file can be reached, with a zero byte between them, and then its contents.

use super::memory::Files;
use super::tidy;
use std::borrow::Cow;
use std::path::Path;
#[cfg(celblit_web)]
use std::sync::{Arc, OnceLock};

#[cfg(celblit_web)]
static MOUNTED: OnceLock<Arc<Files>> = OnceLock::new();

/// Has [`Assets::folder`](super::Assets::folder) read from this archive from now on.
#[cfg(celblit_web)]
pub(crate) fn mount(archive: &'static [u8]) {
    MOUNTED.get_or_init(|| Arc::new(unpack(archive)));
}

#[cfg(celblit_web)]
pub(super) fn mounted() -> Option<Arc<Files>> {
    MOUNTED.get().cloned()
}

/// Where two files claim one path, the first has it.
fn unpack(mut archive: &'static [u8]) -> Files {
    let mut next_chunk = || {
        let length = u32::from_le_bytes(*archive.split_off(..4)?.first_chunk()?);
        archive.split_off(..length as usize)
    };
    let mut files = Files::new();
    while let (Some(paths), Some(contents)) = (next_chunk(), next_chunk()) {
        for path in String::from_utf8_lossy(paths).split('\0') {
            files.entry(tidy(Path::new(path))).or_insert(Cow::Borrowed(contents));
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::super::memory::Memory;
    use super::super::{Assets, EntryKind, Source};
    use super::*;

    fn folder(path: &str) -> Assets {
        let archive = b"\x1c\0\0\0art/maps/a.tmx\0C:/game/a.tmx\x03\0\0\0map\x09\0\0\0art/b.png\0\0\0\0";
        Assets::of(Source::Memory(Memory::packed(unpack(archive).into(), path.into())))
    }

    #[test]
    fn packed_files_are_reached_as_they_were_on_disk() {
        assert_eq!(&*folder("").read("./art/maps/a.tmx").unwrap(), b"map");
        assert_eq!(&*folder("C:\\game").read("a.tmx").unwrap(), b"map");
        assert_eq!(&*folder("art/maps").read("../b.png").unwrap(), b"");
        assert_eq!(folder("art").kind(Path::new("maps")), Some(EntryKind::Folder));
        assert_eq!(folder("art").list(Path::new("")).unwrap(), ["b.png", "maps"].map(Path::new));
    }

    #[test]
    fn a_file_that_was_not_packed_is_named_with_the_cure() {
        let message = folder("art").read("c.png").unwrap_err().to_string().replace('\\', "/");
        assert!(message.starts_with("art/c.png: no such file is in this page; give its folder to"), "{message}");
    }
}
