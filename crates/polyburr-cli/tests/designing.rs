//! `design`, `improve` and `moves`, and the options for libraries of pieces: what is printed and written.

mod folder;

use folder::Folder;
use serde_json::{Value, json};

const STICKS: &str = include_str!("sticks.toml");

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_design_is_in_its_file_with_the_command_that_makes_it_again() {
    let folder = Folder::with(&[]);
    let run = folder.ok("design --target 4x4x4 --pieces 3 --holes 1 --sizes 10-30 --seed 3 --level 4 --out cube.toml");
    assert!(
        run.out.contains("Round 1: level ") && run.out.contains(": level 4") && run.notes.contains("Wrote cube.toml")
    );
    let count = parse(&folder.ok("count cube.toml --disassemble --json").out);
    assert_eq!(count["levels"], json!({ "4": 1 }));

    let file = folder.text("cube.toml");
    let command = file.split('`').nth(1).unwrap().strip_prefix("polyburr ").unwrap();
    let again = folder.ok(&format!("{command} --threads 1 --json --out again.toml"));
    assert_eq!((folder.text("again.toml"), &parse(&again.out)["level"]), (file.clone(), &json!(4)));
    std::fs::write(folder.0.path().join("answer.json"), again.out).unwrap();
    folder.ok("verify cube.toml answer.json");
    folder.ok(&format!("{command} --out cube.xmpuzzle"));
    folder.ok("verify cube.xmpuzzle");
}

#[test]
fn a_design_that_is_not_found_or_cannot_be_leaves_the_file_alone() {
    let folder = Folder::with(&[("old.toml", "mine"), ("sticks.toml", STICKS)]);
    for (options, code, words) in [
        ("--target 4x4x4 --pieces 4 --time-limit 0 --out old.toml", 3, "No design was found"),
        ("--target 3x3x3 --pieces 4 --holes 2 --out old.toml", 2, "the target has 1"),
        ("--target 3x3x3 --pieces 4 --holes 3-2 --out old.toml", 2, "rising range"),
        ("--target 3x3x3 --pieces 4 --keep A --out old.toml", 2, "the target's file"),
        ("--target soma --pieces 4 --keep Q --out old.toml", 2, "no piece called Q"),
        ("--target 3x3x3 --pieces 4 --out cube.stl", 2, ".toml or .xmpuzzle"),
        ("--target sticks.toml --pieces 6 --out sticks.toml", 2, "would overwrite"),
    ] {
        let run = folder.run(&format!("design {options}"));
        assert!(run.code == code && run.notes.contains(words), "{options}: {}", run.notes);
    }
    assert_eq!((folder.text("old.toml").as_str(), folder.text("sticks.toml").as_str()), ("mine", STICKS));
    folder.ok("design --target soma --pieces 6 --keep A,B --rounds 20 --out old.toml");
    assert_eq!(parse(&folder.ok("count old.toml --disassemble --json").out)["solutions"]["up_to_mirror"], 1);
}

#[test]
fn an_improvement_is_written_over_a_copy_that_keeps_the_comments() {
    let sticks = [216, 412, 751, 896, 960, 1024].map(|number| format!("[[piece]]\nburr = {number}\n")).concat();
    let folder = Folder::with(&[("locked.toml", &format!("# Grandfather's\ntarget = 'burr10'\n{sticks}"))]);
    let review = parse(&folder.ok("improve locked.toml --goal unlock --json --out free.toml").out);
    let first = &review["repairs"][0];
    assert_eq!(
        (&review["status"], &first["kind"], &first["changes"][0]["cells"]),
        (&json!("locked"), &json!("remove-cube"), &first["cells"])
    );
    let written = folder.text("free.toml");
    assert!(written.starts_with("# Grandfather's") && written.contains(&format!("burr = {}", first["number"])));
    assert_eq!(parse(&folder.ok("solve free.toml --json").out)["solutions"][0]["level"], first["solution"]["level"]);

    let nothing = folder.ok("improve locked.toml --goal unique --out none.toml");
    assert!(nothing.out.contains("Unlock it first") && !folder.0.path().join("none.toml").exists());
    assert_eq!(folder.run("improve soma --goal unique --time-limit 0").code, 3);
}

#[test]
fn locked_assemblies_are_listed_and_their_moves_shown() {
    let folder = Folder::with(&[]);
    let list = parse(&folder.ok("solve piston --locked --json").out);
    assert_eq!((&list["locked"], list["solutions"].as_array().unwrap().len()), (&json!(true), 9));
    let moves = parse(&folder.ok("moves piston --locked 9 --json").out);
    assert_eq!((&moves["status"], &moves["pieces"]), (&json!("locked"), &list["solutions"][8]["pieces"]));
    assert!(folder.ok("moves piston").out.contains("It comes completely apart, at level 9"));
    assert_eq!(parse(&folder.ok("moves soma --json").out)["positions"], 1);
    for (line, code) in [("moves piston --locked 10", 2), ("moves soma --locked 1", 1), ("solve soma --locked", 1)] {
        assert_eq!(folder.run(line).code, code, "{line}");
    }
}

#[test]
fn sets_are_ranked_by_count_and_by_merge() {
    let folder = Folder::with(&[("sticks.toml", STICKS)]);
    let count = "count sticks.toml --by-set --disassemble";
    let top = folder.ok(&format!("{count} --unique --top 3")).out;
    assert!(top.lines().count() == 4 && top.lines().next().unwrap().ends_with(",indices,lowest_level,level,moves"));
    for part in 1..=2 {
        let json = folder.ok(&format!("{count} --json --part {part}/2")).out;
        std::fs::write(folder.0.path().join(format!("{part}.json")), json).unwrap();
    }
    let merged = folder.ok("merge 1.json 2.json --unique --top 3").out;
    assert!(
        merged.lines().count() == 4 && merged.lines().zip(top.lines()).all(|(short, long)| long.starts_with(short))
    );
    assert_eq!(folder.run("count sticks.toml --top 3").code, 2);

    let levels = folder.ok("solve sticks.toml --levels --sort long-level").out;
    let long_level = |line: &str| {
        Vec::from_iter(line.split([' ', ',']).nth(3).unwrap().split('.').map(|it| it.parse::<u32>().unwrap()))
    };
    assert!(levels.lines().count() > 3 && levels.lines().rev().map(long_level).is_sorted());
}

#[test]
fn assemblies_become_a_library_of_shapes() {
    let folder =
        Folder::with(&[("four.toml", "target = '''\n++  ++\n++  ++\n'''\npiece = [{ shape = 'x', count = 4 }]")]);
    let run = folder.ok("solve four.toml --all --as-shapes --copies 0-2 --out shapes.toml");
    // The square, the branch, and the screw in both hands.
    assert!(run.notes.contains("Different shapes: 4.") && run.notes.contains("hold together: 3."), "{}", run.notes);
    assert_eq!(parse(&folder.ok("count shapes.toml --target 2x2x2 --json").out)["assemblies"]["up_to_rotation"], 4);
}
