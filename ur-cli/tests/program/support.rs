//! A folder of its own for each test, and the program running in it.

use std::{
    env, fs,
    io::Write,
    path::PathBuf,
    process::{Command, Output, Stdio},
    thread,
};

use serde_json::Value;
use tempfile::TempDir;

pub const START: &str = "4xx2/8/4xx2 l 7 0 7 0";

/// The `ur` under test: the one that cargo built, unless `UR_UNDER_TEST` names another, such as pip's.
pub fn program() -> String {
    env::var("UR_UNDER_TEST").unwrap_or_else(|_| env!("CARGO_BIN_EXE_ur").to_owned())
}

/// Holds the working folder, the table cache and the kept games.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        fs::read_dir(self.path(folder)).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("NO_COLOR").env("TERM", "xterm").env("LC_ALL", "C");
        command.env("UR_CACHE_DIR", self.path("cache")).env("XDG_STATE_HOME", self.path("state"));
        command.env("LOCALAPPDATA", self.path("state"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The program, with arguments split as a shell would.
    pub fn ur(&self, arguments: &str) -> Command {
        let mut command = self.command(&program());
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.ur(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may stop before it has read everything.
        thread::spawn(move || stdin.write_all(&input).is_ok());
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn objects(self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn object(self) -> Value {
        let [object] = self.objects().try_into().unwrap();
        object
    }

    /// Status 2 and one line, which has `cause` in it.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.stderr.lines().count()), (Some(2), 1), "{self:?}");
        assert!(self.stderr.starts_with("ur: ") && self.stderr.contains(cause), "no {cause:?} in {self:?}");
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
