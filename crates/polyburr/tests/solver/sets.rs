//! Each row of a count by set is what that selection gives as a puzzle of its own.

use std::ops::ControlFlow;
use std::sync::Mutex;

use polyburr::{Piece, Puzzle, SetTable, Shape, Solver, Sort, Totals};
use serde_json::{Value, json};

use crate::brute_force::{PieceSpec, Spec};
use crate::{random, three};

#[derive(Default)]
pub struct Log(Mutex<Vec<u8>>);

impl Log {
    pub fn add(&self, bytes: &[u8]) -> ControlFlow<()> {
        self.0.lock().unwrap().extend(bytes);
        ControlFlow::Continue(())
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }
}

pub fn json_lines(table: SetTable) -> String {
    let mut json = Vec::new();
    table.write_json(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

pub fn table(log: &Log, puzzle: &Puzzle, totals: &Totals) -> String {
    json_lines(SetTable::from_log(&log.bytes()[..], puzzle, totals, tempfile::tempfile).unwrap())
}

/// The rows, and the totals.
pub fn by_set(solver: Solver, puzzle: &Puzzle) -> (String, Totals) {
    let log = Log::default();
    let totals = solver.by_set(&|bytes| log.add(bytes)).count().unwrap();
    (table(&log, puzzle, &totals), totals)
}

/// Any piece may be left out, and chiral ones have partners: all of them for an even seed, else the first.
fn with_choice(seed: u64) -> Spec {
    let mut spec = random::packing(seed);
    spec.pieces.iter_mut().filter(|piece| !piece.laid.in_place).for_each(|piece| piece.min = 0);
    let chiral = spec.pieces.iter().filter(|piece| !piece.laid.in_place && random::is_chiral(&piece.laid.cubes));
    let mut partners: Vec<PieceSpec> =
        chiral.take(if seed.is_multiple_of(2) { usize::MAX } else { 1 }).cloned().collect();
    partners.iter_mut().for_each(|partner| partner.laid.cubes = random::mirrored(&partner.laid.cubes));
    spec.pieces.extend(partners);
    spec
}

#[test]
fn each_row_is_its_selection_counted_by_brute_force() {
    let (mut rows_seen, mut one_handed) = (0, 0);
    for seed in 0..400 {
        let spec = with_choice(seed);
        let Some(all) = spec.assemblies().filter(|all| all.len() <= 500) else { continue };
        let puzzle = spec.puzzle();
        let (mut fixed, mut up_to_mirror) = (0, 0);
        let (rows, totals) = by_set(Solver::new(&puzzle).disassemble(true), &puzzle);
        for row in rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()) {
            let mut alone = spec.clone();
            for (index, PieceSpec { min, max, .. }) in alone.pieces.iter_mut().enumerate() {
                *min = row["indices"].as_array().unwrap().iter().filter(|&used| used == index).count() as u32;
                *max = *min;
            }
            let labelled = |[a, b, c]: [u128; 3]| json!({ "fixed": a, "up_to_rotation": b, "up_to_mirror": c });
            let counts = alone.classes(&alone.assemblies().unwrap()).0;
            let apart = Solver::new(&alone.puzzle()).disassemble(true).count().unwrap();
            assert_eq!(row["assemblies"], labelled(counts), "seed {seed}: {row}");
            assert_eq!(row["solutions"], labelled(three(&apart.solutions.unwrap())), "seed {seed}: {row}");
            assert_eq!(row["lowest_level"], json!(apart.levels.keys().min()), "seed {seed}: {row}");
            assert_eq!(row["highest_level"], json!(apart.levels.keys().max()), "seed {seed}: {row}");
            (fixed, up_to_mirror, rows_seen) = (fixed + counts[0], up_to_mirror + counts[2], rows_seen + 1);
        }
        assert_eq!(fixed, all.len() as u128, "seed {seed}: a selection is missing");
        one_handed += usize::from(up_to_mirror > three(&totals.assemblies)[2]);
    }
    assert!(rows_seen > 300 && one_handed > 8, "{rows_seen} {one_handed}");
}

#[test]
fn a_name_in_csv_is_never_a_formula() {
    let names = ["=1+1", " +A1", "-2", "@SUM(A1)", "\t=x", "a\n=\"b\";=c"];
    // Each bar alone fills the one required cell.
    let bar = |(name, length)| Piece::new(name, Shape::cuboid(length, 1, 1).unwrap()).with_copies(0..=1);
    let target = Shape::cuboid(6, 1, 1).unwrap().with_optional(|cell| cell.x > 0);
    let (puzzle, log) = (Puzzle::new(target, names.into_iter().zip(1..).map(bar).collect()).unwrap(), Log::default());
    let totals = Solver::new(&puzzle).by_set(&|bytes| log.add(bytes)).count().unwrap();
    let mut csv = Vec::new();
    SetTable::from_log(&log.bytes()[..], &puzzle, &totals, tempfile::tempfile).unwrap().write_csv(&mut csv).unwrap();

    let cells: Vec<String> =
        csv::Reader::from_reader(&csv[..]).records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert!(cells.iter().all(|cell| cell.starts_with(['\'', 'a'])), "{cells:?}");
    for expected in ["'=1+1", "' +A1", "'-2", "'@SUM(A1)", "' =x", "a =\"b\";=c", "'=1+1 + -2"] {
        assert!(cells.iter().any(|cell| cell == expected), "{expected}: {cells:?}");
    }
}

#[test]
fn sets_are_ranked_by_their_easiest_solutions() {
    let sticks = [1, 188, 256, 412, 824, 888, 928, 975, 992, 1007, 1024];
    let pieces = sticks.map(|stick| format!("{{ burr = {stick}, count = [0, 2] }}")).join(",");
    let (puzzle, log) = (crate::from_toml(&format!("target = 'burr6'\npiece = [{pieces}]")), Log::default());
    let solver = Solver::new(&puzzle).disassemble(true);
    let totals = solver.by_set(&|bytes| log.add(bytes)).count().unwrap();
    let table = || SetTable::from_log(&log.bytes()[..], &puzzle, &totals, tempfile::tempfile).unwrap();
    let rows = |table| Vec::from_iter(json_lines(table).lines().map(|row| serde_json::from_str::<Value>(row).unwrap()));
    let number = |value: &Value| value.as_i64().unwrap();

    let mut solved = rows(table());
    solved.retain(|row| row["solutions"]["fixed"] != 0);
    assert!(solved.iter().any(|row| row["lowest_level"] != row["highest_level"]));
    let unique = Vec::from_iter(solved.iter().filter(|row| row["solutions"]["up_to_mirror"] == 1).cloned());
    assert!(rows(table().unique().unwrap()) == unique && unique.len() > 7 && unique.len() < solved.len());
    solved.sort_by_key(|row| (-number(&row["lowest_level"]), number(&row["solutions"]["up_to_mirror"])));
    assert_eq!(rows(table().top(7).unwrap()), solved[..7]);

    let everything = rows(table().top_solved(usize::MAX, None, &solver).unwrap().0);
    let long_level =
        |row: &Value| Vec::from_iter(row["level"].as_str().unwrap().split('.').map(|it| it.parse::<i64>().unwrap()));
    assert!(everything.len() == solved.len() && everything.iter().all(|row| long_level(row)[0] == row["lowest_level"]));
    assert_eq!(rows(table().top_solved(7, None, &solver).unwrap().0), everything[..7]);
    let mut levels = Vec::from_iter(everything.iter().map(long_level));
    levels.sort_by(|one, other| other.cmp(one));
    let hardest = rows(table().top_solved(7, Some(Sort::HighestLongLevel), &solver).unwrap().0);
    assert_eq!(Vec::from_iter(hardest.iter().map(long_level)), levels[..7]);
    let (stopped, is_whole) = table().top_solved(7, Some(Sort::MostMoves), &solver.stop_when(&|| true)).unwrap();
    assert_eq!((&rows(stopped)[..], is_whole), (&solved[..7], false));
    let by_moves = |sets| rows(table().top_solved(sets, Some(Sort::MostMoves), &solver).unwrap().0);
    assert!(
        by_moves(usize::MAX).is_sorted_by_key(|row| -number(&row["moves"])) && by_moves(7) == by_moves(usize::MAX)[..7]
    );
}
