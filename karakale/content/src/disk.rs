//! Brings files in from the file system. No other module does any I/O.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diagnostics::Scrutiny;
use crate::files::{CONFIG, LevelFile, level_stem, size_limit, too_large};
use crate::limits::{MAX_FILES, MAX_TOTAL_BYTES};
use crate::problem::{closest, harmless_char, suggestion};
use crate::resolve::{check_lone_map, load_with, map_name};
use crate::{Content, Files, Problem, Report, load, tiled};

/// The folders of a content folder, and the kinds of file that are read from each.
const FOLDERS: [(&str, &[&str]); 8] = [
    ("levels", &[".json", ".txt", ".tmx", ".tmj"]),
    ("maps", &[".txt", ".tmx", ".tmj"]),
    ("textures", &[".png", ".json"]),
    ("skies", &[".png"]),
    ("pictures", &[".png"]),
    ("masks", &[".json"]),
    ("sounds", &[".wav", ".ogg"]),
    ("music", &[".ogg"]),
];

/// Every problem in each of `paths`: a level, a map, a config or a content folder. With no paths,
/// those of the built-in content.
pub fn check(paths: &[impl AsRef<Path>]) -> Report {
    Files::builtin().check(paths)
}

/// The files and folders whose change could change what is read from a content folder and a level's
/// file. Some may not exist.
pub fn sources(folder: Option<&Path>, level: Option<&Path>) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    let mut levels = Vec::from_iter(level.map(Path::to_owned));
    if let Some(folder) = folder {
        let inner = |folder: &Path| list(folder).unwrap_or_default().into_iter().map(|it| it.1);
        let sprites = find(folder, "sprites").into_iter().flat_map(|sprites| inner(&sprites));
        paths.extend(inner(folder).chain(sprites).filter(|path| path.is_dir()));
        paths.insert(folder.to_owned());
        for (name, path) in content_files(folder).unwrap_or_default() {
            levels.extend(level_name(&name).map(|_| path.clone()));
            paths.insert(path);
        }
    }
    for level in levels {
        let bytes = read(&level).unwrap_or_default();
        if tiled::is_tiled(&lower_name(&level), &bytes) {
            tiled::import(&level, &bytes, "", &mut |path| {
                paths.insert(path.to_owned());
                read(path)
            });
        } else {
            paths.extend(find_map(&level, &bytes));
            paths.extend(sibling(parent(&level), "maps"));
        }
        paths.extend([parent(&level).to_owned(), level]);
    }
    paths
}

impl Files {
    /// Lays a content folder over these files, for `--assets`.
    ///
    /// # Errors
    /// If it cannot be read, is too large or holds no content. The files are then unchanged.
    pub fn overlay_folder(&mut self, folder: impl AsRef<Path>) -> Result<(), Report> {
        let folder = folder.as_ref();
        let found = content_files(folder)?;
        if found.is_empty() {
            let help = "a content folder holds config.json, levels/, maps/, textures/ and the like";
            return Err(refusal(folder, "there is no content here").with_help(Some(help)).into());
        }
        if found.len() > MAX_FILES {
            return Err(refusal(folder, &format!("there are more than {MAX_FILES} files")).into());
        }
        let (mut overlaid, mut problems, mut total) = (self.clone(), Vec::new(), 0);
        for (name, path) in found {
            match read(&path) {
                Ok(bytes) => {
                    total += bytes.len();
                    match level_name(&name).filter(|_| tiled::is_tiled(&name, &bytes)) {
                        Some(name) => {
                            let (level, map) =
                                (format!("levels/{name}.json"), format!("maps/{name}.tiled.txt"));
                            overlaid.add_tiled(&path, &bytes, &level, &map);
                        }
                        None => overlaid.insert_authored(&name, bytes, &path.to_string_lossy()),
                    }
                }
                Err(problem) => problems.push(problem),
            }
            if total > MAX_TOTAL_BYTES {
                let message = format!("the files come to more than {} MiB", MAX_TOTAL_BYTES >> 20);
                return Err(refusal(folder, &message).into());
            }
        }
        if !problems.is_empty() {
            return Err(Report::new(problems));
        }
        *self = overlaid;
        Ok(())
    }

    fn add_tiled(&mut self, path: &Path, bytes: &[u8], level: &str, map: &str) {
        let import = tiled::import(path, bytes, map, &mut read);
        self.insert_import(level, map, import, &path.to_string_lossy());
    }

    /// Adds a Tiled map, or a level's file and its map, which is in `../maps/` or beside it. Gives
    /// the level's name in [`Content::levels`](crate::Content::levels): that of the file, with a
    /// number if another level has it. Call it after [`Self::overlay_folder`].
    ///
    /// # Errors
    /// If a file cannot be read. What is wrong inside them is left to [`load`].
    pub fn add_level(&mut self, path: impl AsRef<Path>) -> Result<String, Report> {
        let path = path.as_ref();
        let bytes = read(path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem: String = stem.replace('\\', "_").chars().map(harmless_char).collect();
        let mut name = stem.clone();
        for number in 2.. {
            if self.levels().all(|level| level.name != name) {
                break;
            }
            name = format!("{stem}-{number}");
        }
        let file = LevelFile::added(&name);
        if let Some(map) = &file.own_map
            && tiled::is_tiled(&lower_name(path), &bytes)
        {
            self.add_tiled(path, &bytes, &file.path, map);
            return Ok(name);
        }
        if let Some((map, key)) = find_map(path, &bytes).zip(file.own_map) {
            self.insert_from(&key, read(&map)?, &map.to_string_lossy());
        }
        self.insert_from(&file.path, bytes, &path.to_string_lossy());
        Ok(name)
    }

    /// For `--level`: the name of a level that is already here, or else [`Self::add_level`].
    ///
    /// # Errors
    /// If `level` is neither a known name nor a file that can be read.
    pub fn choose_level(&mut self, level: &str) -> Result<String, Report> {
        let names: Vec<_> = self.levels().map(|level| level.name).collect();
        let written = level.to_lowercase();
        let is_file = Path::new(level).is_file();
        let name = level_stem(&written).filter(|_| !is_file).unwrap_or(&written);
        if names.iter().any(|known| known == name) {
            return Ok(name.to_owned());
        }
        if is_file || level.contains(['/', '\\']) {
            return self.add_level(level);
        }
        let help = suggestion(name, names.iter().map(String::as_str));
        let problem = Problem::with_file(level, "there is no level or file of this name");
        Err(problem.with_help(help.as_deref()).into())
    }

    /// Like [`check`], with these files in place of the built-in ones.
    pub fn check(&self, paths: &[impl AsRef<Path>]) -> Report {
        if paths.is_empty() {
            return problems_in(self, Scrutiny::Authored);
        }
        let reports =
            paths.iter().map(|path| self.check_path(path.as_ref()).unwrap_or_else(|all| all));
        Report::new(reports.flat_map(|report| report.problems).collect())
    }

    fn check_path(&self, path: &Path) -> Result<Report, Report> {
        let mut files = self.clone();
        let name = lower_name(path);
        if path.is_dir() {
            // A folder of levels alone is checked level by level.
            let levels = levels_in(path);
            if content_files(path)?.iter().any(|(name, _)| name != CONFIG) || levels.is_empty() {
                files.overlay_folder(path)?;
            } else {
                for (name, config) in content_files(path)? {
                    files.insert_from(&name, read(&config)?, &config.to_string_lossy());
                }
                levels.iter().try_for_each(|level| files.add_level(level).map(drop))?;
            }
        } else if name == CONFIG {
            files.insert_from(CONFIG, read(path)?, &path.to_string_lossy());
        } else if name.ends_with(".txt") {
            let (bytes, users) = (read(path)?, levels_using(path));
            if users.is_empty() {
                let Content { art, config, .. } = load(self)?.content;
                return Ok(check_lone_map(&path.to_string_lossy(), &bytes, &art, &config));
            }
            users.iter().try_for_each(|level| files.add_level(level).map(drop))?;
        } else {
            files.add_level(path)?;
        }
        Ok(problems_in(&files, Scrutiny::Carried))
    }
}

fn problems_in(files: &Files, builtin_scrutiny: Scrutiny) -> Report {
    load_with(files, Scrutiny::Authored, builtin_scrutiny)
        .map_or_else(|report| report, |loaded| loaded.warnings)
}

fn refusal(path: &Path, message: &str) -> Problem {
    Problem::with_file(&path.to_string_lossy(), message)
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    if error.kind() != io::ErrorKind::NotFound {
        return refusal(path, &format!("this cannot be read: {error}"));
    }
    let others = list(parent(path)).unwrap_or_default();
    let meant = closest(&lower_name(path), others.iter().map(|(name, _)| name.as_str()));
    let meant = others.iter().find(|(name, _)| Some(name.as_str()) == meant);
    let help = meant.map(|(_, path)| format!("did you mean `{}`?", path.display()));
    refusal(path, "there is no such file or folder").with_help(help.as_deref())
}

fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let name = lower_name(path);
    let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        return Err(refusal(path, "this is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(size_limit(&name) as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    too_large(&name, bytes.len()).map_or(Ok(bytes), |message| Err(refusal(path, &message)))
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The folder of this name that is beside `folder`.
fn sibling(folder: &Path, name: &str) -> Option<PathBuf> {
    let is_plain = folder.file_name().is_some() && !folder.is_symlink();
    find(&if is_plain { parent(folder).to_owned() } else { folder.join("..") }, name)
}

/// What a folder holds, by lower-case name, without the hidden files that editors leave.
fn list(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let path = path.strip_prefix(".").map_or(path.clone(), Path::to_owned);
        entries.push((lower_name(&path), path));
    }
    entries.retain(|(name, _)| !name.starts_with('.'));
    entries.sort();
    Ok(entries)
}

fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    list(folder).ok()?.into_iter().find(|(own, _)| own == name).map(|(_, path)| path)
}

fn find_map(level: &Path, bytes: &[u8]) -> Option<PathBuf> {
    let (name, folder) = (map_name(bytes)?, parent(level));
    sibling(folder, "maps").and_then(|maps| find(&maps, &name)).or_else(|| find(folder, &name))
}

/// The level that a file of a content folder holds, if any.
fn level_name(path: &str) -> Option<&str> {
    level_stem(path.strip_prefix("levels/").or_else(|| path.strip_prefix("maps/"))?)
}

/// The JSON files and Tiled maps in a folder, other than a config.
fn levels_in(folder: &Path) -> Vec<PathBuf> {
    let entries = list(folder).unwrap_or_default().into_iter();
    let levels = entries.filter(|(name, _)| level_stem(name).is_some());
    levels.map(|(_, path)| path).collect()
}

/// A map's characters mean what its level's legend says, so it is checked through its levels.
fn levels_using(map: &Path) -> Vec<PathBuf> {
    let folders = sibling(parent(map), "levels").into_iter().chain([parent(map).to_owned()]);
    let uses_map = |level: &PathBuf| {
        let own = read(level).ok().and_then(|bytes| find_map(level, &bytes)?.canonicalize().ok());
        own.is_some() && own == map.canonicalize().ok()
    };
    folders.flat_map(|folder| levels_in(&folder)).filter(uses_map).collect()
}

/// Each file of a content folder, with its path in [`Files`].
fn content_files(root: &Path) -> Result<Vec<(String, PathBuf)>, Problem> {
    let list = |folder: &Path| list(folder).map_err(|error| unreadable(folder, &error));
    let (mut found, mut folders) = (Vec::new(), Vec::new());
    for (name, path) in list(root)? {
        if name == CONFIG {
            found.push((name, path));
        } else if let Some(&(_, kinds)) = FOLDERS.iter().find(|(folder, _)| *folder == name) {
            folders.push((name, path, kinds));
        } else if name == "sprites" {
            let sprites = list(&path)?.into_iter().filter(|(_, path)| path.is_dir());
            let kinds = &["sprite.json", ".png"][..];
            folders.extend(sprites.map(|(name, path)| (format!("sprites/{name}"), path, kinds)));
        }
    }
    for (folder, path, kinds) in folders {
        let wanted = |(name, _): &(String, _)| kinds.iter().any(|kind| name.ends_with(kind));
        let files = list(&path)?.into_iter().filter(wanted);
        found.extend(files.map(|(name, path)| (format!("{folder}/{name}"), path)));
    }
    if found.iter().filter(|(name, _)| [CONFIG, "levels/config.json"].contains(&&**name)).count()
        > 1
    {
        return Err(refusal(
            root,
            "there is both a config.json and a levels/config.json; keep one",
        ));
    }
    let mut levels: Vec<_> =
        found.iter().filter_map(|(name, _)| Some((level_name(name)?, name))).collect();
    levels.sort();
    if let Some([(_, one), (_, other)]) = levels.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(refusal(root, &format!("{one} and {other} are the same level; keep one")));
    }
    Ok(found)
}
