//! All that a set of files declares, by scope and name.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::{self, Expr, Function, Path, TemplateParameter, TypeExpr, Variable};
use super::overloads::{Candidate, Choices, Overloads};
use super::read::Macros;
use super::stop::Stop;
use super::symbol::Symbol;
use super::types::{ClassId, Container, Type};

/// These namespaces are taken to be the global one, since nearly every file uses them. The empty name begins `::f`.
pub const GLOBAL_NAMESPACES: [&str; 4] = ["std", "llvm", "mlir", ""];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScopeId(pub(super) u32);

/// A class as it is declared, which may be a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId(pub(super) u32);

/// The number of a file, from 1 in the order of reading. Built-in text has 0.
pub type FileNumber = u32;

pub(super) struct Scope {
    pub parent: Option<ScopeId>,
    pub name: Symbol,
    pub class: Option<DefinitionId>,
    /// The namespaces of its `using namespace` directives.
    pub uses: Vec<ScopeId>,
}

pub struct Definition {
    pub class: ast::Class,
    pub scope: ScopeId,
    pub file: FileNumber,
    /// The host's number for it, or 0.
    pub tag: u32,
    /// The cases of an enum.
    pub(super) cases: Vec<(Symbol, Case)>,
    /// Its class without template arguments.
    pub(super) plain: OnceCell<ClassId>,
}

pub(super) enum Case {
    Known(i64),
    Written(Option<Expr>),
}

#[derive(Clone)]
pub(super) struct Entry {
    pub scope: ScopeId,
    pub file: FileNumber,
    /// Whether it is `static` or in an unnamed namespace, so that another file's may have the same name.
    pub is_internal: bool,
    pub item: Item,
}

#[derive(Clone)]
pub(super) enum Item {
    Namespace(ScopeId),
    Class(DefinitionId),
    /// A type that the interpreter has itself, made from its template arguments.
    Intrinsic(fn(&[Type]) -> Option<Type>),
    Alias(Rc<(Vec<TemplateParameter>, TypeExpr)>),
    Using(Rc<Path>),
    Function(Rc<Function>),
    Variable(Rc<(Vec<TemplateParameter>, Variable)>),
    Case(DefinitionId, usize),
    Unread(Box<Stop>),
}

/// What the names in a piece of code mean: where it stands, and the template arguments in force.
pub struct Environment {
    /// Equal environments have the same, so that a name can remember what it meant.
    pub(super) id: u32,
    pub(super) scope: ScopeId,
    pub(super) file: FileNumber,
    pub(super) class: Option<ClassId>,
    pub(super) bindings: Vec<(Symbol, Type)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Struct,
    Enum,
    /// A small value that stands for something of the host's, as `Type` does. It derives from `__handle`.
    Handle,
    /// The same for a class that is only used through pointers and references, as `Operation` is, so that `&x` and `*x`
    /// are `x`. It derives from `__reference`.
    Reference,
}

/// A class with its template arguments.
pub struct Class {
    pub definition: DefinitionId,
    pub arguments: Vec<Type>,
    pub(super) environment: Rc<Environment>,
    pub(super) layout: OnceCell<Rc<Layout>>,
}

/// What follows from the bases of a class.
pub struct Layout {
    pub kind: ClassKind,
    pub bases: Vec<ClassId>,
    /// The class and all above it, the nearest first, each with its distance.
    pub lineage: Vec<(ClassId, u32)>,
    /// Its own, then those of its bases, each with the class that declares it.
    pub(super) fields: Vec<(Rc<Variable>, ClassId)>,
    /// Of a handle, the class above it that derives from the mark itself, such as `Type`.
    pub(super) root: Option<ClassId>,
    /// Why a base is not known.
    pub missing: Option<Box<Stop>>,
    /// The class that `->` views a handle as.
    pub(super) pointee: OnceCell<Option<ClassId>>,
    pub(super) has_operator_bool: OnceCell<bool>,
}

impl Layout {
    pub fn distance_to(&self, base: ClassId) -> Option<u32> {
        self.lineage.iter().find(|it| it.0 == base).map(|it| it.1)
    }

    pub fn field(&self, name: Symbol) -> Option<usize> {
        self.fields.iter().position(|(field, _)| field.names.first().is_some_and(|first| first.0 == name))
    }
}

type EnvironmentKey = (ScopeId, FileNumber, Option<ClassId>, Vec<(Symbol, Type)>);

/// What is worked out as code runs, and holds from then on.
#[derive(Default)]
pub(super) struct Caches {
    pub classes: Vec<Rc<Class>>,
    pub class_ids: FxHashMap<(DefinitionId, Vec<Type>), ClassId>,
    pub environments: FxHashMap<EnvironmentKey, Rc<Environment>>,
    pub methods: FxHashMap<(ClassId, Symbol), Rc<Overloads>>,
    /// The operators that are no members, by name.
    pub operators: FxHashMap<Symbol, Rc<Overloads>>,
    /// The constructors and conversion operators that convert to each type.
    pub conversions: FxHashMap<Type, Rc<Choices>>,
    pub types: FxHashMap<String, Type>,
    pub builtin_classes: FxHashMap<&'static str, Option<ClassId>>,
}

#[derive(Default)]
pub struct Program {
    pub(super) scopes: Vec<Scope>,
    pub(super) names: FxHashMap<Symbol, Vec<Entry>>,
    pub(super) definitions: Vec<Definition>,
    /// The names of the members that the host knows from data, and no class declares.
    pub host_members: FxHashSet<Symbol>,
    /// The declarations that could not be read, each with all of its text.
    pub unread: Vec<(crate::source::Span, Box<Stop>)>,
    /// The built-in names that are found in whichever namespace they are looked for.
    pub(super) everywhere: Vec<Symbol>,
    /// Those that are defined after the last file, which a snippet may use.
    pub(super) macros: RefCell<Macros>,
    pub(super) caches: RefCell<Caches>,
    pub(super) global: OnceCell<Rc<Environment>>,
}

impl Program {
    pub fn definition(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0 as usize]
    }

    pub fn definitions(&self) -> impl Iterator<Item = (DefinitionId, &Definition)> {
        (0..).map(DefinitionId).zip(&self.definitions)
    }

    pub fn class(&self, id: ClassId) -> Rc<Class> {
        self.caches.borrow().classes[id.0 as usize].clone()
    }

    pub fn definition_of(&self, id: ClassId) -> &Definition {
        self.definition(self.caches.borrow().classes[id.0 as usize].definition)
    }

    pub(super) fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }

    pub(super) fn entries(&self, name: Symbol) -> &[Entry] {
        self.names.get(&name).map_or(&[], Vec::as_slice)
    }

    /// Whether the user's files have a function `n::f`, for a path that ends so.
    pub(super) fn has_own_function(&self, path: &Path) -> bool {
        let namespace = path.segments.iter().nth_back(1).map(|segment| segment.name);
        self.entries(path.last().name).iter().any(|entry| {
            entry.file != 0
                && matches!(entry.item, Item::Function(_))
                && Some(self.scope(entry.scope).name) == namespace
        })
    }

    /// `scope` and those around it.
    pub(super) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scope(scope).parent)
    }

    pub fn scope_name(&self, scope: ScopeId) -> String {
        let mut names: Vec<_> = self.outwards(scope).map(|scope| self.scope(scope).name.as_str()).collect();
        names.pop();
        names.reverse();
        names.join("::")
    }

    /// Every function, with the class that it is a member of.
    pub fn functions(&self) -> impl Iterator<Item = (Candidate, Option<DefinitionId>)> {
        self.names.values().flatten().filter_map(|entry| {
            let Item::Function(function) = &entry.item else { return None };
            let environment = self.environment(entry.scope, entry.file, None, Vec::new());
            Some((Candidate { function: function.clone(), environment, distance: 0 }, self.scope(entry.scope).class))
        })
    }

    /// The built-in functions that the user's code may call, by their class or namespace, all sorted.
    pub fn builtin_functions(&self) -> Vec<(String, Vec<&'static str>)> {
        let mut scopes = std::collections::BTreeMap::<_, std::collections::BTreeSet<_>>::new();
        for (name, entry) in
            self.names.iter().flat_map(|(name, entries)| entries.iter().map(move |entry| (name, entry)))
        {
            let is_public =
                entry.file == 0 && !name.as_str().starts_with(['_', '~']) && !name.as_str().starts_with("operator");
            if is_public && matches!(&entry.item, Item::Function(function) if function.role == ast::Role::Plain) {
                scopes.entry(self.scope_name(entry.scope)).or_default().insert(name.as_str());
            }
        }
        scopes.into_iter().map(|(scope, names)| (scope, names.into_iter().collect())).collect()
    }

    pub(super) fn environment(
        &self,
        scope: ScopeId,
        file: FileNumber,
        class: Option<ClassId>,
        bindings: Vec<(Symbol, Type)>,
    ) -> Rc<Environment> {
        let environments = &mut self.caches.borrow_mut().environments;
        let id = environments.len() as u32;
        let entry = environments.entry((scope, file, class, bindings));
        entry.or_insert_with_key(|key| Rc::new(Environment { id, scope, file, class, bindings: key.3.clone() })).clone()
    }

    /// That of built-in code outside any namespace.
    pub(super) fn global_environment(&self) -> &Rc<Environment> {
        self.global.get_or_init(|| self.environment(ScopeId::default(), 0, None, Vec::new()))
    }

    /// The layout of a class, once that has been worked out.
    pub(super) fn known_layout(&self, id: ClassId) -> Option<Rc<Layout>> {
        self.caches.borrow().classes[id.0 as usize].layout.get().cloned()
    }

    /// The class for a definition that is no template, or for arguments that fit it as they are.
    pub fn instantiate(
        &self,
        definition: DefinitionId,
        arguments: Vec<Type>,
        bindings: Vec<(Symbol, Type)>,
    ) -> ClassId {
        if let Some(&known) = self.caches.borrow().class_ids.get(&(definition, arguments.clone())) {
            return known;
        }
        let id = ClassId(self.caches.borrow().classes.len() as u32);
        let Definition { scope, file, .. } = *self.definition(definition);
        let environment = self.environment(scope, file, Some(id), bindings);
        let caches = &mut *self.caches.borrow_mut();
        caches.class_ids.insert((definition, arguments.clone()), id);
        caches.classes.push(Rc::new(Class { definition, arguments, environment, layout: OnceCell::new() }));
        id
    }

    pub fn plain_class(&self, definition: DefinitionId) -> ClassId {
        *self.definition(definition).plain.get_or_init(|| self.instantiate(definition, Vec::new(), Vec::new()))
    }

    /// The built-in class of that name, in whichever namespace.
    pub fn builtin_class(&self, name: &'static str) -> Option<ClassId> {
        if let Some(&known) = self.caches.borrow().builtin_classes.get(name) {
            return known;
        }
        let found = self.builtin_definition(name).map(|definition| self.plain_class(definition));
        self.caches.borrow_mut().builtin_classes.insert(name, found);
        found
    }

    /// The class that has the members of values of that type.
    pub(super) fn class_of_type(&self, ty: &Type) -> Option<ClassId> {
        self.builtin_class(match ty {
            Type::Class(class) => return Some(*class),
            Type::Container(Container::Vector | Container::Array(_) | Container::View, _) | Type::Braces => {
                "SmallVector"
            }
            Type::Container(Container::Optional, _) => "optional",
            Type::Container(Container::Set { .. }, _) => "DenseSet",
            Type::Container(Container::Map { .. }, _) => "DenseMap",
            Type::Tuple(_) => "tuple",
            Type::Iterator => "__iterator",
            Type::String => "StringRef",
            Type::Status => "LogicalResult",
            _ => return None,
        })
    }

    pub(super) fn builtin_definition(&self, name: &str) -> Option<DefinitionId> {
        self.entries(Symbol::new(name)).iter().find_map(|entry| match entry.item {
            Item::Class(definition) if entry.file == 0 => Some(definition),
            _ => None,
        })
    }

    /// The name of the case of an enum that has this value.
    pub fn case_name(&self, class: ClassId, value: i64) -> Option<Symbol> {
        let mut cases = self.definition_of(class).cases.iter();
        cases.find(|(_, case)| matches!(case, Case::Known(known) if *known == value)).map(|it| it.0)
    }
}
