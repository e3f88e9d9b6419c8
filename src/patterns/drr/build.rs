//! Runs the result patterns of a rule that has matched.

use super::code::{Given, Placeholder};
use super::matcher::{Attempt, Bound};
use super::rule::*;
use crate::cpp::{Placed, Result, Value, fault, unsupported};
use crate::dialect::{Arity, OpDef, Trait, Var};
use crate::ir::{Attr, AttrId, Location, NamedAttr, TypeId, ValueId};
use crate::patterns::api::{OpState, attr_class};

/// What a result pattern has given.
enum Built {
    Symbol(Reference),
    Native(Value),
    Values(Vec<ValueId>),
}

impl<'r, 'a: 'r> Attempt<'_, 'r, 'a> {
    pub fn rewrite(&mut self) -> Result<()> {
        let rule = self.rule;
        let root = self.ops[0];
        self.ops.iter().for_each(|&op| self.machine.host.rewriter.note_matched(op));
        let locations: Vec<_> = self.ops.iter().filter_map(|&op| self.machine.ir()[op].location()).collect();
        let location = self.machine.fused_location(&locations)?;
        let mut replacements = Vec::new();
        for (index, build) in rule.results.iter().enumerate() {
            let built = self.build(build, location)?;
            if index >= rule.first_replacement {
                replacements.extend(self.as_values(built).at(rule.source.span)?);
            }
        }
        rule.supplemental.iter().try_for_each(|build| self.build(build, location).map(drop))?;
        Ok(self.machine.host.rewriter.replace(root, &replacements)?)
    }

    fn build(&mut self, build: &'r Build, location: AttrId) -> Result<Built> {
        match build {
            Build::Symbol(reference) => Ok(Built::Symbol(*reference)),
            Build::Constant(code, span) => self.run(*code, &Given::default(), *span).map(Built::Native),
            Build::Op(op) => self.op_build(op, location).at(op.span),
            Build::Native(call) => self.native_build(call, location).at(call.span),
            Build::Variadic(items) => {
                let each = items.iter().map(|item| self.build(item, location).and_then(|built| self.as_values(built)));
                Ok(Built::Values(each.collect::<Result<Vec<_>>>()?.concat()))
            }
        }
    }

    fn as_values(&mut self, built: Built) -> Result<Vec<ValueId>> {
        match built {
            Built::Symbol(reference) => self.values(reference),
            Built::Native(Value::Void) => Ok(Vec::new()),
            Built::Native(value) => self.values_in(&value),
            Built::Values(values) => Ok(values),
        }
    }

    fn as_cpp(&mut self, built: Built) -> Result<Value> {
        match built {
            Built::Symbol(reference) => self.cpp_value(reference),
            Built::Native(value) => Ok(value),
            Built::Values(values) => self.machine.group(&values, Arity::Variadic),
        }
    }

    /// A type, a range of them, or those of values.
    fn as_types(&mut self, built: Built) -> Result<Vec<TypeId>> {
        let value = self.as_cpp(built)?;
        let host = &self.machine.host;
        match if value.is_range() { host.get(&value) } else { host.get(&value).map(|only| vec![only]) } {
            Err(stop) => {
                self.values_in(&value).map_err(|_| stop)?.into_iter().map(|value| self.machine.type_of(value)).collect()
            }
            types => types,
        }
    }

    fn location(&mut self, parts: &[Located], otherwise: AttrId) -> Result<AttrId> {
        let mut locations = Vec::new();
        for part in parts {
            match part {
                Located::Named(name) if parts.len() == 1 => {
                    let named = Location::Named { name: self.machine.context().name(name), child: None };
                    return Ok(self.machine.context().attr(Attr::Location(named)));
                }
                Located::Named(_) => {}
                Located::Of(reference) => {
                    let value = self.first_value(*reference)?;
                    let ir = self.machine.ir();
                    let op = if let Bound::Op(op) = self.bound[reference.slot] {
                        Some(op)
                    } else {
                        value.and_then(|it| ir[it].defining_op())
                    };
                    locations.extend(op.map_or(value.and_then(|it| ir[it].location()), |op| ir[op].location()));
                }
            }
        }
        match parts.iter().find_map(|part| if let Located::Named(name) = part { Some(name) } else { None }) {
            _ if parts.is_empty() => Ok(otherwise),
            None => self.machine.fused_location(&locations),
            Some(name) => {
                let fused =
                    Location::Fused { metadata: Some(self.machine.context().string(name)), parts: locations.into() };
                Ok(self.machine.context().attr(Attr::Location(fused)))
            }
        }
    }

    fn native_build(&mut self, call: &'r NativeBuild, location: AttrId) -> Result<Built> {
        let arguments =
            call.arguments.iter().map(|argument| self.build(argument, location).and_then(|built| self.as_cpp(built)));
        let mut given = Given { arguments: arguments.collect::<Result<_>>()?, ..Given::default() };
        given.subject = call.subject.map(|subject| self.cpp_value(subject)).transpose()?.unwrap_or_default();
        if self.snippets[call.code].placeholders.contains(&Placeholder::Location) {
            given.location = self
                .location(&call.location, location)
                .and_then(|location| self.machine.typed(location, "Location"))?;
        }
        let value = self.run(call.code, &given, call.span)?;
        let Some(bind) = call.bind else { return Ok(Built::Native(value)) };
        self.bound[bind.slot] = Bound::Native(value);
        Ok(Built::Symbol(bind))
    }

    fn op_build(&mut self, op: &'r OpBuild, location: AttrId) -> Result<Built> {
        let Some(def) = self.machine.host.rewriter.dialects.op(&op.name) else {
            return unsupported(format!("needs a table for {}", op.name));
        };
        // As in MLIR, all that is nested is made before anything of this op is worked out.
        let built =
            op.arguments.iter().map(|argument| self.build(&argument.1, location)).collect::<Result<Vec<_>>>()?;
        let mut state = OpState { location: Some(self.location(&op.location, location)?), ..OpState::default() };
        for ((name, _), built) in op.arguments.iter().zip(built) {
            match def.var(name) {
                Some(Var::Attr(_)) => {
                    let attr = self.as_attr(built, def, name)?;
                    state.attrs.extend(attr.map(|value| NamedAttr { name: self.machine.context().name(name), value }));
                }
                _ => state.operands.push(self.as_values(built)?),
            }
        }
        let is_empty =
            |(slot, group): &(&crate::dialect::Slot, &Vec<ValueId>)| slot.arity == Arity::One && group.is_empty();
        if let Some((slot, _)) = def.operands.iter().zip(&state.operands).find(is_empty) {
            return fault(format!("gives {} a null value for `{}`", op.name, slot.name));
        }
        state.types = match &op.types {
            Types::Inferred => None,
            Types::OfRoot(first) => Some(self.types_of_root(*first, def.results.len())?),
            Types::Given(types) => {
                let each = types.iter().map(|ty| self.build(ty, location).and_then(|built| self.as_types(built)));
                Some(each.collect::<Result<Vec<_>>>()?.concat())
            }
        };
        self.bound[op.bind.slot] = Bound::Op(self.machine.create_op(Default::default(), &op.name, state)?);
        Ok(Built::Symbol(op.bind))
    }

    fn as_attr(&mut self, built: Built, def: &OpDef, name: &str) -> Result<Option<AttrId>> {
        let attr = match built {
            Built::Symbol(Reference { slot, .. }) if let Bound::Attr(attr, _) = self.bound[slot] => attr,
            _ => self
                .as_cpp(built)
                .and_then(|value| self.machine.wrapped(&value, attr_class(def, name).unwrap_or(&Default::default())))?,
        };
        let wants_tensor = def.has(Trait::ConstantLike)
            && attr_class(def, name).is_some_and(|class| class.storage.ends_with("ElementsAttr"));
        attr.map(|attr| if wants_tensor { self.machine.as_tensor(attr) } else { Ok(attr) }).transpose()
    }

    fn types_of_root(&mut self, first: usize, count: usize) -> Result<Vec<TypeId>> {
        let root = self.ops[0];
        let ir = self.machine.ir();
        let def = self.def(root)?;
        let groups = (first..first + count).filter_map(|group| def.result_range(ir, root, group));
        groups.flatten().map(|index| self.machine.type_of(ir[root].results()[index])).collect()
    }
}
