//! Whether a value is of a type, and making it so.

use super::{Env, Evaluator, Fault, Outcome};
use crate::source::{Span, shortened};
use crate::tablegen::ast::{Expr, Type};
use crate::tablegen::text::Text;
use crate::tablegen::value::{Dag, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn typed(&mut self, expr: &'a Expr, env: Env, ty: &Type) -> Value {
        let value = self.value(expr, env);
        if matches!(value, Value::List(_)) && !self.made.spend(value.extent().size as usize / 4, 0, expr.span) {
            return Value::Unknown;
        }
        if self.is_exactly(&value, ty) {
            return value;
        }
        let converted = self.convert(&value, ty, expr.span);
        self.settle(converted, expr.span)
    }

    fn is_exactly(&self, value: &Value, ty: &Type) -> bool {
        match (value, ty) {
            (Value::Unset, Type::Bits(_)) => false,
            (Value::Unset | Value::Unknown, _) | (_, Type::Any) => true,
            (Value::Int(0 | 1), Type::Bit) | (Value::Int(_), Type::Int) => true,
            (Value::Text(_), Type::String) | (Value::Dag(_), Type::Dag) => true,
            (Value::Bits(bits), Type::Bits(width)) => bits.len() == *width,
            (Value::Record(id), Type::Class(class)) => self.made.records.get(*id).data().superclasses.contains(class),
            (Value::List(items), Type::List(ty)) => items.iter().all(|item| self.is_exactly(item, ty)),
            _ => false,
        }
    }

    /// For `!isa`.
    pub(super) fn is_a(&self, value: &Value, ty: &Type) -> bool {
        match (value, ty) {
            (Value::Unset, _) => false,
            (Value::Int(_) | Value::Bits(_), Type::Int) | (Value::Int(_), Type::Bit | Type::Bits(_)) => true,
            _ => self.is_exactly(value, ty),
        }
    }

    pub(super) fn convert(&mut self, value: &Value, ty: &Type, span: Span) -> Outcome {
        if let Type::Bits(width) = ty {
            self.spend(width / 16, *width, span)?;
        }
        Ok(match (value, ty) {
            (Value::List(items), Type::List(ty)) => {
                self.spend(items.len(), size_of_val(&**items), span)?;
                let mut convert = |item| {
                    let converted = self.convert(item, ty, span);
                    self.settle(converted, span)
                };
                Value::list(items.iter().map(&mut convert).collect())
            }
            _ if self.is_exactly(value, ty) => value.clone(),
            (Value::Unset, Type::Bits(width)) => Value::Bits(vec![None; *width].into()),
            (Value::Int(number), &Type::Bits(width)) if fits(*number, width) => {
                Value::Bits((0..width).map(|bit| Some(bit < 64 && number >> bit & 1 == 1)).collect())
            }
            (Value::Bits(bits), Type::Bit) if bits.len() == 1 => bits[0].map_or(Value::Unset, Value::from),
            (Value::Bits(_), Type::Int) => Value::Int(self.int(value)?),
            // It may lack the class only because that of a parent is not defined.
            (Value::Record(id), Type::Class(_)) if self.made.records.get(*id).flaw().is_some() => Err(Fault::Unknown)?,
            _ => Err(self.mismatch(value, &format!("a value of type `{}`", self.show_type(ty))))?,
        })
    }

    pub(super) fn show_type(&self, ty: &Type) -> String {
        match ty {
            Type::Bit => "bit".into(),
            Type::Bits(width) => format!("bits<{width}>"),
            Type::Int => "int".into(),
            Type::String => "string".into(),
            Type::Dag => "dag".into(),
            Type::List(item) => format!("list<{}>", self.show_type(item)),
            Type::Class(name) => self.made.records.names.text(*name).into(),
            Type::Any => "?".into(),
        }
    }

    pub(super) fn mismatch(&self, value: &Value, wanted: &str) -> Fault {
        let found = match value {
            Value::Unset => return Fault::Unset,
            Value::Unknown => return Fault::Unknown,
            Value::Int(number) => format!("the number {number}"),
            Value::Bits(bits) => format!("a `bits<{}>`", bits.len()),
            Value::Text(text) => format!("the string \"{}\"", shortened(text, 40)),
            Value::List(_) => "a list".into(),
            Value::Dag(_) => "a dag".into(),
            Value::Record(id) => self.describe(*id),
        };
        Fault::Error(format!("expected {wanted}, found {found}"))
    }

    pub(super) fn describe(&self, id: crate::tablegen::RecordId) -> String {
        let record = self.made.records.get(id);
        match record.superclasses().next_back() {
            Some(class) if record.is_anonymous() => format!("an instance of `{class}`"),
            _ => format!("the def `{}`", record.name()),
        }
    }

    pub(super) fn int(&self, value: &Value) -> Outcome<i64> {
        value.as_int().ok_or_else(|| match value {
            Value::Bits(bits) if bits.contains(&None) => Fault::Unset,
            _ => self.mismatch(value, "a number"),
        })
    }

    pub(super) fn int_of(&mut self, expr: &'a Expr, env: Env) -> Outcome<i64> {
        let value = self.value(expr, env);
        self.int(&value)
    }

    /// A number that is a place in something of that `length`.
    pub(super) fn index(&self, value: &Value, length: usize) -> Outcome<usize> {
        let number = self.int(value)?;
        let index = usize::try_from(number).ok().filter(|index| *index < length);
        index.ok_or_else(|| format!("the index {number} is out of range for a size of {length}").into())
    }

    pub(super) fn text<'v>(&self, value: &'v Value) -> Outcome<&'v Text> {
        value.as_text().ok_or_else(|| self.mismatch(value, "a string"))
    }

    pub(super) fn list<'v>(&self, value: &'v Value) -> Outcome<&'v [Value]> {
        if let Value::List(items) = value { Ok(items) } else { Err(self.mismatch(value, "a list")) }
    }

    pub(super) fn dag<'v>(&self, value: &'v Value) -> Outcome<&'v Dag> {
        value.as_dag().ok_or_else(|| self.mismatch(value, "a dag"))
    }

    /// What `#` and `!cast<string>` make of a value.
    pub(super) fn spelled(&self, value: &Value) -> Outcome<Text> {
        match value {
            Value::Record(id) => Ok(self.made.records.get(*id).data().name.clone()),
            Value::Int(_) | Value::Bits(_) => Ok(self.int(value)?.to_string().into()),
            _ => self.text(value).cloned(),
        }
    }
}

/// As an unsigned or a signed number.
fn fits(number: i64, width: usize) -> bool {
    width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1)
}
