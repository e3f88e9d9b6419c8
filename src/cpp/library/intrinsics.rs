//! The types that the interpreter has itself, by their names.

use std::rc::Rc;

use crate::cpp::types::{Container, IntType, Type};

fn first(arguments: &[Type]) -> Type {
    arguments.first().cloned().unwrap_or_default()
}

fn container(kind: Container, arguments: &[Type]) -> Option<Type> {
    Some(Type::Container(kind, Rc::new(first(arguments))))
}

fn map(is_sorted: bool, key: Type, value: Option<&Type>) -> Option<Type> {
    container(Container::Map { is_sorted }, &[Type::Tuple(Rc::new([key, value.cloned().unwrap_or_default()]))])
}

fn integer(bits: u8, is_signed: bool) -> Option<Type> {
    Some(Type::Int(IntType { bits, is_signed }))
}

fn flag(holds: bool) -> Option<Type> {
    Some(Type::Constant(holds.into()))
}

fn is_true(ty: Type) -> bool {
    ty != Type::Constant(0)
}

/// Names between spaces, and the type for some template arguments.
type Intrinsic = (&'static str, fn(&[Type]) -> Option<Type>);

pub const INTRINSIC_TYPES: &[Intrinsic] = &[
    ("int8_t", |_| integer(8, true)),
    ("uint8_t", |_| integer(8, false)),
    ("int16_t", |_| integer(16, true)),
    ("uint16_t", |_| integer(16, false)),
    ("int32_t", |_| integer(32, true)),
    ("uint32_t uint", |_| integer(32, false)),
    ("int64_t ssize_t ptrdiff_t intptr_t intmax_t", |_| integer(64, true)),
    ("uint64_t size_t uintptr_t", |_| integer(64, false)),
    ("StringRef string Twine StringLiteral SmallString string_view", |_| Some(Type::String)),
    ("LogicalResult", |_| Some(Type::Status)),
    ("function function_ref unique_function", |_| Some(Type::Callable)),
    ("__iterator", |_| Some(Type::Iterator)),
    ("SmallVector SmallVectorImpl vector deque list", |it| container(Container::Vector, it)),
    ("array", |it| match it.get(1) {
        Some(&Type::Constant(length)) => container(Container::Array(length.try_into().ok()?), it),
        _ => container(Container::Vector, it),
    }),
    ("BitVector SmallBitVector", |_| container(Container::Vector, &[Type::Bool])),
    ("ArrayRef MutableArrayRef initializer_list span", |it| container(Container::View, it)),
    ("iterator_range", |_| container(Container::View, &[])),
    ("optional Optional FailureOr", |it| container(Container::Optional, it)),
    ("DenseSet SmallDenseSet SmallSet SmallPtrSet SmallPtrSetImpl SetVector SmallSetVector unordered_set", |it| {
        container(Container::Set { is_sorted: false }, it)
    }),
    ("StringSet", |_| container(Container::Set { is_sorted: false }, &[Type::String])),
    // An order of the user's is refused.
    ("set", |it| container(Container::Set { is_sorted: true }, it).filter(|_| it.len() < 2)),
    ("DenseMap SmallDenseMap MapVector SmallMapVector unordered_map", |it| map(false, first(it), it.get(1))),
    ("StringMap", |it| map(false, Type::String, it.first())),
    ("map", |it| map(true, first(it), it.get(1)).filter(|_| it.len() < 3)),
    ("tuple pair", |it| Some(Type::Tuple(it.into()))),
    ("decay_t remove_cv_t remove_const_t remove_reference_t remove_cvref_t", |it| Some(first(it))),
    ("__element_t", |it| Some(first(it).element().clone())),
    ("underlying_type_t", |_| integer(64, true)),
    ("enable_if_t", |it| is_true(first(it)).then(|| it.get(1).cloned().unwrap_or(Type::Void))),
    ("conditional_t", |it| it.get(if is_true(first(it)) { 1 } else { 2 }).cloned()),
    ("is_same_v", |it| flag(it.first() == it.get(1))),
    ("__is_one_of", |it| flag(it.iter().skip(1).any(|other| Some(other) == it.first()))),
    ("is_integral_v", |it| flag(matches!(first(it), Type::Int(_) | Type::Bool))),
    ("is_floating_point_v", |it| flag(matches!(first(it), Type::Float | Type::Double))),
    ("is_signed_v", |it| {
        flag(matches!(first(it), Type::Float | Type::Double | Type::Int(IntType { is_signed: true, .. })))
    }),
    ("is_unsigned_v", |it| flag(matches!(first(it), Type::Bool | Type::Int(IntType { is_signed: false, .. })))),
    ("is_void_v", |it| flag(first(it) == Type::Void)),
];
