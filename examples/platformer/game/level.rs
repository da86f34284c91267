//! The rules of one level. They know nothing of buttons, pictures or sounds: an intent goes in, and events come out.

use super::enemy::Enemy;
use super::hero::{Hero, Intent, Pose};
use super::machine::Machine;
use super::saved::Progress;
use celblit::MapObject;
use celblit::prelude::*;

/// These say where each thing notices the hero, counted from its feet.
const SPARK_REACH: Rect = Rect::new(-9, -17, 18, 18);
const LANTERN_REACH: Rect = Rect::new(-10, -120, 20, 120);
const OWL_REACH: Rect = Rect::new(-44, -120, 88, 120);

/// The water's surface is this far above the bottom of the map.
const WATER_DEPTH: i32 = 36;
/// How long it takes to start again, or to leave.
pub const PARTING_TICKS: u32 = 45;

/// Something that happened in the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Stepped,
    Jumped,
    Landed,
    Sprang,
    Stomped,
    Gathered(Point),
    Lit(Point),
    Slammed(Point),
    /// The hero began to talk to the owl with this index.
    Greeted(usize),
    Hurt,
    Splashed,
    Restarted,
    Arrived,
    Finished,
}

/// Both kinds of parting count their ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Playing,
    Dying(u32),
    Leaving(u32),
}

#[derive(Clone)]
pub struct Spark {
    pub feet: Point,
    pub gathered: bool,
}

#[derive(Clone)]
pub struct Owl {
    pub feet: Point,
    pub says: String,
    met: bool,
}

#[derive(Clone)]
pub struct Level {
    pub map: Tilemap,
    pub phase: Phase,
    pub hero: Hero,
    pub enemies: Vec<Enemy>,
    pub machines: Vec<Machine>,
    pub sparks: Vec<Spark>,
    pub owls: Vec<Owl>,
    /// From left to right. The first `lanterns_lit` of them burn, and the hero starts again at the last of those.
    pub lanterns: Vec<Point>,
    pub lanterns_lit: usize,
    pub events: Vec<Event>,
    sprites: Sheet,
    /// Since the hero last started.
    ticks: u64,
}

impl Level {
    /// The level as it is after `progress`.
    pub fn new(map: &Tilemap, sprites: &Sheet, progress: &Progress) -> Self {
        let all = |class| map.objects().filter(move |object| object.class() == class);
        let spark = |(index, feet)| Spark { feet, gathered: progress.has_spark(index) };
        let owl = |owl: &MapObject| Owl {
            feet: owl.feet().snap(),
            says: owl.properties().value::<&str>("says").to_owned(),
            met: false,
        };
        let mut lanterns: Vec<_> = all("lantern").map(|lantern| lantern.feet().snap()).collect();
        lanterns.sort_by_key(|lantern| lantern.x);
        let mut level = Self {
            map: map.clone(),
            phase: Phase::Playing,
            hero: Hero::new(sprites, Point::ZERO),
            enemies: Vec::new(),
            machines: Vec::new(),
            sparks: all("spark").map(|spark| spark.feet().snap()).enumerate().map(spark).collect(),
            owls: all("owl").map(owl).collect(),
            lanterns_lit: progress.lanterns_lit.min(lanterns.len()),
            lanterns,
            events: Vec::new(),
            sprites: sprites.clone(),
            ticks: 0,
        };
        level.restart();
        level
    }

    /// Puts back all that moves. What was gathered or lit stays so.
    fn restart(&mut self) {
        let lantern = self.lanterns[..self.lanterns_lit].last().copied();
        self.hero = Hero::new(&self.sprites, lantern.unwrap_or(self.map.object("start").feet().snap()));
        self.enemies = self.map.objects().filter_map(Enemy::from_object).collect();
        self.machines = self.map.objects().filter_map(Machine::from_object).collect();
        self.phase = Phase::Playing;
        self.ticks = 0;
    }

    pub fn advance(&mut self, intent: Intent) {
        self.events.clear();
        self.ticks += 1;
        // The platforms move before the bodies that they carry.
        for machine in &mut self.machines {
            if machine.advance(self.ticks) {
                self.events.push(Event::Slammed(machine.feet()));
            }
        }
        self.enemies.iter_mut().for_each(|enemy| enemy.advance(&self.map, self.ticks));
        self.enemies.retain(|enemy| !enemy.is_gone());

        match self.phase {
            Phase::Playing => self.play(intent),
            Phase::Dying(PARTING_TICKS) => {
                self.restart();
                self.events.push(Event::Restarted);
            }
            Phase::Dying(ticks) => self.phase = Phase::Dying(ticks + 1),
            Phase::Leaving(ticks) => {
                self.phase = Phase::Leaving(ticks.saturating_add(1));
                self.events.extend((ticks == PARTING_TICKS).then_some(Event::Finished));
            }
        }
    }

    fn play(&mut self, intent: Intent) {
        let feet_before = self.hero.body.position();
        let platforms = self.machines.iter().map(|machine| &machine.platform);
        let contacts = self.hero.advance(intent, &self.map, platforms, &mut self.events);
        let hurt = contacts.is_crushed() || contacts.floor().is_some_and(|floor| floor.class() == "thorns");
        let body = self.hero.body;

        if hurt || self.meet_enemies(feet_before) {
            self.die(Event::Hurt);
        } else if body.position().y > self.map.bounds().bottom() - WATER_DEPTH {
            self.die(Event::Splashed);
        } else if body.is_on_floor() && body.bounds().overlaps(self.map.object("exit").bounds()) {
            self.phase = Phase::Leaving(0);
            self.events.push(Event::Arrived);
        } else {
            self.gather_sparks();
            self.light_lanterns();
            self.greet_owls(intent.talk);
        }
    }

    /// Stomps on what the hero came down on, and tells whether anything else was touched.
    fn meet_enemies(&mut self, feet_before: Point) -> bool {
        let bounds = self.hero.body.bounds();
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.touches(bounds)) {
            if feet_before.y > enemy.body.bounds().center().y {
                return true;
            }
            enemy.beat();
            self.hero.stomp();
            self.events.push(Event::Stomped);
        }
        false
    }

    fn die(&mut self, cause: Event) {
        self.phase = Phase::Dying(0);
        self.hero.poses.set(Pose::Hurt);
        self.events.push(cause);
    }

    fn gather_sparks(&mut self) {
        for spark in self.sparks.iter_mut().filter(|spark| !spark.gathered) {
            if SPARK_REACH.moved(spark.feet).overlaps(self.hero.body.bounds()) {
                spark.gathered = true;
                self.events.push(Event::Gathered(spark.feet));
            }
        }
    }

    fn light_lanterns(&mut self) {
        let reached =
            self.lanterns.iter().position(|&feet| LANTERN_REACH.moved(feet).overlaps(self.hero.body.bounds()));
        if let Some(index) = reached.filter(|&index| index >= self.lanterns_lit) {
            self.lanterns_lit = index + 1;
            self.events.push(Event::Lit(self.lanterns[index]));
        }
    }

    /// An owl speaks up by itself the first time, and after that when it is asked.
    fn greet_owls(&mut self, asked: bool) {
        if let Some(index) = self.owl_in_reach().filter(|&index| asked || !self.owls[index].met) {
            self.owls[index].met = true;
            self.events.push(Event::Greeted(index));
        }
    }

    pub fn owl_in_reach(&self) -> Option<usize> {
        self.owls.iter().position(|owl| OWL_REACH.moved(owl.feet).overlaps(self.hero.body.bounds()))
    }

    pub fn sparks_gathered(&self) -> usize {
        self.sparks.iter().filter(|spark| spark.gathered).count()
    }
}
