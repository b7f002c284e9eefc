//! Writing a file so that a failure damages nothing.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{self, Component, Path, PathBuf, Prefix},
};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// As many as Linux follows.
const LINKS_MAX: usize = 40;
const DRAFT_SUFFIX: &str = ".partial";
/// So many letters of a file's name leave room in its draft's name for the rest.
const DRAFT_NAME_LETTERS: usize = 56;

/// Writes a hidden draft and renames it, so that `path` is either whole or as it was. On Windows, a file that is open
/// is missing for an instant between the two.
///
/// A link is followed. An existing file keeps its permissions, and is refused if they forbid writing. A device or pipe
/// is written directly. An [`Error`] that `fill` wraps in [`io::Error::other`] comes back as it was.
pub fn replace(path: &Path, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
    let write = || {
        if is_stream(path) {
            return write_buffered(&open_stream(path)?, fill);
        }
        let target = follow_links(path);
        let mut draft = draft_for(&target)?;
        write_buffered(draft.as_file(), fill)?;
        sync(draft.as_file())?;
        rename_over(draft.path(), &target)?;
        draft.disable_cleanup(true);
        Ok(())
    };
    write().map_err(|cause: io::Error| cause.downcast().unwrap_or_else(|cause| Error::io("write", path, cause)))
}

/// Like [`replace`], for a `finished` file that you wrote yourself beside [`follow_links`]`(path)`.
pub fn move_into_place(finished: &Path, path: &Path) -> Result<()> {
    let rename = || {
        let target = follow_links(path);
        let file = File::options().write(true).open(finished)?;
        inherit_permissions(&file, &target)?;
        sync(&file)?;
        rename_over(finished, &target)
    };
    rename().map_err(|cause| Error::io("write", path, cause))
}

/// Fails now, rather than after a long job, if [`replace`] could not begin. Nothing is changed.
pub fn check_writable(path: &Path) -> Result<()> {
    // Merely opening a pipe would end it for its reader.
    if is_stream(path) {
        return Ok(());
    }
    draft_for(&follow_links(path)).map(drop).map_err(|cause| Error::io("write", path, cause))
}

/// The file that writing to `path` would write, which need not exist yet.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..LINKS_MAX {
        let Ok(linked) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(linked);
    }
    path
}

/// Removes the drafts that killed processes left for `path`. Nobody may be writing it.
pub(crate) fn remove_drafts(path: &Path) {
    let prefix = draft_prefix(path);
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(DRAFT_SUFFIX)) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Whether it names a device or a pipe, which is written directly and cannot be read back.
#[doc(hidden)]
pub fn is_stream(path: &Path) -> bool {
    if cfg!(windows) {
        // There the name tells: `NUL` has no metadata, and asking for a pipe's would use up its connection.
        let path = path::absolute(path).unwrap_or_default();
        let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
        return matches!(prefix.kind(), Prefix::DeviceNS(device) if !device.as_encoded_bytes().ends_with(b":"));
    }
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Opens it for writing, without the truncation that Windows refuses for a device.
#[doc(hidden)]
pub fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// Waits until the file is on its disk.
#[doc(hidden)]
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // There `sync_all` asks the drive itself to flush, which a network share refuses.
        #[cfg(target_os = "macos")]
        Err(cause) if cause.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) => {
            Ok(rustix::fs::fsync(file)?)
        }
        result => result,
    }
}

fn rename_over(new: &Path, target: &Path) -> io::Result<()> {
    match fs::rename(new, target) {
        // Windows will not replace a file that is mapped, as an open table is, but it will rename one.
        Err(cause) if cfg!(windows) && cause.kind() == io::ErrorKind::PermissionDenied && target.is_file() => {
            rename_in_two_steps(new, target)
        }
        result => result,
    }
}

/// Moves the old file aside as a draft, which is then removed unless the system forbids that too.
fn rename_in_two_steps(new: &Path, target: &Path) -> io::Result<()> {
    let mut old = with_draft_name(target, |name| fs::rename(target, name))?;
    fs::rename(new, target).map_err(|cause| {
        old.disable_cleanup(true);
        match fs::rename(old.path(), target) {
            Ok(()) => cause,
            Err(_) => io::Error::new(cause.kind(), format!("{cause}; the old file is now {}", old.path().display())),
        }
    })
}

fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    // `create_new` gives the permissions of any new file, where a temporary file would be private.
    let draft = with_draft_name(target, |name| File::create_new(name))?;
    inherit_permissions(draft.as_file(), target)?;
    Ok(draft)
}

fn with_draft_name<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(&draft_prefix(target)).suffix(DRAFT_SUFFIX).make_in(folder_of(target), make)
}

fn draft_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!(".{}.", String::from_iter(name.chars().take(DRAFT_NAME_LETTERS)))
}

/// Also refuses a target that may not be written, since renaming asks only the folder's permission.
fn inherit_permissions(file: &File, target: &Path) -> io::Result<()> {
    match File::options().append(true).open(target) {
        Ok(existing) => file.set_permissions(existing.metadata()?.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_buffered(file: &File, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game é.txt");
        replace(&path, |file| file.write_all(b"old")).unwrap();
        let failing = |file: &mut (dyn Write + Send)| {
            file.write_all(b"half")?;
            Err(io::Error::other(Error::new(ErrorKind::Cancelled, "cancelled")))
        };
        assert_eq!(replace(&path, failing).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn renaming_in_two_steps_leaves_one_whole_file() {
        let folder = tempfile::tempdir().unwrap();
        let [new, target] = ["new", "target"].map(|name| folder.path().join(name));
        let state = || (fs::read_to_string(&target).unwrap(), fs::read_dir(folder.path()).unwrap().count());
        fs::write(&target, "old").unwrap();
        rename_in_two_steps(&new, &target).unwrap_err();
        assert_eq!(state(), ("old".into(), 1));
        fs::write(&new, "new").unwrap();
        rename_in_two_steps(&new, &target).unwrap();
        assert_eq!(state(), ("new".into(), 1));
    }

    #[test]
    fn the_null_device_is_written_directly() {
        let null = Path::new(if cfg!(windows) { "NUL" } else { "/dev/null" });
        assert!(is_stream(null) && !is_stream(Path::new("Cargo.toml")) && !is_stream(Path::new("missing")));
        replace(null, |file| file.write_all(b"nothing")).unwrap();
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_keeps_the_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        std::os::unix::fs::symlink("file", &link).unwrap();
        for text in ["where there was no file", "over the first"] {
            replace(&link, |out| out.write_all(text.as_bytes())).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_permissions_and_a_new_one_gets_the_usual() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let [path, plain] = ["\u{e9}".repeat(127), "plain".into()].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        replace(&path, |_| Ok(())).unwrap();
        fs::write(&plain, "moved").unwrap();
        assert_eq!(mode(&path), mode(&plain));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        replace(&path, |_| Ok(())).unwrap();
        assert_eq!(mode(&path), 0o640);
        move_into_place(&plain, &path).unwrap();
        assert_eq!((mode(&path), fs::read_to_string(&path).unwrap().as_str()), (0o640, "moved"));
    }

    #[test]
    fn a_check_changes_nothing_and_finds_what_would_fail() {
        let folder = tempfile::tempdir().unwrap();
        check_writable(&folder.path().join("new")).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        for path in [folder.path(), &folder.path().join("missing/new")] {
            assert_eq!(check_writable(path).unwrap_err().kind(), ErrorKind::Io);
        }
    }

    #[test]
    fn only_a_files_own_drafts_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let [path, other] = ["a.table", "b.table"].map(|name| folder.path().join(name));
        let [own, foreign] = [&path, &other].map(|path| draft_for(path).unwrap().into_temp_path());
        remove_drafts(&path);
        assert!(!own.exists() && foreign.exists());
    }
}
