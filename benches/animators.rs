//! How long a crowd of animators takes to advance one tick, and how building an animation grows with its parts:
//! `cargo bench --bench animators`.

use celblit::prelude::*;
use std::hint::black_box;
use std::time::{Duration, Instant};

const CROWD: usize = 100_000;
const TICKS: usize = 300;

fn main() -> Result<(), Error> {
    let sheet = Sheet::from_grid(&Image::new((128, 16), Color::WHITE), Grid::cells(16, 16))?;
    let clips = [
        sheet.clip(0..4).fps(10).event(1, "step"),
        sheet.clip(0..8).fps(14),
        sheet.clip(0..3).fps(3).direction(Direction::PingPong),
        sheet.clip(2..6).millis([110, 70, 250, 90]),
    ];
    // Mixed clips, phases and speeds, so that no branch predictor can learn when a frame changes.
    let mut rng = Rng::new(1);
    let member = |_| {
        let mut animator = Animator::new(&clips[rng.range(0..clips.len())]);
        animator.seek(rng.range(0..1000));
        animator.set_speed(rng.range(0.5..1.5_f32));
        animator
    };
    let mut crowd: Vec<Animator> = (0..CROWD).map(member).collect();

    println!("{CROWD} animators of {} bytes, least of {TICKS} ticks", size_of::<Animator>());
    measure("advance", &mut crowd, Animator::advance);
    measure("advance, then sprite", &mut crowd, |animator| {
        animator.advance();
        black_box(animator.sprite().cell());
    });
    measure("advance, then fired", &mut crowd, |animator| {
        animator.advance();
        black_box(animator.fired("step"));
    });
    builders(sheet.cell(0));
    Ok(())
}

fn builders(cell: &Cell) {
    let sheet = |cells| Sheet::from_cells(vec![cell.clone(); cells]);
    println!("\n{:<22}{:>12}{:>12}", "calls", "2,000", "20,000");
    growth("with_cell_pivot", |calls| (0..calls).fold(sheet(calls), |sheet, i| sheet.with_cell_pivot(i, Pivot::Feet)));
    growth("Clip::event", |calls| {
        (0..calls).fold(sheet(calls).clip(0..calls), |clip, i| clip.event(i / 2, "step")).at(0).cell().size()
    });
    growth("Tween::then", |calls| (0..calls).fold(Tween::still(0), |tween, i| tween.then(i, Span::fps(7 + i))));
    growth("Timeline::event", |calls| {
        (0..calls).rev().fold(Timeline::new(()), |timeline, i| timeline.event(Span::ticks(i), "beat")).fired("beat")
    });
}

fn growth<T>(name: &str, build: impl Fn(usize) -> T) {
    let millis = |calls| {
        let start = Instant::now();
        black_box(build(calls));
        start.elapsed().as_secs_f64() * 1e3
    };
    let [few, many] = [2000, 20_000].map(|calls| (0..5).map(|_| millis(calls)).fold(f64::MAX, f64::min));
    println!("{name:<22}{few:>9.2} ms{many:>9.2} ms{:>7.1}×", many / few);
}

fn measure(name: &str, crowd: &mut [Animator], step: impl Fn(&mut Animator)) {
    let mut least = Duration::MAX;
    let allocations = allocation_counter::measure(|| {
        for _ in 0..TICKS {
            let start = Instant::now();
            black_box(&mut *crowd).iter_mut().for_each(&step);
            least = least.min(start.elapsed());
        }
    });
    println!("{name:<22} {:.3} ms a tick, {} allocations", least.as_secs_f64() * 1e3, allocations.count_total);
}
