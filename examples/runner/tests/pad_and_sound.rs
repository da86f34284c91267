//! The runner with a gamepad, and with its sound on.

use crate::runner::game::hero::Action;
use crate::runner::game::{DuskRunner, Screen};
use celblit::prelude::*;
use celblit::{InputEvent, PadButton, Runner};

#[test]
fn a_pad_alone_plays_a_whole_game() -> Result<(), Error> {
    let mut test = Harness::new(DuskRunner::new)?;
    test.tap(PadButton::Start);
    test.hold(PadButton::East, 3);
    assert_eq!(test.game().run.hero.action(), Action::Slide);
    test.hold(PadButton::South, 3);
    assert_eq!(test.game().run.hero.action(), Action::Rise);
    for screen in [Screen::Paused, Screen::Running] {
        test.tap(PadButton::Start);
        test.wait(1);
        assert_eq!(test.game().screen, screen);
    }
    test.wait_until(3000, |game| game.screen == Screen::Naming);
    for screen in [Screen::GameOver, Screen::Running] {
        test.tap(PadButton::South);
        test.wait(1);
        assert_eq!(test.game().screen, screen);
    }
    Ok(())
}

#[test]
fn a_jump_is_heard_on_its_tick_and_steps_only_on_the_roof() -> Result<(), Error> {
    let mut test = Harness::new(DuskRunner::new)?;
    test.wait(1);
    test.tap(Key::Enter);
    test.wait(28);
    test.hold(Key::Space, 20);
    // Where the pigeons sit is a matter of chance.
    let (ticks, names): (Vec<u64>, Vec<&str>) = test.sounds().into_iter().filter(|&(_, name)| name != "wings").unzip();
    assert_eq!(names, ["title", "chase", "footstep", "footstep", "jump"]);
    assert_eq!(ticks.last(), Some(&31));
    Ok(())
}

#[test]
fn a_pause_is_silent_and_the_music_goes_on_after_it() -> Result<(), Error> {
    let mut runner = Runner::new(Setup::default(), DuskRunner::new)?;
    let mut is_heard_after = |key: Key| {
        [InputEvent::Down(key.into()), InputEvent::Up(key.into())].into_iter().for_each(|event| runner.push(event));
        (0..5).try_for_each(|_| runner.step()).map(|()| runner.samples() != [[0; 2]; 800])
    };
    assert_eq!([is_heard_after(Key::Enter)?, is_heard_after(Key::P)?, is_heard_after(Key::P)?], [true, false, true]);
    Ok(())
}
