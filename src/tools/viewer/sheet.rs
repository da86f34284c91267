//! Playing a sheet's clips.

use super::label::{Count, Label};
use super::panels::{self, BLUE, DIM, GOLD, GREEN, INK, PINK, STAGE, STATUS, STRIP, Slots, TITLE, stepped, write};
use super::stage::Stage;
use super::subject::{Help, Subject, find_again, shifted};
use crate::Frame;
use crate::prelude::*;
use crate::tools::inspect::Inspection;
use std::fmt;

const CLIPS: Slots = Slots::lines(1..24);
/// Ticks for which a clip that has finished rests, before it plays again.
const REST: u32 = 45;
/// How many ticks of a clip are searched for a frame to play on from: ten minutes.
const LONGEST_SEARCH: u64 = 36_000;

/// A line of the list of clips: one of the file's, a row of its grid, or all of its frames.
struct Sequence {
    name: String,
    frames: Vec<usize>,
    direction: Direction,
    repeat: Repeat,
}

impl Sequence {
    fn all_of(sheet: &Sheet) -> Vec<Self> {
        let plain = |name, frames| Self { name, frames, direction: Direction::Forward, repeat: Repeat::Forever };
        let tagged = sheet.tags().iter().map(|tag| Self {
            direction: tag.direction,
            repeat: tag.repeat,
            ..plain(tag.name.clone(), tag.frames.clone())
        });
        let all = Vec::from_iter(0..sheet.len());
        let has_rows = sheet.tags().is_empty() && (2..sheet.len()).contains(&sheet.columns());
        let rows = all.chunks(sheet.columns().max(1)).enumerate().filter(|_| has_rows);
        let rows = rows.map(|(row, frames)| plain(format!("row {row}"), frames.into()));
        tagged.chain([plain("all frames".into(), all.clone())]).chain(rows).collect()
    }

    fn clip(&self, sheet: &Sheet) -> Clip {
        let clip = sheet.clip(self.frames.iter().copied()).direction(self.direction).repeat(self.repeat);
        // Frames that are in none of the file's clips may all last no time.
        clip.clone().checked().unwrap_or_else(|_| clip.fps(10))
    }
}

pub struct SheetView {
    sheet: Sheet,
    sequences: Vec<Sequence>,
    chosen: usize,
    /// Of the chosen clip's cells.
    largest: Size,
    animator: Animator,
    /// While paused, which of the clip's frames shows.
    held: Option<usize>,
    rested: u32,
    stage: Stage,
    pivots: bool,
    bounds: bool,
    slices: bool,
}

impl SheetView {
    /// The sheet must have a frame.
    pub fn new(sheet: &Sheet) -> Self {
        let sequences = Sequence::all_of(sheet);
        let mut view = Self {
            sheet: sheet.clone(),
            animator: Animator::new(&sequences[0].clip(sheet)),
            sequences,
            chosen: 0,
            largest: Size::default(),
            held: None,
            rested: 0,
            stage: Stage::new(STAGE, 0.0),
            pivots: false,
            bounds: false,
            slices: false,
        };
        view.measure();
        view
    }

    fn sequence(&self) -> &Sequence {
        &self.sequences[self.chosen]
    }

    /// Which of the clip's frames shows.
    fn position(&self) -> usize {
        self.held.unwrap_or_else(|| self.animator.frame())
    }

    fn frame(&self, position: usize) -> &Frame {
        &self.sheet.frames()[self.sequence().frames[position]]
    }

    fn choose(&mut self, chosen: usize) {
        (self.chosen, self.held, self.rested) = (chosen, self.held.map(|_| 0), 0);
        self.animator = Animator::new(&self.sequence().clip(&self.sheet));
        self.measure();
        self.stage.fit();
    }

    fn measure(&mut self) {
        let cells = || self.animator.clip().cells();
        let edges = cells().map(place).map(|rect| [rect.x, rect.y, rect.right(), rect.bottom()]);
        let around = edges.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let [left, top, right, bottom] = around.unwrap_or_default();
        self.largest = panels::largest(cells());
        self.stage.set_content(Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top)));
    }

    fn toggle_pause(&mut self) {
        let Some(held) = self.held.take() else { return self.held = Some(self.animator.frame()) };
        if held != self.animator.frame() {
            let clip = self.animator.clip();
            let start = (0..clip.length().min(LONGEST_SEARCH)).find(|&tick| clip.frame_at(tick) == held);
            self.animator.seek(start.unwrap_or(0));
        }
    }

    fn play_on(&mut self) {
        self.rested = if self.animator.is_finished() { self.rested + 1 } else { 0 };
        if self.rested > REST { self.animator.restart() } else { self.animator.advance() }
    }

    fn draw_cell(&self, screen: &mut Framebuffer, cell: &Cell) {
        let (stage, whole) = (&self.stage, place(cell));
        screen.draw(cell.sprite().pivot(Pivot::TopLeft).scale(stage.zoom()), stage.to_screen(whole.x, whole.y));
        if self.bounds {
            if !cell.trimmed_bounds().is_empty() {
                stage.outline(screen, cell.trimmed_bounds().moved(whole.corner()), GREEN);
            }
            stage.outline(screen, whole, BLUE);
        }
        for slice in cell.slices().iter().filter(|_| self.slices) {
            let bounds = slice.bounds().moved(whole.corner());
            if let Some(center) = slice.center() {
                stage.outline(screen, center.moved(bounds.corner()), PINK.with_alpha(140));
            }
            stage.outline(screen, bounds, PINK);
            if let Some(pivot) = slice.pivot() {
                stage.mark(screen, Vec2::from(bounds.corner()) + Vec2::from(pivot), PINK);
            }
            let corner = stage.to_screen(bounds.x, bounds.y);
            panels::tag(screen, slice.name(), Point::new(corner.x, corner.y.max(STAGE.y + 13)), PINK);
        }
        if self.pivots {
            stage.mark(screen, Vec2::from(whole.corner()) + cell.pivot().unwrap_or_default(), GOLD);
        }
    }

    fn describe_frame(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, frames) = (self.position(), &self.sequence().frames);
        let frame = self.frame(position);
        write!(f, "{}/{}   frame {}", position + 1, frames.len(), frames[position])?;
        frame.name().iter().try_for_each(|name| write!(f, " “{}”", Label::new(name, 140)))?;
        write!(f, "   {}", frame.cell().size())?;
        frame.duration().iter().try_for_each(|span| write!(f, "   {} ms", (span.as_millis() * 10.0).round() / 10.0))?;
        match frame.cell().pivot() {
            Some(pivot) => write!(f, "   pivot {}, {}", pivot.x, pivot.y)?,
            None if self.pivots => write!(f, "   no pivot")?,
            None => {}
        }
        if self.slices {
            write!(f, "   {}", Count(frame.cell().slices().len(), "slice"))?;
        }
        frame.events().take(2).try_for_each(|event| write!(f, "   ★ {}", Label::new(event, 50)))
    }

    fn describe_playing(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.sequence().direction {
            Direction::Reverse => "reverse, ",
            Direction::PingPong | Direction::PingPongReverse => "ping-pong, ",
            _ => "",
        })?;
        match self.sequence().repeat {
            Repeat::Times(times) => write!(f, "plays {}", Count(times as usize, "time")),
            _ => write!(f, "loops"),
        }
    }
}

/// Where a cell is when it is drawn at the origin.
fn place(cell: &Cell) -> Rect {
    let pivot = cell.pivot().unwrap_or_default();
    Rect::from(cell.size()).moved((-pivot.x, -pivot.y))
}

impl Subject for SheetView {
    fn reload(&mut self, file: &Inspection) -> bool {
        let Some(sheet) = file.sheet() else { return false };
        let sequences = Sequence::all_of(sheet);
        self.chosen = find_again(&self.sequence().name, self.chosen, sequences.iter().map(|it| it.name.as_str()));
        (self.sheet, self.sequences) = (sheet.clone(), sequences);
        self.animator.switch(&self.sequence().clip(sheet));
        self.held = self.held.map(|held| held.min(self.sequence().frames.len() - 1));
        self.measure();
        true
    }

    fn update(&mut self, input: &Input) {
        if self.held.is_none() {
            self.play_on();
        }
        self.stage.update(input, shifted(input));
        let key = |key| !shifted(input) && input.repeated(key);
        let (clips, chosen) = (self.sequences.len(), self.chosen);
        if let Some(next) = stepped(chosen, clips, key(Key::Up), key(Key::Down)).or(CLIPS.picked(input, clips, chosen))
        {
            self.choose(next);
        }
        let (frames, position) = (self.sequence().frames.len(), self.position());
        let next = stepped(position, frames, key(Key::Left), key(Key::Right));
        self.held = next.or(STRIP.picked(input, frames, position)).or(self.held);
        if input.pressed(Key::Space) {
            self.toggle_pause();
        }
        self.pivots ^= input.pressed(Key::P);
        self.bounds ^= input.pressed(Key::B);
        self.slices ^= input.pressed(Key::S);
    }

    fn draw(&self, screen: &mut Framebuffer) {
        let (frames, clips) = (Count(self.sheet.len(), "frame"), Count(self.sheet.tags().len(), "clip"));
        write(screen, TITLE, Align::Right, DIM, format_args!("{frames}   {clips}   {}", self.stage.zoom_text()));
        CLIPS.draw_names(screen, "Clips", (self.sequences.len(), self.chosen), |it| (&self.sequences[it].name, true));
        self.stage.show(screen, |screen| self.draw_cell(screen, self.frame(self.position()).cell()));
        let place_in_clip = (self.sequence().frames.len(), self.position());
        STRIP.draw_cells(screen, self.largest, place_in_clip, |position| self.frame(position).cell());
        write(screen, STATUS, Align::Left, INK, fmt::from_fn(|f| self.describe_frame(f)));
        match self.held {
            Some(_) => write(screen, STATUS, Align::Right, GOLD, "paused"),
            None => write(screen, STATUS, Align::Right, DIM, fmt::from_fn(|f| self.describe_playing(f))),
        }
    }

    fn keys(&self) -> &'static Help {
        &[
            ("↑ ↓", "clip"),
            ("← →", "frame"),
            ("Space", "pause"),
            ("P", "pivot"),
            ("B", "bounds"),
            ("S", "slices"),
            ("Shift+arrows", "pan"),
        ]
    }
}
