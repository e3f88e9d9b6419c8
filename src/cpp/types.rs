//! Types as the interpreter knows them. Each value carries its own, so they are needed only to convert and to choose.

use std::rc::Rc;

/// A class with its template arguments, by its number in the [`Program`](super::Program).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub bits: u8,
    pub is_signed: bool,
}

impl IntType {
    pub const CHAR: IntType = IntType { bits: 8, is_signed: true };
    pub const INT: IntType = IntType { bits: 32, is_signed: true };
    pub const LONG: IntType = IntType { bits: 64, is_signed: true };
    pub const SIZE: IntType = IntType { bits: 64, is_signed: false };

    /// The low bits of `value`, extended as this type extends them.
    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64 - u32::from(self.bits);
        if self.is_signed { value << spare >> spare } else { ((value as u64) << spare >> spare) as i64 }
    }

    /// The number that a wrapped value stands for.
    pub fn widen(self, value: i64) -> i128 {
        if self.is_signed { value.into() } else { (value as u64).into() }
    }

    pub fn promoted(self) -> IntType {
        if self.bits < 32 { IntType::INT } else { self }
    }

    /// By the usual arithmetic conversions.
    pub fn common(self, other: IntType) -> IntType {
        std::cmp::max_by_key(self.promoted(), other.promoted(), |ty| (ty.bits, !ty.is_signed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    /// `SmallVector`, `std::vector`, a C array.
    Vector,
    /// `std::array`, with its length.
    Array(u32),
    /// `ArrayRef` and other ranges, which one element converts to.
    View,
    /// `optional` and `FailureOr`, with at most one item.
    Optional,
    /// In the order of insertion, unless `is_sorted`.
    Set { is_sorted: bool },
    /// A set of pairs, by their first.
    Map { is_sorted: bool },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// Whatever it is given.
    #[default]
    Auto,
    Void,
    Bool,
    Int(IntType),
    Float,
    Double,
    /// `StringRef`, `std::string`, `Twine` and `const char *`.
    String,
    /// `LogicalResult`
    Status,
    Callable,
    Iterator,
    Pointer(Rc<Type>),
    Container(Container, Rc<Type>),
    /// A pair or a tuple.
    Tuple(Rc<[Type]>),
    /// `{a, b}` before it is known what it initialises.
    Braces,
    Class(ClassId),
    /// A template argument that is a value.
    Constant(i64),
    /// One that is a string.
    Text(Rc<str>),
    /// The name of one that is not defined, where the code is run leniently.
    Undefined(Rc<str>),
    /// The arguments of `typename... Ts`, or the type of the values of `args...`.
    Pack(Rc<[Type]>),
}

impl Type {
    pub fn vector(element: Type) -> Type {
        Type::Container(Container::Vector, Rc::new(element))
    }

    /// An empty list of template arguments. Making one anew would allocate.
    pub fn no_arguments() -> Rc<[Type]> {
        thread_local!(static EMPTY: Rc<[Type]> = Rc::new([]));
        EMPTY.with(Rc::clone)
    }

    /// The type of the items of a container.
    pub fn element(&self) -> &Type {
        if let Type::Container(_, element) = self { element } else { &Type::Auto }
    }

    pub fn container(&self) -> Option<Container> {
        if let Type::Container(kind, _) = self { Some(*kind) } else { None }
    }

    /// Whether a range-for can go over it.
    pub fn is_range(&self) -> bool {
        *self == Type::Braces || self.container().is_some_and(|kind| kind != Container::Optional)
    }
}
