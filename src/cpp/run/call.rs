//! Calls: binding the arguments of a function, and running it.

use std::rc::Rc;

use super::statement::Flow;
use super::{Call, Frame, Host, Machine, Runtime};
use crate::cpp::ast::{Body, Function, Role, TypeExpr};
use crate::cpp::library;
use crate::cpp::overloads::{Candidate, Overloads};
use crate::cpp::program::{ClassKind, Environment};
use crate::cpp::stop::{Placed, Result, fault, unsupported};
use crate::cpp::symbol::{Symbol, symbol};
use crate::cpp::types::{ClassId, Type};
use crate::cpp::value::{Callable, Handle, Local, Lvalue, Value};

/// Enough for most runs, so that the list of variables need not grow.
const USUAL_LOCALS: usize = 20;

/// What a member function is called on.
pub(super) struct Receiver {
    pub class: ClassId,
    handle: Option<Handle>,
}

impl<H: Host> Machine<'_, H> {
    pub fn call_overloads(&mut self, overloads: &Overloads, this: Value, arguments: Vec<Value>) -> Result<Value> {
        if let [only] = &overloads.candidates[..]
            && !only.function.is_template()
            && (overloads.arguments.is_empty() || only.function.is_native())
            && only.function.accepts_count(arguments.len())
        {
            return self.call_candidate(only, Some(overloads), this, arguments);
        }
        let callee = self.callee(overloads, &arguments)?;
        self.call_candidate(&callee, Some(overloads), this, arguments)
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
        let result = if function.is_native() {
            self.nested(|machine| machine.run_native(function, overloads, arguments))
        } else {
            self.locals.reserve(USUAL_LOCALS.saturating_sub(self.locals.len()));
            self.locals.extend_from_slice(captures);
            let is_traced = self.enter_trace(function);
            self.leniency.iter_mut().filter(|_| !function.is_builtin()).for_each(|it| it.entered.push(function.span));
            let result = self.nested(|machine| machine.run_body(function, arguments));
            self.leave_trace(is_traced);
            self.close_scope(self.frame.first_local, result)
        };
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
            let Some(argument) = arguments.get_mut(index) else { break };
            if self.leniency.is_some() {
                argument.known()?;
            }
            if parameter.ty.is_reference && !parameter.ty.is_const {
                let ty = self.ty(&parameter.ty)?;
                *argument = self.bind(std::mem::take(argument), &parameter.ty, &ty)?;
            } else {
                self.convert_in_place(argument, &parameter.ty)?;
            }
        }
        let types = overloads.map_or_else(Type::no_arguments, |it| it.arguments.clone());
        let mut call = Call {
            this: std::mem::take(&mut self.frame.this),
            arguments,
            types,
            class: overloads.and_then(|it| it.class),
        };
        let mut result = match function.body {
            Body::Library(native) => library::call(self, native, &mut call)?,
            Body::Host(native) => H::call(self, native, &mut call)?,
            _ => Value::Void,
        };
        if function.returns.is_reference {
            return self.ty(&function.returns).and_then(|ty| self.bind(result, &function.returns, &ty));
        }
        self.convert_in_place(&mut result, &function.returns).map(|()| result)
    }

    /// Makes `value` a copy of the type that is `written`. Most need no work, which is told without moving them.
    #[inline]
    fn convert_in_place(&mut self, value: &mut Value, written: &TypeExpr) -> Result<()> {
        if let Value::Ref(place) = value {
            *value = place.get()?;
        }
        let is_done = self.known_type(written, |ty| match (&mut *value, ty) {
            (Value::Handle(handle), &Type::Class(class))
                if handle.class == class || handle.class == ClassId::default() =>
            {
                handle.class = class;
                true
            }
            (_, Type::Auto) | (Value::Bool(_), Type::Bool) | (Value::Status(_), Type::Status) => true,
            _ => false,
        });
        if is_done != Some(true) {
            let ty = self.ty(written)?;
            *value = self.convert_to(std::mem::take(value), &ty)?;
        }
        Ok(())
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
                let mut argument = match (arguments.next(), &parameter.default) {
                    (None, Some(default)) => self.eval(default)?,
                    (argument, _) => argument.unwrap_or_default(),
                };
                if parameter.ty.is_reference || self.leniency.is_some() {
                    let ty = self.parameter_type(&parameter.ty)?;
                    self.bind(argument, &parameter.ty, &ty)?
                } else {
                    self.convert_in_place(&mut argument, &parameter.ty).map(|()| argument)?
                }
            };
            self.declare(parameter.name, parameter.span, value);
        }
        Ok(())
    }

    /// `value` as a variable of the declared type gets it: the same lvalue for a reference, and otherwise a converted copy.
    pub(super) fn bind(&mut self, value: Value, declared: &TypeExpr, ty: &Type) -> Result<Value> {
        if declared.is_view {
            let is_list = value.read(|it| it.is_range() && it.ty() != Type::Braces && !it.items().is_empty())?;
            return if is_list { self.elements(&value).map(library::view) } else { self.convert(value, ty) };
        }
        let (true, Value::Ref(place)) = (declared.is_reference, &value) else { return self.convert(value, ty) };
        let loaded = place.get()?;
        let is_same_object = match (&loaded, ty) {
            (Value::Handle(handle), _) if self.layout(handle.class).kind == ClassKind::Reference => {
                declared.pointers > 0
            }
            (Value::Aggregate(aggregate), Type::Class(base)) => {
                matches!(aggregate.ty, Type::Class(class) if self.derives_from(class, *base))
            }
            _ => *ty == Type::Auto || !declared.is_const || loaded.ty() == *ty,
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
            _ => self.call_method(callee, symbol!("operator()"), arguments),
        }
    }

    /// Calls what a name means. Inside a member function, a plain name may be a member of `this`.
    pub(super) fn call_named(&mut self, overloads: &Overloads, this: Value, arguments: Vec<Value>) -> Result<Value> {
        if !overloads.asks_host {
            return self.call_overloads(overloads, this, arguments);
        }
        let mut call = Call { this, arguments, types: overloads.arguments.clone(), class: overloads.class };
        H::call_member(self, overloads.name, &mut call)
            .unwrap_or_else(|| self.call_overloads(overloads, call.this, call.arguments))
    }

    /// `object.name(arguments)`
    pub fn call_method(&mut self, object: Value, name: Symbol, arguments: Vec<Value>) -> Result<Value> {
        self.call_method_with(object, name, None, arguments)
    }

    /// `object.name<types>(arguments)`
    pub(super) fn call_method_with(
        &mut self,
        object: Value,
        name: Symbol,
        types: Option<&Rc<[Type]>>,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let receiver = self.receiver(&object, name)?;
        let mut methods = self.methods(receiver.class, name);
        if let Some(types) = types.filter(|types| !types.is_empty()) {
            methods = Rc::new(methods.with_arguments(types.clone()));
        }
        self.call_member(receiver, &methods, object, arguments)
    }

    pub(super) fn receiver(&mut self, object: &Value, name: Symbol) -> Result<Receiver> {
        let program = self.program;
        let (class, handle) = object.read(|it| match it {
            Value::Handle(handle) => (Some(handle.class).filter(|&class| class != ClassId::default()), Some(*handle)),
            _ => (program.class_of_type(&it.ty()), None),
        })?;
        let Some(class) = class.or_else(|| self.host.dynamic_class(handle?)) else {
            return self.no_member(&object.known()?.ty(), name);
        };
        if handle.is_some_and(|handle| handle.is_null)
            && !matches!(name.as_str(), "getOperation" | "dyn_cast_or_null" | "getImpl")
        {
            return fault(format!("calls `{name}` on a null {}", self.class_name(class)));
        }
        Ok(Receiver { class, handle })
    }

    /// `methods` are those of the class of `receiver`.
    pub(super) fn call_member(
        &mut self,
        Receiver { class, handle }: Receiver,
        methods: &Overloads,
        mut this: Value,
        mut arguments: Vec<Value>,
    ) -> Result<Value> {
        let name = methods.name;
        if handle.is_some() && methods.asks_host {
            let mut call = Call { this, arguments, types: methods.arguments.clone(), class: Some(class) };
            if let Some(result) = H::call_member(self, name, &mut call) {
                return result;
            }
            this = call.this;
            arguments = call.arguments;
        }
        if !methods.candidates.iter().any(|it| it.function.accepts_count(arguments.len())) {
            match (
                handle.and_then(|handle| self.host.dynamic_class(handle)).filter(|&it| it != class),
                self.layout(class).field(name),
            ) {
                (Some(derived), _)
                    if !self.methods(derived, name).candidates.is_empty()
                        || self.program.host_members.contains(&name) =>
                {
                    let viewed = handle.map(|handle| Handle { class: derived, ..handle });
                    let types = Some(&methods.arguments);
                    return self.nested(|machine| machine.call_method_with(viewed.into(), name, types, arguments));
                }
                (_, Some(index)) => return self.call_value(this.item(index)?, arguments),
                _ if methods.candidates.is_empty() => return self.no_member(&this.known()?.ty(), name),
                _ => {}
            }
        }
        // A temporary struct needs a place for its methods to change.
        let this = if handle.is_some() { this } else { Value::Ref(this.into_lvalue()) };
        self.call_overloads(methods, this, arguments)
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
        while self.locals.len() > first {
            if let (Some(Local { is_owned: true, value: Value::Ref(place), .. }), Ok(_)) = (self.locals.pop(), &result)
                && place.read(|it| matches!(it, Value::Callable(_) | Value::Aggregate(_))).unwrap_or(true)
                && let Err(stop) = self.destroy(&place)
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
        let destructors = self.methods(class, symbol!("~"));
        for destructor in destructors.candidates.iter().filter(|it| !matches!(it.function.body, Body::Absent)) {
            self.call_candidate(destructor, None, Value::Ref(place.clone()), Vec::new())?;
        }
        Ok(())
    }
}
