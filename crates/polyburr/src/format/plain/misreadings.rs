//! Text that invites a wrong reading. Each is read as meant, refused, or warned about.

use super::tests::{names, read, shapes};

#[track_caller]
fn same(text: &str, plain: &str) {
    let [document, plain] = [text, plain].map(|text| read(text).unwrap_or_else(|error| panic!("{text}\n{error}")));
    assert_eq!(shapes(&document), shapes(&plain), "{text}");
    assert!(document.warnings.is_empty(), "{text}\n{:?}", document.warnings);
}

#[track_caller]
fn refused(text: &str, line: usize, cause: &str) {
    let error = read(text).map(|document| document.reading).expect_err(text);
    let is_placed = error.place.as_ref().is_some_and(|place| place.line == line);
    assert!(is_placed && error.message.contains(cause) && error.hint.is_some(), "{text}\n{error}");
}

#[track_caller]
fn warned(text: &str, start: &str) {
    let warnings = read(text).unwrap_or_else(|error| panic!("{text}\n{error}")).warnings;
    assert!(warnings.len() == 1 && warnings[0].to_string().starts_with(start), "{text}\n{warnings:?}");
}

fn target_width(text: &str) -> i32 {
    read(text).unwrap().puzzle(0).unwrap().target().size().x
}

const ASSEMBLY: &str = "ACB  AAB\nDCC  DCB";
const CUBES: &str = "(0,0,0) (1,0,0) (0,1,0) (0,1,1)\n(0,0,0) (1,0,0)";
const STICKS: &str = "1 120 3328 3322 3328 3305";

#[test]
fn numbered_layers_are_sorted() {
    let plain = "AAB  ACB\nDCB  CCB";
    same("Layer 2\nACB\nCCB\n\nLayer 1\nAAB\nDCB", plain);
    same("Layer 2  Layer 1\nACB  AAB\nCCB  DCB", plain);
    same("Layer 1\nAAB\n# note\nDCB\n\nLayer 2\nACB\n# note\nCCB", plain);
    same("Layer 2 (top)\nACB\nCCB\n\nLayer 1 (bottom)\nAAB\nDCB", plain);
    same("Layer 1 (top)\nACB\nCCB\n\nLayer 2\nAAB\nDCB", plain);
    same("Top layer first\nLayer 1  Layer 2\nACB  AAB\nCCB  DCB", plain);
    same("Top layer first\nLayer 2  Layer 1\nACB  AAB\nCCB  DCB", plain);
}

#[test]
fn no_numbered_layer_is_lost() {
    refused("Layer 1\nAAB\n\nLayer 3\nACB", 4, "layer 2 is missing");
    refused("Layer 1\nAAB\n\nLayer 1\nACB", 4, "given twice");
    refused("Layer 1\nAAB\nDCB\n\nLayer three\nEEE\nDFF", 6, "cube marks");
}

#[test]
fn captions_put_the_top_layer_first() {
    same("Top layer first\nAAB  ACB\nDCB  DCC", ASSEMBLY);
    same("Top (z=2)\nAAB\nDCB\n\nBottom (z=1)\nACB\nDCC", ASSEMBLY);
    same("z=1\nAAB\nDCB\n\nz=0\nACB\nDCC", ASSEMBLY);
    same("z=0\nACB\nDCC\n\nz=1\nAAB\nDCB", ASSEMBLY);
    same("Top view\nACB  AAB\nDCC  DCB", ASSEMBLY);
    refused("z=0\nACB\nDCC\n\nz=2\nAAB\nDCB", 5, "layer 1 is missing");
}

#[test]
fn axes_are_not_labels() {
    same("x,y,z\n0,0,0\n1,0,0\n0,1,0\n0,1,1\n\nx,y,z\n0,0,0\n1,0,0", CUBES);
    same("X Y Z\n1 1 1\n2 1 1\n1 2 1\n1 2 2\n\n1 1 1\n2 1 1", CUBES);
    assert_eq!(names("X Y Z\nX Y Z"), ["X", "Y", "Z"]);
}

#[test]
fn a_header_orders_the_columns_and_labels_gather_cubes() {
    same("x,y,z,piece\n0,0,0,1\n1,0,0,1\n0,1,0,1\n0,1,1,1\n0,0,0,2\n1,0,0,2", CUBES);
    same("piece,x,z,y\nA,0,0,0\nA,1,0,0\nA,0,0,1\nA,0,1,1\nB,0,0,0\nB,1,0,0", CUBES);
    same("A,0,0,0\nB,0,0,0\nA,1,0,0\nB,1,0,0\nA,0,1,0\nA,0,1,1", CUBES);
    warned("A,0,0,0\nB,0,0,0\n\nA,1,0,0", "line 4: the label");
    refused("x,y,z,mass\n0,0,0,1\n1,0,0,2", 1, "has no meaning");
    refused("x,y,z\n0,0,0\n\nx,z,y\n0,0,0", 4, "differs");
}

#[test]
fn the_burr_numbers_are_in_the_likeliest_column() {
    let rows = "1,1\n2,120\n3,3328\n4,3322\n5,3328\n6,3305";
    for header in ["ID,Number", "Stick,Number", "Number,IDValue", "# stick length 8"] {
        same(&format!("{header}\n{rows}"), STICKS);
    }
    refused(&format!("Number,Value\n{rows}"), 2, "counts the rows");
}

#[test]
fn a_length_is_never_passed_over() {
    assert_eq!(target_width(&format!("Length: 8 units\n{STICKS}")), 8);
    assert_eq!(target_width(&format!("# stick length 8\n{STICKS}")), 8);
    warned(&format!("Length: 60 mm\n{STICKS}"), "line 1: this line is not taken");
    refused("Mark,Number,Length\n0,1,6\n1,120,8\n2,188,8", 3, "but line 2 has");
}

#[test]
fn a_caption_with_copies_is_no_title() {
    assert_eq!(names("L x2\nxxx\nx..\n\nxx\nxx")[..2], ["L", "L"]);
    assert_eq!(names("# L x2\nxxx\nx..\n\nxx\nxx").len(), 3);
}

#[test]
fn captions_of_drawing_marks_are_not_rows() {
    let plain = "xx\nx.\n\nxxx\nx..";
    same("#1\nxx\nx.\n\n#2\nxxx\nx..", plain);
    same("#1\n##\n#.\n#2\n###\n#..", plain);
    same("1\n11\n10\n\n2\n111\n100", plain);
    assert_eq!(names("L\nxxx\nx..\n\nX x2\n.x.\nxxx\n.x."), ["L", "X", "X"]);
}

#[test]
fn stacked_layers_are_not_pieces() {
    refused("Piece A\nz=0\nx.\nxx\nz=1\nx.\n..", 5, "piece of its own");
    refused("Top\nx.\n..\n\nBottom\nx.\nxx", 5, "piece of its own");
    refused("x.\nxx\n--\nx.\n..\n\nxx", 3, "piece of its own");
    assert_eq!(names("Top\nxx\n\nZ 2\nxxx"), ["Top", "Z 2"]);
}

#[test]
fn matlab_code_is_followed_or_reported() {
    same("A=[1 1;1 0]';\nA(:,:,2)=[0 1;0 0]';", "A=[1 1;1 0];\nA(:,:,2)=[0 0;1 0];");
    same("A=[1 1;1 0];\n%{\nB=[1 1 1 1];\n%}\nP{1}=A;", "xx\nx.");
    same("Each cell is 1 or 0, 1 for a cube.\nA=[1 1;1 0];\nview([1 1 1]);", "xx\nx.");
    for code in ["B=A;", "B=flip(A,1);", "B=ones(2,2);"] {
        warned(&format!("A=[1 1;1 0];\n{code}"), "line 2: \"B\" is computed");
    }
    refused("A=[1 1];\nA(:,:,2)=ones(1,2);", 2, "computed");
    refused("A=[1 1];\nB=A;\nB(:,:,2)=[1 0];", 3, "computed");
    refused("A=cat(3,[1 1],ones(1,2));", 1, "computed");
    refused("A(:,:,2)=[1 1];", 1, "lowest page");
}

#[test]
fn no_json_key_is_dropped_in_silence() {
    let pieces = r#""pieces": [[[0,0,0],[1,0,0]]]"#;
    for key in ["size", "box", "goal"] {
        assert_eq!(target_width(&format!(r#"{{"{key}": [2,1,1], {pieces}}}"#)), 2);
    }
    assert_eq!(names(r#"{"box": [[0,0,0]]}"#), ["box"]);
    warned(&format!(r#"{{"holes": 2, {pieces}}}"#), "line 1: the key");
    refused("{\"L\": [[0,0,0]],\n\"L\": [[0,0,0],[1,0,0]]}", 2, "given twice");
}

#[test]
fn a_line_with_cubes_in_it_is_never_a_title() {
    for (text, line) in [
        ("xxx   the L\nx..\n\nxxx\nx..", 1),
        ("x   the tip\nxx", 1),
        ("xx\n\nthe rod: xxx", 3),
        ("AAF  CDF   <- back row\nAFF  CDE\nABF  BBB", 1),
        ("AB TOP\n\nAB\n\nCA\n\nCB", 1),
        ("AAA ROD A\n\nBB\nB.", 1),
        ("AAB\nCCB\nDDE is the front", 3),
        ("0 0 0\n1 0 0\n2 0 0 is the end of the rod", 3),
        ("xx\n\n(0,0,0) (1,0,0)\n\nxxx", 3),
        ("1 120 3328 3322 3328 3305\n\nxx.", 1),
        ("A=[1 1];\nB[1 1 1];", 2),
        ("A=[1 1];\nxx\nx.", 2),
    ] {
        refused(text, line, "cube");
    }
    refused("###   the L\n#..", 1, "a comment or a row");
    refused("xx\nnote\nx.\n\nxxx", 2, "cut a piece in two");
    refused("0 0 0\ntip 1 0 0\n\n0 0 0\n0 1 0", 2, "cut a piece in two");
    refused("0,1,key\n1,120,cup\n2,3328,gap\nthen 3322\n4,3328,gap\n5,3305,angle", 4, "as a stick");
    refused("xx\n\n/1../12", 3, "not understood");
}

#[test]
fn plain_titles_and_captions_are_no_rows() {
    let pieces = "xx\nx.\n\nx\nx";
    for title in ["3x3x3", "*** Soma ***", "Puzzle No. 10: 3 x 3\n=====", "2024-01-02", "Part II", "A BAD CUBE"] {
        same(&format!("{title}\n\n{pieces}"), pieces);
        same(&format!("{title}\n\n{ASSEMBLY}"), ASSEMBLY);
        same(&format!("{STICKS}\n\n{title}"), STICKS);
    }
    same("1.\nxx\nx.\n\n2.\nx\nx", pieces);
    same("Piece 10\n11\n10\n\nPiece 11\n1\n1", pieces);
    same("Piece A\nAA\nA\n\nPiece B\nB\nB", pieces);
    same("1:\nACB\nDCC\n2:\nAAB\nDCB", ASSEMBLY);
}

#[test]
fn a_target_or_copies_are_never_a_title() {
    for line in ["target: 3x3x", "traget: 2x2", "target: 2x2 if it fits"] {
        refused(&format!("xx\n\n{line}"), 3, "as the target");
    }
    refused("target: 2x2\nxx\n\ntarget: 1x4", 4, "as the target");
    refused("domino x2\n\nxx", 1, "above no piece");
    for caption in ["L (2 copies)", "L x 2", "Cut 3 copies of each\n"] {
        refused(&format!("{caption}\nxxx\nx..\n\nT\nxxx\n.x."), 1, "number of copies");
    }
}

#[test]
fn a_figure_is_not_solved_as_if_its_layers_were_pieces() {
    let figure = ["ooo\nooo\nooo"; 3].join("\n\n");
    refused(&figure, 1, "the layers of one figure");
    refused(&figure.replace('o', "*"), 1, "the layers of one figure");
    assert_eq!(names(&format!("target: 3x3x3\n{figure}")).len(), 3);
}

#[test]
fn drawings_that_may_mean_something_else_get_a_warning() {
    warned(&["xxx\nxxx\nxxx"; 3].join("\n\n"), "line 1: these drawings are read as pieces");
    warned("Top layer first\n\nx. x.\n.. xx", "line 1: the pieces are read with the bottom layer first");
}
