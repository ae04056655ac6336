//! Running other programs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

pub fn target() -> PathBuf {
    let named = std::env::var_os("CARGO_TARGET_DIR").and_then(|it| std::path::absolute(it).ok());
    named.unwrap_or_else(|| repository().join("target"))
}

/// A program from the same target folder as this one.
pub fn built(profile: &str, program: &str) -> Command {
    let xtask = std::env::current_exe().expect("a running program has a path");
    Command::new(xtask.with_file_name("..").join(profile).join(program))
}

static USES_DEV_BUILD: AtomicBool = AtomicBool::new(false);

pub fn use_dev_build() {
    USES_DEV_BUILD.store(true, Ordering::Relaxed);
}

pub fn uses_dev_build() -> bool {
    USES_DEV_BUILD.load(Ordering::Relaxed)
}

/// A program of the release build, or of the tests' under `--dev`.
pub fn chosen(program: &str) -> Command {
    built(if uses_dev_build() { "debug" } else { "release" }, program)
}

pub fn karakale() -> Command {
    chosen("karakale")
}

/// A cargo that builds as one started from a shell would. The variables that `cargo run` gave this
/// program would make it build some dependencies, and all above them, over again.
pub fn cargo_at(path: impl AsRef<OsStr>) -> Command {
    let mut cargo = Command::new(path);
    let is_of_xtask = |name: &OsString| {
        name.to_str()
            .is_some_and(|it| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
    };
    for name in std::env::vars_os().map(|(name, _)| name).filter(is_of_xtask) {
        cargo.env_remove(name);
    }
    cargo
}

/// For messages. `Debug` would bury it under the environment.
pub fn line_of(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    format!("`{}`", words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" "))
}

/// What a command printed. Failing is an error that quotes it.
pub fn output(command: &mut Command) -> Result<String> {
    let result = command.output().with_context(|| format!("cannot run {}", line_of(command)))?;
    let [printed, complaints] =
        [&result.stdout, &result.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(
        result.status.success(),
        "{} ended with {}\n{printed}{complaints}",
        line_of(command),
        result.status
    );
    Ok(printed.trim().to_owned())
}

pub fn json(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(&output(command.arg("--json"))?)?)
}

/// Not a number if the value is missing, so that every comparison with it fails.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

/// A child that does not outlive its owner.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.spawn().with_context(|| format!("cannot run {}", line_of(command)))?))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
