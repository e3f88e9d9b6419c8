//! When did this first appear, and when did it go?

use super::{Passes, RunRow, Trace};
use crate::analysis::Diff;
use crate::ir::OpId;
use crate::passes::anchored;
use crate::query;
use crate::syntax::{self, Parsed};
use crate::workspace::Workspace;

impl Workspace {
    pub(super) fn trace(&self, passes: &Passes) -> Result<Trace, String> {
        let query = self.explorer.query.trim();
        match self.selected_op() {
            _ if !query.is_empty() => Ok(Trace { subject: query.into(), events: self.trace_hits(passes, query)? }),
            Some(op) => {
                let ((first, there, source), (last, ..)) =
                    (self.pursue_op(passes, op, true), self.pursue_op(passes, op, false));
                let made = (self.origin(passes, first, &there, source).into(), passes.row(first));
                let ended = match last == passes.log.runs().len() {
                    true => ("Still there after".into(), passes.row(last)),
                    false => ("Removed by".into(), passes.row(last + 1)),
                };
                let events = vec![made, ended];
                Ok(Trace { subject: self.ir.op_name(op).into(), events })
            }
            None => Err("Select an op or search for something, to see when it comes and goes.".into()),
        }
    }

    /// How `op` came to be in `module`, that of the first step which has it.
    fn origin(&self, passes: &Passes, step: usize, module: &Parsed, op: OpId) -> &'static str {
        let run = passes.run(step);
        let old = passes.log.before(run).map(|text| syntax::parse(text, &self.dialects));
        let sides =
            old.as_ref().and_then(|old| anchored(old, run.anchor.as_ref())).zip(anchored(module, run.anchor.as_ref()));
        match sides.map(|(old, new)| Diff::new(old, new).changes.added.contains(&op)) {
            Some(true) => "Made by",
            Some(false) => "Already there before",
            None => "First seen after",
        }
    }

    fn module_at(&self, passes: &Passes, step: usize) -> Parsed {
        syntax::parse(passes.log.module(passes.run(step)), &self.dialects)
    }

    /// Follows `op` from the present step. Gives the farthest step that has it, with that step's IR and the op there.
    fn pursue_op(&self, passes: &Passes, mut op: OpId, backward: bool) -> (usize, Parsed, OpId) {
        // Reading the same text gives the same keys.
        let (mut step, mut here) = (passes.step, self.module_at(passes, passes.step));
        loop {
            let next = if backward { step - 1 } else { step + 1 };
            if !(1..=passes.log.runs().len()).contains(&next) {
                return (step, here, op);
            }
            let text = passes.log.module(passes.run(next));
            if text != here.text {
                let there = syntax::parse(text, &self.dialects);
                let sides = anchored(&here, None).zip(anchored(&there, None));
                // Always from the earlier to the later, as the step itself is shown.
                let found = sides
                    .and_then(|(a, b)| if backward { Diff::new(b, a).source(op) } else { Diff::new(a, b).heir(op) });
                let Some(found) = found else { return (step, here, op) };
                (here, op) = (there, found);
            }
            step = next;
        }
    }

    fn trace_hits(&self, passes: &Passes, query: &str) -> Result<Vec<(String, RunRow)>, String> {
        let (mut events, mut hits, last) = (Vec::new(), 0, passes.log.runs().len());
        for step in (1..=last).filter(|&step| step == 1 || !passes.is_idle(step)) {
            let now = query::find(&mut self.module_at(passes, step).ir, &self.dialects, query)?.len();
            match (std::mem::replace(&mut hits, now), now) {
                (0, 1..) if events.is_empty() => events.push(("First seen after".into(), passes.row(step))),
                (0, 1..) => events.push(("Back after".into(), passes.row(step))),
                (1.., 0) => events.push(("Gone after".into(), passes.row(step))),
                _ => {}
            }
        }
        events.extend((hits > 0).then(|| ("Still there after".into(), passes.row(last))));
        Ok(events)
    }
}
