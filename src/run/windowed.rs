//! A session in a window, in real time.

use super::flags::Flags;
use super::save_file::SaveFile;
use super::session::Session;
use super::{Config, fall_back, say};
use crate::error::Result;
use crate::game::{Button, Game, InputEvent, Setup};
use crate::host::{Stopwatch, Window};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

pub(super) fn prepare() -> Result<()> {
    if !Window::prepare()? {
        say(format_args!(
            "an input method may delay the keys or stop the window opening; start the game with XMODIFIERS=@im=none"
        ));
    }
    Ok(())
}

pub(super) fn run<G: Game>(
    config: &Config,
    flags: &Flags,
    new_game: impl FnOnce(&mut Setup) -> Result<G>,
) -> Result<()> {
    let (mut setup, mut save_file) = (flags.setup(config), None);
    if flags.replay.is_none() {
        setup = setup.with_saved(save_file.insert(SaveFile::open(&config.file_stem())?).data.clone());
        if config.random_seed && flags.seed.is_none() {
            setup = setup.with_seed(RandomState::new().hash_one(()));
        }
    }
    // The game comes first, as it chooses the size.
    let session = Session::start(flags, setup, new_game)?;
    match Window::open(&config.style, session.runner.size()) {
        Ok(window) => {
            let mut play = Play { config, session, window, save_file };
            let outcome = play.run();
            drop(play.window);
            play.session.finish(outcome)
        }
        Err(error) => fall_back(config, error, || Ok(session)),
    }
}

struct Play<'a, G> {
    config: &'a Config,
    session: Session<G>,
    window: Window,
    /// `None` for a replay, even after the player has taken over from it.
    save_file: Option<SaveFile>,
}

impl<G: Game> Play<'_, G> {
    fn run(&mut self) -> Result<()> {
        self.save_file.iter_mut().try_for_each(SaveFile::set_damage_aside)?;
        self.session.runner.set_reloading(true);
        self.present()?;
        let mut clock = Stopwatch::start();
        while self.session.goes_on() {
            self.window.wait(clock, self.session.runner.until_next_tick());
            self.pass_input();
            for _ in 0..self.session.runner.ticks_due(clock.lap()) {
                if self.session.goes_on() {
                    self.step()?;
                }
            }
            self.present()?;
            self.session.stats.report_each_second();
        }
        Ok(())
    }

    fn pass_input(&mut self) {
        let screenshot_press = self.config.screenshot_key.map(|key| InputEvent::Down(key.into()));
        let mut screenshot_wanted = false;
        self.window.drain_events(|event| {
            screenshot_wanted |= Some(event) == screenshot_press;
            self.session.runner.push(event);
        });
        if screenshot_wanted {
            self.save_screenshot();
        }
    }

    fn step(&mut self) -> Result<()> {
        let was_replaying = self.session.runner.is_replaying();
        let outcome = self.session.step();
        let runner = &mut self.session.runner;
        if let Some(save_file) = &mut self.save_file {
            save_file.keep(runner.saved());
        }
        if was_replaying && runner.is_running() && !runner.is_replaying() {
            say(format_args!("the replay ended on tick {}, and the controls are yours", runner.ticks()));
            Button::all().for_each(|button| runner.push(InputEvent::Up(button)));
            runner.push(InputEvent::Focus(true));
            runner.push(InputEvent::Mouse(self.window.mouse()));
        }
        outcome
    }

    fn present(&mut self) -> Result<()> {
        self.session.draw();
        let Session { runner, stats, .. } = &mut self.session;
        let since = stats.start();
        let changed = runner.changed_frame().is_some();
        if self.window.present(runner.frame().into(), changed)? {
            stats.present.add(since);
        }
        Ok(())
    }

    fn save_screenshot(&mut self) {
        let stem = self.config.file_stem();
        let mut names = (1_u64..).map(|number| PathBuf::from(format!("{stem}-screenshot-{number}.png")));
        let Some(path) = names.find(|path| path.symlink_metadata().is_err()) else { return };
        match self.session.runner.frame().save_png(&path) {
            Ok(()) => say(format_args!("saved {}", path.display())),
            Err(error) => say(format_args!("{error}")),
        }
    }
}
