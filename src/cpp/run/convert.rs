//! Implicit conversions, and how good each is for choosing an overload.
//!
//! The code has compiled, so a conversion that C++ would refuse never comes up. That allows one liberty: a handle
//! converts to a derived class if it is of it, since a native does not always know the static type of what it gives.

use std::rc::Rc;

use super::{Host, Machine, Runtime};
use crate::cpp::ast::Role;
use crate::cpp::overloads::{Choosing, Chosen, Cost};
use crate::cpp::program::ClassKind;
use crate::cpp::stop::{Result, fault, unsupported};
use crate::cpp::symbol::symbol;
use crate::cpp::types::{ClassId, Container, IntType, Type};
use crate::cpp::value::{Handle, Value};

const GENERIC: Cost = 1;
const NEAR: Cost = 2;
const FAR: Cost = 4;
const DOWNCAST: Cost = 14;
const USER_DEFINED: Cost = 20;

impl<H: Host> Machine<'_, H> {
    /// What converting `value` to `to` costs, if it can be done.
    pub fn conversion_cost(&mut self, value: &Value, to: &Type) -> Option<Cost> {
        self.cost(value, to, true)
    }

    pub(super) fn cost(&mut self, value: &Value, to: &Type, allows_user_defined: bool) -> Option<Cost> {
        let standard = self.nested(|machine| Ok(machine.standard_cost(value, to, allows_user_defined))).ok().flatten();
        standard.or_else(|| {
            allows_user_defined.then(|| self.user_conversion(value, to))?.map(|(cost, _)| USER_DEFINED + cost)
        })
    }

    fn standard_cost(&mut self, value: &Value, to: &Type, allows_user_defined: bool) -> Option<Cost> {
        Some(match (value, to) {
            (_, Type::Auto) | (Value::Missing(_), _) => GENERIC,
            (Value::Ref(place), _) => return self.cost(&place.get().ok()?, to, allows_user_defined),
            (Value::Bool(_), Type::Bool) | (Value::Status(_), Type::Status) | (Value::String(_), Type::String) => 0,
            (Value::Float(_), Type::Float)
            | (Value::Double(_), Type::Double)
            | (Value::Iterator(_), Type::Iterator) => 0,
            (Value::Callable(_), Type::Callable) | (Value::Pointer(_), Type::Pointer(_)) => 0,
            (Value::Int(_, from), Type::Int(to)) if from == to => 0,
            (Value::Int(_, from), Type::Int(to)) => NEAR + Cost::from(from.promoted() != *to),
            (Value::Float(_), Type::Double)
            | (Value::Double(_), Type::Float)
            | (Value::Iterator(_), Type::Pointer(_)) => NEAR,
            (Value::Handle(handle), Type::Class(class)) => return self.handle_cost(*handle, *class),
            (Value::Bool(_), Type::Int(_)) => FAR - 1,
            (_, Type::Int(_) | Type::Float | Type::Double | Type::Bool) if value.as_f64().is_some() => {
                FAR + Cost::from(*to == Type::Bool)
            }
            (Value::Handle(_) | Value::Pointer(_) | Value::Null, Type::Bool) => USER_DEFINED + FAR,
            (
                Value::Null,
                Type::Pointer(_)
                | Type::Callable
                | Type::String
                | Type::Container(Container::View | Container::Optional, _),
            ) => FAR,
            (Value::Null, Type::Class(class))
                if matches!(self.layout(*class).kind, ClassKind::Handle | ClassKind::Reference) =>
            {
                FAR
            }
            (Value::Status(_), Type::Container(Container::Optional, element)) if **element != Type::Status => NEAR,
            (Value::Aggregate(aggregate), _) if aggregate.ty == *to => 0,
            (Value::Aggregate(aggregate), _) if aggregate.ty == Type::Braces => {
                return self.braces_cost(&aggregate.items, to);
            }
            (Value::Aggregate(_), _) if let Some(cost) = self.aggregate_cost(value, to) => cost,
            (_, Type::Container(Container::Optional | Container::View, element)) if allows_user_defined => {
                USER_DEFINED + self.cost(value, element, true)?
            }
            _ => return None,
        })
    }

    fn handle_cost(&mut self, handle: Handle, to: ClassId) -> Option<Cost> {
        if handle.class == to || handle.class == ClassId::default() {
            return Some(0);
        }
        let layout = self.layout(handle.class);
        if let Some(distance) = layout.distance_to(to) {
            return Some(GENERIC + distance);
        } else if layout.root.is_none() || layout.root != self.layout(to).root {
            return None;
        }
        self.value_tests += u64::from(!handle.is_null);
        (handle.is_null || self.is_instance(handle, to).unwrap_or(false)).then_some(DOWNCAST)
    }

    fn aggregate_cost(&mut self, value: &Value, to: &Type) -> Option<Cost> {
        match (&value.ty(), to) {
            (Type::Class(from), Type::Class(to)) => Some(GENERIC + self.layout(*from).distance_to(*to)?),
            (Type::Class(class), Type::Callable) => {
                (!self.methods(*class, symbol!("operator()")).candidates.is_empty()).then_some(FAR)
            }
            (Type::Container(Container::Optional, _), Type::Status | Type::Bool) => {
                Some(USER_DEFINED + Cost::from(*to == Type::Bool))
            }
            (Type::Tuple(from), Type::Tuple(to)) if to.is_empty() || from.len() == to.len() => {
                self.worst_cost(value.items(), to.iter())
            }
            (Type::Container(from, own), Type::Container(kind, element))
                if (*from == Container::Optional) == (*kind == Container::Optional) =>
            {
                let sample = value.items().first().cloned().or_else(|| self.sample(own));
                let each = match sample.filter(|_| own != element) {
                    // One element is no list of lists.
                    Some(sample) if element.is_range() && !sample.is_range() => return None,
                    Some(sample) => self.cost(&sample, element, true)?,
                    None => 0,
                };
                Some(each + Cost::from(from != kind))
            }
            _ => None,
        }
    }

    /// A value of that type, for asking how the elements of an empty container would convert.
    fn sample(&mut self, ty: &Type) -> Option<Value> {
        match ty {
            Type::Class(class) => (self.layout(*class).kind != ClassKind::Struct).then(|| Handle::null(*class).into()),
            Type::Int(_) | Type::Float | Type::Double | Type::Bool | Type::String => {
                self.make(ty, Vec::new(), false).ok()
            }
            _ => None,
        }
    }

    fn worst_cost<'t>(&mut self, items: &[Value], types: impl Iterator<Item = &'t Type>) -> Option<Cost> {
        items.iter().zip(types).try_fold(NEAR, |worst, (item, ty)| Some(worst.max(self.cost(item, ty, true)?)))
    }

    fn braces_cost(&mut self, items: &[Value], to: &Type) -> Option<Cost> {
        match (items, to) {
            ([], Type::Container(..)) => Some(NEAR),
            ([], _) => Some(FAR),
            (_, Type::Tuple(types)) => self.worst_cost(items, types.iter()).filter(|_| types.len() == items.len()),
            (_, Type::Container(kind, element)) if *kind != Container::Optional => {
                let each = self.worst_cost(items, std::iter::repeat(&**element));
                each.or_else(|| match items {
                    [only] => self.cost(only, to, true),
                    [Value::Iterator(_), Value::Iterator(_)] => Some(USER_DEFINED),
                    _ => None,
                })
            }
            (_, Type::Class(class)) if self.layout(*class).kind == ClassKind::Struct => Some(USER_DEFINED),
            ([only], _) => Some(FAR + self.cost(only, to, true)?),
            (_, Type::Container(_, element)) => self.braces_cost(items, element),
            (_, Type::Class(class)) => {
                let constructors = self.methods(*class, symbol!(""));
                self.choose(&constructors, items, true).map(|_| USER_DEFINED)
            }
            _ => None,
        }
    }

    /// The constructor of `to` or the conversion operator of `value` that converts between them.
    fn user_conversion(&mut self, value: &Value, to: &Type) -> Chosen {
        let value = value.read(Value::clone).ok()?;
        if !matches!(to, Type::Class(_)) && !matches!(value.ty(), Type::Class(_)) {
            return None;
        }
        let choices = self.program.caches.borrow_mut().conversions.entry(to.clone()).or_default().clone();
        let find = &mut |machine: &mut Self| Ok(machine.find_user_conversion(&value, to));
        self.remembered(&choices, Choosing::Best, std::slice::from_ref(&value), find).ok()?
    }

    fn find_user_conversion(&mut self, value: &Value, to: &Type) -> Chosen {
        if let Type::Class(class) = to {
            let constructors = self.methods(*class, symbol!(""));
            let chosen = self.choose(&constructors, std::slice::from_ref(value), false);
            if let Some((cost, candidate)) = chosen.filter(|it| !it.1.function.is_explicit && it.1.distance == 0) {
                return Some((cost, candidate));
            }
        }
        let Type::Class(class) = value.ty() else { return None };
        let mut best: Chosen = None;
        for candidate in &self.methods(class, symbol!("operator")).candidates {
            let gives = self.within(&candidate.environment, |machine| machine.ty(&candidate.function.returns));
            let cost = match gives {
                Ok(Type::Status) if matches!(to, Type::Container(Container::Optional, _)) => Some(NEAR),
                Ok(ty) if ty == *to => Some(0),
                Ok(ty @ (Type::Class(_) | Type::Int(_))) if !candidate.function.is_explicit => {
                    self.sample(&ty).and_then(|sample| self.cost(&sample, to, false)).filter(|&cost| cost < DOWNCAST)
                }
                _ => None,
            };
            best = best.into_iter().chain(cost.map(|cost| (cost, candidate.clone()))).min_by_key(|it| it.0);
        }
        best
    }

    pub(super) fn convert_to(&mut self, value: Value, to: &Type) -> Result<Value> {
        match (&value, to) {
            (_, Type::Auto)
            | (Value::Bool(_), Type::Bool)
            | (Value::Status(_), Type::Status)
            | (Value::String(_), Type::String) => Ok(value),
            (Value::Handle(handle), Type::Class(class))
                if handle.class == *class || self.handle_cost(*handle, *class).is_some() =>
            {
                Ok(Handle { class: *class, ..*handle }.into())
            }
            (Value::Missing(_), _) | (Value::Callable(_), Type::Callable) | (Value::Void, Type::Void) => Ok(value),
            (Value::Int(number, _), Type::Int(ty)) => Ok(Value::Int(ty.wrap(*number), *ty)),
            (Value::Aggregate(aggregate), _) if aggregate.ty == *to => Ok(value),
            _ => self.nested(|machine| machine.convert_slowly(value, to)),
        }
    }

    fn convert_slowly(&mut self, value: Value, to: &Type) -> Result<Value> {
        if *to == Type::Void {
            return Ok(Value::Void);
        } else if value.ty() == Type::Braces {
            return self.make(to, value.items().to_vec(), true);
        } else if self.standard_cost(&value, to, true).is_none() {
            let Some((_, candidate)) = self.user_conversion(&value, to) else { return self.inconvertible(&value, to) };
            return match candidate.function.role {
                Role::Conversion => {
                    self.call_candidate(&candidate, None, value, Vec::new()).and_then(|it| self.convert(it, to))
                }
                _ => self.make(to, vec![value], false),
            };
        }
        Ok(match (&value, to) {
            (Value::Ref(_), _) => return self.convert(value, to),
            (_, Type::Bool) => self.truth(&value)?.into(),
            (Value::Aggregate(aggregate), Type::Status) => Value::Status(!aggregate.items.is_empty()),
            (Value::Float(_) | Value::Double(_), Type::Int(ty)) => truncate(value.as_f64().unwrap_or(0.0), *ty)?,
            (_, Type::Int(ty)) => Value::Int(ty.wrap(value.integer().map_or(0, |it| it.0)), *ty),
            (Value::Int(number, ty), Type::Float) => Value::Float(ty.widen(*number) as f32),
            (_, Type::Float) => Value::Float(value.as_f64().unwrap_or(0.0) as f32),
            (_, Type::Double) => Value::Double(value.as_f64().unwrap_or(0.0)),
            (Value::Null, Type::Class(class)) => Handle::null(*class).into(),
            (Value::Status(true), Type::Container(_, element)) if **element != Type::Status => {
                return fault("makes a `FailureOr` of `success()`, which has no value");
            }
            (Value::Null | Value::Status(false), Type::Container(_, element))
                if value.ty() != **element || **element == Type::Auto =>
            {
                Value::aggregate(to.clone(), Vec::new())
            }
            (_, Type::Container(..) | Type::Tuple(_)) => return self.convert_items(value, to),
            _ => value,
        })
    }

    fn convert_items(&mut self, value: Value, to: &Type) -> Result<Value> {
        let is_whole = matches!(value, Value::Aggregate(_)) && self.aggregate_cost(&value, to).is_some();
        let items = if is_whole { value.items() } else { std::slice::from_ref(&value) };
        self.charge(items.len())?;
        let ty = match (to, value.ty()) {
            (Type::Tuple(types), _) if types.is_empty() => return Ok(value),
            (Type::Container(kind, element), Type::Container(_, own)) if is_whole && **element == Type::Auto => {
                Type::Container(*kind, own)
            }
            (Type::Container(kind, element), own) if **element == Type::Auto => Type::Container(*kind, Rc::new(own)),
            _ => to.clone(),
        };
        let type_at = |index: usize| if let Type::Tuple(types) = &ty { &types[index] } else { ty.element() };
        let items = items
            .iter()
            .enumerate()
            .map(|(index, item)| self.convert(item.clone(), type_at(index)))
            .collect::<Result<_>>()?;
        match ty.container() {
            Some(Container::Set { .. } | Container::Map { .. }) => self.collect(&ty, items),
            _ => Ok(Value::aggregate(ty, items)),
        }
    }

    fn inconvertible<T>(&mut self, value: &Value, to: &Type) -> Result<T> {
        unsupported(format!(
            "needs a conversion from {} to {}, which irscope does not have",
            self.type_name(&value.ty()),
            self.type_name(to)
        ))
    }

    fn has_operator_bool(&mut self, class: ClassId) -> bool {
        let layout = self.layout(class);
        let known = layout.has_operator_bool.get().copied();
        let has = known
            .unwrap_or_else(|| matches!(self.user_conversion(&Handle::null(class).into(), &Type::Bool), Some((0, _))));
        *layout.has_operator_bool.get_or_init(|| has)
    }

    /// `value` where a condition is wanted.
    pub(super) fn truth(&mut self, value: &Value) -> Result<bool> {
        match value {
            Value::Bool(holds) => Ok(*holds),
            Value::Ref(place) => self.truth(&place.get()?),
            Value::Missing(_) => value.known().map(|_| false),
            Value::Null => Ok(false),
            Value::Handle(handle) if handle.is_null => Ok(false),
            Value::Handle(handle) if handle.sort != 0 && !self.has_operator_bool(handle.class) => Ok(true),
            Value::Pointer(_) | Value::Callable(_) | Value::Iterator(_) | Value::String(_) => Ok(true),
            _ if let Some(number) = value.as_f64() => Ok(number != 0.0),
            _ if value.container() == Some(Container::Optional) => Ok(!value.items().is_empty()),
            _ => match (self.user_conversion(value, &Type::Bool), value) {
                (Some((0, candidate)), _) => {
                    Ok(matches!(self.call_candidate(&candidate, None, value.clone(), Vec::new())?, Value::Bool(true)))
                }
                (_, Value::Handle(_)) => Ok(true),
                _ => self.inconvertible(value, &Type::Bool),
            },
        }
    }
}

fn truncate(value: f64, ty: IntType) -> Result<Value> {
    let whole = value as i128;
    match value.is_finite() && ty.widen(ty.wrap(whole as i64)) == whole {
        true => Ok(Value::Int(whole as i64, ty)),
        false => fault(format!("converts {value} to an integer type that cannot hold it")),
    }
}
