//! Interned names, types and attributes: equal things have equal ids.

use super::elements::LazyBuffer;
use super::names::Names;
use super::parameters::{Parameters, Structure};
use super::{Attr, AttrId, NamedAttr, Type, TypeId};
use crate::sort::Sort;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Index;
use std::sync::Arc;

/// An interned string: the name of an op, an attribute, a symbol, a value or a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

/// Owns the names, types and attributes of one [`Ir`](super::Ir). Index it with their ids.
#[derive(Clone, Debug)]
pub struct Context {
    pub(super) names: Names,
    types: IndexSet<Type, FxBuildHasher>,
    attrs: IndexSet<Attr, FxBuildHasher>,
    pub(crate) type_parameters: FxHashMap<TypeId, Parameters>,
    pub(crate) attr_structures: FxHashMap<AttrId, Structure>,
    pub(super) buffers: FxHashMap<AttrId, LazyBuffer>,
    pub(super) resources: FxHashMap<Box<str>, Option<Arc<[u8]>>>,
}

impl Default for Context {
    fn default() -> Self {
        // In the order of the constants of `AttrId`.
        let attrs = [Attr::Dict(Box::default()), Attr::Unit].into_iter().collect();
        Self {
            names: Names::default(),
            types: IndexSet::default(),
            attrs,
            type_parameters: FxHashMap::default(),
            attr_structures: FxHashMap::default(),
            buffers: FxHashMap::default(),
            resources: FxHashMap::default(),
        }
    }
}

impl Name {
    /// Names are numbered from 0 without gaps.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Context {
    /// Interns a name.
    pub fn name(&mut self, text: &str) -> Name {
        Name(self.names.intern(text))
    }

    /// The name, if anything has it.
    pub fn find_name(&self, text: &str) -> Option<Name> {
        self.names.find(text).map(Name)
    }

    /// Interns a type.
    pub fn ty(&mut self, ty: Type) -> TypeId {
        TypeId(self.types.insert_full(ty).0 as u32)
    }

    /// Interns an attribute in its canonical form: dictionaries sorted, the last of equal keys kept, and a dense
    /// constant of equal elements as a splat.
    pub fn attr(&mut self, attr: Attr) -> AttrId {
        let attr = match attr {
            Attr::Dict(entries) if entries.len() > 1 => {
                let mut entries = entries.into_vec();
                entries.reverse();
                entries.order_by(|a, b| self[a.name].cmp(&self[b.name]));
                entries.dedup_by_key(|entry| entry.name);
                Attr::Dict(entries.into())
            }
            Attr::Dense { ty, values } if values.len() > 1 && values.iter().all(|value| *value == values[0]) => {
                Attr::Dense { ty, values: Box::new([values[0]]) }
            }
            attr => attr,
        };
        let is_lazy = matches!(&attr, Attr::Opaque { text, .. } if text.0.starts_with("dense"));
        let id = AttrId(self.attrs.insert_full(attr).0 as u32);
        if is_lazy {
            self.buffers.entry(id).or_default();
        }
        id
    }

    /// Interns a dictionary. Of equal keys the last is kept.
    pub fn dict(&mut self, entries: impl Into<Box<[NamedAttr]>>) -> AttrId {
        let entries = entries.into();
        if entries.is_empty() { AttrId::EMPTY_DICT } else { self.attr(Attr::Dict(entries)) }
    }

    /// The entries of a dictionary; none for any other attribute.
    pub fn entries(&self, dict: AttrId) -> &[NamedAttr] {
        match &self[dict] {
            Attr::Dict(entries) => entries,
            _ => &[],
        }
    }

    /// The value of a dictionary's entry.
    pub fn lookup(&self, dict: AttrId, name: &str) -> Option<AttrId> {
        self.entries(dict).iter().find(|entry| self[entry.name] == *name).map(|entry| entry.value)
    }
}

impl Index<Name> for Context {
    type Output = str;
    fn index(&self, name: Name) -> &str {
        self.names.get(name.0)
    }
}

impl Index<TypeId> for Context {
    type Output = Type;
    fn index(&self, ty: TypeId) -> &Type {
        &self.types[ty.0 as usize]
    }
}

impl Index<AttrId> for Context {
    type Output = Attr;
    fn index(&self, attr: AttrId) -> &Attr {
        &self.attrs[attr.0 as usize]
    }
}
