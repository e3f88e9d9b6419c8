//! The first pass: what each block shows, on which rank, and how each use is drawn.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::groups::gather;
use super::layered::{Dependency, ranks};
use super::subject::{BlockPlan, Body, Feed, GroupKind, Input, OpPlan, RegionPlan, Subject};
use super::{Describer, Hue, NONE, View, hue, scopes, sections};
use crate::dialect::Trait;
use crate::ir::{BlockId, Def, Ir, OpId, RegionId, ValueId};
use crate::sort::Sort;

/// An op with more operands or results than this has them in a grid, and no edge reaches them.
pub(super) const WIDE: usize = 24;
/// A value with more users than this in one block is a hub.
const HUB: usize = 12;
/// The most ranks that an edge may span in a small block, and in a large one.
const SPAN_IN_SMALL: u32 = 24;
const SPAN_IN_LARGE: u32 = 12;
const SMALL_BLOCK: usize = 500;
/// With stubs off, edges are still cut where a block would need more waypoints than this.
const MOST_WAYPOINTS: usize = 2_000_000;

pub(super) type Values = IndexSet<ValueId, FxBuildHasher>;

/// Plans the picture as one block. Also gives the values that some stub names.
pub(super) fn plan<'a>(describer: &'a Describer<'a>, view: &'a View) -> (BlockPlan, FxHashSet<ValueId>) {
    let ir = describer.ir;
    let captures = captures(ir, view);
    let mut planner = Planner { ir, describer, view, captures, stubbed: FxHashSet::default() };
    let mut outside: Values = ir[view.root].operands().collect();
    outside.extend(planner.captures.get(&view.root).into_iter().flatten());
    let outside = outside.into_iter().filter(|&value| planner.chip(value).is_none());
    let mut subjects: Vec<Subject> = outside.map(Subject::Outside).collect();

    let mut blocks = ir.blocks_of(view.root);
    match (blocks.next(), blocks.next()) {
        (Some(block), None) if ir[view.root].block().is_none() => planner.add_contents(block, &mut subjects),
        _ => subjects.push(planner.op(view.root)),
    }
    let plan = planner.block(subjects, 0, Order::Program);
    (plan, planner.stubbed)
}

/// For each op with regions, the values from outside it that are used inside, in the order of first use.
fn captures(ir: &Ir, view: &View) -> FxHashMap<OpId, Values> {
    let root = view.root;
    let mut captures: FxHashMap<OpId, Values> = FxHashMap::default();
    for op in ir.walk(root).skip(1).filter(|&op| is_planned(ir, view, op)) {
        for value in ir[op].operands() {
            let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
            for around in ir.ancestors(op).take_while(|&around| Some(around) != owner) {
                if !captures.entry(around).or_default().insert(value) || around == root {
                    break;
                }
            }
        }
    }
    // A use of a value from a region that is not around it is invalid, but must not make a second node for it.
    if let Some(outside) = captures.get_mut(&root) {
        let owner = |value: ValueId| ir.defining_block(value).and_then(|block| ir.block_owner(block));
        outside.retain(|&value| !owner(value).is_some_and(|op| ir.ancestors(op).any(|around| around == root)));
    }
    captures
}

/// Branches stay whatever the focus, since blocks are arranged by them.
pub(super) fn is_planned(ir: &Ir, view: &View, op: OpId) -> bool {
    view.shows(op) || (!ir[op].successors().is_empty() && ir.parent(op).is_some_and(|parent| view.shows(parent)))
}

/// Whether the order of a block's ops means something.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Program,
    Graph,
}

struct Planner<'a> {
    ir: &'a Ir,
    describer: &'a Describer<'a>,
    view: &'a View,
    captures: FxHashMap<OpId, Values>,
    stubbed: FxHashSet<ValueId>,
}

impl Planner<'_> {
    fn chip(&self, value: ValueId) -> Option<OpId> {
        self.describer.chip_constant(self.ir[value].defining_op()?)
    }

    fn add_contents(&self, block: BlockId, subjects: &mut Vec<Subject>) {
        let ir = self.ir;
        let view = self.view;
        let shown =
            ir.ops_in(block).filter(|&op| is_planned(ir, view, op) && self.describer.chip_constant(op).is_none());
        let mut ops: Vec<Subject> = shown.map(|op| self.op(op)).collect();
        let mut groups = scopes::groups(ir, view, block);
        let mut sections = sections::of(self.describer, view, block);
        groups.append(&mut sections.groups);
        let has_sections = groups.iter().any(|group| group.kind != GroupKind::Scope);
        gather(ir, groups, &mut ops);
        for subject in ops.iter_mut().filter(|_| has_sections) {
            if let Subject::Op(plan @ OpPlan { group: None, body: Body::None | Body::Folded, .. }) = subject {
                plan.note = sections.notes.remove(&plan.op).map(Box::from);
            }
        }
        let mut arguments: Values = ir[block].args().iter().copied().collect();
        // A narrowed picture has no use for the thousands of parameters of what it leaves out.
        let is_narrowed = view.only.is_some() || op_plans(&ops).any(|plan| plan.group.is_some());
        if has_sections || (arguments.len() > WIDE / 2 && is_narrowed) {
            let used = wanted(&ops, &arguments);
            let few = arguments.len() <= WIDE / 2;
            arguments.retain(|argument| used.contains(argument) || (has_sections && !ir[*argument].has_uses() && few));
        }
        subjects.extend(arguments.into_iter().map(Subject::Argument).chain(ops));
    }

    /// An op with every input as a chip or a stub, and its regions not yet planned.
    fn op(&self, op: OpId) -> Subject {
        let ir = self.ir;
        let input = |value, user, operand| Input {
            value,
            user,
            operand,
            feed: self.chip(value).map_or(Feed::Stub, Feed::Chip),
        };
        let wrapped = self.describer.wrapped(op);
        let operands = |user: OpId| ir[user].operands().zip(0..).map(move |(value, index)| input(value, user, index));
        let mut inputs = Vec::with_capacity(ir[op].operands().len());
        wrapped.into_iter().chain([op]).for_each(|user| inputs.extend(operands(user)));
        let captured = self.captures.get(&op).into_iter().flatten().map(|&value| input(value, op, NONE));
        let mut captures = Vec::new();
        let body = if wrapped.is_some() || ir.blocks_of(op).next().is_none() {
            Body::None
        } else if self.view.is_folded(ir, op) {
            inputs.extend(captured);
            Body::Folded
        } else {
            captures.extend(captured.filter(|input| input.feed == Feed::Stub));
            Body::Open(Vec::new())
        };
        Subject::Op(OpPlan { op, inputs, captures, body, group: None, note: None })
    }

    /// Ranks and wires `subjects`, of which the first `pinned` make up the top rank, then plans what is inside them.
    fn block(&mut self, mut subjects: Vec<Subject>, pinned: usize, order: Order) -> BlockPlan {
        let rank = self.wire(&mut subjects, pinned, order);
        for subject in &mut subjects {
            let Subject::Op(plan) = subject else { continue };
            self.stubbed.extend(plan.inputs.iter().filter(|input| input.feed == Feed::Stub).map(|input| input.value));
            if let Body::Open(regions) = &mut plan.body {
                let arriving: Values = plan.captures.iter().map(|input| input.value).collect();
                let mut entered = Values::default();
                for &region in self.ir[plan.op].regions() {
                    regions.push(self.region(plan.op, region, &arriving, &mut entered));
                }
                plan.captures.retain(|input| entered.contains(&input.value));
            }
        }
        let arguments_on_top = subjects[..pinned].iter().any(|subject| matches!(subject, Subject::Argument(_)));
        BlockPlan { items: subjects.into_iter().zip(rank).collect(), arguments_on_top }
    }

    /// Plans a region into which the values in `arriving` may be wired, and adds those that are to `entered`.
    fn region(&mut self, owner: OpId, region: RegionId, arriving: &Values, entered: &mut Values) -> RegionPlan {
        let ir = self.ir;
        let order = if self.describer.has(owner, Trait::GraphRegion) { Order::Graph } else { Order::Program };
        let blocks = ir[region].blocks();
        let mut plans = Vec::new();
        for (index, &block) in blocks.iter().enumerate() {
            let mut subjects = Vec::new();
            self.add_contents(block, &mut subjects);
            let arguments = subjects.iter().take_while(|subject| matches!(subject, Subject::Argument(_))).count();
            // Edges between blocks would be taken for branches, so values reach them by name.
            let entries = if blocks.len() == 1 { wanted(&subjects, arriving) } else { Values::default() };
            // Those of a loop or a branch target are matched with operands by position, so they stay in a row.
            let are_parameters = ir.attr(owner, "sym_name").is_some() || ir[block].args().len() > WIDE / 2;
            let on_top = index > 0 || !are_parameters || !self.view.options.arguments_at_first_use;
            let pinned = entries.len() + if on_top { arguments } else { 0 };
            subjects.splice(0..0, entries.iter().copied().map(Subject::Entry));
            let mut plan = self.block(subjects, pinned, order);
            drop_idle_entries(&mut plan, entries.len());
            entered.extend(plan.items.iter().filter_map(|(subject, _)| match subject {
                Subject::Entry(value) => Some(*value),
                _ => None,
            }));
            plans.push((block, plan));
        }
        RegionPlan { blocks: plans }
    }

    /// Ranks the subjects, and turns the stubs that are near enough to their definitions into wires.
    fn wire(&self, subjects: &mut [Subject], pinned: usize, order: Order) -> Vec<u32> {
        let ir = self.ir;
        let mut ops = FxHashMap::default();
        let mut values = FxHashMap::default();
        ops.reserve(subjects.len());
        for (item, subject) in subjects.iter().enumerate() {
            match subject {
                Subject::Op(OpPlan { group: Some(group), .. }) => {
                    values.extend(group.ports().map(|(value, output)| (value, (item, output))))
                }
                Subject::Op(plan) => _ = ops.insert(plan.op, item),
                Subject::Entry(value) | Subject::Argument(value) | Subject::Outside(value) => {
                    _ = values.insert(*value, (item, 0))
                }
            };
        }
        // The item and output that give a value here, and whether an edge can leave there.
        let source = |value: ValueId| match (values.get(&value), ir[value].def()) {
            (Some(&(item, output)), _) => Some((item, output, true)),
            (None, Def::Result(op, index)) => Some((*ops.get(&op)?, index as usize, ir[op].results().len() <= WIDE)),
            (None, _) => None,
        };

        let mut dependencies = Vec::with_capacity(2 * subjects.len());
        let mut users: FxHashMap<ValueId, usize> = FxHashMap::with_capacity_and_hasher(subjects.len(), FxBuildHasher);
        for (to, subject) in subjects.iter().enumerate() {
            let Subject::Op(plan) = subject else { continue };
            for (inputs, pulls) in [(&plan.inputs, plan.drawn_inputs() <= WIDE), (&plan.captures, true)] {
                for (input, (from, ..)) in inputs.iter().filter_map(|input| Some((input, source(input.value)?))) {
                    dependencies.push(Dependency { from, to, pulls });
                    *users.entry(input.value).or_default() += usize::from(pulls);
                }
            }
        }
        self.keep_program_order(subjects, order, &mut dependencies);
        let rank = ranks(subjects.len(), pinned, &dependencies);

        let stubs = self.view.options.stubs;
        let longest = match subjects.len() {
            _ if !stubs => SPAN_IN_SMALL.max((MOST_WAYPOINTS / users.len().max(1)) as u32),
            ..=SMALL_BLOCK => SPAN_IN_SMALL,
            _ => SPAN_IN_LARGE,
        };
        for (to, subject) in subjects.iter_mut().enumerate() {
            let Subject::Op(plan) = subject else { continue };
            let drawn = plan.drawn_inputs();
            let narrow = if drawn <= WIDE { &mut plan.inputs[..drawn] } else { &mut [] };
            for input in narrow.iter_mut().chain(&mut plan.captures) {
                let Some((item, output, true)) = source(input.value) else { continue };
                let is_hub = stubs && users[&input.value] > HUB;
                if !is_hub && rank[item].abs_diff(rank[to]) <= longest {
                    input.feed = Feed::Wire { item, output };
                }
            }
            plan.captures.retain(|input| input.feed != Feed::Stub);
        }
        rank
    }

    /// Data alone does not show that a store comes before a load, or that a terminator comes last.
    fn keep_program_order(&self, subjects: &[Subject], order: Order, dependencies: &mut Vec<Dependency>) {
        let ir = self.ir;
        let describer = self.describer;
        let mut after = |from, to| dependencies.push(Dependency { from, to, pulls: false });
        // An op that gives a control token has its order spelled out by edges.
        let may_have_effects = |op: OpId| {
            let is_ordered = |&result: &ValueId| hue(ir, result) == Hue::Control;
            !ir[op].results().last().is_none_or(is_ordered) && !describer.has(op, Trait::Pure)
        };
        let mut barrier = None;
        let mut since = Vec::new();
        for (item, subject) in subjects.iter().enumerate() {
            let Subject::Op(OpPlan { op, ref group, .. }) = *subject else { continue };
            if let Some(group) = group {
                if order == Order::Program && matches!(group.kind, GroupKind::Section { has_effects: true, .. }) {
                    barrier.replace(item).into_iter().chain(since.drain(..)).for_each(|from| after(from, item));
                }
                continue;
            }
            let is_idle_token = |&result: &ValueId| hue(ir, result) == Hue::Control && !ir[result].has_uses();
            let gives_nothing = ir[op].results().iter().all(|result| order == Order::Program && is_idle_token(result));
            let is_barrier = gives_nothing && ir.attr(op, "sym_name").is_none();
            if ir[op].next().is_none()
                && (!ir[op].successors().is_empty() || (is_barrier && ir[op].regions().is_empty()))
            {
                (0..item).for_each(|from| after(from, item));
            } else if order == Order::Program && is_barrier {
                barrier.replace(item).into_iter().chain(since.drain(..)).for_each(|from| after(from, item));
            } else if order == Order::Program && may_have_effects(op) {
                barrier.into_iter().for_each(|from| after(from, item));
                since.push(item);
            }
        }
    }
}

fn op_plans(subjects: &[Subject]) -> impl Iterator<Item = &OpPlan> {
    subjects.iter().filter_map(|subject| if let Subject::Op(plan) = subject { Some(plan) } else { None })
}

/// Those of `arriving` that `subjects` use.
fn wanted(subjects: &[Subject], arriving: &Values) -> Values {
    let used = op_plans(subjects).flat_map(|plan| plan.inputs.iter().chain(&plan.captures));
    used.map(|input| input.value).filter(|value| arriving.contains(value)).collect()
}

/// Removes those of the first `entries` items from which no wire leaves, because all their uses became stubs.
fn drop_idle_entries(plan: &mut BlockPlan, entries: usize) {
    fn sources(plan: &mut BlockPlan) -> impl Iterator<Item = &mut usize> {
        let ops = plan
            .items
            .iter_mut()
            .filter_map(|(subject, _)| if let Subject::Op(op) = subject { Some(op) } else { None });
        let inputs = ops.flat_map(|op| op.inputs.iter_mut().chain(&mut op.captures));
        inputs.filter_map(|input| if let Feed::Wire { item, .. } = &mut input.feed { Some(item) } else { None })
    }
    if entries == 0 {
        return;
    }
    let mut idle: FxHashSet<usize> = (0..entries).collect();
    sources(plan).for_each(|item| _ = idle.remove(item));
    let mut idle: Vec<usize> = idle.into_iter().collect();
    idle.order();
    sources(plan).for_each(|item| *item -= idle.partition_point(|gone| gone < item));
    let mut index = 0..;
    plan.items.retain(|_| index.next().is_some_and(|index| idle.binary_search(&index).is_err()));
}
