//! Files are edited at random and rewritten. Each must read back as the document, and lose nothing in silence.

use fastrand::Rng;

use super::encoding::gzip;
use super::round_trips::{NAMES, blob, document, named_shape, pick, stored};
use super::{puzzle_file, text_of};
use crate::model::document::{Entry, Geometry, Known, NamedShape, Problem};
use crate::model::{Document, ErrorKind, Group, Rgb, Shape};

const SEEDS: std::ops::Range<u64> = 0..400;

const SHORT: &str = r##"# A box of odds and ends.

name = 'Odds'   # as on the lid
target = "2x2x2" # inside

[known] # counted twice
assemblies = { fixed = 24 }

# The long ones

# oak
[[piece]]
shape = """
##
#.
""" # seen from above
count = 2 # a pair

# ash
[[piece]]
name   = "rod" # a little warped
cells  = [[0, 0, 0], [1, 0, 0]]
# The end
"##;

const INLINE: &str = r#"target = "burr6"
piece = [ # by weight
  { burr = 1 },    # the key
  # twins
  { burr = 1024 }, # light
  { burr = 1024 }, # dark
  { burr = 120 }   # last in
]
"#;

const LONG: &str = r##"version = 1
colour = [{ rgb = "#ff0000" }] # red

[[shape]] # shared
id = "d"
name = "domino"
box = "2x1"
paint = 1

[[problem]] # easy
target.use = "tray" # dotted
piece = [{ use = "d", count = 2 }, { shape = 'x', groups = [{ id = 1, max = 1 }] }]

[[shape]]
name = "tray" # known by its name
shape = "xxxx+"

[[problem]]
name = "hard"
# a table of its own
[problem.target]
box = "3x2"
[problem.piece] # only one
use = "d"
count = [0, 3] # at most
"##;

const DOTTED: &str = "piece.shape = 'xx' # one\ntarget = { box = '2x1' }\npiece.name = 'a'";

/// With what a later BurrTools might add, and with a hotspot that the stored positions depend on.
const SOLVED: &str = r##"<?xml version="1.0"?>
<!-- by hand -->
<puzzle version="2" app="new">
  <gridType type="0"/>
  <colors/>
  <shapes>
    <voxel x="2" y="2" z="1" name="tray" type="0">####</voxel>
    <voxel x="2" y="1" z="1" hx="1" color="#00ff00" name='rod' type="0">##</voxel>
    <voxel x="1" y="1" z="1" type="0">#</voxel>
    <voxel x="1" y="1" z="1" type="0">_</voxel>
  </shapes>
  <problems>
    <problem name="rods" state="2" assemblies="7" solutions="1" time="3" mood="good">
      <shapes>
        <shape id="1" count="2" locked="1"/>
      </shapes>
      <result id="0"/>
      <bitmap/>
      <solutions>
        <solution asmNum="6"><assembly>1 0 0 0 1 1 0 0</assembly><separationInfo>2 0 0</separationInfo></solution>
      </solutions>
      <solutionsWithRotations><solution><assembly>1 1 0 0 1 0 0 0</assembly></solution></solutionsWithRotations>
      <camera zoom="2"/>
    </problem>
    <problem name="cubes" state="1" assemblies="0" solutions="0" time="9">
      <shapes><shape id="3" min="0" max="1"/><shape id="2" count="4"/></shapes>
      <result id="0"/>
      <assembler version="1.5">0 1 2</assembler>
    </problem>
  </problems>
  <comment popup="">Hello</comment>
</puzzle>
"##;

fn read(bytes: impl AsRef<[u8]>) -> Document {
    let text = String::from_utf8_lossy(bytes.as_ref());
    Document::read(bytes.as_ref()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// As the workbench has it after a restart.
fn through_a_draft(document: &Document) -> Document {
    read(document.to_toml().unwrap().bytes)
}

/// The text after an edit, and what it leaves out.
fn edited(file: &str, edit: impl FnOnce(&mut Document)) -> (String, Vec<&'static str>) {
    let mut document = through_a_draft(&read(file));
    edit(&mut document);
    let written = document.rewrite(file.as_bytes()).unwrap();
    (String::from_utf8(written.bytes).unwrap(), written.dropped)
}

fn add_shape(document: &mut Document, named_shape: NamedShape) -> usize {
    document.named_shapes.push(named_shape);
    document.named_shapes.len() - 1
}

fn remove_shape(document: &mut Document, gone: usize) {
    document.named_shapes.remove(gone);
    let moved = |at: usize| at - usize::from(at > gone);
    for problem in &mut document.problems {
        problem.target = problem.target.filter(|&at| at != gone).map(moved);
        problem.entries.retain(|entry| entry.named_shape != gone);
        problem.entries.iter_mut().for_each(|entry| entry.named_shape = moved(entry.named_shape));
    }
}

fn copy_problem(document: &mut Document, at: usize) {
    let old = document.problems[at].clone();
    let geometry = old.target.map(|target| document.named_shapes[target].geometry.clone());
    let target = geometry.map(|geometry| add_shape(document, NamedShape::new("", geometry)));
    document.problems.push(Problem { target, entries: old.entries, allowed: old.allowed, ..Problem::default() });
}

fn edit_at_random(rng: &mut Rng, document: &mut Document) {
    let new_shape = blob(rng, 2);
    let new_shape = named_shape(rng, new_shape);
    if document.named_shapes.is_empty() || document.problems.is_empty() {
        add_shape(document, new_shape);
        return document.problems.push(Problem::default());
    }
    let (shape, problem) = (rng.usize(..document.named_shapes.len()), rng.usize(..document.problems.len()));
    let name = pick(rng, &NAMES).to_owned();
    match rng.usize(..20) {
        0 => document.name = name,
        1 => document.notes = name,
        2 | 3 => document.named_shapes[shape].name = name,
        4 => document.named_shapes[shape].weight = rng.i32(0..3),
        5 => document.named_shapes[shape].display = rng.bool().then_some(Rgb([1, 2, 3])),
        6 => document.named_shapes[shape].geometry = new_shape.geometry,
        7 => document.named_shapes[shape].geometry = Geometry::of(Shape::cuboid(2, rng.u32(1..4), 1).unwrap()),
        8 => remove_shape(document, shape),
        9 => copy_problem(document, problem),
        10 => _ = document.problems.remove(problem),
        11 => rng.shuffle(&mut document.problems),
        12 => document.problems[problem].name = name,
        13 => document.colours.resize(rng.usize(..4), Rgb([9, 8, 7])),
        14 => document.problems[problem].target = Some(add_shape(document, new_shape)),
        15 => {
            let entry = Entry::one(if rng.bool() { add_shape(document, new_shape) } else { 0 });
            let entries = &mut document.problems[problem].entries;
            entries.insert(rng.usize(..=entries.len()), entry);
        }
        _ => edit_rules_at_random(rng, &mut document.problems[problem]),
    }
}

fn edit_rules_at_random(rng: &mut Rng, problem: &mut Problem) {
    let groups = [Group { id: 1, cap: None }, Group { id: 2, cap: Some(1) }];
    let at = rng.usize(..problem.entries.len().max(1));
    match (rng.usize(..7), problem.entries.get_mut(at)) {
        (0, Some(entry)) => (entry.min, entry.max) = pick(rng, &[(1, 1), (3, 3), (1, 2)]),
        (1, Some(entry)) => entry.groups = groups[..rng.usize(..3)].to_vec(),
        (2, Some(_)) => _ = problem.entries.remove(at),
        (3, _) => rng.shuffle(&mut problem.entries),
        (4, _) => problem.max_holes = rng.bool().then_some(2),
        (5, _) => problem.allowed = [(1, 2), (2, 1)][..rng.usize(..3)].to_vec(),
        _ => problem.known = Known::default(),
    }
}

/// A numbered comment above and after each line that can have one.
fn with_comments(toml: &str) -> String {
    let line = |(number, line): (usize, &str)| match line.starts_with('[') || line.starts_with("weight") {
        true => format!("# above {number}\n{line} # after {number}\n"),
        false => format!("{line}\n"),
    };
    toml.lines().enumerate().map(line).collect()
}

#[test]
fn an_edited_puzzle_file_reads_back_and_owns_up_to_lost_comments() {
    for seed in SEEDS.start..3 * SEEDS.end {
        let rng = &mut Rng::with_seed(seed);
        let made = with_comments(&String::from_utf8(document(rng).to_toml().unwrap().bytes).unwrap());
        let mut file = pick(rng, &[SHORT, INLINE, LONG, DOTTED, &made]).to_owned();
        // The second round starts from a file that was rewritten.
        for _ in 0..2 {
            let mut document = read(&file);
            (0..rng.usize(1..5)).for_each(|_| edit_at_random(rng, &mut document));
            let written = document.rewrite(file.as_bytes()).unwrap();
            let (text, note) = (text_of(&written.bytes).unwrap(), written.note().unwrap_or_default());
            let case = format!("seed {seed}: {note}\n{file}\n=====\n{text}");
            assert!(puzzle_file::same(&read(&text), &document), "{case}");
            assert!(!note.contains("layout") || document.named_shapes.is_empty(), "{case}");
            // Drawings and names have the mark too, but no word after it.
            let is_kept = |line: &str| {
                let comment = line.rsplit_once("# ").filter(|(_, rest)| rest.starts_with(char::is_alphabetic));
                comment.is_none_or(|(_, rest)| text.lines().any(|line| line.ends_with(&format!("# {rest}"))))
            };
            assert_eq!(note.contains("comments"), !file.lines().all(is_kept) || note.contains("layout"), "{case}");
            assert!(document.rewrite(text.as_bytes()).unwrap().bytes == text.as_bytes(), "{case}");
            file = text;
        }
    }
}

#[test]
fn an_edited_burrtools_file_reads_back_and_keeps_the_solutions_that_hold() {
    let bare = |document: Document| Document { unread: Vec::new(), warnings: Vec::new(), ..document };
    let mut kept = 0;
    for seed in SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let mut made = document(rng);
        made.problems.iter_mut().for_each(|problem| problem.stored = vec![stored(rng, problem)]);
        let file = if rng.bool() { made.to_xmpuzzle().unwrap().bytes } else { SOLVED.into() };
        let old = read(&file);
        let mut document = through_a_draft(&old);
        (0..rng.usize(1..4)).for_each(|_| edit_at_random(rng, &mut document));
        let written = document.rewrite(&file).unwrap();
        let (mut new, note) = (read(&written.bytes), written.note().unwrap_or_default());
        let case = format!("seed {seed}: {note}\n{}", text_of(&written.bytes).unwrap());

        // Solutions stay only with the very problem that they solve, and none goes unannounced.
        let essence = |document: &Document, problem: &Problem| {
            let shapes = problem.named_shapes().map(|at| document.named_shapes[at].geometry.shape(6).unwrap());
            let copies = problem.entries.iter().map(|entry| (entry.min, entry.max));
            (shapes.collect::<Vec<_>>(), copies.collect::<Vec<_>>(), problem.max_holes, problem.stored.clone())
        };
        let solved = |document: &Document| {
            let solved = document.problems.iter().filter(|problem| !problem.stored.is_empty());
            solved.map(|problem| essence(document, problem)).collect::<Vec<_>>()
        };
        let (before, after) = (solved(&old), solved(&new));
        assert!(after.iter().all(|problem| before.contains(problem)), "{case}");
        assert_eq!(note.contains("stored solutions"), after.len() < before.len(), "{case}");
        kept += after.len();

        new.problems.iter_mut().for_each(|problem| problem.stored.clear());
        assert_eq!(bare(new), bare(read(document.to_xmpuzzle().unwrap().bytes)), "{case}");
    }
    assert!(kept > SEEDS.count() / 3, "{kept}");
}

#[test]
fn without_an_edit_no_byte_changes() {
    let utf16: Vec<u8> = format!("\u{feff}{LONG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut packed = gzip(SOLVED.as_bytes()).unwrap();
    // The time of packing, which packing again would not give.
    packed[4] = 7;
    for file in [SHORT.into(), DOTTED.into(), INLINE.replacen('\n', "\r\n", 2).into(), utf16, SOLVED.into(), packed] {
        for document in [read(&file), through_a_draft(&read(&file))] {
            let written = document.rewrite(&file).unwrap();
            assert_eq!((&written.bytes, written.dropped), (&file, vec![]));
        }
    }
}

#[test]
fn an_edit_keeps_the_encoding_and_the_line_endings() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let packed = |text: &str| gzip(text.as_bytes()).unwrap();
    let file = SOLVED.replace("Hello", "Grüße");
    for save in [&windows as &dyn Fn(&str) -> Vec<u8>, &latin, &utf16, &packed] {
        let mut document = read(save(&file));
        document.named_shapes[0].name = "Körbchen".to_owned();
        assert_eq!(document.rewrite(&save(&file)).unwrap().bytes, save(&file.replace("tray", "Körbchen")));
        document.named_shapes[0].name = "桜".to_owned();
        assert_eq!(read(document.rewrite(&save(&file)).unwrap().bytes).named_shapes, document.named_shapes);
    }
}

#[test]
fn a_small_edit_changes_only_its_own_words() {
    type Edit = fn(&mut Document);
    fn rod() -> Geometry {
        Geometry::of(Shape::cuboid(3, 1, 1).unwrap())
    }
    let cases: [(&str, Edit, &str, &str); 14] = [
        (SHORT, |it| it.named_shapes[2].name = "bar".into(), "\"rod\"", "\"bar\""),
        (SHORT, |it| it.name.clear(), "'Odds'", "\"\""),
        (SHORT, |it| it.named_shapes[0].geometry = rod(), "2x2x2", "3x1x1"),
        (SHORT, |it| it.named_shapes[1].geometry = rod(), "\"\"\"\n##\n#.\n\"\"\"", "\"###\""),
        (SHORT, |it| it.named_shapes[2].geometry = rod(), "[1, 0, 0]]", "[1, 0, 0], [2, 0, 0]]"),
        (SHORT, |it| it.problems[0].entries[0] = Entry::one(1), "count = 2", "count = 1"),
        (INLINE, |it| it.named_shapes[3].geometry = Geometry::Stick(928), "1024 }, # dark", "928 }, # dark"),
        (INLINE, |it| it.named_shapes[1].geometry = rod(), "burr = 1 }", "shape = \"xxx\" }"),
        (INLINE, |it| it.named_shapes[1].name = "key".into(), "burr = 1 }", "burr = 1, name = \"key\" }"),
        (LONG, |it| it.named_shapes[1].name = "lid".into(), "\"tray\"", "\"lid\""),
        (LONG, |it| it.named_shapes[0].name = "bone".into(), "domino", "bone"),
        (SOLVED, |it| it.named_shapes[1].name = "a<b".into(), "'rod'", "\"a&lt;b\""),
        (SOLVED, |it| it.problems[0].name.clear(), " name=\"rods\"", ""),
        (SOLVED, |it| it.notes = "Bye".into(), "Hello", "Bye"),
    ];
    for (file, edit, old, new) in cases {
        let mut document = read(file);
        edit(&mut document);
        let written = document.rewrite(file.as_bytes()).unwrap();
        assert_eq!((String::from_utf8(written.bytes).unwrap(), written.dropped), (file.replace(old, new), vec![]));
    }
}

#[test]
fn a_deleted_piece_takes_only_its_own_comments() {
    let lost = vec!["the comments on what was deleted or replaced"];
    let oak = &SHORT[SHORT.find("# oak").unwrap()..SHORT.find("# ash").unwrap()];
    assert_eq!(edited(SHORT, |it| remove_shape(it, 1)), (SHORT.replace(oak, ""), lost.clone()));
    let key = "  { burr = 1 },    # the key\n";
    assert_eq!(edited(INLINE, |it| remove_shape(it, 1)), (INLINE.replace(key, ""), lost.clone()));
    let last = ", # dark\n  { burr = 120 }   # last in";
    assert_eq!(edited(INLINE, |it| remove_shape(it, 4)), (INLINE.replace(last, " # dark"), lost));
    let (_, dropped) = edited(SHORT, |it| it.problems[0].known = Known::default());
    assert_eq!(dropped[0], "the known answers of a changed or deleted problem");
}

#[test]
fn a_copied_problem_costs_nothing() {
    for file in [SHORT, INLINE, LONG, SOLVED] {
        let (text, dropped) = edited(file, |it| copy_problem(it, 0));
        assert_eq!((read(&text).problems.len(), dropped), (read(file).problems.len() + 1, vec![]), "{text}");
        assert_eq!(read(&text).problems[0].stored, read(file).problems[0].stored);
    }
    assert!(edited(SHORT, |it| copy_problem(it, 0)).0.starts_with("# A box of odds and ends.\n\nname = 'Odds'"));
}

#[test]
fn a_changed_problem_loses_its_results_and_no_other_does() {
    let (text, dropped) = edited(SOLVED, |it| it.named_shapes[1].geometry = Geometry::of("x".parse().unwrap()));
    assert_eq!(
        dropped,
        ["the stored solutions of a changed or deleted problem", "BurrTools' counts for a changed or deleted problem"]
    );
    let results = &SOLVED[SOLVED.find("<solutions>").unwrap()..SOLVED.find("<camera").unwrap()];
    let expected = SOLVED.replace(results, "").replace(r#""2" assemblies="7" solutions="1" time="3""#, r#""0""#);
    assert_eq!(text, expected.replace(r#"x="2" y="1""#, r#"x="1" y="1""#).replace(">##<", ">#<"));

    let (text, dropped) = edited(SOLVED, |it| it.problems[1].entries[0].max = 5);
    assert!(dropped.contains(&"a paused search") && dropped.contains(&"pieces without cubes"), "{dropped:?}");
    assert!(text.contains(results) && !text.contains("assembler"), "{text}");
    assert!(edited(SOLVED, |it| remove_shape(it, 1)).1.contains(&"unknown parts of what was deleted"));
}

#[test]
fn new_solutions_are_placed_by_the_hotspots_of_the_file() {
    let mut document = read(SOLVED);
    let found = crate::Solver::new(&document.puzzle(0).unwrap()).solve().unwrap().solutions;
    document.set_solutions(0, &found).unwrap();
    let written = document.rewrite(SOLVED.as_bytes()).unwrap();
    assert_eq!(read(&written.bytes).problems, document.problems);
    assert_eq!(written.dropped, ["the solutions and counts that were stored before"]);
    assert!(text_of(&written.bytes).unwrap().contains(r#"state="3" assemblies="1" solutions="1" time="0" mood"#));
}

#[test]
fn a_file_that_cannot_be_edited_is_written_afresh_and_says_so() {
    let (text, dropped) = edited(&SHORT.replace("24", "99999999999999999999"), |it| it.name = "Ends".into());
    assert_eq!((read(text).name.as_str(), dropped), ("Ends", vec!["the comments and the layout"]));
}

#[test]
fn other_formats_are_not_rewritten_and_other_writers_name_the_comments() {
    assert_eq!(read(SHORT).rewrite(b"xx\nx.\n").unwrap_err().kind, ErrorKind::Unsupported);
    assert_eq!(read(INLINE).to_xmpuzzle().unwrap().dropped, ["comments"]);
}
