//! How a pattern says why it does or does not match.

use super::bound::Bound;
use crate::ir::{Ir, OpId};
use crate::source::{Files, Span, count, shortened};

/// The line of an op in the text that the reader sees.
pub type LineOf<'a> = &'a dyn Fn(&Ir, OpId) -> Option<u32>;

/// The clause at which a pattern stops matching.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// In the text of the patterns.
    pub clause: Span,
    /// The call in the pattern that leads to `clause`, when that is in a constraint or a function.
    pub call: Option<Span>,
    /// What was found, and what was wanted.
    pub sentence: String,
    /// The op that is in the way.
    pub culprit: Option<OpId>,
    /// The operand of the culprit, if it is a use that is in the way.
    pub operand: Option<u32>,
    /// How many of the pattern's checks were passed, and how many it has.
    pub passed: usize,
    /// How many checks the pattern has.
    pub checks: usize,
}

/// A variable of a pattern, and what it stands for in one match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// As the pattern has it.
    pub name: String,
    /// Its definition in the patterns.
    pub span: Span,
    /// Its value in this match.
    pub bound: Bound,
}

/// One attempt of a pattern at an op.
#[derive(Debug, Default)]
pub struct Explanation {
    /// `None` if it matches.
    pub mismatch: Option<Mismatch>,
    /// Its variables, as far as it came.
    pub bindings: Vec<Binding>,
    /// The statements of C++ that ran, in order.
    pub lines: Vec<Line>,
    /// How many more ran than `lines` has room for.
    pub lines_left_out: usize,
    /// What that C++ has printed.
    pub console: String,
}

/// A statement that is about to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// In the text of the patterns.
    pub span: Span,
    /// The functions that are running, the outermost first.
    pub calls: Vec<&'static str>,
    /// Those of the innermost function.
    pub variables: Vec<Variable>,
    /// How many bytes of the console have been printed.
    pub printed: usize,
    /// How many edits have been made.
    pub(crate) edits: usize,
}

/// A variable of C++ at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, and what it stands for in the IR, if anything.
    pub binding: Binding,
    /// Its value in words.
    pub text: String,
}

impl Explanation {
    /// The lines that ran, each with the variables that have changed since the one before, and the console.
    pub fn transcript(&self, files: &Files) -> String {
        const MOST_LINES: usize = 200;
        let mut text = String::new();
        let first = self.lines.len().saturating_sub(MOST_LINES);
        text.extend((first > 0).then(|| format!("  … {}\n", count(first, "earlier line"))));
        for (at, line) in self.lines.iter().enumerate().skip(first) {
            let indent = "  ".repeat(line.calls.len());
            let earlier =
                self.lines[..at].iter().rev().take(MOST_LINES).take_while(|it| it.calls.len() >= line.calls.len());
            let before = earlier.into_iter().find(|it| it.calls == line.calls).map_or(&[][..], |it| &it.variables);
            let is_known =
                |own: &&Variable| before.iter().any(|it| it.binding.span == own.binding.span && it.text == own.text);
            for variable in line.variables.iter().filter(|it| !is_known(it)) {
                text += &format!("      {indent}  {} = {}\n", variable.binding.name, variable.text);
            }
            let statement = files.text(line.span).split_whitespace().collect::<Vec<_>>().join(" ");
            text += &format!("{:>6}{indent}{}\n", files.position(line.span).line, shortened(&statement, 100));
        }
        text.extend((self.lines_left_out > 0).then(|| format!("  … {}\n", count(self.lines_left_out, "later line"))));
        text.extend(self.console.trim_matches('\n').lines().map(|line| format!("  printed: {line}\n")));
        text
    }

    /// Drops what it says of ops and values that were made and then taken back.
    pub(super) fn forget_discarded(&mut self, ir: &Ir) {
        let is_gone = |bound: &Bound| {
            bound.op().is_some_and(|op| ir.get_op(op).is_none())
                || bound.values().iter().any(|&it| ir.get_value(it).is_none())
        };
        self.bindings.retain(|binding| !is_gone(&binding.bound));
        let variables = self.lines.iter_mut().flat_map(|line| &mut line.variables);
        variables.filter(|it| is_gone(&it.binding.bound)).for_each(|it| it.binding.bound = Bound::Nothing);
        if let Some(mismatch) = &mut self.mismatch {
            mismatch.culprit = mismatch.culprit.filter(|&op| ir.get_op(op).is_some());
        }
    }
}
