//! The C++ classes that dialect tables stand for: ops, enums, attributes, types, traits and the dialects themselves.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::accessors::{Accessor, accessor_names, getter};
use super::casts::BUILTIN_CLASSES;
use crate::cpp::{Builder, ClassId, DefinitionId, Symbol};
use crate::dialect::classes::{Classes, Content, DefinitionClass, EnumClass};
use crate::dialect::{Dialects, EnumStorage, Trait};

/// MLIR's own traits and interfaces that a table written by hand gives as a [`Trait`].
pub(super) const CORE_TRAITS: &[(&str, Option<Trait>)] = &[
    ("OpTrait::ConstantLike", Some(Trait::ConstantLike)),
    ("OpTrait::Elementwise", Some(Trait::Elementwise)),
    ("OpTrait::IsCommutative", Some(Trait::Commutative)),
    ("OpTrait::IsIsolatedFromAbove", Some(Trait::IsolatedFromAbove)),
    ("OpTrait::IsTerminator", Some(Trait::Terminator)),
    ("OpTrait::NoTerminator", Some(Trait::NoTerminator)),
    ("OpTrait::ResultsBroadcastableShape", Some(Trait::Broadcastable)),
    ("OpTrait::ReturnLike", Some(Trait::ReturnLike)),
    ("OpTrait::SymbolTable", Some(Trait::SymbolTable)),
    ("OpTrait::HasRecursiveMemoryEffects", Some(Trait::RecursiveEffects)),
    ("CastOpInterface", Some(Trait::Cast)),
    ("FunctionOpInterface", Some(Trait::Function)),
    ("SymbolOpInterface", Some(Trait::Symbol)),
    ("ViewLikeOpInterface", Some(Trait::View)),
    ("OpTrait::SameOperandsAndResultType", None),
    ("OpTrait::SameOperandsAndResultShape", None),
    ("OpTrait::SameOperandsAndResultElementType", None),
    ("OpTrait::AlwaysSpeculatableImplTrait", None),
    ("CallOpInterface", None),
    ("DestinationStyleOpInterface", None),
    ("InferShapedTypeOpInterface", None),
    ("InferTypeOpInterface", None),
    ("LoopLikeOpInterface", None),
    ("MemoryEffectOpInterface", None),
    ("RegionBranchOpInterface", None),
];

/// Those whose members the prelude has. They are bases of the ops that implement them.
const INTERFACES_WITH_MEMBERS: [&str; 3] = ["FunctionOpInterface", "SymbolOpInterface", "linalg::LinalgOp"];

/// What a class of the host is.
pub(super) enum Tag {
    /// By its place in [`BUILTIN_CLASSES`].
    Builtin(usize),
    Op(Rc<str>),
    Trait(String),
    Enum(EnumClass),
    Definition(DefinitionClass),
    Dialect(String),
}

#[derive(Default)]
pub(in crate::patterns) struct Catalog {
    /// The tag of a class is its place here, from 1.
    tags: Vec<(Tag, DefinitionId)>,
    by_class: FxHashMap<String, u32>,
    by_op: FxHashMap<Rc<str>, DefinitionId>,
    /// By the name of an op.
    pub(super) accessors: RefCell<FxHashMap<Rc<str>, Accessors>>,
    /// By the C++ type that a table gives an attribute.
    pub(super) storage_classes: RefCell<FxHashMap<String, ClassId>>,
}

type Accessors = FxHashMap<Symbol, Accessor>;

impl Catalog {
    pub(super) fn new(builder: &mut Builder, dialects: &Dialects) -> Self {
        let mut catalog = Catalog::default();
        for (number, class) in BUILTIN_CLASSES.iter().enumerate() {
            catalog.add(builder, class.0, &[], Tag::Builtin(number));
        }
        let mut functions = String::new();
        // Of two tables that name one thing, the later counts.
        dialects
            .classes
            .iter()
            .rev()
            .for_each(|classes| catalog.add_dialect(builder, dialects, classes, &mut functions));
        builder.add_builtin(&functions);

        let defs: Vec<_> = catalog.by_op.keys().filter_map(|name| dialects.op(name)).collect();
        let traits = defs.iter().flat_map(|def| &def.implements).map(String::as_str);
        for name in CORE_TRAITS.iter().map(|it| it.0).chain(traits) {
            if !catalog.by_class.contains_key(name) {
                catalog.add(builder, name, &["OpState"], Tag::Trait(name.to_owned()));
            }
        }
        let slots = defs.iter().flat_map(|def| [&def.operands, &def.results, &def.regions, &def.successors]).flatten();
        let names = slots.map(|slot| &slot.name).chain(defs.iter().flat_map(|def| &def.attrs).map(|attr| &attr.name));
        for name in names.collect::<FxHashSet<_>>() {
            accessor_names(name).into_iter().for_each(|(name, _)| builder.add_host_member(name));
        }
        let derived: FxHashSet<_> = defs.iter().flat_map(|def| &def.derived).map(|it| &it.0).collect();
        derived.into_iter().for_each(|name| builder.add_host_member(getter(name)));
        catalog
    }

    fn add(&mut self, builder: &mut Builder, class: &str, bases: &[&str], tag: Tag) -> Option<DefinitionId> {
        if class.is_empty() || self.by_class.contains_key(class) {
            return None;
        }
        let number = self.tags.len() as u32 + 1;
        let id = match &tag {
            Tag::Enum(found) => builder.add_enum(class, found.cases.iter().map(|it| (&*it.symbol, it.value)), number),
            _ => builder.add_class(class, bases, number),
        };
        self.by_class.insert(class.to_owned(), number);
        self.tags.push((tag, id));
        Some(id)
    }

    fn add_dialect(&mut self, builder: &mut Builder, dialects: &Dialects, classes: &Classes, functions: &mut String) {
        for class in [&classes.class].into_iter().chain(&classes.aliases) {
            self.add(builder, class, &["Dialect"], Tag::Dialect(classes.dialect.clone()));
        }
        for op in &classes.ops {
            let name: Rc<str> = op.op.as_str().into();
            let implements = dialects.op(&name).map_or(&[][..], |def| &def.implements).iter().map(String::as_str);
            let bases: Vec<_> =
                implements.filter(|it| INTERFACES_WITH_MEMBERS.contains(it)).chain(["OpState"]).collect();
            if let Some(id) = self.add(builder, &op.class, &bases, Tag::Op(name.clone())) {
                builder.add_class(&format!("{}Adaptor", op.class), &["__Adaptor"], 0);
                self.by_op.entry(name).or_insert(id);
            }
        }
        for found in classes.enums.iter().rev() {
            let is_name = found.class.bytes().all(|byte| byte == b':' || crate::cpp::is_word_byte(byte));
            if is_name && self.add(builder, &found.class, &[], Tag::Enum(found.clone())).is_some() {
                write_enum_functions(functions, found);
            }
        }
        for definition in classes.definitions.iter().rev() {
            let base = match &definition.content {
                Content::Enum(_, EnumStorage::Integer(_)) => "__IntegerEnumAttr",
                Content::Enum(..) => "__EnumAttr",
                Content::Parameters { name, parameters, .. } => {
                    parameters.iter().for_each(|it| builder.add_host_member(getter(&it.0)));
                    if name.starts_with('!') { "__DialectType" } else { "__DialectAttr" }
                }
            };
            // The prelude has the few whose syntax the reader knows, as it does that of quantized types.
            if !builder.has_class(&definition.class) {
                self.add(builder, &definition.class, &[base], Tag::Definition(definition.clone()));
            }
        }
    }

    pub(super) fn tag(&self, number: u32) -> Option<&Tag> {
        self.tags.get((number as usize).checked_sub(1)?).map(|it| &it.0)
    }

    pub(super) fn named(&self, class: &str) -> Option<&(Tag, DefinitionId)> {
        self.tags.get(*self.by_class.get(class)? as usize - 1)
    }

    pub(super) fn builtin(&self, number: usize) -> DefinitionId {
        self.tags[number].1
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = (&DefinitionClass, DefinitionId)> {
        self.tags
            .iter()
            .filter_map(|(tag, id)| if let Tag::Definition(found) = tag { Some((found, *id)) } else { None })
    }

    pub(in crate::patterns) fn op_class(&self, name: &str) -> Option<DefinitionId> {
        self.by_op.get(name).copied()
    }

    /// The op that a class of that tag is for.
    pub(in crate::patterns) fn op_name(&self, tag: u32) -> Option<&Rc<str>> {
        if let Tag::Op(name) = self.tag(tag)? { Some(name) } else { None }
    }
}

/// The functions that `mlir-tblgen` writes beside an enum.
fn write_enum_functions(out: &mut String, found: &EnumClass) {
    let (namespace, name) = found.class.rsplit_once("::").unwrap_or(("mlir", &found.class));
    _ = writeln!(
        out,
        "namespace {namespace} {{
           StringRef stringify{name}({name} value) {{ return mlir::stringifyEnum(value); }}
           StringRef stringifyEnum({name} value) {{ return mlir::__stringify(value); }}
           auto symbolize{name}(auto written) {{ return mlir::symbolizeEnum<{name}>(written); }}"
    );
    if found.separator.is_some() {
        _ = writeln!(
            out,
            "bool bitEnumContainsAll({name} bits, {name} wanted) {{ return (bits & wanted) == wanted; }}
             bool bitEnumContainsAny({name} bits, {name} wanted) {{ return (bits & wanted) != 0; }}
             {name} bitEnumClear({name} bits, {name} cleared) {{ return {name}(bits & ~cleared); }}"
        );
    }
    *out += "}\n";
}
