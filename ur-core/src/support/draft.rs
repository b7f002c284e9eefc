//! A file that is being written, and has yet to replace its target.

use std::{fs::File, io, path::Path};

use tempfile::NamedTempFile;

pub(super) enum Draft {
    /// It has no name yet, so even a killed process leaves nothing behind.
    Nameless(File),
    /// For systems and file systems that have no such files.
    Hidden(NamedTempFile),
}

impl Draft {
    pub fn beside(target: &Path) -> io::Result<Self> {
        match nameless::create(folder_of(target)) {
            Some(file) => Ok(Self::Nameless(file)),
            None => hidden_beside(target, |name| File::create_new(name)).map(Self::Hidden),
        }
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Nameless(file) => file,
            Self::Hidden(file) => file.as_file(),
        }
    }

    pub fn replace(self, target: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        let name = match self {
            // A link cannot replace a file, so it takes a name of its own first.
            Self::Nameless(file) => hidden_beside(target, |name| nameless::link(&file, name))?.into_temp_path(),
            Self::Hidden(file) => file.into_temp_path(),
        };
        name.persist(target).map_err(|failure| failure.error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn hidden_beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".ur-").suffix(".partial").make_in(folder_of(target), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{
        ffi::CString,
        fs::File,
        io,
        os::{
            fd::AsRawFd,
            unix::{ffi::OsStrExt, fs::OpenOptionsExt},
        },
        path::Path,
    };

    pub fn create(folder: &Path) -> Option<File> {
        let file = File::options().write(true).custom_flags(libc::O_TMPFILE).open(folder).ok()?;
        // Without /proc it could never be given a name.
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let (from, to) = (CString::new(handle(file))?, CString::new(name.as_os_str().as_bytes())?);
        let here = libc::AT_FDCWD;
        // SAFETY: both strings end in NUL and outlive the call.
        let status = unsafe { libc::linkat(here, from.as_ptr(), here, to.as_ptr(), libc::AT_SYMLINK_FOLLOW) };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, io::Write};

    use super::*;

    #[test]
    fn either_kind_replaces_the_target_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("file");
        let hidden = Draft::Hidden(hidden_beside(&target, |name| File::create_new(name)).unwrap());
        for (draft, text) in [(Draft::beside(&target).unwrap(), "first"), (hidden, "second")] {
            draft.file().write_all(text.as_bytes()).unwrap();
            draft.replace(&target).unwrap();
            assert_eq!(fs::read_to_string(&target).unwrap(), text);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_draft_that_is_never_tidied_leaves_nothing_where_files_can_be_nameless() {
        let folder = tempfile::tempdir().unwrap();
        std::mem::forget(Draft::beside(&folder.path().join("file")).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count() == 0, nameless::create(folder.path()).is_some());
    }
}
