//! Writes `include/*.h` from the C API's source. With `--check`, fails instead if one is stale.

use std::{error::Error, fs};

/// Each header, with the module of ur-ffi that it declares and that module's cbindgen settings.
const HEADERS: [(&str, &str, &str); 1] = [("royalur.h", "src/lib.rs", "cbindgen.toml")];

fn main() -> Result<(), Box<dyn Error>> {
    let check = std::env::args().any(|argument| argument == "--check");
    let here = std::env::current_dir()?;
    let root =
        here.ancestors().find(|folder| folder.join("ur-ffi").is_dir()).ok_or("run this inside the repository")?;
    for (header, source, settings) in HEADERS {
        let ffi = root.join("ur-ffi");
        let config = cbindgen::Config::from_file(ffi.join(settings))?;
        let mut fresh = Vec::new();
        cbindgen::Builder::new().with_config(config).with_src(ffi.join(source)).generate()?.write(&mut fresh);
        let path = root.join("include").join(header);
        if fs::read(&path).is_ok_and(|committed| committed == fresh) {
            continue;
        }
        if check {
            return Err(format!("include/{header} is stale: run `cargo run -p ur-headers`").into());
        }
        fs::write(path, fresh)?;
    }
    Ok(())
}
