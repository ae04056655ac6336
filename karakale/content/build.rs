//! Lists `karakale/assets` for embedding. Text and media go in separate tables, so that a program
//! which never asks for the media does not link it.

#[expect(dead_code, reason = "only the library reads masks")]
#[path = "src/grate_mask.rs"]
mod grate_mask;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use grate_mask::GrateMask;

fn main() -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let root = variable("CARGO_MANIFEST_DIR").with_file_name("assets");
    println!("cargo::rerun-if-changed={}", root.display());

    let mut files = Vec::new();
    collect(&root, "", &mut files)?;
    files.sort();

    let (mut text, mut media_names, mut media) = (String::new(), String::new(), String::new());
    for (name, path) in files {
        let entry = format!("({name:?}, include_bytes!({path:?})),\n");
        if let Some(mask_path) = GrateMask::path_for(&name)
            && let Some(mask) = GrateMask::of_picture(&fs::read(&path)?)
        {
            text += &format!("({mask_path:?}, b{:?}),\n", mask.to_string());
        }
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("json" | "txt") => text += &entry,
            Some("png" | "wav" | "ogg") => {
                media_names += &format!("{name:?},\n");
                // A browser fetches them while the menu shows.
                if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
                    media += &entry;
                }
            }
            _ => {}
        }
    }
    let tables = format!(
        "static TEXT: &[(&str, &[u8])] = &[{text}];\n\
         static MEDIA_NAMES: &[&str] = &[{media_names}];\n\
         static MEDIA: &[(&str, &[u8])] = &[{media}];\n"
    );
    fs::write(variable("OUT_DIR").join("builtin.rs"), tables)
}

fn collect(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.push((name, entry.path()));
        }
    }
    Ok(())
}
