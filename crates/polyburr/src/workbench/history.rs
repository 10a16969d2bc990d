//! Undo and redo. States are values, so they are simply kept.

use std::collections::VecDeque;

use super::state::EditorState;

const MOST_STEPS: usize = 1000;
/// In all the states together: about 300 MB.
const MOST_CUBES: usize = 20_000_000;

#[derive(Default)]
pub struct History {
    /// The last is the present.
    done: VecDeque<EditorState>,
    undone: Vec<EditorState>,
    revision: u64,
}

impl History {
    pub fn now(&self) -> Option<&EditorState> {
        self.done.back()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        self.done.len() > 1
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn push(&mut self, state: EditorState) {
        let room = (MOST_CUBES / state.cubes().max(1)).clamp(1, MOST_STEPS);
        self.done.drain(..self.done.len().saturating_sub(room));
        self.done.push_back(state);
        self.undone.clear();
        self.revision += 1;
    }

    /// Looking at another problem is no step to undo.
    pub fn turn_to(&mut self, problem: usize) {
        self.done.back_mut().into_iter().for_each(|state| state.problem = problem);
        self.revision += 1;
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.undone.extend(self.done.pop_back());
        }
        self.revision += 1;
    }

    pub fn redo(&mut self) {
        self.done.extend(self.undone.pop());
        self.revision += 1;
    }
}
