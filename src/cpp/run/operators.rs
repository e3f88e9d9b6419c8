//! Binary operators.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Host, Machine, Runtime};
use crate::cpp::ast::{OPERATORS, Operator};
use crate::cpp::overloads::{Candidate, Overloads};
use crate::cpp::program::Item;
use crate::cpp::stop::{Result, fault, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{Container, IntType, Type};
use crate::cpp::value::{Cursor, Handle, Value};

fn compared(operator: Operator, order: Option<Ordering>) -> Value {
    Value::Bool(match operator {
        Operator::Equal => order.is_some_and(Ordering::is_eq),
        Operator::Less => order.is_some_and(Ordering::is_lt),
        Operator::LessEqual => order.is_some_and(Ordering::is_le),
        Operator::Greater => order.is_some_and(Ordering::is_gt),
        Operator::GreaterEqual => order.is_some_and(Ordering::is_ge),
        _ => !order.is_some_and(Ordering::is_eq),
    })
}

fn integers(operator: Operator, (lhs, own): (i64, IntType), (rhs, other): (i64, IntType)) -> Result<Value> {
    let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
    let ty = if is_shift { own.promoted() } else { own.common(other) };
    let a = ty.widen(ty.wrap(lhs));
    let b = if is_shift { other.widen(rhs) } else { ty.widen(ty.wrap(rhs)) };
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a.wrapping_mul(b),
        Operator::Divide | Operator::Remainder if b == 0 => return fault("divides by zero"),
        Operator::Divide => a / b,
        Operator::Remainder => a % b,
        _ if is_shift && !(0..ty.bits.into()).contains(&b) => {
            return fault(format!("shifts an integer of {} bits by {b}", ty.bits));
        }
        Operator::ShiftLeft => a << b,
        Operator::ShiftRight => a >> b,
        Operator::BitAnd => a & b,
        Operator::BitOr => a | b,
        Operator::BitXor => a ^ b,
        _ => return Ok(compared(operator, Some(a.cmp(&b)))),
    };
    Ok(Value::Int(ty.wrap(result as i64), ty))
}

fn floats(operator: Operator, a: f64, b: f64, is_single: bool) -> Option<Value> {
    // One operation on floats is exact enough in a double to round as it would by itself.
    let round = |value: f64| if is_single { f64::from(value as f32) } else { value };
    let (a, b) = (round(a), round(b));
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        _ => return operator.is_comparison().then(|| compared(operator, a.partial_cmp(&b))),
    };
    Some(if is_single { Value::Float(result as f32) } else { Value::Double(result) })
}

impl<H: Host> Machine<'_, H> {
    pub(super) fn binary(&mut self, operator: Operator, lhs: &Value, rhs: &Value) -> Result<Value> {
        let (a, b) = (lhs.known()?, rhs.known()?);
        match (operator, &a, &b) {
            (Operator::Comma, ..) => Ok(rhs.clone()),
            // The flags of an enum stay that enum.
            (Operator::BitAnd | Operator::BitOr | Operator::BitXor, Value::Handle(flags), Value::Handle(other))
                if flags.class == other.class && flags.sort == 0 =>
            {
                let bits = integers(operator, (flags.id as i64, IntType::LONG), (other.id as i64, IntType::LONG))?;
                Ok(Handle { id: bits.integer().map_or(0, |it| it.0 as u64), ..*flags }.into())
            }
            _ if let Some((a, b)) = a.integer().zip(b.integer()) => integers(operator, a, b),
            _ if let Some((x, y)) = a.as_f64().zip(b.as_f64()) => {
                let is_single = !matches!(a, Value::Double(_)) && !matches!(b, Value::Double(_));
                floats(operator, x, y, is_single).map_or_else(|| self.no_operator(operator, &a, &b), Ok)
            }
            (Operator::Equal | Operator::NotEqual, ..) => {
                Ok(Value::Bool(self.equal(&a, &b)? == (operator == Operator::Equal)))
            }
            (Operator::Add, Value::String(_), Value::String(_) | Value::Int(_, IntType::CHAR))
            | (Operator::Add, Value::Int(_, IntType::CHAR), Value::String(_)) => {
                let text = self.text(&a) + &self.text(&b);
                self.charge(text.len()).map(|()| text.into())
            }
            (Operator::Add | Operator::Subtract, Value::Iterator(cursor), _) if let Some((offset, _)) = b.integer() => {
                let index = if operator == Operator::Add {
                    cursor.index.saturating_add(offset)
                } else {
                    cursor.index.saturating_sub(offset)
                };
                Ok(Value::Iterator(Rc::new(Cursor { index, ..(**cursor).clone() })))
            }
            (_, Value::Iterator(a), Value::Iterator(b)) => {
                integers(operator, (a.index, IntType::LONG), (b.index, IntType::LONG))
            }
            _ if operator.is_comparison()
                && let Some(order) = self.order(&a, &b)? =>
            {
                Ok(compared(operator, Some(order)))
            }
            _ => self.overloaded(operator, lhs, rhs)?.map_or_else(|| self.no_operator(operator, &a, &b), Ok),
        }
    }

    /// The order of strings, and of containers and tuples by their items.
    fn order(&mut self, a: &Value, b: &Value) -> Result<Option<Ordering>> {
        if let (Some(a), Some(b)) = (a.as_str(), b.as_str()) {
            return Ok(Some(a.cmp(b)));
        } else if [a, b].iter().any(|it| !matches!(it.ty(), Type::Container(..) | Type::Tuple(_))) {
            return Ok(None);
        }
        for (a, b) in a.items().iter().zip(b.items()) {
            if !self.are_equal(a, b)? {
                return Ok(Some(if self.is_less(a, b)? { Ordering::Less } else { Ordering::Greater }));
            }
        }
        Ok(Some(a.items().len().cmp(&b.items().len())))
    }

    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Result<bool> {
        let is_optional = |value: &Value| value.container() == Some(Container::Optional);
        let is_list = |value: &Value| matches!(value.ty(), Type::Container(..) | Type::Tuple(_) | Type::Braces);
        match (a, b) {
            (Value::Null, Value::Null) => Ok(true),
            (Value::Null, other) | (other, Value::Null) => self.truth(other).map(|holds| !holds),
            (Value::Status(a), Value::Status(b)) => Ok(a == b),
            (Value::String(a), Value::String(b)) => Ok(a == b),
            (Value::Pointer(a), Value::Pointer(b)) => Ok(a.is_same(b)),
            (Value::Iterator(a), Value::Iterator(b)) => Ok(a.index == b.index),
            _ if a.as_f64().is_some() && b.as_f64().is_some() => {
                self.binary(Operator::Equal, a, b).and_then(|it| self.truth(&it))
            }
            (optional, other) | (other, optional) if is_optional(optional) && !is_optional(other) => {
                optional.items().first().map_or(Ok(false), |value| self.are_equal(value, other))
            }
            _ if is_list(a) && is_list(b) => {
                let mut pairs = a.items().iter().zip(b.items());
                pairs.try_fold(a.items().len() == b.items().len(), |all, (a, b)| Ok(all && self.are_equal(a, b)?))
            }
            (Value::Handle(x), Value::Handle(y)) if x.is_null || y.is_null => Ok(x.is_null == y.is_null),
            _ => self.equal_by_class(a, b),
        }
    }

    fn equal_by_class(&mut self, a: &Value, b: &Value) -> Result<bool> {
        for (a, b) in [(a, b), (b, a)] {
            if let Some(answer) = self.overloaded(Operator::Equal, a, b)? {
                return self.truth(&answer);
            } else if let (Value::Handle(a), Value::Handle(b)) = (a, b)
                && a.sort == b.sort
            {
                return Ok(a.is_same(*b));
            }
        }
        for (a, b) in [(a, b), (b, a)] {
            if matches!(a.ty(), Type::Class(_) | Type::Container(..))
                && a.ty() != b.ty()
                && self.cost(b, &a.ty(), true).is_some()
            {
                return self.convert_to(b.clone(), &a.ty()).and_then(|b| self.are_equal(a, &b));
            }
        }
        self.no_operator(Operator::Equal, a, b)
    }

    /// The result of a member or a free `operator+` and the like, if there is one that fits.
    fn overloaded(&mut self, operator: Operator, lhs: &Value, rhs: &Value) -> Result<Option<Value>> {
        thread_local!(static NAMES: [Symbol; OPERATORS.len()] = OPERATORS.map(|it| Symbol::new(&format!("operator{}", it.1))));
        let name = NAMES.with(|names| names[operator as usize]);
        let (ty, handle) = lhs.read(|it| (it.ty(), it.handle().filter(|handle| !handle.is_null)))?;
        for is_derived in [false, true] {
            let class = match is_derived {
                false => self.program.class_of_type(&ty),
                true => handle.and_then(|handle| self.host.dynamic_class(handle)),
            };
            let Some(methods) = class.map(|class| self.methods(class, name)) else { continue };
            if let Some((_, chosen)) = self.choose(&methods, std::slice::from_ref(rhs), true) {
                let this = Value::Ref(lhs.clone().into_lvalue());
                return self.call_candidate(&chosen, Some(&methods), this, vec![rhs.clone()]).map(Some);
            }
        }
        let free = self.free_operators(name);
        let arguments = [lhs.clone(), rhs.clone()];
        match self.choose(&free, &arguments, false) {
            Some((_, chosen)) => self.call_candidate(&chosen, Some(&free), Value::Void, arguments.into()).map(Some),
            None => Ok(None),
        }
    }

    fn free_operators(&self, name: Symbol) -> Rc<Overloads> {
        let program = self.program;
        if let Some(known) = program.caches.borrow().operators.get(&name) {
            return known.clone();
        }
        let entries = program.entries(name).iter().filter(|entry| program.scope(entry.scope).class.is_none());
        let candidates = entries.filter_map(|entry| {
            let Item::Function(function) = &entry.item else { return None };
            let environment = program.environment(entry.scope, entry.file, None, Vec::new());
            Some(Candidate { function: function.clone(), environment, distance: 0 })
        });
        let free = Rc::new(Overloads::new(name, candidates.collect()));
        program.caches.borrow_mut().operators.insert(name, free.clone());
        free
    }

    fn no_operator<T>(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<T> {
        let (a, b) = (self.type_name(&a.ty()), self.type_name(&b.ty()));
        unsupported(format!("needs `{a} {} {b}`, which irscope does not have", operator.spelling()))
    }
}
