//! Designs and improvements as JSON.

use serde_json::{Value, json};

use super::answer::{SolutionJson, status_name};
use super::explanation::change;
use crate::design::Design;
use crate::improve::{Improvement, Review};
use crate::model::Puzzle;

impl Design {
    /// One line of `polyburr design --json`. It is also an answer that `polyburr verify` takes.
    pub fn to_json(&self) -> String {
        let solutions = [SolutionJson::from(&self.solution)];
        let count: u64 = self.totals.levels.values().sum();
        json!({
            "level": self.level(),
            "round": self.round,
            "solution_count": count,
            "status": "solved",
            "solutions": solutions,
        })
        .to_string()
    }
}

impl Review {
    /// The JSON of `polyburr improve --json`.
    pub fn to_json(&self, puzzle: &Puzzle) -> String {
        json!({
            "status": status_name(self.status),
            "complete": !self.stopped,
            "solution_count": self.solutions,
            "level": self.level,
            "cubes_tried": self.cubes_tried,
            "assemblies_passed_over": self.assemblies_passed_over,
            "reasons": [{ "message": self.describe() }],
            "repairs": self.improvements.iter().map(|it| improvement(puzzle, it)).collect::<Value>(),
        })
        .to_string()
    }
}

/// As a repair, if it changes one piece.
fn improvement(puzzle: &Puzzle, improvement: &Improvement) -> Value {
    let changes: Vec<Value> = improvement.changes.iter().map(|it| change(puzzle, it)).collect();
    let mut value = match &changes[..] {
        [only] => only.clone(),
        [] => json!({ "kind": "colouring", "piece": null, "cells": [], "marks": improvement.marks }),
        _ => json!({ "kind": "several-pieces", "piece": null, "cells": [] }),
    };
    value["changes"] = changes.into();
    value["message"] = improvement.describe(puzzle).into();
    value["solution_count"] = improvement.solutions.into();
    value["level"] = json!(improvement.solution.plan().map(|plan| plan.level()));
    value["solution"] = json!(SolutionJson::from(&improvement.solution));
    value
}
