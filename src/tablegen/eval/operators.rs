//! The `!` operators on numbers, strings, lists and records.

use super::{Evaluator, Fault, Outcome};
use crate::sort::Sort;
use crate::source::Span;
use crate::tablegen::ast::{Operator, Type};
use crate::tablegen::text::TextBuilder;
use crate::tablegen::value::Value;
use regex_lite::{Regex, RegexBuilder};
use std::cmp::Ordering;

impl Evaluator<'_> {
    /// The parser has seen to the number of operands.
    pub(super) fn operate(&mut self, operator: Operator, ty: &Type, operands: &[Value], span: Span) -> Outcome {
        use Operator::*;
        // Most look at all of a string or a list, and make one that is no larger.
        if !matches!(operator, Head | Size | Empty | Initialized | ListConcat | StrConcat) {
            let size = operands.iter().fold(0usize, |size, it| size.saturating_add(it.extent().size as usize));
            self.spend(size / 4, size.saturating_mul(size_of::<Value>()), span)?;
        }
        let first = operands.first().unwrap_or(&Value::Unset);
        Ok(match (operator, operands) {
            (Add | Sub | Mul | Div | Xor | Shl | Sra | Srl, [_, rest @ ..]) => {
                let step = |left, right| arithmetic(operator, left, self.int(right)?);
                Value::Int(rest.iter().try_fold(self.int(first)?, step)?)
            }
            (Not, _) => (self.int(first)? == 0).into(),
            (LogTwo, _) => {
                Value::Int(self.int(first)?.checked_ilog2().ok_or("`!logtwo` needs a number over 0")?.into())
            }
            (Eq | Ne, [Value::Record(left), Value::Record(right)]) => ((left == right) == (operator == Eq)).into(),
            (Eq, [left, right]) => self.compare(left, right)?.is_eq().into(),
            (Ne, [left, right]) => self.compare(left, right)?.is_ne().into(),
            (Lt, [left, right]) => self.compare(left, right)?.is_lt().into(),
            (Le, [left, right]) => self.compare(left, right)?.is_le().into(),
            (Gt, [left, right]) => self.compare(left, right)?.is_gt().into(),
            (Ge, [left, right]) => self.compare(left, right)?.is_ge().into(),
            (Size, _) => Value::Int(self.size(first)? as i64),
            (Empty, _) => (self.size(first)? == 0).into(),
            (StrConcat, _) => self.join_texts(operands, span)?,
            (ListConcat, _) => self.join_lists(operands, span)?,
            (Interleave | Subst | Substr | Find | ToLower | ToUpper | Match | Repr, _) => {
                self.on_texts(operator, operands, span)?
            }
            (ListSplat | ListRemove | ListFlatten | Range | Head | Tail, _) => {
                self.on_lists(operator, operands, span)?
            }
            (Cast | IsA | Exists | Instances | Initialized, _) => self.on_types(operator, ty, first, span)?,
            _ => self.on_dags(operator, ty, operands, span)?,
        })
    }

    fn compare(&self, left: &Value, right: &Value) -> Outcome<Ordering> {
        match left {
            Value::Text(left) => Ok(left.as_str().cmp(self.text(right)?)),
            Value::Record(_) if !matches!(right, Value::Record(_)) => Err(self.mismatch(right, "a record")),
            _ => Ok(self.int(left)?.cmp(&self.int(right)?)),
        }
    }

    fn size(&self, value: &Value) -> Outcome<usize> {
        match value {
            Value::Text(text) => Ok(text.len()),
            Value::List(items) => Ok(items.len()),
            Value::Dag(dag) => Ok(dag.args.len()),
            _ => Err(self.mismatch(value, "a string, a list or a dag")),
        }
    }

    fn on_texts(&mut self, operator: Operator, operands: &[Value], span: Span) -> Outcome {
        use Operator::*;
        Ok(match (operator, operands) {
            (Interleave, [list, separator]) => {
                let mut parts = Vec::new();
                for item in self.list(list)? {
                    parts.extend((!parts.is_empty()).then(|| separator.clone()));
                    parts.push(Value::Text(self.spelled(item)?));
                }
                self.join_texts(&parts, span)?
            }
            (Subst, [from, to, Value::Text(text)]) if !matches!(from, Value::Record(_)) => {
                let [from, to] = [self.text(from)?, self.text(to)?];
                let bytes = text.matches(from.as_str()).count().saturating_mul(to.bytes() + 16);
                self.spend(bytes / 64, bytes, span)?;
                Value::Text(text.replaced(from, to))
            }
            (Subst, [from, to, value]) => (if value == from { to } else { value }).clone(),
            (Substr, [text, start, length @ ..]) => {
                let text = self.text(text)?;
                let start = self.index(start, text.len() + 1)?;
                let length = length.first().map_or(Ok(i64::MAX), |length| self.int(length))?;
                let length =
                    usize::try_from(length.min(text.len() as i64)).or(Err("the length must not be negative"))?;
                let mut part = TextBuilder::default();
                part.push_part(text, start..start + length);
                Value::Text(part.finish())
            }
            (Find, [text, wanted, start @ ..]) => {
                let text = self.text(text)?;
                let start = start.first().map_or(Ok(0), |start| self.index(start, text.len() + 1))?;
                let start = text.ceil_char_boundary(start);
                Value::Int(text[start..].find(self.text(wanted)?.as_str()).map_or(-1, |at| (start + at) as i64))
            }
            (ToLower, [text]) => Value::Text(self.text(text)?.to_ascii_lowercase().into()),
            (ToUpper, [text]) => Value::Text(self.text(text)?.to_ascii_uppercase().into()),
            (Match, [text, pattern]) => {
                let text = self.text(text)?;
                self.regex(pattern, text.len(), span)?.is_match(text).into()
            }
            (_, operands) => Value::Text(self.repr(operands.first().ok_or(Fault::Unknown)?, span)?.into()),
        })
    }

    /// A pattern that will be tried on that many bytes.
    fn regex(&mut self, pattern: &Value, bytes: usize, span: Span) -> Outcome<Regex> {
        let pattern = self.text(pattern)?;
        let states = if pattern.contains('{') { 500 } else { pattern.len() };
        self.spend(200 + bytes.saturating_mul(states) / 8, 0, span)?;
        let regex = RegexBuilder::new(pattern).size_limit(16 << 10).build();
        regex.map_err(|error| format!("this is no regular expression: {error}").into())
    }

    /// A record is shown with its fields, though without their types.
    pub(super) fn repr(&mut self, value: &Value, span: Span) -> Outcome<String> {
        let fields = self.made.records.of(value).map(|record| record.data().fields.clone());
        let mut shown = String::new();
        for (name, part) in [(None, value)].into_iter().chain(fields.iter().flatten().map(|it| (Some(it.0), &it.1))) {
            let size = self.shown_size(part, span)?;
            self.spend(size / 16, size, span)?;
            let records = &self.made.records;
            shown += &match name {
                Some(name) => format!("  {} = {};\n", records.names.text(name), records.show(part)),
                None if fields.is_some() => format!("{} {{\n", records.show(part)),
                None => records.show(part),
            };
        }
        Ok(shown + if fields.is_some() { "}\n" } else { "" })
    }

    fn shown_size(&mut self, value: &Value, span: Span) -> Outcome<usize> {
        self.spend(1, 0, span)?;
        let mut size = (value.extent().size as usize).saturating_mul(if value.extent().depth == 0 { 48 } else { 16 });
        let args = value.as_dag().into_iter().flat_map(|dag| dag.args.iter().chain([&dag.operator]));
        for part in value.items().iter().chain(args.map(|arg| &arg.value)) {
            size = size.saturating_add(self.shown_size(part, span)?);
        }
        Ok(size.saturating_add(self.made.records.of(value).map_or(0, |record| record.name().len())))
    }

    fn on_lists(&mut self, operator: Operator, operands: &[Value], span: Span) -> Outcome {
        use Operator::*;
        const EMPTY: &str = "the list is empty";
        let items = match (operator, operands) {
            (Head, [list]) => return Ok(self.list(list)?.first().ok_or(EMPTY)?.clone()),
            (Tail, [list]) => self.list(list)?.get(1..).ok_or(EMPTY)?.to_vec(),
            (ListSplat, [item, count]) => {
                let count = usize::try_from(self.int(count)?).or(Err("the count must not be negative"))?;
                self.spend(count, count.saturating_mul(size_of::<Value>()), span)?;
                vec![item.clone(); count]
            }
            (ListRemove, [list, unwanted]) => {
                let size = list.extent().size as usize;
                let [list, unwanted] = [self.list(list)?, self.list(unwanted)?];
                self.spend(size.saturating_mul(unwanted.len()) / 4, 0, span)?;
                let is_same = |a: &Value, b: &Value| a == b || a.as_int().is_some_and(|a| b.as_int() == Some(a));
                list.iter().filter(|item| !unwanted.iter().any(|it| is_same(item, it))).cloned().collect()
            }
            (ListFlatten, [list]) => {
                let items = self.list(list)?.iter();
                let parts =
                    items.map(|it| if matches!(it, Value::List(_)) { it.items() } else { std::slice::from_ref(it) });
                parts.flatten().cloned().collect()
            }
            (_, [Value::List(items)]) => (0..items.len() as i64).map(Value::Int).collect(),
            (_, [end]) => self.range(0, self.int(end)?, 1, span)?,
            (_, [start, end, step @ ..]) => {
                let step = step.first().map_or(Ok(1), |step| self.int(step))?;
                self.range(self.int(start)?, self.int(end)?, step, span)?
            }
            _ => return Err(Fault::Unknown),
        };
        Ok(Value::list(items))
    }

    fn range(&mut self, start: i64, end: i64, step: i64, span: Span) -> Outcome<Vec<Value>> {
        if step == 0 {
            return Err("the step must not be 0".into());
        }
        let count = if (start < end) == (step > 0) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.spend(count, count.saturating_mul(size_of::<Value>()), span)?;
        Ok((0..count as i64).map(|index| Value::Int(start.wrapping_add(index.wrapping_mul(step)))).collect())
    }

    fn on_types(&mut self, operator: Operator, ty: &Type, value: &Value, span: Span) -> Outcome {
        let records = &self.made.records;
        let named = |name: &str| records.named(name).map(|record| Value::Record(record.id));
        Ok(match (operator, value, ty) {
            (_, Value::Unknown, _) | (Operator::Cast | Operator::IsA, _, Type::Any) => return Err(Fault::Unknown),
            (Operator::Initialized, ..) => (*value != Value::Unset).into(),
            (Operator::IsA, ..) => self.is_a(value, ty).into(),
            (Operator::Exists, ..) => named(self.text(value)?).is_some_and(|record| self.is_a(&record, ty)).into(),
            (Operator::Instances, ..) => self.instances(ty, value, span)?,
            (_, Value::Int(_) | Value::Bits(_) | Value::Record(_), Type::String) => Value::Text(self.spelled(value)?),
            (_, Value::Text(name), Type::Class(_)) => {
                let record = named(name).ok_or_else(|| format!("there is no def `{name}`"))?;
                self.convert(&record, ty, span)?
            }
            _ => self.convert(value, ty, span)?,
        })
    }

    /// The defs of a class whose names match, in the order of their names.
    fn instances(&mut self, ty: &Type, pattern: &Value, span: Span) -> Outcome {
        let bytes = self.made.records.iter().map(|record| record.name().len()).sum();
        self.spend(bytes, bytes, span)?;
        let regex = (*pattern != Value::Unset).then(|| self.regex(pattern, bytes, span)).transpose()?;
        let mut found: Vec<_> = self.made.records.iter().filter(|it| self.is_a(&Value::Record(it.id), ty)).collect();
        found.retain(|record| regex.as_ref().is_none_or(|regex| regex.is_match(record.name())));
        found.order_by_key(|record| record.name());
        Ok(Value::list(found.into_iter().map(|record| Value::Record(record.id)).collect()))
    }
}

fn arithmetic(operator: Operator, left: i64, right: i64) -> Outcome<i64> {
    let shift = || u32::try_from(right).ok().filter(|shift| *shift < 64).ok_or("a shift must be by 0 to 63 bits");
    Ok(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Sub => left.wrapping_sub(right),
        Operator::Mul => left.wrapping_mul(right),
        Operator::Div => left.checked_div(right).ok_or("this divides by zero, or overflows")?,
        Operator::Shl => left << shift()?,
        Operator::Sra => left >> shift()?,
        Operator::Srl => (left as u64 >> shift()?) as i64,
        _ => left ^ right,
    })
}
