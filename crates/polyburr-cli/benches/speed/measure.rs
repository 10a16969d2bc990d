//! The time and the peak memory of a process.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Measure {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
    pub exit_code: i32,
}

impl Measure {
    /// The quickest of as many runs as begin within two seconds, up to twenty.
    pub fn best(program: impl AsRef<OsStr>, args: &[&str], input: Option<&Path>) -> Self {
        let start = Instant::now();
        let runs = (0..20).take_while(|&run| run == 0 || start.elapsed().as_secs() < 2);
        runs.map(|_| Self::once(program.as_ref(), args, input)).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
    }

    fn once(program: &OsStr, args: &[&str], input: Option<&Path>) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut command = Command::new(program);
        command.args(args).stdout(output.reopen().unwrap()).stderr(Stdio::null());
        command.stdin(input.map_or_else(Stdio::null, |input| File::open(input).unwrap().into()));
        let start = Instant::now();
        let ending = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")).wait4().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        // Past 1, the exit code tells of a refusal or a stop. Only a run with a time limit is not expected to finish.
        let (exit_code, may_fail) =
            (ending.status.code().unwrap_or(-1), args.iter().any(|arg| arg.starts_with("--time-limit")));
        assert!((0..=if may_fail { 3 } else { 1 }).contains(&exit_code), "{command:?}: {}", ending.status);
        let output = String::from_utf8_lossy(&fs::read(output.path()).unwrap()).into_owned();
        Self { seconds, megabytes: ending.rusage.maxrss as f64 / f64::from(1 << 20), output, exit_code }
    }
}
