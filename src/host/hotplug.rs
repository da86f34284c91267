//! Finding Linux's input devices as they are plugged in, without udev.

use super::say;
use evdev::{Device, KeyCode};
use std::io::ErrorKind;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, mem};

const FOLDER: &str = "/dev/input";
/// The turns of the loop from one look at the folder to the next.
const PERIOD: u32 = 15;
/// A new device belongs to root until udev has seen it, so it is refused this often before the player is told.
const PATIENCE: u32 = 8;

/// The devices of one kind.
pub(super) struct Hotplug {
    /// What they are called in a hint.
    kind: &'static str,
    /// A device is of the kind if it has any of these.
    telltale_keys: &'static [KeyCode],
    /// The nodes that need no further look, with their inodes, as a name is used again for the next device.
    settled: Vec<(PathBuf, u64)>,
    modified: Option<SystemTime>,
    /// Whether to list the folder even if its time is the same.
    look_again: bool,
    refusals: u32,
    turns: u32,
}

impl Hotplug {
    pub fn new(kind: &'static str, telltale_keys: &'static [KeyCode]) -> Self {
        Self { kind, telltale_keys, settled: Vec::new(), modified: None, look_again: false, refusals: 0, turns: 0 }
    }

    /// The devices that have come since the last call, set not to block. Call it on every turn.
    pub fn new_devices(&mut self) -> Vec<(PathBuf, Device)> {
        self.turns = (self.turns + 1) % PERIOD;
        if self.turns != 1 {
            return Vec::new();
        }
        let modified = fs::metadata(FOLDER).and_then(|folder| folder.modified()).ok();
        let changed = mem::replace(&mut self.modified, modified) != modified;
        // The folder's time is coarse, so a second device may come just after the listing and leave it the same.
        if mem::replace(&mut self.look_again, changed) || changed { self.open_unsettled() } else { Vec::new() }
    }

    fn open_unsettled(&mut self) -> Vec<(PathBuf, Device)> {
        let entries = fs::read_dir(FOLDER).into_iter().flatten().flatten();
        let is_node = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b"event");
        let mut nodes: Vec<(PathBuf, u64)> = entries.filter(is_node).map(|entry| (entry.path(), entry.ino())).collect();
        // Pads that are there from the start are numbered in the order in which they were plugged in.
        nodes.sort_unstable_by_key(|&(_, inode)| inode);
        self.settled.retain(|node| nodes.contains(node));
        nodes.retain(|node| !self.settled.contains(node));
        let mut devices = Vec::new();
        let mut refused = None;
        for (path, inode) in nodes {
            // Closing a device takes the kernel tens of milliseconds, so those of other kinds are never opened.
            match (self.is_listed_as_wanted(&path) != Some(false)).then(|| Device::open(&path)) {
                Some(Err(error)) if error.kind() == ErrorKind::PermissionDenied => {
                    refused = Some(path);
                    continue;
                }
                Some(Ok(device)) if self.is_wanted(&device) && device.set_nonblocking(true).is_ok() => {
                    devices.push((path.clone(), device));
                }
                _ => {}
            }
            self.settled.push((path, inode));
        }
        if let Some(path) = refused.filter(|path| self.is_listed_as_wanted(path).is_some()) {
            self.note_refusal(&path);
        }
        devices
    }

    fn note_refusal(&mut self, path: &Path) {
        self.look_again = true;
        self.refusals = self.refusals.saturating_add(1);
        if self.refusals == PATIENCE {
            say(format_args!(
                "there is a {} at {}, but no permission to read it; join the `input` group, and log in again",
                self.kind,
                path.display()
            ));
        }
    }

    fn is_wanted(&self, device: &Device) -> bool {
        device.supported_keys().is_some_and(|keys| self.telltale_keys.iter().any(|&key| keys.contains(key)))
    }

    /// Asks `/sys`, which anybody may read. It gives a device's keys as a bitmap in words, the highest first.
    fn is_listed_as_wanted(&self, node: &Path) -> Option<bool> {
        let bitmap = fs::read_to_string(described(node, "capabilities/key")?).ok()?;
        let has = |key: &KeyCode| {
            let word = bitmap.split_whitespace().rev().nth((u32::from(key.0) / usize::BITS) as usize);
            let word = word.and_then(|word| usize::from_str_radix(word, 16).ok()).unwrap_or(0);
            word >> (u32::from(key.0) % usize::BITS) & 1 == 1
        };
        Some(self.telltale_keys.iter().any(has))
    }
}

/// Where `/sys` has an attribute of the device behind `node`.
pub(super) fn described(node: &Path, attribute: &str) -> Option<PathBuf> {
    Some(Path::new("/sys/class/input").join(node.file_name()?).join("device").join(attribute))
}

/// Hands on the events that wait, and tells whether the device is still there.
pub(super) fn drain(device: &mut Device, take: &mut dyn FnMut(evdev::InputEvent)) -> bool {
    loop {
        match device.fetch_events() {
            Ok(events) => events.for_each(&mut *take),
            Err(error) => return matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted),
        }
    }
}
