//! Lifts and crushers, which go back and forth along a line that is drawn in the map.

use celblit::prelude::*;
use celblit::{MapObject, ObjectShape, Platform};

/// A lift's position is the middle of its deck, and a crusher's the middle of its underside.
const LIFT: Rect = Rect::new(-32, 0, 64, 14);
const CRUSHER: Rect = Rect::new(-24, -48, 48, 48);

#[derive(Clone)]
pub struct Machine {
    pub platform: Platform,
    /// The name of its clip.
    pub look: &'static str,
    route: Tween<Vec2>,
    /// Where it lands with a thud, if it does.
    anvil: Option<Point>,
}

impl Machine {
    /// The machine that an object of the map stands for, if it is one.
    pub fn from_object(object: &MapObject) -> Option<Self> {
        let ObjectShape::Polyline(line) = object.shape() else { return None };
        let (from, to) = (object.position() + *line.first()?, object.position() + *line.last()?);
        let seconds = |name| Span::seconds(object.properties().value::<f32>(name));
        match object.class() {
            "lift" => {
                let (travel, rest) = (seconds("seconds"), Span::millis(400));
                let there = Tween::new(from, to, travel).ease(Ease::InOutSine).wait(rest);
                let route = there.then(from, travel).ease(Ease::InOutSine).wait(rest).repeat(Repeat::Forever);
                let platform = Platform::new(LIFT, from).with_collision(Collision::OneWay);
                Some(Self { platform, look: "lift", route, anvil: None })
            }
            "crusher" => {
                let slam = Tween::new(from, to, Span::millis(350)).ease(Ease::InCubic).wait(Span::millis(400));
                let rise = slam.then(from, Span::millis(900)).ease(Ease::InOutSine).wait(Span::millis(900));
                let route = rise.repeat(Repeat::Forever).delay(seconds("delay"));
                Some(Self { platform: Platform::new(CRUSHER, from), look: "crusher", route, anvil: Some(to.snap()) })
            }
            _ => None,
        }
    }

    /// Moves to its place on `tick`, and tells whether it has just slammed down.
    pub fn advance(&mut self, tick: u64) -> bool {
        let before = self.platform.position();
        self.platform.move_to(self.route.at(tick));
        self.anvil.is_some_and(|anvil| before != anvil && self.platform.position() == anvil)
    }

    /// The middle of its bottom edge, where its picture stands.
    pub fn feet(&self) -> Point {
        Point::new(self.platform.position().x, self.platform.bounds().bottom())
    }
}
