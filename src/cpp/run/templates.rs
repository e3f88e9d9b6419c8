//! Templates, which are bindings of names to types.

use std::rc::Rc;

use super::{Host, Machine};
use crate::cpp::ast::{Function, Segment, TemplateParameter, TypeExpr};
use crate::cpp::overloads::Candidate;
use crate::cpp::program::{DefinitionId, Environment, FileNumber, ScopeId};
use crate::cpp::stop::{Result, over_limit, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{ClassId, Type};
use crate::cpp::value::Value;
use crate::sort::Sort;

/// Each instance is kept, and a template can call itself with a larger type.
const MAX_ENVIRONMENTS: usize = 200_000;
const MAX_TYPE_SIZE: usize = 200;

type Bindings = Vec<(Symbol, Type)>;

/// Whether `ty` has more than `left` parts.
fn is_too_large(ty: &Type, left: &mut usize) -> bool {
    *left = left.saturating_sub(1);
    *left == 0
        || match ty {
            Type::Pointer(inner) | Type::Container(_, inner) => is_too_large(inner, left),
            Type::Tuple(all) => all.iter().any(|inner| is_too_large(inner, left)),
            Type::Pack(all) => {
                all.iter().any(|inner| is_too_large(inner, &mut left.clone()) || matches!(inner, Type::Pack(_)))
            }
            _ => false,
        }
}

impl<H: Host> Machine<'_, H> {
    pub(super) fn template_arguments(&mut self, segment: &Segment) -> Result<Vec<Type>> {
        self.types(segment.arguments.as_deref().unwrap_or_default())
    }

    fn types(&mut self, written: &[TypeExpr]) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        for ty in written {
            match ty.is_pack {
                true => self.for_each_in_pack(&[], |machine| machine.ty(ty).map(|ty| types.push(ty)))?,
                false => types.push(self.template_argument(ty)?),
            }
        }
        match types.iter().any(|ty| is_too_large(ty, &mut { MAX_TYPE_SIZE })) || types.len() > 10 * MAX_TYPE_SIZE {
            true => over_limit("makes a type that is too large"),
            false => Ok(types),
        }
    }

    /// That of the packs among `names`, or else of the innermost pack of types.
    pub(super) fn length_of_pack(&self, names: &[Symbol]) -> Option<usize> {
        let length = |ty: &Type| if let Type::Pack(types) = ty { Some(types.len()) } else { None };
        let of_values = names.iter().find_map(|&name| length(&self.local(name)?.value.read(Value::ty).ok()?));
        let bindings = self.frame.environment.bindings.iter().rev();
        of_values
            .or_else(|| bindings.filter(|it| names.is_empty() || names.contains(&it.0)).find_map(|it| length(&it.1)))
    }

    pub(super) fn for_each_in_pack(
        &mut self,
        names: &[Symbol],
        mut work: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let outer = self.frame.pack_index;
        let done = (0..self.length_of_pack(names).unwrap_or(0)).try_for_each(|index| {
            self.frame.pack_index = Some(index);
            work(self)
        });
        self.frame.pack_index = outer;
        done
    }

    pub(super) fn bind_template(
        &mut self,
        outer: &Rc<Environment>,
        parameters: &[TemplateParameter],
        arguments: &[Type],
    ) -> Result<Rc<Environment>> {
        self.bind_deduced(outer, parameters, arguments, &[])
    }

    /// Each parameter gets its argument, or else what was deduced, or else its default, or else `auto`.
    fn bind_deduced(
        &mut self,
        outer: &Rc<Environment>,
        parameters: &[TemplateParameter],
        arguments: &[Type],
        deduced: &[(Symbol, Type)],
    ) -> Result<Rc<Environment>> {
        if self.program.caches.borrow().environments.len() > MAX_ENVIRONMENTS {
            return over_limit("instantiates too many templates");
        }
        let mut environment = outer.clone();
        for (index, parameter) in parameters.iter().enumerate() {
            let found = deduced.iter().find(|it| it.0 == parameter.name).map(|it| it.1.clone());
            let ty = match (arguments.get(index), found, &parameter.default) {
                (Some(_), ..) if parameter.is_pack => Type::Pack(arguments[index..].into()),
                (Some(ty), ..) => ty.clone(),
                (_, Some(ty), _) => ty,
                // A value such as `= nullptr` only lets its type decide whether the template applies.
                (.., Some(default)) => self.within(&environment, |machine| match &parameter.ty {
                    Some(ty) => machine.ty(ty).map(|_| machine.ty(default).unwrap_or_default()),
                    None => machine.ty(default),
                })?,
                _ if parameter.is_pack => Type::Pack(Rc::new([])),
                _ => Type::Auto,
            };
            if is_too_large(&ty, &mut { MAX_TYPE_SIZE }) {
                return over_limit("makes a type that is too large");
            }
            let mut bindings = environment.bindings.clone();
            bindings.push((parameter.name, ty));
            environment = self.program.environment(outer.scope, outer.file, outer.class, bindings);
        }
        Ok(environment)
    }

    /// The environment of a call of a function template. A specialisation has one only if it is for these types.
    pub(super) fn instantiate_function(
        &mut self,
        function: &Function,
        outer: &Rc<Environment>,
        written: &[Type],
        arguments: &[Value],
    ) -> Result<Rc<Environment>> {
        if let Some(wanted) = function.specialization.as_ref().filter(|_| !written.is_empty())
            && self.within(outer, |machine| machine.types(wanted))? != written
        {
            return unsupported(format!("needs `{}` for other template arguments", function.name));
        }
        let mut deduced = Bindings::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let mut types = arguments.iter().skip(index).map(|argument| {
                let argument = argument.clone().load().unwrap_or_default();
                match &argument {
                    Value::Pointer(place) if parameter.ty.pointers > 0 => place.get().unwrap_or_default().ty(),
                    _ => deducible_type(&argument),
                }
            });
            let ty = if parameter.ty.is_pack { Some(Type::Pack(types.collect())) } else { types.next() };
            ty.into_iter().for_each(|ty| self.deduce(&function.template, &parameter.ty, &ty, &mut deduced));
        }
        // The parameters of the class may stand before the function's own, where it is defined outside.
        let own =
            function.template.iter().take_while(|it| outer.bindings.iter().any(|bound| bound.0 == it.name)).count();
        self.bind_deduced(outer, &function.template[own..], written, &deduced)
    }

    fn deduce(&self, parameters: &[TemplateParameter], written: &TypeExpr, actual: &Type, deduced: &mut Bindings) {
        let Some(path) = written.path() else { return };
        if let Some(name) = path.plain().filter(|&name| parameters.iter().any(|parameter| parameter.name == name)) {
            return deduced.extend((*actual != Type::Auto && *actual != Type::Braces).then(|| (name, actual.clone())));
        }
        let inner: Vec<Type> = match actual {
            Type::Container(_, element) => vec![(**element).clone()],
            Type::Tuple(types) => types.to_vec(),
            Type::Class(class) => self.program.class(*class).arguments.clone(),
            _ => Vec::new(),
        };
        for (written, actual) in path.last().arguments.iter().flatten().zip(&inner) {
            self.deduce(parameters, written, actual, deduced);
        }
    }

    /// The class that a template with these definitions is for those arguments: a specialisation, or else the first.
    pub(super) fn specialize(
        &mut self,
        definitions: &[DefinitionId],
        arguments: Vec<Type>,
        outer: Bindings,
    ) -> Result<ClassId> {
        let program = self.program;
        let environment = |id: DefinitionId| {
            let definition = program.definition(id);
            program.environment(
                program.scope(definition.scope).parent.unwrap_or_default(),
                definition.file,
                None,
                outer.clone(),
            )
        };
        let Some(&primary) = definitions
            .iter()
            .find(|&&id| program.definition(id).class.specialization.is_none())
            .or(definitions.first())
        else {
            return unsupported("needs a class that is not defined");
        };
        // A class inside a template is another class for each of its instances.
        let key = |arguments: Vec<Type>| arguments.into_iter().chain(outer.iter().map(|it| it.1.clone())).collect();
        let class = &program.definition(primary).class;
        // With the defaults. If the template itself is only declared, those are not known.
        let complete = |machine: &mut Self, types: &[Type]| {
            let is_defined = class.specialization.is_none();
            is_defined.then(|| machine.bind_template(&environment(primary), &class.template, types)).transpose()
        };
        let flat = |bound: &Rc<Environment>| -> Vec<Type> {
            let each =
                |(_, ty): &(Symbol, Type)| if let Type::Pack(all) = ty { all.to_vec() } else { vec![ty.clone()] };
            bound.bindings[outer.len()..].iter().flat_map(each).collect()
        };
        let general = complete(self, &arguments)?;
        let whole = general.as_ref().map(flat);
        let given = whole.as_ref().unwrap_or(&arguments);
        // The fewer parameters one has, the more special it is.
        let mut definitions = definitions.to_vec();
        definitions.order_by_key(|&id| program.definition(id).class.template.len());
        for id in definitions {
            let class = &program.definition(id).class;
            let Some(pattern) = &class.specialization else { continue };
            let mut deduced = Bindings::new();
            for (index, written) in pattern.iter().enumerate().take(given.len()) {
                let actual = match &given[index] {
                    _ if written.is_pack => &Type::Pack(given[index..].into()),
                    Type::Pointer(inner) if written.pointers > 0 => inner,
                    other => other,
                };
                self.deduce(&class.template, written, actual, &mut deduced);
            }
            let bound = self.bind_deduced(&environment(id), &class.template, &[], &deduced)?;
            let Ok(types) = self.within(&bound, |machine| machine.types(pattern)) else { continue };
            let Ok(completed) = complete(self, &types) else { continue };
            if completed.map_or_else(|| types.starts_with(&arguments), |completed| flat(&completed) == *given) {
                return Ok(program.instantiate(id, key(arguments), bound.bindings.clone()));
            }
        }
        let Some(bound) = general else {
            return unsupported(format!("needs `{}` for other template arguments", class.name));
        };
        let arguments = bound.bindings[outer.len()..].iter().map(|it| it.1.clone()).collect();
        Ok(program.instantiate(primary, key(arguments), bound.bindings.clone()))
    }

    /// The class that a definition is when nothing is known of its template arguments.
    pub fn generic_class(&mut self, definition: DefinitionId) -> Result<ClassId> {
        self.specialize(&[definition], Vec::new(), Vec::new())
    }

    /// The instance of `definition` that `member` is written for, or else the generic one.
    pub fn class_with_member(&mut self, definition: DefinitionId, member: &Candidate) -> Result<ClassId> {
        let arguments = self.class_arguments(member)?;
        self.specialize(&[definition], arguments, Vec::new())
    }

    fn class_arguments(&mut self, member: &Candidate) -> Result<Vec<Type>> {
        let Environment { scope, file, .. } = *member.environment;
        let written = member.function.class_specialization.as_deref().unwrap_or_default();
        self.types_at(scope, file, written)
    }

    /// Template arguments that are written at that place, outside any template.
    pub(super) fn types_at(&mut self, scope: ScopeId, file: FileNumber, written: &[TypeExpr]) -> Result<Vec<Type>> {
        self.within(&self.program.environment(scope, file, None, Vec::new()), |machine| machine.types(written))
    }

    /// Drops the members that are written for other instances than `class`, and puts those for `class` first.
    pub(super) fn keep_members_of(&mut self, class: ClassId, members: &mut Vec<Candidate>) {
        let is_special = |it: &Candidate| it.function.class_specialization.is_some();
        let arguments = &self.program.class(class).arguments;
        members.retain(|it| !is_special(it) || self.class_arguments(it).is_ok_and(|own| arguments.starts_with(&own)));
        // Of two that fit as well, the first is called.
        members.order_by_key(|it| !is_special(it));
    }
}

/// The type of a value, where a list whose elements have no declared type goes by its first.
pub(super) fn deducible_type(value: &Value) -> Type {
    match (value.ty(), value.items().first()) {
        (Type::Container(kind, element), Some(first)) if *element == Type::Auto => {
            Type::Container(kind, Rc::new(first.ty()))
        }
        (ty, _) => ty,
    }
}
