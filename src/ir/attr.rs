//! Attributes and locations. However one is spelled, equal values have one id.

use super::{Context, Name, Number, Spelling, TypeId};

/// An interned [`Attr`]. Index the [`Context`] with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttrId(pub(crate) u32);

impl AttrId {
    /// `{}`
    pub const EMPTY_DICT: AttrId = AttrId(0);
    /// `unit`
    pub const UNIT: AttrId = AttrId(1);
}

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// Its key.
    pub name: Name,
    /// [`AttrId::UNIT`] if only the key is written.
    pub value: AttrId,
}

/// An attribute. The builtin ones have structure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attr {
    /// `unit`
    Unit,
    /// An integer, a float or (as `i1`) a boolean. Make it with [`Context::fit`], so that it is in range.
    Number(Number, TypeId),
    /// The bytes that the literal stands for.
    String(Box<[u8]>),
    /// A type as an attribute.
    Type(TypeId),
    /// `[a, b]`
    Array(Box<[AttrId]>),
    /// Sorted by name.
    Dict(Box<[NamedAttr]>),
    /// `@outer::@inner`, without the `@`s.
    Symbol(Box<[Name]>),
    /// `array<i64: 1, 2>`
    DenseArray {
        /// The type of each value.
        element: TypeId,
        /// In order.
        values: Box<[Number]>,
    },
    /// `dense<...> : ty` of integers or floats, in row-major order. A single value is a splat.
    Dense {
        /// A shaped type.
        ty: TypeId,
        /// One for each element, or one for all.
        values: Box<[Number]>,
    },
    /// `loc(...)`
    Location(Location),
    /// Everything else as its text, aliases expanded: attributes of dialects, affine maps, resources, and dense
    /// constants that are very large or not of plain numbers. `ty` is what follows the colon.
    /// [`Context::attr_parameters`], [`Context::affine_map`] and [`Context::elements`] give what is inside.
    Opaque {
        /// Without the type.
        text: Spelling,
        /// If it has one.
        ty: Option<TypeId>,
    },
}

/// Where an op or an argument came from. Locations inside it are attributes too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// `unknown`
    Unknown,
    /// `"file":line:col`, and the end of a range.
    File {
        /// Its path.
        file: Name,
        /// As written.
        line: u32,
        /// 0 if the text gives none.
        col: u32,
        /// A line and a column.
        end: Option<(u32, u32)>,
    },
    /// `"name"`, or `"name"(child)`
    Named {
        /// Without the quotes.
        name: Name,
        /// The location that it names.
        child: Option<AttrId>,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function that is called.
        callee: AttrId,
        /// The place of the call.
        caller: AttrId,
    },
    /// `fused<metadata>[parts]`
    Fused {
        /// Any attribute.
        metadata: Option<AttrId>,
        /// The locations that were merged.
        parts: Box<[AttrId]>,
    },
}

impl Context {
    /// A string attribute.
    pub fn string(&mut self, text: &str) -> AttrId {
        self.attr(Attr::String(text.as_bytes().into()))
    }

    /// An integer attribute of the signless type of that width.
    pub fn int(&mut self, value: i64, width: u32) -> AttrId {
        let ty = self.integer(width);
        let number = Number::Int(value.into());
        self.attr(Attr::Number(self.fit(number, ty).unwrap_or(number), ty))
    }

    /// `array<iN: ...>`
    pub fn int_array(&mut self, values: impl IntoIterator<Item = i64>, width: u32) -> AttrId {
        let element = self.integer(width);
        self.attr(Attr::DenseArray { element, values: values.into_iter().map(|n| Number::Int(n.into())).collect() })
    }

    /// The text of a string attribute, if that is UTF-8.
    pub fn as_str(&self, attr: AttrId) -> Option<&str> {
        match &self[attr] {
            Attr::String(bytes) => std::str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    /// The value of an integer attribute, if it fits.
    pub fn as_int(&self, attr: AttrId) -> Option<i64> {
        match self[attr] {
            Attr::Number(number, _) => number.as_int(),
            _ => None,
        }
    }

    /// The integers of a dense array, a dense constant of rank one or a list.
    pub fn as_ints(&self, attr: AttrId) -> Option<Vec<i64>> {
        const LONGEST_SPLAT: u64 = 1 << 16;
        match &self[attr] {
            Attr::DenseArray { values, .. } => values.iter().map(|n| n.as_int()).collect(),
            Attr::Array(items) => items.iter().map(|&item| self.as_int(item)).collect(),
            _ => {
                let [count] = self.shaped(self.type_of(attr)?)?.static_shape()?[..] else { return None };
                let elements = self.elements(attr).filter(|elements| !elements.is_splat() || count <= LONGEST_SPLAT)?;
                (0..count as usize).map(|index| elements.get(index)?.as_int()).collect()
            }
        }
    }

    /// The type of a typed attribute.
    pub fn type_of(&self, attr: AttrId) -> Option<TypeId> {
        match self[attr] {
            Attr::Number(_, ty) | Attr::Dense { ty, .. } => Some(ty),
            Attr::Opaque { ty, .. } => ty,
            _ => None,
        }
    }
}
