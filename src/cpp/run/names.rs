//! What a name means.
//!
//! Most headers are never seen, and their `using` directives with them. So a name that is not in scope is also found in
//! any other namespace, as long as only one has it.

use std::rc::Rc;

use super::{Host, Machine};
use crate::cpp::ast::{Initializer, Path, Role, Segment, TypeExpr, TypeKind, Variable};
use crate::cpp::overloads::{Candidate, Overloads};
use crate::cpp::program::*;
use crate::cpp::read::is_of_function;
use crate::cpp::stop::{Placed, Result, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{ClassId, IntType, Type};
use crate::cpp::value::{Handle, Value};
use crate::source::did_you_mean;

/// A name in a template has one for each instance.
const REMEMBERED_MEANINGS: usize = 16;

#[derive(Clone)]
pub(super) enum Entity {
    Namespace(ScopeId),
    Type(Type),
    Functions(Rc<Overloads>),
    Constant(Value),
    /// Of `this`, with the class that declares it.
    Field(Symbol, ClassId),
}

impl<H: Host> Machine<'_, H> {
    pub(super) fn resolve(&mut self, path: &Path) -> Result<Rc<Entity>> {
        let place = self.frame.environment.id.into();
        if let Some(known) = self.recall(path, place) {
            return Ok(known);
        }
        let entity = Rc::new(self.nested(|machine| machine.look_up(path)).at(path.span)?);
        // A constant that holds something of the host's is good for one IR only.
        if !matches!(&*entity, Entity::Constant(value) if holds_handle(value)) {
            self.remember(path, place, entity.clone());
        }
        Ok(entity)
    }

    /// The methods that `name`, with its template arguments, means in `class`.
    pub(super) fn methods_named(&mut self, class: ClassId, name: &Path) -> Result<Rc<Overloads>> {
        let place = u64::from(class.0) << 32 | u64::from(self.frame.environment.id);
        if let Some(known) = self.recall(name, place) {
            return Ok(known);
        }
        let mut methods = self.methods(class, name.last().name);
        if name.last().arguments.is_some() {
            methods = Rc::new(methods.with_arguments(self.template_arguments(name.last())?.into()));
        }
        if self.leniency.is_none() {
            self.remember(name, place, methods.clone());
        }
        Ok(methods)
    }

    fn is_stable(&self, path: &Path) -> bool {
        !path.has_locals && self.frame.pack_index.is_none()
    }

    fn recall<T: 'static>(&self, path: &Path, place: u64) -> Option<Rc<T>> {
        let cache = path.cache.borrow();
        cache.iter().find(|it| it.0 == place).filter(|_| self.is_stable(path))?.1.clone().downcast().ok()
    }

    fn remember(&self, path: &Path, place: u64, meaning: Rc<dyn std::any::Any>) {
        if self.is_stable(path) {
            let cache = &mut *path.cache.borrow_mut();
            cache.truncate(REMEMBERED_MEANINGS - 1);
            cache.insert(0, (place, meaning));
        }
    }

    fn look_up(&mut self, path: &Path) -> Result<Entity> {
        let is_global = |segment: &&Segment| GLOBAL_NAMESPACES.contains(&segment.name.as_str());
        let is_everywhere = self.program.everywhere.contains(&path.last().name);
        let qualifier = path.segments[..path.segments.len() - 1].iter();
        let skipped = qualifier.take_while(|segment| is_everywhere || is_global(segment)).count();
        let (first, rest) = (&path.segments[skipped], &path.segments[skipped + 1..]);
        if let Some(entity) = if skipped == 0 { self.nearby(first, rest.is_empty())? } else { None }
            && let Some(found) = self.descend(entity, rest)?
        {
            return Ok(found);
        }
        let program = self.program;
        let from = if skipped == 0 { self.frame.environment.scope } else { ScopeId::default() };
        let visible = program
            .outwards(from)
            .flat_map(|scope| [scope].into_iter().chain(program.scope(scope).uses.iter().copied()));
        if let Some(found) = self.search(&visible.collect::<Vec<_>>(), first, rest)?.into_iter().next() {
            return Ok(found.1);
        }
        let mut elsewhere: Vec<_> = program.entries(first.name).iter().map(|entry| entry.scope).collect();
        elsewhere.retain(|&scope| program.scope(scope).class.is_none() && !is_of_function(program.scope(scope).name));
        let mut found = self.search(&elsewhere, first, rest)?;
        match found.len() {
            0 => self.undefined(path),
            1 => Ok(found.remove(0).1),
            _ => {
                let names: Vec<_> = found
                    .iter()
                    .map(|(scope, _)| format!("`{}::{}`", program.scope_name(*scope), path.text()))
                    .collect();
                unsupported(format!(
                    "needs `{}`, which could be {}; write its namespace",
                    path.text(),
                    names.join(" or ")
                ))
            }
        }
    }

    fn undefined<T>(&self, path: &Path) -> Result<T> {
        let name = path.last().name;
        let unread = self
            .program
            .entries(name)
            .iter()
            .find_map(|entry| if let Item::Unread(stop) = &entry.item { Some(stop) } else { None });
        if let Some(stop) = unread {
            return Err(stop.clone());
        }
        let is_misspelled = self.program.entries(name).is_empty() && self.frame.environment.file != 0;
        let hint = if is_misspelled {
            did_you_mean(name.as_str(), self.program.names.keys().map(|it| it.as_str()))
        } else {
            String::new()
        };
        unsupported(format!("needs `{}`, which is not defined{hint}", path.text()))
    }

    /// A local alias, a template parameter, or a member of the class whose code this is.
    fn nearby(&mut self, segment: &Segment, is_last: bool) -> Result<Option<Entity>> {
        let environment = self.frame.environment.clone();
        let bound = environment.bindings.iter().rfind(|it| it.0 == segment.name).map(|it| &it.1);
        let ty = match (self.local(segment.name).map(|local| local.value.clone()), bound) {
            (Some(Value::Type(ty)), _) => (*ty).clone(),
            (Some(variable), _) if is_last => return Ok(Some(Entity::Constant(variable.load()?))),
            (_, Some(Type::Pack(types))) if self.frame.pack_index.is_some() => {
                self.frame.pack_index.and_then(|index| types.get(index)).cloned().unwrap_or_default()
            }
            (_, Some(ty)) => ty.clone(),
            _ => return environment.class.map_or(Ok(None), |class| self.member(class, segment)),
        };
        // A parameter that is itself a template.
        if let (&Type::Class(class), Some(_)) = (&ty, &segment.arguments) {
            let definition = self.program.definition_of(class);
            let scope = self.program.scope(definition.scope).parent.unwrap_or_default();
            let named = Segment { name: definition.class.name, arguments: segment.arguments.clone() };
            return self.in_scope(scope, &named, is_last, None);
        }
        Ok(Some(match ty {
            Type::Constant(value) => Entity::Constant(Value::long(value)),
            Type::Text(text) => Entity::Constant(Value::String(text)),
            Type::Undefined(name) if !self.frame.is_builtin => {
                return unsupported(format!("needs `{name}`, which is not defined"));
            }
            _ => Entity::Type(ty),
        }))
    }

    /// What the path means in each of `scopes` that has it. Functions of all come as one set, the nearest first.
    fn search(&mut self, scopes: &[ScopeId], first: &Segment, rest: &[Segment]) -> Result<Vec<(ScopeId, Entity)>> {
        let mut found: Vec<(ScopeId, Entity)> = Vec::new();
        for (at, &scope) in scopes.iter().enumerate().filter(|(at, scope)| !scopes[..*at].contains(scope)) {
            let class = self.program.scope(scope).class.map(|definition| self.program.plain_class(definition));
            let Some(entity) = self.in_scope(scope, first, rest.is_empty(), class)? else { continue };
            match (self.descend(entity, rest)?, found.first_mut()) {
                (Some(Entity::Functions(more)), Some((_, Entity::Functions(all)))) => {
                    let mut joined = all.with_arguments(all.arguments.clone());
                    // The user's header may not have declared a built-in one, so their own is as near, and goes first.
                    if all.candidates.iter().all(|it| it.function.is_builtin()) && more.has_users() {
                        joined.candidates.splice(..0, more.candidates.iter().cloned());
                    } else {
                        let further = |it: &Candidate| Candidate { distance: it.distance + at as u32, ..it.clone() };
                        joined.candidates.extend(more.candidates.iter().map(further));
                    }
                    *all = Rc::new(joined);
                }
                (Some(Entity::Type(ty)), Some((_, Entity::Type(known)))) if ty == *known => {}
                (entity, _) => found.extend(entity.map(|entity| (scope, entity))),
            }
        }
        Ok(found)
    }

    fn descend(&mut self, mut entity: Entity, rest: &[Segment]) -> Result<Option<Entity>> {
        for (at, segment) in rest.iter().enumerate() {
            let inner = match entity {
                Entity::Namespace(scope) => {
                    let scopes: Vec<_> =
                        [scope].into_iter().chain(self.program.scope(scope).uses.iter().copied()).collect();
                    return Ok(self.search(&scopes, segment, &rest[at + 1..])?.into_iter().next().map(|it| it.1));
                }
                // A parameter of a template that is only being checked.
                Entity::Type(Type::Auto) => Some(entity),
                Entity::Type(ty) => match self.program.class_of_type(&ty) {
                    Some(class) => self.member(class, segment)?.or_else(|| self.host_member(class, segment.name)),
                    None => None,
                },
                _ => None,
            };
            let Some(inner) = inner else { return Ok(None) };
            entity = inner;
        }
        Ok(Some(entity))
    }

    fn host_member(&mut self, class: ClassId, name: Symbol) -> Option<Entity> {
        let is_hosts = self.program.host_members.contains(&name) && self.layout(class).kind != ClassKind::Struct;
        is_hosts.then(|| Entity::Functions(Rc::new(Overloads::of_class(name, Vec::new(), Some(class), true))))
    }

    pub(super) fn member(&mut self, class: ClassId, segment: &Segment) -> Result<Option<Entity>> {
        let layout = self.layout(class);
        if let Some(index) = layout.field(segment.name) {
            return Ok(Some(Entity::Field(segment.name, layout.fields[index].1)));
        }
        for &(owner, _) in &layout.lineage {
            let definition = self.program.definition_of(owner);
            if definition.class.name == segment.name && segment.arguments.is_none() {
                return Ok(Some(Entity::Type(self.type_of_class(owner))));
            } else if definition.class.name == segment.name {
                continue;
            }
            match self.in_scope(definition.scope, segment, true, Some(owner))? {
                Some(Entity::Functions(own)) => {
                    let all = self.methods(class, segment.name).with_arguments(own.arguments.clone());
                    return Ok(Some(Entity::Functions(Rc::new(all))));
                }
                Some(entity) => return Ok(Some(entity)),
                None => {}
            }
        }
        Ok(None)
    }

    /// What `scope` itself declares by that name. `class` is the class that it is the scope of.
    fn in_scope(
        &mut self,
        scope: ScopeId,
        segment: &Segment,
        is_last: bool,
        class: Option<ClassId>,
    ) -> Result<Option<Entity>> {
        let program = self.program;
        let file = self.frame.environment.file;
        let is_usable = |entry: &&Entry| {
            entry.scope == scope
                && !matches!(entry.item, Item::Unread(_))
                && (file != 0 || entry.file == 0 || class.is_some())
        };
        let mut entries: Vec<_> = program.entries(segment.name).iter().filter(is_usable).collect();
        entries.retain(|entry| !matches!(&entry.item, Item::Function(function) if function.role == Role::Constructor));
        if entries.iter().any(|entry| entry.file == file && entry.is_internal) {
            entries.retain(|entry| entry.file == file || !entry.is_internal);
        }
        let names_own_function =
            |entry: &&Entry| matches!(&entry.item, Item::Using(path) if program.has_own_function(path));
        if entries.iter().any(names_own_function) {
            entries.retain(|entry| entry.file != 0);
        }
        // What a `using` brings in is found without it too, unless it renames or picks one of several.
        if entries.iter().any(|entry| !matches!(entry.item, Item::Using(_))) {
            entries.retain(|entry| !matches!(entry.item, Item::Using(_)));
        }
        // `std::complex<T>` and a namespace `complex` are in one scope here.
        if entries.iter().any(|entry| matches!(entry.item, Item::Namespace(_))) && entries.len() > 1 {
            let means_namespace = segment.arguments.is_none() && !is_last;
            entries.retain(|entry| matches!(entry.item, Item::Namespace(_)) == means_namespace);
        }
        let Some(first) = entries.first() else { return Ok(None) };
        let arguments = self.template_arguments(segment)?;
        let outer = class.map(|class| program.class(class).environment.bindings.clone()).unwrap_or_default();
        let environment = |entry: &Entry| program.environment(scope, entry.file, class, outer.clone());
        Ok(Some(match &first.item {
            Item::Namespace(inner) => Entity::Namespace(*inner),
            Item::Intrinsic(make) => match make(&arguments) {
                Some(Type::Constant(value)) => Entity::Constant(Value::long(value)),
                Some(ty) => Entity::Type(ty),
                None => return unsupported(format!("uses `{}` with arguments that it does not allow", segment.name)),
            },
            Item::Class(_) => {
                let definitions =
                    entries.iter().filter_map(|entry| if let Item::Class(id) = entry.item { Some(id) } else { None });
                let class = self.specialize(&definitions.collect::<Vec<_>>(), arguments, outer.clone())?;
                Entity::Type(self.type_of_class(class))
            }
            Item::Alias(alias) => {
                let environment = self.bind_template(&environment(first), &alias.0, &arguments)?;
                Entity::Type(self.within(&environment, |machine| machine.ty(&alias.1))?)
            }
            Item::Using(path) => {
                // From outside, or it would find itself.
                let outside = program.environment(ScopeId::default(), first.file, None, Vec::new());
                let from = if path.segments.len() > 1 && !GLOBAL_NAMESPACES.contains(&path.segments[0].name.as_str()) {
                    environment(first)
                } else {
                    outside
                };
                let is_itself = scope == ScopeId::default()
                    && path.segments[..path.segments.len() - 1]
                        .iter()
                        .all(|it| GLOBAL_NAMESPACES.contains(&it.name.as_str()));
                match (!is_itself).then(|| self.within(&from, |machine| machine.look_up(path)).ok()).flatten() {
                    Some(Entity::Functions(all)) => Entity::Functions(Rc::new(all.with_arguments(arguments.into()))),
                    Some(entity) if segment.arguments.is_none() => entity,
                    _ => return Ok(None),
                }
            }
            Item::Function(_) => {
                let candidates = entries.iter().filter_map(|entry| {
                    let Item::Function(function) = &entry.item else { return None };
                    Some(Candidate { function: function.clone(), environment: environment(entry), distance: 0 })
                });
                // The user's own function goes before a built-in one that fits as well.
                let (own, builtin): (Vec<_>, Vec<_>) = candidates.partition(|it| !it.function.is_builtin());
                let candidates = [own, builtin].concat();
                let is_hosts = program.host_members.contains(&segment.name);
                let all = Overloads::of_class(segment.name, candidates, class, is_hosts);
                Entity::Functions(Rc::new(Overloads { arguments: arguments.into(), ..all }))
            }
            Item::Variable(_) => {
                let owner = class.map(|class| program.class(class)).filter(|_| arguments.is_empty());
                let wanted = owner.as_ref().map_or(&arguments, |owner| &owner.arguments);
                let Some(entry) = self.variable_for(&entries, wanted)? else { return Ok(None) };
                let Item::Variable(variable) = &entry.item else { return Ok(None) };
                let environment = self.bind_template(&environment(entry), &variable.0, &arguments)?;
                Entity::Constant(self.within(&environment, |machine| machine.constant(segment.name, &variable.1))?)
            }
            Item::Case(definition, number) => {
                let value = self.case_value(*definition, *number)?;
                Entity::Constant(
                    Handle { class: program.plain_class(*definition), id: value as u64, ..Handle::default() }.into(),
                )
            }
            Item::Unread(stop) => return Err(stop.clone()),
        }))
    }

    /// Of the declarations of one variable, that for these template arguments, or else that with its value.
    fn variable_for<'e>(&mut self, entries: &[&'e Entry], arguments: &[Type]) -> Result<Option<&'e Entry>> {
        let mut usual = Vec::new();
        for &entry in entries {
            let Item::Variable(declared) = &entry.item else { continue };
            let (template, variable) = &**declared;
            let Some(written) = &variable.specialization else {
                usual.push((matches!(variable.initializer, Initializer::None), entry));
                continue;
            };
            if !template.is_empty() {
                return unsupported("needs a variable template that is specialised in part");
            }
            if self.types_at(entry.scope, entry.file, written).is_ok_and(|types| types == arguments) {
                return Ok(Some(entry));
            }
        }
        Ok(usual.into_iter().min_by_key(|it| it.0).map(|it| it.1))
    }

    fn constant(&mut self, name: Symbol, variable: &Variable) -> Result<Value> {
        if !variable.ty.is_const {
            return unsupported(format!("needs `{name}`, a global variable that is not `const`"));
        } else if matches!(variable.initializer, Initializer::None) {
            return unsupported(format!("needs `{name}`, which is declared but has no value here"));
        }
        self.initial_value(variable)?.load()
    }

    fn case_value(&mut self, id: DefinitionId, number: usize) -> Result<i64> {
        let program = self.program;
        let definition = program.definition(id);
        for (after, (_, case)) in definition.cases[..=number].iter().rev().enumerate() {
            let value = match case {
                Case::Known(value) => *value,
                Case::Written(None) => continue,
                Case::Written(Some(expr)) => {
                    let environment = program.environment(definition.scope, definition.file, None, Vec::new());
                    self.within(&environment, |machine| machine.eval_integer(expr))?
                }
            };
            return Ok(value.wrapping_add(after as i64));
        }
        Ok(number as i64)
    }

    pub(super) fn eval_integer(&mut self, expr: &crate::cpp::ast::Expr) -> Result<i64> {
        let value = self.eval(expr)?;
        Ok(self.convert_to(value, &Type::Int(IntType::LONG))?.integer().map_or(0, |it| it.0))
    }

    pub fn ty(&mut self, written: &TypeExpr) -> Result<Type> {
        self.known_type(written, Type::clone).map_or_else(|| self.work_out(written), Ok)
    }

    /// Runs `look` on the type that is `written`, if that has been worked out here before.
    #[inline]
    pub(super) fn known_type<T>(&self, written: &TypeExpr, look: impl FnOnce(&Type) -> T) -> Option<T> {
        let cache = written.cache.borrow();
        let (environment, ty) = cache.as_ref()?;
        (*environment == self.frame.environment.id && self.frame.pack_index.is_none()).then(|| look(ty))
    }

    #[inline(never)]
    fn work_out(&mut self, written: &TypeExpr) -> Result<Type> {
        let ty = self.without_cache(written)?;
        if matches!(written.kind, TypeKind::Builtin(_)) || written.path().is_some_and(|path| self.is_stable(path)) {
            written.cache.replace(Some((self.frame.environment.id, ty.clone())));
        }
        Ok(ty)
    }

    fn without_cache(&mut self, ty: &TypeExpr) -> Result<Type> {
        let as_argument = |value: &Value| value.integer().map(|(value, _)| Type::Constant(value));
        let base = match &ty.kind {
            TypeKind::Builtin(builtin) => builtin.clone(),
            TypeKind::Decltype(expr) => self.eval(expr)?.ty(),
            TypeKind::Value(expr) => Type::Constant(self.eval_integer(expr)?),
            TypeKind::Named(path) => match &*self.resolve(path)? {
                Entity::Type(ty) => ty.clone(),
                Entity::Constant(Value::String(text)) => Type::Text(text.clone()),
                Entity::Constant(value) if as_argument(value).is_some() => as_argument(value).unwrap_or_default(),
                _ => {
                    return unsupported(format!(
                        "uses `{}` as a type, which irscope does not know it to be",
                        path.text()
                    ))
                    .at(path.span);
                }
            },
        };
        Ok((0..ty.pointers).fold(base, |inner, level| match inner {
            Type::Int(IntType::CHAR) => Type::String,
            Type::Class(class) if level == 0 && self.layout(class).kind == ClassKind::Reference => inner,
            Type::Auto => inner,
            _ => Type::Pointer(Rc::new(inner)),
        }))
    }
}

fn holds_handle(value: &Value) -> bool {
    let is_hosts = |value: &Value| matches!(value, Value::Handle(handle) if handle.sort != 0);
    is_hosts(value) || value.items().iter().any(|item| is_hosts(item) || !item.items().is_empty())
}
