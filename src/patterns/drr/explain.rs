//! Why a rule has not matched, in words.

use super::matcher::{Attempt, Bound as Symbol};
use super::rule::{Check, Constraint, Reference, Slot};
use crate::ir::{AttrId, Def, OpId, Use, ValueId};
use crate::rewrite::{Binding, Bound, LineOf, Mismatch, value_text};
use crate::source::{Files, Span, count};

/// How much of an attribute a sentence quotes.
const QUOTED_CHARACTERS: usize = 60;

pub(super) enum Miss<'r> {
    /// The operand is not made by an op of that name, or by any op.
    Producer(Use, Option<&'r str>, Span),
    /// The op does not have the operands that its table says.
    Misshapen(OpId, Span),
    Absent(OpId, &'r str, Span),
    Count {
        op: OpId,
        found: usize,
        wanted: usize,
        span: Span,
    },
    Native(Use, Span),
    Type {
        check: &'r Check,
        value: ValueId,
        at: Option<Use>,
        span: Span,
    },
    Attr {
        check: &'r Check,
        attr: Option<AttrId>,
        op: OpId,
        name: &'r str,
        span: Span,
    },
    Constraint(&'r Constraint),
    Unequal(Slot, Slot),
}

impl Check {
    fn in_words(&self) -> String {
        match (self.title.as_str(), self.summary.as_str()) {
            ("", "") => "the constraint".to_owned(),
            ("", summary) => format!("\"{summary}\""),
            (title, "") => format!("`{title}`"),
            (title, summary) => format!("`{title}` ({summary})"),
        }
    }
}

impl<'r, 'a: 'r> Attempt<'_, 'r, 'a> {
    pub fn bindings(&self) -> Vec<Binding> {
        let bound = |symbol: &Symbol| match symbol {
            Symbol::Value(value) => value.map(Bound::Value),
            Symbol::Values(values) => Some(Bound::Values(values[..].into())),
            Symbol::Op(op) => Some(Bound::Op(*op)),
            Symbol::Attr(attr, _) => attr.map(Bound::Attr),
            _ => None,
        };
        let named = self.rule.symbols.iter().zip(&self.bound).filter(|it| !it.0.0.is_empty());
        named
            .filter_map(|((name, span), symbol)| {
                Some(Binding { name: format!("${name}"), span: *span, bound: bound(symbol)? })
            })
            .collect()
    }

    pub fn mismatch(&mut self, miss: &Miss, files: &Files, line_of: LineOf) -> Mismatch {
        let unequal = if let &Miss::Unequal(a, b) = miss {
            [a, b].map(|slot| self.values(Reference { slot, index: None }).ok())
        } else {
            [None, None]
        };
        let ir = self.machine.ir();
        let op_text = |op: OpId| {
            line_of(ir, op).map_or(ir.op_name(op).to_owned(), |line| format!("{} (line {line})", ir.op_name(op)))
        };
        let operand = |at: Use| format!("operand {} of {}", at.index, ir.op_name(at.op));
        let producer = |at: Use| ir[at.op].operand(at.index as usize).and_then(|value| ir[value].defining_op());
        let (span, sentence, culprit, at) = match *miss {
            Miss::Producer(at, wanted, span) => {
                let found = match ir[at.op].operand(at.index as usize).map(|value| (value, ir[value].def())) {
                    Some((_, Def::Result(op, _))) => format!("is made by {}", op_text(op)),
                    Some((value, Def::Argument(..))) => format!("is the argument {}", value_text(ir, value)),
                    Some((value, Def::Outside)) => {
                        format!("is {}, which the text does not define", value_text(ir, value))
                    }
                    None => "is absent".to_owned(),
                };
                (
                    span,
                    format!("{} {found}, wanted {}", operand(at), wanted.unwrap_or("the result of an op")),
                    producer(at).or(Some(at.op)),
                    Some(at),
                )
            }
            Miss::Misshapen(op, span) => {
                (span, format!("{} does not have the operands that it declares", op_text(op)), Some(op), None)
            }
            Miss::Absent(op, name, span) => (span, format!("{} does not have {name}", op_text(op)), Some(op), None),
            Miss::Count { op, found, wanted, span } => (
                span,
                format!("{} has {} there, wanted {wanted}", op_text(op), count(found, "operand")),
                Some(op),
                None,
            ),
            Miss::Native(at, span) => {
                let by = producer(at).map(op_text).unwrap_or_default();
                (span, format!("{} is made by {by}, which this C++ does not take", operand(at)), producer(at), None)
            }
            Miss::Type { check, value, at, span } => {
                let ty = ir[value].ty().map(|ty| ir.context.quoted_type(ty)).unwrap_or_default();
                (
                    span,
                    format!("{} has the type {ty}, which fails {}", value_text(ir, value), check.in_words()),
                    at.map(|at| at.op),
                    at,
                )
            }
            Miss::Attr { check, attr, op, name, span } => {
                let value = attr.map_or("absent".to_owned(), |attr| ir.context.attr_preview(attr, QUOTED_CHARACTERS));
                let name = if name.is_empty() { "the value".to_owned() } else { format!("`{name}`") };
                (
                    span,
                    format!("{name} of {} is {value}, which fails {}", op_text(op), check.in_words()),
                    Some(op),
                    None,
                )
            }
            Miss::Constraint(constraint) => {
                let first =
                    constraint.subject.iter().chain(&constraint.arguments).find_map(|it| match self.bound[it.slot] {
                        Symbol::Op(op) => Some(op),
                        Symbol::Value(value) => ir[value?].defining_op(),
                        _ => None,
                    });
                (constraint.span, format!("{} does not hold", constraint.check.in_words()), first, None)
            }
            Miss::Unequal(_, second) => {
                let [a, b] = unequal.map(|values| {
                    values.and_then(|it| Some(value_text(ir, *it.first()?))).unwrap_or("absent".to_owned())
                });
                let (name, span) = &self.rule.symbols[second];
                (*span, format!("`${name}` is {a} in one place and {b} in another"), None, None)
            }
        };
        let operand = at.filter(|at| Some(at.op) == culprit).map(|at| at.index);
        let mismatch = Mismatch {
            clause: span,
            call: None,
            sentence,
            culprit,
            operand,
            passed: self.passed,
            checks: self.rule.checks,
        };
        self.with_failed_test(mismatch, miss, files)
    }

    /// Adds the test in the C++ that has failed, and points at it. Inside MLIR's own constraints, that would be noise.
    fn with_failed_test(&self, mismatch: Mismatch, miss: &Miss, files: &Files) -> Mismatch {
        let (subject, arguments) = match miss {
            Miss::Constraint(constraint) => {
                (constraint.subject.filter(|_| !constraint.is_on_type), &constraint.arguments[..])
            }
            Miss::Type { .. } | Miss::Attr { .. } | Miss::Native(..) => (None, &[][..]),
            _ => return mismatch,
        };
        let name = |it: &Reference| {
            format!(
                "${}{}",
                self.rule.symbols[it.slot].0,
                it.index.map(|index| format!("__{index}")).unwrap_or_default()
            )
        };
        let quote = |span: Span| {
            let text =
                arguments.iter().enumerate().rfold(self.snippets.quote(span, files).to_owned(), |text, (index, it)| {
                    text.replace(&format!("${index}"), &name(it))
                });
            subject
                .iter()
                .fold(text, |text, it| text.replace("$_self", &name(it)))
                .replace("::mlir::", "")
                .replace("::llvm::", "")
        };
        let Some((words, decision)) = self.machine.decision_in_words(&quote) else { return mismatch };
        let place = self.snippets.locate(decision.span);
        let is_mlirs = place.and_then(|span| files.file_of(span)).is_none_or(|file| file.name.contains("mlir/IR/"));
        match place.filter(|_| !is_mlirs) {
            Some(clause) => Mismatch {
                clause,
                call: Some(mismatch.clause),
                sentence: format!("{}: {words}", mismatch.sentence),
                ..mismatch
            },
            None if matches!(miss, Miss::Constraint(_)) => {
                Mismatch { sentence: format!("{}: {words}", mismatch.sentence), ..mismatch }
            }
            None => mismatch,
        }
    }
}
