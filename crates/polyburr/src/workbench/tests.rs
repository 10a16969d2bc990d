use std::sync::Mutex;

use serde_json::{Value, json};

use super::Workbench;
use crate::{Diagnostic, Document, catalogue};

fn call(workbench: &mut Workbench, request: Value) -> Result<Value, Diagnostic> {
    Ok(serde_json::from_str(&workbench.call(request.to_string().as_bytes())?).unwrap())
}

fn edit(workbench: &mut Workbench, edit: Value) -> Result<Value, Diagnostic> {
    let revision = workbench.revision();
    call(workbench, json!({ "call": "edit", "revision": revision, "edit": edit }))
}

fn carve(workbench: &mut Workbench, piece: usize, carving: Value) -> Value {
    edit(workbench, json!({ "kind": "carve", "piece": piece, "carving": carving })).unwrap()["pieces"][piece].take()
}

fn opened(text: &str) -> Workbench {
    Workbench::open(Document::read(text.as_bytes()).unwrap(), 0).unwrap()
}

const SCREWS: &str = "target = '2x2x2'\n[[piece]]\ncells = [[0,0,0], [1,0,0], [1,1,0], [1,1,1]]\n\
                      [[piece]]\ncells = [[0,0,0], [1,0,0], [1,1,0], [1,1,1]]";

#[test]
fn turns_keep_the_hand_and_a_mirror_changes_it() {
    let mut workbench = opened(SCREWS);
    let turned = carve(&mut workbench, 0, json!({ "kind": "turn", "axis": "z" }));
    assert_eq!(turned["cubes"], json!([[0, 1, 0, 0, 0], [0, 1, 1, 0, 0], [1, 0, 0, 0, 0], [1, 1, 0, 0, 0]]));
    for axis in ["x", "y", "z", "y"] {
        assert_eq!(carve(&mut workbench, 0, json!({ "kind": "turn", "axis": axis }))["twin"], 1);
    }
    assert_eq!(carve(&mut workbench, 0, json!({ "kind": "mirror" }))["twin"], Value::Null);
}

#[test]
fn notches_give_the_number_of_a_stick_which_follows_the_length() {
    let mut workbench = Workbench::default();
    call(&mut workbench, json!({ "call": "new", "target": "burr6" })).unwrap();
    assert_eq!(carve(&mut workbench, 0, json!({ "kind": "toggle", "cell": [1, 0, 1] }))["stick"], 2);
    assert_eq!(carve(&mut workbench, 0, json!({ "kind": "mirror" }))["stick"], 9);
    let view = edit(&mut workbench, json!({ "kind": "target", "text": "burr8" })).unwrap();
    assert_eq!((&view["pieces"][0]["stick"], &view["pieces"][0]["size"]), (&json!(9), &json!([8, 2, 2])));
    assert_eq!(view["total"]["text"], "191 cubes for 120 to 152 cells: 39 too many");
}

#[test]
fn the_total_of_cubes_obeys_the_hole_limit() {
    let mut workbench = opened("target = 'xx++++'\n[[piece]]\nshape = 'xx'\ncount = [1, 2]");
    let mut total =
        |holes: u32| edit(&mut workbench, json!({ "kind": "maxHoles", "holes": holes })).unwrap()["total"].take();
    assert_eq!(total(2), json!({ "text": "2 to 4 cubes for 4 to 6 cells", "fits": true }));
    assert_eq!(total(1), json!({ "text": "2 to 4 cubes for 5 to 6 cells: 1 too few", "fits": false }));
}

#[test]
fn known_answers_last_until_the_problem_changes() {
    let mut workbench = Workbench::open(catalogue::get("soma").unwrap(), 0).unwrap();
    let is_known = |workbench: &Workbench| workbench.opened_document().unwrap().known(0).unwrap().assemblies.is_some();
    edit(&mut workbench, json!({ "kind": "rename", "piece": 0, "name": "other" })).unwrap();
    assert!(is_known(&workbench));
    carve(&mut workbench, 0, json!({ "kind": "add", "cell": [9, 0, 0] }));
    assert!(!is_known(&workbench));
}

#[test]
fn an_edit_made_in_an_old_view_is_refused() {
    let mut workbench = opened(SCREWS);
    let request =
        json!({ "call": "edit", "revision": workbench.revision(), "edit": { "kind": "removePiece", "piece": 0 } });
    assert!(call(&mut workbench, request.clone()).is_ok());
    assert!(call(&mut workbench, request).unwrap_err().message.contains("another window"));
}

#[test]
fn a_piece_in_place_narrows_the_count() {
    let mut workbench = opened("target = '2x2'\n[[piece]]\nshape = 'xx'\ncount = 2");
    edit(&mut workbench, json!({ "kind": "place", "piece": 0, "placed": true })).unwrap();
    let lines = Mutex::new(Vec::new());
    let search = workbench.search(br#"{ "goal": "count", "disassemble": false }"#).unwrap();
    search.run(|line| lines.lock().unwrap().push(serde_json::from_str::<Value>(line).unwrap()));
    let table = lines.into_inner().unwrap().pop().unwrap()["table"].as_str().unwrap().to_owned();
    assert!(table.split_whitespace().skip_while(|&word| word != "Assemblies").nth(1) == Some("1"), "{table}");
}

#[test]
fn a_draft_of_a_later_version_is_refused() {
    assert!(Workbench::default().restore(br#"{ "version": 2 }"#).unwrap_err().message.contains("version 2"));
}

fn random_edit(random: &mut fastrand::Rng) -> Value {
    let mut number = |end: i32| if random.u8(..30) == 0 { i32::MAX } else { random.i32(0..end) };
    let (piece, cell) = (number(3), [number(5) - 1, number(4) - 1, number(3)]);
    let (small, other, flag) = (number(4), number(4), number(2) == 0);
    let carvings = "add remove toggle optional paint turn mirror shift resize fill clear";
    let edits = "target carve carve carve carve carve carve rename recolour addPiece useShape duplicate removePiece \
                 stick copies groups place addColour setColour allow maxHoles copyProblem renameProblem removeProblem";
    let mut pick = |words: &'static str| random.choice(words.split(' ').collect::<Vec<_>>());
    let carving = json!({
        "kind": pick(carvings), "cell": cell, "colour": small, "axis": pick("x y z"), "forwards": flag, "size": cell,
    });
    json!({
        "kind": pick(edits), "piece": (other != 1).then_some(piece), "carving": carving, "text": pick("2x3 burr6 burr8 x+"),
        "name": pick("a b \"<\n"), "rgb": [1, 2, 3], "shape": small, "number": small, "min": small, "max": other,
        "groups": [[small, other]], "placed": flag, "colour": small, "pair": [small, other], "allowed": flag, "holes": small,
    })
}

/// What a draft has to bring back.
fn content(view: &Value) -> Value {
    let piece =
        |piece: &Value| ["cubes", "name", "colour", "min", "max", "groups", "placed"].map(|key| piece[key].clone());
    let pieces: Vec<_> = view["pieces"].as_array().unwrap().iter().map(piece).collect();
    json!([
        pieces,
        view["target"]["cubes"],
        view["problems"],
        view["problem"],
        view["colours"],
        view["allowed"],
        view["maxHoles"]
    ])
}

#[test]
fn any_edit_can_be_undone_redone_and_restored_from_a_draft() {
    for seed in 0..30 {
        let (mut workbench, mut random) = (opened(SCREWS), fastrand::Rng::with_seed(seed));
        for _ in 0..40 {
            let (before, request) =
                (call(&mut workbench, json!({ "call": "view" })).unwrap(), random_edit(&mut random));
            let Ok(after) = edit(&mut workbench, request.clone()) else {
                assert_eq!(call(&mut workbench, json!({ "call": "view" })).unwrap(), before);
                continue;
            };
            if after["revision"] != before["revision"] {
                assert_eq!(content(&call(&mut workbench, json!({ "call": "undo" })).unwrap()), content(&before));
                assert_eq!(content(&call(&mut workbench, json!({ "call": "redo" })).unwrap()), content(&after));
            }
            if let Some(draft) = workbench.draft().unwrap() {
                let mut next = Workbench::default();
                next.restore(draft.as_bytes()).unwrap_or_else(|error| panic!("{error} after {request} in {draft}"));
                assert_eq!(content(&call(&mut next, json!({ "call": "view" })).unwrap()), content(&after), "{draft}");
            }
        }
    }
}

const PAIR: &str = "target = '2x1x1'\n[[piece]]\nshape = 'xx'";

#[test]
fn a_draft_keeps_unsaved_work_that_was_left_for_another_puzzle() {
    let mut workbench = opened(PAIR);
    edit(&mut workbench, json!({ "kind": "addPiece" })).unwrap();
    call(&mut workbench, json!({ "call": "open", "name": "soma" })).unwrap();
    let mut next = opened(PAIR);
    next.restore(workbench.draft().unwrap().unwrap().as_bytes()).unwrap();
    assert_eq!(call(&mut next, json!({ "call": "undo" })).unwrap()["pieces"].as_array().unwrap().len(), 2);
}

#[test]
fn a_draft_cannot_be_saved_over_a_file_that_has_changed() {
    let mut workbench = opened(PAIR);
    edit(&mut workbench, json!({ "kind": "addPiece" })).unwrap();
    let can_be_saved = |file: &str| {
        let mut next = opened(file);
        next.restore(workbench.draft().unwrap().unwrap().as_bytes()).unwrap();
        next.opened_document().is_some()
    };
    assert!(can_be_saved(PAIR) && !can_be_saved(&format!("name = 'Changed'\n{PAIR}")));
}
