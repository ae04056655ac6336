//! `karakale schema`: a JSON Schema for an editor.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::modding::Format;
use crate::{Assets, ContentOptions};

#[derive(Debug, clap::Args)]
pub struct Options {
    format: Format,
    /// A mod whose names the editor should offer too
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

pub fn run(Options { format, assets }: &Options) -> Result<()> {
    let assets = Assets::load(&ContentOptions { assets: assets.clone(), ..Default::default() })?;
    Ok(std::io::stdout().write_all(format.schema(&assets.content).as_bytes())?)
}
