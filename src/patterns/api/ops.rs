//! `Operation`, `Value` and `OpOperand`.

use std::rc::Rc;

use super::Api;
use super::attributes::Named;
use super::handles::{Sort, is_null};
use super::native::{Lacking, class_of, nth};
use crate::analysis::{Effects, effects, is_dead};
use crate::cpp::{Handle, Machine, Result, Runtime, Value, fault, unsupported};
use crate::dialect::Trait;
use crate::ir::{Attr, AttrId, BlockId, Def, Ir, Location, OpId, Successor, TypeId, Use, ValueId};

/// How many ops a step is shown to have matched.
const MOST_MATCHED: usize = 64;

impl Machine<'_, Api<'_, '_>> {
    pub(in crate::patterns) fn type_of(&self, value: ValueId) -> Result<TypeId> {
        let name = || crate::rewrite::value_text(self.ir(), value);
        self.ir()[value]
            .ty()
            .map_or_else(|| unsupported(format!("needs the type of {}, which the text does not give", name())), Ok)
    }

    /// An op that was read without a table may have attributes that were passed over.
    pub(in crate::patterns) fn attr_of(&self, op: OpId, name: &str) -> Result<Option<AttrId>> {
        self.ir().attr(op, name).map_or_else(|| self.require_exact(op).map(|()| None), |attr| Ok(Some(attr)))
    }

    fn require_exact(&self, op: OpId) -> Result<()> {
        if !self.ir()[op].is_inferred() {
            return Ok(());
        }
        unsupported(format!("needs the attributes of {}, whose syntax no table has", self.ir().op_name(op)))
    }

    pub(in crate::patterns) fn location_of(&mut self, location: Option<AttrId>) -> AttrId {
        location.unwrap_or_else(|| self.context().attr(Attr::Location(Location::Unknown)))
    }

    /// What `m_Constant` binds.
    pub(in crate::patterns) fn constant_of(&self, op: OpId) -> Result<Option<AttrId>> {
        let name = self.ir().op_name(op);
        match self.host.rewriter.dialects.op(name) {
            _ if self.ir()[op].operands().len() > 0 || self.ir()[op].results().len() != 1 => Ok(None),
            Some(def) if def.has(Trait::ConstantLike) => {
                let value = def.attr("value").or(def.attrs.first()).map(|attr| self.attr_of(op, &attr.name));
                let unknown = || unsupported(format!("needs the value that {name} folds to"));
                value.transpose()?.flatten().map_or_else(unknown, |value| Ok(Some(value)))
            }
            None if self.ir().attrs(op).next().is_some() || self.ir()[op].is_inferred() => {
                unsupported(format!("asks whether {name} is a constant, and no table describes it"))
            }
            _ => Ok(None),
        }
    }

    /// Sets the operands that are no successor's.
    pub(super) fn set_operands(&mut self, op: OpId, operands: &[ValueId]) -> Result<()> {
        let successors = self.ir()[op].successors().to_vec();
        if !successors.is_empty() && operands.len() != self.ir()[op].operands().len() {
            return unsupported("changes how many operands a branch has");
        }
        self.note_change(op);
        Ok(self.host.rewriter.set_operands(op, operands, successors)?)
    }
}

pub(super) fn name_handle(machine: &mut Machine<Api>, name: &str) -> Handle {
    Sort::Name.handle(machine.context().string(name).0.into(), 0)
}

fn owner(ir: &Ir, value: ValueId) -> Option<OpId> {
    ir[value].defining_op().or_else(|| ir.block_owner(ir.defining_block(value)?))
}

/// A step shows the ops that were reached this way as those that it has matched.
pub(super) fn defining_op(Api { rewriter, run, .. }: &mut Api, value: ValueId) -> Option<OpId> {
    let op = rewriter.ir[value].defining_op()?;
    if !rewriter.created().contains(&op) && run.matched < MOST_MATCHED {
        run.matched += 1;
        rewriter.note_matched(op);
    }
    Some(op)
}

fn attrs(machine: &mut Machine<Api>, op: OpId, with_properties: bool) -> Result<Vec<Named>> {
    machine.require_exact(op)?;
    let ir = machine.ir();
    let own = if with_properties { ir.attrs(op).collect() } else { ir.context.entries(ir[op].attributes()).to_vec() };
    let sorted = machine.context().dict(own);
    Ok(Named::entries(machine.context(), sorted))
}

/// Calls `callback` for the ops, blocks or regions that its parameter can be. Gives whether it interrupted.
fn walk(machine: &mut Machine<Api>, roots: &[OpId], callback: &Value, is_pre_order: bool) -> Result<bool> {
    const INTERRUPT: i64 = 1;
    const SKIP: i64 = 2;
    let wanted = machine.parameter_types(callback)?.first().and_then(|ty| class_of(ty).ok());
    let wanted = wanted.or(machine.program.builtin_class("Operation")).unwrap_or_default();
    let kind = machine.program.definition_of(wanted).class.name.as_str();
    let ir = machine.ir();
    let order = |&root: &OpId| if is_pre_order { ir.walk(root).collect() } else { ir.walk_post_order(root) };
    let ops: Vec<_> = roots.iter().flat_map(order).collect();
    let mut skipped = None;
    for op in ops {
        machine.charge(1)?;
        let ir = machine.ir();
        if ir.is_erased(op) || skipped.is_some_and(|skipped| ir.ancestors(op).any(|outer| outer == skipped)) {
            continue;
        }
        let visited: Vec<Value> = match kind {
            "Block" => ir.blocks_of(op).map(Value::from).collect(),
            "Region" => ir[op].regions().iter().map(|&region| region.into()).collect(),
            _ => vec![op.into()],
        };
        for handle in visited.iter().filter_map(Value::handle) {
            if handle.sort != Sort::Op as u8 || machine.is_instance(handle, wanted)? {
                let answer = machine.invoke(callback, vec![Handle { class: wanted, ..handle }.into()])?;
                match answer.items().first().and_then(Value::integer) {
                    Some((INTERRUPT, _)) => return Ok(true),
                    Some((SKIP, _)) => skipped = Some(op),
                    _ if matches!(answer, Value::Status(false)) => return Ok(true),
                    _ => {}
                }
            }
        }
    }
    Ok(false)
}

/// The effects of `op`, unless they depend on what irscope does not know.
fn known_effects(machine: &Machine<Api>, op: OpId) -> Result<Effects> {
    let (ir, dialects) = (machine.ir(), machine.host.rewriter.dialects);
    let found = effects(ir, dialects, op);
    let is_recursive = dialects.op_has(ir.op_name(op), Trait::RecursiveEffects);
    for inner in ir.walk(op).take(if is_recursive { usize::MAX } else { 1 }).filter(|_| found == Effects::Any) {
        let name = ir.op_name(inner);
        let why = match dialects.op(name) {
            None => "no table describes",
            Some(def)
                if def.has(Trait::ComputedEffects)
                    && effects(ir, dialects, inner) == Effects::Any
                    && def.writes.is_empty()
                    && !def.has(Trait::PureOnTensors) =>
            {
                "only its dialect's C++ knows"
            }
            _ => continue,
        };
        return unsupported(format!("asks for the effects of {name}, which {why}"));
    }
    Ok(found)
}

fn is_trivially_dead(machine: &Machine<Api>, op: OpId) -> Result<bool> {
    let ir = machine.ir();
    let is_unused = ir[op].results().iter().all(|&result| !ir[result].has_uses());
    if is_unused && machine.host.rewriter.dialects.op(ir.op_name(op)).is_some() {
        known_effects(machine, op)?;
    }
    Ok(is_dead(ir, machine.host.rewriter.dialects, op))
}

natives! {
    "MLIRContext *__context()" => |_| Sort::Context.handle(0, 0);
    "OperationName::OperationName(StringRef name, MLIRContext *context)" => |m, name: Rc<str>| name_handle(m, &name);
    "StringAttr OperationName::getIdentifier()" => |_, name: Handle| AttrId(name.id as u32);
    "StringRef Dialect::getNamespace()" => |m, name: Handle| m.ir().context.as_str(AttrId(name.id as u32));
    "Dialect *__dialect(StringRef name)" => |m, name: Rc<str>| name_handle(m, &name);

    "OperationName Operation::getName()" => |m, op: OpId| {
        let name = m.ir().op_name(op).to_owned();
        name_handle(m, &name)
    };
    "Location Operation::getLoc()" => |m, op: OpId| m.location_of(m.ir()[op].location());
    "void Operation::setLoc(Location location)" => |m, op: OpId, location: AttrId| {
        m.note_change(op);
        m.host.rewriter.ir.set_location(op, Some(location))
    };
    "unsigned Operation::getNumOperands()" => |m, op: OpId| m.ir()[op].operands().len();
    "Value Operation::getOperand(unsigned index)" => |m, op: OpId, index: usize| nth(m.ir()[op].operands(), index, "operand")?;
    "ValueRange Operation::getOperands()" => |m, op: OpId| m.ir()[op].operands().collect::<Vec<_>>();
    "ArrayRef<OpOperand> Operation::getOpOperands()" => |m, op: OpId| {
        (0..m.ir()[op].operands().len() as u32).map(|index| Use { op, index }).collect::<Vec<_>>()
    };
    "void Operation::setOperands(ValueRange operands)" => |m, op: OpId, operands: Vec<ValueId>| m.set_operands(op, &operands)?;
    "unsigned Operation::getNumResults()" => |m, op: OpId| m.ir()[op].results().len();
    "OpResult Operation::getResult(unsigned index)" => |m, op: OpId, index: usize| *nth(m.ir()[op].results().iter(), index, "result")?;
    "ArrayRef<OpResult> Operation::getResults()" => |m, op: OpId| m.ir()[op].results().to_vec();
    "ArrayRef<Region> Operation::getRegions()" => |m, op: OpId| m.ir()[op].regions().to_vec();
    "ArrayRef<Block *> Operation::getSuccessors()" => |m, op: OpId| {
        m.ir()[op].successors().iter().map(|successor| successor.block).collect::<Vec<_>>()
    };
    "void Operation::setSuccessor(Block *block, unsigned index)" => |m, op: OpId, block: BlockId, index: usize| {
        let mut successors: Vec<Successor> = m.ir()[op].successors().to_vec();
        nth(successors.iter_mut(), index, "successor")?.block = block;
        let operands: Vec<_> = m.ir()[op].operands().collect();
        m.note_change(op);
        m.host.rewriter.set_operands(op, &operands, successors)?
    };
    "Block *Operation::getBlock()" => |m, op: OpId| m.ir()[op].block();
    "Operation *Operation::getParentOp()" => |m, op: OpId| m.ir().parent(op);
    "Operation *Operation::getNextNode()" => |m, op: OpId| m.ir()[op].next();
    "Operation *Operation::getPrevNode()" => |m, op: OpId| m.ir()[op].previous();
    "bool Operation::isBeforeInBlock(Operation *other)" => |m, op: OpId, other: OpId| {
        if m.ir()[op].block() != m.ir()[other].block() {
            return fault("calls `isBeforeInBlock` on ops in different blocks");
        }
        m.ir().is_before(op, other)
    };
    "Attribute Operation::getAttr(StringRef name)" => |m, op: OpId, name: Rc<str>| m.attr_of(op, &name)?;
    "ArrayRef<NamedAttribute> Operation::getAttrs()" => |m, op: OpId| attrs(m, op, true)?;
    "ArrayRef<NamedAttribute> Operation::getDiscardableAttrs()" => |m, op: OpId| attrs(m, op, false)?;
    "void Operation::setAttr(StringRef name, Attribute value)" => |m, op: OpId, name: Rc<str>, value: Option<AttrId>| {
        m.note_change(op);
        m.host.rewriter.set_attr(op, &name, value)?
    };
    "bool Operation::isRegistered()" => |m, op: OpId| m.host.rewriter.dialects.op(m.ir().op_name(op)).is_some();
    "bool isMemoryEffectFree(Operation *op)" => |m, op: OpId| known_effects(m, op)? == Effects::Pure;
    "bool isOpTriviallyDead(Operation *op)" => |m, op: OpId| is_trivially_dead(m, op)?;
    "Operation *__lookup_symbol(Operation *holder, StringRef name)" => |m, holder: OpId, name: Rc<str>| {
        let ir = m.ir();
        ir.blocks_of(holder).flat_map(|block| ir.ops_in(block)).find(|&op| crate::analysis::symbol_name(ir, op) == Some(&name))
    };
    "bool __walk(ArrayRef<Operation *> roots, auto callback, bool isPreOrder)" =>
        |m, roots: Vec<OpId>, callback: Value, is_pre_order: bool| walk(m, &roots, &callback, is_pre_order)?;

    "Operation *OpState::getOperation()" => |_, op: Value| {
        if is_null(&op) { Value::Null } else { Handle { class: Default::default(), ..Sort::Op.require(&op)? }.into() }
    };
    "Location OpState::getLoc()" => |m, op: OpId| m.location_of(m.ir()[op].location());
    "Value OpState::getResult(unsigned index = 0)" => |m, op: OpId, index: usize| *nth(m.ir()[op].results().iter(), index, "result")?;
    "Type OpState::getType(unsigned index = 0)" => |m, op: OpId, index: usize| m.type_of(*nth(m.ir()[op].results().iter(), index, "result")?)?;
    "OpState::operator Operation *()" => |_, op: Handle| Handle { class: Default::default(), ..op };
    "OpState::operator Value()" => |_, result: ValueId| result;

    "Type Value::getType()" => |m, value: ValueId| m.type_of(value)?;
    "void Value::setType(Type type)" => |m, value: ValueId, ty: TypeId| {
        owner(m.ir(), value).into_iter().for_each(|op| m.note_change(op));
        m.host.rewriter.set_type(value, ty)?
    };
    "Operation *Value::getDefiningOp()" => |m, value: ValueId| defining_op(&mut m.host, value);
    "Location Value::getLoc()" => |m, value: ValueId| {
        m.location_of(m.ir()[value].defining_op().map_or(m.ir()[value].location(), |op| m.ir()[op].location()))
    };
    "Block *Value::getParentBlock()" => |m, value: ValueId| {
        m.ir().defining_block(value).or_unsupported("needs the block of a value that the text does not define")?
    };
    "bool Value::use_empty()" => |m, value: ValueId| !m.ir()[value].has_uses();
    "bool Value::hasOneUse()" => |m, value: ValueId| m.ir().uses(value).take(2).count() == 1;
    "ArrayRef<OpOperand> Value::getUses()" => |m, value: ValueId| m.ir().uses(value).collect::<Vec<_>>();
    "ArrayRef<Operation *> Value::getUsers()" => |m, value: ValueId| m.ir().uses(value).map(|at| at.op).collect::<Vec<_>>();
    "unsigned Value::__number()" => |m, value: ValueId| match m.ir()[value].def() {
        Def::Result(_, index) | Def::Argument(_, index) => index,
        Def::Outside => return unsupported("needs the place of a value that the text does not define"),
    };

    "Operation *OpOperand::getOwner()" => |_, at: Use| at.op;
    "unsigned OpOperand::getOperandNumber()" => |_, at: Use| at.index;
    "Value OpOperand::get()" => |m, at: Use| m.ir()[at.op].operand(at.index as usize);
    "void OpOperand::set(Value value)" => |m, at: Use, value: ValueId| {
        m.note_change(at.op);
        m.host.rewriter.set_operand(at, value)?
    };
}
