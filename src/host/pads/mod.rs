//! Gamepads. Linux's are read through evdev, as gilrs would need `libudev-dev` to build there.

#[cfg(any(windows, target_os = "macos"))]
mod gilrs;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod mapping;
#[cfg(target_os = "linux")]
mod sdl;

#[cfg(any(windows, target_os = "macos"))]
pub(super) use self::gilrs::Pads;
#[cfg(target_os = "linux")]
pub(super) use linux::Pads;

/// Other systems' pads are not read.
#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
pub(super) struct Pads;

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
impl Pads {
    pub fn new() -> Self {
        Self
    }

    pub fn drain_events(&mut self, _: &mut dyn FnMut(crate::game::InputEvent)) {}
}
