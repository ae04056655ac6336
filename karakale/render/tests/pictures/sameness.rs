use karakale_content::Files;
use karakale_render::{
    Align, Explored, Face, MapView, OneThread, Plate, Rect, Rgba, Simd, TextStyle, View, Workers,
    draw_debug_view,
};
use karakale_sim::{PlayerCommand, centre_of};
use tilecast_core::{Angle, Random, ivec2, vec2};

use crate::stage::*;

struct ThreeThreads;

impl Workers for ThreeThreads {
    fn count(&self) -> usize {
        3
    }

    fn run(&self, job: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            for _ in 0..self.count() {
                scope.spawn(job);
            }
        });
    }
}

/// One of every kind of shape.
fn decorate(stage: &mut Stage, view: &View, size: [usize; 2]) {
    let Stage { world, renderer, canvas } = stage;
    canvas.begin(size);
    canvas.vignette(Rgba::hex(0xff2010).faded(0.6));
    let rect = Rect::new(vec2(-3.5, 9.2), vec2(90.0, 60.0));
    canvas.within(Rect::new(rect.max, rect.size()), |canvas| {
        draw_debug_view(canvas, world, renderer)
    });
    let mut explored = Explored::new(world.content().largest_sizes());
    explored.start_level(world.level());
    explored.look(renderer);
    MapView { rect, centre: view.position, pixels_per_cell: 7.3 }.draw(
        canvas,
        world,
        &explored,
        &stage.renderer,
    );
    let style = TextStyle {
        face: Face::Display,
        size: 31.0,
        color: Rgba::hex(0x80c0ff).faded(0.8),
        align: Align::Right,
        spacing: 0.1,
    };
    canvas.text(canvas.screen().at(1.02, 0.98), style, "Karakale");
    canvas.forged_text(canvas.screen().at(0.9, 0.1), style, Rgba::hex(0xff4000), "Kale");
    let inks = [Rgba::hex(0x403020).faded(0.5), Rgba::hex(0x90a0f0)];
    let plate = Plate { face: inks, rim: inks, rim_width: 2.0, cut: 9.0, masonry: Some(2.0) };
    canvas.plate(rect.moved(vec2(40.0, 30.0)), plate);
    canvas.fade(rect.moved(vec2(70.0, 0.0)), inks[0], inks[1]);
    canvas.glow(rect, inks[1]);
}

/// A yard under the sky, and roofed rooms with doors, a push-wall, a note, lamps, things and enemies.
const MAP: &str = "
    ######################
    #@....o....#,,,,,,,l,#
    #..b.......D,,g,,+,,,#
    #.....##...#,,,,,,,h,#
    #..g..##.s.####D######
    #..........#,,,,,,#,,#
    n....w.....#,l,,,,>,,#
    #.o.....b..D,,,g,,#,,#
    #..........#,,,,,,####
    ######################";
const LEVEL: &str = r#""legend": {
    ",": {"ceiling": "beams"}, "g": {"enemy": "guard"}, "h": {"enemy": "hound"},
    "w": {"enemy": "watcher"}, "b": {"prop": "barrel"}, "o": {"lamp": "test"}, "l": {"lamp": "test"},
    "s": {"pickup": "shotgun"}, "+": {"pickup": "medkit"}, ">": {"wall": "brick", "secret": "east"},
    "n": {"wall": "brick", "note": {"facing": "east", "title": "Note", "text": "Words"}}
}"#;
const LAMP: &str = r#"{"props": {"test": {"sprite": "ghost_lamp", "light": {"color": [2, 1, 0.5], "radius": 6}}}}"#;

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "this processor has no vector kernels")]
fn every_instruction_set_paints_the_same_pixels() {
    let vectors: Vec<_> = Simd::available().filter(|simd| *simd != Simd::Scalar).collect();
    assert!(!vectors.is_empty(), "with no AVX2 there is nothing to compare the scalar lanes with");
    paint_like_one_scalar_thread(60, &vectors);
}

#[test]
fn every_thread_count_paints_the_same_pixels() {
    paint_like_one_scalar_thread(20, &[Simd::Scalar]);
}

fn paint_like_one_scalar_thread(frames: usize, others: &[Simd]) {
    let mut files = Files::builtin();
    files.insert("config.json", LAMP);
    let mut stage = Stage::of_text(files, MAP, LEVEL);
    let mut random = Random::new(4);
    let mut compared = 0;
    while compared < frames {
        let cell = ivec2(random.below(10) as i32, random.below(22) as i32);
        let facing = Angle(random.next_u64() as u16);
        if !stage
            .world
            .teleport(ME, karakale_content::Pose { position: centre_of(cell), height: 0.0, facing })
        {
            continue;
        }
        let weapon =
            karakale_content::Id::new(compared / 3 % stage.world.content().config.weapons.len());
        stage.world.give_weapon(ME, weapon);
        stage.run(
            20 + random.below(40),
            PlayerCommand { fire: true, interact: true, ..PlayerCommand::facing(facing) },
        );
        let view = View {
            player: Some(ME),
            slope: random.between(-0.6, 0.6),
            roll: if compared % 5 == 0 { random.unit() } else { 0.0 },
            alpha: random.unit(),
            ..view(cell.x as f32 + 0.4, cell.y as f32 + 0.6, facing)
        };
        // Rows of whole cache lines are written another way.
        let width = (100 + random.below(900) as usize).next_multiple_of([1, 16][compared % 2]);
        let size = [width, 80 + random.below(500) as usize];
        let scale = if compared % 4 == 0 { 0.6 } else { 1.0 };
        stage.renderer.aim(&stage.world, view, size, scale, &OneThread);
        decorate(&mut stage, &view, size);

        stage.renderer.simd = Simd::Scalar;
        let expected = stage.draw_with(view, size, scale, &OneThread);
        for &simd in others {
            stage.renderer.simd = simd;
            assert!(
                stage.draw_with(view, size, scale, &ThreeThreads) == expected,
                "{simd:?} differs in {view:?}"
            );
        }
        compared += 1;
    }
}
