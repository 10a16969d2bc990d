//! Undo and redo within one document. States are values, so they are simply kept.

use std::collections::VecDeque;
use std::mem::replace;

use super::state::EditorState;

const MOST_STEPS: usize = 1000;
/// In all the states together: about 300 MB.
pub const MOST_CUBES: usize = 20_000_000;

pub struct History {
    before: VecDeque<EditorState>,
    now: EditorState,
    /// The last is the next to redo.
    undone: Vec<EditorState>,
}

impl History {
    pub fn new(now: EditorState) -> Self {
        Self { before: VecDeque::new(), now, undone: Vec::new() }
    }

    pub fn now(&self) -> &EditorState {
        &self.now
    }

    /// Where redoing every step would end.
    pub fn last_redo(&self) -> Option<&EditorState> {
        self.undone.first()
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Roughly, in all its states.
    pub fn cubes(&self) -> usize {
        self.now.cubes().saturating_mul(self.before.len() + 1 + self.undone.len())
    }

    pub fn push(&mut self, state: EditorState) {
        let room = (MOST_CUBES / state.cubes().max(1)).clamp(1, MOST_STEPS);
        self.before.push_back(replace(&mut self.now, state));
        self.before.drain(..self.before.len().saturating_sub(room));
        self.undone.clear();
    }

    /// Looking at another problem is no step to undo.
    pub fn turn_to(&mut self, problem: usize) {
        self.now.problem = problem;
    }

    pub fn undo(&mut self) {
        if let Some(state) = self.before.pop_back() {
            self.undone.push(replace(&mut self.now, state));
        }
    }

    pub fn redo(&mut self) {
        if let Some(state) = self.undone.pop() {
            self.before.push_back(replace(&mut self.now, state));
        }
    }
}
