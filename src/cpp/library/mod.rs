//! What C++'s and LLVM's own libraries give: containers, strings, ranges and arithmetic.
//!
//! Only what C++ cannot say, or says too slowly, is a native. The rest is in `prelude.h`, and is interpreted.

mod containers;
mod intrinsics;
mod numbers;
mod strings;

pub use containers::{at_cursor, between, cursor, insert_key, view};
pub use intrinsics::INTRINSIC_TYPES;

use super::run::{Call, Runtime};
use super::stop::{Result, unsupported};
use super::types::{ClassId, Type};
use super::value::{Lvalue, Value};

pub const PRELUDE: &str = include_str!("prelude.h");

/// A C++ signature, and what runs for it.
type Native = (&'static str, fn(&mut dyn Runtime, &mut Call) -> Result<Value>);

const TABLES: [&[Native]; 3] = [containers::NATIVES, strings::NATIVES, numbers::NATIVES];

pub fn natives() -> impl Iterator<Item = &'static Native> {
    TABLES.into_iter().flatten()
}

pub fn call(runtime: &mut dyn Runtime, native: usize, call: &mut Call) -> Result<Value> {
    natives().nth(native).map_or(Ok(Value::Void), |native| native.1(runtime, call))
}

impl Call {
    /// What it is called on.
    pub fn object(&self) -> Result<Value> {
        self.this.read(Value::clone)
    }

    /// Where that is.
    pub fn place(&self) -> Lvalue {
        self.this.clone().into_lvalue()
    }

    pub fn value(&self, index: usize) -> Value {
        self.arguments.get(index).and_then(|value| value.read(Value::clone).ok()).unwrap_or_default()
    }

    pub fn int(&self, index: usize) -> i64 {
        self.value(index).integer().map_or(0, |it| it.0)
    }

    /// A negative one is too large for anything.
    pub fn index(&self, index: usize) -> usize {
        usize::try_from(self.int(index)).unwrap_or(usize::MAX)
    }

    pub fn flag(&self, index: usize) -> bool {
        self.int(index) != 0
    }

    pub fn float(&self, index: usize) -> f64 {
        self.value(index).as_f64().unwrap_or(0.0)
    }

    pub fn str(&self, index: usize) -> &str {
        self.arguments.get(index).and_then(Value::as_str).unwrap_or("")
    }

    pub fn items(&self, index: usize) -> &[Value] {
        self.arguments.get(index).map_or(&[], Value::items)
    }

    pub fn ints(&self, index: usize) -> impl ExactSizeIterator<Item = i64> + Clone {
        self.items(index).iter().map(|item| item.integer().map_or(0, |it| it.0))
    }

    pub fn ty(&self, index: usize) -> &Type {
        self.types.get(index).unwrap_or(&Type::Auto)
    }

    /// The template argument, which must be a class.
    pub fn class_argument(&self, index: usize) -> Result<ClassId> {
        match self.ty(index) {
            Type::Class(class) => Ok(*class),
            _ => unsupported("gives a template argument that is not a class where one is needed"),
        }
    }
}
