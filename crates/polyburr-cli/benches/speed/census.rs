//! Searches over libraries of sticks, with disassembly. See docs/census.md.

use crate::row;

/// These parts of the largest stand for all.
const SAMPLE: [u32; 2] = [250, 750];
const PARTS: u32 = 1000;

pub fn file(name: &str) -> String {
    format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR"))
}

pub fn measure() {
    for name in ["census-notchable", "census-solid"] {
        row(name, &["count", "--disassemble", &file(name)]);
    }
    let parts = SAMPLE.map(|part| {
        let part = format!("--part={part}/{PARTS}");
        row(&format!("census-all {part}"), &["count", "--disassemble", &file("census-all"), &part])
    });
    let hours = |seconds: f64| seconds * f64::from(PARTS) / SAMPLE.len() as f64 / 3600.0;
    let before: Option<f64> = parts.iter().map(|part| part.released_seconds).sum();
    let before = before.map(|seconds| format!(", and {:.1} as released", hours(seconds))).unwrap_or_default();
    println!("census-all in full: {:.1} core-hours{before}", hours(parts.iter().map(|part| part.seconds).sum()));
}
