//! Symbols, and the attributes that refer to them.

use crate::dialect::{Dialects, Trait};
use crate::ir::{Attr, AttrId, Ir, Name, NamedAttr, OpId};
use rustc_hash::FxHashMap;

/// A mention of a symbol in an attribute of `op`, however deep in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The op that has the attribute.
    pub op: OpId,
    /// The attribute's name, however deep in its value the reference is.
    pub attribute: Name,
    /// `outer` and `inner` for `@outer::@inner`.
    pub path: Vec<String>,
    /// `None` if no op has that name.
    pub target: Option<OpId>,
}

/// The symbols of the IR as it is now.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// By the op that holds them, and by name. Of two with one name, the first.
    tables: FxHashMap<OpId, FxHashMap<String, OpId>>,
    references: Vec<Reference>,
    /// Indices into `references`, by the op that they lead to or through.
    by_target: FxHashMap<OpId, Vec<usize>>,
}

/// The name of the symbol that `op` defines.
pub fn symbol_name(ir: &Ir, op: OpId) -> Option<&str> {
    let name = ir.attr(op, "sym_name")?;
    ir.context.as_str(name).or_else(|| ir.context.wrapped_string(name))
}

/// The symbol that a call names, in a dialect that keeps clear of builtin attributes.
pub(crate) fn wrapped_callee(ir: &Ir, attr: NamedAttr) -> Option<&str> {
    ir.context.wrapped_string(attr.value).filter(|_| &ir[attr.name] == "callee")
}

impl Symbols {
    /// Indexes the symbols of all parts, and the references to them.
    pub fn new(ir: &Ir) -> Self {
        let mut symbols = Symbols::default();
        // Most ops share their dictionaries with others.
        let mut mentions = FxHashMap::<AttrId, Vec<(Name, Vec<String>)>>::default();
        for op in ir.all_ops() {
            if let (Some(name), Some(parent)) = (symbol_name(ir, op), ir.parent(op)) {
                symbols.tables.entry(parent).or_default().entry(name.into()).or_insert(op);
            }
            for dict in [ir[op].properties(), ir[op].attributes()] {
                let found = mentions.entry(dict).or_insert_with(|| {
                    let entries = ir.context.entries(dict).iter();
                    let named = |attr: NamedAttr| {
                        paths(ir, attr.value).into_iter().chain(wrapped_callee(ir, attr).map(|name| vec![name.into()]))
                    };
                    entries.flat_map(|&attr| named(attr).map(move |path| (attr.name, path))).collect()
                });
                let reference = |(attribute, path): &(Name, Vec<String>)| Reference {
                    op,
                    attribute: *attribute,
                    path: path.clone(),
                    target: None,
                };
                symbols.references.extend(found.iter().map(reference));
            }
        }
        for index in 0..symbols.references.len() {
            let Reference { op, path, .. } = symbols.references[index].clone();
            for length in 1..=path.len() {
                let target = symbols.resolve(ir, op, &path[..length]);
                target.into_iter().for_each(|target| symbols.by_target.entry(target).or_default().push(index));
                symbols.references[index].target = target;
            }
        }
        symbols
    }

    /// The symbol of that name directly inside `holder`.
    pub fn find(&self, holder: OpId, name: &str) -> Option<OpId> {
        self.tables.get(&holder)?.get(name).copied()
    }

    /// What `path` means at `op`, looking outward from it.
    pub fn resolve(&self, ir: &Ir, op: OpId, path: &[String]) -> Option<OpId> {
        let within = |scope| path.iter().try_fold(scope, |holder, name| self.find(holder, name));
        ir.ancestors(op).find_map(within).or_else(|| within(op))
    }

    /// The ops that the attribute of `op` with that name refers to, in order; `None` for a name that nothing has.
    pub fn targets(&self, ir: &Ir, op: OpId, attribute: &str) -> Vec<Option<OpId>> {
        ir.attr(op, attribute)
            .into_iter()
            .flat_map(|attr| paths(ir, attr))
            .map(|path| self.resolve(ir, op, &path))
            .collect()
    }

    /// In written order.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// The references to `symbol`, and to symbols inside it by its name.
    pub fn references_to(&self, symbol: OpId) -> impl Iterator<Item = &Reference> {
        self.by_target.get(&symbol).into_iter().flatten().map(|&index| &self.references[index])
    }

    /// Whether `op` is a private symbol that nothing outside itself refers to.
    pub fn is_unused(&self, ir: &Ir, op: OpId) -> bool {
        let is_private = ir.attr(op, "sym_visibility").and_then(|attr| ir.context.as_str(attr)) == Some("private");
        is_private
            && self
                .references_to(op)
                .all(|reference| reference.op == op || ir.ancestors(reference.op).any(|outer| outer == op))
    }

    /// Each function with the functions that it refers to, each once and in written order.
    pub fn call_graph(&self, ir: &Ir, dialects: &Dialects, root: OpId) -> Vec<(OpId, Vec<OpId>)> {
        let is_function = |op: OpId| match dialects.op(ir.op_name(op)) {
            Some(def) => def.has(Trait::Function),
            None => symbol_name(ir, op).is_some() && !self.tables.contains_key(&op) && !ir[op].regions().is_empty(),
        };
        let mut graph: indexmap::IndexMap<_, _> =
            ir.walk(root).filter(|&op| is_function(op)).map(|op| (op, indexmap::IndexSet::new())).collect();
        for reference in &self.references {
            let caller =
                std::iter::once(reference.op).chain(ir.ancestors(reference.op)).find(|op| graph.contains_key(op));
            if let Some((caller, callee)) = caller.zip(reference.target.filter(|target| graph.contains_key(target))) {
                graph[&caller].insert(callee);
            }
        }
        graph.into_iter().map(|(function, callees)| (function, callees.into_iter().collect())).collect()
    }
}

/// The symbol references in an attribute, those in the text of a dialect's own attributes included.
fn paths(ir: &Ir, attr: AttrId) -> Vec<Vec<String>> {
    let (mut found, mut waiting) = (Vec::new(), vec![attr]);
    while let Some(attr) = waiting.pop() {
        match &ir[attr] {
            Attr::Symbol(path) => found.push(path.iter().map(|&name| ir[name].to_string()).collect()),
            Attr::Array(items) => waiting.extend(items.iter().rev()),
            Attr::Dict(entries) => waiting.extend(entries.iter().rev().map(|entry| entry.value)),
            _ => waiting.extend(ir.context.attr_parameters(attr).into_iter().flat_map(|it| it.symbols.iter().rev())),
        }
    }
    found
}
