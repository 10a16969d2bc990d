//! The designer's tools.

use super::*;

const SCREW: &str = "[[0,0,0], [1,0,0], [1,1,0], [1,1,1]]";

fn with_piece(piece: &str) -> Workbench {
    opened(&format!("target = '3x3x3'\n[[piece]]\n{piece}"))
}

fn cells(shape: &Value) -> Value {
    shape["cubes"].as_array().unwrap().iter().map(|cube| json!([cube[0], cube[1], cube[2]])).collect()
}

fn volume(shape: &Value) -> usize {
    shape["cubes"].as_array().unwrap().len()
}

#[test]
fn the_first_cell_of_a_stroke_decides_for_all() {
    let mut workbench = with_piece("box = '4x3x2'");
    let mut stroke = |cell: [i32; 3], reach: Value| {
        let carving = json!({ "kind": "toggle", "cell": cell });
        edit(&mut workbench, json!({ "kind": "carve", "piece": 0, "carving": carving, "reach": reach })).unwrap()["pieces"][0].take()
    };
    assert_eq!(volume(&stroke([0, 0, 0], json!({ "cells": [[1, 0, 0]], "through": "z", "mirrors": [] }))), 20);
    assert_eq!(volume(&stroke([2, 0, 1], json!({ "cells": [[1, 0, 1], [0, 0, 1]], "mirrors": [] }))), 19);
    assert_eq!(volume(&stroke([0, 0, 0], json!({ "cells": [[3, 2, 1]], "through": "x", "mirrors": ["z"] }))), 24);
    let corners = cells(&stroke([0, 0, 0], json!({ "cells": [], "mirrors": ["x", "y"] })));
    assert_eq!(corners.as_array().unwrap().len(), 20);
    assert!(!corners.as_array().unwrap().contains(&json!([3, 2, 0])));
    ask(&mut workbench, "undo");
    assert_eq!(volume(&ask(&mut workbench, "view")["pieces"][0]), 24, "a stroke is one step");
}

#[test]
fn the_inside_is_hollowed_or_made_optional() {
    assert_eq!(volume(&carve(&mut with_piece("box = '7x7x7'"), 0, json!({ "kind": "hollow" }))), 343 - 125);
    let mut workbench = with_piece("box = '1x1x1'");
    let inside = |piece: Value| json!({ "kind": "carve", "piece": piece, "carving": { "kind": "optionalInside" } });
    assert_says(&edit(&mut workbench, inside(Value::Null)).unwrap()["tally"], "for 26 to 27 cells");
    assert!(edit(&mut workbench, inside(json!(0))).is_err());
}

#[test]
fn a_screw_keeps_its_hand_when_scaled_moved_trimmed_and_made_the_target() {
    let mut workbench = with_piece(&format!("cells = {SCREW}"));
    let before = cells(&ask(&mut workbench, "view")["pieces"][0]);
    assert_eq!(
        carve(&mut workbench, 0, json!({ "kind": "shift", "axis": "y", "forwards": true }))["size"],
        json!([2, 3, 2])
    );
    assert_eq!(cells(&carve(&mut workbench, 0, json!({ "kind": "trim" }))), before);
    assert_eq!(
        cells(&edit(&mut workbench, json!({ "kind": "targetFromPiece", "piece": 0 })).unwrap()["target"]),
        before
    );
    assert_eq!(edit(&mut workbench, json!({ "kind": "pieceFromTarget" })).unwrap()["pieces"][1]["twin"], 0);

    let scaled = cells(&carve(&mut workbench, 0, json!({ "kind": "scale", "factor": 2 })));
    let halve = |cell: &Value| json!([0, 1, 2].map(|axis| cell[axis].as_i64().unwrap() / 2));
    assert_eq!(scaled.as_array().unwrap().len(), 32);
    assert!(scaled.as_array().unwrap().iter().all(|cell| before.as_array().unwrap().contains(&halve(cell))));
}

#[test]
fn a_layer_is_copied_to_one_or_to_all() {
    let mut workbench = with_piece(&format!("cells = {SCREW}"));
    let on_top = carve(&mut workbench, 0, json!({ "kind": "copyLayer", "from": 0, "to": 2 }));
    assert_eq!((volume(&on_top), &on_top["size"]), (7, &json!([2, 2, 3])));
    let column = carve(&mut workbench, 0, json!({ "kind": "copyLayer", "from": 1 }));
    assert_eq!(cells(&column), json!([[1, 1, 0], [1, 1, 1], [1, 1, 2]]));
}

#[test]
fn a_problem_can_have_its_own_copy_of_a_shared_piece() {
    let mut workbench = with_piece("box = '2x2x2'");
    edit(&mut workbench, json!({ "kind": "copyProblem" })).unwrap();
    let alone = |kind: &str| {
        let carve = json!({ "kind": "carve", "piece": 0, "carving": { "kind": kind, "cell": [0, 0, 0] } });
        json!({ "kind": "alone", "piece": 0, "edit": carve })
    };
    assert_eq!(edit(&mut workbench, alone("add")).unwrap()["pieces"][0]["isShared"], true, "nothing changed");
    assert_eq!(volume(&edit(&mut workbench, alone("remove")).unwrap()["pieces"][0]), 7);
    assert_eq!(volume(&call(&mut workbench, json!({ "call": "problem", "problem": 0 })).unwrap()["pieces"][0]), 8);
}

#[test]
fn a_colour_is_removed_with_its_paint_and_its_rules() {
    let mut workbench = with_piece("box = '2x1x1'");
    for _ in 0..2 {
        edit(&mut workbench, json!({ "kind": "addColour" })).unwrap();
    }
    for colour in [1, 2] {
        edit(&mut workbench, json!({ "kind": "allow", "pair": [colour, 2], "allowed": true })).unwrap();
        carve(&mut workbench, 0, json!({ "kind": "paint", "cell": [colour - 1, 0, 0], "colour": colour }));
    }
    let second = ask(&mut workbench, "view")["colours"][1].take();
    let view = edit(&mut workbench, json!({ "kind": "removeColour", "colour": 1 })).unwrap();
    assert_eq!(view["pieces"][0]["cubes"], json!([[0, 0, 0, 0, 0], [1, 0, 0, 1, 0]]));
    assert_eq!((&view["colours"], &view["allowed"]), (&json!([second]), &json!([[1, 1]])));
}

#[test]
fn a_new_piece_has_a_grid_that_suits_the_target() {
    for (target, size) in [("3x3x3", [3, 3, 3]), ("6x10", [5, 5, 1]), ("5x5x5", [4, 4, 3])] {
        let view = call(&mut Workbench::default(), json!({ "call": "new", "target": target })).unwrap();
        assert_eq!(view["pieces"][0]["size"], json!(size));
    }
}

#[test]
fn a_cut_in_the_end_of_a_stick_is_remarked_on() {
    let mut workbench = built_in("antique-burr");
    carve(&mut workbench, 0, json!({ "kind": "remove", "cell": [0, 0, 0] }));
    assert_says(&ask(&mut workbench, "view")["remarks"], "no usual stick");
}
