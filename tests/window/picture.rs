use crate::desktop::{Desktop, picture};
use crate::game::{SPECK_TICKS, START};
use crate::process::{Process, eventually};
use celblit::{Color, Image, Point};

#[test]
fn a_key_moves_the_hero() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, _) = desktop.play("");
    desktop.shows(START, 2, (43, 24));
    desktop.xdotool("key --delay 100 Right");
    let x = game.says("stopped at ").parse().unwrap();
    assert!(x > START.x);
    desktop.shows(Point::new(x, START.y), 2, (43, 24));
}

/// The counts of updates, draws and presents in each line that `--stats` has printed.
fn stats(game: &Process) -> Vec<[u32; 3]> {
    let count = |line: &str, part| line.split_once(part)?.1.split(' ').next()?.parse().ok();
    let counts = |line| Some([count(line, "update ")?, count(line, "draw ")?, count(line, "present ")?]);
    game.output().lines().filter_map(counts).collect()
}

#[test]
fn a_still_picture_costs_no_request_even_under_the_mouse() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, _) = desktop.play("--scale 1 --stats");
    desktop.shows(START, 1, (363, 204));
    desktop.xdotool("mousemove 363 204");
    game.says("mouse Some((0, 0))");
    let seconds_pass = |count| {
        let lines = stats(&game).len() + count;
        eventually(|| (stats(&game).len() >= lines).then_some(()).ok_or_else(|| game.output()));
    };
    seconds_pass(1);
    // All that it writes is its output and its requests. Even the shortest request on each tick would be 240 bytes.
    let requests = || game.proc_number("io", "wchar:").saturating_sub(game.output().len() as u64);
    let before = requests();
    seconds_pass(1);
    assert!(requests() < before + 200, "{} bytes were sent", requests() - before);
    assert!(matches!(stats(&game).last(), Some([_, _, 0])), "{}", game.output());
}

#[test]
fn a_minimised_window_updates_and_draws_nothing() {
    let Some(desktop) = Desktop::start() else { return };
    let _manager = desktop.manage();
    let (game, window) = desktop.play("--scale 1 --stats");
    let corner = desktop.has_size(&window, (640, 360));
    desktop.has_picture(&picture(START, 0), 1, corner);
    desktop.xdotool(&format!("key b windowminimize {window}"));
    eventually(|| {
        let unseen = stats(&game).into_iter().filter(|counts| counts[1..] == [0, 0]).map(|counts| counts[0]);
        (unseen.sum::<u32>() >= SPECK_TICKS).then_some(()).ok_or_else(|| game.output())
    });
    desktop.xdotool(&format!("windowactivate {window}"));
    desktop.has_picture(&picture(START, SPECK_TICKS), 1, corner);
}

#[test]
fn filling_covers_the_window_and_the_mouse_follows() {
    let Some(desktop) = Desktop::start() else { return };
    let (game, window) = desktop.play("--fill");
    desktop.xdotool(&format!("windowmove {window} 0 0 windowsize {window} 960 600 key b mousemove 959 569"));
    game.says("mouse Some((639, 359))");
    // At 1.5×, two pixels become three: the first, the mean of both, and the second. The bars are 30 rows each.
    let picture = picture(START, SPECK_TICKS);
    let mean = |a: u8, b: u8| (u16::from(a) + u16::from(b)).div_ceil(2) as u8;
    let mix = |a: Color, b: Color| Color::rgb(mean(a.r, b.r), mean(a.g, b.g), mean(a.b, b.b));
    let widen = |row: &[Color]| row.chunks(2).flat_map(|two| [two[0], mix(two[0], two[1]), two[1]]).collect::<Vec<_>>();
    let mut expected = Vec::new();
    for rows in picture.pixels().chunks(2 * 640) {
        let (upper, lower) = (widen(&rows[..640]), widen(&rows[640..]));
        expected.extend(&upper);
        expected.extend(upper.iter().zip(&lower).map(|(&a, &b)| mix(a, b)));
        expected.extend(&lower);
    }
    desktop.shows_picture(&Image::from_pixels((960, 540), expected).unwrap(), 1, (0, 30), (960, 540));
}

#[test]
fn the_screenshot_key_never_overwrites() {
    let Some(desktop) = Desktop::start() else { return };
    std::fs::write(desktop.home.path("test-hero-screenshot-1.png"), "an older one").unwrap();
    let (game, _) = desktop.play("--scale 1");
    desktop.xdotool("key F12");
    assert_eq!(game.says("celblit: saved "), "test-hero-screenshot-2.png");
    assert_eq!(Image::load(desktop.home.path("test-hero-screenshot-2.png")).unwrap(), picture(START, 0));
}

#[test]
fn a_window_too_large_to_open_is_refused() {
    let Some(desktop) = Desktop::start() else { return };
    let output = desktop.launch(&mut desktop.home.game("--scale 4000000000")).ends(1);
    assert!(output.contains("use a scale from 1 to 25"), "{output}");
}
