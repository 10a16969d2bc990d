//! A search that is resumed from any of its checkpoints ends as an unbroken one does.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use polyburr::{AnswerWriter, Checkpoint, Engine, Part, Piece, Puzzle, Shape, Solver};

use crate::sets::{Log, table};
use crate::{built_in, random, three};

/// Saves after every slice, through the bytes of a file. `mark` gives each checkpoint its bookmark.
fn checkpoints<T>(
    solver: Solver,
    mark: &(dyn Fn() -> String + Sync),
    search: impl FnOnce(Solver) -> T,
) -> (T, Vec<Checkpoint>) {
    let saved = Mutex::new(Vec::new());
    let save = |checkpoint: Checkpoint| {
        saved.lock().unwrap().push(Checkpoint::read(&checkpoint.with_bookmark(mark()).to_bytes()).unwrap());
        ControlFlow::Continue(())
    };
    let result = search(solver.save_every(Duration::ZERO, &save));
    (result, saved.into_inner().unwrap())
}

/// Small enough to resume from everywhere, with its three counts by brute force.
fn small_puzzles(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Puzzle, [u128; 3])> {
    seeds.filter_map(|seed| {
        let spec = random::packing(seed);
        let assemblies = spec.assemblies().filter(|assemblies| (1..=150).contains(&assemblies.len()))?;
        Some((seed, spec.puzzle(), spec.classes(&assemblies).0))
    })
}

#[test]
fn a_count_resumes_from_every_point_where_it_can_stop() {
    let mut resumed = 0;
    for (seed, puzzle, expected) in small_puzzles(0..120) {
        let solver = Solver::new(&puzzle).disassemble(true).threads(1);
        let unbroken = solver.count().unwrap();
        assert_eq!(three(&unbroken.assemblies), expected, "seed {seed}");
        // With the least work for a slice, the search pauses wherever it can.
        let (_, saved) = checkpoints(solver.slice_work(1), &String::new, |solver| solver.count().unwrap());
        for (at, checkpoint) in saved.iter().enumerate() {
            // Other slices and another form of the search stand in for a later release.
            let other = if at % 2 == 0 { solver.threads(2) } else { solver.lockstep_items(0) };
            assert_eq!(
                other.resume(checkpoint).count().unwrap().to_json(false),
                unbroken.to_json(false),
                "seed {seed}"
            );
        }
        assert!(saved.last().is_some_and(Checkpoint::is_finished));
        resumed += saved.len();
    }
    assert!(resumed > 500, "{resumed}");
}

#[test]
fn a_count_by_set_resumes_with_its_log_cut_back() {
    for (seed, puzzle, _) in small_puzzles(250..330) {
        let (solver, log) = (Solver::new(&puzzle).disassemble(true).threads(2).slice_work(300), Log::default());
        let (add, mark) = (|bytes: &[u8]| log.add(bytes), || log.bytes().len().to_string());
        let (totals, saved) = checkpoints(solver.by_set(&add), &mark, |solver| solver.count().unwrap());
        let unbroken = table(&log, &puzzle, &totals);
        for checkpoint in saved {
            let rest = Log::default();
            let _ = rest.add(&log.bytes()[..checkpoint.bookmark().parse().unwrap()]);
            let totals = solver.by_set(&|bytes| rest.add(bytes)).resume(&checkpoint).count().unwrap();
            assert_eq!(table(&rest, &puzzle, &totals), unbroken, "seed {seed}");
        }
    }
}

/// Each solution as JSON, and then the status.
fn list(solver: Solver) -> Vec<String> {
    let (answer, mut json) = (solver.solve().unwrap(), Vec::new());
    AnswerWriter::new(&mut json).finish(&answer, false).unwrap();
    let lines = String::from_utf8(json).unwrap().replace("{\"solutions\":[", "");
    lines.trim().lines().map(|line| line.trim_end_matches(',').to_owned()).collect()
}

#[test]
fn a_list_resumes_with_the_next_solution_in_the_same_order() {
    let mut with_waiting_solutions = 0;
    for (seed, puzzle, _) in small_puzzles(330..400) {
        let solver = Solver::new(&puzzle).all().disassemble(seed % 3 > 0).slice_work(1);
        let unbroken = list(solver.threads(1));
        // Only with several threads do solutions wait behind unfinished work.
        for checkpoint in checkpoints(solver.threads(4), &String::new, list).1 {
            let rest = &unbroken[checkpoint.solutions_given() as usize..];
            assert_eq!(list(solver.threads(2).resume(&checkpoint)), rest, "seed {seed}");
            with_waiting_solutions +=
                usize::from(String::from_utf8(checkpoint.to_bytes()).unwrap().contains("\"solutions\":[["));
        }
    }
    assert!(with_waiting_solutions > 0);
}

/// Whatever steers the search must be in the checkpoint, or solutions would come in another order.
#[test]
fn a_search_that_is_stopped_again_and_again_makes_the_same_cuts() {
    let puzzle = built_in("pentominoes-3x4x5");
    let solver = Solver::new(&puzzle).engine(Engine::DepthFirst);
    let (unbroken, last) = (solver.count().unwrap(), Mutex::new(None));
    let save = |checkpoint| {
        *last.lock().unwrap() = Some(checkpoint);
        ControlFlow::Continue(())
    };
    for threads in (1..=3).cycle() {
        let from: Option<Checkpoint> = last.lock().unwrap().clone();
        let solver = solver.threads(threads).time_limit(Duration::ZERO).save_every(Duration::MAX, &save);
        let totals = from.as_ref().map_or(solver, |from| solver.resume(from)).count().unwrap();
        if totals.complete {
            assert!(from.is_some());
            return assert_eq!((totals.assemblies, totals.stats.nodes), (unbroken.assemblies, unbroken.stats.nodes));
        }
    }
}

#[test]
fn a_checkpoint_of_something_else_is_refused_with_the_cause() {
    let (soma, screws) = (built_in("soma"), built_in("six-piece-cube"));
    let first = |solver| checkpoints(solver, &String::new, |solver| solver.count().unwrap()).1.remove(0);
    let (saved, of_screws) = (first(Solver::new(&soma)), first(Solver::new(&screws)));
    let solver = Solver::new(&soma).resume(&saved);
    let refusals = [
        (Solver::new(&screws).resume(&saved).count().err(), "another puzzle"),
        (Solver::new(&screws.clone().mirrored()).resume(&of_screws).count().err(), "another puzzle"),
        (solver.disassemble(true).count().err(), "without disassembly"),
        (solver.min_level(2).count().err(), "from level 0, not from 2"),
        (solver.part(Part::new(1, 2).unwrap()).count().err(), "of the whole search, not of part 1/2"),
        (solver.by_set(&|_| ControlFlow::Continue(())).count().err(), "not of a count by set"),
        (solver.all().solve().err(), "not of a list"),
        (solver.solve().err(), "can be saved"),
    ];
    for (error, cause) in refusals {
        assert!(error.as_ref().is_some_and(|error| error.message.contains(cause)), "{cause}: {error:?}");
    }
}

#[test]
fn undecided_analyses_tie_a_checkpoint_to_its_memory() {
    let puzzle = crate::limits::endless_analysis();
    let solver = Solver::new(&puzzle).disassemble(true).memory(1 << 20);
    let saved = checkpoints(solver, &String::new, |solver| solver.count().unwrap()).1;
    let more = solver.memory(2 << 20);
    assert_eq!(more.resume(&saved[0]).count().unwrap().undecided, 1);
    assert_eq!(solver.resume(saved.last().unwrap()).count().unwrap().undecided, 1);
    assert!(more.resume(saved.last().unwrap()).count().unwrap_err().message.contains("outgrew 1 MB"));
}

#[test]
fn no_damaged_file_is_read() {
    let domino = Piece::new("", Shape::cuboid(2, 1, 1).unwrap()).with_copies(4..=4);
    let puzzle = Puzzle::new(Shape::cuboid(2, 2, 2).unwrap(), vec![domino]).unwrap();
    let saved = checkpoints(Solver::new(&puzzle).slice_work(1), &String::new, |solver| solver.count().unwrap()).1;
    let bytes = saved[1].to_bytes();
    for at in 0..bytes.len() - 1 {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(Checkpoint::read(&changed).is_err() && Checkpoint::read(&bytes[..at]).is_err(), "byte {at}");
    }
    let text = String::from_utf8(bytes.clone()).unwrap();
    assert_eq!(Checkpoint::read(text.replace('\n', "\r\n").as_bytes()).unwrap().to_bytes(), bytes);
    assert!(Checkpoint::read(text.replacen('1', "3", 1).as_bytes()).unwrap_err().message.contains("version 3"));
}
