//! The key that signs a team's broadcasts. It is made once and kept with the user's settings, so
//! that all of one user's processes have the same.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::{env, fs};

const PROGRAM: &str = "zappy_ai";

fn folder() -> io::Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", PROGRAM)?.config_dir().to_owned());
    let chosen = env::var_os("TILECAST_HOME").map(|home| PathBuf::from(home).join(PROGRAM));
    chosen.or_else(usual).ok_or_else(|| io::Error::other("there is no home folder"))
}

pub fn random() -> io::Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

/// The user's key, which is `new` if there is none yet.
pub fn load_or_keep(new: &str) -> io::Result<String> {
    let folder = folder()?;
    let path = folder.join("secret");
    let read_or_write = || {
        if !path.exists() {
            fs::create_dir_all(&folder)?;
            // Only its owner can read it. Of processes that start together, the first one's stays.
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            writeln!(file, "{new}")?;
            if let Err(clash) = file.persist_noclobber(&path)
                && clash.error.kind() != ErrorKind::AlreadyExists
            {
                return Err(clash.error);
            }
        }
        let key = fs::read_to_string(&path)?.trim_start_matches('\u{feff}').trim().to_owned();
        if key.is_empty() { Err(io::Error::other("it is empty")) } else { Ok(key) }
    };
    read_or_write().map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}
