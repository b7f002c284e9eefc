//! Writes `include/*.h` from the C API's source. With `--check`, fails instead if one is stale.

mod sections;

use std::{
    collections::BTreeSet,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use cbindgen::{Bindings, Builder, Config};
use sections::{Section, words};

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

/// Makes `part` hold the `listed` declarations of `all`.
fn select(part: &mut Bindings, all: &Bindings, listed: &[String]) {
    let place = |name: &str| listed.iter().position(|listed| listed == name);
    part.constants = all.constants.iter().filter(|it| place(it.path.name()).is_some()).cloned().collect();
    part.constants.sort_by_key(|it| place(it.path.name()));
    part.functions = all.functions.iter().filter(|it| place(it.path.name()).is_some()).cloned().collect();
    part.functions.sort_by_key(|it| place(it.path.name()));
    // Types keep cbindgen's order, in which each follows those that it holds.
    part.items = all.items.iter().filter(|it| place(it.deref().name()).is_some()).cloned().collect();
}

/// The text of the `listed` declarations and of those that they need, as far as they are still `unwritten`.
fn section(
    part: &mut Bindings,
    all: &Bindings,
    unwritten: &mut BTreeSet<&str>,
    mut listed: Vec<String>,
) -> Result<String> {
    listed.retain(|name| unwritten.remove(name.as_str()));
    loop {
        select(part, all, &listed);
        let text = text_of(part)?;
        let code = text.lines().filter(|line| !line.trim_start().starts_with(['*', '/']));
        let needed: Vec<_> = code.flat_map(words).filter(|word| unwritten.remove(*word)).map(str::to_owned).collect();
        if needed.is_empty() {
            return Ok(text);
        }
        listed.extend(needed);
    }
}

fn with_version(text: &str) -> String {
    text.replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
        .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
        .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
}

/// cbindgen writes each section by itself, and then the opening comment, guard and includes around them all.
fn header(source: &Path, settings: &Path) -> Result<String> {
    let mut config = Config::from_file(settings.join(SETTINGS))?;
    let builder = Builder::new().with_config(config.clone()).with_src(source);
    let (all, mut part) = (builder.clone().generate()?, builder.generate()?);
    let sections = sections::read(&settings.join(SECTIONS), source.parent().ok_or("the source has no folder")?)?;
    let mut unwritten: BTreeSet<_> = all.constants.iter().map(|it| it.path.name()).collect();
    unwritten.extend(all.items.iter().map(|it| it.deref().name()));
    unwritten.extend(all.functions.iter().map(|it| it.path.name()));

    let macros = with_version(&config.after_includes.take().unwrap_or_default());
    part.config =
        Config { header: None, include_guard: None, sys_includes: vec![], includes: vec![], ..config.clone() };
    let (mut contents, mut body) = (String::new(), String::new());
    for (number, Section { title, names }) in (1..).zip(sections) {
        let (rule, text) = ("=".repeat(100), section(&mut part, &all, &mut unwritten, names)?);
        contents += &format!(" * {number:2}. {title}\n");
        body += &format!("\n/* {rule}\n * {number}. {title}\n * {rule} */\n\n{}\n", text.trim());
    }
    if let Some(name) = unwritten.first() {
        return Err(format!("{name} is in no section: add its file to {}", settings.join(SECTIONS).display()).into());
    }

    config.header = Some(format!("{}\n\n/* Contents\n *\n{contents} */", config.header.unwrap_or_default()));
    config.after_includes =
        Some(format!("{macros}\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n{body}\n#ifdef __cplusplus\n}}\n#endif"));
    part.config = config;
    select(&mut part, &all, &[]);
    text_of(&part)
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
