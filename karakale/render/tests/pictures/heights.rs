//! Random height maps, drawn fast and checked against the plain tracer and against shots.

use karakale_content::{Files, Pose};
use karakale_render::{OneThread, Simd, View};
use karakale_sim::{Aim, Obstacle, PlayerCommand};
use tilecast_core::{Angle, Random, Vec3, vec2};

use crate::stage::*;
use crate::tracer::{Seen, Tracer};

const SIDE: usize = 12;
const PAINTS: u32 = 12;
const SKY: u32 = 0xff_ffff;
/// Legend characters for cells of random shapes.
const SYMBOLS: &str = "abcdefghijklmnopqrstuvwxyz";
/// The top of every map: a start between a door and a push-wall, which the test sets moving, and
/// a crusher.
const FITTINGS: [&str; 3] = ["?%?????????", "?D@>,,?????", "?%????CC???"];

/// A texture's flat colour, by its name.
fn color_of(name: &str) -> u32 {
    match name.strip_prefix("paint") {
        Some(number) => 0x10_0000 + number.parse::<u32>().unwrap() * 0x11_0b07,
        None if name == "door" => RED,
        None => GREEN,
    }
}

fn paint(random: &mut Random) -> String {
    // The first is commoner, so that neighbours often match.
    format!("\"paint{}\"", random.below(PAINTS) * random.below(2))
}

fn random_symbol(random: &mut Random) -> String {
    let mut eighths = |most: u32| random.below(most * 8) as f32 / 8.0;
    let (floor, room, thickness, wall) =
        (eighths(3) * eighths(1).round(), 1.0 + eighths(2), eighths(2), 0.5 + eighths(5));
    let mut keys = Vec::new();
    for key in ["base", "cornice", "roof", "side"] {
        if random.below(2) == 0 {
            keys.push(format!(r#""{key}": {}"#, paint(random)));
        }
    }
    let kind = random.below(12);
    if kind < 2 {
        let height = ["top", "wall_height"][kind as usize];
        keys.retain(|key| !key.starts_with("\"side"));
        keys.push(format!(r#""wall": {}, "{height}": {wall}"#, paint(random)));
        return keys.join(", ");
    }
    keys.push(format!(r#""floor": {}, "floor_height": {floor}"#, paint(random)));
    keys.push(if random.below(5) < 2 {
        let (underside, ceiling) = (floor + room, paint(random));
        format!(
            r#""ceiling": {ceiling}, "ceiling_height": {underside}, "top": {}"#,
            underside + thickness
        )
    } else {
        r#""ceiling": "sky""#.to_owned()
    });
    match kind {
        2 | 3 => {
            let up = ["north", "south", "east", "west"][random.below(4) as usize];
            keys.push(format!(
                r#""stairs": "{up}", "rise": 0.75, "steps": {}"#,
                3 + random.below(4)
            ));
        }
        4 => keys.push(format!(r#""grate": {}, "grate_height": 0.75"#, paint(random))),
        5 => keys.push(r#""prop": "card""#.to_owned()),
        _ => {}
    }
    keys.join(", ")
}

fn random_level(random: &mut Random) -> (String, String) {
    let mut map = String::new();
    for row in 0..SIDE {
        for column in 0..SIDE {
            let fitting = FITTINGS
                .get(row.wrapping_sub(1))
                .and_then(|it| it.chars().nth(column.wrapping_sub(1)));
            let is_border = [row, column].iter().any(|at| at % (SIDE - 1) == 0);
            // Often the same as the last, so that there are regions.
            let repeated =
                map.chars().last().filter(|last| SYMBOLS.contains(*last) && random.below(2) == 0);
            let any = SYMBOLS.as_bytes()[random.below(SYMBOLS.len() as u32) as usize].into();
            map.push(match fitting {
                _ if is_border => ['#', '%'][random.below(2) as usize],
                Some('?') if (row, column) == (2, 1) => ',',
                Some(fitting) if fitting != '?' => fitting,
                _ => repeated.unwrap_or(any),
            });
        }
        map.push('\n');
    }
    let legend: String = SYMBOLS
        .chars()
        .map(|symbol| format!(r#""{symbol}": {{ {} }}, "#, random_symbol(random)))
        .collect();
    let level = format!(
        r##"{{"map": "NAME.txt", "floor": "paint1", "ceiling": "{}", "sky": "white",
        "fog": {{"color": [1, 1, 1], "distance": 1000}}, "legend": {{ {legend}
        ",": {{"floor_height": 0}}, "#": {{"wall": "paint2", "wall_height": 2}}, "%": {{"wall": "paint3", "top": 1.5}},
        "C": {{"crusher": true, "ceiling": "paint6", "slab_side": "paint7", "ceiling_height": 2.5, "wall_height": 3}},
        ">": {{"wall": "paint4", "secret": "east"}} }} }}"##,
        ["sky", "paint5"][random.below(2) as usize]
    );
    (map, level)
}

/// Shows `check` so many random levels, each with its door and its push-wall on their way.
fn on_random_levels(levels: usize, seed: u64, mut check: impl FnMut(&mut Stage, &mut Random)) {
    let (mut files, mut random) = (Files::builtin(), Random::new(seed));
    let paints = (0..PAINTS).map(|number| format!("paint{number}"));
    for name in paints.chain(["door", "door_frame"].map(String::from)) {
        files.insert(&format!("textures/{name}.png"), glowing_png(&[color_of(&name)]));
    }
    files.insert("sprites/crack/idle.png", png_of(|_, _| 0));
    files.insert("skies/white.png", glowing_png(&[SKY]));
    files.insert("sprites/card/idle.png", glowing_png(&[MAGENTA]));
    files.insert(
        "sprites/card/sprite.json",
        r#"{"width": 0.9, "height": 0.45, "stands": 0.45, "clips": {"idle": {"frames": 1}}}"#,
    );
    files.insert("config.json", r#"{"props": {"card": {"sprite": "card", "radius": 0}}}"#);
    for index in 0..levels {
        let (map, level) = random_level(&mut random);
        files.insert(&format!("maps/random{index}.txt"), map);
        files.insert(
            &format!("levels/random{index}.json"),
            level.replace("NAME", &format!("random{index}")),
        );
    }
    let mut stage = Stage::new(files, "random0");
    for index in 0..levels {
        stage.start(&format!("random{index}"));
        stage.use_east(1 + random.below(30));
        stage.run(1, PlayerCommand::facing(-EAST));
        stage.run(
            1 + random.below(25),
            PlayerCommand { interact: true, ..PlayerCommand::facing(-EAST) },
        );
        stage.world.leave(ME);
        check(&mut stage, &mut random);
        stage.world.join();
    }
}

fn random_view(tracer: &Tracer, random: &mut Random) -> View {
    let mut inside = || random.between(0.0, SIDE as f32);
    let eyes = std::iter::repeat_with(|| Vec3::new(inside(), inside(), inside() * inside() / 20.0));
    let eye = { eyes }.find(|eye| tracer.is_clear(*eye)).unwrap();
    let facing = Angle(if random.below(8) == 0 {
        (random.below(8) << 13) as u16
    } else {
        random.next_u64() as u16
    });
    let slope = random.between(-1.5, 1.5) * random.unit();
    let standing = View::standing(Pose { position: eye.truncate(), height: 0.0, facing });
    View { slope, eye_height: eye.z, field_of_view: random.between(60.0, 110.0), ..standing }
}

#[test]
fn each_pixel_shows_the_surface_that_its_own_ray_meets() {
    let mut kinds = std::collections::BTreeSet::new();
    on_random_levels(30, 1, |stage, random| {
        for size in [[96, 54], [61, 77], [1280, 720], [640, 360]].repeat(3) {
            let alpha = random.unit();
            let view = View { alpha, ..random_view(&Tracer::new(&stage.world, alpha), random) };
            let (pixels, tracer) = (stage.draw(view, size), Tracer::new(&stage.world, alpha));
            let color = |seen| match seen {
                Seen::Sky => SKY,
                Seen::Prop => MAGENTA,
                Seen::Texture(texture) => {
                    color_of(stage.world.content().art.textures.name(texture))
                }
            };
            // In a large frame, the pixels beside an edge and a few others.
            let is_worth_tracing = |at: &usize| {
                let is_edge =
                    [1, size[0]].iter().any(|step| pixels.get(at + step) != Some(&pixels[*at]));
                pixels.len() < 10_000 || at.is_multiple_of(if is_edge { 7 } else { 499 })
            };
            for at in (0..pixels.len()).filter(is_worth_tracing) {
                let centre = vec2((at % size[0]) as f32, (at / size[0]) as f32) + 0.5;
                let trace =
                    |point| color(tracer.trace(&view, vec2(size[0] as f32, size[1] as f32), point));
                // An edge that runs through a pixel's very centre may fall either way.
                let nudges = [(0.0, 0.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
                let agrees =
                    nudges.iter().any(|&(x, y)| trace(centre + vec2(x, y) * 0.02) == pixels[at]);
                assert!(
                    agrees,
                    "{centre} of {size:?} is {:x}, not {:x}, in {view:?}",
                    pixels[at],
                    trace(centre)
                );
                kinds.insert(pixels[at]);
            }
        }
    });
    assert_eq!(
        kinds.len(),
        PAINTS as usize + 4,
        "every paint, a door, its frame, a prop and the sky: {kinds:x?}"
    );
}

#[test]
fn what_is_under_the_crosshair_is_what_a_shot_hits() {
    let (size, mut hits) = ([201, 151], 0);
    on_random_levels(20, 2, |stage, random| {
        let tracer = Tracer::new(&stage.world, 1.0);
        for view in (0..150).map(|_| random_view(&tracer, random)) {
            // The picture moves by whole rows. With this slope, the line of sight is through the
            // very middle of a pixel.
            let focal = size[0] as f32 / 2.0;
            let view = View {
                field_of_view: 90.0,
                slope: ((view.slope * focal).floor() + 0.5) / focal,
                ..view
            };
            let aim =
                Aim::new(view.position.extend(view.eye_height), view.yaw.direction(), view.slope);
            let end = stage.world.scene().terrain().shoot(&aim, 100.0);
            stage.renderer.aim(&stage.world, view, size, 1.0, &OneThread);
            let is_hidden = |distance| {
                stage
                    .renderer
                    .locate(aim.point_at(distance), aim.height_at(distance))
                    .is_some_and(|(_, is_hidden)| is_hidden)
            };
            assert!(
                !is_hidden(end.distance * 0.995),
                "the shot goes through something in {view:?}"
            );
            let is_surface = matches!(
                end.obstacle,
                Some(Obstacle::Wall(_) | Obstacle::Floor | Obstacle::Ceiling)
            );
            assert!(
                !is_surface || is_hidden(end.distance * 1.005),
                "{end:?} is unseen in {view:?}"
            );
            hits += u32::from(is_surface);
        }
    });
    assert!(hits > 800, "only {hits} shots hit");
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "this processor has no vector kernels")]
fn every_instruction_set_casts_the_same_spans() {
    on_random_levels(6, 3, |stage, random| {
        for _ in 0..6 {
            let view = random_view(&Tracer::new(&stage.world, 1.0), random);
            let mut pictures = Simd::available().map(|simd| {
                stage.renderer.simd = simd;
                stage.draw(view, [333, 201])
            });
            let scalar = pictures.next().unwrap();
            assert!(pictures.all(|picture| picture == scalar), "{view:?}");
        }
    });
}
