//! Types and attributes as MLIR spells them.

use super::{
    Attr, AttrId, Context, Dim, FloatKind, Location, Name, NamedAttr, Number, Shaped, ShapedKind, Signedness, Type,
    TypeId,
};
use crate::source::shortened;
use std::fmt::Write;
use std::iter::repeat_n;

/// The most characters of a type in a message or a label.
const QUOTED_TYPE: usize = 2000;

fn is_bare_id(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'$' | b'.'))
}

pub(crate) fn write_string(out: &mut String, bytes: &[u8]) {
    out.push('"');
    for &byte in bytes {
        match byte {
            b'\\' => out.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => out.push(byte.into()),
            _ => _ = write!(out, "\\{byte:02X}"),
        }
    }
    out.push('"');
}

/// A name as a dictionary or a symbol has it: in quotes only if it needs them.
pub(crate) fn key_text(name: &str) -> String {
    let mut out = String::new();
    if is_bare_id(name) {
        out.push_str(name)
    } else {
        write_string(&mut out, name.as_bytes())
    }
    out
}

fn write_float(out: &mut String, value: f64, kind: FloatKind) {
    if !value.is_finite() {
        let digits = kind.width().div_ceil(4) as usize;
        _ = write!(out, "0x{:0digits$X}", kind.encode(value).unwrap_or(value.to_bits()));
        return;
    }
    // MLIR gives six decimals when they are enough to read the value back.
    let reads_back = |text: &String| text.parse().is_ok_and(|read: f64| kind.round(read) == value);
    let text = (6..=16).map(|decimals| format!("{value:.decimals$e}")).find(reads_back).unwrap_or_default();
    let (mantissa, exponent) = text.split_once('e').unwrap_or(("0.0", "0"));
    _ = write!(out, "{mantissa}e{:+03}", exponent.parse().unwrap_or(0));
}

impl Context {
    /// The whole type, with aliases expanded. See [`Context::type_preview`].
    pub fn type_text(&self, ty: TypeId) -> String {
        let mut out = String::new();
        self.writer().write_type(&mut out, ty);
        out
    }

    /// The whole attribute, which for a constant can be megabytes. See [`Context::attr_preview`].
    pub fn attr_text(&self, attr: AttrId) -> String {
        let mut out = String::new();
        self.writer().write_attr(&mut out, attr);
        out
    }

    /// The type, cut with `…` after `limit` characters. The rest takes no time.
    pub fn type_preview(&self, ty: TypeId, limit: usize) -> String {
        self.preview(limit, |writer, out| writer.write_type(out, ty))
    }

    /// The attribute, cut with `…` after `limit` characters. The rest takes no time.
    pub fn attr_preview(&self, attr: AttrId, limit: usize) -> String {
        self.preview(limit, |writer, out| writer.write_attr(out, attr))
    }

    /// The type as a message has it.
    pub(crate) fn quoted_type(&self, ty: TypeId) -> String {
        self.type_preview(ty, QUOTED_TYPE)
    }

    fn preview(&self, characters: usize, write: impl FnOnce(Writer, &mut String)) -> String {
        let mut out = String::new();
        // A character has up to four bytes, and one more shows that there is a rest.
        write(Writer { context: self, limit: characters.saturating_add(2).saturating_mul(4) }, &mut out);
        shortened(&out, characters)
    }

    pub(crate) fn writer(&self) -> Writer<'_> {
        Writer { context: self, limit: usize::MAX }
    }
}

/// Appends types and attributes to a text. Aliases let a short file share a long one any number of times, so past
/// `limit` bytes of that text it leaves things out.
pub(crate) struct Writer<'a> {
    context: &'a Context,
    limit: usize,
}

impl Writer<'_> {
    fn write_list<T>(&self, out: &mut String, items: impl IntoIterator<Item = T>, write: impl Fn(&mut String, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if out.len() > self.limit {
                return;
            } else if index > 0 {
                out.push_str(", ");
            }
            write(out, item);
        }
    }

    fn write_text(&self, out: &mut String, text: &str) {
        let end = (0..=self.limit.min(text.len())).rfind(|&end| text.is_char_boundary(end));
        out.push_str(&text[..end.unwrap_or(0)]);
    }

    fn write_string(&self, out: &mut String, bytes: &[u8]) {
        write_string(out, &bytes[..self.limit.min(bytes.len())]);
    }

    pub fn write_type(&self, out: &mut String, ty: TypeId) {
        match &self.context[ty] {
            Type::Integer { width, signedness } => {
                let sign = match signedness {
                    Signedness::Signless => "",
                    Signedness::Signed => "s",
                    Signedness::Unsigned => "u",
                };
                _ = write!(out, "{sign}i{width}");
            }
            Type::Float(kind) => out.push_str(kind.name()),
            Type::Index => out.push_str("index"),
            Type::None => out.push_str("none"),
            Type::Shaped(shaped) => self.write_shaped(out, shaped),
            Type::Complex(element) => self.write_types_in(out, "complex<", &[*element], ">"),
            Type::Tuple(elements) => self.write_types_in(out, "tuple<", elements, ">"),
            Type::Function { inputs, results } => self.write_function_type(out, inputs, results),
            Type::Quantized(quantized) => self.write_text(out, &quantized.spelling.0),
            Type::Opaque(spelling) => self.write_text(out, &spelling.0),
        }
    }

    pub fn write_types_in(&self, out: &mut String, open: &str, types: &[TypeId], close: &str) {
        out.push_str(open);
        self.write_list(out, types, |out, &ty| self.write_type(out, ty));
        out.push_str(close);
    }

    pub fn write_function_type(&self, out: &mut String, inputs: &[TypeId], results: &[TypeId]) {
        self.write_types_in(out, "(", inputs, ") -> ");
        match *results {
            [only] if !matches!(self.context[only], Type::Function { .. }) => self.write_type(out, only),
            _ => self.write_types_in(out, "(", results, ")"),
        }
    }

    fn write_shaped(&self, out: &mut String, shaped: &Shaped) {
        out.push_str(match shaped.kind {
            ShapedKind::Tensor => "tensor<",
            ShapedKind::MemRef => "memref<",
            ShapedKind::Vector => "vector<",
        });
        if shaped.shape.is_none() {
            out.push_str("*x");
        }
        for dim in shaped.shape.iter().flatten().take(self.limit) {
            _ = match dim {
                Dim::Static(size) => write!(out, "{size}x"),
                Dim::Scalable(size) => write!(out, "[{size}]x"),
                Dim::Dynamic => write!(out, "?x"),
            };
        }
        self.write_type(out, shaped.element);
        for &parameter in &shaped.parameters {
            out.push_str(", ");
            match shaped.kind {
                ShapedKind::MemRef => self.write_short_attr(out, parameter),
                _ => self.write_attr(out, parameter),
            }
        }
        out.push('>');
    }

    pub fn write_attr(&self, out: &mut String, attr: AttrId) {
        self.write_attr_value(out, attr);
        if let Some(ty) = self.context.type_of(attr).filter(|&ty| !self.is_bool(ty)) {
            out.push_str(" : ");
            self.write_type(out, ty);
        }
    }

    /// As inside a list, where `i64` and `f64` go without saying.
    fn write_short_attr(&self, out: &mut String, attr: AttrId) {
        match self.context[attr] {
            Attr::Number(number, ty) => match (&self.context[ty], number.as_float()) {
                (Type::Integer { width: 64, signedness: Signedness::Signless }, _) => {
                    self.write_number(out, number, ty)
                }
                (Type::Float(FloatKind::F64), Some(value)) if value.is_finite() => self.write_number(out, number, ty),
                _ => self.write_attr(out, attr),
            },
            _ => self.write_attr(out, attr),
        }
    }

    /// The attribute without its `: type`.
    pub fn write_attr_value(&self, out: &mut String, attr: AttrId) {
        match &self.context[attr] {
            Attr::Unit => out.push_str("unit"),
            Attr::Number(number, ty) => self.write_number(out, *number, *ty),
            Attr::String(bytes) => self.write_string(out, bytes),
            Attr::Type(ty) => self.write_type(out, *ty),
            Attr::Array(items) => {
                out.push('[');
                self.write_list(out, items, |out, &item| self.write_short_attr(out, item));
                out.push(']');
            }
            Attr::Dict(entries) => self.write_dict(out, entries),
            Attr::Symbol(path) => {
                for (index, &name) in path.iter().take(self.limit).enumerate() {
                    out.push_str(if index == 0 { "@" } else { "::@" });
                    self.write_key(out, name);
                }
            }
            Attr::DenseArray { element, values } => {
                self.write_types_in(out, "array<", &[*element], if values.is_empty() { "" } else { ": " });
                self.write_list(out, values, |out, &value| self.write_number(out, value, *element));
                out.push('>');
            }
            Attr::Dense { ty, values } => {
                let shape = self.context.shaped(*ty).and_then(Shaped::static_shape).filter(|_| values.len() > 1);
                out.push_str("dense<");
                self.write_elements(out, values, &shape.unwrap_or_default(), self.context.element_type(*ty));
                out.push('>');
            }
            Attr::Location(_) => {
                out.push_str("loc(");
                self.write_location(out, attr);
                out.push(')');
            }
            Attr::Opaque { text, .. } => self.write_text(out, &text.0),
        }
    }

    pub fn write_dict(&self, out: &mut String, entries: &[NamedAttr]) {
        out.push('{');
        self.write_list(out, entries, |out, entry| {
            self.write_key(out, entry.name);
            if entry.value != AttrId::UNIT {
                out.push_str(" = ");
                self.write_attr(out, entry.value);
            }
        });
        out.push('}');
    }

    fn write_key(&self, out: &mut String, name: Name) {
        match &self.context[name] {
            bare if is_bare_id(bare) => self.write_text(out, bare),
            other => self.write_string(out, other.as_bytes()),
        }
    }

    fn is_bool(&self, ty: TypeId) -> bool {
        self.context[ty] == Type::Integer { width: 1, signedness: Signedness::Signless }
    }

    pub fn write_number(&self, out: &mut String, number: Number, ty: TypeId) {
        match (number, &self.context[ty]) {
            (Number::Int(value), _) if self.is_bool(ty) => _ = write!(out, "{}", value != 0),
            (Number::Int(value), Type::Integer { signedness: Signedness::Unsigned, .. }) => {
                _ = write!(out, "{}", value as u128)
            }
            (Number::Int(value), _) => _ = write!(out, "{value}"),
            (Number::Float(bits), Type::Float(kind)) => write_float(out, f64::from_bits(bits), *kind),
            (Number::Float(bits), _) => write_float(out, f64::from_bits(bits), FloatKind::F64),
        }
    }

    /// Nothing limits the rank, so this does not recurse on it.
    fn write_elements(&self, out: &mut String, values: &[Number], shape: &[u64], element: TypeId) {
        // How many elements each list holds, from the innermost out.
        let lengths = shape.iter().rev().scan(1u64, |length, &size| {
            *length = length.saturating_mul(size).max(1);
            Some(*length)
        });
        let brackets = |index: u64| lengths.clone().take_while(|&length| index.is_multiple_of(length)).count();
        self.write_list(out, values.iter().zip(0..), |out, (&value, index)| {
            out.extend(repeat_n('[', brackets(index)));
            self.write_number(out, value, element);
            out.extend(repeat_n(']', brackets(index + 1)));
        });
    }

    fn write_location(&self, out: &mut String, attr: AttrId) {
        let Attr::Location(location) = &self.context[attr] else { return self.write_attr(out, attr) };
        match location {
            Location::Unknown => out.push_str("unknown"),
            Location::File { file, line, col, end } => {
                self.write_string(out, self.context[*file].as_bytes());
                _ = write!(out, ":{line}:{col}");
                match end {
                    Some((end_line, end_col)) if end_line == line => _ = write!(out, " to :{end_col}"),
                    Some((end_line, end_col)) => _ = write!(out, " to {end_line}:{end_col}"),
                    None => {}
                }
            }
            Location::Named { name, child } => {
                self.write_string(out, self.context[*name].as_bytes());
                if let Some(child) = child {
                    out.push('(');
                    self.write_location(out, *child);
                    out.push(')');
                }
            }
            Location::CallSite { callee, caller } => {
                out.push_str("callsite(");
                self.write_location(out, *callee);
                out.push_str(" at ");
                self.write_location(out, *caller);
                out.push(')');
            }
            Location::Fused { metadata, parts } => {
                out.push_str("fused");
                if let Some(metadata) = metadata {
                    out.push('<');
                    self.write_attr(out, *metadata);
                    out.push('>');
                }
                out.push('[');
                self.write_list(out, parts, |out, &part| self.write_location(out, part));
                out.push(']');
            }
        }
    }
}
