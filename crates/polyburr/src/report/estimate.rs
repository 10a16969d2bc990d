//! An estimate as JSON.

use serde::Serialize;

use super::answer::json;
use crate::run::{Estimate, Guess};

#[derive(Serialize)]
struct EstimateJson {
    probes: u64,
    stopped: bool,
    assemblies: GuessesJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<GuessesJson>,
    core_seconds: GuessJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct GuessesJson {
    fixed: GuessJson,
    up_to_rotation: GuessJson,
    up_to_mirror: GuessJson,
}

#[derive(Serialize)]
struct GuessJson {
    likely: f64,
    low: f64,
    high: Option<f64>,
}

impl Estimate {
    /// The JSON of `polyburr count --estimate --json`.
    pub fn to_json(&self) -> String {
        let one = |Guess { likely, low, high }| GuessJson { likely, low, high: high.is_finite().then_some(high) };
        let three = |guesses: [Guess; 3]| {
            let [fixed, up_to_rotation, up_to_mirror] = guesses.map(one);
            GuessesJson { fixed, up_to_rotation, up_to_mirror }
        };
        json(&EstimateJson {
            probes: self.probes,
            stopped: self.stopped,
            assemblies: three(self.assemblies),
            solutions: self.solutions.map(three),
            core_seconds: one(self.core_seconds),
            reason: self.obstacle.as_ref().map(ToString::to_string),
        })
    }
}
