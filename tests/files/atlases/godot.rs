use super::support::*;
use celblit::prelude::*;

pub const FRAMES: &str = r#"[gd_resource type="SpriteFrames" load_steps=4 format=3 uid="uid://abc"]

[ext_resource type="Texture2D" uid="uid://def" path="res://hero.png" id="1_a"]
[ext_resource type="Texture2D" path="other.png" id="2_b"]
[ext_resource type="Script" path="res://never_opened.gd" id="3_c"]

; A comment.
[sub_resource type="AtlasTexture" id="framed"]
atlas = ExtResource("1_a")
region = Rect2(0, 0, 3.5, 2)
margin = Rect2(1, 0, 1, 1)

[sub_resource type="AtlasTexture" id="nested"]
atlas = SubResource("framed")
region = Rect2(0, 1, 3, 2)

[resource]
metadata/notes = Array[String](["a \" ]", "b"])
animations = [{
"frames": [],
"loop": true,
"name": &"default",
"speed": 5.0
}, {
"frames": [{"duration": 1.0, "texture": SubResource("framed")}, {"duration": 2.5, "texture": SubResource("nested")}],
"loop": false,
"name": &"caf\u00e9",
"speed": 7.0
}, {
"frames": [{"duration": 1.0, "texture": ExtResource("2_b")}, {"duration": 1.0, "texture": null}],
"loop": 2,
"name": &"blink",
"speed": 0.0
}]
"#;

/// In the syntax of Godot 3.
fn one_texture(path: &str) -> String {
    format!(
        r#"[gd_resource type="SpriteFrames" format=2]
[ext_resource path="{path}" type="Texture" id=1]
[resource]
animations = [ {{"frames": [ ExtResource( 1 ) ], "loop": true, "name": "idle", "speed": 5.0}} ]"#
    )
}

fn atlas_texture(path: &str) -> String {
    format!(
        r#"[gd_resource type="AtlasTexture" format=3]
[ext_resource type="Texture2D" path="{path}" id="1"]
[resource]
atlas = ExtResource("1")
region = Rect2(1, 0, 1, 0)"#
    )
}

#[test]
fn each_entry_of_each_animation_is_a_frame() {
    let sheet = load(FRAMES);
    assert_eq!(pictures(&sheet), [".ABC/.DEF/....", ".DE/...", "XY", ""]);
    assert_eq!(clips(&sheet), ["café [0, 1] Forward Times(1)", "blink [2, 3] PingPong Forever"]);
    assert_eq!(durations(&sheet), [Some(Span::fps(7)), Some(Span::fps(2.8)), None, None]);
}

#[test]
fn a_scene_may_hold_the_frames() {
    let scene = FRAMES
        .replace(r#"gd_resource type="SpriteFrames""#, "gd_scene")
        .replace("[resource]", r#"[sub_resource type="SpriteFrames" id="f"]"#)
        + "[node name=\"Hero\" type=\"AnimatedSprite2D\" groups=[\"a\"]]\n0:0/0 = Object(Key,\"code\":1)\nto = ^\"..\"";
    assert_eq!(load(&scene).frames(), load(FRAMES).frames());
}

#[test]
fn res_starts_at_the_project_or_else_at_any_folder_above() {
    let files = [
        ("game/a/b/f.tres", one_texture("res://art/x.png").into()),
        ("game/art/x.png", png("P")),
        ("game/a/art/x.png", png("N")),
    ];
    let open = |assets| pictures(&Sheet::load_from(&assets, "game/a/b/f.tres").unwrap());
    assert_eq!(open(Assets::embedded(files.clone())), ["N"]);
    assert_eq!(open(Assets::embedded(files.into_iter().chain([("game/project.godot", vec![])]))), ["P"]);
}

#[test]
fn a_texture_may_be_a_resource_of_its_own() {
    let open =
        |inner| Sheet::load_from(&assets_with(one_texture("t.tres"), &[("t.tres", &atlas_texture(inner))]), "hero.txt");
    assert_eq!(pictures(&open("res://hero.png").unwrap()), ["B/E/."]);
    assert_error(open("res://t.tres"), &["t.tres", "refers back to itself"]);
}

#[test]
fn faults_name_the_item_and_the_cause() {
    for (good, bad, parts) in [
        ("0, 0, 3.5, 2", "10, 0, 3, 2", ["hero.txt: line 8", "outside the 10x3"]),
        (r#"atlas = ExtResource("1_a")"#, r#"atlas = SubResource("nested")"#, ["\"framed\"", "back to itself"]),
        (r#"ExtResource("2_b")"#, r#"ExtResource("9")"#, ["animation \"blink\"", "\"9\""]),
        ("res://hero.png", "res://art/gone.png", ["art/gone.png", "project.godot"]),
        (r#""AtlasTexture" id="nested""#, r#""NoiseTexture2D" id="nested""#, ["line 13", "NoiseTexture2D"]),
        ("\"loop\": 2,", "\"loop\": 2", ["line 32", "`,`"]),
        ("type=\"SpriteFrames\"", "type=\"TileSet\"", ["0 SpriteFrames", ".tres"]),
    ] {
        assert_refused(&FRAMES.replace(good, bad), &parts);
    }
    assert_refused(&FRAMES[..FRAMES.len() - 3], &["truncated"]);
}
