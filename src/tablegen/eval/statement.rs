//! Statements: defs, multiclasses, loops and assertions.

use super::{Defm, Env, Evaluator, Fault, Outcome, Slot};
use crate::source::{Diagnostic, Span};
use crate::tablegen::ast::{Check, Expr, Reference, Statement, Type};
use crate::tablegen::text::Text;
use crate::tablegen::value::Value;

impl<'a> Evaluator<'a> {
    pub(super) fn statement(&mut self, statement: &'a Statement, env: Env) {
        let span = match statement {
            Statement::Def { span, .. } | Statement::Defm { span, .. } => *span,
            Statement::Variable(_, expr)
            | Statement::Foreach { list: expr, .. }
            | Statement::If { condition: expr, .. }
            | Statement::Check(Check { message: expr, .. }) => expr.span,
        };
        if let Err(fault) = self.nested(span, |this| this.try_statement(statement, env)) {
            self.fault(fault, span);
        }
    }

    fn block(&mut self, body: &'a [Statement], env: Env) {
        body.iter().for_each(|statement| self.statement(statement, env));
    }

    fn try_statement(&mut self, statement: &'a Statement, env: Env) -> Outcome<()> {
        match statement {
            Statement::Def { name, items, span } => {
                let name = self.name(name.as_ref(), env)?;
                self.def(name, items, env.frame, *span)?;
            }
            Statement::Defm { name, prefix, multiclasses, items, span } => {
                let name = match self.name(name.as_ref(), env)? {
                    Some(name) => name,
                    None => {
                        let prefix = self.name(prefix.as_ref(), env)?.unwrap_or_default();
                        self.spend(1, prefix.len(), *span)?;
                        format!("{prefix}{}", self.anonymous_name()).into()
                    }
                };
                for reference in multiclasses {
                    self.defms.push(Defm { items, frame: env.frame, span: *span, flaw: reference.flaw.as_ref() });
                    let outcome = self.expand(reference, &name, env);
                    self.defms.pop();
                    outcome?;
                }
            }
            Statement::Variable(slot, value) => self.slots[env.frame + slot] = Slot::Ready(self.value(value, env)),
            Statement::Foreach { slot, list, body } => {
                for item in self.value(list, env).items() {
                    self.spend(1, 0, list.span)?;
                    self.slots[env.frame + slot] = Slot::Ready(item.clone());
                    self.block(body, env);
                }
            }
            Statement::If { condition, then, otherwise } => {
                let holds = self.int_of(condition, env)? != 0;
                self.block(if holds { then } else { otherwise }, env);
            }
            Statement::Check(check) => self.check(check, env),
        }
        Ok(())
    }

    fn name(&mut self, name: Option<&'a Expr>, env: Env) -> Outcome<Option<Text>> {
        match name.map(|name| self.value(name, env)) {
            None | Some(Value::Unset) => Ok(None),
            Some(value) => Ok(Some(self.text(&value)?.clone())),
        }
    }

    pub(super) fn anonymous_name(&mut self) -> String {
        self.made.anonymous_names += 1;
        format!("anonymous_{}", self.made.anonymous_names - 1)
    }

    fn expand(&mut self, reference: &'a Reference, name: &Text, env: Env) -> Outcome<()> {
        let Some(multiclass) = self.declared.multiclasses.get(&reference.name) else { return Ok(()) };
        let inner = Env { frame: self.push_frame(multiclass.frame_size, reference.span)?, ..env };
        self.slots[inner.frame] = Slot::Ready(Value::Text(name.clone()));
        for (parameter, arg) in multiclass.parameters.iter().zip(&reference.args) {
            let given = arg.as_ref().map(|arg| (arg, env)).or(parameter.default.as_ref().map(|it| (it, inner)));
            let value = given.map_or(Value::Unknown, |(expr, env)| self.typed(expr, env, &parameter.ty));
            self.slots[inner.frame + parameter.slot] = Slot::Ready(value);
        }
        self.block(&multiclass.body, inner);
        self.slots.truncate(inner.frame);
        Ok(())
    }

    pub(super) fn push_frame(&mut self, size: usize, span: Span) -> Outcome<usize> {
        self.spend(size / 2, 0, span)?;
        let frame = self.slots.len();
        self.slots.resize(frame + size, Slot::Ready(Value::Unknown));
        Ok(frame)
    }

    pub(super) fn check(&mut self, check: &'a Check, env: Env) {
        let Some(condition) = &check.condition else {
            let value = self.value(&check.message, env);
            if let Ok(shown) = self.repr(&value, check.message.span) {
                let message = value.as_text().map_or(shown, |text| text.to_string());
                self.made.report(&Diagnostic::note(check.message.span, message), Vec::new(), false);
            }
            return;
        };
        let fault = match self.int_of(condition, env) {
            Ok(0) => {
                let message = self.typed(&check.message, env, &Type::String);
                Fault::Error(format!("assertion failed: {}", message.as_text().map_or("", |text| text.as_str())))
            }
            Ok(_) => return,
            Err(fault) => fault,
        };
        self.fault(fault, condition.span);
    }
}
