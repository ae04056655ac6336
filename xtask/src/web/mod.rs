//! `cargo xtask web`: the game as a folder that any web server can serve.
//!
//! All but `index.html` lies in `v/HASH/`, where the hash is of the folder's contents, so that a
//! browser may keep it for ever. What compresses has a `.gz` twin.

mod compile;
mod packs;

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, Value, json};

use crate::program::{repository, target};

const VERSIONED: &str = "v";

/// A name and its bytes.
type File = (String, Vec<u8>);

/// Where a server built from this checkout looks for it.
pub fn usual_folder() -> PathBuf {
    target().join("web")
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes the site into `folder`, in place of any earlier build.
pub fn build(folder: &Path) -> Result<()> {
    let (source, index) = (repository().join("karakale/web"), folder.join("index.html"));
    ensure!(
        index.exists() == folder.join(VERSIONED).exists(),
        "{} holds files that are not a web build of karakale; choose another folder",
        folder.display()
    );
    let bindings = compile::module_and_bindings()?;
    fs::copy(bindings.join("karakale.d.ts"), source.join("page/karakale.d.ts"))?;
    let mut scripts = packs::files_in(&source.join("page"))?;
    scripts.retain(|(name, _)| name.ends_with(".js"));
    scripts.push(("karakale.js".into(), read(&bindings.join("karakale.js"))?));
    let program = ("karakale.wasm".into(), read(&bindings.join("karakale_bg.wasm"))?);
    let mut stages = vec![("program", vec![packs::Pack { file: program, holds: None }])];
    stages.extend(packs::by_stage(&repository().join("karakale/assets"))?);

    if index.exists() {
        fs::remove_dir_all(folder.join(VERSIONED))?;
    }
    let mut downloads = Map::new();
    for (stage, files) in stages {
        let (mut listed, mut sent) = (Vec::new(), 0);
        for packs::Pack { file, holds } in &files {
            let (place, bytes) = publish(folder, std::slice::from_ref(file))?;
            let (url, size) = (format!("{place}/{}", file.0), file.1.len());
            listed.push(json!({ "url": url, "bytes": size, "gz": bytes < size, "holds": holds }));
            sent += bytes;
        }
        eprintln!("{stage:>8}: {:.2} MB to download", sent as f64 / 1e6);
        downloads.insert(stage.into(), listed.into());
    }
    let page = fs::read_to_string(source.join("index.html"))?
        .replace("{{script}}", &format!("{}/main.js", publish(folder, &scripts)?.0))
        .replace("{{downloads}}", &Value::from(downloads).to_string());
    Ok(fs::write(index, page)?)
}

/// Gives the files' folder within the site, and their size as a server that compresses sends them.
fn publish(site: &Path, files: &[File]) -> Result<(String, usize)> {
    let mut hasher = DefaultHasher::new();
    files.iter().for_each(|(_, bytes)| hasher.write(bytes));
    let (place, mut sent) = (format!("{VERSIONED}/{:016x}", hasher.finish()), 0);
    let folder = site.join(&place);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes)?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(bytes)?;
        let compressed = Some(encoder.finish()?).filter(|it| it.len() < bytes.len() * 19 / 20);
        if let Some(compressed) = &compressed {
            fs::write(folder.join(format!("{name}.gz")), compressed)?;
        }
        sent += compressed.as_ref().unwrap_or(bytes).len();
    }
    Ok((place, sent))
}
