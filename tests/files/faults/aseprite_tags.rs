//! Aseprite's tags, slices and cels count in the sprite's own frames, whatever part was exported.

use super::{assert_warns, case, files};
use crate::described::tags;
use celblit::tools::Fault;
use celblit::{Assets, Sheet};

/// An export of frames with these names. Each tag is a name, a first frame and a last one.
fn export(names: &str, tags: &[(&str, i32, i32)], more_meta: &str) -> Assets {
    let frame = |name| format!(r#""{name}.aseprite": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
    let tag = |(name, from, to): &(&str, i32, i32)| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#);
    let [frames, tags] =
        [Vec::from_iter(names.split(',').map(frame)), Vec::from_iter(tags.iter().map(tag))].map(|it| it.join(","));
    files(&[
        ("a.json", &format!(r#"{{"frames": {{{frames}}}, "meta": {{{more_meta} "frameTags": [{tags}]}}}}"#)),
        ("a.png", "A"),
    ])
}

fn clips(names: &str, listed: &[(&str, i32, i32)]) -> String {
    let sheet = Sheet::load_from(&export(names, listed, ""), "a.json").unwrap();
    Vec::from_iter(tags(&sheet).iter().map(|tag| format!("{} {:?}", tag.name, tag.frames))).join(", ")
}

#[test]
fn sorted_keys_do_not_change_the_order_of_play() {
    let sheet = Sheet::load_from(&case("described/aseprite-json-sorted-keys"), "hero.json").unwrap();
    let names = Vec::from_iter(tags(&sheet)[0].frames.iter().map(|&index| sheet.frames()[index].name().unwrap()));
    assert_eq!(names, ["hero 0.aseprite", "hero 1.aseprite", "hero 2.aseprite", "hero 3.aseprite"]);
    // The names are `{tag}_{tagframe}`, and `run` came first.
    assert_eq!(clips("hop_0,run_0,run_1", &[("run", 0, 1), ("hop", 2, 2)]), "run [1, 2], hop [0]");
}

#[test]
fn a_part_of_a_sprite_keeps_the_tags_that_it_has() {
    let all = [("idle", 0, 1), ("walk", 2, 4), ("die", 5, 6)];
    assert_eq!(clips("a 0,a 1", &all), "idle [0, 1]");
    assert_eq!(clips("a 0,a 1,a 2", &[("idle", 0, 3), ("walk", 4, 6)]), "walk [0, 1, 2]");
    assert_eq!(clips("a 5,a 6", &all), "die [0, 1]");
    assert_eq!(clips("a 0,a 1,a 2,a 4,a 5,a 6", &all), "idle [0, 1], walk [2, 3], die [4, 5]");
    assert_warns(
        &export("a 3,a 4", &all, ""),
        "a.json",
        Fault::LeftOut,
        r#"tag "walk": it runs from frame 2 to 4, but only 2"#,
    );
}

#[test]
fn a_tag_may_run_off_the_end_only_of_aseprites_own_export() {
    let with = |meta| export("a 0,a 1", &[("walk", 0, 2)], meta);
    assert_warns(&with(r#""app": "https://www.aseprite.org/","#), "a.json", Fault::LeftOut, "only 2 of those");
    assert!(Sheet::load_from(&with(""), "a.json").is_err());
}

#[test]
fn tags_that_count_through_the_export_are_left_as_they_are() {
    let two = [("idle", 0, 1), ("walk", 2, 3)];
    for names in ["a 1,a 2,a 3,a 4", "a 0,a 1,a 3,a 4", "x_0,x_1,y_0,y_1", "idle_0,idle_1,walk_2,walk_3", "a,b,c,d"] {
        assert_eq!(clips(names, &two), "idle [0, 1], walk [2, 3]", "{names}");
    }
    assert_eq!(
        clips("a (body) 0,a (body) 1,a (hat) 0,a (hat) 1", &[("all", 0, 1), ("first", 0, 0)]),
        "all [0, 1], first [0]"
    );
}

#[test]
fn the_tags_of_several_sprites_each_count_from_their_own_start() {
    let names = "cat 0,cat 1,cat 2,dog 0,dog 1";
    assert_eq!(clips(names, &[("sit", 0, 0), ("walk", 1, 2), ("run", 0, 1)]), "sit [0], walk [1, 2], run [3, 4]");
    assert_eq!(clips(names, &[("walk", 0, 2), ("run", 0, 1)]), "walk [0, 1, 2], run [3, 4]");
    assert_eq!(clips(names, &[("dog_run", 0, 1)]), "dog_run [3, 4]");
}

#[test]
fn slices_and_events_follow_their_frames() {
    let key = |frame, width| format!(r#"{{"frame": {frame}, "bounds": {{"x": 0, "y": 0, "w": {width}, "h": 1}}}}"#);
    let meta = format!(
        r#""slices": [{{"name": "hit", "keys": [{}, {}]}}], "layers": [{{"cels": [{{"frame": 3, "data": "event:step"}}]}}],"#,
        key(0, 5),
        key(4, 7)
    );
    let sheet = Sheet::load_from(&export("a 4,a 2,a 3", &[("walk", 2, 4)], &meta), "a.json").unwrap();
    let facts = sheet.frames().iter().map(|frame| (frame.cell().slices()[0].bounds().width, frame.events().count()));
    assert_eq!(Vec::from_iter(facts), [(7, 0), (5, 0), (5, 1)]);
}
