use super::support::*;
use celblit::prelude::*;
use celblit::{InputEvent, MouseButton, Pad, PadButton, PadEvent, SavedData};

/// Writes down what each tick saw.
#[derive(Default)]
struct Witness(Vec<String>);

impl Game for Witness {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input();
        let flags = [(input.pressed(Key::A), "+"), (input.held(Key::A), "a"), (input.released(Key::A), "-")];
        let mut seen: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        seen += input.typed();
        if input.pressed(MouseButton::Left) {
            seen += &input.mouse().map_or("outside".into(), |at| format!("{},{}", at.x, at.y));
        }
        self.0.push(seen);
        if input.pressed(Key::Q) {
            tick.saved().set("ticks", self.0.len());
            tick.quit();
        } else if input.pressed(Key::F) {
            tick.fail(Error::new("out of lives"));
        }
    }

    fn draw(&self, _: &mut Framebuffer) {}
}

fn witness() -> Harness<Witness> {
    Harness::new(|_| Ok(Witness::default())).unwrap()
}

#[test]
fn a_hold_lasts_exactly_its_ticks() {
    let mut test = witness();
    test.hold(Key::A, 3);
    test.wait(2);
    assert_eq!(test.game().0, ["+a", "a", "a", "-", ""]);
    assert_eq!(test.ticks(), 5);
}

#[test]
fn taps_in_a_row_are_each_a_press_on_their_own_tick() {
    let mut test = witness();
    (0..3).for_each(|_| test.tap(Key::A));
    assert_eq!(test.game().0.iter().map(|seen| seen.starts_with("+a")).collect::<Vec<_>>(), [true; 3]);
}

#[test]
fn the_mouse_and_typed_text_reach_the_game() {
    let mut test = witness();
    for at in [(639, 359), (640, 0)] {
        test.move_mouse(at);
        test.tap(MouseButton::Left);
        test.type_text("hé");
        test.wait(1);
    }
    assert_eq!(test.game().0, ["639,359", "hé", "outside", "hé"]);
}

#[test]
fn waiting_for_a_condition_is_bounded() {
    let mut test = witness();
    assert_eq!(test.wait_until(7, |game| game.0.len() == 7), 7);
    assert_eq!(test.wait_until(0, |game| game.0.len() == 7), 0);
    assert_says(&failure(|| _ = test.wait_until(5, |_| false)), "within 5 ticks; it is now tick 12");
}

#[test]
fn a_game_that_quits_stops_and_one_that_fails_fails_the_test() {
    let mut test = witness();
    test.hold(Key::Q, u64::MAX);
    assert_eq!((test.ticks(), test.is_running(), test.saved().get("ticks")), (1, false, Some(1)));
    assert_says(&failure(|| _ = test.wait_until(5, |_| false)), "the game quit on tick 1");
    assert_eq!(failure(|| witness().tap(Key::F)), "the game failed on tick 1: out of lives");
}

#[test]
fn a_setup_gives_the_seed_and_the_saved_data() {
    let mut saved = SavedData::default();
    saved.set("best", 9);
    let new = |setup: &mut Setup| Ok(Witness(vec![format!("{} {:?}", setup.seed(), setup.saved().get::<u8>("best"))]));
    let test = Harness::with_setup(Setup::default().with_seed(5).with_saved(saved), new).unwrap();
    assert_eq!(test.game().0, ["5 Some(9)"]);
}

fn replay(text: &str) -> Result<Harness<Block>, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.replay"), text).unwrap();
    Harness::replay(folder.path().join("a.replay"), Block::new)
}

#[test]
fn a_replay_gives_the_input_until_it_ends() {
    let mut test = replay("celblit replay 1\n3 down Right\n13 up Right\n20 end\n").unwrap();
    test.wait(5);
    assert_eq!(test.game().at.x, 7.0);
    assert_says(&failure(|| test.push(InputEvent::Focus(false))), "call play() first");
    test.play();
    assert_eq!((test.ticks(), test.game().at.x), (20, 14.0));
    test.hold(Key::Left, 4);
    assert_eq!(test.frame().pixel((10, 6)), Some(RED));
    assert_says(&failure(|| witness().play()), "no replay");
}

#[test]
fn a_damaged_replay_gets_its_line_and_a_newer_one_its_version() {
    let error = |text| replay(text).unwrap_err().to_string();
    assert_says(&error("celblit replay 1\n3 down Right\n9 dwon Left\n20 end\n"), "a.replay: line 3");
    assert_says(&error("celblit replay 3\n20 end\n"), "version 3");
}

/// Panics on tick 1,234: in `update`, or else in `draw`.
struct Fragile {
    tick: u64,
    in_draw: bool,
}

impl Game for Fragile {
    fn update(&mut self, tick: &mut Tick) {
        self.tick = tick.number();
        assert!(self.tick != 1234 || self.in_draw, "it broke");
    }

    fn draw(&self, _: &mut Framebuffer) {
        assert!(self.tick != 1234, "tick {} cannot be drawn", self.tick);
    }
}

#[test]
fn a_panic_names_its_tick_and_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.replay");
    std::fs::write(&path, "celblit replay 1\n2000 end\n").unwrap();
    let start = |in_draw| Harness::replay(&path, |_| Ok(Fragile { tick: 0, in_draw })).unwrap();
    let message = |what| format!("the game panicked on tick {what}\n  replay  {}", path.display());
    assert_eq!(failure(|| start(false).play()), message("1234: it broke"));
    let mut test = start(true);
    test.wait(1234);
    assert_eq!(failure(|| _ = test.frame()), message("1234: tick 1234 cannot be drawn"));
    assert_eq!(failure(|| _ = Harness::<Fragile>::replay(&path, |_| panic!("no art"))), message("0: no art"));
    let unscripted = || Harness::new(|_| Ok(Fragile { tick: 0, in_draw: false })).unwrap().wait(2000);
    assert_eq!(failure(unscripted), "the game panicked on tick 1234: it broke");
}

#[test]
fn a_panic_keeps_the_type_of_its_payload() {
    struct Thrower(fn());
    impl Game for Thrower {
        fn update(&mut self, _: &mut Tick) {
            self.0();
        }
        fn draw(&self, _: &mut Framebuffer) {}
    }
    let payload =
        |throw| std::panic::catch_unwind(|| Harness::new(|_| Ok(Thrower(throw))).unwrap().wait(1)).unwrap_err();
    assert_eq!(payload(|| std::panic::panic_any(7_u8)).downcast_ref(), Some(&7_u8));
    assert_eq!(payload(|| panic!("plain")).downcast_ref(), Some(&"the game panicked on tick 1: plain"));
}

#[test]
fn a_replay_plays_with_the_games_own_assets() {
    let folder = tempfile::tempdir().unwrap();
    picture(&["b"]).save_png(folder.path().join("art/ink.png")).unwrap();
    std::fs::write(folder.path().join("a.replay"), "celblit replay 1\n1 down Right\n6 end\n").unwrap();
    let inked = |setup: &mut Setup| {
        Ok(Block { color: Image::load_from(setup.assets(), "ink.png")?.pixels()[0], ..Block::new(setup)? })
    };
    let assets = Assets::folder(folder.path().join("art"));
    let mut test = Harness::replay_with_assets(folder.path().join("a.replay"), assets, inked).unwrap();
    test.play();
    assert_eq!(test.frame().pixel((10, 6)), Some(BLUE));
}

#[test]
fn a_gamepad_is_pressed_and_tilted() {
    let mut test = Harness::new(Block::new).unwrap();
    test.hold(PadButton::Right, 5);
    test.push(InputEvent::Pad(Pad::Second, PadEvent::LeftStick(Point::new(0, 1000))));
    test.wait(3);
    assert_eq!(test.game().at, Vec2::new(9.0, 9.0));
}
