//! Writes `include/*.h` from the C API's source. With `--check`, fails instead if one is stale.

mod sections;

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use cbindgen::{Bindings, Builder, Config};
use sections::Section;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SETTINGS: &str = "cbindgen.toml";
const SECTIONS: &str = "sections.txt";

/// Each header's name, its source, and the folder of its settings. A module with settings has a header of its own.
fn headers(ffi: &Path) -> Result<Vec<(String, PathBuf, PathBuf)>> {
    let mut headers = vec![("royalur.h".to_owned(), ffi.join("src/lib.rs"), ffi.to_owned())];
    for entry in fs::read_dir(ffi.join("src"))? {
        let entry = entry?;
        let (name, folder) = (entry.file_name(), entry.path());
        if folder.join(SETTINGS).is_file() {
            headers.push((format!("{}.h", name.display()), folder.join("mod.rs"), folder));
        }
    }
    Ok(headers)
}

fn text_of(bindings: &Bindings) -> Result<String> {
    let mut bytes = Vec::new();
    bindings.write(&mut bytes);
    Ok(String::from_utf8(bytes)?)
}

/// cbindgen writes each section by itself, and then the opening comment, guard and includes around them all.
fn header(source: &Path, settings: &Path) -> Result<String> {
    let mut config = Config::from_file(settings.join(SETTINGS))?;
    let mut bindings = Builder::new().with_config(config.clone()).with_src(source).generate()?;
    let sections = sections::read(&settings.join(SECTIONS), source.parent().ok_or("the source has no folder")?)?;
    let mut constants = std::mem::take(&mut bindings.constants);
    let mut types = std::mem::take(&mut bindings.items);
    let mut functions = std::mem::take(&mut bindings.functions);

    bindings.config =
        Config { header: None, include_guard: None, sys_includes: vec![], includes: vec![], ..config.clone() };
    let (mut contents, mut body) = (String::new(), String::new());
    for (number, Section { title, names }) in (1..).zip(&sections) {
        let place = |name: &str| names.iter().position(|listed| listed == name);
        bindings.constants = constants.extract_if(.., |it| place(it.path.name()).is_some()).collect();
        bindings.functions = functions.extract_if(.., |it| place(it.path.name()).is_some()).collect();
        bindings.constants.sort_by_key(|it| place(it.path.name()));
        bindings.functions.sort_by_key(|it| place(it.path.name()));
        // Types keep cbindgen's order, in which each follows those that it holds.
        bindings.items = types.extract_if(.., |it| place(it.deref().name()).is_some()).collect();

        let rule = "=".repeat(100);
        contents += &format!(" * {number:2}. {title}\n");
        body += &format!("\n/* {rule}\n * {number}. {title}\n * {rule} */\n\n{}\n", text_of(&bindings)?.trim());
    }

    let left_out = constants.iter().map(|it| it.path.name());
    let left_out = left_out.chain(types.iter().map(|it| it.deref().name()));
    if let Some(name) = left_out.chain(functions.iter().map(|it| it.path.name())).next() {
        return Err(format!("{name} is in no section: add its file to {}", settings.join(SECTIONS).display()).into());
    }

    config.header = Some(format!("{}\n\n/* Contents\n *\n{contents} */", config.header.unwrap_or_default()));
    config.after_includes =
        Some(format!("\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n{body}\n#ifdef __cplusplus\n}}\n#endif"));
    (bindings.config, bindings.constants, bindings.items, bindings.functions) = (config, vec![], vec![], vec![]);
    text_of(&bindings)
}

fn main() -> Result<()> {
    let check = std::env::args().any(|argument| argument == "--check");
    let here = std::env::current_dir()?;
    let root =
        here.ancestors().find(|folder| folder.join("ur-ffi").is_dir()).ok_or("run this inside the repository")?;
    for (name, source, settings) in headers(&root.join("ur-ffi"))? {
        let fresh = header(&source, &settings)?;
        let path = root.join("include").join(&name);
        if fs::read_to_string(&path).is_ok_and(|committed| committed == fresh) {
            continue;
        }
        if check {
            return Err(format!("include/{name} is stale: run `cargo run -p ur-headers`").into());
        }
        fs::write(path, fresh)?;
    }
    Ok(())
}
