//! Checks every contender against the naive loop, then times them interleaved.

use crate::real_art::RealArt;
use crate::scene::{FRAMES, H, NAMES, Scene, W};
use crate::{Contender, Factory, peers::naive, pixels::to_rgba};
use std::time::{Duration, Instant};

const USAGE: &str = "[--seconds PER_SCENE] [--only TEXT,TEXT] [--png DIR] [--art DIR] [SCENE...]";
/// A channel may be this far from the naive loop's: peers round differently.
const TOLERANCE: u8 = 12;

struct Entry<'a> {
    contender: Box<dyn Contender + 'a>,
    /// Largest channel error, and the percentage of pixels beyond `TOLERANCE`.
    error: (u8, f64),
    samples: [Vec<Duration>; FRAMES],
}

impl Entry<'_> {
    /// The mean, over the frames, of a quantile of each frame's times, in microseconds.
    fn micros(&self, quantile: f64) -> f64 {
        let pick = |samples: &Vec<Duration>| {
            let mut sorted = samples.clone();
            sorted.sort();
            sorted[(sorted.len() as f64 * quantile) as usize].as_secs_f64() * 1e6
        };
        self.samples.iter().map(pick).sum::<f64>() / FRAMES as f64
    }
}

struct Options {
    budget: Duration,
    /// Only contenders whose name holds one of these, separated by commas.
    only: String,
    png: Option<String>,
    scenes: Vec<Scene>,
}

impl Options {
    fn parse(mut args: impl Iterator<Item = String>) -> Option<Self> {
        let mut options = Self { budget: Duration::from_secs(4), only: String::new(), png: None, scenes: vec![] };
        let (mut names, mut art) = (vec![], None);
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--seconds" => options.budget = Duration::try_from_secs_f64(args.next()?.parse().ok()?).ok()?,
                "--only" => options.only = args.next()?,
                "--png" => options.png = Some(args.next()?),
                "--art" => art = Some(RealArt::load(args.next()?.as_ref()).inspect_err(|e| eprintln!("{e}")).ok()?),
                name => names.push(*NAMES.iter().find(|&&known| known == name)?),
            }
        }
        let names = if names.is_empty() { &NAMES } else { &names[..] };
        options.scenes = names.iter().map(|name| Scene::new(name, art.as_ref())).collect::<Option<_>>()?;
        Some(options)
    }
}

/// The command line: prints one tab-separated line per scene and configuration, fastest first.
pub fn run(factories: &[Factory]) {
    let Some(Options { budget, only, png, scenes }) = Options::parse(std::env::args().skip(1)) else {
        eprintln!("usage: peers {USAGE}\nscenes: {}", NAMES.join(" "));
        std::process::exit(2);
    };
    println!("scene\tcontender\tmin_us\tmedian_us\trounds\tmax_error\tpercent_off\tcheck");
    for scene in scenes {
        let name = scene.name;
        let mut reference = naive::contenders(&scene).remove(0);
        reference.draw(0);
        let expected = reference.pixels().unwrap();
        let mut entries = vec![];
        for mut contender in factories.iter().flat_map(|factory| factory(&scene)) {
            let label = contender.name();
            if !only.split(',').any(|text| label.contains(text)) {
                continue;
            }
            contender.draw(1); // leftovers of this frame would show a missing clear
            contender.draw(0);
            let pixels = contender.pixels();
            if let (Some(dir), Some(pixels)) = (&png, &pixels) {
                save(dir, &format!("{name}-{}", label.replace([' ', '/'], "_")), pixels, scene.zoom());
            }
            let error = pixels.map_or((0, 0.0), |pixels| compare(&pixels, &expected));
            entries.push(Entry { contender, error, samples: Default::default() });
        }
        measure(&mut entries, budget);
        entries.sort_by(|a, b| a.micros(0.0).total_cmp(&b.micros(0.0)));
        let allowed = if scene.resamples() { 15.0 } else { 0.5 };
        for entry in &entries {
            let (label, rounds) = (entry.contender.name(), entry.samples[0].len());
            let (min, median, (max, off)) = (entry.micros(0.0), entry.micros(0.5), entry.error);
            let check = if off <= allowed { "ok" } else { "WRONG" };
            println!("{name}\t{label}\t{min:.1}\t{median:.1}\t{rounds}\t{max}\t{off:.2}\t{check}");
        }
    }
}

/// In each round every contender draws one frame to warm the caches, then every frame once.
/// After three rounds, a contender slower than 3 ms a frame sits out some of them.
fn measure(entries: &mut [Entry], budget: Duration) {
    let mut start = Instant::now();
    for round in 0usize.. {
        if round == 3 {
            start = Instant::now();
        } else if round > 3 && (start.elapsed() > budget || entries.is_empty()) {
            break;
        }
        for entry in entries.iter_mut() {
            if round >= 3 && !round.is_multiple_of(1 + (entry.micros(0.0) / 3000.0).powi(2) as usize) {
                continue;
            }
            entry.contender.draw(FRAMES - 1);
            for frame in 0..FRAMES {
                let time = entry.contender.time(frame);
                entry.samples[frame].push(time);
            }
        }
    }
}

fn compare(actual: &[u32], expected: &[u32]) -> (u8, f64) {
    assert_eq!(actual.len(), expected.len());
    let (mut max, mut off) = (0, 0);
    for (&a, &b) in actual.iter().zip(expected) {
        let error = (0..3).map(|c| to_rgba(a)[c].abs_diff(to_rgba(b)[c])).max().unwrap();
        max = max.max(error);
        off += (error > TOLERANCE) as usize;
    }
    (max, 100.0 * off as f64 / actual.len() as f64)
}

fn save(dir: &str, name: &str, pixels: &[u32], zoom: usize) {
    std::fs::create_dir_all(dir).unwrap();
    let file = std::fs::File::create(format!("{dir}/{name}.png")).unwrap();
    let mut encoder = png::Encoder::new(std::io::BufWriter::new(file), (W * zoom) as u32, (H * zoom) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let bytes: Vec<u8> = pixels.iter().flat_map(|&p| to_rgba(p | 0xff00_0000)).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
}
