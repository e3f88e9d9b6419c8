//! The numbers in a constant of any size. A large one stays text until something asks for them, and is then packed.

use super::{Attr, AttrId, Context, Number, Type, TypeId};
use std::sync::{Arc, OnceLock};

/// The numbers of a constant, in row-major order. A complex element is two numbers.
#[derive(Clone, Copy)]
pub struct Elements<'a> {
    context: &'a Context,
    storage: Storage<'a>,
    scalar: TypeId,
    is_complex: bool,
}

#[derive(Clone, Copy)]
enum Storage<'a> {
    Numbers(&'a [Number]),
    /// Each number takes that many bytes, the least significant first.
    Packed(&'a [u8], usize),
}

/// The packed numbers of a constant that is kept as text; `None` inside if it cannot be decoded.
pub(super) type LazyBuffer = OnceLock<Option<Arc<[u8]>>>;

impl<'a> Elements<'a> {
    /// Whether each element is two numbers.
    pub fn is_complex(self) -> bool {
        self.is_complex
    }

    /// Whether one element stands for all.
    pub fn is_splat(self) -> bool {
        self.stored().len() == 1 + usize::from(self.is_complex)
    }

    /// The number at `index`, which in a splat may be any.
    pub fn get(self, index: usize) -> Option<Number> {
        let index = if self.is_splat() { index % self.stored().len() } else { index };
        (index < self.stored().len()).then(|| self.at(index))
    }

    /// The numbers that are stored: those of one element for a splat, and otherwise all.
    pub fn stored(self) -> impl ExactSizeIterator<Item = Number> + Clone + use<'a> {
        let count = match self.storage {
            Storage::Numbers(numbers) => numbers.len(),
            Storage::Packed(bytes, size) => bytes.len() / size,
        };
        (0..count).map(move |index| self.at(index))
    }

    fn at(self, index: usize) -> Number {
        match self.storage {
            Storage::Numbers(numbers) => numbers[index],
            Storage::Packed(bytes, size) => {
                let bits =
                    bytes[index * size..][..size].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                self.context.number_from_bits(bits, self.scalar).unwrap_or(Number::Int(0))
            }
        }
    }
}

impl Context {
    /// The numbers of a number attribute, a dense constant or a `dense_resource` whose bytes the text has.
    pub fn elements(&self, attr: AttrId) -> Option<Elements<'_>> {
        let element = self.element_type(self.type_of(attr)?);
        let (scalar, is_complex) =
            if let Type::Complex(part) = self[element] { (part, true) } else { (element, false) };
        let storage = match &self[attr] {
            Attr::Number(number, _) => Storage::Numbers(std::slice::from_ref(number)),
            Attr::Dense { values, .. } => Storage::Numbers(values),
            Attr::Opaque { text, ty } => {
                let layout = Layout { scalar, size: self.packed_size(scalar)?, parts: 1 + usize::from(is_complex) };
                let decode = || self.decode(&text.0, layout, self.shaped((*ty)?)?.element_count()?);
                Storage::Packed(self.buffers.get(&attr)?.get_or_init(decode).as_ref()?, layout.size)
            }
            _ => return None,
        };
        Some(Elements { context: self, storage, scalar, is_complex })
    }

    /// A number, or the one that a dense constant repeats.
    pub fn as_number(&self, attr: AttrId) -> Option<Number> {
        self.elements(attr).filter(|elements| elements.is_splat() && !elements.is_complex)?.get(0)
    }

    /// Whether MLIR takes the two for one attribute. Unlike their ids, this sees through how a large constant is spelled.
    pub fn are_equal(&self, a: AttrId, b: AttrId) -> bool {
        let is_dense = |attr: AttrId| match &self[attr] {
            Attr::Opaque { text, .. } => text.0.starts_with("dense<"),
            other => matches!(other, Attr::Dense { .. }),
        };
        let have_equal_numbers =
            || self.elements(a).zip(self.elements(b)).is_some_and(|(a, b)| a.stored().eq(b.stored()));
        a == b || (is_dense(a) && is_dense(b) && self.type_of(a) == self.type_of(b) && have_equal_numbers())
    }

    /// Keeps the blob `"0x..."` of a resource. If two parts of a file give one name different blobs, neither is known.
    pub(crate) fn add_resource(&mut self, name: &str, digits: &str) {
        // The first four bytes are its alignment.
        let bytes = digits.get(8..).and_then(|digits| hex::decode(digits).ok()).map(Arc::from);
        let known = self.resources.entry(name.into()).or_insert_with(|| bytes.clone());
        *known = known.take().filter(|known| Some(known) == bytes.as_ref());
    }

    fn packed_size(&self, scalar: TypeId) -> Option<usize> {
        let width = match self[scalar] {
            Type::Integer { width, .. } => width,
            Type::Float(kind) => kind.width(),
            Type::Index => 64,
            _ => return None,
        };
        (1..=64).contains(&width).then_some(width.div_ceil(8) as usize)
    }

    fn decode(&self, text: &str, layout: Layout, count: u64) -> Option<Arc<[u8]>> {
        let (keyword, body) = text.strip_suffix('>')?.split_once('<')?;
        let body = body.trim();
        let count = usize::try_from(count).ok()?;
        let is_bool = matches!(self[layout.scalar], Type::Integer { width: 1, .. });
        let bytes: Arc<[u8]> = match (keyword.trim(), body.strip_prefix("\"0x")) {
            ("dense_resource", _) => self.resources.get(body.trim_matches('"'))?.clone()?,
            ("dense", Some(digits)) => match hex::decode(digits.strip_suffix('"')?).ok()? {
                bits if is_bool && bits.len() == count.div_ceil(8) => {
                    (0..count).map(|at| bits[at / 8] >> (at % 8) & 1).collect()
                }
                bytes => bytes.into(),
            },
            ("dense", None) => self.pack_list(body, layout)?.into(),
            _ => return None,
        };
        let size = layout.size * layout.parts;
        match bytes.get(..size) {
            _ if bytes.len() != size && Some(bytes.len()) != count.checked_mul(size) => None,
            Some(first) if bytes.chunks(size).all(|element| element == first) => Some(first.into()),
            _ => Some(bytes),
        }
    }

    fn pack_list(&self, list: &str, layout: Layout) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for word in list.split(|c: char| c.is_ascii_whitespace() || "[](),".contains(c)).filter(|word| !word.is_empty())
        {
            let bits = self.bits_of(self.parse_number(word, layout.scalar)?, layout.scalar)?;
            bytes.extend(&bits.to_le_bytes()[..layout.size]);
        }
        Some(bytes)
    }
}

#[derive(Clone, Copy)]
struct Layout {
    scalar: TypeId,
    /// Of one number, in bytes.
    size: usize,
    /// Numbers in one element.
    parts: usize,
}
