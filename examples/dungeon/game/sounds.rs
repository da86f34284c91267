//! Every sound in the game, made by the synthesizer.

use celblit::prelude::*;
use celblit::{Sound, Synth, Tune};

#[derive(Clone)]
pub struct Sounds {
    pub crypt: Sound,
    pub king: Sound,
    pub victory: Sound,
    pub defeat: Sound,
    pub step: Sound,
    pub swing: Sound,
    pub hit: Sound,
    pub wound: Sound,
    pub squelch: Sound,
    pub heart: Sound,
    pub key: Sound,
    pub gate: Sound,
    pub letter: Sound,
}

impl Sounds {
    pub fn new() -> Result<Self, Error> {
        let bell = Synth::pulse(0.5).volume(0.09).decay(Span::millis(700), 0.15).vibrato(0.12, 5);
        let horn = Synth::pulse(0.25).volume(0.12).decay(Span::millis(150), 0.6).release(Span::millis(40));
        let bass = Synth::triangle().volume(0.2).release(Span::millis(60));
        let drum = Synth::noise().pitch(260).slide(-120).volume(0.14).decay(Span::millis(90), 0);
        let crypt = Tune::new(76, 2)
            .track(
                bell,
                "d4 - f4 - a4 - - . | g4 - f4 - d4 - - . | d4 - g4 - bb4 - a4 g4 | a4 - - - c#4 - e4 - |
                 d4 - f4 - a4 - d5 - | c5 - bb4 - f4 - - . | g4 - bb4 - a4 - g4 e4 | e4 - - - - - . .",
            )
            .track(bass, "d2 - - - a2 - - - | bb1 - - - f2 - - - | g2 - - - d2 - - - | a1 - - - a2 - - -");
        let king = Tune::new(144, 2)
            .track(
                horn,
                "d4 . d4 f4 e4 d4 a4 - | bb4 . bb4 a4 g4 f4 g4 - |
                 g4 . g4 bb4 a4 g4 d5 - | c#5 - a4 - e4 g4 f4 e4",
            )
            .track(
                bass,
                "d2 d2 d3 d2 d2 d3 d2 d3 | bb1 bb1 bb2 bb1 bb1 bb2 bb1 bb2 |
                 g2 g2 g3 g2 g2 g3 g2 g3 | a1 a1 a2 a1 a1 a2 a1 a2",
            )
            .track(drum, "x . x x");
        let victory = Tune::new(132, 4)
            .track(horn, "d4 f#4 a4 d5 - . a4 - | d5+f#5 - - - - - - -")
            .track(bass, "d3 - - - - - a2 - | d2 - - - - - - -");
        let defeat = Tune::new(90, 2).track(bell, "a4 g4 f4 c#4 d4 - - -").track(bass, "a2 - - - d2 - - -");
        let swing = Synth::noise().pitch(1400).slide(-110).attack(Span::millis(40)).release(Span::millis(90));
        let squelch = Synth::triangle().pitch(210).slide(-150).vibrato(4, 40).length(Span::millis(90));
        Ok(Self {
            crypt: crypt.to_sound()?.with_name("crypt"),
            king: king.to_sound()?.with_name("king"),
            victory: victory.to_sound()?.with_name("victory"),
            defeat: defeat.to_sound()?.with_name("defeat"),
            step: Synth::footstep(2).to_sound(),
            swing: swing.length(Span::millis(140)).volume(0.12).to_sound().with_name("swing"),
            hit: Synth::hit(1).to_sound(),
            wound: Synth::laser(3).pitch(420).to_sound().with_name("wound"),
            squelch: squelch.to_sound().with_name("squelch"),
            heart: Synth::power_up(1).to_sound().with_name("heart"),
            key: Synth::coin(4).to_sound().with_name("key"),
            gate: Synth::explosion(2).pitch(70).to_sound().with_name("gate"),
            letter: Synth::blip(1).pitch(330).volume(0.05).length(Span::millis(25)).to_sound().with_name("letter"),
        })
    }
}
