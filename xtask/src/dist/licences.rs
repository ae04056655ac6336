//! The licences of every crate that is linked into the programs, from the crates' own files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;

pub const FILE: &str = "THIRD-PARTY-LICENSES.txt";
/// In a file's name. The last three are the licences of fonts.
const MARKS: [&str; 8] =
    ["licen", "copying", "copyright", "notice", "authors", "ofl.", "ufl.", "hack-regular.txt"];
/// How far into a crate they are looked for, since bundled fonts and C code have their own.
const DEPTH: usize = 3;
/// For a crate that ships no text: its licence's name, and words that only that licence has.
const STANDARD_TEXTS: [[&str; 2]; 5] = [
    ["Apache-2.0", "APPENDIX: How to apply the Apache License"],
    ["MPL-2.0", "Mozilla Public License Version 2.0"],
    ["MIT", "Permission is hereby granted, free of charge"],
    ["CC0-1.0", "CC0 1.0 Universal"],
    ["Zlib", "This software is provided 'as-is'"],
];

/// Each selection is arguments for `cargo tree`.
pub fn gather(selections: &[String]) -> Result<String> {
    let mut linked = BTreeSet::new();
    for selection in selections {
        let tree = cargo(&format!("tree --locked --edges normal --prefix none {selection}"))?;
        linked
            .extend(tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")));
    }
    let metadata: Value = serde_json::from_str(&cargo("metadata --locked --format-version 1")?)?;
    let mut list = "These programs contain the crates below. The source of each is at\n\
                    https://crates.io/crates/NAME/VERSION. The texts of their licences follow.\n\n"
        .to_owned();
    let (mut texts, mut bare) = (BTreeMap::<String, Vec<String>>::new(), Vec::new());
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.contains(&name) {
            continue;
        }
        writeln!(list, "{name}: {}", field("license"))?;
        let files = licence_files(&Path::new(field("manifest_path")).with_file_name(""), DEPTH)?;
        for file in &files {
            let text = String::from_utf8_lossy(&fs::read(file)?).replace("\r\n", "\n");
            texts.entry(text.trim_end().to_owned()).or_default().push(name.clone());
        }
        if files.is_empty() {
            let authors = package["authors"].as_array().into_iter().flatten();
            let authors = authors.filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
            let holder = if authors.is_empty() { field("repository") } else { &authors };
            bare.push((name, field("license"), holder.to_owned()));
        }
    }
    list += "\nThese ship no text of their own. The standard text of their licence is among those below.\n\n";
    for (name, licence, holder) in bare {
        let is_given = |[known, words]: &[&str; 2]| {
            licence.contains(known) && texts.keys().any(|text| text.contains(words))
        };
        ensure!(STANDARD_TEXTS.iter().any(is_given), "{name} has no text for {licence:?}");
        writeln!(list, "{name}: {licence}, by {holder}")?;
    }
    for (text, users) in texts {
        let rule = "=".repeat(78);
        writeln!(list, "\n{rule}\n{}\n{rule}\n\n{text}", users.join("\n"))?;
    }
    Ok(list)
}

fn licence_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() {
            if depth > 1 && !["tests", "examples", "benches"].contains(&name.as_str()) {
                found.extend(licence_files(&path, depth - 1)?);
            }
        } else if !name.ends_with(".rs") && MARKS.iter().any(|mark| name.contains(mark)) {
            found.push(path);
        }
    }
    Ok(found)
}
