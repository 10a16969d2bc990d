//! An explanation as JSON.

use serde_json::{Value, json};

use super::answer::status_name;
use crate::assemble::Obstacle;
use crate::explain::{Change, Explanation, Slip};
use crate::model::burr::Stick;
use crate::model::{Puzzle, Shape};
use crate::run::Status;

impl Explanation {
    /// The JSON of `polyburr explain --json`.
    pub fn to_json(&self, puzzle: &Puzzle) -> String {
        let mut reason = json!({ "message": self.reason(puzzle) });
        if let Some(Obstacle::Colouring(colouring)) = &self.obstacle {
            reason["colouring"] =
                colouring.numbers.iter().map(|(cell, number)| json!({ "cell": cell, "number": number })).collect();
        }
        let reasons = Vec::from_iter((self.status != Status::Solved).then_some(reason));
        let repairs: Value = self.repairs.iter().map(|repair| change(puzzle, &repair.change)).collect();
        json!({ "status": status_name(self.status), "complete": !self.stopped, "reasons": reasons, "repairs": repairs })
            .to_string()
    }
}

pub fn change(puzzle: &Puzzle, change: &Change) -> Value {
    let with_shape = |mut value: Value, shape: &Shape| {
        value["cells"] = json!(change.cells(puzzle, shape).collect::<Vec<_>>());
        if let Some(stick) = puzzle.burr_length().and_then(|_| Stick::of(shape)) {
            value["number"] = stick.number.into();
        }
        value
    };
    let mut value = match change {
        Change::Reshape { piece, all_copies, slip, shape } => {
            let kind = match slip {
                Slip::Mirror => "mirror",
                Slip::AddCube => "add-cube",
                Slip::RemoveCube => "remove-cube",
                Slip::MoveCube => "move-cube",
                Slip::BurrNumber(_) => "burr-number",
                Slip::SeveralCubes => "several-cubes",
            };
            with_shape(json!({ "kind": kind, "piece": piece, "all_copies": all_copies }), shape)
        }
        Change::AddPiece { shape } => with_shape(json!({ "kind": "missing-piece", "piece": null }), shape),
        Change::RemovePiece { piece } => json!({ "kind": "extra-piece", "piece": piece, "cells": [] }),
        Change::Copies { piece, copies } => json!({ "kind": "copies", "piece": piece, "cells": [], "copies": copies }),
        Change::Length { length } => json!({ "kind": "length", "piece": null, "cells": [], "length": length }),
        Change::TakeOut { pieces } => json!({ "kind": "take-out", "piece": pieces[0], "cells": [], "pieces": pieces }),
    };
    value["message"] = change.describe(puzzle).into();
    value
}
