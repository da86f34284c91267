//! The window procedure that stands before minifb's.
#![allow(unsafe_code)]

use super::handle::Handle;
use super::keys;
use super::stretch::Stretcher;
use crate::game::MouseButton;
use crate::geometry::{Point, Vec2};
use crate::host::desktop::inbox::Inbox;
use std::cell::RefCell;
use std::ffi::CStr;
use std::rc::Rc;
use winapi::shared::minwindef::{LPARAM, LRESULT, WPARAM};
use winapi::shared::windef::HWND;
use winapi::um::winuser::*;

/// The window's property that points to the [`State`]. minifb has taken the usual place for such a pointer.
const PROPERTY: &CStr = c"celblit";

/// What the procedure shares with the window. Many Win32 calls send messages before they return, so neither cell may
/// stay borrowed across one that does.
pub(super) struct State {
    pub inbox: RefCell<Inbox>,
    /// `None` while minifb shows the picture.
    pub stretcher: RefCell<Option<Stretcher>>,
    minifb_procedure: WNDPROC,
}

/// Our procedure is the window's until this is dropped.
pub(super) struct Subclass {
    pub state: Rc<State>,
    window: Handle,
}

impl Subclass {
    pub fn install(window: Handle, inbox: Inbox) -> Self {
        // SAFETY: `GWLP_WNDPROC` holds a window procedure or null. No message is handled between these calls, and the
        // property points to `state` until `drop` has removed it.
        unsafe {
            let minifb_procedure =
                std::mem::transmute::<isize, WNDPROC>(GetWindowLongPtrW(window.0, GWLP_WNDPROC) as _);
            let state = Rc::new(State { inbox: inbox.into(), stretcher: None.into(), minifb_procedure });
            SetPropA(window.0, PROPERTY.as_ptr(), Rc::as_ptr(&state).cast_mut().cast());
            SetWindowLongPtrW(window.0, GWLP_WNDPROC, procedure as *const () as _);
            Self { state, window }
        }
    }
}

impl Drop for Subclass {
    fn drop(&mut self) {
        // SAFETY: This puts back what `install` found.
        unsafe {
            SetWindowLongPtrW(self.window.0, GWLP_WNDPROC, self.state.minifb_procedure.map_or(0, |f| f as usize) as _);
            RemovePropA(self.window.0, PROPERTY.as_ptr());
        }
    }
}

unsafe extern "system" fn procedure(window: HWND, message: u32, wparam: WPARAM, lparam: LPARAM) -> LRESULT {
    // SAFETY: The property is null or points to a live `State`, and the arguments are passed on as they came.
    unsafe {
        match GetPropA(window, PROPERTY.as_ptr()).cast::<State>().as_ref() {
            Some(state) if state.handles(Handle(window), message, wparam, lparam) => 0,
            Some(state) => CallWindowProcW(state.minifb_procedure, window, message, wparam, lparam),
            None => DefWindowProcW(window, message, wparam, lparam),
        }
    }
}

impl State {
    /// Notes a message, and tells whether that is all that it needs.
    fn handles(&self, window: Handle, message: u32, wparam: WPARAM, lparam: LPARAM) -> bool {
        const ALT_IS_DOWN: LPARAM = 1 << 29;
        let inbox = || self.inbox.borrow_mut();
        let notches = f32::from(GET_WHEEL_DELTA_WPARAM(wparam)) / f32::from(WHEEL_DELTA);
        let click = |button, down| {
            inbox().set_pointer(Some(pointer(lparam)));
            inbox().set_button(button, down);
            window.set_capture(down || wparam & (MK_LBUTTON | MK_MBUTTON | MK_RBUTTON) != 0);
        };
        match message {
            // The window has to stay until the game has ended, and by default this message destroys it.
            WM_CLOSE => inbox().close(),
            WM_SYSKEYDOWN if wparam == VK_F4 as WPARAM && lparam & ALT_IS_DOWN != 0 => inbox().close(),
            WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => {
                if let Some(key) = keys::translate((lparam >> 16) as u32 & 0x1ff) {
                    inbox().set_button(key, matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN));
                }
            }
            WM_CHAR | WM_SYSCHAR => inbox().add_text(wparam as u32),
            WM_MOUSEMOVE => {
                window.track_mouse();
                inbox().set_pointer(Some(pointer(lparam)));
            }
            WM_MOUSELEAVE => inbox().set_pointer(None),
            WM_LBUTTONDOWN | WM_LBUTTONUP => click(MouseButton::Left, message == WM_LBUTTONDOWN),
            WM_MBUTTONDOWN | WM_MBUTTONUP => click(MouseButton::Middle, message == WM_MBUTTONDOWN),
            WM_RBUTTONDOWN | WM_RBUTTONUP => click(MouseButton::Right, message == WM_RBUTTONDOWN),
            WM_MOUSEWHEEL => inbox().turn_wheel(Vec2::new(0.0, -notches)),
            WM_MOUSEHWHEEL => inbox().turn_wheel(Vec2::new(notches, 0.0)),
            WM_PAINT => {
                let layout = inbox().layout();
                return self.stretcher.borrow().as_ref().map(|stretcher| stretcher.repaint(window, layout)).is_some();
            }
            _ => {
                self.observe(window, message, lparam);
                return false;
            }
        }
        true
    }

    /// Notes a message that minifb or Windows has to handle too.
    fn observe(&self, window: Handle, message: u32, lparam: LPARAM) {
        let inbox = || self.inbox.borrow_mut();
        match message {
            WM_SIZE => inbox().resize(window.client_size()),
            WM_SETFOCUS | WM_KILLFOCUS => inbox().set_focus(message == WM_SETFOCUS),
            // The releases of any buttons that are still down will go to another window.
            WM_CAPTURECHANGED if lparam != window.0 as LPARAM => {
                for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
                    inbox().set_button(button, false);
                }
            }
            _ => {}
        }
    }
}

/// The place in a mouse message. It is negative in a drag past the top or the left.
fn pointer(lparam: LPARAM) -> Point {
    Point::new((lparam as i16).into(), ((lparam >> 16) as i16).into())
}
