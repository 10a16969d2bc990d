//! Groups the options into steps, and finds when each item joins and leaves the frontier.

use super::fold::Folded;
use crate::{Control, Lists, Stopped};

pub struct Schedule {
    /// The options of each step. They share a single-use item, or are just one.
    pub steps: Lists,
    /// For each step, the items that it is the first to use. Those whose bounds cannot bind never join.
    pub joining: Lists,
    /// For each step, the items that it is the last to use.
    pub leaving: Lists,
    /// For each item, its uses if every step took the option that uses it most.
    pub most_uses: Vec<u64>,
    /// For each item, the highest number of uses that a state must tell from the others.
    pub tops: Vec<u32>,
    /// The work if every state that the frontier can express came up.
    pub most_work: f64,
}

impl Schedule {
    /// Each option goes with the first of its items in `order`, which lists the single-use ones.
    pub fn new(folded: &Folded, order: &[u32], control: &Control) -> Result<Self, Stopped> {
        let steps = group_into_steps(folded, order, control)?;
        let items = folded.bounds.len();
        let (mut spans, mut most_uses) = (vec![None; items], vec![0; items]);
        let (mut most_in_step, mut pacer) = (vec![0; items], control.pacer());
        for (step, options) in (0..).zip(steps.iter()) {
            for (item, uses) in options.iter().flat_map(|&option| folded.uses(option)) {
                pacer.after(1)?;
                let (item, uses) = (item as usize, u64::from(uses));
                let (_, last) = spans[item].get_or_insert((step, step));
                let before = if std::mem::replace(last, step) == step { most_in_step[item] } else { 0 };
                most_in_step[item] = before.max(uses);
                most_uses[item] += most_in_step[item] - before;
            }
        }
        let tops = folded.bounds.iter().zip(&most_uses);
        let tops: Vec<u32> =
            tops.map(|(bounds, &most)| if most > bounds.max.into() { bounds.max } else { bounds.min }).collect();
        let by_step = |end: fn((u32, u32)) -> u32| {
            let mut ends = Lists::default();
            spans.iter().zip(&tops).for_each(|(span, &top)| ends.push(span.filter(|_| top > 0).map(end)));
            ends.transposed(steps.len(), control)
        };
        let (joining, leaving) = (by_step(|span| span.0)?, by_step(|span| span.1)?);
        let mut schedule = Self { steps, joining, leaving, most_uses, tops, most_work: 0.0 };
        schedule.most_work = schedule.bound_work();
        Ok(schedule)
    }

    fn bound_work(&self) -> f64 {
        let bits = |items: &[u32]| items.iter().map(|&item| (f64::from(self.tops[item as usize]) + 1.0).log2()).sum();
        let (mut frontier, mut states, mut work) = (0.0_f64, 1.0, 0.0);
        for ((options, joining), leaving) in self.steps.iter().zip(self.joining.iter()).zip(self.leaving.iter()) {
            let successors = states * (options.len() + 1) as f64;
            let [joined, left]: [f64; 2] = [joining, leaving].map(bits);
            frontier += joined - left;
            (states, work) = (successors.min(frontier.exp2()), work + successors);
        }
        work
    }
}

fn group_into_steps(folded: &Folded, order: &[u32], control: &Control) -> Result<Lists, Stopped> {
    let mut ranks = vec![u32::MAX; folded.bounds.len()];
    (0..).zip(order).for_each(|(rank, &item)| ranks[item as usize] = rank);
    let (mut rank_of_option, mut ranks_used) = (Lists::default(), order.len() as u32);
    for row in folded.options.iter() {
        let first = row.iter().map(|&item| ranks[item as usize]).min().filter(|&rank| rank != u32::MAX);
        rank_of_option.push([first.unwrap_or(ranks_used)]);
        ranks_used += u32::from(first.is_none());
    }
    let mut steps = Lists::default();
    for options in rank_of_option.transposed(ranks_used as usize, control)?.iter().filter(|options| !options.is_empty())
    {
        steps.push(options.iter().copied());
    }
    Ok(steps)
}
