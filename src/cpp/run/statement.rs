//! Statements.

use std::rc::Rc;

use super::{Host, Machine, Runtime};
use crate::cpp::ast::*;
use crate::cpp::library::between;
use crate::cpp::stop::{Placed, Result, unsupported};
use crate::cpp::symbol::{Symbol, symbol};
use crate::cpp::types::{IntType, Type};
use crate::cpp::value::{Local, Value};

pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

impl<H: Host> Machine<'_, H> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<Flow> {
        for statement in statements {
            match self.statement(statement)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn scoped(&mut self, work: impl FnOnce(&mut Self) -> Result<Flow>) -> Result<Flow> {
        let first = self.locals.len();
        let result = work(self);
        self.close_scope(first, result)
    }

    fn statement(&mut self, statement: &Statement) -> Result<Flow> {
        if !matches!(statement.kind, StatementKind::Block(_) | StatementKind::Case(_) | StatementKind::Loop { .. }) {
            self.note_statement(statement.span);
        }
        let flow = self.nested(|machine| machine.execute(statement));
        if flow.is_ok() { flow } else { flow.at(statement.span).or_else(|stop| self.pass_over(statement, stop)) }
    }

    fn execute(&mut self, statement: &Statement) -> Result<Flow> {
        match &statement.kind {
            StatementKind::Expr(expr) => self.operand(expr).map(|_| Flow::Next),
            StatementKind::Variables(variables) => {
                variables.iter().try_for_each(|it| self.define(it)).map(|()| Flow::Next)
            }
            StatementKind::Alias(name, ty) => self.alias(*name, ty, statement),
            StatementKind::Block(statements) => self.scoped(|machine| machine.statements(statements)),
            StatementKind::If { condition, then, otherwise, .. } => self.scoped(|machine| {
                let taken = if machine.holds(condition)? { Some(then) } else { otherwise.as_ref() };
                taken.map_or(Ok(Flow::Next), |taken| machine.statement(taken))
            }),
            StatementKind::Loop { .. } => self.scoped(|machine| machine.run_loop(statement)),
            StatementKind::RangeFor(variable, range, body) => self.range_for(variable, range, body, statement),
            StatementKind::Switch(condition, body) => self.scoped(|machine| machine.switch(condition, body)),
            StatementKind::Case(_) => Ok(Flow::Next),
            StatementKind::Return(value) => self.run_return(value.as_ref(), statement),
            StatementKind::Break => Ok(Flow::Break),
            StatementKind::Continue => Ok(Flow::Continue),
        }
    }

    fn alias(&mut self, name: Symbol, ty: &TypeExpr, statement: &Statement) -> Result<Flow> {
        let value = Value::Type(Rc::new(self.ty(ty)?));
        self.locals.push(Local { name, span: statement.span, value, is_owned: false });
        Ok(Flow::Next)
    }

    fn run_return(&mut self, value: Option<&Expr>, statement: &Statement) -> Result<Flow> {
        let value = value.map_or(Ok(Value::Void), |value| self.returned(value))?;
        if !self.frame.is_builtin {
            self.last_return = statement.span;
        }
        Ok(Flow::Return(value))
    }

    fn returned(&mut self, expr: &Expr) -> Result<Value> {
        let ty = self.frame.returns.clone();
        if ty == Type::Bool && !self.frame.returns_reference && !matches!(expr.kind, ExprKind::Braces(_)) {
            return self.condition(expr).map(Value::Bool);
        }
        match self.operand(expr)? {
            lvalue @ Value::Ref(_) if self.frame.returns_reference => Ok(lvalue),
            value => self.convert(value, &ty),
        }
    }

    fn holds(&mut self, condition: &Condition) -> Result<bool> {
        condition.before.iter().try_for_each(|statement| self.execute(statement).map(drop))?;
        self.condition(&condition.test)
    }

    fn define(&mut self, variable: &Variable) -> Result<()> {
        if variable.is_static && !variable.ty.is_const {
            return unsupported(
                "has a `static` variable that is not `const`, which would carry state from one match to the next",
            );
        }
        // A lambda may call itself by the name that it is given.
        if let ([(name, span)], Initializer::Assign(value), false) =
            (&variable.names[..], &variable.initializer, variable.is_binding)
            && matches!(&value.kind, ExprKind::Lambda(lambda) if lambda.captures.iter().any(|it| it.0 == *name))
        {
            self.declare(*name, *span, Value::Null);
            let place = self.locals[self.locals.len() - 1].value.clone().into_lvalue();
            return self.eval(value).and_then(|closure| self.set(&place, closure));
        }
        let value = self.initial_value(variable);
        // Why it is missing is kept with it, and said only if it is used.
        let value = self.or_missing(value)?;
        self.name_value(variable, value)
    }

    fn name_value(&mut self, variable: &Variable, value: Value) -> Result<()> {
        if let (&[(name, span)], false) = (&variable.names[..], variable.is_binding) {
            self.declare(name, span, value);
            return Ok(());
        }
        let whole = Value::Ref(value.into_lvalue());
        if whole.clone().load()?.items().len() != variable.names.len() {
            return unsupported("takes apart something that irscope does not keep in as many parts");
        }
        for (index, &(name, span)) in variable.names.iter().enumerate() {
            self.declare(name, span, whole.item(index)?);
        }
        Ok(())
    }

    fn run_loop(&mut self, statement: &Statement) -> Result<Flow> {
        let StatementKind::Loop { start, condition, step, body, runs_first } = &statement.kind else {
            return Ok(Flow::Next);
        };
        start.iter().try_for_each(|start| self.execute(start).map(drop))?;
        let mut is_untested = *runs_first;
        loop {
            let flow = self.scoped(|machine| {
                if let Some(condition) = condition.as_ref().filter(|_| !std::mem::take(&mut is_untested)) {
                    machine.note_statement(statement.span);
                    if !machine.holds(condition)? {
                        return Ok(Flow::Break);
                    }
                }
                machine.statement(body)
            })?;
            match flow {
                Flow::Break => return Ok(Flow::Next),
                Flow::Return(_) => return Ok(flow),
                _ => step.iter().try_for_each(|step| self.operand(step).map(drop))?,
            }
        }
    }

    /// A container with the elements of `value`: itself, or what lies between its `begin()` and its `end()`.
    pub(super) fn range(&mut self, value: Value) -> Result<Value> {
        let loaded = value.known()?;
        if loaded.is_range() {
            return Ok(value);
        } else if let Value::String(text) = &loaded {
            self.charge(text.len())?;
            return Ok(Value::list(text.bytes().map(|byte| Value::Int((byte as i8).into(), IntType::CHAR))));
        }
        let mut bound = |name| self.call_method(value.clone(), name, Vec::new());
        match (bound(symbol!("begin"))?, bound(symbol!("end"))?) {
            (Value::Iterator(first), Value::Iterator(last)) => Ok(Value::list(between(&first, last.index)?)),
            _ => unsupported("goes over a range whose iterators irscope cannot follow"),
        }
    }

    fn range_for(
        &mut self,
        variable: &Variable,
        range: &Expr,
        body: &Statement,
        statement: &Statement,
    ) -> Result<Flow> {
        let range = self.operand(range).and_then(|range| self.range(range))?;
        let ty = self.ty(&variable.ty)?;
        for index in 0..range.read(|range| range.items().len())? {
            if index > 0 {
                self.note_statement(statement.span);
            }
            let flow = self.scoped(|machine| {
                let item = machine.bind(range.item(index)?, &variable.ty, &ty)?;
                machine.name_value(variable, item)?;
                machine.statement(body)
            })?;
            match flow {
                Flow::Break => break,
                Flow::Return(_) => return Ok(flow),
                _ => {}
            }
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, condition: &Condition, body: &[Statement]) -> Result<Flow> {
        self.statements(&condition.before)?;
        let value = self.eval(&condition.test)?;
        let mut first = None;
        for (index, statement) in body.iter().enumerate() {
            match &statement.kind {
                StatementKind::Case(None) => first = Some(index),
                StatementKind::Case(Some(case))
                    if self.eval(case).and_then(|case| self.are_equal(&value, &case))? =>
                {
                    first = Some(index);
                    break;
                }
                _ => {}
            }
        }
        self.note_test(&condition.test, &value, self.decision_count());
        match self.statements(&body[first.unwrap_or(body.len())..])? {
            Flow::Break => Ok(Flow::Next),
            flow => Ok(flow),
        }
    }
}
