//! Gathers the declarations of files, and those that the host makes from data, into a [`Program`].

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ast::{self, Body, Function, Path, Segment, TypeExpr, TypeKind};
use super::library;
use super::program::*;
use super::read::{Declaration, Macros, Token, declarations, tokenize};
use super::stop::NOWHERE;
use super::symbol::Symbol;
use crate::source::Span;

/// Gives the text and the offset of the file that `#include "path"` at that place means, unless it is to be passed over.
pub type Include<'a> = &'a mut dyn FnMut(&str, Span) -> Option<(Rc<str>, u32)>;

/// A class or function that the host declares by data, such as `mlir::arith::AddIOp`.
pub fn split_path(path: &str) -> Vec<Symbol> {
    path.split("::").filter(|name| !name.is_empty()).map(Symbol::new).collect()
}

pub struct Builder {
    index: Index,
    macros: Macros,
}

struct Index {
    program: Program,
    namespaces: FxHashMap<(ScopeId, Symbol), ScopeId>,
    files: FileNumber,
    /// Definitions such as `A::f`, which wait until every class is known.
    qualified: Vec<(Vec<Symbol>, Symbol, Entry)>,
    directives: Vec<(ScopeId, Rc<Path>)>,
}

impl Default for Builder {
    /// With the standard library.
    fn default() -> Self {
        let root = Scope { parent: None, name: Symbol::new(""), class: None, uses: Vec::new() };
        let program = Program { scopes: vec![root], ..Program::default() };
        let index = Index {
            program,
            namespaces: FxHashMap::default(),
            files: 0,
            qualified: Vec::new(),
            directives: Vec::new(),
        };
        let mut builder = Builder { index, macros: Macros::default() };
        // The first class stands for "not said yet" in a handle.
        let unknown = builder.add_class("__unknown", &[], 0);
        builder.index.program.plain_class(unknown);
        for &(names, make) in library::INTRINSIC_TYPES {
            for name in names.split(' ') {
                builder.index.insert(Symbol::new(name), builtin(ScopeId::default(), Item::Intrinsic(make)));
            }
        }
        builder.add_builtin(library::PRELUDE);
        builder.declare_natives(library::natives().map(|native| native.0), Body::Library);
        builder
    }
}

fn builtin(scope: ScopeId, item: Item) -> Entry {
    Entry { scope, file: 0, is_internal: false, item }
}

impl Builder {
    /// Adds C++ that comes with irscope. A class that it defines a second time gains the members.
    pub fn add_builtin(&mut self, text: &str) {
        let tokens: Rc<[Token]> = self.macros.preprocess(&tokenize(text, None), &mut |_, _, _| {}).into();
        self.index.add_all(declarations(&tokens), ScopeId::default(), 0, false);
    }

    /// Declares the host's natives by their C++ signatures. Each is then called by its place among them.
    pub fn add_natives<'a>(&mut self, signatures: impl Iterator<Item = &'a str>) {
        self.declare_natives(signatures, Body::Host);
    }

    fn declare_natives<'a>(&mut self, signatures: impl Iterator<Item = &'a str>, body: fn(usize) -> Body) {
        for (number, signature) in signatures.enumerate() {
            let mut declared = declarations(&tokenize(&format!("{signature};"), None).into());
            for declaration in &mut declared {
                match declaration {
                    Declaration::Function(_, function) => function.body = body(number),
                    _ => debug_assert!(false, "cannot read `{signature}`"),
                }
            }
            self.index.add_all(declared, ScopeId::default(), 0, false);
        }
    }

    /// Reads a file that starts at offset `start` among all, and those that it includes. Gives its number.
    pub fn add_file(&mut self, text: &str, start: u32, include: Include) -> FileNumber {
        self.index.add_file(&mut self.macros, text, start, include, 0)
    }

    /// Declares a class of the host, which derives from the built-in classes of those names.
    pub fn add_class(&mut self, path: &str, bases: &[&str], tag: u32) -> DefinitionId {
        let mut names = split_path(path);
        let name = names.pop().unwrap_or_else(|| Symbol::new(""));
        let scope = self.index.namespace(ScopeId::default(), &names);
        let base = |base: &&str| {
            let segments = split_path(&format!("mlir::{base}"))
                .into_iter()
                .map(|name| Segment { name, arguments: None })
                .collect();
            TypeExpr::new(TypeKind::Named(Rc::new(Path {
                segments,
                span: NOWHERE,
                has_locals: false,
                cache: Default::default(),
            })))
        };
        let (template, fields) = Default::default();
        let bases = bases.iter().map(base).collect();
        let class = ast::Class {
            name,
            span: NOWHERE,
            whole: NOWHERE,
            template,
            specialization: None,
            bases,
            fields,
            is_enum: false,
        };
        let id = self.index.add_class(class, scope, 0, false);
        self.index.program.definitions[id.0 as usize].tag = tag;
        id
    }

    pub fn add_enum<'a>(&mut self, path: &str, cases: impl Iterator<Item = (&'a str, i64)>, tag: u32) -> DefinitionId {
        let id = self.add_class(path, &[], tag);
        self.index.program.definitions[id.0 as usize].class.is_enum = true;
        self.index.add_cases(id, true, cases.map(|(name, value)| (Symbol::new(name), Case::Known(value))).collect());
        id
    }

    /// Whether a class of that path has been declared.
    pub fn has_class(&self, path: &str) -> bool {
        self.index.find_scope(ScopeId::default(), &split_path(path), 0).is_some()
    }

    /// Lets a built-in function be named with any namespace, as one that a generated file declares there would be.
    pub fn add_everywhere(&mut self, name: &str) {
        self.index.program.everywhere.push(Symbol::new(name));
    }

    /// Notes that the host answers for members of this name.
    pub fn add_host_member(&mut self, name: Symbol) {
        self.index.program.host_members.insert(name);
    }

    pub fn finish(self) -> Program {
        let mut index = self.index;
        for (scope, path) in std::mem::take(&mut index.directives) {
            let used =
                index.find_scope(scope, &path.segments.iter().map(|segment| segment.name).collect::<Vec<_>>(), 0);
            index.program.scopes[scope.0 as usize].uses.extend(used);
        }
        for (qualifier, name, entry) in std::mem::take(&mut index.qualified) {
            // The class may be in a header that was not given.
            let known = index.find_scope(entry.scope, &qualifier, entry.file);
            let scope = known.unwrap_or_else(|| index.namespace(entry.scope, &qualifier));
            index.insert(name, Entry { scope, ..entry });
        }
        index.program.names.values_mut().for_each(merge_prototypes);
        Program { macros: self.macros.into(), ..index.program }
    }
}

impl Index {
    fn add_file(&mut self, macros: &mut Macros, text: &str, start: u32, include: Include, depth: u32) -> FileNumber {
        const DEEPEST: u32 = 24;
        self.files += 1;
        let number = self.files;
        let tokens = macros.preprocess(&tokenize(text, Some(start)), &mut |macros, path, span| {
            if let Some((text, start)) = (depth < DEEPEST).then(|| include(path, span)).flatten() {
                self.add_file(macros, &text, start, include, depth + 1);
            }
        });
        self.add_all(declarations(&tokens.into()), ScopeId::default(), number, false);
        number
    }

    fn insert(&mut self, name: Symbol, entry: Entry) {
        self.program.names.entry(name).or_default().push(entry);
    }

    fn new_scope(&mut self, parent: ScopeId, name: Symbol, class: Option<DefinitionId>) -> ScopeId {
        self.program.scopes.push(Scope { parent: Some(parent), name, class, uses: Vec::new() });
        ScopeId(self.program.scopes.len() as u32 - 1)
    }

    fn namespace(&mut self, outer: ScopeId, names: &[Symbol]) -> ScopeId {
        names.iter().fold(outer, |outer, &name| {
            if outer == ScopeId::default() && GLOBAL_NAMESPACES.contains(&name.as_str()) {
                return outer;
            }
            self.namespaces.get(&(outer, name)).copied().unwrap_or_else(|| {
                let scope = self.new_scope(outer, name, None);
                self.namespaces.insert((outer, name), scope);
                self.insert(name, builtin(outer, Item::Namespace(scope)));
                scope
            })
        })
    }

    /// The namespace or class that `names` mean in `from`. Of equal ones, that of `file` or else the first.
    fn find_scope(&self, from: ScopeId, names: &[Symbol], file: FileNumber) -> Option<ScopeId> {
        let inner = |outer: ScopeId, name: &Symbol| {
            if outer == ScopeId::default() && GLOBAL_NAMESPACES.contains(&name.as_str()) {
                return Some(outer);
            }
            let found =
                self.program.entries(*name).iter().filter(|entry| entry.scope == outer).filter_map(|entry| match entry
                    .item
                {
                    Item::Namespace(scope) => Some(((entry.file != file, false), scope)),
                    Item::Class(id) => Some(((entry.file != file, true), self.program.definition(id).scope)),
                    _ => None,
                });
            found.min_by_key(|it| it.0).map(|it| it.1)
        };
        let visible = self
            .program
            .outwards(from)
            .flat_map(|scope| [scope].into_iter().chain(self.program.scope(scope).uses.iter().copied()));
        visible.into_iter().find_map(|outer| names.iter().try_fold(outer, inner))
    }

    fn add_class(&mut self, class: ast::Class, scope: ScopeId, file: FileNumber, is_internal: bool) -> DefinitionId {
        let name = class.name;
        let reopened = self.program.entries(name).iter().find_map(|entry| match entry.item {
            Item::Class(id) if file == 0 && entry.scope == scope && class.specialization.is_none() => Some(id),
            _ => None,
        });
        if let Some(id) = reopened {
            self.program.definitions[id.0 as usize].class.bases.extend(class.bases);
            return id;
        }
        let id = DefinitionId(self.program.definitions.len() as u32);
        let own = self.new_scope(scope, name, Some(id));
        self.program.definitions.push(Definition {
            class,
            scope: own,
            file,
            tag: 0,
            cases: Vec::new(),
            plain: Default::default(),
        });
        self.insert(name, Entry { scope, file, is_internal, item: Item::Class(id) });
        id
    }

    fn add_cases(&mut self, id: DefinitionId, is_scoped: bool, cases: Vec<(Symbol, Case)>) {
        let Definition { scope, file, .. } = *self.program.definition(id);
        let outer = self.program.scope(scope).parent.filter(|_| !is_scoped);
        for (number, (name, _)) in cases.iter().enumerate() {
            for scope in [scope].into_iter().chain(outer) {
                self.insert(*name, Entry { scope, file, is_internal: false, item: Item::Case(id, number) });
            }
        }
        self.program.definitions[id.0 as usize].cases = cases;
    }

    fn add_all(&mut self, all: Vec<Declaration>, scope: ScopeId, file: FileNumber, is_internal: bool) {
        let is_member = self.program.scope(scope).class.is_some();
        let entry =
            |item, is_static: bool| Entry { scope, file, is_internal: is_internal || is_static && !is_member, item };
        for declaration in all {
            let (qualifier, name, entry) = match declaration {
                Declaration::Namespace(names, members) => {
                    let inner = self.namespace(scope, &names);
                    self.add_all(members, inner, file, is_internal || names.is_empty());
                    continue;
                }
                Declaration::Class(class, members) => {
                    let id = self.add_class(class, scope, file, is_internal);
                    self.add_all(members, self.program.definition(id).scope, file, false);
                    continue;
                }
                Declaration::Enum((class, is_scoped, cases)) => {
                    let id = self.add_class(class, scope, file, is_internal);
                    self.add_cases(
                        id,
                        is_scoped,
                        cases.into_iter().map(|(name, value)| (name, Case::Written(value))).collect(),
                    );
                    continue;
                }
                Declaration::UsingNamespace(path) => {
                    self.directives.push((scope, path));
                    continue;
                }
                // The members and constructors of a base are found anyway.
                Declaration::Using(..) if is_member => continue,
                Declaration::Using(name, path) => (Vec::new(), name, entry(Item::Using(path), true)),
                Declaration::Alias(name, template, ty) => {
                    (Vec::new(), name, entry(Item::Alias(Rc::new((template, ty))), false))
                }
                Declaration::Function(qualifier, function) => {
                    let is_static = function.is_static && qualifier.is_empty();
                    (qualifier, function.name, entry(Item::Function(Rc::new(function)), is_static))
                }
                Declaration::Variable(qualifier, template, variable) => match variable.names[..] {
                    [(name, _)] => (qualifier, name, entry(Item::Variable(Rc::new((template, variable))), true)),
                    _ => continue,
                },
                Declaration::Unread(names, span, stop) => {
                    debug_assert!(file != 0, "{names:?} {}", stop.words);
                    self.program.unread.push((span, stop.clone()));
                    let Some(&name) = names.first() else { continue };
                    (Vec::new(), name, entry(Item::Unread(stop), true))
                }
            };
            if qualifier.is_empty() { self.insert(name, entry) } else { self.qualified.push((qualifier, name, entry)) }
        }
    }
}

/// Gives each definition the defaults of its prototype, and drops the prototype.
fn merge_prototypes(entries: &mut Vec<Entry>) {
    /// Beyond this many of one name, comparing each with each is not worth its time.
    const MOST: usize = 2000;
    let function =
        |entry: &Entry| if let Item::Function(function) = &entry.item { Some(function.clone()) } else { None };
    let type_name = |ty: &TypeExpr| (ty.path().map(|path| path.last().name), ty.pointers);
    let have_one_signature = |a: &Function, b: &Function| {
        a.parameters.iter().map(|it| type_name(&it.ty)).eq(b.parameters.iter().map(|it| type_name(&it.ty)))
    };
    for at in (0..entries.len().min(MOST)).rev() {
        let Some(prototype) = function(&entries[at]).filter(|it| matches!(it.body, Body::Absent)) else { continue };
        let scope = entries[at].scope;
        let mut is_defined = false;
        for entry in entries.iter_mut().take(MOST).filter(|entry| entry.scope == scope) {
            let Some(defined) =
                function(entry).filter(|it| !matches!(it.body, Body::Absent) && have_one_signature(it, &prototype))
            else {
                continue;
            };
            let mut merged = Function { is_static: prototype.is_static || defined.is_static, ..(*defined).clone() };
            merged.is_virtual |= prototype.is_virtual;
            for (parameter, declared) in merged.parameters.iter_mut().zip(&prototype.parameters) {
                parameter.default = parameter.default.take().or_else(|| declared.default.clone());
            }
            entry.item = Item::Function(Rc::new(merged));
            is_defined = true;
        }
        if is_defined {
            entries.remove(at);
        }
    }
}
