//! Running code of which only a part matters, as a pass that registers patterns among much else.
//!
//! A value that cannot be worked out becomes a [`Value::Missing`], which may be passed and stored and stops whatever uses
//! it. A statement that cannot run is passed over.

use std::rc::Rc;

use super::statement::Flow;
use super::{Host, Machine};
use crate::cpp::ast::{Statement, StatementKind, TypeExpr};
use crate::cpp::stop::{Result, Stop, StopKind};
use crate::cpp::types::Type;
use crate::cpp::value::Value;
use crate::source::Span;

#[derive(Default)]
pub struct Leniency {
    /// The statements that were passed over. Of an `if`, that is only the test.
    pub skipped: Vec<(Span, Box<Stop>)>,
    /// The names of the functions that have run, as they stand in their definitions.
    pub entered: Vec<Span>,
    runs_every_statement: bool,
}

impl<H: Host> Machine<'_, H> {
    /// Runs `work` with no statement passed over.
    pub fn strictly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.leniency.as_mut().is_some_and(|it| std::mem::replace(&mut it.runs_every_statement, true));
        let result = work(self);
        self.leniency.iter_mut().for_each(|it| it.runs_every_statement = outer);
        result
    }

    pub(super) fn or_missing(&self, value: Result<Value>) -> Result<Value> {
        match value {
            Err(stop) if stop.kind == StopKind::Unsupported && self.leniency.is_some() && !self.frame.is_builtin => {
                Ok(Value::Missing(Rc::from(stop)))
            }
            value => value,
        }
    }

    /// The type of a parameter. One that is not known takes anything.
    pub(super) fn parameter_type(&mut self, ty: &TypeExpr) -> Result<Type> {
        self.ty(ty).or_else(|stop| if self.leniency.is_some() { Ok(Type::Auto) } else { Err(stop) })
    }

    pub(super) fn template_argument(&mut self, ty: &TypeExpr) -> Result<Type> {
        let undefined = ty.path().filter(|_| self.leniency.is_some() && !self.frame.is_builtin);
        self.ty(ty).or_else(|stop| undefined.map(|path| Type::Undefined(path.text().into())).ok_or(stop))
    }

    /// Goes on after `statement` has stopped, if that is allowed. A test that cannot be made is taken to hold.
    pub(super) fn pass_over(&mut self, statement: &Statement, stop: Box<Stop>) -> Result<Flow> {
        match &mut self.leniency {
            Some(leniency)
                if !leniency.runs_every_statement && !self.frame.is_builtin && stop.kind != StopKind::Limit =>
            {
                leniency.skipped.push((statement.span, stop));
            }
            _ => return Err(stop),
        }
        if let StatementKind::If { then, .. } = &statement.kind {
            self.statements(std::slice::from_ref(then))?;
        }
        Ok(Flow::Next)
    }
}
