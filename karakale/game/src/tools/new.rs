//! `karakale new`: starts a mod.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::modding::start_mod;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The mod's folder. It is made if need be, and no file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Options { folder }: &Options) -> Result<()> {
    start_mod(folder)?;
    let name = folder.display().to_string();
    let name = if name.contains(' ') { format!("\"{name}\"") } else { name };
    Ok(writeln!(
        std::io::stdout(),
        "Made a mod of two levels in {name}. Its README.md says what each file is.\n\
         To play it, and see each change as you save:\n\n    karakale --assets {name} --watch"
    )?)
}
