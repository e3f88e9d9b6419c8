//! The builtin dialect's encoding. Each type and attribute begins with the number of its kind.

use super::cursor::{Cursor, Read, Stop};
use super::entries::{Entries, Entry, Kind, UNKNOWN_LOCATION, commas, key, named, quoted, shape, size};
use super::numbers::{MOST_LISTED, nested};
use crate::syntax::text::affine_map;
use std::rc::Rc;

const FLOATS: [&str; 6] = ["bf16", "f16", "f32", "f64", "f80", "f128"];
/// Those that MLIR 22 still stores as text.
#[rustfmt::skip]
const LATER_FLOATS: [&str; 12] = [
    "tf32", "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4", "f4E2M1FN", "f6E2M3FN",
    "f6E3M2FN", "f8E8M0FNU",
];

impl<'a> Entries<'a> {
    pub fn builtin_type(&mut self, data: &mut Cursor) -> Read<String> {
        Ok(match data.number()? {
            0 => {
                let bits = data.number()?;
                format!("{}{}", data.lookup(&["i", "si", "ui"], bits & 3)?, bits >> 2)
            }
            1 => "index".into(),
            2 => function_type(&self.types(data)?, &self.types(data)?),
            code @ 3..=8 => FLOATS[code as usize - 3].into(),
            9 => format!("complex<{}>", self.ty(data)?),
            code @ (10 | 11) => {
                let space = self.parameter(data, code == 11)?;
                let sizes = data.list(size)?;
                let element = self.ty(data)?;
                let layout = self.attr(data)?;
                let dims: Vec<_> = (0..sizes.len()).map(|dim| format!("d{dim}")).collect();
                let is_plain = layout.text == affine_map(sizes.len(), 0, &dims);
                let layout = if is_plain { String::new() } else { format!(", {layout}") };
                format!("memref<{}{element}{layout}{}>", shape(&sizes), space.trim_end_matches(" : i64"))
            }
            12 => "none".into(),
            code @ (13 | 14) => {
                let encoding = self.parameter(data, code == 14)?;
                format!("tensor<{}{}{encoding}>", shape(&data.list(size)?), self.ty(data)?)
            }
            15 => format!("tuple<{}>", commas(self.types(data)?)),
            code @ (16 | 17) => {
                let space = self.parameter(data, code == 17)?;
                format!("memref<*x{}{}>", self.ty(data)?, space.trim_end_matches(" : i64"))
            }
            18 => format!("tensor<*x{}>", self.ty(data)?),
            code @ (19 | 20) => {
                let scalable = if code == 20 { data.list(Cursor::byte)? } else { Vec::new() };
                let mut sizes = data.list(size)?;
                for (size, _) in sizes.iter_mut().zip(scalable).filter(|(_, is_scalable)| *is_scalable != 0) {
                    *size = format!("[{size}]");
                }
                format!("vector<{}{}>", shape(&sizes), self.ty(data)?)
            }
            code @ 21..=32 => LATER_FLOATS[code as usize - 21].into(),
            _ => return Err(Stop::Unknown),
        })
    }

    /// An attribute after a comma, or nothing.
    pub fn parameter(&mut self, data: &mut Cursor, is_present: bool) -> Read<String> {
        Ok(if is_present { format!(", {}", self.attr(data)?) } else { String::new() })
    }

    pub fn builtin_attr(&mut self, data: &mut Cursor<'a>, index: u64) -> Read<Entry<'a>> {
        let text = match data.number()? {
            0 => format!("[{}]", commas(data.list(|data| self.attr(data))?)),
            1 => format!("{{{}}}", commas(data.list(|data| Ok(named(&self.name(data)?, &*self.attr(data)?)))?)),
            2 => return self.string(data).map(|bytes| Entry::new(quoted(bytes), Kind::String(bytes))),
            3 => format!("{} : {}", quoted(self.string(data)?), self.ty(data)?),
            4 => format!("@{}", self.name(data)?),
            5 => format!("@{}{}", self.name(data)?, data.list(|data| Ok(format!("::{}", self.attr(data)?)))?.concat()),
            6 => self.ty(data)?.text.clone(),
            7 => "unit".into(),
            8 | 9 => self.ty(data).and_then(|ty| self.typed_number(data, &ty.text))?,
            code @ (10..=14 | 22) => return self.builtin_location(data, code).map(|text| self.define_location(text)),
            15 => return Ok(Entry::new(UNKNOWN_LOCATION.into(), Kind::Location)),
            code @ 16..=20 => return self.elements(data, code),
            21 => format!("distinct[{index}]<{}>", self.attr(data)?),
            _ => return Err(Stop::Unknown),
        };
        Ok(text.into())
    }

    /// A string attribute as a key.
    fn name(&mut self, data: &mut Cursor) -> Read<String> {
        let Kind::String(bytes) = self.attr(data)?.kind else { return Err(Stop::Unknown) };
        Ok(key(bytes))
    }

    #[inline(never)]
    fn builtin_location(&mut self, data: &mut Cursor, code: u64) -> Read<String> {
        Ok(match code {
            10 => format!("callsite({} at {})", self.location(data)?, self.location(data)?),
            11 => format!("{}:{}:{}", self.attr(data)?, data.number()?, data.number()?),
            12 | 13 => {
                let parts = commas(data.list(|data| self.location(data))?);
                if code == 13 { format!("fused<{}>[{parts}]", self.attr(data)?) } else { format!("fused[{parts}]") }
            }
            14 => match (self.attr(data)?, self.location(data)?) {
                (name, child) if child == UNKNOWN_LOCATION => name.text.clone(),
                (name, child) => format!("{name}({child})"),
            },
            _ => {
                let file = self.attr(data)?;
                match data.list(Cursor::number)?[..] {
                    [] => format!("{file}:0:0"),
                    [line] => format!("{file}:{line}:0"),
                    [line, col] => format!("{file}:{line}:{col}"),
                    [line, col, end] => format!("{file}:{line}:{col} to :{end}"),
                    [line, col, end_line, end] => format!("{file}:{line}:{col} to {end_line}:{end}"),
                    _ => return Err(Stop::Unknown),
                }
            }
        })
    }

    #[inline(never)]
    fn elements(&mut self, data: &mut Cursor<'a>, code: u64) -> Read<Entry<'a>> {
        let ty = self.ty(data)?;
        Ok(match code {
            16 => {
                let name = data.item(&self.file.dialect_resources)?.key;
                self.spend(name.len())?;
                format!("dense_resource<{}> : {ty}", key(name)).into()
            }
            17 => self.dense_array(&ty.text, data.number()?, data.blob()?.rest())?.into(),
            18 => {
                let bytes = data.blob()?.rest();
                let text = format!("dense<{}> : {ty}", self.dense(&ty.text, bytes, MOST_LISTED)?);
                Entry::new(text, Kind::Numbers(ty, bytes))
            }
            19 => {
                let (sizes, count, _) = self.static_shape(&ty.text)?;
                let count = if data.number()? == 0 { count } else { 1 };
                let strings = (0..count).map(|_| self.string(data).map(quoted)).collect::<Read<Vec<_>>>()?;
                let literal = nested(&strings, &sizes);
                Entry::new(format!("dense<{literal}> : {ty}"), Kind::Strings(literal))
            }
            _ => {
                // MLIR does not read indices in hexadecimal.
                let indices = self.literal(data, u64::MAX)?;
                let values = self.literal(data, MOST_LISTED)?;
                format!("sparse<{indices}{}{values}> : {ty}", if indices.is_empty() { "" } else { ", " }).into()
            }
        })
    }

    /// What stands inside the `dense<...>` that comes next.
    fn literal(&mut self, data: &mut Cursor, most_listed: u64) -> Read<String> {
        match &self.attr(data)?.kind {
            Kind::Numbers(ty, bytes) => self.dense(&ty.text, bytes, most_listed),
            Kind::Strings(literal) => Ok(literal.clone()),
            _ => Err(Stop::Unknown),
        }
    }
}

pub(super) fn function_type(inputs: &[Rc<Entry>], results: &[Rc<Entry>]) -> String {
    match results {
        [only] if !only.text.starts_with('(') => format!("({}) -> {only}", commas(inputs)),
        _ => format!("({}) -> ({})", commas(inputs), commas(results)),
    }
}
