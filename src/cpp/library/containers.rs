//! Vectors, sets, maps, optionals, tuples and iterators.

use std::rc::Rc;

use super::Native;
use crate::cpp::run::{Call, Runtime};
use crate::cpp::stop::{Result, fault, unsupported};
use crate::cpp::types::{Container, Type};
use crate::cpp::value::{Cursor, Lvalue, Value};

pub fn cursor(container: Lvalue, index: usize) -> Value {
    Value::Iterator(Rc::new(Cursor { container, index: index as i64, is_reversed: false }))
}

/// The element that an iterator is at, as an lvalue.
pub fn at_cursor(cursor: &Cursor) -> Result<Value> {
    let length = cursor.container.get()?.items().len() as i64;
    if !(0..length).contains(&cursor.index) {
        return fault(format!("reads through an iterator at index {} of a range of {length}", cursor.index));
    }
    let index = if cursor.is_reversed { length - 1 - cursor.index } else { cursor.index };
    Value::Ref(cursor.container.clone()).item(index as usize)
}

/// The elements from `first` up to the index `last`.
pub fn between(first: &Cursor, last: i64) -> Result<Vec<Value>> {
    let container = first.container.get()?;
    let mut items = container.items().to_vec();
    if first.is_reversed {
        items.reverse();
    }
    part(&items, first.index, last.saturating_sub(first.index)).map(<[Value]>::to_vec)
}

fn part(items: &[Value], start: i64, count: i64) -> Result<&[Value]> {
    let range = || items.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(count).ok()?);
    range()
        .map_or_else(|| fault(format!("takes {count} elements from index {start} of a range of {}", items.len())), Ok)
}

/// Where `key` is in a set or a map, or else where it would go.
fn search(runtime: &mut dyn Runtime, container: &Value, key: &Value) -> Result<std::result::Result<usize, usize>> {
    let is_map = matches!(container.container(), Some(Container::Map { .. }));
    let is_sorted =
        matches!(container.container(), Some(Container::Map { is_sorted: true } | Container::Set { is_sorted: true }));
    runtime.charge(container.items().len() / 16)?;
    for (index, item) in container.items().iter().enumerate() {
        let own = if is_map { item.items().first().unwrap_or(item) } else { item };
        let is_equal = match (own, key) {
            (Value::Handle(a), Value::Handle(b)) if a.sort == b.sort => a.is_same(*b),
            (Value::Int(a, _), Value::Int(b, _)) => a == b,
            _ => runtime.are_equal(own, key)?,
        };
        if is_equal {
            return Ok(Ok(index));
        } else if is_sorted && runtime.is_less(key, own)? {
            return Ok(Err(index));
        }
    }
    Ok(Err(container.items().len()))
}

/// Adds `item` to a set or a map unless its key is there. Gives its index, and whether it is new.
pub fn insert_key(runtime: &mut dyn Runtime, place: &Lvalue, item: Value) -> Result<(usize, bool)> {
    let container = place.get()?;
    let item = runtime.convert(item, container.ty().element())?;
    let is_map = matches!(container.container(), Some(Container::Map { .. }));
    let found = search(runtime, &container, if is_map { item.items().first().unwrap_or(&item) } else { &item })?;
    drop(container);
    match found {
        Ok(index) => Ok((index, false)),
        Err(index) => runtime.edit(place, &mut |items| items.insert(index, item.clone())).map(|()| (index, true)),
    }
}

fn find_key(runtime: &mut dyn Runtime, call: &Call) -> Result<Value> {
    let container = call.object()?;
    let ty = container.ty();
    let key_type = match (ty.container(), ty.element()) {
        (Some(Container::Map { .. }), Type::Tuple(types)) => types.first().unwrap_or(&Type::Auto),
        (_, element) => element,
    };
    let key = runtime.convert(call.value(0), key_type)?;
    Ok(cursor(call.place(), search(runtime, &container, &key)?.unwrap_or(container.items().len())))
}

fn push(runtime: &mut dyn Runtime, call: &Call, item: Value) -> Result<Value> {
    let mut item = Some(item);
    runtime.edit(&call.place(), &mut |items| items.extend(item.take()))?;
    call.this.item(length(call)? - 1)
}

fn length(call: &Call) -> Result<usize> {
    call.this.read(|it| it.items().len())
}

fn element_type(call: &Call) -> Result<Type> {
    Ok(call.object()?.ty().element().clone())
}

fn end_item(call: &Call, name: &str, index: fn(usize) -> usize) -> Result<Value> {
    match length(call)? {
        0 => fault(format!("calls `{name}` on an empty range")),
        length => call.this.item(index(length)),
    }
}

fn splice(runtime: &mut dyn Runtime, call: &mut Call) -> Result<Value> {
    let element = element_type(call)?;
    part(call.object()?.items(), call.int(0), call.int(1))?;
    let added = runtime.elements(&call.value(2))?.into_iter().map(|item| runtime.convert(item, &element));
    let mut added = added.collect::<Result<Vec<_>>>()?;
    let range = call.index(0)..call.index(0) + call.index(1);
    runtime.edit(&call.place(), &mut |items| _ = items.splice(range.clone(), added.drain(..))).map(Value::from)
}

fn reversed(call: &Call, index: usize) -> Result<Value> {
    Ok(Value::Iterator(Rc::new(Cursor { container: call.place(), index: index as i64, is_reversed: true })))
}

/// A view of lvalues, so that changing an element changes what it came from.
pub fn view(items: Vec<Value>) -> Value {
    Value::aggregate(Type::Container(Container::View, Rc::default()), items)
}

fn zip(runtime: &mut dyn Runtime, ranges: &[Value], must_agree: bool) -> Result<Value> {
    let columns = ranges.iter().map(|range| runtime.elements(range)).collect::<Result<Vec<_>>>()?;
    let shortest = columns.iter().map(Vec::len).min().unwrap_or(0);
    if let Some(longer) = columns.iter().find(|column| must_agree && column.len() != shortest) {
        return fault(format!("zips ranges of {shortest} and {} elements, which must be equally long", longer.len()));
    }
    Ok(view((0..shortest).map(|row| Value::tuple(columns.iter().map(|it| it[row].clone()).collect())).collect()))
}

/// A merge sort, since a comparison that is no order must not make it panic.
fn sorted(runtime: &mut dyn Runtime, mut items: Vec<Value>, less: &Value) -> Result<Vec<Value>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let later = items.split_off(items.len() / 2);
    let mut earlier = sorted(runtime, items, less)?.into_iter().peekable();
    let mut merged = Vec::new();
    for item in sorted(runtime, later, less)? {
        while let Some(next) = earlier.peek() {
            let answer = runtime.invoke(less, vec![item.clone(), next.clone()])?;
            if runtime.is_true(&answer)? {
                break;
            }
            merged.extend(earlier.next());
        }
        merged.push(item);
    }
    merged.extend(earlier);
    Ok(merged)
}

fn iterator(value: &Value) -> Result<&Cursor> {
    if let Value::Iterator(cursor) = value {
        Ok(cursor)
    } else {
        unsupported("uses an iterator that irscope cannot follow")
    }
}

pub(super) const NATIVES: &[Native] = &[
    ("size_t __range::size()", |_, call| length(call).map(Value::size)),
    ("bool __range::empty()", |_, call| Ok((length(call)? == 0).into())),
    ("auto &__range::front()", |_, call| end_item(call, "front", |_| 0)),
    ("auto &__range::back()", |_, call| end_item(call, "back", |length| length - 1)),
    ("auto &__range::__at(size_t index)", |_, call| call.this.item(call.index(0))),
    ("auto __range::begin()", |_, call| Ok(cursor(call.place(), 0))),
    ("auto __range::end()", |_, call| Ok(cursor(call.place(), length(call)?))),
    ("auto __range::rbegin()", |_, call| reversed(call, 0)),
    ("auto __range::rend()", |_, call| reversed(call, length(call)?)),
    ("auto __range::slice(int64_t start, int64_t count)", |runtime, call| {
        let whole = call.object()?;
        let items = part(whole.items(), call.int(0), call.int(1))?;
        runtime.charge(items.len())?;
        Ok(Value::aggregate(Type::Container(Container::View, element_type(call)?.into()), items.to_vec()))
    }),
    ("void __range::__splice(int64_t start, int64_t removed, auto added)", splice),
    ("auto __range::__element(...)", |runtime, call| runtime.construct(&element_type(call)?, call.arguments.clone())),
    ("void SmallVector::push_back(auto element)", |runtime, call| {
        let item = runtime.convert(call.value(0), &element_type(call)?)?;
        push(runtime, call, item)
    }),
    ("auto &SmallVector::emplace_back(...)", |runtime, call| {
        let item = runtime.construct(&element_type(call)?, std::mem::take(&mut call.arguments))?;
        push(runtime, call, item)
    }),
    ("auto __keyed::find(auto key)", |runtime, call| find_key(runtime, call)),
    ("auto __keyed::__insert(auto element)", |runtime, call| {
        let (index, is_new) = insert_key(runtime, &call.place(), call.value(0))?;
        Ok(Value::tuple(vec![cursor(call.place(), index), is_new.into()]))
    }),
    ("bool optional::has_value()", |_, call| Ok((length(call)? > 0).into())),
    ("auto &optional::emplace(...)", |runtime, call| {
        let item = runtime.construct(&element_type(call)?, std::mem::take(&mut call.arguments))?;
        runtime.edit(&call.place(), &mut Vec::clear)?;
        push(runtime, call, item)
    }),
    ("auto make_optional(auto value)", |_, call| Ok(Value::optional(Some(call.value(0))))),
    ("auto &get(auto &&tuple)", |_, call| match call.ty(0) {
        Type::Constant(index) => call.arguments[0].item(*index as usize),
        _ => unsupported("takes a part of a tuple or a variant by its type"),
    }),
    ("auto make_tuple(...)", |_, call| Ok(Value::tuple((0..call.arguments.len()).map(|at| call.value(at)).collect()))),
    ("auto tie(...)", |_, call| Ok(Value::tuple(std::mem::take(&mut call.arguments)))),
    ("LogicalResult success(bool isSuccess = true)", |_, call| Ok(Value::Status(call.flag(0)))),
    ("LogicalResult failure(bool isFailure = true)", |_, call| Ok(Value::Status(!call.flag(0)))),
    ("bool succeeded(LogicalResult result)", |_, call| Ok(matches!(call.value(0), Value::Status(true)).into())),
    ("bool failed(LogicalResult result)", |_, call| Ok(matches!(call.value(0), Value::Status(false)).into())),
    ("auto __view(auto &&range)", |runtime, call| runtime.elements(&call.arguments[0]).map(view)),
    ("auto make_range(auto first, auto last)", |runtime, call| {
        let (first, last) = (call.value(0), iterator(&call.value(1))?.index);
        let first = iterator(&first)?;
        runtime.charge(last.saturating_sub(first.index).max(0) as usize)?;
        (first.index..last).map(|index| at_cursor(&Cursor { index, ..first.clone() })).collect::<Result<_>>().map(view)
    }),
    ("auto reverse(auto &&range)", |runtime, call| {
        Ok(view(runtime.elements(&call.arguments[0])?.into_iter().rev().collect()))
    }),
    ("auto zip(...)", |runtime, call| zip(runtime, &call.arguments, false)),
    ("auto zip_first(...)", |runtime, call| zip(runtime, &call.arguments, false)),
    ("auto zip_equal(...)", |runtime, call| zip(runtime, &call.arguments, true)),
    ("auto enumerate(...)", |runtime, call| {
        let count = runtime.elements(&call.value(0))?.len();
        call.arguments.insert(0, Value::list((0..count).map(Value::size)));
        zip(runtime, &call.arguments, true)
    }),
    ("auto concat(...)", |runtime, call| {
        let parts = call.arguments.iter().map(|range| runtime.elements(range)).collect::<Result<Vec<_>>>()?;
        runtime.charge(parts.iter().map(Vec::len).sum()).map(|()| view(parts.concat()))
    }),
    ("auto __sorted(auto range, auto less)", |runtime, call| {
        let items = runtime.elements(&call.value(0))?.into_iter().map(Value::load).collect::<Result<_>>()?;
        sorted(runtime, items, &call.value(1)).map(Value::list)
    }),
    ("bool __is_range(auto value)", |_, call| Ok(call.value(0).is_range().into())),
    ("bool __is_braces(auto value)", |_, call| Ok((call.value(0).ty() == Type::Braces).into())),
    ("bool __derives()", |runtime, call| {
        Ok(runtime.derives_from(call.class_argument(0)?, call.class_argument(1)?).into())
    }),
    ("int64_t __index(auto iterator)", |_, call| Ok(iterator(&call.value(0))?.index.into())),
    ("auto __fault(StringRef words)", |_, call| fault(call.str(0))),
    ("auto __unsupported(StringRef words)", |_, call| unsupported(call.str(0))),
];
