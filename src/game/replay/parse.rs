//! Reading a replay's text.

use super::{CHECKSUM_PERIOD, Checksum, Replay, VERSION};
use crate::error::{Error, Result};
use crate::game::quoted::words;
use crate::game::{Button, InputEvent, Pad, PadEvent};
use crate::geometry::{Point, Size};
use std::str::FromStr;

/// What may follow a tick, for the message about a line that is none of these.
const ACTIONS: [&str; 11] = [
    "down KEY",
    "up KEY",
    "text \"TEXT\"",
    "mouse X Y, or mouse outside",
    "wheel X Y",
    "focus lost, or focus gained",
    "close",
    "frame crc32 CHECKSUM",
    "end",
    "state crc32 CHECKSUMS",
    "pad N and then plugged, unplugged, down BUTTON, up BUTTON, left stick X Y or left trigger N, or their right twins",
];

#[derive(Default)]
struct Parser {
    replay: Replay,
    versioned: bool,
    /// Written as the game ran, so it may stop anywhere.
    recorded: bool,
    /// Whether a line with a tick has been read.
    started: bool,
    ended: bool,
}

pub(super) fn parse(text: &str) -> Result<Replay> {
    let mut parser = Parser::default();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        // `12 down Left` may be the start of `12 down LeftShift`, so a torn line is not to be trusted even if it parses.
        let torn = parser.recorded && !parser.ended && !line.ends_with('\n') && !is_end(line);
        if !torn {
            parser.line(line).map_err(|error| error.at(format!("line {}", index + 1)))?;
        }
    }
    if !parser.versioned {
        return Err(Error::invalid("the replay is empty").with_cure("record one with --record"));
    }
    let mut replay = parser.replay;
    if parser.recorded {
        replay.flags.get_or_insert_default();
    }
    if parser.recorded && !parser.ended {
        // The game stopped some time before its next checksum. Playing on to there reproduces a crash or a hang.
        let after_checksum = replay.checksums.last().map_or(0, |last| last.tick).saturating_add(CHECKSUM_PERIOD);
        (replay.ticks, replay.cut_short) = (replay.ticks.max(after_checksum), true);
    }
    Ok(replay)
}

fn is_end(line: &str) -> bool {
    matches!(words(line).as_deref(), Ok([_, action]) if action.eq_ignore_ascii_case("end"))
}

/// What a line holds, as a replay of its own.
pub(super) fn one_line(line: &str) -> Option<Replay> {
    let mut parser = Parser { versioned: true, ..Parser::default() };
    parser.line(line).ok()?;
    Some(parser.replay)
}

impl Parser {
    fn line(&mut self, line: &str) -> Result<()> {
        let words = words(line).map_err(|error| if self.versioned { error } else { not_a_replay() })?;
        // Keywords may be in any case; `words` keeps the case of text.
        let lower: Vec<String> = words.iter().map(|word| word.to_ascii_lowercase()).collect();
        match lower.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            ["celblit", "replay", version] if !self.versioned => self.version(number(version, "a version")?),
            _ if !self.versioned => Err(not_a_replay()),
            _ if self.ended => Err(Error::invalid("this comes after the end").with_cure("move the `end` line down")),
            [tick, ref action @ ..] if tick.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                self.action(number(tick, "a tick")?, action, &words[1..])
            }
            ref setting => self.setting(setting, &words),
        }
    }

    fn version(&mut self, version: u64) -> Result<()> {
        self.versioned = true;
        match version {
            0 => Err(not_a_replay()),
            1..=VERSION => Ok(()),
            _ => Err(Error::unsupported(format!(
                "this is a version {version} replay, and celblit {} reads only up to version {VERSION}",
                env!("CARGO_PKG_VERSION")
            ))
            .with_cure("build the game with a newer celblit")),
        }
    }

    fn setting(&mut self, setting: &[&str], words: &[String]) -> Result<()> {
        let repeated = match *setting {
            ["recorded"] => std::mem::replace(&mut self.recorded, true),
            ["seed", seed] => self.replay.seed.replace(number(seed, "a seed")?).is_some(),
            ["size", size] => self.replay.size.replace(parse_size(size)?).is_some(),
            ["flags", _] => self.replay.flags.replace(words[1].clone()).is_some(),
            ["saved", _, _] => {
                let repeated = self.replay.saved.get::<String>(&words[1]).is_some();
                self.replay.saved.set(&words[1], &words[2]);
                repeated
            }
            _ => {
                return Err(Error::invalid(format!("{:?} starts neither a whole setting nor a tick", words[0]))
                    .with_cure(r#"write `seed 7`, `size 640x360`, `saved "NAME" "VALUE"` or `12 down Left`"#));
            }
        };
        match (self.started, repeated) {
            (true, _) => Err(Error::invalid("a setting comes after the first tick").with_cure("move it up")),
            (_, true) => Err(Error::invalid(format!("this `{}` is given twice", setting[0])).with_cure("keep one")),
            _ => Ok(()),
        }
    }

    fn action(&mut self, tick: u64, action: &[&str], words: &[String]) -> Result<()> {
        if tick < self.replay.ticks {
            return Err(Error::invalid(format!("tick {tick} comes after tick {}", self.replay.ticks))
                .with_cure("put the lines in order: ticks count from the start of the run"));
        }
        (self.replay.ticks, self.started) = (tick, true);
        let event = match *action {
            ["down", _] => InputEvent::Down(words[1].parse()?),
            ["up", _] => InputEvent::Up(words[1].parse()?),
            ["mouse", "outside"] => InputEvent::Mouse(None),
            ["mouse", x, y] => InputEvent::Mouse(Some(point(x, y)?)),
            ["wheel", x, y] => InputEvent::Wheel(point(x, y)?),
            ["focus", "gained"] => InputEvent::Focus(true),
            ["focus", "lost"] => InputEvent::Focus(false),
            ["close"] => InputEvent::Close,
            ["pad", pad, ref change @ ..] => InputEvent::Pad(parse_pad(pad)?, pad_event(change)?),
            ["text", _] => return self.text(tick, &words[1]),
            ["frame", "crc32", digits] => return self.checksum(tick, digits),
            ["state", "crc32", digits] => return self.states(tick, digits),
            ["frame" | "state", hash, _] => {
                return Err(Error::unsupported(format!("{hash:?} is not a known hash")).with_cure("use crc32"));
            }
            ["end"] => {
                self.ended = true;
                return Ok(());
            }
            _ => return Err(unknown_action(action.first().copied().unwrap_or_default())),
        };
        self.event(tick, event)
    }

    fn event(&mut self, tick: u64, event: InputEvent) -> Result<()> {
        if tick == 0 {
            return Err(Error::invalid("there is no input on tick 0").with_cure("the first update is tick 1"));
        }
        self.replay.events.push((tick, event));
        Ok(())
    }

    fn text(&mut self, tick: u64, text: &str) -> Result<()> {
        if text.contains(char::is_control) {
            return Err(Error::invalid("control characters cannot be typed").with_cure("press keys: `down Enter`"));
        }
        text.chars().try_for_each(|character| self.event(tick, InputEvent::Text(character)))
    }

    /// Reads four digits for each of the ticks that lead up to `tick`.
    fn states(&mut self, tick: u64, digits: &str) -> Result<()> {
        if digits.is_empty() || !digits.len().is_multiple_of(4) || !digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            return Err(Error::invalid("the state is not four hexadecimal digits for each tick"));
        }
        let is_new = |&first: &u64| self.replay.states.last().is_none_or(|&(last, _)| last < first);
        let first = tick.checked_sub(digits.len() as u64 / 4 - 1).filter(is_new).ok_or_else(|| {
            Error::invalid(format!("the state has more checksums than there are new ticks up to {tick}"))
                .with_cure("remove the line, or record the replay again")
        })?;
        let checksums = (0..digits.len()).step_by(4).filter_map(|at| u16::from_str_radix(&digits[at..at + 4], 16).ok());
        self.replay.states.extend((first..=tick).zip(checksums));
        Ok(())
    }

    fn checksum(&mut self, tick: u64, digits: &str) -> Result<()> {
        let crc = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8 && !digits.starts_with('+'));
        let crc = crc.ok_or_else(|| Error::invalid(format!("{digits:?} is not eight hexadecimal digits")))?;
        if self.replay.checksums.last().is_some_and(|last| last.tick == tick) {
            return Err(Error::invalid(format!("tick {tick} has two checksums")).with_cure("keep one"));
        }
        self.replay.checksums.push(Checksum { tick, crc });
        Ok(())
    }
}

fn number<T: FromStr>(word: &str, what: &str) -> Result<T> {
    word.parse().map_err(|_| Error::invalid(format!("{word:?} is not {what}")))
}

fn point(x: &str, y: &str) -> Result<Point> {
    Ok(Point::new(number(x, "a whole number")?, number(y, "a whole number")?))
}

fn parse_pad(word: &str) -> Result<Pad> {
    let pad = word.parse::<usize>().ok().and_then(|number| Pad::ALL.get(number.checked_sub(1)?).copied());
    pad.ok_or_else(|| Error::invalid(format!("{word:?} is not a pad")).with_cure("they are numbered from 1 to 4"))
}

fn pad_event(change: &[&str]) -> Result<PadEvent> {
    let button = |name: &str| match name.parse() {
        Ok(Button::Pad(button)) => Ok(button),
        _ => Err(Error::invalid(format!("{name:?} is not a button of a pad"))
            .with_cure("write Pad and a name of celblit::PadButton, such as PadSouth")),
    };
    let pull = |word| number(word, "a trigger's position, from 0 to 1000");
    Ok(match *change {
        ["plugged"] => PadEvent::Plugged,
        ["unplugged"] => PadEvent::Unplugged,
        ["down", name] => PadEvent::Down(button(name)?),
        ["up", name] => PadEvent::Up(button(name)?),
        ["left", "stick", x, y] => PadEvent::LeftStick(point(x, y)?),
        ["right", "stick", x, y] => PadEvent::RightStick(point(x, y)?),
        ["left", "trigger", position] => PadEvent::LeftTrigger(pull(position)?),
        ["right", "trigger", position] => PadEvent::RightTrigger(pull(position)?),
        _ => return Err(unknown_action("pad")),
    })
}

fn parse_size(word: &str) -> Result<Size> {
    let sides = word.split_once(['x', '×']);
    let size = sides.and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
    size.filter(|size| !size.is_empty())
        .ok_or_else(|| Error::invalid(format!("{word:?} is not a size")).with_cure("write it like 640x360"))
}

fn not_a_replay() -> Error {
    Error::invalid("this is not a replay").with_cure("a replay starts with `celblit replay 1`")
}

fn unknown_action(action: &str) -> Error {
    let verb = |form: &'static str| form.split(' ').next().unwrap_or(form);
    match ACTIONS.into_iter().find(|&form| verb(form) == action) {
        Some(form) => Error::invalid(format!("this `{action}` is malformed")).with_cure(format!("write {form}")),
        None => Error::invalid(format!("{action:?} is not an action"))
            .with_cure(format!("after the tick, write one of: {}", ACTIONS.map(verb).join(", "))),
    }
}
