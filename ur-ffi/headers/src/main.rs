//! Writes `include/*.h` from the C API's source. With `--check`, fails instead if one is stale.

use std::{
    error::Error,
    fs, io,
    path::{Path, PathBuf},
};

const SETTINGS: &str = "cbindgen.toml";

/// Each header's name, source and cbindgen settings. A module with settings of its own has a header of its own.
fn headers(ffi: &Path) -> io::Result<Vec<(String, PathBuf, PathBuf)>> {
    let mut headers = vec![("royalur.h".to_owned(), ffi.join("src/lib.rs"), ffi.join(SETTINGS))];
    for entry in fs::read_dir(ffi.join("src"))? {
        let entry = entry?;
        let (name, folder) = (entry.file_name(), entry.path());
        if folder.join(SETTINGS).is_file() {
            headers.push((format!("{}.h", name.display()), folder.join("mod.rs"), folder.join(SETTINGS)));
        }
    }
    Ok(headers)
}

fn main() -> Result<(), Box<dyn Error>> {
    let check = std::env::args().any(|argument| argument == "--check");
    let here = std::env::current_dir()?;
    let root =
        here.ancestors().find(|folder| folder.join("ur-ffi").is_dir()).ok_or("run this inside the repository")?;
    for (header, source, settings) in headers(&root.join("ur-ffi"))? {
        let config = cbindgen::Config::from_file(settings)?;
        let mut fresh = Vec::new();
        cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut fresh);
        let path = root.join("include").join(&header);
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
