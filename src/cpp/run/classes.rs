//! Bases, fields and methods.

use std::rc::Rc;

use super::{Host, Machine};
use crate::cpp::ast::{Role, Variable};
use crate::cpp::library::INTRINSIC_TYPES;
use crate::cpp::overloads::{Candidate, Overloads};
use crate::cpp::program::*;
use crate::cpp::stop::{Result, fault, unsupported};
use crate::cpp::symbol::{Symbol, symbol};
use crate::cpp::types::{ClassId, Type};
use crate::cpp::value::{Handle, Value};

/// Bases can double at each level.
const MAX_LINEAGE: usize = 200;

impl<H: Host> Machine<'_, H> {
    pub fn layout(&mut self, id: ClassId) -> Rc<Layout> {
        self.program.known_layout(id).unwrap_or_else(|| self.first_layout(id))
    }

    #[cold]
    fn first_layout(&mut self, id: ClassId) -> Rc<Layout> {
        let class = self.program.class(id);
        let layout = Rc::new(self.lay_out(id, &class));
        class.layout.get_or_init(|| layout).clone()
    }

    fn lay_out(&mut self, id: ClassId, class: &Class) -> Layout {
        let program = self.program;
        let definition = program.definition(class.definition);
        let kind = match definition.class.name.as_str() {
            _ if definition.class.is_enum => ClassKind::Enum,
            "__handle" => ClassKind::Handle,
            "__reference" => ClassKind::Reference,
            _ => ClassKind::Struct,
        };
        let fields = definition.class.fields.iter().map(|field| (field.clone(), id)).collect();
        let mut layout = Layout {
            kind,
            bases: Vec::new(),
            lineage: vec![(id, 0)],
            fields,
            root: None,
            missing: None,
            pointee: Default::default(),
            has_operator_bool: Default::default(),
        };
        let outside = program.scope(definition.scope).parent.unwrap_or_default();
        let environment = program.environment(outside, definition.file, None, class.environment.bindings.clone());
        for base in &definition.class.bases {
            let found = self.within(&environment, |machine| {
                let ty = machine.ty(base)?;
                match program.class_of_type(&ty) {
                    Some(base) => Ok((base, machine.layout(base))),
                    None => unsupported(format!("needs `{}`, whose base is not a class", definition.class.name)),
                }
            });
            match found {
                Ok((base, above)) => layout.inherit(base, &above),
                Err(stop) => _ = layout.missing.get_or_insert(stop),
            }
        }
        layout
    }

    /// The classes that only hold the members of an intrinsic type stand for that type.
    pub(super) fn type_of_class(&self, class: ClassId) -> Type {
        let definition = self.program.definition_of(class);
        let is_named =
            |names: &str| definition.file == 0 && names.split(' ').any(|name| name == definition.class.name.as_str());
        INTRINSIC_TYPES.iter().find(|it| is_named(it.0)).and_then(|it| it.1(&[])).unwrap_or(Type::Class(class))
    }

    /// The member functions of that name, of a class and of its bases.
    pub fn methods(&mut self, class: ClassId, name: Symbol) -> Rc<Overloads> {
        let program = self.program;
        if let Some(known) = program.caches.borrow().methods.get(&(class, name)) {
            return known.clone();
        }
        let mut candidates = Vec::new();
        for (&(owner, _), distance) in self.layout(class).lineage.iter().zip(0..) {
            let definition = program.definition_of(owner);
            // Constructors are asked for by the empty name.
            let is_constructor = name.as_str().is_empty();
            let mut own = Vec::new();
            for entry in program.entries(if is_constructor { definition.class.name } else { name }) {
                if let (Item::Function(function), true) = (&entry.item, entry.scope == definition.scope)
                    && (function.role == Role::Constructor) == is_constructor
                {
                    let bindings = program.class(owner).environment.bindings.clone();
                    let environment = program.environment(definition.scope, entry.file, Some(owner), bindings);
                    own.push(Candidate { function: function.clone(), environment, distance });
                }
            }
            self.keep_members_of(owner, &mut own);
            candidates.extend(own);
        }
        let overloads =
            Rc::new(Overloads::of_class(name, candidates, Some(class), program.host_members.contains(&name)));
        program.caches.borrow_mut().methods.insert((class, name), overloads.clone());
        overloads
    }

    /// Whether a call of one of these on `this` may run a member of a derived class. Built-in classes mark nothing `virtual`.
    pub(super) fn may_be_overridden(&mut self, methods: &Overloads) -> bool {
        let is_open = |it: &Candidate| it.function.is_builtin() || it.function.is_virtual;
        methods.candidates.is_empty()
            || methods.candidates.iter().any(is_open)
            || methods.class.is_none_or(|class| self.layout(class).missing.is_some())
    }

    pub fn class_name(&self, class: ClassId) -> String {
        self.program.scope_name(self.program.definition_of(class).scope)
    }

    /// What `isa` answers. The host decides for a class that it has tagged, and `classof` for any other.
    pub fn is_instance(&mut self, handle: Handle, class: ClassId) -> Result<bool> {
        let tag = self.program.definition_of(class).tag;
        if handle.is_null {
            return fault(format!(
                "asks whether a null {} is a {}",
                self.class_name(handle.class),
                self.class_name(class)
            ));
        } else if tag != 0 {
            return self.host.is_instance(handle, tag);
        }
        let layout = self.layout(class);
        let classof = self.methods(class, symbol!("classof"));
        if let Some(stop) = &layout.missing {
            return Err(stop.clone());
        } else if classof.candidates.is_empty() && self.program.definition_of(class).file != 0 {
            return unsupported(format!("needs `{}::classof`, which is not defined", self.class_name(class)));
        }
        // A built-in class with no test of its own is all that its first base is.
        let root = layout.lineage.iter().rfind(|it| self.program.definition_of(it.0).tag != 0).map(|it| it.0);
        let base = if classof.candidates.is_empty() { layout.bases.first().copied() } else { root };
        if !base.map_or(Ok(true), |base| self.nested(|machine| machine.is_instance(handle, base)))? {
            return Ok(false);
        } else if classof.candidates.is_empty() {
            return Ok(true);
        }
        let answer = self.call_overloads(
            &classof,
            Value::Void,
            vec![Handle { class: root.unwrap_or(handle.class), ..handle }.into()],
        )?;
        self.truth(&answer)
    }

    /// The field of `this` that `owner` declares, even if a derived class has one of the same name.
    pub(super) fn own_field(&mut self, name: Symbol, owner: ClassId) -> Result<Value> {
        let this = self.frame.this.clone();
        let Type::Class(class) = this.read(Value::ty)? else { return self.field(&this, name) };
        let is_it = |it: &(Rc<Variable>, ClassId)| it.1 == owner && it.0.names.first().is_some_and(|own| own.0 == name);
        match self.layout(class).fields.iter().position(is_it) {
            Some(index) => this.item(index),
            None => self.field(&this, name),
        }
    }

    /// The field of a struct, or a half of a pair. It is an lvalue if `object` is.
    pub fn field(&mut self, object: &Value, name: Symbol) -> Result<Value> {
        let ty = object.read(Value::ty)?;
        let index = match (&ty, name.as_str()) {
            (Type::Class(class), _) => self.layout(*class).field(name),
            (Type::Tuple(_), "first") => Some(0),
            (Type::Tuple(_), "second") => Some(1),
            _ => None,
        };
        match index {
            Some(index) => object.item(index),
            None => {
                object.known()?;
                unsupported(format!("needs the field `{name}` of {}, which irscope does not have", self.type_name(&ty)))
            }
        }
    }
}

impl Layout {
    fn inherit(&mut self, base: ClassId, above: &Layout) {
        if self.kind == ClassKind::Struct && self.bases.is_empty() {
            self.kind = above.kind;
        }
        self.bases.push(base);
        let is_mark = matches!(above.kind, ClassKind::Handle | ClassKind::Reference) && above.bases.is_empty();
        self.root = self.root.or(if is_mark { self.lineage.first().map(|it| it.0) } else { above.root });
        self.missing = self.missing.take().or_else(|| above.missing.clone());
        let fields = above.fields.iter().filter(|field| self.distance_to(field.1).is_none());
        self.fields.extend(fields.cloned().collect::<Vec<_>>());
        for &(class, distance) in above.lineage.iter().take(MAX_LINEAGE.saturating_sub(self.lineage.len())) {
            // A base that two others share comes after both.
            let nearest = self.distance_to(class).map_or(distance + 1, |known| known.min(distance + 1));
            self.lineage.retain(|it| it.0 != class);
            self.lineage.push((class, nearest));
        }
    }
}
