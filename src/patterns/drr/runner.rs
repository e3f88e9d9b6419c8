//! Runs the rules of one DRR file on an IR.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::code::{Memo, Snippets};
use super::matcher::{Attempt, Halt, Rows};
use super::rule::Rule;
use crate::dialect::Dialects;
use crate::ir::{Ir, OpId};
use crate::patterns::api::Library;
use crate::rewrite::{Explanation, Failure, LineOf, Program, Rewriter, Runner};
use crate::source::Files;

pub(super) struct Compiled {
    pub library: Rc<Library>,
    /// `None` for a pattern that cannot run.
    pub rules: Vec<Option<Rule>>,
    /// Of the ops that the rules match.
    pub op_names: FxHashSet<String>,
    pub snippets: Snippets,
    pub files: Files,
}

struct Linked {
    compiled: Rc<Compiled>,
    rows: Rows,
    memo: Memo,
}

impl Program for Compiled {
    fn link(self: Rc<Self>, ir: &mut Ir, dialects: &Dialects) -> Box<dyn Runner> {
        let row = |name: &String| Some((ir.context.name(name), dialects.row(name)?.clone()));
        let rows = self.op_names.iter().filter_map(row).collect();
        Box::new(Linked { compiled: self, rows, memo: Memo::default() })
    }
}

impl Linked {
    /// Most attempts end at this test, which needs no interpreter to be set up.
    fn lacks_producer(&self, rule: &Rule, ir: &Ir, root: OpId) -> Option<bool> {
        let (group, wanted) = rule.source.first_producer()?;
        let first = self.rows.get(&ir[root].name())?.def()?.operand_range(ir, root, group)?.next()?;
        Some(ir[ir[root].operand(first)?].defining_op().is_none_or(|op| ir.op_name(op) != wanted))
    }
}

impl Runner for Linked {
    fn match_and_rewrite(&mut self, index: usize, rewriter: &mut Rewriter) -> Result<(), Failure> {
        let Compiled { library, rules, snippets, .. } = &*self.compiled;
        let rule = rules[index].as_ref().ok_or(Failure::NoMatch)?;
        if self.lacks_producer(rule, rewriter.ir, rewriter.root()) == Some(true) {
            return Err(Failure::NoMatch);
        }
        let mut machine = library.machine(rewriter);
        let mut attempt = Attempt::new(&mut machine, snippets, rule, &self.rows, &mut self.memo);
        let outcome = match attempt.matches() {
            Ok(()) => attempt.rewrite().and_then(|()| machine.check_contract(true)),
            Err(Halt::Miss(_)) => return Err(Failure::NoMatch),
            Err(Halt::Stop(stop)) => Err(stop),
        };
        Ok(outcome.map_err(|stop| snippets.placed(stop, rule.source.span))?)
    }

    fn explain(&mut self, index: usize, rewriter: &mut Rewriter, line_of: LineOf) -> Explanation {
        let Compiled { library, rules, snippets, files, .. } = &*self.compiled;
        let is_root = |rule: &&Rule| *rule.source.name == *rewriter.ir.op_name(rewriter.root());
        let Some(rule) = rules[index].as_ref().filter(is_root) else { return Explanation::default() };
        let mut machine = library.machine(rewriter);
        machine.start_explaining();
        let mut attempt = Attempt::new(&mut machine, snippets, rule, &self.rows, &mut self.memo);
        let outcome = attempt.matches();
        let bindings = attempt.bindings();
        let mismatch = match outcome {
            Err(Halt::Miss(miss)) => Some(attempt.mismatch(&miss, files, line_of)),
            Ok(()) => attempt.rewrite().ok().and(None),
            Err(Halt::Stop(_)) => None,
        };
        let mut explanation =
            Explanation { mismatch, bindings, ..machine.host.run.explanation.take().unwrap_or_default() };
        // The lines of helpers are worth stepping through. A snippet is one expression, which the sentence has.
        explanation.lines.retain(|line| snippets.locate(line.span) == Some(line.span));
        for line in &mut explanation.lines {
            line.calls.remove(0);
        }
        explanation
    }
}
