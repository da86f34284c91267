//! The music and the effects, all from the synthesizer.

use super::level::Event;
use celblit::prelude::*;
use celblit::{Sound, Synth, Tune};

pub struct Sounds {
    /// One for each level.
    pub themes: [Sound; 3],
    pub blip: Sound,
    pub choice: Sound,
    pub hoot: Sound,
    step: Sound,
    jump: Sound,
    land: Sound,
    spring: Sound,
    stomp: Sound,
    spark: Sound,
    slam: Sound,
    hurt: Sound,
    splash: Sound,
    lantern: Sound,
    fanfare: Sound,
}

impl Sounds {
    pub fn new() -> Result<Self, Error> {
        let chime = Synth::pulse(0.25).volume(0.14).decay(Span::millis(300), 0.3);
        let thud = |hertz, millis| fading(Synth::noise().pitch(hertz).slide(-30), millis);
        Ok(Self {
            themes: [meadow().to_sound()?, cave().to_sound()?, headland().to_sound()?],
            blip: fading(Synth::pulse(0.5).pitch(660).volume(0.1), 50),
            choice: fading(Synth::pulse(0.5).pitch(660).leap(7, Span::millis(50)).volume(0.1), 160),
            hoot: fading(Synth::triangle().pitch(392).slide(-20).volume(0.2), 50),
            step: fading(Synth::noise().pitch(1800).volume(0.04), 35),
            jump: fading(Synth::pulse(0.25).pitch(294).slide(80).volume(0.12), 150).with_name("jump"),
            land: thud(900, 70).volume(0.4),
            spring: fading(Synth::triangle().pitch(175).slide(60).vibrato(1.5, 24).volume(0.35), 380),
            stomp: fading(Synth::pulse(0.5).pitch(520).slide(-160).volume(0.18), 130),
            spark: fading(Synth::pulse(0.5).pitch(1047).leap(7, Span::millis(55)).volume(0.09), 220),
            slam: thud(420, 320),
            hurt: fading(Synth::saw().pitch(620).slide(-50).vibrato(2, 18).volume(0.16), 450),
            splash: thud(6000, 450).volume(0.7),
            lantern: Tune::new(200, 4).track(chime, "g5 c6 e6 g6 - - - -").to_sound()?,
            fanfare: Tune::new(170, 4).track(chime, "c5 e5 g5 c6 - g5 c6+e6 - - - - -").to_sound()?,
        })
    }

    /// Plays what an event sounds like, to someone at `listener`.
    pub fn play(&self, event: Event, listener: Point, tick: &mut Tick) {
        let sound = match event {
            // No two steps are quite alike.
            Event::Stepped => &self.step.speed(tick.rng().range(0.8..1.2)),
            Event::Jumped => &self.jump,
            Event::Landed => &self.land,
            Event::Sprang => &self.spring,
            Event::Stomped => &self.stomp,
            Event::Gathered(_) => &self.spark,
            Event::Lit(_) => &self.lantern,
            Event::Slammed(at) => {
                let aside = (at.x - listener.x) as f32 / 360.0;
                if aside.abs() >= 1.0 {
                    return;
                }
                &self.slam.pan(aside).volume(1.0 - aside.abs())
            }
            Event::Hurt => &self.hurt,
            Event::Splashed => &self.splash,
            Event::Arrived => &self.fanfare,
            Event::Greeted(_) | Event::Restarted | Event::Finished => return,
        };
        tick.play(sound);
    }
}

/// An effect that dies away over its whole length.
fn fading(synth: Synth, millis: u32) -> Sound {
    synth.length(Span::millis(millis)).decay(Span::millis(millis), 0).to_sound()
}

fn lead(duty: f32) -> Synth {
    Synth::pulse(duty).volume(0.07).decay(Span::millis(250), 0.6).vibrato(0.12, 5.5).release(Span::millis(50))
}

fn bass() -> Synth {
    Synth::triangle().volume(0.17).release(Span::millis(40))
}

fn pluck() -> Synth {
    Synth::pulse(0.125).volume(0.04).decay(Span::millis(180), 0.1)
}

fn shaker() -> Synth {
    Synth::noise().pitch(9000).volume(0.035).decay(Span::millis(40), 0)
}

fn meadow() -> Tune {
    let melody = "
        e5 - g5 - c6 - g5 e5 | f5 - a5 - g5 - - .  | e5 - g5 - c6 - d6 e6 | d6 - b5 - g5 - - .  |
        a5 - c6 - a5 g5 f5 - | g5 - e5 - c5 - d5 e5 | f5 e5 d5 - g5 - b4 - | c5 - - - . . . .    |
        e5 - - a5 c6 - b5 a5 | b5 - g5 - e5 - - .  | a5 - - f5 a5 - c6 a5 | g5 - - e5 c5 - - .  |
        d5 - f5 - a5 - g5 f5 | e5 - a5 - c6 - b5 a5 | f#5 - a5 - d6 - c6 - | b5 - a5 - g5 - f5 -";
    let roots = "
        c3 . g3 . c3 . g3 . | f2 . c3 . g2 . d3 . | c3 . g3 . c3 . g3 . | g2 . d3 . g2 . b2 . |
        f2 . c3 . f2 . c3 . | c3 . g3 . e3 . g3 . | d3 . a2 . g2 . d3 . | c3 . g2 . c3 . b2 . |
        a2 . e3 . a2 . e3 . | e2 . b2 . e3 . b2 . | f2 . c3 . f2 . c3 . | c3 . g3 . c3 . e3 . |
        d3 . a2 . d3 . a2 . | a2 . e3 . a2 . c3 . | d3 . a2 . d3 . f#3 . | g3 . d3 . g2 . b2 .";
    Tune::new(138, 2).track(lead(0.25), melody).track(bass(), roots).track(shaker(), ". x . x . x x x")
}

fn cave() -> Tune {
    let melody = "
        e5 - - - - - d5 c5 | e5 - - - a4 - - - | f5 - - - e5 - d5 - | b4 - - - - - . . |
        c5 - - - e5 - a5 - | g5 - - - e5 - - - | f5 - - e5 d5 - a4 - | b4 - - - g#4 - - .";
    let drips = "
        a3 e4 a4 c5 a4 e4 a4 e4 | f3 c4 f4 a4 f4 c4 f4 c4 | d3 a3 d4 f4 d4 a3 d4 a3 | e3 b3 e4 g#4 e4 b3 e4 b3 |
        a3 e4 a4 c5 a4 e4 a4 e4 | c4 e4 g4 c5 g4 e4 g4 e4 | d3 a3 d4 f4 d4 a3 d4 a3 | e3 b3 e4 g#4 e4 b3 e4 b3";
    let roots = "
        a2 - - - - - - . | f2 - - - - - - . | d2 - - - - - - . | e2 - - - - - - . |
        a2 - - - - - - . | c3 - - - - - - . | d2 - - - - - - . | e2 - - - - - - .";
    let flute = Synth::triangle().volume(0.12).attack(Span::millis(60)).vibrato(0.2, 5).release(Span::millis(150));
    Tune::new(92, 2).track(flute, melody).track(pluck(), drips).track(bass(), roots)
}

fn headland() -> Tune {
    let melody = "
        f#5 - - a5 d6 - - . | c#6 - b5 - a5 - e5 - | d5 - - f#5 b5 - - . | a5 - g5 - f#5 - c#5 - |
        b4 - d5 - g5 - a5 b5 | a5 - - f#5 d5 - - . | e5 - g5 - b5 - d6 - | c#6 - - - a5 - g5 -";
    let waves = "
        d4 a4 d5 a4 f#4 a4 d5 a4 | a3 e4 a4 e4 c#4 e4 a4 e4 | b3 f#4 b4 f#4 d4 f#4 b4 f#4 | f#3 c#4 f#4 c#4 a3 c#4 f#4 c#4 |
        g3 d4 g4 d4 b3 d4 g4 d4 | d4 a4 d5 a4 f#4 a4 d5 a4 | e4 b4 e5 b4 g4 b4 e5 b4 | a3 e4 a4 e4 c#4 e4 a4 e4";
    let roots = "
        d3 - . d3 d3 - a2 . | a2 - . a2 a2 - e3 . | b2 - . b2 b2 - f#2 . | f#2 - . f#2 f#2 - a2 . |
        g2 - . g2 g2 - d3 . | d3 - . d3 d3 - a2 . | e3 - . e3 e3 - b2 . | a2 - . a2 a2 - c#3 .";
    Tune::new(120, 2).track(lead(0.5), melody).track(pluck(), waves).track(bass(), roots).track(shaker(), "x . x x")
}
