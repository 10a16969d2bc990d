//! The levels that `design` reaches on cubes with one hidden hole. See docs/designing.md.

use std::path::Path;

use serde_json::Value;

use crate::Measure;
use crate::peers::Peers;

/// By side of the cube, for 3 to 6 pieces: the highest among the files of Chen, Wang, Song and Bickel (SIGGRAPH 2022).
const PUBLISHED: [(u32, [u64; 4]); 3] = [(4, [8, 6, 8, 5]), (5, [11, 16, 14, 13]), (6, [15, 20, 27, 17])];
const SEEDS: u64 = 5;

/// An hour: a minute for each seed.
pub fn table(peers: &Peers) {
    for (side, published) in PUBLISHED {
        for (pieces, published) in (3..).zip(published) {
            let levels = Vec::from_iter((1..=SEEDS).map(|seed| level(peers, (side, pieces), seed, 60)));
            let mut sorted = levels.clone();
            sorted.sort_unstable();
            let median = sorted[sorted.len() / 2];
            println!("{side}x{side}x{side} in {pieces}: median {median}, published {published}, by seed {levels:?}");
        }
    }
}

/// Twenty minutes.
pub fn records(peers: &Peers) {
    for (side, pieces) in [(5, 4), (6, 5)] {
        println!("{side}x{side}x{side} in {pieces}, in ten minutes: {}", level(peers, (side, pieces), 1, 600));
    }
}

/// BurrTools must agree, if its binary was given.
fn level(peers: &Peers, (side, pieces): (u32, u32), seed: u64, seconds: u32) -> u64 {
    let name = format!("{side}x{side}x{side}-{pieces}-{seed}-{seconds}.xmpuzzle");
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let options =
        format!("--target={side}x{side}x{side} --pieces={pieces} --holes=1 --seed={seed} --time-limit={seconds}");
    let args =
        Vec::from_iter(["design", "--json", "--out", file.to_str().unwrap()].into_iter().chain(options.split(' ')));
    let design: Value =
        serde_json::from_str(&Measure::once(env!("CARGO_BIN_EXE_polyburr"), &args, None).output).unwrap();
    let level = design["level"].as_u64().unwrap();
    if let Some(levels) = peers.levels(&file) {
        assert_eq!(levels, [level], "BurrTools disagrees on {}", file.display());
    }
    level
}
