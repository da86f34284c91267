//! How a level is shown: the camera, the particles and the lights. Nothing here changes the rules.

use super::art::{Art, CREAM, FLAME, GOLD, INK};
use super::level::{Event, Level, PARTING_TICKS, Phase};
use celblit::prelude::*;
use celblit::{MapObject, math};

/// The camera looks this far ahead of a running hero.
const LOOK_AHEAD: f32 = 56.0;
const FADE_TICKS: u32 = 16;
/// These say where the light of each thing is, counted from its feet.
const HERO_HEART: Point = Point::new(0, -14);
const SPARK_HEART: Point = Point::new(0, -8);
const LANTERN_HEART: Point = Point::new(0, -32);

#[derive(Clone)]
pub struct Stage {
    camera: Camera,
    /// How far ahead of the hero the camera looks, and the height that it looks at.
    lead: f32,
    eye_level: f32,
    /// Above 0 the hero is drawn tall and thin, and below 0 short and wide.
    stretch: f32,
    dust: Particles,
    embers: Particles,
    spray: Particles,
    /// The scenery that shines in the dark.
    glows: Vec<(Point, Color)>,
    ticks: u64,
    ticks_since_start: u32,
}

impl Stage {
    pub fn new(level: &Level, art: &Art, rng: &mut Rng) -> Self {
        let glow = |object: &MapObject| {
            Some((object.feet().snap() + Point::new(0, -16), object.properties().get_value("glow")?))
        };
        let mut stage = Self {
            camera: Camera::new(Size::SCREEN).with_anchor((320, 252)).with_bounds(level.map.bounds()),
            lead: 0.0,
            eye_level: 0.0,
            stretch: 0.0,
            dust: Particles::new(64, rng)
                .with_clips([art.sprites["dust"].clone()])
                .with_area((10, 1))
                .with_direction((0, -1), 3.0)
                .with_speed(0.2, 0.9)
                .with_drag(0.06),
            embers: Particles::new(256, rng)
                .with_life(Span::millis(250), Span::millis(600))
                .with_speed(0.6, 2.6)
                .with_drag(0.08)
                .with_gravity((0.0, -0.02))
                .with_colors([CREAM, GOLD, FLAME])
                .with_scales([3, 1]),
            spray: Particles::new(32, rng)
                .with_direction((0, -1), 1.0)
                .with_speed(2, 5)
                .with_gravity((0.0, 0.3))
                .with_scales([3, 2]),
            glows: level.map.objects().filter_map(glow).collect(),
            ticks: 0,
            ticks_since_start: 0,
        };
        stage.start(level);
        stage
    }

    fn start(&mut self, level: &Level) {
        self.lead = LOOK_AHEAD;
        self.eye_level = level.hero.body.position().y as f32;
        self.ticks_since_start = 0;
        self.follow(level);
    }

    /// Follows the level's last tick.
    pub fn advance(&mut self, level: &Level, may_shake: bool, rng: &mut Rng) {
        self.ticks += 1;
        self.ticks_since_start = self.ticks_since_start.saturating_add(1);
        self.stretch *= 0.8;
        [&mut self.dust, &mut self.embers, &mut self.spray].into_iter().for_each(Particles::advance);
        for &event in &level.events {
            let jolt = self.react(event, level);
            if may_shake && jolt > 0 {
                self.camera.shake(jolt, Span::millis(250), rng);
            }
        }
        self.follow(level);
        self.camera.advance();
    }

    /// Shows an event, and tells how many pixels it shakes the camera by.
    fn react(&mut self, event: Event, level: &Level) -> u32 {
        let feet = level.hero.body.sprite_position();
        match event {
            Event::Stepped => self.dust.burst(feet, 1),
            Event::Jumped | Event::Sprang | Event::Stomped | Event::Landed => {
                self.stretch = if event == Event::Landed { -0.3 } else { 0.3 };
                self.dust.burst(feet, 5);
            }
            Event::Gathered(spark) => self.embers.burst(spark + SPARK_HEART, 8),
            Event::Lit(lantern) => self.embers.burst(lantern + LANTERN_HEART, 30),
            Event::Slammed(at) => [-22, 22].into_iter().for_each(|x| self.dust.burst(at + Point::new(x, 0), 5)),
            Event::Hurt => self.embers.burst(feet + HERO_HEART, 40),
            Event::Splashed => self.spray.burst(feet, 24),
            Event::Restarted => self.start(level),
            Event::Greeted(_) | Event::Arrived | Event::Finished => {}
        }
        match event {
            Event::Hurt => 4,
            Event::Slammed(at) if (at.x - feet.x).abs() < 160 => 2,
            _ => 0,
        }
    }

    fn follow(&mut self, level: &Level) {
        let body = &level.hero.body;
        let feet = Vec2::from(body.position());
        if level.phase == Phase::Playing {
            self.lead = (self.lead + 0.35 * body.velocity.x).clamp(-LOOK_AHEAD, LOOK_AHEAD);
            // An ordinary jump leaves the view still. It settles on each new floor, and follows a longer flight.
            let wanted = if body.is_on_floor() { feet.y } else { self.eye_level.clamp(feet.y - 8.0, feet.y + 90.0) };
            self.eye_level += 0.1 * (wanted - self.eye_level);
        }
        self.camera.follow((feet.x + self.lead, self.eye_level));
    }

    pub fn draw(&self, screen: &mut Framebuffer, level: &Level, art: &Art) {
        screen.with_camera(&self.camera, |world| {
            world.draw_map_layers(&level.map, .."actors", self.ticks);
            self.draw_actors(world, level, &art.sprites);
            world.draw_map_layers(&level.map, "actors".., self.ticks);
            world.draw_particles(&self.dust);
            world.draw_particles(&self.spray);
            if let Some(ambient) = level.map.properties().get_value("ambient") {
                world.draw_lights(ambient, |lights| self.shine(lights, level));
            }
            // Embers give their own light, so they come after the dark.
            world.draw_particles(&self.embers);
        });
    }

    fn draw_actors(&self, world: &mut Framebuffer, level: &Level, sprites: &Sheet) {
        for (index, &feet) in level.lanterns.iter().enumerate() {
            world
                .draw(sprites[if index < level.lanterns_lit { "lantern lit" } else { "lantern" }].at(self.ticks), feet);
        }
        for (index, owl) in level.owls.iter().enumerate() {
            let sprite = sprites["owl"].at(self.ticks);
            world.draw(sprite, owl.feet);
            if level.phase == Phase::Playing && level.owl_in_reach() == Some(index) {
                world.draw_outline(sprite, owl.feet, CREAM);
                world.draw(sprites["bubble"].at(0), owl.feet + Point::new(0, -38));
            }
        }
        for spark in level.sparks.iter().filter(|spark| !spark.gathered) {
            // Each is a little behind its neighbour, so a row of them ripples.
            let tick = self.ticks + u64::from(spark.feet.x.unsigned_abs() / 6);
            let bob = Vec2::new(0.0, 2.0 * math::sin(tick as f32 / 12.0));
            world.draw(sprites["spark"].at(tick), Vec2::from(spark.feet) + bob);
        }
        for machine in &level.machines {
            world.draw(sprites[machine.look].at(self.ticks), machine.feet());
        }
        for enemy in &level.enemies {
            world.draw(enemy.sprite(sprites, self.ticks), enemy.body.sprite_position());
        }
        let hero = level.hero.poses.sprite();
        let hero = match level.phase {
            Phase::Playing => hero.scale_xy(1.0 - self.stretch, 1.0 + self.stretch),
            Phase::Dying(ticks) => hero.flash(CREAM, 1.0 - ticks as f32 / 8.0).opacity(2.0 - ticks as f32 / 12.0),
            Phase::Leaving(ticks) => hero.opacity(1.0 - ticks as f32 / 20.0),
        };
        world.draw(hero, level.hero.body.sprite_position());
    }

    fn shine(&self, lights: &mut Framebuffer, level: &Level) {
        let (firelight, flicker) = (Color::hex(0xd8a060), 3.0 * math::sin(self.ticks as f32 / 7.0));
        lights.draw_glow(level.hero.body.position() + HERO_HEART, 120.0 + flicker, firelight);
        for &lantern in &level.lanterns[..level.lanterns_lit] {
            lights.draw_glow(lantern + LANTERN_HEART, 80.0 - flicker, firelight.with_alpha(180));
        }
        for &(at, color) in &self.glows {
            lights.draw_glow(at, 64, color);
        }
        for spark in level.sparks.iter().filter(|spark| !spark.gathered) {
            lights.draw_glow(spark.feet + SPARK_HEART, 18, GOLD);
        }
        // No danger is hidden by the dark.
        let machines = level.machines.iter().map(|machine| machine.platform.bounds());
        for bounds in machines.chain(level.enemies.iter().map(|enemy| enemy.body.bounds())) {
            lights.draw_glow(bounds.center(), bounds.width / 2 + 18, Color::hex(0x907060));
        }
    }

    /// Sweeps the beam of the lighthouse round, if this level has one. It was lit `ticks` ago.
    pub fn draw_beam(&self, screen: &mut Framebuffer, level: &Level, ticks: u64) {
        let Some(lamp) = level.map.get_object("lamp").map(|lamp| self.camera.to_screen(lamp.position())) else {
            return;
        };
        let (strength, sideways) = ((ticks as f32 / 40.0).min(1.0), math::sin(ticks as f32 / 70.0));
        // Turning towards the eye or away from it, the beam grows wide and faint.
        let light = Color::hex(0xffe6a8).with_alpha((50.0 * strength * sideways.abs()) as u8);
        for width in [80.0, 45.0] {
            let end =
                |side: f32| lamp + Vec2::new(640.0 * sideways.signum(), side * width * (2.0 - sideways.abs())).snap();
            screen.draw_shape(Shape::triangle(lamp, end(-1.0), end(1.0)), Brush::new(light).blend(Blend::Add));
        }
        screen.draw_glow(lamp, 56.0 * strength, GOLD);
    }

    /// Draws the count of sparks, and for a while the name of the level.
    pub fn draw_status(&self, screen: &mut Framebuffer, level: &Level, art: &Art) {
        let (gathered, all) = (level.sparks_gathered(), level.sparks.len());
        let color = if gathered == all { GOLD } else { CREAM };
        screen.draw(art.sprites["spark"].at(0), (19, 29));
        screen.draw_text(
            Text::new(format_args!("{gathered}/{all}")).scale(2).bold(true).color(color).outline(INK),
            (32, 8),
        );
        if self.ticks < 200 {
            let title =
                Text::new(level.map.properties().value::<&str>("title")).scale(2).bold(true).align(Align::Right);
            screen.draw_text(title.color(CREAM).outline(INK).opacity((200 - self.ticks) as f32 / 30.0), (628, 8));
        }
    }

    /// Fades in after a start, and out before the next one.
    pub fn draw_curtain(&self, screen: &mut Framebuffer, level: &Level) {
        let ticks_from_dark = match level.phase {
            Phase::Leaving(_) if level.map.get_object("lamp").is_some() => return,
            Phase::Dying(ticks) | Phase::Leaving(ticks) => PARTING_TICKS.saturating_sub(ticks),
            Phase::Playing => self.ticks_since_start,
        };
        if ticks_from_dark < FADE_TICKS {
            screen.fade(INK, 1.0 - ticks_from_dark as f32 / FADE_TICKS as f32);
        }
    }
}
