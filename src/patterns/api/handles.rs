//! How ops, values, types and the rest travel through C++: as handles, which are checked each time they are used.

use std::rc::Rc;

use slotmap::{Key, KeyData};

use super::Api;
use crate::cpp::{ClassId, Handle, Result, Value, fault, unsupported};
use crate::ir::{AttrId, BlockId, Ir, OpId, RegionId, TypeId, Use, ValueId};
use crate::rewrite::{Bound, value_text};

/// How much of a constant is printed.
const PRINTED_CHARACTERS: usize = 2000;

/// What a [`Handle`] stands for, and so what its `id` and `extra` are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::patterns) enum Sort {
    Op = 1,
    Value,
    /// The user, and the number of the operand.
    Use,
    Block,
    Region,
    /// Also the semantics of a float.
    Type,
    /// Also a location.
    Attr,
    /// Its value, and its name as a string attribute.
    NamedAttr,
    /// As an attribute.
    AffineMap,
    /// As a map with that one result.
    AffineExpr,
    /// Its bits, and how many they are.
    ApInt,
    /// The bits of an `f64`, and its float type.
    ApFloat,
    /// The name of an op or of a dialect, as a string attribute.
    Name,
    Context,
    /// Its number in the run, 0 being the rewriter, and its implicit location.
    Builder,
    /// Its number in the run.
    Mapping,
    /// The op, and the number of its operands in the run.
    Adaptor,
    /// Its number in the registry.
    PatternSet,
}

impl Sort {
    pub fn handle(self, id: u64, extra: u32) -> Handle {
        Handle { sort: self as u8, id, extra, ..Handle::default() }
    }

    /// The handle in `value`, if it is of this sort.
    pub fn of(self, value: &Value) -> Option<Handle> {
        value.handle().filter(|handle| handle.sort == self as u8)
    }

    /// The same where nothing else will do.
    pub fn require(self, value: &Value) -> Result<Handle> {
        match value {
            _ if let Some(handle) = self.of(value) => Ok(handle),
            _ if is_null(value) => fault(format!("uses a null {}", self.noun())),
            _ => unsupported(format!("gives something else where irscope needs an MLIR {}", self.noun())),
        }
    }

    fn noun(self) -> String {
        if self == Sort::Attr { "attribute".to_owned() } else { format!("{self:?}").to_lowercase() }
    }
}

pub(super) fn is_null(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Handle(Handle { is_null: true, .. }))
}

/// What tells a type or an attribute, null or not, from all others. Neither ever changes.
pub(in crate::patterns) type Immutable = (ClassId, Option<u32>);

pub(in crate::patterns) fn immutable(value: &Value) -> Option<Immutable> {
    let handle = value.handle().filter(|handle| handle.class != ClassId::default())?;
    let id = Sort::Type.of(value).or(Sort::Attr.of(value)).map(|handle| handle.id as u32);
    (handle.is_null || id.is_some()).then_some((handle.class, id))
}

fn key<K: From<KeyData>>(handle: Handle) -> K {
    KeyData::from_ffi(handle.id).into()
}

/// What a native may take.
pub(in crate::patterns) trait FromValue: Sized {
    /// `value` is no reference.
    fn from_value(api: &Api, value: &Value) -> Result<Self>;
}

impl Api<'_, '_> {
    pub(in crate::patterns) fn get<T: FromValue>(&self, value: &Value) -> Result<T> {
        if let Value::Ref(place) = value { T::from_value(self, &place.get()?) } else { T::from_value(self, value) }
    }
}

macro_rules! conversions {
    ($($ty:ty: |$api:pat_param, $value:ident| $taken:expr $(, |$own:ident| $given:expr)?;)*) => {$(
        impl FromValue for $ty {
            fn from_value($api: &Api, $value: &Value) -> Result<Self> {
                Ok($taken)
            }
        }
        $(impl From<$ty> for Value {
            fn from($own: $ty) -> Value {
                Value::Handle($given)
            }
        })?
    )*};
}

fn gone<T>(api: &Api) -> Result<T> {
    match api.registry {
        Some(_) => unsupported("works on the IR outside any pattern"),
        None => fault("uses a part of the IR that an attempt which was taken back had made"),
    }
}

/// The op of a handle of any sort that has one.
pub(super) fn op_of(api: &Api, handle: Handle) -> Result<OpId> {
    let op = key(handle);
    api.rewriter.ir.get_op(op).map_or_else(|| gone(api), |_| Ok(api.rewriter.require_op(op).map(|()| op)?))
}

fn value_of(api: &Api, value: &Value) -> Result<ValueId> {
    // As the class of an op with one result does, even where no declared type has asked for it.
    if let Some(op) = Sort::Op.of(value) {
        let op = op_of(api, op)?;
        let &[only] = api.rewriter.ir[op].results() else {
            return unsupported(format!("uses {} as one value", api.rewriter.ir.op_name(op)));
        };
        return Ok(only);
    }
    let value = key(Sort::Value.require(value)?);
    api.rewriter
        .ir
        .get_value(value)
        .map_or_else(|| gone(api), |_| Ok(api.rewriter.require_value(value).map(|()| value)?))
}

fn use_of(api: &Api, handle: Handle) -> Result<Use> {
    let op = op_of(api, handle)?;
    let at = api.rewriter.ir[op].operand(handle.extra as usize).map(|_| Use { op, index: handle.extra });
    at.map_or_else(|| fault("uses an operand that its op no longer has"), Ok)
}

fn block_of(api: &Api, block: BlockId) -> Result<BlockId> {
    api.rewriter
        .ir
        .get_block(block)
        .map_or_else(|| gone(api), |_| Ok(api.rewriter.require_block(block).map(|()| block)?))
}

fn region_of(api: &Api, region: RegionId) -> Result<RegionId> {
    let Some(owner) = api.rewriter.ir.get_region(region).and_then(|region| region.op()) else { return gone(api) };
    Ok(api.rewriter.require_op(owner).map(|()| region)?)
}

fn integer(value: &Value) -> Result<i64> {
    value.integer().map_or_else(|| unsupported("gives something else where irscope needs an integer"), |it| Ok(it.0))
}

conversions! {
    OpId: |api, value| op_of(api, Sort::Op.require(value)?)?, |op| Sort::Op.handle(op.data().as_ffi(), 0);
    ValueId: |api, value| value_of(api, value)?, |value| Sort::Value.handle(value.data().as_ffi(), 0);
    Use: |api, value| use_of(api, Sort::Use.require(value)?)?, |at| Sort::Use.handle(at.op.data().as_ffi(), at.index);
    BlockId: |api, value| block_of(api, key(Sort::Block.require(value)?))?, |it| Sort::Block.handle(it.data().as_ffi(), 0);
    RegionId: |api, value| region_of(api, key(Sort::Region.require(value)?))?, |it| Sort::Region.handle(it.data().as_ffi(), 0);
    TypeId: |_, value| TypeId(Sort::Type.require(value)?.id as u32), |ty| Sort::Type.handle(ty.0.into(), 0);
    AttrId: |_, value| AttrId(Sort::Attr.require(value)?.id as u32), |attr| Sort::Attr.handle(attr.0.into(), 0);
    Value: |_, value| value.clone();
    Handle: |_, value| value.handle().map_or_else(|| unsupported("gives something else where irscope needs a part of the IR"), Ok)?;
    i64: |_, value| integer(value)?;
    usize: |_, value| integer(value)? as usize;
    bool: |_, value| integer(value)? != 0;
    f64: |_, value| value.as_f64().unwrap_or(0.0);
    Rc<str>: |_, value| if let Value::String(text) = value { text.clone() } else { return fault("uses a null string") };
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(api: &Api, value: &Value) -> Result<Self> {
        value.items().iter().map(|item| api.get(item)).collect()
    }
}

/// A null handle, or an `optional`.
impl<T: FromValue> FromValue for Option<T> {
    fn from_value(api: &Api, value: &Value) -> Result<Self> {
        let is_optional = value.container() == Some(crate::cpp::Container::Optional);
        let inner = if is_optional { value.items().first() } else { Some(value) };
        inner.filter(|inner| !is_null(inner)).map(|inner| api.get(inner)).transpose()
    }
}

/// What a variable stands for in the IR.
pub(in crate::patterns) fn bound(api: &Api, value: &Value) -> Bound {
    let inner = if let ([only], false) = (value.items(), value.is_range()) { only } else { value };
    let values = || inner.items().iter().map(|item| Sort::Value.of(item).and_then(|_| api.get(item).ok())).collect();
    let found = match inner.handle() {
        Some(_) if Sort::Op.of(inner).is_some() => api.get(inner).ok().map(Bound::Op),
        Some(_) if Sort::Value.of(inner).is_some() => api.get(inner).ok().map(Bound::Value),
        Some(handle) if Sort::Use.of(inner).is_some() => op_of(api, handle).ok().map(Bound::Op),
        Some(_) => api.get(inner).ok().map(Bound::Type).or_else(|| api.get(inner).ok().map(Bound::Attr)),
        None if inner.items().is_empty() => None,
        None => Option::map(values(), Bound::Values),
    };
    found.unwrap_or_default()
}

fn op_text(ir: &Ir, op: OpId) -> String {
    let names =
        |values: &mut dyn Iterator<Item = ValueId>| values.map(|it| value_text(ir, it)).collect::<Vec<_>>().join(", ");
    let results = names(&mut ir[op].results().iter().copied().take(4));
    let equals = if results.is_empty() { "" } else { " = " };
    format!("{results}{equals}{}({})", ir.op_name(op), names(&mut ir[op].operands().take(12)))
}

pub(super) fn text(api: &Api, handle: Handle) -> String {
    let ir = &*api.rewriter.ir;
    let value = Value::Handle(handle);
    let is = |sort: Sort| sort.of(&value).is_some();
    let attr = |id: u64| ir.context.attr_preview(AttrId(id as u32), PRINTED_CHARACTERS);
    let name = |id: u64| ir.context.as_str(AttrId(id as u32)).unwrap_or("").to_owned();
    let text = match handle {
        _ if is(Sort::Op) || is(Sort::Adaptor) => op_of(api, handle).map(|op| op_text(ir, op)),
        _ if is(Sort::Value) => api.get(&value).map(|value: ValueId| {
            let ty = ir[value].ty().map(|ty| format!(" : {}", ir.context.quoted_type(ty)));
            value_text(ir, value) + &ty.unwrap_or_default()
        }),
        _ if is(Sort::Use) => use_of(api, handle).map(|at| format!("operand {} of {}", at.index, op_text(ir, at.op))),
        _ if is(Sort::Block) => {
            api.get(&value).map(|it: BlockId| ir[it].label().map_or("a block", |it| &ir[it]).to_owned())
        }
        _ if is(Sort::Region) => api.get(&value).map(|_: RegionId| "a region".to_owned()),
        _ if is(Sort::Type) => Ok(ir.context.quoted_type(TypeId(handle.id as u32))),
        _ if is(Sort::Attr) || is(Sort::AffineMap) => Ok(attr(handle.id)),
        _ if is(Sort::AffineExpr) => api.get(&value).map(|expr: crate::ir::AffineExpr| expr.to_string()),
        _ if is(Sort::NamedAttr) => Ok(format!("{} = {}", name(handle.extra.into()), attr(handle.id))),
        _ if is(Sort::Name) => Ok(name(handle.id)),
        _ if is(Sort::ApInt) => api.get(&value).map(|number: super::numbers::ApInt| number.signed().to_string()),
        _ if is(Sort::ApFloat) => Ok(format!("{:?}", f64::from_bits(handle.id))),
        _ => Ok(api.library.program.definition_of(handle.class).class.name.to_string()),
    };
    text.unwrap_or_else(|_| "erased".to_owned())
}
