//! The mouse. minifb has no callback for it, only its present state, so events come from comparing readings.

use super::keyboard::Inbox;
use crate::game::{InputEvent, MouseButton};
use crate::geometry::{Point, Vec2};
use crate::raster::Viewport;

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Middle, MouseButton::Middle),
    (minifb::MouseButton::Right, MouseButton::Right),
];

/// What minifb reports for one notch of the wheel. On X11 a notch is a press and a release, and it counts both.
const NOTCH: f32 = match (cfg!(windows), super::USES_X11) {
    (true, _) => 12.0,
    (_, true) => 2.0,
    _ => 1.0,
};

#[derive(Default)]
pub(super) struct Mouse {
    position: Option<Point>,
    down: [bool; BUTTONS.len()],
    /// Touchpads turn the wheel by parts of a notch.
    wheel: Vec2,
}

impl Mouse {
    /// Call this once after each update of the window.
    pub fn read(&mut self, window: &minifb::Window, viewport: Viewport, inbox: &Inbox) {
        // minifb's own mapping knows nothing of the bars.
        let position = window.get_unscaled_mouse_pos(minifb::MouseMode::Pass);
        let position = position.and_then(|(x, y)| viewport.to_picture((x.floor(), y.floor())));
        if std::mem::replace(&mut self.position, position) != position {
            inbox.push(InputEvent::Mouse(position));
        }
        for (was_down, (theirs, ours)) in self.down.iter_mut().zip(BUTTONS) {
            let down = window.get_mouse_down(theirs);
            if std::mem::replace(was_down, down) != down {
                inbox.push(if down { InputEvent::Down(ours.into()) } else { InputEvent::Up(ours.into()) });
            }
        }
        self.wheel -= window.get_scroll_wheel().map_or(Vec2::ZERO, Vec2::from) / NOTCH;
        let notches = Point::new(self.wheel.x as i32, self.wheel.y as i32);
        if notches != Point::ZERO {
            self.wheel -= notches.into();
            inbox.push(InputEvent::Wheel(notches));
        }
    }

    pub fn position(&self) -> Option<Point> {
        self.position
    }
}
