//! `bindgen MODULE FOLDER`: writes the JavaScript that a WebAssembly module needs, with its types.
//! It is the part of the `wasm-bindgen` program that we use, and always of the version in the lock.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    bindgen.omit_default_module_path(true).generate(folder)
}
