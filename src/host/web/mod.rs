//! The host in a browser. It is compiled only by `celblit web`, which passes `--cfg celblit_web`.
//!
//! The other half is the script in `page/`. It travels inside the program, so the two always come from one release.

mod script;

pub(crate) use script::{Request, leave_main};

use super::{Fit, Host, Screen, Style};
use crate::error::{LAST_DISPLAYED, Result};
use crate::game::{Button, InputEvent, Key, Replay, SavedChange, SavedData};
use crate::geometry::Size;
use crate::image::ImageView;
use std::ffi::OsString;
use std::fmt;
use std::panic;
use std::time::Duration;

/// The page that the game is on.
pub(crate) struct Page {
    /// What the game's names in `localStorage` start with. A replay has none, as it keeps nothing.
    storage_prefix: Option<String>,
}

impl Page {
    pub fn open(style: &Style, size: Size) -> Self {
        script::open(size.width, size.height, style.fit == Fit::Fill, style.cursor_hidden);
        let mut page = Self { storage_prefix: None };
        page.set_title(&style.title);
        if let Some(Ok(png)) = style.icon.as_ref().map(|icon| icon.encode_png()) {
            script::set_icon(&png);
        }
        if style.fullscreen {
            page.set_fullscreen(true);
        }
        page
    }

    /// Keeps the game's saved data from now on, where [`saved_data`] finds it.
    pub fn keep_saved_data(&mut self, file_stem: &str) {
        self.storage_prefix = Some(storage_prefix(file_stem));
    }

    /// Takes a key that would be left to the browser, such as F5.
    pub fn claim(&mut self, key: Key) {
        script::claim_key(&Button::Key(key).to_string());
    }

    /// On a touch screen, shows four arrows and these labelled buttons.
    pub fn offer_pad(&mut self, buttons: &[(String, Button)]) {
        script::offer_pad();
        buttons.iter().for_each(|(label, button)| script::add_pad_button(label, &button.to_string()));
    }

    /// Tells the page when the next turn is due, or with `None` that there will be no more.
    pub fn schedule(&mut self, until_next_turn: Option<Duration>) {
        match until_next_turn {
            Some(time) => script::schedule(time.as_secs_f64() * 1000.0),
            None => script::stop(),
        }
    }

    /// Offers the player another game.
    pub fn offer_restart(&mut self) {
        script::offer_restart();
    }
}

impl Host for Page {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(script::frame_time() / 1000.0)
    }

    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        Screen::drain_events(self, take)
    }

    fn screen(&mut self) -> &mut dyn Screen {
        self
    }

    fn store(&mut self, changes: Vec<SavedChange>) {
        let Some(prefix) = &self.storage_prefix else { return };
        for (name, value) in changes {
            match value {
                Some(value) => script::store(&format!("{prefix}{name}"), &value),
                None => script::forget(&format!("{prefix}{name}")),
            }
        }
    }

    #[cfg(feature = "sound")]
    fn play(&mut self, samples: &crate::sound::TickSamples) {
        if cfg!(feature = "speaker") {
            script::play(bytemuck::cast_slice(samples));
        }
    }
}

impl Screen for Page {
    /// The script words each event as a replay does, which spares the two halves a second vocabulary.
    fn drain_events(&mut self, take: &mut dyn FnMut(InputEvent)) -> Result<()> {
        for action in script::events() {
            let replay: Replay = format!("celblit replay 2\n1 {action}").parse()?;
            replay.events().iter().for_each(|&(_, event)| take(event));
        }
        Ok(())
    }

    /// A browser gives a hidden page no frames, and so no turns.
    fn is_visible(&self) -> bool {
        true
    }

    /// Comparing the picture with the last would take as long as sending it.
    fn present(&mut self, picture: ImageView<'_>) -> Result<bool> {
        script::present(bytemuck::cast_slice(picture.pixels()));
        Ok(true)
    }

    fn is_fullscreen(&self) -> bool {
        script::is_fullscreen()
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        script::set_fullscreen(fullscreen);
    }

    fn set_title(&mut self, title: &str) {
        script::set_title(title);
    }
}

/// The program's name, and then the flags in the page's address.
pub(crate) fn command_line() -> impl Iterator<Item = OsString> {
    script::command_line().into_iter().map(OsString::from)
}

/// What earlier runs of the game saved in this browser. Where storage is forbidden, that is nothing.
pub(crate) fn saved_data(file_stem: &str) -> SavedData {
    let mut saved = SavedData::default();
    for [name, value] in script::stored(&storage_prefix(file_stem)).as_chunks().0 {
        saved.set(name, value);
    }
    saved
}

/// Many games may share one site, and so one storage. Each name is an item of its own there, so that two tabs do not
/// undo each other's changes.
fn storage_prefix(file_stem: &str) -> String {
    format!("celblit/{file_stem}/")
}

pub(crate) fn random_seed() -> u64 {
    u64::from(script::random()) << 32 | u64::from(script::random())
}

/// Stands in for the standard library's, which panics in a browser.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(script::time() / 1000.0))
    }

    pub fn elapsed(self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

/// Shows a message for a few seconds.
pub(super) fn say(message: fmt::Arguments<'_>) {
    script::say(&message.to_string());
}

/// Shows text in front of the game, for good.
pub(crate) fn show_text(text: &str) {
    script::show_text(text);
}

pub(crate) fn show_failure(text: &str) {
    script::show_failure(text);
}

/// Hands the player the files that have been written since the last call.
pub(crate) fn download_written_files() {
    for (path, bytes) in crate::files::WRITTEN.take() {
        script::download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    }
}

/// Runs before `main`, which may load files and panic before it calls `run`.
fn prepare() {
    panic::set_hook(Box::new(|panic| show_failure(&format!("The game {panic}"))));
    crate::assets::mount(script::files().leak());
}

/// Runs if `main` ends with no game. What it printed went nowhere, so the last error that it printed is shown again.
fn after_main(status: i32) {
    download_written_files();
    match LAST_DISPLAYED.take() {
        Some(error) => show_failure(&format!("Error: {error}")),
        None if status != 0 => show_failure("Error: main returned an error of its own, which a browser cannot print"),
        None => script::stop(),
    }
}

/// Hands the player the recording. It needs nothing of the session, and so works after a panic too.
fn download_recording() {
    if let Some((path, text)) = crate::game::latest_recording() {
        script::download(&path.to_string_lossy(), text.as_bytes());
    }
}
