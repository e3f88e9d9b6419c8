//! Calls: choosing an overload, binding its arguments, and running it.

use std::rc::Rc;

use super::convert::Cost;
use super::statement::Flow;
use super::{Call, Frame, Host, Machine, Runtime};
use crate::cpp::ast::{Body, Function, Role, TypeExpr};
use crate::cpp::library;
use crate::cpp::program::{Candidate, ClassKind, Environment, Overloads};
use crate::cpp::stop::{Placed, Result, fault, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{ClassId, Type};
use crate::cpp::value::{Callable, Local, Lvalue, Value};

/// More than any conversions of one call cost together.
const FURTHER_AWAY: Cost = 1000;
const TO_ELLIPSIS: Cost = 60;

impl<H: Host> Machine<'_, H> {
    /// The overload that fits `arguments` best, with its template instantiated.
    pub(super) fn choose(
        &mut self,
        overloads: &Overloads,
        arguments: &[Value],
        allows_user_defined: bool,
    ) -> Option<(Cost, Candidate)> {
        let mut best: Option<(Cost, Candidate)> = None;
        for candidate in overloads.candidates.iter().filter(|it| it.function.accepts_count(arguments.len())) {
            let base = candidate.distance * FURTHER_AWAY;
            if best.as_ref().is_some_and(|best| best.0 <= base) {
                continue;
            }
            let Ok(candidate) = self.instantiated(candidate, &overloads.arguments, arguments) else { continue };
            let function = &*candidate.function;
            let cost = self.within(&candidate.environment, |machine| {
                Ok(machine.arguments_cost(function, arguments, allows_user_defined))
            });
            // A template is preferred only if template arguments are written, and one without a body if it fits better.
            let is_generic = function.specialization.is_none()
                && (function.template.is_empty() != overloads.arguments.is_empty()
                    || overloads.candidates.iter().any(|it| it.function.specialization.is_some()));
            let cost = cost
                .ok()
                .flatten()
                .map(|cost| base + 2 * cost + Cost::from(is_generic || matches!(function.body, Body::Absent)));
            best = best.into_iter().chain(cost.map(|cost| (cost, candidate))).min_by_key(|it| it.0);
        }
        best.map(|(cost, candidate)| (cost % FURTHER_AWAY / 2, candidate))
    }

    fn instantiated(&mut self, candidate: &Candidate, written: &[Type], arguments: &[Value]) -> Result<Candidate> {
        let function = &candidate.function;
        let is_native = matches!(function.body, Body::Library(_) | Body::Host(_));
        if function.template.is_empty() && function.specialization.is_none() {
            // `f<T>(x)` is no call of a plain `f`.
            return if written.is_empty() || is_native {
                Ok(candidate.clone())
            } else {
                unsupported("gives template arguments to a plain function")
            };
        }
        let environment = self.instantiate_function(function, &candidate.environment, written, arguments)?;
        Ok(Candidate { environment, ..candidate.clone() })
    }

    fn arguments_cost(&mut self, function: &Function, arguments: &[Value], allows_user_defined: bool) -> Option<Cost> {
        if function
            .returns
            .path()
            .is_some_and(|path| path.segments.iter().any(|it| it.name.as_str().starts_with("enable_if")))
        {
            self.ty(&function.returns).ok()?;
        }
        arguments.iter().enumerate().try_fold(0, |sum, (index, argument)| {
            let cost =
                match function.parameters.get(index).or(function.parameters.last().filter(|last| last.ty.is_pack)) {
                    Some(parameter) if parameter.ty.is_pack => 1,
                    Some(parameter) => {
                        let ty = self.parameter_type(&parameter.ty).ok()?;
                        self.cost(argument, &ty, allows_user_defined)?
                    }
                    None => TO_ELLIPSIS,
                };
            Some((sum + cost).min(FURTHER_AWAY / 2 - 1))
        })
    }

    pub fn call_overloads(&mut self, overloads: &Overloads, this: Value, arguments: Vec<Value>) -> Result<Value> {
        let mut fitting = overloads.candidates.iter().filter(|it| it.function.accepts_count(arguments.len()));
        // With one candidate, binding the arguments says what is wrong better than a failed choice does.
        let chosen = match (fitting.next(), fitting.next()) {
            (Some(only), None) => Some(self.instantiated(only, &overloads.arguments, &arguments)?),
            _ => self.choose(overloads, &arguments, true).map(|it| it.1),
        };
        match chosen {
            Some(candidate) => self.call_candidate(&candidate, Some(overloads), this, arguments),
            None => {
                let class = overloads.class.map(|class| format!("{}::", self.class_name(class))).unwrap_or_default();
                let types = self.type_names(&arguments);
                unsupported(format!("needs `{class}{}({types})`, which irscope does not have", overloads.name))
            }
        }
    }

    /// Whether one of `overloads` takes those arguments.
    pub fn accepts(&mut self, overloads: &Overloads, arguments: &[Value]) -> Option<Cost> {
        self.choose(overloads, arguments, true).map(|it| it.0)
    }

    pub(super) fn call_candidate(
        &mut self,
        candidate: &Candidate,
        overloads: Option<&Overloads>,
        this: Value,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let this =
            if candidate.function.is_static || candidate.environment.class.is_none() { Value::Void } else { this };
        self.enter(&candidate.function, &candidate.environment, &[], overloads, this, arguments)
    }

    /// Calls a function that belongs to no class, or is a static member.
    pub fn call_function(&mut self, candidate: &Candidate, arguments: Vec<Value>) -> Result<Value> {
        let candidate = self.instantiated(candidate, &[], &arguments)?;
        self.call_candidate(&candidate, None, Value::Void, arguments)?.load()
    }

    fn enter(
        &mut self,
        function: &Function,
        environment: &Rc<Environment>,
        captures: &[Local],
        overloads: Option<&Overloads>,
        this: Value,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let frame =
            Frame { this, is_builtin: function.is_builtin(), ..Frame::new(environment.clone(), self.locals.len()) };
        let outer = std::mem::replace(&mut self.frame, frame);
        self.locals.extend_from_slice(captures);
        let is_traced = self.enter_trace(function);
        self.leniency.iter_mut().filter(|_| !function.is_builtin()).for_each(|it| it.entered.push(function.span));
        let result = self.nested(|machine| match function.body {
            Body::Library(_) | Body::Host(_) => machine.run_native(function, overloads, arguments),
            _ => machine.run_body(function, arguments),
        });
        self.leave_trace(is_traced);
        let result = self.close_scope(self.frame.first_local, result);
        self.frame = outer;
        result
    }

    fn run_native(
        &mut self,
        function: &Function,
        overloads: Option<&Overloads>,
        mut arguments: Vec<Value>,
    ) -> Result<Value> {
        for (index, parameter) in function.parameters.iter().enumerate() {
            if let (true, Some(default)) = (index == arguments.len(), &parameter.default) {
                arguments.push(self.eval(default)?);
            }
            let ty = self.ty(&parameter.ty)?;
            if let Some(argument) = arguments.get_mut(index) {
                let value = std::mem::take(argument);
                if self.leniency.is_some() {
                    value.known()?;
                }
                *argument = if parameter.ty.is_reference && !parameter.ty.is_const {
                    self.bind(value, &parameter.ty, &ty)?
                } else {
                    self.convert(value, &ty)?
                };
            }
        }
        let types = overloads.map(|it| it.arguments.clone()).unwrap_or_default();
        let mut call = Call {
            this: std::mem::take(&mut self.frame.this),
            arguments,
            types,
            class: overloads.and_then(|it| it.class),
        };
        let result = match function.body {
            Body::Library(native) => library::call(self, native, &mut call)?,
            Body::Host(native) => H::call(self, native, &mut call)?,
            _ => Value::Void,
        };
        let returns = self.ty(&function.returns)?;
        if function.returns.is_reference {
            self.bind(result, &function.returns, &returns)
        } else {
            self.convert(result, &returns)
        }
    }

    fn run_body(&mut self, function: &Function, arguments: Vec<Value>) -> Result<Value> {
        let Some(block) = function.block().transpose()? else {
            return unsupported(format!(
                "needs `{}`, which is declared but not defined; add the file that defines it",
                function.name
            ));
        };
        self.bind_parameters(function, arguments)?;
        self.frame.returns = self.ty(&function.returns)?;
        self.frame.returns_reference = function.returns.is_reference;
        if function.role == Role::Constructor {
            self.initialize_members(block)?;
        }
        match self.statements(&block.statements)? {
            Flow::Return(value) => Ok(value),
            _ if matches!(self.frame.returns, Type::Void | Type::Auto) => Ok(Value::Void),
            _ => fault(format!("comes to the end of `{}` without returning a value", function.name)).at(function.span),
        }
    }

    fn bind_parameters(&mut self, function: &Function, arguments: Vec<Value>) -> Result<()> {
        if !function.accepts_count(arguments.len()) {
            return unsupported(format!(
                "calls {} with {}",
                function.name,
                crate::source::count(arguments.len(), "argument")
            ));
        }
        let mut arguments = arguments.into_iter();
        for parameter in &function.parameters {
            let value = if parameter.ty.is_pack {
                let bound = arguments.by_ref().map(|argument| self.bind(argument, &parameter.ty, &Type::Auto));
                let items = bound.collect::<Result<Vec<_>>>()?;
                Value::aggregate(Type::Pack(items.iter().map(|_| Type::Auto).collect()), items)
            } else {
                let argument = match (arguments.next(), &parameter.default) {
                    (None, Some(default)) => self.eval(default)?,
                    (argument, _) => argument.unwrap_or_default(),
                };
                let ty = self.parameter_type(&parameter.ty)?;
                self.bind(argument, &parameter.ty, &ty)?
            };
            self.declare(parameter.name, parameter.span, value);
        }
        Ok(())
    }

    /// `value` as a variable of the declared type gets it: the same lvalue for a reference, and otherwise a converted copy.
    pub(super) fn bind(&mut self, value: Value, declared: &TypeExpr, ty: &Type) -> Result<Value> {
        let (true, Value::Ref(place)) = (declared.is_reference, &value) else { return self.convert(value, ty) };
        let loaded = place.get()?;
        let is_same_object = match (&loaded, ty) {
            (Value::Handle(handle), _) if self.layout(handle.class).kind == ClassKind::Reference => {
                declared.pointers > 0
            }
            (Value::Aggregate(aggregate), Type::Class(base)) => {
                matches!(aggregate.ty, Type::Class(class) if self.derives_from(class, *base))
            }
            _ => *ty == Type::Auto || loaded.ty() == *ty || !declared.is_const,
        };
        if is_same_object { Ok(value) } else { self.convert_to(loaded, ty) }
    }

    pub(super) fn declare(&mut self, name: Symbol, span: crate::source::Span, value: Value) {
        let is_owned = !matches!(value, Value::Ref(_));
        self.locals.push(Local { name, span, value: Value::Ref(value.into_lvalue()), is_owned });
    }

    /// Calls a lambda, a function by its name, or an object with `operator()`.
    pub(super) fn call_value(&mut self, callee: Value, arguments: Vec<Value>) -> Result<Value> {
        match callee.known()? {
            Value::Callable(callable) => match &*callable {
                Callable::Closure { function, environment, captures, this } => {
                    self.enter(function, environment, captures, None, this.clone(), arguments)
                }
                Callable::Functions(overloads, this) => self.call_named(overloads, this.clone(), arguments),
            },
            Value::Null => fault("calls a function that is null"),
            _ => self.call_method(callee, Symbol::new("operator()"), Rc::default(), arguments),
        }
    }

    /// Calls what a name means. Inside a member function, a plain name may be a member of `this`.
    pub(super) fn call_named(&mut self, overloads: &Overloads, this: Value, arguments: Vec<Value>) -> Result<Value> {
        if overloads.class.is_none() || !self.program.host_members.contains(&overloads.name) || has_own(overloads) {
            return self.call_overloads(overloads, this, arguments);
        }
        let mut call = Call { this, arguments, types: overloads.arguments.clone(), class: overloads.class };
        H::call_member(self, overloads.name, &mut call)
            .unwrap_or_else(|| self.call_overloads(overloads, call.this, call.arguments))
    }

    /// `object.name<types>(arguments)`
    pub fn call_method(
        &mut self,
        object: Value,
        name: Symbol,
        types: Rc<[Type]>,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let loaded = object.known()?;
        let ty = loaded.ty();
        let handle = loaded.handle();
        drop(loaded);
        let Some(class) = self.class_of_type(&ty).or_else(|| self.host.dynamic_class(handle?)) else {
            return self.no_member(&ty, name);
        };
        if handle.is_some_and(|handle| handle.is_null)
            && !matches!(name.as_str(), "getOperation" | "dyn_cast_or_null" | "getImpl")
        {
            return fault(format!("calls `{name}` on a null {}", self.class_name(class)));
        }
        let mut methods = self.methods(class, name);
        let mut call = Call { this: object, arguments, types, class: Some(class) };
        if handle.is_some()
            && !has_own(&methods)
            && self.program.host_members.contains(&name)
            && let Some(result) = H::call_member(self, name, &mut call)
        {
            return result;
        }
        if !methods.candidates.iter().any(|it| it.function.accepts_count(call.arguments.len())) {
            match (
                handle.and_then(|handle| self.host.dynamic_class(handle)).filter(|&it| it != class),
                self.layout(class).field(name),
            ) {
                (Some(derived), _)
                    if !self.methods(derived, name).candidates.is_empty()
                        || self.program.host_members.contains(&name) =>
                {
                    let viewed = handle.map(|handle| crate::cpp::Handle { class: derived, ..handle });
                    return self.nested(|machine| machine.call_method(viewed.into(), name, call.types, call.arguments));
                }
                (_, Some(index)) => return self.call_value(call.this.item(index)?, call.arguments),
                _ if methods.candidates.is_empty() => return self.no_member(&ty, name),
                _ => {}
            }
        }
        if !call.types.is_empty() {
            methods = Rc::new(Overloads { arguments: call.types, ..(*methods).clone() });
        }
        // A temporary struct needs a place for its methods to change.
        let this = if handle.is_some() { call.this } else { Value::Ref(call.this.into_lvalue()) };
        self.call_overloads(&methods, this, call.arguments)
    }

    fn no_member<T>(&mut self, ty: &Type, name: Symbol) -> Result<T> {
        match ty {
            Type::Class(class) if let Some(stop) = &self.layout(*class).missing => Err(stop.clone()),
            _ => unsupported(format!("needs `{}::{name}`, which irscope does not have", self.type_name(ty))),
        }
    }

    /// The declared types of the parameters of a lambda or function.
    pub fn parameter_types(&mut self, callable: &Value) -> Result<Vec<Type>> {
        let Value::Callable(callable) = callable.clone().load()? else {
            return unsupported("needs the parameters of something that is no function");
        };
        let (function, environment, captures) = match &*callable {
            Callable::Closure { function, environment, captures, .. } => (function, environment, &captures[..]),
            Callable::Functions(overloads, _) => match overloads.candidates.first() {
                Some(first) => (&first.function, &first.environment, &[][..]),
                None => return Ok(Vec::new()),
            },
        };
        self.within(environment, |machine| {
            machine.locals.extend_from_slice(captures);
            function.parameters.iter().map(|parameter| machine.ty(&parameter.ty)).collect()
        })
    }

    /// The type of each parameter of a function, or why it is not known.
    pub fn parameter_types_of(&mut self, candidate: &Candidate) -> Vec<Result<Type>> {
        let parameters = candidate.function.parameters.iter();
        parameters.map(|parameter| self.within(&candidate.environment, |machine| machine.ty(&parameter.ty))).collect()
    }

    /// Ends the variables from `first` on, the last first, and runs their destructors.
    pub(super) fn close_scope<T>(&mut self, first: usize, mut result: Result<T>) -> Result<T> {
        while let Some(local) = (self.locals.len() > first).then(|| self.locals.pop()).flatten() {
            if let (Local { is_owned: true, value: Value::Ref(place), .. }, Ok(_)) = (&local, &result)
                && let Err(stop) = self.destroy(place)
            {
                result = Err(stop);
            }
        }
        result
    }

    fn destroy(&mut self, place: &Lvalue) -> Result<()> {
        let class: ClassId = match place.get()? {
            // A lambda that refers to itself would never be freed.
            Value::Callable(_) if !self.keeps_locals => return self.set(place, Value::Null),
            Value::Aggregate(aggregate) if let Type::Class(class) = aggregate.ty => class,
            _ => return Ok(()),
        };
        let destructors = self.methods(class, Symbol::new("~"));
        for destructor in destructors.candidates.iter().filter(|it| !matches!(it.function.body, Body::Absent)) {
            self.call_candidate(destructor, None, Value::Ref(place.clone()), Vec::new())?;
        }
        Ok(())
    }
}

/// Whether the class itself declares one of them, which then goes before what the host knows from data.
fn has_own(overloads: &Overloads) -> bool {
    overloads.candidates.first().is_some_and(|first| first.distance == 0)
}
