//! Runs statements, and makes records.
//!
//! A record first gathers its fields from its classes, as expressions that wait in slots. Each is then worked out when it
//! is first needed, so that it sees the last `let` of any field that it names.

mod convert;
mod dags;
mod expr;
mod operators;
mod record;
mod statement;

use super::ast::{Check, Expr, Item, Let, Statement, Type};
use super::names::Name;
use super::state::{Declared, MAX_DEPTH, Made, State};
use super::value::{RecordId, Value};
use crate::source::{Diagnostic, Span};
use std::rc::Rc;

pub(super) struct Evaluator<'a> {
    declared: &'a Declared,
    made: &'a mut Made,
    /// The frames and fields of all that is under way, as a stack.
    slots: Vec<Slot<'a>>,
    /// The records that are under way, from the outermost.
    drafts: Vec<Draft<'a>>,
    /// The `defm` statements that are under way, from the outermost.
    defms: Vec<Defm<'a>>,
    depth: u32,
}

/// Where an expression finds its variables and fields.
#[derive(Clone, Copy)]
struct Env {
    /// The first slot of its frame.
    frame: usize,
    /// Its record's place among the drafts.
    draft: usize,
}

#[derive(Clone)]
enum Slot<'a> {
    Ready(Value),
    Waiting(&'a Expr, Env, &'a Type),
    /// A `let` that changes part of the value in another slot.
    Amended(usize, &'a Let, Env, &'a Type),
    /// For now, it has the value of another slot.
    Alias(usize),
    /// It is being worked out.
    Busy,
}

struct Draft<'a> {
    id: RecordId,
    fields: Vec<Field<'a>>,
    checks: Vec<(&'a Check, Env)>,
    flaw: Option<Rc<Diagnostic>>,
    /// An operator may meet `?` without an error, as it may in an instance or a `field`.
    is_loose: bool,
}

#[derive(Clone, Copy)]
struct Field<'a> {
    name: Name,
    ty: &'a Type,
    slot: usize,
}

#[derive(Clone, Copy)]
struct Defm<'a> {
    items: &'a [Item],
    frame: usize,
    span: Span,
    flaw: Option<&'a Rc<Diagnostic>>,
}

/// Why an expression has no value.
enum Fault {
    Error(String),
    /// An operand is `?`.
    Unset,
    /// The cause has been reported.
    Unknown,
}

type Outcome<T = Value> = Result<T, Fault>;

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Fault::Error(message)
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        Fault::Error(message.into())
    }
}

impl<'a> Evaluator<'a> {
    const TOP: Env = Env { frame: 0, draft: usize::MAX };

    fn new(state: &'a mut State, frame_size: usize) -> Self {
        let slots = vec![Slot::Ready(Value::Unknown); frame_size];
        let State { declared, made, .. } = state;
        Evaluator { declared, made, slots, drafts: Vec::new(), defms: Vec::new(), depth: 0 }
    }

    pub fn run(state: &'a mut State, statement: &'a Statement, frame_size: usize) {
        Self::new(state, frame_size).statement(statement, Self::TOP);
    }

    /// The value of an expression that is in no record.
    pub fn constant(state: &'a mut State, expr: &'a Expr, ty: &Type, frame_size: usize) -> Value {
        Self::new(state, frame_size).typed(expr, Self::TOP, ty)
    }

    /// Does `work` one level deeper, within the limits.
    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.spend(1, 0, span)?;
        if self.depth >= MAX_DEPTH {
            return Err(format!("this depends on values or classes over {MAX_DEPTH} deep").into());
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    fn spend(&mut self, steps: usize, bytes: usize, span: Span) -> Outcome<()> {
        if self.made.spend(steps, bytes, span) { Ok(()) } else { Err(Fault::Unknown) }
    }

    /// Reports the fault, if there is one, and gives a value to go on with.
    fn settle(&mut self, outcome: Outcome, span: Span) -> Value {
        outcome.unwrap_or_else(|fault| self.fault(fault, span))
    }

    #[cold]
    fn fault(&mut self, fault: Fault, span: Span) -> Value {
        match fault {
            Fault::Unset if self.drafts.last().is_some_and(|draft| draft.is_loose) => return Value::Unset,
            Fault::Unset => self.error(span, "this needs a value that is not set".into()),
            Fault::Error(message) => self.error(span, message),
            Fault::Unknown if self.drafts.last().is_some_and(|draft| draft.flaw.is_none()) => {
                self.mark(&Rc::new(Diagnostic::error(span, "this depends on a value that has an error")));
            }
            Fault::Unknown => {}
        }
        Value::Unknown
    }

    fn error(&mut self, span: Span, message: String) {
        const MOST_NOTES: usize = 6;
        let error = Rc::new(Diagnostic::error(span, message));
        let records = self.drafts.iter().rev().map(|draft| self.made.records.get(draft.id));
        let records = records.filter(|record| !record.span().contains(span.start)).map(|record| {
            let class = record.superclasses().next_back().unwrap_or_default();
            match (record.is_def(), record.is_anonymous()) {
                (true, false) => (record.span(), "in the def ", record.name()),
                (true, true) => (record.span(), "in this def of ", class),
                (false, _) => (record.span(), "in this instance of ", class),
            }
        });
        let mut chain: Vec<_> =
            records.chain(self.defms.iter().rev().map(|it| (it.span, "in this ", "defm"))).collect();
        // The ends tell most: what went wrong, and which of the user's statements led there.
        if chain.len() > MOST_NOTES {
            chain.drain(MOST_NOTES / 2..chain.len() - MOST_NOTES / 2);
        }
        let notes = chain.into_iter().map(|(span, words, name)| Diagnostic::note(span, format!("{words}`{name}`")));
        let notes = notes.collect();
        self.made.report(&error, notes, false);
        self.mark(&error);
    }

    /// Gives the record under way this flaw, unless it has one.
    fn mark(&mut self, flaw: &Rc<Diagnostic>) {
        if let Some(draft) = self.drafts.last_mut() {
            draft.flaw.get_or_insert_with(|| flaw.clone());
        }
    }
}
