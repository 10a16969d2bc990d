//! Time and memory as the work grows tenfold. See docs/speed.md.

use crate::row;

pub fn measure() {
    for length in [10, 100, 1000] {
        let bent = format!("target = '6x{length}'\npiece = [{{ shape = \"xx\\nx.\", count = {} }}]", 2 * length);
        on(&bent, &format!("solve bent trominoes, 6x{length}"), &["solve", "--no-disassemble"]);
    }
    for (board, pieces) in
        [("5x4x2", 20), ("10x10x4", 200), ("20x20x10", 2000), ("64x64", 2048), ("66x64", 2112), ("20x20x20", 4000)]
    {
        on(&dominoes(board, pieces), &format!("solve {pieces} dominoes, with moves"), &["solve"]);
    }
    for (board, pieces) in [("7x8", 28), ("8x8", 32), ("8x9", 36)] {
        on(&dominoes(board, pieces), &format!("search dominoes, {board}"), &["count", "--engine=depth-first"]);
    }
    for width in [2, 3, 4] {
        on(&rattle(width), &format!("4 cubes shut in {width}x4x2"), &["count", "--disassemble"]);
    }
}

fn dominoes(board: &str, pieces: usize) -> String {
    format!("target = '{board}'\npiece = [{{ shape = 'xx', count = {pieces} }}]")
}

/// Four cubes in a closed box: one assembly, whose analysis must try them in every position.
fn rattle(width: usize) -> String {
    let draw = |cube: char, space: char| {
        let mark = |x: usize, y: usize, z: usize| match (x, y, z) {
            (0, ..) | (_, 0 | 5, _) | (.., 0 | 3) => 'x',
            _ if x > width => 'x',
            (1, _, 1) => cube,
            _ => space,
        };
        let layers = |y| (0..4).map(move |z| (0..width + 2).map(|x| mark(x, y, z)).collect::<String>() + "  ");
        (0..6).map(|y| layers(y).collect::<String>() + "\n").collect::<String>()
    };
    let (target, walls) = (draw('x', '+'), draw('.', '.'));
    format!("target = '''\n{target}'''\npiece = [{{ shape = '''\n{walls}''' }}, {{ shape = 'x', count = 4 }}]")
}

fn on(puzzle: &str, title: &str, command: &[&str]) {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(file.path(), puzzle).unwrap();
    row(title, &[command, &[file.path().to_str().unwrap()]].concat());
}
