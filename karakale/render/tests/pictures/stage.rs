use karakale_content::{Files, Pose, load};
use karakale_render::{Canvas, Frame, OneThread, Renderer, Textures, View, Workers};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, World};
use tilecast_core::{Angle, vec2};

pub const ME: PlayerId = PlayerId::FIRST;
pub const EAST: Angle = Angle::QUARTER_TURN;
pub const RED: u32 = 0xff_0000;
pub const GREEN: u32 = 0x00_ff00;
pub const BLUE: u32 = 0x00_00ff;
pub const YELLOW: u32 = RED | GREEN;
pub const MAGENTA: u32 = RED | BLUE;
pub const CYAN: u32 = GREEN | BLUE;

/// Flat, glowing colours, which reach the screen exactly: a green floor, a blue ceiling, red walls
/// `#`, walls `H` that are yellow on the left and cyan on the right, and cards `m` and `c`.
const FLAT: &str = r##""floor": "green", "ceiling": "blue", "legend": {
    "#": {"wall": "red"}, "H": {"wall": "halves"}, "m": {"prop": "magenta"}, "c": {"prop": "cyan"},
    "v": {"wall": "red", "secret": "east"}, "=": {"floor": "blue"}
}"##;
const CARDS: &str = r#"{"props": {
    "magenta": {"sprite": "magenta", "radius": 0}, "cyan": {"sprite": "cyan", "radius": 0}
}}"#;
const CARD: &str =
    r#"{"width": 1.6, "height": 0.8, "stands": 0.8, "clips": {"idle": {"frames": 1}}}"#;

pub fn glowing_png(colors: &[u32]) -> Vec<u8> {
    png_of(|x, _| colors[x * colors.len() / 128] << 8 | 254)
}

/// 128 by 64 pixels of `0xRRGGBBAA`, by column and row.
pub fn png_of(pixel: impl Fn(usize, usize) -> u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 128, 64);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = (0..128 * 64).map(|at| pixel(at % 128, at / 128));
    let bytes: Vec<u8> = pixels.flat_map(u32::to_be_bytes).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    file
}

pub struct Stage {
    pub world: World,
    pub renderer: Renderer,
    pub canvas: Canvas,
}

impl Stage {
    pub fn flat(map: &str) -> Self {
        Self::flat_with(map, "")
    }

    /// `extra` is more of the level's JSON, ending in a comma.
    pub fn flat_with(map: &str, extra: &str) -> Self {
        let mut files = Files::builtin();
        for (name, colors) in [
            ("red", &[RED][..]),
            ("green", &[GREEN]),
            ("blue", &[BLUE]),
            ("halves", &[YELLOW, CYAN]),
        ] {
            files.insert(&format!("textures/{name}.png"), glowing_png(colors));
        }
        for (name, color) in [("magenta", MAGENTA), ("cyan", CYAN)] {
            files.insert(&format!("sprites/{name}/sprite.json"), CARD);
            files.insert(&format!("sprites/{name}/idle.png"), glowing_png(&[color]));
        }
        files.insert("config.json", CARDS);
        Self::of_text(files, map, &format!("{extra} {FLAT}"))
    }

    pub fn of_text(mut files: Files, map: &str, level: &str) -> Self {
        files.insert("maps/test.txt", map);
        files.insert("levels/test.json", format!(r#"{{"map": "test.txt", {level}}}"#));
        Self::new(files, "test")
    }

    pub fn new(files: Files, level: &str) -> Self {
        let files = files.with_media();
        let content = load(&files).unwrap_or_else(|report| panic!("{report}")).content;
        let textures = Textures::by_level(&content, files);
        let (level, mut world) = (content.levels.find(level).unwrap(), World::new(content));
        world.join();
        world.set_invulnerable(ME, true);
        world.start_level(level, world.scene().setup().difficulty, 0);
        Self { renderer: Renderer::new(textures, &world), world, canvas: Canvas::new() }
    }

    pub fn start(&mut self, level: &str) {
        let level = self.world.content().levels.find(level).unwrap();
        self.world.start_level(level, self.world.scene().setup().difficulty, 0);
        self.renderer.start_level(&self.world);
    }

    pub fn run(&mut self, ticks: u32, command: PlayerCommand) {
        for _ in 0..ticks {
            self.world.tick(&[command; MAX_PLAYERS]);
            self.renderer.observe(&self.world);
        }
    }

    /// Presses the use key facing east, and lets `ticks` pass.
    pub fn use_east(&mut self, ticks: u32) {
        self.run(ticks, PlayerCommand { interact: true, ..PlayerCommand::facing(EAST) });
    }

    pub fn draw(&mut self, view: View, size: [usize; 2]) -> Vec<u32> {
        self.draw_with(view, size, 1.0, &OneThread)
    }

    /// Onto a frame that is full of what no pixel may be, to show any that is missed.
    pub fn draw_with(
        &mut self,
        view: View,
        size: [usize; 2],
        scale: f32,
        workers: &dyn Workers,
    ) -> Vec<u32> {
        let mut pixels = Frame::new(size);
        pixels.fill(u32::MAX);
        self.renderer.aim(&self.world, view, size, scale, workers);
        self.renderer.paint(&self.world, &self.canvas, &mut pixels, workers);
        assert!(pixels.iter().all(|pixel| pixel >> 24 == 0), "a pixel is not 0RGB in {view:?}");
        pixels.to_vec()
    }
}

/// With no weapon in hand.
pub fn view(row: f32, column: f32, facing: Angle) -> View {
    View {
        player: None,
        ..View::standing(Pose { position: vec2(row, column), height: 0.0, facing })
    }
}

/// Each stretch of one colour, with its length.
pub fn runs(pixels: impl IntoIterator<Item = u32>) -> Vec<(u32, usize)> {
    let pixels: Vec<u32> = pixels.into_iter().collect();
    pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}
