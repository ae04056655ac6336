//! `karakale screenshot`: one frame, the same bytes every time.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use karakale_bot::Pilot;
use karakale_content::limits::MAX_HEIGHT;
use karakale_content::{BODY_HEIGHT, Pose};
use karakale_render::{Frame, OneThread};
use karakale_sim::{PlayerCommand, TICKS_PER_SECOND, World, cell_of};
use karakale_ui::MapMode;
use tilecast_core::{Angle, vec2};

use super::parse_size;
use crate::{Assets, ContentOptions, Session};

/// Long enough for the weapon to come up and the level's title to fade.
const SETTLE_TICKS: u32 = 4 * TICKS_PER_SECOND;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    content: ContentOptions,
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    size: [usize; 2],
    /// Where to stand; THETA is in radians, 0 facing down the map [default: the start]
    #[arg(long, value_name = "ROW,COLUMN,THETA", value_parser = parse_pose, allow_hyphen_values = true)]
    at: Option<Pose>,
    /// How high the feet are there, which may be on a slab or in the air [default: on the ground]
    #[arg(long, value_name = "CELLS", requires = "at")]
    height: Option<f32>,
    /// How far the view rises in each cell, from -1.5 to 1.5
    #[arg(long, allow_hyphen_values = true, default_value = "0")]
    slope: f32,
    /// The weapon in hand
    #[arg(long, value_name = "NAME")]
    weapon: Option<String>,
    /// Let the bot play from there for this many ticks first
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u32).range(..=100_000), default_value = "0")]
    play: u32,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

fn parse_pose(text: &str) -> Result<Pose, &'static str> {
    let number = |part: &str| part.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    match text.split(',').map(number).collect::<Vec<_>>()[..] {
        [Some(row), Some(column), Some(theta)] => Ok(Pose {
            position: vec2(row, column),
            height: 0.0,
            facing: Angle::from_radians(theta),
        }),
        _ => Err("expected three numbers, such as 2.5,4.5,1.57"),
    }
}

pub fn run(options: &Options) -> Result<()> {
    let assets = Assets::load(&options.content)?;
    let (textures, level) = (assets.textures()?, assets.first_level());
    let mut session = Session::new(assets.content, textures);
    session.world.join();
    session.world.set_invulnerable(Session::ME, true);
    if let Some(name) = &options.weapon {
        let weapon = session.world.content().config.weapons.find(name);
        session.world.give_weapon(
            Session::ME,
            weapon.with_context(|| format!("there is no weapon {name:?}"))?,
        );
    }
    session.start_level(level, assets.difficulty, 0);
    let start = session.world.level().start;
    (0..SETTLE_TICKS).for_each(|_| session.tick(PlayerCommand::facing(start.facing)));
    stand(&mut session.world, options)?;

    let mut pilot = Pilot::new(session.world.content(), 0);
    for _ in 0..options.play {
        session.tick(pilot.command(&session.world, Session::ME));
        // What the camera sees goes on the map.
        session.aim(session.view(1.0, None), [16, 9], 1.0, &OneThread);
    }

    let mut pixels = Frame::new(options.size);
    session.draw_play(&mut pixels, options.size, MapMode::Corner, &OneThread);
    std::fs::write(&options.out, encode_png(&pixels, options.size)?)
        .with_context(|| format!("cannot write {}", options.out.display()))
}

/// Puts the player where the options say.
fn stand(world: &mut World, options: &Options) -> Result<()> {
    let mut pose = options.at.unwrap_or(world.level().start);
    let Pose { position, .. } = pose;
    if options.at.is_some() {
        let heights = world.scene().terrain().heights(cell_of(position));
        let ground = heights.ground_at(position.fract());
        pose.height = options.height.unwrap_or(ground);
        let is_in_slab = pose.height + BODY_HEIGHT > heights.underside && pose.height < heights.top;
        let is_free = (ground..=MAX_HEIGHT).contains(&pose.height) && !is_in_slab;
        ensure!(is_free || options.height.is_none(), "there is no room at that height");
    }
    ensure!(
        world.teleport(Session::ME, pose),
        "row {}, column {} is in a wall, in a door or outside the map",
        position.x,
        position.y
    );
    let steepest = PlayerCommand::MAX_SLOPE;
    ensure!(options.slope.abs() <= steepest, "the slope must be from -{steepest} to {steepest}");
    world.edit(|state| {
        for player in state.players.iter_mut().flatten() {
            player.motion.height = pose.height;
            player.pitch = PlayerCommand::pitch_from_slope(options.slope);
            player.forget_last_tick();
        }
    });
    Ok(())
}

fn encode_png(pixels: &[u32], [width, height]: [usize; 2]) -> Result<Vec<u8>> {
    let channels = pixels
        .iter()
        .map(|pixel| pixel.to_be_bytes())
        .flat_map(|[_, red, green, blue]| [red, green, blue]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&channels.collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(file)
}
