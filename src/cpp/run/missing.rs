//! Finds out before a function runs whether every name that it can reach is defined.
//!
//! A member is looked up by its name alone, since what it is called on is known only when the code runs.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::names::Entity;
use super::{Host, Machine};
use crate::cpp::ast::*;
use crate::cpp::overloads::{Candidate, Overloads};
use crate::cpp::program::{ClassKind, Item};
use crate::cpp::stop::{Placed, Result, StopKind, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{ClassId, Type};
use crate::cpp::value::{Local, Value};
use crate::source::did_you_mean;

/// What has been found of the functions of one program, so that each is looked at once.
#[derive(Default)]
pub struct Requirements {
    checked: FxHashMap<(*const Function, u32), Result<()>>,
    /// The classes of the host that the code names, in the order in which they were met.
    pub host_classes: Vec<ClassId>,
}

impl Requirements {
    /// The first thing that the function needs and the program lacks.
    pub fn check<H: Host>(&mut self, machine: &mut Machine<H>, candidate: &Candidate) -> Result<()> {
        machine.steps = 0;
        Checker { machine, found: self }.function(candidate, &[])
    }
}

struct Checker<'c, 'p, H> {
    machine: &'c mut Machine<'p, H>,
    found: &'c mut Requirements,
}

impl<'p, H: Host> Checker<'_, 'p, H> {
    fn nested(&mut self, work: impl FnOnce(&mut Checker<'_, 'p, H>) -> Result<()>) -> Result<()> {
        let found = &mut *self.found;
        self.machine.nested(|machine| work(&mut Checker { machine, found }))
    }

    fn function(&mut self, candidate: &Candidate, arguments: &[Type]) -> Result<()> {
        let function = &candidate.function;
        if matches!(function.body, Body::Absent) {
            return unsupported(format!(
                "needs `{}`, which is declared but not defined; add the file that defines it",
                function.name
            ));
        } else if function.is_builtin() {
            return Ok(());
        }
        let environment = self.machine.instantiate_function(function, &candidate.environment, arguments, &[]);
        // With arguments that are not known, an `enable_if` cannot be told.
        let Ok(environment) = environment else { return Ok(()) };
        let key = (Rc::as_ptr(function), environment.id);
        if let Some(known) = self.found.checked.get(&key) {
            return known.clone();
        }
        self.found.checked.insert(key, Ok(()));
        let found = &mut *self.found;
        let outcome = self.machine.within(&environment, |machine| Checker { machine, found }.definition(function));
        self.found.checked.insert(key, outcome.clone());
        outcome
    }

    fn definition(&mut self, function: &Function) -> Result<()> {
        self.ty(&function.returns)?;
        for parameter in &function.parameters {
            self.ty(&parameter.ty)?;
            parameter.default.iter().try_for_each(|default| self.expr(default))?;
        }
        let Some(block) = function.block().transpose()? else { return Ok(()) };
        block.initializers.iter().try_for_each(|(_, initializer)| self.initializer(initializer))?;
        self.statements(&block.statements)
    }

    fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        self.nested(|this| match &statement.kind {
            StatementKind::Expr(expr) | StatementKind::Return(Some(expr)) | StatementKind::Case(Some(expr)) => {
                this.expr(expr)
            }
            StatementKind::Variables(variables) => variables.iter().try_for_each(|variable| this.variable(variable)),
            StatementKind::Alias(name, ty) => {
                this.ty(ty)?;
                let value = Value::Type(Rc::new(this.machine.ty(ty).unwrap_or_default()));
                this.machine.locals.push(Local { name: *name, span: statement.span, value, is_owned: false });
                Ok(())
            }
            StatementKind::Block(statements) => this.statements(statements),
            StatementKind::If { condition, is_constexpr, then, otherwise } => {
                this.condition(condition)?;
                // Which branch is compiled may depend on template arguments that are not known here.
                let holds = is_constexpr.then(|| this.machine.condition(&condition.test).ok());
                let then = Some(then).filter(|_| holds.is_none_or(|holds| holds == Some(true)));
                let otherwise = otherwise.as_ref().filter(|_| holds.is_none_or(|holds| holds == Some(false)));
                then.into_iter().chain(otherwise).try_for_each(|branch| this.statement(branch))
            }
            StatementKind::Loop { start, condition, step, body, .. } => {
                start.iter().try_for_each(|start| this.statement(start))?;
                condition.iter().try_for_each(|condition| this.condition(condition))?;
                step.iter().try_for_each(|step| this.expr(step))?;
                this.statement(body)
            }
            StatementKind::RangeFor(variable, range, body) => {
                this.variable(variable).and_then(|()| this.expr(range)).and_then(|()| this.statement(body))
            }
            StatementKind::Switch(condition, body) => this.condition(condition).and_then(|()| this.statements(body)),
            _ => Ok(()),
        })
        .at(statement.span)
    }

    fn condition(&mut self, condition: &Condition) -> Result<()> {
        self.statements(&condition.before).and_then(|()| self.expr(&condition.test))
    }

    fn variable(&mut self, variable: &Variable) -> Result<()> {
        if variable.is_static && !variable.ty.is_const {
            return unsupported(
                "has a `static` variable that is not `const`, which would carry state from one match to the next",
            );
        }
        self.ty(&variable.ty).and_then(|()| self.initializer(&variable.initializer))
    }

    fn initializer(&mut self, initializer: &Initializer) -> Result<()> {
        match initializer {
            Initializer::None => Ok(()),
            Initializer::Assign(expr) => self.expr(expr),
            Initializer::Parentheses(all) | Initializer::Braces(all) => self.exprs(all),
        }
    }

    fn ty(&mut self, ty: &TypeExpr) -> Result<()> {
        match &ty.kind {
            TypeKind::Builtin(_) => Ok(()),
            TypeKind::Named(path) => self.name(path, None),
            TypeKind::Decltype(expr) | TypeKind::Value(expr) => self.expr(expr),
        }
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Result<()> {
        exprs.iter().try_for_each(|expr| self.expr(expr))
    }

    fn expr(&mut self, expr: &Expr) -> Result<()> {
        self.nested(|this| match &expr.kind {
            ExprKind::Name(path) => this.name(path, None),
            ExprKind::Call(callee, arguments) => {
                let is_expanded = arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Expansion(..)));
                let count = (!is_expanded).then_some(arguments.len());
                match &callee.kind {
                    // What it is given only prints, and is run only as far as it can be.
                    ExprKind::Name(path) if path.last().name.as_str() == "__debug" => return Ok(()),
                    ExprKind::Name(path) => this.name(path, count).at(path.span)?,
                    ExprKind::Member { of, name, .. } => {
                        this.expr(of).and_then(|()| this.member(name, count).at(name.span))?
                    }
                    _ => this.expr(callee)?,
                }
                this.exprs(arguments)
            }
            ExprKind::Unary(_, inner)
            | ExprKind::Increment { target: inner, .. }
            | ExprKind::Member { of: inner, .. }
            | ExprKind::Designated(_, inner)
            | ExprKind::Expansion(inner, _) => this.expr(inner),
            ExprKind::Fold(_, sides) => sides.iter().flatten().try_for_each(|side| this.expr(&side.0)),
            ExprKind::Binary(_, sides) | ExprKind::Assign(_, sides) | ExprKind::Index(sides) => this.exprs(&**sides),
            ExprKind::Conditional(parts) => this.exprs(&**parts),
            ExprKind::Construct(ty, initializer) => this.ty(ty).and_then(|()| this.initializer(initializer)),
            ExprKind::Braces(items) => this.exprs(items),
            ExprKind::Lambda(lambda) => lambda
                .initialized
                .iter()
                .try_for_each(|it| this.expr(&it.2))
                .and_then(|()| this.definition(&lambda.function)),
            _ => Ok(()),
        })
        .at(expr.span)
    }

    /// `count` is the number of arguments, if it is called.
    fn name(&mut self, path: &Path, count: Option<usize>) -> Result<()> {
        path.segments
            .iter()
            .flat_map(|segment| segment.arguments.iter().flatten())
            .try_for_each(|argument| self.nested(|this| this.ty(argument)))?;
        let is_dependent =
            path.has_locals || self.machine.frame.environment.bindings.iter().any(|it| matches!(it.1, Type::Pack(_)));
        let is_hosts = self.machine.program.host_members.contains(&path.last().name)
            && self.machine.frame.environment.class.is_some();
        match self.machine.resolve(path).as_deref() {
            Ok(Entity::Functions(overloads))
                if overloads.class.is_some() && self.machine.program.host_members.contains(&overloads.name) =>
            {
                Ok(())
            }
            // A derived class may define what this one only declares.
            Ok(Entity::Functions(overloads))
                if overloads.candidates.iter().all(|it| matches!(it.function.body, Body::Absent))
                    && overloads.class.is_some() =>
            {
                self.member(path, count)
            }
            Ok(Entity::Functions(overloads)) => self.overloads(overloads, count),
            Ok(Entity::Field(name, _)) => self.field(*name),
            Ok(Entity::Type(Type::Class(class))) => self.class(*class),
            Err(stop)
                if stop.kind != StopKind::Fault
                    && !is_hosts
                    && (!is_dependent || path.plain().is_some() && !path.has_locals) =>
            {
                Err((*stop).clone())
            }
            _ => Ok(()),
        }
    }

    fn field(&mut self, name: Symbol) -> Result<()> {
        let Some(layout) = self.machine.frame.environment.class.map(|class| self.machine.layout(class)) else {
            return Ok(());
        };
        let Some((field, owner)) = layout.field(name).map(|index| &layout.fields[index]) else { return Ok(()) };
        let found = &mut *self.found;
        self.machine
            .within(&self.machine.program.class(*owner).environment, |machine| Checker { machine, found }.ty(&field.ty))
    }

    fn class(&mut self, class: ClassId) -> Result<()> {
        let layout = self.machine.layout(class);
        let definition = self.machine.program.definition_of(class);
        if definition.tag != 0 && !self.found.host_classes.contains(&class) {
            self.found.host_classes.push(class);
        }
        let is_handle = matches!(layout.kind, ClassKind::Handle) && definition.file != 0;
        let classof = is_handle.then(|| self.machine.methods(class, Symbol::new("classof")));
        layout.missing.clone().map_or(Ok(()), Err)?;
        classof.iter().filter(|it| !it.candidates.is_empty()).try_for_each(|classof| self.overloads(classof, None))
    }

    /// It is enough that one overload can run, since which is meant depends on the values.
    fn overloads(&mut self, overloads: &Overloads, count: Option<usize>) -> Result<()> {
        let mut outcome = None;
        for candidate in
            overloads.candidates.iter().filter(|it| count.is_none_or(|count| it.function.accepts_count(count)))
        {
            match self.function(candidate, &overloads.arguments) {
                Ok(()) => return Ok(()),
                failure => _ = outcome.get_or_insert(failure),
            }
        }
        let arguments = crate::source::count(count.unwrap_or(0), "argument");
        outcome.unwrap_or_else(|| {
            unsupported(format!("needs `{}` with {arguments}, which is not defined", overloads.name))
        })
    }

    fn member(&mut self, path: &Path, count: Option<usize>) -> Result<()> {
        let program = self.machine.program;
        let Segment { name, arguments } = path.last();
        arguments.iter().flatten().try_for_each(|argument| self.ty(argument))?;
        let is_field = || {
            program
                .definitions
                .iter()
                .flat_map(|it| &it.class.fields)
                .any(|field| field.names.iter().any(|it| it.0 == *name))
        };
        let mut candidates = Vec::new();
        for entry in program.entries(*name) {
            if let (Item::Function(function), Some(definition)) = (&entry.item, program.scope(entry.scope).class) {
                if function.is_builtin() && count.is_none_or(|count| function.accepts_count(count)) {
                    return Ok(());
                }
                let Ok(class) = self.machine.generic_class(definition) else { continue };
                let environment = program.environment(
                    entry.scope,
                    entry.file,
                    Some(class),
                    program.class(class).environment.bindings.clone(),
                );
                candidates.push(Candidate { function: function.clone(), environment, distance: 0 });
            }
        }
        if program.host_members.contains(name) || candidates.is_empty() && is_field() {
            return Ok(());
        } else if candidates.is_empty() {
            let known = program.names.keys().chain(&program.host_members).map(|name| name.as_str());
            return unsupported(format!(
                "needs the member `{name}`, which irscope does not have{}",
                did_you_mean(name.as_str(), known)
            ));
        }
        self.overloads(&Overloads::new(*name, candidates), count)
    }
}
