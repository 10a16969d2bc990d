//! Reading the files that people have, and writing files for other programs.

mod folder;

use std::fs;

use folder::Folder;

const BURR: &str = "#Mark,IDValue,Name\n7,1,key\n1,120,cup\n2,3328,gap\n3,3322,tongue\n4,3328,twin\n5,3305,angle\n";
const TWO_PROBLEMS: &str = "shape = [{ name = 'd', shape = 'xx' }]
    problem = [{ name = 'small', target = '2x2', piece = [{ use = 'd', count = 2 }] },
               { name = 'large', target = '2x3', piece = [{ use = 'd', count = 3 }] }]";

#[test]
fn notes_say_how_a_file_was_read_and_what_was_assumed() {
    let folder = Folder::with(&[("burr.csv", BURR)]);
    let notes = folder.ok("count burr.csv").notes;
    for said in ["Read burr.csv as a list of 6 sticks", "taking burr6", "gap = twin", "factor of 2 "] {
        assert!(notes.contains(said), "{said}: {notes}");
    }
    assert!(folder.ok("solve burr.csv").out.contains("7 = key"));
}

#[test]
fn without_a_plain_target_the_boxes_are_listed() {
    let folder = Folder::with(&[("a.txt", "xxx\n\nxxx\n")]);
    let run = folder.run("solve a.txt");
    assert!(run.code == 2 && run.notes.contains("1x2x3, 1x1x6") && run.notes.contains("--target"), "{}", run.notes);
    folder.ok("solve a.txt --target 2x3");
    folder.ok("convert a.txt a.scad");
    assert_eq!(folder.text("a.scad").matches("[\"xxx\"]").count(), 2);
}

#[test]
fn a_target_comes_from_a_file_or_the_catalogue() {
    let folder =
        Folder::with(&[("a.txt", "xx\nx.\n\nxx\nx.\n"), ("goal.txt", "xxx\n\nxxx\n"), ("b.soma", "ooo\n\nooo\n")]);
    for (file, order) in [("goal.txt", "the bottom one first"), ("b.soma", "the top one first")] {
        let run = folder.ok(&format!("count a.txt --target {file} --json"));
        assert!(run.out.contains(r#""fixed":2"#) && run.notes.contains(order), "{}{}", run.out, run.notes);
    }
    assert_eq!(folder.ok("count soma --target soma-bed --json").out, folder.ok("count soma-bed --json").out);
    for (words, said) in [
        ("solve b.soma", "--target b.soma"),
        ("solve soma --target soma-bedd", "did you mean soma-bed?"),
        ("solve soma --target 3x3x", "is not a target"),
    ] {
        let run = folder.run(words);
        assert!(run.code == 2 && run.notes.contains(said), "{}", run.notes);
    }
}

#[test]
fn no_output_replaces_the_file_of_the_target() {
    const GOAL: &str = "target = '2x2'\npiece = [{ shape = 'x', count = 4 }]";
    let folder = Folder::with(&[("a.txt", "xx\n\nxx\n"), ("goal.txt", GOAL), ("goal.toml", GOAL), ("goal.svg", GOAL)]);
    for (command, file) in [
        ("solve a.txt --out", "goal.txt"),
        ("solve a.txt --all --checkpoint saved --out", "goal.txt"),
        ("inspect a.txt --out", "goal.svg"),
        ("convert a.txt", "goal.toml"),
    ] {
        let run = folder.run(&format!("{command} ./{file} --target {file}"));
        assert!(run.code == 2 && run.notes.contains("would overwrite the puzzle"), "{command}: {}", run.notes);
        assert_eq!(folder.text(file), GOAL);
    }
}

#[test]
fn problems_are_named_and_all_are_converted() {
    let folder = Folder::with(&[("a.toml", TWO_PROBLEMS)]);
    folder.ok("convert a.toml a.xmpuzzle");
    let run = folder.ok("count a.xmpuzzle --problem 2 --json");
    assert!(run.out.contains(r#""fixed":3"#) && run.notes.contains("1  small\n  2  large"), "{}{}", run.out, run.notes);
    assert_eq!(folder.run("count a.xmpuzzle --problem 3").code, 2);
}

#[test]
fn solve_takes_the_typed_assembly_unless_it_is_locked() {
    let folder = Folder::with(&[("a.txt", "BBA\nCCA\n"), ("locked.txt", "AAA AAA AAA\nAAA ABA AAA\nAAA AAA AAA")]);
    assert!(folder.ok("solve a.txt").out.contains("B B A\nC C A\n"));
    let locked = folder.run("solve locked.txt");
    assert!(locked.code == 1 && locked.notes.contains("as typed does not come apart"), "{}", locked.notes);
}

#[test]
fn solutions_written_for_burrtools_pass_the_verifier() {
    let folder = Folder::with(&[("burr.csv", BURR), ("layers.txt", "AAB  ACB\nCCB  CCB")]);
    for puzzle in ["burr.csv --mirror --length 8", "bills-baffling-burr", "steinhaus --mirror", "layers.txt"] {
        folder.ok(&format!("solve {puzzle} --out solved.xmpuzzle"));
        assert!(folder.ok("verify solved.xmpuzzle").out.contains("take it completely apart"));
        folder.ok(&format!("verify {puzzle} solved.xmpuzzle"));
    }
    assert_eq!(folder.run("verify soma solved.xmpuzzle").code, 1);
    assert!(folder.ok("convert solved.xmpuzzle a.toml").notes.contains("Left out of the file: stored solutions."));
}

#[test]
fn a_drawn_burr_is_cut_to_another_length() {
    let folder = Folder::with(&[]);
    folder.ok("convert --burr 216,412,751,896,960,1024 six.xmpuzzle");
    folder.ok("convert six.xmpuzzle --length 8 eight.toml");
    assert!(folder.ok("count eight.toml --disassemble --json").out.contains(r#""levels":{"8":1}"#));
}

#[test]
fn a_failed_conversion_leaves_every_file_as_it_was() {
    let folder = Folder::with(&[("a.toml", TWO_PROBLEMS), ("bad.txt", "xx\nxo"), ("old.toml", "old")]);
    for line in
        ["convert a.toml ./a.toml", "convert bad.txt old.toml", "convert a.toml a.doc", "convert a.toml no/a.dlx"]
    {
        assert_eq!(folder.run(line).code, 2, "{line}");
    }
    assert_eq!([folder.text("a.toml"), folder.text("old.toml")], [TWO_PROBLEMS, "old"]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
    folder.ok("convert a.toml a.toml --overwrite-input --target 1x4");
    assert_eq!(folder.text("a.toml"), TWO_PROBLEMS.replace("'2x2'", "\"1x4x1\"") + "\n");
}
