use super::shared_store::*;
use super::*;
use crate::{Solver, catalogue};

/// A BurrTools file with three stored solutions.
fn solved_soma() -> Vec<u8> {
    let mut document = catalogue::get("soma").unwrap();
    let answer = Solver::new(&document.puzzle(0).unwrap()).limit(3).solve().unwrap();
    document.set_solutions(0, &answer.solutions).unwrap();
    document.to_xmpuzzle().unwrap().bytes
}

fn solutions_in(bytes: &[u8]) -> usize {
    Document::read(bytes).unwrap().solutions(0).unwrap().len()
}

fn losses(workbench: &mut Workbench, format: &str) -> Value {
    call(workbench, json!({ "call": "losses", "format": format })).unwrap()
}

fn download(workbench: &Workbench, format: &str) -> Vec<u8> {
    workbench.download(json!({ "format": format }).to_string().as_bytes(), None).unwrap().bytes
}

#[test]
fn saving_without_an_edit_changes_no_byte() {
    let untargeted = b"[[piece]] # no target\nbox = '2x2x1'\ncount = 2".to_vec();
    for (bytes, format) in [(PAIR.into(), "toml"), (untargeted, "toml"), (solved_soma(), "xmpuzzle")] {
        let mut workbench = Workbench::open_file("file", bytes.clone(), 0).unwrap();
        retitle(&mut workbench, "Other");
        ask(&mut workbench, "undo");
        assert_eq!((losses(&mut workbench, format), download(&workbench, format)), (json!([]), bytes));
        assert_eq!(save(&mut workbench), Ok(None));
        assert_eq!(titles(&mut workbench), json!([]));
    }
}

#[test]
fn the_loss_of_stored_solutions_is_named_beforehand() {
    let mut workbench = Workbench::open_file("soma.xmpuzzle", solved_soma(), 0).unwrap();
    carve(&mut workbench, 0, json!({ "kind": "add", "cell": [0, 0, 2] }));
    assert_says(&losses(&mut workbench, "xmpuzzle"), "solutions");
}

#[test]
fn stored_solutions_outlive_a_copied_problem_and_a_restart() {
    let (store, bytes) = (SharedStore::default(), solved_soma());
    let file = Some(("soma.xmpuzzle", &bytes[..]));
    edit(&mut store.start(file), json!({ "kind": "copyProblem" })).unwrap();
    let saved = save(&mut store.start(file)).unwrap().unwrap();
    assert_eq!((Document::read(&saved).unwrap().problem_names().len(), solutions_in(&saved)), (2, 3));
}

#[test]
fn those_of_a_dropped_file_outlive_a_mirror_and_a_restart() {
    for mirrors in 0..2 {
        let store = SharedStore::default();
        let mut workbench = store.start(None);
        workbench.read_file("soma.xmpuzzle", &solved_soma()).unwrap();
        retitle(&mut workbench, "Dropped");
        (0..mirrors).for_each(|_| drop(edit(&mut workbench, json!({ "kind": "mirror" })).unwrap()));
        let mut workbench = store.snapshot().start(None);
        assert_eq!(with_draft(&mut workbench, "resume", "Dropped").unwrap()["format"], "xmpuzzle");
        let document = Document::read(&download(&workbench, "xmpuzzle")).unwrap();
        let verdicts: Vec<_> =
            document.solutions(0).unwrap().map(|one| one.verify(&document.puzzle(0).unwrap()).is_ok()).collect();
        assert_eq!(verdicts, [true; 3]);
    }
}

#[test]
fn the_editor_follows_another_programs_change_unless_it_has_work_to_lose() {
    let changed = |title: &str| Ok(PAIR.replace("Pair", title).into_bytes());
    let mut workbench = Workbench::open_file("pair.toml", PAIR.into(), 0).unwrap();
    assert!(!workbench.reload_file(changed("Pair")));
    assert!(workbench.reload_file(changed("Theirs")));
    let view = ask(&mut workbench, "view");
    assert_eq!((&view["name"], &view["isSaved"]), (&json!("Theirs"), &json!(true)));

    retitle(&mut workbench, "Mine");
    workbench.reload_file(changed("Theirs again"));
    assert_eq!(ask(&mut workbench, "view")["name"], "Mine");
    assert_eq!(save(&mut workbench).unwrap_err().hint.unwrap(), "download the puzzle instead");
    assert_eq!(ask(&mut workbench, "openFile")["name"], "Theirs again");
    assert_eq!(titles(&mut workbench), json!(["Mine"]));

    workbench.reload_file(Err(Diagnostic::new("it is gone")));
    let view = ask(&mut workbench, "view");
    assert_eq!(view["isSaved"], false);
    assert_says(&view["remarks"], "it is gone");
}

#[test]
fn a_failed_save_keeps_the_draft() {
    let mut workbench = Workbench::open_file("pair.toml", PAIR.into(), 0).unwrap();
    retitle(&mut workbench, "Mine");
    assert_eq!(workbench.save(b"{}", |_| Err(Diagnostic::new("read-only"))).unwrap_err().message, "read-only");
    assert_eq!(
        (titles(&mut workbench), ask(&mut workbench, "view")["isSaved"].take()),
        (json!(["Mine"]), json!(false))
    );
}
