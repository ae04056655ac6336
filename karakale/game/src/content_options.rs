//! The command line's choice of content.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use karakale_content::Files;

use crate::Assets;

/// Which content to use.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct ContentOptions {
    /// A built-in level's name, or the path of a level file
    #[arg(long, value_name = "LEVEL")]
    pub level: Option<String>,
    /// A difficulty's name [default: normal]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    /// A folder whose files add to or replace the built-in ones
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
}

impl Assets {
    /// Prints the content's warnings to standard error.
    pub fn load(options: &ContentOptions) -> Result<Self> {
        let mut files = Files::builtin();
        if let Some(folder) = &options.assets {
            files.overlay_folder(folder)?;
        }
        let level = options.level.as_deref().map(|level| files.choose_level(level)).transpose()?;
        let assets = Self::from_files(files, level.as_deref(), options.difficulty.as_deref())?;
        if !assets.warnings.is_empty() {
            eprintln!("{}", assets.warnings.render(std::io::stderr().is_terminal()));
        }
        Ok(assets)
    }
}
