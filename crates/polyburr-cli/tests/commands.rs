//! The command line's contract: what is printed where, and the exit codes.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_polyburr");
const LOCKED_BURR: &str = "--burr 216,412,751,896,960,1024 --length 10";

struct Ran {
    code: i32,
    out: String,
    notes: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn run_with(line: &str, input: &str, variables: &[(&str, &str)]) -> Ran {
    let mut command = Command::new(BINARY);
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
    let output = command.args(line.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), notes: text(output.stderr) }
}

fn run(line: &str) -> Ran {
    run_with(line, "", &[])
}

fn spawn(line: &str) -> std::process::Child {
    std::process::Command::new(BINARY)
        .args(line.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn count_labels_all_three_conventions() {
    let ran = run("count bills-baffling-burr --disassemble --json");
    let expected = json!({
        "complete": true,
        "assemblies": { "fixed": 288, "up_to_rotation": 24, "up_to_mirror": 24 },
        "solutions": { "fixed": 12, "up_to_rotation": 1, "up_to_mirror": 1 },
        "levels": { "5": 1 },
    });
    assert_eq!((ran.code, ran.json()), (0, expected));
    let words: Vec<String> = run("count soma").out.split_whitespace().map(String::from).collect();
    assert_eq!(words.join(" "), "fixed up to rotation up to mirror Assemblies 11,520 480 240");
    assert_eq!(run("count soma --stats --json").json()["stats"]["placements"], 688);
}

#[test]
fn every_answer_of_solve_passes_verify() {
    let answer = run("solve soma --all --json");
    assert_eq!(
        (&answer.json()["status"], answer.json()["solutions"].as_array().unwrap().len()),
        (&json!("solved"), 240)
    );
    assert_eq!(run_with("verify soma -", &answer.out, &[]).code, 0);

    let mirrored = run("solve bills-baffling-burr --mirror --json").out;
    assert_eq!(run_with("verify bills-baffling-burr --mirror -", &mirrored, &[]).code, 0);
    let ran = run_with("verify bills-baffling-burr -", &mirrored, &[]);
    assert!(ran.code == 1 && ran.out.contains("mirror image"), "{}", ran.out);
    assert_eq!(run_with("verify soma -", "{\"solutions\": [7]}", &[]).code, 2);
}

#[test]
fn a_puzzle_without_a_solution_is_no_error() {
    let (solve, count) = (run("solve soma --target 4x4x4"), run("count soma --target 4x4x4 --json"));
    assert!(solve.code == 1 && solve.out.contains("27 cubes, too few for the 64 cells"), "{}", solve.out);
    assert_eq!((count.code, &count.json()["assemblies"]["fixed"]), (0, &json!(0)));
    assert!(count.json()["reason"].is_string());
}

#[test]
fn a_locked_burr_is_shown_with_what_to_try() {
    let ran = run(&format!("solve {LOCKED_BURR}"));
    assert!(
        ran.code == 1 && ran.out.replace('\n', " ").contains("may need a turn") && ran.out.contains("Layer 10"),
        "{}",
        ran.out
    );
    assert!(ran.notes.contains("polyburr explain"), "{}", ran.notes);
    let answer = run(&format!("solve {LOCKED_BURR} --json")).json();
    assert_eq!((&answer["status"], &answer["solutions"][0]["moves"]), (&json!("locked"), &Value::Null));
}

#[test]
fn partial_results_exit_with_3() {
    let stopped = run("count y25 --time-limit 0 --json");
    assert_eq!((stopped.code, &stopped.json()["complete"]), (3, &json!(false)));
    let undecided = run("solve piston --memory 0 --json");
    assert_eq!((undecided.code, &undecided.json()["status"]), (3, &json!("undecided")));
}

#[test]
fn bad_input_exits_with_2_and_names_its_place() {
    let piece = "target = \"2x2x2\"\n[[piece]]\n";
    let cases = [
        ("solve -", format!("{piece}shap = \"xx\""), ["standard input:3", "shape"]),
        ("solve -", format!("{piece}shape = \"\"\"\nxx\nx\n\"\"\""), ["standard input:5", "help:"]),
        ("solve -", format!("{piece}shape = \"..\""), ["standard input:3", "no cubes"]),
        ("count --burr 1,2,3,4,5,4096", String::new(), ["4096", "help:"]),
        ("count soma --target 1000x1000x1000", String::new(), ["too large", "help:"]),
        ("inspect somma", String::new(), ["somma", "did you mean soma?"]),
        ("count soma --problem 2", String::new(), ["no problem 2", "help:"]),
        ("count soma --time-limit soon", String::new(), ["soon", "seconds"]),
    ];
    for (line, input, words) in cases {
        let ran = run_with(line, &input, &[]);
        assert!(
            ran.code == 2 && ran.out.is_empty() && words.iter().all(|word| ran.notes.contains(word)),
            "{line}: {}",
            ran.notes
        );
    }
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |variables: &[(&str, &str)]| run_with("solve soma", "", variables).out.contains('\u{1b}');
    assert!(!is_coloured(&[]) && is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn inspect_knows_sticks_and_list_knows_the_catalogue() {
    let inspection = run("inspect --burr 1,120,3328,3322,3328,3305 --json").json();
    let stick = json!({ "number": 792, "mirror_number": 911, "weight": 6, "notchable": true, "millable": true });
    assert_eq!((&inspection["holes"], &inspection["pieces"][5]["stick"]), (&json!(0), &stick));
    assert!(run("inspect soma").out.contains("the mirror image of B"));
    assert!(run("list").out.lines().any(|line| line.starts_with("soma ") && line.ends_with("Piet Hein")));
    assert!(run("completions bash").out.contains("--take-apart"));
}

#[test]
fn a_closed_pipe_ends_a_search_quietly() {
    let mut child = spawn("solve pentominoes-3x4x5 --all --no-disassemble");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !notes.contains("error") && !notes.contains("panic"), "{notes}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_found_so_far() {
    let mut child = spawn("count ../../examples/census-all.toml --disassemble --json --threads 1");
    let (mut notes, mut progress) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    while !progress.contains("assembl") && notes.read_line(&mut progress).unwrap() > 0 {}
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(progress.contains("assembl"), "{progress}");
    let totals: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &totals["complete"]), (Some(3), &json!(false)));
}

#[test]
fn explain_gives_reasons_and_repairs() {
    let ran = run(&format!("explain {LOCKED_BURR} --limit 2 --json"));
    let repair = |at: usize| (ran.json()["repairs"][at]["kind"].clone(), ran.json()["repairs"][at]["length"].clone());
    assert_eq!((ran.code, &ran.json()["status"]), (0, &json!("locked")));
    assert_eq!([repair(0), repair(1)], [(json!("length"), json!(6)), (json!("length"), json!(8))]);

    let one_screw = "target = '2x2x2'\n[[piece]]\ncells = [[0,0,0],[1,0,0],[1,1,0],[1,1,1]]";
    let ran = run_with("explain -", one_screw, &[]);
    assert!(ran.out.contains("too few") && ran.out.contains("Add this piece of 4 cubes"), "{}", ran.out);
    let cells = ran.out.lines().find_map(|line| line.trim().strip_prefix("cells = ")).unwrap();
    assert_eq!(run_with("solve -", &format!("{one_screw}\n[[piece]]\ncells = {cells}"), &[]).code, 0);
    assert!(run_with("explain -", &one_screw.replace("target = '2x2x2'", ""), &[]).notes.contains("taking 2x2x2"));
    assert!(run("explain --burr 1,120,3328,3322,3328 --limit 1").out.contains("at most"));
    assert_eq!(run("explain --burr 103,760,960,992,996,1024,1024 --memory 0").code, 3);
    let no_stick = "--burr 1,120,3328,3322,3328,33005";
    let ran = run(&format!("explain {no_stick} --json"));
    let first = &ran.json()["repairs"][0];
    assert_eq!(
        (ran.code, &first["kind"], &first["piece"], &first["number"]),
        (0, &json!("burr-number"), &json!(5), &json!(792))
    );
    assert!(run(&format!("solve {no_stick}")).notes.contains("polyburr explain"));
    assert_eq!(run("explain --burr 0,120,3328,3322,3328,33005").code, 2);
    assert!(run("explain soma").out.contains("nothing to repair"));
}

#[test]
fn stats_name_the_engine_and_an_engine_refuses_what_it_cannot_do() {
    for (line, engine) in [
        ("count soma", "depth-first"),
        ("count soma --engine breadth-first", "breadth-first"),
        ("solve soma --engine sat", "sat"),
        ("solve soma --engine beam", "beam"),
    ] {
        assert_eq!(run(&format!("{line} --stats --json")).json()["stats"]["engine"], engine);
    }
    assert!(run("solve soma --stats").notes.starts_with("depth-first: 688 placements"));
    for line in ["count soma --engine sat", "solve soma --json --engine breadth-first"] {
        let ran = run(line);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.notes.contains("engine only"), "{}", ran.notes);
    }
}

#[test]
fn an_assumed_length_is_named_and_so_is_one_that_changes_the_answer() {
    let notes = |line: &str| run_with(line, "", &[]).notes;
    let solved = notes("solve --burr 216,412,751,896,960,1024");
    assert!(solved.contains("Taking sticks of length 6") && solved.contains("impossible with sticks of length 8"));
    assert!(notes("count --disassemble --burr 216,412,751,896,960,1024").contains("With --length 8"));
    assert!(!notes("solve --burr 1,120,3328,3322,3328,3305").contains("impossible"));
    assert_eq!(notes("solve --burr 216,412,751,896,960,1024 --length 6"), "");
}

#[test]
fn explain_can_be_asked_about_one_piece() {
    let ran = run_with("explain --burr 103,760,960,992,995,1024 --piece 995 --json", "", &[]);
    let repairs = ran.json()["repairs"].as_array().unwrap().clone();
    assert!(repairs.len() == 5 && repairs.iter().all(|repair| repair["piece"] == 4), "{repairs:?}");
    assert_eq!(run_with("explain soma --piece 8", "", &[]).code, 2);
}
