//! Opens what a released version stored, and compares it with that folder's `expected.json`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::desktop::Desktop;
use crate::program::{chosen, json, karakale, number, output};

/// Every entry of the folder must be known here, so that none is passed over.
pub fn open_all(folder: &Path) -> Result<()> {
    let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json"))?)?;
    let mut unopened: BTreeSet<_> =
        expected.as_object().into_iter().flat_map(|it| it.keys()).collect();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let matches = |found: Result<Value>| holds(&found?, &expected[&name]);
        match name.rsplit('.').next() {
            Some("json") => continue,
            Some("sav") => matches(autoplay_from(&path)),
            Some("replay") => matches(json(karakale().args(["replay", "--verify"]).arg(&path))),
            Some("zrec") => matches(summary_of(&path)),
            Some("mod") => play_mod(&path),
            Some("home") => open_home(&path, &folder.join("mod"), &expected["mod.sav"]),
            _ => bail!("nothing opens {name}"),
        }
        .with_context(|| name.clone())?;
        unopened.remove(&name);
        println!("ok: {name}");
    }
    ensure!(unopened.is_empty(), "these are expected, and missing: {unopened:?}");
    Ok(())
}

fn holds(found: &Value, expected: &Value) -> Result<()> {
    for (key, wanted) in expected.as_object().context("expected.json says nothing of it")? {
        let is_same = found[key] == *wanted || (number(&found[key]) - number(wanted)).abs() < 1e-5;
        ensure!(is_same, "{key} is {}, and should be {wanted}", found[key]);
    }
    Ok(())
}

/// It fails unless the bot finishes the level.
fn autoplay_from(save: &Path) -> Result<Value> {
    Ok(json(karakale().args(["autoplay", "--from"]).arg(save))?["loaded"].take())
}

fn summary_of(recording: &Path) -> Result<Value> {
    let mut viewer = chosen("zappy_gui");
    Ok(serde_json::from_str(&output(viewer.args(["--summary", "--replay"]).arg(recording))?)?)
}

fn play_mod(folder: &Path) -> Result<()> {
    let report = json(karakale().arg("check").arg(folder))?;
    ensure!(report["problems"] == serde_json::json!([]), "{report}");
    json(karakale().args(["autoplay", "--assets"]).arg(folder)).map(drop)
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    Ok(files)
}

/// The home's quick save is of the mod, and `quick_save` says what it holds.
fn open_home(home: &Path, mod_folder: &Path, quick_save: &Value) -> Result<()> {
    let (desktop, originals) = (Desktop::start()?, files_under(home)?);
    for file in &originals {
        let copy = desktop.path("").join(file.strip_prefix(home)?);
        copy.parent().map(fs::create_dir_all).transpose()?;
        fs::write(copy, fs::read(file)?)?;
    }

    let campaign = desktop.open(&["--size", "480x270"])?;
    campaign.wait_for_screen("title")?;
    let modded = mod_folder.to_str().context("the mod's path is not text")?;
    let complaints = desktop.log();
    let names_a_file = |name| complaints.contains(name);
    ensure!(![".json", ".sav", ".replay"].into_iter().any(names_a_file), "{complaints}");
    drop(campaign);

    let window = desktop.open(&["--size", "480x270", "--assets", modded])?;
    window.press(&desktop, "F9")?;
    holds(&window.wait_for("the quick save", |status| status["screen"].is_null())?, quick_save)?;
    drop(window);

    // Saves may have been sorted into other folders.
    let kept: Vec<_> =
        files_under(&desktop.path(""))?.iter().map(fs::read).collect::<Result<_, _>>()?;
    for file in originals {
        let bytes = fs::read(&file)?;
        match file.file_name().filter(|_| file.extension().is_some_and(|kind| kind == "json")) {
            Some(name) => {
                let now = fs::read(desktop.path("karakale").join(name))?;
                let mut before: Value = serde_json::from_slice(&bytes)?;
                // These follow the keyboard that is there.
                before.as_object_mut().and_then(|keys| keys.remove("key_labels"));
                holds(&serde_json::from_slice(&now)?, &before)?;
            }
            None => ensure!(kept.contains(&bytes), "{} is lost", file.display()),
        }
    }
    Ok(())
}
