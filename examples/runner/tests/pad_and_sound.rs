//! The runner with a gamepad, and with its sound on.

use crate::runner::game::hero::Action;
use crate::runner::game::{DuskRunner, Screen};
use celblit::PadButton;
use celblit::prelude::*;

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
