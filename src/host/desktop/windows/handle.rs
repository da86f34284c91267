//! The plain Win32 calls that the window needs.
#![allow(unsafe_code)]

use crate::geometry::{Rect, Size};
use crate::host::desktop::frame::Frame;
use crate::host::desktop::icon;
use crate::image::Image;
use std::mem::zeroed;
use std::ptr::null_mut;
use winapi::shared::windef::{HICON, HWND, RECT};
use winapi::um::winuser::*;

/// A window of this thread. Windows checks a handle at each use, so the calls below are sound with any handle, and
/// their `SAFETY` notes speak only of memory.
#[derive(Clone, Copy)]
pub(super) struct Handle(pub HWND);

/// The style and place of a window that is not full screen.
pub(super) struct Windowed {
    style: i32,
    placement: WINDOWPLACEMENT,
}

/// An icon, which must outlive the window that shows it.
pub(super) struct Icon(HICON);

/// The primary monitor without the taskbar.
pub(super) fn work_area() -> Rect {
    // SAFETY: This action writes one `RECT`.
    read_rect(|rect| unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut *rect).cast(), 0) })
}

impl Handle {
    pub fn of(frame: &Frame) -> Self {
        Self(frame.window.get_window_handle().cast())
    }

    pub fn client_size(self) -> Size {
        // SAFETY: It writes one `RECT`.
        read_rect(|rect| unsafe { GetClientRect(self.0, rect) }).size()
    }

    pub fn has_focus(self) -> bool {
        // SAFETY: It takes no pointer.
        unsafe { GetFocus() == self.0 }
    }

    pub fn is_minimized(self) -> bool {
        // SAFETY: It takes no pointer.
        unsafe { IsIconic(self.0) != 0 }
    }

    /// A window that is larger than `area` goes to its corner, so that the title bar can be reached.
    pub fn center_in(self, area: Rect) {
        // SAFETY: It writes one `RECT`.
        let outer = read_rect(|rect| unsafe { GetWindowRect(self.0, rect) });
        let margin = |room: u32, side: u32| (room.saturating_sub(side) / 2) as i32;
        let (x, y) = (area.x + margin(area.width, outer.width), area.y + margin(area.height, outer.height));
        self.place(Rect { x, y, ..outer }, SWP_NOZORDER | SWP_NOACTIVATE);
    }

    /// Takes the frame off and covers the nearest monitor, which Windows treats as full screen.
    pub fn cover_monitor(self) -> Windowed {
        // SAFETY: All zeros is a valid value of both structs, and each is given its size before it is written.
        unsafe {
            let mut placement = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..zeroed() };
            let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..zeroed() };
            GetWindowPlacement(self.0, &mut placement);
            GetMonitorInfoW(MonitorFromWindow(self.0, MONITOR_DEFAULTTONEAREST), &mut monitor);
            let style = GetWindowLongW(self.0, GWL_STYLE);
            SetWindowLongW(self.0, GWL_STYLE, (style as u32 & !(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE) | WS_POPUP) as i32);
            self.place(to_rect(monitor.rcMonitor), SWP_FRAMECHANGED);
            Windowed { style, placement }
        }
    }

    pub fn restore(self, windowed: &Windowed) {
        // SAFETY: The placement is one that `GetWindowPlacement` filled in.
        unsafe {
            // The placement maximises the window again, but only if its style does not say that it is so already.
            SetWindowLongW(self.0, GWL_STYLE, windowed.style & !(WS_MAXIMIZE as i32));
            SetWindowPlacement(self.0, &windowed.placement);
        }
        self.place(Rect::default(), SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER);
    }

    /// Sets the icons of the title bar and of the taskbar.
    pub fn set_icons(self, image: &Image) -> Vec<Icon> {
        let set = |(kind, side): (u32, u32)| {
            let square = icon::square(image, side)?;
            let pixels: Vec<u32> = square.pixels().iter().map(|&color| icon::argb(color)).collect();
            let side = square.size().width as usize;
            // The colours carry alpha, so the one-bit mask hides nothing. Its rows are padded to 16 bits.
            let mask = vec![0_u16; side.div_ceil(16) * side];
            // SAFETY: Both buffers hold `side` rows of the stated depth, and Windows copies them.
            unsafe {
                let (side, mask, pixels) = (side as i32, mask.as_ptr().cast(), pixels.as_ptr().cast());
                let icon = CreateIcon(null_mut(), side, side, 1, 32, mask, pixels);
                SendMessageW(self.0, WM_SETICON, kind as usize, icon as isize);
                Some(Icon(icon))
            }
        };
        [(ICON_SMALL, 32), (ICON_BIG, 128)].into_iter().filter_map(set).collect()
    }

    /// While the mouse is captured, its messages come to this window wherever it is.
    pub fn set_capture(self, captured: bool) {
        // SAFETY: Neither takes a pointer.
        unsafe { if captured { _ = SetCapture(self.0) } else { _ = ReleaseCapture() } }
    }

    /// Asks for one `WM_MOUSELEAVE`, when the mouse next leaves the window.
    pub fn track_mouse(self) {
        let size = size_of::<TRACKMOUSEEVENT>() as u32;
        let mut request = TRACKMOUSEEVENT { cbSize: size, dwFlags: TME_LEAVE, hwndTrack: self.0, dwHoverTime: 0 };
        // SAFETY: The request is filled in, with its size.
        unsafe { TrackMouseEvent(&mut request) };
    }

    fn place(self, rect: Rect, flags: u32) {
        // SAFETY: It takes no pointer.
        unsafe { SetWindowPos(self.0, HWND_TOP, rect.x, rect.y, rect.width as i32, rect.height as i32, flags) };
    }
}

impl Drop for Icon {
    fn drop(&mut self) {
        // SAFETY: It takes no pointer.
        unsafe { DestroyIcon(self.0) };
    }
}

/// The rectangle that a call writes; an empty one if it fails.
fn read_rect(call: impl FnOnce(&mut RECT) -> i32) -> Rect {
    let mut rect = RECT { left: 0, top: 0, right: 0, bottom: 0 };
    call(&mut rect);
    to_rect(rect)
}

fn to_rect(RECT { left, top, right, bottom }: RECT) -> Rect {
    Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
}
