//! The accessors that `mlir-tblgen` writes for the operands, results, attributes and regions of an op.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Api;
use super::handles::{Sort, op_of};
use super::native::{Lacking, nth};
use crate::cpp::{Call, Handle, Machine, Result, Runtime, Symbol, Type, Value, fault, symbol, unsupported};
use crate::dialect::classes::{AttrClass, Derived, Presence};
use crate::dialect::{Arity, OPERAND_SEGMENTS, OpDef, Var, ranges};
use crate::ir::{Attr, AttrId, Number, OpId, Use, ValueId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Get,
    GetAttr,
    AttrName,
    Mutable,
    Set,
    SetAttr,
    Remove,
    Derive(Derived),
}

pub(super) type Accessor = (Var, Form);

/// `lhs_batching` becomes `LhsBatching`. As in LLVM, an underscore stays unless a small letter follows it.
pub(super) fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let joined = characters.next_if(|next| character == '_' && !camel.is_empty() && next.is_ascii_lowercase());
        camel.push(joined.or(camel.is_empty().then_some(character)).map_or(character, |it| it.to_ascii_uppercase()));
    }
    camel
}

pub(super) fn accessor_names(name: &str) -> [(Symbol, Form); 7] {
    let name = camel_case(name);
    let forms = [
        ("get", "", Form::Get),
        ("get", "Attr", Form::GetAttr),
        ("get", "AttrName", Form::AttrName),
        ("get", "Mutable", Form::Mutable),
        ("set", "", Form::Set),
        ("set", "Attr", Form::SetAttr),
        ("remove", "Attr", Form::Remove),
    ];
    forms.map(|(before, after, form)| (Symbol::new(&format!("{before}{name}{after}")), form))
}

pub(super) fn getter(name: &str) -> Symbol {
    Symbol::new(&format!("get{}", camel_case(name)))
}

fn accessors_of(def: &OpDef) -> FxHashMap<Symbol, Accessor> {
    let slots =
        [&def.operands, &def.results, &def.regions, &def.successors].into_iter().flatten().map(|slot| &slot.name);
    let vars = slots.chain(def.attrs.iter().map(|attr| &attr.name)).filter_map(|name| Some((name, def.var(name)?)));
    let fits = |var, form| match var {
        Var::Attr(_) => form != Form::Mutable,
        Var::Operand(_) => matches!(form, Form::Get | Form::Mutable),
        _ => form == Form::Get,
    };
    let all = vars.flat_map(|(name, var)| accessor_names(name).map(|(name, form)| (name, (var, form))));
    let derived = def.derived.iter().map(|(name, kind, var)| (getter(name), (*var, Form::Derive(*kind))));
    all.filter(|&(_, (var, form))| fits(var, form)).chain(derived).collect()
}

pub(in crate::patterns) fn attr_class<'d>(def: &'d OpDef, name: &str) -> Option<&'d AttrClass> {
    def.arguments.iter().find(|argument| argument.name == name)?.attr.as_ref()
}

/// Runs the accessor of that name, if the op, adaptor or class of the call has one.
pub(super) fn call(machine: &mut Machine<Api>, name: Symbol, call: &Call) -> Option<Result<Value>> {
    let catalog = &machine.host.library.catalog;
    let handle = call.object().ok()?.handle();
    let op = match handle {
        Some(handle) if handle.sort != Sort::Op as u8 && handle.sort != Sort::Adaptor as u8 => return None,
        _ => match handle.map(|handle| op_of(&machine.host, handle)).transpose() {
            Ok(op) => op,
            Err(stop) => return Some(Err(stop)),
        },
    };
    let of_class = || catalog.op_name(machine.program.definition_of(call.class?).tag).map(|name| &**name);
    let op_name = op.map(|op| machine.ir().op_name(op)).or_else(of_class)?;
    let dialects = machine.host.rewriter.dialects;
    let known = catalog.accessors.borrow().get(op_name).map(|accessors| accessors.get(&name).copied());
    let (var, form) = known.unwrap_or_else(|| {
        let accessors = accessors_of(dialects.op(op_name)?);
        catalog.accessors.borrow_mut().entry(op_name.into()).or_insert(accessors).get(&name).copied()
    })?;
    let def = dialects.op(op_name)?;
    let arguments = usize::from(matches!(form, Form::Set | Form::SetAttr));
    match (var, op) {
        (Var::Attr(index), _) if form == Form::AttrName => {
            let name = machine.context().string(&def.attrs[index].name);
            Some(machine.typed(name, "StringAttr"))
        }
        (_, Some(_)) if call.arguments.len() != arguments => None,
        (_, Some(op)) if let Form::Derive(kind) = form => Some(derived(machine, op, def, var, kind)),
        (Var::Attr(index), Some(op)) => Some(attribute(machine, op, def, index, form, call.value(0))),
        (Var::Operand(index), Some(op)) => Some(operand(machine, op, handle?, def, index, form)),
        (_, op) => Some(part(machine, op?, def, var)),
    }
}

impl Machine<'_, Api<'_, '_>> {
    /// `value` as the C++ type of that name.
    pub(in crate::patterns) fn typed(&mut self, value: impl Into<Value>, ty: &str) -> Result<Value> {
        let ty = self.type_named(ty)?;
        self.convert(value.into(), &ty)
    }

    /// An op as its own class.
    pub(in crate::patterns) fn op_value(&mut self, op: OpId) -> Result<Value> {
        let class = self.host.library.catalog.op_class(self.ir().op_name(op)).map(|it| self.program.plain_class(it));
        match class {
            Some(class) => self.convert(op.into(), &Type::Class(class)),
            None => self.typed(op, "OpState"),
        }
    }

    /// An attribute as its storage class, or as an `Attribute` if irscope lacks that.
    pub(in crate::patterns) fn stored(&mut self, attr: Option<AttrId>, storage: &str) -> Result<Value> {
        let catalog = &self.host.library.catalog;
        let known = catalog.storage_classes.borrow().get(storage).copied();
        let class = known.unwrap_or_else(|| {
            let base = self.program.builtin_class("Attribute").unwrap_or_default();
            let class = match self.type_named(storage) {
                Ok(Type::Class(own)) if self.derives_from(own, base) => own,
                _ => base,
            };
            *catalog.storage_classes.borrow_mut().entry(storage.to_owned()).or_insert(class)
        });
        self.convert(attr.into(), &Type::Class(class))
    }

    /// The attribute of `op`, or else the default that its accessor gives.
    pub(in crate::patterns) fn attr_or_default(&mut self, op: OpId, def: &OpDef, name: &str) -> Result<Option<AttrId>> {
        if let Some(attr) = self.attr_of(op, name)? {
            return Ok(Some(attr));
        }
        let class = attr_class(def, name);
        match def.attr(name).and_then(|attr| attr.default.as_ref()).or(class.and_then(|class| class.fallback.as_ref()))
        {
            Some(default) => self.parse_attribute(default).map(Some),
            None if class.is_some_and(|class| class.presence == Presence::Defaulted) => unsupported(format!(
                "needs the default of `{name}` in {}, which its table lacks",
                self.ir().op_name(op)
            )),
            None => Ok(None),
        }
    }

    /// The attribute for what a builder or a setter was given, which may be a plain number, string, list or case.
    pub(in crate::patterns) fn wrapped(&mut self, given: &Value, class: &AttrClass) -> Result<Option<AttrId>> {
        if let Ok(attr) = self.host.get::<Option<AttrId>>(given) {
            let name = attr
                .filter(|_| class.storage.ends_with("SymbolRefAttr"))
                .and_then(|attr| self.context().as_str(attr).map(str::to_owned));
            return name.map_or(Ok(attr), |name| self.wrapped(&name.into(), class));
        }
        let given = if given.container() == Some(crate::cpp::Container::Optional) { &given.items()[0] } else { given };
        match (class.storage.as_str(), class.value_type.as_str()) {
            _ if given.ty() == Type::Braces && given.items().is_empty() && !class.storage.starts_with("Dense") => {
                Ok(None)
            }
            ("UnitAttr", _) => Ok(self.is_true(given)?.then_some(AttrId::UNIT)),
            ("IntegerAttr" | "FloatAttr" | "BoolAttr", ty) if !ty.is_empty() => {
                let ty = self.parse_type(ty)?;
                self.number_attr(given, ty).map(Some)
            }
            ("ArrayAttr", ty) if !ty.is_empty() && given.is_range() => {
                let ty = self.parse_type(ty)?;
                let items = given.items().iter().map(|item| self.number_attr(item, ty)).collect::<Result<_>>()?;
                Ok(Some(self.context().attr(Attr::Array(items))))
            }
            (storage, _) => {
                let class = super::native::class_of(&self.type_named(storage)?)?;
                let makers = self.methods(class, symbol!("get"));
                let mut arguments = vec![self.context_value()?, given.clone()];
                if self.accepts(&makers, &arguments).is_none() {
                    arguments.remove(0);
                }
                let made = self.call_overloads(&makers, Value::Void, arguments)?;
                self.host.get(&made)
            }
        }
    }

    /// What the accessor of an attribute gives: its value, unless that is the attribute itself.
    fn unwrapped(&mut self, attr: AttrId, class: &AttrClass) -> Result<Value> {
        let stored = self.stored(Some(attr), &class.storage)?;
        let ty = self.type_named(&class.returns)?;
        let integer = if let Attr::Number(Number::Int(value), _) = self.ir()[attr] { Some(value as i64) } else { None };
        match (integer, &ty) {
            (Some(integer), Type::Int(_) | Type::Bool) => self.convert(integer.into(), &ty),
            (_, Type::Class(own))
                if self.program.builtin_class("Attribute").is_some_and(|base| self.derives_from(*own, base)) =>
            {
                self.convert(attr.into(), &ty)
            }
            _ => self.call_method(stored, symbol!("getValue"), Vec::new()).and_then(|value| self.convert(value, &ty)),
        }
    }

    /// The values of one group of operands or results, as its accessor gives them.
    pub(in crate::patterns) fn group(&mut self, values: &[ValueId], arity: Arity) -> Result<Value> {
        if arity == Arity::Variadic {
            self.typed(values.to_vec(), "ValueRange")
        } else {
            self.typed(values.first().copied(), "Value")
        }
    }
}

fn attribute(
    machine: &mut Machine<Api>,
    op: OpId,
    def: &OpDef,
    index: usize,
    form: Form,
    given: Value,
) -> Result<Value> {
    let name = &def.attrs[index].name;
    let Some(class) = attr_class(def, name) else {
        return unsupported(format!(
            "needs the C++ type of `{name}` in {}, which its table lacks",
            machine.ir().op_name(op)
        ));
    };
    match form {
        Form::GetAttr => machine.attr_of(op, name).and_then(|attr| machine.stored(attr, &class.storage)),
        Form::Get if class.storage == "UnitAttr" => Ok(machine.attr_of(op, name)?.is_some().into()),
        Form::Get => {
            let value =
                machine.attr_or_default(op, def, name)?.map(|attr| machine.unwrapped(attr, class)).transpose()?;
            match class.presence {
                Presence::Optional => Ok(Value::optional(value)),
                _ => {
                    value.map_or_else(|| fault(format!("reads `{name}`, which {} lacks", machine.ir().op_name(op))), Ok)
                }
            }
        }
        _ => {
            let old = machine.attr_of(op, name)?;
            let new = if form == Form::Remove { None } else { machine.wrapped(&given, class)? };
            machine.note_change(op);
            machine.host.rewriter.set_attr(op, name, new)?;
            machine.typed(old, "Attribute")
        }
    }
}

fn misfit<T>(machine: &Machine<Api>, op: OpId) -> Result<T> {
    unsupported(format!(
        "uses an accessor of {}, which does not have the operands or results of its table",
        machine.ir().op_name(op)
    ))
}

fn operand(
    machine: &mut Machine<Api>,
    op: OpId,
    handle: Handle,
    def: &OpDef,
    index: usize,
    form: Form,
) -> Result<Value> {
    let ir = machine.ir();
    if (handle.sort, form, def.operands[index].arity) == (Sort::Op as u8, Form::Get, Arity::One) {
        let value = def.operand_range(ir, op, index).and_then(|range| ir[op].operand(range.start));
        return if value.is_some() { machine.typed(value, "Value") } else { misfit(machine, op) };
    }
    let operands = machine.operands_seen_by(handle)?;
    let Some(mut groups) = ranges(&def.operands, operands.len(), &ir.context, ir.attr(op, OPERAND_SEGMENTS)) else {
        return misfit(machine, op);
    };
    let Range { start, end } = groups.swap_remove(index);
    match (form, def.operands[index].arity) {
        (Form::Get, arity) => machine.group(&operands[start..end], arity),
        (_, Arity::One) => machine.typed(Use { op, index: start as u32 }, "OpOperand"),
        _ => {
            let ty = machine.type_named("MutableOperandRange")?;
            let op = machine.typed(op, "Operation *")?;
            machine.construct(&ty, vec![op, start.into(), (end - start).into(), (index as i64).into()])
        }
    }
}

fn derived(machine: &mut Machine<Api>, op: OpId, def: &OpDef, group: Var, kind: Derived) -> Result<Value> {
    let ir = machine.ir();
    let values: Option<Vec<_>> = match group {
        Var::Operand(index) => {
            def.operand_range(ir, op, index).map(|it| it.filter_map(|at| ir[op].operand(at)).collect())
        }
        Var::Result(index) => def.result_range(ir, op, index).map(|range| ir[op].results()[range].to_vec()),
        _ => None,
    };
    match (values, kind) {
        (None, _) => misfit(machine, op),
        (Some(values), Derived::Count) => machine.typed(values.len(), "size_t"),
        (Some(values), Derived::ElementType) => {
            let ty = machine.type_of(nth(values.into_iter(), 0, "value")?)?;
            let element = machine.context().element_type(ty);
            machine.typed(element, "Type")
        }
    }
}

/// A result, a region or a successor.
fn part(machine: &mut Machine<Api>, op: OpId, def: &OpDef, var: Var) -> Result<Value> {
    let ir = machine.ir();
    let (all, index, ty): (Vec<Value>, _, _) = match var {
        Var::Result(index) => {
            let Some(range) = def.result_range(ir, op, index) else { return misfit(machine, op) };
            let results = ir[op].results()[range].to_vec();
            return machine.group(&results, def.results[index].arity);
        }
        Var::Region(index) => (ir[op].regions().iter().map(|&it| it.into()).collect(), index, "Region"),
        Var::Successor(index) => (ir[op].successors().iter().map(|it| it.block.into()).collect(), index, "Block"),
        _ => return misfit(machine, op),
    };
    match def.arity(var) {
        Arity::Variadic => machine.typed(Value::list(all.into_iter().skip(index)), &format!("ArrayRef<{ty}>")),
        _ => machine.typed(nth(all.into_iter(), index, &ty.to_lowercase())?, ty),
    }
}

impl Machine<'_, Api<'_, '_>> {
    /// The operands of an op, or those that an adaptor has in their place.
    pub(super) fn operands_seen_by(&self, handle: Handle) -> Result<Vec<ValueId>> {
        if handle.sort != Sort::Adaptor as u8 {
            return Ok(self.ir()[op_of(&self.host, handle)?].operands().collect());
        }
        self.host
            .run
            .adaptors
            .get(handle.extra as usize)
            .cloned()
            .or_unsupported("keeps an adaptor from one attempt to the next")
    }
}
