//! One row of the main table: a command on one thread and on two, beside the released program and a peer.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::Measure;
use crate::measure::Trial;

/// The binary of an earlier release, if one was given.
pub static RELEASED: OnceLock<PathBuf> = OnceLock::new();

pub struct Row {
    pub nodes: u64,
    /// On one thread.
    pub seconds: f64,
    pub released_seconds: Option<f64>,
}

pub fn print_heading() {
    println!("{:40}{:>9}{:>7}{:>12}{:>11}{:>11}   peer", "", "1 thread", "MB", "nodes", "2 threads", "released");
}

pub fn row(title: &str, args: &[&str]) -> Row {
    row_with_peer(title, args, "", &|| None)
}

pub fn row_with_peer(title: &str, args: &[&str], peer_name: &str, peer: Trial) -> Row {
    let run = |program, threads| Some(Measure::once(program, &[args, &["--json", "--stats", threads]].concat(), None));
    let program = Path::new(env!("CARGO_BIN_EXE_polyburr"));
    let [one, two, released, peer] = Measure::means([
        &|| run(program, "--threads=1"),
        &|| run(program, "--threads=2"),
        &|| run(RELEASED.get()?, "--threads=1"),
        peer,
    ]);
    let (one, two) = (one.unwrap(), two.unwrap());
    assert!(one.exit_code < 2, "{title} gave no answer");
    let result: serde_json::Value = serde_json::from_str(&one.output).unwrap();
    let nodes = result["stats"]["nodes"].as_u64().unwrap();

    let before = released.as_ref().map_or_else(String::new, |old| match old.exit_code {
        2 => "refused".to_owned(),
        3 => format!("over {:.0}", old.seconds),
        _ => format!("{:.3}", old.seconds),
    });
    let versus = peer.map(|peer| format!("{peer_name} {:.3} s: {:.1}x", peer.seconds, peer.seconds / one.seconds));
    let (megabytes, gain, versus) =
        (one.megabytes.max(two.megabytes), one.seconds / two.seconds, versus.unwrap_or_default());
    println!("{title:40}{:>9.3}{megabytes:>7.0}{nodes:>12}{gain:>10.2}x{before:>11}   {versus}", one.seconds);
    Row {
        nodes,
        seconds: one.seconds,
        released_seconds: released.filter(|old| old.exit_code < 2).map(|old| old.seconds),
    }
}
