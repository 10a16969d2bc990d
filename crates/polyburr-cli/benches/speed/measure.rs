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

/// One run of a program, or `None` if its binary was not given.
pub type Trial<'a> = &'a dyn Fn() -> Option<Measure>;

/// A program is run until it has had this long, or this many runs.
const ENOUGH_SECONDS: f64 = 5.0;
const ENOUGH_RUNS: usize = 20;

impl Measure {
    pub fn mean(program: impl AsRef<OsStr>, args: &[&str]) -> Self {
        let [mean] = Self::means([&|| Some(Self::once(&program, args, None))]);
        mean.unwrap()
    }

    /// The programs take turns, since a shared machine's speed drifts. The best of many short runs would flatter them
    /// beside a single long one, and the mean does not.
    pub fn means<const N: usize>(trials: [Trial; N]) -> [Option<Self>; N] {
        let total = |runs: &[Self]| runs.iter().map(|run| run.seconds).sum::<f64>();
        let mut all_runs = trials.map(|_| Vec::new());
        for _ in 0..ENOUGH_RUNS {
            for (trial, runs) in trials.iter().zip(&mut all_runs).filter(|(_, runs)| total(runs) < ENOUGH_SECONDS) {
                runs.extend(trial());
            }
        }
        all_runs.map(|mut runs| {
            let seconds = total(&runs) / runs.len() as f64;
            runs.pop().map(|last| Self { seconds, ..last })
        })
    }

    pub fn once(program: impl AsRef<OsStr>, args: &[&str], input: Option<&Path>) -> Self {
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
