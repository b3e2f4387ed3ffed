//! Does the work of the `wasm-bindgen` program, whose version must be that in `Cargo.lock`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("expected FOLDER MODULE...")?;
    for module in arguments {
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
        bindgen.generate(&folder)?;
    }
    Ok(())
}
