//! One attempt of a pattern, stopped at any of its lines.

use super::explanation::{Explanation, LineOf};
use super::pattern::PatternId;
use super::timeline::Timeline;
use crate::ir::{Changes, Edit, Ir, OpId};

/// It holds changes to the IR, so it must be closed before its [`Timeline`] is used again.
pub struct Inspection {
    /// The lines, and how the attempt ended.
    pub explanation: Explanation,
    edits: Vec<Edit>,
    line: usize,
    in_force: usize,
}

impl Timeline {
    /// Runs a pattern at `root`, whether or not it matches, and goes back to before its first line.
    pub fn inspect(&mut self, ir: &mut Ir, pattern: PatternId, root: OpId, line_of: LineOf) -> Option<Inspection> {
        if pattern >= self.patterns().all().len() || !ir.is_live(root) || ir[root].block().is_none() {
            return None;
        }
        let (explanation, edits) = self.engine.trace(ir, pattern, root, line_of);
        let mut inspection = Inspection { explanation, in_force: edits.len(), edits, line: 0 };
        inspection.seek(ir, 0);
        Some(inspection)
    }
}

impl Inspection {
    /// The index of the line that is about to run. After the last one, it is their number.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How many of its edits the IR has.
    pub fn edits(&self) -> usize {
        self.in_force
    }

    /// Puts the IR as it was just before that line.
    pub fn seek(&mut self, ir: &mut Ir, line: usize) {
        self.line = line.min(self.explanation.lines.len());
        let wanted = self.edits_before(self.line);
        ir.undo(&mut self.edits[wanted.min(self.in_force)..self.in_force]);
        ir.redo(&mut self.edits[self.in_force..wanted.max(self.in_force)]);
        self.in_force = wanted;
    }

    fn edits_before(&self, line: usize) -> usize {
        self.explanation.lines.get(line).map_or(self.edits.len(), |line| line.edits.min(self.edits.len()))
    }

    /// What the pattern has changed so far.
    pub fn changes(&self, ir: &Ir) -> Changes {
        Changes::of(ir, &self.edits[..self.in_force])
    }

    /// Leaves the IR as it was before the attempt.
    pub fn close(mut self, ir: &mut Ir) {
        ir.undo(&mut self.edits[..self.in_force]);
        ir.discard(self.edits);
    }
}
