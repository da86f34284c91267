//! The virtual terminal that the game takes: it stops drawing text and hearing keys, until it is given back.

use super::keyboard::Keymap;
use super::system::{self, Request, Watchdog};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;

const TEXT_MODE: usize = 0;
const GRAPHICS_MODE: usize = 1;
const KEYBOARD_UNICODE: usize = 3;
const KEYBOARD_OFF: usize = 4;

/// What the kernel wants to do, or has done, for a player who changes terminals.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Switch {
    Away = 1,
    Back = 2,
}

pub(super) struct Terminal {
    file: File,
    keymap: Keymap,
    /// Dropping it gives the terminal back.
    _watchdog: Watchdog,
}

/// The virtual terminal that the program was started on, if it was.
pub(super) fn own() -> Option<File> {
    let input = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    [input, File::open("/dev/tty")].into_iter().flatten().find(|file| system::keyboard_mode(file).is_ok())
}

impl Terminal {
    /// Takes the program's own, or else the one that is showing. There is none if that is not allowed.
    pub fn take() -> Option<Self> {
        let file = own().or_else(|| File::open("/dev/tty0").ok())?;
        let number = system::terminal_number(&file).ok()?;
        // The layout can be read in full only while the keyboard is on.
        let entries = |key| [0, 1, 2, 3].map(|table| system::keymap_entry(&file, table, key).unwrap_or(0));
        let keymap = (0..128).map(entries).collect();
        let keyboard_mode = Some(system::keyboard_mode(&file).ok()?).filter(|&mode| mode != KEYBOARD_OFF);
        let restore =
            [(Request::SetKeyboardMode, keyboard_mode.unwrap_or(KEYBOARD_UNICODE)), (Request::SetMode, TEXT_MODE)];
        let watchdog = Watchdog::start(&file, number, restore).ok()?;
        let terminal = Self { file, keymap, _watchdog: watchdog };
        let steps =
            [(Request::Activate, number), (Request::SetKeyboardMode, KEYBOARD_OFF), (Request::SetMode, GRAPHICS_MODE)];
        steps.into_iter().try_for_each(|(request, value)| system::ask(&terminal.file, request, value)).ok()?;
        system::announce_switches(&terminal.file).ok()?;
        Some(terminal)
    }

    pub fn keymap(&self) -> Keymap {
        self.keymap.clone()
    }

    /// Asks for another terminal. The kernel answers with a [`Switch`].
    pub fn go_to(&self, number: u8) {
        let _ = system::ask(&self.file, Request::Activate, number.into());
    }

    pub fn switch(&self) -> Option<Switch> {
        [Switch::Away, Switch::Back].into_iter().find(|&switch| system::take_switch(switch))
    }

    /// The kernel waits for this before it lets another terminal have the display.
    pub fn acknowledge(&self, switch: Switch) {
        let _ = system::ask(&self.file, Request::AcknowledgeSwitch, switch as usize);
    }
}
