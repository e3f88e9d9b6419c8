//! The builders of ops.
//!
//! `mlir-tblgen` writes many for each op, and they differ in three ways: whether the result types are given, whether the
//! arguments come one by one or as one list of operands and one of attributes, and whether attributes are plain values.
//! One routine here takes all of those. A builder that is written by hand is a `__build` of the op's class in the prelude,
//! or a `build` in the user's files.

use std::rc::Rc;

use super::Api;
use super::attributes::Named;
use super::catalog::Tag;
use super::handles::{Sort, is_null, op_of};
use super::native::{Lacking, Rest, Through, Written, class_of, nth};
use super::rewriter::BuilderId;
use crate::cpp::{ClassId, Handle, Machine, Result, Runtime, Type, Value, fault, symbol, unsupported};
use crate::dialect::classes::Presence;
use crate::dialect::{Arity, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, SlotType, Trait, TypeRule, Var};
use crate::eval::Folded;
use crate::ir::{Attr, AttrId, BlockId, Location, NamedAttr, NewOp, OpId, Successor, TypeId, ValueId};
use crate::syntax;

/// An op that is about to be made, as MLIR's `OperationState`.
#[derive(Default)]
pub(in crate::patterns) struct OpState {
    pub location: Option<AttrId>,
    /// `None` if they are to be inferred.
    pub types: Option<Vec<TypeId>>,
    /// A list for each operand that the op declares, or one of all.
    pub operands: Vec<Vec<ValueId>>,
    pub attrs: Vec<NamedAttr>,
    pub successors: Vec<BlockId>,
    /// How many more than its table says.
    pub regions: usize,
}

impl<'r> Machine<'_, Api<'r, '_>> {
    /// Makes an op at the insertion point of `builder`.
    pub(in crate::patterns) fn create_op(
        &mut self,
        builder: BuilderId,
        name: &str,
        mut state: OpState,
    ) -> Result<OpId> {
        if self.host.registry.is_some() {
            return unsupported("works on the IR outside any pattern");
        }
        self.charge_for_ops(1 + state.regions)?;
        let def = self.host.rewriter.dialects.op(name);
        let ir = &mut *self.host.rewriter.ir;
        if def.is_some_and(|def| def.has(Trait::OperandSegments) && def.operands.len() == state.operands.len()) {
            let value = ir.context.int_array(state.operands.iter().map(|group| group.len() as i64), 32);
            state.attrs.insert(0, NamedAttr { name: ir.context.name(OPERAND_SEGMENTS), value });
        }
        let mut new = NewOp { operands: state.operands.concat(), ..NewOp::new(ir.context.name(name)) };
        new.location = state.location.filter(|&location| ir[location] != Attr::Location(Location::Unknown));
        syntax::set_new_attributes(ir, def, &mut new, &state.attrs);
        let Some(types) = state.types.or_else(|| inferred_types(ir, def?, &new)) else {
            return unsupported(format!(
                "builds {name} without its result type, and its table has no rule that gives one here"
            ));
        };
        new.result_types = types.into_iter().map(Some).collect();
        let fixed = def.map_or(0, |def| def.regions.iter().filter(|slot| slot.arity != Arity::Variadic).count());
        let op = self.with_builder(builder, |rewriter| rewriter.create_with_regions(new, fixed + state.regions))?;
        if !state.successors.is_empty() {
            let ir = self.ir();
            let groups = def.and_then(|def| def.operand_ranges(ir, op)).unwrap_or_default();
            let passed =
                |index| Some(groups.get(def?.passes.iter().find(|pass| pass.successor == index)?.operands)?.clone());
            let successor = |(index, &block)| Successor {
                block,
                operands: passed(index).map_or(0..0, |it| it.start as u32..it.end as u32),
            };
            let successors = state.successors.iter().enumerate().map(successor).collect();
            let operands: Vec<_> = ir[op].operands().collect();
            self.host.rewriter.set_operands(op, &operands, successors)?;
        }
        Ok(op)
    }

    fn op_name_of(&mut self, class: ClassId) -> Result<&'r Rc<str>> {
        let catalog = &self.host.library.catalog;
        let name =
            self.layout(class).lineage.iter().find_map(|it| catalog.op_name(self.program.definition_of(it.0).tag));
        name.map_or_else(|| unsupported(format!("uses `{}` as an op, which it is not", self.class_name(class))), Ok)
    }

    /// `arguments` are a builder, a location unless the builder has one, and those of a `build` of the class.
    pub(in crate::patterns) fn build(
        &mut self,
        class: ClassId,
        arguments: Vec<Value>,
        allows_custom: bool,
    ) -> Result<Value> {
        let mut arguments = arguments.into_iter().map(Value::load).collect::<Result<Vec<_>>>()?;
        let builder = Sort::Builder.require(arguments.first().unwrap_or(&Value::Void))?;
        let location = arguments.get(1).and_then(|it| Sort::Attr.of(it)).map(|it| AttrId(it.id as u32));
        if !location.is_some_and(|location| matches!(self.ir()[location], Attr::Location(_))) {
            let implicit = Some(AttrId(builder.extra))
                .filter(|_| builder.extra != 0)
                .or_fault("builds an op without a location")?;
            arguments.insert(1, self.typed(implicit, "Location")?);
        }
        let custom = self.methods(class, symbol!("__build"));
        let made = if allows_custom && self.accepts(&custom, &arguments).is_some() {
            self.call_overloads(&custom, Value::Void, arguments)?
        } else {
            let name = self.op_name_of(class)?;
            let def = self.host.rewriter.dialects.op(name).or_unsupported("builds an op that no table describes")?;
            self.put_result_type_first(def, &mut arguments)?;
            let state = self.read_arguments(def, &arguments[2..])?;
            let is_enough = state.as_ref().is_some_and(|it| it.types.is_some() || can_infer(def));
            if allows_custom && !is_enough && self.methods(class, symbol!("build")).has_users() {
                arguments.insert(0, Handle::null(class).into());
                let caller = self.methods(class, symbol!("__call_own_builder"));
                return self.call_overloads(&caller, Value::Void, arguments);
            }
            let Some(mut state) = state else {
                let (class, types) = (self.class_name(class), self.type_names(&arguments[2..]));
                return unsupported(format!(
                    "needs a builder {class}({types}), which is not among those that ODS generates; add the file that defines it"
                ));
            };
            state.location = Some(self.host.get(&arguments[1])?);
            self.create_op(self.host.get(&arguments[0])?, name, state)?.into()
        };
        Ok(Handle { class, ..self.host.get::<Handle>(&made)? }.into())
    }

    /// Makes an operand and an element type into the arguments of the usual builder.
    fn put_result_type_first(&mut self, def: &OpDef, arguments: &mut [Value]) -> Result<()> {
        let ([_, _, first, second], true) = (arguments, def.has(Trait::ElementTypeBuilder)) else { return Ok(()) };
        let (Ok(operand), Ok(element)) = (self.host.get::<ValueId>(first), self.host.get(second)) else {
            return Ok(());
        };
        let ty = self.type_of(operand)?;
        // Dialects differ on whether an encoding is kept.
        if self.context().shaped(ty).is_some_and(|it| it.parameters.is_empty()) {
            let result = self.context().with_element_type(ty, element);
            *second = std::mem::replace(first, self.typed(result, "Type")?);
        }
        Ok(())
    }

    fn read_arguments(&mut self, def: &OpDef, arguments: &[Value]) -> Result<Option<OpState>> {
        let leading = arguments
            .iter()
            .take_while(|it| self.is_range_of(it, Sort::Type) || Sort::Type.of(it).is_some() || is_null(it))
            .count();
        for count in (0..=leading.min(def.results.len().max(1))).rev() {
            let (types, rest) = arguments.split_at(count);
            let fits =
                |(value, slot): (&Value, &crate::dialect::Slot)| !value.is_range() || slot.arity == Arity::Variadic;
            let is_one_by_one = count == def.results.len() && types.iter().zip(&def.results).all(fits);
            let is_list = count == 1 && (types[0].is_range() || def.results.len() == 1 && !is_null(&types[0]));
            if count != 0 && !is_one_by_one && !is_list {
                continue;
            }
            let Some(mut state) = self.one_by_one(def, rest)?.or_else(|| self.as_lists(rest)) else { continue };
            let groups = types.iter().map(|it| self.list_of::<TypeId>(it)).collect::<Result<Vec<_>>>()?;
            if is_one_by_one && def.has(Trait::ResultSegments) {
                let value = self.context().int_array(groups.iter().map(|group| group.len() as i64), 32);
                state.attrs.push(NamedAttr { name: self.context().name(RESULT_SEGMENTS), value });
            }
            state.types = (count != 0).then(|| groups.concat());
            if state.types.as_ref().is_some_and(|types| {
                crate::dialect::ranges(&def.results, types.len(), &self.ir().context, None).is_none()
                    && !def.has(Trait::ResultSegments)
            }) {
                return fault("builds an op with another number of result types than it has results");
            }
            return Ok(Some(state));
        }
        Ok(None)
    }

    /// An empty range is of whichever sort its type says, and empty braces are of any.
    fn is_range_of(&mut self, value: &Value, sort: Sort) -> bool {
        let is_of_sort = |item: &Value| {
            let item = item.clone().load().unwrap_or_default();
            sort.of(&item).is_some() || is_null(&item) || sort == Sort::Value && Sort::Op.of(&item).is_some()
        };
        match (value.items(), value.ty().element()) {
            _ if !value.is_range() => false,
            ([], Type::Auto) => true,
            ([], &Type::Class(class)) => {
                let root = if sort == Sort::NamedAttr {
                    "NamedAttribute"
                } else if sort == Sort::Type {
                    "Type"
                } else {
                    "Value"
                };
                self.program.builtin_class(root).is_some_and(|root| self.derives_from(class, root))
            }
            (items, _) => !items.is_empty() && items.iter().all(is_of_sort),
        }
    }

    /// A range, or one that stands for a range of one, or null for none.
    fn list_of<T: super::FromValue>(&self, value: &Value) -> Result<Vec<T>> {
        if value.is_range() {
            self.host.get(value)
        } else {
            Ok(self.host.get::<Option<T>>(value)?.into_iter().collect())
        }
    }

    fn as_operands(&mut self, value: &Value, arity: Arity) -> Result<Option<Vec<ValueId>>> {
        let value = &if value.ty().container().is_none() && matches!(value, Value::Aggregate(_)) && !value.is_range() {
            // A struct that has a range, as a `MutableOperandRange` does.
            self.elements(value).map_or(value.clone(), Value::list)
        } else {
            value.clone()
        };
        let is_one = Sort::Value.of(value).or(Sort::Op.of(value)).is_some();
        let is_absent = is_null(value) && self.is_null_of(value, "Value");
        Ok(match arity {
            Arity::One if is_absent => return fault("builds an op with a null operand"),
            Arity::Variadic if self.is_range_of(value, Sort::Value) => Some(self.list_of(value)?),
            _ if value.ty() == Type::Braces
                && value.items().len() == usize::from(arity == Arity::One)
                && self.is_range_of(value, Sort::Value) =>
            {
                Some(self.list_of(value)?)
            }
            _ if is_one || is_absent => Some(self.list_of(value)?),
            _ => None,
        })
    }

    fn is_null_of(&mut self, value: &Value, root: &'static str) -> bool {
        let mut is = |root| {
            value
                .handle()
                .zip(self.program.builtin_class(root))
                .is_none_or(|(it, root)| self.derives_from(it.class, root))
        };
        is(root) || root == "Value" && is("OpState")
    }

    fn one_by_one(&mut self, def: &OpDef, arguments: &[Value]) -> Result<Option<OpState>> {
        let mut state = OpState::default();
        let mut arguments = arguments.iter().peekable();
        let mut has_wrapped = false;
        let is_block = |it: &&Value| Sort::Block.of(it).is_some();
        for (var, class) in def.declared_arguments() {
            let given = arguments.next_if(|it| !is_block(it));
            let (Var::Attr(index), Some(class)) = (var, class) else {
                let group = given.map_or(Ok((def.arity(var) != Arity::One).then(Vec::new)), |it| {
                    self.as_operands(it, def.arity(var))
                })?;
                let Some(group) = group else { return Ok(None) };
                state.operands.push(group);
                continue;
            };
            let value = match given {
                None if class.presence == Presence::Required => return Ok(None),
                // The builder that takes plain values has the defaults as its own.
                None => class
                    .fallback
                    .as_ref()
                    .filter(|_| !has_wrapped)
                    .map(|text| self.parse_attribute(text))
                    .transpose()?,
                Some(it)
                    if Sort::Value.of(it).or(Sort::Op.of(it)).is_some()
                        || !it.items().is_empty() && self.is_range_of(it, Sort::NamedAttr) =>
                {
                    return Ok(None);
                }
                Some(it)
                    if class.returns != "Type" && !class.storage.contains("Type") && Sort::Type.of(it).is_some() =>
                {
                    return Ok(None);
                }
                Some(it) => {
                    has_wrapped |= Sort::Attr.of(it).is_some() && class.returns != class.storage;
                    let attr = self.wrapped(it, class)?;
                    let wants_tensor = def.has(Trait::ConstantLike) && class.storage.ends_with("ElementsAttr");
                    attr.map(|attr| if wants_tensor { self.as_tensor(attr) } else { Ok(attr) }).transpose()?
                }
            };
            let name = self.context().name(&def.attrs[index].name);
            state.attrs.extend(value.map(|value| NamedAttr { name, value }));
        }
        while let Some(block) = arguments.next_if(is_block) {
            state.successors.push(self.host.get(block)?);
        }
        let has_region_count = def.regions.iter().any(|slot| slot.arity == Arity::Variadic);
        state.regions =
            arguments.next_if(|it| has_region_count && it.integer().is_some()).map_or(Ok(0), |it| self.host.get(it))?;
        Ok(arguments.next().is_none().then_some(state))
    }

    fn as_lists(&mut self, arguments: &[Value]) -> Option<OpState> {
        let (operands, rest) = arguments.split_first()?;
        let operands = vec![self.as_operands(operands, Arity::Variadic).ok()??];
        let regions = if let [_, count] = rest { self.host.get(count).ok()? } else { 0 };
        let attrs: Vec<Named> = match rest {
            [] => Vec::new(),
            [attrs] | [attrs, _] => {
                self.typed(attrs.clone(), "ArrayRef<NamedAttribute>").and_then(|it| self.host.get(&it)).ok()?
            }
            _ => return None,
        };
        let attrs = attrs.into_iter().map(|named| named.attr(self.context())).collect();
        Some(OpState { operands, attrs, regions, ..OpState::default() })
    }
}

/// Whether its table has any rule for the types of its results. One may still not apply to some operands.
pub(in crate::patterns) fn can_infer(def: &OpDef) -> bool {
    let is_ruled = |index: usize| {
        let is_fixed = matches!(def.results[index].ty, SlotType::Fixed(_));
        is_fixed
            || def.type_rules.iter().any(|rule| match rule {
                TypeRule::Same(vars) => vars.contains(&Var::Result(index)),
                TypeRule::Derive { target, .. } => *target == Var::Result(index),
            })
    };
    def.inference.is_some() || def.has(Trait::ConstantLike) || (0..def.results.len()).all(is_ruled)
}

fn inferred_types(ir: &mut crate::ir::Ir, def: &OpDef, new: &NewOp) -> Option<Vec<TypeId>> {
    let of_constant = |ir: &crate::ir::Ir| {
        let value = ir
            .context
            .entries(new.properties)
            .iter()
            .chain(ir.context.entries(new.attributes))
            .find_map(|it| ir.context.type_of(it.value));
        value.filter(|_| def.has(Trait::ConstantLike) && def.results.len() == 1).map(|ty| vec![ty])
    };
    // The usual constant, for which the rules need not be followed one by one.
    let is_as_its_value = matches!((&def.type_rules[..], &def.attrs[..]), ([TypeRule::Same(_)], [_]))
        && def.operands.is_empty()
        && def.inference.is_none()
        && new.attributes == AttrId::EMPTY_DICT;
    def.results
        .is_empty()
        .then(Vec::new)
        .or_else(|| of_constant(ir).filter(|_| is_as_its_value))
        .or_else(|| syntax::infer_result_types(ir, def, new))
        .or_else(|| of_constant(ir))
}

/// What stands for the one result of `op`, if it folds.
fn fold(machine: &mut Machine<Api>, builder: BuilderId, op: OpId) -> Result<Option<ValueId>> {
    let (name, value) = match crate::eval::fold_op(machine.host.rewriter.ir, op) {
        Some(Folded::Operand(operand)) => return Ok(Some(operand)),
        Some(Folded::Constants(name, values)) if values.len() == 1 => (name, values[0]),
        _ => return Ok(None),
    };
    let attrs = vec![NamedAttr { name: machine.context().name("value"), value }];
    let types = machine.context().type_of(value).map(|ty| vec![ty]);
    let state = OpState { location: machine.ir()[op].location(), types, attrs, ..OpState::default() };
    let constant = machine.create_op(builder, &name, state)?;
    Ok(machine.ir()[constant].results().first().copied())
}

natives! {
    "auto OpBuilder::create(...)" => |m, written: Written, rest: Rest| m.build(class_of(written.first())?, rest.0, true)?;
    "static auto OpState::create(...)" => |m, class: Through, rest: Rest| m.build(class.0, rest.0, true)?;
    "static auto OpState::__generated(...)" => |m, class: Through, rest: Rest| m.build(class.0, rest.0, false)?;
    "static StringRef OpState::getOperationName()" => |m, class: Through| &**m.op_name_of(class.0)?;
    "static StringRef Dialect::getDialectNamespace()" => |m, class: Through| {
        match m.host.library.catalog.tag(m.program.definition_of(class.0).tag) {
            Some(Tag::Dialect(name)) => name.as_str(),
            _ => return unsupported("uses a class that is no dialect as one"),
        }
    };
    "Operation *OpBuilder::__create(Location location, StringRef name, ValueRange operands, TypeRange types, \
        ArrayRef<NamedAttribute> attributes, ArrayRef<Block *> successors, unsigned regions)" =>
        |m, builder: BuilderId, location: AttrId, name: Rc<str>, operands: Vec<ValueId>, types: Vec<TypeId>,
            attrs: Vec<Named>, successors: Vec<BlockId>, regions: usize| {
        let attrs = attrs.into_iter().map(|named| named.attr(m.context())).collect();
        let fixed = m.host.rewriter.dialects.op(&name).map_or(0, |def| def.regions.iter().filter(|it| it.arity != Arity::Variadic).count());
        let regions = regions.saturating_sub(fixed);
        m.create_op(builder, &name, OpState { location: Some(location), types: Some(types), operands: vec![operands], attrs, successors, regions })?
    };
    "ValueRange OpState::getODSOperands(unsigned group)" => |m, op: OpId, group: usize| {
        let ranges = m.host.rewriter.dialects.op(m.ir().op_name(op)).and_then(|def| def.operand_ranges(m.ir(), op));
        let range = nth(ranges.or_unsupported("needs the operands that a table declares")?.into_iter(), group, "group")?;
        m.ir()[op].operands().take(range.end).skip(range.start).collect::<Vec<_>>()
    };
    "ResultRange OpState::getODSResults(unsigned group)" => |m, op: OpId, group: usize| {
        let ranges = m.host.rewriter.dialects.op(m.ir().op_name(op)).and_then(|def| def.result_ranges(m.ir(), op));
        m.ir()[op].results()[nth(ranges.or_unsupported("needs the results that a table declares")?.into_iter(), group, "group")?].to_vec()
    };
    "Value OpBuilder::__fold(Operation *op)" => |m, builder: BuilderId, op: OpId| fold(m, builder, op)?;

    "__Adaptor::__Adaptor(ValueRange operands, Operation *op)" => |m, operands: Vec<ValueId>, op: Handle| {
        m.charge(16)?;
        m.host.run.adaptors.push(operands);
        Sort::Adaptor.handle(op.id, m.host.run.adaptors.len() as u32 - 1)
    };
    "ValueRange __Adaptor::getOperands()" => |m, adaptor: Handle| m.operands_seen_by(adaptor)?;
    "Operation *__Adaptor::__op()" => |m, adaptor: Handle| op_of(&m.host, adaptor)?;
}
