//! The files of a new mod.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use karakale_content::Files;

use super::Format;
use super::palette::Palette;
use crate::Assets;

const TEXTS: [(&str, &str); 4] = [
    ("README.md", include_str!("../../starter/README.md")),
    ("config.json", include_str!("../../starter/config.json")),
    ("levels/courtyard.json", include_str!("../../starter/levels/courtyard.json")),
    ("maps/courtyard.txt", include_str!("../../starter/maps/courtyard.txt")),
];

/// `{NAME}` stands for the number of the tile of that name.
const TILED_MAP: &str = include_str!("../../starter/levels/garden.tmx");

fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut content = Files::builtin();
    TEXTS.iter().for_each(|&(path, text)| content.insert(path, text));
    let assets = Assets::from_files(content, None, None)?;
    let palette = Palette::of(&assets.content, &assets.files);
    let mut files = Vec::from(TEXTS.map(|(path, text)| (path, text.into())));
    files.extend([
        ("levels/garden.tmx", palette.fill_in(TILED_MAP).into()),
        ("schemas/config.schema.json", Format::Config.schema(&assets.content).into()),
        ("schemas/level.schema.json", Format::Level.schema(&assets.content).into()),
        ("tiled/karakale.tsx", palette.tileset("karakale.png").into()),
        ("tiled/karakale.png", palette.picture(&assets.files)?),
    ]);
    Ok(files)
}

/// Writes a small mod into `folder`, which may hold other files.
///
/// # Errors
/// If any of the mod's files is there already, and then nothing is written.
pub fn start_mod(folder: &Path) -> Result<()> {
    let files = files()?;
    for path in files.iter().map(|(name, _)| folder.join(name)) {
        match path.symlink_metadata() {
            Ok(_) => bail!("{} is there already, so nothing was written", path.display()),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => bail!("cannot write {}: {error}", path.display()),
        }
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path)?.write_all(&bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
