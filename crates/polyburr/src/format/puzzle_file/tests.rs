use crate::model::{Diagnostic, Document, Group, Shape};

fn read(text: &str) -> Result<Document, Diagnostic> {
    Document::read(text.as_bytes())
}

#[test]
fn every_geometry_gives_the_same_hand() {
    let screw = Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]).unwrap();
    assert!(screw.is_chiral());
    for geometry in [
        "shape = \"\"\"\nx.  x.\nxx  ..\n\"\"\"",
        "shape = \"x.  x.\\nxx  ..\"",
        "cells = [[5, 5, -1], [6, 5, -1], [5, 6, -1], [5, 6, 0]]",
        "puzzlecad = [\"xx|x\", \"..|a{connect=mz+y}.\"]",
        "shape = [\"xx|x.\", \"..|x.\"]",
        "puzzlecad = ['{label_text=A}', 'x#|+.', '..|x{label_text={a}}.']",
    ] {
        let puzzle = read(&format!("target = '2x2x2'\n[[piece]]\n{geometry}")).unwrap().puzzle(0).unwrap();
        assert_eq!(puzzle.pieces()[0].shape(), &screw, "{geometry}");
    }
}

#[test]
fn the_long_form_shares_shapes_between_problems() {
    let document = read(
        r##"
        colour = [{ rgb = "#ff0000" }, { rgb = "#0000ff" }]
        shape = [
            { name = "tray", box = "3x1", paint = "12.", optional = [[2, 0, 0]] },
            { id = "d", name = "domino", shape = "xx", paint = 2, weight = 3, mark = "7", display = "#010203" },
        ]
        [[problem]]
        name = "first"
        target = { use = "tray" }
        allow = [[2, 1]]
        max_holes = 1
        piece = [{ use = "d", count = [0, 4], groups = [1, { id = 2, max = 3 }] }]
        [[problem]]
        target = "burr8"
        piece = [{ burr = 1 }, { use = "d", placed = true }]
        "##,
    )
    .unwrap();
    let [first, second] = [0, 1].map(|problem| document.puzzle(problem).unwrap());
    let tray: Vec<_> = first.target().cubes().iter().map(|cube| (cube.colour, cube.optional)).collect();
    assert_eq!(tray, [(1, false), (2, false), (0, true)]);
    assert_eq!((first.colours_fit(2, 1), first.colours_fit(2, 2), first.hole_limit()), (true, false, Some(1)));
    let domino = &first.pieces()[0];
    assert_eq!((domino.name(), domino.copies(), domino.weight), ("domino", 0..=4, 3));
    assert_eq!(domino.groups, [Group { id: 1, cap: None }, Group { id: 2, cap: Some(3) }]);
    assert_eq!((second.pieces()[0].shape().len(), second.pieces()[1].placed), (32, true));
}

#[test]
fn errors_have_a_line_a_cause_and_a_hint() {
    for (text, line, cause, hint) in [
        ("name = 'a'\ntraget = '3x3x3'", 2, "unknown key \"traget\"", "`target`"),
        ("[[piece]]\nburr = 1\ncuont = 2", 3, "unknown key", "`count`"),
        ("[[piece]]\nburr = 1\ntarget = 'burr6'", 3, "unknown key", "above the first piece"),
        ("[[piece]]\nshape = \"\"\"\nxx\nxx\nx\n\"\"\"", 5, "1 cell wide", "same rectangle"),
        ("[[piece]]\r\nshape = '''\r\nxx  xx\r\nxx\r\n'''", 4, "1 layer,", "same rectangle"),
        ("[[piece]]\nshape = \"\"\"\nxx\nxo\n\"\"\"", 4, "\"o\" has no meaning", "is a cube"),
        ("[[piece]]\nshape = \"xx\\nxo\"", 2, "\"o\" has no meaning", "is a cube"),
        ("[[piece]]\nshape = '..'", 2, "no cubes", "take it out"),
        ("[[piece]]\nshape = 'x+'", 2, "optional cells", "only a target"),
        ("name = 'a'\n[[piece]]\nname = 'b'", 2, "no cubes", "exactly one"),
        ("[[piece]]\nshape = 'x'\nburr = 1", 3, "both give", "exactly one"),
        ("[[piece]]\nburr = 5000", 2, "no burr stick", "4096"),
        ("[[piece]]\ncells = [\n[0, 0, 0],\n[0, 1]]", 4, "a list of 3", "cells = [["),
        ("[[piece]]\ncells = [[0, 0, 0], [9000, 9000, 0]]", 2, "too large", "millimetres"),
        ("[[piece]]\nburr = 1\ncount = [3, 1]", 3, "backwards", "[1, 3]"),
        ("[[piece]]\nburr = 1\ncount = -1", 3, "from 0 to", "count = 2"),
        ("[[piece]]\nshape = 'x.'\npaint = '.1'", 3, "no cube at (1, 0, 0)", "only cubes"),
        ("[[piece]]\nshape = 'xx'\npaint = '1'", 3, "paint is 1x1x1", "like the shape"),
        ("\ntarget = '1000x1000x1000'", 2, "too large", "millimetres"),
        ("name = 'a'\ntarget = 3x3x3", 2, "not valid TOML", "quotes"),
        ("future = 1\nversion = 2", 2, "version 2", "update"),
        ("[[shape]]\nname = 'cage'\nbox = '2x2'\n[[piece]]\nuse = 'cgae'", 5, "no shape is called", "\"cage\""),
        ("[[piece]]\npuzzlecad = 'x{components=z-}x'", 2, "part of a cube", "whole cubes"),
        ("[[shape]]\nburr = 1\npaint = 1", 3, "no length", "[[piece]]"),
        ("[[peice]]\nshape = 'xx", 2, "not valid TOML", "quotes"),
        ("target = '2x2'\n[[problem]]", 1, "outside", "its own target"),
    ] {
        let error = read(text).unwrap_err();
        let says = error.message.contains(cause) && error.hint.as_ref().is_some_and(|said| said.contains(hint));
        assert!(says && error.place.as_ref().is_some_and(|place| place.line == line), "{text}\n{error}");
    }
}

#[test]
fn likely_slips_are_warnings() {
    let document = read("[[piece]]\ncells = [[0, 0, 0],\n[0, 0, 0]]\n[[piece]]\nshape = 'x.x'").unwrap();
    let warnings: Vec<String> = document.warnings().iter().map(ToString::to_string).collect();
    assert!(warnings[0].starts_with("line 3: the cube (0, 0, 0) is listed twice"), "{warnings:?}");
    assert!(warnings[1].starts_with("line 5: this piece falls into 2 parts"), "{warnings:?}");
}

#[test]
fn numbered_sticks_and_burr_targets_take_paint() {
    let text = "target = { shape = 'burr8', paint = 2 }\npiece = [{ burr = 792, paint = 3 }]";
    let puzzle = read(text).unwrap().puzzle(0).unwrap();
    assert_eq!(puzzle.target(), &Shape::burr_target(8).unwrap().with_colours(|_| 2));
    let stick = &puzzle.pieces()[0];
    assert_eq!((stick.name(), stick.shape()), ("792", &Shape::burr_stick(792, 8).unwrap().with_colours(|_| 3)));
    let warnings = read("target = { burr = 6, paint = 2 }").unwrap().warnings;
    assert!(warnings[0].to_string().contains("shape = \"burr6\""), "{warnings:?}");
}
