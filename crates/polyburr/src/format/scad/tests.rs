use crate::{Diagnostic, Document, ErrorKind, Shape};

fn read(code: &str) -> Result<Document, Diagnostic> {
    Document::read(format!("include <puzzlecad.scad>\n{code}").as_bytes())
}

/// Every copy, in its smallest orientation.
#[track_caller]
fn pieces(code: &str) -> Vec<Shape> {
    let document = read(code).unwrap_or_else(|error| panic!("{code}\n{error}"));
    let shape = |at: usize| document.named_shapes[at].geometry.shape(6).unwrap().canonical();
    document.problems[0].entries.iter().flat_map(|entry| vec![shape(entry.named_shape); entry.max as usize]).collect()
}

fn screw() -> Shape {
    Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]).unwrap().canonical()
}

#[test]
fn every_way_to_write_a_piece_keeps_its_hand() {
    assert!(screw().is_chiral());
    for code in [
        r#"burr_piece(["xx|x.", "..|x."]);"#,
        r#"/* burr_piece("x"); */ $burr_scale = 17; burr_plate([["ab|+.", "..|c."],], $burr_inset = 0.1); // ]"#,
        r#"*pieces(); module pieces() { translate([1, 2, 3]) render() burr_plate([["xx|x.", "..|x."]]); }"#,
        r#"screw = ["xx|x.", "..|x."]; all = [screw]; burr_plate(burr_specs = all);"#,
        r##"burr_piece(["{label_text={a, b}}", "x#|x.", "..|x{label_text=components}."]);"##,
        r#"burr_plate(["xx|x{connect=mz+y+,clabel=A}.", "x{connect=fx-z+,clabel=A}"]);"#,
        r#"burr_plate(["xx|x{connect=mz+}.", "x{connect=fz-}"]);"#,
        r#"burr_plate(["x{connect={mx+z+,fy+z+},clabel={A,B}}", "x{connect=fx-z+,clabel=A}", ["x{connect=my-z+,clabel=B}", "x"]]);"#,
    ] {
        assert_eq!(pieces(code), [screw()], "{code}");
    }
}

#[test]
fn the_direction_of_a_joint_decides_the_hand() {
    let joined = |joints: [&str; 2]| {
        pieces(&format!(r#"burr_plate(["xx{{connect=m{}}}", "x{{connect=f{}}}|x"]);"#, joints[0], joints[1]))
    };
    let [right, left] =
        [r#"["xx|..", ".x|.x"]"#, r#"["..|xx", ".x|.x"]"#].map(|spec| pieces(&format!("burr_piece({spec});")));
    assert_ne!(right, left);
    assert_eq!(joined(["z+y+", "z-y+"]), right);
    assert_eq!(joined(["z+y-", "z-y+"]), left);
    assert_eq!(joined(["z+,clabel=Ay-", "z+,clabel=Ay-"]), right);
}

#[test]
fn sticks_copies_and_rings() {
    let stick = |number, length| Shape::burr_stick(number, length).unwrap().canonical();
    assert_eq!(
        pieces("burr_plate([792, burr_stick(911, 8)], num_copies = 2);"),
        [stick(792, 6), stick(792, 6), stick(911, 8), stick(911, 8)]
    );
    let ring = r#"burr_plate(["x{connect=fx-z+}x{connect=my+z+}"], 4);"#;
    assert_eq!(pieces(ring), pieces(r#"burr_piece("xxx|x.x|xxx");"#));
    let dominoes = r#"burr_plate(["x{connect=fx-z+}", "x", "x{connect=my+z+}"], 9);"#;
    assert_eq!(pieces(dominoes), pieces(r#"burr_plate(["xx", "x"], 9);"#));
}

#[test]
fn plates_are_taken_together_or_as_switched_on() {
    let modules = r#"module pieces_1() burr_piece("x"); module pieces_2() burr_piece("xx"); module box() cube(9);"#;
    let all = read(&format!("*pieces_1(); *pieces_2(); *box(); {modules}")).unwrap();
    assert_eq!(all.reading(), "2 pieces for puzzlecad, from pieces_1 and pieces_2");
    assert!(all.warnings().len() == 1 && all.warnings()[0].message.ends_with("left out, in box"));
    let one = read(&format!("*pieces_1(); pieces_2(); {modules}")).unwrap();
    assert_eq!(one.reading(), "1 piece for puzzlecad, from pieces_2");
    assert!(one.warnings()[0].message.ends_with("left out: pieces_1"));
    let tried = read(&format!("*pieces_1(); module try_it() pieces_1(); {modules}")).unwrap();
    assert_eq!(tried.reading(), "1 piece for puzzlecad, from pieces_1");
}

#[test]
fn what_is_not_written_out_in_whole_cubes_is_refused_by_name() {
    use ErrorKind::{Malformed, TooLarge, Unsupported};
    for (code, kind, cause) in [
        (r#"burr_piece("x{label_text=A,components={y+z+,z+y+}}x");"#, Unsupported, "part of a cube"),
        (r##"burr_piece(["{components=z-}", "x#"]);"##, Unsupported, "part of a cube"),
        (r#"burr_piece("x{connect=dmy+z+}");"#, Unsupported, "whole cubes"),
        (r#"burr_plate(repeat(3, "xx"));"#, Unsupported, "computed, by \"repeat\""),
        ("burr_plate([for (n = [1, 2]) n]);", Unsupported, "computed, by \"for\""),
        (r#"for (n = [1, 2]) burr_piece("xx");"#, Unsupported, "computed, by \"for\""),
        (r#"mirror([1, 0, 0]) burr_piece("xx");"#, Unsupported, "computed, by \"mirror\""),
        (r#"a = "x"; one("xx"); module one(a) burr_piece(a);"#, Unsupported, "computed, by \"one\""),
        (r#"a = "x"; a = "xx"; burr_piece(a);"#, Unsupported, "computed, by \"a\""),
        (r#"burr_piece(["x", "x"], $burr_scale = [9, 9, 4]);"#, Unsupported, "not cubes"),
        (
            r#"*key(); *long_key(); module key() burr_piece("x"); module long_key() burr_piece("xx");"#,
            Malformed,
            "key and long_key",
        ),
        (r#"module a() { $burr_scale = [9, 4, 9]; burr_piece("x"); } $burr_scale = 9;"#, Unsupported, "not cubes"),
        (r#"module a() burr_piece("x"); module b() { module a() cube(1); a(); } a();"#, Unsupported, "two modules"),
        (r#"burr_piece("x{connect=mz+y+}");"#, Malformed, "1 peg and 0 holes"),
        (r#"burr_plate(["xx{connect=mz+}", "xx{connect=fz+}"]);"#, Malformed, "several ways"),
        (r#"burr_plate([["x{connect=mz+y+}", "x"], "x{connect=fz+y+}"]);"#, Malformed, "do not all fit"),
        (r#"burr_piece("x|xx");"#, Malformed, "first row"),
        ("burr_plate([5000]);", Malformed, "no burr stick"),
        (r#"burr_plate(["xx");"#, Malformed, "closes nothing"),
        ("a(); module a() a();", TooLarge, "calls itself"),
        (&"[".repeat(9999), TooLarge, "nested too deeply"),
        (&"a() ".repeat(9999), TooLarge, "nested too deeply"),
    ] {
        let error = read(code).map(|document| document.reading).expect_err(code);
        let is_placed = error.place.as_ref().is_some_and(|place| place.line == 2);
        assert!(is_placed && error.kind == kind && error.message.contains(cause), "{code}\n{error}");
    }
    assert_eq!(read("cube(3);").unwrap_err().message, "no pieces were found");
}
