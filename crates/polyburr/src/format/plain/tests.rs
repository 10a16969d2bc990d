use std::collections::BTreeSet;

use crate::{Diagnostic, Document, ErrorKind, Order, Shape, Solution, Solver, Text};

pub fn read(text: &str) -> Result<Document, Diagnostic> {
    Document::read(text.as_bytes())
}

pub fn shapes(document: &Document) -> Vec<Shape> {
    let shape = |named_shape: usize| document.named_shapes[named_shape].geometry.shape(6).unwrap().at_origin();
    document.problems[0].entries.iter().map(|entry| shape(entry.named_shape)).collect()
}

pub fn names(text: &str) -> Vec<String> {
    let mut document = read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    document.set_target(0, "9x9x9".parse().unwrap()).unwrap();
    let puzzle = document.puzzle(0).unwrap();
    puzzle.pieces().iter().flat_map(|piece| vec![piece.name.clone(); piece.max as usize]).collect()
}

/// A screw, which is chiral, and a rod, in every form.
const SCREW_AND_ROD: &[&str] = &[
    "x.  x.\nxx  ..\n\nxxx",
    "My puzzle\n\nscrew:\nX_ | X_\nXX | __\n\n\nrod:\nXXX\n",
    "# two pieces\n#.\t#.\n##\t..   # the screw\n\n###",
    "# screw\n*. *.\n** ..\n# rod\n***",
    "10 | 10\n11 | 00\n\n111",
    "1 0  1 0\n1 1  0 0\n\n1 1 1",
    "x;.;;x;.\nx;x;;.;.\n;;;;\nx;x;x;;",
    "1\nx. x.\nxx ..\n\n2\nxxx",
    "S. S.\nSS ..\n\nRRR",
    "Two pieces, 3 x 3\n==========\n\n1.\nx. x.\nxx ..\n\n2.\nxxx\nThe end",
    "PIECE 2,2,2\nXX,  \nX ,X\nThe rod\nPIECE 3,1,1\n#o#",
    "s = [(0, 0, 0, 'S'), (1, 0, 0, 'S'), (0, 1, 0, 'S'), (0, 1, 1, 'S')]\nr = [(0,0,0,'R'), (1,0,0,'R'), (2,0,0,'R')]",
    "(S,0,0,0)\n(R,0,0,0)\n(S,1,0,0)\n(S,0,1,0)\n(S,0,1,1)\n(R,1,0,0)\n(R,2,0,0)",
    "A.. A..\nAA. ...\nBBB ...",
    "Cube\nA...\nAA..\nBBB.\n\nA...\n....\n....",
    "top  bottom\nA.. A..\n... AA.\n... BBB",
    "Solved\nLayer 1 (bottom)   Layer 2 (top)\n 9  .  .    9  .  .\n 9  9  .    .  .  .\n10 10 10    .  .  .\n\n1. Take 9",
    "Layer 1\nA..\nAA.\nBBB\nLayer 2\nA..\n...\n...",
    "% screw\nM=[1,0;1,1];\nM(:,:,2)=[1,0;0,0];\np{1}=f(M);\nM=[1 1 1];\nc=[m,n];",
    "A = zeros(2,2,2);\nA(:,:,2) = [1 0\n 0 0];\nA(:,:,1) = [1 0; ...\n 1 1]; B = [1 1 1]",
    "A = cat(3, [1 0; 1 1], ...\n [1 0; 0 0]);\nB = cat(3, [1 1 1]);",
    "M = [1 0 0; 1 1 0; 2 2 2];\nM(:,:,2) = [1 0 0; 0 0 0; 0 0 0];",
    "\u{1b}[38;5;16mA.. A..\u{1b}[0m\nAA. ...\nBBB ...",
    "```toml\npiece = [{ shape = ['xx|x', '|x'] }, { box = '3x1' }]\n```",
    "0E+00 0 0  1.000e+00 0 0  0 1 0  0 1 1\n0 0 0  1 0 0  2 0 0",
    "(0,0,0) (1,0,0) (0,1,0) (0,1,1)\n(−1, 5, 5), (0, 5, 5), (1, 5, 5)",
    "0 0 0  1 0 0  0 1 0  0 1 1\n0 0 0  1 0 0  2 0 0",
    "0 0 0  1 0 0\n0 1 0  0 1 1\n\n0 0 0  1 0 0\n2 0 0",
    "x,y,z\n1,1,1\n2,1,1\n1,2,1\n1,2,2\n,,\n1.0,1,1\n2,1,1\n3,1,1",
    "piece;x;y;z\nS;0;0;0\nS;1;0;0\nS;0;1;0\nS;0;1;1\nR;0;0;0\nR;1;0;0\nR;2;0;0",
    "1 0 0 0\n1 1 0 0\n1 0 1 0\n1 0 1 1\n2 0 0 0\n2 1 0 0\n2 2 0 0",
    "screw: 100 100 100, 101 100 100, 100 101 100, 100 101 101\nrod: (0,0) (1,0) (2,0)",
    "[[[0,0,0],[1,0,0],[0,1,0],[0,1,1]],[[0,0,0],[1,0,0],[2,0,0]]]",
    "[\n[\n[\n0,\n0,\n0\n],\n[1,0,0],[0,1,0],[0,1,1]\n],\n[[0,0,0],[1,0,0],[2,0,0]]\n]",
    "pieces = [\n  np.array([(0,0,0), (1,0,0),\n  (0,1,0), (0,1,1)]),\n  np.array([(0,0,0), (1,0,0), (2,0,0)]),\n]",
    "S = [0 0 0; 1 0 0; 0 1 0; 0 1 1];\nR = [0 0 0; 1 0 0; 2 0 0];",
    r#"{"screw": [[0,0,0],[1,0,0],[0,1,0],[0,1,1]], "rod": [[0,0,0],[1,0,0],[2,0,0]]}"#,
    r#"{"name": "a", "pieces": [{"cells": [[0,0,0],[1,0,0],[0,1,0],[0,1,1]]}, [{"x":0,"y":0},[1,0],[2,0]]]}"#,
];

#[test]
fn every_form_gives_the_same_pieces_in_the_same_hand() {
    let screw = Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]).unwrap();
    let pieces = vec![screw, Shape::cuboid(3, 1, 1).unwrap()];
    let saved = |text: &str| [text.to_owned(), format!("\u{feff}\n{}  \n\n", text.replace('\n', " \r\n"))];
    let wrong: Vec<_> = (SCREW_AND_ROD.iter().flat_map(|text| saved(text)))
        .map(|text| (read(&text), text))
        .filter(|(read, _)| {
            !read.as_ref().is_ok_and(|document| shapes(document) == pieces && document.warnings.is_empty())
        })
        .map(|(read, text)| (text, read.map(|document| document.reading)))
        .collect();
    assert_eq!(wrong, []);
}

#[test]
fn blanks_and_the_ends_of_short_rows_are_empty_cells() {
    // Flat, but told from its mirror image as long as it is not turned.
    let hook = Shape::from_cells([[1, 0, 0], [0, 1, 0], [1, 1, 0], [2, 1, 0], [0, 2, 0]]).unwrap();
    for text in [
        "x\nxxx\n x",
        "X\nXXX\n X",
        "  A\n  AAA\n   A",
        "x\nxxx\n.x",
        "x\nx x x\n  x",
        "x,,\nx,x,x\n,x,",
        "#\n#\t#\t#\n\t#",
    ] {
        let document = read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(shapes(&document), std::slice::from_ref(&hook), "{text}");
        assert!(document.reading().contains("blanks for empty cells"));
    }
    assert_eq!(shapes(&read("x x\nxxx").unwrap()), shapes(&read("x.x\nxxx").unwrap()));
}

#[test]
fn a_figure_has_stacked_layers_and_says_their_order() {
    let screw = Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]).unwrap();
    for (name, text, said) in [
        ("a.txt", "x.\nxx\n\nx.\n..", "the bottom one first"),
        ("a.txt", "x. x.\nxx ..", "the bottom one first"),
        ("a.txt", "A screw\no\noo\n\no\n.", "the bottom one first"),
        ("a.txt", "# top layer first\nx.\n..\n\nx.\nxx", "the top one first"),
        ("a.txt", "Layer 2\nx.\n..\nLayer 1\nx.\nxx", "the top one first"),
        ("a.SOMA", " o . # the top\n .\n\n *\n oo", "the top one first"),
        ("a.soma", "# bottom layer first\no.\noo\n\no.\n..", "the bottom one first"),
        ("a.txt", "1 1 1\n2 1 1\n1 2 1\n1 2 2", "coordinates"),
        ("a.txt", "xx\n\nTarget\nx. x.\nxx ..", "drawn piece"),
        ("a.txt", "A. A.\nBB ..", "assembled"),
        ("a.toml", "[[shape]]\npuzzlecad = ['xx|x', '|x']", "puzzle file"),
    ] {
        let document = Document::read_target(text.as_bytes(), name).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(document.target(0).unwrap(), screw, "{text}");
        assert!(document.reading().contains(said), "{text}\n{}", document.reading());
    }
    for (name, text, cause) in [
        ("a.txt", "xx\nx.\n\nxx", "1 row, but the first has 2"),
        ("a.txt", "left\nxx\n\nright\nx.", "names a piece"),
        ("a.txt", "xx   the top\nxx", "cube marks"),
        ("a.txt", "(0,0,0) (1,0,0)\n(0,0,0) (0,1,0)", "2 shapes to choose from"),
        ("a.soma", "oo\not", "a piece in place"),
        ("a.soma", "oo\n\too", "no meaning"),
        ("a.soma", "..", "no cells"),
    ] {
        let error =
            Document::read_target(text.as_bytes(), name).and_then(|document| document.target(0)).expect_err(text);
        assert!(error.message.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn prose_has_no_pieces() {
    for text in [
        "Dear all,\nname = what we call it\nand that is all.",
        "notes = none\n[[Soma cube]] is a page.",
        "The aim of it all:\ntarget = to win the game",
        "I have a puzzle that I cannot solve.\nIt has been on my desk since\n1990, 1991\nor so, and I would like\nto know how it goes together.",
    ] {
        assert_eq!(read(text).unwrap_err().message, "no pieces were found", "{text}");
    }
}

#[test]
fn names_and_copies_come_from_captions() {
    assert_eq!(names("Grün:\nxx\n\nL x2\nxx\nx.\n\nX\n.x.\nxxx\n.x."), ["Grün", "L", "L", "X"]);
    assert_eq!(names("A title\nxx\n\nxxx"), ["A", "B"]);
    assert_eq!(names("red: (0,0,0) (1,0,0)\nblue (0,0,0) (0,1,0)"), ["red", "blue"]);
    assert_eq!(names("pieces = [[(0,0,0)], [(0,0,0), (1,0,0)]]"), ["A", "B"]);
    assert_eq!(names(r#"[{"cells": [[0,0,0]], "name": "z", "count": 2}]"#), ["z", "z"]);
}

#[test]
fn a_target_may_be_stated_or_drawn() {
    for text in [
        "target: 2x2\nxx\n\nxx",
        "target = 2x2\nxx",
        "xx\n\nTarget\nxx\nxx\n\nxx",
        r#"{"target": "2x2", "a": [[0,0,0]]}"#,
    ] {
        assert_eq!(read(text).unwrap().puzzle(0).unwrap().target(), &Shape::cuboid(2, 2, 1).unwrap(), "{text}");
    }
}

#[test]
fn burr_lists() {
    let sticks = [1, 120, 3328, 3322, 3328, 3305].map(|number| Shape::burr_stick(number, 6).unwrap());
    for text in [
        "1 120 3328 3322 3328 3305",
        "My burr\n1\n120\n3328\n3322\n3328\n3305",
        "sticks: [1, 120, 3328, 3322, 3328, 3305]",
        "#Burr6\n#Mark,IDValue,Name\n0,1,key\n1,120,cup\n2,3328,gap\n3,3322,\"a, b\"\n4,3328,gap 2\n5,3305,angle",
        "Pièces;;\nNAME;NUMBER\n\"key\";1\n;;\ncup;120\ngap;3328\ntongue;3322\ngap;3328\nangle;3305",
        "Mark;Number;Remark\n-;-;\n0;1;a\n1;120;b\n2;3.328;c\n3;3 322;d\n#REF!;3328;e\n5;3305;f\n;;checked",
        "a\t1\nb\t120\nc\t3328\nd\t3322\ne\t3328\nf\t3305",
        "1 key\n120 short cup\n3328 gap\n3322 tongue\n3328 gap\n3305 angle",
    ] {
        assert_eq!(shapes(&read(text).unwrap_or_else(|error| panic!("{text}\n{error}"))), sticks, "{text}");
    }
}

#[test]
fn a_burr_list_gives_marks_a_length_and_several_problems() {
    let list = "#Mark,IDValue,Name\n4,1,key\n7,188,opener\n";
    let document = read(&format!("#First\n# length: 8\n{list}------\n#Second\n{list}")).unwrap();
    assert_eq!(document.problem_names().collect::<Vec<_>>(), ["First", "Second"]);
    let puzzle = document.puzzle(1).unwrap();
    assert_eq!((puzzle.pieces()[1].mark.as_deref(), puzzle.target().size().x), (Some("7"), 8));
}

#[test]
fn assembled_layers_give_the_target_and_that_very_assembly() {
    let document = read("AB.  AA.\nBB.  ...").unwrap();
    let solution = document.solutions(0).unwrap().next().unwrap();
    let cells: Vec<Vec<[i32; 3]>> =
        solution.pieces().iter().map(|piece| piece.cells().map(Into::into).collect()).collect();
    assert_eq!(cells, [[[0, 1, 0], [0, 1, 1], [1, 1, 1]], [[0, 0, 0], [1, 0, 0], [1, 1, 0]]]);
    assert_eq!(document.puzzle(0).unwrap().target().len(), 6);
    assert!(document.reading().contains("bottom layer first") && document.reading().contains("--mirror"));
}

#[test]
fn zero_is_a_piece_or_an_empty_cell() {
    assert_eq!(names("0011\n2233"), ["0", "1", "2", "3"]);
    assert_eq!(names("0110\n2233"), ["1", "2", "3"]);
}

#[test]
fn two_valid_readings_are_refused_by_name() {
    for (text, first, second) in [
        ("1 1 0\n0 1 0\n\n1 1 1\n0 1 1", "as 2 drawn pieces", "the coordinates of 2 pieces"),
        ("A = [1 1 0; 0 1 0];", "MATLAB", "coordinates"),
        ("1100\n2222", "a piece 0", "0 for an empty cell"),
    ] {
        let message = read(text).unwrap_err().message;
        assert!(message.contains(first) && message.contains(second), "{message}");
    }
}

#[test]
fn slips_are_warnings_with_their_line() {
    for (text, warning) in [
        ("# cube\n\n0 0 0  1 0 0  2 0 0\n0 0 0  2 0 0  1 0 0  2 0 0", "line 4: the cube (2, 0, 0) is listed twice"),
        ("xx\n\nx.\n.x", "line 3: this piece falls into 2 parts"),
        ("11\n\n101", "line 3: this piece falls into 2 parts"),
        ("ABA\nCCC", "line 1: this piece falls into 2 parts"),
    ] {
        let warnings = read(text).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].to_string().starts_with(warning), "{text}\n{warnings:?}");
    }
}

#[test]
fn a_faulty_line_is_an_error_and_never_passed_over() {
    for (text, line, cause) in [
        ("xx\n\nxo\nxx", 3, "cube marks"),
        ("##\n#o\n\n###", 2, "a comment or a row"),
        ("xxx  x..\nx.  ...\n\nxx", 2, "2 cells wide"),
        ("xx\n   xx", 2, "does not start below"),
        ("L\nLLL\nL..\n\nII", 2, "3 cells wide"),
        ("M=[1,1,x,0];", 1, "no number"),
        ("PIECE 2,1,1\nXX\nX", 3, "not understood"),
        ("PIECE 2,2,1\nXX\nPIECE 1,1,1\nX", 1, "its size says 2"),
        ("PIECE 2,1,2\nX,XX", 2, "does not fit"),
        ("[(0,0,0,'A'),\n(1,0,0,'B')]", 2, "has the label"),
        ("xx\n\nlayer 2\nx.", 3, "piece of its own"),
        ("AAB  ABB\nAAB  AB\nCCC  CCC", 2, "2 cells wide"),
        ("0 0 0  1 0 0\n0 0 0  1 0 0  2 0", 2, "found 8"),
        ("(0,0,0) (1,0,0)\n(0,0,0) (1,O,0)", 2, "\"O\" is not a coordinate"),
        ("1\t2\t2\n#DIV/0!\t2\t2", 2, "not a coordinate"),
        ("(0,0,0) (0.5,0,0)", 1, "\"0.5\" is not a coordinate"),
        ("[[[0,0,0],[1,0,0]],\n[[0,0,0],[1,0,0]", 2, "never closed"),
        ("M=[1,1;1];\nM(:,:,2)=[1,0;0,0];", 1, "ragged"),
        ("M=[1,1];\nM(:,:,2)=[1,0", 2, "unclosed"),
        ("M=[1,1];\nM(:,:,3)=[1,0];", 2, "page 2 is missing"),
        ("M=[1,1];\nM(1,2,2)=1;", 2, "whole pages"),
        ("0,1,key\n1,12O,cup\n2,3328,a\n3,3322,b\n4,3328,c\n5,3305,d", 2, "found \"12O\""),
        ("1 120 3328 3322 3328 5000", 1, "no burr stick has the number 5000"),
        ("{\"a\": [[0,0,0]],\n\"b\": [[0,0,0]}", 2, "not valid JSON"),
        ("\nDear reader, this is no puzzle.", 2, "no pieces were found"),
    ] {
        let error = read(text).map(|document| document.reading).expect_err(text);
        let is_placed = error.place.as_ref().is_some_and(|place| place.line == line);
        assert!(is_placed && error.message.contains(cause) && error.hint.is_some(), "{text}\n{error}");
    }
}

#[test]
fn printed_solutions_read_back() {
    let dominoes = "target = '16x9'\npiece = [{ shape = 'xx', count = 72 }]";
    let tower = "target = '1x2x70'\npiece = [{ shape = 'xx', count = 70 }]";
    let built_in =
        ["soma", "soma-steamer", "pentominoes-6x10", "pentominoes-2x3x10", "bills-baffling-burr", "antique-burr"];
    let documents = built_in.map(|name| crate::catalogue::get(name).unwrap());
    for document in documents.into_iter().chain([dominoes, tower].map(|text| read(text).unwrap())) {
        let (puzzle, text) = (document.puzzle(0).unwrap(), Text::default().width(50));
        let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
        let steps = text.steps(&puzzle, &solution, Order::PutTogether);
        let page =
            [text.heading(&puzzle, &solution, None), text.key(&puzzle), text.assembly(&puzzle, &solution), steps];
        let again = read(&page.join("\n")).unwrap();
        let pieces = |solution: &Solution| -> BTreeSet<_> {
            solution.pieces().iter().map(|piece| (piece.label().to_owned(), piece.shape.clone())).collect()
        };
        let pinned = Solver::new(&again.as_assembled(0).unwrap()).solve().unwrap().solutions.remove(0);
        assert_eq!(pieces(&pinned), pieces(&solution), "{}", page.concat());
        assert_eq!(pinned.plan().unwrap().level(), solution.plan().unwrap().level());
        assert_eq!(again.puzzle(0).unwrap().target(), puzzle.target());
        let has_names =
            solution.pieces().iter().all(|piece| pinned.pieces().iter().any(|other| other.name() == piece.name()));
        assert!(has_names || solution.pieces().len() > 60);
    }
}

#[test]
fn long_text_is_refused_but_long_comments_are_not() {
    for (text, cause) in
        [("x".repeat(5 << 20), "too long"), ("x".repeat(2 << 20), "too large"), ("L x2000000\nxx".into(), "too many")]
    {
        let error = read(&text).unwrap_err();
        assert!(error.kind == ErrorKind::TooLarge && error.message.contains(cause), "{error}");
    }
    let comments = format!("#{}\n{}", "a,".repeat(3 << 20), format!("# {}\n", "b".repeat(100)).repeat(50_000));
    assert_eq!(names(&format!("{comments}# last\nxx")), ["last"]);
}
