//! Runs the binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

/// Only a hung program takes this long; it turns the hang into a failure.
const PATIENCE: Duration = Duration::from_secs(30);

/// The program with these words as its arguments, and pipes on all its streams.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pencilmark"));
    command.args(arguments.split_whitespace()).env_remove("PENCILMARK_SIMD");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str, input: &str) -> Run {
    Run::of(&mut command(arguments), input)
}

/// Runs in a fresh folder that holds `files`.
pub fn run_among(files: &[(&str, &str)], arguments: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Run::of(command(arguments).current_dir(&folder), input)
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The program may rightly end before it has read everything.
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, lines: &[&str]) -> Self {
        assert_eq!(self.lines(), lines, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn remarks(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no `{part}` in:\n{}", self.stderr);
        self
    }

    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The program while it runs. It is killed if a test fails first.
pub struct Live {
    child: Child,
    lines: Option<Receiver<String>>,
}

impl Live {
    pub fn start(arguments: &str) -> Self {
        let mut child = command(arguments).spawn().unwrap();
        let stdout: ChildStdout = child.stdout.take().unwrap();
        let (sender, lines) = sync_channel(0);
        thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|l| sender.send(l.unwrap()))
        });
        Self { child, lines: Some(lines) }
    }

    pub fn send(&mut self, text: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{text}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// `None` once the output has ended.
    pub fn receive(&mut self) -> Option<String> {
        let line = self.lines.as_ref().unwrap().recv_timeout(PATIENCE);
        assert_ne!(line, Err(std::sync::mpsc::RecvTimeoutError::Timeout), "the program is silent");
        line.ok()
    }

    pub fn close_output(&mut self) {
        self.lines = None;
    }

    #[cfg(unix)]
    pub fn interrupt(&self) {
        self.signal("INT");
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the end, and returns the exit code and standard error.
    pub fn finish(mut self) -> (Option<i32>, String) {
        let pause = Duration::from_millis(5);
        for _ in 0..PATIENCE.as_millis() / pause.as_millis() {
            if let Some(status) = self.child.try_wait().unwrap() {
                let mut stderr = String::new();
                self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
                return (status.code(), stderr);
            }
            thread::sleep(pause);
        }
        panic!("the program does not end");
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
