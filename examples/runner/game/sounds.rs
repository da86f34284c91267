//! Every sound in the game, made by the synthesizer.

use celblit::prelude::*;
use celblit::{Sound, Synth, Tune};

const CHASE_MELODY: &str = "
    a4 - c5 e5 - c5 e5 g5 | f5 - e5 c5 - a4 c5 - | g4 - c5 e5 - c5 e5 g5 | d5 - - b4 - g4 b4 d5 |
    e5 - a5 g5 - e5 c5 e5 | f5 - a5 f5 - c5 a4 c5 | e5 - g5 e5 - c5 d5 e5 | d5 - b4 - g4 - . .";
const CHASE_BASS: &str = "
    a2 a2 a3 a2 . a2 a3 a2 | f2 f2 f3 f2 . f2 f3 f2 | c3 c3 c4 c3 . c3 c4 c3 | g2 g2 g3 g2 . g2 g3 g2";
const TITLE_CHORDS: &str = "
    a3 e4 a4 b4 c5 b4 a4 e4 | f3 c4 f4 g4 a4 g4 f4 c4 | c4 g4 c5 d5 e5 d5 c5 g4 | g3 d4 g4 a4 b4 a4 g4 d4";

#[derive(Clone)]
pub struct Sounds {
    pub title: Sound,
    pub chase: Sound,
    pub record: Sound,
    pub step: Sound,
    pub jump: Sound,
    pub scrape: Sound,
    pub coin: Sound,
    pub wings: Sound,
    pub crash: Sound,
}

impl Sounds {
    pub fn new() -> Result<Self, Error> {
        let lead = Synth::pulse(0.25).volume(0.1).decay(Span::millis(120), 0.55).vibrato(0.1, 6);
        let harp = Synth::pulse(0.5).volume(0.07).decay(Span::millis(280), 0);
        let bass = Synth::triangle().volume(0.2).release(Span::millis(30));
        let kick = Synth::triangle().pitch(150).slide(-260).volume(0.25).decay(Span::millis(110), 0);
        let snare = Synth::noise().pitch(700).volume(0.1).decay(Span::millis(100), 0);
        let hi_hat = Synth::noise().pitch(3000).volume(0.03).decay(Span::millis(30), 0);
        let title = Tune::new(92, 2)
            .track(harp, TITLE_CHORDS)
            .track(bass, "a2 - - - - - - . | f2 - - - - - - . | c3 - - - - - - . | g2 - - - - - - .");
        let chase = Tune::new(150, 2)
            .track(lead, CHASE_MELODY)
            .track(bass, CHASE_BASS)
            .track(kick, "x . . x x . . .")
            .track(snare, ". . x .")
            .track(hi_hat, "x");
        let record = Tune::new(150, 4).track(lead.volume(0.16), "c5 e5 g5 c6 . g5 c6+e6 - - - - -");
        let scrape = Synth::noise().pitch(1100).volume(0.05).attack(Span::ticks(0)).release(Span::ticks(0));
        let wings = Tune::new(200, 4).track(snare.pitch(180).attack(Span::millis(15)), "x x x x");
        Ok(Self {
            title: title.to_sound()?.with_name("title"),
            chase: chase.to_sound()?.with_name("chase"),
            record: record.to_sound()?.with_name("record"),
            step: Synth::footstep(1).to_sound(),
            jump: Synth::jump(2).volume(0.15).to_sound(),
            scrape: scrape.to_sound().looping().with_name("scrape"),
            coin: Synth::coin(1).volume(0.12).to_sound(),
            wings: wings.to_sound()?.with_name("wings"),
            crash: Synth::explosion(1).to_sound().with_name("crash"),
        })
    }
}
