//! Solutions as text, written as they come.

use std::io::{self, Write};

use polyburr::{Answer, Order, Puzzle, Solution, Text};

pub struct Page<'a, W> {
    pub out: W,
    pub text: Text,
    pub puzzle: &'a Puzzle,
    pub order: Order,
    pub hint: Option<u32>,
    /// Whether more than one solution was asked for.
    pub is_list: bool,
    pub only_levels: bool,
    pub written: u64,
}

impl<W: Write> Page<'_, W> {
    pub fn push(&mut self, solution: &Solution) -> io::Result<()> {
        let (text, puzzle) = (self.text, self.puzzle);
        self.written += 1;
        let mut parts = vec![text.heading(puzzle, solution, self.is_list.then_some(self.written))];
        if self.only_levels {
            return self.write(false, &parts);
        }
        parts.extend((self.written == 1).then(|| text.key(puzzle)));
        match self.hint {
            Some(steps) => parts.push(text.hint(puzzle, solution, self.order, steps as usize)),
            None => {
                parts.push(text.assembly(puzzle, solution));
                parts.extend(solution.plan().map(|_| text.steps(puzzle, solution, self.order)));
            }
        }
        self.write(self.written > 1, &parts)
    }

    pub fn finish(mut self, answer: &Answer) -> io::Result<()> {
        let mut parts = vec![self.text.status(answer)];
        parts[0].extend(answer.obstacle.as_ref().map(|obstacle| self.text.proof(self.puzzle, obstacle)));
        for locked in &answer.solutions {
            parts.push("This is one of the locked assemblies.\n".to_owned() + &self.text.key(self.puzzle));
            parts.push(self.text.assembly(self.puzzle, locked));
        }
        parts.retain(|part| !part.is_empty());
        self.write(self.written > 0 && !parts.is_empty(), &parts)
    }

    fn write(&mut self, after_gap: bool, parts: &[String]) -> io::Result<()> {
        let gap = if after_gap { "\n" } else { "" };
        self.out.write_all((gap.to_owned() + &parts.join("\n")).as_bytes())?;
        self.out.flush()
    }
}
