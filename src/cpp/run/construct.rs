//! Making values of a type, and assigning to them.

use std::rc::Rc;

use super::templates::deducible_type;
use super::{Host, Machine, Runtime};
use crate::cpp::ast::{Block, Expr, ExprKind, Initializer, Variable};
use crate::cpp::library::{between, insert_key};
use crate::cpp::overloads::Candidate;
use crate::cpp::program::ClassKind;
use crate::cpp::stop::{Placed, Result, unsupported};
use crate::cpp::symbol::symbol;
use crate::cpp::types::{ClassId, Container, Type};
use crate::cpp::value::{Handle, Lvalue, Value};

impl<H: Host> Machine<'_, H> {
    /// `T(arguments)`, or `T{arguments}`.
    pub(super) fn make(&mut self, ty: &Type, arguments: Vec<Value>, is_braced: bool) -> Result<Value> {
        self.nested(|machine| match ty {
            Type::Class(class) => machine.make_class(*class, arguments),
            _ => {
                let arguments = arguments.into_iter().map(Value::load).collect::<Result<Vec<_>>>()?;
                match ty.container() {
                    Some(kind) if kind != Container::Optional => machine.make_container(ty, arguments, is_braced),
                    _ => machine.make_simple(ty, arguments, is_braced),
                }
            }
        })
    }

    fn make_simple(&mut self, ty: &Type, mut arguments: Vec<Value>, is_braced: bool) -> Result<Value> {
        match (ty, &arguments[..]) {
            (Type::Auto, _) if is_braced && arguments.len() != 1 => Ok(Value::aggregate(Type::Braces, arguments)),
            (Type::Bool | Type::Int(_) | Type::Float | Type::Double, []) => self.convert_to(Value::long(0), ty),
            (Type::String, []) => Ok(Value::string("")),
            (Type::Container(..), []) => Ok(Value::aggregate(ty.clone(), Vec::new())),
            (Type::Tuple(types), []) => {
                let items = types.iter().map(|ty| self.make(ty, Vec::new(), false)).collect::<Result<_>>()?;
                Ok(Value::aggregate(ty.clone(), items))
            }
            (_, []) => Ok(Value::Null),
            (Type::Container(_, element), [first, rest @ ..])
                if Some(first.ty()) == self.program.builtin_class("in_place_t").map(Type::Class) =>
            {
                let made = self.make(element, rest.to_vec(), false)?;
                Ok(Value::aggregate(ty.clone(), vec![made]))
            }
            (Type::Bool, [value]) => self.truth(value).map(Value::Bool),
            // As `Twine(3)` does.
            (Type::String, [number @ Value::Int(..)]) => Ok(self.text(number).into()),
            (Type::Tuple(_), [first, ..]) if arguments.len() > 1 || !matches!(first.ty(), Type::Tuple(_)) => {
                self.convert_to(Value::tuple(arguments), ty)
            }
            (_, [_]) => self.convert_to(arguments.swap_remove(0), ty),
            (Type::String, [Value::Int(count, _), character @ Value::Int(..)]) => {
                self.charge(*count as usize)?;
                Ok(self.text(character).repeat(*count as usize).into())
            }
            (Type::Container(_, element), _) => {
                self.make(element, arguments, is_braced).and_then(|value| self.convert_to(value, ty))
            }
            _ => self.no_constructor(ty, &arguments),
        }
    }

    fn make_container(&mut self, ty: &Type, arguments: Vec<Value>, is_braced: bool) -> Result<Value> {
        let element = ty.element();
        let is_element = |machine: &mut Self, value: &Value| match element {
            Type::Auto => !value.is_range() && !matches!(value, Value::Iterator(_)),
            _ => machine.cost(value, element, true).is_some(),
        };
        let mut items = match &arguments[..] {
            _ if arguments.is_empty() || is_braced && arguments.iter().all(|it| is_element(self, it)) => arguments,
            [Value::Iterator(first), Value::Iterator(last)] => between(first, last.index)?,
            [Value::Iterator(first), Value::Int(count, _)] => between(first, first.index.saturating_add(*count))?,
            [Value::Pointer(only), Value::Int(1, _)] => vec![only.get()?],
            [Value::Int(count, _), fill @ ..] if ty.container() == Some(Container::Vector) && fill.len() < 2 => {
                self.charge(*count as usize)?;
                let fill = match fill {
                    [fill] => self.convert_to(fill.clone(), element)?,
                    _ => self.make(element, Vec::new(), false)?,
                };
                vec![fill; *count as usize]
            }
            // The room to reserve.
            [Value::Int(..)] if matches!(ty.container(), Some(Container::Set { .. } | Container::Map { .. })) => {
                Vec::new()
            }
            [only] if only.ty() == Type::Braces => return self.make(ty, only.items().to_vec(), true),
            [only] if only.is_range() => only.items().to_vec(),
            [only] => return self.convert_to(only.clone(), ty),
            _ if is_braced && *element == Type::Auto => arguments,
            _ => return self.no_constructor(ty, &arguments),
        };
        if let Some(Container::Array(length)) = ty.container()
            && items.len() < length as usize
        {
            self.charge(length as usize)?;
            items.resize(length as usize, self.make(element, Vec::new(), false)?);
        }
        self.collect(ty, items)
    }

    /// A container of those items. Without a type for its elements, it takes that of the first.
    pub(super) fn collect(&mut self, ty: &Type, items: Vec<Value>) -> Result<Value> {
        self.charge(items.len())?;
        let items = items.into_iter().map(|item| self.convert(item, ty.element())).collect::<Result<Vec<_>>>()?;
        if !matches!(ty.container(), Some(Container::Set { .. } | Container::Map { .. })) {
            let list = Value::aggregate(ty.clone(), items);
            return Ok(if *ty.element() == Type::Auto {
                Value::aggregate(deducible_type(&list), list.items().to_vec())
            } else {
                list
            });
        }
        let place = Lvalue::new(Value::aggregate(ty.clone(), Vec::new()));
        items.into_iter().try_for_each(|item| insert_key(self, &place, item).map(drop))?;
        place.get()
    }

    fn make_class(&mut self, class: ClassId, arguments: Vec<Value>) -> Result<Value> {
        let layout = self.layout(class);
        let ty = Type::Class(class);
        if let Some(stop) = layout.missing.as_ref().filter(|_| self.leniency.is_none()) {
            return Err(stop.clone());
        }
        let constructors = self.methods(class, symbol!(""));
        let only = if let [only] = &arguments[..] { Some(only.clone().load()?) } else { None };
        let is_own = |value: &Value| value.ty() == ty && layout.kind != ClassKind::Reference;
        let chosen = self.choose(&constructors, &arguments, true).filter(|_| !only.as_ref().is_some_and(is_own));
        let is_direct = only
            .as_ref()
            .and_then(|only| self.cost(only, &ty, false))
            .is_some_and(|cost| chosen.as_ref().is_none_or(|it| cost < it.0));
        match (layout.kind, only, chosen) {
            (ClassKind::Enum, only, _) => {
                let id = only.map_or(Some(0), |value| Some(value.integer()?.0 as u64));
                id.map_or_else(
                    || self.no_constructor(&ty, &arguments),
                    |id| Ok(Handle { class, id, ..Handle::default() }.into()),
                )
            }
            (_, Some(only), _) if is_direct => self.convert_to(only, &ty),
            (ClassKind::Struct, _, chosen) => {
                let Some((_, constructor)) = chosen else {
                    return match constructors.candidates.is_empty() {
                        true => self.aggregate_of(class, arguments),
                        false => self.no_constructor(&ty, &arguments),
                    };
                };
                let object = Lvalue::new(Value::aggregate(ty.clone(), vec![Value::Void; layout.fields.len()]));
                self.run_constructor(class, &object, &constructor, arguments).and_then(|()| object.get())
            }
            // The constructor of a handle returns it.
            (_, _, Some((_, constructor))) if constructor.function.is_builtin() => {
                let made = self.call_candidate(&constructor, Some(&constructors), Value::Void, arguments)?;
                Ok(made.handle().map_or(Handle::null(class), |handle| Handle { class, ..handle }).into())
            }
            _ if arguments.is_empty() => Ok(Handle::null(class).into()),
            (_, Some(only), _) => self.convert_to(only, &ty),
            _ => self.no_constructor(&ty, &arguments),
        }
    }

    /// An object whose fields have their defaults, made without any constructor unless one takes no arguments.
    pub fn default_object(&mut self, class: ClassId) -> Result<Value> {
        self.make(&Type::Class(class), Vec::new(), false).or_else(|_| {
            let fields = vec![Value::Void; self.layout(class).fields.len()];
            let object = Lvalue::new(Value::aggregate(Type::Class(class), fields));
            self.default_fields(class, &object).and_then(|()| object.get())
        })
    }

    fn no_constructor<T>(&mut self, ty: &Type, arguments: &[Value]) -> Result<T> {
        unsupported(format!(
            "needs a constructor {}({}), which irscope does not have",
            self.type_name(ty),
            self.type_names(arguments)
        ))
    }

    /// A constructor that `class` inherits leaves the fields that it adds to their defaults.
    fn run_constructor(
        &mut self,
        class: ClassId,
        object: &Lvalue,
        constructor: &Candidate,
        arguments: Vec<Value>,
    ) -> Result<()> {
        self.call_candidate(constructor, None, Value::Ref(object.clone()), arguments)?;
        self.default_fields(class, object)
    }

    /// An object of a struct that has no constructors, with `arguments` in its first fields.
    fn aggregate_of(&mut self, class: ClassId, mut arguments: Vec<Value>) -> Result<Value> {
        let layout = self.layout(class);
        if arguments.len() > layout.fields.len() {
            return self.no_constructor(&Type::Class(class), &arguments);
        }
        for ((field, owner), argument) in
            layout.fields.iter().zip(&mut arguments).filter(|it| !matches!(it.1, Value::Void))
        {
            let ty = self.within(&self.program.class(*owner).environment, |machine| machine.declared_type(field))?;
            *argument = self.bind(std::mem::take(argument), &field.ty, &ty)?;
        }
        arguments.resize(layout.fields.len(), Value::Void);
        if arguments.iter().all(|it| !matches!(it, Value::Void)) {
            return Ok(Value::aggregate(Type::Class(class), arguments));
        }
        let object = Lvalue::new(Value::aggregate(Type::Class(class), arguments));
        self.default_fields(class, &object).and_then(|()| object.get())
    }

    fn set_field(&mut self, object: &Lvalue, field: &Rc<Variable>, value: Value) -> Result<()> {
        let Type::Class(class) = object.read(Value::ty)? else { return Ok(()) };
        let index = self.layout(class).fields.iter().position(|it| Rc::ptr_eq(&it.0, field));
        index.map_or(Ok(()), |index| self.set(&object.item(index), value))
    }

    /// Gives their default to those fields of `class` that have no value yet.
    fn default_fields(&mut self, class: ClassId, object: &Lvalue) -> Result<()> {
        let Type::Class(whole) = object.read(Value::ty)? else { return Ok(()) };
        let own = self.layout(class);
        for (index, (field, owner)) in self.layout(whole).fields.iter().enumerate() {
            if own.distance_to(*owner).is_some()
                && object.read(|it| matches!(it.items().get(index), Some(Value::Void)))?
            {
                let value = self.within(&self.program.class(*owner).environment, |machine| {
                    machine.frame.this = Value::Ref(object.clone());
                    machine.frame.is_builtin = machine.program.definition_of(*owner).file == 0;
                    let value = machine.initial_value(field);
                    machine.or_missing(value)
                })?;
                self.set(&object.item(index), value)?;
            }
        }
        Ok(())
    }

    /// What comes before the body of a constructor: its bases, and then its fields.
    pub(super) fn initialize_members(&mut self, block: &Block) -> Result<()> {
        let (Some(class), Value::Ref(object)) = (self.frame.environment.class, self.frame.this.clone()) else {
            return Ok(());
        };
        let layout = self.layout(class);
        let mut bases = layout.bases.clone();
        for (name, initializer) in &block.initializers {
            if let Some(index) = name.plain().and_then(|name| layout.field(name)) {
                let field = &layout.fields[index].0;
                let value = self.initialized(field, initializer).at(name.span);
                let value = self.or_missing(value)?;
                self.set_field(&object, field, value)?;
                continue;
            }
            // A parameter may have the name of the field that it initialises, but not that of a base.
            let Type::Class(base) =
                self.ty(&crate::cpp::ast::TypeExpr::new(crate::cpp::ast::TypeKind::Named(name.clone())))?
            else {
                continue;
            };
            bases.retain(|&other| other != base && base != class);
            let arguments = match initializer {
                Initializer::Parentheses(arguments) | Initializer::Braces(arguments) => self.arguments(arguments)?,
                _ => Vec::new(),
            };
            self.construct_base(base, &object, arguments).at(name.span)?;
        }
        bases.into_iter().try_for_each(|base| self.construct_base(base, &object, Vec::new()))?;
        self.default_fields(class, &object)
    }

    fn construct_base(&mut self, base: ClassId, object: &Lvalue, arguments: Vec<Value>) -> Result<()> {
        let constructors = self.methods(base, symbol!(""));
        match self.choose(&constructors, &arguments, true) {
            Some((_, constructor)) => self.run_constructor(base, object, &constructor, arguments),
            None if arguments.is_empty() => self.default_fields(base, object),
            None => self.no_constructor(&Type::Class(base), &arguments),
        }
    }

    fn declared_type(&mut self, variable: &Variable) -> Result<Type> {
        Ok(match (self.ty(&variable.ty)?, &variable.array) {
            (Type::Int(crate::cpp::IntType::CHAR), Some(_)) => Type::String,
            (element, Some(_)) => Type::vector(element),
            (ty, None) => ty,
        })
    }

    /// The value of a new variable or field: a [`Value::Ref`] if it is a reference to something.
    pub(super) fn initial_value(&mut self, variable: &Variable) -> Result<Value> {
        let value = self.initialized(variable, &variable.initializer)?;
        let Some(Some(size)) = variable.array.as_ref().filter(|_| value.is_range()) else { return Ok(value) };
        let size = self.eval_integer(size)? as usize;
        self.charge(size)?;
        let mut items = value.items().to_vec();
        items.resize(size, self.make(value.ty().element(), Vec::new(), false)?);
        Ok(Value::aggregate(value.ty(), items))
    }

    fn initialized(&mut self, variable: &Variable, initializer: &Initializer) -> Result<Value> {
        let ty = self.declared_type(variable)?;
        let bound = match initializer {
            Initializer::Assign(expr) if !matches!(expr.kind, ExprKind::Braces(_)) => Some(&**expr),
            Initializer::Parentheses(only) | Initializer::Braces(only)
                if variable.ty.is_reference || variable.ty.pointers > 0 =>
            {
                only.first()
            }
            _ => None,
        };
        match bound {
            Some(expr) => self.operand(expr).and_then(|value| self.bind(value, &variable.ty, &ty)),
            None if variable.ty.pointers > 0
                && variable.array.is_none()
                && matches!(initializer, Initializer::None) =>
            {
                self.convert_to(Value::Null, &ty)
            }
            None => self.construct_with(&ty, initializer),
        }
    }

    pub(super) fn construct_with(&mut self, ty: &Type, initializer: &Initializer) -> Result<Value> {
        let (arguments, is_braced): (&[Expr], bool) = match initializer {
            Initializer::None => (&[], false),
            Initializer::Parentheses(arguments) => (arguments, false),
            Initializer::Braces(arguments) => (arguments, true),
            Initializer::Assign(expr) => match &expr.kind {
                ExprKind::Braces(arguments) => (arguments, true),
                _ => (std::slice::from_ref(expr), false),
            },
        };
        let (Type::Class(class), Some(ExprKind::Designated(..))) = (ty, arguments.first().map(|it| &it.kind)) else {
            let arguments = self.arguments(arguments)?;
            return self.make(ty, arguments, is_braced);
        };
        let layout = self.layout(*class);
        let mut values = vec![Value::Void; layout.fields.len()];
        for argument in arguments {
            match &argument.kind {
                ExprKind::Designated(name, value) if let Some(index) = layout.field(*name) => {
                    values[index] = self.operand(value)?
                }
                _ => return unsupported("initialises a field that its struct does not have").at(argument.span),
            }
        }
        self.make(ty, values, true)
    }

    /// `place = value`, converted to the type of what is there.
    pub(super) fn store(&mut self, place: &Lvalue, value: Value) -> Result<()> {
        if place.is_in_copied_view() {
            return unsupported("writes to an element of a range that irscope keeps only a copy of");
        }
        let old = place.get()?;
        // As `std::tie` makes.
        if matches!(old.ty(), Type::Tuple(_)) && old.items().iter().any(|item| matches!(item, Value::Ref(_))) {
            for (target, value) in old.items().iter().zip(value.items()) {
                if let Value::Ref(target) = target {
                    self.nested(|machine| machine.assign(target, value.clone()))?;
                }
            }
            return Ok(());
        }
        let converted = match (&old, &value) {
            (Value::Pointer(_) | Value::Iterator(_) | Value::Callable(_), _) => value,
            // The variable may be `auto`, and seen as a more derived class than C++ would give it.
            (Value::Handle(was), Value::Handle(new))
                if was.sort == new.sort && self.cost(&value, &old.ty(), true).is_none() =>
            {
                value
            }
            _ => self.convert_to(value, &old.ty())?,
        };
        drop(old);
        self.set(place, converted)
    }
}
