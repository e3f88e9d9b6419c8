//! What one attempt of a pattern keeps: its builders, what it has printed, its lines, and how it has used the rewriter.

use std::rc::Rc;

use super::Api;
use super::handles::bound;
use crate::cpp::{Decision, Machine, NOWHERE, Result, Runtime, Stop, StopKind, Value};
use crate::ir::{OpId, ValueId};
use crate::rewrite::{Binding, Explanation, Failure, InsertionPoint, Line, Mapping, Refusal, Variable};
use crate::source::{Span, shortened};

/// The most lines that an attempt keeps, and the most bytes of its console.
const MAX_LINES: usize = 5_000;
const MAX_CONSOLE: usize = 1 << 16;
/// How much of an expression a sentence quotes.
const QUOTED_CHARACTERS: usize = 70;

#[derive(Default)]
pub(in crate::patterns) struct Run {
    /// The insertion point of each builder but the rewriter.
    pub(super) builders: Vec<Option<InsertionPoint>>,
    pub(super) mappings: Vec<Mapping>,
    /// The operands of each adaptor.
    pub(super) adaptors: Vec<Vec<ValueId>>,
    pub(super) matched: usize,
    /// How often an insertion point was read or used, which is the only way from a builder to the IR.
    pub(super) uses_of_builders: usize,
    /// The ops that were changed by their own methods, and where.
    changed_in_place: Vec<(OpId, Span)>,
    first_change: Option<Span>,
    /// The message of the last `notifyMatchFailure`, and the op that it names.
    pub complaint: Option<(String, Option<OpId>)>,
    /// Only while tracing.
    pub explanation: Option<Explanation>,
}

impl Machine<'_, Api<'_, '_>> {
    /// Records lines, variables and the console from now on.
    pub(in crate::patterns) fn start_explaining(&mut self) {
        self.start_tracing();
        self.host.run.explanation = Some(Explanation::default());
    }

    /// It stays the same while code that is given no op, value, block or region does not come to one either.
    pub(in crate::patterns) fn contacts_with_ir(&self) -> usize {
        self.host.run.uses_of_builders + self.ir().pending_edits().len()
    }

    pub(super) fn note_change(&mut self, op: OpId) {
        if self.host.run.changed_in_place.iter().rev().take(8).all(|known| known.0 != op) {
            self.host.run.changed_in_place.push((op, self.call_site));
        }
    }

    pub(super) fn note_first_change(&mut self) {
        if self.host.run.first_change.is_none() && self.host.rewriter.has_changed() {
            self.host.run.first_change = Some(self.call_site);
        }
    }

    pub(super) fn record_line(&mut self, span: Span) {
        let Some(mut explanation) = self.host.run.explanation.take() else { return };
        if explanation.lines.len() < MAX_LINES {
            let variable = |(name, span, value): (crate::cpp::Symbol, Span, Value)| Variable {
                binding: Binding { name: name.to_string(), span, bound: bound(&self.host, &value) },
                text: self.describe(&value),
            };
            explanation.lines.push(Line {
                span,
                calls: self.call_stack().map(|name| name.as_str()).collect(),
                variables: self.variables().map(variable).collect(),
                printed: explanation.console.len(),
                edits: self.ir().pending_edits().len(),
            });
        } else {
            explanation.lines_left_out += 1;
        }
        self.host.run.explanation = Some(explanation);
    }

    /// Holds a pattern that has returned to what MLIR's drivers ask of it.
    pub(in crate::patterns) fn check_contract(&self, has_succeeded: bool) -> Result<()> {
        let Api { rewriter, run, .. } = &self.host;
        let is_announced = |op: OpId| {
            let is_new = |op| rewriter.created().contains(&op);
            rewriter.ir.is_erased(op) || rewriter.has_announced(op) || rewriter.ir.ancestors(op).any(is_new)
        };
        let (words, span) = match run.changed_in_place.iter().find(|it| has_succeeded && !is_announced(it.0)) {
            Some(&(op, span)) => {
                let name = rewriter.ir.op_name(op);
                (
                    format!(
                        "changes {name} behind the rewriter's back; do it through the rewriter or in `modifyOpInPlace`"
                    ),
                    Some(span),
                )
            }
            None if has_succeeded && !rewriter.has_changed() => (
                "returns success and has changed nothing, so the driver would try it for ever".to_owned(),
                Some(self.last_return),
            ),
            // A conversion takes back what a pattern that fails has done.
            None if !has_succeeded && rewriter.has_changed() && !rewriter.is_converting() => {
                ("changes the IR here, and then returns failure".to_owned(), run.first_change)
            }
            None => return Ok(()),
        };
        Err(Box::new(Stop { kind: StopKind::Fault, words, span: span.filter(|&span| span != NOWHERE) }))
    }

    /// The test that settled how the code went, in words, and its place.
    pub(in crate::patterns) fn decision_in_words(&self, text: &dyn Fn(Span) -> String) -> Option<(String, &Decision)> {
        let decision = self.last_decision()?;
        let quote =
            |span: Span| shortened(&text(span).split_whitespace().collect::<Vec<_>>().join(" "), QUOTED_CHARACTERS);
        let side = |(span, value): &(Span, Option<String>)| match value {
            Some(value) if *value != quote(*span) => Some(format!("`{}` is {value}", quote(*span))),
            _ => None,
        };
        let sides = decision.comparison.iter().flat_map(|(_, sides)| sides).filter_map(side).collect::<Vec<_>>();
        let words = match &decision.comparison {
            Some((operator, [_, (wanted, None)]))
                if operator.spelling() == "==" && decision.value == "false" && !sides.is_empty() =>
            {
                format!("{}, wanted {}", sides[0], quote(*wanted))
            }
            _ if sides.is_empty() => format!("`{}` is {}", quote(decision.span), decision.value),
            _ => format!("`{}` is {}: {}", quote(decision.span), decision.value, sides.join(" and ")),
        };
        Some((words, decision))
    }
}

impl From<Box<Stop>> for Failure {
    fn from(stop: Box<Stop>) -> Self {
        let Stop { kind, words, span } = *stop;
        let refusal = Box::new(Refusal { words, op: None, span });
        match kind {
            StopKind::Unsupported => Failure::Unsupported(refusal),
            StopKind::Fault => Failure::Refused(refusal),
            StopKind::Limit => Failure::Limit(refusal),
        }
    }
}

natives! {
    "void __print(StringRef text)" => |m, text: Rc<str>| {
        if let Some(explanation) = m.host.run.explanation.as_mut().filter(|it| it.console.len() < MAX_CONSOLE) {
            explanation.console += &shortened(&text, MAX_CONSOLE);
        }
    };
    "bool __is_explaining()" => |m| m.host.run.explanation.is_some();
    "void __complain(StringRef message, auto subject)" => |m, message: Rc<str>, subject: Value| {
        m.host.run.complaint = Some((shortened(&message, 400), bound(&m.host, &subject).op()))
    };
    // What only prints need not be able to run.
    "void __debug(auto print)" => |m, print: Value| {
        match m.host.run.explanation.is_some().then(|| m.invoke(&print, Vec::new())) {
            Some(Err(stop)) if stop.kind == StopKind::Unsupported => {
                let note = format!("\n[not printed: it {}]\n", stop.words);
                m.host.run.explanation.iter_mut().filter(|it| it.console.len() < MAX_CONSOLE).for_each(|it| it.console += &note);
            }
            outcome => _ = outcome.transpose()?,
        }
    };
}
