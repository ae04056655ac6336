use karakale_content::{Files, load};

use crate::{ROOM, assert_problems, clean, files, report, with_file};

fn mask(frames: u32, bits: &str) -> String {
    let clip = |name| format!(r#""{name}": {{"frames": {frames}, "bits": ["{bits}"]}}"#);
    let clips = ["idle", "walk", "attack", "pain", "death"].map(clip).join(",\n");
    format!(r#"{{"version": 1, "width": 1, "height": 1, "clips": {{{clips}}}}}"#)
}

#[test]
fn a_masks_first_digits_are_its_top_left() {
    let bits = format!("8000000a{}00000001", "0".repeat(240));
    let art = clean(&with_file("masks/post.json", mask(1, &bits))).art;
    let rows = art.masks[art.masks.find("post").unwrap()].clips[4].bits[0];
    assert_eq!((rows[0], rows[1], rows[31]), (0x8000_000a, 0, 1));
}

#[test]
fn a_mask_must_have_the_bits_that_it_promises() {
    let problems = |frames, bits: &str| report(&with_file("masks/post.json", mask(frames, bits)));
    assert_problems(&problems(2, &"f".repeat(256)), &["has 1 frames, and the clip has 2"; 5]);
    assert_problems(&problems(1, &"é".repeat(128)), &["256 hexadecimal digits"; 5]);
}

#[test]
fn mistakes_in_sprites_pictures_and_sounds() {
    let sprite = |clips| format!(r#"{{"width": 1, "height": 1, "clips": {clips}}}"#);
    let bones = "sprites/bones/sprite.json";
    for (path, text, expected) in [
        (bones, sprite(r#"{"idle": {"frames": 0}}"#), "`frames` must be a whole number from 1"),
        (bones, sprite(r#"{"idle": {"frames": 1, "sides": 4}}"#), "`sides` must be 1 or 8"),
        (bones, sprite("{}"), "needs at least one clip"),
        (bones, "{".to_owned(), "this is not JSON"),
        ("sprites/new/sprite.json", sprite(r#"{"idle": {"frames": 1}}"#), "sprites/new/idle.png"),
        ("sprites/dust/sprite.json", sprite("{}"), "the sprite `dust` needs the clip `burst`"),
        ("textures/stone.png", "GIF89a".to_owned(), "this is not a PNG picture"),
        ("music/keep.ogg", "ID3".to_owned(), "this is not Ogg Vorbis music"),
        ("sounds/step.wav", "OggS".to_owned(), "this is not a WAV sound"),
        ("sounds/step.ogg", "RIFF".to_owned(), "this is not an Ogg Vorbis sound"),
    ] {
        assert_problems(&report(&with_file(path, text)), &[expected]);
    }
}

#[test]
fn a_wav_file_replaces_the_built_in_sound_of_its_name() {
    let [plain, modded] = [Files::builtin(), with_file("sounds/step.wav", "RIFF....WAVE")]
        .map(|files| clean(&files).art.sounds);
    let step = plain.find("step").unwrap();
    assert_eq!((modded.len(), modded.find("step")), (plain.len(), Some(step)));
    assert_eq!([&plain[step].path, &modded[step].path], ["sounds/step.ogg", "sounds/step.wav"]);
}

#[test]
fn carried_content_that_names_a_wav_file_gets_the_built_in_sound() {
    let (own, mut carried) = (Files::builtin().with_media(), Files::default());
    carried.insert_name("sounds/step.wav");
    carried.take_media_from(&own, "sounds/step.wav");
    assert_eq!(carried.get("sounds/step.wav").unwrap(), own.get("sounds/step.ogg").unwrap());
    assert_eq!(carried.paths().count(), 1);
}

#[test]
fn a_picture_must_divide_into_its_frames() {
    let stone = Files::builtin().with_media().get("textures/stone.png").unwrap().to_vec();
    let mut files = with_file("sprites/new/idle.png", stone);
    files.insert(
        "sprites/new/sprite.json",
        r#"{"width": 1, "height": 1, "clips": {"idle": {"frames": 3}}}"#,
    );
    assert_problems(&report(&files), &["256x256, which does not divide into 3 frames"]);
}

#[test]
fn letter_case_does_not_matter_in_any_alphabet() {
    let stone = Files::builtin().with_media().get("textures/stone.png").unwrap().to_vec();
    let art = clean(&with_file("textures/Çini.png", stone)).art;
    assert!(art.textures.find("Çini").is_some() && art.textures.find("çINI").is_some());
}

#[test]
fn a_level_has_the_music_that_it_names_or_else_that_of_its_sky() {
    for (keys, expected, warnings) in [
        ("", Some("ramparts"), &[][..]),
        (r#""sky": "night""#, Some("keep"), &[]),
        (r#""sky": "night", "music": " Mines""#, Some("mines"), &[]),
        (r#""music": "level5""#, Some("keep"), &[]),
        (r#""music": "none""#, None, &[]),
        (r#""sky": "embers", "music": "kepe""#, Some("mines"), &["did you mean `keep`"]),
    ] {
        let loaded = load(&files(keys, ROOM)).unwrap();
        assert_problems(&loaded.warnings, warnings);
        let (levels, art) = (loaded.content.levels, loaded.content.art);
        let music = levels[levels.find("test").unwrap()].music;
        assert_eq!(music.map(|piece| art.music.name(piece)), expected, "{keys}");
    }
}
