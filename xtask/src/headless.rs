//! The subcommands, against the original game's files and against each other.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::program::{built, json, karakale, output};

const CAMPAIGN_LEVELS: [&str; 5] = ["level1", "depot", "mine", "laboratory", "rail_yard"];
const ARENAS: [&str; 3] = ["courtyard", "bazaar", "warehouse"];

pub fn original_levels(original: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (file, mut pictures) = (folder.path().join("shot.png"), HashSet::new());
    output(karakale().arg("check").arg(original))?;
    for name in CAMPAIGN_LEVELS.into_iter().chain(ARENAS) {
        let level = original.join(format!("levels/{name}.json"));
        let report = json(karakale().arg("check").arg(&level))?;
        ensure!(report["problems"] == serde_json::json!([]), "{name}: {report}");
        let shoot = || {
            output(
                karakale()
                    .args(["screenshot", "--size", "640x360", "--level"])
                    .arg(&level)
                    .arg("--out")
                    .arg(&file),
            )?;
            anyhow::Ok(std::fs::read(&file)?)
        };
        let picture = shoot()?;
        ensure!(picture == shoot()?, "two screenshots of {name} differ");
        ensure!(count_colors(&picture)? > 5000, "the screenshot of {name} is nearly blank");
        ensure!(pictures.insert(picture), "{name} looks just like another level");
        if CAMPAIGN_LEVELS.contains(&name) {
            output(karakale().args(["autoplay", "--difficulty", "normal", "--level"]).arg(&level))?;
        }
    }
    Ok(())
}

fn count_colors(file: &[u8]) -> Result<usize> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut bytes)?;
    Ok(bytes.chunks(3).collect::<HashSet<_>>().len())
}

pub fn builds_agree() -> Result<()> {
    let play = |profile, seed| output(built(profile, "examples/state_hashes").arg(seed));
    let (debug, release) = (play("debug", "5")?, play("release", "5")?);
    ensure!(debug == release, "debug gives\n{debug}\nand release\n{release}");
    ensure!(play("release", "6")? != release, "the hashes ignore the seed");
    Ok(())
}
