//! Random problems against a brute force.

use super::*;
use crate::Control;
use crate::cover::brute_force;

/// With `options` as high as `variables`, a "cover" is a whole model.
fn models(formula: &Formula) -> Vec<Vec<u32>> {
    let control = Control::unlimited();
    let (mut search, mut models) = (SatSolver::new(formula, &control).unwrap(), Vec::new());
    loop {
        match search.advance() {
            Outcome::Cover(model) => {
                search.rule_out(&model, &Vec::from_iter((0..formula.options as u32).filter(|at| !model.contains(at))));
                models.push(model);
            }
            Outcome::Exhausted => return models,
            Outcome::Paused => {}
        }
    }
}

#[test]
fn each_cover_has_exactly_one_model() {
    let mut solvable = 0;
    for seed in 0..1000 {
        let problem = brute_force::random_problem(&mut fastrand::Rng::with_seed(seed));
        let mut formula = Formula::new(&problem, usize::MAX, &Control::unlimited()).unwrap();
        let options = std::mem::replace(&mut formula.options, formula.variables as usize);
        let mut covers = models(&formula);
        covers.iter_mut().for_each(|model| model.retain(|&variable| (variable as usize) < options));
        covers.sort();
        assert_eq!(covers, brute_force::covers(&problem), "seed {seed}");
        solvable += usize::from(!covers.is_empty());
    }
    assert!(solvable > 250, "{solvable}");
}
