//! The console's calls into the kernel. Their numbers and structures are those of `linux/kd.h`, `linux/vt.h` and
//! `linux/fb.h`, which the `libc` crate does not have.

#![expect(unsafe_code, reason = "the standard library has no ioctl, fork or signals")]

use super::terminal::Switch;
use libc::{c_int, c_ulong};
use std::ffi::CString;
use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

/// The requests to a terminal that take a number.
#[derive(Clone, Copy)]
pub(super) enum Request {
    SetMode = 0x4b3a,
    SetKeyboardMode = 0x4b45,
    AcknowledgeSwitch = 0x5605,
    Activate = 0x5606,
}

const GET_KEYBOARD_MODE: u32 = 0x4b44;
const GET_KEYMAP_ENTRY: u32 = 0x4b46;
const SET_SWITCH_MODE: u32 = 0x5602;
const GET_VARIABLE_INFO: u32 = 0x4600;
const GET_FIXED_INFO: u32 = 0x4602;

/// `struct vt_mode`. All zeros lets the kernel switch terminals by itself.
#[derive(Default)]
#[repr(C)]
struct SwitchMode {
    by_process: u8,
    wait: u8,
    away_signal: i16,
    back_signal: i16,
    unused: i16,
}

/// `struct fb_bitfield`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Channel {
    pub offset: u32,
    pub length: u32,
    pub is_reversed: u32,
}

/// `struct fb_var_screeninfo`.
#[derive(Default)]
#[repr(C)]
pub(super) struct VariableInfo {
    pub size: [u32; 2],
    virtual_size: [u32; 2],
    pub offset: [u32; 2],
    pub bits_per_pixel: u32,
    greyscale: u32,
    pub channels: [Channel; 4],
    timings: [u32; 20],
}

/// `struct fb_fix_screeninfo`.
#[derive(Default)]
#[repr(C)]
struct FixedInfo {
    name: [u8; 16],
    memory: c_ulong,
    length_and_kind: [u32; 4],
    pan_steps: [u16; 3],
    stride: u32,
    registers: c_ulong,
    rest: [u32; 4],
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// # Safety
///
/// `T` must be the structure that `request` reads or fills, and valid whatever its bytes are.
unsafe fn exchange<T>(file: RawFd, request: u32, mut value: T) -> io::Result<T> {
    // SAFETY: the kernel touches only the structure, as the caller has promised.
    checked(unsafe { libc::ioctl(file, request as _, &raw mut value) }).map(|_| value)
}

pub(super) fn ask(file: &impl AsRawFd, request: Request, value: usize) -> io::Result<()> {
    // SAFETY: none of these requests takes its argument as an address.
    checked(unsafe { libc::ioctl(file.as_raw_fd(), request as _, value) }).map(drop)
}

/// It fails for anything but a virtual terminal.
pub(super) fn keyboard_mode(terminal: &File) -> io::Result<usize> {
    // SAFETY: the request fills an `int`.
    unsafe { exchange::<c_int>(terminal.as_raw_fd(), GET_KEYBOARD_MODE, 0) }.map(|mode| mode as usize)
}

pub(super) fn keymap_entry(terminal: &File, table: u8, key: u8) -> io::Result<u16> {
    // SAFETY: `struct kbentry` is these two bytes and then the 16-bit entry.
    unsafe { exchange(terminal.as_raw_fd(), GET_KEYMAP_ENTRY, [u16::from_ne_bytes([table, key]), 0]) }
        .map(|entry| entry[1])
}

/// The N of `/dev/ttyN`, whatever name it was opened by.
pub(super) fn terminal_number(terminal: &File) -> io::Result<usize> {
    // SAFETY: the request fills an `unsigned int`, whose low byte is the device's minor number.
    unsafe { exchange(terminal.as_raw_fd(), libc::TIOCGDEV as u32, 0_u32) }.map(|device| device as usize & 0xff)
}

/// A framebuffer device's mode, and the bytes from one of its rows to the next.
pub(super) fn framebuffer_layout(device: &File) -> io::Result<(VariableInfo, usize)> {
    // SAFETY: each structure is that of its request, and holds only integers.
    unsafe {
        let fixed = exchange(device.as_raw_fd(), GET_FIXED_INFO, FixedInfo::default())?;
        Ok((exchange(device.as_raw_fd(), GET_VARIABLE_INFO, VariableInfo::default())?, fixed.stride as usize))
    }
}

/// Does what Ctrl+C does on a terminal that listens.
pub(super) fn interrupt() {
    // SAFETY: it takes a number, and touches no memory.
    unsafe { libc::raise(libc::SIGINT) };
}

/// The bits of the switches that have been announced and not yet taken.
static SWITCHES: AtomicU8 = AtomicU8::new(0);

/// Has the kernel announce each change of terminal. It does so by signals, and these two are the least likely in use.
pub(super) fn announce_switches(terminal: &File) -> io::Result<()> {
    extern "C" fn on_away(_: c_int) {
        SWITCHES.fetch_or(Switch::Away as u8, SeqCst);
    }
    extern "C" fn on_back(_: c_int) {
        SWITCHES.fetch_or(Switch::Back as u8, SeqCst);
    }
    let [away, back] = [libc::SIGRTMAX() - 2, libc::SIGRTMAX() - 1];
    let mode =
        SwitchMode { by_process: 1, away_signal: away as i16, back_signal: back as i16, ..SwitchMode::default() };
    // SAFETY: the handlers only change an atomic, and the structure is that of the request.
    unsafe {
        libc::signal(away, on_away as extern "C" fn(c_int) as libc::sighandler_t);
        libc::signal(back, on_back as extern "C" fn(c_int) as libc::sighandler_t);
        exchange(terminal.as_raw_fd(), SET_SWITCH_MODE, mode).map(drop)
    }
}

pub(super) fn take_switch(switch: Switch) -> bool {
    SWITCHES.fetch_and(!(switch as u8), SeqCst) & switch as u8 != 0
}

/// A process that gives the terminal back when a pipe from the game closes. Nothing inside the game could, after
/// `SIGKILL`, an abort or `process::exit`, and the player would be left with a dead keyboard and a frozen picture.
pub(super) struct Watchdog {
    pipe: Option<PipeWriter>,
    process: libc::pid_t,
}

impl Watchdog {
    pub fn start(terminal: &File, number: usize, restore: [(Request, usize); 2]) -> io::Result<Self> {
        let path = CString::new(format!("/dev/tty{number}"))?;
        let (reader, writer) = io::pipe()?;
        // SAFETY: the child makes only calls that POSIX allows after a fork of a program with threads, on memory that
        // is its own copy. It allocates nothing, and never returns.
        unsafe {
            let process = checked(libc::fork())?;
            if process != 0 {
                return Ok(Self { pipe: Some(writer), process });
            }
            // What ends the game often goes to its whole process group.
            let mut signals = std::mem::zeroed();
            libc::sigfillset(&mut signals);
            libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
            libc::setpgid(0, 0);
            let kept = [terminal.as_raw_fd(), reader.as_raw_fd()];
            for file in (0..1024).chain([writer.as_raw_fd()]).filter(|file| !kept.contains(file)) {
                libc::close(file);
            }
            libc::read(reader.as_raw_fd(), [0_u8].as_mut_ptr().cast(), 1);
            // If the game led its session, its end has hung up the file that was open.
            let reopened = checked(libc::open(path.as_ptr(), libc::O_RDONLY | libc::O_NOCTTY));
            let terminal = reopened.unwrap_or(terminal.as_raw_fd());
            let _ = exchange(terminal, SET_SWITCH_MODE, SwitchMode::default());
            for (request, value) in restore {
                let _ = ask(&terminal, request, value);
            }
            libc::_exit(0)
        }
    }
}

impl Drop for Watchdog {
    /// Waits until the terminal is back, so that whatever the program prints next can be seen.
    fn drop(&mut self) {
        self.pipe = None;
        // SAFETY: the process is our child, and no status is asked for.
        unsafe { libc::waitpid(self.process, std::ptr::null_mut(), 0) };
    }
}
