//! Release archives: one for each game, for the platform that builds them.

mod licences;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::program::{chosen, output, repository, target, uses_dev_build};
use crate::{Game, build};

/// Each shell, and what comes before and after a program's name in the name of its script.
const SHELLS: [[&str; 3]; 4] =
    [["bash", "", ""], ["zsh", "_", ""], ["fish", "", ".fish"], ["powershell", "", ".ps1"]];

/// Each package, and its program.
fn programs(game: Game) -> &'static [[&'static str; 2]] {
    match game {
        Game::Karakale => &[["karakale", "karakale"], ["karakale-server", "karakale-server"]],
        Game::Zappy => &[
            ["zappy-viewer", "zappy_gui"],
            ["zappy-server", "zappy_server"],
            ["zappy-ai", "zappy_ai"],
            ["zappy-arena", "zappy_arena"],
            ["zappy-check", "zappy_check"],
        ],
    }
}

/// Gives the archive's path.
pub fn make(game: Game) -> Result<PathBuf> {
    let checkout = repository();
    let packages = programs(game).iter().map(|[package, _]| format!("--package {package}"));
    let packages = packages.collect::<Vec<_>>().join(" ");
    eprintln!("building {}", game.name());
    build(&packages)?;

    let stage = tempfile::tempdir()?;
    let stage = stage.path();
    for [_, program] in programs(game) {
        stage_program(program, stage)?;
    }
    let (mut selections, mut documents) =
        (vec![packages], vec!["CHANGELOG.md", "README.md", "LICENSE", "docs"]);
    if game == Game::Karakale {
        crate::web::build(&stage.join("web"))?;
        selections.push("--package karakale --target wasm32-unknown-unknown".to_owned());
        documents.push("deploy");
    }
    let notices = licences::gather(&selections)?;
    fs::write(stage.join(licences::FILE), &notices)?;
    if game == Game::Karakale {
        // Whoever serves the site hands out its code.
        fs::write(stage.join("web").join(licences::FILE), &notices)?;
        fs::copy(checkout.join("LICENSE"), stage.join("web/LICENSE"))?;
    }

    let mark = if uses_dev_build() { "-dev" } else { "" };
    let name = format!("{}-{}-{OS}-{ARCH}{mark}", game.name(), env!("CARGO_PKG_VERSION"));
    let folder = target().join("dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}.tar.gz"));
    let effort = if uses_dev_build() { Compression::fast() } else { Compression::best() };
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, effort));
    // No owner, and no time, of the machine that built it.
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, stage)?;
    for document in documents {
        let (inside, outside) = (Path::new(&name).join(document), checkout.join(document));
        if outside.is_dir() {
            archive.append_dir_all(inside, outside)?;
        } else {
            archive.append_path_with_name(outside, inside)?;
        }
    }
    archive.into_inner()?.finish()?.flush()?;
    Ok(path)
}

fn stage_program(program: &str, stage: &Path) -> Result<()> {
    let file = format!("{program}{EXE_SUFFIX}");
    fs::copy(chosen(&file).get_program(), stage.join(&file))?;
    for [shell, before, after] in SHELLS {
        let folder = stage.join("completions").join(shell);
        let script = output(Command::new(stage.join(&file)).args(["--completions", shell]))?;
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("{before}{program}{after}")), script + "\n")?;
    }
    Ok(())
}
