//! What expressions evaluate to.
//!
//! A container or a struct is shared until it is written, so a copy is cheap and still behaves as a copy. A reference is
//! a variable and a path of indices into it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::ast::Function;
use super::overloads::{Candidate, Overloads};
use super::program::Environment;
use super::stop::{Result, Stop, fault};
use super::symbol::Symbol;
use super::types::{ClassId, Container, IntType, Type};
use crate::source::Span;

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Void,
    /// `nullptr` and `std::nullopt`
    Null,
    Bool(bool),
    Status(bool),
    Int(i64, IntType),
    Float(f32),
    Double(f64),
    String(Rc<str>),
    Aggregate(Rc<Aggregate>),
    Handle(Handle),
    Pointer(Lvalue),
    Iterator(Rc<Cursor>),
    Callable(Rc<Callable>),
    /// An lvalue. [`Value::load`] gives what is there.
    Ref(Lvalue),
    /// What a local alias holds.
    Type(Rc<Type>),
    /// What could not be worked out, and why. Using it stops the code.
    Missing(Rc<Stop>),
}

/// Something of the host's, or the value of an enum.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handle {
    /// The class that the code sees it as. A native may leave it out, and its declared result then says.
    pub class: ClassId,
    /// What kind of thing the host takes it for. 0 is an enum or a null handle.
    pub sort: u8,
    pub is_null: bool,
    pub extra: u32,
    pub id: u64,
}

impl Handle {
    pub fn null(class: ClassId) -> Self {
        Handle { class, is_null: true, ..Handle::default() }
    }

    pub fn is_same(self, other: Handle) -> bool {
        (self.is_null, self.sort, self.id, self.extra) == (other.is_null, other.sort, other.id, other.extra)
    }
}

/// The items of a container, a tuple or a pack, or the fields of a struct.
#[derive(Clone)]
pub struct Aggregate {
    pub ty: Type,
    pub items: Vec<Value>,
}

#[derive(Clone)]
pub struct Cursor {
    pub container: Lvalue,
    /// Counted from the end if it is reversed.
    pub index: i64,
    pub is_reversed: bool,
}

pub enum Callable {
    Closure { function: Rc<Function>, environment: Rc<Environment>, captures: Vec<Local>, this: Value },
    Functions(Rc<Overloads>, Value),
}

#[derive(Clone)]
pub struct Local {
    pub name: Symbol,
    pub span: Span,
    /// A [`Value::Ref`] or a [`Value::Type`].
    pub value: Value,
    /// Whether the variable ends with its scope, and is no reference to another.
    pub is_owned: bool,
}

struct Variable(RefCell<Value>);

#[derive(Clone)]
pub struct Lvalue {
    variable: Rc<Variable>,
    path: Option<Rc<Indices>>,
}

/// Most paths are one index, which then needs no list.
#[derive(PartialEq)]
struct Indices {
    outer: Vec<u32>,
    last: u32,
}

const DANGLING: &str = "uses a reference to an element that is no longer there";

impl Lvalue {
    pub fn new(value: Value) -> Self {
        Lvalue { variable: Rc::new(Variable(RefCell::new(value))), path: None }
    }

    pub fn item(&self, index: usize) -> Lvalue {
        let path = Indices { outer: self.steps().collect(), last: index as u32 };
        Lvalue { variable: self.variable.clone(), path: Some(Rc::new(path)) }
    }

    fn steps(&self) -> impl Iterator<Item = u32> {
        let path = self.path.as_deref();
        path.map_or(&[][..], |path| &path.outer).iter().copied().chain(path.map(|path| path.last))
    }

    pub fn is_same(&self, other: &Lvalue) -> bool {
        Rc::ptr_eq(&self.variable, &other.variable) && self.path == other.path
    }

    /// Whether it is an element of a view that holds copies, so that a write would not reach what that was made from.
    pub fn is_in_copied_view(&self) -> bool {
        let root = self.variable.0.borrow();
        let mut around = self
            .steps()
            .scan(&*root, |value, index| Some(std::mem::replace(value, value.items().get(index as usize)?)));
        around.any(|value| value.container() == Some(Container::View))
    }

    pub fn get(&self) -> Result<Value> {
        self.read(Value::clone)
    }

    /// Runs `look`, which may not run any C++, on what is there.
    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&Value) -> T) -> Result<T> {
        let root = self.variable.0.borrow();
        Ok(look(if self.path.is_none() { &root } else { self.follow(&root)? }))
    }

    fn follow<'v>(&self, root: &'v Value) -> Result<&'v Value> {
        self.steps()
            .try_fold(root, |value, index| value.items().get(index as usize))
            .map_or_else(|| fault(DANGLING), Ok)
    }

    /// Runs `change` on what is there. `copied` counts the items of shared containers that had to be copied for it.
    pub fn update<T>(&self, copied: &mut u64, change: impl FnOnce(&mut Value, &mut u64) -> T) -> Result<T> {
        let mut root = self.variable.0.borrow_mut();
        let mut value = &mut *root;
        for index in self.steps() {
            match value.items_mut(copied).and_then(|items| items.get_mut(index as usize)) {
                Some(item) => value = item,
                None => return fault(DANGLING),
            }
        }
        Ok(change(value, copied))
    }
}

impl Value {
    pub fn long(value: i64) -> Self {
        Value::Int(value, IntType::LONG)
    }

    pub fn size(value: usize) -> Self {
        Value::Int(value as i64, IntType::SIZE)
    }

    pub fn string(text: &str) -> Self {
        Value::String(text.into())
    }

    pub fn aggregate(ty: Type, items: Vec<Value>) -> Self {
        Value::Aggregate(Rc::new(Aggregate { ty, items }))
    }

    /// A vector whose elements may be of any type, until it is converted.
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Value::aggregate(Type::vector(Type::Auto), items.into_iter().collect())
    }

    pub fn optional(value: Option<Value>) -> Self {
        let element = value.as_ref().map(Value::ty).unwrap_or_default();
        Value::aggregate(Type::Container(Container::Optional, Rc::new(element)), value.into_iter().collect())
    }

    pub fn tuple(items: Vec<Value>) -> Self {
        Value::aggregate(Type::Tuple(items.iter().map(Value::ty).collect()), items)
    }

    #[inline]
    pub fn load(self) -> Result<Value> {
        if let Value::Ref(place) = &self { place.get() } else { Ok(self) }
    }

    /// Runs `look` on what [`Value::load`] would give, without copying that.
    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&Value) -> T) -> Result<T> {
        if let Value::Ref(place) = self { place.read(look) } else { Ok(look(self)) }
    }

    /// A copy of what is there, where that is about to be used.
    pub fn known(&self) -> Result<Value> {
        match self.read(Value::clone)? {
            Value::Missing(stop) => Err(Box::new((*stop).clone())),
            value => Ok(value),
        }
    }

    /// Where it is; for a temporary, a new variable.
    pub fn into_lvalue(self) -> Lvalue {
        if let Value::Ref(place) = self { place } else { Lvalue::new(self) }
    }

    /// None unless it is an aggregate.
    pub fn items(&self) -> &[Value] {
        if let Value::Aggregate(aggregate) = self { &aggregate.items } else { &[] }
    }

    pub fn items_mut(&mut self, copied: &mut u64) -> Option<&mut Vec<Value>> {
        let Value::Aggregate(aggregate) = self else { return None };
        *copied += if Rc::strong_count(aggregate) > 1 { aggregate.items.len() as u64 } else { 0 };
        Some(&mut Rc::make_mut(aggregate).items)
    }

    /// Item `index` of an aggregate, as an lvalue if the aggregate is one.
    pub fn item(&self, index: usize) -> Result<Value> {
        self.read(|loaded| match (loaded.items().get(index), self) {
            (None, _) => fault(format!("uses index {} of a range of {}", index as i64, loaded.items().len())),
            (Some(item @ Value::Ref(_)), _) => Ok(item.clone()),
            (_, Value::Ref(place)) => Ok(Value::Ref(place.item(index))),
            (Some(item), _) => Ok(item.clone()),
        })?
    }

    pub fn ty(&self) -> Type {
        match self {
            Value::Void | Value::Null | Value::Ref(_) | Value::Type(_) | Value::Missing(_) => Type::Auto,
            Value::Bool(_) => Type::Bool,
            Value::Status(_) => Type::Status,
            Value::Int(_, ty) => Type::Int(*ty),
            Value::Float(_) => Type::Float,
            Value::Double(_) => Type::Double,
            Value::String(_) => Type::String,
            Value::Aggregate(aggregate) => aggregate.ty.clone(),
            Value::Handle(handle) if handle.class == ClassId::default() => Type::Auto,
            Value::Handle(handle) => Type::Class(handle.class),
            Value::Pointer(_) => Type::Pointer(Rc::new(Type::Auto)),
            Value::Iterator(_) => Type::Iterator,
            Value::Callable(_) => Type::Callable,
        }
    }

    pub fn container(&self) -> Option<Container> {
        if let Value::Aggregate(aggregate) = self { aggregate.ty.container() } else { None }
    }

    pub fn is_range(&self) -> bool {
        matches!(self, Value::Aggregate(aggregate) if aggregate.ty.is_range())
    }

    /// A number, a boolean or the case of an enum, as an integer of some type.
    pub fn integer(&self) -> Option<(i64, IntType)> {
        match *self {
            Value::Int(value, ty) => Some((value, ty)),
            Value::Bool(value) => Some((value.into(), IntType::INT)),
            Value::Handle(Handle { sort: 0, is_null: false, id, .. }) => Some((id as i64, IntType::LONG)),
            _ => None,
        }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Value::Float(value) => Some(value.into()),
            Value::Double(value) => Some(value),
            _ => self.integer().map(|(value, ty)| ty.widen(value) as f64),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = self { Some(text) } else { None }
    }

    /// What a lambda or the name of a function runs.
    pub fn function(&self) -> Option<Candidate> {
        match if let Value::Callable(callable) = self { &**callable } else { return None } {
            Callable::Functions(overloads, _) => overloads.candidates.first().cloned(),
            Callable::Closure { function, environment, .. } => {
                Some(Candidate { function: function.clone(), environment: environment.clone(), distance: 0 })
            }
        }
    }

    pub fn handle(&self) -> Option<Handle> {
        if let Value::Handle(handle) = self { Some(*handle) } else { None }
    }
}

macro_rules! from {
    ($($ty:ty: $value:ident => $made:expr),*) => {$(
        impl From<$ty> for Value {
            fn from($value: $ty) -> Value {
                $made
            }
        }
    )*};
}

from!(
    (): _unit => Value::Void,
    bool: value => Value::Bool(value),
    i64: value => Value::long(value),
    u32: value => Value::long(value.into()),
    usize: value => Value::size(value),
    f64: value => Value::Double(value),
    &str: text => Value::string(text),
    String: text => Value::String(text.into()),
    Handle: handle => Value::Handle(handle)
);

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::list(items.into_iter().map(Into::into))
    }
}

/// `None` is a null handle or an empty optional, whichever is declared.
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

thread_local! {
    static DROP_DEPTH: Cell<u32> = const { Cell::new(0) };
    static DEFERRED: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

/// A loop can nest values deeper than the stack can follow, so deep ones are dropped after the outer ones.
fn drop_flatly(values: impl Iterator<Item = Value>) {
    const DEEPEST: u32 = 64;
    let depth = DROP_DEPTH.get();
    if depth >= DEEPEST {
        return DEFERRED.with_borrow_mut(|deferred| deferred.extend(values));
    }
    DROP_DEPTH.set(depth + 1);
    values.for_each(drop);
    while let Some(value) = (depth == 0).then(|| DEFERRED.try_with(|it| it.borrow_mut().pop()).ok()?).flatten() {
        drop(value);
    }
    DROP_DEPTH.set(depth);
}

impl Drop for Aggregate {
    fn drop(&mut self) {
        let holds_others = |item: &Value| {
            matches!(
                item,
                Value::Aggregate(_) | Value::Pointer(_) | Value::Iterator(_) | Value::Callable(_) | Value::Ref(_)
            )
        };
        if self.items.iter().any(holds_others) {
            drop_flatly(self.items.drain(..));
        }
    }
}

impl Drop for Variable {
    fn drop(&mut self) {
        if matches!(self.0.get_mut(), Value::Pointer(_) | Value::Iterator(_) | Value::Callable(_)) {
            drop_flatly(std::iter::once(self.0.take()));
        }
    }
}
