//! pygame-ce: `pygame_peer.py` in a child process, which is sent the scene and times itself.

use crate::native::path;
use crate::pixels::{from_rgba_bytes, to_rgba};
use crate::scene::{AMBIENT, CLEAR, Effect, H, Scene, W};
use crate::{Contender, Contenders};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

struct Pygame {
    label: String,
    child: Child,
    replies: BufReader<ChildStdout>,
    bytes: usize,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    if !std::path::Path::new(&path("py/pygame")).exists() {
        eprintln!("skipped (run setup.sh): pygame-ce");
        return vec![];
    }
    let modes: &[&str] = match scene.effect {
        Effect::None => &["blend", "premul", "key-rle", "blend-rle"],
        Effect::Tint | Effect::Scale | Effect::Rotate => &["blend", "premul"],
        Effect::Add | Effect::Upscale(_) => &["premul"],
    };
    modes.iter().map(|mode| Box::new(start(scene, mode)) as _).collect()
}

/// Sends one line of JSON, then the RGBA bytes of every cell, of every glow and of the screen.
fn start(scene: &Scene, mode: &str) -> Pygame {
    let mut child = Command::new("python3")
        .args(["-c", include_str!("pygame_peer.py"), mode])
        .envs([("PYTHONPATH", path("py").as_str()), ("SDL_VIDEODRIVER", "dummy"), ("PYGAME_HIDE_SUPPORT_PROMPT", "1")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("python3");
    let cells = scene.cells();
    let shapes: Vec<_> = cells.iter().map(|c| format!(r#"[{:?},"{:?}"]"#, c.size, c.alpha)).collect();
    let frames = scene.frames.iter().map(|draws| {
        draws.iter().map(|d| [d.index() as f64, d.x.into(), d.y.into(), d.tint.into(), d.angle.into()]).collect()
    });
    let (effect, zoom, shapes, frames) =
        (scene.effect, scene.zoom(), shapes.join(","), frames.collect::<Vec<Vec<_>>>());
    let drawn = scene.drawn_size();
    let sides: Vec<_> = scene.glows.iter().map(|glow| glow.side()).collect();
    let lighting = scene.lighting.iter().map(|lighting| {
        let lights: Vec<_> = lighting.lights.iter().map(|l| format!("[{},{:?}]", l.glow, scene.corner(l))).collect();
        format!("[{},[{}]]", lighting.after, lights.join(","))
    });
    let lights = format!("{},{AMBIENT},{sides:?},[{}]", scene.clears, lighting.collect::<Vec<_>>().join(","));
    let line = format!("[\"{effect:?}\",{W},{H},{zoom},{CLEAR},{drawn:?},[{shapes}],{frames:?},{lights}]\n");
    let (mut message, glows) = (line.into_bytes(), scene.glows.iter().flat_map(|glow| &glow.pixels));
    message.extend(cells.iter().flat_map(|c| &c.pixels).chain(glows).flat_map(|&p| to_rgba(p)));
    message.extend(&scene.screen);
    child.stdin.as_ref().unwrap().write_all(&message).unwrap();
    let replies = BufReader::new(child.stdout.take().unwrap());
    let mut pygame = Pygame { label: String::new(), child, replies, bytes: W * H * 4 * zoom * zoom };
    pygame.label = format!("pygame-ce {}/{mode}", pygame.line());
    pygame
}

impl Pygame {
    fn send(&mut self, request: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        line.trim().into()
    }
}

impl Contender for Pygame {
    fn name(&self) -> String {
        self.label.clone()
    }

    fn draw(&mut self, frame: usize) {
        self.time(frame);
    }

    fn time(&mut self, frame: usize) -> Duration {
        self.send(&frame.to_string());
        Duration::from_nanos(self.line().parse().unwrap())
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        self.send("pixels");
        let mut bytes = vec![0; self.bytes];
        self.replies.read_exact(&mut bytes).unwrap();
        Some(from_rgba_bytes(&bytes))
    }
}

impl Drop for Pygame {
    fn drop(&mut self) {
        let _ = self.child.wait(); // closes its stdin, which ends it
    }
}
