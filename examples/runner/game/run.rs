//! One attempt: the hero, the city, and what happens where they meet.

use super::SCREEN;
use super::art::Art;
use super::city::{City, Kind, START};
use super::effects::Effects;
use super::hero::{Action, Controls, Hero};
use super::sounds::Sounds;
use celblit::Mixer;
use celblit::prelude::*;

const PIXELS_A_METER: u32 = 10;
const POINTS_A_COIN: u32 = 5;

#[derive(Clone)]
pub struct Run {
    pub hero: Hero,
    pub city: City,
    pub coins: u32,
    pub is_record: bool,
    camera: Camera,
    effects: Effects,
    /// How far the clouds have drifted.
    wind: Tween<i32>,
    /// Ticks, without those of a pause.
    clock: u64,
    /// For looks alone; the city has its own.
    rng: Rng,
}

impl Run {
    pub fn new(art: &Art, rng: &mut Rng) -> Self {
        Self {
            city: City::new(rng),
            hero: Hero::new(&art.hero, START),
            coins: 0,
            is_record: false,
            camera: Camera::new(SCREEN).with_anchor(START),
            effects: Effects::new(art, rng),
            wind: Tween::new(art.clouds.size().width as i32, 0, Span::seconds(120)).repeat(Repeat::Forever),
            clock: 0,
            rng: rng.split(),
        }
    }

    pub fn meters(&self) -> u32 {
        self.hero.feet().x.abs_diff(START.x) / PIXELS_A_METER
    }

    pub fn score(&self) -> u32 {
        self.meters() + self.coins * POINTS_A_COIN
    }

    /// Without controls the hero stays put, and the city lives on.
    pub fn update(&mut self, controls: Option<Controls>, sounds: &Sounds, mixer: &mut Mixer) {
        self.clock += 1;
        self.camera.advance();
        self.effects.advance();
        self.hero.animate();
        if let Some(controls) = controls {
            self.move_hero(controls, sounds, mixer);
        }
        self.camera.follow((self.hero.feet().x, START.y));
        self.city.keep_around(self.hero.feet().x);
        for thing in &self.city.things {
            if thing.is_chimney() && self.rng.chance(0.25) {
                self.effects.smoke.burst(thing.at - Point::new(0, 28), 1);
            } else if thing.kind == Kind::FuseBox && self.rng.chance(0.06) {
                self.effects.sparks.burst(thing.at - Point::new(0, 14), 4);
            }
        }
    }

    fn move_hero(&mut self, controls: Controls, sounds: &Sounds, mixer: &mut Mixer) {
        let (hero, effects) = (&mut self.hero, &mut self.effects);
        if hero.run(controls, &self.city) {
            effects.dust.burst(hero.feet(), 10);
            mixer.play(&sounds.step.volume(2).speed(0.7));
        } else if hero.action() == Action::Slide {
            effects.sparks.stream(hero.feet(), 120);
        } else if hero.has_stepped() {
            effects.dust.burst(hero.feet(), 2);
            mixer.play(&sounds.step);
        }
        if hero.has_jumped() {
            mixer.play(&sounds.jump);
        }

        let hit_box = hero.hit_box();
        for thing in self.city.things.extract_if(.., |thing| thing.hit_box().overlaps(hit_box)) {
            match thing.kind {
                Kind::Coin => {
                    self.coins += 1;
                    effects.twinkles.burst(thing.at, 4);
                    mixer.play(&sounds.coin);
                }
                Kind::FuseBox | Kind::Drone => hero.crash(),
                Kind::Pigeon => {
                    effects.pigeons.burst(thing.at, 1);
                    mixer.play(&sounds.wings);
                }
                Kind::Prop(_) => {}
            }
        }
        if hero.has_crashed() {
            effects.debris.burst(hit_box.center(), 50);
            mixer.play(&sounds.crash);
            self.camera.shake(4, Span::seconds(0.4), &mut self.rng);
        }
    }

    pub fn draw(&self, screen: &mut Framebuffer, art: &Art) {
        screen.draw(&art.sky, (0, 0));
        screen.with_camera(&self.camera, |world| {
            world.draw_parallax(&art.clouds, (self.wind.at(self.clock), 4), Parallax::new(0.02).repeat_x(true));
            for (skyline, y, factor) in &art.skylines {
                world.draw_parallax(skyline, (0, *y), Parallax::new(*factor).repeat_x(true));
            }
            self.city.draw(world, art, self.clock);
            self.effects.draw(world);
            self.hero.draw(world);
        });
    }
}
