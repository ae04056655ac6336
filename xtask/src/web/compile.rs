//! Compiles the game to WebAssembly, and writes the JavaScript that loads it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::program::{cargo_at, line_of, repository, target};

const TRIPLE: &str = "wasm32-unknown-unknown";
/// Within the user's cache folder: where a machine without rustup keeps a second toolchain.
const SPARE_TOOLCHAIN: &str = "tilecast/wasm-rust-1.96.0";

fn has_target(rustc: &Path) -> bool {
    let answer =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TRIPLE]).output();
    answer.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir())
}

/// A cargo whose compiler has the standard library for WebAssembly.
fn wasm_cargo() -> Result<Command> {
    if has_target(Path::new("rustc")) {
        return Ok(cargo_at("cargo"));
    }
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let spare = cache.or_else(|| Some(env::home_dir()?.join(".cache"))).unwrap_or_default();
    let spare = spare.join(SPARE_TOOLCHAIN);
    if !has_target(&spare.join("bin/rustc")) {
        bail!(
            "Rust's WebAssembly target is not installed. Install it with\n\n    \
             rustup target add {TRIPLE}\n\n\
             or, without rustup,\n\n    \
             micromamba create -p {} -c conda-forge rust=1.96.0 rust-std-{TRIPLE}=1.96.0",
            spare.display()
        );
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([spare.join("bin")].into_iter().chain(env::split_paths(&path)))?;
    let mut cargo = cargo_at(spare.join("bin/cargo"));
    cargo.env("PATH", path).env_remove("LD_LIBRARY_PATH");
    Ok(cargo)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.current_dir(repository()).status();
    ensure!(
        status.with_context(|| format!("cannot run {}", line_of(command)))?.success(),
        "{} failed",
        line_of(command)
    );
    Ok(())
}

/// Gives the folder that holds them.
pub fn module_and_bindings() -> Result<PathBuf> {
    let (mut game, folder) = (wasm_cargo()?, target().join("wasm"));
    game.args(["rustc", "--package", "karakale", "--lib", "--crate-type", "cdylib"]);
    game.args(["--profile", "web", "--target", TRIPLE, "--target-dir"]).arg(&folder);
    // The variable displaces the flag in .cargo/config.toml.
    if let Ok(flags) = env::var("RUSTFLAGS") {
        game.env("RUSTFLAGS", format!("{flags} -C target-feature=+simd128"));
    }
    let bindgen = |verb| {
        let mut cargo = cargo_at(env!("CARGO"));
        cargo.args([verb, "--quiet", "--package", "xtask", "--bin", "bindgen"]);
        cargo.args(["--features", "wasm-bindgen-cli-support"]);
        cargo
    };
    std::thread::scope(|scope| {
        // It fills the core that the game's last crates leave idle. A failure shows again below.
        scope.spawn(|| bindgen("build").current_dir(repository()).output());
        run(&mut game)
    })?;

    let (module, bindings) =
        (folder.join(TRIPLE).join("web/karakale.wasm"), folder.join("bindings"));
    run(bindgen("run").arg("--").arg(module).arg(&bindings))?;
    Ok(bindings)
}
