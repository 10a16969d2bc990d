//! A problem as clauses.
//!
//! Variable `n` says that option `n - 1` is chosen. Each further variable is defined by those, in
//! both directions, so the formula has exactly one model for each cover.

use itertools::Itertools;

use crate::cover::{Bounds, Problem};
use crate::{Control, Halt, Pacer};

/// So many literals exclude each other pair by pair. More are split into groups, which then exclude each other.
const GROUP: usize = 4;

/// A variable's number, negative for its negation.
type Literal = i32;

pub struct Formula {
    pub options: usize,
    pub variables: Literal,
    /// Each clause ends in 0.
    literals: Vec<Literal>,
}

/// A formula while it is written.
struct Encoder<'a> {
    formula: Formula,
    most_literals: usize,
    pacer: Pacer<'a>,
}

impl Formula {
    /// It is out of reach if it would have more literals than that.
    pub fn new(problem: &Problem, most_literals: usize, control: &Control) -> Result<Self, Halt> {
        let options = problem.options.len();
        let formula =
            Self { options, variables: options.try_into().map_err(|_| Halt::OutOfReach)?, literals: Vec::new() };
        let most_literals = most_literals.min(Literal::MAX as usize / 2);
        let mut encoder = Encoder { formula, most_literals, pacer: control.pacer() };
        for (column, &bounds) in problem.options.transposed(problem.bounds.len(), control)?.iter().zip(&problem.bounds)
        {
            let literals = || column.iter().map(|&option| variable(option));
            if bounds.min == 1 {
                encoder.add(literals())?;
            }
            if bounds.max == 1 {
                encoder.at_most_one(literals().collect())?;
            } else if bounds.min > 1 || (bounds.max as usize) < column.len() {
                let units = encoder.merge_exclusive(problem, column)?;
                encoder.within(&units, bounds)?;
            }
        }
        Ok(encoder.formula)
    }

    /// Its literals, and one for the end of each clause.
    pub fn len(&self) -> usize {
        self.literals.len()
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        self.literals.split_inclusive(|&literal| literal == 0).map(|clause| &clause[..clause.len() - 1])
    }
}

impl Encoder<'_> {
    fn add(&mut self, clause: impl IntoIterator<Item = Literal>) -> Result<(), Halt> {
        self.pacer.after(4)?;
        self.formula.literals.extend(clause.into_iter().chain([0]));
        if self.formula.len() <= self.most_literals { Ok(()) } else { Err(Halt::OutOfReach) }
    }

    fn fresh(&mut self) -> Literal {
        self.formula.variables += 1;
        self.formula.variables
    }

    /// A literal that is true when one of these is.
    fn any(&mut self, literals: &[Literal]) -> Result<Literal, Halt> {
        if let &[only] = literals {
            return Ok(only);
        }
        let any = self.fresh();
        self.add(literals.iter().copied().chain([-any]))?;
        literals.iter().try_for_each(|&literal| self.add([-literal, any]))?;
        Ok(any)
    }

    fn at_most_one(&mut self, mut exclusive: Vec<Literal>) -> Result<(), Halt> {
        while exclusive.len() > GROUP + 1 {
            let groups = exclusive.chunks(GROUP).map(|group| self.exclude_pairs(group).and_then(|()| self.any(group)));
            exclusive = groups.collect::<Result<_, _>>()?;
        }
        self.exclude_pairs(&exclusive)
    }

    fn exclude_pairs(&mut self, exclusive: &[Literal]) -> Result<(), Halt> {
        (0..exclusive.len())
            .try_for_each(|at| exclusive[..at].iter().try_for_each(|&other| self.add([-other, -exclusive[at]])))
    }

    /// Options that share their first single-use item count as one, which leaves far fewer to add up.
    fn merge_exclusive(&mut self, problem: &Problem, options: &[u32]) -> Result<Vec<Literal>, Halt> {
        let key = |&option: &u32| {
            let items = problem.options.get(option).iter();
            items.filter(|&&item| problem.bounds[item as usize].max == 1).min().ok_or(option)
        };
        let sorted: Vec<u32> = options.iter().copied().sorted_by_key(key).collect();
        let groups = sorted.chunk_by(|a, b| key(a) == key(b));
        groups.map(|exclusive| self.any(&exclusive.iter().copied().map(variable).collect::<Vec<_>>())).collect()
    }

    fn within(&mut self, units: &[Literal], Bounds { min, max }: Bounds) -> Result<(), Halt> {
        let (min, max) = (min as usize, max as usize);
        let at_least = self.add_up(units, if max < units.len() { max + 1 } else { min })?;
        if min > 0 {
            self.add(at_least.get(min - 1).copied())?;
        }
        at_least.get(max).map_or(Ok(()), |&too_many| self.add([-too_many]))
    }

    /// A totalizer: the literal at index `n`, below `top`, says that more than `n` units are true.
    fn add_up(&mut self, units: &[Literal], top: usize) -> Result<Vec<Literal>, Halt> {
        if units.len() <= 1 || top == 0 {
            return Ok(units.iter().copied().take(top).collect());
        }
        let (left, right) = units.split_at(units.len() / 2);
        let (left, right) = (self.add_up(left, top)?, self.add_up(right, top)?);
        let sum: Vec<Literal> = (0..top.min(units.len())).map(|_| self.fresh()).collect();
        let fewer_than = |counter: &[Literal], n: usize| n.checked_sub(1).map(|at| -counter[at]);
        for (l, r) in (0..=left.len()).cartesian_product(0..=right.len()) {
            if let Some(&reached) = (l + r).checked_sub(1).and_then(|at| sum.get(at)) {
                self.add([fewer_than(&left, l), fewer_than(&right, r), Some(reached)].into_iter().flatten())?;
            }
            if let Some(&passed) = sum.get(l + r) {
                self.add([left.get(l), right.get(r), Some(&-passed)].into_iter().flatten().copied())?;
            }
        }
        Ok(sum)
    }
}

fn variable(option: u32) -> Literal {
    option as Literal + 1
}
