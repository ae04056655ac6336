//! However a picture is kept, it looks the same.

use karakale_content::{Files, Pose, load};
use karakale_render::{Backdrop, Simd, Textures, View};
use karakale_sim::PlayerCommand;
use png::{ColorType, Transformations};

use crate::stage::*;

fn encode([width, height]: [u32; 2], color: ColorType, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

fn in_full_colour(file: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    assert_eq!(reader.info().color_type, ColorType::Indexed);
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    encode([frame.width, frame.height], frame.color_type, &bytes)
}

#[test]
fn sprites_with_and_without_a_palette_give_the_same_pixels() {
    const HALL: &str = "############\n#@........b#\n#..........#\n############";
    const LEVEL: &str = r##""floor": "cobble", "ceiling": "beams",
        "legend": {"#": {"wall": "stone"}, "b": {"prop": "brazier"}}"##;
    let (builtin, mut full_colour) = (Files::builtin().with_media(), Files::builtin());
    for sprite in ["brazier", "ranger", "hand_pistol", "bullet_hole"] {
        let path = format!("sprites/{sprite}/idle.png");
        full_colour.insert(&path, in_full_colour(builtin.get(&path).unwrap()));
    }
    let mut stages = [Files::builtin(), full_colour].map(|files| {
        let mut stage = Stage::of_text(files, HALL, LEVEL);
        stage.run(60, PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) });
        stage.run(120, PlayerCommand::facing(EAST));
        stage
    });
    for (step, simd) in (0..36).zip(Simd::available().collect::<Vec<_>>().into_iter().cycle()) {
        let column = 2.0 + step as f32 * 0.23;
        let (facing, player) = if step % 2 == 0 { (EAST, Some(ME)) } else { (-EAST, None) };
        let [indexed, direct] = stages.each_mut().map(|stage| {
            stage.renderer.simd = simd;
            stage.draw(View { player, ..view(1.7, column, facing) }, [640, 400])
        });
        assert!(indexed == direct, "{simd:?} at column {column}");
    }
}

#[test]
fn pictures_decoded_level_by_level_look_the_same_and_fit_their_budget() {
    const MOST_BYTES: usize = 80_000_000;
    let files = Files::builtin().with_media();
    let content = load(&files).unwrap().content;
    let names: Vec<_> = content.levels.iter().map(|(id, _)| content.levels.name(id)).collect();
    let [mut by_level, mut whole] = [(); 2].map(|()| Stage::new(files.clone(), names[0]));
    whole.renderer.set_textures(Textures::all(&content, &files).unwrap(), &whole.world);
    for name in names {
        by_level.start(name);
        whole.start(name);
        let level = &content.levels[content.levels.find(name).unwrap()];
        let poses = level.enemies.iter().map(|enemy| enemy.pose).take(3).chain([level.start]);
        for pose in poses {
            let behind = Pose { position: pose.position - pose.facing.direction() * 0.2, ..pose };
            for view in [behind, pose].map(View::standing) {
                assert!(by_level.draw(view, [160, 90]) == whole.draw(view, [160, 90]), "{name}");
            }
        }
        let bytes = by_level.renderer.textures().bytes();
        assert!(bytes < MOST_BYTES, "{name} takes {bytes} bytes");
    }
}

#[test]
fn content_that_does_not_animate_the_built_in_water_shows_its_first_frame() {
    let (own, mut still) = (Files::builtin().with_media(), Files::default());
    for path in own.paths().filter(|path| *path != "textures/water.json") {
        still.take_media_from(&own, path);
    }
    let level = r##""floor": "water", "legend": {"#": {"wall": "stone"}}"##;
    let [moving, still] = [own, still].map(|files| {
        Stage::of_text(files, "######\n#@...#\n######", level)
            .draw(view(1.5, 1.5, EAST), [160, 120])
    });
    assert!(moving == still);
}

#[test]
fn a_level_shows_its_own_sky() {
    for (name, color) in [("aaa", RED), ("zzz", CYAN)] {
        let mut files = Files::builtin();
        files.insert(&format!("skies/{name}.png"), glowing_png(&[color]));
        let level = format!(
            r##""sky": "{name}", "floor": "cobble", "legend": {{"#": {{"wall": "stone"}}}}"##
        );
        let mut stage = Stage::of_text(files, "########\n#@.....#\n########", &level);
        assert_eq!(stage.draw(view(1.5, 1.5, EAST), [160, 120])[80], color);
    }
}

#[test]
fn a_small_window_averages_a_large_backdrop() {
    let stripes: Vec<u8> = (0..1201 * 601).map(|at| [0, 200][at % 1201 % 2]).collect();
    let picture = encode([1201, 601], ColorType::Grayscale, &stripes);
    let mut stage = Stage::flat("###\n#@#\n###");
    stage.canvas.set_backdrop(Some(Backdrop::decode(&picture).unwrap()));
    let mut draw = |size| {
        stage.canvas.begin(size);
        stage.canvas.show_backdrop();
        stage.draw(view(1.5, 1.5, EAST), size)
    };
    for size in [[130, 130], [290, 290], [130, 130]] {
        assert!(draw(size).iter().all(|pixel| *pixel == 0x64_6464), "{size:?}");
    }
    assert_eq!(draw([1201, 601])[..3], [0, 0xc8_c8c8, 0]);
}

#[test]
fn a_textures_serves_other_levels_but_not_other_pictures() {
    let with = |added: &[(&str, &[u8])]| {
        let mut files = Files::builtin();
        added.iter().for_each(|(path, bytes)| files.insert(path, bytes.to_vec()));
        load(&files).unwrap_or_else(|report| panic!("{report}")).content
    };
    let own = with(&[]);
    let serves = |added: &[(&str, &[u8])]| Textures::serves_both(&own, &with(added));
    let builtin = Files::builtin();
    assert!(serves(&[
        ("levels/again.json", br#"{"map": "again"}"#),
        ("maps/again.txt", b"####\n#@.X\n####")
    ]));
    assert!(!serves(&[("textures/new.png", glowing_png(&[RED]).as_slice())]));
    assert!(!serves(&[("skies/new.png", glowing_png(&[RED]).as_slice())]));
    let path = "sprites/barrel/sprite.json";
    let glowing = str::from_utf8(builtin.get(path).unwrap()).unwrap().replace("false", "true");
    assert!(!serves(&[(path, glowing.as_bytes())]));
}
