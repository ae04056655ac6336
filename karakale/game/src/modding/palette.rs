//! A tileset for Tiled, with a tile for everything that a level can hold.

use anyhow::{Context, Result};
use karakale_content::limits::MAX_PICTURE_SIDE;
use karakale_content::{Content, Files, Id, Look, Texture, png_size};
use png::ColorType;
use tilecast_picture::Png;

use super::height_label;

/// Of a tile, in pixels.
const SIDE: usize = 64;
const COLUMNS: usize = 8;
const ARROW_HEIGHT: usize = 10;
const FRIEND: Pixel = [90, 220, 110, 255];
const FOE: Pixel = [240, 70, 55, 255];
const OTHER: Pixel = [110, 190, 255, 255];

/// Tiles for heights come in quarters of a cell, up to this many.
const MOST_QUARTERS: u8 = 32;

type Pixel = [u8; 4];

struct Tile<'a> {
    name: &'a str,
    properties: Vec<(&'a str, &'a str)>,
    /// A height, which is written on the tile.
    elevation: Option<f32>,
    picture: &'a str,
    /// How many frames across and down the picture has. The first is shown.
    frames: [u32; 2],
    /// It points south, to show which way a turned tile faces.
    arrow: Option<Pixel>,
}

/// Names are not escaped, so this is for our own content.
pub struct Palette<'a>(Vec<Tile<'a>>);

impl<'a> Palette<'a> {
    pub fn of(Content { config, art, .. }: &'a Content, files: &Files) -> Self {
        let flat = |name, properties, texture: Id<Texture>| {
            let picture = &art.textures[texture].path;
            let size = files.get(picture).and_then(png_size).unwrap_or((1, 1));
            let frames = [art.textures[texture].frames(size), 1];
            Tile { name, properties, elevation: None, picture, frames, arrow: None }
        };
        let thing = |name, key, value, look: Look, arrow| {
            let clips = &art.sprites[look.sprite].clips;
            let clip = &clips[clips.find("idle").unwrap_or(Id::new(0))];
            let frames = [clip.timing.frames, clip.sides];
            let properties = vec![(key, value)];
            Tile { name, properties, elevation: None, picture: &clip.path, frames, arrow }
        };
        let (fixtures, player) = (&config.fixtures, config.player.figure.look);
        let [stone, bars, deck, press, cracked] =
            ["stone", "stone_bars", "lift_deck", "crusher", "stone_cracked"]
                .map(|name| art.textures.find(name).unwrap_or(fixtures.door_frame));
        let secret = vec![("secret", "south"), ("wall", art.textures.name(stone))];
        let mut tiles = vec![
            thing("start", "start", "true", player, Some(FRIEND)),
            thing("spawn", "spawn", "true", player, Some(OTHER)),
            flat("exit", vec![("exit", "true")], fixtures.exit),
            flat("door", vec![("door", "plain")], fixtures.door),
            flat("gold_door", vec![("door", "gold")], fixtures.gold_door),
            flat("silver_door", vec![("door", "silver")], fixtures.silver_door),
            flat("bronze_door", vec![("door", "bronze")], fixtures.bronze_door),
            flat("lift", vec![("lift", "true")], deck),
            flat("crusher", vec![("crusher", "true")], press),
            flat(
                "cracked",
                vec![("cracked", "true"), ("wall", art.textures.name(cracked))],
                cracked,
            ),
            flat("gate", vec![("door", "gate"), ("wall", art.textures.name(bars))], bars),
            Tile { arrow: Some(OTHER), ..flat("secret", secret, stone) },
        ];
        // As plain walls these would pass for the real thing.
        let fitted = [
            fixtures.exit,
            fixtures.door,
            fixtures.gold_door,
            fixtures.silver_door,
            fixtures.bronze_door,
        ];
        for (id, texture) in art.textures.iter().filter(|(id, _)| !fitted.contains(id)) {
            let name = art.textures.name(id);
            let key = if texture.holes.is_some() { "grate" } else { "texture" };
            tiles.push(flat(name, vec![(key, name)], id));
        }
        for (id, enemy) in config.enemies.iter() {
            let name = config.enemies.name(id);
            tiles.push(thing(name, "enemy", name, enemy.figure.look, Some(FOE)));
        }
        for (id, pickup) in config.pickups.iter() {
            let name = config.pickups.name(id);
            tiles.push(thing(name, "pickup", name, pickup.look, None));
        }
        for (id, prop) in config.props.iter() {
            let name = config.props.name(id);
            tiles.push(thing(name, "prop", name, prop.look, None));
        }
        for (name, texture, keys) in [
            ("river", "water", &[("liquid", "true"), ("current", "south")][..]),
            ("lava_pool", "lava", &[("liquid", "true"), ("hurts", "40")]),
            ("spike_pit", "spikes", &[("pace", "0.7"), ("hurts", "20")]),
        ] {
            let Some(id) = art.textures.find(texture) else { continue };
            let arrow = (name == "river").then_some(OTHER);
            tiles.push(Tile { arrow, ..flat(name, [&[("floor", texture)], keys].concat(), id) });
        }
        let riser = art.textures.find("riser").unwrap_or(stone);
        tiles.push(Tile { arrow: Some(OTHER), ..flat("stairs", vec![("stairs", "south")], riser) });
        tiles.extend((0..=MOST_QUARTERS).map(|quarters| Tile {
            elevation: Some(f32::from(quarters) / 4.0),
            ..flat("elevation", Vec::new(), stone)
        }));
        Self(tiles)
    }

    /// Replaces each `{NAME}` in a map with the number of that tile.
    pub fn fill_in(&self, map: &str) -> String {
        self.0.iter().zip(1..).fold(map.to_owned(), |map, (tile, number): (_, u32)| {
            map.replace(&format!("{{{}}}", tile.name), &number.to_string())
        })
    }

    fn size(&self) -> [usize; 2] {
        [COLUMNS * SIDE, self.0.len().div_ceil(COLUMNS) * SIDE]
    }

    /// A `.tsx` file, which finds [`Self::picture`] under the name `picture`.
    pub fn tileset(&self, picture: &str) -> String {
        let [width, height] = self.size();
        let count = height / SIDE * COLUMNS;
        let mut text = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <tileset version=\"1.8\" name=\"karakale\" tilewidth=\"{SIDE}\" tileheight=\"{SIDE}\" \
             tilecount=\"{count}\" columns=\"{COLUMNS}\" objectalignment=\"center\">\n \
             <image source=\"{picture}\" width=\"{width}\" height=\"{height}\"/>\n"
        );
        for (id, tile) in self.0.iter().enumerate() {
            text += &format!(" <tile id=\"{id}\">\n  <properties>\n");
            let elevation = tile.elevation.map(|it| it.to_string());
            let elevation = elevation.as_deref().map(|value| ("elevation", value));
            for (name, value) in tile.properties.iter().copied().chain(elevation) {
                text += &format!("   <property name=\"{name}\" value=\"{value}\"/>\n");
            }
            text += "  </properties>\n </tile>\n";
        }
        text + "</tileset>\n"
    }

    /// A PNG file of all the tiles.
    pub fn picture(&self, files: &Files) -> Result<Vec<u8>> {
        let [width, height] = self.size();
        let mut pixels = vec![Pixel::default(); width * height];
        for (index, tile) in self.0.iter().enumerate() {
            let image = Image::decode(files.get(tile.picture).unwrap_or_default())
                .with_context(|| format!("cannot read {}", tile.picture))?;
            let corner = index / COLUMNS * SIDE * width + index % COLUMNS * SIDE;
            for (x, y) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
                let is_on_arrow = SIDE - y <= ARROW_HEIGHT && x.abs_diff(SIDE / 2) < SIDE - y;
                let arrow = tile.arrow.filter(|_| is_on_arrow);
                let label = tile.elevation.map(|it| height_label::pixel(it, SIDE, [x, y]));
                pixels[corner + y * width + x] =
                    arrow.or(label).unwrap_or_else(|| image.shrunk(tile.frames, [x, y]));
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.write_header()?.write_image_data(pixels.as_flattened())?;
        Ok(file)
    }
}

struct Image {
    size: [usize; 2],
    pixels: Vec<Pixel>,
}

impl Image {
    fn decode(file: &[u8]) -> Result<Self> {
        let mut png = Png::open(file, MAX_PICTURE_SIDE)?;
        Ok(Self { size: png.size, pixels: png.read_rgba()? })
    }

    /// One pixel of the first frame, as it looks when fitted into the middle of a tile.
    fn shrunk(&self, frames: [u32; 2], at: [usize; 2]) -> Pixel {
        const SAMPLES: usize = 3;
        let frame = [0, 1].map(|axis| self.size[axis] / frames[axis] as usize);
        let longest = frame[0].max(frame[1]);
        let [columns, rows] = [0, 1].map(|axis| {
            std::array::from_fn::<_, SAMPLES, _>(|sample| {
                let along = (at[axis] * SAMPLES + sample) * longest / (SIDE * SAMPLES);
                along.checked_sub((longest - frame[axis]) / 2).filter(|&along| along < frame[axis])
            })
        });
        let (mut sum, mut cover) = ([0; 3], 0);
        for y in rows.into_iter().flatten() {
            for x in columns.into_iter().flatten() {
                let [color @ .., alpha] = self.pixels[y * self.size[0] + x].map(usize::from);
                (0..3).for_each(|channel| sum[channel] += color[channel] * alpha);
                cover += alpha;
            }
        }
        let [red, green, blue] = sum.map(|channel| (channel / cover.max(1)) as u8);
        [red, green, blue, (cover / (SAMPLES * SAMPLES)) as u8]
    }
}
