//! One row of the main table: a command on one thread and on two, beside the released program and a peer.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::Measure;

/// The binary of an earlier release, if one was given.
pub static RELEASED: OnceLock<PathBuf> = OnceLock::new();
/// It is stopped after so many seconds, or so many times what the row takes now if that is more.
const PATIENCE: (f64, f64) = (10.0, 30.0);

pub struct Row {
    pub nodes: u64,
    /// On one thread.
    pub seconds: f64,
    pub released_seconds: Option<f64>,
}

pub fn print_heading() {
    println!("{:40}{:>9}{:>7}{:>12}{:>11}{:>11}   peer", "", "1 thread", "MB", "nodes", "2 threads", "released");
}

pub fn row(title: &str, args: &[&str], peer: impl FnOnce() -> Option<(&'static str, Measure)>) -> Row {
    let args = |more: &[&'static str]| [args, &["--json", "--stats"], more].concat();
    let run = |threads| Measure::best(env!("CARGO_BIN_EXE_polyburr"), &args(&[threads]), None);
    let (one, two) = (run("--threads=1"), run("--threads=2"));
    let result: serde_json::Value = serde_json::from_str(&one.output).unwrap();
    let nodes = result["stats"]["nodes"].as_u64().unwrap();

    let patience = PATIENCE.0.max(PATIENCE.1 * one.seconds).ceil();
    let limit = format!("--time-limit={patience}");
    let released =
        RELEASED.get().map(|old| Measure::best(old, &[&args(&["--threads=1"])[..], &[&limit]].concat(), None));
    let before = released.as_ref().map_or_else(String::new, |old| match old.exit_code {
        2 => "refused".to_owned(),
        3 => format!("over {patience}"),
        _ => format!("{:.3}", old.seconds),
    });
    let versus = peer().map(|(name, peer)| format!("{name} {:.3} s: {:.1}x", peer.seconds, peer.seconds / one.seconds));
    let (megabytes, gain, versus) =
        (one.megabytes.max(two.megabytes), one.seconds / two.seconds, versus.unwrap_or_default());
    println!("{title:40}{:>9.3}{megabytes:>7.0}{nodes:>12}{gain:>10.2}x{before:>11}   {versus}", one.seconds);
    Row {
        nodes,
        seconds: one.seconds,
        released_seconds: released.filter(|old| old.exit_code < 2).map(|old| old.seconds),
    }
}
