//! Making one record from its classes and its body.

use super::{Draft, Env, Evaluator, Fault, Field, Outcome, Slot};
use crate::source::{Span, did_you_mean};
use crate::tablegen::ast::{Class, Item, Let, LetMode, Reference, Type};
use crate::tablegen::names::Name;
use crate::tablegen::records::{Origin, RecordData};
use crate::tablegen::text::Text;
use crate::tablegen::value::{RecordId, Value};
use std::rc::Rc;

impl<'a> Evaluator<'a> {
    pub(super) fn def(&mut self, name: Option<Text>, items: &'a [Item], frame: usize, span: Span) -> Outcome<()> {
        let origin = if name.is_some() { Origin::NamedDef } else { Origin::AnonymousDef };
        let name = name.unwrap_or_else(|| self.anonymous_name().into());
        self.spend(name.len() / 16 + self.defms.len(), name.len() + self.defms.len() * size_of::<Span>(), span)?;
        let key = self.made.records.names.intern(&name);
        if self.made.records.defs.contains_key(&key) || self.declared.globals.contains_key(&key) {
            return Err(format!("`{name}` is already defined").into());
        }
        let defms: Vec<_> = self.defms.iter().rev().copied().collect();
        let parents = items.iter().chain(defms.iter().flat_map(|defm| defm.items)).filter_map(|item| match item {
            Item::Inherit(parent) => Some(&self.declared.classes.get(&parent.name)?.superclasses),
            _ => None,
        });
        let superclasses = match parents.collect::<Vec<_>>()[..] {
            [only] => only.clone(),
            ref several => several.iter().flat_map(|classes| classes.iter().copied()).collect(),
        };
        let first_slot = self.slots.len();
        let id = self.open(name, origin, superclasses, span);
        self.made.records.defs.insert(key, id);
        let draft = self.drafts.len() - 1;
        self.apply(items, Env { frame, draft });
        for defm in &defms {
            defm.flaw.inspect(|flaw| self.mark(flaw));
            self.apply(defm.items, Env { frame: defm.frame, draft });
        }
        self.close(first_slot, defms.iter().map(|defm| defm.span).collect());
        Ok(())
    }

    /// The record that `Class<...>` stands for. Equal arguments give the same one.
    pub(super) fn instance(&mut self, reference: &'a Reference, env: Env) -> Outcome {
        reference.flaw.as_ref().inspect(|flaw| self.mark(flaw));
        let class = self.declared.classes.get(&reference.name).ok_or(Fault::Unknown)?;
        let args = class.parameters.iter().zip(&reference.args);
        let args = args.map(|(parameter, arg)| Some(self.typed(arg.as_ref()?, env, &parameter.ty)));
        let key = (reference.name, args.collect::<Rc<[_]>>());
        let size = key.1.iter().flatten().fold(0usize, |size, arg| size.saturating_add(arg.extent().size as usize));
        self.spend(size / 4 + key.1.len(), 0, reference.span)?;
        let id = match self.made.instances.get(&key) {
            Some(id) => *id,
            None => {
                self.spend(0, key.1.len() * size_of::<Value>(), reference.span)?;
                let frame = self.push_frame(class.frame_size, reference.span)?;
                let name = self.anonymous_name().into();
                let id = self.open(name, Origin::Instance, class.superclasses.clone(), reference.span);
                self.made.instances.insert(key.clone(), id);
                let inner = Env { frame, draft: self.drafts.len() - 1 };
                self.enter(class, inner, |index, _| key.1.get(index)?.clone().map(Slot::Ready));
                self.close(frame, Vec::new());
                id
            }
        };
        self.made.records.all[id.0 as usize].flaw.clone().inspect(|flaw| self.mark(flaw));
        Ok(Value::Record(id))
    }

    /// Starts a record. It has its id from now on, since its fields may refer to it.
    fn open(&mut self, name: Text, origin: Origin, superclasses: Rc<[Name]>, span: Span) -> RecordId {
        let id = RecordId(self.made.records.all.len() as u32);
        self.made.spend(superclasses.len() / 16, 256 + superclasses.len() * size_of::<Name>(), span);
        let data = RecordData { name, origin, superclasses, fields: Vec::new(), span, defms: Vec::new(), flaw: None };
        self.made.records.all.push(Rc::new(data));
        let is_loose = origin == Origin::Instance;
        self.drafts.push(Draft { id, fields: Vec::with_capacity(16), checks: Vec::new(), flaw: None, is_loose });
        id
    }

    /// Works out the fields of the last draft, and frees the slots from `first_slot` on.
    fn close(&mut self, first_slot: usize, defms: Vec<Span>) {
        let draft = self.drafts.len() - 1;
        let index = self.drafts[draft].id.0 as usize;
        let span = self.made.records.all[index].span;
        let count = self.drafts[draft].fields.len();
        self.made.spend(0, count * size_of::<(Name, Value)>(), span);
        let mut fields = Vec::with_capacity(count);
        for position in 0..count {
            let field = self.drafts[draft].fields[position];
            let value = self.force(field.slot, span);
            fields.push((field.name, self.settle(value, span)));
        }
        for (check, env) in std::mem::take(&mut self.drafts[draft].checks) {
            self.check(check, env);
        }
        self.slots.truncate(first_slot);
        let data = Rc::make_mut(&mut self.made.records.all[index]);
        data.fields = fields;
        data.defms = defms;
        data.flaw = self.drafts.pop().and_then(|draft| draft.flaw);
    }

    /// Applies a class, in its frame. `given` has the argument for a parameter's index and type.
    fn enter(&mut self, class: &'a Class, env: Env, given: impl Fn(usize, &'a Type) -> Option<Slot<'a>>) {
        for (index, parameter) in class.parameters.iter().enumerate().filter(|it| it.1.slot < class.frame_size) {
            let default = || Some(Slot::Waiting(parameter.default.as_ref()?, env, &parameter.ty));
            if let Some(slot) = given(index, &parameter.ty).or_else(default) {
                self.slots[env.frame + parameter.slot] = slot;
            }
        }
        self.apply(&class.items, env);
    }

    fn apply(&mut self, items: &'a [Item], env: Env) {
        let span = self.made.records.get(self.drafts[env.draft].id).span();
        for item in items {
            if !self.made.spend(1 + self.drafts[env.draft].fields.len() / 32, 0, span) {
                return;
            }
            match item {
                Item::Inherit(parent) => {
                    if let Err(fault) = self.nested(parent.span, |this| this.inherit(parent, env)) {
                        self.fault(fault, parent.span);
                    }
                }
                Item::Declare { name, ty, value, is_loose } => {
                    self.drafts[env.draft].is_loose |= is_loose;
                    match self.field(env.draft, *name) {
                        Some(field) => self.slots[field.slot] = Slot::Waiting(value, env, field.ty),
                        None => {
                            self.drafts[env.draft].fields.push(Field { name: *name, ty, slot: self.slots.len() });
                            self.slots.push(Slot::Waiting(value, env, ty));
                        }
                    }
                }
                Item::Let(assignment) => self.assign(assignment, env),
                Item::Variable(slot, value) => self.slots[env.frame + slot] = Slot::Waiting(value, env, &Type::Any),
                Item::Check(check) => self.drafts[env.draft].checks.push((check, env)),
            }
        }
    }

    fn inherit(&mut self, parent: &'a Reference, env: Env) -> Outcome<()> {
        parent.flaw.as_ref().inspect(|flaw| self.mark(flaw));
        let class = self.declared.classes.get(&parent.name).ok_or(Fault::Unknown)?;
        let inner = Env { frame: self.push_frame(class.frame_size, parent.span)?, ..env };
        self.enter(class, inner, |index, ty| Some(Slot::Waiting(parent.args.get(index)?.as_ref()?, env, ty)));
        Ok(())
    }

    fn assign(&mut self, assignment: &'a Let, env: Env) {
        let Some(field) = self.field(env.draft, assignment.name) else {
            // A class that is not defined may have had the field.
            if self.drafts[env.draft].flaw.is_none() {
                let names = &self.made.records.names;
                let name = names.text(assignment.name);
                let fields = self.drafts[env.draft].fields.iter().take(200).map(|field| names.text(field.name));
                self.error(assignment.span, format!("there is no field `{name}` to set{}", did_you_mean(name, fields)));
            }
            return;
        };
        if matches!(assignment.mode, LetMode::Replace) {
            self.slots[field.slot] = Slot::Waiting(&assignment.value, env, field.ty);
        } else {
            let amended = Slot::Amended(self.slots.len(), assignment, env, field.ty);
            let earlier = std::mem::replace(&mut self.slots[field.slot], amended);
            self.slots.push(earlier);
        }
    }

    pub(super) fn field(&self, draft: usize, name: Name) -> Option<Field<'a>> {
        self.drafts.get(draft)?.fields.iter().find(|field| field.name == name).copied()
    }

    /// The value in a slot, which is worked out now if it has not been.
    pub(super) fn force(&mut self, slot: usize, span: Span) -> Outcome {
        if let Slot::Ready(value) = &self.slots[slot] {
            return Ok(value.clone());
        }
        let value = match std::mem::replace(&mut self.slots[slot], Slot::Busy) {
            Slot::Waiting(expr, env, ty) => self.typed(expr, env, ty),
            Slot::Amended(earlier, assignment, env, ty) => {
                // Meanwhile the field stands for its earlier value, so that `let a{0} = a{1}` is no circle.
                self.slots[slot] = Slot::Alias(earlier);
                let value = self.nested(span, |this| this.force(earlier, span));
                let value = value.and_then(|earlier| self.amend(earlier, assignment, env, ty));
                self.settle(value, assignment.span)
            }
            Slot::Alias(earlier) => {
                self.slots[slot] = Slot::Alias(earlier);
                return self.nested(span, |this| this.force(earlier, span));
            }
            _ => return Err("this value depends on itself".into()),
        };
        self.slots[slot] = Slot::Ready(value.clone());
        Ok(value)
    }

    fn amend(&mut self, earlier: Value, assignment: &'a Let, env: Env, ty: &Type) -> Outcome {
        let span = assignment.span;
        let LetMode::Bits(ranges) = &assignment.mode else {
            let mut parts = [earlier, self.typed(&assignment.value, env, ty)];
            if parts[0] == Value::Unset {
                return Ok(parts[1].clone());
            }
            if matches!(assignment.mode, LetMode::Prepend) {
                parts.reverse();
            }
            return match ty {
                Type::List(_) => self.join_lists(&parts, span),
                Type::Dag => self.join_dags(&parts, span),
                _ => self.join_texts(&parts, span),
            };
        };
        let Value::Bits(bits) = &earlier else { return Err(self.mismatch(&earlier, "bits")) };
        let mut bits = bits.to_vec();
        self.spend(bits.len() / 16, bits.len(), span)?;
        let positions = self.numbers(ranges, env)?;
        let Value::Bits(new) = self.typed(&assignment.value, env, &Type::Bits(positions.len())) else {
            return Err(Fault::Unknown);
        };
        for (position, bit) in positions.iter().rev().zip(new.iter()) {
            let index = self.index(position, bits.len())?;
            bits[index] = *bit;
        }
        Ok(Value::Bits(bits.into()))
    }
}
