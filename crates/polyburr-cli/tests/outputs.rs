//! No command destroys a file that it was not meant to, however it ends.

mod folder;

use std::fs::{self, File};
use std::process::{Command, Stdio};

use folder::Folder;

const COMMENTED: &str = "# A gift.\ntarget = '2x2' # the tray\n\n[[piece]] # oak\nshape = '##'\ncount = 2\n";
const DOMINOES: &str = "target = '12x12'\npiece = [{ shape = 'xx', count = 72 }]";

impl Folder {
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_polyburr"));
        command.current_dir(&self.0).args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
        let mut names: Vec<String> = fs::read_dir(&self.0).unwrap().map(name).collect();
        names.sort();
        names
    }
}

#[test]
fn converting_to_the_same_format_keeps_the_file() {
    let xml = r#"<puzzle version="2" app="new"><shapes><voxel x="2" y="1" z="1" type="0" hx="1">##</voxel></shapes>
        <problems><problem state="2" assemblies="5"><shapes><shape id="0" count="1"/></shapes><result id="0"/></problem>
        <problem state="2" assemblies="7"><result id="0"/></problem></problems></puzzle>"#;
    let folder = Folder::with(&[("a.toml", COMMENTED), ("a.xml", xml)]);
    folder.ok("convert a.toml b.toml --target 1x4");
    assert_eq!(folder.text("b.toml"), COMMENTED.replace("'2x2'", "\"1x4x1\""));
    assert!(folder.ok("convert a.toml a.xmpuzzle").notes.contains("Left out of the file: comments."));
    assert!(!folder.ok("convert a.xml b.xmpuzzle").notes.contains("Left out"));
    assert_eq!(folder.text("b.xmpuzzle"), xml);

    assert!(folder.ok("solve a.xml --out c.xmpuzzle").notes.contains("counts that were stored before"));
    for kept in [r#"app="new""#, r#"assemblies="7""#, r#"state="3" assemblies="1" solutions="1""#] {
        assert!(folder.text("c.xmpuzzle").contains(kept), "{kept}: {}", folder.text("c.xmpuzzle"));
    }
    folder.ok("verify c.xmpuzzle");
}

#[test]
fn a_stopped_run_leaves_an_earlier_output_alone() {
    let folder = Folder::with(&[("a.toml", DOMINOES), ("all.json", "complete")]);
    let stopped = |out: &str| folder.run(&format!("solve a.toml --all --no-disassemble --time-limit 0 --out {out}"));
    for partial in ["all.partial.json", "all.partial-2.json"] {
        let run = stopped("all.json");
        assert!(run.code == 3 && run.notes.contains(partial), "{}", run.notes);
        assert!(folder.text(partial).contains("\"stopped\""));
    }
    assert_eq!(folder.run("solve a.toml --out all.json --hint 1").code, 2);
    assert_eq!(folder.text("all.json"), "complete");
    assert_eq!(stopped("new.json").code, 3);
    assert_eq!(folder.names(), ["a.toml", "all.json", "all.partial-2.json", "all.partial.json", "new.json"]);
}

#[test]
fn standard_input_is_spared_like_any_input() {
    let folder = Folder::with(&[("s.txt", COMMENTED), ("s.toml", COMMENTED)]);
    for (line, name) in [("solve - --out s.txt", "s.txt"), ("convert - s.toml", "s.toml")] {
        let run = folder.command(line).stdin(File::open(folder.0.path().join(name)).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&run.stderr).contains("would overwrite the puzzle"), "{run:?}");
        assert_eq!((run.status.code(), folder.text(name).as_str()), (Some(2), COMMENTED));
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::with(&[("a.toml", "mine"), ("a.txt", "mine")]);
    for (line, name) in [
        ("convert soma a.toml", "a.toml"),
        ("solve soma --out a.txt", "a.txt"),
        ("solve soma --all --checkpoint saved --out a.txt", "a.txt"),
    ] {
        let path = folder.0.path().join(name);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let run = folder.run(line);
        assert!(run.code == 2 && run.notes.contains("is read-only"), "{}", run.notes);
        assert_eq!(folder.text(name), "mine");
    }
}

#[test]
fn a_dash_is_standard_output_and_never_a_file() {
    let folder = Folder::with(&[("a.toml", COMMENTED)]);
    for line in ["solve a.toml", "solve a.toml --json"] {
        assert_eq!(folder.ok(&format!("{line} --out -")).out, folder.ok(line).out);
    }
    for line in ["convert a.toml -", "inspect a.toml --out -", "solve a.toml --all --checkpoint saved --out -"] {
        let run = folder.run(line);
        assert!(run.code == 2 && run.notes.contains("standard output"), "{line}: {}", run.notes);
    }
    assert_eq!(folder.names(), ["a.toml"]);
}

#[test]
fn a_name_cannot_reorder_the_text_around_it() {
    let folder = Folder::with(&[(
        "a.toml",
        "name = \"a\\u202Eb\"\ntarget = '2x1'\npiece = [{ name = \"c\\u202Ed\", shape = 'xx' }]",
    )]);
    for name in ["a.scad", "a.dlx", "a.cnf", "a.smt2"] {
        folder.ok(&format!("convert a.toml {name}"));
        assert!(folder.text(name).contains("a b") && !folder.text(name).contains('\u{202e}'), "{name}");
    }
    assert!(folder.ok("count a.toml --by-set").out.contains("\"c d\""));
}

/// Windows has no such names, and no `kill`.
#[cfg(unix)]
mod unix {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Output};

    use super::*;

    /// Sends signals, 5 ms apart, as soon as the folder has a file that `is_ready`.
    fn signalled(folder: &Folder, mut child: Child, is_ready: fn(&String) -> bool, signals: &str) -> Output {
        while !folder.names().iter().any(is_ready) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let script = format!("for signal in {signals}; do kill -s $signal {}; sleep 0.005; done", child.id());
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap();
        // Standard input stays open, or its end might come before the signal is seen.
        let _input = child.stdin.take();
        child.wait_with_output().unwrap()
    }

    #[test]
    fn a_repeated_signal_skips_neither_the_result_nor_the_last_save() {
        for signals in ["TERM TERM TERM", "INT INT"] {
            let folder = Folder::with(&[("a.toml", DOMINOES)]);
            let line = "count a.toml --threads 1 --json --checkpoint saved.ck --checkpoint-every 9999";
            let run = signalled(&folder, folder.command(line).spawn().unwrap(), |name| name == "saved.ck", signals);
            assert_eq!(run.status.code(), Some(3), "{run:?}");
            assert!(String::from_utf8_lossy(&run.stdout).contains(r#""complete":false"#), "{run:?}");
            assert!(String::from_utf8_lossy(&run.stderr).contains("To go on from saved.ck"), "{run:?}");
        }
    }

    #[test]
    fn a_stopped_conversion_leaves_nothing_behind() {
        for (signal, number) in [("INT", 2), ("TERM", 15)] {
            let folder = Folder::with(&[("out.toml", "old")]);
            let waiting = folder.command("convert - out.toml").stdin(Stdio::piped()).spawn().unwrap();
            assert_eq!(signalled(&folder, waiting, |name| name.starts_with('.'), signal).status.signal(), Some(number));
            assert_eq!((folder.names(), folder.text("out.toml")), (vec!["out.toml".to_owned()], "old".to_owned()));
        }
    }

    #[test]
    fn the_name_of_an_output_reaches_the_terminal_without_its_escape_codes() {
        let folder = Folder::with(&[("a.toml", COMMENTED)]);
        for line in ["convert a.toml *.dlx", "solve a.toml --out *.txt", "solve a.toml --all --checkpoint c --out *"] {
            let run = folder.command(&line.replace('*', "\u{1b}[2J")).env("CLICOLOR_FORCE", "1").output().unwrap();
            let notes = String::from_utf8(run.stderr).unwrap();
            assert!(notes.contains("Wrote \u{fffd}[2J") && !notes.contains('\u{1b}'), "{notes}");
        }
    }
}
