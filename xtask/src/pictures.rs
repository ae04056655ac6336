//! The README's pictures, taken by the real programs.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::program::{built, output};

const SIZE: &str = "1920x1080";
const KARAKALE: &str =
    "screenshot --level wall_walk --at 36.3,17.5,2.35 --slope -0.1 --weapon shotgun";
const ZAPPY_GAME: &str = "--games 1 --seed 9 -x 15 -y 13 -c 4 -f 15 \
    --team red --team blue --team yellow --team green --keep .";
const ZAPPY_MOMENT: &str = "--replay seed-9.zrec --at 153 --quality fine";

pub fn take() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let run = |mut program: Command, arguments: &str| {
        output(program.args(arguments.split(' ')).current_dir(&scratch))
    };
    let keep = |name: &str| {
        let picture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/images").join(name);
        let shot = scratch.path().join("shot.png");
        output(Command::new("convert").arg(shot).args(["-strip", "-quality", "88"]).arg(picture))
    };

    run(built("debug", "karakale"), &format!("{KARAKALE} --size {SIZE} --out shot.png"))?;
    keep("karakale.jpg")?;

    run(built("debug", "zappy_arena"), ZAPPY_GAME)?;
    run(
        built("debug", "zappy_gui"),
        &format!("{ZAPPY_MOMENT} --size {SIZE} --screenshot shot.png"),
    )?;
    keep("zappy-viewer.jpg")?;
    Ok(())
}
