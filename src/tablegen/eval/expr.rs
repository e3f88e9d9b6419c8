//! The value of an expression.

use super::{Env, Evaluator, Fault, Outcome, Slot};
use crate::source::{Span, did_you_mean};
use crate::tablegen::ast::{Expr, ExprKind, Operator, Range};
use crate::tablegen::names::Name;
use crate::tablegen::state::MAX_NESTING;
use crate::tablegen::text::TextBuilder;
use crate::tablegen::value::{DagArg, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn value(&mut self, expr: &'a Expr, env: Env) -> Value {
        let outcome = match &expr.kind {
            ExprKind::Constant(value) | ExprKind::Word(value, _) => Ok(value.clone()),
            _ => self.nested(expr.span, |this| this.compute(expr, env)),
        };
        let outcome = outcome.and_then(|value| match value {
            Value::Unknown => Err(Fault::Unknown),
            Value::List(_) | Value::Dag(_) if value.extent().depth > MAX_NESTING => {
                Err(format!("this value is nested over {MAX_NESTING} deep").into())
            }
            Value::List(_) | Value::Dag(_) if value.extent().has_unknown => {
                self.fault(Fault::Unknown, expr.span);
                Ok(value)
            }
            _ => Ok(value),
        });
        self.settle(outcome, expr.span)
    }

    fn values(&mut self, exprs: &'a [Expr], env: Env, span: Span) -> Outcome<Vec<Value>> {
        self.spend(exprs.len(), exprs.len() * size_of::<Value>(), span)?;
        Ok(exprs.iter().map(|expr| self.value(expr, env)).collect())
    }

    fn compute(&mut self, expr: &'a Expr, env: Env) -> Outcome {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Constant(value) | ExprKind::Word(value, _) => Ok(value.clone()),
            ExprKind::Invalid(error) => {
                self.made.report(error, Vec::new(), true);
                self.mark(error);
                Err(Fault::Unknown)
            }
            ExprKind::Slot(slot) => self.force(env.frame + slot, span),
            ExprKind::Field(name) => {
                let draft = self.drafts.get(env.draft).ok_or(Fault::Unknown)?;
                self.spend(draft.fields.len() / 32, 0, span)?;
                self.force(self.field(env.draft, *name).ok_or(Fault::Unknown)?.slot, span)
            }
            ExprKind::OwnRecord => Ok(Value::Record(self.drafts.get(env.draft).ok_or(Fault::Unknown)?.id)),
            ExprKind::OwnName => {
                let id = self.drafts.get(env.draft).ok_or(Fault::Unknown)?.id;
                self.spelled(&Value::Record(id)).map(Value::Text)
            }
            ExprKind::List(items, ty) => {
                self.spend(items.len(), 64 + items.len() * size_of::<Value>(), span)?;
                Ok(Value::list(items.iter().map(|item| self.typed(item, env, ty)).collect()))
            }
            ExprKind::Bits(items) => self.bits(items, env, span),
            ExprKind::Dag(items) => {
                self.spend(items.len(), 64 + items.len() * size_of::<DagArg>(), span)?;
                let mut args = items.iter().map(|item| DagArg {
                    value: self.value(&item.value, env),
                    name: item.name.clone(),
                    span: item.span,
                });
                Ok(Value::dag(args.next().ok_or(Fault::Unknown)?, args.collect(), span))
            }
            ExprKind::Instance(reference) => self.instance(reference, env),
            ExprKind::Member(record, name) => {
                let record = self.value(record, env);
                self.member(&record, *name, span)
            }
            ExprKind::BitRange(bits, ranges) => self.bit_range(bits, ranges, env),
            ExprKind::Element(list, index) => self.element(list, index, env),
            ExprKind::Slice(list, ranges) => {
                let list = self.value(list, env);
                let indices = self.numbers(ranges, env)?;
                self.slice(&list, &indices)
            }
            ExprKind::Ranges(ranges) => self.numbers(ranges, env).map(Value::list),
            ExprKind::Paste(parts) => self.paste(parts, env, span),
            ExprKind::Operator(operator @ (Operator::And | Operator::Or), _, operands) => {
                self.logic(*operator == Operator::And, operands, env)
            }
            ExprKind::Operator(operator, ty, operands) => {
                let operands = self.values(operands, env, span)?;
                self.operate(*operator, ty, &operands, span)
            }
            ExprKind::Choice(cases) => self.choose(cases, env),
            ExprKind::Map { keeps, slot, parts } => self.map(*keeps, env.frame + slot, parts, env),
            ExprKind::Fold { slots, parts } => self.fold(slots.map(|slot| env.frame + slot), parts, env),
        }
    }

    fn member(&mut self, record: &Value, name: Name, span: Span) -> Outcome {
        let &Value::Record(id) = record else { return Err(self.mismatch(record, "a record")) };
        let data = self.made.records.get(id).data();
        let found = data.fields.iter().position(|field| field.0 == name);
        let value = found.map(|index| data.fields[index].1.clone());
        self.spend(found.unwrap_or(data.fields.len() + self.drafts.len()) / 32, 0, span)?;
        if let Some(value) = value {
            return Ok(value);
        }
        let draft = self.drafts.iter().rposition(|draft| draft.id == id);
        if let Some(field) = draft.and_then(|draft| self.field(draft, name)) {
            return self.force(field.slot, span);
        }
        let record = self.made.records.get(id);
        let name = self.made.records.names.text(name);
        let hint = did_you_mean(name, record.fields().take(200).map(|field| field.0));
        Err(match record.flaw() {
            Some(_) => Fault::Unknown,
            None => format!("{} has no field `{name}`{hint}", self.describe(id)).into(),
        })
    }

    fn bits(&mut self, items: &'a [Expr], env: Env, span: Span) -> Outcome {
        let mut bits = Vec::new();
        for item in self.values(items, env, span)?.iter().rev() {
            match item {
                Value::Unset => bits.push(None),
                Value::Int(bit @ (0 | 1)) => bits.push(Some(*bit == 1)),
                Value::Bits(more) => {
                    self.spend(more.len() / 16, more.len(), span)?;
                    bits.extend(more.iter());
                }
                _ => return Err(self.mismatch(item, "a bit")),
            }
        }
        Ok(Value::Bits(bits.into()))
    }

    fn bit_range(&mut self, bits: &'a Expr, ranges: &'a [Range], env: Env) -> Outcome {
        let value = self.value(bits, env);
        let positions = self.numbers(ranges, env)?;
        let bit = |position| match &value {
            Value::Bits(bits) => Ok(bits[self.index(position, bits.len())?]),
            _ => Ok(Some(self.int(&value)? >> self.index(position, 64)? & 1 == 1)),
        };
        positions.iter().rev().map(bit).collect::<Outcome<_>>().map(Value::Bits)
    }

    fn element(&mut self, list: &'a Expr, index: &'a Expr, env: Env) -> Outcome {
        let list = self.value(list, env);
        match self.value(index, env) {
            Value::List(indices) => {
                self.spend(indices.len(), size_of_val(&*indices), index.span)?;
                self.slice(&list, &indices)
            }
            index => self.list(&list).and_then(|items| Ok(items[self.index(&index, items.len())?].clone())),
        }
    }

    fn slice(&self, list: &Value, indices: &[Value]) -> Outcome {
        let items = self.list(list)?;
        let picked = indices.iter().map(|index| Ok(items[self.index(index, items.len())?].clone()));
        picked.collect::<Outcome<_>>().map(Value::list)
    }

    /// The numbers in `ranges`. A list in place of a range gives its items.
    pub(super) fn numbers(&mut self, ranges: &'a [Range], env: Env) -> Outcome<Vec<Value>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let first = self.value(&range.first, env);
            if let (Value::List(items), None) = (&first, &range.last) {
                self.spend(items.len(), size_of_val(&**items), range.first.span)?;
                numbers.extend(items.iter().cloned());
                continue;
            }
            let first = self.int(&first)?;
            let last = range.last.as_ref().map_or(Ok(first), |last| self.int_of(last, env))?;
            let count = usize::try_from(first.abs_diff(last)).unwrap_or(usize::MAX).saturating_add(1);
            self.spend(count, count.saturating_mul(size_of::<Value>()), range.first.span)?;
            numbers.extend(
                (0..count as i64).map(|step| Value::Int(if first < last { first + step } else { first - step })),
            );
        }
        Ok(numbers)
    }

    fn paste(&mut self, parts: &'a [Expr], env: Env, span: Span) -> Outcome {
        self.spend(parts.len(), 0, span)?;
        let mut values: Vec<Value> = Vec::with_capacity(parts.len());
        for part in parts {
            values.push(match (&part.kind, values.first()) {
                (ExprKind::Word(_, global), Some(Value::List(_))) => self.value(global, env),
                _ => self.value(part, env),
            });
        }
        if matches!(values.first(), Some(Value::List(_))) {
            return self.join_lists(&values, span);
        }
        for value in values.iter_mut().filter(|value| value.as_text().is_none()) {
            *value = Value::Text(self.spelled(value)?);
        }
        self.join_texts(&values, span)
    }

    pub(super) fn join_texts(&mut self, parts: &[Value], span: Span) -> Outcome {
        let mut joined = TextBuilder::default();
        for part in parts {
            let text = self.text(part)?;
            self.spend(text.bytes() / 64, text.bytes() + 32, span)?;
            joined.push(text);
        }
        Ok(Value::Text(joined.finish()))
    }

    pub(super) fn join_lists(&mut self, parts: &[Value], span: Span) -> Outcome {
        let mut joined = Vec::new();
        for part in parts {
            // What is known of the list is still of use, and the unknown item marks the gap.
            let items = if *part == Value::Unknown { std::slice::from_ref(part) } else { self.list(part)? };
            self.spend(items.len() / 4, size_of_val(items) + 32, span)?;
            joined.extend_from_slice(items);
        }
        Ok(Value::list(joined))
    }

    /// `!and` or `!or`, which look no further than an operand that decides all bits.
    fn logic(&mut self, is_and: bool, operands: &'a [Expr], env: Env) -> Outcome {
        let decided = if is_and { 0 } else { -1 };
        let mut result = !decided;
        for operand in operands {
            self.spend(1, 0, operand.span)?;
            let number = self.int_of(operand, env)?;
            result = if is_and { result & number } else { result | number };
            if result == decided {
                break;
            }
        }
        Ok(Value::Int(result))
    }

    fn choose(&mut self, cases: &'a [Expr], env: Env) -> Outcome {
        for case in cases.chunks(2) {
            self.spend(1, 0, case[0].span)?;
            if case.len() == 1 || self.int_of(&case[0], env)? != 0 {
                return Ok(self.value(&case[case.len() - 1], env));
            }
        }
        Err("no condition of this `!cond` holds".into())
    }

    fn map(&mut self, keeps: bool, slot: usize, [sequence, body]: &'a [Expr; 2], env: Env) -> Outcome {
        let sequence = self.value(sequence, env);
        if !keeps && matches!(sequence, Value::Dag(_)) {
            return self.map_dag(&sequence, slot, body, env);
        }
        let items = self.list(&sequence)?;
        self.spend(items.len(), size_of_val(items), body.span)?;
        let mut results = Vec::new();
        for item in items {
            self.slots[slot] = Slot::Ready(item.clone());
            if !keeps {
                results.push(self.value(body, env));
            } else if *item == Value::Unknown || self.int_of(body, env)? != 0 {
                results.push(item.clone());
            }
        }
        Ok(Value::list(results))
    }

    fn fold(&mut self, slots: [usize; 2], [start, list, body]: &'a [Expr; 3], env: Env) -> Outcome {
        let mut result = self.value(start, env);
        let list = self.value(list, env);
        for item in self.list(&list)? {
            self.spend(1, 0, body.span)?;
            self.slots[slots[0]] = Slot::Ready(result);
            self.slots[slots[1]] = Slot::Ready(item.clone());
            result = self.value(body, env);
        }
        Ok(result)
    }
}
