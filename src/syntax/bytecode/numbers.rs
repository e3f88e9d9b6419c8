//! Integers, floats and dense constants, from their bits to their text.

use super::cursor::{Cursor, Read, Stop, little_endian};
use super::entries::{Entries, commas};
use crate::ir::{Dim, FloatKind, Number, Signedness, Type, TypeId};
use crate::syntax::parse_type;
use std::iter::repeat_n;

/// A constant with more elements is written in hexadecimal, as MLIR does.
pub(super) const MOST_LISTED: u64 = 100;
/// Each element of a list may have two brackets for each dimension.
const HIGHEST_RANK: usize = 64;

/// A type of number.
#[derive(Clone, Copy)]
struct Scalar {
    ty: TypeId,
    width: u32,
}

impl Scalar {
    fn bytes(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }
}

impl Entries<'_> {
    fn scalar(&self, ty: TypeId) -> Read<Scalar> {
        let width = match self.scratch[ty] {
            Type::Integer { width, .. } => width,
            Type::Float(kind) => kind.width(),
            Type::Index => 64,
            _ => return Err(Stop::Unknown),
        };
        Ok(Scalar { ty, width })
    }

    fn read_back(&mut self, ty: &str) -> Read<TypeId> {
        parse_type(&mut self.scratch, ty).map_err(|_| Stop::Unknown)
    }

    /// The sizes, the number of elements and the element type.
    pub fn static_shape(&mut self, ty: &str) -> Read<(Vec<u64>, u64, TypeId)> {
        let ty = self.read_back(ty)?;
        let shaped = self.scratch.context.shaped(ty).ok_or(Stop::Unknown)?;
        let size = |dim: &Dim| match *dim {
            Dim::Static(size) | Dim::Scalable(size) => Some(size),
            Dim::Dynamic => None,
        };
        let sizes = shaped.shape.as_ref().and_then(|dims| dims.iter().map(size).collect::<Option<Vec<_>>>());
        let sizes = sizes.filter(|sizes| sizes.len() <= HIGHEST_RANK).ok_or(Stop::Unknown)?;
        let count = sizes.iter().copied().try_fold(1, u64::checked_mul).ok_or(Stop::Unknown)?;
        Ok((sizes, count, shaped.element))
    }

    /// `bytes` has the least significant first.
    fn spell(&self, scalar: Scalar, bytes: &[u8]) -> Read<String> {
        let context = &self.scratch.context;
        let word = |index: usize| bytes.chunks(8).nth(index).map_or(0, little_endian);
        let number = match context[scalar.ty] {
            // Only its bits keep the payload of a NaN.
            Type::Float(kind) => kind.decode(word(0)).filter(|value| value.is_finite()).map(Number::float),
            _ if scalar.width <= 128 => {
                context.fit(Number::Int(i128::from(word(1)) << 64 | i128::from(word(0))), scalar.ty)
            }
            // It may be negative, which bits cannot spell.
            Type::Integer { signedness: Signedness::Signed, .. } if bytes.len() >= scalar.bytes() => {
                return Err(Stop::Unknown);
            }
            _ => None,
        };
        let mut out = String::new();
        match number {
            Some(number) => context.writer().write_number(&mut out, number, scalar.ty),
            None => out = format!("0x{}", hex::encode_upper(bytes.iter().rev().copied().collect::<Vec<_>>())),
        }
        Ok(out)
    }

    /// The number of that type that comes next.
    pub fn number(&mut self, data: &mut Cursor, ty: &str) -> Read<String> {
        let scalar = self.read_back(ty).and_then(|ty| self.scalar(ty))?;
        let mut bytes = match scalar.width {
            0..=8 => vec![data.byte()?],
            9..=64 => data.signed()?.to_le_bytes().into(),
            _ => data.list(|data| data.signed().map(i64::to_le_bytes))?.concat(),
        };
        bytes.truncate(scalar.bytes());
        self.spell(scalar, &bytes)
    }

    pub fn double(&mut self, data: &mut Cursor) -> Read<String> {
        let ty = self.scratch.context.ty(Type::Float(FloatKind::F64));
        self.spell(Scalar { ty, width: 64 }, &data.signed()?.to_le_bytes())
    }

    #[inline(never)]
    pub fn typed_number(&mut self, data: &mut Cursor, ty: &str) -> Read<String> {
        self.number(data, ty).map(|number| if ty == "i1" { number } else { format!("{number} : {ty}") })
    }

    pub fn dense_array(&mut self, ty: &str, count: u64, bytes: &[u8]) -> Read<String> {
        let scalar = self.read_back(ty).and_then(|ty| self.scalar(ty))?;
        if count.checked_mul(scalar.bytes() as u64) != Some(bytes.len() as u64) {
            return Err(Stop::Unknown);
        }
        let numbers = bytes.chunks(scalar.bytes()).map(|bytes| self.spell(scalar, bytes)).collect::<Read<Vec<_>>>()?;
        Ok(format!("array<{ty}{}{}>", if count == 0 { "" } else { ": " }, commas(numbers)))
    }

    /// What stands inside `dense<...>`.
    pub fn dense(&mut self, ty: &str, bytes: &[u8], most_listed: u64) -> Read<String> {
        let (sizes, count, element) = self.static_shape(ty)?;
        let part = if let Type::Complex(part) = self.scratch[element] { Some(part) } else { None };
        let scalar = self.scalar(part.unwrap_or(element))?;
        let size = scalar.bytes() * if part.is_some() { 2 } else { 1 };
        let is_bool = scalar.width == 1 && part.is_none();
        let is_packed = is_bool && bytes.len() as u64 == count.div_ceil(8) && !matches!(bytes, [0 | 0xff]);
        let is_splat = bytes.len() == size && !is_packed;
        if count == 0 {
            return Ok(String::new());
        } else if !is_splat && !is_packed && count.checked_mul(size as u64) != Some(bytes.len() as u64) {
            return Err(Stop::Unknown);
        }
        let is_listed = is_splat || count <= most_listed;
        let listed = if is_splat { 1 } else { count as usize };
        self.spend(if is_listed { listed.saturating_mul(size + sizes.len()) } else { bytes.len() })?;
        if !is_listed {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
            let packed = (is_bool && !is_packed).then(|| bytes.chunks(8).map(pack).collect::<Vec<u8>>());
            return Ok(format!("\"0x{}\"", hex::encode_upper(packed.as_deref().unwrap_or(bytes))));
        }
        let element = |at: usize| match part {
            _ if is_packed => self.spell(scalar, &[bytes[at / 8] >> (at % 8) & 1]),
            None => self.spell(scalar, &bytes[at * size..][..size]),
            Some(_) => {
                let (real, imaginary) = bytes[at * size..][..size].split_at(scalar.bytes());
                Ok(format!("({},{})", self.spell(scalar, real)?, self.spell(scalar, imaginary)?))
            }
        };
        Ok(nested(&(0..listed).map(element).collect::<Read<Vec<_>>>()?, &sizes))
    }
}

/// The elements in lists of that shape, unless one stands for all.
pub(super) fn nested(elements: &[String], sizes: &[u64]) -> String {
    if let [only] = elements {
        return only.clone();
    }
    let brackets = |index: u64| {
        let divide = |rest: &mut u64, &size: &u64| rest.is_multiple_of(size).then(|| *rest /= size.max(1));
        sizes.iter().rev().scan(index, divide).count()
    };
    commas(elements.iter().zip(0..).map(|(element, index)| {
        repeat_n("[", brackets(index)).chain([&**element]).chain(repeat_n("]", brackets(index + 1))).collect::<String>()
    }))
}
