//! The one pointer that mice, touchpads and touchscreens all move.

use crate::color::Color;
use crate::game::{InputEvent, MouseButton};
use crate::geometry::{Point, Rect, Size};
use crate::host::Rotation;
use crate::host::fit::Layout;
use crate::image::ImageView;
use evdev::{AbsoluteAxisCode, Device, EventSummary, KeyCode, PropType, RelativeAxisCode, SynchronizationCode};

/// `#` is black and `.` is white.
const ARROW: [&str; 9] = ["#", "##", "#.#", "#..#", "#...#", "#....#", "#..####", "#.#", "##"];

/// What is kept of each device from one of its reports to the next.
pub(super) struct PointerDevice {
    /// The least value and the span of each of its absolute axes.
    ranges: [(i64, i64); 2],
    /// A touchpad tells where the finger is, and only the changes of that count.
    is_touchpad: bool,
    /// In pixels of the display.
    finger: Point,
    last_finger: Option<Point>,
    has_moved: bool,
    /// A click waits for the end of its report, which may yet say where it is.
    clicks: Vec<InputEvent>,
    is_touched: bool,
}

impl PointerDevice {
    pub fn of(device: &Device) -> Self {
        let range = |wanted| {
            let info = device.get_absinfo().ok()?.find_map(|(axis, info)| (axis == wanted).then_some(info))?;
            Some((info.minimum().into(), (i64::from(info.maximum()) - i64::from(info.minimum()) + 1).max(1)))
        };
        Self {
            ranges: [AbsoluteAxisCode::ABS_X, AbsoluteAxisCode::ABS_Y].map(|axis| range(axis).unwrap_or((0, 1))),
            is_touchpad: device.properties().contains(PropType::POINTER),
            finger: Point::ZERO,
            last_finger: None,
            has_moved: false,
            clicks: Vec::new(),
            is_touched: false,
        }
    }

    fn scaled(&self, axis: usize, value: i32, side: u32) -> i32 {
        let (least, span) = self.ranges[axis];
        ((i64::from(value) - least).clamp(0, span - 1) * i64::from(side) / span) as i32
    }
}

pub(super) struct Pointer {
    picture: Size,
    layout: Layout,
    rotation: Rotation,
    /// In pixels of the display.
    at: Point,
    /// As it was last reported.
    on_picture: Option<Point>,
    /// A touchscreen needs no arrow, and nor does a mouse that has never moved.
    has_arrow: bool,
}

impl Pointer {
    pub fn new(picture: Size, layout: Layout, rotation: Rotation) -> Self {
        let at = Point::new(layout.display.width as i32 / 2, layout.display.height as i32 / 2);
        Self { picture, layout, rotation, at, on_picture: None, has_arrow: false }
    }

    pub fn arrow(&self) -> Option<Point> {
        self.on_picture.filter(|_| self.has_arrow)
    }

    pub fn hear(&mut self, device: &mut PointerDevice, event: evdev::InputEvent, take: &mut dyn FnMut(InputEvent)) {
        let display = self.layout.display;
        match event.destructure() {
            EventSummary::RelativeAxis(_, RelativeAxisCode::REL_X, by) => self.step(Point::new(by, 0)),
            EventSummary::RelativeAxis(_, RelativeAxisCode::REL_Y, by) => self.step(Point::new(0, by)),
            EventSummary::RelativeAxis(_, RelativeAxisCode::REL_HWHEEL, by) => {
                take(InputEvent::Wheel(Point::new(by, 0)))
            }
            EventSummary::RelativeAxis(_, RelativeAxisCode::REL_WHEEL, by) => {
                take(InputEvent::Wheel(Point::new(0, by.saturating_neg())));
            }
            EventSummary::AbsoluteAxis(_, AbsoluteAxisCode::ABS_X, value) => {
                device.finger.x = device.scaled(0, value, display.width);
                device.has_moved = true;
            }
            EventSummary::AbsoluteAxis(_, AbsoluteAxisCode::ABS_Y, value) => {
                device.finger.y = device.scaled(1, value, display.height);
                device.has_moved = true;
            }
            EventSummary::Key(_, key, value) => {
                let button = match key {
                    KeyCode::BTN_TOUCH if device.is_touchpad => return device.last_finger = None,
                    KeyCode::BTN_LEFT | KeyCode::BTN_TOUCH => MouseButton::Left,
                    KeyCode::BTN_MIDDLE => MouseButton::Middle,
                    KeyCode::BTN_RIGHT => MouseButton::Right,
                    _ => return,
                };
                device.is_touched |= key == KeyCode::BTN_TOUCH;
                device.clicks.push(if value == 0 {
                    InputEvent::Up(button.into())
                } else {
                    InputEvent::Down(button.into())
                });
            }
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => self.end_report(device, take),
            _ => {}
        }
    }

    fn end_report(&mut self, device: &mut PointerDevice, take: &mut dyn FnMut(InputEvent)) {
        if std::mem::take(&mut device.has_moved) {
            if device.is_touchpad {
                self.step(device.finger - device.last_finger.replace(device.finger).unwrap_or(device.finger));
            } else {
                self.at = device.finger;
                self.has_arrow = !device.is_touched;
            }
        }
        let position = self.layout.to_picture(self.at).map(|at| self.rotation.source_of(at, self.picture));
        if (self.has_arrow || device.is_touched) && std::mem::replace(&mut self.on_picture, position) != position {
            take(InputEvent::Mouse(position));
        }
        device.clicks.drain(..).for_each(take);
    }

    /// A mouse stays on the picture, as its arrow could not be seen on the bars.
    fn step(&mut self, by: Point) {
        let bounds = self.layout.bounds;
        let by = self.rotation.turn_step(Point::new(by.x.clamp(-9999, 9999), by.y.clamp(-9999, 9999)));
        self.at.x = (self.at.x + by.x).min(bounds.right() - 1).max(bounds.x);
        self.at.y = (self.at.y + by.y).min(bounds.bottom() - 1).max(bounds.y);
        self.has_arrow = true;
    }
}

pub(super) fn with_arrow<'a>(picture: ImageView<'_>, tip: Point, pixels: &'a mut Vec<Color>) -> ImageView<'a> {
    let size = picture.size();
    picture.pixels().clone_into(pixels);
    for (y, row) in (tip.y..).zip(ARROW) {
        for (x, mark) in (tip.x..).zip(row.bytes()).filter(|&(x, _)| Rect::from(size).contains((x, y))) {
            pixels[y as usize * size.width as usize + x as usize] =
                if mark == b'#' { Color::BLACK } else { Color::WHITE };
        }
    }
    ImageView::new(size, pixels)
}
