//! What the variables of a pattern stand for.

use std::rc::Rc;

use crate::ir::{AttrId, Def, Ir, Name, OpId, TypeId, ValueId};

/// How much of an attribute or a range a sentence quotes.
const QUOTED_BYTES: usize = 80;
const QUOTED_ITEMS: usize = 6;

/// What a variable of a pattern stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// It is not bound yet.
    #[default]
    Nothing,
    /// An `Op`.
    Op(OpId),
    /// A `Value`.
    Value(ValueId),
    /// A `ValueRange`.
    Values(Rc<[ValueId]>),
    /// A `Type`.
    Type(TypeId),
    /// A `TypeRange`.
    Types(Rc<[TypeId]>),
    /// An `Attr`.
    Attr(AttrId),
    /// The name of an op or an attribute; no variable is bound to one.
    Name(Name),
}

impl Bound {
    /// One value, a range of them, or none.
    pub fn values(&self) -> &[ValueId] {
        match self {
            Bound::Value(value) => std::slice::from_ref(value),
            Bound::Values(values) => values,
            _ => &[],
        }
    }

    pub(crate) fn types(&self) -> &[TypeId] {
        match self {
            Bound::Type(ty) => std::slice::from_ref(ty),
            Bound::Types(types) => types,
            _ => &[],
        }
    }

    pub(crate) fn value(&self) -> Option<ValueId> {
        if let &[value] = self.values() { Some(value) } else { None }
    }

    pub(crate) fn ty(&self) -> Option<TypeId> {
        if let &[ty] = self.types() { Some(ty) } else { None }
    }

    /// `None` if it is anything but an op.
    pub fn op(&self) -> Option<OpId> {
        if let &Bound::Op(op) = self { Some(op) } else { None }
    }

    pub(crate) fn attr(&self) -> Option<AttrId> {
        if let &Bound::Attr(attr) = self { Some(attr) } else { None }
    }

    pub(crate) fn name(&self) -> Option<Name> {
        if let &Bound::Name(name) = self { Some(name) } else { None }
    }

    /// As a person would name it: `%3`, `tensor<4xf32>`, `tf.Mul`.
    pub fn describe(&self, ir: &Ir) -> String {
        let list = |items: &mut dyn ExactSizeIterator<Item = String>| {
            let more = if items.len() > QUOTED_ITEMS { ", …" } else { "" };
            format!("({}{more})", items.take(QUOTED_ITEMS).collect::<Vec<_>>().join(", "))
        };
        match self {
            Bound::Nothing => String::new(),
            &Bound::Op(op) => ir.op_name(op).to_owned(),
            &Bound::Value(value) => value_text(ir, value),
            Bound::Values(values) => list(&mut values.iter().map(|&value| value_text(ir, value))),
            &Bound::Type(ty) => ir.context.quoted_type(ty),
            Bound::Types(types) => list(&mut types.iter().map(|&ty| ir.context.quoted_type(ty))),
            &Bound::Attr(attr) => ir.context.attr_preview(attr, QUOTED_BYTES),
            &Bound::Name(name) => ir[name].to_owned(),
        }
    }
}

pub(crate) fn value_text(ir: &Ir, value: ValueId) -> String {
    ir.value_name(value).unwrap_or_else(|| match ir[value].def() {
        Def::Result(op, index) => format!("result {index} of {}", ir.op_name(op)),
        Def::Argument(_, index) => format!("argument {index}"),
        Def::Outside => "an outside value".to_owned(),
    })
}
