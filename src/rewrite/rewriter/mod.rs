//! Makes the changes of one step, in any pattern language, and notes what MLIR's rewriter would tell its listener.

mod blocks;
mod clone;
mod deferred;
mod record;

pub use clone::Mapping;
pub(super) use deferred::{CAST, Deferred};
pub(super) use record::{Notice, Record};

use rustc_hash::FxHashSet;

use super::bound::value_text;
use super::pattern::PatternId;
use crate::dialect::Dialects;
use crate::ir::{AttrId, BlockId, Def, Ir, NamedAttr, NewOp, OpId, Successor, TypeId, Use, ValueId};
use crate::source::{Span, count};

/// Why a change cannot be made.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// Words that follow the pattern's name.
    pub words: String,
    /// The op concerned.
    pub op: Option<OpId>,
    /// The place in the patterns.
    pub span: Option<Span>,
}

impl Refusal {
    /// One that has no place yet.
    pub fn new(op: Option<OpId>, words: impl Into<String>) -> Self {
        Refusal { words: words.into(), op, span: None }
    }

    /// The same, placed at `span` unless it has a place.
    pub fn at(self, span: Span) -> Self {
        Refusal { span: self.span.or(Some(span)), ..self }
    }
}

type Done<T = ()> = Result<T, Refusal>;

/// A place between ops: in `block`, before `next` or at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InsertionPoint {
    /// The block that it is in.
    pub block: BlockId,
    /// The op after it.
    pub next: Option<OpId>,
}

/// The one way in which a pattern changes the IR. Each change is reversible.
pub struct Rewriter<'a> {
    /// For reading and interning. Changes go through the rewriter's methods.
    pub ir: &'a mut Ir,
    /// The tables in force.
    pub dialects: &'a Dialects,
    /// Where new ops go. At first that is before the root.
    pub insertion_point: Option<InsertionPoint>,
    root: OpId,
    pub(super) record: Box<Record>,
    /// During a dialect conversion, what its earlier steps have put off.
    pub(super) pending: Option<&'a Deferred>,
    pub(super) pattern: Option<PatternId>,
}

impl<'a> Rewriter<'a> {
    /// With a root that is not of `ir`, it can only intern.
    pub(crate) fn new(ir: &'a mut Ir, dialects: &'a Dialects, root: OpId) -> Self {
        Rewriter::with_record(ir, dialects, root, Box::default())
    }

    /// `record` is empty.
    pub(super) fn with_record(ir: &'a mut Ir, dialects: &'a Dialects, root: OpId, record: Box<Record>) -> Self {
        let insertion_point =
            ir.get_op(root).and_then(|op| op.block()).map(|block| InsertionPoint { block, next: Some(root) });
        Rewriter { ir, dialects, insertion_point, root, record, pending: None, pattern: None }
    }

    /// The ops that it has made so far.
    pub fn created(&self) -> &[OpId] {
        &self.record.created
    }

    /// Whether the driver has been told that `op` is new or has changed.
    pub fn has_announced(&self, op: OpId) -> bool {
        self.record.notices.iter().any(|notice| matches!(notice, Notice::Visit(other) if *other == op))
    }

    /// Whether it has changed anything, or put a change off.
    pub fn has_changed(&self) -> bool {
        !self.ir.pending_edits().is_empty() || !self.record.deferred.replaced.is_empty()
    }

    /// The op at which the pattern is tried.
    pub fn root(&self) -> OpId {
        self.root
    }

    /// Notes an op that the pattern has matched besides its root.
    pub fn note_matched(&mut self, op: OpId) {
        if op != self.root && !self.record.matched.contains(&op) {
            self.record.matched.push(op);
        }
    }

    /// The place just before `op`.
    pub fn before(&self, op: OpId) -> Done<InsertionPoint> {
        self.require_op(op)?;
        let block =
            self.ir[op].block().ok_or_else(|| Refusal::new(Some(op), "puts an op beside the outermost module"))?;
        Ok(InsertionPoint { block, next: Some(op) })
    }

    /// The place just after `op`.
    pub fn after(&self, op: OpId) -> Done<InsertionPoint> {
        Ok(InsertionPoint { next: self.ir[op].next(), ..self.before(op)? })
    }

    /// Makes an op at the insertion point.
    pub fn create(&mut self, new: NewOp) -> Done<OpId> {
        self.create_with_regions(new, 0)
    }

    /// Makes an op at the insertion point, with that many regions that have no blocks yet.
    pub fn create_with_regions(&mut self, new: NewOp, regions: usize) -> Done<OpId> {
        new.operands.iter().try_for_each(|&value| self.require_value(value))?;
        let point = self.insertion_point.ok_or_else(|| Refusal::new(None, "creates an op with no insertion point"))?;
        if !self.is_open(point) {
            return Err(Refusal::new(None, "creates an op inside one that it has erased"));
        }
        let op = self.ir.create_op_with_regions(new, regions, point.block, point.next);
        self.record.created.push(op);
        self.record.visit(self.ir, op);
        Ok(op)
    }

    /// Whether an op can be put there.
    fn is_open(&self, InsertionPoint { block, next }: InsertionPoint) -> bool {
        self.require_block(block).is_ok() && next.is_none_or(|next| self.ir[next].block() == Some(block))
    }

    /// Moves `op` and all that is inside it.
    pub fn move_op(&mut self, op: OpId, to: InsertionPoint) -> Done {
        self.require_op(op)?;
        let owner = self.ir.block_owner(to.block);
        if std::iter::successors(owner, |&outer| self.ir.parent(outer)).any(|outer| outer == op) {
            return Err(Refusal::new(Some(op), format!("moves {} into itself", self.ir.op_name(op))));
        } else if !self.is_open(to) {
            return Err(Refusal::new(Some(op), format!("moves {} to a place that is gone", self.ir.op_name(op))));
        }
        let following = self.ir[op].next();
        self.record.note_leaving(self.ir, op);
        self.ir.move_op(op, to.block, to.next);
        if let Some(point) = self.insertion_point.as_mut().filter(|it| it.next == Some(op) && it.block != to.block) {
            point.next = following;
        }
        self.record.moved.push(op);
        self.record.visit(self.ir, op);
        Ok(())
    }

    /// Has the driver visit `op` again, as the end of `modifyOpInPlace` does. The methods that change an op in place do
    /// not, as in MLIR.
    pub fn notify_modified(&mut self, op: OpId) {
        self.record.modified.push(op);
        self.record.visit(self.ir, op);
    }

    /// Sets the attribute or property of that name, or removes it.
    pub fn set_attr(&mut self, op: OpId, name: &str, value: Option<AttrId>) -> Done {
        self.require_op(op)?;
        let as_property = self.dialects.op(self.ir.op_name(op)).is_some_and(|def| def.is_property(name));
        let name = self.ir.context.name(name);
        match value {
            Some(value) => self.ir.set_attr(op, NamedAttr { name, value }, as_property),
            None => {
                let [properties, attributes] = [self.ir[op].properties(), self.ir[op].attributes()].map(|dict| {
                    let entries = self.ir.context.entries(dict).iter().filter(|entry| entry.name != name);
                    self.ir.context.dict(entries.copied().collect::<Vec<_>>())
                });
                self.ir.set_attr_dictionaries(op, properties, attributes);
            }
        }
        Ok(())
    }

    /// Makes one operand use `value`.
    pub fn set_operand(&mut self, at: Use, value: ValueId) -> Done {
        self.require_op(at.op)?;
        self.require_value(value)?;
        let Some(old) = self.ir[at.op].operand(at.index as usize) else {
            let has = count(self.ir[at.op].operands().len(), "operand");
            let words = format!("sets operand {} of {}, which has {has}", at.index, self.ir.op_name(at.op));
            return Err(Refusal::new(Some(at.op), words));
        };
        self.record.rewired.push((at, old));
        self.ir.set_operand(at, value);
        Ok(())
    }

    /// Gives `op` other operands and successors, in any number.
    pub fn set_operands(&mut self, op: OpId, operands: &[ValueId], successors: Vec<Successor>) -> Done {
        self.require_op(op)?;
        operands.iter().try_for_each(|&value| self.require_value(value))?;
        self.record.has_changed_blocks |= successors != self.ir[op].successors();
        self.ir.set_operands(op, operands, successors);
        self.record.reshaped.push(op);
        Ok(())
    }

    /// Changes the type of a result or an argument in place.
    pub fn set_type(&mut self, value: ValueId, ty: TypeId) -> Done {
        self.require_value(value)?;
        self.record.retyped.push((value, self.ir[value].ty()));
        self.ir.set_type(value, ty);
        self.record
            .reshaped
            .extend(self.ir[value].defining_op().into_iter().chain(self.ir.uses(value).map(|at| at.op)));
        Ok(())
    }

    /// Makes each of `uses` a use of `value`, and has its op visited.
    pub fn replace_uses(&mut self, uses: &[Use], value: ValueId) -> Done {
        self.require_value(value)?;
        for &at in uses {
            self.record.rewired.extend(self.ir[at.op].operand(at.index as usize).map(|old| (at, old)));
            self.ir.set_operand(at, value);
            self.record.visit(self.ir, at.op);
        }
        Ok(())
    }

    /// Makes every use of `from` a use of `to`.
    pub fn replace_all_uses(&mut self, from: ValueId, to: ValueId) -> Done {
        self.replace_uses(&self.ir.uses(from).collect::<Vec<_>>(), to)
    }

    /// Puts `values` in place of the results of `op`, and erases it.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) -> Done {
        self.require_op(op)?;
        let results = self.ir[op].results().len();
        if results != values.len() {
            let has = count(results, "result");
            let words =
                format!("replaces {}, which has {has}, with {}", self.ir.op_name(op), count(values.len(), "value"));
            return Err(Refusal::new(Some(op), words));
        }
        if self.is_converting() {
            return self.defer_replacement(op, values.iter().copied().map(Some).collect());
        }
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.ir[op].results()[index], value)?;
        }
        self.erase(op)
    }

    /// Erases `op` and all that is inside it, unless something else still uses a value of theirs.
    pub fn erase(&mut self, op: OpId) -> Done {
        if self.is_converting() { self.defer_replacement(op, Vec::new()) } else { self.erase_now(op) }
    }

    /// The same, even during a conversion.
    pub fn erase_now(&mut self, op: OpId) -> Done {
        self.require_op(op)?;
        let ir = &*self.ir;
        let is_outside = |at: &Use| at.op != op && ir.ancestors(at.op).all(|outer| outer != op);
        let nested: Vec<_> = if ir[op].regions().is_empty() { Vec::new() } else { ir.walk(op).skip(1).collect() };
        let outside_use = |&value: &ValueId| Some((value, ir.uses(value).find(is_outside)?));
        let mut still_used = ir[op].results().iter().find_map(outside_use);
        if still_used.is_none() && !ir[op].regions().is_empty() {
            let args = ir.blocks_of(op).flat_map(|block| ir[block].args());
            still_used = nested.iter().flat_map(|&op| ir[op].results()).chain(args).find_map(outside_use);
        }
        if let Some((value, at)) = still_used {
            let user = ir.op_name(at.op);
            let words = format!(
                "erases {} while {} is still operand {} of {user}",
                ir.op_name(op),
                value_text(ir, value),
                at.index
            );
            return Err(Refusal::new(Some(at.op), words));
        }
        self.record.note_leaving(self.ir, op);
        if let Some(point) = self.insertion_point.as_mut().filter(|point| point.next == Some(op)) {
            point.next = self.ir[op].next();
        }
        nested.into_iter().rev().for_each(|nested| self.erase_one(nested));
        self.erase_one(op);
        self.record.erased.push(op);
        Ok(())
    }

    fn erase_one(&mut self, op: OpId) {
        // Looking at a value again for each of its uses here would take quadratic time in a wide op.
        let is_wide = self.ir[op].operands().len() > 8;
        let mut seen = FxHashSet::default();
        for value in self.ir[op].operands().filter(|&value| !is_wide || seen.insert(value)) {
            let Some(producer) = self.ir[value].defining_op() else { continue };
            let mut others = self.ir.uses(value).map(|at| at.op).filter(|&user| user != op);
            if others.next().is_none_or(|first| others.all(|user| user == first)) {
                self.record.visit(self.ir, producer);
            }
        }
        self.record.notices.push(Notice::Erased(op));
        self.ir.erase_op(op);
    }

    /// Refuses an op that is erased.
    pub fn require_op(&self, op: OpId) -> Done {
        let block = |op| self.ir.get_op(op)?.block();
        let is_beside_root =
            self.ir.pending_edits().is_empty() && block(op).is_some_and(|it| Some(it) == block(self.root));
        match !is_beside_root && self.ir.is_erased(op) {
            false => Ok(()),
            true => Err(Refusal::new(Some(op), format!("uses {} after erasing or replacing it", self.ir.op_name(op)))),
        }
    }

    /// Refuses a value that is erased.
    pub fn require_value(&self, value: ValueId) -> Done {
        match self.ir[value].def() {
            Def::Result(op, _) => self.require_op(op),
            Def::Argument(block, index) if self.ir[block].args().get(index as usize) == Some(&value) => {
                self.require_block(block)
            }
            Def::Argument(..) => Err(Refusal::new(None, "uses a block argument after erasing it")),
            Def::Outside => Ok(()),
        }
    }

    /// Refuses a block that is erased.
    pub fn require_block(&self, block: BlockId) -> Done {
        match self.ir.block_owner(block) {
            Some(owner) => self.require_op(owner),
            None if self.ir[block].is_detached() => Ok(()),
            None => Err(Refusal::new(None, "uses a block after erasing it")),
        }
    }
}
