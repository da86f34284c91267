use super::support::*;
use celblit::golden::Monkey;
use celblit::prelude::*;
use celblit::{Button, Pad, PadButton, Replay};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::PathBuf;
use tempfile::{TempDir, tempdir};

/// A game that is one closure, over a number.
struct Rules<F>(F, u64);

impl<F: Fn(&mut u64, &mut Tick)> Game for Rules<F> {
    fn update(&mut self, tick: &mut Tick) {
        self.0(&mut self.1, tick);
    }

    fn draw(&self, _: &mut Framebuffer) {
        assert!(self.1 != UNDRAWABLE, "it cannot be drawn");
    }
}

const UNDRAWABLE: u64 = 999_999;

fn game<F: Fn(&mut u64, &mut Tick) + Copy>(rules: F) -> impl Fn(&mut Setup) -> Result<Rules<F>, Error> {
    move |setup| {
        setup.set_size((40, 30));
        Ok(Rules(rules, 0))
    }
}

struct Found {
    message: String,
    file: PathBuf,
    /// The replay's lines that have a tick.
    actions: Vec<String>,
    _folder: TempDir,
}

#[track_caller]
fn find(monkey: Monkey, rules: impl Fn(&mut u64, &mut Tick) + Copy, invariant: fn(u64) -> bool) -> Found {
    let folder = tempdir().unwrap();
    let monkey = monkey.with_folder(folder.path());
    let message =
        failure(|| Harness::monkey(&monkey, game(rules), |it| assert!(invariant(it.1), "it is {}", it.1)).unwrap());
    let [name] = &files_in(&folder)[..] else { panic!("{message}") };
    let file = folder.path().join(name);
    assert_says(&message, &format!("replay  {}", file.display()));
    let text = std::fs::read_to_string(&file).unwrap();
    let actions = text.lines().filter(|line| line.starts_with(char::is_numeric)).map(String::from).collect();
    Found { message, file, actions, _folder: folder }
}

fn play(found: &Found, rules: impl Fn(&mut u64, &mut Tick) + Copy) -> u64 {
    let mut test = Harness::replay(&found.file, game(rules)).unwrap();
    test.play();
    test.game().1
}

/// A game of many controls, which panics on Q, F7 and Z, in that order and with no other of its keys between.
fn planted_bug(progress: &mut u64, tick: &mut Tick) {
    use Key::*;
    tick.input().axis();
    let pressed = [Q, F7, Z, X, C, V, E, R, Space, Enter, Tab, LeftShift].map(|key| tick.input().pressed(key));
    if let Some(first) = pressed.iter().position(|&pressed| pressed) {
        *progress = if first as u64 == *progress { *progress + 1 } else { 0 };
    }
    assert!(*progress < 3, "the planted bug");
}

#[test]
fn thousands_of_ticks_shrink_to_the_three_presses_of_a_planted_bug() {
    let mut long_hunts = 0;
    for seed in 0..4 {
        let found = find(Monkey::new(seed).with_ticks(100_000), planted_bug, |_| true);
        assert_eq!(found.actions, ["1 down Q", "2 down F7", "3 down Z", "3 end"], "{}", found.message);
        assert_says(&found.message, "the game panicked on tick 3, at tests");
        assert_says(&found.message, "and shrank that to 3 events in 3 ticks");
        assert_says(&failure(|| _ = play(&found, planted_bug)), "on tick 3: the planted bug");
        let ticks = found.message.split(" events in ").nth(1).unwrap().split(' ').next().unwrap();
        long_hunts += u32::from(ticks.parse::<u64>().unwrap() >= 2000);
    }
    assert!(long_hunts >= 2, "{long_hunts}");
}

#[test]
fn an_invariant_that_needs_a_long_hold_keeps_just_that_hold() {
    let charge = |held: &mut u64, tick: &mut Tick| *held = if tick.input().held(Key::X) { *held + 1 } else { 0 };
    let found = find(Monkey::new(1), charge, |held| held < 150);
    assert_eq!(found.actions, ["1 down X", "150 end"]);
    assert_says(&found.message, "an invariant broke on tick 150");
    assert_eq!(play(&found, charge), 150);
}

#[test]
fn an_error_that_depends_on_the_clock_keeps_its_tick() {
    let late = |_: &mut u64, tick: &mut Tick| {
        if tick.input().pressed(PadButton::North) && tick.number() > 3000 {
            tick.fail(Error::new(format!("too late, at {}", tick.number())));
        }
    };
    let found = find(Monkey::new(2), late, |_| true);
    assert_eq!(found.actions, ["3001 pad 1 down PadNorth", "3001 end"]);
    assert_says(&found.message, "the game failed on tick 3001: too late, at 3001");
}

#[test]
fn shrinking_does_not_slip_to_another_bug() {
    let rules = |presses: &mut u64, tick: &mut Tick| {
        *presses += u64::from(tick.input().pressed(Key::A));
        assert!(*presses < 2 || tick.number() > 4, "too quick");
        assert!(*presses < 9, "too many");
    };
    let found = find(Monkey::new(3), rules, |_| true);
    assert_says(&found.message, "too many");
    assert_says(&failure(|| _ = play(&found, rules)), "too many");
    assert_eq!(found.actions.iter().filter(|line| line.ends_with("down A")).count(), 9);
}

#[test]
fn the_replay_of_a_panic_in_draw_fails_with_no_window_too() {
    let rules = |state: &mut u64, tick: &mut Tick| *state = UNDRAWABLE * u64::from(tick.input().held(Key::K));
    let found = find(Monkey::new(4), rules, |_| true);
    assert_says(&found.message, "the game panicked as it drew on tick 1,");
    assert_says(&failure(|| _ = play(&found, rules)), "it cannot be drawn");
    Harness::monkey(&Monkey::new(4).with_draw_period(0), game(rules), |_| {}).unwrap();
}

#[test]
fn a_replay_in_the_setup_opens_the_way_and_is_shrunk_too() {
    let rules = |open: &mut u64, tick: &mut Tick| {
        *open |= u64::from(tick.input().typed() == "sesame");
        assert!(*open == 0 || !tick.input().pressed(Key::G));
    };
    let opening: Replay = "celblit replay 1\nseed 5\n4 down Left\n9 text \"sesame\"\n20 close\n".parse().unwrap();
    let found = find(Monkey::new(5).with_setup(Setup::default().with_replay(opening)), rules, |_| true);
    assert_says(&found.message, "seed 5\n");
    assert_says(&found.message, "shrank that to 7 events in 1 tick.");
}

#[test]
fn a_game_that_does_not_repeat_itself_is_told_so() {
    let updates = Cell::new(0);
    let found = find(Monkey::new(6), |_, _| assert!(updates.replace(updates.get() + 1) != 500), |_| true);
    assert_says(&found.message, "on tick 501");
    assert_says(&found.message, "the same input did not fail again");
}

/// What a game that reads everything in `read` sees, a line a tick.
fn log_of(monkey: Monkey, read: fn(&Input) -> String) -> Vec<String> {
    let log = RefCell::new(Vec::new());
    Harness::monkey(&monkey, game(|_, tick| log.borrow_mut().push(read(tick.input()))), |_| {}).unwrap();
    log.into_inner()
}

#[test]
fn a_seed_always_plays_the_same_and_for_just_its_ticks() {
    let log = |seed| log_of(Monkey::new(seed).with_ticks(900), |input| format!("{:?}", input.axis()));
    let first = log(1);
    assert_ne!(log_of(Monkey::new(1), |input| input.typed().into()).concat(), "");
    assert_eq!((first.len(), &first), (900, &log(1)));
    assert_ne!(first, log(2));
}

#[test]
fn it_works_whatever_the_game_reads() {
    let seen: HashSet<String> = HashSet::from_iter(
        log_of(Monkey::new(8), |input| {
            let pad = input.pad(Pad::Third);
            let facts = [
                (input.mouse() == Some(Point::new(39, 0)), "corner "),
                (input.pressed(MouseButton::Right), "click "),
                (input.wheel().y < 0, "wheel "),
                (!input.typed().is_ascii(), "accent "),
                (pad.right_stick().x == -1.0, "stick "),
                (pad.left_trigger() == 1.0, "trigger "),
                (pad.pressed(PadButton::Start), "start "),
                (!input.focused(), "unfocused "),
            ];
            facts.iter().filter(|fact| fact.0).map(|fact| fact.1).collect()
        })
        .concat()
        .split_whitespace()
        .map(String::from),
    );
    assert_eq!(seen.len(), 8, "{seen:?}");
}

#[test]
fn it_keeps_to_the_buttons_that_it_is_given() {
    let monkey = Monkey::new(9).with_buttons((Key::J, PadButton::East));
    let presses = log_of(monkey, |input| {
        input.axis();
        input.presses().map(|button: Button| format!("{button} ")).collect()
    });
    let presses = presses.concat();
    assert_eq!(HashSet::from(["J", "PadEast"]), presses.split_whitespace().collect());
}

#[test]
fn a_game_that_quits_starts_again_and_is_seldom_quit_after_that() {
    let (starts, longest) = (Cell::new(0), Cell::new(0));
    let rules = |_: &mut u64, tick: &mut Tick| {
        starts.set(starts.get() + u32::from(tick.number() == 1));
        longest.set(longest.get().max(tick.number()));
        if tick.input().axis().x == 9.0 || tick.input().pressed(Key::Escape) {
            tick.quit();
        }
    };
    Harness::monkey(&Monkey::new(10), game(rules), |_| {}).unwrap();
    assert!((2..8).contains(&starts.get()) && longest.get() > 3000, "{starts:?} {longest:?}");
}

#[test]
fn the_window_is_closed_at_the_end_and_a_game_that_cannot_start_is_an_error() {
    struct Unsaveable;
    impl Game for Unsaveable {
        fn update(&mut self, _: &mut Tick) {}
        fn draw(&self, _: &mut Framebuffer) {}
        fn close(&mut self, tick: &mut Tick) {
            tick.fail(Error::new("it cannot be saved"));
        }
    }
    let folder = tempdir().unwrap();
    let monkey = Monkey::new(11).with_draw_period(0).with_folder(folder.path());
    assert_says(&failure(|| _ = Harness::monkey(&monkey, |_| Ok(Unsaveable), |_| {})), "\n    1 close\n    1 end");
    let outcome = Harness::<Unsaveable>::monkey(&monkey, |_| Err(Error::new("no art")), |_| {});
    assert_eq!(outcome, Err(Error::new("no art")));
}
