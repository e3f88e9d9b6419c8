//! Hashes of ops that are equal across readings, whose ids and keys have nothing in common.

use rustc_hash::FxHashMap;
use std::cell::RefCell;

use super::definitions::{Definitions, hash, mix};
use super::op_map::OpMap;
use super::side::Side;
use crate::analysis::symbol_name;
use crate::ir::{Attr, AttrId, BlockId, Def, Ir, Name, NamedAttr, OpId, Spelling, TypeId, ValueId};
use crate::source::Span;
use crate::syntax::own_words;

#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint {
    pub name: u64,
    /// All that the op is by itself: its name, attributes, types and the number of its operands.
    pub label: u64,
    /// The label, with those of the ops that feed it and use it.
    pub near: u64,
    /// The label, with everything that feeds it and uses it, however distant.
    pub far: u64,
    /// Of the name of the nearest symbol around it, and of those around that one.
    pub scope: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Interned {
    Name(Name),
    Type(TypeId),
    Attr(AttrId),
    Entries(AttrId),
}

pub(super) struct Fingerprints<'a> {
    pub text: &'a str,
    pub ir: &'a Ir,
    /// In the order of the text, the root first.
    pub ops: Vec<OpId>,
    pub index: OpMap<u32>,
    pub prints: Vec<Fingerprint>,
    hashes: RefCell<FxHashMap<Interned, u64>>,
    pub definitions: Definitions<'a>,
}

impl<'a> Fingerprints<'a> {
    pub fn new(Side { text, ir, root }: Side<'a>, definitions: Definitions<'a>) -> Self {
        let ops: Vec<_> = ir.walk(root).collect();
        let index = OpMap::new(ops.iter().copied().zip(0..));
        let mut this =
            Fingerprints { text, ir, ops, index, prints: Vec::new(), hashes: RefCell::default(), definitions };
        this.prints = this.ops.iter().map(|&op| this.alone(op)).collect();
        this.add_surroundings();
        this
    }

    pub fn of(&self, op: OpId) -> Fingerprint {
        self.prints[self.index[op] as usize]
    }

    /// The place in `ops` of the op whose result `value` is.
    pub fn producer(&self, value: ValueId) -> Option<usize> {
        self.index.get(self.ir[value].defining_op()?).map(|&at| at as usize)
    }

    pub fn is_outside(&self, value: ValueId) -> bool {
        let owner = self.ir[value].defining_op().or_else(|| self.ir.block_owner(self.ir.defining_block(value)?));
        owner.is_none_or(|op| !self.index.contains_key(op))
    }

    fn cached(&self, what: Interned, make: impl FnOnce() -> u64) -> u64 {
        let known = self.hashes.borrow().get(&what).copied();
        known.unwrap_or_else(|| {
            let made = make();
            self.hashes.borrow_mut().insert(what, made);
            made
        })
    }

    fn name(&self, name: Name) -> u64 {
        self.cached(Interned::Name(name), || hash(&self.ir[name]))
    }

    fn spelled(&self, text: String) -> u64 {
        mix(self.definitions.hash_mentions(&text), hash(Spelling(text.into())))
    }

    pub fn attr(&self, attr: AttrId) -> u64 {
        self.cached(Interned::Attr(attr), || self.spelled(self.ir.context.attr_text(attr)))
    }

    pub fn type_of(&self, value: ValueId) -> u64 {
        let of = |ty| self.cached(Interned::Type(ty), || self.spelled(self.ir.context.type_text(ty)));
        self.ir[value].ty().map_or(0, of)
    }

    /// MLIR prints a list of empty dictionaries for arguments or results in generic form only.
    pub fn counts(&self, NamedAttr { name, value }: NamedAttr) -> bool {
        let is_blank =
            matches!(&self.ir[value], Attr::Array(items) if items.iter().all(|&it| it == AttrId::EMPTY_DICT));
        !(is_blank && matches!(&self.ir[name], "arg_attrs" | "res_attrs"))
    }

    /// A sum, so that it is the same however the entries are divided into properties and attributes.
    fn entries(&self, dict: AttrId) -> u64 {
        self.cached(Interned::Entries(dict), || {
            let entries = self.ir.context.entries(dict).iter().filter(|&&entry| self.counts(entry));
            entries.fold(0, |sum, entry| mix(self.name(entry.name), self.attr(entry.value)).wrapping_add(sum))
        })
    }

    /// What is written of an op outside its regions, less the names of values and blocks.
    pub fn words(&self, op: OpId) -> Vec<&'a str> {
        let (Some(whole), Some(name)) = (self.ir[op].span(), self.ir[op].name_span()) else { return Vec::new() };
        let regions = self.ir[op].regions().iter().filter_map(|&region| self.ir[region].span());
        let mut start = name.end;
        let mut stretches = Vec::new();
        for region in regions.chain([Span { start: whole.end, end: whole.end }]) {
            stretches.push(Span { start, end: region.start.max(start) });
            start = region.end.max(start);
        }
        own_words(self.text, &stretches)
    }

    /// No table says what the words of an inferred op mean, so any of them may be an attribute.
    pub fn syntax(&self, op: OpId) -> u64 {
        if self.ir[op].is_inferred() { self.definitions.hash_words(self.words(op)) } else { 0 }
    }

    /// No definition has the types of these, so their uses do.
    pub fn undefined_operands(&self, op: OpId) -> impl Iterator<Item = ValueId> {
        self.ir[op].operands().filter(|&value| self.ir[value].def() == Def::Outside)
    }

    /// Of how many blocks each region has, and how many arguments each block.
    pub fn block_shape(&self, op: OpId) -> u64 {
        let regions = self.ir[op].regions().iter().map(|&region| self.ir[region].blocks());
        let region = |blocks: &[BlockId]| blocks.iter().map(|&it| self.ir[it].args().len() as u64).fold(1, mix);
        regions.map(region).fold(0, mix)
    }

    fn alone(&self, id: OpId) -> Fingerprint {
        let ir = self.ir;
        let op = &self.ir[id];
        let name = self.name(op.name());
        let attrs = self.entries(op.properties()).wrapping_add(self.entries(op.attributes()));
        let sizes = [op.operands().len(), op.regions().len(), op.results().len()].map(|size| size as u64);
        let arguments = ir.blocks_of(id).flat_map(|block| ir[block].args());
        let types = op.results().iter().chain(arguments).map(|&value| self.type_of(value));
        let input_types = self.undefined_operands(id).map(|value| self.type_of(value));
        let external = if id == self.ops[0] { self.definitions.external } else { 0 };
        let own = [attrs, self.syntax(id), self.block_shape(id), external];
        let label = own.into_iter().chain(sizes).chain(types).chain(input_types).fold(name, mix);
        Fingerprint { name, label, ..Fingerprint::default() }
    }

    fn add_surroundings(&mut self) {
        let ir = self.ir;
        let count = self.ops.len();
        let mut above = vec![0u64; count];
        let mut below = vec![0u64; count];
        let mut inner_scopes = vec![0; count];
        let mut namesakes = FxHashMap::<u64, u64>::default();
        for (at, &op) in self.ops.iter().enumerate() {
            let label = self.prints[at].label;
            let scope = ir.parent(op).and_then(|it| self.index.get(it)).map_or(0, |&it| inner_scopes[it as usize]);
            self.prints[at].scope = scope;
            inner_scopes[at] = symbol_name(ir, op).filter(|_| at > 0).map_or(scope, |name| {
                // Modules without a name may each have a `@main`.
                let named = mix(scope, hash(name));
                let earlier = namesakes.entry(named).or_insert(0);
                *earlier += 1;
                mix(named, *earlier)
            });
            let mut near = label;
            let mut far = label;
            for (value, index) in ir[op].operands().zip(0..) {
                let (Def::Result(_, member) | Def::Argument(_, member)) = ir[value].def() else { continue };
                let producer = self.producer(value);
                near = mix(mix(near, member.into()), producer.map_or(0, |it| self.prints[it].label));
                far = mix(mix(far, member.into()), producer.map_or(0, |it| above[it]));
                if let Some(it) = producer {
                    self.prints[it].near = self.prints[it].near.wrapping_add(mix(label, index));
                }
            }
            self.prints[at].near = self.prints[at].near.wrapping_add(near);
            above[at] = far;
        }
        for (at, &op) in self.ops.iter().enumerate().rev() {
            let own = mix(self.prints[at].label, below[at]);
            self.prints[at].far = mix(above[at], own);
            for (value, index) in ir[op].operands().zip(0..) {
                if let Some(it) = self.producer(value).filter(|&it| it < at) {
                    below[it] = below[it].wrapping_add(mix(own, index));
                }
            }
        }
    }
}
