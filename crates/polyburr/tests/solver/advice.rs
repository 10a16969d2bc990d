//! Repairs are fair to every piece, and reasons name the real cause.

use polyburr::{Change, Document, Obstacle, Piece, Puzzle, Shape, Slip, Solver, Text};

use crate::{built_in, from_toml};

fn changes(solver: Solver) -> Vec<Change> {
    solver.explain().unwrap().repairs.into_iter().map(|repair| repair.change).collect()
}

fn reshaped(change: &Change) -> usize {
    let Change::Reshape { piece, .. } = change else { panic!("{change:?}") };
    *piece
}

fn with_a_cube_cut(puzzle: &Puzzle, index: usize) -> Puzzle {
    let (mut pieces, whole) = (puzzle.pieces().to_vec(), puzzle.pieces()[index].shape());
    let mut cut = whole.cells().map(|gone| Shape::from_cells(whole.cells().filter(|&cell| cell != gone)).unwrap());
    pieces[index] = Piece::new("cut", cut.find(Shape::is_connected).unwrap());
    Puzzle::new(puzzle.target().clone(), pieces).unwrap()
}

#[test]
fn each_piece_gets_a_repair_before_any_gets_a_second_on_any_threads() {
    let soma = built_in("soma");
    for index in 1..7 {
        let puzzle = with_a_cube_cut(&soma, index);
        let [first, on_three] = [1, 3].map(|threads| changes(Solver::new(&puzzle).threads(threads).limit(12)));
        assert_eq!(first, on_three);
        let mut pieces = Vec::from_iter(first[..7].iter().map(reshaped));
        assert!(pieces[..2].contains(&index), "{pieces:?}");
        pieces.sort_unstable();
        assert_eq!(pieces, [0, 1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn a_suspect_gets_just_its_own_repairs() {
    let puzzle = with_a_cube_cut(&built_in("soma"), 6);
    let is_own = |change: &Change| matches!(change, Change::Reshape { piece: 6, .. });
    let own = Vec::from_iter(changes(Solver::new(&puzzle).all()).into_iter().filter(is_own));
    assert!(!own.is_empty() && changes(Solver::new(&puzzle).all().suspect(6)) == own);
}

#[test]
fn a_number_that_lacks_its_added_one_is_among_the_first_repairs() {
    let puzzle = Document::burr(&[103, 760, 960, 992, 995, 1024], 6).unwrap().puzzle(0).unwrap();
    let is_true = |change: &Change| matches!(change, Change::Reshape { piece: 4, slip: Slip::BurrNumber(996), .. });
    assert!(changes(Solver::new(&puzzle).limit(10)).iter().any(is_true));
}

#[test]
fn more_copies_are_advised_and_no_giant_piece() {
    let puzzle = from_toml("target = '5x10'\npiece = [{ name = 'Y', shape = \"xxxx\\n.x..\" }]");
    let advice = Vec::from_iter(changes(Solver::new(&puzzle).all()).iter().map(|change| change.describe(&puzzle)));
    assert_eq!(advice, ["Use 10 copies of piece 1 (Y)."]);
    let puzzle = from_toml("target = '2x3'\npiece = [{ shape = 'xx', count = 7 }]");
    assert!(matches!(changes(Solver::new(&puzzle))[..], [Change::Copies { copies: 3, .. }]));
}

#[test]
fn colours_are_named_where_they_are_the_cause() {
    let target = "target = { box = '2x2', paint = \"12\\n21\" }\n";
    let painted = from_toml(&format!("{target}piece = [{{ shape = 'xx', paint = '12', count = 2 }}]"));
    let answer = Solver::new(&painted).solve().unwrap();
    assert!(Text::default().width(200).status(&answer).contains("no `allow` rule lets the piece's colours"));
    let too_long = from_toml(&format!("{target}piece = [{{ shape = 'xxxx', paint = '1212' }}]"));
    let obstacle = Solver::new(&too_long).solve().unwrap().obstacle;
    assert!(matches!(obstacle, Some(Obstacle::FitsNowhere { by_colour: false, .. })));
}

#[test]
fn the_repair_of_a_piece_in_place_is_given_where_it_lies() {
    let puzzle =
        from_toml("target = '5x1'\npiece = [{ shape = 'xx' }, { cells = [[3, 0, 0], [4, 0, 0]], placed = true }]");
    let explanation = Solver::new(&puzzle).suspect(1).explain().unwrap();
    assert!(explanation.to_json(&puzzle).contains(r#""cells":[[2,0,0],[3,0,0],[4,0,0]]"#));
    assert!(Text::default().change(&puzzle, &explanation.repairs[0].change, 1).contains("[[2,0,0],[3,0,0],[4,0,0]]"));
}

#[test]
fn a_start_that_locks_a_puzzle_is_named_and_no_turn() {
    let (cube, inside) = (Shape::cuboid(3, 3, 3).unwrap(), Shape::from_cells([[1, 1, 1]]).unwrap());
    let walls = Piece::new("", Shape::from_cells(cube.cells().filter(|&cell| !inside.contains(cell))).unwrap());
    let puzzle = Puzzle::new(cube, vec![walls.in_place(), Piece::new("", inside)]).unwrap();
    let said = Text::default().width(200).status(&Solver::new(&puzzle).solve().unwrap());
    assert!(said.contains("while those in place stay") && !said.contains("turn"), "{said}");
}

#[test]
fn steps_fail_at_just_the_lengths_where_longer_sticks_block_them() {
    let fails_at = |numbers: &[u32]| {
        let puzzle = Document::burr(numbers, 6).unwrap().puzzle(0).unwrap();
        Solver::new(&puzzle).solve().unwrap().solutions[0].fails_at_burr_length(&puzzle)
    };
    assert_eq!(fails_at(&[216, 412, 751, 896, 960, 1024]), Some(8));
    assert_eq!(fails_at(&[1, 120, 3328, 3322, 3328, 3305]), None);
}

#[test]
#[cfg(feature = "sat")]
fn a_list_by_the_sat_engine_ends_when_it_has_every_class() {
    let puzzle = from_toml(
        r#"target = "3x3x3"
        piece = [
            { shape = "xx.\nxxx", count = 2 },
            { shape = "xxx\n.x.", count = [0, 9] },
            { shape = "xx\nxx", count = [0, 2] },
            { shape = "xx ..\nxx .x", count = [0, 1] },
            { shape = ".x .x\nxx ..", count = [0, 1] },
        ]"#,
    );
    use polyburr::{Engine, Status};
    let answer = Solver::new(&puzzle).engine(Engine::Sat).disassemble(false).all().solve().unwrap();
    assert_eq!((answer.status, answer.solutions.len(), answer.stats.engine), (Status::Solved, 73, Engine::Sat));
}
