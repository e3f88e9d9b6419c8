//! The functions that a name may mean, and which of them earlier calls have chosen.

use std::cell::RefCell;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use super::ast::Function;
use super::program::Environment;
use super::symbol::Symbol;
use super::types::{ClassId, IntType, Type};
use super::value::{Callable, Value};

/// How well arguments fit. Lower is better.
pub(super) type Cost = u32;

/// Beyond these, comparing would take as long as choosing anew.
const MOST_CHOICES: usize = 24;
const MOST_ITEMS: usize = 8;
const MOST_LEVELS: u32 = 3;

pub struct Overloads {
    pub name: Symbol,
    pub candidates: Vec<Candidate>,
    /// The template arguments that are written after the name.
    pub arguments: Rc<[Type]>,
    /// The class through which they were named.
    pub class: Option<ClassId>,
    /// Whether the host is asked first, since it may know a member of this name from data.
    pub(super) asks_host: bool,
    pub(super) choices: Choices,
}

#[derive(Clone)]
pub struct Candidate {
    pub function: Rc<Function>,
    pub environment: Rc<Environment>,
    /// One in a base class or an outer scope is chosen only if no nearer one fits.
    pub distance: u32,
}

impl Overloads {
    /// Functions that belong to no class.
    pub fn new(name: Symbol, candidates: Vec<Candidate>) -> Self {
        let arguments = Type::no_arguments();
        Overloads { name, candidates, arguments, class: None, asks_host: false, choices: Choices::default() }
    }

    /// What the class itself declares goes before a member that `is_hosts`.
    pub(super) fn of_class(name: Symbol, candidates: Vec<Candidate>, class: Option<ClassId>, is_hosts: bool) -> Self {
        let asks_host = is_hosts && class.is_some() && candidates.first().is_none_or(|first| first.distance > 0);
        Overloads { class, asks_host, ..Overloads::new(name, candidates) }
    }

    /// Whether any is from the user's files.
    pub fn has_users(&self) -> bool {
        self.candidates.iter().any(|it| !it.function.is_builtin())
    }

    pub(super) fn with_arguments(&self, arguments: Rc<[Type]>) -> Self {
        Overloads { candidates: self.candidates.clone(), arguments, choices: Choices::default(), ..*self }
    }
}

impl Candidate {
    /// The function as a value that code can call.
    pub fn as_value(&self) -> Value {
        let overloads = Overloads::new(self.function.name, vec![self.clone()]);
        Value::Callable(Rc::new(Callable::Functions(Rc::new(overloads), Value::Void)))
    }
}

/// The ways of choosing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choosing {
    /// The best, or the only one for that many arguments even if it does not fit.
    ToCall,
    Best,
    WithoutUserConversions,
}

pub(super) type Chosen = Option<(Cost, Candidate)>;

/// A compiler chooses once for each call. Types are known only at run time here, so a choice is kept with those of its
/// arguments.
#[derive(Default)]
pub(super) struct Choices(RefCell<Vec<Choice>>);

struct Choice {
    choosing: Choosing,
    arguments: Box<[Kind]>,
    chosen: Chosen,
}

impl Choices {
    pub fn find(&self, choosing: Choosing, arguments: &[Value]) -> Option<Chosen> {
        let fits = |(kind, argument): (&Kind, &Value)| argument.read(|value| kind.fits(value)).unwrap_or(false);
        let is_for = |it: &&Choice| {
            it.choosing == choosing
                && it.arguments.len() == arguments.len()
                && it.arguments.iter().zip(arguments).all(fits)
        };
        self.0.borrow().iter().find(is_for).map(|it| it.chosen.clone())
    }

    pub fn keep(&self, choosing: Choosing, arguments: &[Value], chosen: &Chosen) {
        let kinds = arguments.iter().map(|argument| argument.read(|value| Kind::of(value, 0)).ok()?);
        if let Some(arguments) = kinds.collect() {
            let all = &mut *self.0.borrow_mut();
            all.truncate(MOST_CHOICES - 1);
            all.insert(0, Choice { choosing, arguments, chosen: chosen.clone() });
        }
    }
}

/// All of an argument that conversions and template deduction go by.
enum Kind {
    Plain(Discriminant<Value>),
    Int(IntType),
    Handle { class: ClassId, is_enum: bool, is_null: bool },
    Pointer(Type),
    Aggregate(Type, Box<[Kind]>),
}

/// A container converts as its first item does, and a struct by its class.
fn deciding_items<'v>(ty: &Type, items: &'v [Value]) -> &'v [Value] {
    match ty {
        Type::Class(_) => &[],
        Type::Container(..) => &items[..items.len().min(1)],
        _ => items,
    }
}

impl Kind {
    fn of(value: &Value, level: u32) -> Option<Kind> {
        Some(match value {
            Value::Ref(_) => return None,
            Value::Int(_, ty) => Kind::Int(*ty),
            Value::Handle(it) => Kind::Handle { class: it.class, is_enum: it.sort == 0, is_null: it.is_null },
            Value::Pointer(place) => Kind::Pointer(place.read(Value::ty).ok()?),
            Value::Aggregate(aggregate) => {
                let items = Some(deciding_items(&aggregate.ty, &aggregate.items));
                let items = items.filter(|items| items.len() <= MOST_ITEMS && level < MOST_LEVELS)?;
                Kind::Aggregate(
                    aggregate.ty.clone(),
                    items.iter().map(|it| Kind::of(it, level + 1)).collect::<Option<_>>()?,
                )
            }
            _ => Kind::Plain(discriminant(value)),
        })
    }

    fn fits(&self, value: &Value) -> bool {
        match (self, value) {
            (Kind::Handle { class, is_enum, is_null }, Value::Handle(it)) => {
                (*class, *is_enum, *is_null) == (it.class, it.sort == 0, it.is_null)
            }
            (Kind::Int(own), Value::Int(_, ty)) => own == ty,
            (Kind::Pointer(ty), Value::Pointer(place)) => place.read(|it| it.ty() == *ty).unwrap_or(false),
            (Kind::Aggregate(ty, kinds), Value::Aggregate(aggregate)) if aggregate.ty == *ty => {
                let items = deciding_items(ty, &aggregate.items);
                kinds.len() == items.len() && kinds.iter().zip(items).all(|(kind, item)| kind.fits(item))
            }
            (Kind::Plain(own), _) => *own == discriminant(value),
            _ => false,
        }
    }
}
