//! Strings. Positions are in bytes, as in C++.

use super::Native;
use crate::cpp::run::Call;
use crate::cpp::stop::{Result, fault};
use crate::cpp::types::IntType;
use crate::cpp::value::Value;

fn with_text<T: Into<Value>>(call: &Call, work: impl FnOnce(&str) -> T) -> Result<Value> {
    Ok(work(call.object()?.as_str().unwrap_or("")).into())
}

fn position(found: Option<usize>) -> Value {
    Value::Int(found.map_or(-1, |at| at as i64), IntType::SIZE)
}

pub(super) const NATIVES: &[Native] = &[
    ("size_t StringRef::size()", |_, call| with_text(call, str::len)),
    ("bool StringRef::starts_with(StringRef prefix)", |_, call| with_text(call, |it| it.starts_with(call.str(0)))),
    ("bool StringRef::ends_with(StringRef suffix)", |_, call| with_text(call, |it| it.ends_with(call.str(0)))),
    ("size_t StringRef::find(auto text, size_t from = 0)", |runtime, call| {
        let wanted = runtime.text(&call.value(0));
        let from = call.index(1);
        with_text(call, |it| position(it.get(from..).and_then(|rest| rest.find(&wanted)).map(|at| at + from)))
    }),
    ("size_t StringRef::rfind(auto text)", |runtime, call| {
        let wanted = runtime.text(&call.value(0));
        with_text(call, |it| position(it.rfind(&wanted)))
    }),
    ("StringRef StringRef::substr(size_t start, size_t count = -1)", |_, call| {
        with_text(call, |it| {
            let rest = it.as_bytes().get(call.index(0)..).unwrap_or_default();
            String::from_utf8_lossy(&rest[..call.index(1).min(rest.len())]).into_owned()
        })
    }),
    ("char StringRef::operator[](size_t index)", |_, call| {
        let byte = call.object()?.as_str().and_then(|it| it.as_bytes().get(call.index(0)).copied());
        byte.map_or_else(
            || fault(format!("uses index {} of a shorter string", call.int(0))),
            |it| Ok(i64::from(it).into()),
        )
    }),
    ("StringRef StringRef::lower()", |_, call| with_text(call, str::to_ascii_lowercase)),
    ("StringRef StringRef::upper()", |_, call| with_text(call, str::to_ascii_uppercase)),
    ("StringRef StringRef::trim()", |_, call| with_text(call, |it| it.trim_ascii().to_owned())),
    ("optional<int64_t> __parse_integer(StringRef text, unsigned radix)", |_, call| {
        let radix = Some(call.int(1) as u32).filter(|radix| (2..=36).contains(radix)).unwrap_or(10);
        Ok(i64::from_str_radix(call.str(0), radix).ok().into())
    }),
    ("StringRef __text(auto value)", |runtime, call| {
        let text = runtime.text(&call.value(0));
        runtime.charge(text.len()).map(|()| text.into())
    }),
    ("StringRef to_string(auto number)", |runtime, call| match call.value(0) {
        Value::Float(_) | Value::Double(_) => Ok(format!("{:.6}", call.float(0)).into()),
        other => {
            Ok(runtime.text(&other.integer().map_or(other, |(value, ty)| Value::Int(value, ty.promoted()))).into())
        }
    }),
    ("StringRef formatv(StringRef format, ...)", |runtime, call| {
        let mut text = String::new();
        for (number, piece) in call.str(0).split('{').enumerate() {
            let field = piece.split_once('}').filter(|_| number > 0);
            match field.and_then(|(field, rest)| Some((field.split([':', ',']).next()?.parse::<usize>().ok()?, rest))) {
                Some((index, rest)) => {
                    let shown = match call.value(index.saturating_add(1)) {
                        Value::Bool(holds) => holds.to_string(),
                        Value::Float(_) | Value::Double(_) => format!("{:.2}", call.float(index + 1)),
                        other => runtime.text(&other),
                    };
                    text.extend([&*shown, rest])
                }
                None => text.extend([if number > 0 { "{" } else { "" }, piece]),
            }
            runtime.charge(text.len())?;
        }
        Ok(text.into())
    }),
];
