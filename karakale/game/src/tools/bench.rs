//! `karakale bench`.

use anyhow::Result;
use karakale_settings::Settings;

use super::{parse_size, parse_threads, print_result};
use crate::benchmark::Walk;
use crate::{Assets, ContentOptions, Threads};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    content: ContentOptions,
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1920x1080")]
    size: [usize; 2],
    /// Draw the world at this share of the size, and enlarge it
    #[arg(long, value_name = "S", value_parser = parse_scale, default_value = "1")]
    scale: f32,
    /// Threads that draw
    #[arg(long, value_name = "N", value_parser = parse_threads, default_value = "1")]
    threads: usize,
    /// Frames to draw, one for each tick
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000), default_value = "3600")]
    frames: u32,
    /// scalar, avx2 or avx512 [default: the fastest that this processor has]
    #[arg(long, value_name = "NAME")]
    simd: Option<String>,
    /// Walk without shooting, so that every enemy goes on hunting
    #[arg(long)]
    peaceful: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn parse_scale(text: &str) -> Result<f32, String> {
    let range = Settings::RENDER_SCALE;
    let scale = text.trim().parse().ok().filter(|scale| range.contains(scale));
    scale.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub fn run(options: &Options) -> Result<()> {
    let Options { size, scale, frames, peaceful, .. } = *options;
    let walk = Walk { size, scale, frames, simd: options.simd.as_deref(), peaceful };
    let figures = walk.measure(Assets::load(&options.content)?, &Threads::new(options.threads)?)?;
    print_result(&figures, options.json)
}
