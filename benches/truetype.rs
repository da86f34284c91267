//! How long TrueType and OpenType fonts take to open and to draw: `cargo bench --bench truetype --features truetype -- FONT...`.

use celblit::prelude::*;
use std::hint::black_box;
use std::time::Instant;

const RUNS: usize = 20;

fn main() -> Result<(), Error> {
    println!("least of {RUNS} runs, with the file read each time");
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let mut screen = Framebuffer::opaque(Size::SCREEN);
        let (mut count, mut least) = (0, [f64::MAX; 3]);
        for _ in 0..RUNS {
            let start = Instant::now();
            let font = Font::load(&path)?;
            least[0] = least[0].min(start.elapsed().as_secs_f64());

            count = font.characters().count();
            let page: String = font.characters().skip(count / 2).take(500).collect();
            for least in &mut least[1..] {
                let start = Instant::now();
                black_box(&mut screen).draw_text(Text::new(&page).font(&font).wrap(640), (0, 0));
                *least = least.min(start.elapsed().as_secs_f64());
            }
        }
        let [opening, first, again] = least.map(|seconds| seconds * 1e3);
        println!(
            "{path}: {count} glyphs open in {opening:.1} ms; 500 new ones draw in {first:.1} ms, then {again:.2} ms"
        );
    }
    Ok(())
}
