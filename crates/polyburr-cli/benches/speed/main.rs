//! Times polyburr as a whole process, and any peers given, in the same run. See docs/speed.md.

mod analysis;
mod engines;
mod explaining;
mod growth;
mod measure;
mod peers;
mod pictures;
mod workspace;

use std::path::PathBuf;

use clap::Parser;
use polyburr::{Vectors, catalogue};

use measure::Measure;
use peers::{Peer, Peers};

const PACKINGS: [(&str, Peer); 6] = [
    ("tetris-cube", Peer::Busche),
    ("bedlam", Peer::Busche),
    ("brother", Peer::Busche),
    ("pentominoes-3x4x5", Peer::Ssxcc),
    ("n25", Peer::Ssxcc),
    ("pentominoes-6x10", Peer::Sugyan),
];

#[derive(Parser)]
struct Options {
    /// Run only the rows whose name holds one of these
    filters: Vec<String>,
    /// BurrTools files to count with disassembly
    #[arg(long, num_args = 1..)]
    designs: Vec<PathBuf>,
    #[command(flatten)]
    peers: Peers,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let is_wanted =
        |name: &str| options.filters.is_empty() || options.filters.iter().any(|filter| name.contains(filter));
    println!(
        "Vectors: {}. Seconds on the clock, the best of several runs where they are short.\n",
        Vectors::Best.name()
    );
    println!("{:34}{:>9}{:>7}{:>12}{:>11}   peer", "", "1 thread", "MB", "nodes", "2 threads");

    let mut nodes = 0;
    for (name, peer) in PACKINGS.into_iter().filter(|(name, _)| is_wanted(name)) {
        nodes += row(name, &["count", name], || options.peers.count(peer, name));
    }
    if is_wanted("solve soma") {
        nodes += row("solve soma", &["solve", "soma"], || None);
    }
    let is_burr = |name: &&str| catalogue::get(name).unwrap().puzzle(0).unwrap().burr_length().is_some();
    for name in catalogue::names().filter(is_burr) {
        let title = format!("{name} (levels)");
        if is_wanted(&title) {
            nodes += row(&title, &["count", "--disassemble", name], || None);
        }
    }
    for design in &options.designs {
        let title = design.file_stem().unwrap().to_string_lossy();
        row(&title, &["count", "--disassemble", design.to_str().unwrap()], || options.peers.analyse(design));
    }
    if is_wanted("growth") {
        growth::measure();
    }
    println!("\nNode total of the built-in puzzles: {nodes}");
    if is_wanted("pictures") {
        let classics = ["soma", "antique-burr", "bills-baffling-burr", "tetris-cube"];
        classics.into_iter().for_each(|name| pictures::row(name, name));
        for design in &options.designs {
            pictures::row(&design.file_stem().unwrap().to_string_lossy(), design.to_str().unwrap());
        }
    }
    if is_wanted("engines") {
        engines::compare();
    }
    if is_wanted("explain") {
        explaining::time_repairs();
    }
    if is_wanted("workspace") {
        workspace::measure();
    }
    if is_wanted("rigid") {
        analysis::reject_rigid_assemblies();
    }
}

/// Prints one row, and returns its nodes.
fn row(title: &str, args: &[&str], peer: impl FnOnce() -> Option<(&'static str, Measure)>) -> u64 {
    let run = |threads| {
        Measure::best(
            env!("CARGO_BIN_EXE_polyburr"),
            &[args, &["--json", "--stats", "--threads", threads]].concat(),
            None,
        )
    };
    let (one, two) = (run("1"), run("2"));
    let result: serde_json::Value = serde_json::from_str(&one.output).unwrap();
    let nodes = result["stats"]["nodes"].as_u64().unwrap();
    let versus = peer().map(|(name, peer)| format!("{name} {:.3} s: {:.1}x", peer.seconds, peer.seconds / one.seconds));
    let (megabytes, gain) = (one.megabytes.max(two.megabytes), one.seconds / two.seconds);
    println!("{title:34}{:>9.3}{megabytes:>7.0}{nodes:>12}{gain:>10.2}x   {}", one.seconds, versus.unwrap_or_default());
    nodes
}
