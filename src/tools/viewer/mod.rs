//! The game behind `celblit view`. This file is the frame around any subject: the title, the key help, and reloading.

mod font;
mod label;
mod map;
mod panels;
mod sheet;
#[cfg(feature = "sound")]
mod sound;
mod stage;
mod subject;

use crate::prelude::*;
use crate::tools::inspect::Inspection;
use font::FontView;
use label::Label;
use map::MapView;
use panels::{DIM, GOLD, GREEN, HINTS, INK, PANEL, STAGE, TITLE, write};
use sheet::SheetView;
use std::fmt;
use std::path::Path;
use subject::{Help, Subject};

const COMMON_KEYS: &Help = &[
    ("+ -", "zoom"),
    ("0", "fit"),
    ("Wheel", "zoom, or step through a list"),
    ("Drag", "pan"),
    ("C", "backdrop"),
    ("F12", "save a screenshot"),
    ("Esc", "quit"),
];
/// Ticks for which the title says that the file was reloaded.
const NOTICE: u32 = 90;
const ALARM: Color = Color::hex(0x7d1f35);

/// A game that plays a sheet or a sound, or shows a map or a font, and follows changes to its files. It is what
/// `celblit view` runs.
///
/// ```no_run
/// use celblit::tools::Viewer;
/// use celblit::{Config, SheetOptions};
/// celblit::run(Config::new("Art"), |setup| Viewer::new(setup, "hero.aseprite", &SheetOptions::new()))?;
/// # Ok::<(), celblit::Error>(())
/// ```
pub struct Viewer {
    name: String,
    file: Watched<Inspection>,
    subject: Box<dyn Subject>,
    notice_left: u32,
    help: bool,
}

impl Viewer {
    /// Opens a file of the setup's assets. The options apply if it is a sheet.
    pub fn new(setup: &Setup, path: impl AsRef<Path>, options: &SheetOptions) -> Result<Self, Error> {
        let (path, options) = (path.as_ref().to_owned(), options.clone());
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let file = Watched::load(setup.assets(), move |assets| {
            let file = Inspection::load_from(assets, &path, &options)?;
            #[cfg(feature = "sound")]
            if file.sound().is_some() {
                return Ok(file);
            }
            if file.sheet().is_none_or(Sheet::is_empty) && file.font().is_none() && file.levels().is_empty() {
                return Err(Error::new("it has no frames or levels to show").in_file(&path).with_cure("add one"));
            }
            Ok(file)
        })?;
        Ok(Self { name, subject: subject_of(&file), file, notice_left: 0, help: false })
    }

    /// As many keys as fit on a line, and the one that shows the rest.
    fn draw_hints(&self, screen: &mut Framebuffer) {
        write(screen, HINTS, Align::Right, GOLD, "H help");
        let mut x = HINTS.x;
        for &(keys, action) in self.subject.keys().iter().chain(&COMMON_KEYS[..2]) {
            let [keys_width, action_width] = [keys, action].map(|words| Text::new(words).size().width as i32 + 4);
            if x + keys_width + action_width < HINTS.right() - 36 {
                screen.draw_text(Text::new(keys).color(GOLD), (x, HINTS.y));
                screen.draw_text(Text::new(action).color(DIM), (x + keys_width, HINTS.y));
                x += keys_width + action_width + 7;
            }
        }
    }

    fn draw_help(&self, screen: &mut Framebuffer) {
        let common = COMMON_KEYS.iter().filter(|key| self.subject.has_stage() || !matches!(key.0, "Drag" | "C"));
        let keys = || self.subject.keys().iter().chain(self.subject.rarer_keys()).chain(common.clone());
        let height = 14 * keys().count() as u32 + 16;
        let card = Rect::new(-135, -(height as i32) / 2, 270, height).moved(STAGE.center());
        screen.draw_shape(Shape::rounded_rect(card, 4), PANEL.with_alpha(240));
        for (&(keys, action), y) in keys().zip((card.y + 8..).step_by(14)) {
            screen.draw_text(Text::new(keys).color(GOLD).align(Align::Right), (card.x + 90, y));
            screen.draw_text(Text::new(action).color(INK), (card.x + 102, y));
        }
    }
}

impl fmt::Debug for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Viewer of {:?}", self.name)
    }
}

fn subject_of(file: &Inspection) -> Box<dyn Subject> {
    #[cfg(feature = "sound")]
    if let Some(sound) = file.sound() {
        return Box::new(sound::SoundView::new(sound));
    }
    match (file.sheet(), file.font()) {
        (Some(sheet), _) => Box::new(SheetView::new(sheet)),
        (_, Some(font)) => Box::new(FontView::new(font)),
        _ => Box::new(MapView::new(file.levels())),
    }
}

fn draw_error(screen: &mut Framebuffer, error: &Error) {
    let error = error.clone().__for_command();
    let words = format_args!("Showing the last good version.\n{error}");
    let text = Text::new(words).color(INK).wrap(STAGE.width - 12);
    let banner = Rect { height: text.size().height.min(8 * 12) + 6, ..STAGE };
    screen.fill_rect(banner, ALARM);
    screen.clipped(banner, |screen| screen.draw_text(text, (banner.x + 6, banner.y + 2)));
}

impl Game for Viewer {
    fn update(&mut self, tick: &mut Tick) {
        self.notice_left = self.notice_left.saturating_sub(1);
        if self.file.reload(tick) {
            self.notice_left = NOTICE;
            if !self.subject.reload(&self.file) {
                self.subject = subject_of(&self.file);
                #[cfg(feature = "sound")]
                tick.mixer().stop(crate::sound::Bus::All);
            }
        }
        let input = tick.input();
        self.subject.update(input);
        #[cfg(feature = "sound")]
        self.subject.play(tick.mixer());
        self.help ^= input.pressed(Key::H) || input.pressed(Key::F1);
        if input.pressed(Key::Escape) && !std::mem::take(&mut self.help) {
            tick.quit();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        screen.clear(PANEL);
        let name = Label::new(&self.name, 380);
        write(screen, TITLE, Align::Left, INK, name);
        self.subject.draw(screen);
        self.draw_hints(screen);
        match self.file.error() {
            Some(error) => draw_error(screen, error),
            None if self.notice_left > 0 => {
                write(screen, TITLE.moved((name.width() + 8, 0)), Align::Left, GREEN, "reloaded")
            }
            None => {}
        }
        if self.help {
            self.draw_help(screen);
        }
    }
}
