//! The one table of natives: each is a C++ signature, and the Rust that runs for it.

use std::rc::Rc;
use std::sync::LazyLock;

use super::{Api, FromValue};
use crate::cpp::{Call, ClassId, Machine, Result, Stop, StopKind, Type, Value, unsupported};
use crate::ir::{Context, Ir};
use crate::rewrite::Refusal;

pub(super) type Native = (&'static str, fn(&mut Machine<Api>, &mut Call) -> Result<Value>);

/// `"signature" => |machine, this: T, argument: U| result;` Each parameter is taken as an [`Argument`].
macro_rules! natives {
    ($($signature:literal => |$machine:pat_param $(, $name:ident: $ty:ty)*| $body:expr;)*) => {
        pub(super) const NATIVES: &[super::native::Native] = &[$(($signature, |machine, _call| {
            let _next = &mut 0;
            $(let $name = <$ty as super::native::Argument>::take(&machine.host, _call, _next)?;)*
            let $machine = machine;
            Ok(crate::cpp::Value::from($body))
        })),*];
    };
}

pub(super) static ALL: LazyLock<Vec<Native>> = LazyLock::new(|| {
    use super::*;
    let tables = [ops::NATIVES, blocks::NATIVES, rewriter::NATIVES, build::NATIVES, casts::NATIVES, types::NATIVES];
    let more = [attributes::NATIVES, elements::NATIVES, definitions::NATIVES, numbers::NATIVES, affine::NATIVES];
    [&tables[..], &more, &[matchers::NATIVES, registry::NATIVES, run::NATIVES]].concat().concat()
});

pub(super) trait Argument: Sized {
    /// `next` counts the values that have been taken, of which the object is the first if there is one.
    fn take(api: &Api, call: &Call, next: &mut usize) -> Result<Self>;
}

fn remaining<'c>(call: &'c Call, next: &usize) -> impl Iterator<Item = &'c Value> + use<'c> {
    Some(&call.this).filter(|this| !matches!(this, Value::Void)).into_iter().chain(&call.arguments).skip(*next)
}

impl<T: FromValue> Argument for T {
    fn take(api: &Api, call: &Call, next: &mut usize) -> Result<Self> {
        let value = remaining(call, next).next().unwrap_or(&Value::Void);
        *next += 1;
        api.get(value)
    }
}

/// All arguments that are left, as they were given.
pub(super) struct Rest(pub Vec<Value>);

impl Argument for Rest {
    fn take(_: &Api, call: &Call, next: &mut usize) -> Result<Self> {
        Ok(Rest(remaining(call, next).cloned().collect()))
    }
}

/// The template arguments.
pub(super) struct Written(pub Rc<[Type]>);

impl Argument for Written {
    fn take(_: &Api, call: &Call, _: &mut usize) -> Result<Self> {
        Ok(Written(call.types.clone()))
    }
}

impl Written {
    pub fn first(&self) -> &Type {
        self.0.first().unwrap_or(&Type::Auto)
    }

    pub fn classes(&self) -> impl Iterator<Item = Result<ClassId>> {
        self.0.iter().map(class_of)
    }
}

pub(super) fn class_of(ty: &Type) -> Result<ClassId> {
    if let Type::Class(class) = ty {
        Ok(*class)
    } else {
        unsupported("gives a type that is no class where one is needed")
    }
}

/// The class through which a member was named.
pub(super) struct Through(pub ClassId);

impl Argument for Through {
    fn take(_: &Api, call: &Call, _: &mut usize) -> Result<Self> {
        Ok(Through(call.class.unwrap_or_default()))
    }
}

impl From<Refusal> for Box<Stop> {
    fn from(refusal: Refusal) -> Self {
        Box::new(Stop { kind: StopKind::Fault, words: refusal.words, span: refusal.span })
    }
}

/// What an absent value means to a native.
pub(super) trait Lacking<T> {
    /// A compiled program would crash.
    fn or_fault(self, words: &str) -> Result<T>;
    /// irscope cannot do it.
    fn or_unsupported(self, words: &str) -> Result<T>;
}

impl<T> Lacking<T> for Option<T> {
    fn or_fault(self, words: &str) -> Result<T> {
        self.map_or_else(|| crate::cpp::fault(words), Ok)
    }

    fn or_unsupported(self, words: &str) -> Result<T> {
        self.map_or_else(|| unsupported(words), Ok)
    }
}

/// Item `index` of `items`, which are the `noun`s of something.
pub(super) fn nth<T>(mut items: impl ExactSizeIterator<Item = T>, index: usize, noun: &str) -> Result<T> {
    let count = items.len();
    items.nth(index).map_or_else(|| crate::cpp::fault(format!("asks for {noun} {} of {count}", index as i64)), Ok)
}

impl Machine<'_, Api<'_, '_>> {
    pub(in crate::patterns) fn ir(&self) -> &Ir {
        self.host.rewriter.ir
    }

    pub(in crate::patterns) fn context(&mut self) -> &mut Context {
        &mut self.host.rewriter.ir.context
    }
}
