use super::{clip, numbered};
use celblit::prelude::*;
use std::hint::black_box;

#[test]
fn a_steady_tick_allocates_nothing() {
    let (walk, swing) = (clip(4).event(1, "step"), clip(3).fps(7).once());
    let mut animator = Animator::new(&walk);
    animator.queue(&swing);
    let mut states = States::new(0, &walk).one_shot(1, &swing, 2).one_shot(2, numbered(2, 1).row_clip(0), 0);
    let fade = |to| Tween::new(0.0, to, Span::seconds(0.25)).ease(Ease::OutBack).delay(Span::millis(70)).yoyo();
    let mut timeline = Timeline::new(0.0).track(|x| x, fade(1.0)).event(Span::ticks(3), "e").repeat(Repeat::Forever);
    let mut screen = Framebuffer::opaque((8, 8));
    screen.draw_glow((4, 4), 3, Color::WHITE);

    let counted = allocation_counter::measure(|| {
        for tick in 1..300 {
            animator.advance();
            states.advance();
            timeline.advance();
            if tick % 70 == 0 {
                animator.play(&walk);
                animator.queue(&swing);
                states.set(1);
            }
            states.face(Facing::CLOCKWISE[tick % 8]);
            black_box((animator.events().count(), states.fired("step"), timeline.fired("e")));
            screen.draw_glow((4, 4), timeline.value() + fade(tick as f32).at(9), Color::WHITE);
        }
    });
    assert_eq!(counted.count_total, 0);
}
