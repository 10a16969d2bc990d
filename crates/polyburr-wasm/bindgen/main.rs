//! Does what `wasm-bindgen --target web --out-dir FOLDER MODULE` does.
//!
//! That program must have exactly the version of the wasm-bindgen crate, and brings a web server and TLS with it.
//! This one takes its version from the same lock file, and builds in a fraction of the time.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a .wasm file and a folder".into()) };
    Ok(Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?)
}
