//! The crypt and everyone in it: who hits whom, what is taken and what opens.

use super::ACTION;
use super::dialogue::Speech;
use super::hero::{HEARTS, Hero};
use super::pickup::{Item, Pickup};
use super::slime::Slime;
use super::sounds::Sounds;
use celblit::prelude::*;

const QUEST: Speech = Speech {
    speaker: "The keeper",
    pages: &[
        "A knight, at last! The slime king has carried off the ember that keeps our village warm.",
        "He sits behind the gate in the great hall. Its key lies by the cistern, far to the east.",
        "Strike before they leap, and take any heart you find.",
    ],
};
const ENCOURAGEMENT: Speech =
    Speech { speaker: "The keeper", pages: &["You have the key! Now go north from the great hall."] };
const LOCKED: Speech = Speech { speaker: "The knight", pages: &["Locked. The key must be somewhere near."] };
const GUARDED: Speech = Speech { speaker: "The knight", pages: &["It will not come loose while the king lives."] };

/// How near the hero must be to talk, and to take something.
const EARSHOT: f32 = 56.0;
const REACH: f32 = 30.0;
/// How far off a slime can be heard, and the king's music.
const HEARING: f32 = 300.0;

/// What stops the action.
pub enum News {
    Speech(Speech),
    HeroFell,
    EmberTaken,
}

#[derive(Clone)]
pub struct Level {
    pub map: Tilemap,
    pub camera: Camera,
    pub hero: Hero,
    pub slimes: Vec<Slime>,
    pub has_key: bool,
    pickups: Vec<Pickup>,
    /// He stands on a blank tile of the solid layer `walls`, so nobody walks through him.
    keeper: Vec2,
    art: Sheet,
}

impl Level {
    pub fn new(map: Tilemap, art: &Sheet, setup: &mut Setup) -> Self {
        let hero = Hero::new(art, map.object("start").position());
        let mut camera = Camera::new(setup.size()).with_anchor((320, 200)).with_dead_zone((48, 24));
        camera = camera.with_bounds(map.bounds()).with_catch_up(0.2);
        camera.jump_to(hero.at);
        let spawns = || map.objects().map(|object| (object.class(), object.position()));
        Self {
            slimes: spawns().filter_map(|(class, at)| Slime::new(class, at, art, setup.rng())).collect(),
            pickups: spawns().filter_map(|(class, at)| Pickup::new(class, at, art)).collect(),
            keeper: map.object("keeper").position(),
            has_key: false,
            art: art.clone(),
            hero,
            camera,
            map,
        }
    }

    pub fn update(&mut self, tick: &mut Tick, sounds: &Sounds) -> Option<News> {
        if let Some(speech) = self.speech().filter(|_| tick.input().pressed(ACTION)) {
            return Some(News::Speech(speech));
        }
        self.hero.update(tick.input(), &self.map);
        self.camera.follow(self.hero.at);
        for (event, sound) in [("step", &sounds.step), ("strike", &sounds.swing)] {
            if self.hero.states.fired(event) {
                tick.play(sound);
            }
        }
        self.fight(tick, sounds);
        if self.hero.health == 0 {
            return self.hero.has_fallen().then_some(News::HeroFell);
        }
        if self.has_key && self.gate_within(4).is_some() {
            self.open_gate(tick.rng());
            tick.play(&sounds.gate);
        }
        match self.take()? {
            Item::Heart => {
                self.hero.health += 1;
                tick.play(&sounds.heart);
            }
            Item::Key => {
                self.has_key = true;
                tick.play(&sounds.key);
            }
            Item::Ember => return Some(News::EmberTaken),
        }
        None
    }

    /// What would be said if the player asked now. In a fight there is no time to talk.
    pub fn speech(&self) -> Option<Speech> {
        let is_near = |at: Vec2, distance| self.hero.at.distance(at) < distance;
        if !self.hero.is_free() || self.slimes.iter().any(|slime| is_near(slime.at, 2.0 * EARSHOT)) {
            None
        } else if is_near(self.keeper, EARSHOT) {
            Some(if self.has_key { ENCOURAGEMENT } else { QUEST })
        } else if self.pickups.iter().any(|pickup| pickup.item == Item::Ember && is_near(pickup.at, REACH)) {
            Some(GUARDED)
        } else {
            self.gate_within(4).map(|_| LOCKED)
        }
    }

    pub fn is_king_near(&self) -> bool {
        self.slimes.iter().any(|slime| slime.is_king && slime.at.distance(self.hero.at) < HEARING)
    }

    fn fight(&mut self, tick: &mut Tick, sounds: &Sounds) {
        for slime in &mut self.slimes {
            slime.update(self.hero.at, &self.map, tick.rng());
            if slime.has_just_landed() {
                let away = (slime.at - self.hero.at) / HEARING;
                let speed = if slime.is_king { 0.5 } else { 1.0 };
                tick.play(&sounds.squelch.pan(away.x).volume(1.0 - away.length()).speed(speed));
            }
            if slime.is_king && slime.has_just_landed() {
                self.camera.shake(3, Span::millis(250), tick.rng());
            }
            if self.hero.strike().is_some_and(|sweep| slime.touches(sweep)) {
                slime.wound(self.hero.at);
                self.camera.shake(2, Span::millis(120), tick.rng());
                tick.play(&sounds.hit);
            } else if self.hero.can_be_wounded() && slime.touches(self.hero.body()) {
                self.hero.wound(slime.at);
                self.camera.shake(6, Span::millis(300), tick.rng());
                tick.play(&sounds.wound);
            }
        }
        self.slimes.retain(|slime| !slime.is_gone());
    }

    /// Removes a pickup that the hero can reach and may have.
    fn take(&mut self) -> Option<Item> {
        let may_have = |item| match item {
            Item::Heart => self.hero.health < HEARTS,
            Item::Key => true,
            Item::Ember => !self.slimes.iter().any(|slime| slime.is_king),
        };
        let is_taken = |pickup: &Pickup| self.hero.at.distance(pickup.at) < REACH && may_have(pickup.item);
        let index = self.pickups.iter().position(is_taken)?;
        Some(self.pickups.remove(index).item)
    }

    /// The square of a piece of the gate that is so near the hero.
    fn gate_within(&self, pixels: i32) -> Option<Point> {
        let mut props = self.map.tiles_in("props", self.hero.body().grown(pixels));
        props.find(|tile| tile.kind().class() == "gate").map(|tile| tile.square())
    }

    fn open_gate(&mut self, rng: &mut Rng) {
        while let Some(square) = self.gate_within(96) {
            self.map.set_tile("props", square, None);
        }
        self.has_key = false;
        self.camera.shake(4, Span::millis(600), rng);
    }

    pub fn draw(&self, world: &mut Framebuffer, ticks: u64) {
        world.draw_map_layers(&self.map, .."props", ticks);
        let shadow = self.art.cell("shadow").sprite();
        world.draw(shadow, self.hero.at);
        world.draw(shadow, self.keeper);
        for slime in self.slimes.iter().filter(|slime| slime.health > 0) {
            world.draw(shadow.scale(if slime.is_king { 2 } else { 1 }), slime.at);
        }

        let view = world.visible_rect();
        world.sorted(|list| {
            list.extend(self.map.sprites("props", view, ticks));
            list.extend(self.slimes.iter().map(|slime| (slime.sprite(), slime.at)));
            list.push(self.art["keeper"].at(ticks), self.keeper);
            list.push(self.hero.sprite(), self.hero.at);
            self.pickups.iter().for_each(|pickup| pickup.push_to(list, ticks));
        });
    }
}
