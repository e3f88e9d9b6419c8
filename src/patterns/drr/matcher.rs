//! Matches a rule at an op.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code::{Given, Memo, SnippetId, Snippets};
use super::explain::Miss;
use super::rule::*;
use crate::cpp::{Lvalue, Result, Runtime, Stop, Type, Value, unsupported};
use crate::dialect::classes::Presence;
use crate::dialect::{Arity, OpDef, Row};
use crate::ir::{AttrId, Name, OpId, TypeId, Use, ValueId};
use crate::patterns::api::{Vm, attr_class};
use crate::source::Span;

/// What a name is bound to.
#[derive(Clone, Default)]
pub(super) enum Bound<'r> {
    #[default]
    Nothing,
    /// A single operand, or a null one.
    Value(Option<ValueId>),
    Values(Vec<ValueId>),
    Op(OpId),
    /// With its C++ class.
    Attr(Option<AttrId>, &'r str),
    Native(Value),
}

/// The rows of the ops that are matched, which an interned name finds sooner than a text does.
pub(super) type Rows = FxHashMap<Name, Arc<Row>>;

pub(super) enum Halt<'r> {
    Miss(Miss<'r>),
    Stop(Box<Stop>),
}

impl From<Box<Stop>> for Halt<'_> {
    fn from(stop: Box<Stop>) -> Self {
        Halt::Stop(stop)
    }
}

type Matched<'r> = std::result::Result<(), Halt<'r>>;

pub(super) struct Attempt<'m, 'r, 'a> {
    pub machine: &'m mut Vm<'r, 'a>,
    pub snippets: &'r Snippets,
    pub rule: &'r Rule,
    rows: &'r Rows,
    memo: &'m mut Memo,
    pub bound: Vec<Bound<'r>>,
    /// The root, and then each op after those that feed it.
    pub ops: Vec<OpId>,
    pub passed: usize,
}

impl<'m, 'r, 'a: 'r> Attempt<'m, 'r, 'a> {
    pub fn new(
        machine: &'m mut Vm<'r, 'a>,
        snippets: &'r Snippets,
        rule: &'r Rule,
        rows: &'r Rows,
        memo: &'m mut Memo,
    ) -> Self {
        let mut ops = Vec::with_capacity(4);
        ops.push(machine.host.rewriter.root());
        Attempt { machine, snippets, rule, rows, memo, bound: vec![Bound::Nothing; rule.symbols.len()], ops, passed: 0 }
    }

    pub fn matches(&mut self) -> Matched<'r> {
        let rule = self.rule;
        self.op(&rule.source, self.ops[0])?;
        for constraint in &rule.constraints {
            if !self.holds(constraint).map_err(|stop| self.snippets.placed(stop, constraint.span))? {
                return Err(Halt::Miss(Miss::Constraint(constraint)));
            }
            self.passed += 1;
        }
        for &[first, second] in &rule.equalities {
            let [a, b] = [first, second].map(|slot| self.first_value(Reference { slot, index: None }));
            if a? != b? {
                return Err(Halt::Miss(Miss::Unequal(first, second)));
            }
            self.passed += 1;
        }
        Ok(())
    }

    pub fn def(&self, op: OpId) -> Result<&'r OpDef> {
        if let Some(def) = self.rows.get(&self.machine.ir()[op].name()).and_then(|row| row.def()) {
            return Ok(def);
        }
        let name = self.machine.ir().op_name(op);
        self.machine
            .host
            .rewriter
            .dialects
            .op(name)
            .map_or_else(|| unsupported(format!("needs {name}, which no table describes")), Ok)
    }

    fn set(&mut self, slot: Option<Slot>, bound: impl FnOnce() -> Bound<'r>) {
        if let Some(slot) = slot {
            self.bound[slot] = bound();
        }
    }

    fn op(&mut self, pattern: &'r OpMatch, op: OpId) -> Matched<'r> {
        let def = self.def(op)?;
        let ir = self.machine.ir();
        let fits = def.operand_range(ir, op, 0).is_some() || def.operands.is_empty() && ir[op].operands().len() == 0;
        if !fits {
            return Err(Halt::Miss(Miss::Misshapen(op, pattern.span)));
        }
        self.passed += 1;
        self.set(pattern.bind, || Bound::Op(op));
        let group = |this: &Self, index: usize| {
            (
                def.operand_range(this.machine.ir(), op, index).unwrap_or_default(),
                def.operands.get(index).map_or(Arity::One, |slot| slot.arity),
            )
        };
        for argument in &pattern.arguments {
            match argument {
                ArgumentMatch::Operand(index, inner) => self.operand(inner, op, group(self, *index))?,
                ArgumentMatch::Attr(name, leaf) => self.attr(leaf, op, def, name)?,
                ArgumentMatch::Either(index, both) => {
                    let (ops, passed) = (self.ops.len(), self.passed);
                    let in_order = |this: &mut Self, [first, second]: [usize; 2]| {
                        this.ops.truncate(ops);
                        this.passed = passed;
                        this.operand(&both[0], op, group(this, first))
                            .and_then(|()| this.operand(&both[1], op, group(this, second)))
                    };
                    if let Err(halt) = in_order(self, [*index, index + 1]) {
                        let reached = self.passed;
                        match (&halt, in_order(self, [index + 1, *index])) {
                            (Halt::Stop(_), _) => return Err(halt),
                            // The order that came further says more.
                            (_, Err(Halt::Miss(_))) if self.passed <= reached => {
                                return in_order(self, [*index, index + 1]);
                            }
                            (_, swapped) => swapped?,
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn operand(
        &mut self,
        pattern: &'r OperandMatch,
        user: OpId,
        (range, arity): (std::ops::Range<usize>, Arity),
    ) -> Matched<'r> {
        let at = Use { op: user, index: range.start as u32 };
        let data = &self.machine.ir()[user];
        let first = data.operand(range.start).filter(|_| !range.is_empty());
        let all = |this: &Self| this.machine.ir()[user].operands().skip(range.start).take(range.len()).collect();
        match pattern {
            OperandMatch::Leaf(leaf) => {
                if let Some(check) = &leaf.check {
                    let Some(value) = first else {
                        return Err(Halt::Miss(Miss::Absent(user, "that operand", leaf.span)));
                    };
                    self.check_value(check, value, Some(at), leaf.span)?;
                }
                let bound = leaf
                    .bind
                    .map(|_| if arity == Arity::Variadic { Bound::Values(all(self)) } else { Bound::Value(first) });
                self.set(leaf.bind, || bound.unwrap_or_default());
            }
            OperandMatch::Variadic { bind, items, span } => {
                if range.len() != items.len() {
                    return Err(Halt::Miss(Miss::Count {
                        op: user,
                        found: range.len(),
                        wanted: items.len(),
                        span: *span,
                    }));
                }
                self.passed += 1;
                let values = all(self);
                self.set(*bind, || Bound::Values(values));
                items
                    .iter()
                    .zip(range)
                    .try_for_each(|(item, index)| self.operand(item, user, (index..index + 1, Arity::One)))?;
            }
            OperandMatch::Op(inner) => {
                let ir = self.machine.ir();
                let producer =
                    first.and_then(|value| ir[value].defining_op()).filter(|&op| ir.op_name(op) == &*inner.name);
                let Some(producer) = producer else {
                    return Err(Halt::Miss(Miss::Producer(at, Some(&inner.name), inner.span)));
                };
                self.op(inner, producer)?;
                self.ops.push(producer);
            }
            OperandMatch::Native { code, arguments, span } => {
                let Some(producer) = first.and_then(|value| self.machine.ir()[value].defining_op()) else {
                    return Err(Halt::Miss(Miss::Producer(at, None, *span)));
                };
                self.native(*code, arguments, producer, at, *span)?;
                self.ops.push(producer);
            }
        }
        Ok(())
    }

    fn native(
        &mut self,
        code: SnippetId,
        leaves: &'r [(bool, Leaf)],
        producer: OpId,
        at: Use,
        span: Span,
    ) -> Matched<'r> {
        let unset = |&(is_attr, _): &(bool, Leaf)| {
            self.machine
                .typed(Value::Null, if is_attr { "Attribute" } else { "Value" })
                .map(|it| Value::Ref(Lvalue::new(it)))
        };
        let arguments = leaves.iter().map(unset).collect::<Result<_>>()?;
        let given = Given { subject: self.machine.typed(producer, "Operation *")?, arguments, ..Given::default() };
        let status = self.run(code, &given, span)?;
        if !matches!(
            self.machine.convert(status, &Type::Status).map_err(|stop| self.snippets.placed(stop, span))?,
            Value::Status(true)
        ) {
            return Err(Halt::Miss(Miss::Native(at, span)));
        }
        self.passed += 1;
        for ((is_attr, leaf), value) in leaves.iter().zip(&given.arguments) {
            let bound = if *is_attr {
                let attr = self.machine.host.get(value)?;
                leaf.check.iter().try_for_each(|check| self.check_attr(check, attr, (producer, ""), leaf.span))?;
                Bound::Attr(attr, "Attribute")
            } else {
                let value = self.machine.host.get::<Option<ValueId>>(value)?;
                leaf.check
                    .iter()
                    .zip(value)
                    .try_for_each(|(check, value)| self.check_value(check, value, None, leaf.span))?;
                Bound::Value(value)
            };
            self.set(leaf.bind, || bound);
        }
        Ok(())
    }

    fn attr(&mut self, leaf: &'r Leaf, op: OpId, def: &'r OpDef, name: &'r Rc<str>) -> Matched<'r> {
        let class = attr_class(def, name);
        let storage = class.map_or("Attribute", |class| &class.storage);
        let is_used = leaf.check.is_some() || leaf.bind.is_some();
        let is_required = class.is_some_and(|class| class.presence == Presence::Required);
        if !is_used && !is_required {
            return Ok(());
        }
        let attr = self.machine.attr_or_default(op, def, name).map_err(|stop| self.snippets.placed(stop, leaf.span))?;
        if attr.is_none() && (is_required || leaf.check.as_ref().is_some_and(|check| !check.takes_null)) {
            return Err(Halt::Miss(Miss::Absent(op, name, leaf.span)));
        }
        leaf.check.iter().try_for_each(|check| self.check_attr(check, attr, (op, name), leaf.span))?;
        self.set(leaf.bind, || Bound::Attr(attr, storage));
        Ok(())
    }

    fn check_value(&mut self, check: &'r Check, value: ValueId, at: Option<Use>, span: Span) -> Matched<'r> {
        let ty = self.machine.type_of(value).map_err(|stop| self.snippets.placed(stop, span))?;
        if !self.type_holds(check, ty, span)? {
            return Err(Halt::Miss(Miss::Type { check, value, at, span }));
        }
        self.passed += 1;
        Ok(())
    }

    fn type_holds(&mut self, check: &Check, ty: TypeId, span: Span) -> Result<bool> {
        let subject = self.machine.typed(ty, "Type")?;
        self.test(check, &Given { subject, ..Given::default() }, span)
    }

    fn check_attr(
        &mut self,
        check: &'r Check,
        attr: Option<AttrId>,
        (op, name): (OpId, &'r str),
        span: Span,
    ) -> Matched<'r> {
        let subject = self.machine.typed(attr, "Attribute")?;
        let holds = self.test(check, &Given { subject, ..Given::default() }, span)?;
        self.passed += usize::from(holds);
        if holds { Ok(()) } else { Err(Halt::Miss(Miss::Attr { check, attr, op, name, span })) }
    }

    pub fn run(&mut self, code: SnippetId, given: &Given, span: Span) -> Result<Value> {
        self.snippets.run(code, self.machine, given, self.memo).map_err(|stop| self.snippets.placed(stop, span))
    }

    fn test(&mut self, check: &Check, given: &Given, span: Span) -> Result<bool> {
        self.machine.forget_decision();
        let answer = self.run(check.code, given, span)?;
        self.machine.is_true(&answer).map_err(|stop| self.snippets.placed(stop, span))
    }

    fn holds(&mut self, constraint: &Constraint) -> Result<bool> {
        if let (true, Some(subject)) = (constraint.is_on_type, constraint.subject) {
            let Some(value) = self.first_value(subject)? else {
                return crate::cpp::fault("asks for the type of a value that is absent");
            };
            return self.machine.type_of(value).and_then(|ty| self.type_holds(&constraint.check, ty, constraint.span));
        }
        let subject = constraint.subject.map(|subject| self.cpp_value(subject)).transpose()?.unwrap_or_default();
        let arguments = constraint.arguments.iter().map(|&argument| self.cpp_value(argument)).collect::<Result<_>>()?;
        self.test(&constraint.check, &Given { subject, arguments, ..Given::default() }, constraint.span)
    }

    pub fn first_value(&mut self, reference: Reference) -> Result<Option<ValueId>> {
        match self.bound[reference.slot] {
            Bound::Value(value) => Ok(value),
            _ => Ok(self.values(reference)?.first().copied()),
        }
    }

    /// The values that a name stands for.
    pub fn values(&mut self, Reference { slot, index }: Reference) -> Result<Vec<ValueId>> {
        match (&self.bound[slot], index) {
            (Bound::Value(value), _) => Ok(value.iter().copied().collect()),
            (Bound::Values(values), _) => Ok(values.clone()),
            (&Bound::Op(op), None) => Ok(self.machine.ir()[op].results().to_vec()),
            (&Bound::Op(op), Some(index)) => {
                let ir = self.machine.ir();
                let range = self.def(op)?.result_range(ir, op, index);
                Ok(ir[op].results()[range.unwrap_or_default()].to_vec())
            }
            (Bound::Native(_), _) => self.cpp_value(Reference { slot, index }).and_then(|value| self.values_in(&value)),
            _ => unsupported(format!("uses `${}`, which is no value, as one", self.rule.symbols[slot].0)),
        }
    }

    /// The values in what C++ has given: one, a range of them, an op or null.
    pub fn values_in(&self, value: &Value) -> Result<Vec<ValueId>> {
        match self.machine.host.get::<OpId>(value) {
            _ if value.is_range() => self.machine.host.get(value),
            Ok(op) => Ok(self.machine.ir()[op].results().to_vec()),
            _ => Ok(self.machine.host.get::<Option<ValueId>>(value)?.into_iter().collect()),
        }
    }

    /// What C++ sees for a name. An op stands for its result, unless it has none.
    pub fn cpp_value(&mut self, reference: Reference) -> Result<Value> {
        match self.bound[reference.slot].clone() {
            Bound::Attr(attr, storage) => self.machine.stored(attr, storage),
            Bound::Native(value) => {
                reference.index.filter(|_| value.is_range()).map_or(Ok(value.clone()), |index| value.item(index))
            }
            Bound::Value(value) => self.machine.typed(value, "Value"),
            Bound::Op(op) => {
                let results = &self.def(op)?.results;
                let values = self.values(reference)?;
                match (reference.index.and_then(|index| results.get(index)), &results[..]) {
                    (None, []) => self.machine.op_value(op),
                    (Some(only), _) | (None, [only]) => self.machine.group(&values, only.arity),
                    _ => self.machine.group(&values, Arity::Variadic),
                }
            }
            _ => self.values(reference).and_then(|values| self.machine.group(&values, Arity::Variadic)),
        }
    }
}
