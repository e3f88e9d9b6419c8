//! The interpreter. A [`Machine`] runs the functions of a [`Program`] on a [`Host`], within limits.

mod call;
mod choose;
mod classes;
mod construct;
mod convert;
mod expr;
mod lenient;
mod missing;
mod names;
mod operators;
mod statement;
mod templates;
mod trace;

pub use lenient::Leniency;
pub use missing::Requirements;
pub use trace::Decision;

use std::rc::Rc;

use super::program::{Environment, Program};
use super::stop::{NOWHERE, Result, over_limit, unsupported};
use super::symbol::Symbol;
use super::types::{ClassId, Type};
use super::value::{Handle, Local, Lvalue, Value};
use crate::source::Span;

/// The most work in one run. An expression, and an element that is made or copied, each count as one step.
pub const MAX_STEPS: u64 = 20_000_000;
/// The most elements in one container, and bytes in one string.
pub const MAX_ELEMENTS: usize = 1 << 22;
/// How deep calls, statements and expressions may nest, all counted together.
pub const MAX_DEPTH: u32 = 400;

/// What the interpreted code can reach besides its own variables.
pub trait Host: Sized {
    /// Runs a native that [`Builder::add_natives`](super::Builder::add_natives) has declared.
    fn call(machine: &mut Machine<Self>, native: usize, call: &mut Call) -> Result<Value>;

    /// Runs a member that the host knows from data, if `call.this` or else `call.class` has one of that name.
    fn call_member(machine: &mut Machine<Self>, name: Symbol, call: &mut Call) -> Option<Result<Value>>;

    /// Whether `handle` is of the class that has this tag.
    fn is_instance(&mut self, handle: Handle, tag: u32) -> Result<bool>;

    /// The most derived class that `handle` is of.
    fn dynamic_class(&mut self, handle: Handle) -> Option<ClassId>;

    /// What printing `handle` gives.
    fn text(&self, handle: Handle) -> String;

    /// While the machine traces: a statement of the user's code is about to run.
    fn on_statement(machine: &mut Machine<Self>, span: Span);
}

/// The arguments of a native, converted to the types that it declares. A reference is a [`Value::Ref`].
pub struct Call {
    pub this: Value,
    pub arguments: Vec<Value>,
    /// The template arguments that were written.
    pub types: Rc<[Type]>,
    /// The class through which the function was named.
    pub class: Option<ClassId>,
}

/// What a native of the library needs of the machine.
pub trait Runtime {
    fn convert(&mut self, value: Value, to: &Type) -> Result<Value>;
    fn construct(&mut self, ty: &Type, arguments: Vec<Value>) -> Result<Value>;
    fn invoke(&mut self, callable: &Value, arguments: Vec<Value>) -> Result<Value>;
    fn is_true(&mut self, value: &Value) -> Result<bool>;
    fn are_equal(&mut self, a: &Value, b: &Value) -> Result<bool>;
    fn is_less(&mut self, a: &Value, b: &Value) -> Result<bool>;
    /// What `<<` prints.
    fn text(&mut self, value: &Value) -> String;
    fn charge(&mut self, steps: usize) -> Result<()>;
    /// Changes the items of the container at `place`.
    fn edit(&mut self, place: &Lvalue, change: &mut dyn FnMut(&mut Vec<Value>)) -> Result<()>;
    fn assign(&mut self, place: &Lvalue, value: Value) -> Result<()>;
    /// The items of anything that a range-for can go over, as lvalues if it is one.
    fn elements(&mut self, range: &Value) -> Result<Vec<Value>>;
    fn derives_from(&mut self, class: ClassId, base: ClassId) -> bool;
}

struct Frame {
    environment: Rc<Environment>,
    /// A [`Value::Ref`], or [`Value::Void`] outside a member function.
    this: Value,
    /// Where its variables begin in [`Machine::locals`].
    first_local: usize,
    returns: Type,
    returns_reference: bool,
    is_builtin: bool,
    /// Which element of each pack is meant, inside an expansion.
    pack_index: Option<usize>,
}

pub struct Machine<'p, H> {
    pub program: &'p Program,
    pub host: H,
    /// Whether lambdas that refer to each other's variables stay callable after their function has returned.
    pub keeps_locals: bool,
    /// The call in the user's code that is being made.
    pub call_site: Span,
    /// The latest `return` in the user's code.
    pub last_return: Span,
    /// While it is there, what cannot run is passed over.
    pub leniency: Option<Leniency>,
    trace: Option<trace::Trace>,
    frame: Frame,
    locals: Vec<Local>,
    steps: u64,
    depth: u32,
    /// How often a choice has gone by more than the types of the arguments, and so does not hold for other calls.
    value_tests: u64,
}

impl<'p, H: Host> Machine<'p, H> {
    pub fn new(program: &'p Program, host: H) -> Self {
        Machine {
            program,
            host,
            keeps_locals: false,
            call_site: NOWHERE,
            last_return: NOWHERE,
            leniency: None,
            trace: None,
            frame: Frame::new(program.global_environment().clone(), 0),
            locals: Vec::new(),
            steps: 0,
            depth: 0,
            value_tests: 0,
        }
    }

    /// The type that `text` is in built-in code.
    pub fn type_named(&mut self, text: &str) -> Result<Type> {
        if let Some(known) = self.program.caches.borrow().types.get(text) {
            return Ok(known.clone());
        }
        let written = super::read::type_from_text(text)?;
        let ty = self.within(self.program.global_environment(), |machine| machine.ty(&written))?;
        self.program.caches.borrow_mut().types.insert(text.to_owned(), ty.clone());
        Ok(ty)
    }

    /// Runs `work` one level deeper.
    #[inline]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            return self.exhausted();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn exhausted<T>(&mut self) -> Result<T> {
        self.value_tests += 1;
        match self.steps > MAX_STEPS {
            true => over_limit(format!("takes over {MAX_STEPS} steps, which is the limit; it may loop for ever")),
            false => over_limit(format!("nests calls and expressions over {MAX_DEPTH} deep, which is the limit")),
        }
    }

    /// Runs `work` as code that stands in `environment`, with no variables.
    fn within<T>(&mut self, environment: &Rc<Environment>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let frame = Frame::new(environment.clone(), self.locals.len());
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = self.nested(work);
        self.locals.truncate(self.frame.first_local);
        self.frame = outer;
        result
    }

    fn local(&self, name: Symbol) -> Option<&Local> {
        self.locals[self.frame.first_local..].iter().rfind(|local| local.name == name)
    }

    fn set(&mut self, place: &Lvalue, value: Value) -> Result<()> {
        // The old value is dropped outside, since that may reach the same variable.
        place.update(&mut self.steps, |slot, _| std::mem::replace(slot, value)).map(drop)
    }
}

impl Frame {
    fn new(environment: Rc<Environment>, first_local: usize) -> Self {
        Frame {
            environment,
            this: Value::Void,
            first_local,
            returns: Type::Auto,
            returns_reference: false,
            is_builtin: true,
            pack_index: None,
        }
    }
}

impl<H: Host> Runtime for Machine<'_, H> {
    fn convert(&mut self, value: Value, to: &Type) -> Result<Value> {
        self.convert_to(value.load()?, to)
    }

    fn construct(&mut self, ty: &Type, arguments: Vec<Value>) -> Result<Value> {
        self.make(ty, arguments, false)
    }

    fn invoke(&mut self, callable: &Value, arguments: Vec<Value>) -> Result<Value> {
        self.call_value(callable.clone(), arguments)?.load()
    }

    fn is_true(&mut self, value: &Value) -> Result<bool> {
        self.truth(value)
    }

    fn are_equal(&mut self, a: &Value, b: &Value) -> Result<bool> {
        self.nested(|machine| machine.equal(&a.read(Value::clone)?, &b.read(Value::clone)?))
    }

    fn is_less(&mut self, a: &Value, b: &Value) -> Result<bool> {
        let answer = self.nested(|machine| machine.binary(super::ast::Operator::Less, a, b))?;
        self.truth(&answer)
    }

    fn text(&mut self, value: &Value) -> String {
        self.printed(value, 0, false)
    }

    fn charge(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps as u64);
        match steps {
            _ if steps > MAX_ELEMENTS => {
                over_limit(format!("makes a container of over {MAX_ELEMENTS} elements, which is the limit"))
            }
            _ if self.steps > MAX_STEPS => self.exhausted(),
            _ => Ok(()),
        }
    }

    fn edit(&mut self, place: &Lvalue, change: &mut dyn FnMut(&mut Vec<Value>)) -> Result<()> {
        let edit = |value: &mut Value, copied: &mut u64| {
            let items = value.items_mut(copied)?;
            change(items);
            Some(items.len())
        };
        match place.update(&mut self.steps, edit)? {
            Some(length) => self.charge(if length > MAX_ELEMENTS { length } else { 1 }),
            None => unsupported("changes something that irscope does not keep as a container"),
        }
    }

    fn assign(&mut self, place: &Lvalue, value: Value) -> Result<()> {
        self.store(place, value.load()?)
    }

    fn elements(&mut self, range: &Value) -> Result<Vec<Value>> {
        let range = self.range(range.clone())?;
        let length = range.read(|range| range.items().len())?;
        self.charge(length)?;
        (0..length).map(|index| range.item(index)).collect()
    }

    fn derives_from(&mut self, class: ClassId, base: ClassId) -> bool {
        self.layout(class).distance_to(base).is_some()
    }
}
